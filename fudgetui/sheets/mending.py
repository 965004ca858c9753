"""Putting together what copying took apart: columns, table cells and wrapped lines."""

import re
from dataclasses import replace
from itertools import chain, groupby, pairwise, repeat

from fudgetui.language.hints import hints_at_secrecy
from fudgetui.sheets.gear import has_factor
from fudgetui.sheets.labels import (
    RATED,
    SECTIONS,
    is_blank,
    is_column_heading,
    is_common_trait,
    is_count_heading,
    is_plural,
    is_unfinished,
    meaning,
    only_labels,
)
from fudgetui.sheets.phrases import entries, first_trait, is_prose, lone_level, masked, parse_trait, peel
from fudgetui.sheets.sheet import BOLD, GEAR, LISTS, NUMBERS, PLAIN, TALLIES, Block
from fudgetui.sheets.vocabulary import Vocabulary

# A line this long, or a little less above a small letter, may have been broken only because the page ended.
_FULL_LINE = 45
_MAX_PARAGRAPH = 1500
_BULLET_WIDTH = 2
_CELL, _GAP = re.compile(r"\S++(?: {1,2}\S++)*+"), re.compile(r" *\t\s*| {2,}| \| ")


def mended(lines: list[Block], vocabulary: Vocabulary) -> list[Block]:
    """One line for each heading, pair, list item or paragraph."""
    joined: list[Block] = []
    section, width, levels_lead = "", 0, False
    for line in _levels_beside_names(_under_column_headings(_stacked(lines)), vocabulary):
        text = None
        if joined and (above := joined[-1]).kind == line.kind == "item" and len(above.text) < _MAX_PARAGRAPH:
            # The first line is the character's name, unless it plainly is not.
            titled = len(joined) == 1 and not is_common_trait(above.text) and not meaning(above.text)
            unsure = levels_lead or titled or section in LISTS or above.rank < BOLD
            text = _with_cell(above.text, line, vocabulary, needs_colon=unsure)
            least = _FULL_LINE - 10 * line.text[0].islower()
            text = text or _with_rest(above, line, section, width >= least, vocabulary)
        if text:
            joined[-1] = replace(above, text=text)
        else:
            joined.append(line)
            if ":" in line.text and first_trait(line.text, vocabulary) and not has_factor(line.text):
                section = ""
            elif (sense := _label(line.text)) in SECTIONS:
                section, levels_lead = sense, False
            levels_lead |= section not in LISTS and _is_level(line.text, vocabulary)
        width = len(line.text)
    return joined


def _label(text: str) -> str:
    return meaning(re.split("[:\t]", masked(text))[0].strip("\0 ")) or ""


def _is_level(text: str, vocabulary: Vocabulary) -> bool:
    level = lone_level(text, vocabulary)
    return bool(level and level.level is not None) and not text.startswith(("(", "["))


def _with_cell(above: str, line: Block, vocabulary: Vocabulary, *, needs_colon: bool) -> str | None:
    """A browser copies a table one cell to a line: a name, then its level, then its cost."""
    text, sense, name, labelled = line.text, meaning(above), above.rstrip(":"), above.endswith(":")
    last, first = entries(above, vocabulary)[-1:], entries(text, vocabulary)[:1]
    numbered = re.match(r"[-+−–]?[0-9]", text)
    if text[0] in "([" and not peel(text)[0].strip(" :;."):
        return None if above.endswith(";") or line.bullet else f"{name} {text}{':' * labelled}"
    if not last or not first or text.endswith(":") or line.rank < BOLD or above[-1] in ".;":
        return None
    if numbered and _label(above) in ("odf", "ddf") and ":" in name:
        return f"{above}; {text}"
    level, trait = lone_level(first[0], vocabulary), parse_trait(last[0], vocabulary)
    if trait and not (trait.level_first and not trait.marked and level and level.in_words):
        if level and trait.level is None:
            return f"{above} {text}"
        return f"{above} ({text})" if level and level.by_number and first[0] == text else None
    heading = sense in SECTIONS and is_plural(above) and (only_labels(above) or not labelled)
    if heading or _is_level(above, vocabulary):
        return None
    if sense in (*NUMBERS, "odf", "ddf", "name", "kind", "detail") and not _label(text) and ":" not in text:
        fits = labelled or sense == "name" or numbered or (level and not needs_colon)
    else:
        bare = _is_level(first[0], vocabulary) and not needs_colon and not is_prose(above)
        bare = bare and (first[0] == text or last[0] == above)
        fits = bare or (labelled and (level or is_blank(peel(text)[0])))
    return f"{name}: {text}" if fits else None


