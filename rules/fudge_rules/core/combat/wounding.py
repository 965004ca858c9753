"""Taking a wound, and what follows it: Near Death's hour, and death."""

from collections.abc import Iterator
from dataclasses import replace

from fudge_rules.core.characters import Character, CharacterLeaving, Roster, character, remaining
from fudge_rules.core.combat.wounds import (
    DAMAGE_LEVELS,
    ILLUSORY,
    MAX_BOXES,
    PAWN,
    SEVERITY,
    Severity,
    Wound,
    WoundsSet,
    WoundTaken,
    as_borne,
    known_box,
    known_wounds,
    marked,
    next_box,
    worst_box,
    wounds_of,
)
from fudge_rules.core.conditions import ASLEEP, CONDITIONS, DEAD, RESTING, STUNNED, UNCONSCIOUS, Condition
from fudge_rules.core.durations import HOUR, Duration
from fudge_rules.core.effects import (
    EXPIRY,
    EffectBegan,
    EffectEnded,
    Effects,
    caused_on_anyone,
    deadline,
    end_effect,
    time_left,
)
from fudge_rules.core.naming import WHO, Who, who_of
from fudge_rules.core.sheets.roster import in_sight, names_of
from fudge_rules.core.sheets.sheet_items import SHEET_ITEMS, SheetItem
from fudge_rules.core.time.clock import take_given_time
from fudge_rules.core.timers import ALARMS, SETTLE, Alarm, Timer, TimerCleared, set_timer
from fudge_rules.core.view import PANELS, ROW_KEYS, Move, Panel, Row, Span
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, flag
from fudge_rules.engine.kinds import Number
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.wording import Audience
from fudge_rules.engine.words import typable

rules = Rules("fight")

NEAR_DEATH = "near-death"
BASHING = flag("bashing", "The wound is bashing rather than lethal, which matters to a werewolf")
ONCE = flag("once", "Leave alone anyone who is that badly wounded already")
DYING = rules.add(CONDITIONS, Condition("dying", "After an hour unaided, the GM is asked whether they die"))


def _wounded(who: Character, box: Severity, by: Character | None = None, cause: str = "") -> str:
    if by:
        return f"{by} hits {who}: {box.label}"
    wounded = f"{who} takes a Scratch" if box is Severity.SCRATCH else f"{who} is {box.label}"
    if not cause:
        return wounded
    return f"{wounded} {'by' if Severity.SCRATCH < box < Severity.NEAR_DEATH else 'from'} {cause}"


def _announce(
    play: Play,
    who: Character,
    dealt: Severity,
    box: Severity,
    *,
    by: Character | None,
    cause: str,
    damage: int | None,
) -> None:
    headline = _wounded(who, box, by, cause)
    # A blow is one short line, with its damage in the arithmetic under it.
    notes = [] if damage is None or by else [f"damage {damage}"]
    if box > dealt and not by:
        notes.append("a pawn" if PAWN.of(who) else f"no {dealt.label} box left")
    known = known_box(play, who, known_wounds(play, who), dealt, box)
    players = _wounded(who, known) if by and by.hidden else _wounded(who, known, by, cause)
    play.say(f"{headline} ({'; '.join(notes)})" if notes else headline, "bad", players=players)
    if box > dealt and by:
        why = "is a pawn" if PAWN.of(who) else f"has no {dealt.label} box left"
        play.say(f"{who} {why}", "detail", players="")


def inflict(
    play: Play,
    who: Character,
    dealt: Severity,
    *,
    by: Character | None = None,
    cause: str = "",
    damage: int | None = None,
    arithmetic: str = "",
    ordinary: bool = True,
    bashing: bool = False,
) -> Severity | None:
    """Mark the wound, and give the box that it took, if any."""
    borne = as_borne(who, dealt)
    box = borne and next_box(play, who, borne)
    if box:
        _announce(play, who, dealt, box, by=by, cause=cause, damage=damage)
    else:
        shrugs = f"{who} shrugs off a Scratch"
        play.say(f"{shrugs} from {by}" if by else shrugs, players=shrugs if by and by.hidden else None)
    if arithmetic:
        play.say(arithmetic, "detail", players="")
    ASLEEP.end(play, who)
    RESTING.end(play, who)
    if not (borne and box):
        return None
    play.stakes.append(f"{who} {box.label}")
    real = not (by and ILLUSORY.of(by))
    wound = Wound(borne, box, source=by.id if by else 0, secret=play.secret, bashing=bashing)
    play.emit(WoundTaken(who.id, wound, ordinary=ordinary and real))
    if box is Severity.NEAR_DEATH and real and who.id in play[Roster].by_id:
        _fall_near_death(play, who)
    return box


def _pass_out(play: Play, who: Character) -> None:
    if not any(effect.cause == NEAR_DEATH for effect in UNCONSCIOUS.effects(play, who)):
        UNCONSCIOUS.begin(play, who, cause=NEAR_DEATH)


def _fall_near_death(play: Play, who: Character) -> None:
    if DEAD.on(play, who):
        return
    _pass_out(play, who)
    if not DYING.on(play, who):
        play.say(f"{who} is unconscious, and dies in an hour unaided", "bad")
        DYING.begin(play, who, cause=NEAR_DEATH)


@rules.hook(SETTLE)
def _pull_through(play: Play) -> None:
    for effect in caused_on_anyone(play, NEAR_DEATH):
        if worst_box(play, character(play, effect.bearer)) is not Severity.NEAR_DEATH:
            end_effect(play, effect)


