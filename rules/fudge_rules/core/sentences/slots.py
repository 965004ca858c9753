"""Kinds of argument that only sentences take."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any, Literal, TypeVar

from fudge_rules.core.calendar import WHEN
from fudge_rules.core.characters import Character, Gear, Roster, Trait
from fudge_rules.core.combat.healing import HEALING_SKILLS
from fudge_rules.core.combat.wounds import Severity, marked, wounds_of
from fudge_rules.core.conditions import CONDITIONS
from fudge_rules.core.durations import DURATION
from fudge_rules.core.effects import Effects
from fudge_rules.core.levels import LEVEL
from fudge_rules.core.loose_names import bands, unnumbered
from fudge_rules.core.naming import NAME, WHO, TraitOf, named_by_args
from fudge_rules.core.prep.loot import LOOT, item_called
from fudge_rules.core.sheets.editing import SheetContents
from fudge_rules.core.sheets.gear import COPIES, MAX_COUNT, WEAPONS, held_gear
from fudge_rules.core.sheets.gear_words import ARMOURS, ARMS, COINS
from fudge_rules.core.sheets.sheet_items import TRAITS, Listed, TraitList
from fudge_rules.core.sheets.shelves import Creatures
from fudge_rules.core.traits import is_attribute
from fudge_rules.engine.grammar import VERBS
from fudge_rules.engine.kinds import (
    GUESS,
    MODIFIER,
    PREFIX,
    TEXT,
    Choice,
    Kind,
    Named,
    Number,
    Reading,
    Scope,
)
from fudge_rules.engine.sentences import Phrasebook
from fudge_rules.engine.text import closest, fold, mentions, singular, stems
from fudge_rules.engine.words import ARTICLES, PREPOSITIONS, PUNCTUATION, SMALL_WORDS, Phrase

T = TypeVar("T")
Read = Callable[[Phrase, Scope], Reading[Any] | None]

MAX_STATE_WORDS = 3
MAX_TIME_WORDS = 4

_NUMBER = Number(highest=MAX_COUNT)
_WORDS = Phrasebook(__name__)


def listed_words(name: str) -> list[str]:
    return _WORDS.table("words")[name]


class Slot(Kind[Any]):
    """It only reads. The verb's own kind writes and stores the value."""

    def __init__(self, read: Read, like: Kind[Any], reach: Literal["words", "list"] | None = None) -> None:
        self._read, self._like = read, like
        self.label, self.noun, self.prose, self.greedy = like.label, like.noun, like.prose, like.greedy
        self.reach = reach or like.reach

    def read(self, phrase: Phrase, scope: Scope) -> Reading[Any] | None:
        return self._read(phrase, scope)

    def write(self, value: Any, scope: Scope) -> str:
        return self._like.write(value, scope)

    def choices(self, scope: Scope) -> Iterable[Choice[Any]]:
        return self._like.choices(scope)


def such(kind: Kind[T], fits: Callable[[Phrase, T, Scope], object]) -> Slot:
    """The kind, where it names something that exists and fits."""

    def read(phrase: Phrase, scope: Scope) -> Reading[T] | None:
        found = kind.read(phrase, scope)
        return (
            found
            if found and (kind.prose or found.cost < GUESS) and fits(phrase, found.value, scope)
            else None
        )

    return Slot(read, kind)


def actors(scope: Scope) -> list[Character]:
    """Those whom the first name on the line stands for."""
    return next(filter(None, (named_by_args({"": value}) for value in scope.args.values())), [])


# Numbers and times


def _count(phrase: Phrase, scope: Scope) -> Reading[int] | None:
    """With a capital, a number in words may start a name: Three Fingers."""
    if phrase.words in (["a"], ["an"], ["another"]):
        return Reading(1)
    plain = re.fullmatch(r"[0-9]+|[a-z]+", phrase.typed if phrase.before else fold(phrase.typed))
    return _NUMBER.read(phrase, scope) if plain else None


def _signed(sign: str) -> Slot:
    def read(phrase: Phrase, scope: Scope) -> Reading[int] | None:
        found = re.fullmatch(f"[{sign}]([0-9]+)", fold(phrase.typed))
        return found and _NUMBER.read(Phrase.of(found[1]), scope)

    return Slot(read, _NUMBER)


def _undated(phrase: Phrase, text: str, scope: Scope) -> bool:
    """A reminder that starts with a time is for that time, whatever its text goes on to say."""
    starts = (phrase[:size] for size in range(1, MAX_TIME_WORDS + 1))
    dated = any(kind.read(start, scope) for start in starts for kind in (DURATION, WHEN))
    return not dated and phrase.words[0] not in ("at", "in", "after", "every", "me")


def _event(phrase: Phrase, text: str, scope: Scope) -> bool:
    """Something that is to happen. It does not start with a verb, even a mistyped one."""
    verbs = (verb.name for verb in scope.game.offered(VERBS))
    return (
        len(phrase) > 1 and all(map(str.isalpha, phrase.words)) and not closest(phrase.words[0], verbs, 0.85)
    )


