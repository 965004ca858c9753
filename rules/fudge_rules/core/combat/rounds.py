"""`round` and `turn`: playing what the fighters are about, without a line for each blow."""

from collections.abc import Callable
from dataclasses import replace

from fudge_rules.core.characters import Character, character
from fudge_rules.core.combat.attack import EXCHANGE, Landed, play_exchange
from fudge_rules.core.combat.attack_line import (
    ALL_OUT_OPTIONS,
    NOBODY,
    all_out_orders,
    check_is_no_order,
    left_out,
)
from fudge_rules.core.combat.engagements import (
    AllOut,
    Combatant,
    Engagement,
    Engagements,
    Lineup,
    is_able,
    set_engagements,
    what_stands,
)
from fudge_rules.core.combat.pairing import able_fighters, is_over, paired, still_due
from fudge_rules.core.combat.turns import (
    check_fighters,
    check_turns,
    count_turn,
    end_round_without_turns,
    pass_turn,
    report_turn,
    ring,
    say_turn,
)
from fudge_rules.core.fudge_dice import read_as_thrown
from fudge_rules.core.naming import NAME, TraitOf, Who
from fudge_rules.core.rolls.rolls import BONUS
from fudge_rules.core.sides import side_of
from fudge_rules.core.timers import settle
from fudge_rules.core.turn_order import Fight, check_fight, takes_turns, task_of
from fudge_rules.core.view import PANELS
from fudge_rules.engine.dice import RealDice
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Each, Maybe
from fudge_rules.engine.kinds import Kind, Reading, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.odds import CONTEST_ODDS, ContestOdds, TooManyWays
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed, NotAllowed
from fudge_rules.engine.words import Phrase

rules = Rules("fight")


class _OneRoll(Kind[RealDice]):
    label = "DICE"
    noun = "a result such as -1 or faces such as ++0-"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[RealDice] | None:
        dice = read_as_thrown(phrase.text)
        return Reading(dice) if dice else None

    def write(self, value: RealDice, scope: Scope) -> str:
        return str(value)


@record
class Change:
    """What one fighter does differently in this round."""

    who: Character
    trait: str = ""
    bonus: int = 0
    target: Character | None = None
    dice: RealDice | None = None


_CHANGES = Each(
    "changes",
    Change,
    Arg("who", NAME),
    Maybe(Arg("trait", TraitOf("who"))),
    BONUS,
    Maybe("vs", Arg("target", NAME, "OTHER")),
    Maybe("rolls", Arg("dice", _OneRoll())),
)


def _must_stop(play: Play) -> bool:
    """Whether the GM has been asked a question. An alert that only tells of something stops no round."""
    panels = (panel for panels_of in play.added(PANELS) for panel in panels_of(play, "gm"))
    return play.needs_gm and any(panel.choices and not panel.step for panel in panels)


class _Round:
    """The exchanges and tasks that one command plays."""

    def __init__(self, play: Play) -> None:
        self.play = play
        self.changes: dict[int, Change] = {}
        self.all_out: dict[int, AllOut] = {}
        self.hits: list[Landed] = []
        self.rolled: set[int] = set()

    def order(self, changes: tuple[Change, ...], all_out: Who, guard: Who) -> None:
        if changes:
            _take_up(self.play, changes)
        check_fight(self.play, *(part for part in guard.parts if isinstance(part, Character)))
        self.changes = {change.who.id: change for change in changes}
        self.all_out = all_out_orders(all_out, guard)

    def check_orders_were_used(self, all_out: Who, span: str) -> None:
        unused = (change.who for change in self.changes.values() if change.who.id not in self.rolled)
        if idle := next(unused, None) or left_out(all_out, self.rolled):
            raise NotAllowed(f"{idle} rolls in no exchange of this {span}. Leave them out.")

    def fight_out(self, chosen: Callable[[Engagement], bool]) -> bool:
        """Play the chosen engagements once each, in the order made. Says whether any was due."""
        play, any_due = self.play, False
        for engagement in filter(chosen, play[Engagements].made):
            stands = None if _must_stop(play) else what_stands(play, engagement)
            for exchange in still_due(play, stands.changed(self._changed)) if stands else ():
                if what_stands(play, exchange):
                    self.hits += play_exchange(play, exchange, exchange.ids)
                    settle(play)
                    self.rolled.update(each.id for each in exchange.everyone if not each.unaware)
                    any_due = True
        return any_due

    def _changed(self, each: Combatant) -> Combatant:
        if each.id in self.all_out:
            each = replace(each, all_out=self.all_out[each.id])
        change = self.changes.get(each.id)
        if change is None:
            return each
        hit = change.target.id if change.target else each.hit
        return replace(each, trait=change.trait or each.trait, bonus=each.bonus + change.bonus, hit=hit)

    def see_to_task(self, who: int) -> None:
        play = self.play
        if play[Fight].holds(who) and who not in play[Fight].acted and not _must_stop(play):
            task = task_of(play, character(play, who))
            if task and task.play:
                with play.consequence(secret=character(play, who).hidden):
                    task.play(play)
                settle(play)