def ask_about_death(play: Play, who: Character, why: str) -> None:
    """One who is dying with no time left is a question for the GM."""
    if not DYING.on(play, who):
        DYING.begin(play, who, cause=NEAR_DEATH)
    LAST_HOUR.cancel(play, who.id)
    name = typable(who.name)
    question = f"{who} {why}. Say “effect {name} dead”, or “end {name} dying”"
    # One who was left behind does not halt the party's journey. The GM is asked again if it returns.
    if who.away:
        play.say(question, "warn")
    else:
        play.alert(question)


def _no_aid_came(play: Play, timer: Timer) -> None:
    if not (who := character(play, timer.who)).set_aside:
        ask_about_death(play, who, "has had no aid in time")


LAST_HOUR: Alarm = rules.add(
    ALARMS, Alarm("dying", _no_aid_came, lambda game, timer: f"{character(game, timer.who)} dies unaided")
)


@rules.on(EffectBegan)
def _dying_or_dead(play: Play, event: EffectBegan) -> None:
    effect = event.effect
    if not effect.condition:
        return
    who = character(play, effect.bearer)
    if effect.name == DYING.name:
        for earlier in DYING.effects(play, who)[:-1]:
            end_effect(play, earlier, quietly=True)
        hour = deadline(play, LAST_HOUR, effect, Duration(HOUR))
        # With `for=`, the GM is asked about death at that time; the condition does not end by itself.
        for given in EXPIRY.pending(play, who.id):
            if given.effect == effect.id:
                play.emit(TimerCleared(given.id))
                hour = replace(given, alarm=LAST_HOUR.name)
        set_timer(play, hour)
    elif effect.name == DEAD.name:
        for condition in (DYING, UNCONSCIOUS, STUNNED, ASLEEP, RESTING):
            condition.end(play, who)


@rules.on(EffectEnded)
def _alive_after_all(play: Play, event: EffectEnded) -> None:
    if DEAD.matches(event.effect) and CharacterLeaving(event.effect.bearer) not in play.events:
        who = character(play, event.effect.bearer)
        if not DEAD.on(play, who) and worst_box(play, who) is Severity.NEAR_DEATH:
            play.say(f"{who} is still unconscious", "bad")
            _pass_out(play, who)


@rules.hook(PANELS)
def _questions(game: Game, audience: Audience) -> Iterator[Panel]:
    for effect in game[Effects].active:
        who = game[Roster].by_id[effect.bearer]
        if DYING.matches(effect) and not time_left(game, effect) and not who.away:
            name = typable(who.name)
            choices = (Move("Dies", f"effect {name} dead"), Move("Holds on", f"end {name} dying"))
            lines = (Span("Their time is up.", "bad"),)
            yield Panel(f"Does {who} die?", lines, choices, who=(who.id,), secret=True)


def _wound_each(play: Play, who: Who, dealt: Severity, damage: int | None, *, bashing: bool) -> None:
    take_given_time(play, who)
    boxes = [inflict(play, each, dealt, damage=damage, bashing=bashing) for each in remaining(play, who)]
    play.report(wound=boxes[0] and boxes[0].fact, damage=damage)


@rules.verb(
    "wound", Arg("who", WHO), Arg("points", Number("POINTS")), options=[BASHING], examples=["wound Orc 4"]
)
def wound_by_points(play: Play, who: Who, points: int, bashing: bool = False) -> None:
    """Wound by points of damage. Armour is not taken off."""
    levels = play.rule(DAMAGE_LEVELS)
    if dealt := Severity.of_damage(points, levels):
        _wound_each(play, who, dealt, points, bashing=bashing)
    else:
        take_given_time(play, who)
        told, known = (
            f"Damage of {points} does no harm to {names_of(each)}: a Scratch takes {levels[0]}"
            for each in (who, in_sight(who))
        )
        play.say(told, players=known)
        play.report(wound=None, damage=points)


@rules.verb(
    "wound",
    Arg("who", WHO),
    Arg("severity", SEVERITY),
    options=[BASHING, ONCE],
    examples=["wound Kara Very Hurt"],
)
def wound_by_name(
    play: Play, who: Who, severity: Severity, bashing: bool = False, once: bool = False
) -> None:
    """Deal a wound by name."""
    unhurt = []
    for each in who:
        if once and (worst := worst_box(play, each)) and worst >= severity:
            play.say(f"{each} is {worst.label} already", "muted", players="")
        else:
            unhurt.append(each)
    if unhurt:
        _wound_each(play, who_of(*unhurt), severity, None, bashing=bashing)
    else:
        take_given_time(play, who)
        play.report(wound=None, damage=None)


def _box_item(box: Severity) -> SheetItem[int]:
    def put(play: Play, who: Character, count: int) -> None:
        wounds = wounds_of(play, who)
        kept = [wound for wound in wounds if wound.box == box][:count]
        added = [Wound(box, box, secret=play.secret)] * (count - len(kept))
        play.emit(WoundsSet(who.id, (*(wound for wound in wounds if wound.box != box), *kept, *added)))
        if added and box is Severity.NEAR_DEATH:
            _fall_near_death(play, who)

    return SheetItem(
        box.label.lower(),
        Number(lowest=0, highest=MAX_BOXES),
        f"{box.label} boxes marked",
        held=lambda game, who: filter(None, [min(marked(wounds_of(game, who), box), MAX_BOXES)]),
        put=put,
        clear=lambda play, who, _: put(play, who, 0),
        aliases=("scratches",) if box is Severity.SCRATCH else (),
    )


for _box in Severity:
    rules.add(SHEET_ITEMS, _box_item(_box))


@rules.hook(ROW_KEYS)
def _keys(game: Game, row: Row) -> Iterator[Move]:
    if row.pane == "party":
        who = character(game, row.who)
        yield Move("Wound", f"wound {typable(who.name)} ", "w")
        if wounds_of(game, who):
            yield Move("Heal", f"heal {typable(who.name)} ", "h")
