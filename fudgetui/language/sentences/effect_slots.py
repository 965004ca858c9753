"""Slots for wounds, conditions and spells."""

import re

from fudge_rules.core.characters import Roster
from fudge_rules.core.combat.wounds import Severity, marked, wounds_of
from fudge_rules.core.effects import Effects
from fudge_rules.core.naming import Who
from fudge_rules.engine.grammar import VERBS
from fudge_rules.engine.text import closest, fold, singular, stems
from fudge_rules.engine.words import SMALL_WORDS, Phrase, quoted
from fudgetui.language.sentences.filling import (
    Context,
    Filler,
    among,
)
from fudgetui.language.vocabulary import (
    STATES,
)

MAX_STATE_WORDS = 3


def anyones_effect(phrase: Phrase, context: Context) -> Filler | None:
    """With its bearer, if there is just one."""
    borne = [
        f"{quoted(who.name)} {effect.text}"
        for who in context.game[Roster].characters
        if (effect := their_effect(phrase, Context(context.game, {"WHO": Filler("", Who((who,), (who,)))})))
    ]
    return Filler(borne[0]) if len(borne) == 1 else None


def told_state(phrase: Phrase, context: Context) -> Filler | None:
    """Words that plainly tell how someone is: `prone`, `poisoned`."""
    told = fold(phrase.text) in STATES or re.fullmatch(r"[a-z]{2,}[^e]ed", fold(phrase.text))
    return effect_name(phrase, context) if told else None


def known_state(phrase: Phrase, context: Context) -> Filler | None:
    """With no `is` before it, a word in -ed may tell what someone did."""
    return effect_name(phrase, context) if fold(phrase.text) in STATES else None


def effect_name(phrase: Phrase, context: Context) -> Filler | None:
    """Any few words that are not a command, as `healed` is, nor even by a slip a trait of those named."""
    words, traits = phrase.words, [trait.name for who in context.actors for trait in who.traits]
    if fold(phrase.text) not in STATES and (
        len(phrase) > MAX_STATE_WORDS
        or not all(map(str.isalpha, words))
        or {words[0], words[-1]} & SMALL_WORDS
        or any(verb.name in stems(words[-1]) for verb in context.game.offered(VERBS))
        or any(closest(word, traits, 0.8) for word in (*words, phrase.text))
    ):
        return None
    return Filler(quoted(phrase.text))


def marked_wound(phrase: Phrase, context: Context) -> Filler | None:
    """A box that is marked, as the sheet's count of them with one fewer. A plural is all of them."""
    typed = fold(phrase.text)
    box = next((box for box in Severity if fold(box.label) == singular(typed)), None)
    counts = [marked(wounds_of(context.game, who), box) for who in context.actors] if box else []
    if len(counts) != 1 or not counts[0]:
        return None
    return Filler(f"{singular(typed)} {counts[0] - 1 if singular(typed) == typed else 0}")


def only_spell(phrase: Phrase, context: Context) -> Filler | None:
    """`spell`, for one who has just one running."""
    running = [e.name for who in context.actors for e in context.game[Effects].on(who.id) if e.spell]
    meant = fold(phrase.text) in ("spell", "concentrating", "concentration", "maintaining")
    return Filler(quoted(running[0])) if meant and len(running) == 1 else None


their_effect = among(
    lambda c: (e.name for who in c.actors or c.game[Roster].characters for e in c.game[Effects].on(who.id))
)
