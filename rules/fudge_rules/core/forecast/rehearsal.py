"""Playing rounds quickly. The rules play each distinct step once, and its result serves wherever it recurs.

A step is remembered by the state of the fighters who are in it. One that reaches any further, as when a
wounded caster loses a spell that a friend bears, is played by the rules each time.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from operator import itemgetter

from fudge_rules.core.characters import character
from fudge_rules.core.checks import standing_level
from fudge_rules.core.combat.attack import EXCHANGE, end_exchange, roll_exchange, weigh
from fudge_rules.core.combat.damage import Blow, land
from fudge_rules.core.combat.engagements import Combatant, Engagements
from fudge_rules.core.combat.exchange import Exchange, Hit
from fudge_rules.core.combat.pairing import can_meet, pair_off, seekers_among, still_due
from fudge_rules.core.combat.rounds import go_through_the_round
from fudge_rules.core.durations import ROUND
from fudge_rules.core.effects import Effects
from fudge_rules.core.forecast.attack_odds import harm_of
from fudge_rules.core.forecast.positions import Board, Difference, Melee, Position, Shape, Wounds
from fudge_rules.core.timers import settle
from fudge_rules.core.turn_order import TURN_ORDER
from fudge_rules.engine.chance import Memory, Pick, PickedDice, Spread, every_way, middling
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command, Verb
from fudge_rules.engine.play import Play

# The dice of so many fighters fall few enough ways to be counted, and then drawn in one pick.
MAX_DRAWN_AS_ONE = 2
_NO_COMMAND = Command(Verb("forecast", (), print, "fight"))


class DryRun(Play):
    """A play that nobody watches, and that never stops for the GM."""

    unattended = True

    def __init__(self, game: Game, pick: Pick) -> None:
        self.dice = PickedDice(pick)
        super().__init__(game, _NO_COMMAND, self.dice)

    def alert(self, text: str) -> None:
        pass


@dataclass(frozen=True, eq=False)
class _Win:
    """One hit, standing for all of the same degree between the same two."""

    hit: Hit


class _Clash:
    """Exchanges that differ only in who is in them and in the results. Each effort's `who` is its index."""

    def __init__(self, exchange: Exchange, dice: Sequence[Spread[int] | None]) -> None:
        self._exchange = exchange
        self._dice = dice
        self._by_results: dict[tuple[int, ...], tuple[_Win, ...]] = {}
        self._by_levels: dict[tuple[int, ...], Spread[tuple[_Win, ...]]] = {}
        self._wins: dict[Hashable, _Win] = {}

    def at_levels(self, levels: tuple[int, ...]) -> Callable[[Pick], tuple[_Win, ...]]:
        throw = partial(self._throw, list(zip(levels, self._dice, strict=True)))
        if len(levels) > MAX_DRAWN_AS_ONE:
            return throw
        spread = self._by_levels[levels] = self._by_levels.get(levels) or Spread(every_way(throw))
        return lambda pick: pick(spread)

    def _throw(self, rolls: list[tuple[int, Spread[int] | None]], pick: Pick) -> tuple[_Win, ...]:
        results = tuple([level + pick(dice) if dice else level for level, dice in rolls])
        if (wins := self._by_results.get(results)) is None:
            hits = self._exchange.with_results(results).hits
            wins = tuple(
                self._wins.setdefault((h.striker.who, h.target.who, h.degree), _Win(h)) for h in hits
            )
            self._by_results[results] = wins
        return wins


@dataclass(frozen=True, eq=False)
class _Harm:
    """One blow, standing for all that would do the same to their target."""

    blow: Blow


@dataclass(frozen=True)
class _Rolls:
    """An exchange as far as its dice."""

    change: Difference
    clash: _Clash
    # For each fighter: their place, the trait if they roll, and their result less its level and dice.
    terms: tuple[tuple[int, str, int], ...]
    # Whether anyone has a bonus that might go with the exchange.
    spends: bool
    of_fighters: Callable[[list[Wounds]], Hashable]
    # What has been looked up for it so far: by the fighters' wounds, and by who won.
    hits: dict[Hashable, Callable[[Pick], tuple[_Win, ...]]] = field(default_factory=dict)
    harms: dict[_Win, Spread[_Harm]] = field(default_factory=dict)


