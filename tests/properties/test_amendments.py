"""An amendment changes only what depends on it, in a campaign of any format."""

import json
import re
import shutil
from pathlib import Path
from random import Random

import pytest

from fudge_rules.core.characters import CharacterAdded
from fudge_rules.engine.commands import StoredCommand, restore_command, store_command
from fudge_rules.engine.game import Game
from fudge_rules.engine.schemas import to_plain
from fudge_rules.engine.state import State, evolve
from fudgetui.store.old_formats.stored_lines import verb_of
from tests.generating import generated_play
from tests.playing import Sitting

FROZEN = Path(__file__).parent.parent / "format"
NEW_NAME = "Zyxtrel"
NEWCOMERS = ("pc", "npc", "spirit")


@pytest.fixture(scope="module", params=["1", "2", "1-then-2", "2-then-3", 0, 1], ids=str)
def folder(request, tmp_path_factory):
    """A frozen campaign, or one that is played at random from a seed."""
    folder = tmp_path_factory.mktemp("amend") / "campaign"
    if isinstance(request.param, str):
        return shutil.copytree(FROZEN / request.param / "campaign", folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        with Sitting(folder, seed=request.param) as gm:
            gm("note the evening begins")
            list(generated_play(gm.table, request.param, 250))
    return folder


@pytest.fixture
def gm(folder, tmp_path):
    with Sitting(shutil.copytree(folder, tmp_path / "copy")) as sitting:
        yield sitting


def standing(gm):
    return list(gm.table.history.steps(len(gm.journal)))


def alone_in_their_entries(steps):
    return [step for step in steps if sum(other.origin == step.origin for other in steps) == 1]


def results(steps):
    kept = {"origin", "at", "session", "secret", "wording", "events"}
    mentions = {"wording": {"__all__": {"about"}}}
    dumped = (to_plain(type(step), step, include=kept, exclude=mentions) for step in steps)
    return [json.dumps(each, ensure_ascii=False) for each in dumped]


def changed(gm):
    return [step.origin for step in gm.journal[len(gm.journal)].steps if step.changed]


def nameless(text, name):
    return re.sub(rf"({re.escape(name)}|{NEW_NAME})( [0-9]+)?", "NAME", text)


def test_amending_a_note_changes_nothing_else(gm):
    before = standing(gm)
    notes = [step for step in alone_in_their_entries(before) if verb_of(step) == "note"]
    # A note that took time, or that a later command names, does bear on later play.
    notes = [step for step in notes if not re.search(r"time=|note on ", step.line)]
    assert notes
    for note in notes[:3]:
        gm(f"amend {note.origin} note it was something else")
        after = standing(gm)
        assert changed(gm) == [note.origin]
        others = ([step for step in steps if step.origin != note.origin] for steps in (before, after))
        assert results(next(others)) == results(next(others))
        gm("undo")


def test_retyping_a_line_unchanged_changes_nothing(gm):
    before, state = standing(gm), gm.game.state
    steps = alone_in_their_entries(before)
    for step in Random(1).sample(steps, min(len(steps), 30)):
        gm(gm(f"amend {step.origin}").offer)
        assert results(standing(gm)) == results(before), step.line
        assert gm.game.state == state, step.line
        gm("undo")


def test_renaming_changes_only_names(gm):
    before, history = standing(gm), gm.table.history
    newcomers = [step for step in alone_in_their_entries(before) if verb_of(step) in NEWCOMERS]
    assert newcomers
    for step in newcomers[:4]:
        added = [event.name for event in history.events(step) if isinstance(event, CharacterAdded)]
        name = added[0] if len(added) == 1 else added[0].rpartition(" ")[0]
        gm(gm(f"amend {step.origin}").offer.replace(name, NEW_NAME, 1))
        after = standing(gm)
        # Later namesakes are numbered anew, and that is listed.
        assert all(verb_of(each) in NEWCOMERS for each in after if each.changed)
        assert [nameless(each, name) for each in results(after)] == [
            nameless(e, name) for e in results(before)
        ]
        gm("undo")


def test_a_stored_command_comes_back_whole_and_holds_no_sheet(gm):
    history = gm.table.history
    game = Game(history.book, State())
    for step in standing(gm):
        if step.command:
            stored = StoredCommand(step.command.form, json.loads(json.dumps(step.command.args)))
            assert store_command(game, restore_command(game, stored)) == step.command, step.line
            assert '"traits"' not in json.dumps(stored.args), step.line
        game = Game(game.book, evolve(game.state, history.events(step)))
