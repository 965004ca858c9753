"""The keys of a fight: playing a turn or a round, and choosing a target."""

from collections.abc import Callable, Iterator

from fudge_rules.core.turn_order import Fight
from fudge_rules.core.view import Move
from fudgetui.ui.board import BoardScreen
from fudgetui.ui.prompt import Prompt
from fudgetui.ui.targeting import HOLD, Targeting
from fudgetui.ui.widgets.bars import Tip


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

    def choose_target(self) -> None:
        """For whoever is selected or up. Pressed again, it asks whose target to change."""
        screen, plan = self._screen, self._panel.plan
        if plan and not (plan.outcome or self._prompt.question):
            row = screen.nav.row or screen.nav.chosen_row
            fighter = 0 if self._panel.targeting else row.who if row else screen.game[Fight].turn
            self._panel.targeting, screen.nav.zoomed = Targeting(screen.game, screen.view, fighter), False

    def takes(self, key: str) -> bool:
        """While a target is being chosen, letters go to that, and any other key gives it up."""
        targeting = self._panel.targeting
        if targeting is None or key in self._screen.keymap.keys("second-choice"):
            return False
        if len(key) > 1:
            self._panel.targeting = None
            return key in ("escape", "enter")
        if line := targeting.press(key):
            self._panel.targeting = None
            self._run_line(line)
        return True

    def before_paint(self, *, has_choice_keys: bool) -> None:
        targeting = self._panel.targeting
        self._screen.row_panes[0].letters = targeting.letters if targeting else {}
        self._panel.tips = [tip for tip in self._tips(has_choice_keys) if tip.key]

    def _tips(self, has_choice_keys: bool) -> Iterator[Tip]:
        screen, plan, targeting = self._screen, self._panel.plan, self._panel.targeting
        if targeting:
            if targeting.fighter:
                yield from (Tip(HOLD, "hold"), screen.tip("second-choice", "another"))
            yield Tip("escape", "cancel")
        elif plan and not self._prompt.question:
            if (step := screen.view.step) and step in (plan.turn, plan.rest):
                yield screen.tip("run" if screen.nav.typing else "step", step.label, urged=True)
            else:
                if plan.turn and has_choice_keys:
                    yield screen.tip("first-choice", plan.turn.label, urged=True)
                if plan.rest:
                    yield screen.tip("round", plan.rest.label)
            if has_choice_keys and not plan.outcome:
                yield screen.tip("second-choice", "target")