def _with_rest(above: Block, line: Block, section: str, full: bool, vocabulary: Vocabulary) -> str | None:
    """A narrow page breaks a line in the middle of an entry or a sentence."""
    first, text = above.text, line.text
    if line.bullet or line.label or min(line.rank, above.rank) < PLAIN or (line.blanks and first[-1] != ","):
        return None
    if first.count("(") > first.count(")") and (full or text.count(")") > text.count("(")):
        return f"{first} {text}"
    value = first.partition(":")[2].strip() if _label(first) else first
    labelled = _label(text) and (re.search("[:\t]", text) or is_plural(text))
    labelled = labelled or (" - " in text and meaning(text.partition(" - ")[0]) in SECTIONS)
    anew = meaning(text.rstrip("+-−0123456789")) in TALLIES or re.match(r"(?:secret )?n?pc ", text)
    # `Her faults are secret` is no more of the list above it.
    if text[0].isupper() and first[-1] != "," and hints_at_secrecy(text):
        return None
    if (_label(first) or section) in RATED and re.search(r"[,;] [^,;:]+:$", first) and not (labelled or anew):
        return f"{first} {text}"
    if not value or value[-1] in ".;:" or labelled or anew:
        return None
    if re.match(r"[-+−]?[0-9]", text) and meaning(re.split("[,;.] ", first)[-1]) in NUMBERS:
        return f"{first} {text}"
    if re.fullmatch(r"[^\W\d]-", first[-2:]):
        return (first[:-1] if text[0].islower() else first) + text
    if section in LISTS and is_unfinished(value) and not first_trait(text, vocabulary):
        return f"{first} {text}"
    trait, pieces = first_trait(text, vocabulary), entries(value, vocabulary)
    remark = section not in LISTS and ":" in first and len(pieces) > 1 and not first_trait(value, vocabulary)
    if value.endswith(","):
        runs_on = bool(section or len(pieces) > 1 or full or first_trait(value, vocabulary))
    elif full and not (trait and trait.marked) and (remark or (not trait and is_prose(f"{first}."))):
        sentence = is_prose(f"{text}.") or (remark and (text[-1] == "." or ";" in text))
        runs_on = text[0].islower() or text[0] == "(" or (section not in LISTS and bool(sentence))
    elif section in (*LISTS, "note") or _label(first) == "detail":
        cut = text[0] == "+" or text[0].islower() > value[0].islower() or len(entries(text, vocabulary)) > 1
        listed = ";" in masked(value) or (len(pieces) > 1 and value != first)
        own = (trait and not trait.level_first and not has_factor(text)) or not peel(value)[0]
        runs_on = not own and sum((full, cut or ";" in text, listed)) >= 2
    else:
        runs_on = _name_is_cut(pieces, vocabulary)
    return f"{first} {text}" if runs_on else None


def _name_is_cut(pieces: tuple[str, ...], vocabulary: Vocabulary) -> bool:
    """After whole traits comes a name without a level. In `Spit: Good, short range` that is a remark."""
    if len(pieces) < 2 or parse_trait(begun := pieces[-1], vocabulary) or re.search(r'[0-9"]', begun):
        return False
    before, alike = parse_trait(pieces[-2], vocabulary), begun[0].islower() == pieces[-2][0].islower()
    return bool(before and not before.level_first and alike and not meaning(begun.partition(" ")[0]))


