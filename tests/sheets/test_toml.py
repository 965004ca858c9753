import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import clean, fold
from fudge_rules.engine.words import quoted
from fudgetui.language.marks import speaks_of_secrecy
from fudgetui.sheets.reading import read_sheets
from fudgetui.sheets.sheet import COUNTS, ROLES, Sheet, SheetEntry
from fudgetui.sheets.toml_writing import write_toml
from fudgetui.sheets.vocabulary import Vocabulary
from tests.sheets.typed import read_typed

WORDS = Vocabulary(("Awful", "Bad", "Meh", "Good", "Nice", "Very Nice", "Ace", "Godly"), ("magic", "class"))

AWKWARD = [
    "Good",
    "4",
    "+2",
    "none",
    "name",
    "Scale",
    "gifts",
    "a, b; c",
    '"“x”"',
    "Axe +3",
    "[x] #\\",
    "Pistol",
]
# A mark of secrecy is meant to change what is read.
texts = (st.sampled_from(AWKWARD) | st.text(max_size=20).map(clean)).filter(
    lambda text: len(text.strip()) > 0 and not speaks_of_secrecy(text)
)
texts = texts.map(lambda text: " ".join(text.split()))
bonuses, counts = st.integers(-20, 20), st.integers(1, 99)


def entries(keywords, **fields):
    return st.builds(SheetEntry, st.sampled_from(keywords), **fields)


items = st.one_of(
    entries(["gift", "fault", "power", "totem", "item", "wield", "note", "attribute", *ROLES], name=texts),
    entries(["weapon", "gun", "armor"], name=texts, number=bonuses, count=counts),
    entries(["item"], name=texts, count=counts),
    entries(["scale", "shield"], number=bonuses),
    entries(COUNTS, number=counts),
    entries(["class", "unheard"], written=texts.map(quoted)),
    entries(["magic", "unheard"], written=bonuses.map("{:+}".format) | counts.map(str)),
)
lists = st.lists(items, unique_by=(lambda item: item.keyword, lambda item: fold(item.name) or item.keyword))
traits = st.lists(st.tuples(texts, st.integers(-12, 12)), unique_by=lambda trait: fold(trait[0]))
kinds = st.sampled_from([None, "pc", "npc", "spirit"])
sheets = st.builds(Sheet, texts, kinds, traits.map(tuple), lists.map(tuple), st.booleans())


def by_keyword(sheet):
    ordered = sorted(map(str, sheet.items))
    return sheet.name, sheet.kind, sheet.hidden, sheet.traits, ordered


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(sheets)
def test_any_sheet_reads_back_as_it_was_written(sheet):
    reading = read_sheets(write_toml(sheet, WORDS), WORDS)
    assert [by_keyword(again) for again in reading.sheets] == [by_keyword(sheet)]
    assert reading.unread == reading.warnings == []


def test_the_toml_is_plain_to_read():
    items = (
        SheetEntry("gift", "Lucky"),
        SheetEntry("weapon", "Axe", 2),
        SheetEntry("fudge points", number=3),
        SheetEntry("very hurt", number=1),
        SheetEntry("magic", written="4"),
    )
    assert write_toml(Sheet("Bob", "pc", (("Animal Lore", 5),), items), WORDS) == (
        'name = "Bob"\nkind = "pc"\nfudge_points = 3\nmagic = 4\n\n'
        'gifts = ["Lucky"]\nweapons = [{name = "Axe", bonus = 2}]\n\n'
        '[traits]\n"Animal Lore" = "Godly+1"\n\n[wounds]\nvery_hurt = 1\n'
    )


def test_an_edited_file_may_stray_from_what_was_written():
    reading = read_typed(
        '[[npc]]\nName = "Bob"\ngift = "Lucky"\nweapons = ["Axe +2"]\nMagic = "Great"\ncolour = "red"\n'
        "[npc.skills]\nBow = -1\nfudge_points = 2\n",
        WORDS,
    )
    items = ('gift "Lucky"', 'weapon "Axe" +2', "fudge points 2")
    assert reading.sheets == (Sheet("Bob", "npc", (("Magic", 2), ("Bow", -1)), items),)
    assert reading.unread[0].startswith("npc[0].colour:")


@pytest.mark.parametrize(
    ("text", "cause"),
    [('name = "Bob"\nAxe = Good', "line 2"), ('weapons = [{name = "Axe", bonus = 1}]', "names no character")],
)
def test_faulty_toml_is_refused_with_the_cause(text, cause, tmp_path):
    (file := tmp_path / "bob.toml").write_text(text)
    with pytest.raises(Malformed, match=cause):
        read_sheets(file, WORDS)
