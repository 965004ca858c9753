"""Words of a hurried line that add nothing to it: `ok`, `please`, `+1 flanking`."""

import re

from fudge_rules.engine.words import IDLE_WORDS, OPENING_WORDS, SMALL_WORDS, Phrase
from fudgetui.language.vocabulary import REASONS


def without_an_aside(rest: Phrase) -> str | None:
    """The line less one of these: a closing mark, an opening word, a reason or an idle word."""
    words = rest.words
    if re.search(r"\w[.!?]+$", rest.typed):
        return rest.replaced(rest.typed.rstrip(".!?"))
    if rest[1:] and words[0] in OPENING_WORDS:
        return rest[: 1 + (words[1] == ",")].replaced("")
    if words[-2:] == ["or", "better"]:
        return rest[-2:].replaced("")
    if hard := re.search(r"(?<=\w) (diff|difficulty)(?=,|$)", rest.typed, re.I):
        return rest.replaced(rest.typed[: hard.start()] + rest.typed[hard.end() :])
    if told := re.search(r",? (s?he|they) (?=(rolled|got) )", rest.typed, re.I):
        return rest.replaced(f"{rest.typed[: told.start()]} {rest.typed[told.end() :]}")
    if reason := _reason_given(rest):
        return reason.replaced("")
    idle = next((at for at in reversed(range(1, len(rest))) if words[at] in IDLE_WORDS), None)
    return None if idle is None or words[idle:] == ["all"] else rest[idle : idle + 1].replaced("")


def _reason_given(rest: Phrase) -> Phrase | None:
    """Why there is a modifier, as in `+1 flanking` or `-2 for the dark`."""
    for at, word in enumerate(rest.words):
        after = rest[at + 1 :]
        size = next((n for n, each in enumerate(after.words, 1) if each not in SMALL_WORDS), 0)
        if re.fullmatch(r"[-+][0-9]+", word) and size and after.words[size - 1] in REASONS:
            return after[:size]
    return None
