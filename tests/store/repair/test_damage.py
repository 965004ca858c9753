"""Damage is refused by name, found by check, and mended by repair."""

import json
import os
import random
import shutil
from dataclasses import replace

import pytest
from tinydb import TinyDB

from fudgetui.store.campaigns.catalog import locate
from fudgetui.store.errors import Damaged, InUse, NewerFormat, NoSuchCampaign
from fudgetui.store.journal.journal import Journal
from fudgetui.store.layout import FORMAT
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

pytestmark = pytest.mark.usefixtures("no_safety_copy")


def cut_short(path):
    """Leaves the heading and two entries."""
    path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:4])[:-50])


def drop_last_entry(path):
    with TinyDB(path, encoding="utf-8") as database:
        database.remove(doc_ids=[database.all()[-1].doc_id])


def take_from_another_campaign(path):
    other = make(path.parents[2] / "Other", entries(13))
    shutil.copy(other / "journal" / path.name, path)


def replace_with_folder(path):
    path.unlink()
    path.mkdir()


# Each harm, and how many of the segment's entries still stand.
HARMS = {
    "missing": (lambda path: path.unlink(), 0),
    "empty": (lambda path: path.write_bytes(b""), 0),
    "an empty database": (lambda path: path.write_bytes(b"{}"), 0),
    "zeroed": (lambda path: path.write_bytes(bytes(4096)), 0),
    "nested absurdly": (lambda path: path.write_bytes(path.read_bytes()[:110] + b'"1":' + b"[" * 10**5), 0),
    "cut short": (cut_short, 2),
    "altered": (lambda path: swap_text(path, "[1,0,-1,1]", "[1,1,1,1]"), 0),
    "foreign": (take_from_another_campaign, 0),
}


def assert_refused(folder, name):
    before = lasting_contents(folder)
    for write in (False, True):
        with pytest.raises(Damaged, match=r"fudgetui check .*Wolves.* --repair") as refusal:
            Journal.open(folder, write=write, create=True)
        assert name in str(refusal.value)
    assert any(name in problem for problem in check(folder).problems)
    assert lasting_contents(folder) == before


def assert_repaired(folder, last):
    before = lasting_contents(folder)
    report = repair(folder)
    assert (report.ok, report.entries) == (False, last)
    assert set(before.values()) <= set(contents(folder).values()), "nothing is deleted"
    assert check(folder).ok
    assert read_all(make(folder, [entry(last + 1)])) == entries(last + 1)
    return report


def test_a_sound_campaign_passes_and_is_left_alone(campaign):
    calls, before = [], contents(campaign)
    report = check(campaign, progress=lambda *call: calls.append(call))
    assert (report.ok, report.entries, calls[-1]) == (True, 13, (3, 3))
    assert repair(campaign) == report
    assert contents(campaign) == before


@pytest.mark.parametrize("cached", [True, False])
@pytest.mark.parametrize("place", [1, 2, 3])
@pytest.mark.parametrize("harm", HARMS)
def test_a_harmed_segment_is_refused_by_name_and_repaired(campaign, harm, place, cached):
    spoil, kept = HARMS[harm]
    spoil(segment(campaign, place))
    if not cached:
        shutil.rmtree(campaign / "cache")
    assert_refused(campaign, f"00000{place}.json")
    assert_repaired(campaign, 5 * (place - 1) + kept)


def test_an_entry_removed_with_stock_tinydb_is_missed(campaign):
    drop_last_entry(segment(campaign, 3))
    assert_refused(campaign, "000003.json")
    assert "Lost: entry 13." in assert_repaired(campaign, 12).problems


@pytest.mark.skipif(os.name == "nt", reason="Windows reports it as a lack of permission")
def test_a_folder_in_place_of_a_segment_is_damage(campaign):
    replace_with_folder(segment(campaign, 3))
    assert_refused(campaign, "000003.json")
    assert_repaired(campaign, 10)


@pytest.mark.parametrize("content", [None, b"", b"[]", b'{"format": 0}', b"\xff"])
def test_a_bad_manifest_is_refused_and_costs_no_entry(campaign, content):
    (campaign / "fudgetui.json").unlink()
    if content is not None:
        (campaign / "fudgetui.json").write_bytes(content)
    assert_refused(campaign, "fudgetui.json")
    assert_repaired(campaign, 13)


def test_a_missing_journal_folder_is_refused(campaign):
    shutil.rmtree(campaign / "journal")
    assert_refused(campaign, "journal")
    assert any("anything from entry 1 on" in problem for problem in assert_repaired(campaign, 0).problems)


def test_segments_that_changed_names_are_put_back(campaign):
    segment(campaign, 2).rename(segment(campaign, 9))
    segment(campaign, 3).rename(segment(campaign, 2))
    assert_refused(campaign, "000002.json")
    assert_repaired(campaign, 13)


def test_any_changed_byte_is_noticed_and_costs_no_entry(campaign):
    path, dice = segment(campaign, 2), random.Random(2)
    good = path.read_bytes()
    shutil.rmtree(campaign / "cache")
    for at in [*range(0, 110, 3), *dice.sample(range(len(good)), 80), len(good) - 2]:
        path.write_bytes(good[:at] + bytes([good[at] ^ 1 << dice.randrange(8)]) + good[at + 1 :])
        report = check(campaign)
        if report.ok:
            assert read_all(campaign) == entries(13)
        else:
            assert report.entries == 13 and not any("Lost" in problem for problem in report.problems)
            with pytest.raises(Damaged):
                Journal.open(campaign, write=False)


