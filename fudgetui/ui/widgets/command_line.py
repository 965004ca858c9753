"""The command line, the completions that float above it, and the whole lines that are offered under it."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text
from textual.geometry import Region

from fudge_rules.core.fudge_dice import answers_to
from fudge_rules.engine.refusals import NotAllowed
from fudgetui.language import roles
from fudgetui.language.reading import ONLY_YOU
from fudgetui.table.verbs.odds import glance
from fudgetui.ui.ink import as_many_as_fit, clickable, cut, fit, over, styled
from fudgetui.ui.keys import Keymap, label
from fudgetui.ui.live_odds import LineOdds
from fudgetui.ui.live_reading import LineReading
from fudgetui.ui.prompt import Prompt
from fudgetui.ui.theme import Role
from fudgetui.ui.widgets.canvas import Box, Canvas

MAX_OFFERS = 6

_OPTIONAL = r"\[(?:[^][]|\[[^][]*\])*\]"
_INKS: dict[roles.Role, Role] = {
    "verb": "key",
    "keyword": "plain",
    "name": "name",
    "value": "good",
    "prose": "note",
    "new": "new",
    "filler": "muted",
    "stray": "stray",
}


class CommandLine(Box):
    def __init__(self, prompt: Prompt, keymap: Keymap) -> None:
        super().__init__("line")
        self._prompt = prompt
        self._complete = label(keymap.key("complete"))
        self._back = label(keymap.key("back"))
        # The character that a line may leave out.
        self.subject = ""
        # What an empty line offers to try, and why.
        self.suggestion: tuple[str, str] | None = None
        self.forecast: LineOdds = None
        self.reading = LineReading()
        # The column where the cursor was last drawn.
        self.cursor_x = 0
        self._lead = 0
        self._first = 0

    def need(self, width: int) -> int:
        return 3

    def least(self, width: int) -> int:
        return 1

    def index_at(self, x: int) -> int:
        text = self._prompt.text
        return next((at for at in range(self._first, len(text)) if self.column_of(at + 1) > x), len(text))

    def column_of(self, index: int) -> int:
        return self._lead + cell_len(self._prompt.text[self._first : index])

    def inside(self, width: int, height: int) -> list[Text]:
        prompt = self._prompt
        self.title, self.foot = self._heading(width - 4), self._remark(width - 4)
        name = prompt.question.call.who if prompt.question else self.subject
        lead = Text.assemble(" ", cut(Text(name and f"{name} ", "muted"), width // 4), ("› ", "key"))
        line = self._coloured() + self._ahead() + " "
        cursor = prompt.editor.cursor
        if self.active:
            line.stylize("cursor", cursor, max(prompt.editor.right, cursor + 1))
        # Scroll sideways so that the cursor, and a little of what follows it, stays in sight.
        room = width - lead.cell_len - min(width // 8, 8) - 1
        self._first = max(cursor - room, 0)
        while self._first < cursor and cell_len(prompt.text[self._first : cursor]) > room:
            self._first += 1
        self._lead = lead.cell_len + self.inset
        self.cursor_x = self.column_of(cursor)
        return [lead + line[self._first :]]

    def _coloured(self) -> Text:
        """The reading may be a key or two behind, and holds for as much of the line as is unchanged."""
        prompt, read = self._prompt, self.reading.line
        if prompt.suggested:
            return styled(prompt.text, "muted")
        line = Text(prompt.text)
        for start, end, role in self.reading.roles:
            # A word that can still be completed is not wrong yet.
            unfinished = end == len(read) and bool(prompt.offers) and not prompt.fault
            if prompt.text.startswith(read[:end]) and not (role == "stray" and (unfinished or prompt.fault)):
                line.stylize(_INKS[role], start, end)
        if prompt.fault:
            line.stylize("stray", *prompt.fault)
        return line

    def _ahead(self) -> Text:
        prompt = self._prompt
        if not self.active:
            return styled("" if prompt.text else f"Keys go to the pane. {self._back} comes back", "muted")
        if prompt.question:
            return styled("" if prompt.text else answers_to(prompt.question.call.dice), "muted")
        if not prompt.text:
            return styled(
                f"{self._complete} types “{self.suggestion[0]}”" if self.suggestion else "", "muted"
            )
        if prompt.suggested:
            return styled("  (or type another line)", "muted")
        if prompt.rest_of_line:
            return styled(prompt.rest_of_line, "muted")
        if prompt.ghost or prompt.fault or prompt.behind or not prompt.completion.prompt:
            return styled(prompt.ghost, "muted")
        return styled(("" if prompt.text.endswith((" ", "=")) else " ") + prompt.completion.prompt, "muted")

    def _heading(self, width: int) -> Text:
        prompt = self._prompt
        if prompt.question:
            return styled(prompt.question.call.label, "warn")
        if not prompt.text and self.suggestion:
            return Text.assemble(("Try: ", "key"), self.suggestion[1])
        if (said := self.reading.paraphrase) and prompt.picked is None and not prompt.fault:
            return _with_audience(Text(said.sentence), said.seen_by, width)
        usage, summary = prompt.completion.usage, prompt.completion.summary
        if prompt.offer and (prompt.picked is not None or not usage):
            usage, summary = prompt.offer.text, prompt.offer.help
        heading = Text.assemble(usage, (f"  {summary}" if summary else "", "muted"))
        heading.highlight_regex(_OPTIONAL, "muted")
        return heading

    def _remark(self, width: int) -> Text:
        prompt = self._prompt
        if prompt.fix and not prompt.meant:
            return clickable(Text.assemble((self._complete, "key"), " ", prompt.fix), action="complete")
        if prompt.fault or prompt.meant:
            return Text()
        if self.forecast is None:
            offers = self.reading.offers if self.reading.line == prompt.text else ()
            # In the frame, because rows that came and went under the line would move it as it is typed.
            numbered = (_numbered(str(number), line) for number, line in enumerate(offers, 1))
            return as_many_as_fit(numbered, styled(" · ", "muted"), width)
        if isinstance(self.forecast, NotAllowed):
            return styled(self.forecast.reason, "warn")
        return as_many_as_fit(_emphasised(glance(self.forecast)), styled(" · ", "muted"), width)


def _with_audience(text: Text, seen_by: str, width: int) -> Text:
    audience = styled(seen_by and f" · {seen_by}", "warn" if seen_by == ONLY_YOU else "muted")
    return cut(text, width - audience.cell_len) + audience


def _numbered(number: str, line: str) -> Text:
    return clickable(Text.assemble((number, "key"), " ", line), line=line)


def _emphasised(parts: Sequence[str]) -> list[Text]:
    """The bare chance is what the GM is looking for."""
    return [
        styled(part, "key" if part.endswith("%") and " " not in part else "plain") for part in parts if part
    ]


class MeantList(Canvas):
    def __init__(self, prompt: Prompt) -> None:
        super().__init__("meant")
        self._prompt = prompt

    def need(self, width: int) -> int:
        return len(self._prompt.meant)

    def draw(self, width: int, height: int) -> list[Text]:
        return [
            Text("  ") + _with_audience(_numbered(number, line), seen_by, width - 3)
            for number, (line, seen_by) in self._prompt.meant.items()
        ][:height]


class OfferList(Box):
    def __init__(self, prompt: Prompt) -> None:
        super().__init__("offers")
        self.frame_role = "muted"
        self._prompt = prompt

    def place(self, x: int, room: Region) -> Region:
        """At the bottom of `room`, with its words under column `x` if they fit there."""
        offers = self._prompt.offers
        helps = max(cell_len(offer.help) for offer in offers)
        width = min(self._widest + 4 + (helps and helps + 2), room.width)
        height = min(len(offers), MAX_OFFERS, room.height - 2) + 2
        return Region(max(min(x - 2, room.width - width), 0), room.bottom - height, width, height)

    @property
    def _widest(self) -> int:
        return max(cell_len(offer.text) for offer in self._prompt.offers)

    def inside(self, width: int, height: int) -> list[Text]:
        offers, picked = self._prompt.offers, self._prompt.picked or 0
        top, widest = max(picked - height + 1, 0), min(self._widest, width - 2)
        self.foot = styled(f"{picked + 1} of {len(offers)}" if len(offers) > height else "", "muted")
        lines = []
        for place, offer in enumerate(offers[top : top + height], top):
            line = Text.assemble(" ", fit(styled(offer.text, "strong"), widest), (f"  {offer.help}", "muted"))
            line.rstrip()
            line = fit(line, width)
            lines.append(clickable(over(line, "selected") if place == picked else line, offer=place))
        return lines
