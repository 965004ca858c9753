from pathlib import Path

import pytest

from tests.playing import Sitting
from tests.recap.support import Page, exported, rows

SCENARIOS = Path(__file__).parent.parent / "scenarios"


def rebuilt(script, folder):
    with Sitting(folder, seed=99) as copy:
        for line in script.splitlines():
            if line and not line.startswith("#"):
                copy(line)
        return copy.game.state, [row | {"entry": ""} for row in rows(copy)]


def test_the_script_rebuilds_the_state_and_every_roll(evening, tmp_path):
    state, rolled = rebuilt(exported(evening, "script"), tmp_path / "copy")
    assert state == evening.game.state
    assert rolled == [row | {"entry": ""} for row in rows(evening)]


@pytest.mark.parametrize(
    "scenario", sorted(SCENARIOS.rglob("*.fudge")), ids=lambda path: f"{path.parent.name}/{path.stem}"
)
def test_any_scenario_exports_and_rebuilds(gm, tmp_path, scenario):
    for line in scenario.read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            assert not gm.table.run(line).crashed
    assert rebuilt(exported(gm, "script"), tmp_path / "copy")[0] == gm.game.state
    for audience in ("gm", "players"):
        assert Page(exported(gm, "html", audience=audience)).text


@pytest.mark.parametrize("dice", ["4dF", "3d6", "d100"])
def test_dice_of_every_kind_are_filled_in(gm, tmp_path, dice):
    gm(f"rule dice {dice}", "pc Ann", "npc Orc", "fight", "roll d100 + 2d6 - 2dF", "roll 4dF+1", "roll 3d6")
    gm(*["attack Ann Health vs Orc Health force"] * 3)
    state, rolled = rebuilt(exported(gm, "script"), tmp_path / "copy")
    assert state == gm.game.state
    assert [row["result"] for row in rolled] == [row["result"] for row in rows(gm)]


def test_a_sessions_script_runs_from_the_start_to_the_end_of_that_session(gm, tmp_path):
    gm("pc Ann", "note one", "session", "wound Ann Hurt")
    then = gm.game.state
    gm("session", "remove Ann")
    assert rebuilt(exported(gm, "script", session=2), tmp_path / "copy")[0] == then


def test_an_import_becomes_lines_that_need_no_file(gm, tmp_path):
    sheet = tmp_path / "party.txt"
    sheet.write_text("Name: Ann\nSword: Good\n\nName: Ben\nAxe: Great\n")
    gm(f'import "{sheet}"')
    sheet.unlink()
    assert rebuilt(exported(gm, "script"), tmp_path / "copy")[0] == gm.game.state


def test_an_attack_is_rebuilt_with_the_weapon_that_was_in_hand(gm, tmp_path):
    gm("pc Ann: Sword Good, weapon Sword +2, weapon Stormbringer +5, wield Stormbringer", "npc Orc: Axe Fair")
    gm("attack Ann vs Orc dice=1,0")
    assert rebuilt(exported(gm, "script"), tmp_path / "copy")[0] == gm.game.state
