"""The phones as the play screen has them: the verb, the header, the panel and its three keys."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.text import Text

from fudge_rules.core.characters import Roster, character
from fudge_rules.engine.refusals import NotAllowed, Refusal
from fudge_rules.engine.text import plural
from fudge_rules.engine.wording import Line
from fudgetui.table.known import Known
from fudgetui.table.proposals import command_of, outlook
from fudgetui.table.requests import FreeSeat, PhonesRequest, StartPhones
from fudgetui.table.verbs.odds import glance
from fudgetui.ui.background import Latest, Wanted
from fudgetui.ui.faults import Faulted, explain
from fudgetui.ui.hosting import Hosting
from fudgetui.ui.ink import styled
from fudgetui.ui.parts.runner import Runner
from fudgetui.ui.phones.asking import Asking
from fudgetui.ui.phones.code import CodeScreen
from fudgetui.ui.phones.panel import WaitingPanel
from fudgetui.web.room import Proposal
from fudgetui.web.seats import Seat

# Seconds in which Textual's own thread sends a frame to the terminal, before the pages are drawn.
WRITING = 0.002


class Phones:
    def __init__(self, runner: Runner, hosting: Hosting) -> None:
        self._runner, self._hosting, self._room = runner, hosting, hosting.room
        self._screen, self._prompt, self._table = runner.screen, runner.prompt, runner.screen.table
        self.panel = WaitingPanel()
        self._asking = Asking(self._table, self._room)
        self._latest = Latest(self._screen, "a proposal’s odds")
        # The first proposal's reading and odds, as a worker fills them in.
        self._outlook: list[Text] = []
        self._published: object = None
        self._has_news = False
        # What the GM was typing each time that a proposal needed the line. It comes back when that is free.
        self._drafts: list[str] = []
        self._room.on_news = self._hear_news
        hosting.on_fault = lambda error: self._screen.post_message(Faulted(explain("serving phones", error)))

    def carry_out(self, request: PhonesRequest) -> None:
        screen = self._screen
        with self._telling_refusals():
            self._publish()
            if isinstance(request, StartPhones):
                link = self._hosting.start(request.address, force=request.force).link
                screen.app.push_screen(CodeScreen(link, self._room, screen.keymap, self._settle))
            elif isinstance(request, FreeSeat):
                name = character(self._table.game, request.who).name
                if not self._room.free(request.who):
                    raise NotAllowed(f"No phone has {name}’s seat. “phones” shows who has one.")
                screen.notice.say(f"{name}’s seat is free. That phone still has the table’s view.")
            else:
                self._hosting.close_for_good()
                screen.notice.say("The players’ page is off, and every link and seat is void.")

    @contextmanager
    def _telling_refusals(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self._screen.notice.say(refusal.reason, "bad")

    # The three keys

    def accept(self) -> None:
        with self._telling_refusals():
            if isinstance(first := self._first(), Seat):
                self._settle(first, True)
                return
            command = command_of(self._table, first)
            reply = self._table.run(self._table.language.write(command), command=command, quickly=True)
            if reply.ok:
                self._settle(first, True)
            if reply.question:
                self._set_the_draft_aside()
            self._runner.show_reply(reply)

    def edit(self) -> None:
        with self._telling_refusals():
            if isinstance(first := self._first(), Proposal):
                line = self._table.language.write(command_of(self._table, first))
                self._set_the_draft_aside()
                self._runner.offer_line(line)
                self._settle(first, True)

    def decline(self) -> None:
        with self._telling_refusals():
            self._settle(self._first(), False)

    def _first(self) -> Seat | Proposal:
        if not self._room.waiting:
            raise NotAllowed("No phone is waiting for an answer.")
        first = self._room.waiting[0]
        if isinstance(first, Proposal) and (self._prompt.question or self._runner.busy):
            raise NotAllowed("The last command is not finished. Press that again when it is.")
        return first

    def _set_the_draft_aside(self) -> None:
        if self._prompt.text:
            self._drafts.append(self._prompt.text)

    def _settle(self, waiting: Seat | Proposal, granted: bool) -> None:
        self._screen.notice.said = ()
        with self._telling_refusals():
            self._room.settle(waiting, granted=granted)

    # Dice

    def take_answers(self) -> bool:
        """Go on with the dice that the phones have sent. Says whether there were any."""
        prompt, taken = self._prompt, False
        while (question := prompt.question) and (answer := self._asking.answer_to(question)) is not None:
            overtaken, taken = prompt.text, True
            self._runner.answer(answer)
            if overtaken:
                first = Line(f"{question.call.who}’s phone answered first, so that counts.", 0, "warn")
                self._screen.notice.said = [first, *self._screen.notice.said]
            self._follow_the_question()
        return taken

    def _follow_the_question(self) -> None:
        if not self._runner.busy:
            self._asking.follow(self._prompt.question if self._hosting.server else None)

    @property
    def _may_take_answers(self) -> bool:
        """Not while the GM types dice, whose Enter would then go to the next roll."""
        question = self._prompt.question
        is_free = self._screen.app.screen is self._screen and not self._prompt.text
        return bool(is_free and question and self._asking.answer_to(question) is not None)

    # Keeping the screen and the phones up to date

    def _hear_news(self) -> None:
        if not self._has_news:
            self._has_news = self._screen.call_later(self._show_news)

    def _show_news(self) -> None:
        self._has_news = False
        if not self._hosting.server:
            return
        with self._screen.responding("hearing from a phone"):
            if self._may_take_answers:
                self.take_answers()
            if isinstance(top := self._screen.app.screen, CodeScreen):
                top.show_news()

    def _publish(self) -> None:
        if self._published is not self._table.game:
            self._published = self._table.game
            with self._telling_refusals():
                self._room.show(Known(self._table))

    def _publish_after_painting(self) -> None:
        """The first call comes before the panes have asked to be painted, and the second after they are."""
        screen = self._screen
        screen.call_after_refresh(screen.call_after_refresh, screen.set_timer, WRITING, self._publish)

    def before_paint(self) -> None:
        prompt = self._prompt
        self._follow_the_question()
        if self._may_take_answers:
            self._hear_news()
        if self._drafts and not (prompt.question or prompt.text):
            prompt.put(self._drafts.pop())
        if self._hosting.server and self._published is not self._table.game:
            self._publish_after_painting()
        self._screen.header.phones = list(self._who_is_connected()) if self._hosting.server else []
        self._fill_the_panel()

    def _who_is_connected(self) -> Iterator[Text]:
        """From the fullest wording to the barest."""
        room, present = self._room, self._room.present
        seats = {name: who in present for who, name in room.party.items() if who in room.seats.taken}
        names = [
            styled(f" ●{name}", "good") if on else styled(f" ○{name}", "muted") for name, on in seats.items()
        ]
        views = styled(f" +{plural(present.count(0), 'view')}" if 0 in present else "", "muted")
        yield Text.assemble(("phones", "muted"), *names, views)
        yield Text.assemble(("phones", "muted"), *(name[:4] for name in names))
        yield styled(f"●{sum(seats.values())}/{len(seats)}", "good" if all(seats.values()) else "warn")

    def _fill_the_panel(self) -> None:
        panel, room, tip = self.panel, self._room, self._screen.tip
        first = next(iter(room.waiting), None)
        self._work_out(first if isinstance(first, Proposal) else None)
        panel.corner = styled(f"{len(room.waiting) - 1} more" if room.waiting[1:] else "", "muted")
        if isinstance(first, Seat):
            panel.title = styled(f"A phone asks to be {first.name}", "past")
            replaces = f"It would take the seat from the phone that {first.name} has now."
            gets = f"It would see {first.name}’s sheet, and what they are told alone."
            panel.paragraphs = [styled(replaces, "warn") if first.who in room.seats.taken else Text(gets)]
            panel.tips = [tip("accept", "let in", urged=True), tip("decline", "turn away")]
        elif room.questions and self._prompt.question:
            panel.tips = []
            panel.paragraphs = [Text("  ").join((styled("Dice by phone", "past"), *self._who_has_rolled()))]
        elif first:
            who = self._table.game[Roster].by_id.get(first.who)
            panel.title = styled(f"{who or 'A player'} proposes", "past")
            panel.paragraphs = self._outlook[:] or [styled(first.words, "strong")]
            panel.tips = [tip("accept", "play", urged=True), tip("edit", "edit"), tip("decline", "decline")]
        else:
            panel.paragraphs = ()

    def _who_has_rolled(self) -> Iterator[Text]:
        room = self._room
        for who, name in room.party.items():
            if asked := [each for each in room.questions if each.who == who]:
                done = all(each.answer for each in asked)
                yield styled(f"✓ {name}", "good") if done else styled(f"… {name}", "warn")

    def _work_out(self, proposal: Proposal | None) -> None:
        if not self._latest.is_new((self._table.game, proposal)):
            return
        found = self._outlook = []
        if proposal is None:
            return
        words = styled(proposal.words, "strong")
        try:
            game, command = self._table.language.game, command_of(self._table, proposal)
            at_once = command_of(self._table, proposal, at_once=True)
        except Refusal as refusal:
            found += (words, styled(refusal.reason, "warn"))
            return

        def work(wanted: Wanted) -> None:
            try:
                reading, odds = outlook(game, command, at_once, wanted)
                figures = [styled(" · ".join(filter(None, glance(odds))))] if odds else []
                found.extend((styled(reading, "strong") if reading else words, *figures))
            except Refusal as refusal:
                found.extend((words, styled(refusal.reason, "warn")))
            self._screen.call_later(self._screen.repaint)

        self._latest.start(work)
