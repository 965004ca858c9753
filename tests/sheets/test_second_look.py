"""Whatever is odd in a sheet as it was read, or missing from it, is named."""

import pytest

from fudgetui.sheets.vocabulary import Vocabulary
from tests.sheets.typed import read_typed

STATS = "Sword: Good\nRiding: Fair\nLore: Great\n"


def read(source):
    return read_typed(source, Vocabulary())


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Total Skills Bought: Good", "odd name for a trait"),
        ("Skills: Climbing Good; all others Fair", "“all others Fair” names no trait"),
        ("Haggling +2", "“Haggling +2” is read as a trait"),
        ("Faults: Fears bells. Hates dogs", "read as one fault"),
        ("Gifts: Web (Good strength to break)", "names a level"),
        ("Equipment: rope (gives +1 to climb)", "only part of its name"),
        ("Wounds: Scratch 2", "wounds that the character has now"),
        ("Gifts:\nLucky      Vain", "read as one gift"),
        ("Faults: Vain, Sickle (+1)", "only part of its name"),
        ("Notes: her knife +2 is poisoned", "kept as a note"),
    ],
)
def test_what_is_odd_is_named(text, named):
    found = read(f"Orla\n{STATS}{text}")
    assert named in " ".join((*found.unread, *found.warnings))


@pytest.mark.parametrize(
    ("text", "items"),
    [
        (
            "Faults: Fears bells. Scale -1. Fangs +2.",
            ('fault "Fears bells"', "scale -1", 'weapon "Fangs" +2'),
        ),
        (
            "Gear: toolkit, 200 credits, 1,000 nails",
            ('item "toolkit"', 'item "credits" x200', 'item "1,000 nails"'),
        ),
        ("Combat\n- Claws: +2 damage\n- Scales: +1 armor", ('weapon "Claws" +2', 'armor "Scales" +1')),
        (
            "Fault: Corrupt. Wears a breastplate (+2).",
            ('fault "Corrupt"', 'note "Wears a breastplate (+2)."', 'armor "breastplate" +2'),
        ),
        ("WOUNDS  1-2  3-4  5-6  7-8  9+\nScratch  Hurt  Very Hurt  Incap.\n[ ][ ][ ]  [ ]  [ ]", ()),
        ("\nGIFTS     FAULTS\n-----     ------\nLucky     Vain", ('gift "Lucky"', 'fault "Vain"')),
        (
            "Fault: Bribable. Halberd (+4), mail (+2).",
            ('fault "Bribable"', 'weapon "Halberd" +4', 'armor "mail" +2'),
        ),
        ("Gear: 3 candles, 50 ft rope", ('item "candles" x3', 'item "50 ft rope"')),
        ("Powers:\n* Flight (Fair) - by night", ('power "Flight"', 'note "Flight: by night"')),
    ],
)
def test_an_entry_ends_where_a_reader_would_end_it(text, items):
    assert read(f"Orla\n{STATS}{text}").sheets[0].items == items


@pytest.mark.parametrize(
    ("file", "title", "name", "doubted"),
    [
        ("post", "# Sample Character: Orla Finn", "Orla Finn", False),
        ("post", "# Fudge Bestiary - Cave Bear", "Cave Bear", False),
        ("post", "**Cave Bear.**", "Cave Bear", False),
        ("post", '"Dutch" Voight -- Bounty Hunter', '"Dutch" Voight', False),
        ("post", "Orla Finn, scout (Five-Point Fudge)", "Orla Finn", False),
        ("post", "# Orla Finn, NPC", "Orla Finn", False),
        ("post", "# Night Watch: Orla Finn", "Night Watch", True),
        ("post", "# My Latest Character", "My Latest Character", True),
        ("Orla Finn", "Halfling burglar", "Orla Finn", True),
    ],
)
def test_a_name_is_plainly_given_or_doubted(tmp_path, file, title, name, doubted):
    (path := tmp_path / f"{file}.md").write_text(f"{title}\n{STATS}")
    found = read(path)
    assert (found.sheets[0].name, bool(found.warnings)) == (name, doubted)


def test_a_tagline_is_a_note_and_a_full_stop_parts_traits():
    found = read("Orla\nHuman mercenary, age 34\nGood Strength, Poor Wits. Great Halberd")
    assert found.sheets[0].items == ('note "Human mercenary, age 34"',)
    assert (dict(found.sheets[0].traits), found.unread) == ({"Strength": 1, "Wits": -2, "Halberd": 2}, [])


@pytest.mark.parametrize(
    "text",
    [
        "* Bite: +1 (Good)\n* Speed: 0 (Fair)",
        "| | |\n|-|-|\n| Scale | -1 |\n| Bite | Good |\n| Speed | Fair |",
    ],
)
def test_a_number_is_no_part_of_a_name(text):
    (sheet,) = read(f"# Hound\n{text}").sheets
    assert (sheet.name, sheet.traits) == ("Hound", (("Bite", 1), ("Speed", 0)))


def test_all_that_is_carried_is_taken():
    found = read(f"Orla\n{STATS}Carries a long club (+2), a bowie knife (+1) and a pair of iron manacles.")
    assert found.sheets[0].items[1:] == (
        'weapon "long club" +2',
        'weapon "bowie knife" +1',
        'item "pair of iron manacles"',
    )


def test_a_heading_may_span_columns():
    rows = "<th colspan=2>Attributes<th colspan=2>Skills", "<td>Strength<td>Great<td>Maul<td>Good"
    found = read(f"<h2>Bear</h2><table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>")
    assert (found.sheets[0].traits, found.unread) == ((("Strength", 2), ("Maul", 1)), [])


def test_the_labels_of_a_form_may_stand_in_any_column():
    (sheet,) = read("Orla,Name\nGood,Strength\nGreat,Sword\n").sheets
    assert (sheet.name, sheet.traits) == ("Orla", (("Strength", 1), ("Sword", 2)))
