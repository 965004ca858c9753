"""The story and the short recap as Markdown."""

import re
from collections.abc import Iterator, Sequence

from fudge_rules.core.checks import CRITICAL
from fudge_rules.engine.wording import Line
from fudgetui.recap.digest import Part, Tally, digest
from fudgetui.recap.luck import LuckTable
from fudgetui.recap.passages import Passage
from fudgetui.recap.rolls import Roll
from fudgetui.recap.sections import RoundHeading, SectionEnd, SectionStart
from fudgetui.recap.selection import Selection
from fudgetui.recap.story import Block, DayHeading, SessionHeading, Standing, byline, clock, story

# Marks that mean something anywhere; those that start a list or a rule; and those that make a bare link.
# Then those of Obsidian and Discord: %%comment%%, ==highlight==, key:: value, and :emoji:.
_MARKUP = re.compile(
    r"[\\`*_\[\]|~#$@{}<>^]|&(?=#|\w+;)|^[-+=]|:(?=//)|(?<=www)\."
    r"|([%=:])(?=\1)|(?<=%)%|(?<==)=|:(?=[a-z]\w*:)",
    re.IGNORECASE,
)
_LIST_NUMBER = re.compile(r"^([0-9]+)([.)])(?= |$)")
_BARS = "▁▂▃▄▅▆▇█"


def write_markdown(selection: Selection) -> Iterator[str]:
    yield f"# {escaped(selection.campaign)}\n\n*{byline(selection)}*\n"
    listing = False
    for block in story(selection):
        was_listing, listing = listing, isinstance(block, Passage) and not _is_prose(block)
        yield ("" if listing and was_listing else "\n") + "".join(f"{line}\n" for line in _lines(block))


def write_digest(selection: Selection) -> Iterator[str]:
    """It has no table, rule or fourth level of heading, which Discord would show raw."""
    yield f"# {escaped(selection.campaign)}\n"
    if selection.audience == "gm":
        yield f"\n*{byline(selection)}*\n"
    for part in digest(selection):
        yield "\n" + "".join(f"{line}\n" for line in _digest_lines(part))


def _digest_lines(part: Part) -> Iterator[str]:
    match part:
        case Tally(heading, lines):
            yield from (f"### {heading}", "", *(f"- {_told(line)}" for line in lines))
        case Line(kind="scene"):
            yield f"### {_told(part)}"
        case Line(kind="end"):
            yield f"**{part.scene}:** {_told(part)}"
        case Line():
            yield _told(part)
        case _:
            yield from _lines(part)


def _told(line: Line) -> str:
    return escaped(line.text) + (" *(secret)*" if line.secret else "")


def escaped(text: str) -> str:
    """Escaped, so that every reader shows it as plain text. Only by backslash: Discord knows no `&amp;`."""
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text.strip()))


def _is_prose(passage: Passage) -> bool:
    return passage.line.kind == "note" and not passage.details


def _lines(block: Block) -> Iterator[str]:
    match block:
        case SessionHeading(title):
            yield f"## {escaped(title)}"
        case DayHeading(title):
            yield f"**{escaped(title)}**"
        case SectionStart(scene, title):
            yield f"### {scene}" + (f": {escaped(title)}" if title else "")
        case SectionEnd():
            yield "---"
        case RoundHeading(number):
            yield f"#### Round {number}"
        case Passage():
            yield from _passage(block)
        case Standing():
            yield from _standing(block)
        case LuckTable():
            yield from _luck_table(block)


def _passage(passage: Passage) -> Iterator[str]:
    text, secret = escaped(passage.line.text), " *(secret)*" if passage.line.secret else ""
    if _is_prose(passage):
        yield text + secret
        return
    emphasis = {"muted": "*", "heading": "**", "alert": "**"}.get(passage.line.tone, "") if text else ""
    yield f"- `{clock(passage.at)}` {emphasis}{text}{emphasis}".rstrip() + secret
    for detail in passage.details:
        yield f"  - {_roll(detail) if isinstance(detail, Roll) else escaped(detail)}"


def _roll(roll: Roll) -> str:
    head = ", ".join(filter(None, (roll.who, roll.occasion)))
    parts = (
        f"{escaped(head)}:" if head else "",
        escaped(roll.trait_and_modifiers),
        f"`{roll.faces}` =" if roll.throws else "",
        f"**{escaped(roll.result.name)}**",
        f"vs {escaped(roll.against.name)}" if roll.against else "",
    )
    return " ".join(filter(None, parts))


def _standing(standing: Standing) -> Iterator[str]:
    yield from ("## Where things stand", "", f"{standing.when}.")
    for heading, items in standing.sections.items():
        yield from ("", f"### {heading}", "")
        yield from (f"- {escaped(item)}" for item in items)


def _luck_table(table: LuckTable) -> Iterator[str]:
    yield from ("## Luck", "", f"The dice alone, from −4 to +4, beside the curve of {table.dice}.", "")
    yield "| Who | Rolls | Mean | Natural +4 | Natural −4 | As they fell | Expected | Luck |"
    yield "| --- | ---: | ---: | ---: | ---: | --- | --- | --- |"
    for luck in table.lucks:
        charts = (_chart(counts, luck.tallest) for counts in (luck.seen, luck.expected))
        figures = (luck.rolls, luck.mean, luck.fell[CRITICAL], luck.fell[-CRITICAL])
        yield f"| {' | '.join(map(str, (escaped(luck.name), *figures, *charts, luck.verdict)))} |"


def _chart(counts: Sequence[float], tallest: float) -> str:
    bars = (_BARS[round(count / tallest * (len(_BARS) - 1))] if count else "·" for count in counts)
    return f"`{''.join(bars)}`"
