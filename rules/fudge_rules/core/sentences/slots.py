"""Kinds of argument that only sentences take."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, Literal, TypeVar

from fudge_rules.core.calendar import WHEN
from fudge_rules.core.characters import Character, Gear, Roster, Trait
from fudge_rules.core.combat.fighting_skill import usual_traits
from fudge_rules.core.combat.healing import HEALING_SKILLS
from fudge_rules.core.combat.wounds import Severity, marked, wounds_of
from fudge_rules.core.conditions import CONDITIONS
from fudge_rules.core.durations import DURATION
from fudge_rules.core.effects import Effects
from fudge_rules.core.gear_words import ARMOURS, ARMS, COINS
from fudge_rules.core.levels import LEVEL
from fudge_rules.core.loose_names import bands, unnumbered
from fudge_rules.core.naming import NAME, WHO, Who, named_by_args, who_of
from fudge_rules.core.prep.loot import LOOT, item_called
from fudge_rules.core.sheets.editing import SheetContents
from fudge_rules.core.sheets.gear import COPIES, MAX_COUNT, WEAPONS, held_gear
from fudge_rules.core.sheets.sheet_items import SHEET_ITEMS, TRAITS, Listed, TraitList
from fudge_rules.core.sheets.shelves import Creatures
from fudge_rules.core.trait_naming import TraitOf
from fudge_rules.core.traits import attribute_names, is_attribute, is_supernatural
from fudge_rules.engine.game import Game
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
from fudge_rules.engine.refusals import Ambiguous, Refusal
from fudge_rules.engine.sentences import Phrasebook
from fudge_rules.engine.text import closest, fold, mentions, singular, stems
from fudge_rules.engine.words import ARTICLES, PREPOSITIONS, PUNCTUATION, SMALL_WORDS, Phrase

T = TypeVar("T")
Read = Callable[[Phrase, Scope], Reading[Any] | None]

MAX_STATE_WORDS = 3
MAX_TRAIT_WORDS = 4
MAX_TIME_WORDS = 4

_NUMBER = Number(highest=MAX_COUNT)
_WORDS = Phrasebook(__name__)


def listed_words(name: str) -> list[str]:
    return _WORDS.table("words")[name]


class Slot(Kind[Any]):
    """It only reads. The verb's own kind writes and stores the value."""

    def __init__(
        self,
        read: Read,
        like: Kind[Any],
        reach: Literal["words", "list"] | None = None,
        *,
        articles: bool = True,
    ) -> None:
        self._read, self._like = read, like
        self.label, self.noun, self.prose, self.greedy = like.label, like.noun, like.prose, like.greedy
        self.reach = reach or like.reach
        self.small_words = ARTICLES if articles else frozenset()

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

    return Slot(read, kind, articles="the" in kind.small_words or "a" in kind.small_words)


def _known(kind: Kind[T]) -> Slot:
    """The kind, without the names that it would make up."""
    return such(kind, lambda *_: True)


def actors(scope: Scope) -> list[Character]:
    """Those whom the first name on the line stands for."""
    first = next((value for value in scope.args.values() if isinstance(value, Character | Who)), ())
    return [first] if isinstance(first, Character) else list(first)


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


def _is_a_time(phrase: Phrase, when: int, scope: Scope) -> bool:
    """`until dark` is a time, but `it is dark` need not be."""
    return WHEN.stands_alone(phrase) and not (phrase.words == ["dark"] and phrase.before.endswith("s"))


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


_THEIRS = TraitOf("who")


def _theirs(scope: Scope) -> Scope:
    """For a trait of whoever the line names first."""
    return Scope(scope.game, {"who": who_of(*actors(scope))}, scope.reserved, mode=scope.mode)


@lru_cache(maxsize=512)
def _known_trait(game: Game, ids: tuple[int, ...], typed: str) -> Reading[str] | Refusal | None:
    """Many sentences ask this of the same words."""
    named = tuple(game[Roster].by_id[each] for each in ids)
    try:
        return _THEIRS.read_known(Phrase.of(typed), Scope(game, {"who": who_of(*named)}, mode="hurried"))
    except Refusal as refusal:
        return refusal


