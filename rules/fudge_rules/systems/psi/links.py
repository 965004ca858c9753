"""Reaching other minds: Communicate, Telepathic Link, Enthrall and the Hamstuur net."""

from fudge_rules.core.characters import character, players_text
from fudge_rules.core.conditions import CONDITIONS, DEAD, Condition
from fudge_rules.core.effects import EffectBegan, Effects, end_effect
from fudge_rules.core.modifiers import Modifier
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.systems.psi.powers import declare_power
from fudge_rules.systems.psi.uses import HOLD, PSI, Use, end_with_the_last_hold

rules = Rules("psi")

ENTHRALLED = "enthralled"
HAMSTUUR_NET = "Hamstuur Net"
MEDITATING = rules.add(
    CONDITIONS,
    Condition(
        "meditating",
        "In the Hamstuur net; the body neither acts nor defends until this ends",
        defenceless=True,
        busy="to act in the physical world, first “end” that",
        runs_on=True,
    ),
)


def is_within_the_net(use: Use) -> bool:
    """Whether its user is in the net, and it reaches nothing outside. The dead are there too."""
    play, other = use.play, use.partner
    stays = use.skill == HAMSTUUR_NET or bool(other and (MEDITATING.on(play, other) or DEAD.on(play, other)))
    return stays and MEDITATING.on(play, use.who)


def _link(use: Use, effect: int | None) -> None:
    if effect is None:
        return
    if use.partner:
        use.play.say(f"{use.who} and {use.partner} are linked", "detail", players=players_text(use.who))
        use.hold({use.partner: effect}, "linked")
    else:
        use.keep(effect)


@declare_power(rules, "Communicate", "vs LEVEL", "with=", in_a_fight=False)
def communicate(use: Use) -> None:
    """Opens a two-way link with another mind; the stranger the mind, the higher the difficulty."""
    _link(use, use.unopposed()[1])


def _meditate(use: Use) -> int | None:
    """No roll is made, unless the GM gives a difficulty for PSI."""
    if use.difficulty is not None:
        return use.unopposed(rolling=PSI)[1]
    use.tell(success=True)
    effect = use.effect_of(0)
    use.play.report(success=True, effect=effect)
    use.succeed(effect)
    return effect


@declare_power(rules, "Telepathic Link", "vs LEVEL", "with=", is_skill=False)
def telepathic_link(use: Use) -> None:
    """Speaks with another at any distance; PSI is rolled only if you give a difficulty."""
    _link(use, _meditate(use))


@declare_power(rules, HAMSTUUR_NET, "vs LEVEL", is_skill=False)
def hamstuur_net(use: Use) -> None:
    """Leaves the body for the net of minds, until “end NAME meditating”."""
    if MEDITATING.on(use.play, use.who):
        raise NotAllowed(f"{use.who} is in the net already. “end {use.who} meditating” brings them back.")
    if _meditate(use) is not None:
        use.play.say(
            f"{use.who} is meditating, and the body is defenceless", "detail", players=players_text(use.who)
        )
        MEDITATING.begin(use.play, use.who)


@rules.on(EffectBegan)
def _slain_while_away(play: Play, event: EffectBegan) -> None:
    who = character(play, event.effect.bearer)
    if DEAD.matches(event.effect) and MEDITATING.on(play, who):
        play.say(
            f"{who} has no body to come back to, and stays in the Hamstuur net",
            "bad",
            players=players_text(who),
        )


@declare_power(rules, "Enthrall", "vs WHO", "touch")
def enthrall(use: Use) -> None:
    """The Storytellers’ skill: stirs an emotion, given by name=, until the next one or your word ends it."""
    ours = [Modifier("extra targets", 1 - len(use.targets))]
    if use.touch:
        ours.append(Modifier("touch", 1))
    if moved := dict(use.opposed(ours=ours, afresh=True)):
        for hold in use.play[Effects].caused_by(HOLD):
            if hold.name == ENTHRALLED and any(hold.bearer == target.id for target in moved):
                end_effect(use.play, hold, quietly=True)
        end_with_the_last_hold(use.play)
        use.hold(moved, ENTHRALLED)
