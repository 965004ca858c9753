"""A library's contents as cards to look through."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from fudge_rules.core.prep.scenes import PreparedScene
from fudge_rules.core.prep.table_shelf import RandomTable, TableRow, without_links
from fudge_rules.core.rolls.plain_dice import written
from fudge_rules.core.sheets.sheet_items import describe_items
from fudge_rules.core.sheets.shelves import Creature, Prepared
from fudge_rules.core.view import Span
from fudge_rules.engine.game import Game
from fudge_rules.engine.text import MINUS, fold
from fudge_rules.engine.words import typable
from fudgetui.library.contents import Contents, Definition

PROBLEMS = "Problems"
SCENES = "Scenes"
_HOW_TO_BEGIN = (
    (
        "The starter library",
        "library starter",
        "A dozen creatures and spirits, some tables and three scenes.",
    ),
    (
        "A folder of your own",
        "library ",
        "Any folder of Markdown notes and sheets, such as an Obsidian vault.",
    ),
)


class Card:
    """Its text is made only when it is wanted, because a vault may have thousands."""

    def __init__(
        self, shelf: str, name: str, about: str, line: str, spans: Callable[[], Iterable[Span]]
    ) -> None:
        self.shelf = shelf
        self.name = name
        self.about = about
        # The command that uses it, if one does.
        self.line = line
        self._spans = spans

    @cached_property
    def spans(self) -> list[Span]:
        return list(self._spans())

    @cached_property
    def folded(self) -> str:
        return fold.__wrapped__(" ".join((self.name, self.about, *(span.text for span in self.spans))))


def cards(contents: Contents, game: Game) -> list[Card]:
    def card(shelf: str, label: str, thing: Prepared, line: str) -> Card:
        return Card(shelf, label, thing.file, "" if thing.flaw else line, lambda: _spans(game, thing))

    def remark(shelf: str, name: str, line: str, text: str) -> Card:
        return Card(shelf, name, text, line, lambda: [Span(text)])

    found = [
        *(remark(PROBLEMS, each.place, "", each.cause) for each in contents.problems),
        *(card(SCENES, each.name, each.value, f"scene {typable(each.name)}") for each in contents.scenes),
        *(
            card("Creatures", each.name, each.value, _adding(each.name, each.value))
            for each in contents.creatures
        ),
        *(card("Spells, totems and forms", each.name, each.value, "") for each in contents.definitions),
        *(
            card(
                "Lists" if each.value.bare else "Random tables",
                each.name,
                each.value,
                f"draw {typable(each.name)}",
            )
            for each in sorted(contents.tables, key=lambda each: each.value.bare)
        ),
        *(card("Notes", each.name, each.value, "") for each in contents.notes if each.value.prose),
    ]
    return found or [remark("Add a library", *each) for each in _HOW_TO_BEGIN]


def _adding(label: str, creature: Creature) -> str:
    like = f" like {typable(label)}" if label != creature.name else ""
    return f"{creature.kind} {typable(creature.name)}{like} "


def _spans(game: Game, thing: Prepared) -> Iterator[Span]:
    yield from (Span(paragraph) for paragraph in thing.prose.splitlines())
    if thing.flaw:
        yield Span(f"{thing.place}: {thing.flaw}", "bad")
    elif isinstance(thing, PreparedScene):
        yield from (Span(line, "note") for _, line in thing.commands)
    elif isinstance(thing, Creature):
        yield Span(describe_items(game, thing.items), "note")
        if thing.tactics:
            yield Span(f"Tactics: {thing.tactics[1]}", "note")
        yield from (Span(each, "warn") for each in thing.warnings)
    elif isinstance(thing, RandomTable):
        yield Span(written(thing.dice), "heading")
        yield from (
            Span(f"{_ranges(row)}: {without_links(thing.text_of(row))}", "note") for row in thing.rows
        )
    elif isinstance(thing, Definition):
        yield Span(thing.text, "note")
        yield Span("Name it in a command, and it is defined for this campaign.", "muted")


def _ranges(row: TableRow) -> str:
    def span(low: int | None, high: int | None) -> str:
        if low is None or high is None:
            return f"{high} or less" if low is None else f"{low} or more"
        return str(low) if low == high else f"{low} to {high}"

    return ", ".join(span(*each) for each in row.ranges).replace("-", MINUS)
