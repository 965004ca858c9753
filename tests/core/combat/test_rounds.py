from random import Random

import pytest

from fudge_rules.core.characters import character
from fudge_rules.core.combat.pairing import able_fighters, is_hindered, paired, still_due
from fudge_rules.core.turn_order import Fight
from tests.playing import Sitting


@pytest.fixture(autouse=True)
def table(gm):
    gm("pc Kara: Sword Great, weapon Sword +3, fudge points 2", "pc Ulf: Axe Good, weapon Axe +2")
    gm("npc Orc x3: Axe Fair, weapon Axe +2", "rule turn-order none")


def headlines(reply):
    return [line.text for line in reply.lines if not line.is_detail]


def rollers(reply):
    return [line.text.split(":")[0] for line in reply.lines if line.kind == "arithmetic"]


def test_a_round_pairs_off_plays_each_engagement_and_begins_the_next(gm):
    reply = gm("fight", "round dice=+2,0,0,0,+2")
    assert headlines(reply) == ["Kara hits Orc 1: Very Hurt", "Orc 2 hits Ulf: Scratch", "Round 2"]
    assert [(hit["by"], hit["on"]) for hit in reply.facts["hits"]] == [("Kara", "Orc 1"), ("Orc 2", "Ulf")]
    assert (reply.facts["round"], reply.facts["over"], gm.view().clock) == (2, False, "Day 1 08:00:05")


def test_a_round_is_one_undo_step(gm):
    gm("fight")
    before = gm.game.state
    gm("round", "undo")
    assert gm.game.state == before


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([], ["Kara: Orc 1, Orc 3", "Ulf: Orc 2"]),
        (["wound Orc 1, Orc 2 7"], ["Orc 3: Kara, Ulf"]),
        (["engage Kara vs Orc*"], ["Kara: Orc 1, Orc 2", "Ulf: Orc 3"]),
        (["hold Kara"], ["Ulf: Orc 1", "Kara: Orc 2, Orc 3"]),
        (["hold Kara", "hold Orc 2, Orc 3"], ["Ulf: Orc 1"]),
        (["engage Ulf vs Orc 1 oneway", "hold Orc 2, Orc 3"], ["Ulf → Orc 1", "Kara: Orc 1"]),
        (["set Orc 1: side neutral"], ["Kara: Orc 2", "Ulf: Orc 3"]),
        (["effect Orc 1 asleep", "fight leave Orc 2"], ["Orc 3: Kara, Ulf"]),
        (["effect Orc 3 stunned"], ["Kara: Orc 1", "Ulf: Orc 2"]),
    ],
)
def test_the_unengaged_take_a_free_enemy_or_draw_one_off_or_join_in(gm, lineup, lines, expected):
    gm("fight", *lines)
    assert lineup(proposed=True) == expected


def test_the_lone_fighter_rolls_first_and_in_a_pair_the_partys(gm):
    gm("fight", "engage Orc 2 vs Ulf", "engage Orc 1, Orc 3 vs Kara")
    assert rollers(gm("round")) == ["Ulf", "Orc 2", "Kara", "Orc 1", "Orc 3"]


def test_one_who_has_fought_gets_no_second_exchange(gm):
    gm("fight", "attack Kara vs Orc 1, Orc 3 dice=0,+1,+1")
    assert rollers(gm("round")) == ["Ulf", "Orc 2"]


def test_one_who_has_acted_only_defends_against_a_newcomer(gm):
    gm("fight Kara, Orc 1, Orc 2", "attack Kara vs Orc 1 dice=0,+2")
    assert headlines(gm("round dice=+4,0")) == ["Kara fends off Orc 2", "Round 2"]


def test_one_taken_unawares_gets_no_blow_in_that_round_and_fights_in_the_next(gm):
    gm("fight Kara, Orc 1", "set Kara: weapon Sword 0", "engage Kara vs Orc 1 unaware")
    assert rollers(gm("round dice=-2")) == ["Kara"]
    assert rollers(gm("round")) == ["Kara", "Orc 1"]


def test_it_is_over_when_one_side_has_nobody_able(gm):
    gm("fight Kara, Orc 1")
    reply = gm("round dice=+4,0")
    assert reply.facts["over"] and "No foe is left standing" in reply.text


def test_a_shot_at_one_who_has_just_fallen_is_not_taken(gm, lineup):
    gm("fight Kara, Ulf, Orc 1", "engage Kara vs Orc 1", "engage Ulf vs Orc 1 oneway")
    assert rollers(gm("round dice=+4,0")) == ["Kara", "Orc 1"] and lineup() == []


def test_with_no_turns_an_effect_of_one_round_covers_one_round(gm):
    gm("fight Kara, Orc 1", "effect Kara Slowed -1 for=1 round")
    assert "−1 Slowed" in gm("round dice=0,+1").text
    assert "−1 Slowed" not in gm("round dice=0,+2").text


