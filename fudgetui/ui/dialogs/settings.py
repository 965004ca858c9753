"""House rules and the systems' switches. Every change is a `rule` command, so it is logged and undoable."""

from collections.abc import Callable, Iterator, Sequence
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from fudge_rules.core.house_rules import Setting, settings
from fudge_rules.engine.refusals import NotAllowed
from fudgetui.table.reply import Reply
from fudgetui.table.table import Table
from fudgetui.ui.dialogs.frame import Hint
from fudgetui.ui.dialogs.picker import Picker
from fudgetui.ui.dialogs.prompt import PromptScreen
from fudgetui.ui.dialogs.typeset import GAP, widest, wrapped
from fudgetui.ui.ink import fit

CHANGED = "◆"
VALUE_WIDTH = 12
# The rules that most tables decide on, which come first. The supplements' switches follow them.
COMMON = (
    "dice",
    "player-dice",
    "npc-dice",
    "turn-order",
    "damage-roll",
    "book-gifts",
    "creation",
    "wound-boxes",
    "round",
    "ladder",
)


def _changed(setting: Setting) -> bool:
    return setting.value != setting.default


def _next_choice(setting: Setting) -> str | None:
    if setting.value not in setting.choices:
        return None
    return setting.choices[(setting.choices.index(setting.value) + 1) % len(setting.choices)]


class SettingsScreen(Picker[None, Setting]):
    DEFAULT_CSS = "SettingsScreen #caption { height: 4; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+r", "reset")]

    def __init__(self, table: Table, run: Callable[[str], Reply]) -> None:
        super().__init__("House rules", "Search the house rules")
        self._table = table
        self._run = run
        self._first = [*COMMON, *(system.name for system in table.game.book.systems if system.optional)]
        self._read()

    def everything(self) -> Sequence[Setting]:
        return self._settings

    def section(self, item: Setting) -> str:
        if item.name in self._first:
            return "Most used" if item.name in COMMON else "Supplements"
        return item.system[:1].upper() + item.system[1:]

    def texts(self, item: Setting) -> Sequence[str]:
        return item.name, item.help, item.system, item.value

    def row(self, item: Setting, width: int) -> Iterator[Text]:
        value = self.ink(f"{CHANGED} {item.value}", "warn") if _changed(item) else Text(f"  {item.value}")
        # A list is worth more than the start of its meaning, so a long value takes the room it needs.
        value = fit(value, max(VALUE_WIDTH, value.cell_len))
        name = fit(Text(item.name), min(self._name_width, width // 3))
        yield Text.assemble(name, " ", value, GAP, self.ink(item.help, "muted"))

    def caption(self, width: int) -> Iterator[Text]:
        if item := self.listing.selected:
            yield from wrapped(self._values(item), width, self.ink(item.name + GAP, "heading"))
            yield from wrapped(Text.assemble(f"{item.help}. ", self.ink(_default(item), "muted")), width)

    def hints(self) -> Iterator[Hint]:
        if item := self.listing.selected:
            yield "Enter", f"change to {choice}" if (choice := _next_choice(item)) else "edit"
            if _changed(item):
                yield "^R", "reset"
            yield "↑↓", "choose"

    def action_choose(self) -> None:
        if (item := self.listing.selected) is None:
            return
        if choice := _next_choice(item):
            self._show(self._set(item, choice))
            return

        def accept(value: str) -> Reply:
            reply = Reply() if value == item.value else self._set(item, value)
            if not reply.ok:
                raise NotAllowed(reply.text)
            return reply

        about = f"{item.help}. {_default(item)}"
        self.app.push_screen(
            PromptScreen(item.name, about, accept, does="set", initial=item.value), self._show
        )

    def action_reset(self) -> None:
        if (item := self.listing.selected) and _changed(item):
            self._show(self._set(item, "default"))

    def _set(self, setting: Setting, value: str) -> Reply:
        return self._run(f"rule {setting.name} {value}")

    def _read(self) -> None:
        by_name = {setting.name: setting for setting in settings(self._table.game)}
        self._settings = [*map(by_name.pop, self._first), *by_name.values()]
        self._name_width = widest((setting.name for setting in self._settings), 24)
        changed = sum(map(_changed, self._settings))
        self.set_title("House rules", f"{CHANGED} {changed} changed" if changed else "")

    def _show(self, reply: Reply | None) -> None:
        if reply and (was := self.listing.selected):
            self._read()
            self.listing.fill(self.found(), select=lambda setting: setting.name == was.name)
            self.tell(reply.text, "good" if reply.ok else "bad")

    def _values(self, item: Setting) -> Text:
        return Text(item.value) if _next_choice(item) is None else self.radio(item.choices, item.value)


def _default(setting: Setting) -> str:
    return f"Default: {setting.default}" if _changed(setting) else "This is the default."
