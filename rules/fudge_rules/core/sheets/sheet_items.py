"""The trait list: `Willpower Great, gift Second Sight, scale -2`. Any system may add items to it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any, Generic, TypeVar

from fudge_rules.core.characters import Character, Feature, FeatureSet, Stat, Trait, TraitSet, character
from fudge_rules.core.gear_words import with_keyword
from fudge_rules.core.levels import LEVEL, MAX_LEVEL, level_name
from fudge_rules.core.naming import named_in
from fudge_rules.core.traits import TERMS, attribute_names
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import (
    EXACT,
    Choice,
    Json,
    Kind,
    Named,
    Number,
    Offer,
    Reading,
    Scope,
    any_name,
    new_name,
    offers,
)
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record, unique_record
from fudge_rules.engine.refusals import Malformed, NotAllowed, Slip
from fudge_rules.engine.rulebook import Hook
from fudge_rules.engine.text import closest, fold, shortened
from fudge_rules.engine.words import SMALL_WORDS, Phrase

T = TypeVar("T")
S = TypeVar("S", bound=int | str)

COPY_COUNT = re.compile(r"[x×]([0-9]+)")
_LEVEL_NUMBER = Number(lowest=-MAX_LEVEL, highest=MAX_LEVEL)


@unique_record
class SheetItem(Generic[T]):
    keyword: str
    kind: Kind[T]
    help: str
    held: Callable[[Game, Character], Iterable[T]]
    put: Callable[[Play, Character, T], None]
    clear: Callable[[Play, Character, T], None]
    aliases: tuple[str, ...] = ()
    # For an item that a sheet may hold many of.
    name_of: Callable[[T], str] | None = None
    # Put after the others, because it depends on them.
    late: bool = False
    # False if it makes no sense outside this campaign, and so stays out of an exported sheet.
    portable: bool = True
    # Its value names a trait, so a level may follow: `attribute Coolness Good`.
    marks_trait: bool = False
    # The value that the keyword has with nothing after it, if it may stand so.
    alone: T | None = None
    # The players never read it, even on their own sheets.
    for_the_gm: bool = False


SHEET_ITEMS: Hook[SheetItem[Any]] = Hook()


def stat_item(keyword: str, stat: Stat[S], kind: Kind[S], help: str, *aliases: str) -> SheetItem[S]:
    return SheetItem(
        keyword,
        kind,
        help,
        held=lambda game, who: [stat.of(who)] if stat.of(who) != stat.default else [],
        put=lambda play, who, value: stat.set(play, who, value, outright=True),
        clear=lambda play, who, value: stat.set(play, who, stat.default, outright=True),
        aliases=aliases,
    )


def feature_item(sort: str, kind: Kind[str], help: str) -> SheetItem[str]:
    return SheetItem(
        sort,
        kind,
        help,
        held=lambda game, who: who.features_of(sort),
        put=lambda play, who, name: play.emit(FeatureSet(who.id, Feature(sort, name))),
        clear=lambda play, who, name: play.emit(FeatureSet(who.id, Feature(sort, name), held=False)),
        name_of=str,
    )


@record
class Listed:
    """An item of a trait list that is not a trait."""

    item: SheetItem[Any]
    value: Any

    def write(self, scope: Scope) -> str:
        if self.value == self.item.alone:
            return self.item.keyword
        return f"{self.item.keyword} {self.item.kind.write(self.value, scope)}"


TraitList = tuple[Trait | Listed, ...]


def _trait_name(phrase: Phrase, scope: Scope) -> str | None:
    links = (":", "=", "to", "is", "at")
    phrase = phrase[:-1] if phrase and phrase.words[-1] in links else phrase
    if not phrase or (
        scope.hurried and (SMALL_WORDS.issuperset(phrase.words) or COPY_COUNT.fullmatch(phrase.words[0]))
    ):
        return None
    # With no colon, in `ogre str superb club good` the first level ends a trait and starts none.
    if (
        scope.hurried
        and ":" not in phrase.before
        and (level := LEVEL.read(phrase[:1], scope))
        and not level.cost
    ):
        return None
    # `Archery very good`, `Lore vs Good`
    if phrase.words[-1] in ("very", "vs", "against"):
        return None
    # A trait's name may hold a colon, as in "Riding: Pony".
    name = any_name(phrase.text) if phrase.holds({":"}) else new_name(phrase)
    if name is None or phrase.quoted:
        return name.value if name else None
    # Only a cut inside a word is short for a trait on the sheet: "Power" is not "Power Bite".
    wanted = fold(name.value)
    known = {trait.name for who in named_in(scope, "who") for trait in who.traits}
    longer = [t for t in known if fold(t).startswith(wanted) and fold(t)[len(wanted) :][:1].isalpha()]
    return longer[0] if len(longer) == 1 and wanted not in map(fold, known) else name.value


def _read_trait(phrase: Phrase, scope: Scope, *, loosely: bool) -> Trait | None:
    for words in (2, 1):
        if len(phrase) <= words:
            continue
        last = phrase[-words:]
        if not loosely:
            spelt = (fold(choice.name) for choice in LEVEL.spellings(scope.game))
            if re.sub(r"[+-][0-9]+$", "", fold(last.typed)) not in spelt:
                continue
        numbered = loosely and re.fullmatch(r"[+-][0-9]+|0", fold(last.typed))
        level = (_LEVEL_NUMBER if numbered else LEVEL).read(last, scope)
        if level and (name := _trait_name(phrase[:-words], scope)):
            return Trait(name, level.value)
    return None


def _read_stepped_trait(phrase: Phrase, scope: Scope) -> Trait | None:
    """Elsewhere "Superb +1" is a level and a modifier. In a trait list it can only be one level."""
    joined = re.sub(r"\s+(?=[-+−–][0-9]+$)", "", phrase.typed)
    return None if joined == phrase.typed else _read_trait(Phrase.of(joined), scope, loosely=False)


def _level_first(phrase: Phrase, scope: Scope) -> Trait | None:
    """`Good Climbing`. After no colon the level could as well be the end of a name."""
    level = LEVEL.read(phrase[:1], scope) if phrase.before[-1:] in (":", ",") else None
    name = _trait_name(phrase[1:], scope) if level and not level.cost else None
    return Trait(name, level.value) if level and name and not LEVEL.read(phrase[-1:], scope) else None


@lru_cache(maxsize=8)
def _keywords(items: tuple[SheetItem[Any], ...]) -> list[tuple[list[str], SheetItem[Any]]]:
    """The longest first."""
    pairs = ((keyword.split(), item) for item in items for keyword in (item.keyword, *item.aliases))
    return sorted(pairs, key=lambda pair: -len(pair[0]))


def _split_keyword(phrase: Phrase, scope: Scope) -> tuple[SheetItem[Any], Phrase] | None:
    words = phrase.words
    for keyword, item in _keywords(tuple(scope.game.offered(SHEET_ITEMS))):
        if words[: len(keyword)] == keyword:
            rest = phrase[len(keyword) :]
            return item, rest[1:] if rest.words[:1] in ([":"], ["="]) else rest
    return None


def _check_for_leftovers(phrase: Phrase, scope: Scope) -> None:
    words = [word.rstrip(";") for word in phrase.words]
    if re.fullmatch(r"[x×][+-][0-9]+", words[-1]):
        raise Malformed(f"“{phrase[-1:].text}” is no count. Give one such as x5.", span=phrase[-1:].span)
    levels = {fold(level.name) for level in LEVEL.spellings(scope.game)}
    inside = [
        at for at in range(1, len(words) - 1) if words[at] in levels and words[at + 1] not in SMALL_WORDS
    ]
    two_traits = (
        inside and inside[0] < len(words) - 2 and words[-1] in levels and not _split_keyword(phrase, scope)
    )
    # With no colon, `power great nature` is as much Power Great as a power of that name.
    unclear = inside and scope.hurried and ":" not in phrase.before and words[inside[0] + 1].isalpha()
    if two_traits or unclear:
        first = phrase[: inside[0] + 1]
        raise Slip(
            f"“{shortened(phrase.typed)}” looks like more than one trait.",
            {f"a comma after “{first.typed}”": first.replaced(f"{first.typed.rstrip(';')},")},
            "Put commas between them.",
            span=phrase.span,
            aside="If it is one, put its name in quotes.",
        )


def _bare_item(phrase: Phrase, scope: Scope) -> Listed | None:
    """`ghost` for `class ghost`: a word that only one item takes, and that is nobody's name."""
    found = [
        Listed(item, choice.value)
        for item in scope.game.offered(SHEET_ITEMS)
        if isinstance(item.kind, Named)
        for choice in item.kind.choices(scope)
        if fold(choice.name) == fold(phrase.text)
    ]
    return found[0] if len(found) == 1 else None


