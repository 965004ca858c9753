"""3d6, 4d6 and d100 as they are thrown, and a table at which only the players roll."""

import icepool
import pytest

from fudge_rules.core.fudge_dice import DICE_SETS
from fudge_rules.engine.dice import chances
from tests.playing import Sitting

DF = icepool.Die([-1, 0, 1])


@pytest.fixture(autouse=True)
def table(gm):
    gm("pc Ines: Sabre Fair, Willpower Fair", "npc Pike: Club Good")


@pytest.mark.parametrize(
    ("dice", "given", "natural"),
    [
        ("3d6", "sum=13", 1),
        ("3d6", "sum=4", -4),
        ("3d6", "sum=4 5 4", 1),
        ("3d6", "sum=+2", 2),
        ("3d6", "dice=4", 4),
        ("3d6", "dice=5", -3),
        ("3d6", "dice=++0-", 1),
        ("d100", "sum=00", 4),
        ("d100", "sum=01", -4),
        ("d100", "sum=3", -3),
        ("d100", "dice=3", 3),
        ("d100", "dice=100", 4),
        ("4d6", "sum=2415", -1),
        ("4d6", "sum=5 6 6 6", 5),
        ("4d6", "dice=3443", 0),
        ("4d6", "dice=5", 5),
        ("4d6", "dice=-5", -5),
        ("4dF", "sum=2", 2),
    ],
)
def test_dice_are_read_as_thrown(gm, dice, given, natural):
    assert gm.facts(f"rule dice {dice}", f"roll Ines Sabre {given}")["rolled"] == natural
    assert gm.facts("amend roll Ines Sabre +1")["rolled"] == natural + 1


@pytest.mark.parametrize(
    ("dice", "given", "reason"),
    [
        ("3d6", "sum=2", "3 to 18"),
        ("3d6", "sum=00", "3 to 18"),
        ("3d6", "dice=19", "3 to 18"),
        ("3d6", "dice=+5", "−4 to +4"),
        ("3d6", "sum=9 dice=0", "both"),
        ("3d6", "sum=9,9", "sum= gives 2 results"),
        ("d100", "sum=101", "1 to 100"),
        ("4d6", "sum=13", "not added up"),
        ("4d6", "sum=2417", "not added up"),
        ("4dF", "sum=13", "cannot give 13"),
    ],
)
def test_what_the_dice_cannot_show_is_refused(gm, dice, given, reason):
    gm(f"rule dice {dice}")
    assert reason in gm.refuses(f"roll Ines Sabre {given}")


def test_the_log_shows_what_a_sum_counts_as(gm):
    assert "[13 → +1] = Good" in gm("rule dice 3d6", "roll Ines Sabre sum=13").text


def test_a_round_takes_a_players_sum(gm):
    gm("rule dice 3d6", "fight Ines, Pike")
    assert "[4 → −4]" in gm("round Ines rolls 4").text


def test_a_player_who_is_asked_answers_as_thrown(tmp_path):
    with Sitting(tmp_path / "asking", in_app=True) as gm:
        gm("pc Ines: Sabre Fair", "rule player-dice ask")
        for dice, answer, natural in (("d100", "00", 4), ("4d6", "2 4 3 5", 2), ("3d6", "0", 0)):
            question = gm(f"rule dice {dice}", "roll Ines Sabre").question
            assert gm.table.answer(question, answer).facts["rolled"] == natural


def test_the_odds_of_4d6_agree_with_icepool(gm):
    least = icepool.d6.lowest(2)
    expected = icepool.map(lambda plus, minus: (plus < minus) * plus - (minus < plus) * minus, least, least)
    assert chances(DICE_SETS["4d6"]) == pytest.approx(
        {n: float(expected.probability(n)) for n in range(-5, 6)}
    )
    chance = gm.facts("rule dice 4d6", "odds roll Ines Sabre vs Great")["chance"]
    assert chance == pytest.approx((144 + 63 + 20 + 3) / 1296)


def test_with_4d6_a_five_is_a_critical_too(gm):
    assert gm.facts("rule dice 4d6", "roll Ines Sabre dice=-5")["critical"] == "failure"


def test_a_foe_without_dice_takes_no_place_among_the_real_dice(gm):
    reply = gm("rule npc-dice none", "roll Pike Club +1 vs Ines Sabre dice=+3")
    assert (reply.facts["rolled"], reply.facts["winner"]) == (2, "Ines")
    assert "Pike: Club Good +1 situation = Great" in reply.text
    assert gm.facts("roll Pike Club vs Ines Sabre got Poor")["against"] == -2
    assert "makes 1 roll" in gm.refuses("roll Ines Sabre vs Pike Club dice=0,0")
    gm("fight Ines, Pike")
    assert "rolls no dice" in gm.refuses("round Pike rolls +1")


@pytest.mark.parametrize(("rule", "count"), [("none", 0), ("1dF", 1), ("2dF", 2)])
def test_the_odds_follow_the_foes_dice(gm, rule, count):
    expected = (count @ DF + 1 < 4 @ DF).probability(True)
    odds = gm.facts(f"rule npc-dice {rule}", "odds roll Ines Sabre vs Pike Club")
    assert odds["chance"] == pytest.approx(float(expected))


def test_a_contest_that_no_dice_can_end_is_refused(gm):
    gm("rule npc-dice none", "npc Hag: Willpower Fair, power Astral Projection", "spirit Imp: Power Fair")
    assert "rolls" in gm.refuses("force control Hag Imp auto")


@pytest.mark.parametrize("rule", ["npc-dice none", "npc-dice 1dF", "dice 4d6"])
@pytest.mark.parametrize("form", ["html", "md", "csv"])
def test_such_rolls_are_in_the_recap(gm, tmp_path, rule, form):
    gm(f"rule {rule}", *["roll Ines Sabre vs Pike Club"] * 6, f"export {form} to={tmp_path / 'recap'}.{form}")
    assert "Sabre" in (tmp_path / f"recap.{form}").read_text("utf-8")
