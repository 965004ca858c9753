"""`weave`: casting a Four by Five spell."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Unpack

from fudge_rules.core.casting import begin_casting, rounds_to_wait
from fudge_rules.core.characters import Character, Roster, character, veiled
from fudge_rules.core.checks import Rolled, explain, report_roll, require_skill, roll
from fudge_rules.core.clock import take_time
from fudge_rules.core.conditions import act, is_defenceless
from fudge_rules.core.durations import ROUND
from fudge_rules.core.effects import EffectEnded, Effects, Spell, end_effect
from fudge_rules.core.levels import level_name
from fudge_rules.core.naming import NAME, WHO, TraitOf, Who
from fudge_rules.core.rolls import BONUS, by_gm
from fudge_rules.core.roster import names_of
from fudge_rules.core.spells import resist
from fudge_rules.core.timers import ALARMS, Alarm, Timer
from fudge_rules.core.traits import DODGE, Role
from fudge_rules.core.turn_order import mark_acted
from fudge_rules.core.view import ROW_KEYS, Move, Row
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Maybe, option
from fudge_rules.engine.kinds import MODIFIER, NAME_TEXT, Number
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.state import Event, State, find_record, with_record, without_record
from fudge_rules.engine.words import typable
from fudge_rules.systems.four_by_five.designs import (
    EFFECT_OPTIONS,
    FACTOR_OPTIONS,
    SKILL,
    Design,
    Given,
    check_effect,
    checked_ease,
    cost_in_words,
    factors_in_words,
    redesigned,
)
from fudge_rules.systems.four_by_five.effects import blast, lasts, set_running
from fudge_rules.systems.four_by_five.factors import damage_of
from fudge_rules.systems.four_by_five.spellbook import PAGE, Page
from fudge_rules.systems.four_by_five.wizards import (
    FINESSE,
    check_legendary,
    mana_of,
    pool_of,
    set_mana,
    skill_on_sheet,
)

rules = Rules("four-by-five")

WEAVE_ROUNDS = rules.house_rule(
    "weave-rounds", Number(highest=99), 1, "The rounds that a Four by Five spell takes"
)


@dataclass(frozen=True)
class Weaving:
    caster: int
    name: str
    design: Design
    ease: int
    bonus: int = 0
    targets: tuple[int, ...] = ()
    resisted: bool = False
    resisted_by: str = ""
    their_bonus: int = 0
    # Its casting in progress, where it has one.
    id: int = 0


@rules.slice("weavings")
@dataclass(frozen=True)
class Weavings:
    unfinished: tuple[Weaving, ...] = ()


@rules.event("weaving-begun")
@dataclass(frozen=True)
class WeavingBegun(Event):
    weaving: Weaving

    def evolve(self, state: State) -> State:
        return state.put(Weavings(with_record(state[Weavings].unfinished, self.weaving)))


@rules.event("weaving-ended")
@dataclass(frozen=True)
class WeavingEnded(Event):
    effect: int

    def evolve(self, state: State) -> State:
        return state.put(Weavings(without_record(state[Weavings].unfinished, self.effect)))


_TARGETS = (
    BONUS,
    Maybe("on", Arg("targets", WHO)),
    Maybe(
        "vs",
        Arg("resisting", WHO),
        Maybe(Arg("resisted_by", TraitOf("resisting"))),
        Maybe(Arg("their_bonus", MODIFIER)),
    ),
)
_OPTIONS = (*FACTOR_OPTIONS, *EFFECT_OPTIONS, option("name", NAME_TEXT, "What to call it in the panes"))


@rules.verb(
    "weave",
    Arg("caster", NAME),
    Arg("page", PAGE),
    *_TARGETS,
    options=_OPTIONS,
    examples=["weave Ana Might on Kara", "weave Ana Feeble Arm vs Orc Health"],
)
def weave_from_book(
    play: Play,
    caster: Character,
    page: Page,
    bonus: int = 0,
    targets: Who | None = None,
    resisting: Who | None = None,
    resisted_by: str = "",
    their_bonus: int = 0,
    name: str = "",
    **given: Unpack[Given],
) -> None:
    """Cast a Four by Five spell from the spellbook, changing any factor that you give.

    With `vs` in place of `on` the target resists, and a tie goes to the caster; or, if the spell is aimed,
    dodges. The mana is spent whether it works or not.
    """
    if targets and resisting:
        raise Malformed("A target is willing or resists. Give “on” or “vs”, not both.")
    design = redesigned(play, page.design, given)
    check_effect(design)
    ease = checked_ease(play, design)
    act(play, caster)
    require_skill(play, caster, skill_on_sheet(caster, design.action, design.realm))
    check_legendary(play, caster, ease.level)
    if mana_of(caster) < ease.mana:
        fix = "rest brings it back" if pool_of(caster) else f"give some with “set {caster}: talent 3”"
        play.forbid(f"That costs {ease.mana} mana, and {caster} has {mana_of(caster)}; {fix}.")
    set_mana(play, caster, mana_of(caster) - ease.mana)
    play.report(ease=ease.level, mana=ease.mana, surcharge=ease.surcharge)
    play.notes.append(f"{ease.mana} mana")

    named = targets or resisting or [caster] * _is_for_oneself(design)
    weaving = Weaving(
        caster.id,
        name or page.name,
        design,
        ease.level,
        bonus,
        tuple(who.id for who in named),
        bool(resisting),
        resisted_by,
        their_bonus,
    )
    factors = ", ".join(factors_in_words(play, design))
    working = f"{factors}: ease {level_name(play, ease.level)}, {cost_in_words(design, ease)}"
    if wait := rounds_to_wait(play, play.rule(WEAVE_ROUNDS)):
        effect = begin_casting(
            play,
            FINISH_WEAVING,
            caster,
            weaving.name,
            Spell(design.skill, ease.level, "casting"),
            rounds=wait,
        )
        play.say(working, "detail", players=veiled(caster))
        play.emit(WeavingBegun(replace(weaving, id=effect.id)))
    else:
        _resolve(play, weaving, working)


@rules.verb(
    "weave",
    Arg("caster", NAME),
    *SKILL,
    *_TARGETS,
    options=_OPTIONS,
    examples=[
        "weave Ana Enhance Body power=Good duration=10m on Kara trait=Strength",
        "weave Ana Control Energy power=Great range=40m on Orc damage aimed=Fair",
    ],
)
def weave(play: Play, caster: Character, action: str, realm: str, **rest: Any) -> None:
    """Cast a Four by Five spell made up on the spot. The spell builder writes this line for you."""
    design = Design(action, realm)
    weave_from_book(play, caster, Page(skill_on_sheet(caster, action, realm), design), **rest)


def _is_for_oneself(design: Design) -> bool:
    """With no target named, a boost of body or mind is the caster's own."""
    return (
        design.effect in ("trait", "scale")
        and design.action == "Enhance"
        and design.realm in ("Body", "Mind")
    )


