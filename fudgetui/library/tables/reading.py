"""All the random tables of a note, each with its names. What only looks like one is a problem."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from fudge_rules.core.prep.table_shelf import RandomTable
from fudge_rules.core.rolls.plain_dice import totals
from fudge_rules.engine.kinds import MAX_NAME
from fudge_rules.engine.text import fold, shortened
from fudgetui.library.contents import Problem
from fudgetui.library.obsidian import plain
from fudgetui.library.sections import NoteSection
from fudgetui.library.tables import dice
from fudgetui.library.tables.drafts import Row, TableDraft
from fudgetui.library.tables.leftovers import unread_runs
from fudgetui.library.tables.lists import numbered_item
from fudgetui.library.tables.ranges import ends
from fudgetui.library.tables.scanning import Scanner
from fudgetui.library.tables.settling import Settled, Surroundings, settle
from fudgetui.library.words import is_word

MAX_CAPTION_WORDS = 8
MAX_NAMED_COLUMNS = 12
# A table's name is compared with so many others under its heading.
MAX_SIBLINGS = 100
# With more letters of prose than this, a note is about something besides its table.
MAX_INTRODUCTION = 400

_Placed = tuple[NoteSection, TableDraft]


class NoteTables:
    """`titles` are the names of the whole note, and `own_dice` any that its front matter gives."""

    def __init__(self, note: list[NoteSection], file: str, titles: Sequence[str], own_dice: str) -> None:
        self._note, self._file, self._titles = note, file, titles
        self._settled: dict[NoteSection, list[Settled]] = {section: [] for section in note}
        scanners = {section: Scanner(section) for section in note}
        placed = [(section, draft) for section in note for draft in scanners[section].drafts()]
        self._unanswered = [each for scanner in scanners.values() for each in scanner.unanswered]
        found = {section for section, _ in placed}
        placed += (each for section in note if section not in found for each in _from_prose(section))
        for section, draft in _joined(placed):
            around = Surroundings(
                section.headings,
                f"{section.prose} {_introduction(section)} {own_dice}",
                scanners[section].has_prose,
            )
            self._settled[section] += filter(None, [settle(draft, around)])
        self._listed = [each for found in self._settled.values() for each in found if each.table.listed]

    def lines_with_dice(self) -> set[int]:
        """The lines of the tables that could not as well be a list on a character sheet."""
        rolled = (each.draft for each in self._listed if not each.may_be_stats)
        return {line for draft in rolled for line in range(draft.line, draft.last_line + 1)}

    def found(self, *, on_a_sheet: bool) -> Iterator[RandomTable | Problem]:
        for section, settled in self._settled.items():
            for each in settled:
                table = self._named(section, each)
                if on_a_sheet and each.may_be_stats:
                    yield replace(table, listed=False)
                    continue
                yield table
                yield from (
                    Problem(self._file, line, f"“{table.name}” {cause}") for line, cause in each.problems
                )
                yield from _single_columns(table)
        headings = [(each.line, each.heading) for each in self._note if self._lacks_its_table(each)]
        for line, title in (*headings, *self._unanswered):
            cause = "names dice, but no table could be read under it. Number its rows, one to a line."
            yield Problem(self._file, line, f"“{shortened(title)}” {cause}")
        if not (on_a_sheet or headings or self._unanswered):
            yield from self._leftovers()

    def _leftovers(self) -> Iterator[Problem]:
        drafts = (each.draft for found in self._settled.values() for each in found)
        read = {row.line for draft in drafts for row in draft.rows}
        read |= {line for each in self._listed for line in range(each.draft.line, each.draft.last_line + 1)}
        cause = (
            "These lines look like a random table, but none could be read. Begin each as “1-2. Wolves” does."
        )
        for section in self._note:
            yield from (Problem(self._file, line, cause) for line in unread_runs(section.lines, read))

    def _lacks_its_table(self, section: NoteSection) -> bool:
        if not dice.is_title_with_dice(section.heading) or section.commands:
            return False
        within = list(section.with_all_below())
        written = any(text.strip() for each in within for _, text in each.lines)
        return written and not any(self._settled[each] for each in within)

    def _named(self, section: NoteSection, settled: Settled) -> RandomTable:
        draft, table = settled.draft, settled.table
        *above, heading = [name for each in section.headings if (name := _as_name(each))] or self._titles[:1]
        opening = _opening_line(section, draft) if len(self._listed) == 1 else ""
        # A note in a vault has its title in its file's name.
        heading = opening if opening and not self._file.lower().endswith(".md") else heading
        captions = [
            name for each in (draft.title, draft.caption) if _is_a_title(each) and (name := _as_name(each))
        ]
        caption = next(iter(captions), "")
        qualifier = _as_name(draft.qualifier) or _as_name(draft.header)
        siblings = self._settled[section][:MAX_SIBLINGS]
        others = [each.draft for each in siblings if each is not settled and each.table.listed]
        if not others:
            rolled = dice.is_title_with_dice(draft.caption) and not dice.dice_in(section.heading)
            told = dice.dice_to_roll(draft.caption) and draft.caption.endswith(".")
            name = caption if caption and not told and section.level <= rolled else heading
        elif caption and all(each.caption != draft.caption for each in others):
            name = caption
        elif qualifier and all(each.qualifier != draft.qualifier for each in others):
            alone = section.level and all(each.caption == draft.caption for each in others)
            name = " ".join(dict.fromkeys((heading if alone else caption or heading, qualifier)))
        else:
            name = " ".join((heading, *(each[1:] for each in draft.block_ids[:1])))
        only_one = len(self._listed) == table.listed
        sole = only_one and not any(each.prose for each in self._note if each is not section)
        titled = not others and fold(heading) in (fold(_as_name(title)) for title in self._titles)
        introduced = draft.lead and not (draft.certain or dice.dice_in(draft.lead + section.heading))
        among_prose = (introduced and not caption) or len(section.prose) > MAX_INTRODUCTION + _length(table)
        aliases = [
            *(f"{each} {name}" for each in reversed(above)),
            *(" ".join((*above[start:], name)) for start in range(len(above) - 1)),
            *(
                heading,
                section.heading,
                section.heading.partition(" (")[0],
                *captions,
                qualifier,
                f"{heading} {caption or qualifier}",
            ),
            f"{caption} {qualifier}",
            opening,
            *(self._titles if table.listed and (only_one or not section.level) else ()),
            *(each[1:].replace("-", " ") for each in draft.block_ids),
        ]
        aliases += [re.sub(r"(?i)^(?:the|an?) ", "", each) for each in (name, *aliases)]
        aliases += [" ".join(re.findall(r"[^\W_]+(?:['’-][^\W_]+)*", each)) for each in (name, *aliases)]
        return replace(
            table,
            name=name,
            file=self._file,
            aliases=tuple(each for each in dict.fromkeys(map(str.strip, aliases)) if each and each != name),
            headings=section.headings,
            block_ids=tuple(draft.block_ids),
            whole_note=table.listed and (titled or sole) and not among_prose,
            rows=tuple(
                replace(row, across=replace(row.across, name=name, file=self._file)) if row.across else row
                for row in table.rows
            ),
        )


def _opening_line(section: NoteSection, table: TableDraft) -> str:
    """A text with no headings has its title in its first line."""
    first = next((plain(text) for line, text in section.lines if text.strip() and line < table.line), "")
    return _as_name(first) if not section.level and _is_a_title(first) else ""


def _introduction(section: NoteSection) -> str:
    """The dice may be named under the heading above, if the table is all that stands under that."""
    return section.parent.prose if section.parent and section.parent.children == [section] else ""


def _length(table: RandomTable) -> int:
    return sum(len(cell) + 8 for row in table.rows for cell in row.cells)


def _as_name(text: str) -> str:
    """Without dice, a number or a picture in front, or a mark at the end. Empty if it says nothing."""
    name = dice.without_dice(dice.FORUM_TAG.sub("", text).replace("_", " "))
    name = re.sub(
        r"^[^\w\"“'(]+|^(?:table )?[0-9][0-9.-]*(?:[.:]| [-–—]) +|[ ?:.…!]+$", "", name, flags=re.IGNORECASE
    )
    return "" if is_word(name, "empty") or is_word(name, "roll") else shortened(name, MAX_NAME)


def _is_a_title(caption: str) -> bool:
    # `If the lock is picked, roll a d6` says what its table is for.
    opening = "roll|on|then" if dice.is_title_with_dice(caption) else "roll|on|then|if|when"
    is_sentence = re.search(rf"(?i)^(?:{opening})\b|[a-z]{{3}}\.(?: |$)", caption)
    return len(dice.without_dice(caption).split()) <= MAX_CAPTION_WORDS and not is_sentence


def _single_columns(table: RandomTable) -> Iterator[RandomTable]:
    """Each column of a table with several can be drawn by itself, as in `draw Villager Trade`."""
    if table.listed and not table.flaw and 1 < len(table.columns) <= MAX_NAMED_COLUMNS:
        for column in filter(None, table.columns):
            name = f"{table.name} {column}"
            unplaced = replace(table.column(column), headings=(), block_ids=(), whole_note=False)
            yield replace(unplaced, name=name, aliases=(f"{table.name} {column.strip('.… ')}",), listed=False)


def _from_prose(section: NoteSection) -> Iterator[_Placed]:
    """Under a heading that names dice, each result may be a paragraph, or a heading with its own prose."""
    titled = dice.is_title_with_dice(section.heading)
    named = dice.usable(dice.dice_in(section.heading) if titled else dice.dice_to_roll(section.prose))
    if not named:
        return
    parts = [(each, numbered_item(each.heading)) for each in section.children]
    # What goes past this in the last one is the note's own ending.
    longest = max((len(each.paragraphs) for each in section.children[:-1]), default=0)
    rows = [
        Row(
            each.line,
            found["label"] if found else "",
            [_summary(found["text"] if found else each.heading, each, longest)],
        )
        for each, found in parts
    ]
    paragraphs = [Row(section.line, "", [plain(each)]) for each in section.paragraphs]
    if len(numbered := [row for row in rows if row.label]) > 1:
        yield section, TableDraft(section.line, numbered, lead=section.prose, is_list=True)
    elif titled and (fitting := [each for each in (rows, paragraphs) if len(each) == len(totals(named[0]))]):
        yield section, TableDraft(section.line, fitting[0], is_list=True)


def _summary(title: str, section: NoteSection, paragraphs: int) -> str:
    return ": ".join(filter(None, (title, " ".join(section.prose.splitlines()[:paragraphs]))))


def _joined(placed: list[_Placed]) -> list[_Placed]:
    """A table that goes on with the numbers of an earlier one is the rest of it."""
    joined: list[_Placed] = []
    for section, draft in placed:
        earlier = [at for at in range(len(joined))[-8:] if _goes_on(*joined[at], section, draft)]
        alike = [at for at in earlier if joined[at][1].qualifier == draft.qualifier]
        if not earlier:
            joined.append((section, draft))
            continue
        home, first = joined[at := (alike or earlier)[-1]]
        whole = replace(first, rows=first.rows + draft.rows, last_line=draft.last_line)
        whole.block_ids = first.block_ids + draft.block_ids
        if section is not home and section.parent is not home and home.parent:
            home, whole.caption = home.parent, ""
        joined[at] = home, whole
    return joined


def _goes_on(home: NoteSection, first: TableDraft, section: NoteSection, draft: TableDraft) -> bool:
    if not (first.rows and draft.rows and all(first.ranges + draft.ranges)):
        return False
    if len(first.rows[0].cells) != len(draft.rows[0].cells):
        return False
    (low, high), (next_low, _) = ends(first.ranges), ends(draft.ranges)
    named, again = (dice.usable(dice.dice_in(each.header)) for each in (first, draft))
    if (
        next_low <= low
        or (named and again and named != again)
        or (named and dice.fits(first.ranges, named[0]))
    ):
        return False
    if first.line == draft.line:
        # Two halves of one grid, whose numbers may run across as well as down.
        return not set(first.ranges) & set(draft.ranges) and (next_low > high or next_low == low + 1)
    own = dice.implied(draft.ranges)
    near = section is home or section.parent is home or section.parent is home.parent
    follows = next_low == high + 1 or (next_low > high and (section is home or high % 10 in (4, 6, 8)))
    return near and follows and not (own and dice.fits(draft.ranges, own))
