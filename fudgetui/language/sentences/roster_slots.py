"""Slots for new names, newcomers and their traits."""

import re

from fudge_rules.core.durations import DURATION
from fudge_rules.core.levels import LEVEL
from fudge_rules.core.loose_names import bands, unnumbered
from fudge_rules.core.sheets.gear_words import COINS
from fudge_rules.core.sheets.shelves import Creatures
from fudge_rules.core.traits import attribute_names
from fudge_rules.engine.text import fold, singular
from fudge_rules.engine.words import PUNCTUATION, SMALL_WORDS, Phrase, quoted
from fudgetui.language.sentences.filling import (
    THEIR_TRAIT,
    Context,
    Filler,
    of_kind,
)
from fudgetui.language.sentences.gear_slots import (
    any_item,
    known_item,
)
from fudgetui.language.vocabulary import (
    SUPPLIES,
)


def trait_list(phrase: Phrase, context: Context) -> Filler | None:
    """A trait list with no colon, where it is plain at which word it starts. Commas may be left out."""
    levels = {fold(level.name) for level in LEVEL.spellings(context.game)}
    if marked_off := re.fullmatch(r"[-–—] (.+)|\((.+)\)", phrase.typed):
        phrase = Phrase.of(marked_off[1] or marked_off[2])
        if not phrase[1:].holds(levels):
            return None
    else:
        attributes = {"power", *map(fold, attribute_names(context.game))}
        one_word_name = re.fullmatch(r"\S+|.* x[0-9]+", context.filled["NEW"].text)
        if len(phrase) < 2 or phrase.words[1] not in levels or phrase.words[0] in SMALL_WORDS:
            return None
        if not one_word_name and phrase.words[0] not in attributes:
            return None
    items = [""]
    for token, following in zip(phrase.tokens, [*phrase.words[1:], ""], strict=True):
        items[-1] += f" {phrase.line[token.start : token.end]}"
        ends_item = token.word in levels or re.fullmatch(r"[+-][0-9]+", token.word or "")
        if ends_item and following.isalpha() and following not in SMALL_WORDS:
            items.append("")
    return Filler(",".join(items).strip())


def newcomers_name(phrase: Phrase, context: Context) -> Filler | None:
    """With any count of copies after it."""
    levels = {fold(level.name) for level in LEVEL.spellings(context.game)}
    plain = re.fullmatch(r"[^\W\d][^\d()]*?(?<![-–— ])(?: x[0-9]+)?", phrase.typed)
    return Filler(phrase.typed) if plain and not phrase.holds(levels | PUNCTUATION | {"like"}) else None


def other_name(phrase: Phrase, context: Context) -> Filler | None:
    """One word, and not a trait that is about to be renamed."""
    return (
        None if len(phrase) > 1 or of_kind(THEIR_TRAIT)(phrase, context) else newcomers_name(phrase, context)
    )


def creature(phrase: Phrase, context: Context) -> Filler | None:
    """The name for one of them: `wolves` is Wolf."""
    if phrase.holds(PUNCTUATION | SMALL_WORDS) or not all(word[:1].isalpha() for word in phrase.words):
        return None
    if len(found := bands(context.game, phrase.text)) == 1 and len(phrase) == len(next(iter(found)).split()):
        return Filler(quoted(unnumbered(next(iter(found.values()))[0].name)))
    counted = context.filled.get("N", Filler("1")).text != "1"
    return Filler(singular(phrase.text) if counted else phrase.typed)


def newcomers(phrase: Phrase, context: Context) -> Filler | None:
    """Several of something that is neither loot nor a length of time."""
    if context.filled["N"].text == "1" or phrase.holds(COINS | SUPPLIES) or known_item(phrase, context):
        return None
    is_time = of_kind(DURATION)(Phrase.of(f"2 {phrase.typed}"), context)
    return creature(phrase, context) if any_item(phrase, context) and not is_time else None


def known_creature(phrase: Phrase, context: Context) -> Filler | None:
    known = bands(context.game, phrase.text) or context.game[Creatures].named(singular(phrase.text))
    return creature(phrase, context) if known else None