class Rehearsal:
    """`round`, for positions."""

    def __init__(self, board: Board, game: Game, pause: Callable[[], object]) -> None:
        self._board = board
        self.pause = pause
        self.seconds = game.rule(ROUND)
        self._by_turns = game.rule(TURN_ORDER) != "none"
        # How many steps the rules have had to play.
        self.steps_played = 0
        self._pairings: dict[Hashable, tuple[tuple[Melee, ...], tuple[int, ...]]] = {}
        self._reaches: dict[Hashable, bool] = {}
        self._standing: dict[Hashable, Melee | None] = {}
        self._due: dict[Hashable, list[Melee]] = {}
        self._levels: dict[tuple[Shape, Wounds, str], int] = {}
        self._clashes: dict[Hashable, _Clash] = {}
        self._weighed: dict[Hashable, Spread[_Harm]] = {}
        self._harms: dict[Hashable, _Harm] = {}
        self._rolls = Memory(self._roll)
        self._landings = Memory(self._land)
        self._exchange_ends = Memory(self._end_exchange)
        self._round_ends = Memory(self._end_round)
        self._chancy: set[Hashable] = set()

    def play_round(self, at: Position, pick: Pick) -> bool:
        """Says whether any exchange was played."""
        key = *at.shapes, at.melees, at.holding, at.acted, at.backdrop
        if (pairing := self._pairings.get(key)) is None:
            pairing = self._pairings[key] = self._pair_off(at)
        at.melees, at.holding = pairing
        # A fighter with an extra action makes an engagement due again.
        fought = False
        while self._fight_out(at, pick):
            fought = True
        if not self.stirs_within(at, 1):
            self._pass_an_idle_round(at)
        else:
            key = *at.shapes, at.acted, at.begun, at.turn, at.delays, at.backdrop, at.now
            self._round_ends((at.key(), at.now) if key in self._chancy else key, pick, at, key).apply(at)
        return fought

    def stirs_within(self, at: Position, rounds: int) -> bool:
        """Whether a timer or a task might do anything in so many rounds."""
        return self.next_alarm(at) <= at.now + rounds * self.seconds

    def next_alarm(self, at: Position) -> float:
        return min(at.backdrop.next_alarm, *[shape.next_alarm for shape in at.shapes])

    def _pass_an_idle_round(self, at: Position) -> None:
        """With no timer or task to see to, all that happens is that the first who can has the turn."""
        at.now += self.seconds
        at.acted, at.begun, at.turn, at.delays = 0, 0, 0, ()
        for fighter in at.backdrop.order.order if self._by_turns else ():
            place = self._board.places[fighter.id]
            at.begun, at.turn = at.begun | 1 << place, fighter.id
            if not at.shapes[place].fallen:
                break

    def _fight_out(self, at: Position, pick: Pick) -> bool:
        any_due = False
        for index, melee in enumerate(at.melees):
            if (acted := at.acted & melee.mask) == melee.mask:
                continue
            key = melee, acted, at.backdrop, *[at.shapes[place] for place in melee.places]
            if (due := self._due.get(key)) is None:
                stands = self._what_stands(at, melee)
                exchanges = still_due(self._game(at), stands.engagement) if stands else []
                due = self._due[key] = list(map(self._board.melee, exchanges))
            for exchange in due:
                if exchange is due[0] or self._what_stands(at, exchange):
                    self._play_exchange(at, index, exchange, pick)
                    any_due = True
        return any_due

    def _what_stands(self, at: Position, melee: Melee) -> Melee | None:
        key = melee, *[at.shapes[place].side for place in melee.places]
        if key not in self._standing:
            places = self._board.places
            stands = melee.engagement.keeping(lambda each: at.shapes[places[each.id]].side == each.side)
            self._standing[key] = self._board.melee(stands) if stands else None
        return self._standing[key]

    def _play_exchange(self, at: Position, index: int, exchange: Melee, pick: Pick) -> None:
        places, shapes = exchange.places, at.shapes
        turns = (at.acted & exchange.mask, 0 if self._by_turns else at.begun & exchange.mask)
        key = exchange, at.melees[index], turns, at.backdrop, *[shapes[place] for place in places]
        rolls = self._rolls(key, middling, at, exchange)
        wounds = rolls.of_fighters(at.wounds)
        if (hits_of := rolls.hits.get(wounds)) is None:
            levels = tuple(rest + self._level(at, place, trait) for place, trait, rest in rolls.terms)
            hits_of = rolls.hits[wounds] = rolls.clash.at_levels(levels)
        rolls.change.apply(at)
        # The blows are simultaneous, so each is weighed before any lands.
        blows = [
            (win, pick(rolls.harms.get(win) or self._weigh(at, exchange, rolls, win)))
            for win in hits_of(pick)
        ]
        for win, harm in blows:
            striker, target = places[win.hit.striker.who], places[win.hit.target.who]
            by = shapes[striker].belongings
            if by.character and shapes[target].belongings.character:
                # A striker counts only if the blow might end something of theirs, or is not real.
                who = shapes[striker] if by.effects or by.character.id in self._board.illusions else None
                landing = harm, who, shapes[target], at.wounds[target], at.backdrop
                self._landings(landing, pick, at, harm.blow, striker, target, bool(who)).apply(at)
        for place in places if rolls.spends else ():
            self._exchange_ends((shapes[place], at.backdrop), pick, at, place).apply(at)

    def _level(self, at: Position, place: int, trait: str) -> int:
        key = at.shapes[place], at.wounds[place], trait
        if (level := self._levels.get(key)) is None:
            game = self._game(at)
            who = character(game, self._board.fighters[place].id)
            level = self._levels[key] = standing_level(game, who, trait) if trait else 0
        return level

    def _weigh(self, at: Position, exchange: Melee, rolls: _Rolls, win: _Win) -> Spread[_Harm]:
        hit = win.hit
        one, other = hit.striker.who, hit.target.who
        shapes = at.shapes[exchange.places[one]], at.shapes[exchange.places[other]]
        key = shapes, exchange.manners[one], exchange.manners[other], hit.degree, at.backdrop
        if (harms := self._weighed.get(key)) is None:
            game, ids = self._game(at), exchange.engagement.ids
            hit = replace(
                hit, striker=replace(hit.striker, who=ids[one]), target=replace(hit.target, who=ids[other])
            )
            blows = every_way(lambda pick: weigh(DryRun(game, pick), exchange.engagement, hit))
            harms = self._weighed[key] = Spread((self._harm(blow), chance) for blow, chance in blows)
        rolls.harms[win] = harms
        return harms

    def _harm(self, blow: Blow) -> _Harm:
        return self._harms.setdefault(harm_of(blow), _Harm(blow))

    def _game(self, at: Position, numbering: int | None = None) -> Game:
        self.steps_played += 1
        self.pause()
        return self._board.game(at, numbering=numbering)

    def _pair_off(self, at: Position) -> tuple[tuple[Melee, ...], tuple[int, ...]]:
        places, shapes = self._board.places, at.shapes

        def reaches(seeker: int, enemy: int) -> bool:
            key = shapes[places[seeker]], shapes[places[enemy]], at.backdrop
            if key not in self._reaches:
                self._reaches[key] = can_meet(self._game(at))(seeker, enemy)
            return self._reaches[key]

        melees = tuple(filter(None, (self._what_stands(at, melee) for melee in at.melees)))
        engaged = {place for melee in melees if not melee.engagement.oneway for place in melee.places}
        able = {who: place for who, place in places.items() if shapes[place].side}
        free = {
            who for who, n in able.items() if not (n in engaged or at.acted >> n & 1 or shapes[n].hindered)
        }
        if not free:
            return melees, at.holding
        fighters = [Combatant(who, side) for who, place in able.items() if (side := shapes[place].side)]
        standing = Engagements(tuple(melee.engagement for melee in melees), at.holding)
        made = pair_off(standing, fighters, seekers_among(fighters, free), reaches)
        return tuple(map(self._board.melee, made.made)), made.holding

    def _change(self, at: Position, play: DryRun) -> Difference:
        settle(play)
        return Difference(at, self._board.position(play, at))

    def _roll(self, pick: Pick, at: Position, exchange: Melee) -> tuple[_Rolls, bool]:
        engagement, places = exchange.engagement, exchange.places
        before = self._game(at)
        play = DryRun(before, pick)
        found, rolls = roll_exchange(play, engagement, engagement.ids)
        terms, thrown = [], []
        for place, effort in zip(places, found.efforts, strict=True):
            rolled = rolls.get(effort.who)
            trait, natural = (rolled.trait, rolled.natural) if rolled else ("", 0)
            terms.append((place, trait, effort.result - natural - self._level(at, place, trait)))
            thrown.append(play.dice.thrown(rolled.throw.who, EXCHANGE) if rolled else None)
        kind = _anonymous(found), tuple(thrown)
        clash = self._clashes.setdefault(kind, _Clash(*kind))
        spends = any(effect.once for who in engagement.ids for effect in play[Effects].on(who))
        change = self._change(at, play)
        holds = change.is_within(places) and play[Effects].last_id == before[Effects].last_id
        return _Rolls(change, clash, tuple(terms), spends, itemgetter(*places)), holds

    def _land(
        self, pick: Pick, at: Position, blow: Blow, striker: int, target: int, striker_counts: bool
    ) -> tuple[Difference, bool]:
        play = DryRun(self._game(at, target), pick)
        land(play, blow, *(character(play, self._board.fighters[place].id) for place in (striker, target)))
        change = self._change(at, play)
        return change, change.is_within([target, striker] if striker_counts else [target])

    def _end_exchange(self, pick: Pick, at: Position, place: int) -> tuple[Difference, bool]:
        play = DryRun(self._game(at, place), pick)
        if who := at.shapes[place].belongings.character:
            end_exchange(play, who)
        change = self._change(at, play)
        return change, change.is_within([place])

    def _end_round(self, pick: Pick, at: Position, key: Hashable) -> tuple[Difference, bool]:
        """Wounds are not in `key`. One that rolls or wounds is remembered by the whole position instead."""
        play = DryRun(self._game(at), pick)
        with play.consequence():
            go_through_the_round(play)
        change = self._change(at, play)
        if key not in self._chancy and (play.rolls or play.throws or change.wounds or change.melees):
            self._chancy.add(key)
            return change, False
        return change, True


def _anonymous(exchange: Exchange) -> Exchange:
    ids = [effort.who for effort in exchange.efforts]
    attacker, *foes = (replace(each, who=index, result=0) for index, each in enumerate(exchange.efforts))
    chosen = ids.index(exchange.chosen) if exchange.chosen in ids else 0
    return replace(exchange, attacker=attacker, foes=tuple(foes), chosen=chosen)
