"""How a weaving goes: its time, its roll, resistance and aim, and what it leaves behind."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from fudge_rules.core.characters import Character, character, players_text
from fudge_rules.core.checks import Rolled, explain, report_roll, roll
from fudge_rules.core.conditions import is_defenceless
from fudge_rules.core.durations import ROUND
from fudge_rules.core.effects import Spell
from fudge_rules.core.levels import level_name
from fudge_rules.core.magic.casting import begin_casting, finish_casting, rounds_to_wait, targets_present
from fudge_rules.core.magic.spells import resist
from fudge_rules.core.rolls.rolls import by_gm
from fudge_rules.core.sheets.roster import in_sight, names_of, names_with_verb
from fudge_rules.core.time.clock import take_time
from fudge_rules.core.timers import ALARMS, Alarm, Timer
from fudge_rules.core.traits import DODGE, Role
from fudge_rules.engine.kinds import Number
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.state import find_record
from fudge_rules.engine.wording import Tone
from fudge_rules.systems.four_by_five.designs import Design, factors_in_words
from fudge_rules.systems.four_by_five.ease import Ease, cost_in_words
from fudge_rules.systems.four_by_five.effects import take_effect
from fudge_rules.systems.four_by_five.weavings import Weaving, WeavingBegun, Weavings
from fudge_rules.systems.four_by_five.wizards import FINESSE, skill_on_sheet

rules = Rules("four-by-five")

WEAVE_ROUNDS = rules.house_rule(
    "weave-rounds", Number(highest=99), 1, "The rounds that a Four by Five spell takes"
)


@dataclass(eq=False, repr=False)
class _WeavingResult:
    cast: Rolled
    resists: dict[Character, Rolled] = field(default_factory=dict)
    finesse: Rolled | None = None
    dodges: list[Rolled] = field(default_factory=list)
    # Each target that the spell reaches, with the margin that its aim adds to damage.
    reached: dict[Character, int] = field(default_factory=dict)
    # It takes effect: on a target, if any was named.
    landed: bool = False

    @property
    def unmoved(self) -> list[Character]:
        return [target for target, rolled in self.resists.items() if rolled.result > self.cast.result]

    @property
    def success(self) -> bool:
        """A spell that is woven and then misses is still a success."""
        return self.cast.success and not (self.resists and len(self.unmoved) == len(self.resists))

    @property
    def rolls(self) -> list[Rolled]:
        return [
            rolled for rolled in (self.cast, *self.resists.values(), self.finesse, *self.dodges) if rolled
        ]


def start(play: Play, weaving: Weaving, ease: Ease, *, now: bool, changed_in_secret: bool) -> None:
    caster, design, rounds = character(play, weaving.caster), weaving.design, play.rule(WEAVE_ROUNDS)
    factors = ", ".join(factors_in_words(play, design))
    working = f"{factors}: ease {level_name(play, ease.level)}, {cost_in_words(design, ease)}"
    told = "" if changed_in_secret else players_text(caster)
    if not now and (wait := rounds_to_wait(play, rounds)):
        spell = Spell(design.skill, ease.level, "casting")
        effect = begin_casting(play, FINISH_WEAVING, caster, weaving.name, spell, rounds=wait)
        play.say(working, "detail", players=told)
        play.emit(WeavingBegun(replace(weaving, id=effect.id)))
        return
    outcome = _roll(play, weaving)
    if not now:
        take_time(play, rounds * play.rule(ROUND))
    _tell(play, weaving, outcome)
    play.say(working, "detail", players=told)
    _take_effect(play, weaving, outcome)


def _finish(play: Play, timer: Timer) -> None:
    weaving = find_record(play[Weavings].unfinished, timer.effect)
    assert weaving
    if finish_casting(play, timer, weaving.targets):
        outcome = _roll(play, weaving)
        _tell(play, weaving, outcome)
        _take_effect(play, weaving, outcome)


FINISH_WEAVING = rules.add(ALARMS, Alarm("weaving", _finish))


def _roll(play: Play, weaving: Weaving) -> _WeavingResult:
    caster, design = character(play, weaving.caster), weaving.design
    targets = targets_present(play, weaving.targets)
    skill = skill_on_sheet(caster, design.action, design.realm)
    outcome = _WeavingResult(
        roll(
            play,
            caster,
            skill,
            "casting",
            against=weaving.ease,
            extra=by_gm(weaving.bonus),
            why=f"weaving {weaving.name}",
            facing=targets if weaving.resisted else (),
        )
    )
    if weaving.resisted and design.aimed is None:
        for target in targets:
            outcome.resists[target] = resist(
                play,
                target,
                weaving.resisted_by or Role.WILL,
                weaving.their_bonus,
                caster=caster,
                spell=weaving.name,
            )
    if not outcome.success:
        return outcome
    if design.aimed is None:
        outcome.reached = {target: 0 for target in targets if target not in outcome.unmoved}
        outcome.landed = True
    else:
        _aim(play, weaving, outcome, difficulty_of_aim(design))
    return outcome


def difficulty_of_aim(design: Design) -> int:
    assert design.aimed is not None
    return design.aimed + 1 if design.pierce else design.aimed


def _aim(play: Play, weaving: Weaving, outcome: _WeavingResult, difficulty: int) -> None:
    """The margin is over the difficulty or the dodge, whichever is higher. A dodge that ties gets clear."""
    caster, targets = character(play, weaving.caster), targets_present(play, weaving.targets)
    outcome.finesse = finesse = roll(
        play,
        caster,
        FINESSE,
        "aim",
        against=difficulty,
        why=f"aiming {weaving.name}",
        facing=targets if weaving.resisted else (),
    )
    for target in targets:
        margin = finesse.margin
        if weaving.resisted and not is_defenceless(play, target):
            trait, extra = weaving.resisted_by or DODGE, by_gm(weaving.their_bonus)
            dodge = roll(
                play,
                target,
                trait,
                "dodge",
                extra=extra,
                tags=["defence"],
                why=f"dodging {weaving.name}",
                facing=[caster],
            )
            outcome.dodges.append(dodge)
            if dodge.result >= finesse.result:
                continue
            margin = min(margin, finesse.result - dodge.result)
        if finesse.success:
            outcome.reached[target] = margin
    outcome.landed = bool(outcome.reached) if targets else finesse.success


def _result(outcome: _WeavingResult, targets: Sequence[Character]) -> str:
    """What it did to these of its targets."""
    ids = {target.id for target in targets}
    reached, unmoved = (
        [each for each in some if each.id in ids] for some in (outcome.reached, outcome.unmoved)
    )
    result = f" on {names_of(reached)}" if reached else ""
    if outcome.cast.success and unmoved:
        result += f"; {names_with_verb(unmoved, 'resists', 'resist')}"
    if outcome.finesse:
        missed = [target for target in targets if target.id not in {each.id for each in reached}]
        if missed or not outcome.landed:
            result += f"; it misses {names_of(missed)}".rstrip()
    return result


def _tell(play: Play, weaving: Weaving, outcome: _WeavingResult) -> None:
    caster, targets = character(play, weaving.caster), targets_present(play, weaving.targets)
    does = f"{caster} {'weaves' if outcome.cast.success else 'fails to weave'}"
    tone: Tone = "magic" if outcome.landed else "bad"
    known = (
        f"{does} {weaving.name if caster.kind == 'pc' else 'a spell'}{_result(outcome, in_sight(targets))}"
    )
    play.say(f"{does} {weaving.name}{_result(outcome, targets)}", tone, players=known)


def _report(play: Play, outcome: _WeavingResult) -> None:
    weakest = min((rolled.result for rolled in outcome.resists.values()), default=None)
    report_roll(play, outcome.cast, outcome.success, weakest)
    if outcome.finesse:
        play.report(hit=outcome.landed)
        if not outcome.landed:
            play.stakes.append("miss")


def _take_effect(play: Play, weaving: Weaving, outcome: _WeavingResult) -> None:
    explain(play, *outcome.rolls)
    _report(play, outcome)
    if weaving.design.effect == "damage":
        play.report(damage=None, wound=None)
    if outcome.landed:
        take_effect(play, weaving, {target.id: margin for target, margin in outcome.reached.items()})
