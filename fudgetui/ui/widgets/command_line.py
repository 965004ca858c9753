"""The command line, and the list of completions that floats above it."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text
from textual.geometry import Region

from fudge_rules.core.fudge_dice import answers_to
from fudge_rules.engine.refusals import NotAllowed
from fudgetui.language.reading import Paraphrase
from fudgetui.table.verbs.odds import glance
from fudgetui.ui.ink import as_many_as_fit, clickable, cut, fit, over, styled
from fudgetui.ui.keys import Keymap, label
from fudgetui.ui.live_odds import LineOdds
from fudgetui.ui.prompt import Prompt
from fudgetui.ui.widgets.canvas import Box

MAX_OFFERS = 6

_OPTIONAL = r"\[(?:[^][]|\[[^][]*\])*\]"


class CommandLine(Box):
    def __init__(self, prompt: Prompt, keymap: Keymap) -> None:
        super().__init__("line")
        self._prompt = prompt
        self._complete = label(keymap.key("complete"))
        # The character that a line may leave out.
        self.subject = ""
        # What an empty line offers to try, and why.
        self.suggestion: tuple[str, str] | None = None
        self.forecast: LineOdds = None
        self.paraphrase: Paraphrase | None = None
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
        line = Text(prompt.text)
        if prompt.fault:
            line.stylize("bad", *prompt.fault)
            line.stylize("underline", *prompt.fault)
        line += self._ahead() + " "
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

    def _ahead(self) -> Text:
        prompt = self._prompt
        if prompt.question:
            return styled("" if prompt.text else answers_to(prompt.question.call.dice), "muted")
        if not prompt.text:
            return styled(
                f"{self._complete} types “{self.suggestion[0]}”" if self.suggestion else "", "muted"
            )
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
        if self.paraphrase and prompt.picked is None and not prompt.fault:
            seen_by = self.paraphrase.seen_by
            audience = styled(
                seen_by and f" · {seen_by}", "warn" if seen_by == "only you see it" else "muted"
            )
            return cut(Text(self.paraphrase.sentence), width - audience.cell_len) + audience
        usage, summary = prompt.completion.usage, prompt.completion.summary
        if prompt.offer and (prompt.picked is not None or not usage):
            usage, summary = prompt.offer.text, prompt.offer.help
        heading = Text.assemble(usage, (f"  {summary}" if summary else "", "muted"))
        heading.highlight_regex(_OPTIONAL, "muted")
        return heading

    def _remark(self, width: int) -> Text:
        if self._prompt.fix:
            return clickable(Text.assemble((self._complete, "key"), " ", self._prompt.fix), action="complete")
        if self._prompt.fault or self.forecast is None:
            return Text()
        if isinstance(self.forecast, NotAllowed):
            return styled(self.forecast.reason, "warn")
        return as_many_as_fit(_emphasised(glance(self.forecast)), styled(" · ", "muted"), width)


def _emphasised(parts: Sequence[str]) -> list[Text]:
    """The bare chance is what the GM is looking for."""
    return [
        styled(part, "key" if part.endswith("%") and " " not in part else "plain") for part in parts if part
    ]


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
