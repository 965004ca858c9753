"""The screen that the GM plays on: which keys apply just now, and what they do."""

from collections.abc import Iterator

from fudge_rules.core.display.builders import BUILDERS
from fudge_rules.core.display.panes import row_keys
from fudge_rules.core.view import Move
from fudge_rules.engine.odds import Odds
from fudgetui.table.reply import Request
from fudgetui.ui import keys
from fudgetui.ui.forecasts import Forecasts
from fudgetui.ui.opening import Campaign
from fudgetui.ui.screens import requests
from fudgetui.ui.screens.running import RunningScreen
from fudgetui.ui.widgets.bars import Tip

_CHOICES = ("first-choice", "second-choice")


class PlayScreen(RunningScreen):
    def __init__(self, campaign: Campaign, keymap: keys.Keymap) -> None:
        super().__init__(campaign, keymap)
        self._line_odds = Forecasts(self, self.table, "the line’s odds", self.repaint)
        self._panel_odds = Forecasts(self, self.table, "the panel’s odds", self.repaint)

    @property
    def key_places(self) -> keys.Places:
        return keys.TYPING if self.typing else keys.IN_LOG if self.pane is self.log_pane else keys.IN_ROWS

    @property
    def choices(self) -> tuple[Move, ...]:
        return self.view.panels[0].choices if self.view.panels else ()

    def grant(self, request: Request) -> None:
        requests.grant(self, request)

    def repaint(self) -> None:
        self._update_panel()
        self._update_line()
        super().repaint()

    def _update_panel(self) -> None:
        moves = {}
        for action, move in zip(_CHOICES, self.choices, strict=False):
            lettered = not self.typing and self.letters().get(move.key) == move
            moves[move.key if lettered else self.keymap.key(action)] = move
        if self.view.step and self.view.panels and self.view.step == self.view.panels[0].step:
            moves[self.keymap.key("run" if self.typing else "step")] = self.view.step
        self.panel.moves = moves
        self._panel_odds.ask([move.line for move in moves.values()])
        known = self._panel_odds.known.copy()
        self.panel.odds = {line: odds for line, odds in known.items() if isinstance(odds, Odds)}

    def _update_line(self) -> None:
        # A line that cannot be read as it stands has the odds of what the ghost text makes of it.
        typed = "" if self.prompt.question else self.prompt.text
        readings = list(dict.fromkeys((typed, typed + self.prompt.ghost))) if typed.strip() else []
        self._line_odds.ask(readings, self.chosen)
        self.line.forecast = next(filter(None, map(self._line_odds.known.get, readings)), None)
        self.line.subject = self.chosen or ""
        self.line.suggestion = self.untried[0] if self.untried else None

    # Letters in the panes

    def letters(self) -> dict[str, Move]:
        """A waiting choice has its letter before a row does, and the keymap before either."""
        letters: dict[str, Move] = {}
        builders = (Move(each.title, f"build {each.name}", each.key) for each in self.game.offered(BUILDERS))
        for move in (*self.choices, *(row_keys(self.game, self.row) if self.row else ()), *builders):
            if move.key and not self.keymap.action(move.key, self.key_places):
                letters.setdefault(move.key, move)
        return letters

    def unbound_key(self, key: str) -> None:
        if self.typing:
            super().unbound_key(key)
        elif move := self.letters().get(key):
            self.give(move.line)
        if key == "ctrl+c":
            self.prompt.clear()
            self.notice.say(f"{keys.label(self.keymap.key('quit'))} or “quit” leaves. Everything is saved.")

    # The footer and help

    def tips(self) -> list[Tip]:
        return [*(self._typing_tips() if self.typing else self._pane_tips()), self.tip("help", "help")]

    def _typing_tips(self) -> Iterator[Tip]:
        prompt = self.prompt
        if prompt.question:
            yield self.tip("run", "take these dice" if prompt.text else "roll for them", urged=True)
            yield self.tip("leave-line", "abandon the command")
            return
        if prompt.text or prompt.offers:
            yield self.tip("run", "run" if prompt.picked is None else "take it", urged=not prompt.fix)
            if prompt.fix or prompt.offers:
                yield self.tip("complete", "fix" if prompt.fix else "complete", urged=bool(prompt.fix))
            if len(prompt.offers) > 1:
                yield self.tip("later", "choose")
            yield self.tip("leave-line", "clear")
        else:
            if self.view.step:
                yield self.tip("run", self.view.step.label, urged=True)
            yield from (
                self.tip(a, m.label, urged=True) for a, m in zip(_CHOICES, self.choices, strict=False)
            )
            yield self.tip("complete", "try it" if self.untried else "verbs")
            yield self.tip("leave-line", "close" if self.answer.paragraphs else "panes")
        journal = self.table.history.journal
        if self.table.history.head:
            yield self.tip("undo", "undo")
        if len(journal) and journal[len(journal)].tip not in (None, self.table.history.head):
            yield self.tip("redo", "redo")
        yield self.tip("palette", "commands")
        if self.game.offered(BUILDERS):
            yield self.tip("build", "build")
        if len(journal):
            yield from (self.tip("replay", "replay"), self.tip("find", "find"))

    def _pane_tips(self) -> Iterator[Tip]:
        yield from self.search_tips()
        for key, move in self.letters().items():
            if move not in self.choices and self.row:
                yield Tip(key, move.label.lower() if move.label[1:].islower() else move.label)
            elif move in self.choices and self.zoomed:
                yield Tip(key, move.label, urged=True)
        if self.row:
            yield self.tip("open", "sheet")
        elif self.pane is self.log_pane and self.log_pane.selected:
            yield from (
                self.tip("open", "arithmetic"),
                self.tip("amend", "amend"),
                self.tip("search", "find"),
            )
            yield self.tip("replay-entry", "replay")
            yield self.tip("hide-undone", "show undone" if self.hide_undone else "hide undone")
        if not self.finder:
            yield self.tip("back", "back" if self.zoomed or self.answer.paragraphs else "type")
        if self.chosen:
            yield self.tip("type", f"type for {self.chosen}")
        if self.view.step:
            yield self.tip("step", self.view.step.label)
        yield self.tip("zoom", "unzoom" if self.zoomed else "zoom")
        yield from (self.tip("next-pane", "pane"), self.tip("pane-undo", "undo"))

    def key_help(self) -> keys.Sections:
        rows = (row for pane in self.row_panes for row in pane.rows)
        letters = {(move.key, move.label) for row in rows for move in row_keys(self.game, row)}
        letters |= {(builder.key, builder.title) for builder in self.game.offered(BUILDERS)}
        sections = self.keymap.sections((*keys.TYPING, *keys.IN_LOG, *keys.REPLAYING))
        return [*sections, *([("On the selected row", sorted(letters))] if letters else [])]

    # The command line

    def action_run(self) -> None:
        if self.prompt.picked is not None:
            self.prompt.complete()
        elif self.prompt.question or self.prompt.text.strip():
            self.run_typed()
        else:
            self.action_step()

    def action_complete(self) -> None:
        if self.untried and not (self.prompt.text or self.prompt.question):
            self.prompt.put(self.untried.pop(0)[0])
        else:
            super().action_complete()

    def action_leave_line(self) -> None:
        prompt = self.prompt
        self.notice.said = ()
        if prompt.question:
            self.notice.say("Abandoned. Nothing was written.", "muted")
        if prompt.question or prompt.text or prompt.offers:
            prompt.clear()
        elif self.answer.paragraphs:
            self.answer.close()
        else:
            self.enter(self.pane)

    def action_type(self) -> None:
        self.typing, self.zoomed = True, False

    def action_back(self) -> None:
        self.notice.said = ()
        if self.zoomed:
            self.zoomed = False
        elif self.answer.paragraphs:
            self.answer.close()
        elif self.finder:
            self.end_search()
        else:
            self.forget_choice()
            self.log_pane.follow()
            self.pane, self.typing = self.panes[0], True

    # One key for a whole line

    def action_step(self) -> None:
        if self.view.step:
            self.give(self.view.step.line)

    def action_first_choice(self) -> None:
        for move in self.choices[:1]:
            self.give(move.line)

    def action_second_choice(self) -> None:
        for move in self.choices[1:2]:
            self.give(move.line)

    def action_undo(self) -> None:
        if self.prompt.question:
            # What the GM wants taken back is the command that is asking, not the one before it.
            self.action_leave_line()
        else:
            self.give("undo")

    def action_redo(self) -> None:
        self.give("redo")

    def action_build(self) -> None:
        self.give("build")

    def action_replay(self) -> None:
        self.give("replay")

    def action_palette(self) -> None:
        self.give("commands")

    def action_campaigns(self) -> None:
        self.give("campaigns")

    def action_amend(self) -> None:
        if number := self.log_pane.selected:
            passages = self.log_pane.transcript.passages(number)
            self.give(f"amend {next((each.number for each in passages if each.mark == '*'), number)}")

    def action_replay_entry(self) -> None:
        if number := self.log_pane.selected:
            self.give(f"replay {number}")

    action_pane_undo = action_undo
    action_pane_redo = action_redo
    action_pane_help = RunningScreen.action_help
    action_find = RunningScreen.action_search
