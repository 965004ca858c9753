"""`draw`: a roll on a random table from the library."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from fudge_rules.core.combat.actions import command_for
from fudge_rules.core.prep.table_shelf import (
    ANY_COLUMN,
    LINK,
    RandomTable,
    RandomTables,
    link_words,
    without_links,
)
from fudge_rules.core.rolls.plain_dice import (
    FORMULA,
    DiceRolled,
    Formula,
    explain_formula,
    read_formula,
    roll_formula,
    totals,
    written,
)
from fudge_rules.core.sheets.copies import Copies
from fudge_rules.core.sheets.sheet_items import COPY_COUNT
from fudge_rules.core.sheets.shelves import FromShelf
from fudge_rules.engine.dice import Dice
from fudge_rules.engine.grammar import Arg, Each, Maybe
from fudge_rules.engine.kinds import MAX_NAME, MAX_TEXT, MODIFIER, TEXT, Name, Reading, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.odds import CONTEST_ODDS, ContestOdds, Odds
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed, Refusal
from fudge_rules.engine.text import listed, shortened, signed
from fudge_rules.engine.words import PUNCTUATION, Phrase

rules = Rules("dice")

MAX_NESTING = 8
MAX_ROLLS = 100
MAX_TIMES = 20
# A refusal names so many tables.
MAX_NAMED = 8

_COMMAND = re.compile(r"`([^`]+)`")
# Parts the results of `x3` in the one text that a draw is stored as.
_BETWEEN_RESULTS = " ¶ "

_Rolls = list[tuple[Formula, DiceRolled]]


class _Drawing:
    """One `draw`, with all the rolls that its links lead to."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self.rolls: _Rolls = []
        self.warnings: dict[str, None] = {}

    def _roll(self, dice: Formula) -> int:
        self.rolls.append((dice, roll_formula(self._play, dice)))
        return self.rolls[-1][1].total

    def result(self, table: RandomTable, bonus: int = 0, depth: int = 0) -> str:
        if table.by_column:
            columns = map(table.column_at, range(len(table.columns)))
            return "; ".join(self.result(column, bonus, depth) for column in columns)
        total = self._roll(table.dice) + bonus
        row = table.row_for(total)
        if row is None:
            return f"nothing, as {table.name} has no row for {total}"
        if row.across:
            return self.result(row.across, 0, depth)
        return LINK.sub(lambda link: self._follow(table, link, depth), table.text_of(row))

    def _follow(self, source: RandomTable, link: re.Match[str], depth: int) -> str:
        try:
            table = self._play[RandomTables].linked(source, link) if link["target"] else None
            times = link["times"] or "1"
            dice = None if times.isdigit() else read_formula(Phrase.of(times))
        except Refusal as refusal:
            self.warnings[f"In {source.place}, “{source.name}”: {refusal.reason}"] = None
            return link_words(link)
        if not (table or dice) or self._at_a_limit(depth):
            return link_words(link)
        count = self._roll(dice) if dice else int(times) if times.isdigit() else 1
        if table is None:
            return str(count)
        return ", ".join(self._several(table, link, count, depth + 1)) or "nothing"

    def _several(self, table: RandomTable, link: re.Match[str], count: int, depth: int) -> Iterator[str]:
        for drawn in range(count):
            if drawn and self._at_a_limit(0):
                return
            chosen = table
            if link["times"] and link["words"] == ANY_COLUMN and table.columns[1:]:
                chosen = table.column_at(self._roll(((1, Dice(1, len(table.columns))),)) - 1)
            yield self.result(chosen, 0, depth)

    def _at_a_limit(self, depth: int) -> bool:
        if reached := depth == MAX_NESTING or len(self.rolls) >= MAX_ROLLS:
            limit = f"goes {MAX_NESTING} tables deep" if depth == MAX_NESTING else f"makes {MAX_ROLLS} rolls"
            self.warnings[f"A draw {limit} at most, so some links were not followed."] = None
        return reached


def _announce(play: Play, name: str, result: str, bonus: int, rolls: _Rolls) -> None:
    results = result.split(_BETWEEN_RESULTS)
    for each in results:
        play.say(f"{name}{f' {signed(bonus)}' if bonus else ''}: {each}", "note", players="")
    for formula, rolled in rolls:
        explain_formula(play, formula, rolled, players="")
    play.report(table=name, result="; ".join(results), results=results, total=rolls[0][1].total + bonus)
    if command := _COMMAND.search(result):
        play.report(offer=command[1].strip())


