"""What a source keeps for the GM: `Cursed (secret)`, `Skills (GM only):`, or what follows `GM notes:`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import zip_longest

from fudge_rules.engine.text import fold, mentions
from fudgetui.language.marks import SAYS_WHO_KNOWS, has_a_marking_clause, says_only_secret
from fudgetui.sheets.labels import SECTIONS, meaning
from fudgetui.sheets.phrases import split
from fudgetui.sheets.sheet import BOLD, FEATURES, PLAIN, TALLIES, Block

_FOR_THE_GM = r"(?:for (?:the )?)?[gd]m(?:['’]?s)?(?:[ -](?:eyes|only|secret|notes?|knows))"
_WORDS = (
    rf"(?:(?:kept |in |a |top )?secret(?:ly)?|hidden|unknown(?= to)|[gd]m|{_FOR_THE_GM}(?: only)?)"
    r"(?: (?:from|to) [\w ]{1,30}+)?!?"
)
# A mark that says nothing else, and so can be taken out.
_BARE = re.compile(
    rf" ?[(\[]{_WORDS}[)\]]|(?: [-–—] {_WORDS}|, {_FOR_THE_GM})(?=[,;.]|$)"
    rf"|, {_WORDS}(?=\))|(?<=\(){_WORDS}, ",
    re.IGNORECASE,
)
_MARK = re.compile(
    rf"{_BARE.pattern}|[(\[](?:[^()\[\]]{{0,200}}[,;] )?{_WORDS}(?:[,;:)\]]| [-–—] )|{SAYS_WHO_KNOWS}",
    re.IGNORECASE,
)
_BEFORE_A_LABEL = re.compile(rf"^(?:secret|hidden|{_FOR_THE_GM}|[gd]m) ", re.IGNORECASE)
# What follows it in a note is for the GM: `Likes ale. Secret: killed her brother`.
SECRET_PART = re.compile(
    rf"(?<![(\[])\b(?:secrets?|{_FOR_THE_GM}|[gd]m):|(?:^|(?<=[.;] ))hidden:", re.IGNORECASE
)
# It starts an entry: `Secret: spy for the Duke`.
SECRET_LABEL = re.compile(
    rf"^(?i:secrets?|hidden|private|spoiler|{_FOR_THE_GM}|[gd]m)(?:: ?| ?[–—] ?| --? )|^secret (?=[A-Z])"
)
# Before a key of TOML or YAML: `secret_faults`.
SECRET_PREFIX = re.compile(r"^(?:secret|hidden|private|[gd]m(?:[_ -]only)?)[_ -](?!notes?$)", re.IGNORECASE)
# As the value of a field, it hides the character.
HIDING = re.compile(r"[ ,;/-]*\b(?:hidden|secret|[gd]m[ -]only)\b[ ,;/-]*", re.IGNORECASE)
_WHO_SEES = re.compile(
    r"(?:is |players?[ _-])?(?:visib|public|publish|reveal|known|show|share|seen|facing)\w*"
    r"(?:[ _-]\w+){0,3}\??"
)
_NOBODY = ("no", "n", "false", "0", "never", "none", "nobody", "not yet", "private", "gm", "dm", "me")
_CAST = "(?:npcs?|characters|villains|foes|enemies|monsters|creatures|scenes|encounters|spells|stuff|section)"
_OVER_CHARACTERS = re.compile(
    rf"(?:secrets?|hidden|{_FOR_THE_GM}(?: only)?|(?:for (?:the )?)?[gd]m)(?: below| {_CAST})?\W*",
    re.IGNORECASE,
)
_BETWEEN_ENTRIES = re.compile(rf"[;\n•]|,(?! {_FOR_THE_GM})", re.IGNORECASE)


def _has_mark(text: str) -> bool:
    """What follows a label such as `Secret:` is set apart later, and what stands before it is open."""
    return bool(_MARK.search(text)) or has_a_marking_clause(SECRET_PART.sub("", text))


def _is_no_entry(piece: str) -> bool:
    """True of `(secret)` and `kept secret`. A fault may be called Secret."""
    return bool(_BARE.fullmatch(piece)) or (says_only_secret(piece) and not piece.istitle())


def unmarked(block: Block) -> Block:
    """With its marks taken out of its words, and what they applied to set apart."""
    label, text = block.label, block.text
    prefixed = _BEFORE_A_LABEL.match(label)
    if prefixed and meaning(label[prefixed.end() :]) in FEATURES:
        label, text = label[prefixed.end() :], _BEFORE_A_LABEL.sub("", text)
    whole = _has_mark(label) or bool(prefixed and meaning(label) in SECTIONS)
    if block.kind in ("stray", "start") or not (whole or _has_mark(text)):
        return block
    pieces = split(text, _BETWEEN_ENTRIES)
    return replace(
        block,
        text=without_marks(text),
        label=without_marks(label),
        value=without_marks(block.value),
        given=tuple(replace(entry, name=without_marks(entry.name)) for entry in block.given),
        secret=block.secret or whole or block.kind == "given" or any(map(_is_no_entry, pieces)),
        marked=tuple(_marked(pieces)),
    )


def _marked(pieces: Iterable[str]) -> Iterator[tuple[str, bool]]:
    """After `secretly loves Ann`, a comma may only go on with the sentence."""
    runs_on = False
    for piece in pieces:
        runs_on |= bool(re.search(r"^[^(\[]*\bsecretly\b", without_marks(piece), re.IGNORECASE))
        yield without_marks(piece), runs_on or _has_mark(piece)


def without_marks(text: str) -> str:
    return _BARE.sub("", text).strip()


def hides(block: Block, name: str) -> bool:
    """In a block with a mark, only what plainly stands apart from the mark is open."""
    marks = {marked for piece, marked in block.marked if mentions(piece, name)}
    return block.secret or (bool(block.marked) and marks != {False})


def _says_nothing_else(text: str) -> bool:
    return is_only_a_mark(text) or says_only_secret(text)


def stands_alone(block: Block) -> bool:
    """Whether it is a line with a mark and nothing more. A bullet or a label that is answered `no` is not."""
    is_denied = fold(block.value) in _NOBODY
    return block.kind != "start" and not (block.bullet or is_denied) and _says_nothing_else(block.text)


def with_marks_from_below(blocks: list[Block]) -> Iterator[Block]:
    """A mark that stands alone under an entry, as a deeper bullet, is about that entry."""
    for block, below in zip_longest(blocks, blocks[1:]):
        marked = below and below.bullet and below.indent > block.indent and _says_nothing_else(below.text)
        yield replace(block, secret=True) if marked else block


def says_hidden(label: str, value: str) -> bool:
    """`Status: hidden`, or `Known to players: no`."""
    return bool(
        HIDING.fullmatch(value) or (fold(value[:20]) in _NOBODY and _WHO_SEES.fullmatch(fold(label[:60])))
    )


def is_only_a_mark(title: str) -> bool:
    """`GM only` or `Hidden NPCs`, as the title of a worksheet or a heading."""
    return bool(_OVER_CHARACTERS.fullmatch(title[:60]))


def names_nobody(heading: Block) -> bool:
    """Of a marked heading: true of `GM only` and `Villains (secret)`, but not of `Zorn (secret)`."""
    return is_only_a_mark(heading.text) or bool(re.fullmatch(_CAST, fold(heading.text)))


def is_a_divider(block: Block) -> bool:
    """A line or a row that says only `GM ONLY` or `Hidden NPCs`. With a colon it is a sheet's section."""
    text = block.text.strip(" ,\t")
    return is_only_a_mark(text) and " " in text and not re.search(r"(?i):|note", text)


