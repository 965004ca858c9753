"""What each fighter will do in this round, found by following the order of play with no dice. It is pure."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from fudge_rules.core.characters import Character, Tactic, character
from fudge_rules.core.combat import order_of_play
from fudge_rules.core.combat.actions import Action, command_for, offered_actions
from fudge_rules.core.combat.choosing import enemies_of, take_action
from fudge_rules.core.combat.deeds import Deed, command_of, is_like, perform
from fudge_rules.core.combat.distance import come_closer
from fudge_rules.core.combat.engagements import Engagement, Engagements
from fudge_rules.core.combat.field import PlayField
from fudge_rules.core.combat.tactic_lines import action_in_words, as_step
from fudge_rules.core.combat.tactics import plan
from fudge_rules.core.conditions import conditions_of
from fudge_rules.core.naming import named_by_args
from fudge_rules.core.turn_order import Fight, FighterActed, task_of
from fudge_rules.engine.chance import PickedDice, middling
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record

T = TypeVar("T")

# No screen shows more.
MAX_INTENTS = 40


@record
class Intent:
    who: int
    # The spell, power or trait. Empty if `note` says it all.
    name: str = ""
    targets: tuple[int, ...] = ()
    # For anything but blows and shots.
    command: Command | None = None
    # For blows and shots: the exchange, readied. `who` is its lone fighter.
    engagement: Engagement | None = None
    # To follow the name of one who does neither: "comes closer", "holds back", "shifts to wolf".
    note: str = ""
    # That a spell or a power lands, where its system can say.
    chance: float | None = None
    # How long a spell or a power takes.
    rounds: int = 1
    # The game in which an exchange would be played, with any weapon taken up. Work out its odds in this one.
    game: Game | None = None


class _Preview(PlayField):
    """An action or an exchange is only noted, and those in it count as having acted."""

    def __init__(self, game: Game) -> None:
        super().__init__(Play(game, command_for(game, plan), PickedDice(middling)))
        self.play.unattended = True
        self.intents: list[Intent] = []

    @property
    def stopped(self) -> bool:
        return len(self.intents) >= MAX_INTENTS

    def _mark(self, who: int) -> None:
        if not self.has_acted(who):
            self.play.state = FighterActed(who).evolve(self.play.state)

    def do(self, step: Callable[..., T], *args: Any) -> T:
        if step is come_closer:
            self.intents.append(Intent(args[0], note="comes closer"))
        elif step is perform:
            return cast(T, self._try(args[0]))
        return super().do(step, *args)

    def _try(self, deed: Deed) -> str:
        game = Game(self.play.book, self.play.state)
        if refusal := perform(self.play, deed):
            return refusal
        self.intents.append(_intent_of(game, deed))
        if self.has_acted(deed.who):
            self.play.state = game.state
            self._mark(deed.who)
        return ""

    def exchange(self, ready: Engagement) -> None:
        ours, game = ready.fighter, Game(self.play.book, self.play.state)
        self.intents.append(Intent(ours.id, ours.trait, ready.ids[1:], engagement=ready, game=game))
        for each in ready.everyone:
            if not each.defends:
                self._mark(each.id)


def _intent_of(game: Game, deed: Deed) -> Intent:
    who, command = character(game, deed.who), command_of(game, deed)
    targets = [each for each in named_by_args(command.args) if each.id != who.id]
    for action in offered_actions(game, who):
        aimed = [] if action.aim == "nobody" else (targets or [who])[:1]
        if is_like(offered := action.command(*aimed), command) and (aimed or offered.args == command.args):
            chance = action.threat(aimed[0]).chance if action.threat and aimed else None
            ids = tuple(each.id for each in targets) if aimed else ()
            return Intent(who.id, action.name, ids, command, chance=chance, rounds=action.rounds)
    words = action_in_words(game, who, Tactic(deed.what)) if not isinstance(deed.what, str) else deed.what
    return Intent(
        who.id, command=command, note={"flee": "flees", "surrender": "surrenders"}.get(words, f"will {words}")
    )


def intents(game: Game) -> list[Intent]:
    """In the order of play. Each choice is made as things stand now, so an earlier blow may yet change it."""
    field = _Preview(game)
    standing_back = order_of_play.take_actions(field)
    order_of_play.pair(field, standing_back)
    order_of_play.fight_out(field, field.engagements.made, standing_back)
    if not field.stopped:
        order_of_play.close_in(field, field.sequence, standing_back)
    advancing = {each.id for each in field.plans if each.tactic == order_of_play.ADVANCE}
    for who in (character(game, each) for each in game[Fight].sequence if not field.stopped):
        task = task_of(game, who)
        note = task.label if task else next((f"is {c.name}" for c in conditions_of(game, who) if c.busy), "")
        if not note and field.status(who.id).able and not field.has_acted(who.id):
            holds = who.id in standing_back or who.id in field.engagements.holding
            note = "advances" if who.id in advancing else "holds back" if holds else ""
        if note:
            field.intents.append(Intent(who.id, note=note))
    return field.intents[:MAX_INTENTS]


def would_act(game: Game, who: int) -> Intent | None:
    """What the fighter would do in place of blows, if anything."""
    field = _Preview(game)
    take_action(field, who)
    return field.intents[-1] if field.intents and field.has_acted(who) else None


def aims_by_order(game: Game, who: int, *, shoots: bool) -> bool:
    """Whether a plan or a tactic would pick the target of the fighter's shot, or of their blow."""
    field = _Preview(game)
    take_action(field, who)
    if field.intents:
        return shoots and field.intents[-1].engagement is not None
    return not shoots and field.engagements.melees.get(who) != game[Engagements].melees.get(who)


def targets_for(game: Game, who: Character, action: Action) -> list[Character]:
    """The able enemies who have been noticed, or everyone on the fighter's side who is not dead."""
    field = _Preview(game)
    me = field.status(who.id)
    if action.aim == "enemy":
        found = list(enemies_of(field, me))
    else:
        found = [each for each in field.fighters() if each.side == me.side and not each.dead]
    return [] if action.aim == "nobody" else [character(game, each.id) for each in found]


def plan_for(game: Game, who: Character, action: Action, target: Character | None = None) -> Command:
    """The command that orders this action for this round."""
    command = action.command() if action.aim == "nobody" else action.command(target)
    return command_for(game, plan, who=who, steps=(as_step(game, who, command),))