# Traits


class ActorsTrait(TraitOf):
    """A trait of whoever the line names first."""

    def read(self, phrase: Phrase, scope: Scope) -> Reading[str] | None:
        return super().read(phrase, self._theirs(scope))

    def choices(self, scope: Scope) -> Iterable[Choice[str]]:
        return super().choices(self._theirs(scope))

    def _theirs(self, scope: Scope) -> Scope:
        first = next((value for value in scope.args.values() if named_by_args({"": value})), None)
        return replace(scope, args={"who": first})


TRAIT = ActorsTrait("who")


def _trait_as(doings: str) -> Slot:
    """A trait on the sheet, typed as one of these things that people do."""
    return such(TRAIT, lambda p, *_: stems(fold(p.text)) & {*listed_words(doings)} and p.text[-3:] != "ing")


def _sheet_items(phrase: Phrase, scope: Scope) -> Reading[TraitList] | None:
    """What a sheet can have. Here a signed number makes a weapon or armour, and is never a level."""
    words = phrase.words
    if words[0] in SMALL_WORDS or len(words) > 2 * MAX_STATE_WORDS:
        return None
    signed = [at for at, word in enumerate(words) if re.fullmatch(r"[-+][0-9]+", word)]
    if signed in ([0], [len(words) - 1]) and words[1:]:
        name, bonus = (phrase[1:], phrase[:1]) if signed == [0] else (phrase[:-1], phrase[-1:])
        sort = "weapon" if name.words[-1].endswith(ARMS) else "armor" * name.words[-1].endswith(ARMOURS)
        sort = "" if words[0] in ("weapon", "armor", "armour") or name.holds(SMALL_WORDS) else sort
        phrase = Phrase.of(f"{sort} {name.typed} {bonus.typed}")
    found = TRAITS.read(phrase, scope)
    if not found or found.value[1:] or (signed and isinstance(found.value[0], Trait)):
        return None
    item, game = found.value[0], scope.game
    if isinstance(item, Listed):
        return Reading(found.value, GUESS if item.item.name_of else PREFIX)
    known = all(who.trait(item.name) or is_attribute(game, who, item.name) for who in actors(scope))
    return Reading(found.value, PREFIX if known else GUESS)


def _held_trait(phrase: Phrase, scope: Scope) -> Reading[Any] | None:
    return (
        SheetContents().read(phrase, scope) if all(who.trait(phrase.text) for who in actors(scope)) else None
    )


def _marked_box(phrase: Phrase, scope: Scope) -> Reading[TraitList] | None:
    """A box that is marked, as the sheet's count of them with one fewer. A plural is all of them."""
    typed = fold(phrase.text)
    box = next((box for box in Severity if fold(box.label) == singular(typed)), None)
    counts = [marked(wounds_of(scope.game, who), box) for who in actors(scope)] if box else []
    if len(counts) != 1 or not counts[0]:
        return None
    return TRAITS.read(
        Phrase.of(f"{singular(typed)} {counts[0] - 1 if singular(typed) == typed else 0}"), scope
    )


# Conditions


def _state(phrase: Phrase, scope: Scope) -> Reading[str] | None:
    """A known condition, or else a few words that are no verb, and not even by a slip a trait of theirs."""
    words, typed = phrase.words, fold(phrase.text)
    conditions = (condition.name for condition in scope.game.offered(CONDITIONS) if not condition.holds)
    if typed in (*conditions, *listed_words("states")) or phrase.quoted:
        return Reading(phrase.text)
    if (
        len(words) > MAX_STATE_WORDS
        or not all(map(str.isalpha, words))
        or phrase.holds(SMALL_WORDS | scope.reserved)
    ):
        return None
    traits = [trait.name for who in actors(scope) for trait in who.traits]
    taken = (*(box.label for box in Severity), *(verb.name for verb in scope.game.offered(VERBS)))
    if any(stems(word) & stems(fold(other).split()[-1]) for word in words for other in taken):
        return None
    if any(closest(word, traits, 0.8) for word in (*words, typed)) or words[0] in ("is", "are", "not", "no"):
        return None
    return Reading(phrase.text, GUESS + len(words))


def _effects(scope: Scope) -> Iterator[Choice[str]]:
    for who in actors(scope) or scope.game[Roster].characters:
        yield from (Choice(effect.name, fold(effect.name)) for effect in scope.game[Effects].on(who.id))


STATE = Slot(_state, Named("NAME", "a condition", lambda _: [Choice(s, s) for s in listed_words("states")]))


# Gear


def _item_of(holders: Callable[[Scope], Iterable[Character]], *, as_gear: bool = False) -> Slot:
    def read(phrase: Phrase, scope: Scope) -> Reading[str | Gear] | None:
        among = list(holders(scope))
        name = item_called(phrase, among)
        if name is None:
            return None
        gear = next(filter(None, (held_gear(who, name) for who in among)))
        return Reading(gear if as_gear else name, 0 if fold(name) == fold(phrase.text) else PREFIX)

    return Slot(read, LOOT)