def _check_has_no_mark(part: Phrase, scope: Scope) -> None:
    """`secret weapon Dagger +1` would be read as an open trait of that name."""
    if part[:1].typed in ("secret", "hidden") and (keyed := _split_keyword(part[1:], scope)) and keyed[1]:
        raise Malformed(
            f"Only a whole line can be secret. Give “{shortened(part[1:].typed)}” with “secret set”.",
            span=part.span,
        )


def _spelt_out(part: Phrase, parts: list[Phrase], scope: Scope) -> Phrase:
    """With the keyword first that it left out, or that it put after its number: `3 fudge points`."""
    _check_has_no_mark(part, scope)
    levels = {fold(level.name) for level in LEVEL.spellings(scope.game)}
    if _split_keyword(part, scope) or part[-2:].holds(levels):
        return part
    if part.words[0].isdigit() and (keyed := _split_keyword(part[1:], scope)) and not keyed[1]:
        return Phrase.of(f"{part[1:].typed} {part[:1].typed}")
    skills = [fold(each[:-1].text) for each in parts if len(each) > 1 and each.words[-1] in levels]
    gear = with_keyword(part, list(filter(None, skills)))
    return Phrase.of(gear) if gear else part


def _read_items(phrase: Phrase, scope: Scope) -> TraitList:
    keyed = _split_keyword(phrase, scope)
    if keyed and keyed[0].marks_trait and keyed[1]:
        trait = _read_trait(keyed[1], scope, loosely=False) or _read_stepped_trait(keyed[1], scope)
        if trait:
            return trait, Listed(keyed[0], trait.name)
    return (_read_item(phrase, scope),)


