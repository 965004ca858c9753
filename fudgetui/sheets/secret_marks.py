"""What a source keeps for the GM: `Cursed (secret)`, `Skills (GM only):`, or what follows `GM notes:`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from fudge_rules.engine.text import fold, mentions
from fudgetui.language.hints import hints_at_secrecy
from fudgetui.language.marks import (
    SAYS_WHO_KNOWS,
    beside_secrecy,
    has_a_marking_clause,
    says_only_secret,
)
from fudgetui.language.who_knows import says_who_does_not_know
from fudgetui.sheets.labels import RATED, SECTIONS, meaning
from fudgetui.sheets.phrases import split
from fudgetui.sheets.sheet import BOLD, FEATURES, LISTS, Block

_FOR_THE_GM = r"(?:for (?:the )?)?[gd]m(?:['’]?s)?(?:[ -](?:eyes|only|secret|notes?|knows))"
_WORDS = (
    rf"(?:(?:kept |in |a |top |all |both )?secret(?:ly)?|hidden|unknown(?= to)|[gd]m|{_FOR_THE_GM}(?: only)?)"
    r"(?: (?:from|to) [\w ]{1,30}+)?!?"
)
# A mark that says nothing else, and so can be taken out.
_BARE = re.compile(
    rf" ?[(\[](?:{_WORDS}|hide|spoiler)[)\]]|(?: [-–—] {_WORDS}|, {_FOR_THE_GM})(?=[,;.]|$)"
    rf"|, {_WORDS}(?=\))|(?<=\(){_WORDS}, | #(?:secret|hidden|hide|spoiler|[gd]m(?:-?only)?)$| ?[🤫🔒🤐]",
    re.IGNORECASE,
)
_MARK = re.compile(
    rf"{_BARE.pattern}|[(\[](?:[^()\[\]]{{0,200}}[,;] )?{_WORDS}(?:[,;:)\]]| [-–—] )|{SAYS_WHO_KNOWS}"
    # `Werewolf secret`
    r"|(?-i:\b[A-Z]\w* (?:is |in )?(?:secret|hidden)(?=[,;]|$))",
    re.IGNORECASE,
)
_BEFORE_A_LABEL = re.compile(rf"^(?:secret|hidden|private|unknown|{_FOR_THE_GM}|[gd]m) ", re.IGNORECASE)
# In a heading: `Secret villain: Zorn`.
_BEFORE_A_NAME = re.compile(r"(?i:(?:secret|hidden)(?: villain| npc| boss)?|[gd]m only): (?=[A-Z])")
# What follows it in a note is for the GM: `Likes ale. Secret: killed her brother`.
SECRET_PART = re.compile(
    rf"(?<![(\[])\b(?:secrets?|{_FOR_THE_GM}|[gd]m):|(?:^|(?<=[.;] ))hidden:", re.IGNORECASE
)
# It starts an entry: `Secret: spy for the Duke`.
SECRET_LABEL = re.compile(
    rf"^(?i:secrets?|hidden|private|spoiler|{_FOR_THE_GM}|[gd]m)(?:: ?| ?[–—] ?| --? )|^secret (?=[A-Z])"
)
# Before a key of TOML or YAML: `secret_faults`.
SECRET_PREFIX = re.compile(
    r"^(?:secret|hidden|private|unknown|[gd]m(?:[_ -]only)?)[_ -](?!notes?$)", re.IGNORECASE
)
# As the value of a field, it hides the character.
HIDING = re.compile(r"[ ,;/-]*\b(?:hidden|secret|[gd]m[ -]only)\b[ ,;/-]*", re.IGNORECASE)
_WHO_SEES = re.compile(
    r"(?:is |players?[ _-])?(?:visib|public|publish|reveal|known|identified|show|share|seen|facing)\w*"
    r"(?:[ _-]\w+){0,3}\??"
)
NOBODY = ("no", "n", "false", "0", "never", "none", "nobody", "not yet", "private", "gm", "dm", "me")
CAST = "(?:npcs?|characters|villains|foes|enemies|monsters|creatures|scenes|encounters|spells|stuff|section)"
_OVER_CHARACTERS = re.compile(
    rf"(?:secrets?|spoilers|hidden|private|confidential|{_FOR_THE_GM}(?: only)?|(?:for (?:the )?)?[gd]m)"
    rf"(?: below| {CAST})?\W*",
    re.IGNORECASE,
)
_KEPT_FROM = re.compile(
    r"\b(?:is|are|stays?|kept) (?:a |still )?(?:secret|hidden)\b|\b(?:hidden|kept) from\b|\bunknown to\b"
    r"|\b(?:does|do|must|should)(?: not|n['’]?t) know\b|\bunaware\b",
    re.IGNORECASE,
)
_BEFORE_A_LIST = re.compile(r"\(([^()]{1,60})\) |\[([^\[\]]{1,60})\] ")
_AFTER_A_LIST = re.compile(
    r"(?: (?:--|# |//) ?([^,;]++)|\(([^()]*\b(?:both|all|neither|these|them|none)\b[^()]*+)\))$"
)
_A_PHRASE = re.compile(r"[a-z]+ [a-z]")
_EXPLAINED = re.compile(r"[)\]](?: ?[-–—:] |\t.*\t)")
_BETWEEN_ENTRIES = re.compile(rf"[;\n•]|,(?! {_FOR_THE_GM})", re.IGNORECASE)


@lru_cache(maxsize=16)
def _has_mark(text: str) -> bool:
    """What follows a label such as `Secret:` is set apart later, and what stands before it is open."""
    return bool(_MARK.search(text)) or has_a_marking_clause(SECRET_PART.sub("", text))


def _marks_its_whole_line(text: str) -> bool:
    """A mark before a list does, and so does one after it that is set apart or speaks of several."""
    found = _BEFORE_A_LIST.match(text) or _AFTER_A_LIST.search(text[-100:]) if "," in text else None
    return found is not None and _has_mark(f"({found[1] or found[2]})")


def _is_no_entry(piece: str) -> bool:
    """True of `(secret)` and `kept secret`. A fault may be called Secret."""
    return bool(_BARE.fullmatch(piece)) or (says_only_secret(piece) and not piece.istitle())


def unmarked(block: Block) -> Block:
    """With its marks taken out of its words, and what they applied to set apart."""
    if block.rank < BOLD and (titled := _BEFORE_A_NAME.match(block.text)):
        name = block.text[titled.end() :]
        return unmarked(replace(block, kind="heading", text=name, label=name, value="", secret=True))
    label, text = block.label, block.text
    prefixed = _BEFORE_A_LABEL.match(label)
    # `Hidden Weapons: Good` is a skill.
    listed = (*LISTS, *RATED) if " " in block.value else FEATURES
    if prefixed and meaning(label[prefixed.end() :]) in listed:
        label, text = label[prefixed.end() :], _BEFORE_A_LABEL.sub("", text)
    whole = _has_mark(label) or bool(prefixed and meaning(label) in SECTIONS)
    whole |= meaning(label) in (*LISTS, *RATED) and hints_at_secrecy(label)
    whole |= block.kind != "title" and _marks_its_whole_line(block.value or text)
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
    """After `secretly loves Ann` or `Cursed (secret) - hates silver`, a comma may only go on with that.

    So may one that has a phrase in small letters after it, where the marked entry has a capital.
    """
    runs_on = is_named = False
    for piece in pieces:
        runs_on |= bool(re.search(r"^[^(\[]*\bsecretly\b", without_marks(piece), re.IGNORECASE))
        is_marked = runs_on or _has_mark(piece) or (is_named and bool(_A_PHRASE.match(piece.strip())))
        yield without_marks(piece), is_marked
        runs_on |= is_marked and bool(_EXPLAINED.search(piece))
        is_named = is_marked and (is_named or piece.rpartition(":")[2].strip()[:1].isupper())


def without_marks(text: str) -> str:
    return _BARE.sub("", text).strip()


def hides(block: Block, name: str) -> bool:
    """In a block with a mark, only what plainly stands apart from the mark is open."""
    marks = {marked for piece, marked in block.marked if mentions(piece, name)}
    return block.secret or (bool(block.marked) and marks != {False})


def ends_in_a_secret(block: Block) -> bool:
    plain = unmarked(block)
    is_labelled = SECRET_LABEL.match(block.text) or SECRET_PART.search(block.text)
    return plain.secret or bool(is_labelled) or any(marked for _, marked in plain.marked[-1:])


def says_nothing_else(text: str) -> bool:
    is_only_a_hint = (
        " " in text and ": " not in text and hints_at_secrecy(text[:100]) and not beside_secrecy(text)
    )
    return is_only_a_mark(text) or says_only_secret(text) or is_only_a_hint


def says_it_is_kept(remark: str) -> bool:
    """True of `the player does not know about Cursed`."""
    return bool(_KEPT_FROM.search(remark)) or says_who_does_not_know(remark)


def says_hidden(label: str, value: str) -> bool:
    """`Status: hidden`, or `Known to players: no`."""
    return bool(
        HIDING.fullmatch(value)
        or (fold(label) == "status" and says_only_secret(value))
        or (fold(value[:20]) in NOBODY and _WHO_SEES.fullmatch(fold(label[:60])))
    )


def is_only_a_mark(title: str) -> bool:
    """`GM only` or `Hidden NPCs`, as a worksheet's title or a heading. Twist and The Unknown are names."""
    may_be_a_name = " " not in title or title.startswith("The ")
    without_cast = re.sub(rf"(?i) {CAST}\W*$", "", title[:60])
    return bool(_OVER_CHARACTERS.fullmatch(title[:60])) or (
        says_only_secret(without_cast) and not may_be_a_name
    )


def is_marked(title: str) -> bool:
    return is_only_a_mark(title) or _has_mark(title)
