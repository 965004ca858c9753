import pytest


@pytest.mark.parametrize(
    ("factors", "ease", "mana"),
    [
        ("", 0, 1),
        ("power=Poor duration=Terrible", 0, 1),
        ("power=Good duration=Great", 2, 3),
        ("power=Good range=Great", 2, 3),
        ("power=Good area=Good", 1, 3),
        ("power=Good range=Good area=Good", 1, 3),
        ("power=Good range=Good area=Great", 2, 3),
        ("range=Fair", 0, 2),
        ("duration=Terrible reversed", 3, 4),
        ("duration=Superb reversed", 0, 1),
        ("power=Good duration=Terrible sustained", 1, 2),
        ("power=Good duration=Mediocre range=Superb sustained", 3, 5),
        ("power=Good pierce", 1, 4),
    ],
)
def test_ease_and_mana_follow_from_the_factors(gm, factors, ease, mana):
    facts = gm.facts(f"ease {factors}")
    assert (facts["ease"], facts["mana"]) == (ease, mana)


@pytest.mark.parametrize(("duration", "ease"), [("Great", 3), ("Poor", 1)])
def test_a_house_rule_adds_a_positive_duration_to_power(gm, duration, ease):
    assert gm.facts("rule ease add", f"ease power=Good duration={duration}")["ease"] == ease


def test_the_costs_are_house_rules(gm):
    assert gm.facts("rule mana-base 2", "rule mana-per-level 3", "ease power=Great")["mana"] == 8


@pytest.mark.parametrize(
    ("factor", "physical", "subtle"),
    [
        (
            "range",
            "0m 1m 10m 20m 40m 120m 1mi 5mi 35mi 200mi",
            "0m 1m 10m 20m 160m 960m 3.5mi 20mi 120mi 700mi",
        ),
        ("area", "0m 25cm 0.5m 1m 2m 3m 4m 8m 16m 40m", "0m 25cm 0.5m 1m 3m 4m 8m 12m 24m 60m"),
        ("duration", "1s 5s 1m 10m 1h 3h 9h 1d 3d 9d", "1s 5s 1m 10m 4h 1d 1w 6w 9mo 4y"),
    ],
)
def test_each_measure_in_the_tables_is_its_level(gm, factor, physical, subtle):
    for column, flag in (physical, ""), (subtle, "subtle"):
        levels = [gm.facts(f"ease {factor}={measure} {flag}")[factor] for measure in column.split()]
        assert levels == list(range(-3, 7))


@pytest.mark.parametrize(
    ("given", "factor", "level"),
    [
        ("range=41m", "range", 2),
        ("range=2km", "range", 4),
        ("area=26cm", "area", -1),
        ("duration=2h", "duration", 2),
    ],
)
def test_a_measure_takes_the_lowest_level_that_covers_it(gm, given, factor, level):
    assert gm.facts(f"ease {given}")[factor] == level


def test_the_poor_area_is_a_house_rule(gm):
    assert gm.facts("rule poor-area-cm 40", "ease area=30cm")["area"] == -2


@pytest.mark.parametrize(
    ("factors", "reason"),
    [
        ("area=41m", "past the end of the Area table"),
        ("power=Legendary+3", "Legendary+2"),
        ("power=Legendary duration=Fair sustained", "Lower its Power or Duration"),
        ("duration=Fair reversed sustained", "only one"),
    ],
)
def test_what_the_tables_cannot_hold_is_refused(gm, factors, reason):
    assert reason in gm.refuses(f"ease {factors}")


def test_the_tables_are_in_the_help_and_the_completions(gm):
    assert "120 m/960 m" in gm("help factors").text
    assert "Legendary+2" in " ".join(gm.offers("ease range=Leg"))


def test_help_says_that_a_spirit_changes_by_less(gm):
    assert "+3 to Power, or one less on a spirit" in gm("help Double Spirit").text
    assert "spirit" not in gm("help Might").text
