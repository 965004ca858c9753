"""Putting the app's questions about dice to the seats, several at once."""

from fudge_rules.core.held_in_secret import HeldInSecret
from fudge_rules.core.hidden_names import Names
from fudge_rules.engine.dice import Dice, DiceCall, Throw
from fudgetui.table.looking_ahead import rolls_to_come
from fudgetui.table.reply import DiceQuestion
from fudgetui.table.table import Table
from fudgetui.web.room import Question, Room

# Who rolls, what for and with what, and how many such rolls of theirs the command has had.
_Roll = tuple[int, str, Dice, int]


def _roll(call: DiceCall, question: DiceQuestion) -> _Roll:
    earlier = sum((each.who, each.purpose) == (call.who, call.purpose) for each in question.thrown)
    return call.roller, call.purpose, call.dice, earlier


class Asking:
    """The command asks for one roll at a time. An answer that comes early is kept until its roll does."""

    def __init__(self, table: Table, room: Room) -> None:
        self._table, self._room = table, room
        self._question: DiceQuestion | None = None
        self._seated: set[int] = set()
        self._asked: dict[_Roll, Question] = {}

    def follow(self, question: DiceQuestion | None) -> None:
        last, seated = self._question, set(self._room.seats.taken)
        if question is last and seated == self._seated:
            return
        self._question, self._seated = question, seated
        if not (question and last and question.command is last.command):
            self._asked = {}
        if question and not self.answer_to(question):
            self._ask(question)
        self._room.ask(self._asked.values())

    def answer_to(self, question: DiceQuestion) -> Throw | str | None:
        """What the table's `answer` takes, once the player has answered."""
        asked = self._asked.get(_roll(question.call, question)) if question is self._question else None
        if not (asked and asked.answer):
            return None
        return "" if asked.answer.faces is None else question.call.fell(asked.answer.faces)

    def _ask(self, question: DiceQuestion) -> None:
        others = rolls_to_come(self._table, question) if self._seated - {question.call.roller} else []
        names, held, before = Names(self._table.game), HeldInSecret(self._table.game), self._asked
        self._asked = {roll: asked for roll, asked in before.items() if asked.answer}
        for call in (question.call, *others):
            if call.told and call.roller in self._seated:
                roll = _roll(call, question)
                asked = self._asked[roll] = before.get(roll) or Question(call.roller, "", call.dice)
                tells = names.hidden_in(call.told, prose=False) or held.named_by_a_rule(
                    call.told, [call.roller]
                )
                asked.label = "A roll" if tells else call.told
