"""What may fill each slot of a saying. A slot gives its words as the full line needs them, or None."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import field
from typing import Any, TypeVar

from fudge_rules.core.calendar import WHEN
from fudge_rules.core.characters import Character, Roster
from fudge_rules.core.combat.wounds import Severity, marked, wounds_of
from fudge_rules.core.durations import DURATION
from fudge_rules.core.effects import Effects
from fudge_rules.core.fudge_dice import FOUR_FACES
from fudge_rules.core.levels import LEVEL
from fudge_rules.core.loose_names import bands, unnumbered
from fudge_rules.core.naming import WHO, TraitOf, Who
from fudge_rules.core.prep.counters import COUNTER
from fudge_rules.core.prep.loot import LOOT, item_called
from fudge_rules.core.sheets.gear import WEAPONS, usable_gear
from fudge_rules.core.sheets.shelves import Creatures
from fudge_rules.core.traits import aptitude, attribute_names
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import VERBS
from fudge_rules.engine.kinds import GUESS, MODIFIER, Choice, Kind, Named, Number, Scope
from fudge_rules.engine.records import record
from fudge_rules.engine.text import closest, fold, mentions, singular, stems
from fudge_rules.engine.words import ARTICLES, PUNCTUATION, SMALL_WORDS, VERSUS, Phrase, quoted
from fudgetui.language.vocabulary import (
    ARMOURS,
    ARMS,
    DEALINGS,
    LIGHTS,
    MISSILES,
    SHORTHANDS,
    STATES,
    STATING,
    SUPPLIES,
    SWAYINGS,
    SYNONYMS,
)

T = TypeVar("T")

MAX_STATE_WORDS = 3
_ANY_COUNT = Number(highest=999_999_999)
_TRAIT = TraitOf("who")
# In the full line these would be read as options.
_FLAGS = frozenset(("secret", "force", *(word for word, meant in SYNONYMS.items() if meant == "secret")))


@record
class Filler:
    text: str
    # Those whom it names.
    who: Who | None = None


@record
class Context:
    game: Game
    filled: Mapping[str, Filler]
    # Whom each span of the line names. Nearly every saying asks.
    named: dict[tuple[int, int], Who | None] = field(default_factory=dict)

    def who(self, phrase: Phrase) -> Who | None:
        if phrase.span not in self.named:
            # It stays None if the words are refused.
            self.named[phrase.span] = None
            self.named[phrase.span] = self.known(WHO, phrase)
        return self.named[phrase.span]

    @property
    def actors(self) -> tuple[Character, ...]:
        who = self.filled.get("WHO", Filler("")).who
        return who.members if who else ()

    @property
    def scope(self) -> Scope:
        return Scope(self.game, {"who": Who(self.actors, self.actors)}, cautious=True, mode="hurried")

    def known(self, kind: Kind[T], phrase: Phrase) -> T | None:
        reading = kind.read(phrase, self.scope)
        return reading.value if reading and reading.cost < GUESS else None


Slot = Callable[[Phrase, Context], Filler | None]


def _of(kind: Kind[Any]) -> Slot:
    def fill(phrase: Phrase, context: Context) -> Filler | None:
        value = context.known(kind, phrase)
        return None if value is None else Filler(kind.write(value, context.scope))

    return fill


def _among(names: Callable[[Context], Iterable[str]]) -> Slot:
    def fill(phrase: Phrase, context: Context) -> Filler | None:
        choices = [Choice(name, name) for name in names(context)]
        return _of(Named("", "", lambda _: choices))(phrase, context) if len(phrase.text) > 2 else None

    return fill


def _those(fit: Callable[[Game, Character], bool]) -> Slot:
    def fill(phrase: Phrase, context: Context) -> Filler | None:
        who = context.who(phrase)
        if not who or not all(fit(context.game, each) for each in who):
            return None
        return Filler(WHO.write(who, context.scope), who)

    return fill


def _count(phrase: Phrase, context: Context) -> Filler | None:
    """With a capital, a number in words may start a name: Three Fingers."""
    if phrase.words in (["a"], ["an"], ["another"]):
        return Filler("1")
    return _of(_ANY_COUNT)(phrase, context) if re.fullmatch(r"[0-9]+|[a-z]+", phrase.typed) else None


def _signed(sign: str) -> Slot:
    return lambda phrase, _: (
        Filler(phrase.words[0][1:]) if re.fullmatch(f"[{sign}][0-9]+", fold(phrase.typed)) else None
    )


def _item(phrase: Phrase, context: Context) -> Filler | None:
    return Filler(phrase.typed) if not phrase.holds(_FLAGS) and LOOT.read(phrase, context.scope) else None


def _known_item(phrase: Phrase, context: Context) -> Filler | None:
    name = item_called(phrase, context.game[Roster].characters)
    return Filler(quoted(name)) if name else None


def _own_item(phrase: Phrase, context: Context) -> Filler | None:
    name = item_called(phrase, context.actors)
    return Filler(quoted(name)) if name else None


def _stack(phrase: Phrase, context: Context) -> Filler | None:
    """Beside a weapon or a trait, a signed number is no count."""
    name = item_called(phrase, context.game[Roster].characters)
    sorts = {gear.sort for who in context.game[Roster].characters for gear in who.gear if gear.name == name}
    return Filler(quoted(name)) if name and sorts == {"item"} and not _of(_TRAIT)(phrase, context) else None


def _held_by_another(phrase: Phrase, context: Context) -> Filler | None:
    """With its holder, if there is just one."""
    others = (who for who in context.game[Roster].characters if who not in context.actors)
    held = [f"{quoted(who.name)} {quoted(name)}" for who in others if (name := item_called(phrase, [who]))]
    return Filler(held[0]) if len(held) == 1 else None


def _new_item(phrase: Phrase, context: Context) -> Filler | None:
    """With no number to say that it is loot, it may hold nobody's name."""
    names_someone = any(mentions(phrase.text, who.name) for who in context.game[Roster].characters)
    if names_someone or _known_item(phrase, context) or context.known(WHO, phrase):
        return None
    return _item(phrase, context)


