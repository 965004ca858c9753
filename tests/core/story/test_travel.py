import pytest


@pytest.fixture
def town(gm):
    gm("pc Ann", "go to Harrowmere", "person Old Pell: an innkeeper", "npc Thug: Club Fair")
    return gm


def present(gm):
    return {row.split(" □")[0] for row in gm.pane("party") if "□" in row}


def test_allies_and_prisoners_come_along_and_others_wait(town):
    town("npc Guide: ally", "npc Captive", "effect Captive prisoner", "go to Ford in 2h")
    assert present(town) == {"Ann", "Guide", "Captive"}
    assert town.show("Guide")["place"] == "Ford" and town.show("Thug")["place"] == "Harrowmere"
    town("go to Harrowmere")
    assert present(town) == {"Ann", "Guide", "Captive", "Old Pell", "Thug"}


def test_one_who_was_sent_away_is_not_back_with_the_party(town):
    town("away Thug", "go to Ford", "go to Harrowmere")
    assert "Thug" not in present(town)


def test_those_met_before_any_place_are_at_the_first(gm):
    gm("pc Ann", "npc Thug", "secret place Lair", "place Harrowmere", "go to Ford")
    assert gm.show("Thug")["place"] == "Harrowmere" and present(gm) == {"Ann"}


def test_the_first_journey_finds_those_met_before_it_at_its_end(gm):
    gm("pc Ann", "npc Thug", "go to Harrowmere in 1h")
    assert present(gm) == {"Ann", "Thug"}


def test_a_stopped_journey_is_on_the_road_until_the_clock_gets_there(town):
    town("remind 1h wolves")
    assert town.facts("go to Ford in 3h")["place"] is None
    assert town.view().place == "on the road to Ford" and present(town) == {"Ann"}
    town("npc Wolf", "advance 30m", "advance 2h")
    assert town.view().place == "Ford" and present(town) == {"Ann"}


def test_turning_back_forgets_the_journey(town):
    town("remind 1h wolves", "go to Ford in 3h", "go to Harrowmere")
    assert town.view().step is None
    town("advance 1d")
    assert town.view().place == "Harrowmere"


def test_timers_run_on_elsewhere(town):
    town("effect Old Pell Drunk -1 for=1h", "wound Thug near death")
    reply = town("go to Ford in 2h")
    assert reply.facts["place"] == "Ford" and "Thug has had no aid in time" in reply.text
    assert town.show("Old Pell")["penalty"] == 0 and not town.view().panels
    town("go to Harrowmere")
    assert town.view().panels[0].title == "Does Thug die?"


def test_setting_out_breaks_off_a_rest_that_was_stopped(town):
    town("pc Bo", "rest Bo", "remind 1h wolves", "sleep Ann 8h", "go to Ford in 2h")
    assert (town.show("Ann")["conditions"], town.show("Bo")["conditions"]) == ([], ["resting"])


def test_set_says_where_someone_is(town):
    town("set Pell: at Chapel")
    assert town.show("Pell")["place"] == "Chapel" and "Old Pell" not in present(town)
    town("set Pell: at here", "npc Guard: at Chapel")
    assert present(town) == {"Ann", "Old Pell", "Thug"}
    town("back Guard", "go to Chapel")
    assert town.show("Guard")["place"] == "Harrowmere"


@pytest.mark.parametrize("name", ["Harrowmer", "Harrow", "Mill in 2hh", "sleep"])
def test_a_name_in_doubt_makes_no_place(town, name):
    town("go to Ford")
    assert town.refuses(f"go to {name}")


def test_names_that_differ_by_a_number_or_are_quoted_are_new_places(town):
    town("place Cellar room 11", "place Cellar room 12", 'place "Harrow"')
    assert town.facts("show places")["places"] == ["Harrow", "Cellar room 12", "Cellar room 11", "Harrowmere"]


@pytest.mark.parametrize(
    "line", ["place Thug", "npc Harrowmere", "thread Harrowmere", "rename Thug to harrowmere"]
)
def test_no_two_subjects_share_a_name(town, line):
    assert "Choose another name" in town.refuses(line)


def test_a_fight_keeps_the_party_where_it_is(town):
    town("fight")
    assert "fight end" in town.refuses("go to Ford")


def test_a_corrected_place_is_still_the_one_that_later_lines_name(town):
    town("go to Ford", "go to Harrowmere", "note on Harrowmere: it stinks", "amend 2 go to Saltmere")
    assert town.view().place == "Saltmere" and town.show("Saltmere")["notes"] == ["it stinks"]
    assert town.facts("show places")["places"] == ["Ford", "Saltmere"]


def test_a_secret_place_is_nowhere_in_what_the_players_see(town):
    town("secret place Witch Lair: under the mill", "note the lair is near", "go to Witch Lair in 1h")
    assert "lair" not in town.players_see().lower()
    town("reveal Witch Lair")
    assert town.view("players").place == "Witch Lair" and "under the mill" not in town.players_see()


def test_naming_people_and_places_neither_begins_a_session_nor_the_next(gm):
    gm("person Pell", "place Mill", "session The Bell", "session end", "thread Debts")
    assert gm.view().session == "Session 1: The Bell"


def test_a_group_fetches_nobody_from_another_place(town):
    town("go to Ford", "npc Raider", "away Raider", "back foes")
    assert present(town) == {"Ann", "Raider"}


def test_a_place_that_was_renamed_in_secret_is_reached_under_its_old_name(town):
    town("go to Ford", "secret rename Harrowmere to Doomtown", "go to Doomtown in 1h")
    assert "The party reaches Harrowmere" in town.players_see() and "Doomtown" not in town.players_see()
    assert town.view("players").place == "Harrowmere"
