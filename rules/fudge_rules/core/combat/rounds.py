"""`round` and `turn`: playing what the fighters are about, without a line for each blow."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from fudge_rules.core.characters import Character, Roster, Tactic, character
from fudge_rules.core.combat import order_of_play
from fudge_rules.core.combat.actions import offered_actions
from fudge_rules.core.combat.attack import EXCHANGE
from fudge_rules.core.combat.attack_line import (
    ALL_OUT_OPTIONS,
    NOBODY,
    all_out_orders,
    check_is_no_order,
    left_out,
)
from fudge_rules.core.combat.choosing import DEFAULT, PLAN, take_action
from fudge_rules.core.combat.deeds import Deed, command_of, perform
from fudge_rules.core.combat.engagements import (
    Combatant,
    Engagement,
    Engagements,
    Lineup,
    is_able,
    set_engagements,
)
from fudge_rules.core.combat.field import PlayField
from fudge_rules.core.combat.fighting_skill import is_dodging, shot_with
from fudge_rules.core.combat.intents import aims_by_order, would_act
from fudge_rules.core.combat.order_of_play import ADVANCE
from fudge_rules.core.combat.pairing import able_fighters, is_over, paired
from fudge_rules.core.combat.secret_orders import (
    draws_on_a_secret,
    has_secret_orders,
    made_secret,
    under_secret_orders,
)
from fudge_rules.core.combat.status import ATTACK, Status
from fudge_rules.core.combat.tactic_lines import as_step, in_words
from fudge_rules.core.combat.tactics import cause_of
from fudge_rules.core.combat.turncoats import check_sides_are_known
from fudge_rules.core.combat.turns import (
    check_fighters,
    check_turns,
    report_turn,
    say_turn,
)
from fudge_rules.core.fudge_dice import read_as_thrown
from fudge_rules.core.naming import NAME, Who, named_by_args
from fudge_rules.core.rolls.rolls import BONUS
from fudge_rules.core.sides import side_of
from fudge_rules.core.trait_naming import TraitOf
from fudge_rules.core.turn_order import Fight, FighterPlanned, check_fight
from fudge_rules.engine.commands import StoredCommand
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

T = TypeVar("T")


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


class _Round(PlayField):
    """One `round` or `turn`, with what the GM has changed in it."""

    def __init__(self, play: Play, changes: tuple[Change, ...], all_out: Who, guard: Who) -> None:
        super().__init__(play)
        check_sides_are_known(play, [character(play, each.id) for each in play[Fight].order])
        if changes:
            _take_up(play, changes)
        check_fight(play, *(part for part in guard.parts if isinstance(part, Character)))
        self._changes = {change.who.id: change for change in changes}
        self._all_out = all_out_orders(all_out, guard)
        self._rolled: set[int] = set()
        self._planned = [plan.id for plan in self.plans if isinstance(plan.tactic.does, StoredCommand)]
        # What to tell of a fighter's tactics, under their exchange.
        self._reasons: dict[int, list[str]] = defaultdict(list)
        # Those who only defend, because they keep their action for their own turn.
        self.reserved: set[int] = set()
        for who in self._all_out:
            if self.status(who).present and self.status(who).chooses and not self.has_acted(who):
                self.plan(who, ATTACK)

    def check_orders_were_used(self, all_out: Who, span: str) -> None:
        unused = (change.who for change in self._changes.values() if change.who.id not in self._rolled)
        if idle := next(unused, None) or left_out(all_out, self._rolled):
            raise NotAllowed(f"{idle} rolls in no exchange of this {span}. Leave them out.")

    def as_ordered(self, engagement: Engagement) -> Engagement:
        return (
            engagement.changed(self._changed)
            if self._changes or self._all_out or self.reserved
            else engagement
        )

    def _changed(self, each: Combatant) -> Combatant:
        each = replace(
            each, all_out=self._all_out.get(each.id, each.all_out), reserved=each.id in self.reserved
        )
        change = self._changes.get(each.id)
        if change is None:
            return each
        hit = change.target.id if change.target else each.hit
        return replace(each, trait=change.trait or each.trait, bonus=each.bonus + change.bonus, hit=hit)

    def pair_off(self, fighters: tuple[Combatant, ...], seekers: tuple[Combatant, ...]) -> None:
        before = self.engagements.melees
        super().pair_off(fighters, seekers)
        for who in (each for each in self._planned if each in before and each in self.engagements.melees):
            old, new = (melees[who].opponents(who) for melees in (before, self.engagements.melees))
            if {each.id for each in old}.isdisjoint(each.id for each in new):
                by, drawn, left = (character(self.play, each) for each in (new[0].id, who, old[0].id))
                self.play.say(f"{drawn}’s plan is passed over: {by} draws them off {left}", "warn")

    def exchange(self, ready: Engagement) -> None:
        drawn_in = [each.id for each in ready.everyone if not each.secret_orders]
        with under_secret_orders(self.play, secret=len(drawn_in) < len(ready.ids), drawn_in=drawn_in):
            super().exchange(ready)
        self._rolled.update(each.id for each in ready.everyone if not each.unaware)
        for who in ready.ids:
            self._tell_reasons(who)

    def do(self, step: Callable[..., T], *args: Any) -> T:
        if step is not perform:
            return super().do(step, *args)
        with under_secret_orders(self.play, secret=_is_secret(self.play, args[0])):
            return self._perform(step, args[0])

    def _perform(self, step: Callable[..., T], deed: Deed) -> T:
        change = self._changes.get(deed.who)
        if change is None:
            return super().do(step, deed)
        # The change is for the spell or power, and not for their defence afterwards.
        deed = deed._replace(bonus=change.bonus, dice=change.dice)
        throws = len(self.play.throws)
        refusal = super().do(step, deed)
        if len(self.play.throws) > throws:
            self.play.called_out.pop((change.who.name, EXCHANGE), None)
            self._rolled.add(self._changes.pop(deed.who).who.id)
        return refusal

    def tried(self, who: int, step: int, tactic: Tactic, refusal: str = "") -> None:
        fighter = self.play[Roster].by_id.get(who)
        if fighter is None or tactic == ADVANCE:
            return
        if step == PLAN and refusal:
            self.play.say(f"{fighter}’s plan is passed over: {cause_of(refusal)}", "warn")
        elif step == DEFAULT and self._reasons.get(who):
            self._reasons[who].append(f"{fighter} does the default")
        elif step > PLAN:
            done = (
                f" is passed over: {cause_of(refusal)}"
                if refusal
                else f": {in_words(self.play, fighter, tactic)}"
            )
            self._reasons[who].append(f"{fighter}’s tactics, step {step}{done}")
        if not refusal and (self.has_acted(who) or not self.status(who).present):
            self._tell_reasons(who)

    def _tell_reasons(self, who: int) -> None:
        for reason in self._reasons.pop(who, ()):
            self.play.say(reason, "detail", players="")


def _is_secret(game: Game, deed: Deed) -> bool:
    """A hidden fighter's step that does not name them, such as a note, has no other guard."""
    command = command_of(game, deed)
    fighter = character(game, deed.who)
    if command.common.get("secret") or draws_on_a_secret(game, fighter, command):
        return True
    return fighter.hidden and all(who.id != deed.who for who in named_by_args(command.args))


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
        # To correct a traitor's blow is no choice to show it.
        betrays = (
            target is not None
            and side_of(play, target) == side_of(play, who)
            and has_secret_orders(play, who)
        )
        if _keeps_its_target(play, change) or _redirect(play, change):
            continue
        if target and Status(play, who.id).shoots and not (change.trait or lineup.shot(who.id)):
            shooter = replace(Combatant.of(play, who), secret=play.secret or betrays, secret_orders=betrays)
            lineup.engage(Engagement(shooter, (Combatant.of(play, target),), oneway=True), by=[])
        elif target and (lineup.shot(who.id) or target.id not in (c.id for c in proposed.opponents(who.id))):
            ours, theirs = (lineup.orders(each.id) or Combatant.of(play, each) for each in (who, target))
            aimed = lineup.shot(who.id) or Engagement(ours, ())
            fighter = replace(aimed.fighter, secret=aimed.fighter.secret or play.secret)
            fighter = replace(fighter, secret=True, secret_orders=True) if betrays else fighter
            lineup.engage(replace(aimed, fighter=fighter, foes=(theirs,)), by=[who.id])
    set_engagements(play, lineup.frozen())
    # The events hold the dice, as they do for `dice=`.
    kept = tuple(each for change in changes if (each := replace(change, dice=None)) != Change(change.who))
    others = {name: value for name, value in play.command.args.items() if name != "changes"}
    play.command = replace(play.command, args={"changes": kept, **others} if kept else others)


