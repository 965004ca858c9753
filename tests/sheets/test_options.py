"""Attributes and skill difficulty, on their way in and out."""

import pytest

from fudge_rules.core.characters import Roster
from fudgetui.sheets.characters import sheet_of, vocabulary
from fudgetui.sheets.toml_writing import write_toml


def imported(gm, path, text, how=""):
    path.write_text(text, encoding="utf-8")
    gm(f'import "{path}" {how}')
    return gm.game[Roster].characters[-1]


def test_an_attributes_heading_makes_an_attribute_on_every_sheet(gm, tmp_path):
    for name in ("Ines", "Odo"):
        who = imported(gm, tmp_path / "sheet.txt", f"{name}\nAttributes: Nerve Good\nSkills: Sabre Good\n")
        assert who.features_of("attribute") == ["Nerve"]
    assert gm.facts("cost Odo")["attribute_levels"] == 1


@pytest.mark.parametrize(
    "line", ["Surgery (VH): Fair", "Surgery: Fair (very hard)", "Surgery [Very Hard] Fair"]
)
def test_a_printed_difficulty_is_kept(gm, tmp_path, line):
    imported(gm, tmp_path / "sheet.txt", f"Ines\nSkills\n{line}\n")
    assert gm.facts("cost Ines")["skill_levels"] == 4


def test_they_come_back_from_toml(gm, tmp_path):
    gm("pc Ines: attribute Nerve Good, easy skill Riding, very hard skill Surgery Fair")
    (ines,) = gm.game[Roster].characters
    text = write_toml(sheet_of(gm.game, ines), vocabulary(gm.game))
    assert 'very_hard_skills = ["Surgery"]' in text
    assert set(imported(gm, tmp_path / "ines.toml", text, "add").features) == set(ines.features)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "Thug: Club Fair, pawn\n"),
        ("a.txt", "Thug\nClub: Fair\nPawn: yes\n"),
        ("a.csv", "Name,Club,Pawn\nThug,Fair,yes\n"),
        ("a.toml", 'name = "Thug"\npawn = true\n'),
    ],
)
def test_a_pawn_is_read(gm, tmp_path, name, text):
    imported(gm, tmp_path / name, text)
    assert gm.show("Thug")["pawn"]


def test_a_printed_hide_counts_once(gm, tmp_path):
    imported(gm, tmp_path / "a.txt", "Boar\nTusks: Fair\nGifts: Tough Hide (+2 DDF)\n")
    gm("rule book-gifts on", "npc Hunter: Spear Fair, weapon Spear +0")
    assert gm.facts("attack Hunter vs Boar Tusks dice=+4,0")["damage"] == 2
