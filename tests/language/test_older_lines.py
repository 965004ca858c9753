"""What was typed, stored or set up before a word was added keeps its meaning."""

import pytest

from fudge_rules.engine.grammar import VERBS
from fudgetui.language.vocabulary import FIRST_VERBS, SHORTHANDS
from fudgetui.recap.script import write_script
from fudgetui.recap.selection import Selection
from fudgetui.table.rulebook import RULEBOOK
from tests.playing import Sitting


@pytest.mark.parametrize(
    ("stored", "today"),
    [
        ("roll Mira perc good", 'roll "Mira" "perc good"'),
        ("roll Mira Climbing the old north wall", 'roll "Mira" "Climbing the old north wall"'),
        ("effect Mira prone 2 rounds", 'effect "Mira" "prone 2 rounds"'),
        ("remind 07:30 pm the gate", 'remind 07:30 "pm the gate"'),
        ("session end", 'session "end"'),
        ("note on Mira: she lies", 'note "on Mira: she lies"'),
        ("roll Mira Climbing vs Good", "roll Mira Climbing vs Good"),
    ],
)
def test_a_line_stored_in_format_1_is_read_as_it_was_then(gm, stored, today):
    gm("pc Mira: Perception Great, Climbing Good")
    language = gm.table.language
    assert language.retyped(stored, 1) == today
    assert language.parse(today) == language.parse_stored(stored, 1)


def test_any_newer_verb_or_shorthand_may_be_an_alias(gm):
    newer = {word for verb in RULEBOOK.added(VERBS) for word in (verb.name, *verb.aliases)} - FIRST_VERBS
    for word in sorted(newer | {word for word in SHORTHANDS if " " not in word} - FIRST_VERBS):
        assert gm(f"alias {word} = show clock", word).facts["session"] == 1
    assert "a command already" in gm.refuses("alias roll = show clock")


def test_an_exported_script_and_an_amendment_mean_the_same_whatever_the_aliases(gm, tmp_path):
    gm("pc Bran: Sword Good", "npc Gob: Spear Fair", "note begun", "fight", "round", "alias round = show")
    assert gm("amend").offer == "amend 5 \\round"
    gm("amend 3 note well begun")
    with Sitting(tmp_path / "again") as again:
        script = "".join(write_script(Selection(gm.table.history))).splitlines()
        again("alias round = show", *(line for line in script if line and not line.startswith("#")))
        assert again.game.state == gm.game.state
