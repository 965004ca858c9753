"""`fight` and `surrender`: initiative, and joining, leaving and ending a fight."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial
from itertools import takewhile

from fudge_rules.core.characters import (
    Character,
    CharacterChanged,
    CharacterLeaving,
    Roster,
    character,
    remaining,
)
from fudge_rules.core.checks import explain, roll, standing_level
from fudge_rules.core.combat.distance import forget_distances
from fudge_rules.core.combat.field import PlayField
from fudge_rules.core.combat.order_of_play import begin_next_turn
from fudge_rules.core.combat.turn_timers import count_by_the_clock, end_turn
from fudge_rules.core.combat.turncoats import check_sides_are_known
from fudge_rules.core.combat.turns import report_turn, say_turn
from fudge_rules.core.conditions import PRISONER, STUNNED, check_able, check_here, fallen, living
from fudge_rules.core.effects import EffectBegan
from fudge_rules.core.levels import result_name
from fudge_rules.core.naming import WHO, Several, Who
from fudge_rules.core.sheets.roster import names_of, names_with_verb
from fudge_rules.core.sheets.secrecy import say_of
from fudge_rules.core.sides import (
    NEUTRAL,
    STANDING_GROUPS,
    group_of,
    side_of,
    standing_groups,
)
from fudge_rules.core.traits import Role
from fudge_rules.core.turn_order import (
    TURN_ORDER,
    Fight,
    FightEnded,
    Fighter,
    FighterJoined,
    FighterLeft,
    FighterMoved,
    RoundBegan,
    check_fight,
    takes_turns,
)
from fudge_rules.core.view import DETAILS, Detail
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Maybe
from fudge_rules.engine.kinds import one_of
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.rulebook import Hook
from fudge_rules.engine.text import fold, plural
from fudge_rules.engine.wording import FIGHT, Tone
from fudge_rules.engine.words import typable

rules = Rules("fight")

# Run just before a fighter is taken out of the fight.
BEFORE_LEAVING: Hook[Callable[[Play, int], None]] = Hook()


def _band(game: Game, who: Character) -> Hashable:
    """The same value for all who share one roll of initiative."""
    match game.rule(TURN_ORDER):
        case "sides":
            return side_of(game, who)
        case "groups":
            named = next((group for group in game[Roster].groups if who.id in group.members), None)
            copy = re.fullmatch(r"(.+) [0-9]+", fold(who.name))
            return named or ((copy[1], side_of(game, who)) if copy else who.id)
        case _:
            return who.id


def _places_gone_by(fight: Fight) -> int:
    delayed = [delay.id for delay in fight.delays]
    if fight.turn and fight.turn not in delayed:
        return fight.place_of(fight.turn) + 1
    return len(list(takewhile(lambda fighter: fighter.id in (*fight.had_turn, *delayed), fight.order)))


def _roll_initiative(play: Play, band: list[Character]) -> tuple[int, int]:
    """The band's result and its place in the order. Its quickest member rolls."""
    roller = max(band, key=lambda who: standing_level(play, who, Role.INITIATIVE)) if band[1:] else band[0]
    rolled = roll(play, roller, Role.INITIATIVE, "initiative", tags=["initiative"])
    with play.secretly(roller.hidden):
        explain(play, rolled, named=True)
    result = rolled.result
    return result, len([fighter for fighter in play[Fight].order if fighter.initiative >= result])


def _join(play: Play, joining: Iterable[Character]) -> None:
    bands: dict[Hashable, list[Character]] = defaultdict(list)
    for who in joining:
        check_here(play, who)
        bands[_band(play, who)].append(who)
    last_of = {_band(play, character(play, fighter.id)): fighter for fighter in play[Fight].order}
    for key, band in bands.items():
        if not takes_turns(play):
            initiative, place = 0, len(play[Fight].order)
        elif mate := last_of.get(key):
            initiative, place = mate.initiative, play[Fight].place_of(mate.id) + 1
        else:
            initiative, place = _roll_initiative(play, band)
        late = place < _places_gone_by(play[Fight])
        for at, who in enumerate(band, place):
            play.emit(FighterJoined(Fighter(who.id, initiative), at, late=late))
    _say_order(play)


