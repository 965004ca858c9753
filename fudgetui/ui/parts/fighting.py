"""The keys of a fight: playing a turn or a round, and choosing what a fighter does."""

from collections.abc import Callable, Iterator

from fudge_rules.core.turn_order import Fight
from fudge_rules.core.view import Move
from fudgetui.ui.board import BoardScreen
from fudgetui.ui.ordering import HOLD, Ordering
from fudgetui.ui.prompt import Prompt
from fudgetui.ui.widgets.bars import Tip

_ROWS_BY_KEY = {"up": -1, "down": 1, "pageup": -8, "pagedown": 8}


class FightKeys:
    def __init__(self, screen: BoardScreen, prompt: Prompt, run_line: Callable[[str], None]) -> None:
        self._screen = screen
        self._panel = screen.fight
        self._prompt = prompt
        self._run_line = run_line

    def play_turn(self) -> None:
        if plan := self._panel.plan:
            self._play(plan.turn)

    def play_round(self) -> None:
        if plan := self._panel.plan:
            self._play(plan.rest)

    def _play(self, move: Move | None) -> None:
        # Playing would drop the dice that the players have called out so far.
        if move and not self._prompt.question:
            self._run_line(move.line)

    def choose_action(self) -> None:
        """For whoever is selected or up. Pressed again, it asks whose action to change."""
        screen, plan = self._screen, self._panel.plan
        if plan and not (plan.outcome or self._prompt.question):
            row = screen.nav.row or screen.nav.chosen_row
            fighter = 0 if self._panel.ordering else row.who if row else screen.game[Fight].turn
            self._panel.ordering, screen.nav.zoomed = Ordering(screen.game, screen.view, fighter), False

    def takes(self, key: str) -> bool:
        """While an action is being chosen, letters, arrows and Enter go to that. Other keys give it up."""
        ordering = self._panel.ordering
        if ordering is None or key in self._screen.keymap.keys("second-choice"):
            return False
        if key in _ROWS_BY_KEY:
            ordering.move(_ROWS_BY_KEY[key])
        elif len(key) > 1 and key != "enter":
            self._panel.ordering = None
            return key == "escape"
        elif line := ordering.press(key):
            self._panel.ordering = None
            self._run_line(line)
        return True

    def before_paint(self, *, has_choice_keys: bool) -> None:
        ordering = self._panel.ordering
        self._screen.row_panes[0].letters = ordering.letters if ordering else {}
        self._panel.tips = [tip for tip in self._tips(has_choice_keys) if tip.key]

    def _tips(self, has_choice_keys: bool) -> Iterator[Tip]:
        screen, plan, ordering = self._screen, self._panel.plan, self._panel.ordering
        if ordering:
            if ordering.fighter:
                yield from (Tip(HOLD, "hold"), screen.tip("second-choice", "another"))
            yield Tip("escape", "cancel")
        elif plan and not self._prompt.question:
            if step := screen.view.step:
                yield screen.tip("run" if screen.nav.typing else "step", step.label, urged=True)
            if has_choice_keys and not plan.outcome:
                yield screen.tip("second-choice", "change")
            if plan.rest and plan.rest != step:
                yield screen.tip("round", plan.rest.label)
