"""From a draft to a table with dice, and whatever is wrong with it."""

from dataclasses import dataclass, replace

from fudge_rules.core.levels import SUPERB
from fudge_rules.core.prep.table_shelf import RandomTable, TableRow, covers
from fudge_rules.core.rolls.plain_dice import MAX_SIDES, Formula, totals, written
from fudge_rules.engine.dice import DIGIT_DICE, Dice
from fudge_rules.engine.refusals import Malformed, Refusal
from fudge_rules.engine.text import fold, plural, shortened
from fudgetui.library.tables import dice
from fudgetui.library.tables.drafts import Row, TableDraft
from fudgetui.library.tables.ranges import ADVICE, Ranges, ends, is_wide, runs
from fudgetui.library.words import has_word
from fudgetui.sheets.labels import RATED, meaning
from fudgetui.sheets.sheet import LISTS

MAX_WORDS_OF_A_PART = 5
_TIMES = {
    2: ("twice", "two times", "two dice"),
    3: ("thrice", "three times", "3 times"),
    4: ("four times", "4 times"),
}


@dataclass
class Settled:
    """Its table has no name yet. Each problem has its line, and reads on from the table's name."""

    draft: TableDraft
    table: RandomTable
    problems: list[tuple[int, str]]
    # Whether it could as well be the skills or gifts of a character sheet.
    may_be_stats: bool


@dataclass
class Surroundings:
    # From the note's title down to the table's own heading.
    headings: tuple[str, ...]
    # All the prose of its section, and whether the section has any.
    prose: str
    has_prose: bool


def settle(draft: TableDraft, around: Surroundings) -> Settled | None:
    """None if it is no table after all."""
    settling = _Settling(draft, around)
    blank = RandomTable("", "", draft.line, draft.lead, (), (), tuple(draft.columns))
    blank = replace(blank, by_column=_is_rolled_by_column(draft))
    try:
        table = settling.table(blank)
    except Refusal as refusal:
        looks_like_one = draft.certain or settling.stated or draft.block_ids
        table = replace(blank, line=settling.line, flaw=refusal.reason) if looks_like_one else None
    if table is None:
        return None
    labels = (around.headings[-1], draft.caption, draft.header, *draft.columns)
    under_stats = any(meaning(label) in (*RATED, *LISTS) for label in labels)
    in_levels = draft.rows[0].label[:1].isalpha() if draft.rows else False
    rolled = settling.stated or dice.dice_in(draft.header)
    may_be_stats = not rolled and (table.bare or under_stats or in_levels)
    return Settled(draft, table, settling.problems if table.listed else [], may_be_stats)


def _is_rolled_by_column(draft: TableDraft) -> bool:
    """`Roll twice` above two columns of a few words each builds one result from both."""
    short = all(len(cell.split()) <= MAX_WORDS_OF_A_PART for row in draft.rows for cell in row.cells)
    count, said = len(draft.columns), dice.usable(dice.dice_to_roll(draft.lead))
    one_each = any(each[0][1] == Dice(count, len(draft.rows)) for each in said)
    builds = (
        one_each
        or has_word(draft.lead, "combined")
        or any(each in fold(draft.lead) for each in _TIMES.get(count, ()))
    )
    return count > 1 and (has_word(draft.lead, "by_column") or (short and builds))


