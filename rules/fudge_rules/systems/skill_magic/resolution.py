"""How a casting goes: its time, its rolls, backfire and fatigue, and the spell that it leaves."""

from collections.abc import Sequence

from fudge_rules.core.characters import Character, character
from fudge_rules.core.checks import Rolled, explain, learned, report_roll, require_skill, roll
from fudge_rules.core.combat.fatigue import tire
from fudge_rules.core.durations import ROUND
from fudge_rules.core.effects import Effects, Spell, end_effect
from fudge_rules.core.levels import level_name
from fudge_rules.core.magic.casting import (
    begin_casting,
    call_on_power,
    finish_casting,
    rounds_to_wait,
    targets_present,
)
from fudge_rules.core.magic.spells import resist
from fudge_rules.core.modifiers import Modifier
from fudge_rules.core.rolls.rolls import by_gm
from fudge_rules.core.sheets.roster import in_sight, names_of, names_with_verb
from fudge_rules.core.time.clock import take_time
from fudge_rules.core.timers import ALARMS, Alarm, Timer
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import ON_OFF
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.text import plural
from fudge_rules.systems.skill_magic.castings import Casting, CastingHeld, Held, held_as
from fudge_rules.systems.skill_magic.metamagic import keep_waiting
from fudge_rules.systems.skill_magic.outcomes import resistance_to
from fudge_rules.systems.skill_magic.skills import BIND_SPELL, DISPEL_MAGIC, TRIGGER_SPELL, note_magic_skill
from fudge_rules.systems.skill_magic.upkeep import take_effect

rules = Rules("skill-magic")

SLOWEST_ROUNDS = 4
# What the players read in place of a foe's skill.
_UNNAMED = "spell"
COMPONENTS = rules.house_rule(
    "components", ON_OFF, False, "Whether a casting with no gesture, word or material is −1"
)


@record
class _Stage:
    """One skill that is cast. A trigger and a binding each add one."""

    skill: str
    difficulty: int


@record
class _CastingResult:
    # The caster's rolls, up to the first that failed.
    rolls: Sequence[Rolled]
    resists: dict[Character, Rolled]
    willing: Sequence[Character] = ()

    @property
    def last(self) -> Rolled:
        return self.rolls[-1]

    @property
    def affected(self) -> list[Character]:
        if not _works(self.last):
            return []
        beaten = (target for target, rolled in self.resists.items() if self.last.result >= rolled.result)
        return [*self.willing, *beaten]

    @property
    def success(self) -> bool:
        return bool(self.affected) if self.resists else _works(self.last)


def _works(rolled: Rolled) -> bool:
    return rolled.success and not rolled.fumbled


def _stages(casting: Casting) -> list[_Stage]:
    stages = []
    if casting.trigger is not None:
        stages.append(_Stage(TRIGGER_SPELL, casting.trigger))
    if casting.item:
        stages.append(_Stage(BIND_SPELL, casting.difficulty))
    return [*stages, _Stage(casting.skill, casting.difficulty)]


def rounds_to_cast(game: Game, caster: Character, skill: str, difficulty: int) -> int:
    to_spare = max(learned(game, caster, skill).level - difficulty, 0)
    return max(SLOWEST_ROUNDS - to_spare, 1)


def _rounds(game: Game, caster: Character, stages: Sequence[_Stage]) -> int:
    return sum(rounds_to_cast(game, caster, stage.skill, stage.difficulty) for stage in stages)


def _check_learned(play: Play, caster: Character, stage: _Stage) -> None:
    require_skill(play, caster, stage.skill)
    known = learned(play, caster, stage.skill)
    if known.level < stage.difficulty:
        play.forbid(
            f"{caster} knows {known.name} at {level_name(play, known.level)}, "
            f"which does not reach a difficulty of {level_name(play, stage.difficulty)}."
        )


def start(play: Play, casting: Casting, *, now: bool) -> None:
    caster, stages = character(play, casting.caster), _stages(casting)
    call_on_power(play, caster)
    for stage in stages:
        _check_learned(play, caster, stage)
    note_magic_skill(play, caster, casting.skill)
    rounds = _rounds(play, caster, stages)
    if not now and (wait := rounds_to_wait(play, rounds)):
        spell = Spell(casting.skill, casting.difficulty, "casting")
        effect = begin_casting(play, FINISH_CASTING, caster, casting.name, spell, rounds=wait)
        play.emit(CastingHeld(Held(effect.id, casting)))
        return
    if not now and "time" not in play.command.common:
        play.notes.append(plural(rounds, "round"))
    _resolve(play, casting, timed=not now)


