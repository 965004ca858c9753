"""Open Burrow Way, Blending, Lore and Higher Math."""

from collections.abc import Iterator
from dataclasses import replace

from fudge_rules.core.characters import Character, character, players_text
from fudge_rules.core.checks import explain, report_roll, roll_situation
from fudge_rules.core.combat.engagements import Attacked
from fudge_rules.core.combat.wounds import WoundTaken
from fudge_rules.core.conditions import CONDITIONS, Condition
from fudge_rules.core.durations import MINUTE, SECONDS, Duration, spoken
from fudge_rules.core.effects import Bearing, Effect, end_effect, strength
from fudge_rules.core.levels import FAIR, GREAT, TERRIBLE
from fudge_rules.core.magic.spells import begin_spell, spells
from fudge_rules.core.modifiers import Modifier
from fudge_rules.core.rolls.rolls import CONCEALMENT
from fudge_rules.core.time.clock import take_time
from fudge_rules.core.traits import NameList
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import Kind, Reading, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import mentions
from fudge_rules.engine.words import Phrase
from fudge_rules.systems.psi.powers import declare_power
from fudge_rules.systems.psi.uses import Use, end_with_the_last_hold

rules = Rules("psi")

_USUAL_WAITS = (15, 45, 90, 4 * MINUTE, 8 * MINUTE, 12 * MINUTE)


class _Waits(Kind[tuple[int, ...]]):
    label = "DURATIONS"
    noun = "six durations with commas"
    reach = "list"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[tuple[int, ...]] | None:
        waits = [SECONDS.read(part, scope) if part else None for part in phrase.split()]
        whole = len(waits) == len(_USUAL_WAITS) and all(waits)
        return Reading(tuple(wait.value for wait in waits if wait)) if whole else None

    def write(self, value: tuple[int, ...], scope: Scope) -> str:
        return ", ".join(SECONDS.write(wait, scope) for wait in value)


BURROW_WAITS = rules.house_rule(
    "burrow-waits",
    _Waits(),
    _USUAL_WAITS,
    "The wait for a Burrow way on a roll of Great, Good, and so down to Terrible",
)
NOTICE_TRAITS = rules.house_rule(
    "notice-traits",
    NameList(),
    ("Perception", "Notice", "Spot", "Search", "Listen", "Alertness", "Awareness", "Observation", "Senses"),
    "A roll of a trait whose name holds one of these is a roll to notice, which Blending hinders",
)
BLENDED = rules.add(CONDITIONS, Condition("blended", "Goes unnoticed until they attack", unnoticed=True))


@declare_power(rules, "Open Burrow Way", "vs LEVEL")
def open_burrow_way(use: Use) -> None:
    """The Burrowers’ skill: opens a way through space, against the area’s rating plus the dice."""
    play = use.play
    attempt = use.roll()
    weather = roll_situation(play, "The area", use.difficulty_or(FAIR))
    opens = attempt.result >= weather.result
    wait = _wait_for(play, attempt.result)
    when = f"after {spoken(wait)}" if wait else "at once"
    use.tell(success=opens, result=f"the way opens {when}" if opens else "")
    explain(play, attempt, weather)
    report_roll(play, attempt, opens, weather.result)
    if not opens:
        play.report(wait=None, effect=None)
        return
    effect = use.effect_of(attempt.result - weather.result)
    play.report(wait=wait, effect=effect)
    use.succeed(effect)
    if wait and play[Fight].round:
        begin_spell(
            play, replace(use.as_spell("timed", effect), name="wait for the Burrow way"), Duration(wait)
        )
    else:
        take_time(play, wait)


def _wait_for(game: Game, result: int) -> int:
    return 0 if result > GREAT else game.rule(BURROW_WAITS)[GREAT - max(result, TERRIBLE)]


@declare_power(rules, "Blending", "vs LEVEL")
def blending(use: Use) -> None:
    """The Scouts’ skill: until they attack, a roll to notice them must also beat the effect."""
    if (effect := use.unopposed()[1]) is not None:
        use.play.say(f"{use.who} is blended, until they attack", "detail", players=players_text(use.who))
        BLENDED.end(use.play, use.who)
        end_with_the_last_hold(use.play)
        use.hold({use.who: effect}, BLENDED.name)


@rules.hook(CONCEALMENT)
def _hard_to_notice(game: Game, who: Character, seeking_with: str) -> Iterator[Modifier]:
    if any(mentions(seeking_with, word) for word in game.rule(NOTICE_TRAITS)):
        yield from (Modifier("Blending", effect.value) for effect in BLENDED.effects(game, who))


@rules.on(Attacked)
def _seen_attacking(play: Play, event: Attacked) -> None:
    BLENDED.end(play, character(play, event.attacker), quietly=False)


@rules.on(WoundTaken)
def _seen_wounding(play: Play, event: WoundTaken) -> None:
    if event.wound.source:
        BLENDED.end(play, character(play, event.wound.source), quietly=False)


def _prepare(use: Use, bonus: Effect) -> None:
    """Working the same thing out again takes the place of the earlier bonus."""
    play = use.play
    for old in spells(play, use.who, "waiting"):
        if old.spell and (old.spell.skill, old.on, old.trait) == (use.skill, bonus.on, bonus.trait):
            end_effect(play, old, quietly=True)
    begin_spell(play, replace(bonus, once=True))
    gains = strength(bonus) or f"no bonus to {bonus.trait}"
    if bonus.critical:
        gains += ", and a success is critical"
    play.say(f"Next time: {gains}", "detail", players=players_text(use.who))
    play.report(bonus=bonus.amount)


@declare_power(rules, "Lore", "vs LEVEL", "trait=", in_a_fight=False)
def lore(use: Use) -> None:
    """The Hedge Wizards’ skill: adds its result to the next roll of trait=, and makes it critical."""
    if not use.trait:
        raise Malformed("Lore prepares one skill. Name it with trait=SKILL.")
    if not use.who.trait(use.trait):
        use.play.forbid(f"Lore helps only a skill that {use.who} has, and {use.trait} is not on the sheet.")
    rolled, effect = use.unopposed(GREAT)
    if effect is not None:
        waiting = use.as_spell("waiting", effect, f"a success at {use.trait} is critical")
        _prepare(
            use,
            replace(waiting, amount=max(rolled.result, 0), on="trait-rolls", trait=use.trait, critical=True),
        )


@declare_power(rules, "Higher Math", "vs LEVEL", "trait=", "damage")
def higher_math(use: Use) -> None:
    """The Mathematicians’ skill: its margin is a bonus to the next roll of trait=, or the next damage."""
    trait = "" if use.trait == "damage" else use.trait
    on_damage = use.damage or use.trait == "damage"
    if on_damage == bool(trait):
        raise Malformed("Higher Math works out one thing. Give trait=TRAIT, or “damage”.")
    rolled, effect = use.unopposed()
    if effect is None:
        return
    if rolled.margin:
        bearing: Bearing = "damage" if on_damage else "trait-rolls"
        _prepare(use, replace(use.as_spell("waiting", effect), amount=rolled.margin, on=bearing, trait=trait))
    else:
        use.play.say("With no margin, there is no bonus", "detail", players=players_text(use.who))
        use.play.report(bonus=0)
