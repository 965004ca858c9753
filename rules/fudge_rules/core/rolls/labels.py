"""What a roll is for: `the wall`, `over the roof`, or any words after a colon."""

import re

from fudge_rules.core.durations import DURATION
from fudge_rules.core.fudge_dice import FOUR_FACES
from fudge_rules.core.levels import LEVEL
from fudge_rules.engine.grammar import Arg, Maybe
from fudge_rules.engine.kinds import EXACT, LOOSE, Kind, Reading, Scope
from fudge_rules.engine.text import closest, fold
from fudge_rules.engine.words import ARTICLES, DIFFICULTY, PREPOSITIONS, SMALL_WORDS, VERSUS, Phrase, quoted

# Before a label, a trait may be cut no shorter than this: "Eye for Detail" is no roll of Eyesight.
_SHORTEST_CUT = 4


class Label(Kind[str]):
    label = ": LABEL"
    noun = "a label"
    small_words = frozenset()
    moves = "later"
    prose = True

    def read(self, phrase: Phrase, scope: Scope) -> Reading[str] | None:
        marked = phrase.words[0] in (":", "#")
        text = phrase[1:] if marked else phrase
        # Straight after the colon, `against the poison` says what the roll is for.
        is_a_cause = marked and text[1:] and text.words[0] == "against" and text.words[1] in ARTICLES
        if not text.text.strip() or _runs_on(text[1:] if is_a_cause else text, scope):
            return None
        if scope.hurried and (bracketed := re.fullmatch(r"\(([^()]*\w[^()]*)\)", text.text)):
            is_level = LEVEL.read(Phrase.of(bracketed[1]), scope)
            return None if is_level else Reading(bracketed[1].strip(), LOOSE)
        if marked:
            return Reading(text.text.strip(), EXACT)
        return Reading(text.text, LOOSE) if scope.hurried and _starts_label(phrase, scope) else None

    def write(self, value: str, scope: Scope) -> str:
        return f": {quoted(value) if scope.cautious else value}"

    def say(self, value: str, scope: Scope) -> str:
        return f"“{value}”"


def _runs_on(text: Phrase, scope: Scope) -> bool:
    """Whether the words go past `vs`, a modifier, dice or a flag. In "for a secret" there is no flag."""
    words = text.words
    flagged = words[-1] in scope.reserved and (len(words) < 2 or words[-2] not in SMALL_WORDS)
    called_out = any(
        word == "got" and LEVEL.read(text[at + 1 : at + 2], scope) for at, word in enumerate(words[:-1])
    )
    numbered = any(re.fullmatch(r"[+-][0-9]+", word) or FOUR_FACES.fullmatch(word) for word in words)
    spaced_faces = words[-1] in ("+", "-")
    return flagged or called_out or numbered or spaced_faces or text.holds(VERSUS | {"=", "dice"})


def _starts_label(phrase: Phrase, scope: Scope) -> bool:
    words = phrase.words
    # After dice there is no trait that the words could belong to.
    begins = "formula" in scope.args or (len(words) > 1 and words[0] in ARTICLES | PREPOSITIONS)
    if not begins or words[-1] in SMALL_WORDS or scope.guessed:
        return False
    # `for 3 rounds` is how long something lasts.
    if phrase[1:] and DURATION.read(phrase[1:], scope):
        return False
    # A level at the end is the difficulty, even a mistyped one.
    levels = (level.name for level in LEVEL.spellings(scope.game))
    if closest(words[-1], levels, 0.85) or phrase.holds({":", "rolled"}) or words[-1] in DIFFICULTY | {","}:
        return False
    *firsts, last = fold(scope.args.get("trait", "")).split() or [""]
    before = phrase.before.split()[-1]
    if before != last and last.startswith(before):
        return len(before) >= _SHORTEST_CUT and words[0] != "of"
    # "Speak with Animals" only begins like Speak Elvish.
    return bool(scope.args.keys() & {"trait", "formula"}) and not any(w.startswith(before) for w in firsts)


LABEL = Maybe(Arg("label", Label()))


def labelled(text: str, label: str) -> str:
    return f"{text} ({label})" if label else text
