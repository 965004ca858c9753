"""Real processes, really killed. FUDGETUI_KILLS sets how many writers die at a random moment."""

import itertools
import os
import random
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from fudgetui.store.campaigns.backup import backup, restore
from fudgetui.store.errors import Damaged, InUse, NoSuchCampaign
from fudgetui.store.journal.journal import Journal
from tests.store.support import (
    check,
    contents,
    entries,
    entry,
    lasting_contents,
    make,
    read_all,
    repair,
    segment,
    swap_text,
)

KILLS = int(os.environ.get("FUDGETUI_KILLS", "6"))

WRITER = """
import itertools, pathlib, sys
from fudgetui.store.journal import segment
from fudgetui.store.journal.journal import Journal
from tests.store.support import SEGMENT, entry

segment.MOST_ENTRIES = SEGMENT
journal = Journal.open(pathlib.Path(sys.argv[1]), write=True, create=True)
for number in itertools.count(len(journal) + 1):
    journal.append(entry(number))
    print(number, flush=True)
    journal.save_checkpoint(number, b"{}" + b" " * number)
"""

needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")


def died_at(step, job):
    """Run `job` in a child that dies, with no cleaning up, just before its `step`th change to the disk."""
    if child := os.fork():
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert code in (0, 9)
        return code == 9
    steps = itertools.count()

    def die(event, arguments):
        changes = event in ("os.mkdir", "os.rename", "os.remove", "os.rmdir")
        if (changes or (event == "open" and arguments[2] & os.O_CREAT)) and next(steps) == step:
            os._exit(9)

    try:
        sys.addaudithook(die)
        job()
        os._exit(0)
    finally:
        os._exit(1)


def test_a_killed_writer_loses_nothing_that_it_showed_and_holds_no_lock(folder):
    dice, command = random.Random(3), [sys.executable, "-c", WRITER, folder]
    for _ in range(KILLS):
        with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[3]) as writer:
            try:
                first = writer.stdout.readline()
                with pytest.raises(InUse):
                    Journal.open(folder, write=True)
                time.sleep(dice.uniform(0, 0.03))
            finally:
                writer.kill()
            shown = int((first + writer.stdout.read()).split()[-1])
        with Journal.open(folder, write=True) as journal:
            assert shown <= len(journal) <= shown + 1
            assert journal.checkpoint(shown) in (None, b"{}" + b" " * shown)
    assert read_all(folder) == entries(len(journal))
    assert check(folder).ok


@needs_fork
def test_a_kill_at_each_step_of_creation_and_roll_over_leaves_a_campaign_that_opens(tmp_path):
    def play():
        with Journal.open(folder, write=True, create=True) as journal:
            journal.append(entry(1))
            journal.extend(entries(11, first=2))

    for step in itertools.count():
        folder = tmp_path / str(step)
        if not died_at(step, play):
            break
        kept = []
        with suppress(NoSuchCampaign):
            kept = read_all(folder)
            assert check(folder).ok
        assert read_all(make(folder, [entry(len(kept) + 1)])) == entries(len(kept) + 1)
    assert step > 15


@needs_fork
def test_what_a_killed_restore_leaves_goes_with_the_next_one(campaign, tmp_path):
    backup(campaign, tmp_path / "saved.zip")

    def bring_back():
        restore(tmp_path / "saved.zip", parent / "Wolves")

    for step in itertools.count():
        parent = tmp_path / str(step)
        if not died_at(step, bring_back):
            break
        restore(tmp_path / "saved.zip", parent / "Again")
        assert {path.name for path in parent.iterdir()} <= {"Wolves", "Again"}
    assert step > 8


@needs_fork
@pytest.mark.parametrize(("place", "last"), [(1, 0), (2, 6)])
def test_a_killed_repair_loses_nothing_and_the_next_finishes_it(campaign, tmp_path, place, last):
    swap_text(segment(campaign, place), f"wolf {last + 1}", "fox 0")
    before = lasting_contents(campaign)

    def mend():
        repair(folder)

    for step in itertools.count():
        folder = shutil.copytree(campaign, tmp_path / str(step))
        if not died_at(step, mend):
            break
        with suppress(Damaged):
            assert read_all(folder) == entries(last)
        mend()
        assert read_all(folder) == entries(last)
        assert set(before.values()) <= set(contents(folder).values())
        [report] = folder.glob("set-aside/*/report.txt")
        assert f"Lost: entry {last + 1}." in report.read_text("utf-8")
    assert step > 15
