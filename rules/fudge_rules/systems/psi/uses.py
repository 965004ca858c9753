"""The general rule for any psi skill: on a success, the effect is PSI plus the margin."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace

from fudge_rules.core.characters import Character, character, veiled
from fudge_rules.core.checks import Rolled, explain, report_roll, roll
from fudge_rules.core.conditions import is_defenceless
from fudge_rules.core.effects import Effect, EffectEnded, Effects, Spell, SpellMode, begin_effect, end_effect
from fudge_rules.core.levels import FAIR, POOR, level_name
from fudge_rules.core.modifiers import Modifier, current_level
from fudge_rules.core.rolls import by_gm
from fudge_rules.core.spells import begin_spell
from fudge_rules.core.traits import DODGE, TERMS, Role, Term
from fudge_rules.engine.manifest import Hook, Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.text import fold

rules = Rules("psi")

PSI = "PSI"
# The cause of an effect that a running power holds on someone. The power ends with the last of them.
HOLD = "psi-hold"


@dataclass
class Use:
    """One use of a power, as the GM gave it."""

    play: Play
    who: Character
    skill: str
    bonus: int = 0
    difficulty: int | None = None
    targets: tuple[Character, ...] = ()
    partner: Character | None = None
    name: str = ""
    trait: str = ""
    damage: bool = False
    touch: bool = False
    _effects: dict[str, int | None] = field(default_factory=dict)

    def roll(self, *extra: Modifier, against: int | None = None, rolling: str = "") -> Rolled:
        return roll(
            self.play,
            self.who,
            rolling or self.skill,
            "psi",
            against=against,
            extra=[*by_gm(self.bonus), *extra],
        )

    def tell(self, success: bool, on: str = "", result: str = "") -> None:
        does = "uses" if success else "fails with"
        told = f"{self.who} {does} {self.skill}{on}"
        players = told + result if self.who.kind == "pc" else f"{self.who} {does} psi{on}"
        self.play.say(told + result, "magic" if success else "bad", players=veiled(self.who, players))

    def _effect(self, margin: int) -> int:
        return current_level(self.play, self.who, PSI) + margin

    def _tell_effect(self, effect: int | None, on: str = "") -> None:
        self.tell(
            effect is not None, on, "" if effect is None else f": effect {level_name(self.play, effect)}"
        )

    def unopposed(self, usual: int = FAIR, *, rolling: str = "") -> tuple[Rolled, int | None]:
        """A tie succeeds. Gives the roll and the effect."""
        rolled = self.roll(against=usual if self.difficulty is None else self.difficulty, rolling=rolling)
        effect = self._effect(rolled.margin) if rolled.success else None
        self._tell_effect(effect)
        explain(self.play, rolled)
        report_roll(self.play, rolled, rolled.success)
        self.play.report(effect=effect)
        return rolled, effect

    def opposed(
        self,
        resisted_by: str | Role,
        *,
        ours: Iterable[Modifier] = (),
        theirs: Iterable[Modifier] = (),
        spread: int = 0,
        afresh: bool = False,
    ) -> Iterator[tuple[Character, int]]:
        """Each target who is beaten, with the effect less `spread`. A tie fails.

        One roll serves for all unless `afresh`. It yields between targets, to keep each one's rolls together.
        """
        play, dodging = self.play, fold(str(resisted_by)) == fold(DODGE)
        attempt: Rolled | None = None
        for target in self.targets:
            shown = [attempt := self.roll(*ours)] if afresh or attempt is None else []
            against = POOR
            if not (dodging and is_defenceless(play, target)):
                shown.append(
                    roll(play, target, resisted_by, "resisting psi", extra=theirs, tags=["defence"] * dodging)
                )
                against = shown[-1].result
            assert attempt
            effect = self._effect(attempt.result - against) - spread if attempt.result > against else None
            self._tell_effect(effect, f" on {target}")
            explain(play, *shown, named=True)
            if not any(each is not None for each in self._effects.values()):
                report_roll(play, attempt, effect is not None, against)
            self._effects[target.name] = effect
            play.report(**({"effects": dict(self._effects)} if len(self.targets) > 1 else {"effect": effect}))
            if effect is not None:
                yield character(play, target.id), effect

    def will_against(self, target: Character, effect: int) -> Rolled:
        return roll(self.play, target, Role.WILL, "withstanding psi", against=effect)

    def keep(self, effect: int, mode: SpellMode = "running", like: Effect | None = None) -> Effect:
        """List the power with the running spells."""
        note = f"effect {level_name(self.play, effect)}" * (mode == "running")
        spell = Spell(self.skill, FAIR if self.difficulty is None else self.difficulty, mode, note)
        return begin_spell(
            self.play,
            replace(like or Effect("", 0), name=self.name or self.skill, bearer=self.who.id, spell=spell),
        )

    def hold(self, power: Effect, target: Character, as_what: str, effect: int) -> None:
        begin_effect(
            self.play, Effect(as_what, target.id, condition=True, cause=HOLD, value=effect, parent=power.id)
        )


@dataclass(frozen=True)
class Power:
    name: str
    help: str
    work: Callable[[Use], None]
    # Which parts of the line it can use: "level", "targets", "with", "trait", "damage", "touch".
    takes: frozenset[str]
    needs_targets: bool = False
    # False for one that needs only PSI on the sheet.
    is_skill: bool = True


POWERS: Hook[Power] = Hook()


def declare_power(
    rules: Rules, name: str, takes: str, *, is_skill: bool = True
) -> Callable[[Callable[[Use], None]], Callable[[Use], None]]:
    """The function's docstring is the power's help. One that takes targets and no level must have them."""

    def declare(work: Callable[[Use], None]) -> Callable[[Use], None]:
        parts, help = frozenset(takes.split()), " ".join((work.__doc__ or "").split()).removesuffix(".")
        rules.add(
            POWERS, Power(name, help, work, parts, "targets" in parts and "level" not in parts, is_skill)
        )
        rules.add(TERMS, Term("skill" if is_skill else "power", name, help))
        return work

    return declare


@rules.on(EffectEnded)
def _end_with_the_last_hold(play: Play, event: EffectEnded) -> None:
    power = play[Effects].get(event.effect.parent) if event.effect.cause == HOLD else None
    if power and all(other.parent != power.id for other in play[Effects].caused_by(HOLD)):
        end_effect(play, power)
