import shutil
from pathlib import Path

import pytest

from fudge_rules.core.characters import Roster
from fudge_rules.core.prep.character_notes import MOST_ON_A_SHEET, CharacterNotes
from tests.playing import Sitting

FROZEN = sorted(path.parent for path in (Path(__file__).parents[1] / "format").rglob("fudgetui.json"))


@pytest.fixture
def town(gm):
    gm("pc Tove: Haggling Good, item silver x5", "go to Gallows Ford", "person Old Pell: an innkeeper")
    gm("thread The Stolen Bell: a reward is offered")
    return gm


@pytest.mark.parametrize(
    ("note", "linked"),
    [
        ("Pell lied", ["Old Pell"]),
        ("we ask old pell's wife", ["Old Pell"]),
        ("an old spell, and a pellet", []),
        ("the ford is flooded", ["Gallows Ford"]),
        ("they build the gallows", []),
        ("Pell has the bell", ["Old Pell", "The Stolen Bell"]),
        ("a bell rings", []),
        ("Will knows", ["Will"]),
        ("it will rain", []),
        ("Orc 12 snores", ["Orc 12"]),
        ("the orcs snore", []),
    ],
)
def test_a_note_is_linked_to_whatever_it_names(town, note, linked):
    town("person Will", "npc Orc x12", f"note {note}")
    names = ["Old Pell", "Gallows Ford", "The Stolen Bell", "Will", "Orc 1", "Orc 12"]
    assert [name for name in names if town.show(name)["notes"]] == linked


def test_a_note_is_linked_to_a_subject_that_is_named_later(town):
    town("note Pell fears Saltmere and the Drowned King", "place Saltmere", "thread The Drowned King")
    assert town.show("Saltmere")["notes"] == ["Pell fears Saltmere and the Drowned King"]
    assert town.show("Pell")["threads"] == town.show("Saltmere")["threads"] == ["The Drowned King"]


def test_a_namesake_inherits_no_notes(town):
    town("npc Thug", "note Thug lied", "rename Thug to Grash", "npc Thug", "note Thug ran")
    assert town.show("Grash")["notes"] == ["Thug lied"] and town.show("Thug")["notes"] == ["Thug ran"]


def test_it_tells_what_passed_with_today_s_names_and_the_entries(town):
    town(
        "roll Tove Haggling vs Pell Willpower dice=0,0",
        "give Tove 2 silver to Pell",
        "set Pell: foe",
        "fight",
    )
    town("wound Pell 9", "fight end", "rename Old Pell to Pellam")
    text = town("show Pellam").text
    assert "Tove beats Pellam by 1 (Haggling) #5" in text and "to Pellam #6" in text
    assert "The party won. Near Death: Pellam. #10" in text and "Once called Old Pell #11" in text


def test_someone_is_last_seen_when_they_were_there(town):
    town("note Pell waves", "go to Mill", "note Pell is said to be ill")
    assert (town.show("Pell")["first_seen"], town.show("Pell")["last_seen"]) == (3, 5)


def test_it_follows_undo_redo_and_amend(town):
    town("note Pell lied", "note Pell wept")
    assert town.show("Pell")["notes"] == ["Pell lied", "Pell wept"]
    town("undo 2", "redo")
    assert town.show("Pell")["notes"] == ["Pell lied"]
    town("note Pell ran", "amend 5 note Pell swore")
    assert (
        town.show("Pell")["notes"] == ["Pell swore", "Pell ran"] and "Pell swore #5" in town("show Pell").text
    )


def test_a_fork_has_the_story_up_to_its_entry(town, tmp_path):
    town("note Pell lied", *["note Pell wept"] * 30)
    town.table.log.fork(5, tmp_path / "fork")
    with Sitting(tmp_path / "fork") as fork:
        assert fork.show("Pell")["notes"] == ["Pell lied"]


def test_secrets_are_marked_and_a_revealed_note_counts_once(town):
    town("secret note Pell sold it")
    assert "Pell sold it (secret)" in town("show Pell").text
    town("reveal 5")
    assert town.show("Pell")["notes"] == ["Pell sold it"] and "(secret)" not in town("show Pell").text


