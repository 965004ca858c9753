"""Open Burrow Way, Blending, Lore and Higher Math."""

from fudge_rules.core.attack import Attacked
from fudge_rules.core.characters import character, veiled
from fudge_rules.core.checks import explain, report_roll, roll_situation
from fudge_rules.core.clock import take_time
from fudge_rules.core.conditions import CONDITIONS, Condition
from fudge_rules.core.durations import MINUTE, SECONDS, Duration, spoken
from fudge_rules.core.effects import Effect, Spell, strength
from fudge_rules.core.levels import FAIR, GREAT, SUPERB, TERRIBLE
from fudge_rules.core.modifiers import current_level
from fudge_rules.core.spells import begin_spell
from fudge_rules.core.turn_order import Fight
from fudge_rules.core.wounds import WoundTaken
from fudge_rules.engine.kinds import Kind, Reading, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import fold
from fudge_rules.engine.words import Phrase
from fudge_rules.systems.psi.uses import PSI, Use, declare_power

rules = Rules("psi")

_USUAL_WAITS = (15, 45, 90, 4 * MINUTE, 8 * MINUTE, 12 * MINUTE)


class _Waits(Kind[tuple[int, ...]]):
    label = "DURATIONS"
    noun = "six durations with commas"
    reach = "list"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[tuple[int, ...]] | None:
        waits = [SECONDS.read(part, scope) for part in phrase.split()]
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
BLENDED = rules.add(CONDITIONS, Condition("blended", "Goes unnoticed until they attack"))


@declare_power(rules, "Open Burrow Way", "level")
def open_burrow_way(use: Use) -> None:
    """The Burrowers’ skill: opens a way through space, against the area’s rating plus the dice."""
    play = use.play
    attempt = use.roll()
    weather = roll_situation(play, "The area", FAIR if use.difficulty is None else use.difficulty)
    opens = attempt.result >= weather.result
    wait = (0, *play.rule(BURROW_WAITS))[SUPERB - min(max(attempt.result, TERRIBLE), SUPERB)]
    use.tell(opens, result=f": the way opens {f'after {spoken(wait)}' if wait else 'at once'}" * opens)
    explain(play, attempt, weather)
    report_roll(play, attempt, opens, weather.result)
    effect = current_level(play, use.who, PSI) + attempt.result - weather.result
    play.report(wait=wait if opens else None, effect=effect if opens else None)
    if opens and wait and play[Fight].round:
        waiting = Effect("wait for the Burrow way", use.who.id, spell=Spell(use.skill, weather.base, "timed"))
        begin_spell(play, waiting, Duration(wait))
    elif opens:
        take_time(play, wait)


@declare_power(rules, "Blending", "level")
def blending(use: Use) -> None:
    """The Scouts’ skill: goes unnoticed until they attack, or you end it."""
    if use.unopposed()[1] is not None and not BLENDED.on(use.play, use.who):
        BLENDED.begin(use.play, use.who)


@rules.on(Attacked)
def _seen_attacking(play: Play, event: Attacked) -> None:
    BLENDED.end(play, character(play, event.attacker), quietly=False)


@rules.on(WoundTaken)
def _seen_wounding(play: Play, event: WoundTaken) -> None:
    if event.wound.source:
        BLENDED.end(play, character(play, event.wound.source), quietly=False)


def _prepare(use: Use, bonus: Effect) -> None:
    use.keep(FAIR, "waiting", bonus)
    gains = strength(bonus) or f"nothing on {bonus.trait}"
    use.play.say(
        f"Next time: {gains}" + ", and a success is critical" * bonus.critical,
        "detail",
        players=veiled(use.who),
    )
    use.play.report(bonus=bonus.amount)


@declare_power(rules, "Lore", "level trait")
def lore(use: Use) -> None:
    """The Hedge Wizards’ skill: adds its result to the next roll of trait=, and makes it critical."""
    if not use.trait:
        raise Malformed("Lore prepares one skill. Name it with trait=SKILL.")
    if not use.who.trait(use.trait):
        use.play.forbid(f"Lore helps only a skill that {use.who} has, and {use.trait} is not on the sheet.")
    rolled, effect = use.unopposed(GREAT)
    if effect is not None:
        _prepare(
            use, Effect("", 0, max(rolled.result, 0), "trait-rolls", use.trait, once=True, critical=True)
        )


@declare_power(rules, "Higher Math", "level trait damage")
def higher_math(use: Use) -> None:
    """The Mathematicians’ skill: its margin is a bonus to the next roll of trait=, or the next damage."""
    on_damage = use.damage or fold(use.trait) == "damage"
    if on_damage == bool(use.trait and fold(use.trait) != "damage"):
        raise Malformed("Higher Math works out one thing. Give trait=TRAIT, or “damage”.")
    rolled, effect = use.unopposed()
    if effect is not None and rolled.margin:
        _prepare(
            use,
            Effect(
                "",
                0,
                rolled.margin,
                "damage" if on_damage else "trait-rolls",
                use.trait * (not on_damage),
                once=True,
            ),
        )
