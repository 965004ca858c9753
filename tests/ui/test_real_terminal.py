import signal

import pytest

pytest.importorskip("termios")

from fudgetui.table.table import Table
from tests.ui.piloting import PARTY, stage
from tests.ui.terminal import PATIENCE, RealTerminal

CTRL_C, CTRL_Q, CTRL_Z = "\x03", "\x11", "\x1a"
LEAVES_THE_ALTERNATE_SCREEN, ASKS_FOR_KITTY_KEYS = b"\x1b[?1049l", b"\x1b[>"


@pytest.fixture
def folder(tmp_path):
    return stage(tmp_path / "Wolves", *PARTY)


def test_what_is_typed_appears_and_is_played(folder):
    with RealTerminal("play", folder) as terminal:
        terminal.type("roll Mira Climbing dice=0")
        terminal.sees("› roll Mira Climbing dice=0")
        terminal.type("\r")
        terminal.sees("Mira rolls Climbing")
        terminal.type(CTRL_Z)
        terminal.sees("Undid #4")
        terminal.type(CTRL_Q)
        assert terminal.ends() == 0


def test_stray_bytes_alt_keys_and_an_input_method_s_text_do_no_harm(folder):
    with RealTerminal("play", folder) as terminal:
        terminal.type(b"note caf\xe9 ")
        terminal.sees("› note caf\ufffd")
        terminal.type("\x1bu")
        terminal.type("a\u00a0b привет мир")
        terminal.sees("› note caf\ufffd a b привет мир")
        assert ASKS_FOR_KITTY_KEYS not in terminal.written


def test_alt_and_an_arrow_moves_by_a_word(folder):
    with RealTerminal("play", folder) as terminal:
        terminal.type("note the gate\x1b[1;3Dold \x1b[1;3C!")
        terminal.sees("› note the old gate!")


def test_sigterm_gives_the_terminal_back(folder):
    with RealTerminal("play", folder) as terminal:
        terminal.process.terminate()
        assert terminal.ends() == 128 + signal.SIGTERM
        assert LEAVES_THE_ALTERNATE_SCREEN in terminal.written


def test_the_app_ends_when_its_terminal_closes_without_a_sighup(folder):
    with RealTerminal("play", folder) as terminal:
        terminal.type("note last words\r")
        terminal.until(lambda: b"last words" in (folder / "journal" / "000001.json").read_bytes())
        terminal.hang_up()
        assert terminal.process.wait(PATIENCE) == 128 + signal.SIGHUP
    with Table.open(folder) as table:
        assert table.log[len(table.log)].typed == "note last words"


def test_the_screen_shows_with_standard_error_sent_to_a_file(folder, tmp_path):
    with (tmp_path / "log").open("wb") as log, RealTerminal("play", folder, stderr=log) as terminal:
        terminal.type("quit\r")
        assert terminal.ends() == 0
    assert not (tmp_path / "log").read_bytes()


@pytest.mark.parametrize(
    ("command", "key"), [("watch", "q"), ("watch", CTRL_C), ("replay", "q"), ("replay", CTRL_C)]
)
def test_a_screen_with_no_line_can_be_left_without_ctrl_q(folder, command, key):
    with Table.open(folder), RealTerminal(command, folder) as terminal:
        terminal.sees("q quit")
        terminal.type(key)
        assert terminal.ends() == 0
