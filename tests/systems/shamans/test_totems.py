import pytest


@pytest.fixture(autouse=True)
def ayla(gm):
    gm("pc Ayla: Health Superb, Totemic Channeling Good, totem Wolf")


def conditions(gm):
    return set(gm.show("Ayla")["conditions"])


@pytest.mark.parametrize(
    ("totem", "count", "power", "level"),
    [
        ("Wolf", 9, "Howl", -2),
        ("Owl", 8, "Flight", 3),
        ("Fire", 8, "Immolate", 2),
        ("Oak", 7, "Warp Wood", 0),
    ],
)
def test_four_totems_come_with_their_powers(gm, totem, count, power, level):
    gm(f"set Ayla: totem {totem}")
    assert gm.offers("channel Ayla ").index("Fair") == count
    assert gm.facts(f"channel Ayla {power} dice=0")["against"] == level


def test_the_gm_defines_a_totem_and_adds_to_it(gm):
    gm("set Ayla: totem Bear")
    assert "totem Bear: POWER LEVEL" in gm.refuses("channel Ayla Hug")
    gm("totem Bear: Hug Fair", "totem Bear: Bear Form Great")
    assert gm.offers("channel Ayla ")[:2] == ["Hug", "Bear Form"]
    assert "only powers" in gm.refuses("totem Bear: gift Lucky")


def test_a_shaman_with_no_totem_is_told_so(gm):
    gm("unset Ayla: totem")
    assert "no totem" in gm.refuses("channel Ayla Claws")
    assert "no totem" in gm.refuses("channel Ayla Fair")


@pytest.mark.parametrize(
    ("line", "fatigue", "left"),
    [
        ("Claws dice=2", 0, set()),
        ("Claws dice=1", 1, set()),
        ("Claws dice=-3", 1, {"marked", "stunned"}),
        ("Wolf Form dice=-3", 1, {"marked", "stunned", "offended"}),
        ("Terrible dice=-4", 1, {"offended"}),
    ],
)
def test_what_channeling_costs(gm, line, fatigue, left):
    gm(f"channel Ayla {line}")
    assert (gm.show("Ayla")["fatigue"], conditions(gm)) == (fatigue, left)


def test_a_power_runs_once_for_each_shaman_until_dropped(gm):
    gm("set Bob: totem Wolf, Totemic Channeling Good", "channel Bob Claws dice=2")
    gm("channel Ayla Claws dice=2", "channel Ayla Claws dice=2", "channel Ayla Fair name=Thick fur dice=2")
    assert [row.split(" Wolf totem")[0] for row in gm.pane("spells")] == [
        "Bob Claws natural weapon Claws +0",
        "Ayla Claws 2 natural weapon Claws +0",
        "Ayla Thick fur",
    ]
    gm("drop Ayla Thick fur")
    assert len(gm.pane("spells")) == 2


@pytest.mark.parametrize(
    ("answer", "left"),
    [("mark Ayla permanent", {"marked"}), ("mark Ayla fades", set()), ("note none", set())],
)
def test_a_second_failure_while_marked_is_put_to_the_gm(gm, answer, left):
    gm("channel Ayla Claws dice=-1")
    assert gm.view().panels == ()
    gm("channel Ayla Claws dice=-1")
    assert [move.line for move in gm.view().panels[0].choices] == ["mark Ayla permanent", "mark Ayla fades"]
    gm(answer, "advance 1h")
    assert (conditions(gm), gm.view().panels) == (left, ())


def test_a_permanent_mark_is_not_put_in_question_again(gm):
    gm("mark Ayla permanent", "channel Ayla Claws dice=-1", "advance 2h")
    assert (conditions(gm), gm.view().panels) == ({"marked"}, ())


def test_atonement_is_one_free_roll_a_day_from_sunrise(gm):
    gm("channel Ayla Call wolves dice=-2")
    assert "May atone: from day 2 at 06:00, against Superb" in gm("show Ayla").text
    assert "day 2 at 06:00" in gm.refuses("channel Ayla Claws")
    assert "day 2 at 06:00" in gm.refuses("atone Ayla")
    assert gm.facts("advance sunrise", "atone Ayla dice=1")["against"] == 3
    assert "day 3 at 06:00" in gm.refuses("atone Ayla")
    gm("advance sunrise", "atone Ayla dice=2")
    assert (conditions(gm), gm.show("Ayla")["fatigue"]) == (set(), 1)


def test_the_gm_sets_and_lifts_an_offence_by_hand(gm):
    assert gm.facts("effect Ayla offended", "atone Ayla vs Great dice=0")["success"] is False
    gm("end Ayla offended")
    assert gm.view().coming == ()


def test_the_odds_name_what_is_at_stake(gm):
    facts = gm.facts("odds channel Ayla Claws")
    assert facts["chance"] == pytest.approx(50 / 81)
    assert facts["stakes"] == pytest.approx({"fatigue": 66 / 81, "marked": 31 / 81, "offence": 1 / 81})
