import pytest

from fudge_rules.core.combat.attack import before_dice
from fudge_rules.core.combat.engagements import Engagements
from fudge_rules.core.combat.exchange import chances_to_hit
from fudge_rules.core.combat.pairing import still_due
from tests.playing import Sitting


@pytest.fixture(autouse=True)
def table(gm):
    gm("pc Bran: Sword Great, Knife Fair, weapon Broadsword +3", "pc Mira: Staff Good, weapon Staff +1")
    gm("npc Gob x3: Spear Fair, weapon Spear +2", "npc Hag: Claws Good")
    gm("fight dice=+4,+3,+2,+1,0,-1")


def stored(gm, line, selected=None):
    reply = gm.table.run(line, selected)
    assert reply.ok, reply.text
    return gm.journal[reply.entry].steps[0].line


@pytest.mark.parametrize(
    ("line", "full"),
    [
        ("attack", "Bran Sword vs Gob 1 Spear, Gob 3 Spear"),
        ("a hag", "Bran Sword vs Hag Claws"),
        ("attack hag +1", "Bran Sword +1 vs Hag Claws"),
        ("attack hag dodge", "Bran Sword vs Hag Dodge"),
        ("attack hag knife", "Bran Knife vs Hag Claws"),
        ("attack hag with kn +1", "Bran Knife +1 vs Hag Claws"),
        ("attack hag with the broadsword", "Bran Sword vs Hag Claws"),
        ("attack Mira Staff against g1", "Mira Staff vs Gob 1 Spear"),
        ("a g1 g3", "Bran Sword vs Gob 1 Spear, Gob 3 Spear"),
        ("attack mira vs gob 1, 3", "Mira Staff vs Gob 1 Spear, Gob 3 Spear"),
        ("attack mira staff hag dodge", "Mira Staff vs Hag Dodge"),
        ("attack vs hag", "Bran Sword vs Hag Claws"),
        ("attack knife vs hag", "Bran Knife vs Hag Claws"),
        ("attack gob 1, hag", "Bran Sword vs Gob 1 Spear, Hag Claws"),
        ("attack mira", "Mira Staff vs Gob 2 Spear, Hag Claws"),
        ("attack hag mira", "Hag Claws vs Mira Staff"),
        ("attack Gob* vs Mira", "Gob 1, Gob 2, Gob 3 Spear vs Mira Staff"),
    ],
)
def test_what_a_line_leaves_out_is_filled_in_and_stored(gm, line, full):
    assert stored(gm, line) == f"attack {full}"


@pytest.mark.parametrize(
    ("line", "full"),
    [("attack mira", "Gob 3 Spear vs Mira Staff"), ("attack", "Gob 1, Gob 3 Spear vs Bran Sword")],
)
def test_the_selected_character_comes_before_whoever_is_up(gm, line, full):
    assert stored(gm, line, "Gob 3") == f"attack {full}"


@pytest.mark.parametrize(
    ("lines", "line", "why"),
    [
        ([], "attack Mira Ogre", "Ogre"),
        ([], "attack Hag Ogre", "Ogre"),
        ([], "attack Hag with Spoon", "Spoon"),
        ([], "attack Hag with Spear", "neither a trait nor a weapon of Bran’s"),
        ([], "attack Bran vs Gob 6", "Gob"),
        ([], "attack Bran Mira", "Against whom?"),
        (["fight end"], "attack", "Who attacks?"),
        (["fight end"], "attack Bran", "Against whom?"),
        (["fight end"], "engage Bran vs Hag", "no fight"),
        (["fight leave Hag"], "engage Bran vs Hag", "back Hag"),
        (["wound Hag 7"], "engage Bran vs Hag", "Hag is incapacitated"),
        (["set Hag: Bite Good"], "attack Hag", "Claws or Bite"),
    ],
)
def test_a_line_that_leaves_out_too_much_is_refused(gm, lines, line, why):
    for each in lines:
        gm(each)
    assert why in gm.refuses(line)


@pytest.mark.parametrize(
    ("sheet", "skill"),
    [
        ("Sword Fair, Axe Great, weapon Longsword +3", "Sword"),
        ("Knife Fair, Brawling Great, weapon Dagger +1", "Knife"),
        ("Archery Fair, Sword Great, gun Longbow +2, weapon Sword +3", "Archery"),
        ("Hunting Great, Knives Fair, weapon Hunting Knife +1", "Knives"),
        ("Two-handed Sword Fair, weapon Greatsword of Doom +4", "Two-handed Sword"),
        ("Chain Good, Brawling Great, weapon Spiked Chain +2", "Chain"),
        ("Brawling Fair, Melee Combat Good, Sword Great, weapon Chair +1", "Melee Combat"),
        ("Axe Fair, Climbing Great", "Axe"),
        ("Balance Great, weapon Lance +3", "Lance"),
        ("Bow Great, weapon Knife +1", "Knife"),
        ("Power Bite Great, weapon Bite +1", "Bite"),
    ],
)
def test_the_fighting_skill_goes_by_the_weapon_in_hand(gm, sheet, skill):
    gm(f"npc Thug: {sheet}")
    assert f"Thug: {skill} " in gm("attack Thug vs Bran").text