def _read_item(phrase: Phrase, scope: Scope) -> Trait | Listed:
    _check_for_leftovers(phrase, scope)
    if trait := _read_trait(phrase, scope, loosely=False):
        return trait
    keyed = _split_keyword(phrase, scope)
    if keyed and not keyed[1] and keyed[0].alone is not None:
        return Listed(keyed[0], keyed[0].alone)
    if keyed and keyed[1] and (value := keyed[0].kind.read(keyed[1], scope)):
        return Listed(keyed[0], value.value)
    if trait := _read_stepped_trait(phrase, scope) or _read_trait(phrase, scope, loosely=True):
        return trait
    if scope.hurried and (found := _bare_item(phrase, scope) or _level_first(phrase, scope)):
        return found
    typed, last = shortened(phrase.typed), phrase[-1:]
    last = phrase[-2:] if phrase.words[-2:-1] == ["very"] else last
    if len(phrase) > 1 and (near := closest(last.text, (level.name for level in LEVEL.choices(scope)), 0.75)):
        advice = "Give a name and then a level, as in “Climbing Good”."
        raise Slip(f"“{last.text}” is no level.", {near: last.replaced(near)}, advice, span=last.span)
    if phrase.words[-1] in ("secret", "force"):
        fix = f"In a trait list “{phrase.words[-1]}” is just a word: put it at the start of the line."
    elif keyed:
        fix = f"Write “{keyed[0].keyword} {keyed[0].kind.label}”, with {keyed[0].kind.noun}."
    else:
        fix = "Give a name and then a level, as in “Climbing Good”, or an item such as “gift Lucky”."
    raise Malformed(f"“{typed}” is no trait or item. {fix}", span=phrase.span)