def _say_order(play: Play) -> None:
    order = [character(play, fighter.id) for fighter in play[Fight].order]
    seen = ", ".join(who.name for who in order if not who.hidden)
    label = "Order" if takes_turns(play) else "Fighting"
    tone: Tone = "plain" if takes_turns(play) else "detail"
    play.say(
        f"{label}: " + ", ".join(who.name for who in order), tone, players=f"{label}: {seen}" if seen else ""
    )
    play.report(order=[who.name for who in order])


def usual_fighters(game: Game) -> list[Character]:
    """Those whom a bare `fight` takes. One who is only asleep or held may yet take part."""
    groups = standing_groups(game, group_of)
    everyone = (*groups["party"], *groups["allies"], *groups["foes"])
    return [who for who in everyone if not (fallen(game, who) or PRISONER.on(game, who))]


def say_how_to_play(play: Play, who: Character, deed: str) -> None:
    """For an order in the GM's own words, which no round reads."""
    if deed and play[Fight].holds(who.id):
        line = f"plan {typable(who.name)}: {deed}"
        play.say(f"A round plays that only once it is a plan, such as “{line}”", "warn")


def join_if_fighting(play: Play, who: Character) -> None:
    """For one who comes into being during a fight."""
    if play[Fight].round and not play[Fight].holds(who.id):
        say_of(play, [who], "joins the fight", "join the fight")
        _join(play, [who])


@rules.verb("fight", Maybe(Arg("who", WHO)), examples=["fight party, Orc"])
def fight(play: Play, who: Who | None = None) -> None:
    """Start a fight, with the party, allies and foes who are here and able unless you name others.

    Initiative is rolled in the order named, and ties keep that order. The dead are left out. The house rule
    `turn-order` can roll it by groups, by sides or not at all.
    """
    if play[Fight].round:
        raise NotAllowed("A fight is on. Use “fight add WHO” to join it, or “fight end” first.")
    party = standing_groups(play)["party"]
    fighters = list(who or usual_fighters(play))
    posing = [each for each in fighters if not who and NEUTRAL.of(each.as_known) and not each.hidden]
    fighters = [each for each in fighters if each not in posing]
    if not fighters:
        raise NotAllowed("There is nobody to fight. Add characters with pc or npc.")
    # To leave out one of the party would show their side too.
    expected = () if who else (each for each in party if not fallen(play, each))
    check_sides_are_known(play, dict.fromkeys((*fighters, *expected)))
    play.say("A fight begins", "heading", kind="start", scene=FIGHT)
    play.marks.append(("fight", "Fight"))
    play.emit(RoundBegan(1))
    _join(play, living(play, list(remaining(play, fighters))))
    if posing:
        stays_out = names_with_verb(posing, "stays", "stay")
        play.say(f"{stays_out} out, posing as a bystander. “fight add” ends the pretence", "warn")
    if party and set(party).isdisjoint(fighters):
        play.say("None of the party is in it. “fight add party” brings them in", "warn")
    if takes_turns(play):
        begin_next_turn(PlayField(play), partial(say_turn, play))
    report_turn(play)


@rules.verb("fight", "add", Arg("who", Several(with_away=True)), examples=["fight add Wolf"])
def join(play: Play, who: Who) -> None:
    """Join the fight, or come back after fleeing. One whose place has gone by first acts next round."""
    check_fight(play)
    outside = [each for each in who if not play[Fight].holds(each.id)]
    joining = [each for each in outside if not each.away or each in who.parts]
    if not joining and set(who.parts).isdisjoint(STANDING_GROUPS):
        # “Orcs” is the orcs who fled, once no other is left to add.
        joining = outside
    if not joining:
        here = [each for each in who if not each.away]
        if not here:
            raise NotAllowed("All of those are away. Name the ones who come back.")
        raise NotAllowed(f"{names_with_verb(here, 'is', 'are')} in the fight already.")
    joining = living(play, joining)
    check_sides_are_known(play, joining)
    say_of(play, joining, "joins the fight", "join the fight")
    for each in joining:
        if each.away and each.kind != "pc":
            play.emit(CharacterChanged(each.id, away=False))
    _join(play, remaining(play, joining))
    report_turn(play)


