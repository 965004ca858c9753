import shlex

import pytest

from fudgetui.ui import keys
from tests.ui.piloting import PARTY, piloted, playing


@pytest.mark.parametrize(
    "dropped",
    [shlex.quote, lambda path: "".join(c if c.isalnum() or c in "/._-" else f"\\{c}" for c in path)],
)
def test_a_file_dropped_on_the_terminal_is_found(gm, tmp_path, dropped):
    path = tmp_path / "Bo’s & Al's party (1), new.csv"
    path.write_text("Name,Axe\nOgre,Great\n", encoding="utf-8")
    assert gm.facts(f"import {dropped(str(path))} ")["imported"] == ["Ogre"]


@piloted
async def test_a_file_dropped_on_an_empty_line_is_offered_for_import(tmp_path):
    (path := tmp_path / "the party.csv").touch()
    async with playing(tmp_path / "campaign") as seat:
        await seat.paste(path.as_uri() + "\n")
        assert seat.typed == f'import "{path}"'


def test_alt_and_a_letter_is_refused_as_a_binding():
    warnings = []
    assert keys.Keymap({"undo": "alt+u"}, warnings.append).key("undo") == "ctrl+z"
    assert "letter alone" in warnings[0]


@pytest.mark.parametrize("key", ["ctrl+enter", "shift+enter", "ctrl+tab", "ctrl+1", "alt+escape"])
def test_a_key_that_cannot_arrive_is_refused_as_a_binding(key):
    warnings = []
    assert keys.Keymap({"undo": key}, warnings.append).key("undo") == "ctrl+z"
    assert "cannot tell" in warnings[0]


@pytest.mark.parametrize("name", ["\u200d\u200c", "\u3164", '"\u2800\ufe0f"', "\u200e"])
def test_a_name_that_cannot_be_seen_is_refused(gm, name):
    assert gm.refuses(f"pc {name}")


@piloted
async def test_a_long_paste_of_commands_runs_and_a_far_longer_one_is_refused(tmp_path):
    async with playing(tmp_path / "campaign") as seat:
        await seat.paste("note again\n" * 1001)
        assert "none ran" in seat.text("notice") and not len(seat.journal)
        await seat.paste("note again\n" * 201)
        assert len(seat.journal) == 201


@piloted
async def test_end_on_an_empty_line_brings_the_log_back_to_its_end(tmp_path):
    async with playing(tmp_path / "campaign", *PARTY, *(f"note number {n}" for n in range(80))) as seat:
        await seat.press("pageup")
        assert "number 79" not in seat.text("log")
        await seat.press("end")
        assert "number 79" in seat.text("log")


@piloted
async def test_the_library_is_read_in_the_background_and_a_broken_file_is_named(tmp_path):
    (tmp_path / "notes").mkdir()
    async with playing(tmp_path / "campaign", f'library "{tmp_path / "notes"}"') as seat:
        (tmp_path / "notes" / "a.md").write_text(
            "# Ford\nThe reeds part.\n```fudge\nnpc Rat x2\nfly\n```", "utf-8"
        )
        await seat.sees("a.md, line 5")
        await seat.press("f6", *"reeds")
        await seat.sees("The reeds part.")
        await seat.press("enter")
        await seat.until(lambda: not seat.screen.is_modal and seat.typed == "scene Ford")
