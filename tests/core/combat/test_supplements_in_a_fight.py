"""What the supplements say, where it meets a round."""

import pytest

KARA = "pc Kara: Sword Good, weapon Sword +3"


@pytest.fixture
def gm(gm):
    gm("rule turn-order none")
    return gm


@pytest.mark.parametrize("line", ["banish Tove Imp dice=+3,0", "force dismiss Imp", "set Imp: plane astral"])
def test_a_spirit_that_leaves_the_world_leaves_the_fight(gm, line):
    gm("pc Tove: Banish Spirit Good", "spirit Imp: Power Fair, plane physical", "manifest Imp", "fight", line)
    reply = gm("round")
    assert reply.facts["over"] and "No foe is left standing" in reply.text


def test_a_spirit_fights_for_whoever_has_mastered_it(gm):
    gm("pc Tove: Willpower Superb, power Astral Projection", "npc Hex: power Astral Projection")
    gm("spirit Imp: Power Fair", "summon Hex Imp", "manifest Imp", "fight")
    gm("control Tove Imp dice=+2,0", "claim")
    assert gm.show("Imp")["side"] == "party"
    assert "plan Imp: attack Hex" in gm("service Imp attack Hex").text


def test_a_spirit_with_a_power_fights_without_a_body(gm):
    gm("pc Tove: power Astral Projection", "spirit Ember: Power Good, power Pyrokinesis, plane physical")
    gm("spirit Gale: Power Good, power Telekinesis")
    assert gm.facts("fight")["order"] == ["Tove", "Ember"]
    assert "Gale joins the fight" in gm("summon Tove Gale").text


def test_a_host_s_order_says_how_to_have_it_played(gm):
    gm(KARA, "pc Bran: Sword Good", "npc Orc", "spirit Wraith: Power Great, host Bran, orders 1", "fight")
    assert "plan Bran: attack Kara" in gm("order Wraith attack Kara").text
    hits = gm.facts("plan Bran: attack Kara", "hold Orc", "round Bran rolls +4, Kara rolls -2")["hits"]
    assert ("Bran", "Kara") in [(hit["by"], hit["on"]) for hit in hits]


def test_nobody_walks_out_of_a_contest(gm):
    gm("pc Tove: power Astral Projection", "spirit Gale: Power Fair, plane physical", "fight Tove, Gale")
    gm("control Tove Gale dice=0,0")
    assert "nobody may leave" in gm.refuses("fight leave Tove")
    gm("force fight leave Tove")
    assert gm.show("Tove")["conditions"] == []


def test_a_broken_casting_gives_no_blow_in_the_same_round(gm):
    gm(KARA, "npc Hexe: Cause Wounds Good, Axe Good, weapon Axe +3", "fight")
    gm("cast Hexe Cause Wounds Good vs Kara", "round dice=0,0")
    reply = gm("round dice=+1,0,-4")
    assert "concentration" in reply.text and [hit["by"] for hit in reply.facts["hits"]] == ["Kara"]
    assert reply.text.count("Kara: Sword") == 1


@pytest.mark.parametrize(
    ("line", "why"), [("effect Hexe stunned", "Hexe is stunned"), ("effect Kara dead", "its target is gone")]
)
def test_an_attack_spell_needs_a_living_target_and_a_clear_head_at_its_end(gm, line, why):
    gm(KARA, "npc Hexe: Cause Wounds Great", "fight", "hold Kara", "hold Hexe")
    gm("cast Hexe Cause Wounds Fair vs Kara time=2 rounds", "round", line)
    assert f"comes to nothing: {why}" in gm("round").text


def test_firing_a_wand_is_an_action_and_needs_a_target(gm):
    gm("pc Mira: Cause Wounds Great, Bind Spell Great, Sword Good", "npc Orc: Axe Fair")
    gm("cast Mira Cause Wounds Good bind=Wand charges=3 name=Zap dice=0,0", "fight")
    assert "fire Zap vs NAME" in gm.refuses("use Mira Wand")
    gm("fire Zap vs Orc dice=0")
    for line in ("fire Zap vs Orc", "attack Mira vs Orc"):
        assert "this round’s action" in gm.refuses(line)


