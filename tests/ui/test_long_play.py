"""Long play is worked out while keys are answered."""

import threading

from fudgetui.table.amending.retake import Retake
from fudgetui.ui.parts import runner
from tests.ui.piloting import piloted, playing

PLAYED = ("pc Mira: Climbing Good", *["roll Mira Climbing"] * 40)


@piloted
async def test_a_long_amendment_shows_progress_answers_keys_and_keeps_lines_in_order(tmp_path, monkeypatch):
    may_finish, commit = threading.Event(), Retake.commit
    monkeypatch.setattr(runner, "NOTICEABLE", 0)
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
async def test_an_amended_entry_shows_in_its_own_place_and_the_rest_are_not_repeated(tmp_path):
    lines = ("pc Mira", "wound Mira Hurt", "note it rains", "amend 2 wound Mira Scratch")
    async with playing(tmp_path / "campaign", *lines) as seat:
        log = seat.text("log")
        assert log.count("it rains") == 1 and "×" not in log
        assert log.index("Scratch") < log.index("it rains") < log.index("Amended #2")
