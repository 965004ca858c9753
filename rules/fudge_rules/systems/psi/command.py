"""`psi`: using any power, the GM's own too."""

from collections.abc import Iterator

from fudge_rules.core.characters import Character, character
from fudge_rules.core.checks import require_skill
from fudge_rules.core.conditions import act
from fudge_rules.core.levels import LEVEL
from fudge_rules.core.naming import NAME, WHO, TraitOf, Who
from fudge_rules.core.rolls import BONUS
from fudge_rules.core.traits import Role
from fudge_rules.core.view import ROW_KEYS, Move, Row
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Maybe, flag, option
from fudge_rules.engine.kinds import NAME_TEXT, Choice, Name, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import Malformed, NotAllowed
from fudge_rules.engine.text import fold
from fudge_rules.engine.words import typable
from fudge_rules.systems.psi.pools import POOLS
from fudge_rules.systems.psi.uses import POWERS, PSI, Power, Use

rules = Rules("psi")

_SPELLINGS = {"level": "vs LEVEL", "targets": "vs WHO", "with": "with=", "trait": "trait="}


def _own_skill(use: Use) -> None:
    """The general rule alone. With name=, it is listed until it is dropped."""
    effects = (
        [effect for _, effect in use.opposed(use.trait or Role.WILL)] if use.targets else [use.unopposed()[1]]
    )
    if use.name and (worked := [effect for effect in effects if effect is not None]):
        use.keep(max(worked))


_GENERAL = Power("", "", _own_skill, frozenset({"level", "targets", "trait"}))


def _powers_of(scope: Scope) -> Iterator[Choice[str]]:
    who: Character = scope.args["who"]
    known = {fold(power.name): power for power in scope.game.added(POWERS)}
    skills = sorted(
        (trait.name for trait in who.traits if trait.name != PSI), key=lambda name: fold(name) not in known
    )
    for name in (*skills, *(power.name for power in known.values() if not power.is_skill)):
        yield Choice(name, name, known[fold(name)].help if fold(name) in known else "")


@rules.verb(
    "psi",
    Arg("who", NAME),
    Arg("skill", Name("POWER", _powers_of, cut=True)),
    BONUS,
    Maybe("vs", Arg("difficulty", LEVEL)),
    Maybe("vs", Arg("targets", WHO)),
    options=[
        option("with", NAME, "Whom a link is with", "partner"),
        option("name", NAME_TEXT, "What to call the link, illusion or emotion"),
        option(
            "trait", TraitOf("targets", "who"), "The skill that it prepares, or the trait that resists it"
        ),
        flag("damage", "Higher Math’s bonus goes on the next damage dealt"),
        flag("touch", "Enthrall by touch, at +1"),
    ],
    examples=["psi Oach Communicate vs Good with=Kara", "psi Oach Phantasm vs Orc name=Hawk"],
)
def psi(
    play: Play,
    who: Character,
    skill: str,
    bonus: int = 0,
    difficulty: int | None = None,
    targets: Who | None = None,
    partner: Character | None = None,
    name: str = "",
    trait: str = "",
    damage: bool = False,
    touch: bool = False,
) -> None:
    """Use a psi power. On a success, its effect is PSI plus the margin.

    Any skill on the sheet will do: against a difficulty, Fair unless given, where a tie succeeds; or against
    each target's will, where a tie fails. `help POWER` says what each of the known powers does.
    """
    if any(fold(skill) == fold(pool.name) for pool in POOLS):
        raise NotAllowed(f"{skill} is a pool, and is not rolled. Say “spend {who} {skill} 1”.")
    power = next((power for power in play.added(POWERS) if fold(power.name) == fold(skill)), _GENERAL)
    given = {
        "level": difficulty is not None,
        "targets": targets,
        "with": partner,
        "trait": trait,
        "damage": damage,
        "touch": touch,
    }
    _check_line(power, skill, [part for part, value in given.items() if value])
    if who == partner or who in (targets or ()):
        raise NotAllowed(f"{who} cannot be their own target. Name someone else.")
    act(play, who)
    if power.is_skill:
        require_skill(play, who, skill)
    elif not who.trait(PSI):
        play.forbid(f"{power.name} needs PSI on the sheet; add it with “set {who}: PSI Fair”.")
    use = Use(
        play,
        who,
        power.name or skill,
        bonus,
        difficulty,
        tuple(targets or ()),
        partner,
        name,
        trait,
        damage,
        touch,
    )
    power.work(use)


def _check_line(power: Power, skill: str, given: list[str]) -> None:
    if "level" in given and "targets" in given:
        raise Malformed("A power goes against a level or against targets. Give only one “vs”.")
    if power.needs_targets and "targets" not in given:
        raise Malformed(f"{skill} is used on someone. Add “vs WHO”.")
    for part in given:
        if part not in power.takes:
            raise Malformed(f"{skill} has no use for “{_SPELLINGS.get(part, part)}”. Leave it out.")


@rules.hook(ROW_KEYS)
def _keys(game: Game, row: Row) -> Iterator[Move]:
    who = character(game, row.who)
    if row.pane == "party" and (who.trait(PSI) or any(who.trait(power.name) for power in game.added(POWERS))):
        yield Move("Psi", f"psi {typable(who.name)} ", "i")
