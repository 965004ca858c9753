"""Everything on the screen, for one audience, as one frozen value."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from heapq import merge

from fudge_rules.core import calendar
from fudge_rules.core.characters import Character, Roster, character
from fudge_rules.core.combat.wounding import DYING, LAST_HOUR
from fudge_rules.core.combat.wounds import drawn_track, worst_box, wounds_of
from fudge_rules.core.conditions import conditions_of
from fudge_rules.core.dates import day_name, day_title
from fudge_rules.core.display.fight_panel import Plan, plan_of
from fudge_rules.core.durations import DAY, HOUR, MINUTE
from fudge_rules.core.modifiers import penalty
from fudge_rules.core.prep.counters import Counters, next_tick
from fudge_rules.core.projection import known_to
from fudge_rules.core.sides import group_of, side_of
from fudge_rules.core.story.subjects import Subject, Subjects
from fudge_rules.core.story.travel import whereabouts
from fudge_rules.core.time.clock import StoppedAdvance
from fudge_rules.core.time.notes import Session
from fudge_rules.core.timers import Timers, alarm_of
from fudge_rules.core.turn_order import Fight, takes_turns
from fudge_rules.core.view import HINTS, PANELS, ROW_KEYS, ROWS, TAGS, Hint, Move, Panel, PaneName, Row, Span
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.records import record
from fudge_rules.engine.text import signed
from fudge_rules.engine.wording import Audience

rules = Rules("table")

MAX_COMING = 8


@record
class Coming:
    at: int
    # "23:40", with the day unless it is today or within twelve hours.
    when: str
    text: str
    # 2 for the death of a player character, and 1 for any other death.
    gravity: int = 0


@record
class View:
    session: str
    # "Harrowmere", "on the road to Harrowmere", or nothing.
    place: str
    # The open ones, the latest first.
    threads: tuple[Subject, ...]
    # "Day 12 21:40", and "waxing, full in 3 days".
    clock: str
    moon: str
    # "Round 2 · Mira’s turn", or nothing.
    fight: str
    plan: Plan | None
    rows: Mapping[PaneName, tuple[Row, ...]]
    # What each empty pane could teach. One with no hints and no rows belongs to systems that are off.
    hints: tuple[Hint, ...]
    panels: tuple[Panel, ...]
    coming: tuple[Coming, ...]
    # How many deadlines `coming` leaves out.
    more_coming: int
    # What Enter on an empty line does.
    step: Move | None


def tags_of(game: Game, who: Character, audience: Audience) -> tuple[Span, ...]:
    tags = tuple(tag for tag_for in game.added(TAGS) for tag in tag_for(game, who, audience))
    tags += (Span(f"known as {who.known_as}", "muted"),) if who.known_as else ()
    return (*tags, Span("hidden", "muted")) if who.hidden else tags


def _place(game: Game, who: Character, order: list[int]) -> str:
    if who.id not in order:
        return ""
    place = str(order.index(who.id) + 1) if takes_turns(game) else ""
    return f"{place}✓" if who.id in game[Fight].acted else place


def _party_row(game: Game, who: Character, audience: Audience, order: list[int]) -> Row:
    # The players do not know enough of a foe to add up its modifiers.
    modifier = penalty(game, who) if audience == "gm" or who.kind == "pc" else 0
    conditions = list(conditions_of(game, who))
    down = any(condition.helpless for condition in conditions)
    cells = [
        Span(who.name, "muted" if down else "plain"),
        Span(drawn_track(game, who), "bad" if wounds_of(game, who) else "muted"),
        Span(signed(modifier) if modifier else "", "good" if modifier > 0 else "bad"),
    ]
    if game[Fight].round:
        cells.insert(0, Span(_place(game, who, order), "muted"))
    current = who.id == game[Fight].turn
    worst, tags = worst_box(game, who), tags_of(game, who, audience)
    # A narrow pane has room for one tag: that they are dying, or else whatever keeps them from acting.
    pressing = (DYING.name, *(each.name for each in conditions if each.helpless or each.frozen))
    urgent = [tag for tag in tags if tag.text.lower().startswith(pressing)]
    urgent.sort(key=lambda tag: not tag.text.startswith(DYING.name))
    # The boxes say it already.
    repeats = [tag for tag in tags if worst and tag.text == worst.label and tag not in urgent]
    tags = (*urgent, *(tag for tag in tags if tag not in urgent and tag not in repeats), *repeats)
    return Row("party", tuple(cells), tags, who=who.id, current=current, down=down, repeats=len(repeats))


@rules.hook(ROWS)
def _party_rows(game: Game, audience: Audience) -> Iterator[Row]:
    seen = [who for who in game[Roster].characters if not who.away]
    order = [who for who in game[Fight].sequence if not character(game, who).away]
    seen.sort(key=lambda who: order.index(who.id) if who.id in order else len(order))
    sections: dict[str, list[Character]] = {"": [], "Foes": [], "Bystanders": []}
    for who in seen:
        if who.kind != "spirit" or who.id in order:
            sections[_section(game, who)].append(who)
    for heading, members in sections.items():
        if heading and members:
            yield Row("party", (Span(heading, "heading"),))
        yield from (_party_row(game, who, audience, order) for who in members)


def _section(game: Game, who: Character) -> str:
    """One of the party stays under it while charmed or ridden."""
    side = "party" if group_of(game, who) == "party" else side_of(game, who)
    return {"party": "", "foes": "Foes", "neutral": "Bystanders"}[side]


def _fight_heading(game: Game) -> str:
    if not game[Fight].round:
        return ""
    heading, turn = f"Round {game[Fight].round}", game[Fight].turn
    return f"{heading} · {character(game, turn)}’s turn" if turn else heading


def _left_to_the_round(game: Game, panel: Panel) -> bool:
    """A fighter's contest or shift is in the fight panel, unless their turn brings a choice to make."""
    fight = game[Fight]
    if not (panel.step and panel.who and fight.holds(panel.who[0])):
        return False
    return len(panel.choices) < 2 or fight.turn != panel.who[0] or fight.turn in fight.acted