def _everyone(scope: Scope) -> Iterable[Character]:
    return scope.game[Roster].characters


_KNOWN_ITEM = _item_of(_everyone)


def _is_a_stack(phrase: Phrase, name: str, scope: Scope) -> bool:
    """Beside a weapon or a trait, a signed number is no count."""
    sorts = {gear.sort for who in _everyone(scope) for gear in who.gear if gear.name == name}
    return sorts == {"item"} and not any(who.trait(phrase.text) for who in actors(scope))


def _new_item(phrase: Phrase, scope: Scope) -> Reading[str] | None:
    """With no number to say that it is loot, it may hold no name and no number."""
    names_someone = any(mentions(phrase.text, who.name) for who in _everyone(scope))
    if names_someone or any(word[:1].isdigit() for word in phrase.words) or _KNOWN_ITEM.read(phrase, scope):
        return None
    return None if WHO.read(phrase, scope) else LOOT.read(phrase, scope)


def _weapons(scope: Scope) -> Iterator[Choice[str]]:
    return (
        Choice(gear.name, gear.name) for who in actors(scope) for gear in who.gear if gear.sort in WEAPONS
    )


# Newcomers


def _creature(phrase: Phrase, scope: Scope) -> Reading[str] | None:
    """The name for one of them: `wolves` is Wolf. It is neither loot nor a length of time."""
    game, words = scope.game, phrase.words
    if phrase.holds(PUNCTUATION | SMALL_WORDS | {"more"}) or not all(word[:1].isalpha() for word in words):
        return None
    found = bands(game, phrase.text)
    if len(found) == 1 and len(phrase) == len(next(iter(found)).split()):
        return Reading(unnumbered(next(iter(found.values()))[0].name), PREFIX)
    name = singular(phrase.text) if scope.args.get("copies", 1) != 1 else phrase.text
    if game[Creatures].named(name):
        return Reading(name, PREFIX)
    loot = phrase.holds(COINS | {*listed_words("supplies")}) or _KNOWN_ITEM.read(phrase, scope)
    if loot or DURATION.read(Phrase.of(f"2 {phrase.typed}"), scope) or not LOOT.read(phrase, scope):
        return None
    levels = {fold(level.name) for level in LEVEL.spellings(game)}
    return None if phrase.holds(levels) else Reading(name, GUESS + len(phrase))


_CREATURE = Slot(_creature, NAME)
_PHRASE = Slot(TEXT.read, TEXT, "words")

SLOTS: dict[str, Kind[Any]] = {
    "name": NAME,
    "names": WHO,
    "modifier": Slot(MODIFIER.read, MODIFIER),
    "times": Slot(COPIES.read, COPIES),
    "count": Slot(_count, _NUMBER),
    "plus": _signed("+"),
    "minus": _signed("-"),
    "level": such(LEVEL, lambda phrase, *_: len(phrase.text) > 3),
    "time": such(DURATION, lambda phrase, *_: phrase.text != "0"),
    "span": such(DURATION, lambda phrase, *_: re.match(r"\+[0-9]|[0-9]+(?!d?$)", phrase.text)),
    "when": such(WHEN, lambda phrase, *_: WHEN.stands_alone(phrase)),
    "title": such(TEXT, lambda phrase, *_: phrase.words[0] not in PREPOSITIONS),
    "phrase": such(_PHRASE, lambda phrase, *_: phrase.words[0] not in ARTICLES),
    "undated": such(_PHRASE, _undated),
    "event": such(_PHRASE, _event),
    "light": such(_PHRASE, lambda phrase, *_: fold(phrase.text) in listed_words("lights")),
    "trait": such(TRAIT, lambda *_: True),
    "untrained": TRAIT,
    "healing": such(
        TRAIT, lambda _, trait, scope: any(mentions(trait, name) for name in scope.game.rule(HEALING_SKILLS))
    ),
    "dealing": _trait_as("dealings"),
    "swaying": _trait_as("swayings"),
    "sneaking": _trait_as("sneakings"),
    "items": Slot(_sheet_items, TRAITS, "words"),
    "held": Slot(_held_trait, TRAITS, "words"),
    "box": Slot(_marked_box, TRAITS, "words"),
    "state": STATE,
    "condition": such(STATE, lambda *_: True),
    "effect": such(Named("EFFECT", "an effect", _effects), lambda phrase, *_: len(phrase.text) > 2),
    "loot": Slot(LOOT.read, LOOT),
    "item": _KNOWN_ITEM,
    "own": _item_of(actors),
    "gear": _item_of(lambda scope: named_by_args({"": scope.args["who"]}), as_gear=True),
    "anyones": _item_of(_everyone, as_gear=True),
    "stack": such(_KNOWN_ITEM, _is_a_stack),
    "new": Slot(_new_item, LOOT),
    "weapon": Named("WEAPON", "a weapon of theirs", _weapons),
    "creature": _CREATURE,
    "kin": such(_CREATURE, lambda *_: True),
}
