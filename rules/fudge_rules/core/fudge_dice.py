"""The dice that the table rolls, and `dice=` and `sum=` for real ones."""

import re
from dataclasses import replace

from fudge_rules.core.characters import Character
from fudge_rules.core.levels import LEVEL, level_name, result_name
from fudge_rules.engine.dice import FUDGE_DIE, NO_DICE, Dice, RealDice, chances
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import option
from fudge_rules.engine.kinds import Kind, Reading, Scope, one_of
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import COMMON_OPTIONS, Play, real_dice_of
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import fold
from fudge_rules.engine.words import Phrase

rules = Rules("dice")

FOUR_FACES = re.compile(r"[-+0]{4}")
_SPACED_DICE = re.compile(r"[-+0 ]+|[-+] [0-9]|[1-6]( [1-6]){2,3}")
FOUR_DF = Dice(4, FUDGE_DIE)
DICE_SETS = {
    "4dF": FOUR_DF,
    "3d6": Dice(3, 6, (4, 5, 7, 9, 11, 13, 15, 16)),
    "4d6": Dice(4, 6, paired=True),
    "d100": Dice(1, 100, (1, 6, 18, 38, 62, 82, 94, 99)),
}
TABLE_DICE = rules.house_rule("dice", one_of("DICE", *DICE_SETS), "4dF", "The dice for every Fudge roll")
PLAYER_DICE = rules.house_rule(
    "player-dice",
    one_of("app|ask", "app", "ask"),
    "app",
    "Whether the app rolls for player characters, or asks for their dice",
)
_FEWER_DICE = {"none": NO_DICE, "1dF": Dice(1, FUDGE_DIE), "2dF": Dice(2, FUDGE_DIE)}
NPC_DICE = rules.house_rule(
    "npc-dice",
    one_of("DICE", "same", *_FEWER_DICE),
    "same",
    "The dice of all who are not in the party; with none, only the players roll",
)


def table_dice(game: Game) -> Dice:
    return DICE_SETS[game.rule(TABLE_DICE)]


def dice_of(game: Game, who: Character) -> Dice:
    """What this character rolls a trait with."""
    return table_dice(game) if who.kind == "pc" else _FEWER_DICE.get(game.rule(NPC_DICE), table_dice(game))


def chance_to_reach(dice: Dice, level: int, difficulty: int) -> float:
    return sum(p for natural, p in chances(dice).items() if level + natural >= difficulty)


def read_real_dice(text: str) -> RealDice | None:
    """A result such as -1, or faces such as ++0-."""
    text = fold(text)
    number = re.fullmatch(r"[+-]?[0-9]{1,6}", text)
    # "+0" could be either, and is a result; "+00" is three faces.
    if re.fullmatch(r"[-+0]{2,}", text) and not (number and len(text) == 2):
        faces = tuple("-0+".index(face) - 1 for face in text)
        return RealDice(sum(faces), faces)
    if not number:
        return None
    # Past +4 a bare number may be a sum, so its sign matters.
    return RealDice(int(text), means="result" if text[0] == "+" and int(text) > FOUR_DF.count else "either")


def read_as_thrown(text: str) -> RealDice | None:
    """As a player calls it out: a number without a sign is what the dice show, except for a plain 0."""
    text = fold(text).replace(" ", "") if _SPACED_DICE.fullmatch(fold(text)) else fold(text)
    real = read_real_dice(text)
    if real is None or real.faces or text == "0":
        return real
    return replace(real, means="sum" if text.isdigit() else "result")


def answers_to(dice: Dice) -> str:
    """What a player who is asked for these dice may say."""
    if dice.paired:
        return "the plus and then the minus dice, such as 2415"
    if dice.table:
        return f"what the {dice} {'shows' if dice.count == 1 else 'show'}, such as 13"
    return "faces such as ++0-, or a total" if dice == FOUR_DF else f"the result of {dice}, such as -1"


@record
class RealRolls(Kind[tuple[RealDice | None, ...]]):
    label: str
    noun: str
    as_thrown: bool = False
    reach = "list"
    greedy = True

    def read(self, phrase: Phrase, scope: Scope) -> Reading[tuple[RealDice | None, ...]] | None:
        texts = [_closed_up(part) for part in phrase.split()]
        # `dice +3 -1`. After `dice=`, a second number is a modifier out of its place.
        if scope.hurried and phrase.before.endswith(" dice") and re.fullmatch(r"(?:[-+]?[0-9] ?)+", texts[0]):
            texts[:1] = texts[0].split()
        rolls = tuple(map(read_as_thrown if self.as_thrown else read_real_dice, texts))
        readable = all(roll or text == "?" for roll, text in zip(rolls, texts, strict=True))
        return Reading(rolls) if readable else None

    def write(self, value: tuple[RealDice | None, ...], scope: Scope) -> str:
        return ",".join(str(roll or "?") for roll in value)

    def stands_alone(self, phrase: Phrase) -> bool:
        """Any other result might be a modifier."""
        return not self.as_thrown and all(FOUR_FACES.fullmatch(_closed_up(part)) for part in phrase.split())


def _closed_up(part: Phrase) -> str:
    """Four faces may have spaces between them."""
    faces = "".join(part.words)
    return faces if len(part) == 4 and FOUR_FACES.fullmatch(faces) else fold(part.text)


REAL_ROLLS = RealRolls("RESULTS", "dice results such as -1,+2 or faces such as ++0-")
_SUMS = RealRolls("SUMS", "what the dice show, such as 13,8", as_thrown=True)
rules.add(
    COMMON_OPTIONS, option("dice", REAL_ROLLS, "Real dice in the order rolled; ? lets the app roll one")
)
rules.add(COMMON_OPTIONS, option("sum", _SUMS, "Real 3d6, 4d6 or d100 as thrown: 13, or 2415, or 00 for 100"))
rules.add(
    COMMON_OPTIONS, option("got", LEVEL, "The result of the first roll, with every modifier counted in")
)


def called_out(play: Play, level: int, dice: Dice) -> RealDice | None:
    """The dice that take this level to the result that `got` gives, if this is the command's first roll."""
    got = play.command.common.get("got")
    if got is None or play.throws or dice == NO_DICE:
        return None
    if any(real_dice_of(play.command)[:1]):
        raise Malformed("“got” and dice= both give the first roll. Start dice= with ?, or leave one out.")
    results = dice.results
    if got - level not in results:
        low, high = (result_name(play, level + natural) for natural in (results[0], results[-1]))
        raise Malformed(
            f"A roll from {level_name(play, level)} cannot give {result_name(play, got)}. "
            f"Give a result from {low} to {high}."
        )
    return RealDice(got - level, means="result")
