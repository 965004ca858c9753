"""An exchange once its dice are down: who hits whom and by how much, and how the log tells it."""

from collections.abc import Sequence

from fudge_rules.core.characters import Character
from fudge_rules.core.checks import Rolled, explain
from fudge_rules.core.levels import level_name, result_name
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.text import listed, signed

# What an outnumbered fighter who only ties the best foe must beat another by.
CLEAR_WIN = 2


@record
class Side:
    """One fighter's part in the exchange. One who makes no roll stands at a fixed level."""

    who: Character
    result: int
    rolled: Rolled | None = None
    stance: int = 0
    strikes: bool = False
    # One roll meets several foes, so a foe's shield may come off it for that foe alone.
    shield: int = 0

    @property
    def offence(self) -> int:
        return self.result + self.stance

    @property
    def defence(self) -> int:
        return self.result - self.stance


@record
class Hit:
    striker: Side
    target: Side
    degree: int


def _lead(striker: Side, target: Side) -> int:
    return (striker.offence - target.shield) - (target.defence - striker.shield)


def _would_hit(striker: Side, target: Side) -> bool:
    """A tie with a roll changes nothing, but a fixed level is a difficulty, and need only be reached."""
    return striker.strikes and _lead(striker, target) >= (1 if target.rolled else 0)


@record
class Exchange:
    attacker: Side
    foes: Sequence[Side]
    minimum: int
    chosen: Character | None = None

    def _hit(self, striker: Side, target: Side) -> Hit | None:
        if _would_hit(striker, target) and striker.offence - target.shield >= self.minimum:
            return Hit(striker, target, _lead(striker, target))
        return None

    @property
    def taken(self) -> list[Hit]:
        return [hit for foe in self.foes if (hit := self._hit(foe, self.attacker))]

    @property
    def dealt(self) -> Hit | None:
        hits = [hit for foe in self.foes if (hit := self._hit(self.attacker, foe))]
        if len(self.foes) > 1:
            if self.taken or any(_lead(self.attacker, foe) < 0 for foe in self.foes):
                return None
            if len(hits) < len(self.foes):
                hits = [hit for hit in hits if hit.degree >= CLEAR_WIN]
        return max(hits, key=lambda hit: (hit.target.who == self.chosen, hit.degree), default=None)

    @property
    def hits(self) -> list[Hit]:
        """Where stances let both sides hit, the better blow comes first."""
        dealt = self.dealt
        return sorted([dealt, *self.taken], key=lambda hit: -hit.degree) if dealt else self.taken

    @property
    def fell_short(self) -> bool:
        """Whether someone won, but with less than the minimum."""
        pairs = (pair for foe in self.foes for pair in ((self.attacker, foe), (foe, self.attacker)))
        return any(_would_hit(*pair) and not self._hit(*pair) for pair in pairs)


def _against_one(dealt: Hit | None, taken: Hit | None) -> str:
    if dealt and taken:
        return f"wins by {dealt.degree} in offence but loses by {taken.degree} in defence"
    if dealt and not dealt.target.rolled:
        return f"hits by {dealt.degree}" if dealt.degree else "just hits"
    if dealt:
        return f"wins by {dealt.degree}"
    return f"loses by {taken.degree}" if taken else ""


def _against_several(dealt: Hit | None, taken: list[Hit]) -> str:
    if dealt:
        foe = dealt.target.who
        return f"beats {foe} by {dealt.degree}" if dealt.degree else f"just hits {foe}"
    return "loses " + listed(f"to {hit.striker.who} by {hit.degree}" for hit in taken) if taken else ""


def _outcome(exchange: Exchange) -> str:
    dealt, taken = exchange.dealt, exchange.taken
    if dealt or taken:
        if len(exchange.foes) > 1:
            return _against_several(dealt, taken)
        return _against_one(dealt, taken[0] if taken else None)
    if not exchange.attacker.strikes:
        return "is not hit"
    return "nobody is hit" if any(foe.strikes for foe in exchange.foes) else "misses"


def describe(play: Play, exchange: Exchange) -> None:
    attacker, sides = exchange.attacker, (exchange.attacker, *exchange.foes)
    does = "attacks" if attacker.strikes else "defends against"
    foes = listed(foe.who.name for foe in exchange.foes)
    play.say(f"{attacker.who} {does} {foes}, and {_outcome(exchange)}")
    explain(play, *(side.rolled for side in sides if side.rolled))
    minimum = level_name(play, exchange.minimum)
    for side in sides:
        if side.rolled is None:
            play.say(f"{side.who} does not defend: the difficulty is {minimum}", "detail")
        if side.stance:
            levels = f"offence {result_name(play, side.offence)}, defence {result_name(play, side.defence)}"
            play.say(f"{side.who}’s stance {signed(side.stance)}: {levels}", "detail")
        if side.shield:
            left = f"{signed(-side.shield)} = {result_name(play, attacker.result - side.shield)}"
            play.say(f"{attacker.who} against {side.who}’s shield: {left}", "detail", players="")
    if exchange.fell_short:
        play.say(f"A hit needs {minimum} or better", "detail")
