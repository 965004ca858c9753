"""What can reach a spirit, what a spirit can reach, and who sees it."""

from fudge_rules.core.characters import Character, Roster
from fudge_rules.core.combat.damage_kinds import BLOW_KINDS
from fudge_rules.core.combat.engagements import OUT_OF_REACH
from fudge_rules.core.conditions import CONDITIONS, Condition
from fudge_rules.core.magic.casting import OUT_OF_SPELL_REACH
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import ON_OFF
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.text import fold, mentions
from fudge_rules.engine.words import typable
from fudge_rules.systems.shamans.bonds import bond_of
from fudge_rules.systems.shamans.planes import MANIFESTED
from fudge_rules.systems.shamans.projection import is_astral
from fudge_rules.systems.shamans.terms import OF_SPIRITS, SECOND_SIGHT

rules = Rules("shamans")

NEEDS_SECOND_SIGHT = rules.house_rule(
    "second-sight",
    ON_OFF,
    False,
    "Whether the players’ pane lists a bodiless spirit only if one of them can see it",
)
VISIBLE = rules.add(CONDITIONS, Condition("visible", "A spirit shows itself to those without Second Sight"))


def _is_bodiless(game: Game, who: Character) -> bool:
    return who.kind == "spirit" and not MANIFESTED.on(game, who)


def _planes_apart(here: Character, there: Character) -> str:
    apart = f"{there} is on the astral plane, and {here} is not"
    return (
        f"{apart}; if that is wrong, say “set {typable(there.name)}: plane physical”."
        if there.kind == "spirit"
        else f"{apart}."
    )


@rules.hook(OUT_OF_REACH)
def _for_a_blow(game: Game, striker: Character, trait: str, target: Character) -> str:
    """Blows are struck by bodies, so one who projects counts as being where the body is."""
    if "spirit" not in (striker.kind, target.kind):
        return ""
    ours, theirs = (who.kind == "spirit" and is_astral(game, who) for who in (striker, target))
    if ours or theirs:
        return "" if ours and theirs else _planes_apart(*((target, striker) if ours else (striker, target)))
    if _is_bodiless(game, target):
        return f"{target} has no body to strike; “manifest {typable(target.name)}” gives it one."
    is_power = striker.has(trait) or any(fold(term.name) == fold(trait) for term in OF_SPIRITS)
    if _is_bodiless(game, striker) and not is_power:
        return f"{striker} has no body, and attacks only with a power."
    return ""


@rules.hook(BLOW_KINDS)
def _pyrokinesis(game: Game, who: Character, trait: str) -> str:
    return "fire" if fold(trait) == "pyrokinesis" else ""


@rules.hook(OUT_OF_SPELL_REACH)
def _for_a_spell(game: Game, caster: Character, skill: str, target: Character) -> str:
    """One who projects can be reached on either plane: the body on one, and the self on the other."""
    ours, theirs = is_astral(game, caster), is_astral(game, target)
    of_spirits = target.kind == "spirit" and (mentions(skill, "Spirit") or mentions(skill, "Spirits"))
    if ours == theirs or of_spirits or (theirs and target.kind != "spirit"):
        return ""
    return _planes_apart(*((target, caster) if ours else (caster, target)))


def is_seen_by_the_party(game: Game, spirit: Character) -> bool:
    if not (game.rule(NEEDS_SECOND_SIGHT) and bond_of(game, spirit).physical):
        return True
    shows_itself = any(condition.on(game, spirit) for condition in (MANIFESTED, VISIBLE))
    return shows_itself or any(who.has(SECOND_SIGHT) for who in game[Roster].present("pc"))
