import errno

import pytest

from fudgetui.table.table import Table
from fudgetui.ui.dialogs.palette import PaletteScreen
from fudgetui.ui.parts.runner import Runner
from tests.ui.piloting import PARTY, faults, piloted, playing


def broken(*_):
    raise RuntimeError("a bug")


@piloted
async def test_a_failed_write_leaves_the_screen_as_it_was_and_says_so(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    async with playing(tmp_path, *PARTY) as seat:
        with monkeypatch.context() as patch:
            patch.setattr("os.fsync", full)
            await seat.run("wound Mira Hurt")
        assert "no space left on device" in " ".join(seat.text("notice").split())
        assert "Hurt" not in seat.text("party") + seat.text("log")
        assert len(seat.journal) == len(PARTY)
        await seat.press("enter")
        assert "Hurt" in seat.text("party")


@pytest.mark.parametrize(
    ("owner", "method", "keys"),
    [
        (Runner, "run_line", ["ctrl+z"]),
        (Table, "preview", [*"roll"]),
        (PaletteScreen, "compose", ["ctrl+p"]),
        (PaletteScreen, "dismiss", ["ctrl+p", "escape"]),
    ],
    ids=["a key", "a worker", "opening a dialog", "inside a dialog"],
)
@piloted
async def test_a_fault_of_our_own_is_written_down_and_play_goes_on(
    tmp_path, monkeypatch, owner, method, keys
):
    async with playing(tmp_path, *PARTY, faulty=True) as seat:
        with monkeypatch.context() as patch:
            patch.setattr(owner, method, broken)
            await seat.press(*keys)
            await seat.sees("fudgetui went wrong")
        assert "RuntimeError: a bug" in faults()
        await seat.press("ctrl+u")
        await seat.run("note still here")
        assert "still here" in seat.text("log")