@rules.verb("fight", "leave", Arg("who", WHO), examples=["fight leave Orc"])
def leave(play: Play, who: Who) -> None:
    """Flee. A foe who does is away until `fight add` or `back`."""
    check_fight(play)
    leaving = [each for each in who if play[Fight].holds(each.id)]
    if not leaving:
        raise NotAllowed(f"{names_with_verb(who, 'is', 'are')} not in the fight.")
    say_of(play, leaving, "leaves the fight", "leave the fight")
    for each in leaving:
        take_out(play, each.id)
        if each.kind != "pc" and group_of(play, each) == "foes" and not fallen(play, each):
            play.emit(CharacterChanged(each.id, away=True))
    report_turn(play)


@rules.verb("surrender", Arg("who", WHO), examples=["surrender Orc"])
def surrender(play: Play, who: Who) -> None:
    """Give up, and become a prisoner, who is on neither side. `end WHO prisoner` frees them."""
    yielding = [each for each in who if not (PRISONER.on(play, each) or fallen(play, each))]
    for each in () if yielding else who:
        if PRISONER.on(play, each):
            raise NotAllowed(f"{each} is a prisoner already. “end {typable(each.name)} prisoner” frees them.")
        check_able(play, each)
    say_of(play, yielding or who.members, "surrenders", "surrender", "warn")
    for each in yielding or who:
        PRISONER.begin(play, each)
    report_turn(play)


@rules.on(EffectBegan)
def _leave_when_taken(play: Play, event: EffectBegan) -> None:
    if PRISONER.matches(event.effect):
        take_out(play, event.effect.bearer)


def _in_order(game: Game, who: Who) -> list[Character]:
    fighting = [each for each in who if game[Fight].holds(each.id)]
    if not fighting:
        raise NotAllowed(f"{names_with_verb(who, 'is', 'are')} not in the fight.")
    return sorted(fighting, key=lambda each: game[Fight].place_of(each.id))


@rules.verb(
    "fight",
    "move",
    Arg("who", WHO),
    Arg("where", one_of("before|after", "before", "after")),
    Arg("other", WHO, "OTHER"),
    examples=["fight move Kara after Orc", "fight move foes before party"],
)
def move(play: Play, who: Who, where: str, other: Who) -> None:
    """Set places in the order by hand. A group keeps its own order, and nobody gains or loses a turn."""
    check_fight(play, *(part for part in (*who.parts, *other.parts) if isinstance(part, Character)))
    moving, marks = (_in_order(play, group) for group in (who, other))
    if both := [each for each in moving if each in marks]:
        raise NotAllowed(f"{both[0]} is named twice. Name the fighter to go {where}.")
    play.say(f"{names_with_verb(moving, 'now goes', 'now go')} {where} {names_of(marks)}")
    after = where == "after"
    for each in reversed(moving) if after else moving:
        others = [fighter for fighter in play[Fight].order if fighter.id != each.id]
        place = [fighter.id for fighter in others].index(marks[-1 if after else 0].id)
        play.emit(FighterMoved(Fighter(each.id, others[place].initiative), place + after))
    _say_order(play)
    report_turn(play)


@rules.verb("fight", "end", examples=["fight end"])
def end_fight(play: Play) -> None:
    """End the fight. Only stuns end with it; other effects run on by the clock."""
    check_fight(play)
    rounds = plural(play[Fight].rounds_fought, "round")
    play.say(f"The fight ends after {rounds}", "heading", kind="end", scene=FIGHT)
    for who in play[Roster].characters:
        STUNNED.end(play, who, quietly=False)
    for fighter in play[Fight].order:
        count_by_the_clock(play, fighter.id)
    forget_distances(play)
    play.emit(FightEnded())
    report_turn(play)


def take_out(play: Play, who: int) -> None:
    for prepare in play.added(BEFORE_LEAVING) if play[Fight].holds(who) else ():
        prepare(play, who)
    if play[Fight].turn == who:
        end_turn(play, who)
    if play[Fight].holds(who):
        count_by_the_clock(play, who)
        play.emit(FighterLeft(who))


@rules.on(CharacterLeaving)
def _leave_when_removed(play: Play, event: CharacterLeaving) -> None:
    take_out(play, event.who)


@rules.on(CharacterChanged)
def _leave_when_away(play: Play, event: CharacterChanged) -> None:
    if event.away:
        take_out(play, event.who)


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    fight = game[Fight]
    if fight.holds(who.id) and takes_turns(game):
        place = fight.place_of(who.id)
        text = f"{result_name(game, fight.order[place].initiative)}, place {place + 1} of {len(fight.order)}"
        yield Detail("Initiative", f"{text}; has acted" if who.id in fight.acted else text)
