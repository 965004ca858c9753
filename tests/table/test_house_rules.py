import pytest

from fudge_rules.core.house_rules import settings
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import HOUSE_RULES
from fudge_rules.engine.state import State
from fudgetui.table.rulebook import RULEBOOK


def test_every_rule_is_listed_with_a_meaning_and_takes_its_own_default(gm):
    listed = list(settings(gm.game))
    switches = {system.name for system in RULEBOOK.systems if system.optional}
    assert {each.name for each in listed} == {rule.name for rule in RULEBOOK.added(HOUSE_RULES)} | switches
    for setting in listed:
        assert setting.help and gm.facts(f"rule {setting.name} {setting.default}")["value"] == setting.default


@pytest.mark.parametrize("name", [setting.name for setting in settings(Game(RULEBOOK, State()))])
def test_a_value_that_makes_no_sense_is_refused(gm, name):
    assert gm.refuses(f"rule {name} -7 = ,")


def test_a_change_is_undone_like_any_other_and_alters_nothing_past(gm):
    gm("pc Bob", "wound Bob Hurt", "wound Bob Hurt", "effect Bob Dazed -1 for=2 rounds")
    gm("rule wound-boxes 4,2,1,1,1", "rule round 1m", "advance 10s")
    gm.reopen()
    assert gm.show("Bob")["wounds"]["very_hurt"] == 1 and gm.show("Bob")["effects"] == []
    gm("undo 2")
    assert gm.facts("rule round")["value"] == "5s"


def test_the_ladder_takes_the_tables_own_names_and_still_reads_the_standard_ones(gm):
    gm(
        "rule ladder Awful, Bad, Meh, Okay, Good, Very Good, Epic, Mythic",
        "pc Bob: Sword Very Good, Axe Superb",
    )
    assert gm.show("Bob")["traits"] == {"Sword": 2, "Axe": 3}
    assert "Sword Very Good [+1] = Epic vs Okay" in gm("roll Bob Sword dice=+1").text


def test_a_system_that_is_off_still_has_its_events_read_and_its_deadlines_kept(gm):
    gm("pc Bob", "spirit Gale", "summon Bob Gale for=1h", "rule shamans off")
    gm.reopen()
    assert "Gale goes back" in gm("advance 1h").text