def _trait(phrase: Phrase, scope: Scope) -> Reading[str] | None:
    if (
        len(phrase) > MAX_TRAIT_WORDS
        or phrase.holds({",", "="})
        or phrase.words[0][:1] in tuple("+-0123456789")
    ):
        return None
    found = _known_trait(scope.game, tuple(who.id for who in actors(scope)), phrase.typed)
    if isinstance(found, Refusal):
        raise Ambiguous(found.reason, span=phrase.span)
    return found


TRAIT = Slot(_trait, Named("TRAIT", "a trait", lambda scope: _THEIRS.choices(_theirs(scope))))


def _trait_as(doings: str) -> Slot:
    """A trait on the sheet, typed as one of these things that people do."""
    return such(TRAIT, lambda p, *_: stems(fold(p.text)) & {*listed_words(doings)} and p.text[-3:] != "ing")


def _healing(phrase: Phrase, scope: Scope) -> Reading[str] | None:
    """A skill of the healer's. A spell that heals is cast."""
    found = _trait(phrase, Scope(scope.game, {"who": scope.args["healer"]}))
    heals = found and any(mentions(found.value, name) for name in scope.game.rule(HEALING_SKILLS))
    return found if found and heals and not is_supernatural(scope.game, found.value) else None


def _sheet_items(phrase: Phrase, scope: Scope) -> Reading[TraitList] | None:
    """What a sheet can have. Here a signed number makes a weapon or armour, and is never a level."""
    words = phrase.words
    if words[0] in SMALL_WORDS or len(words) > 2 * MAX_STATE_WORDS or phrase.holds(PUNCTUATION):
        return None
    # An item has a keyword, a level or a number, and most words that are asked about have none.
    keywords = (item.keyword.split()[0] for item in scope.game.offered(SHEET_ITEMS))
    if not (words[-1] in _levels(scope) or words[0] in keywords or re.search("[0-9]", phrase.typed)):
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
        return Reading(found.value, GUESS + len(words) if item.item.name_of else PREFIX)
    known = all(who.trait(item.name) or is_attribute(game, who, item.name) for who in actors(scope))
    return Reading(found.value, PREFIX if known else GUESS + len(words))


def _gains(phrase: Phrase, scope: Scope) -> Reading[TraitList] | None:
    """To gain 20 gold is to have that much more."""
    counted = any(re.fullmatch("x?[0-9]+", word) for word in phrase.words)
    return None if counted else _sheet_items(phrase, scope)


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
    """A known condition, or else a few words that are no game term, nor even by a slip a trait of theirs."""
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
    # `waits` and `sings` are things done, unlike `nervous`.
    if words[-1].endswith((*ARMS, *ARMOURS)) or re.search("[^sui]s$", words[0]):
        return None
    traits = [trait.name for who in actors(scope) for trait in who.traits]
    items = (item.keyword for item in scope.game.offered(SHEET_ITEMS))
    taken = (*(box.label for box in Severity), *(verb.name for verb in scope.game.offered(VERBS)), *items)
    if any(stems(word) & stems(fold(other).split()[-1]) for word in words for other in taken):
        return None
    if any(closest(word, traits, 0.8) for word in (*words, typed)) or words[0] in ("is", "are", "not", "no"):
        return None
    return Reading(phrase.text, GUESS + len(words))


def _effects(scope: Scope) -> Iterator[Choice[str]]:
    for who in actors(scope) or scope.game[Roster].characters:
        yield from (Choice(effect.name, fold(effect.name)) for effect in scope.game[Effects].on(who.id))


STATE = Slot(
    _state,
    Named("NAME", "a condition", lambda _: [Choice(s, s) for s in listed_words("states")]),
    articles=False,
)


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


def _loot(phrase: Phrase, scope: Scope) -> Reading[str] | None:
    """A length of time, a trait, a character or a term of the game is no item unless someone has one."""
    found = LOOT.read(phrase, scope)
    if found is None or found.cost < GUESS:
        return found
    is_term = fold(phrase.text) in listed_words("terms")
    is_trait = any(who.trait(phrase.text) for who in _everyone(scope))
    is_time = DURATION.read(Phrase.of(f"2 {phrase.typed}"), scope)
    return None if is_term or is_trait or is_time or bands(scope.game, phrase.text) else found


