"""The names that an amendment has changed."""

from collections.abc import Iterable
from typing import Any

from fudge_rules.core.characters import Roster
from fudge_rules.core.loose_names import is_numbered, unnumbered
from fudge_rules.engine.game import Game
from fudge_rules.engine.text import with_names


class Renaming:
    def __init__(self, *pairs: tuple[Game, Game]) -> None:
        """Each pair is a game as it was, and the same moment as it is after the amendment."""
        names = dict(name for was, now in pairs for name in _names(was[Roster], now[Roster]))
        self._names = names if any(old != new for old, new in names.items()) else {}

    def __call__(self, text: str) -> str:
        return with_names(text, self._names)

    def throughout(self, stored: Any) -> Any:
        """Stored data with the new names in all its text."""
        if isinstance(stored, dict):
            return {key: self.throughout(value) for key, value in stored.items()}
        if isinstance(stored, list | tuple):
            return list(map(self.throughout, stored))
        return self(stored) if isinstance(stored, str) else stored

    def explains(self, old: str, new: str) -> bool:
        """Whether the texts differ only in names. What the GM typed in them keeps the old ones."""
        return new in (old, self(old)) or self(new) == self(old)


def _names(was: Roster, now: Roster) -> Iterable[tuple[str, str]]:
    pairs = [(who, now.by_id[who.id]) for who in was.characters if who.id in now.by_id]
    # The log shortens Orc 1 and Orc 2 to "Orc 1, 2". A character called just Orc comes later, and wins.
    for old, new in pairs:
        if old.name != new.name and is_numbered(old) and is_numbered(new):
            yield unnumbered(old.name), unnumbered(new.name)
    for old, new in pairs:
        if old.known_as and new.known_as:
            yield old.known_as, new.known_as
        yield old.name, new.name
