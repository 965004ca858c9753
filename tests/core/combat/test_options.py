"""Pawns, all-out attack and defence, the damage roll, wound levels, and gifts with numbers."""

import icepool
import pytest

from fudge_rules.core.combat.damage_roll import limited
from fudge_rules.core.display.fight_panel import plan_of
from tests.playing import Sitting

FOUR_DF = 4 @ icepool.Die([-1, 0, 1])
WOUNDS = ("Scratch", "Hurt", "Very Hurt", "Incapacitated", "Near Death")
CAST = ("pc Kara: Sword Good, weapon Sword +2, fudge points 2", "npc Guard: Spear Good, weapon Spear +1")


@pytest.fixture
def gm(tmp_path):
    with Sitting(tmp_path / "campaign") as gm:
        gm(*CAST)
        yield gm


def marks(gm, name):
    return {box: count for box, count in gm.show(name)["wounds"].items() if count}


def blows(facts):
    return [(hit["by"], hit["damage"], hit["wound"]) for hit in facts["hits"]]


def wounds_dealt(ours, theirs, total):
    """The chance of each wound of an exchange between Kara and the Guard, by icepool."""

    def wound(mine, other, luck):
        degree = abs(mine - other)
        name, factor, best = ("Guard", 2, mine) if mine > other else ("Kara", 1, other)
        if not degree or best < -2:
            return ""
        damage = 1 if degree == 1 else total(factor + degree, luck)
        return f"{name} {WOUNDS[min((damage - 1) // 2, 4)]}" if damage > 0 else ""

    die = icepool.map(wound, ours + 1, theirs + 1, FOUR_DF)
    return {stake: float(die.probability(stake)) for stake in die if stake}


@pytest.mark.parametrize(
    ("rule", "theirs", "total"),
    [
        ("damage-roll 4dF", FOUR_DF, lambda damage, luck: damage + luck),
        ("damage-roll limited", FOUR_DF, lambda damage, luck: max(1, damage + min(luck, damage))),
        ("npc-dice none", icepool.Die([0]), lambda damage, luck: damage),
    ],
)
def test_the_odds_of_an_exchange_agree_with_icepool(gm, rule, theirs, total):
    stakes = gm.facts(f"rule {rule}", "odds attack Kara vs Guard")["stakes"]
    assert stakes == pytest.approx(wounds_dealt(FOUR_DF, theirs, total))


def test_the_panel_counts_the_foes_dice_and_an_all_out_attack(gm):
    gm("rule npc-dice none", "fight Kara, Guard", "engage Kara vs Guard all-out=Kara")
    (bout,) = plan_of(gm.game, "gm").bouts
    assert bout.chances == pytest.approx((50 / 81, 31 / 81)) and "all-out attack" in bout.note


@pytest.mark.parametrize(
    ("damage", "rolled", "total"), [(2, 4, 4), (2, -4, 1), (5, -2, 3), (0, 3, 1), (-2, 1, -1), (0, -1, -1)]
)
def test_a_limited_roll_keeps_to_its_bounds(damage, rolled, total):
    assert limited(damage, rolled) == total


def test_a_graze_has_no_damage_roll(gm):
    gm("rule damage-roll 4dF")
    assert "makes 2 rolls" in gm.refuses("attack Kara vs Guard dice=+1,0,+4")


def test_the_damage_roll_is_shown_and_outlives_an_amendment(gm):
    gm("rule damage-roll 1dF", "fight Kara, Guard")
    assert "−1 damage roll [−1] = 3" in gm("round dice=+2,0,-1").text
    assert blows(gm.facts("amend round Kara +1")) == [("Kara", 4, "hurt")]
    assert blows(gm.facts("fudge Kara +1")) == [("Kara", 5, "very_hurt")]


def test_where_only_players_roll_they_are_asked_for_the_damage_that_they_take(tmp_path):
    with Sitting(tmp_path / "asking", in_app=True) as gm:
        gm(*CAST, "rule player-dice ask", "rule npc-dice none", "rule damage-roll 4dF")
        question = gm.table.answer(gm("attack Guard vs Kara").question, "-2").question
        assert question.call.label == "Kara: the damage roll, for the blow taken"
        assert gm.table.answer(question, "++00").facts["damage"] == 5


