"""Calling on a totem: fatigue, offence and atonement."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from fudge_rules.core.calendar import dated, next_sunrise
from fudge_rules.core.characters import SECRET_TOTEM, TOTEM, Character, Trait, character, players_text
from fudge_rules.core.checks import explain, report_roll, require_skill, roll
from fudge_rules.core.combat.fatigue import tire
from fudge_rules.core.conditions import CONDITIONS, Condition, act
from fudge_rules.core.effects import Effect, EffectEnded, Effects, Outcome, Spell, end_effect
from fudge_rules.core.levels import LEVEL, level_name
from fudge_rules.core.magic.casting import call_on_power, check_targets, count_as_attack
from fudge_rules.core.magic.spells import begin_spell
from fudge_rules.core.naming import NAME, WHO, Who
from fudge_rules.core.outcomes.catalog import outcomes_of
from fudge_rules.core.outcomes.syntax import DOES
from fudge_rules.core.outcomes.working import Working, harms
from fudge_rules.core.rolls.rolls import AGAINST, BONUS, by_gm
from fudge_rules.core.time.clock import take_time
from fudge_rules.core.view import DETAILS, ROW_KEYS, Detail, Move, Row
from fudge_rules.core.waits import declare_wait
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Maybe, option
from fudge_rules.engine.kinds import NAME_TEXT, Choice, Named, Reading, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.words import Phrase, typable
from fudge_rules.systems.shamans.terms import TOTEMIC_CHANNELING
from fudge_rules.systems.shamans.totemic.marks import mark_and_stun
from fudge_rules.systems.shamans.totemic.totems import powers_of, usual_outcomes

rules = Rules("shamans")

TIRELESS_MARGIN = 2
OFFENDING_MARGIN = -4
CHANNELED = "totem"
_ON = Maybe("on", Arg("targets", WHO))

# Its value is the difficulty that offended.
OFFENDED = rules.add(CONDITIONS, Condition("offended", "The totem will not answer until “atone” succeeds"))
ATONE = declare_wait(rules, "atone-wait", lambda who, _: f"{who} may atone")


def _powers(scope: Scope) -> Iterator[Choice[Trait]]:
    for power in powers_of(scope.game, TOTEM.of(scope.args["who"])):
        yield Choice(power.name, power, level_name(scope.game, power.level))


class _Power(Named[Trait]):
    """Says what is missing where there is no power to choose from."""

    def read(self, phrase: Phrase, scope: Scope) -> Reading[Trait] | None:
        who = scope.args["who"]
        if powers_of(scope.game, totem := TOTEM.of(who)) or LEVEL.read(phrase[:1], scope):
            return super().read(phrase, scope)
        if totem:
            raise NotAllowed(f"The {totem} totem has no powers yet. Say “totem {totem}: POWER LEVEL, …”.")
        raise NotAllowed(f"{who} has no totem. Add one with “set {who}: totem Wolf”.")


def _grant(
    play: Play, who: Character, power: Trait, outcomes: Sequence[Outcome], targets: Sequence[Character]
) -> None:
    # Where two shamans have the same power running, the second's name is numbered.
    same = re.compile(re.escape(power.name) + r"( [0-9]+)?")
    for old in play[Effects].caused_by(CHANNELED, who.id):
        if same.fullmatch(old.name):
            end_effect(play, old, quietly=True)
    spell = Spell(skill=f"{TOTEM.of(who)} totem".lstrip(), difficulty=power.level, mode="running")
    running = begin_spell(play, Effect(power.name, bearer=who.id, spell=spell, cause=CHANNELED))
    Working(play=play, caster=who, name=power.name, level=power.level, spell=running).apply(outcomes, targets)


def _offend(play: Play, who: Character, difficulty: int) -> None:
    play.say(f"{who}’s totem is offended", "bad")
    play.stakes.append("offence")
    OFFENDED.end(play, who)
    OFFENDED.begin(play, who, value=difficulty)
    ATONE.start(play, next_sunrise(play), who)


@rules.verb(
    "channel",
    Arg("who", NAME),
    Arg("power", _Power("POWER", "a power of their totem", _powers)),
    BONUS,
    _ON,
    options=[DOES],
    examples=["channel Ayla Claws"],
)
def channel(
    play: Play,
    who: Character,
    power: Trait,
    bonus: int = 0,
    targets: Who | None = None,
    does: tuple[Outcome, ...] | None = None,
) -> None:
    """Call on a power of the totem. It has its outcomes, and is listed with the spells, until it is dropped.

    It costs a level of fatigue unless it succeeds by 2. A failure marks the shaman for an hour and stuns for
    a round. A natural −4, or a failure by 4, offends the totem.
    """
    play.secret |= bool(SECRET_TOTEM.of(who))
    call_on_power(play, who)
    skill = require_skill(play, who, TOTEMIC_CHANNELING)
    outcomes = outcomes_of(play, power.name, usual_outcomes(power.name)) if does is None else does
    named = list(targets or ([] if harms(play, outcomes) else [who]))
    check_targets(play, who, skill.name, targets or ())
    if harms(play, outcomes):
        count_as_attack(play, who, named)
    if not TOTEM.of(who):
        play.forbid(f"{who} has no totem; add one with “set {who}: totem Wolf”.")
    if OFFENDED.on(play, who):
        play.forbid(f"{who}’s totem is offended; {ATONE.sentence(play, who) or f'try “atone {who}”'}.")
    rolled = roll(
        play,
        who,
        skill,
        "channeling",
        against=power.level,
        extra=by_gm(bonus),
        why=f"channeling {power.name}",
    )
    take_time(play, 0)
    verb = "channels" if rolled.success else "fails to channel"
    play.say(
        f"{who} {verb} {power.name}",
        "magic" if rolled.success else "bad",
        players=players_text(who, f"{who} {verb} a power"),
    )
    explain(play, rolled)
    report_roll(play, rolled, rolled.success)
    if rolled.success:
        _grant(play, who, power, outcomes, named)
    else:
        mark_and_stun(play, who)
    if rolled.margin < TIRELESS_MARGIN:
        tire(play, who)
    if rolled.fumbled or rolled.margin <= OFFENDING_MARGIN:
        _offend(play, who, power.level)


@rules.verb(
    "channel",
    Arg("who", NAME),
    Arg("difficulty", LEVEL),
    BONUS,
    _ON,
    options=[option("name", NAME_TEXT, "What to call the power"), DOES],
    examples=["channel Ayla Fair name=Thick fur", "channel Ayla Good name=Hide does=+1 to armour"],
)
def improvise(play: Play, who: Character, difficulty: int, name: str = "", **rest: Any) -> None:
    """Call on the totem for something that is not in its list, at a difficulty that you set."""
    channel(play, who, Trait(name or f"{TOTEM.of(who) or 'Totem'} power", difficulty), **rest)


@rules.verb("atone", Arg("who", NAME), BONUS, AGAINST, examples=["atone Ayla"])
def atone(play: Play, who: Character, bonus: int = 0, difficulty: int | None = None) -> None:
    """Ask a totem's pardon: one roll a day from the next sunrise, at the difficulty that offended."""
    offences = OFFENDED.effects(play, who)
    if not offences:
        raise NotAllowed(f"{who}’s totem is not offended. If it is, say “effect {who} offended”.")
    play.secret |= offences[0].secret
    act(play, who)
    skill = require_skill(play, who, TOTEMIC_CHANNELING)
    ATONE.check(play, who)
    against = offences[0].value if difficulty is None else difficulty
    rolled = roll(play, who, skill, "atonement", against=against, extra=by_gm(bonus))
    take_time(play, 0)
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
    if OFFENDED.matches(event.effect):
        ATONE.cancel(play, character(play, event.effect.bearer))


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    for offence in OFFENDED.effects(game, who):
        timer = ATONE.timer(game, who)
        when = f"from {dated(timer.due, game)}" if timer else "now"
        yield Detail("May atone", f"{when}, against {level_name(game, offence.value)}")


@rules.hook(ROW_KEYS)
def _keys(game: Game, row: Row) -> Iterator[Move]:
    who = character(game, row.who)
    if row.pane == "party" and who.trait(TOTEMIC_CHANNELING):
        verb = "atone" if OFFENDED.on(game, who) else "channel"
        yield Move(verb.title(), f"{verb} {typable(who.name)} ", "t")
