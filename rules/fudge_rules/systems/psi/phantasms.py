"""Phantasm: an illusion that fights, and the wounds that only seem real."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from fudge_rules.core.characters import Character, CharacterLeaving, Roster, Trait, character, openly
from fudge_rules.core.checks import explain, report_roll, roll
from fudge_rules.core.combat.engagements import HARMLESS, OUT_OF_REACH
from fudge_rules.core.combat.fights import join_if_fighting
from fudge_rules.core.combat.wounds import ILLUSORY, refill, wounds_of
from fudge_rules.core.conditions import DEAD, UNCONSCIOUS, check_able, fallen
from fudge_rules.core.durations import MINUTE, SECONDS, Duration
from fudge_rules.core.effects import Effect, EffectEnded, Effects, caused_on_anyone, end_effect
from fudge_rules.core.levels import result_name
from fudge_rules.core.magic.spells import AGAINST_POWERS, SPELL
from fudge_rules.core.naming import NAME
from fudge_rules.core.rolls.rolls import BONUS, by_gm
from fudge_rules.core.sheets.numbering import next_name
from fudge_rules.core.sheets.roster import add_character, remove_character
from fudge_rules.core.sheets.telltale_names import check_hides_nobody
from fudge_rules.core.sides import LEADERS, set_side, side_on_sheet
from fudge_rules.core.timers import SETTLE
from fudge_rules.core.traits import DODGE, EVERY_TRAIT, Role
from fudge_rules.core.view import DETAILS, ROW_KEYS, TAGS, Detail, Move, Row, Span
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Maybe
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.wording import Audience
from fudge_rules.engine.words import typable
from fudge_rules.systems.psi.powers import declare_power
from fudge_rules.systems.psi.uses import HOLD, HOLDING, Use

rules = Rules("psi")

PHANTASM = "Phantasm"
FAINT_LASTS = rules.house_rule(
    "phantasm-faint", SECONDS, 10 * MINUTE, "How long one felled by an illusion stays unconscious"
)


@declare_power(rules, PHANTASM, "vs WHO")
def phantasm(use: Use) -> None:
    """Puts an illusion, given by name=, into minds that fail to resist; −1 effect for each extra one."""
    deceived = dict(use.opposed(spread=len(use.targets) - 1))
    if deceived:
        # The players see the illusion's name, which must not be that of a foe's skill.
        name = use.name or ("Apparition" if use.unseen else PHANTASM)
        check_hides_nobody(use.play, use.name or "")
        illusion = _conjure(use.play, name, max(deceived.values()))
        if not use.who.hidden and side_on_sheet(use.who.as_known) == "party":
            # The players' game does not say who made it, so its side goes on its sheet.
            set_side(use.play, illusion, "party")
        use.name = illusion.name
        use.hold(deceived, "deceived", value=illusion.id)
        join_if_fighting(use.play, illusion)


def _conjure(play: Play, name: str, level: int) -> Character:
    traits = tuple(Trait(trait, level) for trait in ("Fighting", DODGE, "Strength"))
    illusion = add_character(play, "npc", next_name(play, name), traits)
    EVERY_TRAIT.set(play, illusion, level)
    ILLUSORY.set(play, illusion, 1)
    appears = f"{illusion} appears"
    play.say(f"{appears}, with every trait at {result_name(play, level)}", "magic", players=appears)
    return illusion


def _is_phantasm(power: Effect) -> bool:
    """A running Phantasm's value is its illusion's character."""
    return power.cause == HOLDING and power.spell is not None and power.spell.skill == PHANTASM


def _phantasms(game: Game) -> list[Effect]:
    return [power for power in caused_on_anyone(game, HOLDING) if _is_phantasm(power)]


@rules.hook(LEADERS)
def _maker(game: Game, who: Character) -> Character | None:
    powers = _phantasms(game) if ILLUSORY.of(who) else ()
    return next((character(game, power.bearer) for power in powers if power.value == who.id), None)


def _beliefs(game: Game, who: Character) -> list[tuple[Effect, Effect]]:
    """Each Phantasm that the character believes in, with its hold on them."""
    holds = game[Effects].caused_by(HOLD, who.id)
    return [(power, hold) for power in _phantasms(game) for hold in holds if hold.parent == power.id]


@rules.hook(HARMLESS)
def _only_to_a_believer(game: Game, striker: Character, target: Character) -> bool:
    return bool(ILLUSORY.of(striker)) and all(
        power.value != striker.id for power, _ in _beliefs(game, target)
    )


@rules.hook(OUT_OF_REACH)
def _only_a_believer_can_strike_it(game: Game, striker: Character, trait: str, target: Character) -> str:
    unreal = _only_to_a_believer(game, target, striker)
    return f"{target} is an illusion that {striker} does not see." if unreal else ""


def _lift_wounds(play: Play, who: Character, illusion: int) -> None:
    wounds = wounds_of(play, who)
    if any(wound.source == illusion for wound in wounds):
        play.say(f"{who}’s wounds from {character(play, illusion)} vanish", "good")
        refill(play, who, (wound for wound in wounds if wound.source != illusion))


@rules.hook(SETTLE)
def _wounds_need_a_waking_believer(play: Play) -> None:
    for power in _phantasms(play):
        for who in play[Roster].characters:
            if all(wound.source != power.value for wound in wounds_of(play, who)):
                continue
            if all(believed != power for believed, _ in _beliefs(play, who)):
                _lift_wounds(play, who, power.value)
            elif fallen(play, who):
                _lift_wounds(play, who, power.value)
                _faint(play, who)


@rules.hook(SETTLE)
def _the_fallen_believe_nothing(play: Play) -> None:
    """It comes after their wounds have been lifted. The illusion fades with its last believer."""
    for power in _phantasms(play):
        for hold in play[Effects].parts_of(power.id):
            if hold.cause == HOLD and fallen(play, character(play, hold.bearer)):
                end_effect(play, hold, quietly=True)


def _faint(play: Play, who: Character) -> None:
    if not DEAD.on(play, who):
        lasts = Duration(play.rule(FAINT_LASTS))
        play.say(f"{who} stays unconscious for {lasts}", "bad")
        UNCONSCIOUS.begin(play, who, lasts)


@contextmanager
def _as_open_as(play: Play, illusion: Character) -> Iterator[None]:
    """One that the players see goes in their sight, though the power that made it was secret."""
    with openly(play), play.secretly(illusion.hidden or play.command.common.get("secret", False)):
        yield


@rules.on(EffectEnded)
def _illusion_fades(play: Play, event: EffectEnded) -> None:
    if _is_phantasm(event.effect) and (illusion := play[Roster].by_id.get(event.effect.value)):
        with _as_open_as(play, illusion):
            remove_character(play, illusion.id)


@rules.on(CharacterLeaving)
def _illusion_is_gone(play: Play, event: CharacterLeaving) -> None:
    illusion = character(play, event.who)
    if not ILLUSORY.of(illusion):
        return
    with _as_open_as(play, illusion):
        play.say(f"{illusion} fades away", "muted")
        for who in play[Roster].characters:
            _lift_wounds(play, who, illusion.id)
    for power in _phantasms(play):
        if power.value == illusion.id:
            end_effect(play, power, quietly=True)


@rules.verb("doubt", Arg("who", NAME), Maybe(Arg("spell", SPELL)), BONUS, examples=["doubt Orc"])
def doubt(play: Play, who: Character, spell: Effect | None = None, bonus: int = 0) -> None:
    """A victim doubts a Phantasm, the latest unless one is named, and rolls will against its effect."""
    beliefs = [(power, hold) for power, hold in _beliefs(play, who) if spell in (None, power)]
    if not beliefs:
        raise NotAllowed(f"{who} believes in no such illusion. “show {who}” lists what has a hold on them.")
    check_able(play, who)
    power, hold = beliefs[-1]
    rolled = roll(
        play, who, Role.WILL, "doubting", against=hold.value, extra=by_gm(bonus), tags=[AGAINST_POWERS]
    )
    illusion = character(play, power.value)
    if rolled.success:
        play.say(f"{who} sees through {illusion}", "good")
    else:
        play.say(f"{who} still believes in {illusion}", "bad", players=f"{who} finds nothing amiss")
        # Its difficulty would show that there is something to see through.
        play.rewrite([replace(rolled, secret=True) if each is rolled else each for each in play.events])
    with play.secretly(not rolled.success):
        explain(play, rolled)
    report_roll(play, rolled, rolled.success)
    if rolled.success:
        _lift_wounds(play, who, power.value)
        end_effect(play, hold, quietly=True)


@rules.hook(TAGS)
def _tags(game: Game, who: Character, audience: Audience) -> Iterator[Span]:
    if ILLUSORY.of(who):
        yield Span("illusion", "magic")


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    if ILLUSORY.of(who):
        yield Detail("Illusion", f"every trait is {result_name(game, EVERY_TRAIT.of(who))}")
    believed = (
        f"{character(game, power.value)} (effect {result_name(game, hold.value)})"
        for power, hold in _beliefs(game, who)
    )
    yield Detail("Believes in", ", ".join(believed))


@rules.hook(ROW_KEYS)
def _keys(game: Game, row: Row) -> Iterator[Move]:
    who = character(game, row.who)
    if row.pane == "party" and _beliefs(game, who):
        yield Move("Doubt", f"doubt {typable(who.name)}", "b")
