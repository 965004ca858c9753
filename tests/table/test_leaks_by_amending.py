"""Secrets inside an entry, or entries that the players never saw, when they are amended."""

import pytest

from tests.table.test_leaks import everything


@pytest.fixture(autouse=True)
def table(gm):
    gm("pc Ann", "pc Bo", "person Pell")


FIGHT = "npc Orc | rule turn-order none | fight"


@pytest.mark.parametrize(
    "lines",
    [
        "schedule 1h: secret note Doom | amend schedule 2h: note Doom | advance 3h",
        "schedule 1h: secret note Doom | amend schedule every 2h: effect Ann Doom | advance 3h",
        "schedule 1h: schedule 1h: secret note Doom | amend schedule 1h: schedule 2h: note Doom | advance 4h",
        "schedule 1h: secret note Doom | amend note Doom",
        "secret npc Vex | schedule 1h: note Vex is Doom | amend schedule 1h: note he is Doom | advance 2h",
        f"{FIGHT} | plan Orc: secret effect Ann Doom -1 | amend plan Orc: effect Ann Doom -2 | round",
        f"{FIGHT} | tactics Orc: secret effect Ann Doom; attack | amend tactics Orc: effect Bo Doom | round",
        "remind 1h Doom | amend note Doom",
        "remind 1h Doom | amend schedule 1h: note Doom | advance 2h",
        "draw Weather: 1d6 gives Doom | amend note Doom",
    ],
)
def test_it_stays_secret(gm, lines):
    gm(*lines.split(" | "))
    assert "Doom" not in everything(gm)


def test_a_step_that_was_open_stays_open(gm):
    gm("npc Orc", "tactics Orc: once, secret effect Ann Doom; attack Bo")
    gm("amend tactics Orc: once, effect Bo Doom; attack Ann")
    assert gm.facts("tactics Orc")["tactics"] == ["once, secret effect Bo Doom", "attack vs Ann"]


def test_an_open_scheduled_line_stays_open(gm):
    gm("schedule 1h: note rain", "amend schedule 2h: note hail", "advance 3h")
    assert "hail" in gm.players_see()


def test_a_reminder_that_became_a_note_can_be_revealed(gm):
    number = gm("remind 1h hail").entry
    gm("amend note hail", f"reveal {number}")
    assert "hail" in gm.players_see()