def is_marked(title: str) -> bool:
    return is_only_a_mark(title) or _has_mark(title)


def begins_secrets(block: Block) -> bool:
    """Whether what stands below it is secret too."""
    sense = meaning(block.label)
    if block.kind == "heading":
        return block.secret or sense in ("secret", "hidden")
    if is_only_a_mark(block.text) or stands_alone(block):
        return True
    noted = sense == "secret" or (sense == "hidden" and " " in block.value)
    return block.kind == "pair" and (noted or (block.secret and sense in SECTIONS))


def ends_secrets(first: Block, following: Block, block: Block) -> bool:
    """Only a heading or a label such as `Skills:` does, and none that is under the first.

    Where a lone mark has such a label `following` it, it is about labels, and only a heading ends it.
    """
    rank = first.rank if first.kind == "heading" else PLAIN
    under = block.rank > rank or block.indent > first.indent or (block.bullet and not first.bullet)
    # `Weakness: garlic` straight after `GM notes:` is likely one of those notes.
    runs_on = meaning(first.label) == "secret" and fold(block.label) == "weakness" and not block.blanks
    labelled = meaning(block.label) in (*SECTIONS, *TALLIES) and not runs_on
    if stands_alone(first) and first.rank >= BOLD and meaning(following.label) in (*SECTIONS, *TALLIES):
        return block is not following and block.kind == "heading" and block.rank < min(following.rank, BOLD)
    return not under and (labelled or (block.kind == "heading" and block.rank <= BOLD))
