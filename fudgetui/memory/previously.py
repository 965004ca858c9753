"""Where the story stands, for a table that has been away from it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice

from fudge_rules.core.calendar import dated
from fudge_rules.core.characters import Character, Roster, character
from fudge_rules.core.conditions import DEAD
from fudge_rules.core.display.panes import MAX_COMING, View, drawn
from fudge_rules.core.durations import MINUTE
from fudge_rules.core.loose_names import is_numbered
from fudge_rules.core.sides import side_of
from fudge_rules.core.story.places import party_place, place_of
from fudge_rules.core.story.subjects import Subjects
from fudge_rules.core.story.travel import whereabouts
from fudge_rules.core.time.notes import Session
from fudge_rules.core.turn_order import Fight
from fudge_rules.core.view import Row
from fudge_rules.engine.game import Game
from fudge_rules.engine.records import record
from fudge_rules.engine.text import plural
from fudge_rules.engine.wording import Player
from fudgetui.memory.items import Item, Section, Telling, ThreadStanding
from fudgetui.memory.mentions import STORY, TOLD, Mention, descriptions

LAST_TIME, TOLD_ALONE, THREADS = "Last time", "Told alone", "Threads"
OWED, MET, NEXT = "Owed", "Met", "Next"
# The most items of a section that any screen has room for.
MOST_ITEMS = 12
_MOST_BEATS = 6
# As in "mana 9/12".
_GAUGE = re.compile(r"[0-9]/[0-9]")


@record
class Previously:
    # "At Harrowmere, day 4 at 08:00".
    title: str
    # "Session 3: The Ford · Tove, Mira".
    session: str
    sections: tuple[Section, ...]
    facts: Mapping[str, object]


def open_threads(telling: Telling) -> list[ThreadStanding]:
    """The one that was touched last comes first."""
    threads = map(telling.standing, telling.game[Subjects].open_threads)
    return sorted(threads, key=lambda each: -each.touched.origin if each.touched else 0)


def told_alone(telling: Telling, most: int) -> list[Item]:
    """What `tell` told this player, the latest first."""
    told = telling.recollection.latest(TOLD) if isinstance(telling.audience, Player) else ()
    return [telling.item(each) for each in islice(told, most)]


def previously(telling: Telling) -> Previously:
    game = telling.game
    threads, debts = open_threads(telling), telling.debts()
    people = _people(telling)
    shown, ending = drawn(game, "gm" if telling.audience == "gm" else "players"), tuple(_ending(telling))
    # A small screen has room for only the last few.
    told = {item.text for item in ending[:3]}
    items = (_without_repeating(telling.thread_item(each), told) for each in threads)
    unfinished = (*filter(None, [shown.fight]), *(panel.title for panel in shown.panels))
    sections = (
        Section(LAST_TIME, ending),
        Section(TOLD_ALONE, tuple(told_alone(telling, MOST_ITEMS))),
        Section(THREADS, tuple(items)),
        Section(OWED, tuple(debts)),
        Section(MET, tuple(_met(telling, who, briefly=n >= MOST_ITEMS) for n, who in enumerate(people))),
        Section(NEXT, tuple(_next(shown))),
        Section("Unfinished", tuple(map(Item, unfinished))),
        Section("Party", tuple(_troubles(game, shown))),
        Section("Spells", tuple(_spell(row) for row in shown.rows["spells"] if not row.heading)),
    )
    place, where, when = party_place(game), whereabouts(game), dated(game.now - game.now % MINUTE, game)
    title = f"At {place}, {when}" if place else f"{where}, {when}" if where else when
    facts = {
        "place": place.name if place else None,
        "threads": [each.thread.name for each in threads],
        "cold": [each.thread.name for each in threads if each.cold],
        "debts": [each.text for each in debts],
        "people": [who.name for who in people],
    }
    filled = tuple(section for section in sections if section.items)
    party = ", ".join(who.name for who in game[Roster].present("pc"))
    session = " · ".join(filter(None, (str(game[Session]), party)))
    return Previously(title[:1].upper() + title[1:], session, filled, facts)


def _next(shown: View) -> Iterator[Item]:
    yield from (Item(f"{each.when} {each.text}".lstrip()) for each in shown.coming)
    if len(shown.coming) == MAX_COMING and shown.more_coming:
        yield Item(f"and {plural(shown.more_coming, 'other deadline')}")


def _without_repeating(thread: Item, told: set[str]) -> Item:
    repeats = thread.latest and any(text.endswith(thread.latest.text) for text in told)
    return replace(thread, latest=None) if repeats else thread


def _troubles(game: Game, shown: View) -> Iterator[Item]:
    """Wounds and conditions. Nobody is listed for being unhurt, or for their mana."""
    for row in (row for row in shown.rows["party"] if row.who):
        who = character(game, row.who)
        tags = [tag.text for tag in row.tags if tag.tone != "muted" and not _GAUGE.search(tag.text)]
        if tags and side_of(game, who) == "party":
            yield Item(f"{who}: {', '.join(tags)}")


def _spell(row: Row) -> Item:
    caster, spell = [*(span.text for span in row.cells if span.text), "", ""][:2]
    return Item(f"{caster}: {spell}")


def _tells_the_ending(mention: Mention, later: list[Mention]) -> bool:
    """Open threads and people have sections of their own, and an arrival says that the party set out."""
    if mention.sort == "journey":
        return not any(each.sort == "journey" and each.keys == mention.keys for each in later)
    return mention.sort in ("note", "scene", "fight", "contest", "closed")


def _ending(telling: Telling) -> Iterator[Item]:
    """The latest come first. It reaches into the session before if this one has hardly begun."""
    beats: list[Mention] = []
    for mention in telling.recollection.latest(STORY):
        if len(beats) == _MOST_BEATS or (beats[2:] and mention.session < beats[-1].session):
            break
        if _tells_the_ending(mention, beats):
            beats.append(mention)
    return (replace(telling.item(each), when="") for each in beats)


def _people(telling: Telling) -> list[Character]:
    """The latest met come first, and those who are here before those who are not."""
    game = telling.game
    met = (who for who in reversed(game[Roster].characters) if who.kind == "npc" and not who.hidden)
    people = (who for who in met if not is_numbered(who) or not (who.away or DEAD.on(game, who)))
    return sorted(people, key=lambda who: (is_numbered(who) and not game[Fight].holds(who.id), who.away))


def _met(telling: Telling, who: Character, *, briefly: bool) -> Item:
    if briefly:
        return Item(who.name, subject=who.id, brief=who.name)
    place = place_of(telling.game, who) if who.away else None
    state = "dead" if DEAD.on(telling.game, who) else f"at {place}" if place else "" if who.away else "here"
    title, about = f"{who} ({state})" if state else who.name, telling.last(descriptions(who.id))
    text = f"{title}: {about.text}" if about else title
    return Item(
        text, telling.cite(about), secret=bool(about and about.secret), subject=who.id, brief=who.name
    )
