"""The role of each word of a line, for the screen to colour it by."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from fudge_rules.core.characters import Character
from fudge_rules.core.naming import Who
from fudge_rules.engine.words import Phrase
from fudgetui.language.forms import names_someone
from fudgetui.language.paths import Path, Taken

Role = Literal["verb", "keyword", "name", "value", "prose", "new", "filler", "stray"]

_OWN: dict[str, Role] = {
    "option": "keyword",
    "small word": "filler",
    "verb": "verb",
    "keyword": "keyword",
    "filler": "filler",
    "stray": "stray",
}


class Marked(NamedTuple):
    """Some characters of the line."""

    start: int
    end: int
    role: Role


def roles_on(phrase: Phrase, path: Path) -> tuple[Marked, ...]:
    """The words that the path has not reached have no role."""
    return tuple(
        sorted(
            Marked(*phrase[start:end].span, role) for start, end, role in _roles(phrase, path) if end > start
        )
    )


def _roles(phrase: Phrase, path: Path) -> Iterator[tuple[int, int, Role]]:
    yield from ((own.start, own.end, _OWN[own.role]) for own in path.own)
    yield from ((each.start, each.end, _of_argument(each, path)) for each in path.taken)
    yield path.at, len(phrase), "stray"


def _of_argument(taken: Taken, path: Path) -> Role:
    if taken.arg.kind.prose:
        return "prose"
    if taken.made_up:
        return "new"
    someone = names_someone(taken.arg) or isinstance(path.args.get(taken.arg.name), Character | Who)
    return "name" if someone else "value"
