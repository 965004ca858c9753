"""This computer's safety copy brings back what a sync, `cp` or damage took from a campaign."""

import os
import random
import shutil
import time
from pathlib import Path

import pytest

from fudgetui.store.campaigns.catalog import locate
from fudgetui.store.journal.safety_copy import DAYS_KEPT
from fudgetui.store.places import safety_folder
from fudgetui.table.table import Table
from tests.cli.test_sync import SHARED, notes, segment, sync, typed

# `cp` leaves the files that the older copy lacks. `rsync --delete` does not.
WAYS = ["cp", "rsync --delete"]


@pytest.fixture(autouse=True)
def _twins_with_short_segments(shell, monkeypatch):
    monkeypatch.setattr("fudgetui.store.journal.segment.MOST_ENTRIES", 5)
    shell.play("./here", *SHARED)
    shutil.copytree("here", "there")


def overwrite(way="rsync --delete"):
    if way == "rsync --delete":
        shutil.rmtree("here/journal")
    sync("there", "here")


def lines_of_play():
    return [typed(f"./{path}") for path in sorted(Path().glob("here*"))]


def repair(shell):
    said = shell("check", "./here", "--repair").stdout
    assert shell("check", "./here").stdout.count("\n") == 1
    assert shell("run", "./here").stderr == ""
    return said


def copied():
    return sorted(path.read_bytes() for path in safety_folder().rglob("*.json"))


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("count", [1, 3, 4, 31])
def test_an_older_copy_put_over_a_closed_campaign_loses_nothing(shell, way, count):
    shell.play("./here", *notes("here", count))
    state = shell("state", "./here").stdout
    overwrite(way)
    assert "safety copy: entr" in shell("check", "./here", status=1).stdout
    repair(shell)
    assert lines_of_play() == [SHARED + notes("here", count)]
    assert shell("state", "./here").stdout == state


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(("ours", "theirs"), [(1, 1), (2, 9), (9, 2), (31, 3), (12, 12)])
def test_other_play_put_over_a_closed_campaign_leaves_both(shell, way, ours, theirs):
    shell.play("./here", *notes("here", ours))
    shell.play("./there", *notes("there", theirs))
    overwrite(way)
    shell("check", "./here", status=1)
    assert "here-other" in repair(shell)
    assert lines_of_play() == [SHARED + notes("there", theirs), SHARED + notes("here", ours)]


@pytest.mark.parametrize("way", WAYS)
def test_a_sync_that_overwrites_many_segments_under_an_open_table_loses_nothing(shell, way):
    with Table.open(Path("here")) as table:
        assert all(table.run(line).ok for line in notes("here", 60))
        overwrite(way)
        refused = table.run("note late")
        assert not refused.ok and "--repair" in refused.text
    repair(shell)
    assert lines_of_play() == [SHARED + notes("here", 60)]


def test_an_open_table_notices_an_old_segment_that_is_overwritten(shell):
    with Table.open(Path("here")) as table:
        assert all(table.run(line).ok for line in notes("here", 60))
        shutil.copy(segment("there", 1), segment("here", 1))
        assert table.run("show Ann").ok
        assert "--repair" in table.run("note late").text
    repair(shell)
    assert lines_of_play() == [SHARED + notes("here", 60)]


def test_play_that_synced_in_is_kept_too_since_later_play_builds_on_it(shell):
    shutil.copytree("here", "afar")
    shell.play("./afar", *notes("afar", 12))
    sync("afar", "here")
    shell.play("./here", "note here")
    overwrite()
    repair(shell)
    assert lines_of_play() == [[*SHARED, *notes("afar", 12), "note here"]]


HARMS = {
    "deleted": lambda path: path.unlink(),
    "emptied": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-300]),
    "without its start": lambda path: path.write_bytes(path.read_bytes()[700:]),
    "scribbled on": lambda path: path.write_bytes(path.read_bytes().replace(b"note here", b"vote hare")),
}


@pytest.mark.parametrize("place", [1, 2, 3])
@pytest.mark.parametrize("harm", HARMS)
def test_a_damaged_segment_comes_back_exactly(shell, harm, place):
    shell.play("./here", *notes("here", 12))
    before = segment("here", place).read_bytes()
    HARMS[harm](segment("here", place))
    assert "Lost" not in repair(shell)
    assert lines_of_play() == [SHARED + notes("here", 12)]
    assert segment("here", place).read_bytes() == before


@pytest.mark.parametrize("harm", HARMS)
def test_a_damaged_safety_copy_is_no_fault_of_the_campaign_and_is_mended_if_short(shell, harm):
    shell.play("./here", *notes("here", 12))
    before = copied()
    for path in list(safety_folder().rglob("*.json")):
        HARMS[harm](path)
    assert "is sound" in shell("check", "./here").stdout
    assert shell("run", "./here").stderr == ""
    assert copied() == before or harm == "scribbled on"


def test_a_backup_notices_and_holds_the_lost_play(shell):
    shell.play("./here", *notes("here", 7))
    overwrite()
    assert "--repair" in shell("backup", "./here", "all.zip").stderr
    shell("restore", "all.zip", "./elsewhere")
    shell("check", "./elsewhere", "--repair")
    assert typed("./elsewhere") == SHARED + notes("here", 7)


