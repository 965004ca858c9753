"""Finding the grids and lists among a section's lines.

A Markdown parser sees too few of them: it knows no item that begins `2-3.`, and no table without its rule.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from fudgetui.library.obsidian import BLOCK_ID, plain
from fudgetui.library.sections import NoteSection
from fudgetui.library.tables.dice import dice_in, is_title_with_dice, without_dice
from fudgetui.library.tables.drafts import Row, TableDraft
from fudgetui.library.tables.grids import Grid, grid_drafts
from fudgetui.library.tables.lists import Item, list_drafts, numbered_item, sentence_draft
from fudgetui.library.tables.ranges import ends, ranges_in
from fudgetui.sheets.labels import is_unfinished

MAX_LINE = 5000
# A shorter line was not broken by the edge of a page.
MIN_WRAPPED = 30

_QUOTE = re.compile(r"^(?: {0,3}> ?)+")
_BULLET = re.compile(r"\s*(?:[-*+–]\s+|[•·▪◦‣●○]\s*|\[\*\]\s*)")
_RULE = re.compile(r"[-=:+|_*~—–─━┼├┤┌┐└┘┬┴\s]{3,}")
# A bar in a link or in code parts no cells.
_CELL = re.compile(r"(?:\\.|\[\[[^\[\]]*+\]\]|`[^`]*+`|[^|│])*+")
_GAP = re.compile(r"\t| {2,}")
_CHAT_LINE = re.compile(r"\[[^\[\]]{0,12}[0-9]:[0-5][0-9][^\[\]]{0,8}\]")
_PAGE_MARK = re.compile(r"(?:[Pp]age|[A-Z][A-Z ']+) [0-9]{1,3}|[-–—] ?[0-9]{1,3} ?[-–—]")
_BOLD = re.compile(r"\*\*[^*]+\*\*")
_TITLE = re.compile(r"(?i:table ).*|(?:[A-Z][\w'’-]* (?:[a-z]{1,4} ){0,2}){1,6}[A-Z][\w'’-]*")
_ALL_BOLD = re.compile(r"(\*\*|__)(?:(?!\1).)+\1:?")


class Scanner:
    def __init__(self, section: NoteSection) -> None:
        self._lines = [
            (number, _QUOTE.sub("", text[:MAX_LINE]).rstrip(" ")) for number, text in section.lines
        ]
        self._heading = section.heading
        self._at = 0
        # The lines of prose since the last grid or list.
        self._lead: list[str] = []
        self.has_prose = False
        # The captions in bold that name dice, with no table after them.
        self.unanswered: list[tuple[int, str]] = []
        # Where the present run of plain lines ends.
        self._plain_until = 0

    def drafts(self) -> list[TableDraft]:
        found: list[TableDraft] = []
        latest: list[TableDraft] = []
        while self._at < len(self._lines):
            text = self._text()
            if BLOCK_ID.fullmatch(text.strip()):
                for draft in latest:
                    draft.block_ids.append(text.strip())
            elif text.strip() and (not _RULE.fullmatch(text) or _cells(text, 0)):
                latest = [self._placed(draft) for draft in list(self._next_block())]
                found += latest
                if latest:
                    # The heading's dice were those of the first table.
                    self._lead, self._heading = [], ""
                    del self.unanswered[-1:]
                continue
            self._at += 1
        return found

    def _text(self, ahead: int = 0) -> str:
        at = self._at + ahead
        return self._lines[at][1] if at < len(self._lines) else ""

    def _blanks(self) -> int:
        return next((ahead for ahead in range(3) if self._text(ahead).strip()), 3)

    def _placed(self, draft: TableDraft) -> TableDraft:
        ids = BLOCK_ID.findall(self._lines[self._at - 1][1])
        caption = draft.caption or (plain(self._lead[-1]) if self._lead else "")
        lead = " ".join(map(plain, self._lead[-6:]))
        return replace(
            draft,
            caption=caption,
            lead=lead,
            title=self._title([*self._lead[-6:], *filter(None, [draft.caption])]),
            block_ids=ids,
            last_line=self._lines[self._at - 1][0],
        )

    def _dice_above(self) -> str:
        """The line just above, or else the heading, if it names dice."""
        return next(filter(is_title_with_dice, (*map(plain, self._lead[-1:]), self._heading)), "")

    @staticmethod
    def _title(lead: list[str]) -> str:
        *_, further, above, caption = "", "", "", *lead
        if (bold := _BOLD.search(caption)) and (dice_in(bold[0]) or not is_title_with_dice(plain(caption))):
            return plain(bold[0])
        titles = (plain(line) for line in lead if _ALL_BOLD.fullmatch(line))
        if not dice_in(caption) and (title := next(filter(is_title_with_dice, titles), "")):
            return title
        # Dice on a line of their own stand between the title and the header of the results.
        for title, line in ((above, caption), (further, above)):
            if dice_in(line) and not without_dice(plain(line)):
                return plain(title)
        # Below a title, `d20 Mishap` only heads the columns.
        is_title = _ALL_BOLD.fullmatch(above) or above.isupper() or _TITLE.fullmatch(above.strip())
        heads_columns = re.match(r"[0-9]*[dD][0-9%]", caption) or _GAP.search(caption.strip())
        return plain(above) if is_title and heads_columns else ""

    def _next_block(self) -> Iterator[TableDraft]:
        number, text = self._lines[self._at]
        start = self._at
        if (grid := self._grid())[1:]:
            yield from grid_drafts(grid)
            return
        self._at = start
        items = self._items() if _item_text(text) is not None and not self._is_caption(0) else []
        sentences = [sentence_draft(each.line, each.text) for each in items if _BULLET.match(text)]
        if any(each and (each.certain or not each.numbered) for each in sentences):
            yield from filter(None, sentences)
        elif items[1:]:
            yield from list_drafts(items, bulleted=bool(_BULLET.match(text)))
        elif sentence := sentence_draft(
            number, _BULLET.sub("", text, count=1) if items else text, self._dice_above()
        ):
            self._at = start + 1
            yield sentence if items else self._with_wrapped_lines(sentence, text)
        else:
            self._at = start
            yield from self._plain_lines()

    def _with_wrapped_lines(self, sentence: TableDraft, text: str) -> TableDraft:
        while sentence.numbered and (more := self._text().strip()) and len(text) < MAX_LINE:
            longer = sentence_draft(sentence.line, text := f"{text} {more}", self._dice_above())
            if not longer or not (more[0].islower() or len(longer.rows) > len(sentence.rows)):
                break
            sentence, self._at = longer, self._at + 1
        return sentence

    def _grid(self) -> Grid:
        grid: Grid = []
        while self._at < len(self._lines):
            number, text = self._lines[self._at]
            if cells := _cells(text, len(grid[0][1]) if grid else 0):
                grid.append((number, cells))
            elif not (grid and text.strip() and _RULE.fullmatch(text)):
                # Rows may stand apart, but a header with its rule begins another grid.
                if text.strip() or not _cells(self._text(1), 0) or _RULE.fullmatch(self._text(2)):
                    break
                if not grid or len(_cells(self._text(1), 0)) != len(grid[0][1]):
                    break
            self._at += 1
        return grid

    def _is_caption(self, ahead: int) -> bool:
        """Whether that line is a bullet that only names the table which is indented under it."""
        text = self._text(ahead)
        below = self._text(ahead + 1) or self._text(ahead + 2)
        if not _BULLET.match(text) or _indent(below) <= _indent(text) + 1:
            return False
        first = numbered_item(_item_text(below) or "")
        return bool(first and (first["mark"] or "-" in first["label"])) or is_title_with_dice(plain(text))

    def _items(self) -> list[Item]:
        items: list[Item] = []
        first = self._text()
        while (blanks := self._blanks()) < 3:
            text = self._text(blanks)
            own, inside = _item_text(text), _indent(text) > _indent(first) + 1
            if own and items and not blanks and _is_wrapped(own, items[-1], self._text(-1)):
                own = None
            outside = _indent(text) < _indent(first) - 1 and _BULLET.match(text)
            if outside or (not inside and self._is_caption(blanks)):
                break
            alike = bool(_BULLET.match(text)) == bool(_BULLET.match(first))
            if (
                own is not None
                and alike
                and not inside
                and not (items and blanks and _begins_anew(own, items))
            ):
                items.append(Item(self._lines[self._at + blanks][0], own))
            elif own is not None and (inside or not (alike or blanks or _BULLET.match(first))):
                items[-1].text += f"{' ' if items[-1].text.endswith(':') else '; '}{own}"
            elif own is None and self._goes_on(items, text, blanks, inside=inside):
                items[-1].text += "" if blanks and _PAGE_MARK.fullmatch(text.strip()) else f" {plain(text)}"
            else:
                break
            self._at += blanks + 1
        return items

    def _goes_on(self, items: list[Item], text: str, blanks: int, *, inside: bool) -> bool:
        """Whether a line with no mark of its own is more of the item above it."""
        if BLOCK_ID.fullmatch(text.strip()) or _RULE.fullmatch(text) or text.lstrip().startswith("|"):
            return False
        found = numbered_item(items[-1].text)
        # A number may stand above its text, but past a blank line only if the first one did too.
        own_line = not blanks or self._lines[items[0].line - self._lines[0][0]][1].strip(" .)*").isdigit()
        if inside or (found and not found["text"] and own_line):
            return True
        following = next(filter(None, (self._text(blanks + ahead) for ahead in (1, 2))), "")
        after = numbered_item(_item_text(following) or "")
        # A paragraph between two items belongs to the first, if the numbers run on after it.
        between = bool(found and after and _is_next(found["label"], after["label"]))
        # `1d6 rounds.` between rows 3 and 4 is no caption.
        if (
            between
            and not blanks
            and after
            and found
            and after["label"] != found["label"]
            and not text.endswith(":")
        ):
            return True
        if _introduces(text) and (not blanks or is_title_with_dice(plain(text))):
            return False
        if blanks:
            return between and not _BULLET.match(following)
        if after and found:
            return between
        return _item_text(following) is not None or self._ends_the_last_item(items, text)

    def _ends_the_last_item(self, items: list[Item], text: str) -> bool:
        """A new sentence below it is the note's own prose, unless the other items run on too."""
        above = self._text(-1)
        cut = text.lstrip()[:1].islower() or is_unfinished(plain(above)) or above.endswith((",", ":", "-"))
        lines = (self._lines[self._at][0] - items[0].line) if items else 0
        written = sum(bool(self._lines[self._at - back][1].strip()) for back in range(1, lines + 1))
        wrapped = len(above) >= 2 * MIN_WRAPPED and above[-1].isalpha()
        return cut or wrapped or not items[1:] or written > len(items)

    def _plain_lines(self) -> Iterator[TableDraft]:
        """A line of prose. With a block id below or dice above, a run of plain lines is a table."""
        text, end = self._text(), max(self._at, self._plain_until)
        while end < len(self._lines) and _is_plain(self._lines[end][1]):
            end += 1
        self._plain_until = end
        identified = any(BLOCK_ID.search(line) for _, line in self._lines[end - 1 : end + 2])
        if end - self._at > 1 and (identified or self._dice_above()) and not _introduces(text):
            rows = [Row(number, "", [plain(line)]) for number, line in self._lines[self._at : end]]
            wordy = any(len(row.cells[0].split()) > 12 for row in rows)
            self._at = end
            yield TableDraft(rows[0].line, rows, is_list=True, unlikely=wordy, lines_only=True)
        else:
            self.has_prose = True
            if _ALL_BOLD.fullmatch(text) and is_title_with_dice(plain(text)):
                self.unanswered.append((self._lines[self._at][0], plain(text)))
            self._lead.append(text[bullet.end() :] if (bullet := _BULLET.match(text)) else text)
            self._at += 1


