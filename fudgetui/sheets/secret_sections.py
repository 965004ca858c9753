"""How far a mark of secrecy reaches, when it is a heading or stands on a line of its own."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from fudge_rules.engine.text import fold
from fudgetui.language.hints import hints_at_secrecy
from fudgetui.language.marks import beside_secrecy, points_up, says_only_secret, speaks_of_secrecy
from fudgetui.sheets.labels import RATED, SECTIONS, meaning
from fudgetui.sheets.secret_marks import (
    CAST,
    NOBODY,
    ends_in_a_secret,
    is_only_a_mark,
    says_it_is_kept,
    says_nothing_else,
)
from fudgetui.sheets.sheet import BOLD, FEATURES, GEAR, GIFT_OR_FAULT, PLAIN, TALLIES, Block

# As in `Italics are GM only`
_TYPOGRAPHY = re.compile(
    r"\b(?:italics?|bold|brackets|parentheses|asterisks?|underlined|highlighted|in red|starred)"
    r"(?: \w+)? (?:are|is|means?|=) ",
    re.IGNORECASE,
)
_ALL_THAT_IS_OPEN = re.compile(
    r"\bonly .{1,60} (?:is|are) (?:public|visible|known to the player)"
    r"|\b(?:players?|party) (?:only (?:knows?|sees?)|(?:knows?|sees?) only)\b",
    re.IGNORECASE,
)
_A_LABEL = re.compile(r":$|: (?:yes|no)\b|\bnotes?\b|^secrets$|^end\b", re.IGNORECASE)
_POINTS_BACK = re.compile(r"\b(?:this|that)\b(?! (?:line|page|point))", re.IGNORECASE)
_LONGEST_LEGEND = 120
# `Player notes` speaks of the players, but keeps nothing from them.
_FOR_THE_PLAYERS = re.compile(r"\b(?:players?|pcs)\b", re.IGNORECASE)


def stands_alone(block: Block) -> bool:
    """Whether it is a line with a mark and nothing more. A bullet or a label that is answered `no` is not."""
    is_denied = fold(block.value) in NOBODY
    # A mark in brackets has been taken out already.
    is_a_mark = says_nothing_else(block.text) or (block.secret and not block.text)
    return block.kind != "start" and not (block.bullet or is_denied) and is_a_mark


def with_lone_marks_bare(lines: list[Block]) -> Iterator[Block]:
    """However a banner is worded or framed, as in `(secret)` or `- GM only -`, it is read as `GM only`.

    In brackets straight below a line it may be about that line or about the next, so it marks both.
    """
    for above, line, below in zip((None, *lines), lines, (*lines[1:], None), strict=False):
        if not _is_a_banner(line, above):
            is_a_heading = line.rank < BOLD and line.text[0] in "([{" and says_only_secret(line.text)
            yield replace(line, text="Secret") if is_a_heading else line
            continue
        is_an_aside = above is not None and not line.blanks and line.text[0] in "([{"
        if is_an_aside:
            yield line
        if not is_an_aside or (below and not below.blanks):
            yield replace(line, text="GM only", label="", bullet=False)


def _is_a_banner(line: Block, above: Block | None) -> bool:
    """A section's label, a field and a remark on the line above are read as what they are."""
    text = line.text
    if line.kind != "item" or line.rank < BOLD or len(text) > _LONGEST_LEGEND or _A_LABEL.search(text):
        return False
    # A fault may be called Secret.
    is_listed = (
        above and line.bullet and (above.bullet or meaning(above.text.rstrip(":"))) and " " not in text
    )
    is_under = above and ((line.indent > above.indent and not line.blanks) or _POINTS_BACK.search(text))
    is_a_mark = says_only_secret(text) or (_keeps_something_back(f"({text})") and not beside_secrecy(text))
    return is_a_mark and not (is_listed or is_under or "above" in text.lower())


def with_marks_from_neighbours(blocks: list[Block]) -> Iterator[Block]:
    return _with_details_marked(map(_marked_from_below, blocks, (*blocks[1:], None)))


def _is_under(entry: Block, block: Block) -> bool:
    """It is set in, or it carries on a bullet or a paragraph."""
    is_a_sentence = block.kind == "prose" or block.text[:1].islower() or block.text.endswith(".")
    is_apart = block.bullet or block.blanks or meaning(block.label) or block.kind == "heading"
    carries_on = (entry.bullet or is_a_sentence) and not is_apart
    return block.kind != "title" and (block.indent > entry.indent or carries_on)


def _marked_from_below(block: Block, below: Block | None) -> Block:
    """A remark on secrecy is about the line above if it is set in under it, or says `this` or `above`."""
    if below is None:
        return block
    is_a_mark = says_nothing_else(below.text)
    if below.indent > block.indent and (below.bullet or block.bullet):
        return replace(block, secret=True) if is_a_mark or says_it_is_kept(below.text) else block
    if is_a_mark and not below.blanks and points_up(below.text):
        return replace(block, secret=True)
    # A mark in bold, with a name in a larger heading straight below it, parts two characters.
    is_empty = block.kind == below.kind == "heading" and below.rank <= block.rank and not meaning(below.label)
    if is_empty and below.rank == block.rank and is_only_a_mark(block.text) and " " not in block.text:
        block = replace(block, text="GM only", label="GM only")
    return replace(block, kind="item", rank=PLAIN) if is_empty and is_a_divider(block) else block


