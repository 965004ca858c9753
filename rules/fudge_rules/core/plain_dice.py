"""`roll 2d6 - 1`: dice that belong to no trait."""

import re
from dataclasses import dataclass

from fudge_rules.core.fudge_dice import FOUR_DF
from fudge_rules.core.levels import FAIR, result_name
from fudge_rules.engine.dice import FUDGE_DIE, Dice, DiceCall, Throw
from fudge_rules.engine.grammar import Arg
from fudge_rules.engine.kinds import Kind, Reading, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.odds import SUMMARIES, Summary
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.state import Remark
from fudge_rules.engine.text import MINUS, fold
from fudge_rules.engine.words import Phrase

rules = Rules("dice")

MAX_DICE = 100
MAX_SIDES = 1000
MAX_CONSTANT = 1_000_000

_TERM = re.compile(r"([+-]) ?(?:([0-9]*)d(f|%|[0-9]+)|([0-9]+)) ?")

# Each term has its sign.
Formula = tuple[tuple[int, Dice | int], ...]


@rules.event("dice-rolled")
@dataclass(frozen=True)
class DiceRolled(Remark):
    formula: str
    thrown: tuple[Throw, ...]
    total: int
    at: int

    def throws(self) -> tuple[Throw, ...]:
        return self.thrown


def _joined(terms: list[tuple[int, object]]) -> str:
    return " ".join(f"{'+' if sign > 0 else MINUS} {term}" for sign, term in terms).removeprefix("+ ")


class DiceFormula(Kind[Formula]):
    label = "DICE"
    noun = "dice such as 2d6+1"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[Formula] | None:
        text = "+" + fold(phrase.typed)
        found = _TERM.findall(text)
        if _TERM.sub("", text) or not any(sides for _, _, sides, _ in found):
            return None
        limits = (
            f"Roll 1 to {MAX_DICE} dice of 2 to {MAX_SIDES} sides, and add no more than {MAX_CONSTANT:,}."
        )
        if any(len(number) > 9 for term in found for number in term):
            raise Malformed(f"That is too much. {limits}", span=phrase.span)
        terms: list[tuple[int, Dice | int]] = []
        for sign, count, sides, constant in found:
            faces = FUDGE_DIE if sides == "f" else 100 if sides == "%" else int(sides or 0)
            dice = Dice(int(count or (4 if sides == "f" else 1)), faces)
            if int(constant or 0) > MAX_CONSTANT or (
                sides and not (dice.count and (sides == "f" or 2 <= faces <= MAX_SIDES))
            ):
                raise Malformed(f"Those dice cannot be rolled. {limits}", span=phrase.span)
            terms.append((1 if sign == "+" else -1, dice if sides else int(constant)))
        if sum(term.count for _, term in terms if isinstance(term, Dice)) > MAX_DICE:
            raise Malformed(f"That is too many dice. {limits}", span=phrase.span)
        return Reading(tuple(terms))

    def write(self, value: Formula, scope: Scope) -> str:
        return _joined([*value]).replace(" ", "")


FORMULA = DiceFormula()


@rules.verb("roll", Arg("formula", FORMULA), examples=["roll 4dF+1", "roll 2d6 - 1"])
def plain_dice(play: Play, formula: Formula) -> None:
    """Roll plain dice. `dice=` gives the total of each group."""
    fell = [
        (sign, play.throw(DiceCall("", str(term), term, str(term))) if isinstance(term, Dice) else term)
        for sign, term in formula
    ]
    thrown = tuple(term for _, term in fell if isinstance(term, Throw))
    total = sum(sign * (term.result if isinstance(term, Throw) else term) for sign, term in fell)
    text = FORMULA.write(formula, Scope(play))
    play.emit(DiceRolled(text, thrown, total, play.now))
    fudge = [term for _, term in formula if isinstance(term, Dice)] == [FOUR_DF]
    shown = str(total).replace("-", MINUS)
    play.say(f"{text} gives {shown}" + f", {result_name(play, total)}" * fudge)
    play.say(f"{_joined([*fell])} = {shown}", "detail")
    play.report(rolled=total, total=total)
    if fudge:
        critical = {4: "success", -4: "failure"}.get(thrown[0].result)
        play.report(against=FAIR, margin=total, success=total >= FAIR, critical=critical)


@rules.hook(SUMMARIES)
def _summarise(play: Play) -> Summary | None:
    rolled = next((event for event in play.events if isinstance(event, DiceRolled)), None)
    return Summary(rolled.formula, str(rolled.total), rolled.total) if rolled else None
