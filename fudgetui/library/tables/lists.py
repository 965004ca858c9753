"""The random table in a list, or in a sentence that numbers its results."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from fudge_rules.core.levels import SUPERB, TERRIBLE
from fudge_rules.core.prep.table_shelf import LINK, covers
from fudge_rules.core.rolls.plain_dice import totals
from fudgetui.library.obsidian import plain
from fudgetui.library.tables.dice import dice_in, fits, implied, is_title_with_dice, usable
from fudgetui.library.tables.drafts import Row, TableDraft, parted_at_restarts, weighted
from fudgetui.library.tables.ranges import LESS, LEVEL, MORE, is_wide, ranges_in

_NUMBER = r"[+−–-]?[0-9]{1,4}"
_OPEN_END = rf"\+|-(?=[:,])| (?:or|and) (?:{MORE}|{LESS})\b"
_SPAN = rf"(?:[<>≤≥]=? ?)?{_NUMBER}(?: ?(?:[-–—‑]|--|to|\.\.) ?{_NUMBER}(?!d[0-9]))?%?(?:{_OPEN_END})?"
_LABEL = rf"{_SPAN}(?:(?:, ?|/| or ){_SPAN}(?=[.:)]|,| [-–—A-Z]))*"
_MARK = (
    r"(?: ?[.…·]){2,}|[.:)\]]+(?![0-9])|:"
    r"|\s?[—=→]+>?|\s[-–]+>?(?=\s)|\s?[-–](?=\s|[^\W\d])"
)
_NUMBERED = re.compile(
    rf"[(\[#]?(?P<label>{_LABEL})(?:(?P<mark>(?:{_MARK})(?: [-–—](?= ))?)\s*|\s+|$)(?P<text>.*)"
)
_ON_A = re.compile(rf"On an? (?:roll of )?(?P<label>{_SPAN})(?P<mark>[,:]| [-–—])\s*(?P<text>.*)")
_LEVELS = rf"(?:{LEVEL})(?: ?\([+−-]?[0-9]\))?"
_RATED = re.compile(
    rf"(?P<label>{_LEVELS}(?:(?: to | ?[-–/] ?){_LEVELS}| or \w+|\+)?)(?P<mark>{_MARK})\s*(?P<text>.*)", re.I
)
_SHARE = r"([0-9]{1,3}(?:\.[0-9])? ?%)(?: chance(?: of)?)?"
_SHARE_FIRST = re.compile(rf"\(?{_SHARE}\)?[ :.,–—-]*(.+)")
_SHARE_LAST = re.compile(rf"(.+?)[ :,–—-]+\(?{_SHARE}\)?\.?")
_LABEL_LAST = re.compile(rf"(.+?)(?::? [(\[]|: )(?:on an? )?({_SPAN})[)\]]?\.?")
_INLINE_MARK = r"[.:)\]=]+\s*|, |\s[-–—=]\s|[-–—]|\s"
_INLINE = re.compile(
    rf"(?:^|(?<=[\s:;,.]))(?:[Oo]n (?:an? )?)?[(\[]?(?![-−–])({_SPAN})(?:{_INLINE_MARK})(?=\D)"
)
_TASK = re.compile(r"\[.\] ")
_SENTENCE = re.compile(r"(?:\S+ ){6}.*[.!?]$|(?:\S+ ){12}|[^:]{1,30}: ")


@dataclass
class Item:
    line: int
    text: str


def numbered_item(text: str) -> re.Match[str] | None:
    """Its `label`, the `mark` after that if there is one, and its `text`."""
    found = _NUMBERED.fullmatch(text) or _ON_A.fullmatch(text) or _RATED.fullmatch(text)
    return found if found and ranges_in(found["label"]) else None


def list_drafts(items: list[Item], *, bulleted: bool = False) -> Iterator[TableDraft]:
    """The items' texts are plain already."""
    if (
        not bulleted
        and len(worded := [item for item in items if not item.text.isdigit()]) == len(items) - 1 > 1
    ):
        # A lone number with nothing after it is that of a page.
        items = worded
    if not items[1:] or any(_TASK.match(item.text) for item in items):
        return
    draft = TableDraft(items[0].line, [Row(item.line, "", [item.text]) for item in items], is_list=True)
    numbers = [numbered_item(item.text) for item in items]
    wide = any(found and is_wide(ranges_in(found["label"])) for found in numbers)
    for pattern, share in ((_SHARE_FIRST, 1), (_SHARE_LAST, 2)):
        shares = [found for item in items if (found := pattern.fullmatch(item.text))]
        if len(shares) == len(items) and not wide and (share == 1 or not all(numbers)):
            rows = [
                Row(row.line, "", [found[3 - share]]) for row, found in zip(draft.rows, shares, strict=True)
            ]
            yield weighted(replace(draft, rows=rows), [found[share] for found in shares], percent=True)
            return
    last = [found for item in items if (found := _LABEL_LAST.fullmatch(item.text))]
    ranges = [ranges_in(found[2]) for found in last]
    if len(last) == len(items) and not all(numbers) and (dice := implied(ranges)) and fits(ranges, dice):
        rows = [Row(item.line, found[2], [found[1]]) for item, found in zip(items, last, strict=True)]
        yield replace(draft, rows=rows, unlikely=not any(map(is_wide, ranges)))
        return
    marked = any(found and found["mark"] for found in numbers)
    # After a bullet, a bare number is more often a count: `- 2 daggers`.
    if 3 * sum(map(bool, numbers)) < 2 * len(items) or (bulleted and not (marked or wide)):
        wordy = 2 * sum(bool(_SENTENCE.match(item.text)) for item in items) > len(items)
        yield replace(draft, unlikely=wordy or all(LINK.fullmatch(item.text) for item in items))
        return
    rows = [
        Row(item.line, found["label"], [found["text"]]) if found else Row(item.line, item.text, [item.text])
        for item, found in zip(items, numbers, strict=True)
    ]
    if len({row.label for row in rows}) == 1 and not wide:
        # Markdown numbers a list whose items all say 1.
        rows = [replace(row, label=str(number)) for number, row in enumerate(rows, 1)]
    # A number with nothing after it is a row that is still to be written.
    rows = [row for row in rows if row.cells[0]] or rows
    in_words = rows[0].label[:1].isalpha()
    sure = wide and not in_words and implied([row.ranges for row in rows]) is not None
    questions = all(row.cells[0].endswith("?") for row in rows)
    # Some of the levels are more often a character's than a roll's.
    whole_ladder = all(any(covers(row.ranges, n) for row in rows) for n in range(TERRIBLE, SUPERB + 1))
    unlikely = (in_words and not whole_ladder) or questions or not (marked or wide or rows[2:])
    yield from parted_at_restarts(replace(draft, rows=rows, certain=sure, unlikely=unlikely))