def _anyones_effect(phrase: Phrase, context: Context) -> Filler | None:
    """With its bearer, if there is just one."""
    borne = [
        f"{quoted(who.name)} {effect.text}"
        for who in context.game[Roster].characters
        if (effect := _effect(phrase, Context(context.game, {"WHO": Filler("", Who((who,), (who,)))})))
    ]
    return Filler(borne[0]) if len(borne) == 1 else None


def _state(phrase: Phrase, context: Context) -> Filler | None:
    """Words that plainly tell how someone is: `prone`, `poisoned`."""
    told = fold(phrase.text) in STATES or re.fullmatch(r"[a-z]{2,}[^e]ed", fold(phrase.text))
    return _effect_name(phrase, context) if told else None


def _known_state(phrase: Phrase, context: Context) -> Filler | None:
    """With no `is` before it, a word in -ed may tell what someone did."""
    return _effect_name(phrase, context) if fold(phrase.text) in STATES else None


def _effect_name(phrase: Phrase, context: Context) -> Filler | None:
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


def _wound(phrase: Phrase, context: Context) -> Filler | None:
    """A box that is marked, as the sheet's count of them with one fewer."""
    box = next((box for box in Severity if fold(box.label) == fold(phrase.text)), None)
    counts = [marked(wounds_of(context.game, who), box) for who in context.actors] if box else []
    return Filler(f"{phrase.text} {counts[0] - 1}") if len(counts) == 1 and counts[0] else None


def _shoots(phrase: Phrase, context: Context) -> Filler | None:
    """The verb, as the one thing that they have to shoot with."""
    if stems(fold(phrase.text)).isdisjoint(("shoot", "fire", "loose")):
        return None
    gear = (each for who in context.actors for each in usable_gear(context.game, who, *WEAPONS))
    names = {each.name for each in gear if each.sort == "gun" or fold(each.name).endswith(MISSILES)}
    return Filler(quoted(names.pop())) if len(names) == 1 else None


def _only_spell(phrase: Phrase, context: Context) -> Filler | None:
    """`spell`, for one who has just one running."""
    running = [e.name for who in context.actors for e in context.game[Effects].on(who.id) if e.spell]
    meant = fold(phrase.text) in ("spell", "concentrating", "concentration", "maintaining")
    return Filler(quoted(running[0])) if meant and len(running) == 1 else None


