"""What the panes show, as plain data, and the hooks by which a system adds to it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import field
from typing import Literal, NamedTuple

from fudge_rules.core.characters import Character
from fudge_rules.engine.game import Game
from fudge_rules.engine.records import record
from fudge_rules.engine.rulebook import Hook
from fudge_rules.engine.wording import Audience, Tone

PaneName = Literal["party", "spirits", "spells"]


class Span(NamedTuple):
    text: str
    tone: Tone = "plain"


@record
class Row:
    """The cells line up as columns across a pane. The tags follow them, most urgent first."""

    pane: PaneName
    cells: tuple[Span, ...]
    tags: tuple[Span, ...] = ()
    # The character and the effect that the row stands for. A row of neither is a heading.
    who: int = 0
    effect: int = 0
    # It is this character's turn.
    current: bool = False
    # The character is out of the fight.
    down: bool = False
    # So many of the last tags only repeat a cell, and get no line of their own.
    repeats: int = 0

    @property
    def heading(self) -> bool:
        return not (self.who or self.effect)


@record
class Move:
    """A line that one key gives. One that ends in a space is only begun, for the GM to finish."""

    label: str
    line: str
    # The letter that gives it in the panes.
    key: str = ""


@record
class Panel:
    """A contest or a question that is waiting."""

    title: str
    lines: tuple[Span, ...] = ()
    # At most two, for F2 and F3.
    choices: tuple[Move, ...] = ()
    # What Enter on an empty line does.
    step: Move | None = None
    # Those in it. In a fight, the panel of whoever has the turn comes first.
    who: tuple[int, ...] = ()
    secret: bool = False


@record
class Detail:
    """A line of a character's sheet, and the facts of `show` that go with it. With no text, only facts."""

    label: str
    text: str
    facts: Mapping[str, object] = field(default_factory=dict)


@record
class Hint:
    """What an empty pane teaches."""

    pane: PaneName
    label: str
    line: str


@record
class Topic:
    """A page of rules for `help`."""

    name: str
    summary: str
    lines: Callable[[Game], Iterable[str]]


ROWS: Hook[Callable[[Game, Audience], Iterable[Row]]] = Hook()
TAGS: Hook[Callable[[Game, Character, Audience], Iterable[Span]]] = Hook()
ROW_KEYS: Hook[Callable[[Game, Row], Iterable[Move]]] = Hook()
PANELS: Hook[Callable[[Game, Audience], Iterable[Panel]]] = Hook()
DETAILS: Hook[Callable[[Game, Character], Iterable[Detail]]] = Hook()
# What is promised and not yet done, each as a sentence, for the end of a recap.
OWED: Hook[Callable[[Game, Audience], Iterable[str]]] = Hook()
HINTS: Hook[Hint] = Hook()
TOPICS: Hook[Topic] = Hook()
# Pages that depend on the campaign, such as one for each totem.
MADE_TOPICS: Hook[Callable[[Game], Iterable[Topic]]] = Hook()


def topics_of(game: Game) -> list[Topic]:
    return [*game.offered(TOPICS), *(topic for make in game.offered(MADE_TOPICS) for topic in make(game))]
