"""What a library holds once it has been read."""

from collections.abc import Iterable, Iterator
from typing import Any

from fudge_rules.core.prep.scenes import PreparedScene, Scenes
from fudge_rules.core.prep.table_shelf import LINK, RandomTable, RandomTables
from fudge_rules.core.sheets.shelves import DEFINABLE, Creature, Creatures, Note, Notes, Prepared, Shelf
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.state import Event, evolve
from fudge_rules.engine.text import fold, listed, plural


@record
class Definition(Prepared):
    """A `spell`, `totem` or `form` line. It is played when a command first names it."""

    text: str
    command: Command
    events: tuple[Event, ...]


@record
class Problem:
    file: str
    line: int
    cause: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}"

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.line}" if self.line else self.file


@record
class CopyWanted:
    """A scene's `npc` or `spirit` line that gives no traits."""

    name: str
    file: str
    line: int


Found = Prepared | Problem | CopyWanted


class Contents:
    def __init__(self, found: Iterable[Found] = ()) -> None:
        found = list(found)
        self.creatures = Creatures(each for each in found if isinstance(each, Creature))
        self.scenes = Scenes(each for each in found if isinstance(each, PreparedScene))
        self.definitions = Shelf(each for each in found if isinstance(each, Definition))
        self.notes = Notes(each for each in found if isinstance(each, Note))
        self.tables = RandomTables(
            (each for each in found if isinstance(each, RandomTable)), self.notes.things
        )
        self.problems = sorted(
            dict.fromkeys(self._problems(found)), key=lambda problem: (problem.file, problem.line)
        )

    def _problems(self, found: list[Found]) -> Iterator[Problem]:
        for each in found:
            if isinstance(each, Problem):
                yield each
            elif isinstance(each, CopyWanted):
                if (meant := self.creatures.misspelt(each.name)) is not None:
                    cause = f"The library has no “{each.name}” to copy. Did you mean “{meant}”?"
                    yield Problem(each.file, each.line, cause)
            elif each.flaw:
                yield Problem(each.file, each.line, each.flaw)
            elif isinstance(each, Creature):
                yield from (Problem(each.file, each.line, doubt) for doubt in each.doubts)
            elif isinstance(each, RandomTable) and each.listed:
                yield from self._broken_links(each)
            elif isinstance(each, Definition):
                try:
                    self.definitions.named(each.name)
                except Refusal as refusal:
                    yield Problem(each.file, each.line, refusal.reason)

    def _broken_links(self, table: RandomTable) -> Iterator[Problem]:
        for text in (table.text_of(row) for row in table.rows if row.across or "[[" in "".join(row.cells)):
            for link in (link for link in LINK.finditer(text) if link["target"]):
                try:
                    self.tables.linked(table, link)
                except Refusal as refusal:
                    yield Problem(table.file, table.line, f"“{table.name}”: {refusal.reason}")

    @property
    def shelves(self) -> dict[str, Shelf[Any]]:
        return {
            "creatures": self.creatures,
            "scenes": self.scenes,
            "tables": self.tables,
            "definitions": self.definitions,
        }

    def __bool__(self) -> bool:
        return any(shelf.things for shelf in (self.notes, *self.shelves.values()))

    def __str__(self) -> str:
        counts = (plural(len(shelf), name.removesuffix("s")) for name, shelf in self.shelves.items() if shelf)
        return listed(counts) or "nothing yet"

    def undefined(self, game: Game) -> list[Definition]:
        """Those that the campaign has no version of. Of namesakes, none is taken."""
        if not self.definitions:
            return []
        own = {(each.verb, fold(name)) for each in game.offered(DEFINABLE) for name in each.defined(game)}
        return [
            choice.value
            for choice in self.definitions
            if choice.name == choice.value.name
            and (choice.value.command.verb.name, fold(choice.name)) not in own
        ]

    def beside(self, game: Game) -> Game:
        """The game with the shelves in it. Its state must never be stored."""
        if not self:
            return game
        state = game.state.put(self.creatures).put(self.scenes).put(self.tables).put(self.notes)
        return Game(game.book, state)

    def to_read_against(self, game: Game) -> Game:
        """As `beside`, and as if every definition had been played, so that a line can name them."""
        events = (event for definition in self.undefined(game) for event in definition.events)
        return self.beside(Game(game.book, evolve(game.state, events))) if self else game
