"""Every slot of the phrasebook, by its name there."""

import re

from fudge_rules.core.calendar import WHEN
from fudge_rules.core.characters import Roster
from fudge_rules.core.durations import DURATION
from fudge_rules.core.fudge_dice import FOUR_FACES
from fudge_rules.core.levels import LEVEL
from fudge_rules.core.naming import WHO
from fudge_rules.core.prep.counters import COUNTER
from fudge_rules.core.sheets.gear import WEAPONS
from fudge_rules.core.sheets.gear_words import ARMOURS, ARMS
from fudge_rules.core.traits import aptitude
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.grammar import VERBS
from fudge_rules.engine.kinds import MODIFIER, Number
from fudge_rules.engine.text import closest, fold, stems
from fudge_rules.engine.words import ARTICLES, PREPOSITIONS, SMALL_WORDS, VERSUS, Phrase, quoted
from fudgetui.language.sentences.effect_slots import (
    MAX_STATE_WORDS,
    anyones_effect,
    effect_name,
    known_state,
    marked_wound,
    only_spell,
    their_effect,
    told_state,
)
from fudgetui.language.sentences.filling import (
    FLAG_WORDS,
    THEIR_TRAIT,
    Context,
    Filler,
    Slot,
    among,
    of_kind,
    text_that,
    those,
)
from fudgetui.language.sentences.gear_slots import (
    any_item,
    counted_item,
    held_by_another,
    known_item,
    new_item,
    own_item,
    shoots,
)
from fudgetui.language.sentences.roster_slots import (
    creature,
    known_creature,
    newcomers,
    newcomers_name,
    other_name,
    trait_list,
)
from fudgetui.language.vocabulary import (
    DEALINGS,
    HEALINGS,
    LIGHTS,
    SHORTHANDS,
    STATING,
    SWAYINGS,
)

MAX_TIME_WORDS = 4
_ANY_COUNT = Number(highest=999_999_999)


def _count(phrase: Phrase, context: Context) -> Filler | None:
    """With a capital, a number in words may start a name: Three Fingers."""
    if phrase.words in (["a"], ["an"], ["another"]):
        return Filler("1")
    return of_kind(_ANY_COUNT)(phrase, context) if re.fullmatch(r"[0-9]+|[a-z]+", phrase.typed) else None


def _signed(sign: str) -> Slot:
    return lambda phrase, _: (
        Filler(phrase.words[0][1:]) if re.fullmatch(f"[{sign}][0-9]+", fold(phrase.typed)) else None
    )


def _undated(phrase: Phrase, context: Context) -> Filler | None:
    """A reminder that starts with a time is for that time, whatever its text goes on to say."""
    words = phrase.words
    runs = (phrase[:size] for size in range(1, MAX_TIME_WORDS + 1))
    if words[0] in ("at", "in", "after", "every", "me") or any(
        kind.read(run, context.scope) for run in runs for kind in (DURATION, WHEN)
    ):
        return None
    return Filler(phrase.typed)


def _event(phrase: Phrase, context: Context) -> Filler | None:
    """Something that is to happen. It does not start with a command."""
    commands = {*SHORTHANDS, *(verb.name for verb in context.game.offered(VERBS))}
    plain = len(phrase) > 1 and all(map(str.isalpha, phrase.words))
    return Filler(phrase.typed) if plain and not closest(phrase.words[0], commands, 0.85) else None


def _whole_trait(phrase: Phrase, context: Context) -> Filler | None:
    """Of those named, or else of anyone, if they are named later."""
    holders = context.actors or context.game[Roster].characters
    return Filler(quoted(phrase.text)) if any(who.trait(phrase.text) for who in holders) else None


def _enemy(phrase: Phrase, context: Context) -> Filler | None:
    """Foes who would not fight each other: just one, several with “and”, or with numbered copies."""
    foes = those(lambda game, who: who.kind == "npc")(phrase, context)
    if not (foes and foes.who) or phrase.holds(VERSUS):
        return None
    copies = any(isinstance(part, str) for part in foes.who.parts)
    return foes if len(foes.who) == 1 or copies or "and" in phrase.words else None


def _several(phrase: Phrase, context: Context) -> Filler | None:
    who = context.who(phrase)
    return Filler(phrase.typed, who) if who and len(who) > 1 else None


def _healer(phrase: Phrase, context: Context) -> Filler | None:
    """With their best skill for it, if they have one."""
    who = context.who(phrase)
    if who is None or len(who) > 1:
        return None
    skills = (trait for trait in who.members[0].traits if fold(trait.name) in HEALINGS)
    best = max(skills, key=lambda trait: trait.level, default=None)
    return Filler(f"{quoted(who.members[0].name)} {quoted(best.name if best else 'First Aid')}", who)


def _healing(phrase: Phrase, context: Context) -> Filler | None:
    trait = of_kind(THEIR_TRAIT)(phrase, context)
    return trait if trait and fold(Phrase.of(trait.text).text) in HEALINGS else None


def _prose(phrase: Phrase, context: Context) -> Filler | None:
    """A statement about someone or something, too long and too plain to be a mistyped command."""
    words = phrase.words
    levels = {fold(level.name) for level in LEVEL.spellings(context.game)}
    plain = not re.search("[0-9=]", phrase.typed) and not phrase.holds(VERSUS | levels)
    states = words[0] in ARTICLES or any(word in STATING for word in words[1:-2])
    return Filler(phrase.typed) if plain and states and len(phrase) > MAX_STATE_WORDS else None


def _until(phrase: Phrase, context: Context) -> Filler | None:
    """A time to come, as the wait for it."""
    when = context.known(WHEN, phrase)
    return Filler(f"{when - context.game.now}s") if when and when > context.game.now else None


