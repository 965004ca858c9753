"""Reaching a name in a long run of them by typing a little of it."""

from collections.abc import Sequence

from textual import events

from fudge_rules.engine.text import fold


class Jumper:
    """Typing "fir" finds Wall of Fire, and "fff" the third name with an F, however fast the keys come.

    Any key but a letter starts afresh.
    """

    def __init__(self) -> None:
        self._typed = ""

    def jump(self, event: events.Key, names: Sequence[str], start: int) -> int | None:
        if not (event.is_printable and event.character):
            self._typed = ""
            return None
        self._typed = (self._typed + event.character).lstrip()
        if len(self._typed) > 1 and (place := _find(self._typed, names, start)) is not None:
            return place
        # One letter spells nothing yet, so a second that does not follow on is a change of mind.
        if 0 < len(self._typed) <= 2:
            self._typed = event.character
            return _find(self._typed, names, start + 1)
        return None


def _find(typed: str, names: Sequence[str], first: int) -> int | None:
    """Going round from `first`: a name that begins so, or else one with a later word that does."""
    wanted, places = fold(typed), [at % len(names) for at in range(first, first + len(names))]
    begun = [place for place in places if fold(names[place]).startswith(wanted)]
    return next(iter(begun or (place for place in places if f" {wanted}" in fold(names[place]))), None)