@pytest.mark.parametrize(
    ("options", "dice", "expected"),
    [
        ("all-out=Kara", "0,+1", [("Guard", 3, "scratch")]),
        ("all-out=Kara,Guard", "0,0", [("Kara", 5, "hurt"), ("Guard", 4, "scratch")]),
        ("all-out=Guard", "+3,0", [("Kara", 6, "very_hurt")]),
        ("guard=Kara", "+4,-4", []),
        ("guard=Kara", "-2,+2", [("Guard", 3, "hurt")]),
        ("guard=Guard all-out=Kara", "-4,+4", []),
    ],
)
@pytest.mark.parametrize(
    "lines", [["attack Kara vs Guard {} {}"], ["round {} {}"], ["engage Kara vs Guard {}", "round {1}"]]
)
def test_all_out_attack_and_defence(gm, options, dice, expected, lines):
    gm("fight Kara, Guard")
    assert blows(gm.facts(*(line.format(options, f"dice={dice}") for line in lines))) == expected


def test_all_out_is_for_one_round_and_can_be_amended_in(gm):
    gm("fight Kara, Guard", "round dice=+1,0")
    assert blows(gm.facts("amend attack Kara vs Guard all-out=Kara")) == [("Kara", 5, "very_hurt")]
    assert "all-out" not in gm("round dice=0,+2").text


def test_all_out_needs_a_fighter_of_the_exchange(gm):
    gm("pc Mira")
    assert "not in that exchange" in gm.refuses("attack Kara vs Guard all-out=Mira")
    assert "both" in gm.refuses("attack Kara vs Guard all-out=Kara guard=Kara")
    gm("fight Kara, Guard")
    assert "Mira" in gm.refuses("round all-out=Mira") and "Mira" in gm.refuses("round guard=Mira")


@pytest.mark.parametrize(
    ("wounds", "left"),
    [
        (["Scratch"] * 5, {}),
        (["Hurt"], {"hurt": 1}),
        (["Hurt", "Hurt"], {"hurt": 1, "incapacitated": 1}),
        (["Near Death"], {"incapacitated": 1}),
    ],
)
@pytest.mark.parametrize("made_later", [False, True])
def test_a_pawn_is_unhurt_hurt_or_out(gm, wounds, left, made_later):
    lines = [f"wound Guard {wound}" for wound in wounds[: 3 if made_later else None]]
    gm(*([*lines, "set Guard: pawn"] if made_later else ["set Guard: pawn", *lines]))
    assert marks(gm, "Guard") == left and "dying" not in gm.show("Guard")["conditions"]


def test_a_pawn_has_a_shorter_track_until_unset(gm):
    gm("set Guard: pawn", "wound Guard Very Hurt")
    assert "··· □ · ■ ·" in gm.pane("party")[-1] and "·" not in gm.pane("party", "players")[-1]
    gm("unset Guard: pawn")
    assert marks(gm, "Guard") == {"very_hurt": 1}


def test_a_pawn_can_shift_shape(gm):
    gm("set Guard: pawn, Shape-shifting Terrible, fault Werewolf")
    assert 0 < gm.facts("odds shift Guard wolf")["chance"] < 1
    assert gm("shift Guard wolf vs Terrible-9 auto").entry


def test_wound_levels_hold_for_blows_grazes_and_help(gm):
    gm("rule damage-levels 2,5,8,11,14", "set Kara: Strength Legendary")
    assert gm.facts("wound Guard 1")["wound"] is None
    assert gm.facts("attack Kara vs Guard dice=+1,0")["wound"] == "scratch"
    assert gm.facts("attack Kara vs Guard dice=+2,0")["wound"] == "very_hurt"
    assert "8–10" in gm("help wound track").text and "from 8 Hurt" in gm("help combat").text
    assert "rising" in gm.refuses("rule damage-levels 1,3,3,7,9")


