import errno
import itertools
import os
import shutil
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest

from fudgetui.store import files
from fudgetui.store.campaigns.backup import backup, restore
from fudgetui.store.campaigns.catalog import fork
from fudgetui.store.errors import Damaged, StoreError, WriteFailed
from fudgetui.store.journal.journal import Journal
from tests.store.support import (
    check,
    contents,
    entries,
    entry,
    failing,
    lasting_contents,
    make,
    read_all,
    repair,
    segment,
)


@pytest.mark.parametrize("lasting", [False, True], ids=["once", "from then on"])
@pytest.mark.parametrize(("had", "added"), [(0, 1), (3, 1), (5, 1), (3, 9)])
def test_a_write_that_fails_at_any_step_changes_nothing(tmp_path, had, added, lasting):
    for step in itertools.count():
        folder = make(tmp_path / str(step), entries(had))
        before = lasting_contents(folder)
        with Journal.open(folder, write=True) as journal:
            try:
                with failing(step, lasting=lasting):
                    journal.extend(
                        entry(number, typed="doomed") for number in range(had + 1, had + added + 1)
                    )
            except WriteFailed as failure:
                assert "Free some disk space" in str(failure)
            else:
                break
            assert list(journal) == entries(had)
            # A disk that refuses everything also refuses the taking back, until the next append.
            assert lasting or lasting_contents(folder) == before
            assert read_all(folder)[:had] == entries(had)
            journal.append(entry(had + 1))
        assert read_all(folder) == entries(had + 1)
        assert check(folder).ok
    assert step >= 5
    assert len(read_all(folder)) == had + added


@pytest.mark.skipif(os.name == "nt", reason="there is no step after the rename")
def test_closing_takes_back_what_a_dead_disk_kept(campaign):
    with Journal.open(campaign, write=True) as journal:
        with failing(4, lasting=True), pytest.raises(WriteFailed):
            journal.append(entry(14))
        assert len(read_all(campaign)) == 14
    assert read_all(campaign) == entries(13)


def test_an_interrupt_keeps_none_of_a_batch(campaign):
    def interrupted():
        yield from entries(30, first=14)
        raise KeyboardInterrupt

    before = lasting_contents(campaign)
    with Journal.open(campaign, write=True) as journal, pytest.raises(KeyboardInterrupt):
        journal.extend(interrupted())
    assert lasting_contents(campaign) == before


def test_a_creation_that_fails_at_any_step_can_be_tried_again(tmp_path):
    for step in itertools.count():
        folder = tmp_path / str(step)
        with failing(step, lasting=True) as disk, suppress(WriteFailed):
            Journal.open(folder, write=True, create=True).close()
        assert read_all(make(folder, entries(1))) == entries(1)
        if not disk.failed:
            break


@pytest.mark.parametrize("job", ["fork", "backup", "restore"])
def test_a_copy_that_fails_at_any_step_leaves_nothing(campaign, tmp_path, job):
    backup(campaign, tmp_path / "backup.zip")
    target = tmp_path / "out" / "copy"
    target.parent.mkdir()
    jobs = {
        "fork": lambda: fork(Journal.open(campaign, write=False), 7, target),
        "backup": lambda: backup(campaign, target),
        "restore": lambda: restore(tmp_path / "backup.zip", target),
    }
    for step in itertools.count():
        with failing(step, lasting=True), suppress(WriteFailed):
            jobs[job]()
            break
        assert list(target.parent.iterdir()) == []
    assert list(target.parent.iterdir()) == [target]


def test_a_repair_that_fails_at_any_step_can_be_run_again(no_safety_copy, campaign, tmp_path):
    segment(campaign, 2).write_bytes(segment(campaign, 2).read_bytes()[:1200])
    before, kept = lasting_contents(campaign), check(campaign).entries
    for step in itertools.count():
        folder = shutil.copytree(campaign, tmp_path / str(step))
        with failing(step, lasting=True) as disk, suppress(WriteFailed):
            repair(folder)
        repair(folder)
        assert read_all(folder) == entries(kept)
        assert set(before.values()) <= set(contents(folder).values())
        if not disk.failed:
            break


def test_a_read_only_folder_can_be_read_but_not_played(campaign, monkeypatch):
    real_open = os.open

    def read_only(path, flags, *args, **kwargs):
        if flags & (os.O_WRONLY | os.O_RDWR):
            raise PermissionError(errno.EACCES, "Permission denied")
        return real_open(path, flags, *args, **kwargs)

    # Permissions would not stop root.
    monkeypatch.setattr(os, "open", read_only)
    with failing(0, code=errno.EACCES, lasting=True):
        assert read_all(campaign) == entries(13)
        assert check(campaign).ok
        with pytest.raises(WriteFailed, match=r"permission denied\. Make the folder writable"):
            Journal.open(campaign, write=True)


def test_a_file_that_may_not_be_read_is_not_damage(campaign, monkeypatch):
    real_open = Path.open

    def forbidden(path, *args, **kwargs):
        if path == segment(campaign, 3):
            raise PermissionError(errno.EACCES, "Permission denied")
        return real_open(path, *args, **kwargs)

    monkeypatch.setattr(Path, "open", forbidden)
    for attempt in (read_all, repair):
        with pytest.raises(StoreError, match="permissions") as refusal:
            attempt(campaign)
        assert not isinstance(refusal.value, Damaged)


def test_a_campaign_removed_under_its_writer_fails_the_write(campaign):
    with Journal.open(campaign, write=True) as journal:
        shutil.rmtree(campaign / "journal")
        with pytest.raises(Damaged, match="journal is missing"):
            journal.append(entry(14))
        assert len(journal) == 13


def test_windows_waits_for_a_reader_to_let_go(campaign, monkeypatch):
    monkeypatch.setattr(files, "WINDOWS", True)
    with Journal.open(campaign, write=True) as journal, failing(3, code=errno.EACCES) as disk:
        journal.append(entry(14))
    assert disk.failed
    assert read_all(campaign) == entries(14)


@pytest.mark.skipif(os.name == "nt", reason="needs fcntl")
@pytest.mark.parametrize("supported", [True, False])
def test_macos_is_asked_for_a_full_flush_where_the_disk_offers_one(tmp_path, monkeypatch, supported):
    calls = []

    def control(descriptor, command):
        calls.append(command)
        if not supported:
            raise OSError(errno.ENOTSUP, "Operation not supported")

    monkeypatch.setattr("sys.platform", "darwin")
    monkeypatch.setattr("fcntl.F_FULLFSYNC", "full", raising=False)
    monkeypatch.setattr("fcntl.fcntl", control)
    monkeypatch.setattr(os, "fsync", lambda descriptor: calls.append("plain"))
    files.write(tmp_path / "file", b"data")
    assert calls == (["full"] if supported else ["full", "plain"]) * 2


def test_windows_is_asked_to_write_a_rename_through(tmp_path, monkeypatch):
    calls = []

    def move_file(source, target, flags):
        calls.append(flags)
        Path(source).replace(target)
        return True

    kernel = SimpleNamespace(MoveFileExW=move_file)
    monkeypatch.setattr("ctypes.WinDLL", lambda *arguments, **options: kernel, raising=False)
    monkeypatch.setattr("sys.platform", "win32")
    files.write(tmp_path / "segment", b"data")
    files.write(tmp_path / "cache", b"data", durable=False)
    assert calls == [0x1 | 0x8] and (tmp_path / "segment").read_bytes() == b"data"
