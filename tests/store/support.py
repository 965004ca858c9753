"""Entries, campaigns and failing disks for the store's tests."""

import errno
import os
from contextlib import contextmanager
from pathlib import Path

import pytest

from fudge_rules.engine.manifest import Rules, System
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.rulebook import Rulebook
from fudge_rules.engine.state import Remark
from fudge_rules.engine.wording import Line
from fudgetui.store.journal.entry import Entry, Mark, Step
from fudgetui.store.journal.journal import Journal
from fudgetui.store.repair import check as checking

# Entries to a segment in these tests, so that a short campaign has several.
SEGMENT = 5

rules = Rules("wolves")


@rules.event("wolf-rolled")
@record
class WolfRolled(Remark):
    faces: tuple[int, ...]
    odds: float


BOOK = Rulebook([System("wolves", "wolves", [rules])])


class Referee:
    """These entries are no commands, so none can be decided again. tests/cli/test_repair.py has real play."""

    book = BOOK

    def decide_again(self, state, step, events):
        raise NotAllowed("It is no command.")

    def with_dice(self, state, step, events):
        return step.line


def check(folder, progress=None):
    return checking.check(folder, Referee(), progress)


def repair(folder):
    return checking.repair(folder, Referee())


def entry(number, **changes):
    step = Step(
        origin=number,
        line=f"roll 狼の霊 {number}",
        at=number * 10,
        session=1,
        area="dice",
        wording=(Line(f"Wolf [totem] rolls {number}", number * 10),),
        events=({"event": "wolf-rolled", "faces": [1, 0, -1, 1], "odds": 0.1},),
    )
    fields = {
        "format": 2,
        "number": number,
        "action": "play",
        "written": "2026-03-01T19:30:00+00:00",
        "at": number * 10,
        "session": 1 + number // 10,
        "typed": f"roll wolf {number}",
        "base": number - 1,
        "previous": number - 1,
        "steps": (step,),
        "marks": (Mark(kind="note", label=f"Note\n{number}"),) if number % 4 == 0 else (),
    }
    return Entry(**fields | changes)


def entries(last, first=1):
    return [entry(number) for number in range(first, last + 1)]


def make(folder, played):
    with Journal.open(folder, write=True, create=True) as journal:
        journal.extend(played)
    return folder


def read_all(folder):
    with Journal.open(folder, write=False) as journal:
        return list(journal.entries())


def segment(folder, number):
    return folder / "journal" / f"{number:06}.json"


def swap_text(path, old, new):
    data = path.read_bytes()
    assert old.encode() in data
    status = path.stat()
    path.write_bytes(data.replace(old.encode(), new.encode(), 1))
    # A test can change a file within one tick of the file system's clock; a person cannot.
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns + 2 * 10**9))


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def lasting_contents(folder):
    """Without the cache and the lock."""
    passing = ("cache", "writer.lock", "writer.json")
    return {path: data for path, data in contents(folder).items() if path.parts[0] not in passing}


class Disk:
    """Counts the steps that change the disk, and fails at the chosen one."""

    def __init__(self, fail_at, code, lasting):
        self.fail_at, self.code, self.lasting = fail_at, code, lasting
        self.steps = 0

    @property
    def failed(self):
        return self.steps > self.fail_at

    def step(self):
        self.steps += 1
        if self.steps == self.fail_at + 1 or (self.failed and self.lasting):
            raise OSError(self.code, os.strerror(self.code))

    def guard(self, call):
        def guarded(*args, **kwargs):
            self.step()
            return call(*args, **kwargs)

        return guarded


class _TornFile:
    """A write that fails leaves half its data."""

    def __init__(self, file, disk):
        self._file, self._disk = file, disk

    def write(self, data):
        half = self._file.write(data[: len(data) // 2])
        self._disk.step()
        return half + self._file.write(data[half:])

    def __getattr__(self, name):
        return getattr(self._file, name)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._file.close()


@contextmanager
def failing(step, *, code=errno.ENOSPC, lasting=False):
    """Fail the `step`th open, write, fsync or rename, counted from 0; if `lasting`, all later ones too."""
    disk, real_open = Disk(step, code, lasting), Path.open

    def open_file(path, mode="r", *args, **kwargs):
        if "r" in mode:
            return real_open(path, mode, *args, **kwargs)
        disk.step()
        return _TornFile(real_open(path, mode, *args, **kwargs), disk)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "open", open_file)
        for name in ("fsync", "replace", "rename"):
            patch.setattr(os, name, disk.guard(getattr(os, name)))
        yield disk
