"""A step's lines for one audience, with each roll in the place of its arithmetic."""

from dataclasses import field

from fudge_rules.core.calendar import day_of
from fudge_rules.engine.records import record
from fudge_rules.engine.wording import Line
from fudgetui.recap.rolls import Roll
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
    rolls = moment.rolls() if moment.lines or moment.events else {}
    passages: list[Passage] = []
    for line in moment.lines:
        if not line.is_detail:
            passages.append(Passage(line))
            continue
        detail = rolls.pop(line.number, line.text) if line.kind == "arithmetic" else line.text
        if detail:
            passages = passages or [Passage(Line("", line.at, secret=line.secret))]
            passages[-1].details.append(detail)
    # A long wait words only the last of its rolls. The GM gets the others too.
    if selection.audience == "gm" and (unsaid := list(rolls.values())):
        passages.append(Passage(Line("", unsaid[0].at, secret=moment.step.secret), [*unsaid]))
    return passages
