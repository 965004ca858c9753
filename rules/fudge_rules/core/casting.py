"""A casting that takes several rounds of a fight, in any system."""

from collections.abc import Iterator
from dataclasses import replace

from fudge_rules.core.characters import Character, character, veiled
from fudge_rules.core.clock import time_given
from fudge_rules.core.conditions import CONDITIONS, Condition
from fudge_rules.core.durations import ROUND, in_rounds, spoken
from fudge_rules.core.effects import Effect, Spell, deadline
from fudge_rules.core.spells import begin_spell, spells
from fudge_rules.core.timers import Alarm, Timers, set_timer
from fudge_rules.core.turn_order import Fight
from fudge_rules.core.view import PANELS, TAGS, Move, Panel, Span
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.text import plural
from fudge_rules.engine.wording import Audience

rules = Rules("magic")

CASTING = rules.add(
    CONDITIONS,
    Condition(
        "casting",
        "A spell is being cast; “drop” gives it up",
        busy="let the casting finish, or “drop” it",
        holds=lambda game, who, audience: any(
            audience == "gm" or not s.secret for s in spells(game, who, "casting")
        ),
    ),
)


def rounds_to_wait(play: Play, rounds: int) -> int:
    """The rounds that a casting takes if its roll must wait, or 0 to make it at once."""
    if not play[Fight].round:
        return 0
    if given := time_given(play):
        rounds = -(-given.seconds // play.rule(ROUND))
    return rounds if rounds > 1 else 0


def begin_casting(
    play: Play, finish: Alarm, caster: Character, name: str, spell: Spell, rounds: int
) -> Effect:
    """This turn is its first round. The alarm rings as the caster's turn begins in its last."""
    begins = f"{caster} begins to cast"
    play.say(f"{begins} {name}, for {plural(rounds, 'round')}", "magic", players=veiled(caster, begins))
    effect = begin_spell(play, Effect(name, caster.id, spell=replace(spell, mode="casting")))
    timer = deadline(play, finish, effect, in_rounds(play, rounds - 1))
    set_timer(play, replace(timer, counts="turn-start") if timer.counts == "turn-end" else timer)
    play.report(rounds=rounds, success=None)
    return effect


@rules.hook(TAGS)
def _tags(game: Game, who: Character, audience: Audience) -> Iterator[Span]:
    if CASTING.on(game, who, audience):
        yield Span("casting", "magic")


@rules.hook(PANELS)
def _outlasting_the_fight(game: Game, audience: Audience) -> Iterator[Panel]:
    for effect in () if game[Fight].round else spells(game, None, "casting"):
        left = max(timer.due - game.now for timer in game[Timers].pending if timer.effect == effect.id)
        title = f"{character(game, effect.bearer)} is still casting {effect.name}"
        step = Move("Finish the casting", f"advance {left}s")
        yield Panel(title, (Span(f"{spoken(left)} to go"),), step=step, who=(effect.bearer,), secret=True)
