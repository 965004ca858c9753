"""Long play is worked out while keys are answered."""

import threading

from fudgetui.table import imports
from fudgetui.table.amending.retake import Retake
from fudgetui.table.pending import QUICK_STEPS
from fudgetui.table.reply import Reply
from fudgetui.ui.parts import runner
from tests.playing import Sitting
from tests.ui.piloting import piloted, playing

PLAYED = ("pc Mira: Climbing Good", *["roll Mira Climbing"] * 40)


@piloted
async def test_a_long_amendment_shows_progress_answers_keys_and_keeps_lines_in_order(tmp_path, monkeypatch):
    may_finish, commit = threading.Event(), Retake.commit
    # Not 0, which Textual divides by when a timer is late.
    monkeypatch.setattr(runner, "NOTICEABLE", 1e-9)
    monkeypatch.setattr(Retake, "commit", lambda *args: may_finish.wait(30) and commit(*args))
    async with playing(tmp_path / "campaign", *PLAYED) as seat:
        await seat.run("amend 1 pc Mirabel: Climbing Good", "wound Mirabel Hurt")
        await seat.type("note still")
        await seat.until(lambda: "%" in seat.text("notice"))
        assert seat.typed == "note still" and len(seat.journal) == 41
        may_finish.set()
        await seat.until(lambda: len(seat.journal) == 43)
        assert (seat.last_line, seat.typed) == ("wound Mirabel Hurt", "note still")


@piloted
async def test_a_large_import_shows_a_sign_answers_keys_and_is_one_entry(tmp_path, monkeypatch):
    may_finish, commit = threading.Event(), imports.commit
    monkeypatch.setattr(
        imports, "commit", lambda *args, **named: may_finish.wait(30) and commit(*args, **named)
    )
    (path := tmp_path / "band.csv").write_text(
        "Name,Axe\n" + "".join(f"Orc {n},Good\n" for n in range(1, 21))
    )
    async with playing(tmp_path / "campaign") as seat:
        await seat.run(f'import "{path}"')
        await seat.sees("20 characters")
        await seat.press("enter")
        await seat.sees("import: ")
        await seat.run("wound Orc 20 Hurt")
        assert not len(seat.journal)
        may_finish.set()
        await seat.until(lambda: len(seat.journal) == 2)
        assert len(seat.journal[1].steps) == 20 and seat.last_line == "wound Orc 20 Hurt"


@piloted
async def test_work_that_tells_of_no_progress_still_shows_a_sign(tmp_path):
    may_finish = threading.Event()
    async with playing(tmp_path / "campaign") as seat:
        later = Reply(later=lambda progress: may_finish.wait(30) and Reply())
        seat.screen.runner.show_reply(later, "export")
        await seat.sees("export: working…")
        may_finish.set()
        await seat.until(lambda: "working" not in seat.text())


@piloted
async def test_a_long_paste_is_painted_as_it_runs_and_stops_at_a_refusal(tmp_path):
    lines = [f"note {n}" for n in range(25)]
    async with playing(tmp_path / "campaign") as seat:
        seat.screen.runner.pasted("\n".join([*lines, "wound Nobody Hurt", "note never"]))
        assert len(seat.journal) == runner.LINES_AT_A_TIME and seat.screen.runner.busy
        await seat.sees("1 later line did not run")
        assert [seat.journal[n + 1].typed for n in range(len(seat.journal))] == lines


def test_all_play_in_a_huge_fight_is_left_for_a_worker(gm):
    gm("rule turn-order none", "pc Mira", "npc Orc x100", "fight")
    reply = gm.table.run("wound Mira Hurt", quickly=True)
    assert reply.is_play and len(gm.journal) == 4
    decided = reply.later(lambda done, total: None)
    assert decided.write().entry == 5 and decided.game_after.state is gm.game.state


def test_a_long_scene_is_left_for_a_worker_and_is_one_entry(tmp_path):
    (notes := tmp_path / "notes").mkdir()
    lines = "".join(f"note wave {n}\n" for n in range(QUICK_STEPS + 1))
    (notes / "siege.md").write_text(f"# Siege\n\n```fudge\n{lines}```\n")
    with Sitting(tmp_path / "campaign") as gm:
        gm(f'library "{notes}"')
        reply = gm.table.run("scene Siege", quickly=True)
        assert reply.is_play and not len(gm.journal)
        assert reply.later(lambda done, total: None).write().entry == 1
        assert len(gm.journal[1].steps) == QUICK_STEPS + 2


@piloted
async def test_an_amended_entry_shows_in_its_own_place_and_the_rest_are_not_repeated(tmp_path):
    lines = ("pc Mira", "wound Mira Hurt", "note it rains", "amend 2 wound Mira Scratch")
    async with playing(tmp_path / "campaign", *lines) as seat:
        log = seat.text("log")
        assert log.count("it rains") == 1 and "×" not in log
        assert log.index("Scratch") < log.index("it rains") < log.index("Amended #2")
