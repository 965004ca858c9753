"""How a casting goes: its time, its rolls, backfire and fatigue, and the spell that it leaves."""

from collections.abc import Sequence

from fudge_rules.core.casting import begin_casting, rounds_to_wait
from fudge_rules.core.characters import Character, Roster, character, veiled
from fudge_rules.core.checks import Rolled, explain, report_roll, require_skill, roll
from fudge_rules.core.clock import take_time
from fudge_rules.core.conditions import act
from fudge_rules.core.durations import ROUND
from fudge_rules.core.effects import Effects, Spell, end_effect
from fudge_rules.core.fatigue import tire
from fudge_rules.core.levels import level_name
from fudge_rules.core.modifiers import Modifier
from fudge_rules.core.rolls import by_gm
from fudge_rules.core.spells import resist
from fudge_rules.core.timers import ALARMS, Alarm, Timer
from fudge_rules.core.traits import Role, aptitude
from fudge_rules.core.turn_order import mark_acted
from fudge_rules.engine.kinds import ON_OFF
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.text import listed, plural
from fudge_rules.systems.skill_magic.castings import Casting, CastingHeld, Held, held_as
from fudge_rules.systems.skill_magic.metamagic import hold_back
from fudge_rules.systems.skill_magic.skills import BIND_SPELL, TRIGGER_SPELL, note_magic_skill
from fudge_rules.systems.skill_magic.upkeep import keep_running

rules = Rules("skill-magic")

SLOWEST_ROUNDS = 4
COMPONENTS = rules.house_rule(
    "components", ON_OFF, False, "Whether a casting with no gesture, word or material is −1"
)


def _stages(casting: Casting) -> list[tuple[str, int]]:
    """Each skill that is cast, with its difficulty, in order."""
    trigger = [] if casting.trigger is None else [(TRIGGER_SPELL, casting.trigger)]
    return [
        *trigger,
        *[(BIND_SPELL, casting.difficulty)] * bool(casting.item),
        (casting.skill, casting.difficulty),
    ]


def _rounds(play: Play, caster: Character, stages: Sequence[tuple[str, int]]) -> int:
    """By the learned level, which wounds and modifiers do not touch."""
    to_spare = (max(aptitude(play, caster, skill).level - difficulty, 0) for skill, difficulty in stages)
    return sum(max(SLOWEST_ROUNDS - levels, 1) for levels in to_spare)


def start(play: Play, casting: Casting, *, now: bool) -> None:
    caster = character(play, casting.caster)
    act(play, caster)
    for skill, difficulty in _stages(casting):
        learned = require_skill(play, caster, skill)
        if learned.level < difficulty:
            play.forbid(
                f"{caster} knows {learned.name} at {level_name(play, learned.level)}, "
                f"which does not reach a difficulty of {level_name(play, difficulty)}."
            )
    note_magic_skill(play, caster, casting.skill)
    rounds = _rounds(play, caster, _stages(casting))
    if not now and (wait := rounds_to_wait(play, rounds)):
        effect = begin_casting(
            play,
            FINISH_CASTING,
            caster,
            casting.name,
            Spell(casting.skill, casting.difficulty, "casting"),
            wait,
        )
        play.emit(CastingHeld(Held(effect.id, casting)))
    else:
        play.notes += [plural(rounds, "round")] * (not now and "time" not in play.command.common)
        _resolve(play, casting, timed=not now)


def _finish(play: Play, timer: Timer) -> None:
    held, effect = held_as(play, timer.effect), play[Effects].get(timer.effect)
    assert held and effect
    end_effect(play, effect, quietly=True)
    mark_acted(play, character(play, effect.bearer))
    _resolve(play, held.casting, timed=False)


FINISH_CASTING = rules.add(ALARMS, Alarm("casting", _finish))


def _resolve(play: Play, casting: Casting, *, timed: bool) -> None:
    caster, stages = character(play, casting.caster), _stages(casting)
    extra = [*by_gm(casting.bonus), Modifier("no components", -(casting.bare and play.rule(COMPONENTS)))]
    rolls: list[Rolled] = []
    for skill, difficulty in stages:
        rolls.append(last := roll(play, caster, skill, "casting", against=difficulty, extra=extra))
        if last.fumbled or not last.success:
            break
    targets = filter(None, map(play[Roster].by_id.get, casting.targets))
    resists = [
        resist(play, target, casting.resisted_by or Role.WILL, casting.their_bonus) for target in targets
    ]
    sound = last.success and not last.fumbled
    affected = [each.throw.who for each in resists if sound and last.result >= each.result]
    success = sound and bool(affected or not resists)

    rounds = _rounds(play, caster, stages[: len(rolls)])
    if timed:
        take_time(play, rounds * play.rule(ROUND))
    _tell(play, casting, last, resists, affected, success=success)
    explain(play, *rolls, *resists, named=bool(resists))
    report_roll(play, last, success, min((each.result for each in resists), default=None))
    play.report(backfire=last.fumbled, rounds=rounds, **({"affected": affected} if resists else {}))
    if not success:
        play.stakes += ["backfire"] * last.fumbled
        tire(play, caster)
    elif ended := play[Effects].get(casting.ends):
        end_effect(play, ended)
    elif casting.held_back:
        hold_back(play, casting, last.result)
    else:
        keep_running(play, casting)


def _tell(
    play: Play, casting: Casting, last: Rolled, resists: list[Rolled], affected: list[str], *, success: bool
) -> None:
    caster = character(play, casting.caster)
    resisted = [each.throw.who for each in resists if each.throw.who not in affected]

    def wording(spell: str, stage: str) -> str:
        if last.fumbled:
            return f"{caster}’s {stage} backfires"
        if not last.success:
            return f"{caster}’s {stage} fails"
        resist_it = f"{listed(resisted)} {'resists' if len(resisted) == 1 else 'resist'}" * bool(resisted)
        if not success:
            return f"{resist_it} {caster}’s {spell}"
        return (
            f"{caster} casts {spell}"
            + f" on {listed(affected)}" * bool(affected)
            + f"; {resist_it}" * bool(resisted)
        )

    named = casting.skill if casting.name == casting.skill else f"{casting.name} ({casting.skill})"
    stage = named if last.trait == casting.skill else f"{last.trait} for {casting.name}"
    players = veiled(caster, wording("magic", "spell"))
    play.say(wording(named, stage), "magic" if success else "bad", players=players)
