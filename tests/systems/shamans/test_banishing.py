import pytest


@pytest.mark.parametrize(("dice", "plane", "host"), [("0,0", "astral", None), ("0,1", "physical", "Kara")])
def test_banishing_needs_a_win_and_ends_a_possession(gm, dice, plane, host):
    gm("set Imp: host Kara", f"banish Bob Imp dice={dice}")
    assert (gm.show("Imp")["plane"], gm.show("Imp")["host"]) == (plane, host)


def test_each_shaman_gets_one_try_a_day_at_each_spirit(gm):
    gm("set Kara: Banish Spirit Fair", "summon Bob Gale", "banish Bob Imp dice=-4,0")
    assert "again on day 2 at 08:00" in gm.refuses("banish Bob Imp")
    gm("banish Kara Imp dice=-4,0", "banish Bob Gale dice=-4,0", "advance 1d", "banish Bob Imp dice=0,0")


def test_the_wait_is_a_house_rule(gm):
    gm("rule banish-wait 1h", "banish Bob Imp dice=-4,0")
    assert "day 1 at 09:00" in gm.refuses("banish Bob Imp")


@pytest.mark.parametrize(
    ("line", "reason"), [("banish Kara Imp", "no Banish"), ("banish Bob Gale", "already")]
)
def test_it_takes_the_skill_and_a_spirit_that_is_here(gm, line, reason):
    assert reason in gm.refuses(line)


def test_a_disease_is_a_possession_and_banishing_cures_it(gm):
    gm("spirit Ague: Power Good, class disease, plane physical", "possess Ague Kara dice=0,0")
    assert "ill with Ague" in gm.pane("party")[1]
    assert "Kara is cured of Ague" in gm("banish Bob Ague dice=1,0").text


def test_the_odds_of_banishing_are_those_of_an_opposed_roll(gm):
    assert gm.facts("odds banish Bob Imp")["chance"] == pytest.approx(3834 / 6561)
