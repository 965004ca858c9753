"""Putting together what copying took apart: columns, table cells and wrapped lines."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from fudgetui.sheets.gear import has_factor
from fudgetui.sheets.labels import SECTIONS, is_blank, is_column_heading, is_common_trait, is_plural, meaning
from fudgetui.sheets.phrases import entries, first_trait, is_prose, lone_level, masked, parse_trait, peel
from fudgetui.sheets.sheet import LISTS, NUMBERS, PLAIN, Block
from fudgetui.sheets.vocabulary import Vocabulary

# A line at least this long may have been broken only because the page ended.
_FULL_LINE = 45
_MAX_PARAGRAPH = 1500
_CELL = re.compile(r"\S++(?: {1,2}\S++)*+")
_HYPHENATED = re.compile(r"[^\W\d]-")


def mended(lines: list[Block], vocabulary: Vocabulary) -> list[Block]:
    """One line for each heading, pair, list item or paragraph."""
    joined: list[Block] = []
    section, width, levels_lead = "", 0, False
    for line in _levels_beside_names(_stacked(lines), vocabulary):
        above = joined[-1] if joined else None
        text = None
        if above and above.kind == line.kind == "item" and len(above.text) < _MAX_PARAGRAPH:
            # The first line is the character's name, unless it plainly is not.
            titled = len(joined) == 1 and not is_common_trait(above.text) and not meaning(above.text)
            unsure = levels_lead or titled or section in LISTS or above.rank < PLAIN - 1
            text = _with_cell(above.text, line, vocabulary, needs_colon=unsure)
            text = text or _with_rest(above, line, section, width >= _FULL_LINE, vocabulary)
        if above and text:
            joined[-1] = replace(above, text=text, remark=above.remark or line.remark)
        else:
            joined.append(line)
            if (sense := meaning(masked(line.text).partition(":")[0].strip("\0 "))) and sense in SECTIONS:
                section, levels_lead = sense, False
            elif first_trait(line.text, vocabulary) and ":" in line.text and not has_factor(line.text):
                section = ""
            levels_lead |= section not in LISTS and _is_level(line.text, vocabulary)
        width = len(line.text)
    return joined


def _is_level(text: str, vocabulary: Vocabulary) -> bool:
    level = lone_level(text, vocabulary)
    return bool(level and level.level is not None) and not text.startswith(("(", "["))


def _with_cell(above: str, line: Block, vocabulary: Vocabulary, *, needs_colon: bool) -> str | None:
    """A browser copies a table one cell to a line: a name, then its level, then its cost."""
    text, sense = line.text, meaning(above)
    if not peel(text)[0].strip(" :;.") and text[0] in "([":
        return (
            None
            if above.endswith(";") or line.bullet
            else f"{above.rstrip(':')} {text}{':' * above.endswith(':')}"
        )
    last, first = entries(above, vocabulary)[-1:], entries(text, vocabulary)[:1]
    if not last or not first or text.endswith(":") or line.rank < PLAIN - 1:
        return None
    level = lone_level(first[0], vocabulary) if _is_level(first[0], vocabulary) else None
    if trait := parse_trait(last[0], vocabulary):
        if level and trait.level is None:
            return f"{above} {text}"
        if not (level and level.in_words and not trait.marked and trait.level_first):
            return f"{above} ({text})" if level and level.by_number and first[0] == text else None
    labelled = above.endswith(":")
    if (sense in SECTIONS and is_plural(above)) or above[-1] in ".;" or _is_level(above, vocabulary):
        return None
    single = sense in (*NUMBERS, "odf", "ddf", "name", "kind") or (sense == "detail" and labelled)
    if single and meaning(text) is None and not is_column_heading(text) and ":" not in masked(text):
        fits = labelled or sense == "name" or re.match(r"[-+−–]?[0-9]", text) or (level and not needs_colon)
        return f"{above.rstrip(':')}: {text}" if fits else None
    starts_level = level or lone_level(first[0], vocabulary) or is_blank(peel(text)[0])
    if (starts_level and labelled) or (level and not needs_colon and not is_prose(above)):
        return f"{above.rstrip(':')}: {text}"
    return None


def _with_rest(above: Block, line: Block, section: str, full: bool, vocabulary: Vocabulary) -> str | None:
    """A narrow page breaks a line in the middle of an entry or a sentence."""
    first, text = above.text, line.text
    if line.bullet or line.label or min(line.rank, above.rank) < PLAIN or (line.blanks and first[-1] != ","):
        return None
    if first.count("(") > first.count(")") and text.count(")") > text.count("("):
        return f"{first} {text}"
    label, colon, value = masked(first).partition(":")
    value = first[len(label) + 1 :].strip() if colon and meaning(label.strip("\0 ")) else first
    starts_anew = meaning(masked(text).partition(":")[0].strip("\0 ")) or re.match(r"(?:secret )?n?pc ", text)
    if not value or value[-1] in ".;:" or (starts_anew and (":" in text or is_plural(text))):
        return None
    if _HYPHENATED.fullmatch(first[-2:]):
        return (first[:-1] if text[0].islower() else first) + text
    if value.endswith(","):
        runs_on = bool(section or "," in value[:-1] or full or first_trait(value, vocabulary))
    elif full and not first_trait(text, vocabulary) and is_prose(f"{first}."):
        runs_on = text[0].islower() or (section not in LISTS and is_prose(f"{text}."))
    elif section in (*LISTS, "note") or meaning(label) == "detail":
        runs_on = _list_runs_on(value, text, vocabulary, labelled=value != first, full=full)
    else:
        runs_on = _traits_run_on(value, text, vocabulary)
    return f"{first} {text}" if runs_on else None


def _list_runs_on(value: str, text: str, vocabulary: Vocabulary, *, labelled: bool, full: bool) -> bool:
    trait = first_trait(text, vocabulary)
    if trait and not trait.level_first and not has_factor(text):
        return False
    if ";" in masked(value) and (full or ";" in text):
        return True
    mid_sentence = text[0] == "+" or (text[0].islower() and not value[0].islower())
    several, more = (len(entries(part, vocabulary)) > 1 for part in (value, text))
    if labelled and several:
        return full or more or mid_sentence or text[0].islower()
    return full and (mid_sentence or (several and more))


def _traits_run_on(value: str, text: str, vocabulary: Vocabulary) -> bool:
    """After whole traits comes a name without a level, which the next line may finish."""
    pieces, following = entries(value, vocabulary), entries(text, vocabulary)
    if len(pieces) < 2 or not following or parse_trait(pieces[-1], vocabulary):
        return False
    before, begun = parse_trait(pieces[-2], vocabulary), pieces[-1]
    is_item = re.search(r'[0-9"]', begun) or meaning(begun.partition(" ")[0])
    # In `Spit: Good, short range` the small letter shows a remark, and not the start of another name.
    alike = begun[0].islower() == pieces[-2][0].islower()
    return bool(before and not before.level_first and not is_item and alike)


def _levels_beside_names(lines: list[Block], vocabulary: Vocabulary) -> list[Block]:
    """Some tables come as all of their names and then all of their levels, across or down."""
    result: list[Block] = []
    index = 0
    while index < len(lines):
        line = lines[index]
        levels = _cells(line.text) if _cells(line.text)[1:] else line.text.split()
        if result and len(levels) > 1 and all(_is_level(text, vocabulary) for text in levels):
            above = result[-1].text
            names = _cells(above) if _cells(above)[1:] else above.split()
            if len(names) == len(levels) and all(_is_name(name, vocabulary) for name in names):
                pairs = (f"{name.rstrip(':')}: {level}" for name, level in zip(names, levels, strict=True))
                result[-1] = replace(result[-1], text="; ".join(pairs), label="", rank=PLAIN)
                index += 1
                continue
        later = (lines[at] for at in range(index, len(lines)))
        run = list(takewhile(lambda each: vocabulary.named_level(each.text) is not None, later))
        heads = result[-len(run) :] if 1 < len(run) <= len(result) else []
        if heads and all(_is_name(head.text, vocabulary) for head in heads):
            remark = "names and levels came as two columns, and are matched in order"
            result[-len(run) :] = (
                replace(head, text=f"{head.text.rstrip(':')}: {level.text}", remark=remark)
                for head, level in zip(heads, run, strict=True)
            )
        else:
            result += run or [line]
        index += len(run) or 1
    return result


def _is_name(text: str, vocabulary: Vocabulary) -> bool:
    rated = lone_level(text, vocabulary) or parse_trait(text, vocabulary)
    return not rated and len(text) <= 60 and not (meaning(text) in SECTIONS and is_plural(text))


def _cells(text: str) -> list[str]:
    return re.split(r" *\t\s*| {2,}| \| ", text)


def _stacked(lines: list[Block]) -> list[Block]:
    """Sections printed side by side, put one below the other."""
    result: list[Block] = []
    index = 0
    while index < len(lines):
        header = lines[index]
        index += 1
        if not _heads_columns(header):
            result.append(header)
            continue
        rows = list(takewhile(_is_row, (lines[later] for later in range(index, len(lines)))))
        index += len(rows)
        columns = {
            at: [replace(header, text=f"{text.rstrip(':')}:", label="")] for at, text in _placed(header)
        }
        for row in rows:
            parts: dict[int, list[str]] = {}
            for at, text in _placed(row):
                parts.setdefault(max((c for c in columns if c <= at), default=min(columns)), []).append(text)
            for at, texts in parts.items():
                columns[at].append(replace(row, text="\t".join(texts), indent=header.indent + 1))
        result += [line for column in columns.values() for line in column]
    return result


def _placed(line: Block) -> Iterator[tuple[int, str]]:
    """Each stretch of words with where it starts, counted in tabs if the line has any."""
    for found in _CELL.finditer(line.text):
        before = line.text[: found.start()]
        yield line.indent + (before.count("\t") if "\t" in line.text else len(before)), found[0]


def _heads_columns(line: Block) -> bool:
    labels = [text for _, text in _placed(line)] if len(line.text) < 200 else []
    lists = ("attributes", "traits", *LISTS)
    return len(labels) > 1 and all(meaning(text) in lists and not text[-1].isdigit() for text in labels)


def _is_row(line: Block) -> bool:
    labelled = ":" in line.text and meaning(line.text.partition(":")[0]) in ("name", *SECTIONS)
    return not (line.blanks or labelled or line.rank < PLAIN or len(line.text) > 200 or _heads_columns(line))
