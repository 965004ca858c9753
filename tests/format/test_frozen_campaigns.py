"""Campaigns as released formats stored them. They are never rebuilt."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from fudge_rules.engine.commands import slots_of
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import VERBS
from fudge_rules.engine.state import State
from fudgetui.cli import main
from fudgetui.store.journal.journal import Journal
from fudgetui.store.layout import FORMAT, Manifest
from fudgetui.table.rulebook import RULEBOOK
from tests.playing import Sitting
from tests.scripts import play_script

HERE = Path(__file__).parent
FROZEN = sorted(HERE.glob("[0-9]*"))


@pytest.fixture(params=FROZEN, ids=lambda path: path.name)
def frozen(request):
    return request.param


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


def test_the_present_format_has_one_that_uses_every_event_type():
    """A new event type needs a new format number, and a new frozen campaign."""
    segments = HERE.glob(f"{FORMAT}/campaign/journal/*.json")
    entries = [entry for path in segments for entry in json.loads(path.read_bytes())["_default"].values()]
    steps = [step for entry in entries for step in entry.get("steps", ())]
    assert {event["event"] for step in steps for event in step.get("events", ())} == RULEBOOK.events.keys()


def declared_forms():
    game = Game(RULEBOOK, State())
    return {verb.id: {slot.name for slot in slots_of(game, verb)} for verb in game.offered(VERBS)}


def test_every_form_and_argument_that_a_step_could_store_is_still_declared():
    """A form's id holds its function's name, so renaming that function would orphan stored commands."""
    stored, declared = json.loads((HERE / "3" / "forms.json").read_bytes()), declared_forms()
    assert [
        form for form, names in stored.items() if form not in declared or set(names) - declared[form]
    ] == []


def test_a_format_1_campaign_takes_the_present_format_with_its_first_new_entry(tmp_path):
    folder = shutil.copytree(HERE / "1" / "campaign", tmp_path / "old")
    with Sitting(folder):
        assert Manifest.read(folder).format == 1
    assert CliRunner().invoke(main, ["run", str(folder)], input="note Onward\n").exit_code == 0
    assert Manifest.read(folder).format == FORMAT
    *old, new = Journal.open(folder, write=False)
    assert {each.format for entry in old for each in (entry, *entry.steps)} == {1}
    assert (new.format, new.steps[0].format) == (FORMAT, FORMAT)


@pytest.mark.parametrize(("older", "newer"), [(1, 2), (2, 3)])
def test_one_that_was_played_on_holds_both_formats(tmp_path, older, newer):
    folder = shutil.copytree(HERE / f"{older}-then-{newer}" / "campaign", tmp_path / "mixed")
    entries = list(Journal.open(folder, write=False))
    amendment = next(entry for entry in entries if entry.format == newer)
    assert amendment.action == "amend" and entries[amendment.base - 1].format == older
