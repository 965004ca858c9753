import pytest


@pytest.fixture(autouse=True)
def table(gm):
    gm(
        "pc Ann: Sword Good",
        "npc Orc: Cleaver Great, Vigor Good, Speed Good, Brawn Good, armor Mail +1, ep 9",
    )


def test_the_players_learn_none_of_a_foes_traits(gm):
    gm(
        "roll Orc Cleaver dice=0",
        "roll Ann Sword vs Orc Cleaver dice=0,0",
        "set Orc: Cleaver Superb",
        "raise Orc Vigor force",
        "fatigue Orc +1",
        "effect Orc Weak -3 trait=Vigor for=77m",
        "effect Orc Slow -7",
        "fight dice=0,0",
        "attack Orc Cleaver vs Ann Sword dice=+4,-2",
        "attack Ann Sword vs Orc dice=+4,-2",
    )
    seen = gm.players_see()
    assert not [word for word in ("Cleaver", "Vigor", "Speed", "Brawn", "Mail") if word in seen]
    assert "Orc: Weak\nOrc: Slow\n" in seen
    assert "Weak Slow fatigue 1" in gm.pane("party", "players")[-1]


@pytest.mark.parametrize(
    "line",
    [
        "effect Ann Cursed -2 for=1h",
        "wound Ann Hurt",
        "wound Ann Scratch",
        "fatigue Ann +1",
        "set Ann: hurt 1, fatigue 1",
        "note the elder lies",
        "remind 1 year the elder dies",
        "roll Ann Perception dice=0",
        "npc Spy: Knife Good",
    ],
)
def test_a_secret_leaves_no_trace_then_or_when_it_passes(gm, line):
    def seen_after(first):
        gm(first)
        then = gm.players_see()
        gm("rest Ann 8 days")
        later = gm.players_see()
        gm("undo 2")
        return then, later

    assert seen_after(f"secret {line}") == seen_after("secret note nothing")


def test_the_next_open_roll_does_not_name_a_secret_curse(gm):
    assert "−2 Cursed" in gm("secret effect Ann Cursed -2", "roll Ann Sword dice=0").text
    assert "Cursed" not in gm.players_see()


@pytest.mark.parametrize("line", ["heal Ann 1", "rest Ann 1 week"])
def test_the_players_see_an_open_wound_heal_beside_a_secret_one(gm, line):
    assert "is Very Hurt" in gm("secret wound Ann Incapacitated", "wound Ann Hurt", line).text
    assert "and is unwounded" in gm.players_see() and "Very Hurt" not in gm.players_see()


def test_open_fatigue_is_seen_to_pass_after_secret_fatigue(gm):
    gm("secret fatigue Ann +1", "fatigue Ann +1", "rest Ann 4h")
    assert "Ann is no longer fatigued" in gm.players_see()


def test_a_hidden_fighter_leaves_no_gap_in_the_fight(gm):
    gm("secret npc Spy", "effect Spy Quick +1 for=5s", "fight Spy, Ann, Orc dice=+4,+2,0")
    assert gm.view("players").fight == "Round 1 · Ann’s turn"
    gm("next", "next", "next", "effect Spy stunned", "fight end")
    seen = gm.players_see()
    assert "Spy" not in seen
    assert all(line in seen for line in ("Order: Ann, Orc", "Round 2", "The fight ends"))


def test_a_revealed_character_shows_whole(gm):
    gm("secret npc Spy: hurt 1", "reveal Spy")
    assert gm.pane("party", "players")[-1] == "Spy □□□ ■ □ □ □ Hurt"


def test_a_hidden_fighters_tactics_side_distance_and_plans_show_nowhere(gm):
    gm("secret npc Spy: Bow Great, Stealth Good, gun Bow +2", "fight Ann, Spy, Orc dice=+2,+1,0")
    before = gm.players_see()
    gm("tactics Spy: attack weakest", "tactics Ann: attack Spy", "set Spy: distance far, side party")
    gm("set Spy: side foes", "plan Spy: attack Ann", "unset Spy: Stealth")
    assert gm.players_see() == before
    gm("round", "round")
    assert not [word for word in ("Spy", "tactics", "closer") if word in gm.players_see()]


def test_unset_refuses_a_stranger_and_what_a_hidden_sheet_lacks(gm):
    gm("secret npc Spy: Knife Good")
    assert "Nobody" in gm.refuses("unset Nobody: Sword") and "Knife" in gm.refuses("unset Spy: Bow")


def test_a_warning_is_for_the_gm(gm):
    assert "The GM overruled" in gm("effect Ann unconscious", "force attack Ann Orc").text
    assert "overruled" not in gm.players_see()
