import pytest


@pytest.fixture(autouse=True)
def varg(gm):
    gm("pc Varg: fault Werewolf")


def is_shifting(gm, name="Varg"):
    return "shifting" in gm.show(name)["conditions"]


@pytest.mark.parametrize(("die", "shifting"), [(3, False), (2, True)])
def test_the_full_moon_stops_the_clock_and_is_resisted_at_minus_one(gm, die, shifting):
    assert gm.facts(f"advance 20d dice={die}")["stopped"]
    assert (gm.game.now, is_shifting(gm)) == (15 * 86400, shifting)
    assert [each.when for each in gm.view().coming] == ["day 44 00:00"]


@pytest.mark.parametrize(("last_turn", "form"), [("shift", "wolf"), ("shift Varg man-beast", "man-beast")])
def test_turns_under_a_full_moon_are_plus_one_and_any_may_pick_the_form(gm, last_turn, form):
    assert gm.facts("advance 20d dice=0", "shift dice=1")["points"] == 2
    gm(f"{last_turn} dice=2")
    assert gm.show("Varg")["form"] == form


def test_a_werewolf_shifts_at_will_without_the_skill(gm):
    assert gm.facts("shift Varg dice=2")["state"] == "open"
    assert [move.line for move in gm.view().panels[0].choices] == ["shift Varg wolf", "shift Varg man-beast"]


def test_a_first_wound_forces_the_change_at_once(gm):
    gm("wound Varg 1 dice=1")
    assert (gm.game.now, is_shifting(gm)) == (8 * 3600, True)


@pytest.mark.parametrize(
    "before",
    ["set Varg: scratch 1", "set Varg: form frog", "away Varg", "unset Varg: Werewolf", "effect Varg dead"],
)
def test_a_wound_forces_nothing_on_others(gm, before):
    assert "stirs the wolf" not in gm(before, "force wound Varg 1").text


def test_a_wound_from_strain_is_no_ordinary_wound(gm):
    assert "stirs" not in gm("resist Varg frog dice=0", "set Varg: strain 1", "shift dice=-4,4").text
    assert gm.show("Varg")["wounds"]["hurt"] == 1


@pytest.mark.parametrize(
    "before",
    [
        "set Varg: form wolf",
        "away Varg",
        "unset Varg: Werewolf",
        "effect Varg dead",
        "rule shape-shifting off",
    ],
)
def test_the_moon_passes_by_one_who_cannot_answer_it(gm, before):
    assert not gm.facts(before, "advance 20d")["stopped"]


def test_the_curse_follows_a_new_calendar(gm):
    gm("rule moon 8")
    assert [each.when for each in gm.view().coming] == ["day 6 00:00"]


def test_a_foe_who_resists_shows_the_players_nothing(gm):
    gm("npc Orc: gift Werewolf", "wound Orc 1 dice=4")
    assert "wolf form" not in gm.players_see()
    assert "calls Orc" not in gm.players_see()


def test_a_secret_curse_stays_secret_until_it_is_set_openly(gm):
    gm("hide Varg", "away Varg", "secret set Ulf: fault Werewolf", "wound Ulf 1 dice=0", "advance 20d dice=1")
    assert "wolf" not in gm.players_see().lower()
    gm("set Ulf: fault Werewolf")
    assert [each.text for each in gm.view("players").coming] == ["the full moon calls Ulf"]
