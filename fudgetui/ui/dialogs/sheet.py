"""A character's whole sheet, with everything that bears on it now."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from math import ceil
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from fudge_rules.core.display.sheet_view import RUNGS, TraitView, everyone, sheet_view
from fudge_rules.core.view import Detail
from fudge_rules.engine.game import Game
from fudge_rules.engine.wording import Tone
from fudge_rules.engine.words import typable
from fudgetui.ui.dialogs.frame import Dialog, Hint
from fudgetui.ui.dialogs.jumping import Jumper
from fudgetui.ui.dialogs.listing import POINTER, pointer
from fudgetui.ui.dialogs.reader import Reader, as_target
from fudgetui.ui.dialogs.typeset import BLANK, GAP, labelled, ruled, side_by_side, widest, wrapped
from fudgetui.ui.ink import fit

# The details that are drawn rather than listed, by the fact that each reports.
_DRAWN = frozenset({"traits", "wounds", "penalty"})
_INDENT = pointer(False)
# The details move up beside the traits when there is this much room after two columns of those.
DETAILS_WIDTH = 38


class SheetScreen(Dialog[str]):
    # Each sheet starts on the same row, so that the eye keeps its place from one character to the next.
    DEFAULT_CSS = """
    SheetScreen #frame { max-width: 130; }
    SheetScreen.-snug { align: center top; }
    SheetScreen.-roomy #frame { min-height: 26; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)"),
        Binding("right", "turn(1)"),
        Binding("ctrl+e", "edit"),
    ]

    def __init__(self, game: Game, who_id: int) -> None:
        super().__init__("")
        self._game = game
        self._everyone = everyone(game)
        self._sheet = Reader(self._lines)
        self._jumper = Jumper()
        self._open(who_id)

    def body(self) -> ComposeResult:
        yield self._sheet

    def hints(self) -> Iterator[Hint]:
        if self._traits:
            yield "Enter", "roll"
            yield "↑↓ a–z", "trait"
        if len(self._everyone) > 1:
            yield "←→", "character"
        yield "^E", "edit"
        if self._sheet.show_vertical_scrollbar:
            yield "PgDn", "more"

    def on_key(self, event: events.Key) -> None:
        names = [trait.name for trait in self._traits]
        if (place := self._jumper.jump(event, names, self._place)) is not None:
            self._select(place)

    def on_reader_clicked(self, event: Reader.Clicked) -> None:
        self._select(event.place)

    def action_step(self, lines: int) -> None:
        """Past the first trait or the last, it scrolls to whatever lies beyond."""
        if 0 <= self._place + lines < len(self._traits):
            self._select(self._place + lines)
        else:
            super().action_step(lines)

    def action_turn(self, way: int) -> None:
        self._open(self._everyone[(self._everyone.index(self._who) + way) % len(self._everyone)])
        self._sheet.redraw()
        self._sheet.scroll_to(y=0, animate=False)
        self.tell()

    def action_choose(self) -> None:
        if self._traits:
            self.dismiss(f"roll {typable(self._view.name)} {typable(self._traits[self._place].name)} ")

    def action_edit(self) -> None:
        self.dismiss(f"set {typable(self._view.name)}: ")

    def _open(self, who: int) -> None:
        self._who, self._view = who, sheet_view(self._game, who)
        self._attributes = [trait for trait in self._view.traits if trait.attribute]
        self._skills = [trait for trait in self._view.traits if not trait.attribute]
        self._traits = [*self._attributes, *self._skills]
        self._place = 0
        self.set_title(self._view.title, f"{self._everyone.index(who) + 1} of {len(self._everyone)}")

    def _select(self, place: int) -> None:
        self._place = place
        self._sheet.redraw()
        self._sheet.reveal_selection()

    def _lines(self, width: int) -> Iterator[Text]:
        details = [detail for detail in self._view.details if detail.text]
        listed = [detail for detail in details if _DRAWN.isdisjoint(detail.facts)]
        yield from self._wound_track()
        for detail in details:
            if "penalty" in detail.facts:
                yield from wrapped(self.ink(detail.text, "warn"), width, f"{_INDENT}{detail.label} ")
        left = width - DETAILS_WIDTH
        if left + len(GAP) < 2 * self._needed_width() or not (listed and self._traits):
            yield from (*self._trait_blocks(width), *self._details(listed, width))
            return
        beside = self._details(listed, DETAILS_WIDTH - len(GAP))
        for traits, others in zip_longest(self._trait_blocks(left), beside, fillvalue=BLANK):
            yield Text.assemble(fit(traits, left), GAP, others)

    def _heading(self, title: str, width: int) -> list[Text]:
        return ([BLANK] if self.has_class("-roomy") else []) + [ruled(self.ink(title, "heading"), width)]

    def _trait_blocks(self, width: int) -> Iterator[Text]:
        for title, traits in (("Attributes", self._attributes), ("Skills", self._skills)):
            if traits:
                yield from (*self._heading(title, width), *self._columns(traits, width))

    def _details(self, details: Sequence[Detail], width: int) -> Iterator[Text]:
        if details:
            yield from self._heading("Details", width)
            yield from labelled(
                [(self.ink(_INDENT + d.label, "muted"), Text(d.text)) for d in details], width
            )

    def _wound_track(self) -> Iterator[Text]:
        labels, boxes = Text(_INDENT), Text(_INDENT)
        for label, drawn in self._view.track:
            spaced = " ".join(drawn)
            column = max(len(label.text), len(spaced)) + 3
            labels += fit(self.ink(*label), column)
            boxes += fit(self.ink(spaced, "plain" if label.tone == "muted" else label.tone), column)
        yield from (labels, boxes)

    def _names_width(self) -> int:
        return widest((trait.name for trait in self._traits), 24)

    def _needed_width(self) -> int:
        """Of a column and its gap. It is the same for attributes and skills, so that they line up."""
        levels = widest((trait.level_name for trait in self._traits), 24)
        return len(POINTER) + self._names_width() + len(GAP) + RUNGS + 1 + levels + len(GAP)

    def _columns(self, traits: Sequence[TraitView], width: int) -> Iterator[Text]:
        names = self._names_width()
        count = max((width + len(GAP)) // self._needed_width(), 1)
        column = (width + len(GAP)) // count - len(GAP)
        depth = ceil(len(traits) / count)
        stacks = (traits[top : top + depth] for top in range(0, len(traits), depth))
        return side_by_side(
            [[line for trait in stack for line in self._trait(trait, names, column)] for stack in stacks],
            column,
        )

    def _trait(self, trait: TraitView, names: int, width: int) -> Iterator[Text]:
        place = self._traits.index(trait)
        selected = place == self._place
        tone: Tone = "plain" if not trait.change else "good" if trait.change > 0 else "bad"
        lines = [
            Text.assemble(
                pointer(selected),
                fit(Text(trait.name), names),
                GAP,
                self.ink("━" * trait.rungs, "heading" if tone == "plain" else tone),
                self.ink("·" * (RUNGS - trait.rungs) + " ", "muted"),
                self.ink(trait.level_name, tone),
            )
        ]
        if trait.why:
            lines += wrapped(self.ink(trait.why, "muted"), width, _INDENT * 2)
        return (as_target(fit(line, width), place, selected=selected) for line in lines)
