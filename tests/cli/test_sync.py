"""Two computers and one synced folder. Here they are two copies of a folder, and a sync copies files."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from fudgetui.store.campaigns.catalog import locate, rename
from fudgetui.store.journal.journal import Journal
from fudgetui.store.layout import FORMAT
from fudgetui.table.table import Table

SHARED = ["pc Ann", "npc Orc"]
COPY_NAMES = [
    "{} (Eve's conflicted copy 2026-03-01).json",
    "{}.sync-conflict-20260301-193000-ABCDEFG.json",
    "{}-LAPTOP.json",
    "{} 2.json",
    "{}.json.orig",
]


@pytest.fixture(autouse=True)
def _short_segments(monkeypatch):
    monkeypatch.setattr("fudgetui.store.journal.segment.MOST_ENTRIES", 5)


@pytest.fixture
def twins(shell):
    shell.play("./here", *SHARED)
    shutil.copytree("here", "there")


@pytest.fixture(params=[1, FORMAT], ids="format {}".format)
def any_format(request, monkeypatch):
    """Entries of format 1 have no ties to those before them."""
    monkeypatch.setattr("fudgetui.table.ledger.FORMAT", request.param)


def notes(word, count):
    return [f"note {word} {number}" for number in range(count)]


def sync(source, target):
    shutil.copytree(source, target, dirs_exist_ok=True, ignore=shutil.ignore_patterns("writer.*"))


def typed(campaign):
    return [entry.typed for entry in Journal.open(locate(campaign), write=False)]


def segment(campaign, number):
    return Path(campaign, "journal", f"{number:06}.json")


def git(folder, *arguments):
    settings = ["-c", "user.name=GM", "-c", "user.email=gm@example.com", "-c", "commit.gpgsign=false"]
    return subprocess.run(["git", "-C", folder, *settings, *arguments], capture_output=True, check=False)


@pytest.mark.parametrize("count", [1, 3, 20])
def test_an_open_table_catches_up_with_play_that_syncs_in(shell, twins, count):
    with Table.open(Path("here")) as table:
        shell.play("./there", "pc Cy", *notes("there", count - 1))
        sync("there", "here")
        held = table.run("wound Cy Hurt")
        assert not held.ok and f"{count} new entr" in held.text and held.offer == "wound Cy Hurt"
        assert table.run("wound Cy Hurt").ok
    assert typed("./here") == [*typed("./there"), "wound Cy Hurt"]
    shell("check", "./here")


def test_a_file_that_is_only_touched_holds_nothing_up(shell, twins):
    shell.play("./here", *notes("here", 6))
    with Table.open(Path("here")) as table:
        segment("here", 1).write_bytes(segment("here", 1).read_bytes().replace(b"\n", b"\r\n"))
        segment("here", 2).write_bytes(segment("here", 2).read_bytes().replace(b"\n", b"\r\n"))
        assert table.run("note on").ok
    shell("check", "./here")


@pytest.mark.parametrize("first", ["fudgetui.json", "journal/000002.json"])
def test_nothing_is_written_while_a_sync_is_half_done(shell, twins, first):
    with Table.open(Path("here")) as table:
        shell.play("./there", *notes("there", 6))
        shutil.copy(Path("there", first), Path("here", first))
        assert "let the sync finish" in table.run("note here").text
        assert table.run("show Ann").ok
        assert b"note here" not in segment("here", 1).read_bytes()
        sync("there", "here")
        assert [table.run("note here").ok for _ in range(2)] == [False, True]
    assert typed("./here") == [*typed("./there"), "note here"]


@pytest.mark.parametrize(("ours", "theirs"), [(1, 2), (2, 0), (6, 1), (1, 9), (6, 9)])
@pytest.mark.parametrize("goes_on", [True, False])
def test_play_that_a_sync_overwrites_under_an_open_table_is_kept(shell, twins, ours, theirs, goes_on):
    shell.play("./there", *notes("there", theirs))
    with Table.open(Path("here")) as table:
        assert all(table.run(line).ok for line in notes("here", ours))
        sync("there", "here")
        if goes_on:
            assert not table.run("note late").ok
    shell("check", "./here", "--repair")
    kept = [typed(f"./{path}") for path in Path().glob("here*")]
    assert SHARED + notes("here", ours) in kept
    assert not theirs or SHARED + notes("there", theirs) in kept


def test_segments_from_two_copies_are_not_sound_and_the_wound_finds_its_owner(shell, twins):
    shell.play("./here", "pc Bob", "pc Cy", "note here")
    shell.play("./there", "pc Cy", "pc Bob", "note there", "wound Bob Hurt")
    for name in ("fudgetui.json", "journal/000002.json"):
        shutil.copy(Path("there", name), Path("here", name))
    assert "000002.json comes from another copy" in shell.refuses("state", "./here")
    assert "000002.json comes from another copy" in shell("check", "./here", status=1).stdout
    shell("check", "./here", "--repair")
    rolled = [shell.play("./here", f"roll {name} Wits dice=0") for name in ("Bob", "Cy")]
    assert ["Hurt" in said for said in rolled] == [True, False]


@pytest.mark.parametrize("name", COPY_NAMES)
def test_a_conflicted_copy_is_named_on_opening(shell, twins, name):
    shell.play("./there", "note there")
    shutil.copy(segment("there", 1), Path("here/journal", name.format("000001")))
    for arguments in (["run"], ["state"], ["export", "--format", "md"], ["backup"]):
        warning = shell(*arguments, "./here", typing="").stderr
        assert name.format("000001") in warning and "--repair" in warning


@pytest.mark.parametrize(("ours", "theirs"), [(1, 2), (2, 9), (9, 2), (7, 12)])
def test_the_play_in_a_conflicted_copy_becomes_a_campaign_of_its_own(shell, any_format, twins, ours, theirs):
    shell.play("./here", *notes("here", ours))
    shell.play("./there", *notes("there", theirs))
    for path in Path("there/journal").iterdir():
        taken = Path("here/journal", path.name).exists()
        shutil.copy(path, Path("here/journal", COPY_NAMES[0].format(path.stem) if taken else path.name))
    assert "another line of play" in shell("check", "./here", status=1).stdout
    assert "here-other" in shell("check", "./here", "--repair").stdout
    assert typed("./here") == SHARED + notes("here", ours)
    assert typed("./here-other") == SHARED + notes("there", theirs)
    assert [shell("run", name, typing="note on").stderr for name in ("./here", "./here-other")] == ["", ""]


def test_segments_pair_off_by_their_ties_whichever_copy_each_is_named_as(shell, twins):
    shell.play("./here", *notes("here", 6))
    shell.play("./there", *notes("there", 7))
    shutil.copy(segment("there", 1), "here/journal/000001 (conflicted copy).json")
    segment("here", 2).rename("here/journal/000002 (conflicted copy).json")
    shutil.copy(segment("there", 2), segment("here", 2))
    shell("check", "./here", "--repair")
    assert [typed("./here"), typed("./here-other")] == [SHARED + notes("here", 6), SHARED + notes("there", 7)]


@pytest.mark.parametrize("ahead", ["here", "there"])
def test_a_copy_that_is_only_ahead_or_behind_makes_no_second_campaign(shell, twins, ahead):
    shell.play(f"./{ahead}", "note on")
    shutil.copy(segment("there", 1), "here/journal/000001 (conflicted copy).json")
    shell("check", "./here", "--repair")
    assert typed("./here") == [*SHARED, "note on"] and not Path("here-other").exists()


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.parametrize("style", ["merge", "diff3"])
@pytest.mark.parametrize(("ours", "theirs"), [(1, 1), (1, 2), (2, 9), (9, 2), (7, 12)])
def test_both_sides_of_a_git_conflict_are_kept(shell, any_format, style, ours, theirs):
    def play(folder, lines):
        shell.play(f"./{folder}", *lines)
        git(folder, "add", "--all")
        assert git(folder, "commit", "--message", "Play").returncode == 0

    shell.play("./here")
    git("here", "init")
    play("here", SHARED)
    git(".", "clone", "here", "there")
    play("here", notes("here", ours))
    play("there", notes("there", theirs))
    merged = git("here", "-c", f"merge.conflictStyle={style}", "pull", "--no-rebase", "../there")
    assert b"CONFLICT" in merged.stdout and b"cache" not in merged.stdout
    assert "conflict markers" in shell.refuses("state", "./here")
    assert "Lost" not in shell("check", "./here", "--repair").stdout
    assert typed("./here") == SHARED + notes("here", ours)
    assert typed("./here-other") == SHARED + notes("there", theirs)


def test_a_campaign_that_is_behind_what_this_computer_saw_warns_until_play_goes_on(shell, twins):
    shell.play("./here", "note newer")
    sync("there", "here")
    for _ in range(2):
        assert "ends at entry 2, but this computer has seen it reach entry 3" in shell("run", "./here").stderr
    shell("rename", "./here", "moved")
    assert "has seen it reach" in shell("run", "./moved", typing="note on").stderr
    assert shell("run", "./moved").stderr == ""


def test_a_campaign_whose_entries_were_replaced_warns_even_if_it_is_longer(shell, twins):
    shell.play("./here", "note here")
    shell.play("./there", *notes("there", 2))
    sync("there", "here")
    assert "no longer holds all of the 3 entries" in shell("state", "./here").stderr


def test_an_older_backup_restored_on_purpose_does_not_warn(shell, twins):
    shell("backup", "./here", "old.zip")
    shell.play("./here", "note newer")
    shutil.rmtree("here")
    shell("restore", "old.zip", "./here")
    assert shell("run", "./here").stderr == ""


def test_a_reader_shows_the_repaired_game(no_safety_copy, shell, twins):
    shell.play("./here", "wound Ann Hurt", "note one")
    with Table.open(Path("here"), write=False) as reader:
        segment("here", 1).write_bytes(segment("here", 1).read_bytes().replace(b'"typed":"wound', b"torn"))
        shell("check", "./here", "--repair")
        assert reader.refresh()
        assert reader.history.codec.encode_state(reader.game.state) == json.loads(
            shell("state", "./here").stdout
        )


def test_a_reader_follows_a_rename_and_not_a_namesake_or_a_backup(shell, twins):
    with Table.open(Path("here"), write=False) as reader:
        rename(Path("here"), "yonder")
        shell.play("./here", "note another campaign")
        shell.play("./yonder", "note on")
        assert reader.refresh()
        assert (reader.name, reader.history.journal[3].typed) == ("yonder", "note on")


@pytest.mark.skipif(os.name == "nt", reason="Windows deletes no file that is open")
@pytest.mark.parametrize("whole_folder", [False, True])
def test_a_second_writer_is_refused_after_a_sync_has_deleted_the_lock(shell, twins, whole_folder):
    with Table.open(Path("here")) as table:
        Path("here/writer.lock").unlink()
        if whole_folder:
            shutil.rmtree("here")
            sync("there", "here")
            table.catch_up()
        assert "in use" in shell.refuses("run", "./here")
        assert table.run("note on").ok
    shell.play("./here", "note after")


@pytest.mark.parametrize("name", ["fudgetui.json", *(f"journal/00000{n}.json" for n in (1, 2, 3))])
def test_an_icloud_placeholder_is_an_unfinished_sync_and_no_damage(shell, name):
    shell.play("./here", *notes("here", 12))
    path = Path("here", name)
    with Table.open(Path("here")) as table:
        placeholder = path.rename(path.with_name(f".{path.name}.icloud"))
        said = [table.run("note on").text]
    for arguments in (["run"], ["state"], ["backup"], ["check"], ["check", "--repair"]):
        said.append(shell.refuses(*arguments, "./here"))
    assert all(
        "sync has not finished" in each and path.name in each and "repair" not in each for each in said
    )
    shutil.copy(placeholder, path)
    shell("check", "./here")
    assert typed("./here") == notes("here", 12)


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_an_empty_campaign_survives_git_and_its_lock_is_not_tracked(shell):
    with Table.open(Path("here"), create=True):
        git("here", "init")
        git("here", "add", "--all")
        git("here", "commit", "--message", "Start")
    assert git("here", "ls-files").stdout.split() == [b".gitignore", b"fudgetui.json"]
    git(".", "clone", "here", "there")
    assert "is sound" in shell("check", "./there").stdout
    shell.play("./there", *SHARED)
    assert typed("./there") == SHARED


def test_a_campaign_from_before_gets_a_gitignore_and_the_gms_own_is_left_alone(shell, twins):
    Path("here/.gitignore").unlink()
    Path("there/.gitignore").write_text("mine\n")
    shell.play("./here")
    shell.play("./there")
    assert "writer.lock" in Path("here/.gitignore").read_text()
    assert Path("there/.gitignore").read_text() == "mine\n"
