"""The screen that the GM plays on: which keys apply just now, and what they do."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual import events
from textual.geometry import Size

from fudge_rules.core.display.builders import BUILDERS
from fudge_rules.core.display.panes import row_keys
from fudge_rules.core.view import Move
from fudge_rules.engine.odds import Odds
from fudgetui.ui import keys
from fudgetui.ui.board import BoardScreen
from fudgetui.ui.editor import key_of
from fudgetui.ui.layout import Places
from fudgetui.ui.live_forecast import LiveForecast
from fudgetui.ui.live_odds import LiveOdds
from fudgetui.ui.live_reading import LiveReading
from fudgetui.ui.opening import Campaign
from fudgetui.ui.parts.console import GmConsole
from fudgetui.ui.parts.fighting import FightKeys
from fudgetui.ui.parts.library import LibraryWatcher
from fudgetui.ui.parts.runner import Runner
from fudgetui.ui.parts.search import LogSearch
from fudgetui.ui.parts.sync import SyncWatcher
from fudgetui.ui.screens.opening_dialogs import open_dialog
from fudgetui.ui.widgets.bars import Tip
from fudgetui.ui.widgets.canvas import Canvas
from fudgetui.ui.widgets.command_line import MeantList

if TYPE_CHECKING:
    from fudgetui.ui.phones.part import Phones

# The actions that only run a line.
_LINES = {
    "redo": "redo",
    "pane-redo": "redo",
    "build": "build",
    "library": "library",
    "story": "story",
    "replay": "replay",
    "palette": "commands",
    "campaigns": "campaigns",
}
_CHOICES = ("first-choice", "second-choice")
# After so many, play has begun, and an empty pane shrinks to its title.
ENTRIES_WITH_HINTS = 10


class PlayScreen(BoardScreen):
    def __init__(self, campaign: Campaign, keymap: keys.Keymap) -> None:
        super().__init__(campaign.table, keymap)
        self.console = GmConsole(
            self, campaign.recall, lambda line: self.runner.offer_line(line), self._key_help
        )
        self.search = LogSearch(self, self._show_hit)
        self.runner: Runner = Runner(
            self, self.console, self.search, partial(open_dialog, phones=self._use_phones)
        )
        self._campaign = campaign
        self._phones: Phones | None = None
        self.prompt, self.line = self.console.prompt, self.console.line
        self._meant = MeantList(self.prompt)
        self._fighting = FightKeys(self, self.prompt, self.runner.run_line)
        self._line_odds = LiveOdds(self, self.table, "the line’s odds", self.repaint)
        self._reading = LiveReading(self, self.table, self.prompt, self.repaint, self.look_ahead)
        self._panel_odds = LiveOdds(self, self.table, "the panel’s odds", self.repaint)
        self._fight_odds = LiveOdds(self, self.table, "the fight panel’s odds", self.repaint)
        self._forecast = LiveForecast(self, self.repaint)
        self.actions |= {**self.console.actions, **self.search.actions, **self._own_actions()}
        self.answer.frame_role = "past"
        self.present_now()
        self.nav.rest(self.row_panes[0])
        self.runner.welcome(campaign)
        self._sync = SyncWatcher(self, self.prompt)

    def on_mount(self) -> None:
        LibraryWatcher(self.runner).start()
        self._sync.start()
        if self._campaign.hosting:
            self._use_phones()

    def _use_phones(self) -> "Phones":
        """Imported only now, so that the app starts no slower for them."""
        if self._phones is None:
            from fudgetui.ui.hosting import Hosting
            from fudgetui.ui.phones.part import Phones

            hosting = self._campaign.hosting = self._campaign.hosting or Hosting(self.table)
            phones = self._phones = Phones(self.runner, hosting)
            self.actions |= {"accept": phones.accept, "edit": phones.edit, "decline": phones.decline}
        return self._phones

    def _own_actions(self) -> keys.Actions:
        return {
            **{action: partial(self.runner.run_line, line) for action, line in _LINES.items()},
            **{action: partial(self._choose, place) for place, action in enumerate(_CHOICES)},
            **dict.fromkeys(
                ("accept", "edit", "decline"),
                lambda: self.notice.say("That key answers a player’s phone. “phones” lets them join."),
            ),
            "run": self._run,
            "complete": self._complete,
            "leave-line": self._leave_line,
            "type": self._type,
            "back": self._back,
            "step": self._step,
            "round": self._fighting.play_round,
            "undo": self._undo,
            "pane-undo": self._undo,
            "pane-help": self.console.open_help,
            "find": self.console.begin_search,
            "amend": self._amend,
            "replay-entry": self._replay_entry,
        }

    @property
    def key_places(self) -> keys.Places:
        return (
            keys.TYPING
            if self.nav.typing
            else keys.IN_LOG
            if self.nav.pane is self.log_pane
            else keys.IN_ROWS
        )

    @property
    def choices(self) -> tuple[Move, ...]:
        return self.view.panels[0].choices if self.view.panels else ()

    def consoles(self) -> Sequence[Canvas]:
        phones = [self._phones.panel] if self._phones and self._phones.panel.paragraphs else []
        return (*phones, self.line, self._meant)

    def places(self, size: Size) -> Places:
        return self.console.with_offers(super().places(size), size)

    def present_now(self) -> None:
        super().present_now()
        begun = self.view.fight or len(self.table.log) >= ENTRIES_WITH_HINTS
        for pane in self.row_panes:
            teaches = pane.pane == "party" or not begun
            pane.hints = [hint for hint in self.view.hints if teaches and hint.pane == pane.pane]

    def repaint(self) -> None:
        if self._phones:
            self._phones.before_paint()
        self.prompt.catch_up()
        self._update_panel()
        self._update_fight()
        self._fighting.before_paint(has_choice_keys=not self.choices)
        self._update_line()
        self.search.before_paint()
        self.console.before_paint()
        super().repaint()
        self.console.after_paint()

    def handle_input(self, event: events.Key | events.Paste) -> None:
        key = key_of(event) if isinstance(event, events.Key) else ""
        on_the_line = self.nav.typing and not (self.fight.ordering or self.keymap.action(key, keys.TYPING))
        if on_the_line and key in self.prompt.meant:
            with self.responding(repr(event)):
                self.prompt.put(self.prompt.meant[key].line)
                self.runner.run_typed()
        elif on_the_line and (len(key) == 1 or key in ("space", "backspace")):
            with self.responding(repr(event), self._echo):
                self.prompt.edit(key)
        else:
            super().handle_input(event)

    def _echo(self) -> None:
        """A letter shows by itself first. Keys that come faster than the screen share one completion."""

        def follow() -> None:
            if self.prompt.behind:
                with self.responding("completing the line"):
                    pass

        self.surface.redraw(self.line)
        self.call_after_refresh(follow)

    def press(self, key: str) -> None:
        self.prompt.catch_up()
        if not self._fighting.takes(key):
            super().press(key)

    def pasted(self, text: str) -> None:
        self.runner.pasted(text)

    def clicked(self, part: Canvas | None, event: events.Click) -> None:
        super().clicked(part, event)
        self.console.clicked(part, event)

    def _show_hit(self, number: int) -> None:
        if self.log_pane.transcript.shows(number):
            self.log_pane.select(number)

    def _update_panel(self) -> None:
        moves = {}
        for action, move in zip(_CHOICES, self.choices, strict=False):
            lettered = not self.nav.typing and self.letters().get(move.key) == move
            moves[move.key if lettered else self.keymap.key(action)] = move
        if self.view.step and self.view.panels and self.view.step == self.view.panels[0].step:
            moves[self.keymap.key("run" if self.nav.typing else "step")] = self.view.step
        self.panel.moves = moves
        self._panel_odds.ask([move.line for move in moves.values()])
        known = self._panel_odds.known.copy()
        self.panel.odds = {line: odds for line, odds in known.items() if isinstance(odds, Odds)}

    def _update_fight(self) -> None:
        self._fight_odds.ask([bout.line for bout in self.fight.bouts if bout.line])
        known = self._fight_odds.known.copy().items()
        self.fight.odds = {
            line: odds.chance for line, odds in known if isinstance(odds, Odds) and odds.chance is not None
        }
        self._forecast.ask(self.game if self.view.fight else None)
        self.fight.gives_way = bool(self.prompt.question and self.prompt.question.so_far)
        self.fight.forecast = self._forecast.words[:]

    def _update_line(self) -> None:
        # A line that cannot be read as it stands has the odds of what the ghost text makes of it.
        typed = "" if self.prompt.question else self.prompt.text
        readings = list(dict.fromkeys((typed, typed + self.prompt.ghost))) if typed.strip() else []
        self.prompt.selected = self.runner.chosen
        self._reading.ask()
        self.line.reading = self._reading.known
        self._line_odds.ask(readings, self.runner.chosen)
        self.line.forecast = next(filter(None, map(self._line_odds.known.get, readings)), None)
        self.line.subject = self.runner.chosen or ""
        self.line.suggestion = self.runner.untried[0] if self.runner.untried else None

    # Letters in the panes

    def letters(self) -> dict[str, Move]:
        """A waiting choice has its letter before a row does, and the keymap before either."""
        letters: dict[str, Move] = {}
        builders = (Move(each.title, f"build {each.name}", each.key) for each in self.game.offered(BUILDERS))
        for move in (*self.choices, *(row_keys(self.game, self.nav.row) if self.nav.row else ()), *builders):
            if move.key and not self.keymap.action(move.key, self.key_places):
                letters.setdefault(move.key, move)
        return letters

    def unbound_key(self, key: str) -> None:
        if self.nav.typing and key == "end" and not self.prompt.text:
            self.log_pane.follow()
        elif self.nav.typing:
            self.prompt.edit(key)
        elif move := self.letters().get(key):
            self.runner.run_line(move.line)
        if key == "ctrl+c":
            self.prompt.clear()
            self.notice.say(f"{keys.label(self.keymap.key('quit'))} or “quit” leaves. Everything is saved.")

    # The footer and help

    def tips(self) -> list[Tip]:
        if self.fight.ordering:
            return [
                Tip("letter", "pick"),
                Tip("down", "move", twin="up"),
                Tip("enter", "take the row"),
                *self.fight.tips,
            ]
        tips = (*(self._typing_tips() if self.nav.typing else self._pane_tips()), self.tip("help", "help"))
        return [tip for tip in tips if tip.key]

    def _typing_tips(self) -> Iterator[Tip]:
        prompt = self.prompt
        if prompt.question:
            yield self.tip("run", "take these dice" if prompt.text else "roll for them", urged=True)
            yield self.tip("leave-line", "abandon the command")
            return
        if prompt.meant:
            yield Tip(" ".join(prompt.meant), "run that line", urged=True)
            yield from (self.tip("complete", "edit the first"), self.tip("leave-line", "clear"))
        elif prompt.text or prompt.offers:
            yield self.tip("run", "run" if prompt.picked is None else "take it", urged=not prompt.fix)
            if prompt.fix or prompt.offers:
                yield self.tip("complete", "fix" if prompt.fix else "complete", urged=bool(prompt.fix))
            if prompt.rest_of_line:
                yield Tip("right", "whole line")
            if len(prompt.offers) > 1:
                yield self.tip("later", "choose")
            yield self.tip("leave-line", "clear")
        else:
            if self.view.step and not self.answer.covering:
                yield self.tip("run", self.view.step.label, urged=True)
            yield from (
                self.tip(a, m.label, urged=True) for a, m in zip(_CHOICES, self.choices, strict=False)
            )
            yield self.tip("complete", "try it" if self.runner.untried else "verbs")
            beyond = "close" if self.answer.paragraphs else "the hits" if self.search.hits else "panes"
            yield self.tip("leave-line", beyond, urged=bool(self.search.hits))
        if self.table.log.can_undo:
            yield self.tip("undo", "undo")
        if self.table.log.can_redo:
            yield self.tip("redo", "redo")
        yield self.tip("palette", "commands")
        if self.view.place or self.view.threads:
            yield self.tip("story", "story")
        if self.game.offered(BUILDERS):
            yield self.tip("build", "build")
        yield self.tip("library", "library")
        if len(self.table.log):
            yield from (self.tip("replay", "replay"), self.tip("find", "find"))

    def _pane_tips(self) -> Iterator[Tip]:
        yield from self.search.tips()
        for key, move in self.letters().items():
            if move not in self.choices and self.nav.row:
                yield Tip(key, move.label.lower() if move.label[1:].islower() else move.label)
            elif move in self.choices and self.nav.zoomed:
                yield Tip(key, move.label, urged=True)
        if self.nav.row:
            yield self.tip("open", "sheet")
        elif self.nav.pane is self.log_pane and self.log_pane.selected:
            yield from (
                self.tip("open", "arithmetic"),
                self.tip("amend", "amend"),
                self.tip("search", "find"),
            )
            yield self.tip("arithmetic", "fold" if self.log_pane.all_open else "unfold")
            yield self.tip("replay-entry", "replay")
            yield self.tip("hide-undone", "show undone" if self.search.hide_undone else "hide undone")
        if not self.search.hits:
            yield self.tip("back", "back" if self.nav.zoomed or self.answer.paragraphs else "type")
        if self.runner.chosen:
            yield self.tip("type", f"type for {self.runner.chosen}")
        if self.view.step:
            yield self.tip("step", self.view.step.label)
        yield self.tip("zoom", "unzoom" if self.nav.zoomed else "zoom")
        yield from (self.tip("next-pane", "pane"), self.tip("pane-undo", "undo"))

    def _key_help(self) -> keys.Sections:
        rows = (row for pane in self.row_panes for row in pane.rows)
        letters = {(move.key, move.label) for row in rows for move in row_keys(self.game, row)}
        letters |= {(builder.key, builder.title) for builder in self.game.offered(BUILDERS)}
        sections = self.keymap.sections((*keys.TYPING, *keys.IN_LOG, *keys.REPLAYING))
        return [*sections, *([("On the selected row", sorted(letters))] if letters else [])]

    # The command line

    def _run(self) -> None:
        if self._phones and self._phones.take_answers():
            return
        if self.prompt.picked is not None:
            self.prompt.complete()
        elif self.prompt.question or self.prompt.text.strip():
            self.runner.run_typed()
        elif self.answer.covering:
            # The next step is out of sight.
            self.answer.close()
        else:
            self._step()

    def _complete(self) -> None:
        if self.runner.untried and not (self.prompt.text or self.prompt.question):
            self.prompt.put(self.runner.untried.pop(0)[0])
        else:
            self.console.complete()

    def _leave_line(self) -> None:
        prompt = self.prompt
        self.notice.said = ()
        if prompt.question:
            self.notice.say("Abandoned. Nothing was written.", "muted")
            self.answer.close()
        if prompt.question or prompt.text or prompt.offers:
            prompt.clear()
        elif self.answer.paragraphs:
            self.answer.close()
        else:
            self.nav.enter(self.nav.pane)

    def _type(self) -> None:
        self.nav.typing, self.nav.zoomed = True, False

    def _back(self) -> None:
        self.notice.said = ()
        if self.nav.zoomed:
            self.nav.zoomed = False
        elif self.answer.paragraphs:
            self.answer.close()
        elif self.search.hits:
            self.search.end()
        else:
            self.nav.rest(self.row_panes[0])

    # One key for a whole line

    def _step(self) -> None:
        if self.view.step:
            self.runner.run_line(self.view.step.line)

    def _choose(self, place: int) -> None:
        if not self.choices:
            (self._fighting.play_turn, self._fighting.choose_action)[place]()
        for move in self.choices[place : place + 1]:
            self.runner.run_line(move.line)

    def _undo(self) -> None:
        if self.prompt.question:
            # What the GM wants taken back is the command that is asking, not the one before it.
            self._leave_line()
        else:
            self.runner.run_line("undo")

    def _amend(self) -> None:
        if number := self.log_pane.selected:
            passages = self.log_pane.transcript.passages(number)
            self.runner.run_line(
                f"amend {next((each.number for each in passages if each.mark == '*'), number)}"
            )

    def _replay_entry(self) -> None:
        if number := self.log_pane.selected:
            self.runner.run_line(f"replay {number}")