@pytest.mark.parametrize(
    ("weapon", "rolled"), [("weapon Longbow +2", -1), ("gun Musket +3", -1), ("weapon Axe +2", 1)]
)
def test_dodging_a_shot_may_be_harder(gm, weapon, rolled):
    gm("rule dodge-missiles -2", "set Kara: Dodge Good", f"npc Foe: Combat Fair, {weapon}")
    assert gm.facts("attack Foe Combat vs Kara Dodge oneway dice=0,0")["against"] == rolled


@pytest.mark.parametrize(
    ("items", "armour"),
    [
        ("gift Tough Hide", 1),
        ("gift Tough Hide +3", 3),
        ("power Toughness (-2 to damage)", 2),
        ("gift Tough Hide, armor Tough Hide +2", 2),
        ("gift Toughness of Mind", 0),
    ],
)
def test_a_hide_is_armour(gm, items, armour):
    gm("rule book-gifts on", f"set Guard: {items}")
    assert gm.facts("attack Kara vs Guard dice=+4,0")["damage"] == 6 - armour


@pytest.mark.parametrize(
    ("item", "penalties"),
    [
        ("gift High Pain Threshold", [0, 0, -1]),
        ("fault Low Pain Threshold", [0, -2, -3]),
        ("gift Immune to Pain (no penalties due to wounds)", [0, 0, 0]),
    ],
)
def test_pain_changes_the_wound_penalty(gm, item, penalties):
    gm("rule book-gifts on", f"set Kara: {item}")
    assert [gm.facts(f"wound Kara {wound}", "show Kara")["penalty"] for wound in WOUNDS[:3]] == penalties


def test_reflexes_healing_and_resistance(gm):
    gm("rule book-gifts on", "set Guard: gift Combat Reflexes, gift Rapid Healing, gift Magic Resistance")
    assert gm.facts("fight Kara, Guard dice=0,0")["order"] == ["Guard", "Kara"]
    gm("fight end", "wound Guard, Kara Hurt", "rest Guard, Kara 84h")
    assert (marks(gm, "Guard"), marks(gm, "Kara")) == ({}, {"hurt": 1})
    gm("set Kara: Create Image Good")
    assert "+3 Magic Resistance" in gm("cast Kara Create Image Fair vs Guard Willpower dice=+2,0").text


def test_with_the_rule_off_they_do_nothing_and_the_sheet_says_so(gm):
    gm("pc Ines: Karate Good, gift Tough Hide")
    assert "Tough Hide and Karate as a martial art, until" in gm("show Ines").text
    assert gm.facts("attack Ines vs Guard dice=+3,0")["damage"] == 2


def test_a_fudge_point_lightens_the_worst_wound(gm):
    assert "no wound" in gm.refuses("fudge Kara wound")
    gm("wound Kara Near Death", "wound Kara Hurt", "fudge Kara wound")
    assert marks(gm, "Kara") == {"hurt": 1, "incapacitated": 1}
    assert gm.show("Kara")["conditions"] == ["incapacitated"]
    gm("fudge Kara wound", "award Kara points=1")
    assert "would stay Very Hurt" in gm.refuses("fudge Kara wound")


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("attack Kara all-out vs Guard", "all-out=Kara"),
        ("attack Kara vs Guard all out", "all-out=Guard"),
        ("engage Kara all-out defence vs Guard", "guard=Kara"),
        ("round Kara guarding", "guard=Kara"),
        ("round Kara all-out", "all-out=Kara"),
    ],
)
def test_an_all_out_order_is_never_rolled_as_an_untrained_skill(gm, line, fix):
    gm("fight")
    assert fix in gm.refuses(line)


@pytest.mark.parametrize(
    ("topic", "words"), [("damage roll", "damage-roll"), ("book-gifts", "Rapid Healing")]
)
def test_help_finds_an_option_with_or_without_its_hyphen(gm, topic, words):
    assert words in gm(f"help {topic}").text
