import pytest


@pytest.mark.parametrize(
    ("rest", "effect"),
    [
        ("dice=0", 3),
        ("vs Good dice=0", 2),
        ("vs Good dice=-1", None),
        ("+1 vs Good dice=-1", 2),
        ("vs Newt dice=0,0", 3),
        ("vs Newt dice=0,+1", None),
        ("vs Newt trait=Climbing dice=+1,0", 3),
    ],
)
def test_the_effect_is_psi_plus_the_margin_and_a_tie_beats_only_a_difficulty(gm, rest, effect):
    facts = gm.facts(f"psi Oach Levitate {rest}")
    assert (facts["effect"], facts["success"]) == (effect, effect is not None)


def test_one_roll_serves_for_several_targets(gm):
    assert gm.facts("psi Oach Levitate vs Newt, Rat dice=0,+1,-1")["effects"] == {"Newt": None, "Rat": 4}


def test_a_named_use_is_listed_until_it_is_dropped(gm):
    gm("psi Oach Levitate name=Float dice=0")
    assert gm.pane("spells") == ["Oach Float effect Superb Levitate"]
    gm("drop Oach Float")
    assert gm.pane("spells") == []


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("Kara Paralysis vs Newt", "set Kara: Paralysis"),
        ("Oach Blendng", "psi Oach Blending"),
        ("Oach Paralysis", "vs WHO"),
        ("Oach Blending vs Newt", "no use for “vs WHO”"),
        ("Oach Levitate touch", "no use for “touch”"),
        ("Oach Enthrall vs Oach", "own target"),
        ("Oach Power Bite", "spend Oach Power Bite"),
        ("Kara Telepathic Link", "set Kara: PSI"),
    ],
)
def test_a_line_that_makes_no_sense_is_refused_with_the_fix(gm, line, fix):
    assert fix in gm.refuses(f"psi {line}")


def test_a_target_who_is_away_is_refused(gm):
    gm("away Newt")
    assert "back Newt" in gm.refuses("psi Oach Enthrall vs Newt")


def test_what_a_power_starts_begins_after_the_time_given(gm):
    gm("psi Oach Psi Squeak vs Newt time=10m dice=0,0,0")
    assert gm.show("Newt")["conditions"] == ["unconscious"]


def test_completion_offers_powers_and_skills_but_no_attribute(gm):
    offers = gm.offers("psi Oach ")
    assert {"Paralysis", "Telepathic Link", "Levitate"} <= set(offers)
    assert "PSI" not in offers


def test_the_odds_against_a_will_leave_out_the_tie(gm):
    assert gm.facts("odds psi Oach Levitate -1 vs Newt")["chance"] == pytest.approx((6561 - 1107) / 2 / 6561)


def test_the_players_never_learn_what_a_foe_s_powers_are(gm):
    gm(
        "set Rat: Power Bite Good",
        "psi Rat Enthrall vs Kara dice=0,0",
        "psi Rat Phantasm vs Kara dice=0,0",
        "doubt Kara dice=-4",
        "psi Rat Communicate with=Kara dice=0",
        "psi Rat Higher Math damage dice=0",
        "psi Rat Blending dice=0",
        "spend Rat Power Bite 1",
    )
    # Oach, whose sheet the players know, has the same powers.
    seen = gm.players_see().partition("Rat joins")[2].lower()
    assert "apparition appears" in seen
    for word in (
        "enthrall",
        "phantasm",
        "deceived",
        "believes",
        "illusion",
        "linked",
        "math",
        "blend",
        "power bite",
    ):
        assert word not in seen
