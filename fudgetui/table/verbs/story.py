"""The verbs that ask about the story: `previously`, `show` and `draw`."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate
from typing import TYPE_CHECKING

from fudge_rules.core.characters import Character, Roster
from fudge_rules.core.combat.actions import command_for
from fudge_rules.core.conditions import DEAD
from fudge_rules.core.display.show import show
from fudge_rules.core.loose_names import is_numbered
from fudge_rules.core.naming import NAME, Someone
from fudge_rules.core.prep.random_tables import DiceOfTable, draw_as_recorded
from fudge_rules.core.rolls.plain_dice import MAX_SIDES
from fudge_rules.core.story.naming import SUBJECT
from fudge_rules.core.story.subjects import Subject, Subjects
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.dice import Dice, DiceCall, RealDice
from fudge_rules.engine.grammar import Arg, Maybe
from fudge_rules.engine.kinds import one_of
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import decide
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.wording import Audience, Line, Player
from fudgetui.table.call import Call
from fudgetui.table.playing import play_command
from fudgetui.table.reply import Reply
from fudgetui.table.requests import OpenSheet, OpenStory, ShowPreviously

if TYPE_CHECKING:
    from fudgetui.memory.dossiers import Dossier, Dossiers
    from fudgetui.memory.items import Item

rules = Rules("story")

# What `previously` is fitted to outside the app: a terminal of 80×24, less its title and a prompt.
_COLUMNS, _ROWS = 79, 21
# The browser and the wiki have the earlier ones.
_MOST_DOINGS = 50
_PLAYER = Someone("NAME", "a player character", lambda game, who: who.kind == "pc")


@rules.verb(
    "previously",
    Maybe("for", Arg("who", _PLAYER)),
    examples=["previously", "previously for Mira"],
    plain=True,
)
def previously(call: Call, who: Character | None = None) -> Reply:
    """Say where the story stands: the place, how the last session ended, threads, debts and people.

    With a name it is only what that player knows, and what `tell` told them alone.
    """
    return _previously(call, Player(who.id) if who else "gm")


@rules.verb("previously", "for", "party", examples=["previously for party"], plain=True)
def previously_for_all(call: Call) -> Reply:
    """Say where the story stands as all the players know it, to read aloud."""
    return _previously(call, "players")


def _previously(call: Call, audience: Audience) -> Reply:
    from fudgetui.memory.fitting import cut, fitted

    if call.in_app:
        return Reply(request=ShowPreviously(audience))
    story = call.memory().previously(audience)
    rows = (call.line(str(row)) for row in fitted(story, _COLUMNS, _ROWS))
    return Reply(
        lines=(
            call.line(cut(story.title, _COLUMNS), "heading"),
            call.line(cut(story.session, _COLUMNS)),
            *rows,
        ),
        facts=story.facts,
    )


def _dossiers(call: Call) -> "Dossiers":
    return call.memory().dossiers(call.library.contents.beside(call.game))


def _dossier_lines(call: Call, dossier: "Dossier") -> Iterator[Line]:
    for section in dossier.sections:
        if section.heading:
            earlier = f", after {section.earlier} earlier" if section.earlier else ""
            yield call.line(section.heading + earlier, "heading")
        yield from (call.line(str(item)) for item in section.items)


def show_character(call: Call, who: Character) -> Reply:
    """The sheet and the dossier. The app opens the dossier of an NPC, unless a fight calls for the sheet."""
    play = decide(call.language.game, command_for(call.game, show, who=who), call.dice)
    if call.in_app:
        wants_sheet = who.kind != "npc" or (who.traits and call.game[Fight].round)
        request = OpenSheet(who.id) if wants_sheet else OpenStory(who.id)
        return Reply(lines=tuple(play.wording), facts=play.facts, request=request)
    # The party's dealings are nearly all of play.
    dossier = _dossiers(call).of(who.id, most_doings=0 if who.kind == "pc" else _MOST_DOINGS)
    lines = (*play.wording, call.line(dossier.state[:1].upper() + dossier.state[1:], "heading"))
    notes = [*play.facts["notes"], *dossier.notes]
    return Reply(
        lines=(*lines, *_dossier_lines(call, dossier)), facts={**play.facts, **dossier.facts, "notes": notes}
    )


@rules.verb("sheet", Arg("who", NAME), examples=["sheet Mira"], plain=True)
def show_sheet(call: Call, who: Character) -> Reply:
    """Open a character's sheet, even where `show` would open their dossier."""
    reply = show_character(call, who)
    return replace(reply, request=OpenSheet(who.id)) if call.in_app else reply


