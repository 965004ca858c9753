import pytest


@pytest.fixture(autouse=True)
def table(gm):
    gm("pc Ann", "pc Ben", "npc Cur", "npc Dog")


@pytest.fixture
def fight(gm):
    """Every initiative ties."""
    gm("fight Ann, Ben, Cur, Dog dice=0,0,0,0")


def turns(gm, count):
    return " ".join("{turn}{round}".format(**gm.facts("next")) for _ in range(count))


def penalties(gm, name, count):
    """Now, and after each of the next turns begins."""
    return [gm.show(name)["penalty"], *(gm.facts("next", f"show {name}")["penalty"] for _ in range(count))]


def test_initiative_is_the_attribute_plus_dice_and_ties_keep_the_order_named(gm):
    gm("set Cur: Speed Great")
    assert gm.facts("fight Ben, Ann, Cur, Dog dice=0,0,-1,+3")["order"] == ["Dog", "Cur", "Ben", "Ann"]


def test_only_a_new_round_moves_the_clock(gm, fight):
    assert turns(gm, 3) == "Ben1 Cur1 Dog1" and gm.view().clock == "Day 1 08:00:00"
    assert turns(gm, 1) == "Ann2" and gm.view().clock == "Day 1 08:00:05"
    assert gm.view().fight == "Round 2 · Ann’s turn"
    assert "only a new round" in gm.refuses("advance 1m")


@pytest.mark.parametrize("how", ["remove {}", "fight leave {}", "away {}", "wound {} 7", "effect {} dead"])
@pytest.mark.parametrize(
    ("gone", "after"), [("Ann", "Cur1 Dog1 Ben2"), ("Ben", "Cur1 Dog1 Ann2"), ("Cur", "Dog1 Ann2 Ben2")]
)
def test_removing_a_combatant_skips_no_turn_when_initiative_ties(gm, fight, how, gone, after):
    gm("next", how.format(gone))
    assert turns(gm, 3) == after


def test_a_turn_does_not_take_a_whole_round_off_an_effect(gm, fight):
    gm("effect Ben Slowed -1 for=2 rounds")
    assert penalties(gm, "Ben", 6) == [-1, -1, -1, -1, -1, -1, 0]


def test_an_effect_put_on_during_its_bearers_own_turn_covers_the_next(gm, fight):
    gm("effect Ann Hasted +1 for=1 round")
    assert penalties(gm, "Ann", 5) == [1, 1, 1, 1, 1, 0]


def test_ending_a_fight_keeps_long_effects_and_wounds(gm, fight):
    gm("effect Ann Warded +2 for=1h", "effect Ann Hasted +1 for=3 rounds", "wound Ann Hurt", "wound Cur 5")
    gm("effect Ben stunned for=2 rounds", "effect Dog stunned", "fight leave Dog", "fight end")
    assert [gm.show(name)["penalty"] for name in ("Ann", "Cur")] == [2, -2]
    assert gm.show("Ben")["conditions"] == gm.show("Dog")["conditions"] == []
    assert gm.facts("advance 14s", "show Ann")["effects"] == ["Warded", "Hasted"]
    assert gm.facts("advance 1s", "show Ann")["effects"] == ["Warded"]


def test_stepping_back_leaves_durations_right(gm, fight):
    gm("effect Ben Slowed -1 for=2 rounds", "effect Cur Warded +1 for=5s")
    seen = []
    for _ in range(7):
        seen.append(gm.view())
        gm("next")
    gm.reopen()
    for view in reversed(seen):
        gm("undo")
        assert gm.view() == view
    assert penalties(gm, "Ben", 6) == [-1, -1, -1, -1, -1, -1, 0]


def test_an_effect_on_the_fallen_runs_out_all_the_same(gm, fight):
    gm("effect Ben unconscious for=1 round")
    assert turns(gm, 4) == "Cur1 Dog1 Ann2 Ben2"


@pytest.mark.parametrize(("dice", "after"), [("+1", "Cur1 Dog1 Elk2 Ann2"), ("0", "Cur1 Dog1 Elk1 Ann2")])
def test_one_who_joins_waits_for_their_place_to_come(gm, fight, dice, after):
    gm("next", "npc Elk", f"fight add Elk dice={dice}")
    assert turns(gm, 4) == after