def _keeps_its_target(play: Play, change: Change) -> bool:
    """Another skill does not call off the attack of a plan or a tactic."""
    if change.target or not change.trait or is_dodging(change.trait):
        return False
    return aims_by_order(play, change.who.id, shoots=bool(shot_with(play, change.who, change.trait)))


def _redirect(play: Play, change: Change) -> bool:
    """A target is for the spell or power that they would use, if any. A trait makes them fight instead."""
    who = change.who
    chooses = Status(play, who.id).chooses or any(plan.id == who.id for plan in play[Fight].plans)
    if not (change.target or change.trait) or who.id in play[Fight].acted or not chooses:
        return False
    intent = None if change.trait else would_act(play, who.id)
    named = (
        each for each in offered_actions(play, who) if intent and intent.command and each.name == intent.name
    )
    if action := next((each for each in named if each.aim != "nobody"), None):
        step = as_step(play, who, action.command(change.target))
        secret = intent and intent.command and intent.command.common.get("secret")
        play.emit(FighterPlanned(who.id, made_secret(step) if secret else step))
    elif not is_dodging(change.trait):
        play.emit(FighterPlanned(who.id, ATTACK))
    return action is not None


def how_it_stands(game: Game) -> str:
    """For a fight that is over."""
    sides = {side_of(game, who) for who in able_fighters(game)}
    if "party" in sides:
        return "No foe is left standing"
    return "None of the party is left standing" if "foes" in sides else "Nobody is left standing"


