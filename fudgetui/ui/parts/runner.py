"""Running lines at the table, and showing whatever comes back."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from time import monotonic

from rich.text import Text

from fudge_rules.core.characters import character
from fudge_rules.engine.dice import Throw
from fudge_rules.engine.progress import Abandoned, Progress
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.text import clean, plural, shortened
from fudge_rules.engine.wording import Line
from fudge_rules.engine.words import quoted
from fudgetui.language.parser import MAX_LINE
from fudgetui.table.reply import Reply
from fudgetui.table.requests import Request, ShowPreviously
from fudgetui.table.verbs.arguments import dropped_path
from fudgetui.ui.background import Wanted, in_background
from fudgetui.ui.board import BoardScreen
from fudgetui.ui.ink import clickable, styled
from fudgetui.ui.opening import Campaign
from fudgetui.ui.parts.console import GmConsole
from fudgetui.ui.parts.search import LogSearch
from fudgetui.ui.parts.sync import warning_lines

MAX_PASTED_COMMANDS = 1000
# Seconds after which work shows its progress.
NOTICEABLE = 0.15
# Of a paste, so many lines run between two repaints.
LINES_AT_A_TIME = 10


@record
class PastedSheets:
    text: str


class Runner:
    def __init__(
        self,
        screen: BoardScreen,
        console: GmConsole,
        search: LogSearch,
        open_dialog: Callable[["Runner", Request | PastedSheets], None],
    ) -> None:
        self.screen = screen
        self.console = console
        self.search = search
        self.prompt = console.prompt
        self.open_dialog = partial(open_dialog, self)
        # The demo's suggestions that are still to be tried, each with its reason.
        self.untried: list[tuple[str, str]] = []
        # While long play is worked out: the lines that were entered since, to run after it.
        self._waiting: list[str] | None = None
        # The entered line that the table is running.
        self._entered = ""

    def welcome(self, campaign: Campaign) -> None:
        self.untried = list(campaign.suggestions)
        self.screen.notice.said = warning_lines(
            [*campaign.table.log.warnings(), *campaign.table.config.warnings]
        )
        if campaign.repaired:
            self._answer("Repaired", [Line(clean(text), 0) for text in campaign.repaired])
        elif self.untried:
            self.screen.answer.show("Things to try", list(_suggested(self.untried)))
        elif campaign.after_a_break:
            # After the first frame, which must not wait for the story to be loaded. Until the app takes
            # messages of its own, Textual draws nothing and counts that as a refresh.
            self.screen.app.call_later(self.screen.call_after_refresh, self._remind)

    def _remind(self) -> None:
        with self.screen.responding("previously"):
            self.open_dialog(ShowPreviously("gm"))

    @property
    def busy(self) -> bool:
        return self._waiting is not None

    @property
    def chosen(self) -> str | None:
        """The character that the GM has picked out in a pane, who then comes before the turn."""
        row = self.screen.nav.chosen_row
        return character(self.screen.game, row.who).name if row and row.who else None

    def offer_line(self, line: str | None) -> None:
        """Put a line up for the GM to finish. A dialog that was only closed gives None."""
        if line:
            self.console.put_up(line)
            self.screen.repaint()

    def run_line(self, line: str) -> None:
        """A line from a key or a dialog. What the GM was typing stays, unless this needs the line."""
        if line.endswith(" "):
            self.offer_line(line)
            return
        if self._waiting is not None:
            # The key was pressed at a game that is about to change.
            self.screen.notice.say(
                "The last line is still being worked out. Press that again when it is done.", "warn"
            )
            return
        if self.prompt.question:
            self.prompt.clear()
        self.prompt.drop_suggestion()
        self.show_reply(self.screen.table.run(line, quickly=True), line)

    def run_for_dialog(self, line: str) -> Reply:
        """The dialog shows the reply itself."""
        reply = self.screen.table.run(line)
        self.screen.present_now()
        self.screen.repaint()
        return reply

    def run_typed(self) -> None:
        prompt = self.prompt
        line, question = prompt.text, prompt.question
        if self._waiting is not None:
            self._waiting.append(line)
            prompt.recall.add(line.strip(), lasting=False)
            prompt.put("")
            return
        if question:
            self.answer(line)
        else:
            reply = self._run_entered(line, self.chosen)
            prompt.recall.add(line.strip(), lasting=reply.ok)
            if self.busy:
                prompt.put("")
            else:
                self._show_entered(reply, line)

    def _run_entered(self, line: str, chosen: str | None = None) -> Reply:
        self.prompt.drop_suggestion()
        self._entered = line
        try:
            return self.screen.table.run(line, chosen, quickly=True)
        finally:
            self._entered = ""

    def hold(self) -> bool:
        """Keep the entered line, and any after it, until `resume`. False if a key or a dialog is asking."""
        if self._entered:
            self._waiting = [self._entered]
        return bool(self._entered)

    def resume(self) -> None:
        waiting, self._waiting = self._waiting or [], None
        with self.screen.responding(waiting[0]):
            self._run_after(Reply(), waiting)

    def answer(self, answer: Throw | str) -> None:
        """Go on with the dice that the line is asking for."""
        if question := self.prompt.question:
            self._show_entered(self.screen.table.answer(question, answer, quickly=True), question.line)

    def _show_entered(self, reply: Reply, line: str) -> None:
        prompt = self.prompt
        if reply.ok or not reply.question:
            prompt.question = None
            prompt.put("")
        self.show_reply(reply, line)
        if not (reply.ok or reply.question):
            prompt.refused(line, reply)

    def show_reply(self, reply: Reply, line: str = "") -> None:
        self.screen.notice.said = ()
        if not reply.ok:
            # The line may have been held back because a sync had just brought new play.
            if self.screen.game is not self.screen.table.game:
                self.screen.present_now()
            self.screen.notice.said = reply.lines
            return
        self.screen.answer.close()
        if reply.question:
            self.prompt.clear()
            self.prompt.question, self.screen.nav.typing = reply.question, True
            so_far = [styled(line.text, line.tone) for line in reply.question.so_far if not line.is_detail]
            self.screen.answer.show("So far", so_far)
            self.screen.answer.scroll_to_the_end()
            return
        self.untried = [
            (idea, why)
            for idea, why in self.untried
            if idea != line.strip() and not isinstance(self.screen.table.preview(idea), NotAllowed)
        ]
        if reply.later:
            self._finish_later(reply.later, line, is_play=reply.is_play)
        elif reply.entry:
            self._show_written(reply.lines)
            if reply.offer and not self.prompt.text:
                self.prompt.suggest(reply.offer)
                self.screen.nav.typing = True
        elif reply.request:
            self.open_dialog(reply.request)
        elif reply.offer:
            self.offer_line(reply.offer)
        elif len(reply.lines) > 1:
            self.screen.nav.zoomed = False
            self._answer(line, reply.lines)
        else:
            self.screen.notice.said = reply.lines

    def _finish_later(self, later: Callable[[Progress], Reply], line: str, *, is_play: bool) -> None:
        """Unless it is play itself, play goes on meanwhile, and the same verb given again takes its place."""
        if is_play:
            self._waiting = []
        silent = True

        def show_if_silent() -> None:
            if silent:
                show("working…")

        def show(how_far: str) -> None:
            self.screen.notice.say(f"{shortened(line)}: {how_far}", "muted")
            self.screen.repaint()

        def finished(reply: Reply) -> None:
            waiting = []
            if is_play:
                waiting, self._waiting = self._waiting or [], None
            with self.screen.responding(line):
                reply = reply.write() if reply.write else reply
                self.show_reply(reply, line)
                if not (reply.ok or self.prompt.text or self.prompt.question):
                    self.prompt.refused(line, reply)
                self._run_after(reply, waiting)

        def work(wanted: Wanted) -> None:
            nonlocal silent
            due = monotonic() + NOTICEABLE

            def progress(done: int, total: int) -> None:
                nonlocal due, silent
                if not wanted():
                    raise Abandoned
                if monotonic() > due:
                    due, silent = monotonic() + NOTICEABLE, False
                    self.screen.call_later(show, f"{100 * done // total}%" if total else plural(done, "roll"))

            reply = later(progress)
            if reply.game_after:
                # A fault here is met again, and reported, once the entry is written.
                with suppress(Exception):
                    self.screen.view_of(reply.game_after)
            silent = False
            if wanted():
                self.screen.call_later(finished, reply)

        in_background(self.screen, "play" if is_play else line.split()[0], work)
        self.screen.set_timer(NOTICEABLE, show_if_silent)

    def _run_after(self, reply: Reply, lines: Sequence[str]) -> None:
        """Run the lines that follow a reply, until one is refused, asks for dice or opens something."""
        for done, line in enumerate(lines):
            if self._waiting is not None:
                self._waiting += lines[done:]
                return
            if not reply.ok or reply.question or reply.request:
                left = Line(f"{plural(len(lines) - done, 'later line')} did not run.", 0, "warn")
                self.screen.notice.said = [*self.screen.notice.said, left]
                return
            if done == LINES_AT_A_TIME:
                self._waiting = list(lines[done:])
                self.screen.notice.say(f"{plural(len(self._waiting), 'line')} still to run", "muted")
                self.screen.call_after_refresh(self._run_waiting)
                return
            reply = self._run_entered(line)
            if self.busy:
                continue
            self.show_reply(reply, line)
            if not (reply.ok or self.prompt.text):
                self.prompt.refused(line, reply)

    def _run_waiting(self) -> None:
        waiting, self._waiting = self._waiting or [], None
        with self.screen.responding("pasted lines"):
            self._run_after(Reply(), waiting)

    def _show_written(self, lines: Sequence[Line]) -> None:
        self.screen.present_now()
        self.search.end()
        if self.screen.view.fight and self.screen.nav.typing:
            # A choice is good for one command. After that the turn has it again.
            self.screen.nav.forget_choice()
        alerts = [line for line in lines if line.tone == "alert"]
        seen = self.screen.place_of(self.screen.log_pane) and self.screen.log_pane.following
        self.screen.notice.said = alerts or (
            [] if seen else [line for line in lines if line.tone != "detail"][:2]
        )

    def _answer(self, title: str, lines: Sequence[Line]) -> None:
        self.screen.answer.show(title, [_answered(line) for line in lines])

    def pasted(self, text: str) -> None:
        self.prompt.drop_suggestion()
        if not (self.prompt.text or self.prompt.question) and (dropped := dropped_path(text.strip())):
            self.offer_line(f"{'library' if dropped.is_dir() else 'import'} {quoted(str(dropped))}")
        elif len(text.strip().splitlines()) <= 1:
            self.screen.nav.typing = True
            self.prompt.insert(text.strip("\r\n"))
        elif self._takes_prose(self.prompt.text or text.strip().splitlines()[0], text):
            self.screen.nav.typing = True
            self.prompt.insert(" " * (self.prompt.text[-1:] not in ("", " ")) + " ".join(text.split()))
        elif script := self._script_in(text):
            self._run_script(script)
        else:
            self.open_dialog(PastedSheets(text.replace("\r\n", "\n").replace("\r", "\n")))

    def _takes_prose(self, start: str, pasted: str) -> bool:
        """Whether the lines follow `note`, typed before them or pasted with them."""
        forms = self.screen.table.language.opening(start[:MAX_LINE]).forms
        return (
            bool(forms) and forms[0].name == "note" and bool(self.prompt.text or not self._script_in(pasted))
        )

    def _script_in(self, text: str) -> list[str]:
        """The lines of a paste in which each is a command. Anything else is taken for a character sheet."""
        lines = [line for line in map(str.strip, text.splitlines()) if line and not line.startswith("#")]
        short = all(len(line) <= MAX_LINE for line in lines)
        language = self.screen.table.language
        # A sheet starts with a name, as a hurried line may.
        starts_with_verb = short and lines and language.opening(lines[0]).forms
        return lines if starts_with_verb and all(map(language.is_command, lines)) else []

    def _run_script(self, lines: list[str]) -> None:
        if len(lines) > MAX_PASTED_COMMANDS:
            fix = "Save them to a file, quit, and use “fudgetui run CAMPAIGN FILE”"
            self.screen.notice.say(
                f"That is over {MAX_PASTED_COMMANDS:,} commands, so none ran. {fix}.", "bad"
            )
            return
        self.prompt.clear()
        self.screen.nav.typing = True
        self._run_after(Reply(), lines)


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
