"""`show`: a character's sheet, or the clock."""

from fudge_rules.core import calendar
from fudge_rules.core.characters import Character, Roster, character
from fudge_rules.core.display.panes import coming
from fudge_rules.core.display.sheet_view import sheet_view
from fudge_rules.core.display.standing import standing
from fudge_rules.core.naming import NAME
from fudge_rules.core.sheets.roster import names_of
from fudge_rules.core.time.notes import Session
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.grammar import Arg
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play

rules = Rules("table")


@rules.verb("show", Arg("who", NAME), examples=["show Mira"], plain=True)
def show(play: Play, who: Character) -> None:
    """Show a character's sheet and dossier. In the app an NPC's dossier opens, unless a fight is on."""
    sheet = sheet_view(play, who.id)
    play.say(sheet.title, "heading")
    play.report(name=who.name, kind=who.kind, away=who.away, hidden=who.hidden)
    for detail in sheet.details:
        play.report(**detail.facts)
        if detail.text:
            play.say(f"{detail.label}: {detail.text}")


@rules.verb("show", examples=["show"], plain=True)
def show_standing(play: Play) -> None:
    """Show where things stand: wounds, spirits and debts, spells, and what is coming."""
    play.say(f"{play[Session]}, {calendar.dated(play.now, play)}", "heading")
    roster = play[Roster]
    sections = {
        **standing(play, "gm"),
        "Groups": [f"{g.name}: {names_of(roster.by_id[who] for who in g.members)}" for g in roster.groups],
        "Away": [who.name for who in roster.characters if who.set_aside],
    }
    for heading, items in sections.items():
        if items:
            play.say(heading, "heading")
        for item in items:
            play.say(item)


@rules.verb("show", "clock", examples=["show clock"], plain=True)
def show_clock(play: Play) -> None:
    """Show the time, the moon and all that is coming."""
    fight = play[Fight]
    turn = character(play, fight.turn).name if fight.turn else None
    play.say(f"{play[Session]}, {calendar.dated(play.now, play)}", "heading")
    play.say(f"Moon: {calendar.moon_phase(play)}")
    play.say(f"Full moon: {calendar.dated(calendar.next_full_moon(play), play)}")
    play.say(f"Sunrise: {calendar.dated(calendar.next_sunrise(play), play)}")
    if fight.round:
        play.say(f"Fight: round {fight.round}, {turn}’s turn" if turn else f"Fight: round {fight.round}")
    for each in coming(play, "gm"):
        play.say(f"{each.when}  {each.text}".lstrip())
    play.report(moon=calendar.moon_phase(play), round=fight.round, turn=turn, session=play[Session].number)
