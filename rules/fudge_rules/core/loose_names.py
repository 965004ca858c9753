"""Names as a hurried GM types them: `g5`, `eel`, `wolves`, `Gob 1-3`."""

import re
from collections.abc import Iterable

from fudge_rules.core.characters import Character
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.game import Game
from fudge_rules.engine.text import begins_words, fold, singulars, words_of

_RANGE = re.compile(r"(.*?\D) ?([0-9]{1,4})(?:-|\.\.)([0-9]{1,4})")


def unnumbered(name: str) -> str:
    return re.sub(r" [0-9]+$", "", name)


def is_numbered(who: Character) -> bool:
    return unnumbered(who.name) != who.name


def called(typed: str, among: Iterable[Character]) -> list[Character]:
    """Those with words that begin like the typed ones. A name that itself begins so comes before the rest."""
    typed = fold(typed).removesuffix("'s")
    found = [who for who in among if begins_words(typed, who.name)]
    return [who for who in found if words_of(who.name)[0].startswith(words_of(typed)[0])] or found


def nearest(game: Game, equals: list[Character]) -> list[Character]:
    """Among equals, those who are present, and then those in the fight."""
    present = [who for who in equals if not who.away] or equals
    return [who for who in present if game[Fight].holds(who.id)] or present


def bands(typed: str, among: Iterable[Character]) -> dict[str, list[Character]]:
    """The numbered copies that a plural or a bare name may stand for, under the name that they share."""
    by_name: dict[str, list[Character]] = {}
    for who in among:
        by_name.setdefault(fold(unnumbered(who.name)), []).append(who)
    numbered = {name: band for name, band in by_name.items() if any(map(is_numbered, band))}
    typed = fold(typed)
    if whole := {name: numbered[name] for name in (typed, *singulars(typed)) if name in numbered}:
        return whole
    ones = [one for one in singulars(typed) if len(one) > 2]
    return {
        name: band
        for name, band in numbered.items()
        if f" {typed} " in f" {name} " or any(begins_words(one, name) for one in ones)
    }


def names_in_range(typed: str) -> list[str]:
    """`Gob 1-3` as each of its names."""
    found = _RANGE.fullmatch(fold(typed))
    return [f"{found[1].strip()} {n}" for n in range(int(found[2]), int(found[3]) + 1)] if found else []
