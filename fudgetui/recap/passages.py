"""A step's lines for one audience, with each roll in the place of its arithmetic."""

from dataclasses import field, replace

from fudge_rules.core.calendar import day_of
from fudge_rules.engine.records import record
from fudge_rules.engine.wording import Line
from fudgetui.recap.rolls import Roll, rolls_of
from fudgetui.recap.selection import Moment, Selection


@record
class Passage:
    """A line of the log and the details under it. The line's text may be empty."""

    line: Line
    details: list[str | Roll] = field(default_factory=list)

    @property
    def at(self) -> int:
        """The log words an action once its time has passed. The story gives the time of its first roll."""
        rolls = self.rolls
        return rolls[0].at if rolls and day_of(rolls[0].at) == day_of(self.line.at) else self.line.at

    @property
    def rolls(self) -> list[Roll]:
        return [detail for detail in self.details if isinstance(detail, Roll)]


def passages_of(selection: Selection, moment: Moment) -> list[Passage]:
    for_gm = selection.audience == "gm"
    rolls = rolls_of(moment.after, moment.events)
    passages: list[Passage] = []
    for line in moment.lines:
        if not line.is_detail:
            passages.append(Passage(line))
            continue
        detail: str | Roll | None = line.text
        if line.kind == "arithmetic" and (roll := rolls.pop(line.number, None)):
            detail = roll if for_gm else _for_players(moment, roll)
        if detail:
            passages = passages or [Passage(Line("", line.at, secret=line.secret))]
            passages[-1].details.append(detail)
    # A long wait words only the last of its rolls. The GM gets the others too.
    if for_gm and (unsaid := list(rolls.values())):
        passages.append(Passage(Line("", unsaid[0].at, secret=moment.step.secret), [*unsaid]))
    return passages


def _for_players(moment: Moment, roll: Roll) -> Roll | None:
    """As much as `explain` tells them in the log."""
    if who := moment.character(roll.roller):
        roll = replace(roll, who=who.name)
    elif roll.roller:
        return None
    if roll.dice and not (who and who.kind == "pc"):
        return roll.result_only()
    purpose = roll.purpose if moment.may_read(roll.purpose) else ""
    return replace(roll.without_sum(), purpose=purpose)
