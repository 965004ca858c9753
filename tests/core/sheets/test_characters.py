import pytest


@pytest.fixture(autouse=True)
def table(gm):
    gm("pc Mira: Climbing Good, Health Poor, gift Lucky, scale -1", "pc Tove", "npc Orc: Axe Fair")


def test_copies_number_on(gm):
    assert gm.facts("npc Wolf x2: Bite Good")["added"] == ["Wolf 1", "Wolf 2"]
    assert gm.facts("npc Wolf x1")["added"] == ["Wolf 3"]


def test_set_and_unset_change_the_sheet(gm):
    gm("set Mira: Climbing Great, Swim Fair, fault Coward", "unset Mira: Health, Lucky, scale")
    sheet = gm.show("Mira")
    assert sheet["traits"] == {"Climbing": 2, "Swim": 0}
    assert (sheet["gifts"], sheet["faults"], sheet["scale"]) == ([], ["Coward"], 0)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("pc mira", "already at the table"),
        ("pc party", "stands for several"),
        ("pc Bob the Good", "Put a colon"),
        ("rename Tove to Orc", "already at the table"),
        ("group Mira: Tove", "already at the table"),
        ("unset Mira: Swim", "not on that sheet"),
        ("back Mira", "here already"),
    ],
)
def test_a_bad_edit_is_refused(gm, line, why):
    assert why in gm.refuses(line)


def test_a_renamed_character_keeps_wounds_effects_and_groups(gm):
    gm("wound Orc Hurt", "effect Orc Slow -1", "group Band: Orc", "rename Orc to Grash")
    assert (gm.show("Grash")["penalty"], gm.show("Grash")["groups"]) == (-2, ["Band"])


def test_removal_ends_whatever_hung_on_the_character(gm):
    gm("wound Orc Near Death", "fatigue Orc +1", "group Band: Orc", "remove Orc")
    assert gm("advance 1 day").text == "After 1 day, it is day 2 at 08:00"
    gm.refuses("roll Band Axe")


def test_one_kept_on_their_feet_by_a_boost_is_removed_cleanly(gm):
    gm("effect Mira Tough +3 trait=Health", "fatigue Mira +3")
    assert gm("remove Mira").text == "Mira leaves the table"
    assert gm.view().panels == ()


def test_the_absent_leave_the_party_and_the_pane_and_lose_nothing(gm):
    gm("wound Mira Hurt", "away Mira", "award party ep=1")
    assert not any("Mira" in row for row in gm.pane("party"))
    assert "Away\nMira" in gm("show").text
    assert "back Mira" in gm.refuses("roll Mira Climbing")
    gm("back party")
    assert (gm.show("Mira")["penalty"], gm.show("Mira")["ep"]) == (-1, 0)


def test_a_group_stands_for_its_members_and_is_shown(gm):
    gm("group Scouts: Tove, Orc")
    assert list(gm.facts("roll Scouts Perception dice=0,0")["results"]) == ["Tove", "Orc"]
    assert "Scouts: Tove and Orc" in gm("show").text
    gm("ungroup Scouts")
    assert gm.show("Tove")["groups"] == []


def test_a_foe_can_become_a_player_character_but_a_spirit_cannot(gm):
    gm("set Orc: kind pc", "spirit Gale: Power Good")
    assert (gm.show("Orc")["kind"], gm.show("Orc")["side"]) == ("pc", "party")
    assert "is a spirit" in gm.refuses("set Gale: kind pc")


def test_the_first_session_takes_a_title_until_there_is_play(gm):
    assert gm.facts("session The Ford")["session"] == 1
    gm("note they cross", "session")
    assert gm.view().session == "Session 2"


@pytest.mark.parametrize(("typed", "level"), [("Superb +1", 4), ("Terrible −2", -5), ("Superb+1", 4)])
def test_a_step_past_a_level_belongs_to_it_with_or_without_a_space(gm, typed, level):
    gm(f"set Tove: Health {typed}, weapon Great +2")
    assert gm.show("Tove")["traits"] == {"Health": level}