@rules.verb("show", Arg("subject", SUBJECT), examples=["show Saltmere"], plain=True)
def show_subject(call: Call, subject: Subject) -> Reply:
    """Show the dossier of a place or a thread: all that the log holds about it, with the entries."""
    if call.in_app:
        return Reply(request=OpenStory(-subject.id))
    dossier = _dossiers(call).of(-subject.id, most_doings=_MOST_DOINGS)
    title = call.line(f"{dossier.name} · {dossier.state}", "heading")
    return Reply(lines=(title, *_dossier_lines(call, dossier)), facts=dossier.facts)


def _listing(call: Call, heading: str, items: Iterable["Item"], if_none: str, **facts: object) -> Reply:
    lines = [call.line(str(item)) for item in items]
    return Reply(lines=(call.line(heading if lines else if_none, "heading"), *lines), facts=facts)


_HOW_TO_ADD = {"people": "person NAME: TEXT", "places": "go to PLACE", "threads": "thread NAME: TEXT"}


def _show_group(call: Call, group: str) -> Reply:
    dossiers = _dossiers(call)
    listed = [
        each
        for each in dossiers.index()
        if {"Gone": "People"}.get(each.group, each.group) == group.capitalize()
    ]
    if call.in_app and listed:
        return Reply(request=OpenStory(listed[0].key))
    items = (dossiers.line_for(each.key) for each in listed)
    if_none = f"There are no {group} yet. “{_HOW_TO_ADD[group]}” adds one"
    return _listing(call, group.capitalize(), items, if_none, **{group: [each.name for each in listed]})


@rules.verb("show", "threads", examples=["show threads"], plain=True)
def show_threads(call: Call) -> Reply:
    """List the threads, the open ones first."""
    return _show_group(call, "threads")


@rules.verb("show", "people", examples=["show people"], plain=True)
def show_people(call: Call) -> Reply:
    """List the NPCs and spirits, and where each is."""
    return _show_group(call, "people")


@rules.verb("show", "places", examples=["show places"], plain=True)
def show_places(call: Call) -> Reply:
    """List the places."""
    return _show_group(call, "places")


@rules.verb("show", "debts", examples=["show debts"], plain=True)
def show_debts(call: Call) -> Reply:
    """List who owes what, with what spirits owe and are owed."""
    debts = _dossiers(call).debts()
    if_none = "Nobody owes anything. “owe WHO N ITEM to WHO” records a debt"
    return _listing(call, "Debts", debts, if_none, debts=[each.text for each in debts])


@rules.verb("story", aliases=["browse"], examples=["story"], plain=True)
def browse(call: Call) -> Reply:
    """Open the browser of people, places and threads, with each one's dossier."""
    if not call.in_app:
        raise NotAllowed("“story” opens a screen, so it works only in the app. Use “show people” here.")
    return Reply(request=OpenStory(0))


@rules.verb(
    "draw",
    Arg("group", one_of("threads|people", "threads", "people")),
    examples=["draw threads", "draw people"],
    plain=True,
)
def draw_subject(call: Call, group: str) -> Reply:
    """Draw an open thread or a living NPC at random, the more often the more it has come up."""
    game = call.game
    people = (who for who in game[Roster].characters if who.kind == "npc" and not is_numbered(who))
    names = (
        {-thread.id: thread.name for thread in game[Subjects].open_threads}
        if group == "threads"
        else {who.id: who.name for who in people if not DEAD.on(game, who)}
    )
    if not names:
        raise NotAllowed(f"There are no {group} to draw. “{_HOW_TO_ADD[group]}” adds one.")
    dossiers = _dossiers(call)
    ends = list(accumulate(map(dossiers.weight, names)))
    dice = [Dice(1, max(ends[-1], 2))] if ends[-1] <= MAX_SIDES else [Dice(1, MAX_SIDES)] * 2
    results = [call.dice.throw(DiceCall("", str(each), each, str(each))).result for each in dice]
    point, points = 0, 1
    for each, result in zip(dice, results, strict=True):
        point, points = point * each.sides + result - 1, points * each.sides
    drawn = next(
        name for name, end in zip(names.values(), ends, strict=True) if point * ends[-1] < end * points
    )
    # The journal keeps it as a draw on a table, with its result written in.
    rolled = tuple(DiceOfTable(((1, each),)) for each in dice)
    command = command_for(game, draw_as_recorded, name=group.capitalize(), rolled=rolled, result=drawn)
    command = command.with_common(**call.command.common).with_common(dice=tuple(map(RealDice, results)))
    return replace(play_command(call, command), offer=None)
