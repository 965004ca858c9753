"""What only a real process shows: pipes, and which modules are loaded."""

import json
import os
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

FUDGETUI = [sys.executable, "-m", "fudgetui"]


@pytest.fixture(autouse=True)
def this_checkout(monkeypatch):
    root = Path(__file__).parents[2]
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, (root, root / "rules"))))
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)


def loaded_by(*arguments):
    command = [sys.executable, "-X", "importtime", *FUDGETUI[1:], *arguments]
    done = subprocess.run(command, input=b"roll\n", capture_output=True, check=True)
    return {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}


def test_each_line_is_answered_before_the_next_is_read():
    with subprocess.Popen([*FUDGETUI, "run", "Eve", "--json"], stdin=PIPE, stdout=PIPE) as process:
        for number in (1, 2):
            process.stdin.write(b"roll\n")
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["entry"] == number
    assert process.returncode == 0


def test_run_loads_neither_textual_nor_the_exporters():
    loaded = loaded_by("run", "Eve")
    assert "fudgetui.table.table" in loaded
    assert not {"textual", "fudgetui.recap", "fudgetui.table.imports"} & loaded


def test_help_loads_none_of_the_heavy_libraries():
    assert not {"textual", "pydantic", "rich", "tinydb"} & loaded_by("--help")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such pipes and devices")
class TestOutputThatCannotBeWritten:
    def export_to(self, output):
        return subprocess.run(
            [*FUDGETUI, "export", "Eve", "-f", "html"], stdout=output, stderr=PIPE, text=True
        )

    def test_a_closed_pipe_ends_an_export_quietly(self, shell):
        shell.play("Eve", "roll")
        reading, writing = os.pipe()
        os.close(reading)
        with os.fdopen(writing, "wb") as pipe:
            assert self.export_to(pipe).stderr == ""

    @pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
    def test_a_full_disk_is_named(self, shell):
        shell.play("Eve", "roll")
        with Path("/dev/full").open("wb") as full:
            done = self.export_to(full)
        assert done.returncode and "space" in done.stderr and "Traceback" not in done.stderr
