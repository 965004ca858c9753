"""The dice that the table rolls, and `dice=` for real ones."""

import re

from fudge_rules.core.levels import LEVEL, level_name, result_name
from fudge_rules.engine.dice import FUDGE_DIE, Dice, RealDice, chances
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import option
from fudge_rules.engine.kinds import Kind, Reading, Scope, one_of
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import COMMON_OPTIONS, Play
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import fold
from fudge_rules.engine.words import Phrase

rules = Rules("dice")

FOUR_FACES = re.compile(r"[-+0]{4}")
FOUR_DF = Dice(4, FUDGE_DIE)
DICE_SETS = {
    "4dF": FOUR_DF,
    "3d6": Dice(3, 6, (4, 5, 7, 9, 11, 13, 15, 16)),
    "d100": Dice(1, 100, (1, 6, 18, 38, 62, 82, 94, 99)),
}
TABLE_DICE = rules.house_rule("dice", one_of("DICE", *DICE_SETS), "4dF", "The dice for every Fudge roll")
PLAYER_DICE = rules.house_rule(
    "player-dice",
    one_of("app|ask", "app", "ask"),
    "app",
    "Whether the app rolls for player characters, or asks for their dice",
)


def table_dice(game: Game) -> Dice:
    return DICE_SETS[game.rule(TABLE_DICE)]


def chance_to_reach(game: Game, level: int, difficulty: int) -> float:
    return sum(p for natural, p in chances(table_dice(game)).items() if level + natural >= difficulty)


def read_real_dice(text: str) -> RealDice | None:
    """A result such as -1, or faces such as ++0-."""
    text = fold(text)
    number = re.fullmatch(r"[+-]?[0-9]{1,6}", text)
    # "+0" could be either, and is a result; "+00" is three faces.
    if re.fullmatch(r"[-+0]{2,}", text) and not (number and len(text) == 2):
        faces = tuple("-0+".index(face) - 1 for face in text)
        return RealDice(sum(faces), faces)
    return RealDice(int(text)) if number else None


class RealRolls(Kind[tuple[RealDice | None, ...]]):
    label = "RESULTS"
    noun = "dice results such as -1,+2 or faces such as ++0-"
    reach = "list"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[tuple[RealDice | None, ...]] | None:
        texts = [_closed_up(part) for part in phrase.split()]
        rolls = tuple(map(read_real_dice, texts))
        readable = all(roll or text == "?" for roll, text in zip(rolls, texts, strict=True))
        return Reading(rolls) if readable else None

    def write(self, value: tuple[RealDice | None, ...], scope: Scope) -> str:
        return ",".join(str(roll or "?") for roll in value)

    def stands_alone(self, phrase: Phrase) -> bool:
        """Any other result might be a modifier."""
        return all(FOUR_FACES.fullmatch(_closed_up(part)) for part in phrase.split())


def _closed_up(part: Phrase) -> str:
    """Four faces may have spaces between them."""
    faces = "".join(part.words)
    return faces if len(part) == 4 and FOUR_FACES.fullmatch(faces) else fold(part.text)


REAL_ROLLS = RealRolls()
rules.add(
    COMMON_OPTIONS, option("dice", REAL_ROLLS, "Real dice in the order rolled; ? lets the app roll one")
)
rules.add(
    COMMON_OPTIONS, option("got", LEVEL, "The result of the first roll, with every modifier counted in")
)


def called_out(play: Play, level: int) -> RealDice | None:
    """The dice that take this level to the result that `got` gives, if this is the command's first roll."""
    got = play.command.common.get("got")
    if got is None or play.throws:
        return None
    if any(play.command.common.get("dice", ())[:1]):
        raise Malformed("“got” and dice= both give the first roll. Start dice= with ?, or leave one out.")
    results = table_dice(play).results
    if got - level not in results:
        low, high = (result_name(play, level + natural) for natural in (results[0], results[-1]))
        raise Malformed(
            f"A roll from {level_name(play, level)} cannot give {result_name(play, got)}. "
            f"Give a result from {low} to {high}."
        )
    return RealDice(got - level)
