"""Reaching a name in a long run of them by typing its first letter."""

from collections.abc import Sequence

from textual import events

from fudge_rules.engine.text import fold


def jump(event: events.Key, names: Sequence[str], start: int) -> int | None:
    """The next name after `start` that begins with the key, going round, so that pressing again moves on."""
    letter = fold(event.character or "") if event.is_printable else ""
    places = ((start + step) % len(names) for step in range(1, len(names) + 1))
    return next((place for place in places if letter and fold(names[place]).startswith(letter)), None)