@pytest.mark.parametrize("line", ["heal Kara by Mira", "heal Kara by Mira Heal Wounds"])
def test_healing_by_magic_takes_its_casting_time(gm, line):
    gm(KARA, "pc Mira: Heal Wounds Great", "npc Orc", "wound Kara Very Hurt", "fight")
    assert "begins to cast" in gm(line).text
    assert gm.show("Kara")["wounds"]["very_hurt"] == 1


def test_a_wolf_has_no_use_of_a_sword_or_a_bow(gm):
    gm(
        "pc Ulf: gift Werewolf, Sword Superb, Bow Great, weapon Sword +3, gun Bow +2",
        "npc Orc: scale 9",
        "fight",
    )
    gm("round dice=0,0", "set Ulf: form wolf")
    assert "no weapon for Bow" in gm.refuses("attack Ulf Bow vs Orc")
    assert "Ulf: Bite" in gm("round dice=0,0").text


def test_a_form_s_own_weapon_can_be_named(gm):
    gm(KARA, "npc Miller: fault Werewolf, form man-beast")
    assert "Claws" in gm("attack Miller with Claws vs Kara dice=+4,-4").text


def test_a_squeak_needs_close_range(gm):
    gm(KARA, "npc Ham: PSI Great, Psi Squeak Great, distance far", "fight")
    assert "close range" in gm.refuses("psi Ham Psi Squeak vs Kara")
    assert "Ham comes closer" in gm("round").text


def test_a_plan_is_checked_against_all_the_enemies_that_it_means(gm):
    gm("pc Oach: PSI Great, Psi Squeak Great", "npc Orc x4", "fight")
    assert "three targets" in gm.refuses("plan Oach: psi Psi Squeak vs enemies")


def test_an_illusion_is_for_its_waking_believers_alone(gm):
    gm(KARA, "pc Bran: Sword Good", "npc Morc: PSI Fair, Phantasm Good", "fight")
    gm("psi Morc Phantasm vs Kara name=Troll dice=+3,0")
    assert "does not see" in gm.refuses("attack Bran vs Troll")
    gm("wound Morc Near Death", "wound Kara Incapacitated")
    assert gm.facts("round")["over"]


def test_a_round_in_which_nothing_happens_says_why(gm):
    assert "Nobody attacked" in gm(KARA, "npc Orc", "fight", "hold Kara", "hold Orc", "round").text


def test_those_who_have_fled_count_as_down(gm):
    gm(KARA, "npc Gob x4: scale 9", "tactics Gob*: if half down, surrender", "fight", "fight leave Gob 1")
    assert not gm.facts("round dice=0,0,0,0")["over"]
    assert gm.facts("fight leave Gob 2", "round")["over"]


def test_a_player_s_caster_is_not_paired_off_before_her_turn(gm):
    gm("rule turn-order each", KARA, "pc Ana: Control Energy Great, talent 2", "npc Orc: Axe Fair, scale 9")
    gm("fight dice=+2,+1,0")
    assert gm.facts("turn dice=0,0")["turn"] == "Ana"


@pytest.mark.parametrize("step", ["if hurt, force attack weakest", "once, secret hold", "attack zzyx Kara"])
def test_a_step_that_would_not_be_played_as_given_is_refused(gm, step):
    gm(KARA, "npc Orc: Axe Fair")
    assert "cannot be a step" in gm.refuses(f"tactics Orc: {step}")


def test_a_plan_that_names_its_own_fighter_again_says_self(gm):
    gm(KARA, "npc Orc", "fight")
    assert "guard=self" in gm("plan Kara: attack guard=Kara").text
