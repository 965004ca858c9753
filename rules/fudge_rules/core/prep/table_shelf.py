"""The library's random tables, and where the links in their rows lead."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import field, replace
from functools import cached_property

from fudge_rules.core.rolls.plain_dice import Formula, totals
from fudge_rules.core.sheets.shelves import Note, Prepared, Shelf
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import NotAllowed, Refusal
from fudge_rules.engine.text import fold, listed

# [[Note#Heading|words to show]] is a link as Obsidian writes it. The library writes each roll of the Dice
# Roller plugin in the same brackets: [[1d4×Note#^id|Column]] draws 1d4 times, and [[2d6×]] only rolls.
LINK = re.compile(r"\[\[(?:(?P<times>[0-9dDfF%+-]+)×)?(?P<target>[^\[\]|]*)(?:\|(?P<words>[^\[\]]*))?\]\]")
# Dice Roller's name for a cell of any column.
ANY_COLUMN = "xy"

# The least and greatest total of a range. None is an open end.
Range = tuple[int | None, int | None]


def covers(ranges: Iterable[Range], total: int) -> bool:
    return any((low is None or low <= total) and (high is None or total <= high) for low, high in ranges)


def link_words(link: re.Match[str]) -> str:
    """What a link shows when nothing is drawn for it."""
    note, *anchors = link["target"].split("#")
    heading = next((each for each in reversed(anchors) if not each.startswith("^")), "")
    name = heading or note.rpartition("/")[2] or "".join(anchors).lstrip("^")
    if link["times"]:
        return " ".join(filter(None, (link["times"] * (link["times"] != "1"), name, link["words"])))
    return link["words"] or name


def without_links(text: str) -> str:
    return LINK.sub(link_words, text) if "[[" in text else text


@record
class TableRow:
    ranges: tuple[Range, ...]
    # One for each of its table's columns.
    cells: tuple[str, ...]
    # In a two-way grid, the second roll, which picks the cell.
    across: "RandomTable | None" = None


@record
class RandomTable(Prepared):
    dice: Formula
    rows: tuple[TableRow, ...]
    columns: tuple[str, ...] = ()
    # True of a list that has neither numbers nor dice.
    bare: bool = False
    # Whether each column has a roll of its own, as in a table that builds a name.
    by_column: bool = field(default=False, kw_only=True)
    # The headings above it, the outermost first, and the ids by which a link such as [[Note#^id]] finds it.
    headings: tuple[str, ...] = field(default=(), kw_only=True)
    block_ids: tuple[str, ...] = field(default=(), kw_only=True)
    # Whether its note is about nothing else, so that a link to the note is a link to the table.
    whole_note: bool = field(default=False, kw_only=True)

    @property
    def gives_way(self) -> bool:
        return self.bare

    def row_for(self, total: int) -> TableRow | None:
        """A total that a modifier takes past both the rows and the dice counts as the nearest end."""
        ends = [*totals(self.dice), *(end for row in self.rows for span in row.ranges for end in span)]
        known = [end for end in ends if end is not None]
        total = min(max(total, min(known)), max(known))
        return next((row for row in self.rows if covers(row.ranges, total)), None)

    def text_of(self, row: TableRow) -> str:
        if row.across:
            return " / ".join(map(row.across.text_of, row.across.rows))
        labels = self.columns if self.columns[1:] else [""] * len(row.cells)
        pairs = zip(labels, row.cells, strict=True)
        return "; ".join(f"{label}: {cell}" if label else cell for label, cell in pairs if cell) or "nothing"

    def column(self, name: str) -> "RandomTable":
        """The table with only that column."""
        names = list(map(fold, self.columns))
        if fold(name) not in names:
            has = listed(f"“{each}”" for each in self.columns if each)
            raise NotAllowed(f"“{self.name}” has no column “{name}”." + f" It has {has}." * bool(has))
        return self.column_at(names.index(fold(name)))

    def column_at(self, at: int) -> "RandomTable":
        rows = tuple(replace(row, cells=row.cells[at : at + 1]) for row in self.rows)
        return replace(self, rows=rows, columns=self.columns[at : at + 1], by_column=False)


def _stem(path: str) -> str:
    return re.sub(r"\.(?:md|markdown|txt|html?)$", "", fold(path))


class RandomTables(Shelf[RandomTable]):
    def __init__(self, things: Iterable[RandomTable] = (), notes: Iterable[Note] = ()) -> None:
        super().__init__(things)
        self._notes = notes

    @cached_property
    def _notes_by_stem(self) -> dict[str, list[Note]]:
        found = defaultdict(list)
        for note in self._notes:
            found[_stem(note.file).rpartition("/")[2]].append(note)
        return found

    @cached_property
    def _by_file(self) -> dict[tuple[str, str], list[RandomTable]]:
        found = defaultdict(list)
        for table in self.things:
            found[table.folder, table.file].append(table)
        return found

    def linked(self, source: RandomTable, link: re.Match[str]) -> RandomTable | None:
        """None for a link to ordinary prose. It refuses one that leads nowhere."""
        try:
            table = self._target(source, link["target"], must_draw=bool(link["times"]))
            column = link["times"] and link["words"]
            return table.column(column) if table and column and column != ANY_COLUMN else table
        except Refusal as refusal:
            raise NotAllowed(f"Its link [[{link['target']}]] draws nothing. {refusal.reason}") from None

    def _target(self, source: RandomTable, target: str, *, must_draw: bool) -> RandomTable | None:
        path, *anchors = (part.strip() for part in target.split("#"))
        note = self._note(source, path or f"/{source.file}")
        tables = self._by_file.get((note.folder, note.file), []) if note else []
        if anchors and not note:
            raise NotAllowed(f"There is no note “{path}”. Check its name.")
        if anchors:
            found = [each for each in tables if _is_at(each, anchors)]
        else:
            found = self._whole(source, path, note, tables)
            found = found or self.preferred([each for each in tables if must_draw and each.headings])
        if found[1:] and not anchors and must_draw:
            raise NotAllowed("Several tables are there. Link to the heading or the ^id of one.")
        if found and (anchors or not found[1:]):
            return (self.preferred(found))[0].sound()
        if not note:
            raise NotAllowed(f"There is no {'one ' * bool(found)}note or table of that name. Check it.")
        if must_draw or (anchors and _anchor(anchors[-1]) not in map(_anchor, note.anchors)):
            raise NotAllowed(f"{note.file} has no table there. Check the heading or the ^id.")
        return None

    def _note(self, source: RandomTable, path: str) -> Note | None:
        """As Obsidian finds it: by the end of its path, the nearest to the source first."""
        here = posixpath.dirname(_stem(source.file))
        beside = posixpath.normpath(posixpath.join(here, _stem(path))).lstrip("/")
        ending = "/" + _stem(path).lstrip("./")
        alike = self._notes_by_stem.get(ending.rpartition("/")[2], ())
        # A library may be one folder of a vault, whose links then begin with folders above it.
        fitting = [each for each in alike if f"/{_stem(f'{each.folder}/{each.file}')}".endswith(ending)]
        return min(
            fitting,
            key=lambda note: (note.folder != source.folder, _stem(note.file) != beside, note.file.count("/")),
            default=None,
        )

    def _whole(
        self, source: RandomTable, name: str, note: Note | None, tables: list[RandomTable]
    ) -> list[RandomTable]:
        """The note's own table, else the source's of that name, else any if no note has that name."""
        named = self.answering(name)
        near = [each for each in named if (each.folder, each.file) == (source.folder, source.file)]
        near = [each for each in near if each.is_called(name)]
        own = [each for each in tables if each.whole_note]
        return self.preferred(own or near or ([] if note else [e for e in named if e.is_called(name)]))


def _anchor(text: str) -> str:
    """Links leave out or replace a heading's punctuation and spaces."""
    return "^" * text.startswith("^") + "".join(filter(str.isalnum, fold(text)))


def _is_at(table: RandomTable, anchors: list[str]) -> bool:
    *above, last = map(_anchor, anchors)
    if last.startswith("^"):
        return last in map(_anchor, table.block_ids)
    headings = iter(map(_anchor, table.headings[:-1]))
    own = bool(table.headings) and last in (_anchor(table.headings[-1]), _anchor(table.name))
    return own and all(each in headings for each in above)