def _introduces(line: str) -> bool:
    """Whether it is the caption of what follows, or another message of a chat."""
    return (
        bool(_ALL_BOLD.fullmatch(line) or _CHAT_LINE.match(line))
        or line.endswith(":")
        or is_title_with_dice(plain(line))
    )


def _indent(text: str) -> int:
    return len(text.expandtabs(4)) - len(text.expandtabs(4).lstrip())


def _is_plain(text: str) -> bool:
    marks = BLOCK_ID.fullmatch(text.strip()) or _RULE.fullmatch(text) or _cells(text, 0)
    return bool(text.strip()) and not marks and _item_text(text) is None


def _item_text(line: str) -> str | None:
    """The plain text of a list's item, with its number but without its bullet. None for any other line."""
    if _RULE.fullmatch(line) or _CHAT_LINE.match(line):
        return None
    if bullet := _BULLET.match(line):
        return plain(line[bullet.end() :])
    if not re.match(
        r"[\s*_(\[#\\<>≤≥+−–-]*(?:[0-9]|On an? \W*[0-9]|[A-Z]\w+[^.]{0,25}(?:[:–—=→…-]|\. ?\.))", line
    ):
        return None
    return text if numbered_item(text := plain(line)) else None


def _is_next(label: str, following: str) -> bool:
    """Markdown lets every item say 1, and on a d66 the next after 16 is 21."""
    return ends([ranges_in(following)])[0] - ends([ranges_in(label)])[1] in (0, 1, 5)


