import json
from dataclasses import replace
from pathlib import Path

import pytest

from fudgetui.store.campaigns.catalog import locate
from fudgetui.store.journal import history
from fudgetui.store.journal.journal import Journal
from fudgetui.store.places import campaigns_folder, config_file


def append_like_the_last(campaign, event):
    with Journal.open(locate(campaign), write=True) as journal:
        last = journal[len(journal)]
        step = replace(last.steps[0], events=(event,))
        changes = {"number": last.number + 1, "base": last.number, "previous": last.number, "steps": (step,)}
        journal.append(replace(last, **changes))


def test_list_shows_each_campaign_even_one_that_is_damaged(shell):
    assert "No campaigns yet" in shell("list").stderr
    shell.play("Eve", "note one", "session")
    shell.play("New")
    shell.play("Torn", "note one")
    (locate("Torn") / "journal" / "000001.json").unlink()
    eve, new, torn = shell("list").stdout.splitlines()
    assert eve.startswith("Eve   session 2, day 1 at 08:00, 2 entries, last played ")
    assert new == "New   not played yet" and "--repair" in torn


def test_paths_names_the_folders_in_use(shell):
    output = shell("paths").stdout
    assert str(campaigns_folder()) in output and str(config_file()) in output


def test_a_sound_campaign_passes_however_far_back_it_was_undone(shell, monkeypatch):
    monkeypatch.setattr(history, "CHECKPOINT_EVERY", 4)
    joining = [f"pc Hero {letter}" for letter in "ABCDEFGHIJ"]
    shell.play(
        "Eve", *joining, "undo 7", *joining[3:], "rewind 6", "amend 2 pc Ann", *["remove Ann", "undo"] * 4
    )
    shell.play("Eve", "undo 2", *["advance 1h"] * 5)
    assert list((locate("Eve") / "cache" / "checkpoints").glob("*/*"))
    assert shell("check", "Eve").stdout == "Eve is sound: 34 entries checked.\n"
    assert "sound" in shell("check", "Eve", "--repair").stdout


@pytest.mark.parametrize(
    ("event", "reason"),
    [
        ({"event": "trait-set", "who": "x"}, "“trait-set” event that cannot be read"),
        ({"event": "trait-set", "who": 9, "name": "Sword", "level": 1}, "does not fit"),
    ],
)
def test_an_entry_that_the_rules_cannot_apply_is_found_and_set_aside(shell, event, reason):
    shell.play("Eve", "pc Ann")
    sound = shell("state", "Eve").stdout
    append_like_the_last("Eve", event)
    found = shell("check", "Eve", status=1).stdout
    assert "entry 2" in found and reason in found and "--repair" in found
    assert reason in shell("check", "Eve", "--repair").stdout
    assert shell("state", "Eve").stdout == sound
    shell("check", "Eve")


def test_an_event_of_an_unknown_system_is_not_damage_and_is_never_cut(shell):
    shell.play("Eve", "pc Ann")
    append_like_the_last("Eve", {"event": "dragon-woke"})
    segment = locate("Eve") / "journal" / "000001.json"
    before = segment.read_bytes()
    for arguments in (["state"], ["check"], ["check", "--repair"]):
        said = shell.refuses(*arguments, "Eve")
        assert "“dragon-woke” event, from a system" in said and "--repair" not in said
    assert segment.read_bytes() == before


@pytest.mark.parametrize("saved", [b"{}", b'{"dragons": 1}', b"nonsense"])
def test_a_checkpoint_that_disagrees_is_found_and_dropped(shell, saved):
    shell.play("Eve", "pc Ann", "wound Ann Hurt")
    sound = shell("state", "Eve").stdout
    with Journal.open(locate("Eve"), write=True) as journal:
        journal.save_checkpoint(2, saved)
    assert "checkpoint of entry 2 does not agree" in shell("check", "Eve", status=1).stdout
    assert "made again" in shell("check", "Eve", "--repair").stdout
    assert shell("state", "Eve").stdout == sound
    shell("check", "Eve")


def test_a_campaign_repaired_with_a_gap_plays_and_exports(shell):
    shell.play("Eve", "pc Ann", "note mislaid", "undo", "note kept")
    segment = locate("Eve") / "journal" / "000001.json"
    segment.write_bytes(segment.read_bytes().replace(b'"typed":"note mislaid"', b"mangled"))
    assert "entry 2" in shell("check", "Eve", status=1).stdout
    assert "Repaired" in shell("check", "Eve", "--repair").stdout
    assert "4 entries" in shell("check", "Eve").stdout
    shell.play("Eve", "rewind 2", "note after")
    for form in ("md", "html", "script"):
        assert "after" in shell("export", "Eve", "--format", form).stdout


def test_a_backup_restores_under_its_own_name_or_another_but_over_nothing(shell):
    shell.play("Eve", "pc Ann")
    state = shell("state", "Eve").stdout
    shell("backup", "Eve", "eve.zip")
    assert "already exists" in shell.refuses("backup", "Eve", "eve.zip")
    assert "already exists" in shell.refuses("restore", "eve.zip")
    shell("rename", "eve", "Dawn")
    shell("restore", "eve.zip")
    shell("restore", "eve.zip", "./elsewhere")
    assert [shell("state", name).stdout for name in ("Eve", "Dawn", "./elsewhere")] == [state] * 3


def test_backups_without_a_name_are_dated_and_never_collide(shell):
    shell.play("Eve", "pc Ann")
    said = shell("backup", "Eve").stdout + shell("backup", "Eve", ".").stdout
    made = list(Path.cwd().glob("Eve-*.zip"))
    assert len(made) == 2 and all(str(path) in said for path in made)


@pytest.mark.parametrize(
    "arguments",
    [
        ("backup", "Eve", "nowhere/eve.zip"),
        ("backup", "Eve", "x" * 300),
        ("restore", "missing.zip"),
        ("restore", "other.json"),
        ("restore", "."),
        ("rename", "Eve", "a/b"),
        ("rename", "Eve", ""),
        ("check", "./other.json"),
        ("check", "", "--repair"),
    ],
)
def test_bad_input_is_refused_in_a_sentence(shell, arguments):
    shell.play("Eve", "pc Ann")
    Path("other.json").write_text(json.dumps({}))
    assert shell.refuses(*arguments).count("\n") == 1
