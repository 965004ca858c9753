"""From a blow to a wound or a stun: the factors, grazes and pulled blows."""

from collections.abc import Sequence
from dataclasses import replace

from fudge_rules.core.characters import Character, character
from fudge_rules.core.combat.damage_kinds import is_immune_in_secret
from fudge_rules.core.combat.engagements import is_harmless
from fudge_rules.core.combat.fighting_skill import is_martial_art
from fudge_rules.core.combat.wounding import inflict
from fudge_rules.core.combat.wounds import Severity
from fudge_rules.core.conditions import STUNNED, UNCONSCIOUS, end_rest
from fudge_rules.core.durations import MINUTE, SECONDS, Duration, in_rounds
from fudge_rules.core.effects import Effect, Effects, begin_effect, end_effect
from fudge_rules.core.modifiers import Modifier, current_level, current_scale, effects_on, total, use_up
from fudge_rules.core.sheets.features import BOOK_GIFTS
from fudge_rules.core.sheets.gear import usable_gear, weapon_in_hand
from fudge_rules.core.traits import Role, aptitude
from fudge_rules.core.turn_order import Fight, FighterStunned
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.text import MINUS, fold, plural

rules = Rules("fight")

KNOCKOUT = rules.house_rule("knockout", SECONDS, 10 * MINUTE, "How long a knockout lasts")
STUN = "stun"


def graze_levels(levels: tuple[int, ...]) -> tuple[int, int]:
    """The least factor at which a graze scratches, and at which it hurts: 0 and 5 on the usual track."""
    return levels[0] - 1, levels[2]


@record
class Blow:
    offence: Sequence[Modifier]
    defence: Sequence[Modifier]
    # The least damage for each wound.
    levels: tuple[int, ...]
    # The relative degree, where a roll was won.
    degree: int = 0
    graze: bool = False
    pull: Severity | None = None
    stun: bool = False
    bashing: bool = False
    damage_roll: Modifier | None = None
    # Its kind of damage, if the target is immune to that.
    warded: str = ""

    @property
    def factor(self) -> int:
        return total(self.offence) - total(self.defence)

    @property
    def damage(self) -> int:
        if self.warded:
            return 0
        rolled = self.damage_roll.amount if self.damage_roll else 0
        return self.factor if self.graze else self.factor + self.degree + rolled

    @property
    def _unpulled(self) -> Severity | None:
        if self.warded:
            return None
        if not self.graze:
            return Severity.of_damage(self.damage, self.levels)
        scratches, hurts = graze_levels(self.levels)
        if self.factor < scratches:
            return None
        return Severity.HURT if self.factor >= hurts else Severity.SCRATCH

    @property
    def severity(self) -> Severity | None:
        return min(self._unpulled, self.pull) if self._unpulled and self.pull else self._unpulled

    def by_degree(self, degree: int) -> "Blow":
        """The same blow, if the roll were won by this much."""
        return replace(self, degree=degree, graze=degree <= 1)

    def arithmetic(self) -> str:
        terms = [*self.offence, *(Modifier(m.name, -m.amount) for m in self.defence)]
        if not self.graze:
            terms.append(Modifier("relative degree", self.degree))
        shown = " ".join(str(term) for term in terms if term.amount) or "no factors"
        if self.damage_roll:
            shown += f" {self.damage_roll}"
        summed = f"{'Graze' if self.graze else 'Damage'}: {shown} = {str(self.damage).replace('-', MINUS)}"
        if self.pull and self.severity != self._unpulled:
            return f"{summed}, pulled to {self.pull.label}"
        return summed


def _role(game: Game, who: Character, role: Role) -> Modifier:
    return Modifier(aptitude(game, who, role).name, current_level(game, who, role))