def _panels(game: Game, audience: Audience) -> list[Panel]:
    panels = [
        panel
        for panels_of in game.added(PANELS)
        for panel in panels_of(game, audience)
        if not any(character(game, who).set_aside for who in panel.who)
        and not (_left_to_the_round(game, panel) if audience == "gm" else panel.secret)
    ]
    if audience != "gm":
        panels = [replace(panel, choices=(), step=None) for panel in panels]
    return sorted(panels, key=lambda panel: (game[Fight].turn not in panel.who, not panel.choices))


def _when(game: Game, moment: int) -> str:
    time = calendar.time_of(moment, seconds=moment - game.now < MINUTE and moment % MINUTE > 0)
    day = calendar.day_of(moment)
    far = day > calendar.day_of(game.now) and moment - game.now > DAY // 2
    return f"{day_name(game, day)} {time}" if far else time


def coming(game: Game, audience: Audience) -> Iterator[Coming]:
    """Soonest first. A counter that does not count by itself comes before all."""
    return merge(
        sorted(_counters(game), key=lambda each: each.at),
        _deadlines(game, audience),
        key=lambda each: each.at,
    )


def _counters(game: Game) -> Iterator[Coming]:
    for counter in game[Counters].all:
        tick = next_tick(game, counter)
        yield Coming(at=tick or game.now, when=_when(game, tick) if tick else "", text=str(counter))


def _deadlines(game: Game, audience: Audience) -> Iterator[Coming]:
    everyone = game[Roster].by_id
    for timer in sorted((t for t in game[Timers].pending if t.counts == "clock"), key=lambda t: t.due):
        alarm = alarm_of(game, timer)
        # The players know only roughly when a foe's timer is due, and its row says that.
        if any(everyone[who].set_aside for who in (timer.who, timer.other) if who) or (
            alarm.obvious and audience != "gm"
        ):
            continue
        if text := alarm.describe(game, timer):
            gravity = 1 + (everyone[timer.who].kind == "pc") if alarm is LAST_HOUR else 0
            yield Coming(at=timer.due, when=_when(game, timer.due), text=text, gravity=gravity)


def gravest(events: Sequence[Coming], count: int) -> tuple[Coming, ...]:
    """So many of them, in their order. Deaths are kept first, and then the soonest."""
    places = sorted(range(len(events)), key=lambda place: -events[place].gravity)
    return tuple(events[place] for place in sorted(places[:count]))


def _worth_a_line(game: Game, events: Sequence[Coming]) -> Sequence[Coming]:
    """A fight is over long before what is hours away, and the fighters need the room."""
    if not game[Fight].round:
        return events
    return [each for each in events if each.gravity or each.at <= game.now + HOUR]


def _next_step(game: Game, plan: Plan | None) -> Move | None:
    if plan:
        return plan.turn or plan.rest
    panels = _panels(game, "gm")
    step = next((panel.step for panel in panels if panel.step), None)
    if step is None and game[StoppedAdvance].until and not any(panel.choices for panel in panels):
        return Move(f"Go on to {calendar.dated(game[StoppedAdvance].until, game)}", "advance")
    return step


def view(game: Game, audience: Audience = "gm") -> View:
    # What tells one player from another is in the projection, so the hooks need not.
    return drawn(known_to(game, audience), "gm" if audience == "gm" else "players")


def drawn(game: Game, audience: Audience) -> View:
    """The view of a game that is already as the audience knows it. Only the GM's has odds and keys."""
    rows = [row for rows_of in game.added(ROWS) for row in rows_of(game, audience)]
    time = calendar.time_of(game.now, seconds=bool(game[Fight].round))
    panes: tuple[PaneName, ...] = ("party", "spirits", "spells")
    plan = plan_of(game, audience)
    deadlines = list(coming(game, audience))
    shown = gravest(_worth_a_line(game, deadlines), MAX_COMING)
    return View(
        session=str(game[Session]),
        place=whereabouts(game),
        threads=tuple(game[Subjects].open_threads),
        clock=f"{day_title(game, calendar.day_of(game.now))} {time}",
        moon=calendar.moon_phase(game),
        fight=_fight_heading(game),
        plan=plan,
        rows={pane: tuple(row for row in rows if row.pane == pane) for pane in panes},
        hints=tuple(game.offered(HINTS)),
        panels=tuple(_panels(game, audience)),
        coming=shown,
        more_coming=len(deadlines) - len(shown),
        step=_next_step(game, plan) if audience == "gm" else None,
    )


def row_keys(game: Game, row: Row) -> list[Move]:
    """The letters that act on a row. Where two systems want the same letter, the first has it."""
    keys: dict[str, Move] = {}
    if not row.heading:
        for move in (move for keys_of in game.offered(ROW_KEYS) for move in keys_of(game, row)):
            keys.setdefault(move.key, move)
    return list(keys.values())
