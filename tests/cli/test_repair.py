"""A repair brings real play back to where it was."""

import json
import re
import shutil
from pathlib import Path

import pytest

from fudgetui.store.campaigns.catalog import locate
from fudgetui.store.journal.journal import Journal

pytestmark = pytest.mark.usefixtures("no_safety_copy")

FORMAT_1 = Path(__file__).parents[1] / "format" / "1" / "campaign"
CAST = ["pc Ann: Sword Good", "npc Orc: Sword Fair", "npc Bobby"]
ROLLS = ["roll Ann Sword", "roll Orc Sword vs Good", "roll Bobby Wits", "wound Orc Scratch", "undo"] * 5


@pytest.fixture(autouse=True)
def _short_segments(monkeypatch):
    monkeypatch.setattr("fudgetui.store.journal.segment.MOST_ENTRIES", 10)


def spoil(campaign, number, change):
    """Replace an entry's line in its file by what `change` makes of it."""
    for path in (locate(campaign) / "journal").iterdir():
        line = rb'(?<=\n"%d":).*' % number
        path.write_bytes(re.sub(line, lambda found: change(found[0]), path.read_bytes()))


def wipe(line):
    return bytes(len(line))


def log(campaign):
    return {
        entry.number: [line.text for line in entry.said]
        for entry in Journal.open(locate(campaign), write=False)
    }


def lines_to_type(campaign):
    [path] = locate(campaign).glob("set-aside/*/lines.txt")
    return [line for line in path.read_text("utf-8").splitlines() if line and not line.startswith("#")]


def repair(shell, campaign):
    shell("check", campaign, status=1)
    said = shell("check", campaign, "--repair").stdout
    assert shell("check", campaign).stderr == shell("state", campaign).stderr == ""
    return said


def test_one_changed_byte_in_an_entry_that_all_else_needs_loses_nothing(shell):
    shell.play("Eve", *CAST, *ROLLS)
    before = log("Eve"), shell("state", "Eve").stdout
    spoil("Eve", 2, lambda line: line.replace(b'"Orc"', b'"Ork"', 1))
    assert "Restored exactly, by its checksum: entry 2." in repair(shell, "Eve")
    assert (log("Eve"), shell("state", "Eve").stdout) == before


def test_an_altered_entry_stands_if_its_line_and_dice_still_give_its_events(shell):
    shell.play("Eve", *CAST, *ROLLS)
    before = log("Eve"), shell("state", "Eve").stdout
    spoil("Eve", 2, lambda line: line.replace(b'"text":"', b'"text":"Scribble ', 1))
    assert "Decided again, with the same dice: entry 2." in repair(shell, "Eve")
    assert (log("Eve"), shell("state", "Eve").stdout) == before


def test_an_altered_outcome_is_not_believed(shell):
    shell.play("Eve", *CAST, "set Ann Sword Great", "note after")
    spoil("Eve", 4, lambda line: line.replace(b'"level":2', b'"level":-3'))
    assert "Lost: entry 4." in repair(shell, "Eve")
    assert "Sword Good" in shell.play("Eve", "show Ann")


def test_entries_after_a_lost_one_are_decided_again_with_their_own_dice(shell):
    shell.play("Eve", *CAST, "note gone", *ROLLS, "wound Ann Hurt")
    before = log("Eve")
    spoil("Eve", 4, wipe)
    said = repair(shell, "Eve")
    assert "Lost: entry 4." in said and "ends at entry 30" in said and "different" not in said
    assert log("Eve") == before | {4: ["Entry 4 could not be kept when the campaign was repaired."]}
    assert "Undid #30" in shell.play("Eve", "undo")


def test_only_what_cannot_stand_is_listed_and_it_has_its_dice(shell):
    lines = ["pc Bob", "roll Bob Wits dice=++0-", "wound Bob Hurt", "pc Cy", "wound Cy Hurt"]
    shell.play("Eve", *CAST, *lines)
    spoil("Eve", 4, wipe)
    repair(shell, "Eve")
    assert lines_to_type("Eve") == ["roll Bob Wits dice=++0-", "wound Bob Hurt"]
    assert "Hurt" in shell.play("Eve", "show Cy")
    assert "Hurt" not in "".join(text for said in log("Eve").values() for text in said if "Bobby" in text)


def test_a_result_that_changes_is_named(shell):
    shell.play("Eve", *CAST, "set Ann Sword Superb", "roll Ann Sword dice=0", "roll Orc Sword")
    spoil("Eve", 4, wipe)
    assert "With a different result than before: entry 5." in repair(shell, "Eve")
    assert "Superb" not in "".join(log("Eve")[5])


def test_undo_passes_over_a_lost_entry(shell):
    shell.play("Eve", "note one", "note two", "note three")
    spoil("Eve", 2, wipe)
    repair(shell, "Eve")
    assert shell.play("Eve", "undo", "undo").splitlines() == [
        "Undid #3, “note three”",
        "Undid #1, “note one”",
    ]


def test_an_amendment_keeps_the_steps_that_can_stand(shell):
    shell.play("Eve", *CAST, "pc Cy", "note old", "wound Cy Hurt", "wound Ann Hurt", "amend 5 note new")
    spoil("Eve", 4, wipe)
    repair(shell, "Eve")
    assert [step.line for step in Journal.open(locate("Eve"), write=False)[8].steps] == [
        "note new",
        "wound Ann Hurt",
    ]


def test_a_secret_entry_stays_secret(shell):
    shell.play("Eve", *CAST, "note gone", "secret note the butler", "secret roll Ann Sword")
    spoil("Eve", 4, wipe)
    repair(shell, "Eve")
    assert [entry.steps[0].secret for entry in Journal.open(locate("Eve"), write=False).entries(5)] == [
        True
    ] * 2


def test_a_format_1_campaign_that_is_put_right_exactly_stays_format_1(shell, monkeypatch):
    monkeypatch.setattr("fudgetui.store.journal.segment.MOST_ENTRIES", 200)
    shutil.copytree(FORMAT_1, "old")
    spoil("./old", 2, lambda line: line.replace(b'"play"', b'"plan"'))
    repair(shell, "./old")
    assert json.loads(Path("old/fudgetui.json").read_bytes())["format"] == 1
    assert log("./old") == log(str(FORMAT_1))


def test_format_1_entries_are_decided_again_too(shell):
    shutil.copytree(FORMAT_1, "old")
    before = log("./old")
    note = next(
        entry.number for entry in Journal.open(FORMAT_1, write=False) if entry.typed.startswith("note")
    )
    spoil("./old", note, wipe)
    said = repair(shell, "./old")
    assert f"ends at entry {len(before)}" in said and "cannot apply" not in said