def _is_wrapped(text: str, item: Item, line_above: str) -> bool:
    """Whether it is the rest of a full line, and begins with a number only by chance."""
    this, last = numbered_item(text), numbered_item(item.text)
    if not (this and last) or this["mark"] or not this["label"].isdigit() or len(line_above) < MIN_WRAPPED:
        return False
    mid_sentence = line_above[-1].isalpha() and this["text"][:1].islower()
    unlike = last["mark"] or not last["text"][:1].islower()
    return mid_sentence and bool(unlike) and not _is_next(last["label"], this["label"])


def _begins_anew(text: str, items: list[Item]) -> bool:
    """Whether its number is below the one before."""
    this, last = numbered_item(text), numbered_item(items[-1].text)
    if not (this and last):
        return False
    (low, _), (before, _) = ranges_in(this["label"])[0], ranges_in(last["label"])[0]
    return low is not None and before is not None and low < before


def _cells(line: str, width: int) -> list[str]:
    """Empty if the line is no row. `width` is that of the grid above it, if there is one."""
    text = BLOCK_ID.sub("", line).strip(" ")
    if _BULLET.match(text) or (_RULE.fullmatch(text) and text.strip("| \t")) or not text.strip():
        return []
    if text[0] in "|│" or ("|" in text and not re.match(r"[0-9]+[.)] [^|]", text)):
        cells, at = [], int(text[0] in "|│")
        while at < len(text) and (found := _CELL.match(text, at)):
            cells.append(found[0].strip())
            at = found.end() + 1
        if cells[1:] or text[0] in "|│":
            return cells
    if "\t" in text.strip() or (width and "\t" in text):
        return [cell.strip() for cell in text.split("\t")]
    # Columns that only spaces part are a grid if a later one has numbers too.
    cells = _GAP.split(text)
    if cells[1:] and numbered_item(cells[0]) and (width or any(map(numbered_item, cells[1:]))):
        parts: list[str] = []
        for cell in cells:
            found = numbered_item(cell)
            # After a label comes its text, even one that begins with a count.
            is_text = not found or (parts and ranges_in(parts[-1]) and not found["mark"])
            parts += filter(None, found.group("label", "text")) if found and not is_text else [cell]
        return parts
    return []
