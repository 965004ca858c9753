"""`roll 2d6 - 1`: dice that belong to no trait."""

import re
from collections import defaultdict
from functools import lru_cache

from fudge_rules.core.checks import CRITICAL
from fudge_rules.core.fudge_dice import FOUR_DF
from fudge_rules.core.levels import FAIR, level_name, result_name
from fudge_rules.core.rolls.labels import LABEL, labelled
from fudge_rules.core.rolls.rolls import AGAINST, by_margin
from fudge_rules.engine.dice import DIGIT_DICE, FUDGE_DIE, Dice, DiceCall, Throw, chances
from fudge_rules.engine.grammar import Arg
from fudge_rules.engine.kinds import Kind, Reading, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.odds import SUMMARIES, PlaySummary
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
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
@record
class DiceRolled(Remark):
    formula: str
    thrown: tuple[Throw, ...]
    total: int
    at: int

    def throws(self) -> tuple[Throw, ...]:
        return self.thrown


def _joined(terms: list[tuple[int, object]]) -> str:
    return " ".join(f"{'+' if sign > 0 else MINUS} {term}" for sign, term in terms).removeprefix("+ ")


def _term(count: str, sides: str, constant: str) -> Dice | int | None:
    """None if it is past the limits."""
    if any(len(number) > 9 for number in (count, sides, constant)):
        return None
    if constant:
        return int(constant) if int(constant) <= MAX_CONSTANT else None
    if sides == "f":
        dice = Dice(int(count or 4), FUDGE_DIE)
    elif sides in map(str, DIGIT_DICE):
        return DIGIT_DICE[int(sides)] if int(count or 1) == 1 else None
    else:
        dice = Dice(int(count or 1), 100 if sides in ("%", "00") else int(sides))
    return dice if dice.count and (sides == "f" or 2 <= dice.sides <= MAX_SIDES) else None


def read_formula(phrase: Phrase) -> Formula | None:
    # As dice rollers in chat take them: 4dFate, and 4dF+-1.
    text = re.sub(r"\+ ?-", "-", "+" + re.sub(r"(?<=df)(ate|udge)", "", fold(phrase.typed)))
    if fold(phrase.typed)[:1] == "-" or phrase.words[-1] in ("+000", "-000"):
        return None
    found = _TERM.findall(text)
    if _TERM.sub("", text) or not any(sides for _, _, sides, _ in found):
        return None
    read = [(1 if sign == "+" else -1, _term(*parts)) for sign, *parts in found]
    terms = tuple((sign, term) for sign, term in read if term is not None)
    if len(terms) < len(read) or sum(term.count for _, term in terms if isinstance(term, Dice)) > MAX_DICE:
        raise Malformed(
            f"Those dice cannot be rolled. Roll 1 to {MAX_DICE} dice of 2 to {MAX_SIDES} sides, "
            f"or one d66, and add no more than {MAX_CONSTANT:,}.",
            span=phrase.span,
        )
    return terms


def written(formula: Formula) -> str:
    return _joined([*formula]).replace(" ", "")


class DiceFormula(Kind[Formula]):
    label = "DICE"
    noun = "dice such as 2d6+1"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[Formula] | None:
        formula = read_formula(phrase)
        return Reading(formula) if formula else None

    def write(self, value: Formula, scope: Scope) -> str:
        return written(value)


FORMULA = DiceFormula()


def _throw(play: Play, dice: Dice) -> Throw:
    return play.throw(DiceCall(who="", purpose=str(dice), dice=dice, label=str(dice)))


def roll_formula(play: Play, formula: Formula) -> DiceRolled:
    fell = [(sign, _throw(play, term) if isinstance(term, Dice) else term) for sign, term in formula]
    thrown = tuple(term for _, term in fell if isinstance(term, Throw))
    total = sum(sign * (term.result if isinstance(term, Throw) else term) for sign, term in fell)
    rolled = DiceRolled(FORMULA.write(formula, Scope(play)), thrown, total, play.now)
    play.emit(rolled)
    return rolled


def explain_formula(play: Play, formula: Formula, rolled: DiceRolled, players: str | None = None) -> None:
    thrown = iter(rolled.thrown)
    fell = [(sign, next(thrown) if isinstance(term, Dice) else term) for sign, term in formula]
    shown = str(rolled.total).replace("-", MINUS)
    play.say_arithmetic(f"{_joined([*fell])} = {shown}", rolled.thrown[0], players=players)


@lru_cache(maxsize=64)
def totals(formula: Formula) -> dict[int, float]:
    """The chance of each total, from the least up."""
    if sum(term.count * len(term.faces) for _, term in formula if isinstance(term, Dice)) > MAX_SIDES:
        raise Malformed("Those dice have too many totals. Roll fewer, or smaller ones.")
    found = {0: 1.0}
    for sign, term in formula:
        so_far, found = found, defaultdict(float)
        for result, chance in (chances(term) if isinstance(term, Dice) else {term: 1.0}).items():
            for total, before in so_far.items():
                found[total + sign * result] += before * chance
    return dict(sorted(found.items()))


@rules.verb(
    "roll",
    Arg("formula", FORMULA),
    LABEL,
    AGAINST,
    examples=["roll 4dF+1 vs Good", "roll 2d6 - 1: falling rocks"],
)
def plain_dice(play: Play, formula: Formula, label: str = "", difficulty: int | None = None) -> None:
    """Roll plain dice. `dice=` gives the total of each group. Only 4dF can be rolled against a level.

    `d66` is two dice read as tens and units, and so are `d44`, `d88` and `d666`. `d00` is `d100`.
    """
    fudge = [term for _, term in formula if isinstance(term, Dice)] == [FOUR_DF]
    if difficulty is not None and not fudge:
        raise Malformed("Only 4dF gives a level. Leave the difficulty out.")
    rolled = roll_formula(play, formula)
    text, thrown, total = rolled.formula, rolled.thrown, rolled.total
    shown, margin = str(total).replace("-", MINUS), total - (difficulty or FAIR)
    gives = f"{labelled(text, label)} gives {shown}" + (f", {result_name(play, total)}" if fudge else "")
    play.say(
        gives if difficulty is None else f"{gives} vs {level_name(play, difficulty)}: {by_margin(margin)}"
    )
    explain_formula(play, formula, rolled)
    play.report(rolled=total, total=total)
    if fudge:
        critical = {CRITICAL: "success", -CRITICAL: "failure"}.get(thrown[0].result)
        play.report(against=total - margin, margin=margin, success=margin >= 0, critical=critical)


@rules.hook(SUMMARIES)
def _summarise(play: Play) -> PlaySummary | None:
    rolled = next((event for event in play.events if isinstance(event, DiceRolled)), None)
    return PlaySummary(rolled.formula, str(rolled.total), rolled.total) if rolled else None