def test_leaving_and_joining_again_gives_no_second_turn_and_costs_no_other_theirs(gm, fight):
    gm("next", "fight leave Ann", "fight add Ann dice=-2", "npc Elk", "fight add Elk dice=-1")
    assert turns(gm, 4) == "Cur1 Dog1 Elk1 Ben2"


def test_the_order_is_set_by_hand_and_nobody_gains_or_loses_a_turn(gm, fight):
    gm("next", "fight move Ann after Cur")
    assert gm.facts("fight move Dog before Ben")["order"] == ["Dog", "Ben", "Cur", "Ann"]
    assert turns(gm, 3) == "Dog1 Cur1 Dog2"
    assert "Initiative: Fair, place 4 of 4" in gm("show Ann").text


def test_the_dead_roll_no_initiative(gm):
    assert gm.facts("effect Cur dead", "fight dice=0,0,0")["order"] == ["Ann", "Ben", "Dog"]


def test_turns_go_on_when_everyone_has_fallen(gm, fight):
    gm("effect party, foes unconscious")
    assert turns(gm, 4) == "Ben1 Cur1 Dog1 Ann2"


def test_the_pane_shows_the_order_who_has_acted_and_the_foes_apart(gm):
    gm("fight dice=0,+2,+1,-1", 'attack Ben "Sword" vs Cur "Bite" dice=0,0')
    assert [row[:6] for row in gm.pane("party")] == ["1✓ Ben", "3 Ann ", "Foes", "2✓ Cur", "4 Dog "]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("fight", "A fight is on"),
        ("fight add Ann", "already"),
        ("fight move Ann after Ann", "named twice"),
        ("roll dice=0 time=1m", "only a new round"),
    ],
)
def test_what_cannot_be_done_in_a_fight_is_refused(gm, fight, line, why):
    assert why in gm.refuses(line)


@pytest.mark.parametrize("line", ["next", "fight end", "fight add Ann", "fight leave Ann"])
def test_turns_need_a_fight(gm, line):
    assert "There is no fight" in gm.refuses(line)


def test_groups_roll_once_for_copies_and_for_a_named_group(gm):
    gm("npc Wolf x2", "group Pair: Ann, Cur", "rule turn-order groups")
    assert gm.facts("fight dice=0,+2,-1,+1")["order"] == ["Ben", "Wolf 1", "Wolf 2", "Ann", "Cur", "Dog"]
    assert gm.facts("npc Wolf x1", "fight add Wolf 3")["order"][:4] == ["Ben", "Wolf 1", "Wolf 2", "Wolf 3"]


def test_the_quickest_of_each_side_rolls_for_it(gm):
    gm("set Dog: Speed Great", "rule turn-order sides")
    assert gm.facts("fight dice=+1,0")["order"] == ["Cur", "Dog", "Ann", "Ben"]


@pytest.mark.parametrize(
    ("line", "up", "after"),
    [
        ("delay", "Ben", "Cur1 Dog1 Ann1 Ann2"),
        ("delay after Cur", "Ben", "Cur1 Ann1 Dog1 Ann2"),
        ("delay Ben", "Ann", "Cur1 Dog1 Ben1 Ann2"),
    ],
)
def test_one_who_delays_acts_later_in_this_round_alone(gm, fight, line, up, after):
    assert gm.facts(line)["turn"] == up and turns(gm, 4) == after


def test_a_delayed_turn_counts_once_for_an_effect(gm, fight):
    gm("effect Ben Slowed -1 for=2 rounds", "next", "delay")
    assert penalties(gm, "Ben", 5) == [-1, -1, -1, -1, -1, 0]


@pytest.mark.parametrize(
    ("lines", "line", "why"),
    [
        (["next"], "delay after Ann", "no turn after"),
        (["next", "next", "next"], "delay", "last in this round"),
        (["attack Ann Dodge vs Cur Dodge"], "delay", "has acted"),
    ],
)
def test_a_delay_that_cannot_be_is_refused(gm, fight, lines, line, why):
    gm(*lines)
    assert why in gm.refuses(line)


def test_a_change_of_turn_order_in_a_fight_holds_from_the_next_round(gm, fight):
    gm("rule turn-order none")
    assert turns(gm, 5) == "Ben1 Cur1 Dog1 None2 None3"
