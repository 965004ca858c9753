"""Choosing a fighter's target by letters."""

from string import ascii_letters

from fudge_rules.core.characters import Character, character
from fudge_rules.core.combat.pairing import able_fighters
from fudge_rules.core.display.fight_panel import Target, targets_of
from fudge_rules.core.display.panes import View
from fudge_rules.engine.game import Game
from fudge_rules.engine.words import quoted

HOLD = "-"


class Targeting:
    """First the fighter, unless one is given, and then their target."""

    def __init__(self, game: Game, view: View, fighter: int = 0) -> None:
        self._game = game
        self._able = [who.id for who in able_fighters(game)]
        # A fighter keeps one letter for as long as the pane's order stands, so that it can be learned.
        self._letters = dict(
            zip((row.who for row in view.rows["party"] if row.who), ascii_letters, strict=False)
        )
        self.fighter: Character | None = None
        self.targets: list[Target] = []
        self._choose(fighter)

    def _choose(self, who: int) -> None:
        if who in self._able:
            self.fighter = character(self._game, who)
            self.targets = targets_of(self._game, self.fighter)

    @property
    def letters(self) -> dict[int, str]:
        """The letter of each character who can be picked now."""
        open_to_choice = [target.who for target in self.targets] if self.fighter else self._able
        return {who: letter for who, letter in self._letters.items() if who in open_to_choice}

    def press(self, key: str) -> str | None:
        """The line to run, once there is one."""
        who = next((who for who, letter in self.letters.items() if letter == key), 0)
        if self.fighter is None:
            self._choose(who)
            return None
        if key == HOLD:
            return f"hold {quoted(self.fighter.name)}"
        return next((target.line for target in self.targets if target.who == who), None)