def _levels_beside_names(lines: list[Block], vocabulary: Vocabulary) -> list[Block]:
    """Some tables come as all of their names and then all of their levels, across or down."""
    result: list[Block] = []
    for _, group in groupby(lines, lambda line: vocabulary.named_level(line.text) is not None or id(line)):
        down = len(run := list(group)) > 1
        heads = [each for each in result[-len(run) :] if not only_labels(each.text)]
        names, levels = ([each.text for each in part] for part in (heads, run))
        if not down:
            names, levels = (re.split(_GAP if _GAP.search(t) else " ", t) for t in ("".join(names), *levels))
        rated = len(names) == len(levels) > 1 and all(_is_level(each, vocabulary) for each in levels)
        if rated and not any(lone_level(n, vocabulary) or parse_trait(n, vocabulary) for n in names):
            text = "; ".join(f"{n.rstrip(':')}: {level}" for n, level in zip(names, levels, strict=True))
            remark = "names and levels came as two columns, and are matched in order" * down
            result[-len(run) :] = [replace(heads[0], text=text, label="", rank=PLAIN, remark=remark)]
        else:
            result += run
    return result


def _under_column_headings(lines: list[Block]) -> list[Block]:
    """A cell under Notes is a remark on its row, and one under Quantity is its count."""
    result: list[Block] = []
    forms: list[str] = []
    for line in lines:
        first, *cells = line.text.split("\t")
        own = [
            "({})" if meaning(each) == "note" else "(x{})" if is_count_heading(each) else "" for each in cells
        ]
        if meaning(first) in (*RATED, *GEAR) and any(own):
            kept = [cell for cell, form in zip(cells, own, strict=True) if not form]
            if all(map(is_column_heading, kept)):
                forms = own
                result.append(replace(line, text="\t".join((first, *kept)) if kept else f"{first}:"))
                continue
        if line.blanks or line.rank < PLAIN or meaning(first) in SECTIONS:
            forms = []
        filled = [
            pair for pair in zip(cells, chain(forms, repeat("({})")), strict=False) if not is_blank(pair[0])
        ]
        asides = [form.format(cell) for cell, form in filled if form]
        text = " ".join(("\t".join((first, *(cell for cell, form in filled if not form))), *asides))
        result.append(replace(line, text=text) if forms else line)
    return result


def _stacked(lines: list[Block]) -> list[Block]:
    """Sections printed side by side, put one below the other."""
    result: list[Block] = []
    waiting = lines[::-1]
    while waiting:
        if not _heads_columns(header := waiting.pop()):
            result.append(header)
            continue
        columns = {at: [replace(header, text=text, label="")] for at, text in _placed(header)}
        # The headings may be underlined.
        waiting[-1:] = [replace(row, blanks=0) for row in waiting[-1:] if row.rank == PLAIN] or waiting[-1:]
        while waiting and not (row := waiting[-1]).blanks and row.rank == PLAIN and len(row.text) <= 200:
            if _heads_columns(row) or (":" in row.text and _label(row.text) in ("name", *SECTIONS)):
                break
            # A bullet that was taken off the line has moved its cells to the left.
            cells = [
                (at + _BULLET_WIDTH * (row.bullet and "\t" not in row.text), text)
                for at, text in _placed(waiting.pop())
            ]
            for left, right in pairwise([0, *list(columns)[1:], _MAX_PARAGRAPH]):
                if text := "\t".join(text for at, text in cells if left <= at < right):
                    columns[left or min(columns)].append(replace(row, text=text, indent=header.indent + 1))
        result += [line for column in columns.values() for line in column]
    return result


def _placed(line: Block) -> list[tuple[int, str]]:
    """Each stretch of words with where it starts, counted in tabs if the line has any."""
    tabs, cells = "\t" in line.text, _CELL.finditer(line.text[:200])
    return [(line.indent + (line.text.count("\t", 0, c.start()) if tabs else c.start()), c[0]) for c in cells]


def _heads_columns(line: Block) -> bool:
    labels = [text for _, text in _placed(line)]
    return len(labels) > 1 and all(meaning(t) in (*RATED, *LISTS) and not t[-1].isdigit() for t in labels)
