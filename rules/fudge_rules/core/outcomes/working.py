"""The kinds of outcome, and bringing outcomes about."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, field, replace

from fudge_rules.core.characters import Character, character, players_text, remaining
from fudge_rules.core.effects import Effect, Effects, Outcome, begin_effect, borne_by, running, strength
from fudge_rules.core.modifiers import Modifier, effects_on
from fudge_rules.core.outcomes.forms import written
from fudge_rules.core.sheets.secret_definitions import is_reworked
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import Choice, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record, unique_record
from fudge_rules.engine.rulebook import Hook
from fudge_rules.engine.text import fold
from fudge_rules.engine.wording import Tone

# In place of a trait's name: whichever one the line gives with trait=.
TRAIT_NAMED = "the trait named"

Work = Callable[["Working", Character, Outcome], object]
# Gives the effect its amount, or makes it a condition. It is pure, so that it serves a gift too.
Shape = Callable[[Game, Character, Effect], Effect]


def _as_it_is(game: Game, who: Character, effect: Effect) -> Effect:
    return effect


def _keep(working: "Working", target: Character, outcome: Outcome) -> None:
    working.keep(target, outcome)


@unique_record
class OutcomeKind:
    """Its name is part of the campaign format."""

    name: str
    # The ways to type it; the first that fits is how it reads. `forms.py` has the blanks that they may hold.
    forms: tuple[str, ...]
    help: str
    # It lasts while its cause does. Otherwise it happens once, and is over.
    lasts: bool = True
    work: Work = _keep
    shape: Shape = _as_it_is
    # What NAME completes to. With `closed`, it can be nothing else.
    names: Callable[[Scope], Iterable[Choice[str]]] = lambda scope: ()
    closed: bool = False
    # Using it on someone is an attack.
    harms: bool = False
    helps: Callable[[Outcome], bool] = lambda outcome: outcome.amount >= 0

    def __call__(self, name: str = "", amount: int = 0) -> Outcome:
        return Outcome(self.name, name, amount)

    def matches(self, effect: Effect) -> bool:
        return effect.outcome is not None and effect.outcome.kind == self.name

    def on(self, game: Game, who: Character) -> list[tuple[Effect, Outcome]]:
        """Those of this kind that are in force on a character, from a spell or a gift, oldest first."""
        return in_force(game, who, self)


def in_force(game: Game, who: Character, *kinds: OutcomeKind) -> list[tuple[Effect, Outcome]]:
    borne = borne_by(game, who)
    return [(e, e.outcome) for e in borne if e.outcome and any(kind.matches(e) for kind in kinds)]


OUTCOME_KINDS: Hook[OutcomeKind] = Hook(lambda kinds: [kind.name for kind in kinds])


def declare_outcome(
    rules: Rules,
    name: str,
    *forms: str,
    lasts: bool = False,
    names: Callable[[Scope], Iterable[Choice[str]]] = lambda scope: (),
    harms: bool = False,
) -> Callable[[Work], OutcomeKind]:
    """For a kind with work of its own to do. The function's docstring is its help."""

    def declare(work: Work) -> OutcomeKind:
        about = " ".join((inspect.getdoc(work) or "").split()).removesuffix(".")
        kind = OutcomeKind(name, forms, about, lasts=lasts, work=work, names=names, harms=harms)
        return rules.add(OUTCOME_KINDS, kind)

    return declare


def kind_of(game: Game, outcome: Outcome) -> OutcomeKind:
    """One that no system declares is only words."""
    declared = (kind for kind in game.added(OUTCOME_KINDS) if kind.name == outcome.kind)
    return next(declared, None) or OutcomeKind(outcome.kind, (f"{outcome.kind} NAME",), "", lasts=False)


def in_words(game: Game, outcomes: Iterable[Outcome], spell: Callable[[str], str] = str) -> str:
    """As the GM reads them, which is also how they are typed. `spell` may put a name in quotes."""
    return ", ".join(written(game, kind_of(game, each).forms, each, spell) for each in outcomes)


def what_it_does(game: Game, effect: Effect) -> str:
    """As in "+1 to Climbing" or "Lockpicking at least Great"; nothing for a bare condition."""
    if effect.outcome is None or (effect.amount and effect.on != "rolls") or effect.condition:
        return strength(effect)
    return in_words(game, [replace(effect.outcome, on_caster=False, once=False, until_ended=False)])


def harms(game: Game, outcomes: Iterable[Outcome]) -> bool:
    return any(kind_of(game, outcome).harms for outcome in outcomes)


def need_a_spell(game: Game, outcomes: Iterable[Outcome]) -> list[Outcome]:
    """Those that come to nothing unless their cause goes on running."""
    return [each for each in outcomes if kind_of(game, each).lasts and not (each.until_ended or each.once)]


def are_a_boon(game: Game, outcomes: Sequence[Outcome]) -> bool:
    """Whether they are such as a caster who names no target means for themselves."""
    kinds = ((kind_of(game, each), each) for each in outcomes if not each.on_caster)
    return any(kind.lasts and kind.helps(each) for kind, each in kinds) and not harms(game, outcomes)


def named_for_skill(spell: Effect) -> bool:
    return spell.spell is not None and fold(spell.name).startswith(fold(spell.spell.skill))


