"""Calling on a totem: fatigue, marks, offence and atonement."""

from collections.abc import Iterator

from fudge_rules.core.calendar import next_sunrise
from fudge_rules.core.characters import TOTEM, Character, Roster, Stat, Trait, character, veiled
from fudge_rules.core.checks import explain, report_roll, require_skill, roll
from fudge_rules.core.clock import take_time
from fudge_rules.core.conditions import CONDITIONS, Condition, act
from fudge_rules.core.damage import stun
from fudge_rules.core.durations import HOUR, Duration
from fudge_rules.core.effects import Effect, EffectEnded, Spell, end_effect, time_left
from fudge_rules.core.fatigue import tire
from fudge_rules.core.levels import LEVEL, level_name
from fudge_rules.core.naming import NAME
from fudge_rules.core.rolls import BONUS, by_gm
from fudge_rules.core.spells import begin_spell, spells
from fudge_rules.core.view import PANELS, ROW_KEYS, Move, Panel, Row, Span
from fudge_rules.core.waits import declare_wait
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, option
from fudge_rules.engine.kinds import NAME_TEXT, Choice, Named, Scope, one_of
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.wording import Audience
from fudge_rules.engine.words import typable
from fudge_rules.systems.shamans.terms import TOTEMIC_CHANNELING
from fudge_rules.systems.shamans.totems import powers_of

rules = Rules("shamans")

TIRELESS_MARGIN = 2
OFFENDING_MARGIN = -4

MARKED = rules.add(CONDITIONS, Condition("marked", "Shows some feature of the totem"))
# Its value is the difficulty that offended.
OFFENDED = rules.add(CONDITIONS, Condition("offended", "The totem will not answer until “atone” succeeds"))
MARK_IN_QUESTION = Stat("mark-in-question", 0)
ATONE = declare_wait(rules, "atone-wait", lambda who, _: f"{who} may atone")


def _powers(scope: Scope) -> Iterator[Choice[Trait]]:
    for power in powers_of(scope.game, TOTEM.of(scope.args["who"])):
        yield Choice(power.name, power, level_name(scope.game, power.level))


@rules.verb(
    "channel",
    Arg("who", NAME),
    Arg("power", Named("POWER", "a power of their totem", _powers)),
    BONUS,
    examples=["channel Ayla Claws"],
)
def channel(play: Play, who: Character, power: Trait, bonus: int = 0) -> None:
    """Call on a power of the totem. It is listed with the running spells until it is dropped.

    It costs a level of fatigue unless it succeeds by 2. A failure marks the shaman for an hour and stuns for
    a round. A natural −4, or a failure by 4, offends the totem.
    """
    act(play, who)
    skill = require_skill(play, who, TOTEMIC_CHANNELING)
    if not TOTEM.of(who):
        play.forbid(f"{who} has no totem; add one with “set {who}: totem Wolf”.")
    if OFFENDED.on(play, who):
        play.forbid(f"{who}’s totem is offended; {ATONE.sentence(play, who) or f'try “atone {who}”'}.")
    rolled = roll(play, who, skill, "channeling", against=power.level, extra=by_gm(bonus))
    take_time(play, 0)
    verb = "channels" if rolled.success else "fails to channel"
    play.say(
        f"{who} {verb} {power.name}",
        "magic" if rolled.success else "bad",
        players=veiled(who, f"{who} {verb} a power"),
    )
    explain(play, rolled)
    report_roll(play, rolled, rolled.success)
    if rolled.success:
        for old in spells(play, who, "running"):
            if old.name == power.name:
                end_effect(play, old, quietly=True)
        begin_spell(
            play, Effect(power.name, who.id, spell=Spell(f"{TOTEM.of(who)} totem", power.level, "running"))
        )
    else:
        _mark(play, who)
    if rolled.margin < TIRELESS_MARGIN:
        tire(play, who)
    if rolled.fumbled or rolled.margin <= OFFENDING_MARGIN:
        play.say(f"{who}’s totem is offended", "bad")
        play.stakes.append("offence")
        OFFENDED.end(play, who)
        OFFENDED.begin(play, who, value=power.level)
        ATONE.start(play, next_sunrise(play), who)


