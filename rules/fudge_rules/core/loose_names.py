"""Names as a hurried GM types them: `g5`, `eel`, `wolves`, `Gob 1-3`."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from fudge_rules.core.characters import Character, Roster
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.game import Game
from fudge_rules.engine.text import begins_words, fold, in_figures, singulars, stems, words_of
from fudge_rules.engine.words import ARTICLES, SMALL_WORDS

_RANGE = re.compile(r"(.*?\D) ?([0-9]{1,4})(?:-|\.\.)([0-9]{1,4})")
# Other names for one skill.
_SAME_SKILL = ({"stealth", "sneak"}, {"archery", "bow"}, {"haggle", "barter"}, {"persuade", "convince"})


@lru_cache(maxsize=2048)
def unnumbered(name: str) -> str:
    return re.sub(r" [0-9]+$", "", name)


def is_numbered(who: Character) -> bool:
    return unnumbered(who.name) != who.name


def begun(game: Game, typed: str) -> list[Character]:
    """Those whose names begin with this."""
    everyone = game[Roster].by_name
    return [everyone[name] for name in _begun(fold(typed), tuple(everyone))]


def having_word(game: Game, typed: str) -> list[Character]:
    """Those whose names have this whole, after their first word."""
    everyone = game[Roster].by_name
    return [everyone[name] for name in _having_word(fold(typed), tuple(everyone))]


def called(game: Game, typed: str) -> list[Character]:
    """Those with words that begin like these. A name that itself begins so beats one with a longer word."""
    everyone = game[Roster].by_name
    typed, names = fold(typed).removesuffix("'s"), tuple(everyone)
    found = _called(typed, names) or _called(in_figures(typed), names)
    # `bandits 2`, and a possessive with no apostrophe.
    one = re.sub(r"s(?=$| [0-9]+$)", "", typed)
    whole = [] if found else [name for name in _called(one, names) if set(one.split()) <= set(name.split())]
    return [everyone[name] for name in (whole if len(whole) == 1 else found)]


def bands(game: Game, typed: str) -> dict[str, list[Character]]:
    """The numbered copies that a plural or a bare name may stand for, under the name that they share."""
    everyone, typed = game[Roster].by_name, fold(typed)
    numbered, ones = _bands(tuple(everyone)), singulars(typed)
    meant = [name for name in (typed, *ones) if name in numbered] or [
        name
        for name in numbered
        if f" {typed} " in f" {name} " or any(len(one) > 2 and begins_words(one, name) for one in ones)
    ]
    return {name: [everyone[each] for each in numbered[name]] for name in meant}


# The same words are looked up for every way to split a line, and again at every keystroke.
@lru_cache(maxsize=512)
def _begun(typed: str, names: tuple[str, ...]) -> list[str]:
    return [name for name in names if name.startswith(typed)]


@lru_cache(maxsize=512)
def _called(typed: str, names: tuple[str, ...]) -> list[str]:
    words = words_of(typed)
    found = [name for name in names if words and all(w in name for w in words) and begins_words(typed, name)]
    begin = [name for name in found if name.startswith(words[0])]
    return [name for name in found if name in begin or name in _having_word(typed, names)] if begin else found


@lru_cache(maxsize=512)
def _having_word(typed: str, names: tuple[str, ...]) -> list[str]:
    return [name for name in names if f" {typed} " in f"{name} " and not name.startswith(typed)]


@lru_cache(maxsize=4)
def _bands(names: tuple[str, ...]) -> dict[str, list[str]]:
    shared: dict[str, list[str]] = {}
    for name in names:
        shared.setdefault(unnumbered(name), []).append(name)
    return {name: band for name, band in shared.items() if band != [name]}


def nearest(game: Game, equals: list[Character]) -> list[Character]:
    """Among equals, those who are present, and then those in the fight."""
    present = [who for who in equals if not who.away] or equals
    return [who for who in present if game[Fight].holds(who.id)] or present


def kindred_traits(words: Sequence[str], traits: Iterable[str], *, whole: bool = False) -> list[str]:
    """Those named in another form (`haggle`, `picks the lock`), or failing that by one word (`history`)."""
    if words[0] in SMALL_WORDS or words[-1] in SMALL_WORDS:
        return []
    words = [word for word in words if word not in ARTICLES]
    if len(words) > 2:
        return []
    typed = _forms(tuple(words))
    traits = list(traits)
    same = [trait for trait in traits if typed & _forms(tuple(fold(trait).split()))]
    if same or whole or len(words) > 1:
        return same
    return [
        t for t in traits if any(typed & stems(word) for word in fold(t).split() if word not in SMALL_WORDS)
    ]


@lru_cache(maxsize=2048)
def _forms(words: tuple[str, ...]) -> frozenset[str]:
    """Of two words, their stems run together in either order."""
    if len(words) == 2:
        first, second = map(stems, words)
        return frozenset(joined for a in first for b in second for joined in (a + b, b + a))
    forms = stems("".join(words))
    return forms.union(*(names for names in _SAME_SKILL if names & forms))


def names_in_range(typed: str) -> list[str]:
    """`Gob 1-3` as each of its names."""
    found = _RANGE.fullmatch(fold(typed))
    return [f"{found[1].strip()} {n}" for n in range(int(found[2]), int(found[3]) + 1)] if found else []
