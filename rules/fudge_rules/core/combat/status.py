"""As much of a fighter's state as the order of play goes by."""

from functools import cached_property
from operator import is_not

from fudge_rules.core.characters import Character, CharacterChanged, Roster, Stat, Tactic, character
from fudge_rules.core.combat.actions import offered_actions
from fudge_rules.core.combat.distance import DISTANCE
from fudge_rules.core.combat.engagements import Attacked, Combatant, Engagements, is_able
from fudge_rules.core.combat.fighting_skill import is_shooter, weapons_to_choose_from
from fudge_rules.core.combat.turn_timers import turn_timers_of
from fudge_rules.core.combat.wounds import Tracks, worst_box
from fudge_rules.core.conditions import DEAD, STUNNED, conditions_of, fallen
from fudge_rules.core.effects import Effects
from fudge_rules.core.sides import Side, leader_of, side_of
from fudge_rules.core.timers import Timers
from fudge_rules.core.turn_order import Fight, FightEnded, is_in_fight, task_of
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.state import State

rules = Rules("fight")

# 1 for one who is hidden, once they have attacked in this fight.
_GAVE_AWAY = Stat("attacked-from-hiding", 0)
# A bit for each `once` step of their tactics that has been played in this fight.
STEPS_USED = Stat("tactics-used", 0)
# The spell or power that a player character last attacked with, if it costs nothing, and its target.
LAST_ATTACK = Stat("last-attack", "")
LAST_TARGET = Stat("last-target", 0)
# 1 in a forecast of what a player character's unused powers would do. It is never stored.
AT_THEIR_BEST = Stat("at-their-best", 0)

BEST, ATTACK, HOLD = Tactic("best"), Tactic("attack"), Tactic("hold")


def tactics_of(who: Character) -> tuple[Tactic, ...]:
    if not AT_THEIR_BEST.of(who):
        return who.tactics
    return (*(step for step in who.tactics if step not in (ATTACK, HOLD)), BEST)


def is_hindered(game: Game, who: Character) -> bool:
    """Whether something keeps them from striking a blow."""
    return any(
        each.helpless or each.frozen or each.busy or each is STUNNED for each in conditions_of(game, who)
    )


def is_unnoticed(game: Game, who: Character) -> bool:
    """Whether their enemies do not know to attack them."""
    return (who.hidden and not _GAVE_AWAY.of(who)) or any(c.unnoticed for c in conditions_of(game, who))


@rules.on(Attacked)
def _give_away(play: Play, event: Attacked) -> None:
    who = character(play, event.attacker)
    if who.hidden and play[Fight].round:
        _GAVE_AWAY.set(play, who, 1)


@rules.on(CharacterChanged)
def _hide_afresh(play: Play, event: CharacterChanged) -> None:
    if event.hidden is not None:
        _GAVE_AWAY.set(play, character(play, event.who), 0)


@rules.on(FightEnded)
def _forget_the_fight(play: Play, event: FightEnded) -> None:
    for who in play[Roster].characters:
        _GAVE_AWAY.set(play, who, 0)
        STEPS_USED.set(play, who, 0)


