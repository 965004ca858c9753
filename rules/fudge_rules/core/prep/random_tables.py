"""`draw`: a roll on a random table from the library."""

import re
from collections import defaultdict
from dataclasses import replace

from fudge_rules.core.rolls.plain_dice import (
    FORMULA,
    DiceRolled,
    Formula,
    explain_formula,
    roll_formula,
    totals,
)
from fudge_rules.core.sheets.shelves import FromShelf, Prepared, Shelf
from fudge_rules.engine.grammar import VERBS, Arg, Each, Maybe
from fudge_rules.engine.kinds import MAX_NAME, MAX_TEXT, MODIFIER, TEXT, Name, Reading, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.odds import CONTEST_ODDS, ContestOdds, Odds
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed, NotAllowed
from fudge_rules.engine.text import shortened, signed
from fudge_rules.engine.words import PUNCTUATION, Phrase

rules = Rules("dice")

MAX_NESTING = 8
MAX_DRAWS = 20

# [[Table]], [[Note#Table]] or [[Table|words to show]], as Obsidian writes links.
LINK = re.compile(r"\[\[([^\[\]|]+)(?:\|([^\[\]]*))?\]\]")
_COMMAND = re.compile(r"`([^`]+)`")

_Rolls = list[tuple[Formula, DiceRolled]]


@record
class TableRow:
    # The least and greatest total of each range that gives it. None is an open end.
    ranges: tuple[tuple[int | None, int | None], ...]
    text: str

    def covers(self, total: int) -> bool:
        return any(
            (low is None or low <= total) and (high is None or total <= high) for low, high in self.ranges
        )


@record
class RandomTable(Prepared):
    dice: Formula
    rows: tuple[TableRow, ...]
    from_list: bool = False

    def row_for(self, total: int) -> TableRow | None:
        """A total that a modifier takes past both the rows and the dice counts as the nearest end."""
        ends = [*totals(self.dice), *(end for row in self.rows for span in row.ranges for end in span)]
        known = [end for end in ends if end is not None]
        total = min(max(total, min(known)), max(known))
        return next((row for row in self.rows if row.covers(total)), None)


class RandomTables(Shelf[RandomTable]):
    def linked(self, table: RandomTable, link: re.Match[str]) -> RandomTable | None:
        """None for a link to an ordinary note."""
        note, _, heading = link[1].partition("#")
        title = (note or table.file.rpartition(".")[0]).rpartition("/")[2]
        if heading.startswith("^") and (block := self.named(f"{title}#{heading}")):
            return block
        name = heading if heading and not heading.startswith("^") else title
        alike = self.answering(name)
        near = [each for each in alike if heading and f"/{each.file}".endswith(f"/{note}.md")]
        return next(iter(near or [each for each in alike if each.file == table.file]), None) or self.named(
            name
        )

    def check_nesting(self, table: RandomTable, above: tuple[RandomTable, ...] = ()) -> None:
        """Refused whatever the dice would be, so that a table never fails only now and then."""
        if any(table is each for each in above):
            circle = " → ".join(each.name for each in (*above, table))
            raise NotAllowed(f"“{table.name}” draws on itself ({circle}). Take out one of those links.")
        table.sound()
        if len(above) > MAX_NESTING:
            raise NotAllowed(f"“{above[0].name}” goes over {MAX_NESTING} tables deep. Take out a link.")
        links = (link for row in table.rows for link in LINK.finditer(row.text))
        for other in {id(each): each for link in links if (each := self.linked(table, link))}.values():
            self.check_nesting(other, (*above, table))


def link_words(link: re.Match[str]) -> str:
    return link[2] or link[1].partition("#^")[0].rpartition("#")[2]


def _result(play: Play, table: RandomTable, bonus: int, rolls: _Rolls) -> str:
    if len(rolls) == MAX_DRAWS:
        raise NotAllowed(f"That draws on over {MAX_DRAWS} tables at once. Take out some links.")
    rolls.append((table.dice, roll_formula(play, table.dice)))
    total = rolls[-1][1].total + bonus
    row = table.row_for(total)
    if row is None:
        return f"nothing, as {table.name} has no row for {total}"

    def follow(link: re.Match[str]) -> str:
        other = play[RandomTables].linked(table, link)
        return _result(play, other, 0, rolls) if other else link_words(link)

    return LINK.sub(follow, row.text)


def _announce(play: Play, name: str, result: str, bonus: int, rolls: _Rolls) -> None:
    play.say(f"{name}{f' {signed(bonus)}' if bonus else ''}: {result}", "note", players="")
    for formula, rolled in rolls:
        explain_formula(play, formula, rolled, players="")
    play.report(table=name, result=result, total=rolls[0][1].total + bonus)
    if command := _COMMAND.search(result):
        play.report(offer=command[1].strip())


@record
class DiceOfTable:
    formula: Formula


class _TableName(FromShelf[RandomTable]):
    def read(self, phrase: Phrase, scope: Scope) -> Reading[RandomTable] | None:
        reading = super().read(phrase, scope)
        # With a colon, it is a draw as the journal records it.
        recorded = ":" in phrase.after or phrase.holds(PUNCTUATION)
        if not (reading or recorded or MODIFIER.read(phrase[-1:], scope)):
            near = scope.game[RandomTables].near(phrase.text)
            fix = f"Did you mean “{near}”?" if near else "“library” lists those that it has."
            raise Malformed(
                f"The library has no table called “{shortened(phrase.text)}”. {fix}", span=phrase.span
            )
        return reading


TABLE = _TableName(RandomTables, "TABLE", "a random table in the library")
_BONUS = Maybe(Arg("bonus", MODIFIER))


@rules.verb("draw", Arg("table", TABLE), _BONUS, examples=["draw Reactions +1"])
def draw(play: Play, table: RandomTable, bonus: int = 0) -> None:
    """Roll on a random table from the library. The players do not see it.

    A command that the result holds in backticks is put on the line, ready for Enter.
    """
    play[RandomTables].check_nesting(table)
    rolls: _Rolls = []
    result = shortened(_result(play, table, bonus, rolls), MAX_TEXT)
    _announce(play, table.name, result, bonus, rolls)
    dice = tuple(DiceOfTable(formula) for formula, _ in rolls)
    copied = {"name": shortened(table.name, MAX_NAME), "rolled": dice, "result": result}
    verb = next(verb for verb in play.added(VERBS) if verb.run is draw_as_recorded)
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


def _odds(play: Play, table: RandomTable, bonus: int = 0) -> Odds:
    play[RandomTables].check_nesting(table)
    chances: dict[str, float] = defaultdict(float, {_brief(row): 0.0 for row in table.rows})
    for total, chance in totals(table.dice).items():
        row = table.row_for(total + bonus)
        chances[_brief(row) if row else "no row"] += chance
    dice = FORMULA.write(table.dice, Scope(play))
    return Odds(f"{dice} {signed(bonus)}" if bonus else dice, None, stakes=dict(chances))


def _brief(row: TableRow) -> str:
    return LINK.sub(link_words, row.text)


rules.add(CONTEST_ODDS, ContestOdds(draw, _odds))