@rules.verb(
    "channel",
    Arg("who", NAME),
    Arg("difficulty", LEVEL),
    BONUS,
    options=[option("name", NAME_TEXT, "What to call the power")],
    examples=["channel Ayla Fair name=Thick fur"],
)
def improvise(play: Play, who: Character, difficulty: int, bonus: int = 0, name: str = "") -> None:
    """Call on the totem for something that is not in its list, at a difficulty that you set."""
    channel(play, who, Trait(name or f"{TOTEM.of(who) or 'Totem'} power", difficulty), bonus)


def _mark(play: Play, who: Character) -> None:
    marks = MARKED.effects(play, who)
    for_good = any(not time_left(play, mark) for mark in marks)
    play.say(
        f"{who} is {'' if for_good else 'marked by the totem for an hour, and '}stunned for a round", "bad"
    )
    stun(play, who, 1)
    if not for_good:
        MARKED.end(play, who)
        MARKED.begin(play, who, Duration(HOUR))
        if marks:
            MARK_IN_QUESTION.set(play, who, 1)
            play.alert(f"{who} failed while marked. Say “mark {who} permanent”, or “mark {who} fades”")


@rules.verb(
    "mark",
    Arg("who", NAME),
    Arg("fate", one_of("permanent|fades", "permanent", "fades")),
    examples=["mark Ayla permanent"],
)
def mark(play: Play, who: Character, fate: str) -> None:
    """Decide whether the totem's mark stays for good, after a second failure while marked."""
    if fate == "permanent":
        play.say(f"{who} bears the totem’s mark for good", "bad")
        MARKED.end(play, who)
        MARKED.begin(play, who)
    elif MARK_IN_QUESTION.of(who):
        play.say(f"{who}’s mark will fade")
    else:
        raise NotAllowed(f"{who}’s mark is not in question. To take one off, say “end {who} marked”.")
    MARK_IN_QUESTION.set(play, who, 0)


@rules.verb("atone", Arg("who", NAME), BONUS, examples=["atone Ayla"])
def atone(play: Play, who: Character, bonus: int = 0) -> None:
    """Ask a totem's pardon: one roll a day from the next sunrise, at the difficulty that offended."""
    offences = OFFENDED.effects(play, who)
    if not offences:
        raise NotAllowed(f"{who}’s totem is not offended.")
    act(play, who)
    skill = require_skill(play, who, TOTEMIC_CHANNELING)
    ATONE.check(play, who)
    rolled = roll(play, who, skill, "atonement", against=offences[0].value, extra=by_gm(bonus))
    play.say(
        f"{who}’s totem {'forgives' if rolled.success else 'will not listen'}",
        "good" if rolled.success else "bad",
    )
    explain(play, rolled)
    report_roll(play, rolled, rolled.success)
    if rolled.success:
        OFFENDED.end(play, who)
    else:
        ATONE.start(play, next_sunrise(play), who)


@rules.on(EffectEnded)
def _nothing_to_atone_for(play: Play, event: EffectEnded) -> None:
    if event.effect.condition and event.effect.name == OFFENDED.name:
        ATONE.cancel(play, character(play, event.effect.bearer))


@rules.hook(PANELS)
def _questions(game: Game, audience: Audience) -> Iterator[Panel]:
    for who in filter(MARK_IN_QUESTION.of, game[Roster].characters):
        name = typable(who.name)
        choices = (Move("It is permanent", f"mark {name} permanent"), Move("It fades", f"mark {name} fades"))
        lines = (Span("A second failure while marked.", "warn"),)
        yield Panel(f"Does {who} keep the totem’s mark?", lines, choices, who=(who.id,), secret=True)


@rules.hook(ROW_KEYS)
def _keys(game: Game, row: Row) -> Iterator[Move]:
    who = character(game, row.who)
    if row.pane == "party" and who.trait(TOTEMIC_CHANNELING):
        verb = "atone" if OFFENDED.on(game, who) else "channel"
        yield Move(verb.title(), f"{verb} {typable(who.name)} ", "t")