@pytest.mark.parametrize(("old", "new"), [("wolf 7", "wolf 0"), ('"number":7', '"number":9'), ("s 7", '" 7')])
def test_one_changed_byte_is_put_right(campaign, old, new):
    good = segment(campaign, 2).read_bytes()
    swap_text(segment(campaign, 2), old, new)
    assert "Restored exactly, by its checksum: entry 7." in assert_repaired(campaign, 13).problems
    assert segment(campaign, 2).read_bytes() == good


def test_a_newer_entry_that_arrives_before_its_manifest_is_not_damage(campaign):
    manifest = (campaign / "fudgetui.json").read_bytes()
    make(campaign, [entry(14, format=FORMAT + 1)])
    (campaign / "fudgetui.json").write_bytes(manifest)
    for attempt in (read_all, check, repair):
        with pytest.raises(NewerFormat, match=f"format {FORMAT + 1}"):
            attempt(campaign)


def test_damage_after_opening_is_found_on_reading(campaign):
    journal = Journal.open(campaign, write=False)
    swap_text(segment(campaign, 1), "wolf 2", "wolf 3")
    for read in (lambda: journal[1], lambda: list(journal)):
        with pytest.raises(Damaged, match=r"000001\.json has been altered at entry 2"):
            read()


def test_the_advice_names_the_campaign_as_it_is_typed():
    folder = make(locate("Winter Wolves"), entries(1))
    segment(folder, 1).unlink()
    with pytest.raises(Damaged, match='`fudgetui check "Winter Wolves" --repair`'):
        Journal.open(folder, write=False)


def test_a_newer_format_is_neither_opened_nor_repaired(campaign):
    (campaign / "fudgetui.json").write_text(json.dumps({"format": FORMAT + 1}))
    before = lasting_contents(campaign)
    for attempt in (lambda folder: Journal.open(folder, write=True, create=True), check, repair):
        with pytest.raises(NewerFormat, match=rf"format {FORMAT + 1}.*Upgrade"):
            attempt(campaign)
    assert lasting_contents(campaign) == before


def test_repair_says_what_is_lost_and_lists_what_can_be_typed_again(campaign):
    swap_text(segment(campaign, 2), "wolf 7", "fox 0")
    report = assert_repaired(campaign, 6)
    assert report.problems[:3] == [
        "journal/000002.json has been altered at entry 7.",
        "Lost: entry 7.",
        "The rules cannot apply entry 8: It is no command.",
    ]
    assert "Nor can they apply entry 13." in report.problems
    lines = (report.set_aside / "lines.txt").read_text("utf-8").splitlines()
    assert [line for line in lines if line and line[0] != "#"] == [
        each.steps[0].line for each in entries(13, first=8)
    ]
    assert sorted(path.name for path in report.set_aside.glob("0*")) == ["000002.json", "000003.json"]


def test_a_segment_cut_short_still_says_which_entries_it_held(campaign):
    cut_short(segment(campaign, 3))
    assert check(campaign).problems[1:] == ["Lost: entry 13."]


def test_play_that_never_built_on_a_lost_entry_is_kept_under_its_numbers(folder):
    undo = entry(7, action="undo", base=3, previous=2, tip=6, steps=())
    later = [entry(8, base=3, previous=3), entry(9)]
    make(folder, [*entries(6), undo, *later])
    swap_text(segment(folder, 1), "wolf 4", "fox 0")
    assert repair(folder).entries == 9
    kept = read_all(folder)
    assert kept[:3] + kept[7:] == entries(3) + later
    assert [(each.base, each.steps) for each in kept[3:6]] == [(3, ())] * 3
    assert kept[6] == replace(undo, tip=3)
    assert check(folder).ok


def test_an_entry_that_the_rules_refuse_is_set_aside_with_those_built_on_it(folder):
    step = replace(entry(12).steps[0], events=({"event": "wolf-rolled"},))
    campaign = make(folder, [*entries(11), entry(12, steps=(step,)), entry(13)])
    assert (
        check(campaign)
        .problems[0]
        .startswith("The rules cannot apply entry 12: it has a “wolf-rolled” event")
    )
    report = repair(campaign)
    assert read_all(campaign) == entries(11)
    assert "roll 狼の霊 12" in (report.set_aside / "lines.txt").read_text("utf-8")


def test_a_corrupt_checkpoint_is_reported_and_dropped(campaign):
    with Journal.open(campaign, write=True) as journal:
        journal.save_checkpoint(5, b"{}")
        journal.save_checkpoint(7, b"bad")
    next(campaign.glob("cache/checkpoints/*/7-*")).write_bytes(b"junk")
    assert len(check(campaign).problems) == 1
    assert repair(campaign).set_aside is None
    assert check(campaign).ok
    assert Journal.open(campaign, write=False).checkpoint(5) == b"{}"


def test_a_second_repair_keeps_what_the_first_set_aside(campaign):
    cut_short(segment(campaign, 3))
    first = assert_repaired(campaign, 12)
    cut_short(segment(campaign, 2))
    assert assert_repaired(campaign, 7).set_aside != first.set_aside


def test_only_repair_needs_the_lock(campaign):
    with Journal.open(campaign, write=True):
        assert check(campaign).ok
        with pytest.raises(InUse):
            repair(campaign)


@pytest.mark.parametrize("attempt", [check, repair])
def test_there_must_be_a_campaign_to_check(folder, attempt):
    with pytest.raises(NoSuchCampaign):
        attempt(folder)
    assert not folder.exists()