def _with_details_marked(blocks: Iterable[Block]) -> Iterator[Block]:
    """Whatever stands under a secret entry is about it."""
    entry = None
    for block in blocks:
        if entry and _is_under(entry, block) and ends_in_a_secret(entry):
            yield replace(block, secret=True)
            continue
        entry = block if block.kind in ("item", "pair", "prose") else None
        yield block


def closes_a_sheet(block: Block, ahead: list[Block]) -> bool:
    """A lone mark with nothing of its own below it can only be about the whole character."""
    is_last = all(
        each.kind in ("start", "title") or (each.rank < BOLD and not meaning(each.label))
        for each in ahead[:1]
    )
    parts_two = any(block.blanks >= each.blanks for each in ahead[:1]) and is_a_divider(block)
    is_a_line = block.kind != "heading" and not (block.indent or parts_two)
    return is_last and is_a_line and stands_alone(block) and not points_up(block.text)


def is_a_legend(text: str) -> bool:
    """It tells secrets by a type that is gone by the time that they are read, or says only what is open."""
    if len(text) > _LONGEST_LEGEND:
        return False
    return bool(_ALL_THAT_IS_OPEN.search(text) or (_TYPOGRAPHY.search(text) and _keeps_something_back(text)))


def _keeps_something_back(text: str) -> bool:
    return hints_at_secrecy(text) or speaks_of_secrecy(_FOR_THE_PLAYERS.sub("", text))


def names_nobody(heading: Block) -> bool:
    """Of a marked heading: true of `GM only` and `Villains (secret)`, but not of `Zorn (secret)`."""
    return is_only_a_mark(heading.text) or bool(re.fullmatch(CAST, fold(heading.text)))


def is_a_divider(block: Block) -> bool:
    """A line or a row that says only `GM ONLY` or `Hidden NPCs`. With a colon it is a sheet's section."""
    text = block.text.strip(" ,\t")
    return is_only_a_mark(text) and " " in text and not re.search(r"(?i):|note", text)


def begins_secrets(block: Block) -> bool:
    """Whether what stands below it is secret too."""
    sense = meaning(block.label)
    if block.kind == "heading":
        is_titled_so = _keeps_something_back(block.text) or stands_alone(block)
        return block.secret or sense in ("secret", "hidden") or is_titled_so
    if is_only_a_mark(block.text) or stands_alone(block):
        return True
    noted = sense == "secret" or (sense == "hidden" and " " in block.value)
    label, _, value = block.text.partition(": ")
    if meaning(label) in (None, "detail") and value.split()[2:] and hints_at_secrecy(label):
        return True
    return block.kind == "pair" and (noted or (block.secret and sense in SECTIONS))


def covers_a_newcomer(secrets: Block | None, above: Block, name: Block) -> bool:
    """Whether a character starts inside a secret section, or straight below a mark."""
    if secrets and secrets.kind == "heading" and (above is secrets or secrets.rank < min(name.rank, BOLD)):
        return True
    is_a_label = above.kind == "item" and not (above.bullet or name.blanks or above.text.split()[3:])
    return is_a_label and hints_at_secrecy(above.text)


def titles_secrets(block: Block, title: Block) -> bool:
    """True of `Secret Abilities` below a name, which is no other character."""
    return block.kind == "heading" and block.rank > title.rank and _keeps_something_back(block.text)


def is_under_a_secret(above: Block, block: Block) -> bool:
    is_marked = above.secret or any(marked for _, marked in above.marked[:1])
    return not block.blanks and (is_marked or hints_at_secrecy(above.text.partition(":")[0]))


def ends_secrets(first: Block, following: Block, block: Block) -> bool:
    """A banner takes the rest of the sheet. So does a heading that the block `following` it would end."""
    is_a_banner = " " in first.text and not (first.rank < BOLD or re.search(r"(?i):|note", first.text))
    is_empty = first.kind == "heading" and _ends(first, following)
    takes_the_rest = is_empty or (stands_alone(first) and (_ends(first, following) or is_a_banner))
    return _ends(first, block) and not takes_the_rest


def _ends(first: Block, block: Block) -> bool:
    """Only a heading or a label such as `Skills:` does, and none that is under the first."""
    rank = first.rank if first.kind == "heading" else PLAIN
    under = block.rank > rank or block.indent > first.indent or (block.bullet and not first.bullet)
    # `Weakness: garlic` or `History: …` straight after `GM notes:` is likely one of those notes.
    is_prose = meaning(block.label) == "note" and "note" not in fold(block.label)
    is_one_more = is_prose or fold(block.label) == "weakness"
    runs_on = meaning(first.label) == "secret" and is_one_more and not block.blanks
    runs_on |= first.kind == "heading" and not block.blanks and _is_a_part(block.label, first.label)
    labelled = meaning(block.label) in (*SECTIONS, *TALLIES) and not runs_on
    return not under and (labelled or (block.kind == "heading" and block.rank <= BOLD))


def _is_a_part(label: str, heading: str) -> bool:
    """As Weapons is of Equipment, and Faults is of Traits or of Gifts and Faults."""
    part, whole = meaning(label), meaning(heading)
    is_general = whole == GIFT_OR_FAULT or bool(re.search(r"\b(traits|abilities)\b", fold(heading)))
    return (whole == "item" and part in GEAR) or (is_general and part in (*FEATURES, *RATED))
