import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fudge_rules.engine.game import Game
from fudge_rules.engine.play import decide
from fudgetui.language.parser import Language


@pytest.mark.parametrize(
    ("line", "clock"),
    [
        ("advance 1h30m", "Day 1 09:30"),
        ("advance 2 days", "Day 3 08:00"),
        ("advance 12 rounds", "Day 1 08:01"),
        ("advance to 19:00", "Day 1 19:00"),
        ("advance to 08:00", "Day 2 08:00"),
        ("advance to day 16 01:00", "Day 16 01:00"),
        ("advance to Day 1 at 19:00", "Day 1 19:00"),
        ("advance to day 3", "Day 3 06:00"),
        ("advance sunrise", "Day 2 06:00"),
        ("advance midnight", "Day 2 00:00"),
        ("advance full moon", "Day 15 06:00"),
        ("advance new moon", "Day 29 00:00"),
        ("roll dice=0", "Day 1 08:00"),
        ("roll dice=0 time=20m", "Day 1 08:20"),
    ],
)
def test_the_clock_moves_as_far_as_it_is_told(gm, line, clock):
    gm(line)
    assert gm.view().clock == clock


@pytest.mark.parametrize(
    ("rule", "line", "clock"),
    [
        ("start 21:00", "advance 1h", "Day 1 22:00"),
        ("round 30s", "advance 2 rounds", "Day 1 08:01"),
        ("sunrise 07:15", "advance sunrise", "Day 2 07:15"),
        ("moon 10", "advance full moon", "Day 6 06:00"),
        ("new-moon 5", "advance new moon", "Day 5 00:00"),
    ],
)
def test_the_calendar_follows_the_house_rules(gm, rule, line, clock):
    gm(f"rule {rule}", line)
    assert gm.view().clock == clock


@pytest.mark.parametrize(
    ("passed", "phase"),
    [
        ("1h", "new moon"),
        ("11 days", "waxing, full in 3 days"),
        ("13d21h59m59s", "waxing, full at sunrise"),
        ("13d22h", "full moon"),
        ("14d21h59m59s", "full moon"),
        ("14d22h", "waning, new in 13 days"),
    ],
)
def test_the_moon_is_full_from_one_sunrise_to_the_next(gm, passed, phase):
    assert gm.facts(f"advance {passed}", "show clock")["moon"] == phase


def test_a_reminder_stops_the_clock_and_advance_goes_on(gm):
    gm("remind 3h the patrol returns")
    reply = gm("advance 8h")
    assert reply.facts["stopped"] and "Reminder: the patrol returns" in reply.text
    assert (gm.view().clock, gm.view().step.line) == ("Day 1 11:00", "advance")
    gm("advance")
    assert (gm.view().clock, gm.view().step) == ("Day 1 16:00", None)


@pytest.mark.parametrize(
    ("when", "due"),
    [
        ("19:00", "day 1 at 19:00"),
        ("at 07:00", "day 2 at 07:00"),
        ("day 3", "day 3 at 06:00"),
        ("day 3 10:15", "day 3 at 10:15"),
        ("day 3 at 10:15", "day 3 at 10:15"),
    ],
)
def test_a_reminder_may_name_its_time(gm, when, due):
    assert gm(f"remind {when} at the gates").text == f"Reminder set for {due}: at the gates"
    assert f"it is {due}" in gm("advance 9 days").text


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("advance to day 1 07:00", "It is day 1 at 08:00 already"),
        ("advance to day 0", "It is day 1 at 08:00 already"),
        ("remind day 1 the gates close", "It is day 1 at 08:00 already"),
        ("remind day 3 25:00 the gates close", "no time of day"),
        ("advance to day 99999", "within 100 years"),
    ],
)
def test_a_time_must_be_one_to_come(gm, line, why):
    assert why in gm.refuses(line)


def test_an_advance_stops_after_five_hundred_rolls(gm):
    # A kitsune rolls each hour to stay human, and this one cannot fail.
    gm("pc Yuki: Shape-shifting Legendary+4, gift Kitsune, form human")
    assert "stopped after 500 rolls" in gm("advance 30 days").text
    assert gm.view().clock == "Day 22 04:00"


def test_any_other_action_finishes_in_spite_of_a_reminder(gm):
    assert "Reminder: dusk" in gm("remind 1h dusk", "roll dice=0 time=2h").text
    assert gm.view().clock == "Day 1 10:00"


def test_a_reminder_is_cancelled_by_its_first_words(gm):
    gm("remind 1h the patrol returns, at last", "remind 2h the tide turns", "unremind the patrol")
    assert [each.text for each in gm.view().coming] == ["the tide turns"]


def test_deadlines_fall_in_order(gm):
    gm("pc Ann", "effect Ann Late +1 for=2h", "effect Ann Early +1 for=1h")
    assert gm("advance 3h").text.startswith("Ann’s Early ends\nAnn’s Late ends")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("advance", "No advance was stopped"),
        ("advance 0", "no time at all"),
        ("rest Ann 0", "no time at all"),
        ("advance 1h time=2h", "Leave time= out"),
        ("sleep Ann 1h time=2h", "Leave time= out"),
        ("advance to 25:00", "no time of day"),
        ("advance 101 years", "too long"),
    ],
)
def test_a_bad_advance_is_refused(gm, line, why):
    gm("pc Ann")
    assert why in gm.refuses(line)


def _after(game, *lines):
    for line in lines:
        game = Game(game.book, decide(game, Language(game).parse(line), None).state)
    return game.state


# Each a deadline of the table below, or a second to either side of one.
_EDGES = [deadline + off for deadline in (600, 1800, 3600, 7200, 4 * 3600, 7 * 86400) for off in (-1, 0, 1)]
_SECONDS = st.sampled_from(_EDGES) | st.integers(1, 20 * 86400)


def test_advancing_in_two_steps_equals_advancing_once(gm):
    gm(
        "pc Ann: Health Poor",
        "pc Ben",
        "effect Ann Tough +2 trait=Health for=30m",
        "fatigue Ann +3",
        "wound Ann Very Hurt",
        "wound Ben Scratch",
        "fatigue Ben +2",
        "effect Ben asleep for=1h",
        "effect Ben Blessed +1 for=2h",
        "rest Ann",
    )

    @settings(max_examples=60)
    @given(_SECONDS, _SECONDS)
    def check(first, second):
        once = _after(gm.game, f"advance {first + second}s")
        assert _after(gm.game, f"advance {first}s", f"advance {second}s") == once

    check()
