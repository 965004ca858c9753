"""What formats 1 and 2 kept from the players. They put no ids in lines, and no secrecy in sheet events."""

from collections.abc import Iterable, Sequence

from fudge_rules.core.characters import NameOf, Roster
from fudge_rules.engine.text import NameFinder, fold, mentions
from fudge_rules.engine.wording import Line
from fudgetui.store.old_formats.step import Step, StoredEvent, is_old

_SHEET_EVENTS = ("trait-set", "feature-set", "gear-set", "stat-set", "trait-renamed")


def events_of(step: Step) -> Sequence[StoredEvent]:
    """Whatever the format, with the changes that a secret step made to a sheet marked as secret."""
    if not (is_old(step) and step.secret):
        return step.events
    # A newcomer's sheet shows once they are revealed, and the panes have always shown who is a bystander.
    added = {event["who"] for event in step.events if event["event"] == "character-added"}
    return [
        {**event, "secret": True}
        if event["event"] in _SHEET_EVENTS and event.get("who") not in added and event.get("key") != "neutral"
        else event
        for event in step.events
    ]


def _told(line: Line) -> str:
    return line.read_by("players") or line.text


def may_name(lines: Iterable[Line], names: Sequence[NameOf]) -> bool:
    return any(each.who in line.who or mentions(_told(line), each.name) for line in lines for each in names)


def about_the_hidden(lines: Iterable[Line], rosters: Sequence[Roster]) -> list[bool]:
    """For each line, whether it has a whole name that was hidden in the rosters before and after it."""
    hidden = {fold(each.name): True for roster in rosters for each in roster.hidden_names}
    ids: dict[int, bool] = {}
    for who in (who for roster in rosters for who in roster.characters):
        hidden[fold(who.known_as or who.name)] = ids[who.id] = who.hidden
    finder = NameFinder(hidden)
    return [any(map(ids.get, line.who)) or any(map(hidden.get, finder.find(_told(line)))) for line in lines]
