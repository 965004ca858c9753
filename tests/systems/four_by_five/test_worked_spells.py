import csv
from pathlib import Path

import pytest

from fudge_rules.systems.four_by_five.spellbook import pages
from tests.playing import Sitting

ROWS = list(csv.DictReader(Path(__file__).with_name("spells.csv").read_text(encoding="utf-8").splitlines()))
LADDER = "Terrible Poor Mediocre Fair Good Great Superb Legendary Legendary+1 Legendary+2"
LEVELS = {name: level for level, name in enumerate(LADDER.split(), -3)}
FACTORS = ("power", "range", "area", "duration")
SKILLS = [
    f"{action} {realm}"
    for action in ("Enhance", "Diminish", "Sense", "Control")
    for realm in ("Body", "Mind", "Spirit", "Energy", "Matter")
]

each_row = pytest.mark.parametrize("row", ROWS, ids=lambda row: row["name"])


@pytest.fixture(scope="module")
def gm(tmp_path_factory):
    """One table for all the rows, with a wizard who can cast any of them."""
    with Sitting(tmp_path_factory.mktemp("worked") / "campaign") as gm:
        skills = ", ".join(f"{skill} Legendary+2" for skill in SKILLS)
        gifts = "gift Legendary Magic, gift Legendary+1 Magic, gift Legendary+2 Magic"
        gm(f"pc Ana: {skills}, {gifts}, talent 99")
        yield gm


def costs(row):
    ease, surcharge = LEVELS[row["ease"]], int(row["surcharge"])
    return {"ease": ease, "surcharge": surcharge, "mana": 1 + ease + surcharge}


def test_the_spellbook_starts_with_the_77_and_no_other(gm):
    assert len(ROWS) == 77
    assert gm.facts("spellbook")["spells"] == [row["name"] for row in ROWS]


@each_row
def test_the_ease_command_gives_the_worked_ease(gm, row):
    words = [f"{factor}={row[factor]}" for factor in FACTORS if row[factor]]
    words += [flag for flag in ("reversed", "subtle") if row[flag]]
    assert gm.facts(f"ease {' '.join(words)}").items() >= costs(row).items()


@each_row
def test_the_spellbook_holds_the_row_and_casts_at_its_ease(gm, row):
    design = next(page.design for page in pages(gm.game) if page.name == row["name"])
    assert (design.action, design.realm) == (row["action"].replace("Communicate", "Sense"), row["realm"])
    assert [getattr(design, factor) for factor in FACTORS] == [LEVELS.get(row[factor]) for factor in FACTORS]
    assert (design.reversed, design.subtle) == (bool(row["reversed"]), bool(row["subtle"]))
    assert (f"trait={design.trait}" if design.trait else design.effect) == row["effect"]
    facts = gm.facts(f"weave Ana {row['name']} dice=0")
    assert facts.items() >= {**costs(row), "against": LEVELS[row["ease"]], "success": True}.items()