def test_a_backup_holds_conflicted_copies_and_the_list_of_libraries(shell):
    shell.play("./here", "library starter", "note here")
    shell.play("./there", "note there")
    shutil.copy(segment("there", 1), "here/journal/000001 (conflicted copy).json")
    shell("backup", "./here", "all.zip")
    shell("restore", "all.zip", "./elsewhere")
    assert Path("elsewhere/libraries.txt").read_text() == "starter\n"
    shell("check", "./elsewhere", "--repair")
    assert typed("./elsewhere-other") == [*SHARED, "note there"]


def test_the_list_of_campaigns_notices(shell):
    shell.play("Wolves", "note one")
    shell("backup", "Wolves", "old.zip")
    shell.play("Wolves", "note two")
    shutil.unpack_archive("old.zip", locate("Wolves"))
    assert "not in its log" in shell("list").stdout


@pytest.mark.parametrize("count", [1, 12])
def test_playing_on_accepts_a_campaign_that_was_put_back_and_the_rest_can_still_be_had(shell, count):
    shell.play("./here", *notes("here", count))
    overwrite()
    assert "on purpose" in shell("run", "./here", typing="\n".join(notes("again", 7))).stderr
    assert shell("run", "./here").stderr == shell("backup", "./here", "all.zip").stderr == ""
    assert "went on without" in shell("check", "./here").stdout
    repair(shell)
    assert lines_of_play() == [SHARED + notes("again", 7), SHARED + notes("here", count)]


def test_a_restored_backup_stays_as_it_was_restored(shell):
    shell("backup", "./here", "old.zip")
    shell.play("./here", *notes("here", 7))
    shutil.rmtree("here")
    assert "play that is not in that backup" in shell("restore", "old.zip", "./here").stdout
    assert "is sound" in shell("check", "./here").stdout
    repair(shell)
    assert lines_of_play() == [SHARED, SHARED + notes("here", 7)]


def test_a_campaign_that_is_deleted_and_made_anew_starts_clean(shell):
    shutil.rmtree("here")
    assert shell("run", "./here", typing="note fresh").stderr == ""
    assert "is sound" in repair(shell)
    assert lines_of_play() == [["note fresh"]]


def test_a_campaign_that_is_deleted_by_mistake_comes_back(shell):
    shell.play("./here", *notes("here", 7))
    shutil.rmtree("here")
    assert "--repair" in shell.refuses("check", "./here")
    assert not Path("here").exists()
    repair(shell)
    assert lines_of_play() == [SHARED + notes("here", 7)]


def test_the_copy_follows_a_rename(shell):
    shell.play("./here", "note newer")
    shell("rename", "./here", "moved")
    sync("there", "moved")
    shell("check", "./moved", "--repair")
    assert typed("./moved") == [*SHARED, "note newer"]
    assert len(list(safety_folder().iterdir())) == 1


def test_the_copy_is_as_large_as_the_journal_and_no_larger(shell):
    shell.play("./here", *notes("here", 21))
    assert copied() == sorted(path.read_bytes() for path in Path("here/journal").iterdir())


def test_the_copy_of_a_campaign_that_is_long_gone_is_deleted(shell):
    for name in ("gone", "lately"):
        shell.play(f"./{name}", "note one")
        shutil.rmtree(name)
    long_ago = time.time() - (DAYS_KEPT + 1) * 24 * 3600
    for path in (*safety_folder().glob("gone-*/*"), *safety_folder().glob("here-*/*")):
        os.utime(path, (long_ago, long_ago))
    shell.play("./new", "note one")
    assert sorted(path.name.partition("-")[0] for path in safety_folder().iterdir()) == [
        "here",
        "lately",
        "new",
    ]


def test_play_goes_on_with_a_warning_when_the_copy_cannot_be_written(shell):
    shutil.rmtree(safety_folder())
    safety_folder().write_text("in the way")
    assert "Could not update this computer’s safety copy" in shell("run", "./here", typing="note one").stderr
    assert typed("./here") == [*SHARED, "note one"]


def test_a_copy_that_is_deleted_during_play_is_made_again(shell):
    with Table.open(Path("here")) as table:
        shutil.rmtree(safety_folder())
        assert table.run("note one").ok
        assert table.log.warnings() == []
    assert copied() == [segment("here", 1).read_bytes()]


@pytest.mark.parametrize("seed", range(12))
def test_no_mixture_of_play_and_overwriting_loses_an_entry(shell, seed):
    dice, played, snapshots = random.Random(seed), set(), [Path("there")]
    for turn in range(6):
        lines = notes(f"turn {turn}", dice.randint(1, 8))
        shell.play("./here", *lines)
        played.update(lines)
        snapshots.append(shutil.copytree("here", Path(f"snapshot {turn}")))
        if dice.random() < 0.7:
            shutil.rmtree("here/journal")
            sync(dice.choice(snapshots), "here")
        if dice.random() < 0.4:
            sync(dice.choice(snapshots), "here")
            repair(shell)
    repair(shell)
    assert played <= {line for lines in lines_of_play() for line in lines}