def _finish(play: Play, timer: Timer) -> None:
    held = held_as(play, timer.effect)
    assert held
    ends = held.casting.ends
    is_ended = bool(ends) and play[Effects].get(ends) is None
    if finish_casting(play, timer, () if ends else held.casting.targets, target_gone=is_ended):
        _resolve(play, held.casting, timed=False)


FINISH_CASTING = rules.add(ALARMS, Alarm("casting", _finish))


def _roll(play: Play, caster: Character, casting: Casting) -> _CastingResult:
    extra = by_gm(casting.bonus)
    if casting.bare and play.rule(COMPONENTS):
        extra = [*extra, Modifier("no components", -1)]
    rolls, targets = [], targets_present(play, casting.targets)
    why, foes = f"casting {casting.name}", () if casting.willing else targets
    for stage in _stages(casting):
        rolls.append(
            roll(
                play,
                caster,
                stage.skill,
                "casting",
                against=stage.difficulty,
                extra=extra,
                why=why,
                facing=foes,
            )
        )
        if not _works(rolls[-1]):
            break
    trait = casting.resisted_by or resistance_to(casting.skill)
    if casting.willing:
        return _CastingResult(rolls, {}, willing=targets)
    return _CastingResult(
        rolls,
        {
            target: resist(play, target, trait, casting.their_bonus, caster=caster, spell=casting.name)
            for target in targets
        },
    )


def _resolve(play: Play, casting: Casting, *, timed: bool) -> None:
    caster = character(play, casting.caster)
    outcome = _roll(play, caster, casting)
    rounds = _rounds(play, caster, _stages(casting)[: len(outcome.rolls)])
    if timed:
        take_time(play, rounds * play.rule(ROUND))
    _tell(play, casting, outcome)
    _report(play, outcome, rounds)
    if not outcome.success:
        tire(play, caster)
    elif ended := play[Effects].get(casting.ends):
        end_effect(play, ended)
    elif casting.held_back:
        keep_waiting(play, casting, outcome.last.result)
    else:
        take_effect(play, casting, targets_present(play, (target.id for target in outcome.affected)))


def _report(play: Play, outcome: _CastingResult, rounds: int) -> None:
    weakest = min((rolled.result for rolled in outcome.resists.values()), default=None)
    report_roll(play, outcome.last, outcome.success, weakest)
    play.report(backfire=outcome.last.fumbled, rounds=rounds)
    if outcome.resists:
        play.report(affected=[target.name for target in outcome.affected])
    if outcome.last.fumbled:
        play.stakes.append("backfire")


def _title(casting: Casting, outcome: _CastingResult) -> str:
    """What the log calls the spell, or the stage of it that failed."""
    if len(outcome.rolls) < len(_stages(casting)):
        return f"{outcome.last.trait} for {casting.name}"
    title = casting.skill if casting.name == casting.skill else f"{casting.name} ({casting.skill})"
    return f"{title} in reverse" if casting.ends and casting.skill != DISPEL_MAGIC else title


def _headline(caster: Character, outcome: _CastingResult, spell: str, named: Sequence[Character]) -> str:
    if outcome.last.fumbled:
        return f"{caster}’s {spell} backfires"
    if not outcome.last.success:
        return f"{caster}’s {spell} fails"
    unmoved = [target for target in outcome.resists if target in named and target not in outcome.affected]
    if not outcome.success:
        return f"{names_with_verb(unmoved, 'resists', 'resist')} {caster}’s {spell}"
    casts = f"{caster} casts {'a spell' if spell == _UNNAMED else spell}"
    if affected := [target for target in outcome.affected if target in named]:
        casts += f" on {names_of(affected)}"
    return f"{casts}; {names_with_verb(unmoved, 'resists', 'resist')}" if unmoved else casts


def _tell(play: Play, casting: Casting, outcome: _CastingResult) -> None:
    caster, title = character(play, casting.caster), _title(casting, outcome)
    targets = [*outcome.affected, *outcome.resists]
    # The spell that it goes against may be one that the players know nothing of.
    players = _headline(caster, outcome, title if caster.kind == "pc" else _UNNAMED, in_sight(targets))
    if ended := play[Effects].get(casting.ends):
        title += f" against {ended.name}"
    play.say(
        _headline(caster, outcome, title, targets), "magic" if outcome.success else "bad", players=players
    )
    explain(play, *outcome.rolls, *outcome.resists.values())
