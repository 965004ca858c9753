"""Campaigns as released formats stored them. They are never rebuilt."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from fudgetui.cli import main
from fudgetui.store.layout import FORMAT
from fudgetui.table.rulebook import RULEBOOK
from tests.playing import Sitting
from tests.scripts import play_script

HERE = Path(__file__).parent


@pytest.fixture(params=range(1, FORMAT + 1))
def frozen(request):
    return HERE / str(request.param)


@pytest.fixture
def campaign(frozen, tmp_path):
    return shutil.copytree(frozen / "campaign", tmp_path / "frozen")


def test_it_opens_shows_its_facts_and_plays_on(frozen, campaign):
    with Sitting(campaign) as gm:
        play_script(gm, (frozen / "facts.fudge").read_text("utf-8"))


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        (["check"], "entries"),
        (["state", "--at", "30"], "Gale"),
        (["export", "--format", "md"], "they come to the ford"),
        (["export", "--format", "csv"], "Trigger Spell"),
    ],
)
def test_it_is_whole(campaign, arguments, shown):
    result = CliRunner().invoke(main, [*arguments, str(campaign)], catch_exceptions=False)
    assert result.exit_code == 0 and shown in result.output


def test_the_newest_uses_every_event_type():
    """A new event type needs a new format number, and a new frozen campaign."""
    segments = (HERE / str(FORMAT) / "campaign" / "journal").iterdir()
    entries = [entry for path in segments for entry in json.loads(path.read_bytes())["_default"].values()]
    steps = [step for entry in entries for step in entry.get("steps", ())]
    assert {event["event"] for step in steps for event in step.get("events", ())} == RULEBOOK.events.keys()