def _restore_item(stored: dict[str, Json], scope: Scope) -> Listed:
    ((keyword, value),) = stored.items()
    item = next((item for item in scope.game.offered(SHEET_ITEMS) if item.keyword == keyword), None)
    if item is None:
        raise NotAllowed(f"“{keyword}” belongs to a system that is switched off. Switch it on with “rule”.")
    return Listed(item, item.kind.restore(value, scope))


class Traits(Kind[TraitList]):
    label = "TRAITS"
    noun = "a list of traits"
    reach = "rest"
    until_option = "dice"
    small_words = frozenset()

    def read(self, phrase: Phrase, scope: Scope) -> Reading[TraitList] | None:
        inner = replace(scope, reserved=frozenset())
        parts = [part for part in phrase.split() if part]
        parts = [_spelt_out(part, parts, inner) for part in parts]
        items = tuple(item for part in parts for item in _read_items(part, inner))
        return Reading(items, EXACT) if items else None

    def write(self, value: TraitList, scope: Scope) -> str:
        return ", ".join(
            item.write(scope)
            if isinstance(item, Listed)
            else f"{scope.spell(item.name)} {level_name(scope.game, item.level)}"
            for item in value
        )

    def store(self, value: TraitList, scope: Scope) -> Json:
        """A trait is stored as its name and level, and any other item under its keyword."""
        return [
            {each.item.keyword: each.item.kind.store(each.value, scope)}
            if isinstance(each, Listed)
            else [each.name, each.level]
            for each in value
        ]

    def restore(self, stored: Json, scope: Scope) -> TraitList:
        return tuple(
            _restore_item(each, scope) if isinstance(each, dict) else Trait(*each) for each in stored
        )

    def choices(self, scope: Scope) -> Iterable[Choice[None]]:
        game = scope.game
        own = {trait.name: "" for who in named_in(scope, "who") for trait in who.traits}
        skills = {term.name: term.help for term in game.offered(TERMS) if term.sort == "skill"}
        items = {item.keyword: item.help for item in game.offered(SHEET_ITEMS)}
        known = {**own, **dict.fromkeys(attribute_names(game), "attribute"), **items, **skills}
        return [Choice(name, None, help) for name, help in known.items()]

    def complete(self, start: int, line: str, scope: Scope) -> Iterable[Offer]:
        last = Phrase.of(line[start:]).split()[-1]
        begun = start + last.span[0]
        yield from offers(self.choices(scope), begun, line)
        keyed = _split_keyword(last, scope)
        if keyed and (keyed[1] or line.endswith(" ")):
            yield from keyed[0].kind.complete(start + keyed[1].span[0], line, scope)
        elif len(last) > (0 if line.endswith(" ") else 1):
            word = len(line) if line.endswith(" ") else start + last.tokens[-1].start
            yield from LEVEL.complete(word, line, scope)


TRAITS = Traits()


def put_items(play: Play, who: Character, items: TraitList) -> None:
    for item in sorted(items, key=lambda item: isinstance(item, Listed) and 1 + item.item.late):
        who = character(play, who.id)
        if isinstance(item, Listed):
            item.item.put(play, who, item.value)
        else:
            old = who.trait(item.name)
            play.emit(TraitSet(who.id, old.name if old else item.name, item.level))


def clear_items(play: Play, who: Character, items: TraitList) -> None:
    for item in items:
        if isinstance(item, Trait):
            play.emit(TraitSet(who.id, item.name, None))
        else:
            item.item.clear(play, character(play, who.id), item.value)


def items_held(game: Game, who: Character) -> list[Listed]:
    return [Listed(item, value) for item in game.added(SHEET_ITEMS) for value in item.held(game, who)]


def describe_items(game: Game, items: TraitList) -> str:
    return TRAITS.write(items, Scope(game))


def describe_to_players(game: Game, items: TraitList) -> str:
    shown = (each for each in items if not (isinstance(each, Listed) and each.item.for_the_gm))
    return describe_items(game, tuple(shown))