class _Settling:
    def __init__(self, draft: TableDraft, around: Surroundings) -> None:
        self._draft, self._around = draft, around
        self.line = draft.line
        self.problems: list[tuple[int, str]] = []
        titles = filter(dice.is_title_with_dice, (draft.caption, around.headings[-1]))
        # The dice that are plainly said to be this table's, and any others that are named near it.
        named = [each for title in titles for each in dice.dice_in(title)[:1]]
        self.stated = dice.usable([*named, *dice.dice_to_roll(draft.caption)[::-1]])
        near = (draft.caption, around.headings[-1], draft.lead, *around.headings[-2::-1], around.prose)
        self._mentioned = dice.usable([each for text in near for each in dice.dice_in(text)])

    def table(self, blank: RandomTable) -> RandomTable | None:
        draft = self._draft
        if draft.flaw:
            raise Malformed(draft.flaw)
        if dice.cannot_be_rolled(draft.header):
            raise Malformed(f"The app cannot roll “{draft.header}”. Name plain dice, such as 2d6.")
        if not draft.numbered:
            return self._equally_likely(blank)
        for row in (each for down in draft.rows for each in (down, *down.across)):
            if not row.ranges:
                self.line = row.line
                sound = list(filter(None, draft.ranges))
                draft.certain |= not draft.unlikely and bool(sound[2:] and dice.implied(sound))
                raise Malformed(f"“{shortened(row.label)}” is no range. {ADVICE}")
        if ends(draft.ranges)[1] == SUPERB:
            # As Terrible does at the other end, a last row for Superb covers whatever is past it.
            for row in draft.rows:
                if "superb" in fold(row.label) and not covers(row.ranges, SUPERB + 1):
                    row.label += f", {SUPERB + 1}+"
        counted_off = draft.is_list and draft.rows[0].label.isdigit()
        steps = counted_off and has_word(self._around.headings[-1], "steps")
        rolled = any(dice.fits(draft.ranges, each) for each in dice.usable(dice.dice_to_roll(draft.lead)))
        sure = bool(draft.certain or self.stated or draft.block_ids or (rolled and not steps))
        blank = replace(blank, listed=sure or not (draft.unlikely or steps))
        if draft.rows[0].across:
            return self._two_way(blank)
        formula = self._dice_for(draft.ranges, dice.dice_in(draft.header))
        self._name_other_dice(formula)
        thin = 2 * sum(map(bool, dice.coverage(draft.ranges, formula).values())) <= len(totals(formula))
        sure |= has_word(f"{self._around.headings[-1]} {draft.caption[-60:]}", "table")
        return self._with_rows(
            replace(blank, listed=blank.listed and (sure or not thin)), draft.rows, formula
        )

    def _dice_for(self, ranges: list[Ranges], in_header: list[str]) -> Formula:
        implied = dice.implied(ranges)
        if in_header:
            first = dice.formula_of(in_header[0])
            # `d6;d6` reads the two as digits, and a d66 may have sixty-six rows all the same.
            digits = implied and in_header[1:] and dice.fits(ranges, implied)
            plain = (
                implied
                and ends(ranges) == (1, max(totals(first)))
                and len(first) == 1
                and ends(ranges)[1] in DIGIT_DICE
            )
            return implied if implied and (digits or plain) else first
        if fitting := [each for each in (*self.stated, *self._mentioned) if dice.fits(ranges, each)]:
            return fitting[0]
        modified = dice.is_modified(f"{self._draft.caption} {self._draft.lead} {self._around.headings[-1]}")
        if implied and dice.fits(ranges, implied) and not (self.stated and modified):
            # `2d10` may mean one die for each of two columns.
            if self.stated and not _is_rolled_by_column(self._draft):
                low, high = ends(ranges)
                self._problem(
                    f"is said to take {written(self.stated[0])}, but its rows run from {low} to {high}, so "
                    f"{written(implied)} is rolled. Make the two agree."
                )
            return implied
        told = self._draft.lead if implied else f"{self._draft.lead} {self._around.prose}"
        if chosen := next(iter((*self.stated, *dice.usable(dice.dice_to_roll(told)))), implied):
            return chosen
        low, high = ends(ranges)
        if low <= 1 and high > MAX_SIDES and len(ranges) > 2:
            self._draft.certain |= len(ranges) > MAX_SIDES
            raise Malformed(f"Its numbers go up to {high:,}, and the limit is {MAX_SIDES:,}. Split it.")
        self._draft.certain |= not self._draft.unlikely and self._runs_on(ranges)
        raise Malformed(
            "It does not say which dice, and its numbers fit none. Put d6, 4dF or the like above it."
        )

    def _name_other_dice(self, chosen: Formula) -> None:
        """`Roll a d8 by day and a d12 by night` makes two tables of one."""
        sentences = filter(dice.dice_to_roll, self._draft.lead.split(". "))
        named = [dice.usable(dice.dice_in(each)) for each in sentences]
        rivals = (each for found in named if chosen in found for each in found)
        if other := next((each for each in rivals if set(totals(each)) < set(totals(chosen))), None):
            self._problem(
                f"is rolled with {written(chosen)}, though its text also names {written(other)}. "
                "To use both, give each its own column of ranges."
            )

    def _runs_on(self, ranges: list[Ranges]) -> bool:
        """Whether its ranges follow one another as a die's would, unlike years or prices."""
        low, high = ends(ranges)
        gapless = high <= MAX_SIDES and all(any(covers(r, n) for r in ranges) for n in range(low, high))
        return gapless and bool(ranges[1:]) and (any(map(is_wide, ranges)) or not self._draft.is_list)

    def _with_rows(self, blank: RandomTable, rows: list[Row], formula: Formula) -> RandomTable:
        ranges = [row.ranges for row in rows]
        covered = dice.coverage(ranges, formula)
        if gaps := [total for total, count in covered.items() if not count]:
            self._problem(f"has no row for {runs(gaps, covered)}. Add one, or widen a range.")
        if overlaps := [total for total, count in covered.items() if count > 1]:
            self._problem(
                f"has several rows for {runs(overlaps, covered)}, and the first counts. Narrow a range."
            )
        about = self._draft.header, self._draft.caption, self._around.headings[-1], self._around.prose
        modified = dice.is_modified(" ".join(about))
        if (beyond := dice.out_of_reach(ranges, formula)) and not modified:
            self._problem(
                f"has {plural(len(beyond), 'row')} that {written(formula)} cannot give, such as "
                f"{ends(beyond[:1])[0]}. Check the dice, or say what is added to them."
            )
        moved = zip(rows, dice.with_zero_as_top(ranges, formula), strict=True)
        return replace(
            blank, dice=formula, rows=tuple(TableRow(each, tuple(row.cells)) for row, each in moved)
        )

    def _two_way(self, blank: RandomTable) -> RandomTable:
        draft = self._draft
        named = dice.dice_in(draft.header)
        down = [row.ranges for row in draft.rows]
        across = [cell.ranges for row in draft.rows for cell in row.across]
        sides = ends(down)[1]
        said = dice.usable(named) or self.stated
        digits = DIGIT_DICE.get(11 * sides) if ends(across)[1] == sides else None
        if digits and (((1, digits),) in said or ";" in draft.header):
            cells = [
                replace(cell, label=f"{tens}{units}")
                for row in draft.rows
                for tens in digits.faces
                for cell in row.across
                for units in digits.faces
                if covers(row.ranges, tens) and covers(cell.ranges, units)
            ]
            return self._with_rows(blank, cells, ((1, digits),))

        def dice_for(ranges: list[Ranges], own: list[str]) -> Formula:
            fitting = [each for each in dice.usable([*own, *named]) if dice.fits(ranges, each)]
            return next(iter(fitting), dice.implied(ranges)) or self._dice_for(ranges, own)

        table = self._with_rows(blank, draft.rows, dice_for(down, named[:1]))
        second = dice_for(across, named[1:])
        inner = (self._with_rows(blank, row.across, second) for row in draft.rows)
        return replace(
            table, rows=tuple(replace(r, across=t) for r, t in zip(table.rows, inner, strict=True))
        )

    def _equally_likely(self, blank: RandomTable) -> RandomTable | None:
        draft, around = self._draft, self._around
        said = dice.usable(dice.dice_in(draft.header)) or self.stated
        rows = [row.cells for row in draft.rows]
        cells = [[cell] for row in rows for cell in row if cell]
        if len(cells) != len(rows) and any(len(totals(each)) == len(cells) for each in said):
            # One list, set in several columns.
            rows, blank = cells, replace(blank, columns=(), by_column=False)
        rolled = (*said, *dice.usable(dice.dice_to_roll(draft.lead)))
        formula = next((each for each in rolled if len(totals(each)) == len(rows)), None)
        if not rows[1:] or (draft.lines_only and not (formula or draft.block_ids or said)):
            return None
        if len(rows) > MAX_SIDES:
            draft.certain |= draft.is_list and not draft.unlikely
            raise Malformed(f"It has {len(rows):,} rows, and the limit is {MAX_SIDES:,}. Split it.")
        if said and not formula:
            self._problem(
                f"is said to take {written(said[0])}, but has {len(rows)} rows with no numbers, so each is "
                "as likely as any other. Make the two agree."
            )
        called_one = (
            has_word(f"{around.headings[-1]} {draft.caption[-60:]}", "table") and not draft.lines_only
        )
        by_chance = not draft.is_list and has_word(draft.lead, "by_chance")
        alone = not (draft.unlikely or around.has_prose or has_word(around.headings[-1], "steps"))
        identified = bool(draft.block_ids) and not (draft.lines_only and draft.unlikely)
        listed = bool(
            formula
            or said
            or identified
            or by_chance
            or draft.certain
            or (draft.is_list and (alone or called_one))
        )
        chosen = formula or dice.one_die(len(rows))
        numbered = tuple(TableRow(((n, n),), tuple(row)) for n, row in zip(totals(chosen), rows, strict=True))
        return replace(blank, dice=chosen, rows=numbered, bare=not formula, listed=listed)

    def _problem(self, cause: str) -> None:
        if (self.line, cause) not in self.problems:
            self.problems.append((self.line, cause))
