import pytest

from fudge_rules.engine.refusals import Ambiguous, Malformed
from fudgetui.sheets.sheet import Sheet
from fudgetui.sheets.vocabulary import Vocabulary
from tests.sheets.typed import read_typed

PARTY = (
    Sheet("Bob", None, (("Strength", 1), ("Herbs", -1))),
    Sheet("Ann", None, (("Strength", 0), ("Herbs", 2))),
)


def read(text):
    return read_typed(text, Vocabulary(keywords=("magic",), attributes=("Strength",)))


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    "text",
    [
        "Name,Strength,Herbs\nBob,Good,Mediocre\nAnn,Fair,Great",
        "Strength,CHARACTER,Herbs\n+1,Bob,−1\n0.0,Ann,'+2",
        "Our party,,\n,,\n,Name,Strength,Herbs,\n,Bob,Good,-1,\n,,,,\n,Ann,Fair,2,\n,Total,1,1",
        "Hero,Strength,Herbs\nBob,1,-1\nAnn,0,2",
        "Name,Bob,Ann\nStrength,Good,Fair\nHerbs,-1,2",
        ",Bob,Ann\nAttributes,,\nStrength,Good,Fair\nSkills,,\nHerbs,-1,2",
        "Bob,Trait,Ann\nGood,Strength,Fair\n-1,Herbs,2",
        "Name,Skill,Level\nBob,Strength,Good\n,Herbs,-1\nAnn,Strength,0\nAnn,Herbs,Great",
        "Name,Skill 1,Level 1,Skill 2,Level 2\nBob,Strength,Good,Herbs,-1\nAnn,Strength,0,Herbs,Great",
        "Name,Strength,Herbs\nBob,Good,-1\n\nName,Strength,Herbs\nAnn,Fair,2",
    ],
)
def test_the_party_reads_the_same_in_every_arrangement(text, delimiter):
    assert read(text.replace(",", delimiter)).sheets == PARTY


def test_a_markdown_table_is_a_spreadsheet_too():
    text = "| Name | Strength | Herbs |\n|---|---|---|\n| **Bob** | Good | -1 |\n| Ann | Fair | Great |"
    assert read(text).sheets == PARTY


def test_a_table_of_characters_copied_one_cell_to_a_line_is_folded_again():
    assert read("Name\nStrength\nHerbs\nBob\nGood\n-1\nAnn\nFair\nGreat").sheets == PARTY


def test_columns_give_items_by_their_headings():
    (sheet,) = read("Name,Type,Magic,FP,Weapon,Damage,Armor,Player\nBob,Monster,4,3,Club,+2,1,Sam").sheets
    assert sheet.kind == "npc"
    assert sheet.items == (
        "magic 4", "fudge points 3", 'weapon "Club" +2', 'armor "Armor" +1', 'note "Player: Sam"',
    )  # fmt: skip


def test_a_cell_that_is_no_level_is_listed():
    reading = read("Name,Sword,Arrows\nBob,Graet,3\nAnn,Good,40")
    assert [sheet.traits for sheet in reading.sheets] == [(), (("Sword", 1),)]
    assert reading.unread[0] == "Line 2: “Sword: Graet” does not give a level (is it Great?)."
    assert len(reading.unread) == 3


@pytest.mark.parametrize(
    ("text", "refusal", "cause"),
    [
        ("Name,Gifts,Strength\nBob,Lucky, Rich,Good", Ambiguous, "Line 2 has 4 cells"),
        (",Foo,Bar\nBaz,Good,Fair", Ambiguous, "Line 1.*rows or the columns"),
        ('Name,Strength,Gifts\nBob,Good,"Lucky\nAnn,Fair,Rich', Malformed, "Line 2.*never closed"),
        (f"Name,Strength\n{'x' * 61},Good", Malformed, "Line 2.*too long a name"),
    ],
)
def test_a_doubtful_table_is_refused_with_its_line(text, refusal, cause):
    with pytest.raises(refusal, match=cause):
        read(text)


def test_a_number_in_brackets_may_be_an_accountants_minus_so_it_is_no_level():
    reading = read("Name,Axe,Bow\nBob,(1),2")
    assert (reading.sheets[0].traits, len(reading.unread)) == ((("Bow", 2),), 1)