def _traits(phrase: Phrase, context: Context) -> Filler | None:
    """A trait list with no colon, where it is plain at which word it starts. Commas may be left out."""
    levels = {fold(level.name) for level in LEVEL.spellings(context.game)}
    if marked_off := re.fullmatch(r"[-–—] (.+)|\((.+)\)", phrase.typed):
        phrase = Phrase.of(marked_off[1] or marked_off[2])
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


def _new_name(phrase: Phrase, context: Context) -> Filler | None:
    """With any count of copies after it."""
    levels = {fold(level.name) for level in LEVEL.spellings(context.game)}
    plain = re.fullmatch(r"[^\W\d][^\d()]*?(?<![-–— ])(?: x[0-9]+)?", phrase.typed)
    return Filler(phrase.typed) if plain and not phrase.holds(levels | PUNCTUATION | {"like"}) else None


def _other_name(phrase: Phrase, context: Context) -> Filler | None:
    """One word, and not a trait that is about to be renamed."""
    return None if len(phrase) > 1 or _of(_TRAIT)(phrase, context) else _new_name(phrase, context)


def _event(phrase: Phrase, context: Context) -> Filler | None:
    """Something that is to happen. It does not start with a command."""
    commands = {*SHORTHANDS, *(verb.name for verb in context.game.offered(VERBS))}
    plain = len(phrase) > 1 and all(map(str.isalpha, phrase.words))
    return Filler(phrase.typed) if plain and not closest(phrase.words[0], commands, 0.85) else None


def _whole_trait(phrase: Phrase, context: Context) -> Filler | None:
    """Of those named, or else of anyone, if they are named later."""
    holders = context.actors or context.game[Roster].characters
    return Filler(quoted(phrase.text)) if any(who.trait(phrase.text) for who in holders) else None


def _foes_of_a_kind(phrase: Phrase, context: Context) -> Filler | None:
    foes = _those(lambda game, who: who.kind == "npc")
    return foes(phrase, context) if bands(context.game, fold(phrase.text)) else None


def _creature(phrase: Phrase, context: Context) -> Filler | None:
    """The name for one of them: `wolves` is Wolf."""
    if phrase.holds(PUNCTUATION | SMALL_WORDS) or not all(word[:1].isalpha() for word in phrase.words):
        return None
    if len(found := bands(context.game, phrase.text)) == 1 and len(phrase) == len(next(iter(found)).split()):
        return Filler(quoted(unnumbered(next(iter(found.values()))[0].name)))
    counted = context.filled.get("N", Filler("1")).text != "1"
    return Filler(singular(phrase.text) if counted else phrase.typed)


def _newcomers(phrase: Phrase, context: Context) -> Filler | None:
    """Several of something that is neither loot nor a length of time."""
    if context.filled["N"].text == "1" or phrase.holds(SUPPLIES) or _known_item(phrase, context):
        return None
    is_time = _of(DURATION)(Phrase.of(f"2 {phrase.typed}"), context)
    return _creature(phrase, context) if _item(phrase, context) and not is_time else None


def _band(phrase: Phrase, context: Context) -> Filler | None:
    known = bands(context.game, phrase.text) or context.game[Creatures].named(singular(phrase.text))
    return _creature(phrase, context) if known else None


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


def _text(fits: Callable[[list[str]], object]) -> Slot:
    return lambda phrase, _: Filler(phrase.typed) if fits(phrase.words) else None


def _doing(phrase: Phrase, context: Context) -> Filler | None:
    """A trait as a verb, `climbs`, so that what follows is its object."""
    trait = _of(_TRAIT)(phrase, context) if len(phrase) == 1 and phrase.text.endswith("s") else None
    return trait if trait and not fold(trait.text).startswith(f'"{phrase.words[0]}') else None