def _take_up(play: Play, changes: tuple[Change, ...]) -> None:
    """New targets are engaged before the pairing, and called dice wait for their rolls."""
    lineup, proposed = Lineup(play[Engagements]), Lineup(paired(play))
    for place, change in enumerate(changes):
        who, target = change.who, change.target
        if change == Change(who):
            raise Malformed(f"What does {who} do differently? Add a trait, ±N, “vs” or “rolls”.")
        if any(earlier.who == who for earlier in changes[:place]) or target == who:
            raise Malformed(f"{who} is named twice. Name each fighter once.")
        check_fight(play, who, target or who)
        check_is_no_order(play, who, change.trait)
        if change.dice:
            play.called_out[who.name, EXCHANGE] = change.dice
        if target and not is_able(play, target):
            raise NotAllowed(f"{target} is out of the fight. Name another target for {who}.")
        if target and (lineup.shot(who.id) or target.id not in (c.id for c in proposed.opponents(who.id))):
            ours, theirs = (lineup.orders(each.id) or Combatant.of(play, each) for each in (who, target))
            shot = lineup.shot(who.id)
            lineup.engage(replace(shot, foes=(theirs,)) if shot else Engagement(ours, (theirs,)), by=[who.id])
    set_engagements(play, lineup.frozen())
    # The events hold the dice, as they do for `dice=`.
    kept = tuple(each for change in changes if (each := replace(change, dice=None)) != Change(change.who))
    others = {name: value for name, value in play.command.args.items() if name != "changes"}
    play.command = replace(play.command, args={"changes": kept, **others} if kept else others)


def _go_through_turns(round_: _Round) -> None:
    play, number = round_.play, round_.play[Fight].round
    while play[Fight].round == number and play[Fight].order:
        round_.see_to_task(play[Fight].turn)
        if _must_stop(play):
            return
        pass_turn(play, quietly=True)


def _go_through_everyone(round_: _Round) -> None:
    play = round_.play
    for who in play[Fight].sequence:
        if not _must_stop(play):
            count_turn(play, who)
            ring(play, who, "turn-start")
            round_.see_to_task(who)
    if not _must_stop(play):
        end_round_without_turns(play)


def go_through_the_round(play: Play) -> None:
    """All that follows the exchanges: tasks, timers and the next round's beginning."""
    (_go_through_turns if takes_turns(play) else _go_through_everyone)(_Round(play))


def how_it_stands(game: Game) -> str:
    """For a fight that is over."""
    sides = {side_of(game, who) for who in able_fighters(game)}
    if "party" in sides:
        return "No foe is left standing"
    return "None of the party is left standing" if "foes" in sides else "Nobody is left standing"


def _report(round_: _Round) -> None:
    play = round_.play
    over, turn, before = is_over(play), play[Fight].turn, play.before[Fight]
    if over and not is_over(play.before):
        play.say(how_it_stands(play), "warn", players="")
    elif turn and (turn, play[Fight].round) != (before.turn, before.round):
        say_turn(play, character(play, turn))
    report_turn(play)
    play.report(hits=round_.hits, over=over)


@rules.verb(
    "round",
    Maybe(_CHANGES),
    options=ALL_OUT_OPTIONS,
    examples=["round", "round Kara +1, Mira Dodge", "round Kara vs Orc rolls +2", "round all-out=Kara"],
)
def play_round(
    play: Play, changes: tuple[Change, ...] = (), all_out: Who = NOBODY, guard: Who = NOBODY
) -> None:
    """Play what is left of this round, and begin the next.

    Each able fighter with no opponent, shot or `hold` is paired off. Each engagement that has not been fought
    is then played, and castings, shifts and contests take their turn. It stops for whatever needs the GM.

    Name a fighter to give them another trait, a modifier, a target or real dice. So `amend round Kara +1`
    corrects one blow of a round, and keeps all its dice.
    """
    check_fighters(play)
    round_, number = _Round(play), play[Fight].round
    round_.order(changes, all_out, guard)
    set_engagements(play, paired(play))
    with play.consequence():
        # A fighter with an extra action makes an engagement due again.
        while round_.fight_out(lambda _: True):
            pass
        go_through_the_round(play)
    stopped = play[Fight].round == number
    if stopped:
        play.say("The round stopped for the GM. “round” goes on with it", "warn", players="")
    else:
        round_.check_orders_were_used(all_out, "round")
    _report(round_)
    play.report(stopped=stopped)


@rules.verb("turn", Maybe(_CHANGES), options=ALL_OUT_OPTIONS, examples=["turn", "turn Kara +1"])
def play_turn(
    play: Play, changes: tuple[Change, ...] = (), all_out: Who = NOBODY, guard: Who = NOBODY
) -> None:
    """Play the turn of whoever is up as `round` would, and go on to the next who has not acted.

    It takes what `round` takes.
    """
    check_turns(play)
    up, number, round_ = play[Fight].turn, play[Fight].round, _Round(play)
    round_.order(changes, all_out, guard)

    def is_theirs(engagement: Engagement) -> bool:
        return up in ([engagement.fighter.id] if engagement.oneway else engagement.ids)

    with play.consequence():
        if up and up not in play[Fight].acted:
            set_engagements(play, paired(play))
            while up not in play[Fight].acted and round_.fight_out(is_theirs):
                pass
            round_.see_to_task(up)
        while not _must_stop(play) and play[Fight].order:
            pass_turn(play, quietly=True)
            if play[Fight].turn not in play[Fight].acted or play[Fight].round > number:
                break
    round_.check_orders_were_used(all_out, "turn")
    _report(round_)


def _no_odds(play: Play, **args: object) -> None:
    raise TooManyWays("That can fall too many ways to count. Ask about one exchange: “odds attack NAME”.")


for _verb in (play_round, play_turn):
    rules.add(CONTEST_ODDS, ContestOdds(_verb, _no_odds))
