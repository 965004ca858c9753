"""What a spell of any system can do to a spirit: summon, banish, bind or unmake it."""

from dataclasses import replace

from fudge_rules.core.characters import Character, TraitSet
from fudge_rules.core.combat.actions import Threat
from fudge_rules.core.combat.wounds import Severity
from fudge_rules.core.conditions import DEAD
from fudge_rules.core.effects import Effect, Outcome
from fudge_rules.core.levels import FAIR, LEVEL, result_name
from fudge_rules.core.outcomes.prospects import Prospect, foresees
from fudge_rules.core.outcomes.working import OUTCOME_KINDS, OutcomeKind, Working, declare_outcome
from fudge_rules.core.traits import POWER
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.words import typable
from fudge_rules.systems.shamans.bonds import bond_of, possessors
from fudge_rules.systems.shamans.planes import BOUND, bring_over, leave_host, send_back

rules = Rules("shamans")

LESSER_UNDEAD = rules.house_rule(
    "unmade-power", LEVEL, FAIR, "The greatest Power that unmaking destroys outright"
)


def _is_spirit(working: Working, target: Character) -> bool:
    if target.kind != "spirit":
        working.nothing(f"{target} is no spirit, and is untouched")
    return target.kind == "spirit"


def _can_move(working: Working, spirit: Character, *, to_physical: bool) -> bool:
    if bond_of(working.play, spirit).physical == to_physical:
        working.nothing(f"{spirit} is in the {'physical' if to_physical else 'spirit'} world already")
    elif BOUND.on(working.play, spirit):
        working.nothing(f"{spirit} is bound where it is")
    else:
        return True
    return False


@declare_outcome(rules, "summon", "summons", "summon")
def _summon(working: Working, target: Character, outcome: Outcome) -> None:
    """A spirit comes into the physical world as if summoned, and owes nothing for it."""
    if _is_spirit(working, target) and _can_move(working, target, to_physical=True):
        bring_over(working.play, working.caster, target)


@declare_outcome(rules, "banish", "banishes", "banish")
def _banish(working: Working, target: Character, outcome: Outcome) -> None:
    """A spirit goes back to its own world. Cast on a host, it drives out whatever rides them."""
    play = working.play
    for spirit in (
        possessors(play, target) if target.kind != "spirit" and possessors(play, target) else [target]
    ):
        if _is_spirit(working, spirit) and _can_move(working, spirit, to_physical=False):
            play.say(f"{spirit} is banished", "good")
            play.stakes.append(f"{spirit} banished")
            leave_host(play, spirit)
            send_back(play, spirit)


def _bind(working: Working, target: Character, outcome: Outcome) -> None:
    if _is_spirit(working, target):
        working.keep(target, outcome)


def _as_bound(game: Game, who: Character, effect: Effect) -> Effect:
    return replace(effect, name=BOUND.name, condition=True)


rules.add(
    OUTCOME_KINDS,
    OutcomeKind("bind", ("binds", "bind"), BOUND.help, work=_bind, shape=_as_bound, helps=lambda _: False),
)


def _can_be_unmade(who: Character) -> bool:
    return bool(who.kind == "spirit" or who.has("Undead") or who.trait(POWER))


@declare_outcome(rules, "unmake", "unmakes by N", harms=True)
def _unmake(working: Working, target: Character, outcome: Outcome) -> None:
    """Destroys a lesser spirit, or one with a Power or the gift Undead. A greater one loses so much Power."""
    play, power = working.play, target.trait(POWER)
    if not _can_be_unmade(target):
        fix = f"“set {typable(target.name)}: gift Undead” makes it one"
        working.nothing(f"{target} is neither a spirit nor Undead, and is untouched. {fix}")
    elif power is None or power.level <= play.rule(LESSER_UNDEAD):
        play.say(f"{target} is unmade", "good")
        play.stakes.append(f"{target} unmade")
        DEAD.begin(play, target)
    else:
        level = power.level - outcome.amount
        play.say(
            f"{target}’s Power falls to {result_name(play, level)} for good",
            "good",
            players=f"{target} is weakened",
        )
        play.emit(TraitSet(target.id, power.name, level))


@foresees(rules, _unmake)
def _likely_unmade(prospect: Prospect, outcome: Outcome) -> Threat:
    target, power = prospect.target, prospect.target.trait(POWER)
    if not _can_be_unmade(target):
        return Threat()
    lesser = power is None or power.level <= prospect.game.rule(LESSER_UNDEAD)
    return Threat(prospect.chance, prospect.chance * (Severity.NEAR_DEATH if lesser else Severity.VERY_HURT))
