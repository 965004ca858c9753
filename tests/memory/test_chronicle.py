"""However the GM's mentions were come by, they are those that reading the whole log afresh gives."""

import shutil
from unittest.mock import patch

import pytest

from fudgetui.memory.chronicle import Chronicle
from fudgetui.memory.mentions import Chronicler, changes_of, descriptions, doings, sightings, writings
from fudgetui.store.layout import story_cache
from tests.generating import generated_play
from tests.playing import Sitting

FIGHT = ("pc Ann", "npc Orc x2", "fight", "wound Orc 1 9", "fight leave Orc 2", "fight end")


def everything(chronicle):
    shelves = chronicle.shelves()
    keys = [key for number in range(1, 40) for key in (number, -number)]
    own = (shelf(key) for key in keys for shelf in (writings, doings, sightings, descriptions, changes_of))
    names = ["story", "notes", "told", "gone", *own]
    return {name: shelves.all(name) for name in names}


def afresh(gm):
    with patch("fudgetui.memory.chronicle.story_cache", lambda folder: folder / "none"):
        return everything(Chronicle(gm.table.history))


@pytest.mark.parametrize("seed", range(2))
def test_generated_play_with_undo_and_amend(gm, seed):
    for done, (line, reply) in enumerate(generated_play(gm.table, seed, 250)):
        assert not reply.crashed, line
        gm("previously" if done % 20 else "previously for party")
    assert everything(gm.table.memory().chronicle) == afresh(gm)
    dossiers = gm.table.memory().dossiers(gm.game)
    assert all(dossiers.of(each.key).name == each.name for each in dossiers.index())


def test_a_fight_is_told_whole_across_an_undo_and_a_restart(gm):
    gm(*["note it rains"] * 25, *FIGHT, "previously", "undo", "previously")
    gm.reopen()
    assert "Left the fight: Orc 2" in gm("fight end", "show Orc 1").text


def test_reopening_reads_only_what_is_new(gm):
    gm(*FIGHT, *["note Ann waits"] * 44)
    gm.reopen()
    with patch.object(Chronicler, "read", autospec=True, side_effect=Chronicler.read) as read:
        assert len(gm.facts("note Ann leaves", "show Ann")["notes"]) == 45
    assert read.call_count == 1


@pytest.mark.parametrize("damage", [b"", b"junk", None])
def test_a_damaged_cache_costs_only_time(gm, damage):
    gm(*FIGHT, *["note Ann waits"] * 24)
    gm.reopen()
    cache = story_cache(gm.folder)
    cache.write_bytes(cache.read_bytes().replace(b"waits", b"wails") if damage is None else damage)
    assert gm.show("Ann")["notes"] == ["Ann waits"] * 24


def test_a_cache_from_another_line_of_play_is_not_believed(gm, tmp_path):
    gm("pc Ann", *["note Ann waits"] * 24)
    gm.reopen()
    shutil.copytree(gm.folder, tmp_path / "copy")
    gm(*["note Ann runs"] * 25)
    gm.reopen()
    shutil.copy(story_cache(gm.folder), story_cache(tmp_path / "copy"))
    with Sitting(tmp_path / "copy") as copy:
        copy(*["note Ann hides"] * 3)
        assert copy.show("Ann")["notes"] == ["Ann waits"] * 24 + ["Ann hides"] * 3
