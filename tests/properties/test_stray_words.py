"""A stray word never changes what a line does, unless it lands in free text or a new name."""

import re

import pytest

from fudge_rules.core.characters import Roster
from fudge_rules.core.traits import attribute_names
from fudge_rules.engine.grammar import VERBS
from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.words import Phrase
from fudgetui.language.writing import usage, write
from fudgetui.table.rulebook import RULEBOOK
from fudgetui.table.verbs.manifest import TABLE_VERBS
from tests.generating import Generator, opening_lines
from tests.playing import Sitting

STRAY = "zzyx"
LINES_FOR_A_VERB = 3
MAX_TRIES = 30
EVERY_VERB = [*RULEBOOK.added(VERBS), *TABLE_VERBS]


@pytest.fixture(scope="module")
def language(tmp_path_factory):
    with Sitting(tmp_path_factory.mktemp("stray") / "campaign") as gm:
        gm(*opening_lines(gm.game), "pc Tam Reed: Sword Good, Animal Handling Fair", "group Scouts: Mira")
        gm("effect Mira Blessed +1", "remind 3h the patrol returns")
        gm("cast Mira Create Image Fair maintain name=Red Dragon dice=0")
        return gm.table.language


def read(language, line):
    try:
        return language.parse(line, explain=False)
    except Refusal:
        return None


def lines_of(language, verb):
    generator = Generator(0)
    made = (generator.line(language, verb) for _ in range(MAX_TRIES))
    lines = (line for line in dict.fromkeys((*verb.examples, *made)) if read(language, line))
    return [line for line, _ in zip(lines, range(LINES_FOR_A_VERB + len(verb.examples)), strict=False)]


def pieces(language, command):
    """Each name and text whole, and each other word."""
    tokens = Phrase.of(write(language.game, command, cautious=True)).tokens
    return [token.text for token in tokens if token.text not in ",:="]


def without_stray(texts):
    return re.findall(r"[^\s\",:=]+", " ".join(texts).replace(STRAY, "").lower())


@pytest.mark.parametrize("verb", EVERY_VERB, ids=lambda verb: usage(verb, options=False))
def test_a_stray_word_is_refused_or_changes_nothing(language, verb):
    characters = language.game[Roster].characters
    known = {*attribute_names(language.game), *(trait.name for who in characters for trait in who.traits)}
    known |= {who.name for who in characters}
    for line in lines_of(language, verb):
        before = read(language, line)
        for token in Phrase.of(line).tokens:
            strayed = f"{line[: token.end]} {STRAY} {line[token.end :]}"
            after = read(language, strayed)
            if after is None or after == before:
                continue
            was, now = pieces(language, before), pieces(language, after)
            # It went into some text or a new name, and took nothing else with it.
            assert sorted(without_stray(now)) == sorted(without_stray(was)), strayed
            if after.verb.name == before.verb.name and "items" not in after.args:
                assert known & set(was) <= set(now) or makes_up_a_name(before), strayed


def makes_up_a_name(command):
    """Such a name may be any words, even those of a trait or of someone at the table."""
    return bool(command.args.keys() & {"name", "text", "title", "form", "line", "topic", "label"})