class Status:
    """Each fact is worked out when first asked for. Of one who has left, ask only `present` and `able`."""

    def __init__(self, game: Game, who: int) -> None:
        self._game = game
        self.id = who
        self.present = is_in_fight(game, who)

    @classmethod
    def in_full(cls, game: Game, who: int) -> "Status":
        """With every fact worked out, so that it outlasts the game."""
        status = cls(game, who)
        for name in _FACTS if status.present else ("able",):
            getattr(status, name)
        del status._game
        return status

    @cached_property
    def _who(self) -> Character:
        return character(self._game, self.id)

    @cached_property
    def able(self) -> bool:
        return self.present and is_able(self._game, self._who)

    @cached_property
    def fallen(self) -> bool:
        return fallen(self._game, self._who) is not None

    @cached_property
    def dead(self) -> bool:
        return DEAD.on(self._game, self._who)

    @cached_property
    def hindered(self) -> bool:
        return is_hindered(self._game, self._who)

    @cached_property
    def unnoticed(self) -> bool:
        return is_unnoticed(self._game, self._who)

    @cached_property
    def side(self) -> Side:
        return side_of(self._game, self._who)

    @cached_property
    def follows(self) -> bool:
        """Whether their side is another's."""
        return leader_of(self._game, self._who) is not None

    @cached_property
    def combatant(self) -> Combatant:
        return Combatant(self.id, self.side)

    @cached_property
    def distance(self) -> int:
        return DISTANCE.of(self._who)

    @cached_property
    def footing(self) -> str:
        """All that decides whether their engagement stands, in a form that is quick as a key."""
        return f"{self.id} {self.able} {self.side} {self.distance} {self.unnoticed}"

    @cached_property
    def wound(self) -> int:
        return worst_box(self._game, self._who) or 0

    @cached_property
    def is_player(self) -> bool:
        return self._who.kind == "pc"

    @cached_property
    def shoots(self) -> bool:
        return is_shooter(self._game, self._who)

    @cached_property
    def tactics(self) -> tuple[Tactic, ...]:
        return tactics_of(self._who)

    @cached_property
    def steps_used(self) -> int:
        return STEPS_USED.of(self._who)

    @cached_property
    def last_attack(self) -> tuple[str, int]:
        return LAST_ATTACK.of(self._who), LAST_TARGET.of(self._who)

    @cached_property
    def chooses(self) -> bool:
        """False for one who will simply be paired off."""
        game, who = self._game, self._who
        if not self.able or self.tactics or self.shoots:
            return self.able
        if self.is_player:
            return bool(LAST_ATTACK.of(who))
        offered = offered_actions(game, who)
        return bool(weapons_to_choose_from(game, who)[1:]) or any(action.threat for action in offered)

    @cached_property
    def has_task(self) -> bool:
        return task_of(self._game, self._who) is not None

    @cached_property
    def counts_turns(self) -> bool:
        """Whether any timer goes by their turns."""
        return bool(turn_timers_of(self._game, self.id))


class Statuses:
    """Each is kept until something of that fighter's changes, or a crowd's round would take too long."""

    def __init__(self) -> None:
        self._state: State | None = None
        self._game: Game | None = None
        self._shared: dict[type, object] = {}
        self._kept: dict[int, tuple[Game, tuple[object, ...], Status]] = {}

    def basis(self, now: Game) -> Game:
        """The same game for as long as no status can have changed."""
        if self._game is None or self._state is not now.state:
            self._state = now.state
            if (shared := now.state.without(_BY_FIGHTER)) != self._shared:
                self._shared, self._kept, self._game = shared, {}, None
            if self._game is None or any(map(is_not, _own_slices(now), _own_slices(self._game))):
                self._game = Game(now.book, now.state)
        return self._game

    def of(self, now: Game, who: int) -> Status:
        game = self.basis(now)
        seen_in, was, status = self._kept.get(who, (None, (), None))
        if status and seen_in is game:
            return status
        own = _own_parts(game, who)
        if status is None or own != was or not status.present or status.follows:
            status = Status(game, who)
        self._kept[who] = game, own, status
        return status


def _own_slices(game: Game) -> tuple[object, ...]:
    return game[Roster], game[Fight].order, game[Tracks], game[Effects], game[Timers]


def _own_parts(game: Game, who: int) -> tuple[object, ...]:
    sheet, timers = game[Roster].by_id.get(who), game[Timers].by_turns.get(who)
    return sheet, game[Fight].holds(who), game[Tracks].of(who), game[Effects].on(who), timers


# Of these slices, a fighter's status depends on their own part at most.
_BY_FIGHTER = frozenset((Roster, Fight, Tracks, Effects, Timers, Engagements))
_FACTS = [name for name, value in vars(Status).items() if isinstance(value, cached_property)]