def _thing(phrase: Phrase, context: Context) -> Filler | None:
    """A word that is nobody's name and, even by a slip, no level."""
    levels = (level.name for level in LEVEL.spellings(context.game))
    plain = len(phrase) == 1 and phrase.words[0].isalpha() and not phrase.holds(_FLAGS | SMALL_WORDS | VERSUS)
    known = closest(phrase.text, levels, 0.7) or context.known(WHO, phrase)
    return Filler(phrase.typed) if plain and not known else None


def _trait_for(doings: frozenset[str]) -> Slot:
    """A trait on the sheet, typed as one of these things that people do."""
    return lambda phrase, context: (
        _of(_TRAIT)(phrase, context)
        if stems(fold(phrase.text)) & doings and phrase.text[-3:] != "ing"
        else None
    )


_anyone = _those(lambda game, who: True)
_fighter = _those(lambda game, who: game[Fight].holds(who.id))
_effect = _among(
    lambda c: (e.name for who in c.actors or c.game[Roster].characters for e in c.game[Effects].on(who.id))
)

# A slot's name in a saying is its key here. What follows a colon only says how it is filled: WHO:fighter.
SLOTS: dict[str, Slot] = {
    "WHO": _anyone,
    "WHOM": _anyone,
    "WHO:fighter": _fighter,
    "WHOM:fighter": _fighter,
    "WHO:bystander": _those(lambda game, who: not game[Fight].holds(who.id)),
    "WHO:band": _foes_of_a_kind,
    "WHOM:person": _those(lambda game, who: who.kind != "spirit"),
    "WHOM:spirit": _those(lambda game, who: who.kind == "spirit"),
    "CREATURE": _creature,
    "CREATURE:new": _newcomers,
    "CREATURE:known": _band,
    "N": _count,
    "N:plus": _signed("+"),
    "N:minus": _signed("-"),
    "M": _count,
    "MOD": _of(MODIFIER),
    "LEVEL": lambda phrase, context: _of(LEVEL)(phrase, context) if len(phrase.text) > 3 else None,
    "TIME": lambda phrase, context: None if phrase.text == "0" else _of(DURATION)(phrase, context),
    "WHEN": lambda phrase, context: _of(WHEN)(phrase, context) if WHEN.stands_alone(phrase) else None,
    "UNTIL": _until,
    "NEXT": _next_level,
    "TRAIT": _of(_TRAIT),
    "TRAIT:doing": _doing,
    "TRAIT:whole": _whole_trait,
    "TRAITS": _traits,
    "NEW": _new_name,
    "WOUND": _wound,
    "SHOOTS": _shoots,
    "SPELL": _only_spell,
    "TRAIT:dealing": _trait_for(DEALINGS),
    "TRAIT:swaying": _trait_for(SWAYINGS),
    "WEAPON": _among(lambda c: (g.name for who in c.actors for g in who.gear if g.sort in WEAPONS)),
    "COUNTER": _of(COUNTER),
    "ITEM": _item,
    "ITEM:known": _known_item,
    "ITEM:own": _own_item,
    "ITEM:stack": _stack,
    "ITEM:new": _new_item,
    "HELD": _held_by_another,
    "EFFECT": _effect,
    "BORNE": _anyones_effect,
    "STATE": _state,
    "STATE:known": _known_state,
    "STATE:any": _effect_name,
    "TEXT": _text(bool),
    "TEXT:words": _text(lambda words: all(word.isalpha() and word not in SMALL_WORDS for word in words)),
    "TEXT:name": _other_name,
    "TEXT:loot": _text(_FLAGS.isdisjoint),
    "TEXT:weapon": _text(lambda words: SMALL_WORDS.isdisjoint(words) and words[-1].endswith(ARMS)),
    "TEXT:armor": _text(lambda words: SMALL_WORDS.isdisjoint(words) and words[-1].endswith(ARMOURS)),
    "TEXT:thing": _thing,
    "TEXT:event": _event,
    "TEXT:light": _text(lambda words: len(words) == 1 and words[0] in LIGHTS),
    "MORE:dice": _text(lambda words: words[0] in ("dice", "rolled") or FOUR_FACES.fullmatch(words[0])),
    "TEXT:prose": _prose,
    "MORE": _text(bool),
}
# These take any number of words. The others take a few.
OPEN_ENDED = ("TEXT", "MORE", "TRAITS")
