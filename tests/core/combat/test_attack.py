import pytest


@pytest.fixture(autouse=True)
def table(gm):
    """Every damage factor is 0, so that damage is the relative degree."""
    gm("pc Kara: Sword Fair, weapon Stick 0", "npc Orc: Axe Fair, weapon Stick 0")
    gm("npc Rat: Bite Fair, weapon Teeth 0")


def hits(gm, line):
    return [(hit["on"], hit["damage"]) for hit in gm.facts(line)["hits"]]


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("dice=+3,0", [("Orc", 3)]),
        ("dice=0,+2", [("Kara", 2)]),
        ("dice=+1,+1", []),
        ("dice=-2,-4", [("Orc", 2)]),
        ("dice=-3,-4", []),
        ("min=Great dice=+1,-2", []),
        ("oneway dice=0,+3", []),
        ("oneway dice=+3,0", [("Orc", 3)]),
        ("unaware dice=+1", [("Orc", 3)]),
        ("unaware min=Good dice=+3", [("Orc", 2)]),
        ("unaware min=Good dice=0", []),
        ("stance=+2 dice=0,0", [("Orc", 2), ("Kara", 2)]),
        ("stance=+1,+2 dice=-1,0", [("Kara", 4), ("Orc", 2)]),
        ("stance=-2,0 dice=0,+2", []),
    ],
)
def test_whoever_wins_with_poor_or_better_wounds_the_other(gm, rest, expected):
    assert hits(gm, f"attack Kara Sword vs Orc Axe {rest}") == expected


@pytest.mark.parametrize(
    ("rest", "headlines"),
    [
        ("Orc Axe dice=+4,0", ["Kara hits Orc: Hurt"]),
        ("Orc Axe dice=0,+2", ["Orc hits Kara: Scratch"]),
        ("Orc Axe dice=0,0", ["Kara and Orc are even"]),
        ("Orc Axe oneway dice=0,0", ["Kara misses Orc"]),
        ("Orc unaware dice=-2", ["Kara hits Orc: Scratch"]),
        ("Orc Axe stance=+2 dice=+1,0", ["Kara hits Orc: Hurt", "Orc hits Kara: Scratch"]),
        ("Orc Axe, Rat Bite dice=+4,0,+1", ["Kara hits Orc: Hurt"]),
        ("Orc Axe, Rat Bite dice=+1,0,0", ["Kara holds off Orc and Rat"]),
        ("Orc Axe, Rat Bite dice=0,0,+2", ["Orc hits Kara: Scratch", "Rat hits Kara: Hurt"]),
    ],
)
def test_each_blow_is_one_headline(gm, rest, headlines):
    lines = gm(f"attack Kara Sword vs {rest}").lines
    assert [line.text for line in lines if not line.is_detail] == headlines and not lines[0].is_detail


def test_the_log_says_when_a_win_falls_short_of_the_minimum(gm):
    assert "A hit needs Poor or better" in gm("attack Kara Sword vs Orc Axe dice=-3,-4").text


def test_the_log_shows_how_the_damage_came_about(gm):
    gm("set Kara: STR Great, scale +1, weapon Stick +3")
    gm("set Orc: Damage Capacity Good, armor Hide +1, armor Helm +1, scale +2")
    assert gm("attack Kara Sword vs Orc Axe dice=+2,0").text.splitlines() == [
        "Kara hits Orc: Hurt",
        "  Kara: Sword Fair [+2] = Great",
        "  Orc: Axe Fair [+0] = Fair",
        "  Kara beats Orc by 2",
        "  Damage: +2 STR +1 Scale +3 Stick −1 Damage Capacity −1 Hide −1 Helm −2 Orc’s Scale"
        " +2 relative degree = 3",
    ]


@pytest.mark.parametrize(("weapon", "damage"), [("Stick", 6), ("Pistol", 4), ("nothing", 5)])
def test_a_gun_ignores_strength_and_scale_and_no_weapon_is_minus_one(gm, weapon, damage):
    gm("set Kara: Strength Superb, scale +1, gun Pistol +2", f"wield Kara {weapon}")
    assert hits(gm, "attack Kara Sword vs Orc Axe dice=+2,0") == [("Orc", damage)]


@pytest.mark.parametrize(("factor", "wound"), [(-1, None), (0, "scratch"), (4, "scratch"), (5, "hurt")])
def test_a_win_by_one_is_a_graze(gm, factor, wound):
    gm(f"set Kara: weapon Stick {factor}")
    assert gm.facts("attack Kara Sword vs Orc Axe dice=+1,0")["wound"] == wound


@pytest.mark.parametrize(
    ("bearer", "dice", "expected"),
    [("Orc", "+3,0", [("Orc", 2)]), ("Orc", "0,+1", [("Kara", 2)]), ("Kara", "0,+3", [("Kara", 2)])],
)
def test_a_shield_comes_off_the_opponents_roll(gm, bearer, dice, expected):
    gm(f"set {bearer}: shield +1")
    assert hits(gm, f"attack Kara Sword vs Orc Axe dice={dice}") == expected