@record
class DiceOfTable:
    formula: Formula


def _some_of(tables: RandomTables) -> str:
    names = [f"“{each.name}”" for each in islice(tables, MAX_NAMED)]
    return listed([*names, "others that “library” lists"] if len(tables) > MAX_NAMED else names) or "none"


class _TableName(FromShelf[RandomTable]):
    def read(self, phrase: Phrase, scope: Scope) -> Reading[RandomTable] | None:
        reading = super().read(phrase, scope)
        # With a colon, it is a draw as the journal records it.
        recorded = ":" in phrase.after or phrase.holds(PUNCTUATION)
        goes_on = MODIFIER.read(phrase[-1:], scope) or COPY_COUNT.fullmatch(phrase.words[-1])
        if not (reading or recorded or goes_on):
            near = scope.game[RandomTables].near(phrase.text)
            fix = f"Did you mean “{near}”?" if near else f"It has {_some_of(scope.game[RandomTables])}."
            raise Malformed(
                f"The library has no table called “{shortened(phrase.text)}”. {fix}", span=phrase.span
            )
        return reading


TABLE = _TableName(RandomTables, "TABLE", "a random table in the library")
_BONUS = Maybe(Arg("bonus", MODIFIER))


@rules.verb(
    "draw",
    Arg("table", TABLE),
    _BONUS,
    Maybe(Arg("times", Copies(MAX_TIMES))),
    examples=["draw Reactions +1", "draw Reactions x3"],
)
def draw(play: Play, table: RandomTable, bonus: int = 0, times: int = 1) -> None:
    """Roll on a random table from the library. The players do not see it.

    `x3` draws three times. A command that the result holds in backticks is put on the line, ready for Enter.
    """
    drawing = _Drawing(play)
    results = [drawing.result(table.sound(), bonus) for _ in range(times)]
    room = MAX_TEXT // times - len(_BETWEEN_RESULTS)
    result = _BETWEEN_RESULTS.join(shortened(each, room) for each in results)
    _announce(play, table.name, result, bonus, drawing.rolls)
    for warning in drawing.warnings:
        play.say(warning, "warn")
    dice = tuple(DiceOfTable(formula) for formula, _ in drawing.rolls)
    copied = {"name": shortened(table.name, MAX_NAME), "rolled": dice, "result": result}
    verb = command_for(play, draw_as_recorded).verb
    play.command = replace(play.command, verb=verb, args=copied | ({"bonus": bonus} if bonus else {}))


@rules.verb(
    "draw",
    Arg("name", Name("TABLE")),
    _BONUS,
    ":",
    Each("rolled", DiceOfTable, Arg("formula", FORMULA)),
    "gives",
    Arg("result", TEXT),
    examples=["draw Weather: 1d6 gives fog"],
)
def draw_as_recorded(
    play: Play, name: str, rolled: tuple[DiceOfTable, ...], result: str, bonus: int = 0
) -> None:
    """A draw with its dice and result written in. The journal keeps it so, and so needs no library."""
    _announce(
        play, name, result, bonus, [(each.formula, roll_formula(play, each.formula)) for each in rolled]
    )


def _odds(play: Play, table: RandomTable, bonus: int = 0, times: int = 1) -> Odds:
    """Those of each single draw."""
    chances: dict[str, float] = defaultdict(float)
    for text, chance in _chances(table.sound(), bonus):
        chances[text] += chance
    dice = written(table.dice)
    return Odds(f"{dice} {signed(bonus)}" if bonus else dice, None, stakes=dict(chances))


def _chances(table: RandomTable, bonus: int) -> Iterator[tuple[str, float]]:
    if table.by_column:
        for at, column in enumerate(table.columns):
            own = _chances(table.column_at(at), bonus)
            yield from ((f"{column or f'Column {at + 1}'}: {text}", chance) for text, chance in own)
        return
    # First each row in its order, with those that the dice cannot give.
    yield from ((without_links(table.text_of(row)), 0.0) for row in table.rows if not row.across)
    for total, chance in totals(table.dice).items():
        row = table.row_for(total + bonus)
        if row and row.across:
            yield from ((text, chance * share) for text, share in _chances(row.across, 0))
        else:
            yield without_links(table.text_of(row)) if row else "no row", chance


rules.add(CONTEST_ODDS, ContestOdds(draw, _odds))
