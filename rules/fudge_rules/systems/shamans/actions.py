"""What a shaman or a spirit could do now, as actions in a fight."""

from collections.abc import Callable, Iterator

from fudge_rules.core.characters import TOTEM, Character, Trait
from fudge_rules.core.combat.actions import ACTIONS, Action, command_for
from fudge_rules.core.combat.weapon_actions import attack_action
from fudge_rules.core.effects import caused_on
from fudge_rules.core.magic.spell_actions import aim_of, chance_to_cast, estimated
from fudge_rules.core.naming import who_of
from fudge_rules.core.outcomes.catalog import outcomes_of
from fudge_rules.core.outcomes.prospects import Landing, estimator
from fudge_rules.core.sides import opposed
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command
from fudge_rules.engine.manifest import Rules
from fudge_rules.systems.shamans.banishing import banish
from fudge_rules.systems.shamans.bonds import bond_of, is_shaman, spirits_where
from fudge_rules.systems.shamans.controlling.control import control
from fudge_rules.systems.shamans.planes import MANIFESTED, manifest, summon
from fudge_rules.systems.shamans.possession import possess
from fudge_rules.systems.shamans.terms import BANISH_SPIRIT, MANIFEST, TOTEMIC_CHANNELING, attack_powers
from fudge_rules.systems.shamans.totemic.channeling import CHANNELED, channel
from fudge_rules.systems.shamans.totemic.totems import powers_of, usual_outcomes

rules = Rules("shamans")


def _channeling(game: Game, who: Character, power: Trait) -> Action:
    outcomes = outcomes_of(game, power.name, usual_outcomes(power.name))
    aim = aim_of(game, outcomes)
    # A totem's boons are the shaman's own.
    if aim == "friend" and not estimator(game, outcomes, "relief"):
        aim = "nobody"

    def command(target: Character | None = None) -> Command:
        return command_for(
            game, channel, who=who, power=power, **({"targets": who_of(target)} if target else {})
        )

    def landings(target: Character) -> list[Landing]:
        return [Landing(chance_to_cast(game, who, TOTEMIC_CHANNELING, power.level), power.level)]

    return estimated(game, who, Action(power.name, "power", command, aim, "may tire"), outcomes, landings)


@rules.hook(ACTIONS)
def _totem_powers(game: Game, who: Character) -> Iterator[Action]:
    if not who.trait(TOTEMIC_CHANNELING):
        return
    running = {effect.name for effect in caused_on(game, who, CHANNELED)}
    yield from (
        _channeling(game, who, power) for power in powers_of(game, TOTEM.of(who)) if power.name not in running
    )


def _dealing(
    game: Game, verb: str, run: Callable[..., object], shaman: Character, spirit: Character
) -> Action:
    return Action(
        f"{verb} {spirit}", "power", lambda: command_for(game, run, shaman=shaman, spirit=spirit), "nobody"
    )


@rules.hook(ACTIONS)
def _with_spirits(game: Game, who: Character) -> Iterator[Action]:
    for spirit in spirits_where(game, lambda bond: not bond.physical and who.id in (bond.master, bond.helps)):
        yield _dealing(game, "Summon", summon, who, spirit)
    for spirit in spirits_where(game, lambda bond: bond.physical):
        if not (spirit.hidden or spirit.away) and is_shaman(game, who) and opposed(game, who, spirit):
            if who.trait(BANISH_SPIRIT):
                yield _dealing(game, "Banish", banish, who, spirit)
            yield _dealing(game, "Control", control, who, spirit)


@rules.hook(ACTIONS)
def _of_a_spirit(game: Game, who: Character) -> Iterator[Action]:
    if who.kind != "spirit":
        return
    yield from (attack_action(game, who, None, power) for power in attack_powers(who))
    if not MANIFESTED.on(game, who):
        yield Action(MANIFEST, "form", lambda: command_for(game, manifest, spirit=who), "nobody")
    if not bond_of(game, who).host:
        yield Action("Possess", "power", lambda target: command_for(game, possess, spirit=who, target=target))