def _new_item(phrase: Phrase, scope: Scope) -> Reading[str] | None:
    """With no number to say that it is loot, it may hold no name and no number."""
    names_someone = any(mentions(phrase.text, who.name) for who in _everyone(scope))
    if (
        names_someone
        or any(re.match("x?[0-9]", word) for word in phrase.words)
        or _KNOWN_ITEM.read(phrase, scope)
    ):
        return None
    return None if WHO.read(phrase, scope) else LOOT.read(phrase, scope)


def _weapons(scope: Scope) -> Iterator[Choice[str]]:
    return (
        Choice(gear.name, gear.name) for who in actors(scope) for gear in who.gear if gear.sort in WEAPONS
    )


# Newcomers


def _levels(scope: Scope) -> set[str]:
    return {fold(level.name) for level in LEVEL.spellings(scope.game)}


def _newcomer(phrase: Phrase, scope: Scope) -> Reading[str] | None:
    plain = all(word[:1].isalpha() for word in phrase.words) and not re.search("[0-9]", phrase.typed)
    return Reading(phrase.typed, GUESS) if plain and not phrase.holds(_levels(scope) | {"like"}) else None


def _unpunctuated(phrase: Phrase, scope: Scope) -> Reading[TraitList] | None:
    """A trait list with no colon, where it is plain at which word it starts. A level ends an item."""
    levels, words = _levels(scope), phrase.words
    first_is_plain = " " not in scope.args["name"] or words[0] in {
        "power",
        *map(fold, attribute_names(scope.game)),
    }
    if (
        ":" in phrase.line
        or len(words) < 2
        or words[1] not in levels
        or words[0] in SMALL_WORDS
        or not first_is_plain
    ):
        return None
    items = [""]
    for token, following in zip(phrase.tokens, [*words[1:], ""], strict=True):
        items[-1] += f" {phrase.line[token.start : token.end]}"
        ends_item = token.word in levels or re.fullmatch(r"[+-][0-9]+", token.word or "")
        items += [""] * bool(ends_item and following.isalpha() and following not in SMALL_WORDS)
    with suppress(Refusal):
        return TRAITS.read(Phrase.of(",".join(items)), scope)
    return None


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
    return None if phrase.holds(_levels(scope)) else Reading(name, GUESS + len(phrase))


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
    "when": such(WHEN, _is_a_time),
    "title": such(TEXT, lambda phrase, *_: phrase.words[0] not in PREPOSITIONS),
    "phrase": such(_PHRASE, lambda phrase, *_: phrase.words[0] not in ARTICLES),
    "undated": such(_PHRASE, _undated),
    "event": such(_PHRASE, _event),
    "light": such(_PHRASE, lambda phrase, *_: fold(phrase.text) in listed_words("lights")),
    "trait": TRAIT,
    "untrained": Slot(lambda phrase, scope: _THEIRS.read(phrase, _theirs(scope)), TRAIT),
    "healing": Slot(_healing, TRAIT),
    "fighting": such(TRAIT, lambda _, trait, scope: trait in usual_traits(scope.game, actors(scope)[0])),
    "dealing": _trait_as("dealings"),
    "swaying": _trait_as("swayings"),
    "sneaking": _trait_as("sneakings"),
    "items": Slot(_sheet_items, TRAITS, "words"),
    "gains": Slot(_gains, TRAITS, "words"),
    "held": Slot(_held_trait, TRAITS, "words"),
    "box": Slot(_marked_box, TRAITS, "words"),
    "state": STATE,
    "condition": _known(STATE),
    "effect": such(Named("EFFECT", "an effect", _effects), lambda phrase, *_: len(phrase.text) > 2),
    "loot": Slot(_loot, LOOT),
    "item": _KNOWN_ITEM,
    "own": _item_of(actors),
    "gear": _item_of(lambda scope: named_by_args({"": scope.args["who"]}), as_gear=True),
    "anyones": _item_of(_everyone, as_gear=True),
    "stack": such(_KNOWN_ITEM, _is_a_stack),
    "new": Slot(_new_item, LOOT),
    "weapon": Named("WEAPON", "a weapon of theirs", _weapons),
    "creature": _CREATURE,
    "newcomer": Slot(_newcomer, NAME),
    "unpunctuated": Slot(_unpunctuated, TRAITS),
    "kin": _known(_CREATURE),
}