def test_an_archers_own_shield_does_not_help_the_shot(gm):
    gm("set Kara: shield +2")
    assert hits(gm, "attack Kara Sword vs Orc Axe oneway dice=0,0") == []


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("dice=+4,0,+1", [("Orc", 3)]),
        ("hit=Rat dice=+4,0,+1", [("Rat", 2)]),
        ("dice=+2,+1,-1", [("Rat", 2)]),
        ("hit=Orc dice=+2,+1,-1", [("Rat", 2)]),
        ("dice=+2,+1,0", []),
        ("dice=+1,+2,-4", [("Kara", 2)]),
        ("dice=0,+1,+2", [("Kara", 2), ("Kara", 3)]),
        ("oneway dice=+1,+2,-4", []),
    ],
)
def test_the_outnumbered_roll_once_at_a_penalty_and_hit_at_most_one(gm, rest, expected):
    assert hits(gm, f"attack Kara Sword vs Orc Axe, Rat Bite {rest}") == expected


def test_one_foes_shield_counts_between_those_two_alone(gm):
    gm("set Orc: shield +2")
    assert hits(gm, "attack Kara Sword vs Orc Axe, Rat Bite dice=+1,0,0") == [("Kara", 2)]


def test_a_foe_fights_with_its_last_trait_or_else_the_attackers(gm):
    gm("set Orc: Strength Good")
    assert "Orc: Sword Good" in gm("set Orc: Sword Good", "attack Kara Sword vs Orc dice=+1,0").text
    gm("attack Orc Axe vs Rat Bite dice=0,0", "attack Kara Sword vs Orc Dodge dice=0,+2")
    assert "Orc: Axe Fair" in gm("attack Kara Sword vs Orc dice=0,0").text


@pytest.mark.parametrize(
    ("lines", "trait"), [([], "Dodge"), (["effect Orc stunned"], "Axe"), (["wound Orc 7"], "Axe")]
)
def test_the_dodging_the_stunned_and_the_incapacitated_roll_but_cannot_strike_back(gm, lines, trait):
    facts = gm.facts(*lines, f"attack Kara Sword vs Orc {trait} dice=-2,+4")
    assert facts["margin"] < 0 and facts["hits"] == []


def test_one_who_dodges_a_pack_wounds_nobody(gm):
    reply = gm("attack Kara Dodge vs Orc Axe, Rat Bite dice=+4,-2,-2")
    assert reply.text.startswith("Kara fends off Orc and Rat")
    assert reply.facts["success"]


@pytest.mark.parametrize("line", ["sleep Orc", "effect Orc unconscious"])
def test_the_defenceless_make_no_roll(gm, line):
    gm(line)
    assert hits(gm, "attack Kara Sword vs Orc dice=+1") == [("Orc", 3)]


def test_a_pulled_blow_is_capped_and_the_log_says_so_only_then(gm):
    reply = gm("attack Kara Sword vs Orc Axe pull=Hurt dice=+4,-4")
    assert reply.facts["wound"] == "hurt" and "pulled to Hurt" in reply.text
    assert "pulled" not in gm("attack Kara Sword vs Rat Bite pull=Hurt dice=+3,0").text


def test_only_the_attacker_pulls_or_stuns(gm):
    assert gm.facts("attack Kara Sword vs Orc Axe stun pull=Scratch dice=0,+3")["wound"] == "hurt"


def test_one_undo_takes_back_the_blow_and_all_that_it_caused(gm):
    gm("set Orc: Create Image Great", "cast Orc Create Image Fair maintain dice=0")
    before = gm.game.state
    gm("attack Kara Sword vs Orc Axe dice=+2,0,-4")
    assert gm.show("Orc")["spells"] == 0
    gm("undo")
    assert gm.game.state == before


@pytest.mark.parametrize(
    ("lines", "rest", "why"),
    [
        ([], "Orc Axe, Orc Axe", "named twice"),
        ([], "Orc Axe stance=1,1,1", "3 stances for 2"),
        ([], "Orc Axe stance=3", "−2 to +2"),
        ([], "Orc Axe hit=Rat", "not a foe in that exchange"),
        (["wound Kara 7"], "Orc Axe", "incapacitated"),
        (["wound Kara 7", "effect Kara dead"], "Orc Axe", "Kara is dead"),
        (["effect Orc dead"], "Orc Axe", "Orc is dead"),
        (["away Orc"], "Orc Axe", "back Orc"),
    ],
)
def test_an_exchange_that_cannot_happen_is_refused(gm, lines, rest, why):
    for line in lines:
        gm(line)
    assert why in gm.refuses(f"attack Kara Sword vs {rest}")
