import pytest

START = 8 * 3600


@pytest.mark.parametrize(("line", "state"), [("dice=0", "open"), ("dice=-1", None), ("vs Good dice=0", None)])
def test_inducing_takes_a_minute_win_or_lose(gm, line, state):
    assert gm.facts(f"shift Ulf bear {line}")["state"] == state
    assert gm.game.now == START + 60


@pytest.mark.parametrize(("rule", "when"), [("note none", "11:01"), ("rule induce-wait 1h", "09:01")])
def test_a_failed_induction_means_a_wait(gm, rule, when):
    gm(rule, "shift Ulf bear dice=-1")
    assert f"day 1 at {when}" in gm.refuses("shift Ulf owl")
    assert gm.facts(f"advance to {when}", "shift Ulf bear dice=0")["success"]


def test_the_totem_helps_with_its_own_form_only(gm):
    gm("set Ulf: totem Bear")
    assert gm.facts("resist Ulf bear dice=0")["rolled"] == 1
    assert gm.facts("resist Ulf frog dice=0")["rolled"] == 0
    assert gm.facts("shift Ulf dice=0")["rolled"] == 1
    assert gm.facts("shift dice=2")["rolled"] == 3
    assert gm.facts("set Ulf: totem Human", "revert Ulf dice=0")["rolled"] == 0


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("shift", "Nobody is changing"),
        ("shift Ulf", "Into what"),
        ("revert Ulf", "human form already"),
        ("resist Ulf human", "human form already"),
        ("shift Kara bear", "no Shape-shifting"),
    ],
)
def test_what_inducing_refuses(gm, line, reason):
    gm("pc Kara")
    assert reason in gm.refuses(line)


def test_the_skill_may_be_spelt_without_its_hyphen(gm):
    assert gm.facts("pc Kara: Shapeshifting Great", "shift Kara bear dice=0")["rolled"] == 2


@pytest.mark.parametrize(("die", "state"), [(2, None), (1, "open")])
def test_one_without_the_skill_resists_at_poor(gm, die, state):
    assert gm.facts("pc Kara", f"resist Kara frog dice={die}")["state"] == state
    assert gm.game.now == START + 60


def test_a_change_played_out_is_still_a_failure_to_resist(gm):
    facts = gm.facts("resist Ulf frog auto dice=-1,3")
    assert (facts["success"], facts["rolled"], facts["state"]) == (False, -1, "done")


def test_in_a_fight_inducing_takes_its_minute_in_rounds(gm):
    gm("fight Ulf dice=0", "shift Ulf bear dice=0")
    for _ in range(11):
        gm("next")
        assert "still inducing" in gm.refuses("shift")
    assert gm.facts("next", "shift dice=0")["points"] == 2
    assert gm.game.now == START + 60


def test_a_house_rule_makes_inducing_one_turn(gm):
    gm("rule induce-in-rounds off", "fight Ulf dice=0", "shift Ulf bear dice=0", "next")
    assert gm.facts("shift dice=0")["points"] == 2


def test_the_rest_of_the_minute_passes_when_the_fight_ends_first(gm):
    gm("fight Ulf dice=0", "shift Ulf bear dice=0", "fight end", "shift dice=0")
    assert gm.game.now == START + 55 + 10


@pytest.mark.parametrize("line", ["shift Ulf bear auto dice=-4", "resist Ulf frog auto dice=4"])
def test_a_fight_refuses_auto_however_the_dice_fall(gm, line):
    gm("fight Ulf dice=0")
    assert "leave out “auto”" in gm.refuses(line)


def test_a_character_who_is_away_does_not_change(gm):
    gm("pc Kara", "shift Ulf bear dice=0", "away party")
    assert "back Ulf" in gm.refuses("shift")
    assert "back Kara" in gm.refuses("resist Kara frog")


@pytest.mark.parametrize(
    ("topic", "words"),
    [
        ("changing shape", "five points"),
        ("strain", "third-last"),
        ("werewolf", "resisting is −1"),
        ("kitsune", "muzzle"),
        ("wolf shape", "Bite +1"),
    ],
)
def test_help_covers_the_rules(gm, topic, words):
    assert words in gm(f"help {topic}").text
