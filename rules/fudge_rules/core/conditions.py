"""Conditions, and what they keep a character from doing."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import field, replace

from fudge_rules.core.characters import Character
from fudge_rules.core.durations import Duration
from fudge_rules.core.effects import Effect, begin_effect, borne_by, end_effect
from fudge_rules.core.turn_order import fight_is_on, has_acted, is_in_fight, mark_acted
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.rulebook import Hook

rules = Rules("table")


@record
class Condition:
    name: str
    help: str
    # What follows “is”, where the name cannot.
    told_as: str = field(default="", kw_only=True)
    # Refused every action.
    helpless: bool = False
    # Refused every action too, but awake: spells stay up, and nobody has fallen.
    frozen: bool = False
    # Makes no roll to defend.
    defenceless: bool = False
    # Time spent in it is rest.
    restful: bool = False
    # Taken up by something: says how to finish it. Refused other actions, and cannot strike back.
    busy: str = ""
    # Passing time finishes it, so it keeps nobody from lying down.
    runs_on: bool = False
    # Enemies do not know to attack them.
    unnoticed: bool = False
    # Says when something else defends the body, so that it is not defenceless after all.
    guarded: Callable[[Game, Character], bool] | None = None
    # For one that follows from other state, and so is no effect.
    holds: Callable[[Game, Character], bool] | None = None

    def matches(self, effect: Effect) -> bool:
        return effect.condition and effect.name == self.name

    def effects(self, game: Game, who: Character) -> list[Effect]:
        return [effect for effect in borne_by(game, who) if effect.id and self.matches(effect)]

    def on(self, game: Game, who: Character) -> bool:
        if self.holds:
            return self.holds(game, who)
        return any(map(self.matches, borne_by(game, who)))

    def begin(
        self, play: Play, who: Character, lasts: Duration | None = None, *, cause: str = "", value: int = 0
    ) -> Effect:
        return begin_effect(play, Effect(self.name, who.id, condition=True, cause=cause, value=value), lasts)

    def end(self, play: Play, who: Character, *, quietly: bool = True) -> None:
        for effect in self.effects(play, who):
            end_effect(play, effect, quietly=quietly)


CONDITIONS: Hook[Condition] = Hook()

RESTING = rules.add(CONDITIONS, Condition("resting", "Recovers until they act", restful=True))
ASLEEP = rules.add(
    CONDITIONS,
    Condition("asleep", "Recovers until they act, and does not defend", defenceless=True, restful=True),
)
UNCONSCIOUS = rules.add(
    CONDITIONS,
    Condition("unconscious", "Cannot act or defend", helpless=True, defenceless=True, restful=True),
)
DEAD = rules.add(CONDITIONS, Condition("dead", "Out of the story", helpless=True, defenceless=True))
STUNNED = rules.add(CONDITIONS, Condition("stunned", "In a fight, cannot attack"))
HELD = rules.add(
    CONDITIONS,
    Condition("held", "Cannot act, and is hit as one who is unaware", defenceless=True, frozen=True),
)
FLYING = rules.add(CONDITIONS, Condition("flying", "In the air"))
TURNED = rules.add(CONDITIONS, Condition("turned", "Fights on the other side"))
PRISONER = rules.add(CONDITIONS, Condition("prisoner", "Has surrendered, and is on neither side"))


def conditions_of(game: Game, who: Character) -> Sequence[Condition]:
    """Those that the rules know. The GM's own are just effects."""
    return game.ask(_conditions_of, who)


def _conditions_of(game: Game, who: Character) -> Sequence[Condition]:
    borne = {e.name for e in borne_by(game, who) if e.condition}
    return [
        replace(condition, defenceless=False)
        if condition.guarded and condition.guarded(game, who)
        else condition
        for condition in game.added(CONDITIONS)
        if (condition.holds(game, who) if condition.holds else condition.name in borne)
    ]


def fallen(game: Game, who: Character) -> Condition | None:
    """The condition that leaves the character helpless, if there is one; the gravest, if several."""
    helpless = [condition for condition in conditions_of(game, who) if condition.helpless]
    return next((condition for condition in (DEAD, UNCONSCIOUS, *helpless) if condition in helpless), None)


def unable(game: Game, who: Character) -> Condition | None:
    """The condition that keeps the character from acting, if there is one."""
    return fallen(game, who) or next((each for each in conditions_of(game, who) if each.frozen), None)


def is_defenceless(game: Game, who: Character) -> bool:
    return any(condition.defenceless for condition in conditions_of(game, who))


def is_resting(game: Game, who: Character) -> bool:
    held = conditions_of(game, who)
    return DEAD not in held and any(condition.restful for condition in held)


def end_rest(play: Play, who: Character) -> None:
    if ASLEEP.on(play, who):
        with play.secretly(all(effect.secret for effect in ASLEEP.effects(play, who))):
            play.say(f"{who} wakes", "muted")
    ASLEEP.end(play, who)
    RESTING.end(play, who)


def check_here(play: Play, who: Character) -> None:
    if who.away:
        play.forbid(f"{who} is away; “back {who}” brings them back.")


def check_alive(play: Play, who: Character) -> None:
    if DEAD.on(play, who):
        play.forbid(f"{who} is dead; if not, say “end {who} dead”.")


def living(play: Play, who: Iterable[Character]) -> list[Character]:
    """A group goes without its dead. If it holds nobody else, it is refused."""
    everyone = list(who)
    chosen = [each for each in everyone if play.force or not DEAD.on(play, each)] or everyone
    for each in chosen:
        check_alive(play, each)
    return chosen


def check_opponent(play: Play, who: Character) -> None:
    """Refuse an opponent who is dead or away. An unconscious one is allowed."""
    check_here(play, who)
    check_alive(play, who)


def check_able(play: Play, who: Character) -> None:
    check_here(play, who)
    if down := unable(play, who):
        play.forbid(f"{who} is {down.name}, and cannot act.")


def check_not_stunned(play: Play, attacker: Character) -> None:
    if fight_is_on(play) and STUNNED.on(play, attacker):
        play.forbid(f"{attacker} is stunned, and cannot attack.")


def check_free(play: Play, who: Character, *, to_wait: bool = False) -> None:
    for condition in conditions_of(play, who):
        if condition.busy and not (to_wait and condition.runs_on):
            play.forbid(f"{who} is {condition.name}: {condition.busy}.")


def act(play: Play, who: Character) -> None:
    """Begin an action: refuse it to those who cannot, end any rest, and mark the turn order."""
    check_able(play, who)
    check_free(play, who)
    if has_acted(play, who.id) and is_in_fight(play, who.id):
        play.forbid(f"{who} has had this round’s action.")
    end_rest(play, who)
    mark_acted(play, who)
