"""Phantasm: an illusion that fights, and the wounds that only seem real."""

from collections.abc import Iterator

from fudge_rules.core.characters import Character, CharacterLeaving, Roster, Trait, character
from fudge_rules.core.checks import explain, report_roll, roll
from fudge_rules.core.conditions import UNCONSCIOUS, check_able, fallen
from fudge_rules.core.durations import MINUTE, SECONDS, Duration
from fudge_rules.core.effects import Effect, EffectEnded, Effects, end_effect
from fudge_rules.core.levels import level_name
from fudge_rules.core.naming import NAME
from fudge_rules.core.rolls import BONUS, by_gm
from fudge_rules.core.roster import add_character, free_name, remove_character
from fudge_rules.core.spells import SPELL
from fudge_rules.core.timers import SETTLE
from fudge_rules.core.traits import DODGE, EVERY_TRAIT, Role
from fudge_rules.core.view import ROW_KEYS, TAGS, Move, Row, Span
from fudge_rules.core.wounds import ILLUSORY, Tracks, refill, wounds_of
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Maybe
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.wording import Audience
from fudge_rules.engine.words import typable
from fudge_rules.systems.psi.uses import HOLD, Use, declare_power

rules = Rules("psi")

# The cause of a running Phantasm. Its value is the illusion's character.
PHANTASM = "phantasm"
FAINT_LASTS = rules.house_rule(
    "phantasm-faint", SECONDS, 10 * MINUTE, "How long one felled by an illusion stays unconscious"
)


@declare_power(rules, "Phantasm", "targets")
def phantasm(use: Use) -> None:
    """Puts an illusion, given by name=, into minds that fail to resist; −1 effect for each extra one."""
    play = use.play
    deceived = list(use.opposed(Role.WILL, spread=len(use.targets) - 1))
    if not deceived:
        return
    level = max(effect for _, effect in deceived)
    traits = tuple(Trait(name, level) for name in ("Fighting", DODGE, "Strength"))
    illusion = add_character(play, "npc", free_name(play, use.name or use.skill), traits)
    EVERY_TRAIT.set(play, illusion, level)
    ILLUSORY.set(play, illusion, 1)
    play.say(
        f"{illusion} appears, with every trait at {level_name(play, level)}",
        "magic",
        players=f"{illusion} appears",
    )
    # What a foe's victims believe in must not be marked as false on their own screen.
    with play.secretly(use.who.kind != "pc"):
        power = use.keep(level, like=Effect("", 0, cause=PHANTASM, value=illusion.id))
        for target, effect in deceived:
            use.hold(power, target, "deceived", effect)


def _lift_wounds(play: Play, who: Character, illusion: int) -> None:
    wounds = wounds_of(play, who)
    if any(wound.source == illusion for wound in wounds):
        play.say(f"{who}’s wounds from {character(play, illusion)} vanish", "good")
        refill(play, who, (wound for wound in wounds if wound.source != illusion))


@rules.hook(SETTLE)
def _wounds_vanish_from_the_fallen(play: Play) -> None:
    for power in play[Effects].caused_by(PHANTASM):
        for track in play[Tracks].tracks:
            who = character(play, track.id)
            if any(wound.source == power.value for wound in track.wounds) and fallen(play, who):
                _lift_wounds(play, who, power.value)
                play.say(f"{who} stays unconscious for {(faint := Duration(play.rule(FAINT_LASTS)))}", "bad")
                UNCONSCIOUS.begin(play, who, faint)


@rules.on(EffectEnded)
def _illusion_fades(play: Play, event: EffectEnded) -> None:
    if event.effect.cause == PHANTASM:
        remove_character(play, event.effect.value)


@rules.on(CharacterLeaving)
def _illusion_is_gone(play: Play, event: CharacterLeaving) -> None:
    if ILLUSORY.of(character(play, event.who)):
        for who in play[Roster].characters:
            _lift_wounds(play, who, event.who)
        for power in play[Effects].caused_by(PHANTASM):
            if power.value == event.who:
                end_effect(play, power)


def _beliefs(game: Game, who: Character) -> list[tuple[Effect, Effect]]:
    """Each Phantasm that the character believes in, with its hold on them."""
    holds = ((game[Effects].get(hold.parent), hold) for hold in game[Effects].caused_by(HOLD, who.id))
    return [(power, hold) for power, hold in holds if power and power.cause == PHANTASM]


@rules.verb("doubt", Arg("who", NAME), Maybe(Arg("spell", SPELL)), BONUS, examples=["doubt Orc"])
def doubt(play: Play, who: Character, spell: Effect | None = None, bonus: int = 0) -> None:
    """A victim doubts a Phantasm, the latest unless one is named, and rolls will against its effect."""
    beliefs = [(power, hold) for power, hold in _beliefs(play, who) if spell in (None, power)]
    if not beliefs:
        raise NotAllowed(f"{who} believes in no such illusion.")
    check_able(play, who)
    power, hold = beliefs[-1]
    rolled = roll(play, who, Role.WILL, "doubting", against=hold.value, extra=by_gm(bonus))
    verdict = "sees through" if rolled.success else "still believes in"
    play.say(f"{who} {verdict} {character(play, power.value)}", "good" if rolled.success else "bad")
    explain(play, rolled)
    report_roll(play, rolled, rolled.success)
    if rolled.success:
        _lift_wounds(play, who, power.value)
        end_effect(play, hold, quietly=True)


@rules.hook(TAGS)
def _tags(game: Game, who: Character, audience: Audience) -> Iterator[Span]:
    if ILLUSORY.of(who) and audience == "gm":
        yield Span("illusion", "magic")


@rules.hook(ROW_KEYS)
def _keys(game: Game, row: Row) -> Iterator[Move]:
    who = character(game, row.who)
    if row.pane == "party" and _beliefs(game, who):
        yield Move("Doubt", f"doubt {typable(who.name)}", "b")
