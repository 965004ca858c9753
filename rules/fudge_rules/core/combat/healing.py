"""Healing, by treatment and by rest."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from math import ceil

from fudge_rules.core.characters import Character, character
from fudge_rules.core.checks import Rolled, check_rollable, explain, report_roll, roll
from fudge_rules.core.combat.actions import command_for, offered_actions, results_of
from fudge_rules.core.combat.wounding import DYING
from fudge_rules.core.combat.wounds import (
    Severity,
    Tracks,
    Wound,
    WoundsSet,
    WoundTaken,
    known_wounds,
    marked,
    refill,
    refilled,
    wounds_of,
)
from fudge_rules.core.conditions import act, check_here, living
from fudge_rules.core.durations import MINUTE, SECONDS, WEEK, spoken
from fudge_rules.core.effects import borne_by
from fudge_rules.core.levels import FAIR, GOOD, SUPERB
from fudge_rules.core.naming import NAME, WHO, Who
from fudge_rules.core.rolls.rolls import BONUS, by_gm
from fudge_rules.core.sheets.experience import spend_fudge_point
from fudge_rules.core.sheets.roster import names_with_verb
from fudge_rules.core.sheets.secret_definitions import still_hidden
from fudge_rules.core.sheets.telltale_names import offer_secret
from fudge_rules.core.timers import ALARMS, Alarm, Timer
from fudge_rules.core.trait_naming import TraitOf
from fudge_rules.core.traits import NameList, holds_one_of, is_supernatural
from fudge_rules.core.turn_order import Fight
from fudge_rules.core.view import DETAILS, Detail
from fudge_rules.engine.data import data_file
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Command, Maybe
from fudge_rules.engine.kinds import Number
from fudge_rules.engine.manifest import HouseRule, Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.rulebook import Hook
from fudge_rules.engine.state import Remark
from fudge_rules.engine.text import fold, mentions, plural
from fudge_rules.engine.words import typable
from fudge_rules.engine.writing import write

rules = Rules("fight")

HEALING_REST = rules.house_rule("healing-rest", SECONDS, WEEK, "The rest that heals every wound one level")
SCRATCH_REST = rules.house_rule("scratch-rest", SECONDS, 10 * MINUTE, "The rest that clears Scratches")
HEALING_SKILLS = rules.house_rule(
    "healing-skills",
    NameList(),
    tuple(data_file(__name__, "healing.toml")["skills"]),
    "A skill whose name holds one of these can treat wounds, when “heal … by” names none",
)
# The kind of outcome that divides both by its amount.
RAPID_HEALING = "rapid-healing"


# Each may make more of a healer's roll, as magic does, and gives the levels that it then heals.
TREATMENTS: Hook[Callable[[Play, Character, Rolled, int], int]] = Hook()


def _healed(wounds: Iterable[Wound]) -> str:
    worst = max((wound.box for wound in wounds), default=None)
    if worst is None:
        return "unwounded"
    return "only scratched" if worst is Severity.SCRATCH else worst.label


def _set_track(
    play: Play, who: Character, wounds: Iterable[Wound], heals: str, topic: Hashable = None
) -> None:
    seen = known_wounds(play, who)
    refill(play, who, wounds)
    told = f"{who} heals {heals}, and is "
    players = told + _healed(known_wounds(play, who)) if seen else ""
    play.say(told + _healed(wounds_of(play, who)), "good", players=players, topic=topic)


def heal(play: Play, who: Character, levels: int) -> None:
    """Each wound falls from the level that it was dealt at. One that falls below Hurt is gone."""
    if wounds_of(play, who):
        how_much = "fully" if levels >= max(Severity) else plural(levels, "level")
        _set_track(play, who, _lowered(play, who, levels), how_much if levels else "any Scratches")
    if levels:
        DYING.end(play, who, quietly=False)


def _lowered(game: Game, who: Character, levels: int) -> list[Wound]:
    wounds = wounds_of(game, who)
    return [replace(w, dealt=Severity(w.dealt - levels)) for w in wounds if w.dealt - levels >= Severity.HURT]


def levels_healed(game: Game, who: Character, levels: int) -> int:
    """All the levels of wounds that healing by so many would take away."""
    return sum(w.dealt for w in wounds_of(game, who)) - sum(w.dealt for w in _lowered(game, who, levels))


def heal_one(play: Play, who: Character, worst: Severity, how: str = "") -> Severity | None:
    """Heal the worst wound that is no worse than this, if there is one, and give what it was."""
    wounds = wounds_of(play, who)
    wound = max((each for each in wounds if each.dealt <= worst), key=lambda each: each.dealt, default=None)
    if wound is None:
        return None
    wounds.remove(wound)
    _set_track(play, who, wounds, f"one {wound.dealt.label} wound{how}")
    return wound.dealt


@rules.event("healed-by-rest")
@record
class HealedByRest(Remark):
    who: int


def _mend(play: Play, timer: Timer) -> None:
    """A long rest is one line of the log, which counts every level."""
    who = character(play, timer.who)
    play.emit(HealedByRest(who.id))
    levels = plural(play.events.count(HealedByRest(who.id)), "level")
    _set_track(play, who, _lowered(play, who, 1), f"{levels} with rest", topic=("heal", who.id))
    DYING.end(play, who, quietly=False)


def _clear_scratches(play: Play, timer: Timer) -> None:
    who = character(play, timer.who)
    seen = any(w.dealt is Severity.SCRATCH for w in known_wounds(play, who))
    refill(play, who, (wound for wound in wounds_of(play, who) if wound.dealt > Severity.SCRATCH))
    play.say(f"{who}’s Scratches clear with rest", "good", players=None if seen else "")


MENDING = rules.add(ALARMS, Alarm("mending", _mend))
SCRATCHES = rules.add(ALARMS, Alarm("scratches", _clear_scratches))


def _rest_taken(game: Game, who: int, rest: HouseRule[int]) -> int:
    """The rest that this character needs, where the house rule gives what most do."""
    outcomes = (effect.outcome for effect in borne_by(game, character(game, who)) if effect.outcome)
    speed = max((outcome.amount for outcome in outcomes if outcome.kind == RAPID_HEALING), default=1)
    return ceil(game.rule(rest) / max(speed, 1))


def rest_to_heal(game: Game, who: Character) -> int:
    """The seconds of rest after which no wound is left, at the present rate of healing."""
    worst = max((wound.dealt for wound in wounds_of(game, who)), default=0)
    if worst < Severity.HURT:
        return sum(timer.due for timer in SCRATCHES.pending(game, who.id))
    next_level = sum(timer.due for timer in MENDING.pending(game, who.id))
    return next_level + (worst - Severity.HURT) * _rest_taken(game, who.id, HEALING_REST)


def _keep_timers(play: Play, who: int) -> None:
    dealt = {wound.dealt for wound in play[Tracks].of(who)}
    for alarm, rest, needed in (
        (SCRATCHES, SCRATCH_REST, Severity.SCRATCH in dealt),
        (MENDING, HEALING_REST, bool(dealt - {Severity.SCRATCH})),
    ):
        if needed:
            alarm.keep_running(play, who, _rest_taken(play, who, rest), "rest")
        else:
            alarm.cancel(play, who)


@rules.on(WoundTaken)
def _restart_healing_rest(play: Play, event: WoundTaken) -> None:
    """A new wound restarts the count. Otherwise six days in bed would heal it overnight."""
    # Nobody rests in a forecast.
    if play.unattended:
        return
    alarm = SCRATCHES if event.wound.dealt is Severity.SCRATCH else MENDING
    alarm.cancel(play, event.who)
    _keep_timers(play, event.who)


@rules.on(WoundsSet)
def _follow_the_track(play: Play, event: WoundsSet) -> None:
    _keep_timers(play, event.who)


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    due = [
        f"{what} after {spoken(timer.due, precision=2)} of rest"
        for alarm, what in ((SCRATCHES, "Scratches clear"), (MENDING, "a level heals"))
        for timer in alarm.pending(game, who.id)
    ]
    yield Detail("Mending", "; ".join(due))


def _patients(play: Play, who: Iterable[Character]) -> list[Character]:
    everyone = list(who)
    wounded = [each for each in everyone if wounds_of(play, each) or DYING.on(play, each)]
    if not wounded:
        raise NotAllowed(
            f"{names_with_verb(everyone, 'has', 'have')} no wounds to heal. Name someone who has."
        )
    return living(play, wounded)


@rules.verb("heal", Arg("who", WHO), Arg("levels", Number("LEVELS", highest=99)), examples=["heal Kara 1"])
def heal_levels(play: Play, who: Who, levels: int) -> None:
    """Lower each wound by so many levels. Hurt less one is healed, and Scratches go."""
    for each in _patients(play, who):
        heal(play, each, levels)
    play.report(healed=levels)


@rules.verb("heal", Arg("who", WHO), "all", examples=["heal Kara all"])
def heal_fully(play: Play, who: Who) -> None:
    """Heal every wound."""
    heal_levels(play, who, max(Severity))


def _levels_for(result: int) -> int:
    return min(max(result, FAIR), SUPERB) - FAIR


def _takes_casting_time(game: Game, healer: Character, skill: str) -> bool:
    return game[Fight].holds(healer.id) and is_supernatural(game, skill)


def _cures(game: Game, healer: Character, who: Character, skill: str = "") -> Iterator[tuple[float, Command]]:
    for action in offered_actions(game, healer):
        if action.relief and fold(action.name).startswith(fold(skill)):
            yield action.relief(who).wound, action.command(who)


def _ways_to_heal(game: Game, healer: Character, who: Character) -> Iterator[tuple[float, Command]]:
    """Each with the levels that it is likely to heal. Those that cost nothing come first."""
    for skill in (each.name for each in healer.traits if holds_one_of(each.name, game.rule(HEALING_SKILLS))):
        if _takes_casting_time(game, healer, skill):
            continue
        results = results_of(game, healer, skill).items()
        likely = sum(
            p * levels_healed(game, who, _levels_for(result)) for result, p in results if result >= GOOD
        )
        yield likely, command_for(game, treat, who=who, healer=healer, trait=skill)
    yield from _cures(game, healer, who)


def _is_a_secret(game: Game, way: Command) -> bool:
    return any(mentions(write(game, way), name) for name in still_hidden(game))


def _best_way(play: Play, healer: Character, who: Character, skill: str) -> Command:
    """An open line takes a spell or a power that was defined in secret only if there is no other way."""
    ways = _cures(play, healer, who, skill) if skill else _ways_to_heal(play, healer, who)
    best = max(
        ways, key=lambda way: (play.secret or not _is_a_secret(play, way[1]), round(way[0], 9)), default=None
    )
    if best is None:
        raise NotAllowed(
            f"{healer} has no skill, spell or power that heals, or lacks the mana. Name a trait to roll, "
            f"as in “heal {typable(who.name)} by {typable(healer.name)} First Aid”."
        )
    if not play.secret and _is_a_secret(play, best[1]):
        offer_secret(play, f"{healer} can heal only with a spell or a power that is still secret")
    return best[1]


@rules.verb(
    "heal",
    Arg("who", NAME),
    "by",
    Arg("healer", NAME, "HEALER"),
    Maybe(Arg("trait", TraitOf("healer"))),
    BONUS,
    examples=["heal Kara by Mira Herbs", "heal Kara by Mira"],
)
def treat(play: Play, who: Character, healer: Character, trait: str = "", bonus: int = 0) -> None:
    """Treat wounds with a roll, as of First Aid: Good heals one level, Great two, Superb three.

    With no trait, the healer uses whichever of their skills, spells and powers is likely to heal the most.
    """
    _patients(play, [who])
    if not trait or (_takes_casting_time(play, healer, trait) and any(_cures(play, healer, who, trait))):
        way = _best_way(play, healer, who, trait)
        args = {**way.args, "bonus": bonus} if bonus else way.args
        play.command = replace(play.command, verb=way.verb, args=args)
        way.verb.run(play, **args)
        return
    check_here(play, who)
    act(play, healer)
    check_rollable(play, healer, trait)
    rolled = roll(play, healer, trait, "healing", against=GOOD, extra=by_gm(bonus), why=f"healing {who}")
    levels = _levels_for(rolled.result)
    treats = f"{healer} treats their own wounds" if healer.id == who.id else f"{healer} treats {who}"
    play.say(treats if levels else f"{treats}, to no effect", "plain" if levels else "bad")
    explain(play, rolled)
    for treatment in play.offered(TREATMENTS):
        levels = treatment(play, healer, rolled, levels)
    report_roll(play, rolled, levels > 0)
    play.report(healed=levels)
    if levels:
        play.stakes.append(f"heals {plural(levels, 'level')}")
        heal(play, who, levels)


@rules.verb("fudge", Arg("who", NAME), "wound", examples=["fudge Kara wound"])
def lighten_wound(play: Play, who: Character) -> None:
    """Spend a Fudge Point to make the worst wound a level lighter. A Hurt becomes a Scratch."""
    wounds = wounds_of(play, who)
    if not wounds:
        raise NotAllowed(f"{who} has no wound to lighten. Name someone who has.")
    living(play, [who])
    place, worst = max(enumerate(wounds), key=lambda pair: (pair[1].box, pair[1].dealt, pair[0]))
    lighter = [replace(worst, dealt=Severity(worst.dealt - 1))] if worst.dealt > Severity.SCRATCH else []
    wounds[place : place + 1] = lighter
    if marked(refilled(play, who, wounds), worst.box) >= marked(wounds_of(play, who), worst.box):
        play.forbid(f"{who} has no lighter box open, and would stay {worst.box.label}.")
    with play.secretly(worst.secret):
        spend_fudge_point(play, who, "a lighter wound")
        refill(play, who, wounds)
        now = f"{who} is now "
        play.say(now + _healed(wounds_of(play, who)), "good", players=now + _healed(known_wounds(play, who)))
