import pytest

# The effect, and so each of the Hawk's traits, is Good. This blow is Hurt.
HAWK = "psi Rat Phantasm vs Kara name=Hawk dice=0,0"
BLOW = "attack Hawk Fighting vs Kara Sword dice=+2,0"


def wounds(gm, name="Kara"):
    return {box: count for box, count in gm.show(name)["wounds"].items() if count}


def test_the_illusion_has_every_trait_at_the_effect_less_one_for_each_extra_target(gm):
    assert gm.facts("psi Oach Phantasm vs Newt, Rat name=Hawk dice=0,0,+1")["effects"] == {
        "Newt": 2,
        "Rat": None,
    }
    assert gm.facts("roll Hawk Screeching dice=0")["rolled"] == 2
    assert gm.pane("spells") == ["Oach Hawk effect Great, Newt deceived Phantasm"]


def test_nothing_appears_if_everyone_resists(gm):
    gm("psi Oach Phantasm vs Newt name=Hawk dice=0,+1")
    gm.refuses("show Hawk")


@pytest.mark.parametrize(
    "line", ["drop Rat Hawk", "remove Hawk", "remove Rat", "doubt Kara dice=+3", "end Kara deceived"]
)
def test_its_wounds_vanish_with_it_and_real_ones_stay(gm, line):
    gm(HAWK, BLOW, "wound Kara Hurt")
    assert wounds(gm) == {"hurt": 1, "very_hurt": 1}
    gm(line)
    assert wounds(gm) == {"hurt": 1}
    assert gm.pane("spells") == []
    assert "Hawk fades away" in gm.players_see()
    gm("undo")
    assert wounds(gm) == {"hurt": 1, "very_hurt": 1}


@pytest.mark.parametrize(("setup", "lasts"), [("rule phantasm-faint", 600), ("rule phantasm-faint 1m", 60)])
def test_a_victim_who_falls_loses_the_wounds_and_stays_unconscious(gm, setup, lasts):
    gm(setup, HAWK, "attack Hawk Fighting vs Kara Sword dice=+4,-4", f"advance {lasts - 1}s")
    assert (wounds(gm), gm.show("Kara")["conditions"]) == ({}, ["unconscious"])
    assert gm.facts("advance 1s", "show Kara")["conditions"] == []


def test_the_dead_lose_the_wounds_and_do_not_faint(gm):
    gm(HAWK, BLOW, "effect Kara dead")
    assert (wounds(gm), gm.show("Kara")["conditions"]) == ({}, ["dead"])


def test_it_cannot_wound_one_who_does_not_believe_in_it(gm):
    gm(HAWK, "attack Hawk Fighting vs Newt Bite dice=+4,-4")
    assert (wounds(gm, "Newt"), gm.show("Newt")["conditions"]) == ({}, [])


def test_each_victim_doubts_against_their_own_effect(gm):
    gm("psi Oach Phantasm vs Newt, Rat name=Hawk dice=0,0,-1")
    assert gm.facts("odds doubt Rat")["chance"] == pytest.approx(5 / 81)
    assert gm.facts("doubt Rat dice=+2")["success"] is False
    assert gm.facts("doubt Newt dice=+2")["success"] is True
    assert "Hawk (effect Superb)" in gm("show Rat").text
    assert "no such illusion" in gm.refuses("doubt Newt")


def test_an_illusion_that_fades_on_its_own_turn_skips_nobody(gm):
    gm(HAWK, "fight Hawk, Kara, Rat dice=+2,+1,0", "doubt Kara dice=+4")
    assert gm.facts("next") == {"round": 1, "turn": "Kara"}


def test_a_secret_phantasm_is_hidden(gm):
    gm(f"secret {HAWK}", "drop Rat Hawk")
    assert "Hawk" not in gm.players_see()


def test_an_illusion_is_on_its_makers_side(gm):
    gm(HAWK, "psi Oach Phantasm vs Newt name=Owl dice=0,0")
    assert (gm.show("Hawk")["side"], gm.show("Owl")["side"]) == ("foes", "party")
