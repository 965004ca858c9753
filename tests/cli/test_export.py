import os
from pathlib import Path

import pytest

from fudgetui.recap.saving import save
from fudgetui.store.errors import WriteFailed
from tests.recap.support import EVENING


@pytest.fixture
def shell(shell):
    shell.play("Eve", *EVENING)
    return shell


def test_the_exported_script_rebuilds_the_state_through_run(shell):
    shell("export", "Eve", "-o", "eve.fudge")
    shell("run", "Copy", "eve.fudge")
    assert shell("state", "Copy").stdout == shell("state", "Eve").stdout


@pytest.mark.parametrize(("form", "name"), [("md", "a.md"), ("html", "a.HTM"), ("csv", "a.csv")])
def test_a_files_name_gives_the_format(shell, form, name):
    Path(name).write_text("an earlier export")
    assert shell("export", "Eve", "-o", name).output == ""
    assert Path(name).read_text("utf-8-sig") == shell("export", "eve", "--format", form, "-o", "-").stdout


def test_the_options_choose_the_session_and_the_audience(shell):
    text = shell("export", "Eve", "--format", "md", "--session", 1, "--players").stdout
    assert "ferry" in text and "Low Water" not in text and "Lurker" not in text


@pytest.mark.parametrize(
    ("arguments", "status", "reason"),
    [
        ([], 2, "--format"),
        (["-o", "a.pdf"], 2, "--format"),
        (["-o", "a.md", "--session", "0"], 2, "--session"),
        (["-o", "a.md", "--session", "3"], 1, "The last is 2"),
        (["-o", "a.fudge", "--players"], 1, "none for the players"),
        (["-o", "nowhere/a.md"], 1, "no folder"),
        (["-f", "md", "-o", "."], 1, "is a folder"),
    ],
)
def test_a_refusal_says_why_and_writes_nothing(shell, arguments, status, reason):
    result = shell("export", "Eve", *arguments, status=status)
    assert reason in result.stderr and not result.stdout
    assert not list(Path().iterdir())


def test_a_failed_write_leaves_the_old_file_whole(tmp_path):
    def pieces():
        yield "half"
        raise OSError(28, "No space left on device")

    old = tmp_path / "a.md"
    old.write_text("whole")
    with pytest.raises(WriteFailed, match="no space"):
        save(old, pieces())
    assert old.read_text() == "whole" and list(tmp_path.iterdir()) == [old]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such pipes")
def test_a_named_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        save(pipe, ["through"])
        assert reader.read() == "through"