def test_with_no_turns_a_stun_costs_the_next_round(gm):
    gm("fight Kara, Orc 1", "set Kara: weapon Sword +1", "engage Kara vs Orc 1 stun", "round dice=0,0")
    assert headlines(gm("round dice=-4,+4"))[0] == "Kara misses Orc 1"
    assert headlines(gm("round dice=-2,+1"))[0] == "Orc 1 hits Kara: Scratch"


def test_with_no_turns_next_begins_a_round_and_plays_nothing(gm):
    assert headlines(gm("fight", "next")) == ["Round 2"]
    assert "no turns" in gm.refuses("turn") and "no turns" in gm.refuses("delay Kara")


@pytest.mark.parametrize("order", ["none", "each"])
def test_a_casting_takes_its_rounds(gm, order):
    gm("pc Mira: Create Image Great", f"rule turn-order {order}")
    gm("fight Mira, Kara, Orc 1" + (" dice=-2,+1,0" if order == "each" else ""), "hold Kara, Orc 1")
    rounds = gm.facts("cast Mira Create Image Fair maintain")["rounds"]
    for _ in range(rounds - 1):
        assert "Mira" not in rollers(gm("round")) and gm.show("Mira")["spells"] == 0
    gm("round dice=0")
    assert gm.show("Mira")["spells"] == 1


def test_a_shift_takes_one_turn_a_round(gm):
    gm("set Ulf: Shape-shifting Good", "rule induce-in-rounds off", "fight Ulf", "shift Ulf bear dice=0")
    assert headlines(gm("round")) == ["Round 2"]
    assert "gains 3 points" in gm("round dice=0").text
    assert "takes bear form" in gm("round dice=0").text


def test_a_round_stops_for_a_choice_in_a_contest_and_then_goes_on(gm):
    gm("spirit Gale: Power Fair", "fight Ulf", "control Ulf Gale dice=0,0", "round")
    facts = gm.facts("round dice=+3,0")
    assert (facts["round"], facts["stopped"]) == (2, True)
    assert headlines(gm("press", "round")) == ["Round 3"]


def test_a_hidden_fighters_exchange_alone_is_kept_from_the_players(gm):
    gm("hide Orc 2", "fight", "round dice=+2,0,0,0,+2")
    seen = gm.players_see()
    assert "Kara hits Orc 1" in seen and "Round 2" in seen and "Orc 2" not in seen


def test_a_fudge_point_reaches_one_blow_of_a_round(gm):
    reply = gm("fight", "round dice=+2,0,0,0,+2", "fudge Kara -1 Orc 2")
    assert "Ulf and Orc 2 are even" in reply.text and gm.show("Orc 1")["wounds"]["very_hurt"] == 1


@pytest.mark.parametrize(
    ("change", "first", "second"),
    [
        ("Ulf +1", "Kara hits Orc 1: Very Hurt", "Ulf and Orc 2 are even"),
        ("Orc 2 rolls -1", "Kara hits Orc 1: Very Hurt", "Ulf hits Orc 2: Hurt"),
        ("Orc 2 Dodge", "Kara hits Orc 1: Very Hurt", "Ulf hits Orc 2: Scratch"),
        ("Kara vs Orc 3", "Kara hits Orc 3: Very Hurt", "Orc 2 hits Ulf: Scratch"),
    ],
)
def test_an_amendment_reaches_one_blow_and_keeps_the_other_dice(gm, change, first, second):
    gm("fight", "round dice=+2,0,0,0,+2")
    assert headlines(gm(f"amend round {change}"))[-3:] == [first, second, "Round 2"]


def test_an_attack_that_amends_a_round_corrects_one_blow_and_keeps_earlier_corrections(gm):
    gm("fight", "round dice=+2,0,0,0,+2", "amend round Kara -1")
    reply = gm("amend attack Ulf +1 vs Orc 2 dice=+1,0")
    assert headlines(reply)[-3:] == ["Kara hits Orc 1: Very Hurt", "Ulf hits Orc 2: Very Hurt", "Round 2"]
    assert "−1 situation" in reply.text
    assert "undo the round" in gm.refuses("amend attack Ulf vs Orc 2 stun")


def test_corrections_and_fudge_points_in_one_round_add_up(gm):
    gm("fight", "round dice=+2,0,0,0,+2", "amend round Ulf +1", "fudge Kara +1", "amend round Orc 2 Dodge")
    reply = gm("amend round Ulf rolls +1")
    assert reply.facts["round"] == 2 and gm.show("Kara")["fudge_points"] == 1
    assert all(part in reply.text for part in ("+1 Fudge Point", "+1 situation [+1]", "Orc 2: Dodge"))


