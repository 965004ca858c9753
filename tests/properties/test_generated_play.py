"""What must hold for any play, of any system."""

import json

import pytest
from click.testing import CliRunner

from fudge_rules.core.characters import Roster
from fudge_rules.core.display.panes import row_keys, view
from fudge_rules.core.display.sheet_view import sheet_view
from fudge_rules.core.display.standing import standing
from fudge_rules.engine.state import evolve
from fudgetui.cli import main
from fudgetui.language.parser import Language
from fudgetui.store.journal import history
from tests.generating import generated_play
from tests.playing import Sitting

LINES = 400


@pytest.fixture(scope="module", params=range(4))
def played(request, tmp_path_factory):
    """A campaign, each line with its reply, and the state that was live after each entry."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        patch.setattr(history, "CHECKPOINT_EVERY", 15)
        with Sitting(tmp_path_factory.mktemp("play") / "campaign", seed=request.param) as gm:
            gm.replies, gm.live = [], {}
            for line, reply in generated_play(gm.table, request.param, LINES):
                gm.replies.append((line, reply))
                assert gm.live.setdefault(len(gm.journal), gm.game.state) == gm.game.state, line
            yield gm


def fudgetui(*arguments, **options):
    result = CliRunner().invoke(main, [*map(str, arguments)], **options)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_every_line_gives_a_result_or_a_refusal(played):
    assert [(line, reply.text) for line, reply in played.replies if reply.crashed] == []
    assert all(reply.text and reply.entry is None for _, reply in played.replies if not reply.ok)
    assert len(played.journal) > LINES / 10


def test_a_reader_finds_the_state_that_was_live_after_every_entry(played):
    with Sitting(played.folder, write=False) as reader:
        assert reader.game.state == played.game.state
        for number in sorted(played.live, reverse=True):
            assert reader.table.history.game_at(number).state == played.live[number]


def test_state_at_prints_the_state_that_was_live(played):
    codec = played.table.history.codec
    for number in list(played.live)[::10]:
        printed = fudgetui("state", played.folder, "--at", number)
        assert json.loads(printed) == codec.encode_state(played.live[number])


def test_every_event_survives_storage(played):
    stored, state = played.table.history, None
    for entry in played.journal:
        events = [event for step in entry.steps for event in stored.events(step)]
        documents = [document for step in entry.steps for document in step.events]
        assert json.loads(json.dumps([stored.codec.encode(event) for event in events])) == documents
        state = evolve(stored.game_at(entry.base).state, events)
        assert state == played.live.get(entry.number, state)
    assert stored.codec.decode_state(stored.codec.encode_state(state, brief=True)) == state


def test_every_recorded_line_is_written_back_as_itself(played):
    for entry in played.journal:
        if entry.action == "play":
            language = Language(played.table.history.game_at(entry.base))
            assert language.write(language.parse(entry.steps[0].line)) == entry.steps[0].line


def test_the_exported_script_rebuilds_the_state(played, tmp_path):
    script = fudgetui("export", played.folder, "--format", "script")
    fudgetui("run", tmp_path / "rebuilt", input=script)
    assert fudgetui("state", tmp_path / "rebuilt") == fudgetui("state", played.folder)


def test_every_state_can_be_shown_and_the_players_see_nobody_hidden(played):
    for number in list(played.live)[::3]:
        game = played.table.history.game_at(number)
        hidden = {who.id for who in game[Roster].characters if who.hidden}
        assert standing(game, "gm")
        assert all(sheet_view(game, who.id) for who in game[Roster].characters[-3:])
        assert all(row.heading or row_keys(game, row) for rows in view(game).rows.values() for row in rows)
        shown = view(game, "players")
        assert not hidden & {row.who for rows in shown.rows.values() for row in rows}
        assert not hidden & {who for panel in shown.panels for who in panel.who}


@pytest.mark.parametrize("seed", [10, 11])
def test_undo_gives_the_earlier_state_and_redo_the_same_dice(gm, seed):
    before = None
    for line, reply in generated_play(gm.table, seed, LINES // 2):
        after = gm.game.state
        if before and reply.entry and gm.journal[reply.entry].action in ("play", "amend", "rewind"):
            gm("undo")
            assert gm.game.state == before, line
            gm("redo")
            assert (gm.game.state, gm.table.history.head) == (after, reply.entry), line
        before = after
    gm.reopen()
    assert gm.game.state == before