def sentence_draft(line: int, source: str, title: str = "") -> TableDraft | None:
    """`Mood (d4): 1 calm, 2-3 wary, 4 angry`, or the same without numbers if the dice have as many totals.

    `title` is the caption or heading above the line, if that names dice.
    """
    if not (title or re.search(r"[0-9].*[0-9]|d[0-9]", source)):
        return None
    text = plain(source)
    labels: list[re.Match[str]] = []
    for found in _INLINE.finditer(text):
        ((low, _), *_) = ranges_in(found[1]) or ((None, None),)
        last = ranges_in(labels[-1][1])[0][1] if labels else None
        # The first label may be followed by a count that looks like the second: `1. 2 wolves, 2. a bear`.
        follows = last is not None and low == last + 1 and found.start() > labels[-1].end()
        if (follows and _style(found) == _style(labels[0])) or (not labels and low in (1, 2, 3)):
            labels.append(found)
    caption = text[: labels[0].start()] if labels else ""
    ranges = [ranges_in(found[1]) for found in labels]
    dice = implied(ranges) if labels[1:] else None
    named = (
        any(fits(ranges, each) for each in usable(dice_in(caption) or dice_in(title)))
        if labels[1:]
        else False
    )
    if named or (dice and labels[2:] and (_style(labels[0]) or all(map(is_wide, ranges[:-1])))):
        ends = [*(found.start() for found in labels[1:]), len(text)]
        cells = (text[found.end() : end] for found, end in zip(labels, ends, strict=True))
        rows = [
            Row(line, found[1], [re.sub(r"[ ,;.|/]+(?:or|and)?[ ]*$", "", cell)])
            for found, cell in zip(labels, cells, strict=True)
        ]
        unlikely = not named and bool(caption) and not any(map(is_wide, ranges)) and len(caption.split()) > 5
        return TableDraft(line, rows, caption=caption.strip(), certain=named, unlikely=unlikely, is_list=True)
    caption, _, rest = text.partition(": ")
    if not is_title_with_dice(caption):
        caption, rest = "", text
    entries = re.split(r"; " if "; " in rest else r", (?:or |and )?| / ", rest.rstrip("."))
    one_each = any(len(totals(each)) == len(entries) for each in usable(dice_in(caption or title)))
    if entries[2:] and (one_each or (caption and all(len(each.split()) <= 3 for each in entries))):
        return TableDraft(line, [Row(line, "", [each]) for each in entries], caption=caption, is_list=True)
    return None


def _style(label: re.Match[str]) -> str:
    """The marks around its number."""
    return re.sub(r" an?\b", "", label[0].replace(label[1], "", 1).lower()).strip()
