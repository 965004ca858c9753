"""A system's builder, such as the spell builder: dials to turn, and what they come to."""

from collections.abc import Iterator
from typing import ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from fudge_rules.core.characters import Character
from fudge_rules.core.display.builders import Builder, Dial
from fudge_rules.engine.game import Game
from fudgetui.ui.dialogs.frame import Dialog, Hint
from fudgetui.ui.dialogs.jumping import Jumper
from fudgetui.ui.dialogs.listing import Listing
from fudgetui.ui.dialogs.prompt import PromptScreen
from fudgetui.ui.dialogs.typeset import GAP, widest, wrapped
from fudgetui.ui.ink import fit

DECISIVE = "◆"
# A dial with more positions than this shares each notch among several.
NOTCHES = 11


class BuilderScreen(Dialog[str]):
    DEFAULT_CSS = "BuilderScreen #caption { min-height: 5; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)"),
        Binding("right", "turn(1)"),
        Binding("ctrl+s", "save"),
    ]

    def __init__(self, game: Game, builder: Builder, who: Character | None) -> None:
        super().__init__(builder.title)
        self._game = game
        self._builder = builder
        self._who = who
        # In the order last moved, so that the builder can let the latest win.
        self._moved: dict[str, int] = {}
        self._draft = builder.draft(game, who, {})
        self._jumper = Jumper()
        self._dials = Listing(self._dial)
        self._dials.fill(self._draft.dials, select=lambda dial: dial.decisive)

    def body(self) -> ComposeResult:
        yield self._dials

    def caption(self, width: int) -> Iterator[Text]:
        spans = (self.ink(span.text, span.tone) for span in self._draft.summary)
        yield from wrapped(self.ink(" · ", "muted").join(spans), width)
        yield from wrapped(self.ink(self._draft.line, "note"), width, self.ink("› ", "muted"))

    def hints(self) -> Iterator[Hint]:
        yield "Enter", self._draft.line.partition(" ")[0]
        yield from (("↑↓", "dial"), ("←→", "turn"), ("^S", "save as"), ("a–z", "jump"))

    def on_key(self, event: events.Key) -> None:
        if dial := self._dials.selected:
            place = self._jumper.jump(event, dial.positions, dial.position)
            if place is not None:
                self._move(dial, place)

    def action_turn(self, way: int) -> None:
        """A scale stops at its ends, but a switch flips whichever way it is pushed."""
        if dial := self._dials.selected:
            place = 1 - dial.position if len(dial.positions) == 2 else dial.position + way
            if 0 <= place < len(dial.positions):
                self._move(dial, place)

    def action_choose(self) -> None:
        self.dismiss(self._draft.line)

    def action_save(self) -> None:
        prompt = PromptScreen("Save as", "What is it called?", self._draft.save, does="save")
        self.app.push_screen(prompt, self.pass_on)

    def _move(self, dial: Dial, place: int) -> None:
        self._moved.pop(dial.name, None)
        self._moved[dial.name] = place
        self._draft = self._builder.draft(self._game, self._who, dict(self._moved))
        self._dials.fill(self._draft.dials, select=lambda each: each.name == dial.name)
        self.tell()

    def _dial(self, dial: Dial, width: int) -> Iterator[Text]:
        dials = self._draft.dials
        names = widest((each.name for each in dials), width // 4)
        values = widest((position for each in dials for position in each.positions), width // 6)
        value = dial.positions[dial.position] if dial.positions else ""
        yield Text.assemble(
            fit(Text(dial.name), names),
            GAP,
            fit(self._scale(dial), NOTCHES),
            self.ink(f" {DECISIVE} ", "warn") if dial.decisive else "   ",
            fit(self.ink(value, "warn" if dial.decisive else "plain"), max(values, cell_len(value))),
            GAP,
            self.ink(dial.meaning, "note") if dial.meaning else self._ahead(dial),
        )

    def _ahead(self, dial: Dial) -> Text:
        """Where the selected dial goes next, so that nobody has to turn it to find out."""
        ahead = dial.positions[dial.position + 1 :] if dial is self._dials.selected else ()
        return self.ink(f"→ {' · '.join(ahead)}" if ahead else "", "muted")

    def _scale(self, dial: Dial) -> Text:
        last = max(len(dial.positions) - 1, 1)
        notches = min(len(dial.positions), NOTCHES)
        at = round(dial.position * (notches - 1) / last)
        return Text.assemble(self.ink("━" * at + "●", "heading"), self.ink("·" * (notches - at - 1), "muted"))
