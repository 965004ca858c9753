"""What every declared verb must have."""

import inspect

import pytest

from fudge_rules.core.prep.random_tables import RandomTable
from fudge_rules.core.prep.scenes import PreparedScene
from fudge_rules.engine.dice import Dice
from fudge_rules.engine.grammar import VERBS, Arg, Each, Maybe
from fudgetui.language.parser import Language
from fudgetui.language.writing import usage
from fudgetui.library.contents import Contents
from fudgetui.table.rulebook import RULEBOOK
from fudgetui.table.verbs.manifest import TABLE_VERBS
from tests.playing import Sitting

EVERY_VERB = [
    *RULEBOOK.added(VERBS),
    *TABLE_VERBS,
]
each_verb = pytest.mark.parametrize("verb", EVERY_VERB, ids=lambda verb: usage(verb, options=False))


def names(parts):
    for part in parts:
        if isinstance(part, Arg | Each):
            yield part.name
        elif isinstance(part, Maybe):
            yield from names(part.parts)


@pytest.fixture(scope="module")
def language(tmp_path_factory):
    """The table that the examples speak of."""
    with Sitting(tmp_path_factory.mktemp("examples") / "campaign") as gm:
        gm(
            "pc Mira: Climbing Good, Herbs Good, Charm Good, Create Image Great",
            "set Mira: Trigger Spell Good, Bind Spell Good",
            "pc Kara: Sword Good, weapon Broadsword +3, item Rope, item gold x50",
            *(f"pc {name}" for name in ("Bob", "Ana", "Ulf", "Varg", "Yuki", "Oach")),
            "pc Ayla: totem Wolf",
            *(f"npc {name}" for name in ("Orc", "Wolf", "Spy")),
            *(f"spirit {name}" for name in ("Gale", "Imp", "Wraith")),
            "group Scouts: Mira",
            "remind 3h the patrol returns",
            "effect Mira Blessed +1",
            "counter Alarm of=4",
            "place Saltmere",
            "thread Lights in the Marsh",
            "schedule every 1d: take Kara 1 gold",
            "note on Mira: owes the eel a bell",
            "spell Fire Dart: Control Energy",
            "cast Mira Create Image Fair name=Alarm trigger=Fair dice=0,0",
            "cast Mira Create Image Fair name=Spark bind=Wand charges=1 dice=0,0",
            "cast Mira Create Image Fair maintain name=Dragon dice=0",
        )
        tables = [RandomTable(name, "a.md", 1, "", ((1, Dice(1, 6)),), ()) for name in ("Reactions", "Finds")]
        scene = PreparedScene("Ambush", "scenes.md", 1, "", ((2, "fight"),))
        return Language(Contents([*tables, scene]).beside(gm.game), TABLE_VERBS)


@each_verb
def test_its_function_takes_what_is_declared(verb):
    declared = [*names(verb.parts), *(option.name for option in verb.options)]
    assert len(set(declared)) == len(declared)
    assert inspect.signature(verb.run, follow_wrapped=False).bind(None, **dict.fromkeys(declared))


@each_verb
def test_it_has_help_and_examples_that_are_read_as_it(verb, language):
    assert verb.summary.endswith(".") and verb.examples
    for example in verb.examples:
        command = language.parse(example)
        assert command.verb is verb
        assert language.parse(language.write(command)) == command


def test_no_alias_stands_for_two_verbs():
    meanings = {(word, verb.name) for verb in EVERY_VERB for word in (verb.name, *verb.aliases)}
    assert len({word for word, _ in meanings}) == len(meanings)
