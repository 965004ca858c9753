"""The recap goes by what each stored line says it is, in either format."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from fudge_rules.core import checks
from fudge_rules.engine import play
from fudge_rules.engine.dice import Throw
from fudge_rules.engine.wording import Line
from fudgetui.store.old_formats.line_kinds import lines_of
from tests.playing import Sitting
from tests.recap.support import EVENING, exported, headings, rows

HERE = Path(__file__).parent
CONTESTS = (
    "pc Bob: Willpower Great, Shape-shifting Great",
    "spirit Gale: Power Good",
    "control Bob Gale dice=+2,0",
    "claim Bob",
    "shift Bob wolf auto dice=+2,+2",
)


@pytest.fixture
def released(tmp_path):
    with Sitting(shutil.copytree(HERE.parent / "format" / "1" / "campaign", tmp_path / "campaign")) as gm:
        yield gm


def story(gm):
    return exported(gm).partition("## Where things stand")[0]


def test_a_format_1_campaign_keeps_its_recap(released):
    assert story(released) == (HERE / "format-1.md").read_text("utf-8")


def test_a_format_1_campaign_plays_on_into_the_same_recap(released):
    before = story(released)
    released("session", *(line.replace("Bob", "Newt").replace("Gale", "Gust") for line in CONTESTS))
    assert story(released).startswith(before)
    assert "### Contest: Newt against Gust" in headings(story(released))


@pytest.mark.parametrize("campaign", ["released", "evening"])
def test_rewording_a_roll_does_not_print_it_twice(request, campaign, monkeypatch):
    gm = request.getfixturevalue(campaign)
    before = story(gm)
    monkeypatch.setattr(checks, "_outcome", lambda game, rolled: "comes to something")
    monkeypatch.setattr(Throw, "__str__", lambda throw: "dice")
    assert len(story(gm).splitlines()) == len(before.splitlines())


def test_sections_rounds_and_rolls_do_not_depend_on_wording(tmp_path, monkeypatch):
    with Sitting(tmp_path / "a" / "Eve") as usual, Sitting(tmp_path / "b" / "Eve") as reworded:
        usual(*EVENING, *CONTESTS)
        line = play.Line
        monkeypatch.setattr(
            play, "Line", lambda text, at, tone, *a, **k: line(text[::-1], at, "plain", *a, **k)
        )
        reworded(*EVENING, *CONTESTS)
        assert [h for h in headings(story(reworded)) if h[:3] == "###"] == [
            h for h in headings(story(usual)) if h[:3] == "###"
        ]
        assert [row | {"log": ""} for row in rows(reworded)] == [row | {"log": ""} for row in rows(usual)]


def test_format_1_lines_get_their_kinds(released):
    lines = [line for step in released.table.history.steps(len(released.journal)) for line in lines_of(step)]
    found = {(line.kind, line.scene) for line in lines}
    assert {(kind, scene) for kind in ("start", "end") for scene in ("Fight", "Contest")} <= found
    assert {"session", "note", "round", "turn", "detail", "arithmetic"} <= {kind for kind, _ in found}
    assert all(line.who for line in lines if line.kind == "turn")


def test_equal_rolls_each_keep_their_own_line(gm):
    reply = gm("pc Ann: Sword Good", "pc Bo: Sword Good", "roll Ann Sword vs Bo Sword dice=0,0")
    assert [line.number for line in reply.lines if line.kind == "arithmetic"] == [0, 1]
    assert [row["who"] for row in rows(gm)] == ["Ann", "Bo"]


def test_a_format_1_campaign_has_a_short_recap(released):
    short = exported(released, "short", audience="players")
    assert all(part in short for part in ("**Fight:**", "**Contest:**", "Gale is owed a song"))


@pytest.mark.parametrize(
    "text",
    ["Ann gains 2 EP", "Ann and Bo each gain 1 Fudge Point", "Ann raises Bow to Good for 2 EP (0 left)"],
)
def test_a_format_1_award_is_experience(released, text):
    step = replace(released.journal[1].steps[0], wording=(Line(text, 0, "good"),))
    assert lines_of(step)[0].kind == "experience"
