"""The three questions that a new campaign asks. Each answer is a `rule` command."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from fudge_rules.engine.game import Game
from fudge_rules.engine.records import record
from fudgetui.ui.dialogs.frame import Dialog, Hint
from fudgetui.ui.dialogs.listing import Listing
from fudgetui.ui.dialogs.reader import Reader
from fudgetui.ui.dialogs.typeset import GAP, wrapped
from fudgetui.ui.ink import fit

SUPPLEMENTS, DICE, FIGHTS = "Which supplements?", "Who rolls the dice?", "How are fights run?"
LABEL_WIDTH = 22


@record
class RuleChoice:
    question: str
    label: str
    meaning: str
    # The house rules that differ from their defaults if this is chosen; for a supplement, if it is not.
    changes: tuple[str, ...] = ()


# The first answer to each question is the default.
_ONE_OF = (
    RuleChoice(DICE, "The app", "It rolls for everyone, unless a line gives dice"),
    RuleChoice(DICE, "Players and the app", "It asks for the players’ dice", ("player-dice ask",)),
    RuleChoice(
        DICE, "Only the players", "It asks for theirs; a foe rolls none", ("player-dice ask", "npc-dice none")
    ),
    RuleChoice(FIGHTS, "Turn by turn", "Each fighter rolls initiative"),
    RuleChoice(FIGHTS, "By groups", "Numbered foes share one initiative roll", ("turn-order groups",)),
    RuleChoice(FIGHTS, "By sides", "One side acts, and then the other", ("turn-order sides",)),
    RuleChoice(FIGHTS, "All at once", "No initiative: a round is everyone’s turn", ("turn-order none",)),
)
_ABOUT: Mapping[str, str] = {
    "shamans": "Journeys, bargains and totems",
    "skill-magic": "Each kind of spell is a skill",
    "four-by-five": "Spells made up from an action and a realm",
    "psi": "Powers of the mind",
    "shape-shifting": "Werewolves, kitsune and other forms",
}


class FirstQuestionsScreen(Dialog[list[str]]):
    """Gives the lines to run."""

    DEFAULT_CSS = "FirstQuestionsScreen #frame { max-width: 84; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("space", "mark")]
    leaving = "skip"

    def __init__(self, game: Game) -> None:
        super().__init__("A new campaign")
        supplements = [
            RuleChoice(
                SUPPLEMENTS,
                each.title[0].upper() + each.title[1:],
                _ABOUT.get(each.name, ""),
                (f"{each.name} off",),
            )
            for each in game.book.systems
            if each.optional
        ]
        self._marked = {*supplements, *(choice for choice in _ONE_OF if not choice.changes)}
        self._listing: Listing[RuleChoice] = Listing(self._row, section=lambda choice: choice.question)
        self._listing.fill([*supplements, *_ONE_OF])

    @property
    def scrolled(self) -> Reader:
        return self._listing

    def body(self) -> ComposeResult:
        yield self._listing

    def caption(self, width: int) -> Iterator[Text]:
        yield from wrapped(
            self.ink("“settings” changes these, and every other house rule, at any time.", "muted"), width
        )

    def hints(self) -> Iterator[Hint]:
        yield from (("Space", "mark"), ("↑↓", "move"), ("Enter", "start playing"))

    def action_mark(self) -> None:
        if (chosen := self._listing.selected) is None:
            return
        if chosen.question != SUPPLEMENTS:
            self._marked = {choice for choice in self._marked if choice.question != chosen.question}
        self._marked ^= {chosen}
        self._listing.fill(self._listing.items, select=lambda choice: choice == chosen)

    def action_choose(self) -> None:
        self.dismiss(self.lines())

    def lines(self) -> list[str]:
        changed = (
            each for each in self._listing.items if (each in self._marked) != (each.question == SUPPLEMENTS)
        )
        return [f"rule {change}" for choice in changed for change in choice.changes]

    def _row(self, choice: RuleChoice, width: int) -> Iterator[Text]:
        marked = choice in self._marked
        mark = ("□■" if choice.question == SUPPLEMENTS else "○●")[marked]
        label = fit(self.ink(f"{mark} {choice.label}", "plain" if marked else "muted"), LABEL_WIDTH)
        yield Text.assemble(label, GAP, self.ink(choice.meaning, "muted"))
