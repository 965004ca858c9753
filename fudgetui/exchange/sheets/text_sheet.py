"""The rulebook's layout and pasted stat blocks: which lines belong to which character and section."""

import re
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import fold
from fudgetui.exchange.sheet import Sheet
from fudgetui.exchange.sheets import layout
from fudgetui.exchange.sheets.draft import MAX_NAME, Draft
from fudgetui.exchange.sheets.fields import NUMBERS, read_field, read_traits, read_value
from fudgetui.exchange.sheets.gear import has_factor
from fudgetui.exchange.sheets.items import unquoted
from fudgetui.exchange.sheets.labels import LISTS, is_common_trait, kind_of, meaning
from fudgetui.exchange.sheets.markup import PLAIN, Line, plain_lines
from fudgetui.exchange.sheets.phrases import MAX_PHRASE, entries, lone_level, masked
from fudgetui.exchange.sheets.report import Report, check_count, excerpt
from fudgetui.exchange.sheets.vocabulary import Vocabulary

MAX_LINE = 20_000

_COPIES = re.compile(r"(.+?) [x×]([1-9][0-9]{0,5})")
_INLINE_NAME = re.compile(r": | [-–—]+ |—")


@dataclass
class _Block:
    """The lines of one character."""

    draft: Draft
    title: Line
    # Whether stats stood on the line of the name.
    inline: bool = False
    section: str | None = None
    # Whether the section's entries stand on lines of their own below its label.
    open: bool = False
    # The level of a heading such as `Good:`.
    level: int | None = None
    seen: set[str] = field(default_factory=set)
    lines: list[Line] = field(default_factory=list)
    unread_before: int = 0


def read_text(text: str, vocabulary: Vocabulary, report: Report, filename: str) -> list[Sheet]:
    lines = []
    for line in plain_lines(text):
        if len(line.text) > MAX_LINE:
            report.skip(line.place, line.text, f"is over {MAX_LINE:,} characters long")
        else:
            lines.append(line)
    return _Reader(layout.unwrapped(lines, vocabulary), vocabulary, report, filename).read()


