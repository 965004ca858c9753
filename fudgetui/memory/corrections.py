"""The names that amendments have corrected. Notes keep their typed words, so these still mean someone."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from fudge_rules.core.characters import CharacterAdded, CharacterChanged
from fudge_rules.core.story.subjects import SubjectSet
from fudge_rules.engine.state import Event
from fudge_rules.engine.text import fold, mentions
from fudgetui.memory.names import Named, key_of
from fudgetui.store.journal.entry import Entry, Step
from fudgetui.store.journal.history import History


class Correction(NamedTuple):
    # The amendment's entry.
    entry: int
    # For each corrected name, the one that it replaced.
    former: dict[str, str]
    # The former names that the players were told.
    told: set[str]


def names_given(events: Iterable[Event]) -> Iterator[Named]:
    for event in events:
        if isinstance(event, SubjectSet):
            yield key_of(event.subject), event.subject.name
        elif isinstance(event, CharacterAdded | CharacterChanged) and event.name:
            yield event.who, event.name


def corrections_in(history: History, number: int) -> list[Correction]:
    """Those of an entry, and of the earlier amendments whose steps it took over. The latest come first."""
    corrections, waiting = [], [history.journal[number]]
    while waiting:
        entry = waiting.pop()
        if entry.previous != entry.base and (names := _names_by_step(history, entry)):
            replaced = _replaced_by(history, entry)
            corrections.append(_correction(history, entry.number, names, replaced))
            waiting += replaced
    return sorted((each for each in corrections if each.former), key=lambda each: -each.entry)


def _names_by_step(history: History, entry: Entry) -> dict[tuple[int, int], str]:
    return {
        (step.origin, key): name for step in entry.steps for key, name in names_given(history.events(step))
    }


def _replaced_by(history: History, entry: Entry) -> list[Entry]:
    numbers = takewhile(lambda number: number > entry.base, history.chain(entry.previous))
    return [history.journal[number] for number in numbers]


def _correction(
    history: History, number: int, names: dict[tuple[int, int], str], replaced: list[Entry]
) -> Correction:
    """A name is corrected where the same step now gives the same subject another."""
    correction, naming = Correction(number, {}, set()), {origin for origin, _ in names}
    for step in (step for entry in replaced for step in entry.steps if step.origin in naming):
        for key, old in names_given(history.events(step)):
            if fold(new := names.get((step.origin, key), old)) != fold(old):
                correction.former[new] = old
                if _tells_the_players(step, old):
                    correction.told.add(old)
    return correction


def _tells_the_players(step: Step, name: str) -> bool:
    return not step.secret and any(mentions(line.read_by("players"), name) for line in step.wording)
