import pytest


@pytest.fixture(autouse=True)
def table(gm):
    gm(
        "pc Mira: Climbing Good, Psyche Great, Stealth Fair",
        "pc Tove: Climbing Poor",
        "npc Orc: Perception Good, Will Mediocre, Climbing Fair",
    )


@pytest.mark.parametrize(
    ("line", "rolled", "margin", "success"),
    [
        ("roll Mira Climbing dice=0", 1, 1, True),
        ("roll Mira Climbing vs Great dice=+1", 2, 0, True),
        ("roll Mira Climbing -1 vs Great dice=+1", 1, -1, False),
        ("roll Mira Climbing dice=++0-", 2, 2, True),
        ("roll Mira Climbing dice=0000", 1, 1, True),
        ("roll Mira Climbing vs Superb+2 dice=+4", 5, 0, True),
        ("roll Mira Climbing vs Legendary+1 dice=+3", 4, -1, False),
        ("roll Mira Strength dice=0", 0, 0, True),
        ("roll Mira Juggling dice=0", -2, -2, False),
        ("roll Mira Willpower dice=0", 2, 2, True),
        ("roll Good +1 vs Superb dice=+1", 3, 0, True),
        ("roll dice=-1", -1, -1, False),
    ],
)
def test_a_roll_is_trait_plus_modifiers_plus_dice_and_a_tie_succeeds(gm, line, rolled, margin, success):
    facts = gm.facts(line)
    assert (facts["rolled"], facts["margin"], facts["success"]) == (rolled, margin, success)


def test_the_log_names_each_modifier_once(gm):
    gm("wound Mira Hurt", "effect Mira Blessed +2")
    assert gm("roll Mira Climbing -1 vs Great dice=++0-").text.splitlines() == [
        "Mira rolls Climbing, Great: just succeeds",
        "  Climbing Good −1 Hurt +2 Blessed −1 situation [+ + 0 −] = Great vs Great",
    ]


def test_a_result_and_its_difficulty_are_counted_from_the_same_level(gm):
    assert "= Superb+2 vs Superb+4" in gm("roll Mira Climbing vs Legendary+3 dice=+4").text


def test_a_result_below_the_ladder_is_counted_from_terrible(gm):
    assert "Terrible−1" in gm("roll Tove Climbing dice=-2").text


@pytest.mark.parametrize(("natural", "critical"), [(4, "success"), (3, None), (-4, "failure")])
def test_a_natural_four_is_flagged_and_changes_nothing(gm, natural, critical):
    facts = gm.facts(f"roll Mira Climbing dice={natural}")
    assert (facts["critical"], facts["rolled"]) == (critical, 1 + natural)


def test_a_slip_is_refused_with_the_suggestion_and_quotes_insist(gm):
    assert gm.offered("roll Mira Climbng")[0] == "roll Mira Climbing"
    assert "Poor (untrained)" in gm('roll Mira "Climbng" dice=0').text


def test_a_supernatural_skill_has_no_default(gm):
    assert "no default" in gm.refuses("roll Mira Create Image")
    assert "overruled" in gm("force roll Mira Create Image dice=0").text


def test_a_role_is_filled_by_a_house_rule_or_by_the_sheet(gm):
    gm("set Tove: Grit Superb, Guts Good", "rule will-names Willpower, Guts")
    assert gm.facts("roll Tove Willpower dice=0")["rolled"] == 1
    assert gm.facts("set Tove: role will Grit", "roll Tove Willpower dice=0")["rolled"] == 3


@pytest.mark.parametrize(
    ("rest", "winner", "margin"),
    [
        ("Stealth vs Orc Perception dice=+3,0", "Mira", 2),
        ("Stealth vs Orc Perception dice=+1,0", None, 0),
        ("Stealth +1 vs Orc Perception +2 dice=0,0", "Orc", -2),
        ("Climbing vs Orc dice=0,0", "Mira", 1),
        ("Psyche vs Orc dice=0,0", "Mira", 3),
        ("Climbing vs Orc min=Great dice=0,0", None, 1),
        ("Climbing vs Orc min=Great dice=+1,0", "Mira", 2),
    ],
)
def test_an_opposed_roll_goes_to_the_higher_result_that_reaches_the_minimum(gm, rest, winner, margin):
    facts = gm.facts(f"roll Mira {rest}")
    assert (facts["winner"], facts["margin"], facts["success"]) == (winner, margin, winner == "Mira")


def test_each_of_a_side_is_compared_with_the_best_of_the_other(gm):
    text = gm("roll party Climbing vs Orc dice=0,0,0").text
    assert text.startswith("Mira beats Orc by 1\nOrc beats Tove by 2")


def test_a_group_rolls_in_order_and_is_tallied(gm):
    reply = gm("roll party Climbing dice=0,+1")
    assert (reply.facts["results"], reply.facts["succeeded"]) == ({"Mira": 1, "Tove": -1}, ["Mira"])
    assert "1 of 2 succeeds" in reply.text


def test_a_group_rolls_without_its_fallen(gm):
    gm("wound Tove Incapacitated")
    assert gm.facts("roll party Climbing dice=0")["results"] == {"Mira": 1}
    assert "cannot act" in gm.refuses("roll Tove Climbing")


def test_the_unconscious_still_make_a_roll_demanded_of_them(gm):
    assert gm.facts("effect Orc unconscious", "roll Mira Psyche vs Orc dice=0,+4")["winner"] == "Orc"


@pytest.mark.parametrize(("line", "fix"), [("away Orc", "back Orc"), ("effect Orc dead", "end Orc dead")])
def test_the_absent_and_the_dead_oppose_nobody(gm, line, fix):
    gm(line)
    assert fix in gm.refuses("roll Mira Climbing vs Orc")


@pytest.mark.parametrize(
    ("line", "total"), [("4dF+1 dice=++0-", 2), ("2d6 - 1 dice=7", 6), ("d% - 1d4 + 2 dice=50,3", 49)]
)
def test_plain_dice_add_up(gm, line, total):
    assert gm.facts(f"roll {line}")["total"] == total


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("roll 101d6", "1 to 100 dice"),
        ("roll 60d6+60d6", "1 to 100 dice"),
        ("roll 0d6", "1 to 100 dice"),
        ("roll 1d1", "2 to 1000 sides"),
        ("roll 1d0", "2 to 1000 sides"),
        ("roll 2d6 dice=13", "from 2 to 12"),
        ("roll Mira Climbing dice=5", "from −4 to +4"),
        ("roll Mira Climbing dice=0,0", "Drop the last 1"),
        ("roll Mira Climbing vs Mira", "both sides"),
    ],
)
def test_a_roll_that_cannot_be_made_is_refused(gm, line, why):
    assert why in gm.refuses(line)


def test_real_dice_are_results_whatever_dice_the_table_uses(gm):
    assert gm.facts("rule dice 3d6", "roll Mira Climbing dice=-4")["rolled"] == -3


def test_an_untrained_trait_is_spelled_as_on_another_sheet(gm):
    reply = gm("npc Newt: Falconry Fair", "roll mira falconry dice=0")
    assert "Falconry Poor (untrained)" in reply.text


def test_a_label_may_begin_with_against(gm):
    gm("pc Ola")
    assert "(against the poison)" in gm("roll Ola Willpower: against the poison vs Good").text
