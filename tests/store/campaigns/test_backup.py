import errno
import json
import os
import random
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from fudgetui.store.campaigns.backup import archived_name, backup, restore
from fudgetui.store.campaigns.staging import sweep, workspace
from fudgetui.store.errors import Damaged, NewerFormat, StoreError
from fudgetui.store.journal.journal import Journal
from fudgetui.store.layout import FORMAT
from tests.store.support import contents, entries, lasting_contents, make, read_all, segment


@pytest.fixture
def archive(campaign, tmp_path):
    backup(campaign, tmp_path / "saved.zip")
    return tmp_path / "saved.zip"


def repack(archive, changes, method=ZIP_DEFLATED):
    """None removes a member."""
    with ZipFile(archive) as zipped:
        members = {name: zipped.read(name) for name in zipped.namelist()} | changes
    with ZipFile(archive, "w", method) as zipped:
        for name, data in members.items():
            if data is not None:
                zipped.writestr(name, data)


def assert_refused(archive, why):
    before = set(archive.parent.rglob("*"))
    with pytest.raises(StoreError, match=why):
        restore(archive, archive.parent / "Restored")
    assert set(archive.parent.rglob("*")) == before


def test_a_restored_campaign_is_the_same_campaign(archive, campaign, tmp_path):
    restore(archive, tmp_path / "deep" / "Restored")
    assert lasting_contents(tmp_path / "deep" / "Restored") == lasting_contents(campaign)
    assert archived_name(archive) == "Wolves"


def test_an_empty_campaign_is_restored_into_an_empty_folder(folder, tmp_path):
    backup(make(folder, []), tmp_path / "saved.zip")
    (tmp_path / "empty").mkdir()
    restore(tmp_path / "saved.zip", tmp_path / "empty")
    assert read_all(tmp_path / "empty") == []


def test_a_backup_is_whole_while_a_writer_is_live(campaign, tmp_path):
    with ThreadPoolExecutor() as pool, Journal.open(campaign, write=True) as journal:
        playing = pool.submit(lambda: [journal.append(each) for each in entries(80, first=14)])
        for number in range(5):
            backup(campaign, tmp_path / f"{number}.zip")
            restore(tmp_path / f"{number}.zip", tmp_path / str(number))
            restored = read_all(tmp_path / str(number))
            assert restored == entries(max(13, len(restored)))
        playing.result()


def test_neither_overwrites(archive, campaign, tmp_path):
    before = contents(tmp_path)
    for attempt in (
        lambda: backup(campaign, archive),
        lambda: restore(archive, campaign),
        lambda: restore(archive, archive),
    ):
        with pytest.raises(StoreError, match="already exists"):
            attempt()
    assert contents(tmp_path) == before


def test_a_backup_goes_to_a_disk_without_links(campaign, tmp_path, monkeypatch):
    def link(*paths):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "link", link)
    backup(campaign, tmp_path / "stick.zip")
    assert archived_name(tmp_path / "stick.zip") == "Wolves"


def test_a_damaged_campaign_makes_no_backup(campaign, tmp_path):
    segment(campaign, 2).unlink()
    with pytest.raises(Damaged):
        backup(campaign, tmp_path / "saved.zip")
    assert list(tmp_path.iterdir()) == [campaign]


@pytest.mark.parametrize("name", ["../stray.txt", "journal/../../stray.txt", "journal/000004.json"])
def test_a_file_that_is_no_part_of_a_backup_is_refused(archive, name):
    repack(archive, {name: b"stray"})
    assert_refused(archive, "no part of a backup")


@pytest.mark.parametrize("label", [json.dumps({"name": "../up"}), json.dumps({"name": 7}), "[", "[]"])
def test_the_archived_name_is_never_a_path(archive, label):
    repack(archive, {"backup.json": label})
    assert archived_name(archive) == "saved"


@pytest.mark.parametrize(("data", "why"), [(None, "is missing"), (b"", "is empty")])
@pytest.mark.parametrize("name", ["fudgetui.json", "journal/000003.json"])
def test_a_backup_with_a_bad_file_is_refused(archive, name, data, why):
    repack(archive, {name: data})
    assert_refused(archive, f"{name} {why}")


def test_an_altered_entry_is_refused(archive, campaign):
    repack(archive, {"journal/000002.json": segment(campaign, 2).read_bytes().replace(b"wolf 7", b"wolf 0")})
    assert_refused(archive, "altered at entry 7")


@pytest.mark.parametrize(("limit", "why"), [("MOST_BYTES", "more than"), ("MOST_BYTES_A_FILE", "too large")])
def test_absurd_sizes_are_refused(archive, monkeypatch, limit, why):
    monkeypatch.setattr(f"fudgetui.store.campaigns.backup.{limit}", 1000)
    assert_refused(archive, why)


def test_a_packing_whose_size_cannot_be_bounded_is_refused(archive):
    repack(archive, {}, ZIP_BZIP2)
    assert_refused(archive, "packed in a way")


def test_a_newer_backup_is_refused(archive, tmp_path):
    repack(archive, {"fudgetui.json": json.dumps({"format": FORMAT + 1})})
    with pytest.raises(NewerFormat):
        restore(archive, tmp_path / "Restored")


def test_a_missing_or_other_file_is_refused(tmp_path):
    assert_refused(tmp_path / "notes.txt", "Could not read")
    (tmp_path / "notes.txt").write_text("not a zip")
    assert_refused(tmp_path / "notes.txt", "not a zip file")


def test_a_corrupt_archive_gives_the_campaign_or_a_refusal(archive, tmp_path):
    good, dice = archive.read_bytes(), random.Random(4)
    for number in range(150):
        at = dice.randrange(len(good))
        archive.write_bytes(good[:at] + dice.randbytes(1) + good[at + 1 :])
        try:
            restore(archive, tmp_path / str(number))
        except StoreError:
            assert not (tmp_path / str(number)).exists()
        else:
            assert read_all(tmp_path / str(number)) == entries(13)


def test_a_workspace_in_use_is_not_swept_away(tmp_path):
    with workspace(tmp_path) as scratch:
        sweep(tmp_path)
        assert scratch.is_dir()
    assert list(tmp_path.iterdir()) == []
