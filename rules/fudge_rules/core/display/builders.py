"""A form of dials that builds a command. A system describes one, and the app draws it."""

from collections.abc import Callable, Mapping

from fudge_rules.core.characters import Character
from fudge_rules.core.view import Span
from fudge_rules.engine.game import Game
from fudge_rules.engine.records import record
from fudge_rules.engine.rulebook import Hook


@record
class Dial:
    name: str
    positions: tuple[str, ...]
    position: int
    # What the present position comes to: "120 m", "damage +4".
    meaning: str = ""
    # Whether this dial is the one that decides the result.
    decisive: bool = False


@record
class Draft:
    dials: tuple[Dial, ...]
    summary: tuple[Span, ...]
    # The line that Enter gives. One that ends in a space is for the GM to finish.
    line: str
    # The line that saves the draft under a name.
    save: Callable[[str], str]


@record
class Builder:
    name: str
    title: str
    # The letter that opens it in the panes.
    key: str
    # From the selected character, and the position of each dial that has been moved.
    draft: Callable[[Game, Character | None, Mapping[str, int]], Draft]


BUILDERS: Hook[Builder] = Hook()
