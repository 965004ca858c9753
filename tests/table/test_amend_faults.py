"""A correction changes nothing that does not depend on it."""

import shutil
from pathlib import Path

import pytest

from fudge_rules.core.checks import Rolled
from fudgetui.language.parser import Language
from fudgetui.recap.script import write_script
from fudgetui.recap.selection import Selection
from tests.playing import Sitting


def standing(gm):
    return list(gm.table.history.steps(len(gm.journal)))


def rolls(gm):
    return [e for step in standing(gm) for e in gm.table.history.events(step) if isinstance(e, Rolled)]


def kinds_of_event(steps):
    """The first session begins with whatever is first played, so that is left out."""
    return [[each["event"] for each in step.events if each["event"] != "session-began"] for step in steps]


@pytest.fixture
def older(tmp_path):
    """Stored in format 1, when Stumble had no outcome of its own. Its entries are:

    1 pc Ana, 2 npc Orc, 3 a note, 4 weave Ana Stumble on Orc, 5 effect Orc Stumbling -2, 6 the Orc's roll,
    7 roll Ana perc good, 8 session end, 9 note secret doors are everywhere, 10 note on Ana: she lies
    """
    with Sitting(shutil.copytree(Path(__file__).parent / "older-rules", tmp_path / "old")) as gm:
        yield gm


def test_later_entries_stay_with_their_characters_when_an_earlier_one_adds_more(gm):
    gm("npc Orc x2: Axe Fair", "pc Mira: Climbing Good", "wound Mira Hurt", "wound Orc* Scratch")
    gm("amend 1 npc Ogre x3: Axe Fair")
    assert (gm.show("Mira")["wounds"]["hurt"], gm.show("Ogre 3")["wounds"]["hurt"]) == (1, 0)
    assert [gm.show(f"Ogre {n}")["wounds"]["scratch"] for n in (1, 2)] == [1, 1]
    gm("npc Rat")
    assert gm.show("Rat")["wounds"]["hurt"] == 0


def test_a_pattern_takes_in_a_newcomer_but_not_someone_renamed_to_fit_it(gm):
    gm("npc Goblin", "npc Orc x2", "wound Orc* Hurt", "amend 2 npc Orc x3", "amend 1 npc Orc Chief")
    assert [gm.show(name)["wounds"]["hurt"] for name in ("Orc 3", "Orc Chief")] == [1, 0]


def test_an_entry_about_someone_who_is_no_longer_added_stops_the_amendment(gm):
    gm("npc Orc Chief", "npc Orc", "wound Orc Hurt")
    assert "#3" in gm.refuses("amend 2 note nobody came")


def test_a_trait_whose_spelling_is_corrected_is_the_same_trait(gm):
    gm("pc Mira: Sailng Great", "roll Mira Sailng dice=0", "amend 1 pc Mira: Sailing Great")
    assert [(rolled.trait, rolled.result) for rolled in rolls(gm)] == [("Sailing", 2)]


def test_a_new_roll_is_said_to_be_and_an_old_one_is_not(gm):
    gm("pc Kara: Create Image Great", "cast Kara Create Image Fair dice=0", "wound Kara 1")
    assert "new roll" not in gm("amend 1 pc Karen: Create Image Great").text
    text = gm("amend 2 cast Karen Create Image Fair maintain").text
    assert "#3 has a new roll: Karen, concentration" in text and "#2 has a new roll" not in text


def test_only_real_changes_are_listed_and_each_entry_is_found_by_itself(gm):
    gm(
        "pc Mira: Climbing Good",
        "note the ford",
        "roll Mira Climbing",
        "note the far ford",
        "wound Mira Hurt",
    )
    reply = gm("amend 1 pc Mirabel: Climbing Good")
    assert "Hurt" not in reply.text and "#3" not in reply.text
    assert gm.facts("find ford")["entries"] == [2, 4]
    assert gm.facts("find Mirabel hurt")["entries"] == [5]


def test_the_first_weaving_of_a_library_spell_is_amended(gm, tmp_path):
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes" / "spells.md").write_text("# Spells\n\n```fudge\nspell Glow: Enhance Energy\n```\n")
    gm(f'library "{tmp_path / "notes"}"', "pc Ana: Enhance Energy Great, talent 2", "weave Ana Glow dice=-4")
    assert len(gm.journal[2].steps) == 2
    assert gm.facts("amend weave Ana Glow dice=+1")["success"] is True


def test_no_stored_line_is_read_again(gm, monkeypatch):
    gm(
        "pc Kara: Climbing Good, fudge points 1",
        "effect Kara Blessed +1",
        "roll Kara Climbing",
        "wound Kara 1",
    )
    monkeypatch.setattr(Language, "parse_full", None)
    monkeypatch.setattr(Language, "write", lambda language, command: "unreadable")
    gm("amend 2 effect Kara Blessed +2", "fudge Kara +1", "amend 2 effect Kara Blessed +3")
    assert rolls(gm)[0].result - rolls(gm)[0].natural == 5


@pytest.mark.parametrize(
    "line",
    [
        "amend 3 note they meet at the bridge",
        "amend 3 npc Stranger",
        "amend 3 advance 1h",
        "amend 2 npc Ogre: Running Good",
        "amend 1 pc Ana: Control Body Great, Perception Great, Climbing Superb",
        "amend 4 force weave Ana Stumble on Orc",
    ],
)
def test_a_rule_that_came_later_never_rewrites_old_play(older, line):
    before = [(rolled.result, len(rolled.modifiers)) for rolled in rolls(older)]
    events = kinds_of_event(standing(older)[3:])
    older(line)
    assert [(rolled.result, len(rolled.modifiers)) for rolled in rolls(older)] == before
    assert kinds_of_event(standing(older)[3:]) == events
    assert sum(step.changed for step in standing(older)) == 1


def test_an_old_result_that_the_amendment_bears_on_is_decided_again(older):
    older("amend 5 effect Orc Stumbling -1 trait=Running while=Stumble")
    assert rolls(older)[1].result == 0


def test_a_result_of_older_rules_is_decided_by_todays_only_when_the_gm_says_so(older):
    line = "amend 1 pc Ana: Control Body Superb, Perception Great, Climbing Good"
    assert "#4" in older.refuses(line)
    assert older.table.run(line).offer == f"force {line}"
    assert rolls(older)[0].result + 1 == (older(f"force {line}") and rolls(older)[0].result)


def test_an_old_line_keeps_the_meaning_that_it_had(older):
    lines = [older.facts(f"amend {number}")["line"] for number in (7, 8, 10)]
    assert lines == ['roll "Ana" "perc good"', 'session "end"', 'note "on Ana: she lies"']
    assert set(lines[1:]) < {line.strip() for line in write_script(Selection(older.table.history))}


def test_a_long_amendment_is_decided_aside_and_written_afterwards(gm):
    gm("pc Mira: Climbing Good", *["roll Mira Climbing"] * 40)
    started, heard = gm.table.run("amend 1 pc Mira: Climbing Great", quickly=True), []
    decided = started.later(lambda done, total: heard.append(done / total))
    assert started.is_play and len(gm.journal) == 41 and heard == sorted(heard) and len(heard) > 40
    assert decided.write().entry == 42 and gm.show("Mira")["traits"]["Climbing"] == 2


def test_long_play_is_not_written_if_the_game_has_changed_meanwhile(gm):
    gm("npc Orc x100", "npc Rat x50")
    decided = gm.table.run("roll foes Axe", quickly=True).later(lambda done, total: None)
    gm("remove Rat 1")
    assert not decided.write().ok and len(gm.journal) == 3
