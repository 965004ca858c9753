"""What every dialog shares: the frame, the line of keys, a notice, and Esc."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, TypeVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen

from fudge_rules.engine.wording import Tone
from fudgetui.ui.dialogs.reader import Reader
from fudgetui.ui.dialogs.typeset import GAP, ruled, wrapped
from fudgetui.ui.ink import fit
from fudgetui.ui.theme import tone_style

T = TypeVar("T")

# A key as the footer names it, and what it does.
Hint = tuple[str, str]


class Dialog(ModalScreen[T | None]):
    """A subclass gives `body` and `hints`, and perhaps a `caption`, which stays in view under the body."""

    DEFAULT_CSS = """
    Dialog {
        align: center middle;
        background: $background 60%;
        #frame {
            width: 100%;
            max-width: 100;
            height: auto;
            max-height: 100%;
            padding-left: 1;
            background: $surface;
            border: round $primary;
            border-title-color: $text-primary;
            border-title-style: bold;
            border-subtitle-color: $text-muted;
        }
        #foot { dock: bottom; height: auto; }
        #foot Reader { max-height: 8; overflow-y: hidden; scrollbar-size: 0 0; margin-right: 1; }
        &.-roomy #frame { margin: 1 2; padding: 1 1 0 2; }
        &.-cramped #frame { border: none; }
        &.-cramped #caption { display: none; }
        &.-cramped #foot Reader { max-height: 2; }
    }
    """
    # Without priority, or a quick Enter would overtake the letters typed before it.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "leave"),
        Binding("enter", "choose"),
        Binding("up", "step(-1)"),
        Binding("down", "step(1)"),
        Binding("pageup", "leaf(-1)"),
        Binding("pagedown", "leaf(1)"),
    ]
    VERTICAL_BREAKPOINTS = [(0, "-cramped"), (12, "-snug"), (30, "-roomy")]  # noqa: RUF012
    # What the footer says that Esc does.
    leaving = "close"

    def __init__(self, title: str) -> None:
        super().__init__()
        self._frame = Vertical(id="frame")
        self._hints = Reader(self._hint_line)
        self._foot = (Reader(self._caption_lines, id="caption"), Reader(self._notice_lines), self._hints)
        self._notice: tuple[str, Tone] | None = None
        self.set_title(title)

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def hints(self) -> Iterable[Hint]:
        """The keys that apply now, the most wanted first."""
        raise NotImplementedError

    def caption(self, width: int) -> Iterable[Text]:
        return ()

    @property
    def scrolled(self) -> Reader:
        """What the arrows move."""
        return self.query(Reader).first()

    def compose(self) -> ComposeResult:
        with self._frame:
            yield from self.body()
            yield Vertical(*self._foot, id="foot")

    def ink(self, text: str, tone: Tone = "plain") -> Text:
        return Text(text, tone_style(self.app, tone))

    def radio(self, names: Iterable[str], chosen: str) -> Text:
        return Text(GAP).join(
            Text(f"● {name}") if name == chosen else self.ink(f"○ {name}", "muted") for name in names
        )

    def set_title(self, title: str, subtitle: str = "") -> None:
        # As Content, because a border reads a plain string as markup.
        self._frame.border_title = Content(title)
        self._frame.border_subtitle = Content(subtitle)

    def tell(self, notice: str = "", tone: Tone = "plain") -> None:
        """Show a notice, or clear the last one, and bring the caption and the keys up to date."""
        self._notice = (notice, tone) if notice else None
        for reader in self._foot:
            reader.redraw()

    def pass_on(self, answer: T | None) -> None:
        """Close with the answer of a dialog that this one opened, unless that was cancelled."""
        if answer:
            self.dismiss(answer)

    def on_reader_overflowed(self) -> None:
        self._hints.redraw()

    def on_listing_moved(self) -> None:
        self.tell()

    @on(Reader.Opened)
    def _choose_once(self) -> None:
        """A second Enter may be on its way already when the first closes the dialog."""
        if self.app.screen is self:
            self.action_choose()

    def action_leave(self) -> None:
        self.dismiss(None)

    def action_choose(self) -> None:
        """Enter."""
        raise NotImplementedError

    def action_step(self, lines: int) -> None:
        self.scrolled.scroll_by(lines=lines)

    def action_leaf(self, pages: int) -> None:
        self.scrolled.scroll_by(pages=pages)

    def _caption_lines(self, width: int) -> Iterator[Text]:
        yield ruled(Text(), width)
        yield from self.caption(width)

    def _notice_lines(self, width: int) -> list[Text]:
        if self._notice is None:
            return []
        text, tone = self._notice
        return wrapped(self.ink(text, tone), width, self.ink("✗ " if tone == "bad" else "", tone))

    def _hint_line(self, width: int) -> list[Text]:
        """The last hints give way when there is no room, but never Esc."""
        hints = [
            Text.assemble(self.ink(key, "heading"), " ", self.ink(does, "muted"))
            for key, does in (*self.hints(), ("Esc", self.leaving))
        ]
        while len(hints) > 1 and Text("   ").join(hints).cell_len > width:
            del hints[-2]
        return [fit(Text("   ").join(hints), width)]