def _say_if_idle(round_: _Round) -> None:
    play = round_.play
    if any(line.kind != "round" for line in play.wording) or any(s.has_task for s in round_.fighters()):
        return
    if is_over(play):
        play.say(f"{how_it_stands(play)}. “fight end” ends the fight", "muted", players="")
    elif not (play.before[Fight].acted or any(each.able and each.hindered for each in round_.fighters())):
        play.say("Nobody attacked: each holds back, or can reach no enemy", "muted", players="")


def _report(round_: _Round) -> None:
    play = round_.play
    over, turn, before = is_over(play), play[Fight].turn, play.before[Fight]
    if over and not is_over(play.before):
        play.say(how_it_stands(play), "warn")
    elif turn and (turn, play[Fight].round) != (before.turn, before.round):
        say_turn(play, turn)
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

    Each fighter follows their plan or tactics: spells, powers and shots come first. Those with no opponent
    are then paired off, the engagements are played, and castings, shifts and contests take their turn. It
    stops for whatever needs the GM.

    Name a fighter to give them another trait, a modifier, a target or real dice. So `amend round Kara +1`
    corrects one blow of a round, and keeps all its dice.
    """
    check_fighters(play)
    round_, number = _Round(play, changes, all_out, guard), play[Fight].round
    with play.consequence():
        order_of_play.play_round(round_)
    stopped = play[Fight].round == number
    if stopped:
        play.say("The round stopped for the GM. “round” goes on with it", "warn")
    else:
        round_.check_orders_were_used(all_out, "round")
        _say_if_idle(round_)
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
    round_, up, number = _Round(play, changes, all_out, guard), play[Fight].turn, play[Fight].round
    with play.consequence():
        if up and not round_.has_acted(up):
            _take_turn(round_, up)
        while not round_.stopped and play[Fight].order:
            order_of_play.pass_turn(round_)
            if play[Fight].turn not in play[Fight].acted or play[Fight].round > number:
                break
    round_.check_orders_were_used(all_out, "turn")
    _report(round_)


def _take_turn(round_: _Round, up: int) -> None:
    """Others who have a choice to make are not paired off, and keep their action for it."""
    standing_back = {up} if take_action(round_, up) else set()
    if round_.status(up).able and not (round_.has_acted(up) or round_.stopped):
        planned = {plan.id for plan in round_.plans}
        choosers = {each.id for each in round_.fighters() if each.chooses or each.id in planned} - {up}
        gifted = (character(round_.play, who) for who in round_.waiting)
        yet_to_choose = {
            who.id for who in gifted if who.kind == "pc" and any(offered_actions(round_.play, who))
        }
        order_of_play.pair(round_, standing_back | choosers | yet_to_choose)
        melee = round_.engagements.melees.get(up)
        others = choosers.intersection(melee.ids if melee else ())
        round_.reserved = {who for who in others if would_act(round_.play, who)}
        standing_back |= round_.engagements.shots.keys() - {up}
        while not round_.has_acted(up):
            theirs = filter(None, (round_.engagements.shots.get(up), round_.engagements.melees.get(up)))
            if not order_of_play.fight_out(round_, list(theirs), standing_back):
                break
        order_of_play.close_in(round_, [up], standing_back)
    order_of_play.see_to_task(round_, up)


def _no_odds(play: Play, **args: object) -> None:
    raise TooManyWays("That can fall too many ways to count. Ask about one exchange: “odds attack NAME”.")


for _verb in (play_round, play_turn):
    rules.add(CONTEST_ODDS, ContestOdds(_verb, _no_odds))
