"""When the disk or the app itself goes wrong, nothing is lost and play goes on."""

import errno
import os

from fudge_rules.core.time import notes
from fudgetui.store.journal import history
from fudgetui.store.places import state_folder


def test_a_failed_write_leaves_the_game_as_it_was_and_says_so(gm, monkeypatch):
    def full_disk(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    gm("pc Bob")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        assert "Free some disk space" in gm.refuses("wound Bob 3")
    assert gm("wound Bob 1").entry == 2
    gm.reopen()
    assert gm.show("Bob")["penalty"] == 0


def test_an_unexpected_error_is_shown_and_written_to_a_file(gm, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(notes, "Noted", None)
        reply = gm.table.run("note boom")
    assert reply.crashed and not reply.ok and len(gm.journal) == 0
    assert "errors.log" in reply.text and "note boom" in (state_folder() / "errors.log").read_text()
    assert gm("note calm").entry == 1


def test_a_corrupt_cache_changes_nothing(gm, monkeypatch):
    monkeypatch.setattr(history, "CHECKPOINT_EVERY", 3)
    gm(*(f"pc Hero {letter}" for letter in "ABCDEFGH"))
    state = gm.game.state
    cached = [path for path in (gm.folder / "cache").rglob("*") if path.is_file()]
    for path in cached:
        path.write_bytes(path.read_bytes().replace(b"Hero", b"Zero")[:-1] + b"?")
    gm.reopen()
    assert cached and gm.game.state == state


def test_unset_takes_the_start_of_a_skill_that_has_been_cast(gm):
    gm("pc Zia: Necromancy Good", "cast Zia Necromancy Fair", "unset Zia: Necro")
    assert "Necromancy" not in gm.show("Zia")["traits"]