def _gives_away(game: Game, spell: Effect, part: Effect) -> bool:
    """Whether the target's tag would tell the players of a hidden caster, or name a foe's skill."""
    caster = character(game, spell.bearer)
    if part.condition:
        # It names no spell, and anyone can see it.
        return False
    felt = part.amount and character(game, part.bearer).kind == "pc"
    return caster.hidden or (caster.kind != "pc" and (named_for_skill(spell) or not felt))


def put_on_target(play: Play, spell: Effect, part: Effect) -> Effect:
    """Put a part of a running spell on its target. It ends with the spell."""
    return begin_effect(play, replace(part, parent=spell.id, secret=_gives_away(play, spell, part)))


@record
class Working:
    """A spell or power that has succeeded: what its outcomes need to know."""

    _: KW_ONLY
    play: Play
    caster: Character
    name: str
    # Its Power, difficulty or effect.
    level: int
    # The running spell, with which its lasting outcomes end.
    spell: Effect | None = None
    # What the line named with trait= and item=.
    trait: str = ""
    item: str = ""
    # Added to any damage: the margin of the aim at each target, by id, and other factors.
    margins: Mapping[int, int] = field(default_factory=dict)
    offence: Sequence[Modifier] = ()
    ignores_armor: bool = False

    def apply(self, outcomes: Sequence[Outcome], targets: Iterable[Character]) -> None:
        """Bring the outcomes about. Each target of a running spell is marked, if only with its name."""
        targets = list(targets)
        # Gathered once, so that what is used up by a blast counts for everyone in it.
        working = replace(self, offence=(*self.offence, *effects_on(self.play, self.caster, "spell-damage")))
        if unaimed := [] if targets else [each for each in outcomes if not each.on_caster]:
            self.play.say(f"No target is named for: {in_words(self.play, unaimed)}", "detail", players="")
        for outcome in outcomes:
            for target in remaining(self.play, [self.caster] if outcome.on_caster else targets):
                working.bring_about(outcome, target)
        spell = self.spell and running(self.play, self.spell.id)
        for target in remaining(self.play, targets):
            marked = spell is None or self.play.about(target.id, Effects, _bears, spell.id, spell.name)
            if spell and not marked and target.id != self.caster.id:
                put_on_target(self.play, spell, Effect(spell.name, target.id))

    def bring_about(self, outcome: Outcome, target: Character) -> None:
        kind, told = kind_of(self.play, outcome), in_words(self.play, [outcome])
        if kind not in self.play.offered(OUTCOME_KINDS):
            self.play.say(f"{target}: {told} (left to the story, since its system is off)", players="")
        elif outcome.name == TRAIT_NAMED and not self.trait:
            self.nothing(f"{self.name} changes no sheet: say which trait with trait=, or give does=")
        elif self.spell is None and need_a_spell(self.play, [outcome]):
            self.nothing(f"{self.name} is over at once, so “{told}” does not last")
        else:
            named = replace(outcome, name=self.trait) if outcome.name == TRAIT_NAMED else outcome
            kind.work(self, target, named)

    def nothing(self, why: str) -> None:
        """Tell the GM that an outcome found nothing to work on."""
        self.play.say(why, "warn")

    def shaped(self, target: Character, outcome: Outcome) -> Effect:
        """The effect that keeps an outcome in force. The same spell cast twice does not add up."""
        name = self.spell.name if self.spell else self.name
        plain = Effect(name, target.id, outcome=outcome, caster=self.caster.id)
        effect = kind_of(self.play, outcome).shape(self.play, target, plain)
        group = f"{fold(self.name)} {outcome.kind} {effect.on} {fold(effect.trait)}"
        return replace(effect, group=effect.group or group)

    def keep(self, target: Character, outcome: Outcome, *, quietly: bool = False) -> Effect:
        """Put a lasting outcome in force, until the spell ends."""
        play, effect = self.play, self.shaped(target, outcome)
        source = self.spell or Effect(self.name, self.caster.id)
        skill = source.spell.skill if source.spell else ""
        unheard_of = not effect.condition and is_reworked(play, self.name, skill)
        secret = source.secret or unheard_of or _gives_away(play, source, effect)
        if not quietly:
            with play.secretly(unheard_of or (secret and (self.caster.hidden or not effect.amount))):
                self._announce(target, effect, outcome)
        parent = 0 if outcome.until_ended or self.spell is None else self.spell.id
        return begin_effect(play, replace(effect, parent=parent, secret=secret))

    def _announce(self, target: Character, effect: Effect, outcome: Outcome) -> None:
        if effect.condition:
            self.play.say(f"{target} is {effect.name}", "magic")
            self.play.stakes.append(f"{target} {effect.name}")
            return
        tone: Tone = "magic" if not effect.amount else "good" if effect.amount > 0 else "bad"
        ending = ", once" if effect.once else ", until it is ended" if outcome.until_ended else ""
        told = f"{target}: {what_it_does(self.play, effect)}{ending}"
        self.play.say(told, tone, players=players_text(target))


def _bears(effects: Effects, who: int, spell: int, name: str) -> bool:
    return any(effect.parent == spell or effect.name == name for effect in effects.on(who))
