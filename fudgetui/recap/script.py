"""The play as lines with all their dice, which `fudgetui run` plays again to the same state."""

from collections.abc import Iterator

from fudge_rules.core.fudge_dice import REAL_ROLLS
from fudge_rules.engine.codec import Codec
from fudge_rules.engine.dice import RealDice
from fudge_rules.engine.kinds import Scope
from fudgetui import __version__
from fudgetui.recap.selection import Selection
from fudgetui.recorded import Recorded


def write_script(selection: Selection) -> Iterator[str]:
    """It always starts at the beginning, because a later session makes no sense in an empty campaign."""
    extent = f", to the end of session {selection.session}" if selection.session else ""
    yield f"# {selection.campaign}{extent}, from fudgetui {__version__}.\n"
    yield "# To rebuild it: fudgetui run NEW-CAMPAIGN THIS-FILE\n"
    session, codec = 0, Codec(selection.present.book)
    for moment in selection.moments(from_the_start=True):
        if moment.step.session != session:
            yield "\n"
        session = moment.step.session
        yield line_with_dice(Recorded(moment.step, moment.events, moment.before, codec)) + "\n"


def line_with_dice(old: Recorded) -> str:
    dice = tuple(RealDice.of(throw) for event in old.events for throw in event.throws())
    return f"{old.line} dice={REAL_ROLLS.write(dice, Scope(old.before))}" if dice else old.line