@dataclass
class _Reader:
    lines: list[Line]
    vocabulary: Vocabulary
    report: Report
    filename: str
    sheets: list[Sheet] = field(default_factory=list)
    block: _Block | None = None

    def read(self) -> list[Sheet]:
        for index, line in enumerate(self.lines):
            if not self._starts_character(line, self.lines[index + 1 : index + 5]):
                self._read_body(line)
        self._close()
        return self.sheets

    def _starts_character(self, line: Line, ahead: list[Line]) -> bool:
        if command := layout.command(line, self.vocabulary):
            block = self._open(line, command.name, inline=True)
            block.draft.kind, block.draft.hidden = command.kind, command.hidden
            read_traits(block.draft, line.place, command.traits)
            return True
        (label, value), *others = layout.segments(line, self.vocabulary)
        if value and (meaning(label) == "name" or fold(value[:4]) in ("pc:", "npc:")):
            self._open_labelled(line, label, value, others)
        elif label or layout.is_trait_group(line):
            return False
        elif inline := self._inline_name(line):
            self._open_titled(line, inline[0], inline=True)
            self._read_body(replace(line, text=inline[1], lead="", rank=PLAIN, gap=False))
        elif self._is_name(line, ahead):
            self._open_titled(line, line.text)
        else:
            return False
        return True

    def _inline_name(self, line: Line) -> tuple[str, str] | None:
        """`Bandit -- Sword Good, Dodge Fair`, but not the skill `Riding: Pony: Great`."""
        joint = _INLINE_NAME.search(masked(line.text))
        if not joint and not line.lead:
            return None
        end = joint.start() if joint else 0
        if (
            line.lead
            and line.text.startswith(line.lead)
            and (not joint or "\0" not in masked(line.text)[:end])
        ):
            end = len(line.lead)
        name, rest = line.text[:end].strip(), line.text[end:].lstrip(" .:-–—")
        if not rest or not 0 < len(name) <= MAX_NAME or lone_level(name, self.vocabulary):
            return None
        if is_common_trait(name) or not self._has_stats(Line(line.number, rest)):
            return None
        if not line.lead and (trait := layout.first_trait(name, self.vocabulary)) and not trait.level_first:
            return None
        block, several = self.block, len(entries(rest, self.vocabulary)) > 1
        if block is None or (block.inline and not block.open and line.indent <= block.title.indent):
            return name, rest
        if fold(name) in layout.TRAIT_GROUPS or (block.open and not line.gap):
            return None
        apart = line.gap and line.indent <= block.title.indent
        return (
            (name, rest)
            if (several and (apart or (not block.draft.has_stats and line.bullet))) or (apart and line.lead)
            else None
        )

    def _has_stats(self, line: Line) -> bool:
        label, value = layout.segments(line, self.vocabulary)[0]
        if label:
            return meaning(label) not in ("note", "detail")
        return layout.first_trait(value, self.vocabulary) is not None

    def _is_name(self, line: Line, ahead: list[Line]) -> bool:
        block = self.block
        if not layout.could_be_name(line) or lone_level(line.text, self.vocabulary):
            return False
        if trait := layout.first_trait(line.text, self.vocabulary):
            # `Great Wolf` is a name where one is due, unless the next line puts its level first too.
            following = ahead and layout.first_trait(ahead[0].text, self.vocabulary)
            alike = following and following.level_first and block and line.rank == PLAIN
            if alike or not line.gap or not trait.level_first or re.search(r"[(:,]", line.text):
                return False
        if block is None:
            return True
        if not block.draft.has_stats:
            return not block.open and (
                line.rank < PLAIN
                or (line.gap and block.title.rank == PLAIN and self._fresh(ahead) and not ahead[0].gap)
            )
        if line.rank < PLAIN and not line.bullet:
            return line.rank <= block.title.rank or self._repeats(block, ahead[:1])
        return self._is_plain_name(block, line, ahead)

    def _fresh(self, ahead: list[Line]) -> bool:
        return any(map(self._has_stats, ahead))

    def _is_plain_name(self, block: _Block, line: Line, ahead: list[Line]) -> bool:
        """With no markup to go by, a name is known by the fresh set of stats below it."""
        stats = next((later for later in ahead if self._has_stats(later)), None)
        if stats is None or line.bullet:
            return False
        between = ahead[: ahead.index(stats)]
        if between and (not line.gap or any(later.gap and layout.could_be_name(later) for later in between)):
            return False
        if self._repeats(block, [stats]):
            return True
        if line.indent > block.title.indent or (block.open and block.lines[-1].text.endswith(":")):
            return False
        label = layout.segments(stats, self.vocabulary)[0].label
        if label:
            return (
                line.gap
                and meaning(label) == "traits"
                and not any(meaning(seen) == "traits" for seen in block.seen)
            )
        return line.gap or (block.section in LISTS and not block.open)

    def _repeats(self, block: _Block, lines: list[Line]) -> bool:
        """Whether the character already has the section or the trait that comes next."""
        for line in lines:
            label, value = layout.segments(line, self.vocabulary)[0]
            if label:
                return _section_key(label) in block.seen
            trait = layout.first_trait(value, self.vocabulary)
            return bool(trait and fold(trait.name) in block.draft.traits)
        return False

    def _open(self, line: Line, name: str, *, inline: bool = False) -> _Block:
        self._close()
        draft = Draft(name, line.place, self.vocabulary, self.report)
        self.block = _Block(draft, line, inline, lines=[line], unread_before=len(self.report.unread))
        return self.block

    def _open_titled(self, line: Line, title: str, *, inline: bool = False) -> None:
        name, rest = layout.split_title(title)
        draft = self._open(line, name, inline=inline).draft
        if rest[:1] in "([" and rest[-1:] in ")]":
            rest = rest[1:-1]
        if kind := kind_of(rest):
            draft.kind = kind
        elif re.fullmatch(r"[x×][0-9]+", rest):
            draft.name += f" {rest}"
        elif re.match(r"scale\b", rest, re.IGNORECASE):
            read_traits(draft, line.place, rest)
        else:
            draft.add_note(line.place, rest)

    def _open_labelled(self, line: Line, label: str, value: str, others: list[layout.Segment]) -> None:
        kind = None
        if not label:
            kind, _, value = value.partition(":")
        self._open_titled(replace(line, rank=min(line.rank, PLAIN - 1)), value.strip(" ,;"))
        block = self._current(line)
        block.draft.kind = kind_of(kind) if kind else block.draft.kind
        for segment in others:
            self._read_labelled(block, line, segment)

    def _close(self) -> None:
        block, self.block = self.block, None
        if block is None:
            return
        if not block.draft.has_stats:
            del self.report.unread[block.unread_before :]
            for line in block.lines:
                self.report.skip(line.place, line.text, "is not part of any character")
            return
        copies = _COPIES.fullmatch(block.draft.name[:MAX_PHRASE])
        block.draft.name = unquoted(copies[1] if copies else block.draft.name)
        check_count(len(self.sheets) + (int(copies[2]) if copies else 1), block.title.place)
        sheet = block.draft.finish()
        if copies:
            numbers = range(1, int(copies[2]) + 1)
            self.sheets += [replace(block.draft, name=f"{sheet.name} {n}").finish() for n in numbers]
        else:
            self.sheets.append(sheet)

    def _current(self, line: Line) -> _Block:
        if self.block:
            return self.block
        name = PurePath(self.filename).stem.replace("_", " ").strip()
        if not name:
            raise Malformed(
                f"{line.place}: {excerpt(line.text)} comes before any name. "
                "Put the character's name on a line of its own above it."
            )
        self.report.warn(line.place, f"no name stands above this, so the file's is used: {excerpt(name)}")
        return self._open(line, name)

    def _read_body(self, line: Line) -> None:
        if self.block is None and not self._has_stats(line):
            self.report.skip(line.place, line.text, "is not part of any character")
            return
        block = self._current(line)
        if block.lines[-1].number != line.number:
            block.lines.append(line)
        if line.gap and not block.open:
            block.section = None
        for segment in layout.segments(line, self.vocabulary):
            if segment.label:
                self._read_labelled(block, line, segment)
            else:
                self._read_unlabelled(block, line, segment.value)

    def _read_labelled(self, block: _Block, line: Line, segment: layout.Segment) -> None:
        label, value = segment
        sense, draft = meaning(label), block.draft
        pieces = entries(value, self.vocabulary)
        level = lone_level(pieces[0], self.vocabulary) if pieces else None
        in_skills = block.open and block.section == "traits"
        named_level = level and not level.by_number and sense not in ("gift", "fault", "traits")
        if named_level or (
            level and (fold(label) == "power" or (in_skills and sense not in (*NUMBERS[:-1], "detail", None)))
        ):
            read_traits(draft, line.place, f"{label}: {value}", skills=True)
        elif sense in layout.SECTIONS or (sense == "detail" and not value):
            block.section, block.open, block.level = "note" if sense == "detail" else sense, not value, None
            block.seen.add(_section_key(label))
            read_field(draft, line.place, label, value)
        elif (
            sense in ("detail", "odf")
            and not self.vocabulary.keyword(label)
            and not any(
                layout.first_trait(piece, self.vocabulary) for piece in pieces[1:] if sense == "detail"
            )
        ):
            read_field(draft, line.place, label, value.rstrip(",;"))
        elif pieces:
            read_field(draft, line.place, label, pieces[0].rstrip("."))
            read_traits(draft, line.place, "; ".join(pieces[1:]))

    def _read_unlabelled(self, block: _Block, line: Line, text: str) -> None:
        draft, section = block.draft, block.section
        trait = layout.first_trait(text, self.vocabulary)
        group, _, rest = text.partition(":")
        if (heading := lone_level(text, self.vocabulary)) and not heading.by_number:
            block.section, block.open, block.level = "traits", True, heading.level
        elif fold(group[:40]) in layout.TRAIT_GROUPS and (
            not rest
            or (len(entries(rest, self.vocabulary)) > 1 and layout.first_trait(rest, self.vocabulary))
        ):
            block.section, block.open, block.level = "traits", not rest, None
            read_traits(draft, line.place, rest, skills=True)
        elif line.rank < PLAIN and not trait and not line.bullet:
            block.section, block.open, block.level = None, False, None
            self.report.skip(line.place, text, f"is taken for a heading within {draft.name}")
        elif section == "note" and not (trait and not trait.level_first and len(text) < MAX_NAME):
            draft.add_note(line.place, text)
        elif section in (*LISTS, "wounds") and self._stays_listed(block, line, text):
            read_value(draft, line.place, str(section), text)
        elif not trait and len(text.split()) > 6 and text[-1] in ".!?" and not has_factor(text):
            self.report.skip(line.place, text)
        else:
            if section != "traits" and trait:
                block.section, block.open = None, False
            read_traits(draft, line.place, text, skills=section == "traits", level=block.level)

    def _stays_listed(self, block: _Block, line: Line, text: str) -> bool:
        """Whether a line below `Gifts:` is one more gift. A trait or a remark ends the list."""
        trait = layout.first_trait(text, self.vocabulary)
        if trait and not trait.by_number and not trait.level_first:
            return block.open and block.section == "power" and not line.gap
        if meaning(re.sub(r"[-+−0-9]", "", text[:40])) in NUMBERS[:-1]:
            return block.section == "wounds"
        if not block.open:
            return not trait and (line.indent > block.title.indent or block.lines[-2].text.endswith(";"))
        return not line.gap or line.bullet or line.indent > 0 or layout.could_be_name(line)


def _section_key(label: str) -> str:
    return fold(label).partition("(")[0].strip()
