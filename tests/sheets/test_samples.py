import codecs
from pathlib import Path

import pytest

from fudgetui.decoding import decode, read_file
from fudgetui.sheets.reading import read_sheets
from fudgetui.sheets.sheet import Sheet
from fudgetui.sheets.toml_writing import write_toml
from fudgetui.sheets.vocabulary import Vocabulary
from tests.sheets.typed import read_typed

SAMPLES = Path(__file__).parent / "samples"
NAMES = sorted(path.name for path in SAMPLES.iterdir())
WORDS = Vocabulary(keywords=("mana",), attributes=("Willpower", "Health", "Strength", "Will"))


def text_of(name):
    return decode(read_file(SAMPLES / name)).text


def read(name):
    return read_typed(text_of(name), WORDS)


def test_the_rulebook_layout_gives_every_trait_and_item():
    reading = read("classic.txt")
    (tove,) = reading.sheets
    assert tove.name == "Tove Reed"
    assert dict(tove.traits) == {
        "Willpower": 2, "Health": 1, "Strength": 0, "Banish Spirit": 1, "Knowledge, Marsh Herbs": 0,
        "Law (Village)": -1, "Riding: Pony": 2, "Spirit Walk": 2,
    }  # fmt: skip
    assert set(tove.items) == {
        'note "Marsh Shaman"', "scale -1", 'very hard skill "Banish Spirit"',
        'hard skill "Knowledge, Marsh Herbs"', 'gift "Second Sight"', 'gift "Spirit Tongue"',
        'power "Astral Projection"', 'power "Totem Spirit"', 'totem "Owl"', 'fault "Curious"',
        'fault "Owes a debt to the river"', 'weapon "Spear" +4', 'armor "hide coat" +2', "fudge points 2",
    }  # fmt: skip
    assert [line[:18] for line in reading.unread] == ["Line 5: “GM limits"]
    assert "Spear (ODF +3) becomes weapon +4" in reading.warnings[0]


def test_a_forum_post_gives_two_characters():
    reading = read("pasted.txt")
    assert reading.sheets == (
        Sheet("Bandit", None, (("Sword", 1), ("Dodge", 0), ("Strength", 1)), ('gift "Night Vision"',)),
        Sheet("Bandit Chief", None, (("Sword", 2), ("Willpower", 1), ("Leadership", 1)), ("scale +1",)),
    )
    assert reading.unread == reading.warnings == []


def test_a_european_spreadsheet_gives_the_party():
    assert read("party.csv").sheets == (
        Sheet("Björn", "pc", (("Willpower", 2), ("Health", 1)), ('gift "Lucky"', 'gift "Night Vision"')),
        Sheet("Ilse", "pc", (("Willpower", 1), ("Health", 0), ("Sword", 3))),
    )


def test_an_old_foundry_actor_has_wounds_as_plain_counts():
    reading = read("foundry-old.json")
    (ada,) = reading.sheets
    assert ada.traits == (("Brawn", 1), ("Will", 0), ("Wrestling", 2))
    assert set(ada.items) == {
        'attribute "Brawn"',
        'weapon "Truncheon" +1', 'armor "Greatcoat" +2', 'item "Chalk" x6', 'item "Whistle"',
        'gift "Light Sleeper"', 'fault "Stubborn"', "fudge points 4", "ep 7", "scratch 1", "very hurt 1",
        "near death 1",
    }  # fmt: skip
    assert reading.unread == reading.warnings == []


def test_a_current_foundry_actor_brings_roles_notes_and_a_warning_about_its_ladder():
    reading = read("foundry-current.json")
    (zoe,) = reading.sheets
    assert zoe.name == "Zoë O’Mara"
    assert {("Willpower", 2), ("Spirit Walk", 1)} <= set(zoe.traits)
    assert {
        "scratch 2", "hurt 1", "mana 4", 'role capacity "Health"', 'role strength "Strength"',
        'weapon "Staff" +1', 'note "Totem: Owl & friends."',
    } <= set(zoe.items)  # fmt: skip
    assert "Totemic Channeling" in reading.warnings[0]
    assert reading.unread == []


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    ("mark", "encoding", "end"),
    [
        (codecs.BOM_UTF8, "utf-8", "\r\n"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n"),
        (codecs.BOM_UTF16_BE, "utf-16-be", "\n"),
        (b"", "utf-16-le", "\r"),
        (b"", "utf-16-be", "\n"),
        (b"", "cp1252", "\r"),
    ],
)
def test_a_sample_reads_the_same_however_it_was_saved(name, mark, encoding, end):
    data = mark + text_of(name).replace("\n", end).encode(encoding)
    assert read_typed(decode(data).text, WORDS).sheets == read(name).sheets


@pytest.mark.parametrize("name", ["classic.txt", "pasted.txt", "party.csv"])
@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_letter_case_changes_nothing_but_the_spelling(name, case):
    changed = read_typed(case(text_of(name)), WORDS)
    assert repr(changed.sheets).lower() == repr(read(name).sheets).lower()


@pytest.mark.parametrize("name", NAMES)
def test_a_sample_pasted_in_a_code_fence_reads_the_same(name):
    assert read_typed(f"```\n{text_of(name)}\n```\n", WORDS).sheets == read(name).sheets


@pytest.mark.parametrize("name", NAMES)
def test_a_sample_survives_being_written_as_toml(name):
    for sheet in read_sheets(text_of(name), WORDS).sheets:
        (again,) = read_sheets(write_toml(sheet, WORDS), WORDS).sheets
        assert (again.name, again.kind, again.traits) == (sheet.name, sheet.kind, sheet.traits)
        assert set(again.items) == set(sheet.items)
