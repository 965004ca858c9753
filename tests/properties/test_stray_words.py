"""A stray word never changes what a line does, unless it lands in free text or a new name."""

import re

import pytest

from fudge_rules.core.characters import Roster
from fudge_rules.core.naming import named_by_args
from fudge_rules.engine.grammar import VERBS
from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.words import Phrase
from fudge_rules.engine.writing import write
from fudgetui.language.writing import usage
from fudgetui.table.rulebook import RULEBOOK
from fudgetui.table.verbs.manifest import TABLE_VERBS
from tests.generating import Generator, opening_lines
from tests.playing import Sitting

STRAY = "zzyx"
LINES_FOR_A_VERB = 2
MAX_TRIES = 30
EVERY_VERB = [verb for verb in (*RULEBOOK.added(VERBS), *TABLE_VERBS) if verb.area != "files"]
# The arguments that hold free text, or lists in which any words may be a new name.
FREE = ("text", "title", "topic", "line", "items", "form", "value", "who", "favour", "item")


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    with Sitting(tmp_path_factory.mktemp("stray") / "campaign") as gm:
        gm(*opening_lines(gm.game), "pc Tam Reed: Sword Good, Animal Handling Fair", "group Scouts: Mira")
        gm("effect Mira Blessed +1", "remind 3h the patrol returns")
        gm("cast Mira Create Image Fair maintain name=Red Dragon dice=0")
        yield gm.table


def read(language, line):
    try:
        return language.parse(line)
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
    words = re.findall(r"[^\s\",:=]+", " ".join(texts).lower())
    return [word for word in words if word not in (STRAY, "vs")]


def known(game, texts):
    """The names among these, and the traits that all those named have."""
    named = [who for who in game[Roster].characters if who.name in texts]
    traits = {text for text in texts if named and all(who.trait(text) for who in named)}
    return {who.name for who in named} | traits


def is_refused(table, line):
    reply = table.run(line)
    if reply.entry:
        table.run("undo")
    return not reply.ok


@pytest.mark.parametrize("verb", EVERY_VERB, ids=lambda verb: usage(verb, options=False))
def test_a_stray_word_is_refused_or_changes_nothing(table, verb):
    language = table.language
    for line in lines_of(language, verb):
        before = read(language, line)
        for token in Phrase.of(line).tokens:
            strayed = f"{line[: token.end]} {STRAY} {line[token.end :]}"
            after = read(language, strayed)
            if after is None or after == before:
                continue
            was, now = pieces(language, before), pieces(language, after)
            if any(STRAY in str(after.args.get(name)) for name in FREE):
                kept = named_by_args(after.args) in (named_by_args(before.args), [])
            else:
                # It is a made-up name or part of one, and took no known name or trait with it.
                kept = without_stray(now) == without_stray(was) and known(language.game, was) <= {
                    *now,
                    before.args.get("name"),
                }
            assert kept or is_refused(table, strayed), strayed
