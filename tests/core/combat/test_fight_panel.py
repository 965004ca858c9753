import pytest

from fudge_rules.core.characters import Roster
from fudge_rules.core.display.fight_panel import short_names, targets_of


@pytest.fixture(autouse=True)
def table(gm):
    gm("pc Bran: Sword Great, weapon Sword +3", "pc Mira: Bow Good, Dodge Fair, gun Bow +2")
    gm("npc Gob x3: Spear Fair, weapon Spear +2", "rule turn-order none", "fight")


def bouts(gm, audience="gm"):
    rows = gm.view(audience).plan.bouts
    return [" ".join(filter(None, (each.left, each.note, each.sign, each.right))) for each in rows]


def aim(gm, who, at):
    everyone = gm.game[Roster].by_name
    gm(next(each.line for each in targets_of(gm.game, everyone[who]) if each.who == everyone[at].id))


def test_copies_share_their_name():
    assert short_names(["Gob 1", "Gob 5", "Hag", "Wolf 2"]) == "Gob 1, 5, Hag, Wolf 2"


def test_it_proposes_what_the_round_will_play_with_the_party_on_the_left(gm):
    assert bouts(gm) == ["Bran Sword ↔ Gob 1, 3", "Mira Bow ↔ Gob 2"]
    gm("engage Gob 1 vs Mira Dodge oneway", "engage Bran +1 vs Gob 2 stun", "hold Gob 3, Mira")
    assert bouts(gm) == [
        "Mira Dodge ← Gob 1",
        "Bran Sword, +1, to stun ↔ Gob 2",
        "Mira holds back",
        "Gob 3 holds back",
    ]


def test_its_chances_are_those_of_the_attack(gm):
    assert gm.view().plan.bouts[1].chances[0] == pytest.approx(
        gm.table.preview("attack Mira vs Gob 2").chance
    )
    assert gm.view().plan.bouts[1].chances[1] == pytest.approx(
        gm.table.preview("attack Gob 2 vs Mira").chance
    )


def test_a_new_target_keeps_a_shooter_shooting_with_the_same_orders(gm):
    gm("hold Bran, Gob*", "engage Mira +1 vs Gob 1 oneway min=Fair")
    aim(gm, "mira", "gob 3")
    assert bouts(gm)[0] == "Mira Bow, +1, min Fair → Gob 3"


def test_one_who_is_outnumbered_chooses_only_whom_to_hit(gm):
    aim(gm, "bran", "gob 3")
    assert bouts(gm)[0] == "Bran Sword, at Gob 3 ↔ Gob 1, 3"
    assert gm.facts("round dice=+4,-2,0")["hits"][0]["on"] == "Gob 3"


def test_a_chosen_target_is_not_undone_by_the_pairing(gm):
    gm("round dice=0,+1,+1,0,+1")
    assert "will draw Bran off" in gm("engage Bran vs Gob 2").text
    gm("undo")
    aim(gm, "bran", "gob 2")
    assert bouts(gm)[0].startswith("Bran Sword ↔ Gob 2")


def test_the_players_see_open_engagements_without_odds(gm):
    gm("engage Bran vs Gob 1, Gob 3", "hide Gob 3", "secret engage Gob 2 vs Mira")
    assert bouts(gm, "players") == ["Bran ↔ Gob 1"] and gm.view("players").plan.bouts[0].chances is None
    gm("round dice=0,+1,+1,0,+1")
    assert bouts(gm, "players") == ["Bran ↔ Gob 1", "Mira ↔ Gob 2"]


def test_once_a_side_is_down_the_next_step_ends_the_fight(gm):
    assert gm.view().step.line == "round"
    gm("wound Gob* 7")
    assert gm.view().step.line == "fight end"


def test_a_fight_with_only_one_side_in_it_is_not_offered_an_end(gm):
    gm("fight leave Gob*")
    assert gm.view().step.line == "round"
