"""What casting is in any system: its targets, and the rounds that it takes in a fight."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from fudge_rules.core.characters import Character, Roster, character, players_text
from fudge_rules.core.combat.engagements import Attacked
from fudge_rules.core.conditions import (
    CONDITIONS,
    DEAD,
    HELD,
    STUNNED,
    Condition,
    act,
    check_here,
    check_not_stunned,
)
from fudge_rules.core.durations import ROUND, in_rounds, spoken
from fudge_rules.core.effects import Effect, EffectEnded, Effects, Spell, deadline, end_effect
from fudge_rules.core.magic.spells import begin_spell, spells
from fudge_rules.core.sides import opposed
from fudge_rules.core.time.clock import time_given
from fudge_rules.core.timers import SETTLE, Alarm, Timer, Timers, set_timer
from fudge_rules.core.turn_order import Fight, fight_is_on, has_had_turn, mark_acted, takes_turns
from fudge_rules.core.view import PANELS, TAGS, Move, Panel, Span
from fudge_rules.engine.dice import DiceNeeded
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import flag
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.odds import ContestOdds, Odds, odds_of
from fudge_rules.engine.play import Play
from fudge_rules.engine.rulebook import Hook
from fudge_rules.engine.text import plural
from fudge_rules.engine.wording import Audience

rules = Rules("magic")

_GONE = "its target is gone"
NOW = flag("now", "Skip the casting time")


def _is_casting(effects: Effects, who: int) -> bool:
    return any(effect.spell and effect.spell.mode == "casting" for effect in effects.on(who))


CASTING = rules.add(
    CONDITIONS,
    Condition(
        "casting",
        "A spell is being cast; “drop” gives it up",
        busy="let the casting finish, or “drop” it",
        holds=lambda game, who: game.about(who.id, Effects, _is_casting),
    ),
)


# Why a caster's skill cannot reach a target, as a sentence. Empty if nothing is in the way.
OUT_OF_SPELL_REACH: Hook[Callable[[Game, Character, str, Character], str]] = Hook()


# Why a character can use no supernatural power now, as a sentence. Empty if they can.
POWERLESS: Hook[Callable[[Game, Character], str]] = Hook()


def call_on_power(play: Play, who: Character) -> None:
    """Begin an action that is a spell or a power, of any system."""
    act(play, who)
    for why in filter(None, (why(play, who) for why in play.added(POWERLESS))):
        play.forbid(why)


def check_targets(play: Play, caster: Character, skill: str, targets: Iterable[Character]) -> None:
    for target in targets:
        check_here(play, target)
        for why in filter(
            None, (why(play, caster, skill, target) for why in play.offered(OUT_OF_SPELL_REACH))
        ):
            play.forbid(why)


def count_as_attack(play: Play, attacker: Character, targets: Sequence[Character]) -> None:
    """A spell or power that harms is an attack: a stun prevents it, and other rules notice it."""
    check_not_stunned(play, attacker)
    play.emit(Attacked(attacker.id, tuple(target.id for target in targets)))


def targets_present(game: Game, targets: Iterable[int]) -> list[Character]:
    return [who for who in map(game[Roster].by_id.get, targets) if who]


def rounds_to_wait(play: Play, rounds: int) -> int:
    """The rounds that a casting takes if its roll must wait, or 0 to make it at once."""
    if not fight_is_on(play):
        return 0
    if given := time_given(play):
        rounds = -(-given.seconds // play.rule(ROUND))
    return rounds if rounds > 1 else 0


def begin_casting(
    play: Play, finish: Alarm, caster: Character, name: str, spell: Spell, *, rounds: int
) -> Effect:
    """This round is its first. The alarm rings as the caster's turn begins in its last."""
    begins = f"{caster} begins to cast"
    play.say(f"{begins} {name}, for {plural(rounds, 'round')}", "magic", players=players_text(caster, begins))
    effect = begin_spell(play, Effect(name, caster.id, spell=spell))
    timer = deadline(play, finish, effect, in_rounds(play, rounds - 1))
    if timer.counts == "turn-end":
        # A turn still to come in this round is the casting's first, not its second.
        turns = rounds - 1 if has_had_turn(play, caster.id) else rounds
        timer = replace(timer, counts="turn-start", due=turns)
    set_timer(play, timer)
    play.report(rounds=rounds, success=None)
    return effect


def _why_in_vain(game: Game, caster: Character, targets: Sequence[int]) -> str:
    present = targets_present(game, targets)
    enemies = [who for who in present if opposed(game, caster, who)]
    if targets and all(who in enemies and DEAD.on(game, who) for who in present):
        return _GONE
    return f"{caster} is stunned" if enemies and STUNNED.on(game, caster) else ""


def finish_casting(play: Play, timer: Timer, targets: Sequence[int], *, target_gone: bool = False) -> bool:
    """End the wait, and say whether there is still a roll to make."""
    effect = play[Effects].get(timer.effect)
    assert effect
    caster = character(play, effect.bearer)
    end_effect(play, effect, quietly=True)
    if why := _GONE if target_gone else _why_in_vain(play, caster, targets):
        play.say(f"{caster}’s {effect.name} comes to nothing: {why}", players=players_text(caster))
    else:
        mark_acted(play, caster)
    return not why


@rules.on(EffectEnded)
def _spend_the_round(play: Play, event: EffectEnded) -> None:
    """With no initiative, one whose casting breaks in an exchange does not strike afterwards."""
    caster, spell = event.effect.bearer, event.effect.spell
    if spell and spell.mode == "casting" and not takes_turns(play) and has_had_turn(play, caster):
        mark_acted(play, character(play, caster))


def odds_once_cast(run: Callable[..., object]) -> ContestOdds:
    """For a verb that takes `now`: where its roll would wait, the odds are those of making it at once."""

    def solve(play: Play, **args: object) -> Odds | None:
        if args.get("now") or not fight_is_on(play):
            return None
        try:
            run(play, **args)
        except DiceNeeded:
            return None
        at_once = replace(play.command, args={**args, "now": True}).without_common("time")
        odds = odds_of(play.before, at_once)
        if odds is None or "rounds" not in play.facts:
            return odds
        return replace(odds, notes=(*odds.notes, plural(play.facts["rounds"], "round")))

    return ContestOdds(run, solve)


@rules.hook(SETTLE)
def _break_off(play: Play) -> None:
    for casting in spells(play, None, "casting"):
        caster = character(play, casting.bearer)
        if why := "away" if caster.away else HELD.name if HELD.on(play, caster) else "":
            end_effect(play, casting, why=f"{caster} is {why}")


@rules.hook(TAGS)
def _tags(game: Game, who: Character, audience: Audience) -> Iterator[Span]:
    if CASTING.on(game, who):
        yield Span("casting", "magic")


@rules.hook(PANELS)
def _outlasting_the_fight(game: Game, audience: Audience) -> Iterator[Panel]:
    if game[Fight].round or audience != "gm":
        return
    for effect in spells(game, None, "casting"):
        left = max(timer.due - game.now for timer in game[Timers].pending if timer.effect == effect.id)
        title = f"{character(game, effect.bearer)} is still casting {effect.name}"
        step = Move("Finish the casting", f"advance {left}s")
        yield Panel(title, (Span(f"{spoken(left)} to go"),), step=step, who=(effect.bearer,))
