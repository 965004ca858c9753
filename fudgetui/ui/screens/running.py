"""Running lines at the table, and showing whatever comes back."""

from collections.abc import Callable, Iterator, Sequence
from time import monotonic

from rich.text import Text

from fudge_rules.core.characters import character
from fudge_rules.core.view import HINTS
from fudge_rules.engine.odds import Abandoned
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.text import plural, shortened
from fudge_rules.engine.wording import Line
from fudgetui.language.parser import MAX_LINE
from fudgetui.store.journal.history import Progress
from fudgetui.table.reply import Reply, Request
from fudgetui.ui import keys
from fudgetui.ui.background import Wanted, in_background
from fudgetui.ui.ink import clickable, styled
from fudgetui.ui.opening import Campaign
from fudgetui.ui.screens.gm import GmScreen
from fudgetui.ui.widgets.canvas import Canvas

MAX_PASTED_COMMANDS = 200
# Seconds after which work shows its progress.
NOTICEABLE = 0.2


class RunningScreen(GmScreen):
    def __init__(self, campaign: Campaign, keymap: keys.Keymap) -> None:
        super().__init__(campaign.table, keymap, campaign.recall)
        self.pane, self.typing = self.panes[0], True
        self.answer.frame_role = "past"
        self.untried = list(campaign.suggestions)
        self.present_now()
        self.notice.said = [Line(warning, 0, "warn") for warning in self.table.config.warnings]
        if self.untried:
            self.answer.show("Things to try", list(_suggested(self.untried)))
        elif campaign.after_a_break:
            self._answer("Where things stand", self.table.run("show").lines)

    def grant(self, request: Request) -> None:
        raise NotImplementedError

    def consoles(self) -> Sequence[Canvas]:
        return (self.line,)

    @property
    def chosen(self) -> str | None:
        """The character that the GM has picked out in a pane, who then comes before the turn."""
        row = self.chosen_row
        return character(self.game, row.who).name if row and row.who else None

    def present_now(self) -> None:
        super().present_now()
        for pane in self.row_panes:
            pane.hints = [hint for hint in self.game.offered(HINTS) if hint.pane == pane.pane]

    def start(self, line: str | None) -> None:
        if line:
            self.prompt.clear()
            self.prompt.put(line)
            self.typing = True
            self.repaint()

    def give(self, line: str) -> None:
        """A line from a key or a dialog. What the GM was typing stays, unless this needs the line."""
        if line.endswith(" "):
            self.start(line)
            return
        if self.prompt.question:
            self.prompt.clear()
        self.take(self.table.run(line), line)

    def run_aside(self, line: str) -> Reply:
        """For a dialog, which shows the reply itself."""
        reply = self.table.run(line)
        self.present_now()
        self.repaint()
        return reply

    def run_typed(self) -> None:
        prompt = self.prompt
        line, question = prompt.text, prompt.question
        if question:
            reply, line = self.table.answer(question, line), question.line
        else:
            reply = self.table.run(line, self.chosen)
            prompt.recall.add(line.strip(), lasting=reply.ok)
        if reply.ok or not reply.question:
            prompt.question = None
            prompt.put("")
        self.take(reply, line)
        if not (reply.ok or reply.question):
            prompt.refused(line, reply)

    def take(self, reply: Reply, line: str = "") -> None:
        self.notice.said = ()
        if not reply.ok:
            self.notice.said = reply.lines
            return
        self.answer.close()
        if reply.question:
            self.prompt.clear()
            self.prompt.question, self.typing = reply.question, True
            return
        self.untried = [
            (idea, why)
            for idea, why in self.untried
            if idea != line.strip() and not isinstance(self.table.preview(idea), NotAllowed)
        ]
        if reply.later:
            self._finish_later(reply.later, line)
        elif reply.entry:
            self._written(reply.lines)
        elif reply.request:
            self.grant(reply.request)
        elif reply.offer:
            self.start(reply.offer)
        elif len(reply.lines) > 1:
            self.zoomed = False
            self._answer(line, reply.lines)
        else:
            self.notice.said = reply.lines

    def _finish_later(self, later: Callable[[Progress], Reply], line: str) -> None:
        """Play goes on meanwhile. The same verb given again takes its place."""
        verb, shown = line.split()[0], 0

        def show(percent: int) -> None:
            self.notice.say(f"{shortened(line)}: {percent}%", "muted")
            self.repaint()

        def finished(reply: Reply) -> None:
            with self.responding(line):
                self.take(reply, line)
                if not (reply.ok or self.prompt.text or self.prompt.question):
                    self.prompt.refused(line, reply)

        def work(wanted: Wanted) -> None:
            began = monotonic()

            def progress(done: int, total: int) -> None:
                nonlocal shown
                if not wanted():
                    raise Abandoned
                if monotonic() - began > NOTICEABLE and 100 * done // total > shown:
                    shown = 100 * done // total
                    self.call_later(show, shown)

            reply = later(progress)
            if wanted():
                self.call_later(finished, reply)

        in_background(self, verb, work)

    def _written(self, lines: Sequence[Line]) -> None:
        self.present_now()
        self.end_search()
        if self.view.fight and self.typing:
            # A choice is good for one command. After that the turn has it again.
            self.forget_choice()
        alerts = [line for line in lines if line.tone == "alert"]
        seen = self.place_of(self.log_pane) and self.log_pane.following
        self.notice.said = alerts or ([] if seen else [line for line in lines if line.tone != "detail"][:2])

    def _answer(self, title: str, lines: Sequence[Line]) -> None:
        self.answer.show(title, [_answered(line) for line in lines])

    def pasted(self, text: str) -> None:
        if len(text.strip().splitlines()) <= 1:
            self.typing = True
            super().pasted(text)
        elif script := self._script_in(text):
            self._run_script(script)
        else:
            self.grant(Request("import", text.replace("\r\n", "\n").replace("\r", "\n")))

    def _script_in(self, text: str) -> list[str]:
        """The lines of a paste in which each is a command. Anything else is taken for a character sheet."""
        lines = [line for line in map(str.strip, text.splitlines()) if line and not line.startswith("#")]
        short = len(lines) <= MAX_PASTED_COMMANDS and all(len(line) <= MAX_LINE for line in lines)
        return lines if short and all(self.table.language.opening(line).forms for line in lines) else []

    def _run_script(self, lines: list[str]) -> None:
        """It stops at a line that is refused, asks for dice or opens something."""
        self.prompt.clear()
        self.typing = True
        for done, line in enumerate(lines, 1):
            reply = self.table.run(line)
            self.take(reply, line)
            if not reply.ok:
                self.prompt.refused(line, reply)
            if (not reply.ok or reply.question or reply.request) and done < len(lines):
                left = Line(f"{plural(len(lines) - done, 'later line')} of the paste did not run.", 0, "warn")
                self.notice.said = [*self.notice.said, left]
                return


def _answered(line: Line) -> Text:
    if line.tone != "detail":
        return styled(line.text, line.tone)
    # The detail of an answer is a chart or a table. That is the point of it, so it must not be faint.
    text = Text(f" {line.text}")
    text.highlight_regex("[█▏]+", "past")
    return text


def _suggested(suggestions: Sequence[tuple[str, str]]) -> Iterator[Text]:
    for line, why in suggestions:
        yield clickable(Text.assemble((line, "note"), (f"  {why}", "muted")), line=line)