def test_a_correction_is_taken_out_by_editing_the_offered_line(gm):
    gm("fight", "round dice=+2,0,0,0,+2", "amend round Ulf +1", "amend round Kara -1")
    offer = gm("amend").offer
    assert offer.endswith("round Ulf +1, Kara -1")
    assert "−1 situation" not in gm(offer.removesuffix(", Kara -1")).text.rpartition("was:")[2]


def test_a_blow_corrected_after_a_later_entry_plays_no_new_round(gm):
    number = gm("fight", "round dice=+2,0,0,0,+2").entry
    gm("note it rains")
    assert f"amend {number} round Ulf +1" in gm.refuses("amend round Ulf +1")


@pytest.mark.parametrize("line", ["amend round Kara +1", "amend turn Kara +1", "amend attack Kara +1"])
def test_a_turn_that_is_corrected_is_still_one_turn(gm, line):
    gm("rule turn-order each", "fight Kara, Ulf, Orc 1, Orc 2 dice=0,0,0,0", "turn dice=-1,+1")
    assert headlines(gm(line))[-2:] == ["Kara hits Orc 1: Scratch", "Ulf’s turn"]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("round Kara", "do differently"),
        ("round Kara +1, Kara -1", "named twice"),
        ("round Ulf +1", "not in the fight"),
        ("round Orc 2 +1", "rolls in no exchange"),
        ("round Kara rolls +7", "cannot give 7"),
        ("odds round", "one exchange"),
    ],
)
def test_a_change_that_cannot_apply_is_refused(gm, line, why):
    gm("fight Kara, Orc 1, Orc 2", "hold Orc 2")
    assert why in gm.refuses(line)


def test_turn_plays_whoever_is_up_and_passes_over_those_who_have_acted(gm):
    gm("rule turn-order each", "fight Kara, Orc 1, Ulf, Orc 2, Orc 3 dice=0,0,0,0,0")
    reply = gm("turn dice=0,+1,+1")
    assert rollers(reply) == ["Kara", "Orc 1", "Orc 3"] and reply.facts["turn"] == "Ulf"
    assert headlines(gm("turn dice=0,+1"))[1:] == ["Round 2", "Kara’s turn"]


def test_with_turns_a_round_plays_the_rest_and_stops_at_the_first_of_the_next(gm):
    gm("rule turn-order each", "fight dice=0,0,0,0,0", "turn dice=0,+1,+1")
    assert headlines(gm("round dice=0,+1")) == ["Ulf and Orc 2 are even", "Round 2", "Kara’s turn"]


def random_fight(random):
    """Both sides with gear, wounds, passing effects and spells to keep up."""
    yield f"rule turn-order {random.choice(['none', 'each', 'groups', 'sides'])}"
    names = []
    for verb, stem in (("pc", "Hero"), ("npc", "Gob")):
        for number in range(1, random.randint(2, 6)):
            names.append(name := f"{stem} {number}")
            skill = random.choice(["Sword", "Brawling", "Dodge" if verb == "pc" else "Axe"])
            level = random.choice(["Fair", "Great"])
            extra = random.choice(["shield +1", "armor Mail +2", "fault Werewolf", "Strength Good"])
            yield f"{verb} {name}: {skill} {level}, Create Image Great, weapon Sword +1, {extra}"
            if random.random() < 0.4:
                yield f"cast {name} Create Image Fair maintain dice=+2"
    yield "fight"
    for name in random.sample(names, 2):
        yield random.choice([f"effect {name} Blessed +1 for=2 rounds", f"set {name}: hurt 1", f"hold {name}"])


@pytest.mark.parametrize("seed", range(12))
def test_a_round_equals_its_exchanges_typed_one_by_one(tmp_path, seed):
    with Sitting(tmp_path / "whole", seed=seed) as whole, Sitting(tmp_path / "typed", seed=seed) as typed:
        for table in (whole, typed):
            table(*random_fight(Random(seed)))
        for _ in range(4):
            game = typed.game
            due = [exchange for each in paired(game).made for exchange in still_due(game, each)]
            if any(is_hindered(game, who) for who in able_fighters(game)):
                # One who is shifting cannot be named first on a typed line.
                break
            for exchange in due:
                first, *foes = (character(game, who).name for who in exchange.ids)
                # In a typed line, one whose only skill is Dodge would dodge, armed or not.
                foes = [f"{name} {foe.trait}" for name, foe in zip(foes, exchange.foes, strict=True)]
                typed(f"attack {first} vs {', '.join(foes)}")
            assert typed.facts("round")["hits"] == []
            whole("round")
            assert whole.game.state == typed.game.state
        assert whole.game[Fight].round > 1
