import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import clean, fold
from fudgetui.sheets.items import COUNTS, ROLES, Item, parse_item
from fudgetui.sheets.reading import read_sheets
from fudgetui.sheets.sheet import Sheet
from fudgetui.sheets.toml_sheet import write_toml
from fudgetui.sheets.vocabulary import Vocabulary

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
texts = (st.sampled_from(AWKWARD) | st.text(max_size=20).map(clean)).filter(
    lambda text: len(text.strip()) > 0
)
signed = st.integers(-20, 20).map("{:+}".format)
counts = st.integers(0, 99).map(str)


def items_of(keywords, text, number):
    return st.builds(Item, st.sampled_from(keywords), text, number).map(str)


items = st.one_of(
    items_of(["gift", "fault", "power", "totem", "item", "wield", "note"], texts, st.none()),
    items_of([*(f"role {role}" for role in ROLES), "class", "unheard"], texts, st.none()),
    items_of(["weapon", "gun", "armor"], texts, signed),
    items_of(["item"], texts, counts.map("x{}".format)),
    items_of(["scale", "shield", "magic", "unheard"], st.none(), signed),
    items_of([*COUNTS, "magic"], st.none(), counts),
)
traits = st.lists(st.tuples(texts, st.integers(-12, 12)), unique_by=lambda trait: fold(trait[0]))
kinds = st.sampled_from([None, "pc", "npc", "spirit"])
sheets = st.builds(Sheet, texts, kinds, traits.map(tuple), st.lists(items).map(tuple), st.booleans())


def by_keyword(sheet):
    ordered = sorted(sheet.items, key=lambda item: parse_item(item).keyword.replace("gun", "weapon"))
    return sheet.name, sheet.kind, sheet.hidden, sheet.traits, ordered


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(sheets)
def test_any_sheet_reads_back_as_it_was_written(sheet):
    reading = read_sheets(write_toml(sheet, WORDS), WORDS)
    assert [by_keyword(again) for again in reading.sheets] == [by_keyword(sheet)]
    assert reading.unread == reading.warnings == ()


def test_the_toml_is_plain_to_read():
    items = ('gift "Lucky"', 'weapon "Axe" +2', "fudge points 3", "very hurt 1", "magic 4")
    assert write_toml(Sheet("Bob", "pc", (("Animal Lore", 5),), items), WORDS) == (
        'name = "Bob"\nkind = "pc"\nfudge_points = 3\nmagic = 4\n\n'
        'gifts = ["Lucky"]\nweapons = [{name = "Axe", bonus = 2}]\n\n'
        '[traits]\n"Animal Lore" = "Godly+1"\n\n[wounds]\nvery_hurt = 1\n'
    )


def test_an_edited_file_may_stray_from_what_was_written():
    reading = read_sheets(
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
def test_faulty_toml_is_refused_with_the_cause(text, cause):
    with pytest.raises(Malformed, match=cause):
        read_sheets(text, WORDS, filename="bob.toml")