def offensive_factors(game: Game, who: Character, skill: str = "") -> list[Modifier]:
    who = character(game, who.id)
    weapon = weapon_in_hand(game, who)
    muscle = [_role(game, who, Role.STRENGTH), Modifier("Scale", current_scale(game, who))]
    trained = game.rule(BOOK_GIFTS) and is_martial_art(game, skill)
    arm = Modifier(weapon.name, weapon.bonus) if weapon else Modifier("unarmed", 0 if trained else -1)
    return [*([] if weapon and weapon.sort == "gun" else muscle), arm, *effects_on(game, who, "damage")]


def prepared_damage(game: Game, who: Character) -> list[Modifier]:
    """Bonuses waiting for the next damage dealt, which count for a spell as for a blow."""
    return [modifier for modifier in effects_on(game, who, "damage") if modifier.spends]


def capacity_factor(game: Game, who: Character) -> Modifier:
    return _role(game, character(game, who.id), Role.CAPACITY)


def defensive_factors(game: Game, who: Character, *, armor: bool = True) -> list[Modifier]:
    who = character(game, who.id)
    factors = [capacity_factor(game, who)]
    if armor:
        worn = [Modifier(each.name, each.bonus) for each in usable_gear(game, who, "armor")]
        # A sheet may list a hide both as a gift and as armour, and it counts once.
        twice = {fold(each.name) for each in worn if who.has(each.name)}
        factors += (*worn, *(each for each in effects_on(game, who, "armor") if fold(each.name) not in twice))
    return [*factors, Modifier(f"{who}’s Scale", current_scale(game, who))]


def land(play: Play, blow: Blow, by: Character, target: Character) -> Severity | None:
    """Apply the blow, and give the box that it marked, if any."""
    use_up(play, blow.offence)
    severity = blow.severity
    if is_harmless(play, by, target):
        play.say(f"{by}’s blow passes through {target}, and does no harm")
    elif blow.warded:
        unexplained = f"{by} hits {target}, but does no harm" if is_immune_in_secret(play, target) else None
        play.say(f"{by} hits {target}, but {blow.warded} does them no harm", players=unexplained)
    elif severity is None or (blow.stun and severity is Severity.SCRATCH):
        play.say(f"{by} {'grazes' if blow.graze else 'hits'} {target}, but does no harm")
        play.say(blow.arithmetic(), "detail", players="")
    elif blow.stun:
        _stun(play, blow, by, target, severity)
    else:
        damage = None if blow.graze else blow.damage
        return inflict(
            play, target, severity, by=by, damage=damage, arithmetic=blow.arithmetic(), bashing=blow.bashing
        )
    return None


def _stun(play: Play, blow: Blow, by: Character, target: Character, severity: Severity) -> None:
    step = int(severity)
    while step < Severity.INCAPACITATED and (target.id, step) in play[Fight].stuns:
        step += 1
    if play[Fight].round:
        play.emit(FighterStunned(target.id, step))
    rounds, knockout = step - Severity.SCRATCH, Duration(play.rule(KNOCKOUT))
    out = step >= Severity.INCAPACITATED
    state, lasts = ("knocked out", str(knockout)) if out else ("stunned", plural(rounds, "round"))
    play.say(f"{target} is {state} by {by} for {lasts}", "bad")
    worse = ", made worse by an earlier stun" if step > severity else ""
    play.say(blow.arithmetic() + worse, "detail", players="")
    play.stakes.append(f"{target} {state}")
    play.report(stun="knockout" if out else Severity(step).fact)
    if out:
        UNCONSCIOUS.begin(play, target, knockout, cause=STUN)
    else:
        end_rest(play, target)
        stun(play, target, rounds)


def stun(play: Play, who: Character, rounds: int) -> None:
    """One round is −1 to defend; two are −2 to everything. It takes the place of an equal stun."""
    for earlier in play[Effects].caused_by(STUN, who.id):
        if earlier.amount == -rounds:
            end_effect(play, earlier, quietly=True)
    effect = Effect(
        name=STUNNED.name,
        bearer=who.id,
        amount=-rounds,
        on="defence" if rounds == 1 else "rolls",
        group=STUN,
        condition=True,
        cause=STUN,
    )
    begin_effect(play, effect, in_rounds(play, rounds))
