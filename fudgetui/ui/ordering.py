"""Choosing by letters what a fighter will do: the fighter, the action, and its target."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from string import ascii_letters, digits

from fudge_rules.core.characters import Character, character
from fudge_rules.core.display.fight_choices import Option, fighters_to_order, options_of
from fudge_rules.core.display.fight_panel import Bout
from fudge_rules.core.display.panes import View
from fudge_rules.engine.game import Game
from fudge_rules.engine.records import record
from fudge_rules.engine.text import fold
from fudge_rules.engine.words import quoted

HOLD = "-"


@record
class Entry:
    # Empty once the letters have run out. The arrows still reach it.
    letter: str
    bout: Bout
    # Gives the line to run, or None if there is more to choose.
    take: Callable[[], str | None]


def initials(names: Iterable[str]) -> list[str]:
    """A different key for each name, in turn: the initial of its rarest word if free, or a letter, or any."""
    folded = [fold(name) for name in names]
    uses = Counter(word for name in folded for word in name.split())
    keys: list[str] = []
    for name in folded:
        words = sorted(name.split(), key=uses.__getitem__)
        wanted = (*(word[0] for word in words), *name, *ascii_letters, *digits)
        keys.append(next((key for key in wanted if key in ascii_letters + digits and key not in keys), ""))
    return keys


class Ordering:
    """It starts at the fighter's actions if one is given. A step with only one action is passed over."""

    def __init__(self, game: Game, view: View, fighter: int = 0) -> None:
        assert view.plan
        self._game = game
        # A fighter keeps one letter for as long as the pane's order stands, so that it can be learned.
        self._letter_of = dict(
            zip((row.who for row in view.rows["party"] if row.who), ascii_letters, strict=False)
        )
        self.fighter: Character | None = None
        fighters = fighters_to_order(game, view.plan)
        self._list_people("Who?", [(bout, partial(self._choose_fighter, bout.who[0])) for bout in fighters])
        if any(bout.who[0] == fighter for bout in fighters):
            self._choose_fighter(fighter)

    def _list(self, title: str, entries: Sequence[Entry], letters: dict[int, str]) -> None:
        self.title, self.entries = title, entries
        # The letter of each character who can be picked now.
        self.letters = letters
        self.cursor = next((place for place, entry in enumerate(entries) if entry.bout.current), 0)

    def _list_people(self, title: str, rows: Sequence[tuple[Bout, Callable[[], str | None]]]) -> None:
        order = {who: place for place, who in enumerate(self._letter_of)}
        rows = sorted(rows, key=lambda row: order.get(row[0].who[0], len(order)))
        entries = [Entry(self._letter_of.get(bout.who[0], ""), bout, take) for bout, take in rows]
        self._list(title, entries, {entry.bout.who[0]: entry.letter for entry in entries})

    def _choose_fighter(self, who: int) -> None:
        self.fighter = character(self._game, who)
        options = options_of(self._game, self.fighter)
        if len(options) == 1 and options[0].targets:
            self._choose_action(options[0])
            return
        keys = initials(option.bout.left for option in options)
        entries = [
            Entry(key, option.bout, partial(self._choose_action, option))
            for key, option in zip(keys, options, strict=True)
        ]
        self._list(f"{self.fighter} does what?", entries, {})

    def _choose_action(self, option: Option) -> str | None:
        if option.targets is None:
            return option.line()
        self._list_people(
            f"{self.fighter}: {option.bout.left} at whom?",
            [(each.bout, each.line) for each in option.targets()],
        )
        return None

    @property
    def shows_best_odds(self) -> bool:
        """An action's odds are against the target that it would do most to."""
        return bool(self.fighter and not self.letters)

    def move(self, rows: int) -> None:
        self.cursor = max(min(self.cursor + rows, len(self.entries) - 1), 0)

    def press(self, key: str) -> str | None:
        """The line to run, once there is one. Enter takes the row under the cursor."""
        if key == HOLD and self.fighter:
            return f"hold {quoted(self.fighter.name)}"
        under_cursor = self.entries[self.cursor : self.cursor + 1]
        chosen = under_cursor if key == "enter" else [entry for entry in self.entries if entry.letter == key]
        return chosen[0].take() if chosen else None
