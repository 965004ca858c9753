"""Power Bite and Hamster Focus: pools of points that refill by the clock."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from fudge_rules.core.characters import Character, TraitSet, character
from fudge_rules.core.conditions import check_able, check_free, end_rest
from fudge_rules.core.durations import MINUTE, ROUND, Duration
from fudge_rules.core.effects import Effect, EffectChanged, Effects, begin_effect, caused_on, end_effect
from fudge_rules.core.gauges import Gauge
from fudge_rules.core.naming import NAME
from fudge_rules.core.sheets.sheet_items import SHEET_ITEMS, SheetItem
from fudge_rules.core.traits import TERMS, Role, Term, aptitude
from fudge_rules.core.turn_order import SPARE_ACTIONS, Fight, FighterReadied
from fudge_rules.core.view import DETAILS, ROW_KEYS, TAGS, Detail, Move, Row, Span
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Maybe
from fudge_rules.engine.kinds import AMOUNT, Choice, Named, Number
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.text import plural
from fudge_rules.engine.wording import Audience
from fudge_rules.engine.words import typable
from fudge_rules.systems.psi.links import MEDITATING

rules = Rules("psi")

POINTS_AT_FAIR = 4
# The cause of an effect whose value is the actions left of those gained this round.
FOCUS = "hamster-focus"


class Pool:
    def __init__(self, name: str, *, counts: Literal["clock", "rest"], period: int, help: str) -> None:
        self.name = name
        self._gauge = Gauge(
            rules, name.lower().replace(" ", "-"), counts, lambda game: period, self._recovered
        )
        rules.add(TERMS, Term("skill", name, help))
        item = SheetItem(
            f"{name.lower()} points",
            AMOUNT,
            f"The points of {name} left",
            held=lambda game, who: [] if self.left(who) == self.size(who) else [self.left(who)],
            put=self._set_by_hand,
            clear=lambda play, who, _: self._set_by_hand(play, who, self.size(who)),
            late=True,
        )
        rules.add(SHEET_ITEMS, item)

    def size(self, who: Character) -> int:
        skill = who.trait(self.name)
        return max(skill.level + POINTS_AT_FAIR, 0) if skill else 0

    def left(self, who: Character) -> int:
        return max(self.size(who) - self._gauge.spent(who), 0)

    def set_left(self, play: Play, who: Character, points: int) -> None:
        self._gauge.set(play, who, self.size(who) - max(points, 0))

    def _set_by_hand(self, play: Play, who: Character, points: int) -> None:
        if points > self.size(who):
            holds = plural(self.size(who), "point")
            raise NotAllowed(f"{who}’s {self.name} holds {holds} at most. Give fewer, or raise the skill.")
        self._gauge.set(play, who, self.size(who) - points, outright=True)

    def fit_to_skill(self, play: Play, who: Character) -> None:
        """When the skill is lowered, cap the points spent at the pool's new size."""
        if self._gauge.spent(who) > self.size(who):
            self.set_left(play, who, 0)

    def _recovered(self, game: Game, who: Character) -> str:
        return f"{who}’s {self.name} is back to {self.left(who)} of {self.size(who)}"


POWER_BITE = Pool(
    "Power Bite",
    counts="clock",
    period=MINUTE,
    help="The Nutcrackers’ skill: a pool to “spend” on strength; a point returns each minute",
)
HAMSTER_FOCUS = Pool(
    "Hamster Focus",
    counts="rest",
    period=20 * MINUTE,
    help="The Warriors’ skill: a pool to “spend” on more actions; a point returns with 20 minutes’ rest",
)
POOLS = (POWER_BITE, HAMSTER_FOCUS)


@rules.on(TraitSet)
def _fit_to_skills(play: Play, event: TraitSet) -> None:
    for pool in POOLS:
        pool.fit_to_skill(play, character(play, event.who))


@rules.verb(
    "spend",
    Arg("who", NAME),
    Arg(
        "pool",
        Named("POOL", "Power Bite or Hamster Focus", lambda _: (Choice(pool.name, pool) for pool in POOLS)),
    ),
    Maybe(Arg("points", Number(highest=99))),
    examples=["spend Oach Power Bite 2"],
)
def spend(play: Play, who: Character, pool: Pool, points: int = 1) -> None:
    """Spend points of a pool: Power Bite on strength, or Hamster Focus on more actions this round.

    Strength lasts for its next roll or exchange, or one round, whichever ends first. In a fight each
    action uses up one of those gained, and `round` plays any that are left.
    """
    check_able(play, who)
    if MEDITATING.on(play, who):
        check_free(play, who)
    end_rest(play, who)
    if not who.trait(pool.name):
        play.forbid(f"{who} has no {pool.name}; add it with “set {who}: {pool.name} Poor”.")
    elif pool.left(who) < points:
        play.forbid(f"{who} has {plural(pool.left(who), 'point')} of {pool.name} left; spend fewer, or wait.")
    left = max(pool.left(who) - points, 0)
    pool.set_left(play, who, left)
    if pool is POWER_BITE:
        strength = aptitude(play, who, Role.STRENGTH).name
        effect = Effect(pool.name, who.id, amount=points, on="trait", trait=strength, once=True)
        gain = f"+{points} {strength}"
    else:
        effect = Effect(pool.name, who.id, cause=FOCUS, value=points)
        gain = plural(points, "more action")
    spends = f"{who} spends {pool.name} for {gain}"
    known = f"{spends} ({pool.left(character(play, who.id).as_known)} left)"
    play.say(f"{spends} ({left} left)", "magic", players=known if who.kind == "pc" else "")
    # By the clock, so that in a fight it goes with this round.
    with play.secretly(who.kind != "pc"):
        begin_effect(play, effect, Duration(play.rule(ROUND)))
    if pool is HAMSTER_FOCUS and who.id in play[Fight].acted and _use_an_action(play, who):
        play.emit(FighterReadied(who.id))
    play.report(left=left)


@rules.hook(SPARE_ACTIONS)
def _use_an_action(play: Play, who: Character) -> bool:
    for focus in caused_on(play, who, FOCUS):
        if focus.value > 1:
            play.emit(EffectChanged(replace(focus, value=focus.value - 1)))
        else:
            end_effect(play, focus, quietly=True)
        return True
    return False


def _pools_of(who: Character) -> list[Pool]:
    return [pool for pool in POOLS if who.trait(pool.name)]


def _more_actions(game: Game, who: Character) -> int:
    focused = game[Effects].caused_by(FOCUS, who.id)
    return sum(effect.value for effect in focused)


@rules.hook(TAGS)
def _tags(game: Game, who: Character, audience: Audience) -> Iterator[Span]:
    if actions := _more_actions(game, who):
        yield Span(plural(actions, "more action"), "good")
    for pool in _pools_of(who):
        yield Span(f"{pool.name.split()[-1].lower()} {pool.left(who)}/{pool.size(who)}", "magic")


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    shown = ", ".join(f"{pool.name} {pool.left(who)} of {pool.size(who)}" for pool in _pools_of(who))
    yield Detail("Pools", shown, {"pools": {pool.name: pool.left(who) for pool in _pools_of(who)}})
    actions = _more_actions(game, who)
    yield Detail("This round", plural(actions, "more action") if actions else "")


@rules.hook(ROW_KEYS)
def _keys(game: Game, row: Row) -> Iterator[Move]:
    who = character(game, row.who)
    if row.pane == "party" and (pools := _pools_of(who)):
        only_pool = f"{pools[0].name} " if len(pools) == 1 else ""
        yield Move("Spend", f"spend {typable(who.name)} {only_pool}", "m")
