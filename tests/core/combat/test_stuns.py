import pytest


@pytest.fixture(autouse=True)
def table(gm):
    gm("pc Kara: Club Fair, weapon Club 0", "npc Orc: Axe Fair")


def stun(gm, damage, *options):
    return gm.facts(
        f"attack Kara Club vs Orc unaware stun {' '.join(options)} dice={damage - 4} min=Terrible-1"
    )


@pytest.mark.parametrize(
    ("damage", "conditions", "penalty", "defence"),
    [(2, [], 0, 0), (3, ["stunned"], 0, -1), (5, ["stunned"], -2, -2), (7, ["unconscious"], 0, -2)],
)
def test_a_stun_reads_the_wound_table_and_leaves_no_wound(gm, damage, conditions, penalty, defence):
    stun(gm, damage)
    sheet = gm.show("Orc")
    assert (sheet["conditions"], sheet["penalty"]) == (conditions, penalty)
    assert not any(sheet["wounds"].values())
    dice = "-4" if conditions == ["unconscious"] else "-4,0"
    assert gm.facts(f"attack Kara Club vs Orc Axe oneway dice={dice}")["against"] == defence


@pytest.mark.parametrize(("damage", "turns"), [(3, 1), (5, 2)])
def test_the_stunned_lose_their_next_attacks(gm, damage, turns):
    gm("fight dice=+1,0")
    stun(gm, damage)
    for _ in range(turns):
        gm("next")
        assert "cannot attack" in gm.refuses("attack Orc Axe vs Kara")
        gm("next")
    gm("next", "attack Orc Axe vs Kara dice=0,0")


def test_another_stun_in_one_fight_moves_up_a_step(gm):
    gm("fight dice=+1,0")
    assert [stun(gm, 3)["stun"] for _ in range(2)] == ["hurt", "very_hurt"]
    assert gm.pane("party")[-1].endswith("−2 stunned 2 rounds")
    assert stun(gm, 3)["stun"] == "knockout"


def test_a_new_fight_starts_the_count_again(gm):
    for _ in range(2):
        gm("fight dice=+1,0")
        assert stun(gm, 3)["stun"] == "hurt"
        gm("fight end")


def test_outside_a_fight_a_stun_blocks_nothing_and_passes_with_time(gm):
    stun(gm, 5)
    assert gm.facts("attack Orc Axe vs Kara dice=0,-2")["rolled"] == -2
    assert gm.facts("advance 10s", "show Orc")["conditions"] == []


def test_outside_a_fight_an_equal_stun_takes_the_place_of_the_first(gm):
    stun(gm, 3)
    gm("advance 3s")
    stun(gm, 3)
    assert [(each.when, each.text) for each in gm.view().coming] == [("08:00:08", "Orc is no longer stunned")]


@pytest.mark.parametrize(("rule", "minutes"), [("default", 10), ("2m", 2)])
def test_a_knockout_outlasts_the_fight(gm, rule, minutes):
    gm(f"rule knockout {rule}", "fight dice=+1,0")
    stun(gm, 7)
    assert gm.facts("fight end", f"advance {minutes * 60 - 1}s", "show Orc")["conditions"] == ["unconscious"]
    assert "no longer unconscious" in gm("advance 1s").text


def test_a_knockout_starts_when_the_attack_ends(gm):
    stun(gm, 7, "time=1h")
    assert [each.when for each in gm.view().coming] == ["09:10"]


def test_a_stun_wakes_a_sleeper(gm):
    gm("sleep Orc")
    stun(gm, 3)
    assert gm.show("Orc")["conditions"] == ["stunned"]


def test_a_stun_put_on_by_hand_is_minus_one_to_defend(gm):
    assert gm.facts("effect Orc stunned", "attack Kara Club vs Orc Axe dice=-1,0")["against"] == -1