def _finish(play: Play, timer: Timer) -> None:
    weaving, effect = find_record(play[Weavings].unfinished, timer.effect), play[Effects].get(timer.effect)
    assert weaving and effect
    end_effect(play, effect, quietly=True)
    mark_acted(play, character(play, weaving.caster))
    _resolve(play, weaving)


FINISH_WEAVING = rules.add(ALARMS, Alarm("weaving", _finish))


@rules.on(EffectEnded)
def _forget(play: Play, event: EffectEnded) -> None:
    if find_record(play[Weavings].unfinished, event.effect.id):
        play.emit(WeavingEnded(event.effect.id))


def _resolve(play: Play, weaving: Weaving, working: str = "") -> None:
    caster, design = character(play, weaving.caster), weaving.design
    targets = [who for who in map(play[Roster].by_id.get, weaving.targets) if who]
    skill = skill_on_sheet(caster, design.action, design.realm)
    cast = roll(play, caster, skill, "casting", against=weaving.ease, extra=by_gm(weaving.bonus))
    resisting = targets if weaving.resisted and design.aimed is None else []
    resists = [resist(play, who, weaving.resisted_by or Role.WILL, weaving.their_bonus) for who in resisting]
    unmoved = [who for who, rolled in zip(resisting, resists, strict=True) if rolled.result > cast.result]
    margins = {who: 0 for who in targets if cast.success and who not in unmoved}
    success = cast.success and bool(margins or not targets)
    aiming: list[Rolled] = []
    if success and design.aimed is not None:
        aiming, margins = _aim(play, weaving, caster, targets, design.aimed + design.pierce)
    if not weaving.id:
        take_time(play, play.rule(WEAVE_ROUNDS) * play.rule(ROUND))

    missed = [who for who in targets if aiming and who not in margins]
    outcome = f" on {names_of(margins)}" * bool(margins)
    outcome += f"; resisted by {names_of(unmoved)}" * bool(unmoved and cast.success)
    outcome += f"; it misses {names_of(missed)}".rstrip() * bool(missed or (aiming and not aiming[0].success))
    verb = "weaves" if cast.success else "fails to weave"
    play.say(
        f"{caster} {verb} {weaving.name}{outcome}",
        "magic" if success else "bad",
        players=veiled(caster, f"{caster} {verb} a spell{outcome}"),
    )
    if working:
        play.say(working, "detail", players=veiled(caster))
    explain(play, cast, *resists, *aiming, named=bool(resists) or len(aiming) > 1)
    report_roll(play, cast, success, min((rolled.result for rolled in resists), default=None))

    landed = bool(margins) if targets else success and all(rolled.success for rolled in aiming)
    if aiming:
        play.report(hit=landed)
        play.stakes += ["miss"] * (not landed)
    if design.effect == "damage":
        blasts = [blast(play, caster, design, who, margin) for who, margin in margins.items()]
        play.report(**(blasts[0] if blasts else {"damage": None, "wound": None}))
        if landed and not targets:
            play.say(f"Its offensive factor is +{damage_of(design.power)}", "detail", players="")
    if landed and lasts(design):
        set_running(play, caster, weaving.name, design, weaving.ease, list(margins))


def _aim(
    play: Play, weaving: Weaving, caster: Character, targets: list[Character], difficulty: int
) -> tuple[list[Rolled], dict[Character, int]]:
    """The Finesse roll and any dodges, and the margin on each target that is hit."""
    rolls = [finesse := roll(play, caster, FINESSE, "aim", against=difficulty)]
    margins = {}
    for who in targets:
        margin, dodged = finesse.margin, False
        if weaving.resisted and not is_defenceless(play, who):
            extra = by_gm(weaving.their_bonus)
            rolls.append(
                dodge := roll(play, who, weaving.resisted_by or DODGE, "dodge", extra=extra, tags=["defence"])
            )
            margin, dodged = min(margin, finesse.result - dodge.result), dodge.result >= finesse.result
        if finesse.success and not dodged:
            margins[who] = margin
    return rolls, margins


@rules.hook(ROW_KEYS)
def _keys(game: Game, row: Row) -> Iterator[Move]:
    who = character(game, row.who)
    if pool_of(who):
        yield Move("Weave", f"weave {typable(who.name)} ", "v")
