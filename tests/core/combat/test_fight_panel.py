import pytest

from fudge_rules.core.characters import Roster
from fudge_rules.core.display.fight_choices import options_of
from fudge_rules.core.display.fight_panel import short_names


@pytest.fixture(autouse=True)
def table(gm):
    gm("pc Bran: Sword Great, weapon Sword +3", "pc Mira: Bow Good, Dodge Fair, gun Bow +2")
    gm("npc Gob x3: Spear Fair, weapon Spear +2", "rule turn-order none", "fight")


def bouts(gm, audience="gm"):
    rows = gm.view(audience).plan.bouts
    return [" ".join(filter(None, (each.left, each.note, each.sign, each.right))) for each in rows]


def options(gm, who):
    return {each.bout.left: each for each in options_of(gm.game, gm.game[Roster].by_name[who.lower()])}


def targets(gm, who, action):
    return {each.bout.left: each for each in options(gm, who)[action].targets()}


def test_copies_share_their_name():
    assert short_names(["Gob 1", "Gob 5", "Hag", "Wolf 2"]) == "Gob 1, 5, Hag, Wolf 2"
    assert short_names(f"Gob {number}" for number in (1, 2, 3, 5, 6)) == "Gob 1-3, 5, 6"


def test_it_lists_what_the_round_will_play_with_whoever_strikes_on_the_left(gm):
    gm("engage Gob 1 vs Mira Dodge oneway", "engage Bran +1 vs Gob 2 stun", "hold Gob 3, Mira")
    assert bouts(gm) == [
        "Gob 1 Spear → Mira",
        "Bran Sword, +1, to stun ↔ Gob 2",
        "Mira holds back",
        "Gob 3 holds back",
    ]


def test_what_has_been_played_leaves_the_list(gm):
    gm("hold Mira, Gob 2, Gob 3", "attack Bran vs Gob 1 dice=0,+2")
    assert bouts(gm) == ["Mira holds back", "Gob 2, 3 hold back"]


def test_copies_who_do_the_same_share_a_row(gm):
    gm("npc Archer x3: Bow Fair, weapon Bow +1, distance far", "fight add Archer*")
    gm("tactics Archer*: attack Bran")
    assert "Archer 1-3 Bow, far → Bran" in bouts(gm)
    gm("wound Archer 2 Hurt")
    assert {"Archer 1, 3 Bow, far → Bran", "Archer 2 Bow, far → Bran"} <= set(bouts(gm))


def test_its_chances_are_those_of_the_attack(gm):
    gm("hold Mira, Gob 2, Gob 3")
    both_ways = [gm.table.preview(line).chance for line in ("attack Bran vs Gob 1", "attack Gob 1 vs Bran")]
    assert gm.view().plan.bouts[0].chances == pytest.approx(both_ways)


def test_a_spell_shows_with_its_target_and_then_with_its_rounds_to_go(gm):
    gm("set Mira: Heal Wounds Good", "wound Bran Hurt", "hold Bran, Gob*")
    gm(targets(gm, "Mira", "Heal Wounds Good")["Bran"].line())
    assert bouts(gm)[0] == "Mira Heal Wounds Good, 4 rounds → Bran"
    gm("round", "round")
    assert "Mira is casting Heal Wounds, 2 rounds" in bouts(gm)


def test_only_what_the_rules_allow_is_offered(gm):
    gm("set Bran: Heal Wounds Good", "set Gob 3: distance far")
    assert list(options(gm, "Bran")) == ["Sword"]
    assert list(targets(gm, "Bran", "Sword")) == ["Gob 1", "Gob 2"]
    assert targets(gm, "Mira", "Bow")["Gob 3"].bout.note == "far"


def test_a_shooter_goes_on_shooting_at_a_new_target(gm):
    gm("hold Bran, Gob*", targets(gm, "Mira", "Bow")["Gob 3"].line(), "round dice=-4,0")
    assert bouts(gm)[0] == "Mira Bow → Gob 3"


def test_one_who_is_outnumbered_chooses_only_whom_to_hit(gm):
    gm("hold Mira, Gob 2", "engage Bran vs Gob 1, Gob 3")
    gm(targets(gm, "Bran", "Sword")["Gob 3"].line())
    assert bouts(gm)[0] == "Bran Sword, at Gob 3 ↔ Gob 1, 3"
    assert gm.facts("round dice=+4,-2,0")["hits"][0]["on"] == "Gob 3"


@pytest.mark.parametrize("target", ["Gob 1", "Gob 2", "Gob 3"])
def test_a_chosen_target_is_not_undone_by_the_pairing(gm, target):
    gm("unset Mira: gun Bow", "engage Bran vs Gob 1, Gob 3", "engage Mira vs Gob 2")
    gm(targets(gm, "Bran", "Sword")[target].line())
    bran, gob = (gm.game[Roster].by_name[name.lower()].id for name in ("Bran", target))
    assert any(bran in bout.who and gob in bout.against for bout in gm.view().plan.bouts)


def test_the_players_see_open_engagements_without_odds(gm):
    gm("engage Bran vs Gob 1, Gob 3", "hide Gob 3", "secret engage Gob 2 vs Mira")
    assert bouts(gm, "players") == ["Bran ↔ Gob 1"] and gm.view("players").plan.bouts[0].chances == ()


def test_once_a_side_is_down_the_next_step_ends_the_fight(gm):
    assert gm.view().step.line == "round"
    gm("wound Gob* 7")
    assert gm.view().step.line == "fight end"


@pytest.mark.parametrize("line", ["fight leave Gob*", "surrender Gob*"])
def test_so_it_does_once_the_foes_have_fled_or_given_up(gm, line):
    gm(line)
    assert gm.view().step.line == "fight end"


def test_a_fight_with_only_one_side_in_it_is_not_offered_an_end(gm):
    gm("fight end", "fight party")
    assert gm.view().step.line == "round"


def test_a_group_moves_in_the_order_together(gm):
    gm("fight end", "rule turn-order each", "fight dice=0,0,0,0,0")
    assert gm.facts("fight move Gob* before Mira")["order"] == ["Bran", "Gob 1", "Gob 2", "Gob 3", "Mira"]
    assert gm.facts("fight move party after Gob 2")["order"] == ["Gob 1", "Gob 2", "Bran", "Mira", "Gob 3"]
    assert "named twice" in gm.refuses("fight move Gob* after Gob 2")
