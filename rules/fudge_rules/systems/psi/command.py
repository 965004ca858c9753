"""`psi`: using any power, the GM's own too."""

from collections.abc import Iterator

from fudge_rules.core.characters import Character, Feature, FeatureSet, Roster, character
from fudge_rules.core.checks import require_skill
from fudge_rules.core.conditions import check_able
from fudge_rules.core.magic.casting import call_on_power, check_targets, count_as_attack
from fudge_rules.core.magic.spells import skill_mark
from fudge_rules.core.naming import NAME
from fudge_rules.core.outcomes.catalog import CAUSES, Cause, outcomes_of
from fudge_rules.core.outcomes.working import harms
from fudge_rules.core.sheets.sheet_items import SHEET_ITEMS
from fudge_rules.core.traits import is_attribute
from fudge_rules.core.view import DETAILS, ROW_KEYS, Detail, Move, Row
from fudge_rules.engine.fields import carried_over, declare_verb
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg
from fudge_rules.engine.kinds import Choice, Name, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import Malformed, NotAllowed
from fudge_rules.engine.text import closest, fold
from fudge_rules.engine.words import typable
from fudge_rules.systems.psi.links import is_within_the_net
from fudge_rules.systems.psi.pools import POOLS
from fudge_rules.systems.psi.powers import POWERS, LinePart, Power
from fudge_rules.systems.psi.uses import PSI, PsiLine, Use

rules = Rules("psi")

# The sort of feature that marks one of the GM's own skills as psi. Using it does so too.
OWN_SKILL = "psi skill"
rules.add(SHEET_ITEMS, skill_mark(OWN_SKILL, "One of your own skills that is psi, and so not physical"))


def _own_skill(use: Use) -> None:
    """The general rule alone. With name=, it is listed until it is dropped."""
    play, who = use.play, use.who
    if (
        who.trait(use.skill)
        and use.skill not in who.features_of(OWN_SKILL)
        and not is_attribute(play, who, use.skill)
    ):
        play.emit(FeatureSet(who.id, Feature(OWN_SKILL, use.skill)))
    if use.targets:
        best = max((effect for _, effect in use.opposed()), default=None)
    else:
        _, best = use.unopposed()
    if use.name and best is not None:
        use.keep(best)


def _power_named(game: Game, name: str) -> Power | None:
    return next((power for power in game.added(POWERS) if fold(power.name) == fold(name)), None)


def power_called(game: Game, skill: str) -> Power:
    return _power_named(game, skill) or Power(skill, _own_skill, takes=("vs LEVEL", "vs WHO", "trait="))


def _is_pool(name: str) -> bool:
    return any(fold(name) == fold(pool.name) for pool in POOLS)


def _powers_of(scope: Scope) -> Iterator[Choice[str]]:
    """The known powers first, then any other skill that might be one."""
    game, who = scope.game, scope.args["who"]
    for power in game.added(POWERS):
        if who.trait(power.name) or not power.is_skill:
            yield Choice(power.name, power.name, power.help)
    for trait in who.traits:
        if not (
            _power_named(game, trait.name) or _is_pool(trait.name) or is_attribute(game, who, trait.name)
        ):
            yield Choice(trait.name, trait.name)


@declare_verb(
    rules,
    "psi",
    Arg("who", NAME),
    Arg("skill", Name("POWER", _powers_of, cut=True)),
    PsiLine,
    examples=["psi Oach Communicate vs Good with=Kara", "psi Oach Phantasm vs Orc name=Hawk"],
)
def psi(play: Play, who: Character, skill: str, line: PsiLine) -> None:
    """Use a psi power. On a success, its effect is PSI plus the margin.

    Any skill on the sheet will do: against a difficulty, Fair unless given, where a tie succeeds; or against
    each target's will, where a tie fails. `help POWER` says what each of the known powers does.
    """
    if _is_pool(skill):
        raise NotAllowed(f"{skill} is a pool, and is not rolled. Say “spend {who} {skill} 1”.")
    power = power_called(play, skill)
    usual = outcomes_of(play, line.name, outcomes_of(play, power.name, power.does))
    does = usual if line.does is None else line.does
    use = carried_over(
        Use,
        line,
        play=play,
        who=who,
        skill=power.name,
        targets=tuple(line.targets),
        does=does,
        resisted_by=line.trait or power.resisted_by,
    )
    _check_known(play, who, power)
    _check_line(power, use)
    check_targets(play, who, power.name, use.targets)
    if is_within_the_net(use):
        check_able(play, who)
    else:
        call_on_power(play, who)
    if harms(play, use.does):
        if not use.targets:
            raise Malformed(f"{power.name} does harm, and so is used on someone. Add “vs WHO”.")
        count_as_attack(play, who, use.targets)
    power.work(use)
    use.take_effect()


@rules.hook(CAUSES)
def _causes(game: Game) -> Iterator[Cause]:
    yield from (Cause(power.name, "psi power", power.does) for power in game.added(POWERS))
    for who in game[Roster].characters:
        yield from (Cause(skill, "psi power") for skill in who.features_of(OWN_SKILL))


def _check_known(play: Play, who: Character, power: Power) -> None:
    if not power.is_skill:
        if not who.trait(PSI):
            play.forbid(f"{power.name} needs PSI on the sheet; add it with “set {who}: PSI Fair”.")
        return
    names = [choice.name for choice in _powers_of(Scope(play, {"who": who}))]
    if not (who.trait(power.name) or play.force) and (meant := closest(power.name, names, 0.8)):
        raise Malformed(f"“{power.name}” is not on the sheet. Did you mean {meant}?")
    require_skill(play, who, power.name)


def _check_line(power: Power, use: Use) -> None:
    given: dict[LinePart, object] = {
        "vs LEVEL": use.difficulty is not None,
        "vs WHO": use.targets,
        "with=": use.partner,
        "trait=": use.trait,
        "damage": use.damage,
        "touch": use.touch,
    }
    if given["vs LEVEL"] and use.targets:
        raise Malformed("A power goes against a level or against targets. Give only one “vs”.")
    if power.needs_targets and not use.targets:
        raise Malformed(f"{power.name} is used on someone. Add “vs WHO”.")
    for part, value in given.items():
        if value and part not in power.takes:
            raise Malformed(f"{power.name} has no use for “{part}”. Leave it out.")
    if use.who == use.partner or use.who in use.targets:
        raise NotAllowed(f"{use.who} cannot be their own target. Name someone else.")


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    yield Detail("Own psi skills", ", ".join(who.features_of(OWN_SKILL)))


@rules.hook(ROW_KEYS)
def _keys(game: Game, row: Row) -> Iterator[Move]:
    who = character(game, row.who)
    if row.pane == "party" and (who.trait(PSI) or any(who.trait(power.name) for power in game.added(POWERS))):
        yield Move("Psi", f"psi {typable(who.name)} ", "i")