def test_the_last_trait_is_kept_until_another_weapon_is_taken_up(gm):
    gm("attack Bran Knife vs Hag dice=0,-1", "set Bran: Axe Good, weapon Axe +2")
    assert stored(gm, "attack hag dice=0,-1").startswith("attack Bran Knife")
    assert stored(gm, gm("wield Bran Axe") and "attack hag").startswith("attack Bran Axe")


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["engage Bran vs Hag", "engage Mira vs Hag"], ["Hag: Bran, Mira"]),
        (["engage Bran vs Gob*", "engage Mira vs Gob 2"], ["Bran: Gob 1, Gob 3", "Mira: Gob 2"]),
        (["engage Bran vs Hag", "engage Bran vs Gob 1"], ["Bran: Gob 1"]),
        (["engage Bran vs Hag", "engage Gob 1, Gob 2 vs Bran"], ["Bran: Hag, Gob 1, Gob 2"]),
        (["engage Bran vs Hag", "engage Mira vs Hag oneway"], ["Bran: Hag", "Mira → Hag"]),
        (["engage party vs Gob*"], ["Bran: Gob 1, Gob 3", "Mira: Gob 2"]),
        (["engage Gob* vs party oneway"], ["Gob 1 → Bran", "Gob 2 → Mira", "Gob 3 → Bran"]),
        (["engage Bran vs Gob 1, Hag", "wound Gob 1 7"], ["Bran: Hag"]),
        (["engage Bran vs Hag", "hold Hag"], []),
        (["engage Bran vs Hag", "remove Hag"], []),
        (["engage Bran vs Hag", "set Hag: side party"], []),
        (["engage Bran vs Mira", "next"], ["Bran: Mira"]),
        (["engage Bran vs Hag", "fight end"], []),
        (["attack Hag Claws vs Bran Sword dice=+1,0"], ["Bran: Hag"]),
    ],
)
def test_an_engagement_lasts_until_it_is_changed_or_a_side_cannot_act(gm, lineup, lines, expected):
    gm(*lines)
    assert lineup() == expected


@pytest.mark.parametrize("group", ["Gob*", "gobs", "gob 1-3"])
def test_a_group_goes_without_its_fallen(gm, group):
    gm("wound Gob 2 7")
    assert stored(gm, f"attack Bran vs {group}") == "attack Bran Sword vs Gob 1 Spear, Gob 3 Spear"


def test_a_group_strikes_one_who_is_unaware_one_by_one(gm):
    hits = gm.facts("attack Gob 1, Gob 2 vs Mira unaware dice=-1,-1")["hits"]
    assert [hit["by"] for hit in hits] == ["Gob 1", "Gob 2"]


def test_orders_given_to_engage_stand_and_those_given_to_attack_do_not(gm):
    gm("fight leave Mira, Gob*", "attack Bran +2 vs Hag dice=-3,0", "round")
    assert "situation" not in gm("round dice=0,+1").text
    gm("engage Bran +2 vs Hag")
    assert all("+2 situation" in gm(line).text for line in ("round dice=-3,0", "attack dice=-3,0"))
    assert "situation" not in gm("attack Bran Sword vs Hag dice=0,+1").text


def test_a_shooter_goes_on_shooting_at_a_new_target(gm):
    gm("engage Bran vs Hag oneway min=Fair")
    assert stored(gm, "attack gob 1") == "attack Bran Sword vs Gob 1 Spear oneway min=Fair"


def test_a_bystander_is_left_out_of_a_fight_until_they_take_a_side(gm):
    gm("fight end", "set Hag: side neutral")
    assert "Hag" not in gm.facts("fight")["order"]
    assert "Hag" in gm.facts("fight end", "set Hag: side foes", "fight")["order"]


@pytest.mark.parametrize(
    "rest", ["Hag", "Hag oneway min=Good", "Hag unaware", "Gob 1, Hag", "Gob 1, Hag stance=+1,-1,+2"]
)
def test_the_quick_chances_are_those_of_deciding_every_roll(gm, rest):
    gm("set Hag: shield +1", f"engage Bran vs {rest}")
    (exchange,) = still_due(gm.game, gm.game[Engagements].made[0])
    hits, _ = chances_to_hit(before_dice(gm.game, exchange))
    assert hits == pytest.approx(gm.table.preview("attack Bran vs " + rest).chance)


def test_an_attack_with_a_carried_weapon_takes_it_up(gm):
    gm("pc Kara: Sword Good, Archery Great, weapon Sword +3, gun Longbow +1", "npc Imp x3: Dodge Poor")
    assert "Kara wields Longbow" in gm("attack Kara Archery vs Imp 1 oneway dice=0,0").text
    gm("wield Kara Sword")
    shot = gm("kara shoots imp 2 dice=0,0")
    assert "+1 Longbow" in shot.text and "Archery Great" in shot.text and "in hand" not in shot.text
    line = gm.journal[shot.entry].steps[0].line
    assert gm("undo", f"{line} dice=0,0").text == shot.text
    assert "+3 Sword" in gm("attack Kara vs Imp 3 with Sword dice=0,0").text


@pytest.mark.parametrize("side", ["ally, ", ""])
@pytest.mark.parametrize(
    "order", ["engage Bo vs Archer", "plan Bo: attack Archer", "secret plan Bo: attack Archer"]
)
def test_an_attack_on_a_shooter_stands_when_another_foe_joins_in(tmp_path, order, side):
    with Sitting(tmp_path / "shooter") as gm:
        gm("pc Bo: Sword Superb", f"npc Archer: {side}Bow Terrible, gun Bow +0", "npc Ogre: Axe Terrible")
        gm("rule turn-order none", "fight", order)
        played = gm("round Bo rolls +4, Ogre rolls -4").text
        assert "Bo hits Archer" in played
        assert "outnumbered" not in played
