"""Exact odds of a power on several targets.

What befalls a target hangs on the user's roll and their own. So the targets can all be given the same dice,
and each one's chances still come out right.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import cycle

from fudge_rules.core.checks import Rolled, level_summary, margin_name
from fudge_rules.core.levels import POOR
from fudge_rules.core.naming import Who
from fudge_rules.engine.chance import Pick, PickedDice, Spread, every_way, middling, spread_of
from fudge_rules.engine.dice import Dice, DiceCall, RealDice, Throw
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.odds import CONTEST_ODDS, ContestOdds, Odds, leaves_all_to_chance, likeliest_first
from fudge_rules.engine.play import Play, decide
from fudge_rules.engine.records import record
from fudge_rules.systems.psi.command import psi
from fudge_rules.systems.psi.uses import RESISTING

rules = Rules("psi")

Naturals = dict[tuple[str, Dice], int]


class _SameForAll:
    """Rolls for one purpose all fall alike."""

    def __init__(self, naturals: Naturals, pick: Pick) -> None:
        self.naturals = dict(naturals)
        self._pick = pick

    def natural(self, call: DiceCall | None) -> int:
        if call is None:
            return 0
        key = call.purpose, call.dice
        if key not in self.naturals:
            self.naturals[key] = (self._pick if call.settles else middling)(spread_of(call.dice))
        return self.naturals[key]

    def throw(self, call: DiceCall) -> Throw:
        return call.given(RealDice(self.natural(call)))


@record
class _Resistance:
    """One target's part. One who makes no roll is beaten by a tie."""

    # The user's level less the target's.
    lead: int
    call: DiceCall | None
    to_beat: int

    def margins(self, natural: int) -> Iterator[tuple[int, float]]:
        ways = spread_of(self.call.dice) if self.call else [(0, 1.0)]
        return ((self.lead + natural - theirs, chance) for theirs, chance in ways)


def _reported(
    margins: Sequence[Spread[int]], targets: Sequence[_Resistance]
) -> Iterator[tuple[tuple[int, bool], float]]:
    """The margin and the success are those against the first target who is beaten, or else the last."""
    unbeaten = 1.0
    for spread, target in zip(margins, targets, strict=True):
        for margin, chance in spread:
            if margin >= target.to_beat or target is targets[-1]:
                yield (margin, margin >= target.to_beat), unbeaten * chance
        unbeaten *= sum(chance for margin, chance in spread if margin < target.to_beat)


def _stakes(play: Play, attempt: DiceCall | None, targets: Sequence[_Resistance]) -> Mapping[str, float]:
    examples: dict[tuple[int, ...], Naturals] = {}

    def margins(pick: Pick) -> tuple[int, ...]:
        dice = _SameForAll({}, pick)
        found = tuple(
            max(each.lead + dice.natural(attempt) - dice.natural(each.call), -1) for each in targets
        )
        examples.setdefault(found, dice.naturals)
        return found

    def played(naturals: Naturals, pick: Pick) -> list[str]:
        return decide(play.before, play.command, _SameForAll(naturals, pick)).stakes

    stakes: dict[str, float] = defaultdict(float)
    for found, chance in Spread(every_way(margins)):
        for happened, p in every_way(partial(played, examples[found])):
            for stake in dict.fromkeys(happened):
                stakes[stake] += chance * p
    return likeliest_first(stakes)


def _odds(play: Play, targets: Who | None = None, **_: object) -> Odds | None:
    if not targets or len(targets) == 1 or not leaves_all_to_chance(play.command):
        return None
    dice = PickedDice(middling)
    once = decide(play.before, play.command, dice)
    first, *rolls = (event for event in once.events if isinstance(event, Rolled))
    calls = {(call.who, call.purpose): call for call in dice.calls}
    defences = {rolled.who: rolled.level for rolled in rolls if rolled.throw.purpose == RESISTING}
    again = [each for each in rolls if (each.who, each.throw.purpose) == (first.who, first.throw.purpose)]
    resisting = [
        _Resistance(
            ours.level - defences.get(who.id, POOR), calls.get((who.name, RESISTING)), int(who.id in defences)
        )
        for who, ours in zip(targets, cycle((first, *again)))
    ]
    attempt = calls.get((first.throw.who, first.throw.purpose))
    naturals = list(spread_of(attempt.dice)) if attempt else [(0, 1.0)]
    # With a roll of its own for each target, the user's dice are part of each margin.
    shared = [(naturals, 1.0)] if again else [([(natural, 1.0)], chance) for natural, chance in naturals]
    reported = Spread(
        (ending, chance * p)
        for ways, chance in shared
        for ending, p in _reported(
            [Spread((m, q * r) for n, q in ways for m, r in each.margins(n)) for each in resisting], resisting
        )
    )
    margins = Spread((margin, chance) for (margin, _), chance in reported if chance)
    return Odds(
        level_summary(play, first.base, first.level),
        sum(chance for (_, beaten), chance in reported if beaten),
        _stakes(play, attempt, resisting),
        {margin_name(margin): chance for margin, chance in sorted(margins)},
        notes=tuple(once.notes),
    )


rules.add(CONTEST_ODDS, ContestOdds(psi, _odds))
