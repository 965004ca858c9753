"""Finding the step that a correction is about, among those that stand."""

from collections.abc import Iterator, Sequence

from fudge_rules.core.sheets.shelves import DEFINABLE
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import NotAllowed
from fudgetui.store.journal.entry import Step
from fudgetui.store.journal.history import History
from fudgetui.store.old_formats.stored_lines import verb_of

MAX_STEPS_BACK = 500


@record
class Stretch:
    """The steps from the state after entry `base` up to now, and the place of one among them."""

    base: int
    steps: Sequence[Step]
    place: int

    @property
    def target(self) -> Step:
        return self.steps[self.place]


def stretches(history: History) -> Iterator[Stretch]:
    """One for each step that stands, latest first."""
    steps: list[Step] = []
    for number in history.chain(len(history.journal)):
        entry = history.journal[number]
        steps = [*entry.steps, *steps]
        for place in reversed(range(len(entry.steps))):
            yield Stretch(entry.base, steps, place)
        if len(steps) >= MAX_STEPS_BACK and entry.base:
            raise NotAllowed(f"That is over {MAX_STEPS_BACK} commands back. Put it right with “set” instead.")


def stretch_from(history: History, number: int | None) -> Stretch:
    """From the command that was typed for this entry, or else for the last."""
    for stretch in stretches(history):
        origin = stretch.target.origin
        # A Fudge Point's payment is the only step that an amendment adds. The roll is what is meant.
        if origin == number or (number is None and history.journal[origin].action != "amend"):
            return _from_typed_step(history, stretch)
        if number is not None and origin < number:
            break
    if number is None:
        raise NotAllowed("There is nothing to amend.")
    raise NotAllowed(
        f"#{number} is not a command that stands. Give the number that the log shows beside one."
    )


def _from_typed_step(history: History, last: Stretch) -> Stretch:
    """The library's definitions come before it, and a library creature's tactics after it."""
    origin, defining = last.target.origin, {each.verb for each in history.book.added(DEFINABLE)}
    places = [place for place, step in enumerate(last.steps) if step.origin == origin]
    typed = next((place for place in places if verb_of(last.steps[place]) not in defining), last.place)
    # An import is the only play whose entry has wording of its own.
    if len(places) > 1 and (verb_of(last.steps[typed]) == "scene" or history.journal[origin].wording):
        raise NotAllowed(
            f"#{origin} is an import or a scene, of several commands. Put it right with “set”, or undo it."
        )
    return Stretch(last.base, last.steps, typed)
