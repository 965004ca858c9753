import random
import shutil

import pytest

from fudgetui.store.journal.journal import Journal
from tests.store.support import entries, entry, make, read_all


def segments_read(folder, *, write):
    """How many closed segments opening had to read."""
    calls = []
    with Journal.open(folder, write=write, progress=lambda done, total: calls.append((done, total))):
        return len(calls)


def checkpoint_file(folder):
    [path] = (folder / "cache" / "checkpoints").glob("*/*")
    return path


def save(folder, number, data=b"state"):
    with Journal.open(folder, write=True) as journal:
        journal.save_checkpoint(number, data)


def test_opening_reads_no_closed_segment_even_if_the_writer_never_closed(folder):
    with Journal.open(folder, write=True, create=True) as journal:
        for each in entries(23):
            journal.append(each)
            assert segments_read(folder, write=False) == 0


def test_only_a_writer_rebuilds_a_deleted_cache(campaign):
    shutil.rmtree(campaign / "cache")
    assert [segments_read(campaign, write=write) for write in (False, True, False)] == [2, 2, 0]


def test_a_corrupt_index_changes_nothing(campaign):
    path, dice = campaign / "cache" / "index", random.Random(1)
    good = path.read_bytes()
    for _ in range(40):
        at = dice.randrange(len(good))
        flipped = good[:at] + bytes([good[at] ^ 1]) + good[at + 1 :]
        path.write_bytes(dice.choice([good[:at], flipped, good + dice.randbytes(at), good * 2]))
        with Journal.open(campaign, write=True) as journal:
            assert [journal.at(number) for number in range(14)] == list(range(0, 140, 10))
            assert [number for number, _ in journal.marks()] == [4, 8, 12]
        assert path.read_bytes() == good


@pytest.mark.parametrize("blocked", [False, True])
def test_play_goes_on_when_the_cache_goes(campaign, blocked):
    with Journal.open(campaign, write=True) as journal:
        shutil.rmtree(campaign / "cache")
        if blocked:
            (campaign / "cache").write_text("in the way")
        journal.extend(entries(22, first=14))
        journal.save_checkpoint(20, b"state")
        assert journal.checkpoint(20) == (None if blocked else b"state")
    assert read_all(campaign) == entries(22)


def test_a_checkpoint_outlives_later_entries_and_a_restart(campaign):
    save(campaign, 12)
    journal = Journal.open(make(campaign, entries(30, first=14)), write=False)
    assert journal.checkpoint(12) == b"state"
    for number in (0, 11, 99):
        assert journal.checkpoint(number) is None


@pytest.mark.parametrize("spoil", [lambda data: b"", lambda data: data[:-1], lambda data: b"x" + data])
def test_a_corrupt_checkpoint_is_not_there(campaign, spoil):
    save(campaign, 7)
    path = checkpoint_file(campaign)
    path.write_bytes(spoil(path.read_bytes()))
    journal = Journal.open(campaign, write=False)
    assert journal.checkpoint(7) is None


def test_a_checkpoint_of_another_release_is_ignored_then_dropped(campaign, monkeypatch):
    save(campaign, 7)
    monkeypatch.setattr("fudgetui.__version__", "99.0")
    assert Journal.open(campaign, write=False).checkpoint(7) is None
    save(campaign, 8)
    assert checkpoint_file(campaign).parent.name == "99.0"


def test_a_checkpoint_of_another_history_is_ignored(folder, tmp_path):
    twin = shutil.copytree(make(folder, entries(2)), tmp_path / "twin")
    make(folder, entries(13, first=3))
    make(twin, [entry(3, typed="something else"), *entries(13, first=4)])
    save(twin, 12)
    shutil.copytree(twin / "cache" / "checkpoints", folder / "cache" / "checkpoints")
    journal = Journal.open(folder, write=False)
    assert journal.checkpoint(12) is None
