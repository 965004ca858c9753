import pytest

from fudge_rules.systems.shamans.controlling.control_steps import after_round


@pytest.mark.parametrize(
    ("bonus", "margin", "after"),
    [
        (2, 0, 2),
        (0, 1, 1),
        (1, 2, 2),
        (0, -2, -1),
        (3, -1, 0),
        (-2, 2, 0),
        (-2, 3, 0),
        (1, 4, 1),
        (-1, -3, -1),
    ],
)
def test_only_one_side_holds_a_bonus(bonus, margin, after):
    assert after_round(bonus, margin) == after


def test_a_round_takes_a_round_and_names_the_bonus(gm):
    gm("rule round 6s", "control Bob Gale dice=0,0")
    reply = gm("control dice=-2,0")
    assert "Willpower Great +1 bonus" in reply.text
    assert (reply.facts["margin"], reply.facts["bonus"], gm.game.now) == (0, 1, 8 * 3600 + 12)


@pytest.mark.parametrize(
    ("first", "second", "bonus"), [("0,0", "1,0", 3), ("-2,0", "3,0", 2), ("0,0", "-4,1", -2)]
)
def test_pressing_adds_two_to_whatever_bonus_the_winner_keeps(gm, first, second, bonus):
    gm(f"control Bob Gale dice={first}", f"control dice={second}")
    assert gm.facts("press")["bonus"] == bonus


def test_a_claim_adds_to_the_services_owed(gm):
    gm("bargain Bob Gale services=1", "control Bob Gale dice=3,0")
    assert gm.facts("claim")["services"] == 2
    assert gm.show("Gale")["services"] == 3


def test_a_spirit_that_claims_takes_the_body_and_stays(gm):
    gm("project Bob", "summon Bob Gale for=1h", "control Bob Gale dice=-3,2", "claim", "advance 40d")
    gale = gm.show("Gale")
    assert (gale["host"], gale["orders"], gale["plane"]) == ("Bob", 2, "physical")
    assert gm.show("Bob")["conditions"] == ["possessed"]


def test_a_spirit_may_only_break_free(gm):
    assert gm.facts("control Bob Gale dice=-3,2", "claim free")["orders"] == 0
    assert (gm.show("Gale")["host"], gm.pane("spirits")[0]) == (None, "Gale Good elemental loose")


@pytest.mark.parametrize(
    ("dice", "line", "reason"),
    [
        ("0,0", "claim", "by 3 or more"),
        ("0,0", "press", "by 3 or more"),
        ("0,0", "control Bob Imp", "another contest"),
        ("0,0", "control Kara Gale", "another contest"),
        ("0,0", "project Bob", "nobody may leave"),
        ("0,0", "summon Kara Gale", "nobody may leave"),
        ("0,0", "abandon", "Nobody may leave"),
        ("2,0", "control", "must choose"),
        ("2,0", "claim free", "for a spirit"),
    ],
)
def test_a_contest_goes_by_its_steps(gm, dice, line, reason):
    gm(f"control Bob Gale dice={dice}")
    assert reason in gm.refuses(line)


def test_auto_claims_at_the_first_chance(gm):
    facts = gm.facts("control Bob Gale auto dice=0,0,-2,0,2,0")
    assert (facts["state"], facts["rounds"], facts["services"]) == ("won", 3, 2)


def test_a_totems_kin_may_not_be_controlled(gm):
    gm("set Bob: totem Wolf", "set Gale: kin wolf")
    assert "kin to Bob’s totem" in gm.refuses("control Bob Gale")
    assert gm.facts("control Bob Gale force dice=0,0")["state"] == "open"


def test_in_a_fight_a_round_is_the_shamans_turn(gm):
    gm("fight Bob, Kara dice=1,0", "control Bob Gale dice=0,0")
    assert (gm.game.now, gm.pane("party")[0][:2]) == (8 * 3600, "1✓")
    assert not gm.view().panels
    assert "leave out “auto”" in gm.refuses("auto")
    assert gm.facts("control dice=2,0", "auto")["state"] == "won"


def test_with_two_contests_open_a_line_names_a_side(gm):
    gm("control Bob Gale dice=0,0", "control Kara Imp dice=0,0")
    assert "Bob or Kara" in gm.refuses("control")
    assert gm.facts("control Imp dice=3,0", "claim")["services"] == 1
    assert gm.show("Imp")["master"] == "Kara"


@pytest.mark.parametrize("line", ["remove Gale", "effect Gale dead", "effect Bob dead", "force abandon"])
def test_a_contest_can_end_with_no_winner(gm, line):
    gm("control Bob Gale dice=0,0")
    assert "ends with no winner" in gm(line).text
    assert gm.view().panels == ()


def test_a_contest_waits_for_a_side_that_is_away(gm):
    gm("control Bob Gale dice=0,0", "away Bob")
    assert "back Bob" in gm.refuses("control")
    assert gm.facts("back Bob", "control dice=0,0")["bonus"] == 2


def test_an_unconscious_shaman_struggles_on(gm):
    assert gm.facts("control Bob Gale dice=0,0", "effect Bob unconscious", "control dice=0,0")["rounds"] == 2


def test_the_gm_sets_the_bonus_by_hand(gm):
    gm("control Bob Gale dice=0,0", "set Gale: contest bonus 2")
    assert "Gale holds +2" in gm("show Bob").text
    assert gm.facts("control dice=0,0")["margin"] == -1


def test_a_fudge_point_can_turn_a_round_into_a_choice(gm):
    gm("set Bob: fudge points 1", "control Bob Gale dice=1,0", "fudge Bob +1")
    assert gm.facts("claim")["services"] == 1


@pytest.mark.parametrize(
    ("dice", "labels"),
    [
        ("2,0", ["Claim 1 service", "Press on at +2"]),
        ("-3,2", ["Gale claims the body and 2 orders", "Gale presses on at +2"]),
    ],
)
def test_the_panel_offers_the_winners_choice(gm, dice, labels):
    gm(f"control Bob Gale dice={dice}")
    gm.reopen()
    (panel,) = gm.view().panels
    assert panel.title == "Bob (Great) against Gale (Good) · round 1"
    assert [move.label for move in panel.choices] == labels


@pytest.mark.parametrize(
    ("dice", "typed", "full"),
    [
        ("0,0", "control", "control Bob"),
        ("0,0", "auto", "auto Bob"),
        ("0,0", "force abandon", "force abandon Bob"),
        ("+3,0", "claim", "claim Bob"),
        ("-3,+2", "press", "press Gale"),
    ],
)
def test_the_journal_names_the_contest_that_a_bare_verb_meant(gm, dice, typed, full):
    entry = gm(f"control Bob Gale dice={dice}", typed).entry
    assert gm.journal[entry].steps[0].line == full
