"""The general rule for any psi skill: on a success, the effect is PSI plus the margin."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from fudge_rules.core.characters import Character, character, players_text
from fudge_rules.core.checks import Rolled, explain, report_roll, roll
from fudge_rules.core.conditions import is_defenceless
from fudge_rules.core.effects import (
    Effect,
    Effects,
    Outcome,
    Spell,
    SpellMode,
    begin_effect,
    caused_on_anyone,
    end_effect,
)
from fudge_rules.core.levels import FAIR, LEVEL, POOR, level_name, result_name
from fudge_rules.core.magic.casting import targets_present
from fudge_rules.core.magic.spells import AGAINST_POWERS, TraitOrWord, begin_spell
from fudge_rules.core.modifiers import Modifier, current_level
from fudge_rules.core.naming import NAME, WHO, Who
from fudge_rules.core.outcomes.syntax import DOES
from fudge_rules.core.outcomes.working import Working, need_a_spell
from fudge_rules.core.rolls.rolls import by_gm
from fudge_rules.core.time.clock import take_time
from fudge_rules.core.timers import SETTLE
from fudge_rules.core.traits import DODGE, Role
from fudge_rules.engine.fields import named, optional, shared, switch
from fudge_rules.engine.kinds import MODIFIER, NAME_TEXT
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.text import fold

rules = Rules("psi")

# What a target’s dice are for.
RESISTING = "resisting psi"

PSI = "PSI"
# The causes of a running power that has a hold on someone, and of each such hold. It ends with the last.
HOLDING = "psi-holding"
HOLD = "psi-hold"


@dataclass(kw_only=True, eq=False, repr=False)
class PsiLine:
    """All that follows the power."""

    bonus: int = optional(MODIFIER, 0)
    difficulty: int | None = optional(LEVEL, None, after="vs")
    targets: Who | tuple[Character, ...] = optional(WHO, (), after="vs")
    partner: Character | None = named(NAME, None, "Whom a link is with", word="with")
    name: str = named(NAME_TEXT, "", "What to call the link, illusion or emotion")
    trait: str = named(
        TraitOrWord(("damage",), "targets", "who"),
        "",
        "The skill that it prepares, or the trait that resists it",
    )
    damage: bool = switch("Higher Math’s bonus goes on the next damage dealt")
    touch: bool = switch("Enthrall by touch, at +1")
    does: tuple[Outcome, ...] | None = shared(DOES, None)


@dataclass(kw_only=True, eq=False, repr=False)
class Use(PsiLine):
    """One use of a power, as the GM gave it."""

    play: Play
    who: Character
    skill: str
    targets: tuple[Character, ...]
    does: tuple[Outcome, ...]
    resisted_by: str | Role
    _effects: dict[str, int | None] = field(default_factory=dict)
    # Those who await its outcomes, by id, each with the effect on them.
    _reached: dict[int, int] = field(default_factory=dict)
    _listed: Effect | None = None

    def difficulty_or(self, usual: int) -> int:
        return usual if self.difficulty is None else self.difficulty

    def roll(self, *extra: Modifier, against: int | None = None, rolling: str = "") -> Rolled:
        modifiers = [*by_gm(self.bonus), *extra]
        return roll(
            self.play,
            self.who,
            rolling or self.skill,
            "psi",
            against=against,
            extra=modifiers,
            facing=self.targets,
        )

    def effect_of(self, margin: int) -> int:
        return current_level(self.play, self.who, PSI) + margin

    def tell(self, *, success: bool, target: Character | None = None, result: str = "") -> None:
        # Psi takes no time unless `time=` is given, and what it starts must start after that.
        take_time(self.play, 0)
        does = "uses" if success else "fails with"
        on = f" on {target}" if target else ""
        told = f"{self.who} {does} {self.skill}{on}"
        self.play.say(
            f"{told}: {result}" if result else told,
            "magic" if success else "bad",
            players=players_text(self.who, f"{self.who} {does} psi{on}"),
        )

    def _tell_effect(self, effect: int | None, target: Character | None = None) -> None:
        result = "" if effect is None else f"effect {result_name(self.play, effect)}"
        self.tell(success=effect is not None, target=target, result=result)

    def unopposed(self, usual: int = FAIR, *, rolling: str = "") -> tuple[Rolled, int | None]:
        """A tie succeeds. Gives the roll and the effect."""
        rolled = self.roll(against=self.difficulty_or(usual), rolling=rolling)
        effect = self.effect_of(rolled.margin) if rolled.success else None
        self._tell_effect(effect)
        explain(self.play, rolled)
        report_roll(self.play, rolled, rolled.success)
        self.play.report(effect=effect)
        if effect is not None:
            self.succeed(effect)
        return rolled, effect

    def succeed(self, effect: int) -> None:
        """For a power that nobody resists. Its outcomes fall on the partner, or else on its user."""
        self._reached[(self.partner or self.who).id] = effect

    def take_effect(self) -> None:
        """Bring the outcomes about on those who have been reached since the last time."""
        reached, self._reached = self._reached, {}
        for target in targets_present(self.play, reached) if self.does else ():
            effect = reached[target.id]
            if self._listed is None and need_a_spell(self.play, self.does):
                self.keep(effect)
            name = self.name or self.skill
            working = Working(
                play=self.play, caster=self.who, name=name, level=effect, spell=self._listed, trait=self.trait
            )
            working.apply(self.does, [target])

    def opposed(
        self,
        *,
        ours: Sequence[Modifier] = (),
        theirs: Sequence[Modifier] = (),
        spread: int = 0,
        afresh: bool = False,
    ) -> Iterator[tuple[Character, int]]:
        """Each target who is beaten, with the effect less `spread`. A tie fails.

        One roll serves for all unless `afresh`. It yields between targets, to keep each one's rolls together.
        """
        attempt: Rolled | None = None
        for target in self.targets:
            shown = []
            if afresh or attempt is None:
                attempt = self.roll(*ours)
                shown.append(attempt)
            defence = self._defence(target, self.resisted_by, theirs)
            against = defence.result if defence else POOR
            beaten = attempt.result > against if defence else attempt.result >= against
            effect = self.effect_of(attempt.result - against) - spread if beaten else None
            self._tell_effect(effect, target)
            explain(self.play, *shown, *filter(None, [defence]), named=True)
            if defence is None:
                self.play.say(f"{target} cannot dodge, and is hit at {level_name(self.play, POOR)}", "detail")
            self._report(attempt, against, target, effect)
            if effect is not None:
                self._reached[target.id] = effect
                yield character(self.play, target.id), effect

    def _defence(self, target: Character, trait: str | Role, extra: Sequence[Modifier]) -> Rolled | None:
        """A mind always resists, but a helpless body does not dodge."""
        dodging = isinstance(trait, str) and fold(trait) == fold(DODGE)
        if dodging and is_defenceless(self.play, target):
            return None
        return roll(
            self.play,
            target,
            trait,
            RESISTING,
            extra=extra,
            tags=["defence"] if dodging else [AGAINST_POWERS],
            why=f"{'dodging' if dodging else 'resisting'} {self.skill}",
            facing=[self.who],
        )

    def _report(self, attempt: Rolled, against: int, target: Character, effect: int | None) -> None:
        """The roll's own facts are those of the first target who is beaten."""
        if all(earlier is None for earlier in self._effects.values()):
            report_roll(self.play, attempt, effect is not None, against)
        self._effects[target.name] = effect
        if len(self.targets) > 1:
            self.play.report(effects=dict(self._effects))
        else:
            self.play.report(effect=effect)

    def as_spell(self, mode: SpellMode, effect: int, note: str = "") -> Effect:
        """The power as the spells pane lists it. It is dispelled at its effect."""
        spell = Spell(self.skill, effect, mode, note)
        return Effect(self.name or self.skill, self.who.id, spell=spell)

    def keep(self, effect: int) -> None:
        """List the power until it is dropped."""
        self._listed = self._listed or begin_spell(self.play, self._running(effect))

    def hold(self, effects: Mapping[Character, int], as_what: str, *, value: int = 0) -> None:
        """List the power for as long as it has a hold on any of these, each with its own effect."""
        running = replace(self._running(max(effects.values())), cause=HOLDING, value=value)
        self._listed = power = begin_spell(self.play, running)
        for target, effect in effects.items():
            hold = Effect(
                as_what,
                target.id,
                condition=True,
                cause=HOLD,
                value=effect,
                parent=power.id,
                secret=self.unseen,
            )
            begin_effect(self.play, hold)

    def _running(self, effect: int) -> Effect:
        return self.as_spell("running", effect, f"effect {result_name(self.play, effect)}")

    @property
    def unseen(self) -> bool:
        """Whether the tags that this power puts on others are kept from the players."""
        return self.who.kind != "pc" or self.who.hidden


@rules.hook(SETTLE)
def end_with_the_last_hold(play: Play) -> None:
    for power in caused_on_anyone(play, HOLDING):
        if all(hold.parent != power.id for hold in play[Effects].caused_by(HOLD)):
            end_effect(play, power)
