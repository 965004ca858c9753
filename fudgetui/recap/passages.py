"""A step's wording for one audience, with each roll in the place of the line that explained it."""

from collections.abc import Iterator
from dataclasses import field, replace

from fudge_rules.core.calendar import day_of
from fudge_rules.core.checks import Rolled, arithmetic
from fudge_rules.engine.records import record
from fudge_rules.engine.wording import Tone
from fudgetui.recap.rolls import Roll, fudge_roll, plain_rolls
from fudgetui.recap.selection import Moment, Selection


@record
class Passage:
    """A line of the log and the details under it. The line may be empty."""

    text: str
    at: int
    tone: Tone = "plain"
    # The players have not seen it.
    secret: bool = False
    details: list[str | Roll] = field(default_factory=list)

    @property
    def rolls(self) -> list[Roll]:
        return [detail for detail in self.details if isinstance(detail, Roll)]


def passages_of(selection: Selection, moment: Moment) -> list[Passage]:
    step, audience = moment.step, selection.audience
    if audience != "gm" and not selection.shows(moment):
        return []
    placed, unexplained = _place_rolls(selection, moment)
    passages: list[Passage] = []
    for place, line in enumerate(step.wording):
        if not (text := line.read_by(audience)):
            continue
        if line.tone != "detail":
            passages.append(Passage(text, line.at, line.tone, step.secret))
        elif detail := placed.get(place, text):
            passages = passages or [Passage("", line.at, secret=step.secret)]
            passages[-1].details.append(detail)
    # A long wait words only the last of its rolls. The players hear of none that the log kept from them.
    if unexplained and audience == "gm":
        passages.append(Passage("", unexplained[0].at, secret=step.secret, details=[*unexplained]))
    return [_timed_by_its_dice(passage) for passage in passages]


def _timed_by_its_dice(passage: Passage) -> Passage:
    """The log words an action once its time has passed. The story gives one time for it and its rolls."""
    rolls = passage.rolls
    return (
        replace(passage, at=rolls[0].at) if rolls and day_of(rolls[0].at) == day_of(passage.at) else passage
    )


def _place_rolls(selection: Selection, moment: Moment) -> tuple[dict[int, Roll | None], list[Roll]]:
    """The roll that each line of detail explains, None where it is kept back; and the rolls with no line."""
    free = {place: line for place, line in enumerate(moment.step.wording) if line.tone == "detail"}
    placed: dict[int, Roll | None] = {}
    unexplained = []
    for roll, rolled in _rolls(moment):
        if rolled:
            sum_shown = arithmetic(moment.after, rolled)
            forms = (f"{roll.who}: {sum_shown}", sum_shown)
            fitting = (place for form in forms for place, line in free.items() if line.text == form)
        else:
            fitting = (place for place, line in free.items() if all(str(t) in line.text for t in roll.throws))
        if (place := next(fitting, None)) is None:
            unexplained.append(roll)
            continue
        told = free.pop(place).read_by(selection.audience)
        if selection.audience == "gm":
            placed[place] = roll
        else:
            placed[place] = None if rolled and rolled.secret else _for_players(selection, moment, roll, told)
    return placed, unexplained


def _rolls(moment: Moment) -> Iterator[tuple[Roll, Rolled | None]]:
    for event in moment.events:
        if isinstance(event, Rolled):
            yield fudge_roll(moment.after, event), event
        else:
            yield from ((roll, None) for roll in plain_rolls(event, moment.step.at))


def _for_players(selection: Selection, moment: Moment, roll: Roll, told: str) -> Roll | None:
    """Never more than the log `told` them."""
    who = moment.character(roll.roller)
    if (who and selection.conceals(who)) or selection.gives_away(roll.who, moment.after):
        return None
    if (who and who.kind != "pc") or not all(str(throw) in told for throw in roll.throws):
        return roll.result_only()
    purpose = "" if selection.gives_away(roll.purpose, moment.after) else roll.purpose
    return replace(roll.without_sum(), purpose=purpose)