def test_a_note_that_is_taken_off_leaves_the_dossier(town):
    town("note on Pell: he lied", "unnote Pell he lied")
    assert town.show("Pell")["notes"] == []


def test_the_state_keeps_only_the_latest_notes_and_the_dossier_all(town):
    town(*(f"note on Pell: rumour {n}" for n in range(15)))
    assert len(town.game[CharacterNotes].notes) == MOST_ON_A_SHEET and len(town.show("Pell")["notes"]) == 15


def test_the_library_s_prose_is_shown_to_the_gm_and_completes(town, tmp_path):
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes" / "Old Pell.md").write_text("He drowned his own son.\n")
    (tmp_path / "notes" / "Saltmere.md").write_text("A town on stilts.\n")
    town(f'library "{tmp_path / "notes"}"')
    assert "He drowned his own son." in town("show Pell").text
    assert "drowned" not in town("previously for Tove").text
    town("note they rest")
    assert all("Saltmere" in town.offers(f"{verb} Salt") for verb in ("person", "place", "go to"))


def test_what_comes_up_more_is_drawn_more(town):
    town("thread Lights", "thread Done", "close Done", *["note on Lights: again"] * 20)
    drawn = [town.facts("draw threads")["result"] for _ in range(60)]
    assert set(drawn) == {"Lights", "The Stolen Bell"} and drawn.count("Lights") > 45
    assert "Lights" not in town.players_see().rpartition("again")[2].partition("View(")[0]
    assert town.facts("draw people")["result"] == "Old Pell"


@pytest.mark.parametrize("frozen", FROZEN, ids=lambda path: path.name)
def test_a_campaign_of_any_format_has_dossiers_and_a_previously(frozen, tmp_path):
    with Sitting(Path(shutil.copytree(frozen, tmp_path / "old"))) as gm:
        assert "Last time" in gm("previously").text and gm("previously for party").text
        dossiers = gm.table.memory().dossiers(gm.game)
        assert all(dossiers.of(who.id).facts["first_seen"] for who in gm.game[Roster].characters)
        assert any(len(dossiers.of(each.key).sections) > 1 for each in dossiers.index())
        assert gm.facts(f'export wiki players to="{tmp_path / "wiki"}"')["pages"] > 3


def test_replay_has_the_dossier_as_it_stood(town):
    town("note Pell lied", "undo", "note Pell wept", "note Pell ran")

    def notes(entry):
        return town.table.memory().dossiers(town.table.log.game_at(entry), entry).of(2).notes

    assert [notes(entry) for entry in (4, 5, 6, 7)] == [(), ("Pell lied",), (), ("Pell wept",)]
    assert town.show("Pell")["notes"] == ["Pell wept", "Pell ran"]


def test_one_who_was_removed_is_still_remembered(town):
    town("note Pell lied", "npc Orc x2", "remove Pell, Orc*")
    assert "Old Pell (no longer at the table): an innkeeper" in town("show people").text
    assert town.facts("show people")["people"] == ["Old Pell"]
    assert town.table.memory().dossiers(town.game).of(2).notes == ("Pell lied",)


def test_a_thread_has_the_notes_on_its_people(town):
    town("note Pell says that trolls took the bell", "note Pell lied", "note it rains")
    town("note on Pell: he is tall", "unnote Pell he is")
    shown = town("show Stolen Bell")
    leads = shown.text.partition("Notes on its people")[2]
    assert "Pell lied" in leads and not any(word in leads for word in ("trolls", "rains", "tall"))
    assert shown.facts["notes"] == ["Pell says that trolls took the bell"]


def test_renaming_someone_leaves_a_longer_name_alone(gm):
    gm("npc Orc: item gold x5", "npc Orc Chief", "give Orc 1 gold to Orc Chief", "rename Orc to Grub")
    assert "Grub gives gold to Orc Chief" in gm("show Orc Chief").text