def _next_level(phrase: Phrase, context: Context) -> Filler | None:
    """The level above that of the trait just named."""
    trait = Phrase.of(context.filled["TRAIT"].text).text
    above = {aptitude(context.game, who, trait).level + 1 for who in context.actors}
    return Filler(phrase.typed) if above == {context.known(LEVEL, phrase)} else None


def _doing(phrase: Phrase, context: Context) -> Filler | None:
    """A trait as a verb, `climbs`, so that what follows is its object."""
    trait = of_kind(THEIR_TRAIT)(phrase, context) if len(phrase) == 1 and phrase.text.endswith("s") else None
    return trait if trait and not fold(trait.text).startswith(f'"{phrase.words[0]}') else None


def _thing(phrase: Phrase, context: Context) -> Filler | None:
    """A word that is nobody's name and, even by a slip, no level."""
    levels = (level.name for level in LEVEL.spellings(context.game))
    plain = (
        len(phrase) == 1 and phrase.words[0].isalpha() and not phrase.holds(FLAG_WORDS | SMALL_WORDS | VERSUS)
    )
    known = closest(phrase.text, levels, 0.7) or context.known(WHO, phrase)
    return Filler(phrase.typed) if plain and not known else None


def _trait_for(doings: frozenset[str]) -> Slot:
    """A trait on the sheet, typed as one of these things that people do."""
    return lambda phrase, context: (
        of_kind(THEIR_TRAIT)(phrase, context)
        if stems(fold(phrase.text)) & doings and phrase.text[-3:] != "ing"
        else None
    )


_anyone = those(lambda game, who: True)


_fighter = those(lambda game, who: game[Fight].holds(who.id))


# A slot's name in a saying is its key here. What follows a colon only says how it is filled: WHO:fighter.
SLOTS: dict[str, Slot] = {
    "WHO": _anyone,
    "WHOM": _anyone,
    "WHO:fighter": _fighter,
    "WHOM:fighter": _fighter,
    "WHO:bystander": those(lambda game, who: not game[Fight].holds(who.id)),
    "WHO:npc": those(lambda game, who: who.kind != "pc"),
    "WHO:several": _several,
    "WHO:enemy": _enemy,
    "WHO:healer": _healer,
    "WHO:foe": those(lambda game, who: who.kind == "npc" and game[Fight].holds(who.id)),
    "WHOM:person": those(lambda game, who: who.kind != "spirit"),
    "WHOM:spirit": those(lambda game, who: who.kind == "spirit"),
    "CREATURE": creature,
    "CREATURE:new": newcomers,
    "CREATURE:known": known_creature,
    "N": _count,
    "N:figure": text_that(lambda words: len(words) == 1 and words[0].isdigit()),
    "N:times": lambda phrase, _: Filler(phrase.text[1:]) if re.fullmatch("x[0-9]+", phrase.text) else None,
    "N:plus": _signed("+"),
    "N:minus": _signed("-"),
    "M": _count,
    "MOD": of_kind(MODIFIER),
    "LEVEL": lambda phrase, context: of_kind(LEVEL)(phrase, context) if len(phrase.text) > 3 else None,
    "TIME": lambda phrase, context: None if phrase.text == "0" else of_kind(DURATION)(phrase, context),
    "WHEN": lambda phrase, context: of_kind(WHEN)(phrase, context) if WHEN.stands_alone(phrase) else None,
    "UNTIL": _until,
    "NEXT": _next_level,
    "TRAIT": of_kind(THEIR_TRAIT),
    "TRAIT:doing": _doing,
    "TRAIT:healing": _healing,
    "TRAIT:whole": _whole_trait,
    "TRAITS": trait_list,
    "NEW": newcomers_name,
    "WOUND": marked_wound,
    "SHOOTS": shoots,
    "SPELL": only_spell,
    "TRAIT:dealing": _trait_for(DEALINGS),
    "TRAIT:swaying": _trait_for(SWAYINGS),
    "WEAPON": among(lambda c: (g.name for who in c.actors for g in who.gear if g.sort in WEAPONS)),
    "COUNTER": of_kind(COUNTER),
    "ITEM": any_item,
    "ITEM:known": known_item,
    "ITEM:own": own_item,
    "ITEM:stack": counted_item,
    "ITEM:new": new_item,
    "HELD": held_by_another,
    "EFFECT": their_effect,
    "BORNE": anyones_effect,
    "STATE": told_state,
    "STATE:known": known_state,
    "STATE:any": effect_name,
    "TEXT": text_that(bool),
    "TEXT:words": text_that(lambda words: all(word.isalpha() and word not in SMALL_WORDS for word in words)),
    "TEXT:reason": text_that(lambda words: FLAG_WORDS.isdisjoint(words) and all(map(str.isalpha, words))),
    "TEXT:name": other_name,
    "TEXT:loot": text_that(FLAG_WORDS.isdisjoint),
    "TEXT:weapon": text_that(lambda words: SMALL_WORDS.isdisjoint(words) and words[-1].endswith(ARMS)),
    "TEXT:armor": text_that(lambda words: SMALL_WORDS.isdisjoint(words) and words[-1].endswith(ARMOURS)),
    "TEXT:thing": _thing,
    "TEXT:undated": _undated,
    "TEXT:title": text_that(lambda words: words[0] not in PREPOSITIONS),
    "TEXT:event": _event,
    "TEXT:light": text_that(lambda words: len(words) == 1 and words[0] in LIGHTS),
    "MORE:dice": text_that(lambda words: words[0] in ("dice", "rolled") or FOUR_FACES.fullmatch(words[0])),
    "TEXT:prose": _prose,
    "MORE": text_that(bool),
}


# These take any number of words. The others take a few.
OPEN_ENDED = ("TEXT", "MORE", "TRAITS")
