"""The rulebook's layout and pasted stat blocks, read line by line."""

import re
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import fold
from fudgetui.sheets.blocks import Block, inline_name, is_name, label_key
from fudgetui.sheets.columns import stacked
from fudgetui.sheets.draft import SheetDraft
from fudgetui.sheets.fields import read_field, read_traits, read_value
from fudgetui.sheets.gear import has_factor
from fudgetui.sheets.items import TALLIES, unquoted
from fudgetui.sheets.labels import LISTS, is_trait_group, kind_of, meaning
from fudgetui.sheets.layout import (
    SECTIONS,
    Labelled,
    command,
    could_be_name,
    first_trait,
    has_stats,
    segments,
    split_title,
)
from fudgetui.sheets.markup import PLAIN, SourceLine, plain_lines
from fudgetui.sheets.phrases import MAX_PHRASE, RatedName, entries, lone_level
from fudgetui.sheets.report import Remarks, check_count, excerpt
from fudgetui.sheets.sheet import Sheet
from fudgetui.sheets.vocabulary import Vocabulary
from fudgetui.sheets.wrapping import unwrapped

_COPIES = re.compile(r"(.+?) [x×]([1-9][0-9]{0,5})")
_LOOK_AHEAD = 4


def read_text(text: str, vocabulary: Vocabulary, report: Remarks, filename: str) -> list[Sheet]:
    lines = unwrapped(stacked(plain_lines(text, report)), vocabulary)
    reader = _Reader(vocabulary, report, filename)
    for index, line in enumerate(lines, 1):
        reader.read(line, lines[index : index + _LOOK_AHEAD])
    reader.close()
    return reader.sheets


@dataclass
class _Reader:
    vocabulary: Vocabulary
    report: Remarks
    filename: str
    sheets: list[Sheet] = field(default_factory=list)
    block: Block | None = None

    def read(self, line: SourceLine, ahead: list[SourceLine]) -> None:
        (label, value), *others = segments(line, self.vocabulary)
        if added := command(line, self.vocabulary):
            draft = self._open(line, added.name, inline=True).draft
            draft.kind, draft.hidden = added.kind, added.hidden
            read_traits(draft, line.place, added.traits)
        elif value and (meaning(label) == "name" or fold(label) in ("pc", "npc")):
            block = self._open_titled(replace(line, rank=min(line.rank, PLAIN - 1)), value.strip(" ,;"))
            block.draft.kind = kind_of(label) or block.draft.kind
            for segment in others:
                _read_labelled(block, line, segment)
        elif label or is_trait_group(line.text):
            self._read_body(line)
        elif inline := inline_name(self.block, line, self.vocabulary):
            self._open_titled(line, inline[0], inline=True)
            self._read_body(SourceLine(line.number, inline[1]))
        elif is_name(self.block, line, ahead, self.vocabulary):
            self._open_titled(line, line.text)
        else:
            self._read_body(line)

    def close(self) -> None:
        block, self.block = self.block, None
        if block is None:
            return
        draft = block.draft
        if not draft.has_stats:
            del self.report.unread[block.unread_before :]
            for line in block.lines:
                self.report.skip(line.place, line.text, "is not part of any character")
            return
        copies = _COPIES.fullmatch(draft.name[:MAX_PHRASE])
        check_count(len(self.sheets) + (int(copies[2]) if copies else 1), block.title.place)
        name = unquoted(copies[1] if copies else draft.name)
        for suffix in [f" {number + 1}" for number in range(int(copies[2]))] if copies else [""]:
            draft.name = name + suffix
            self.sheets.append(draft.finish())

    def _open(self, line: SourceLine, name: str, *, inline: bool = False) -> Block:
        self.close()
        draft = SheetDraft(name, line.place, self.vocabulary, self.report)
        self.block = Block(draft, line, inline, len(self.report.unread), [line])
        return self.block

    def _open_titled(self, line: SourceLine, title: str, *, inline: bool = False) -> Block:
        name, rest = split_title(title)
        block = self._open(line, name, inline=inline)
        if kind := kind_of(rest):
            block.draft.kind = kind
        elif re.fullmatch(r"[x×][0-9]+", rest):
            block.draft.name += f" {rest}"
        elif rest and (fold(rest).startswith("scale") or has_stats(SourceLine(0, rest), self.vocabulary)):
            read_traits(block.draft, line.place, rest)
        else:
            block.draft.add_note(line.place, rest)
        return block

    def _open_nameless(self, line: SourceLine) -> Block:
        name = PurePath(self.filename).stem.replace("_", " ").strip()
        if not name:
            raise Malformed(
                f"{line.place}: {excerpt(line.text)} comes before any name. "
                "Put the character's name on a line of its own above it."
            )
        self.report.warn(line.place, f"no name stands above this, so the file's is used: {excerpt(name)}")
        return self._open(line, name)

    def _read_body(self, line: SourceLine) -> None:
        if self.block is None and not has_stats(line, self.vocabulary):
            self.report.skip(line.place, line.text, "is not part of any character")
            return
        block = self.block or self._open_nameless(line)
        if line.gap and not block.open:
            block.enter(None)
        for segment in segments(line, self.vocabulary):
            if segment.label:
                _read_labelled(block, line, segment)
            elif segment.value:
                _read_unlabelled(block, line, segment.value)
        if block.lines[-1].number != line.number:
            block.lines.append(line)


def _read_labelled(block: Block, line: SourceLine, segment: Labelled) -> None:
    label, value = segment
    sense, draft = meaning(label), block.draft
    pieces = entries(value, draft.vocabulary)
    if pieces and _names_trait(block, label, pieces[0]):
        read_traits(draft, line.place, f"{label}: {value}", skills=True)
    elif sense in SECTIONS or (sense == "detail" and not value):
        block.enter("note" if sense == "detail" else sense, below=not value)
        block.labels.add(label_key(label))
        read_field(draft, line.place, label, value)
    elif sense in ("detail", "odf") and not any(first_trait(piece, draft.vocabulary) for piece in pieces[1:]):
        read_field(draft, line.place, label, value.rstrip(",;"))
    elif pieces:
        read_field(draft, line.place, label, pieces[0].rstrip("."))
        read_traits(draft, line.place, "; ".join(pieces[1:]))


def _names_trait(block: Block, label: str, value: str) -> bool:
    """`History: Good` is a skill whatever the label means elsewhere, as is `Shield: +1` among skills."""
    level, sense = lone_level(value, block.draft.vocabulary), meaning(label)
    if level is None or sense in ("gift", "fault", "traits"):
        return False
    among_skills = block.open and block.section == "traits" and sense not in (*TALLIES, "detail", None)
    return not level.by_number or among_skills or fold(label) == "power"


def _read_unlabelled(block: Block, line: SourceLine, text: str) -> None:
    draft, section, vocabulary = block.draft, block.section, block.draft.vocabulary
    trait = first_trait(text, vocabulary)
    group, _, members = text.partition(":")
    grouped = len(entries(members, vocabulary)) > 1 and first_trait(members, vocabulary)
    # In a list of faults, a bare `Poor` or `Social` is one of them and not a heading.
    listed = block.open and section in LISTS and line.rank == PLAIN and not text.endswith(":")
    if (heading := lone_level(text, vocabulary)) and not heading.by_number and not listed:
        block.enter("traits", below=True, level=heading.level)
    elif is_trait_group(group) and (grouped or not (members or listed)):
        block.enter("traits", below=not members)
        read_traits(draft, line.place, members, skills=True)
    elif line.rank < PLAIN and not trait and not line.bullet:
        block.enter(None)
        draft.report.skip(line.place, text, f"is taken for a heading within {draft.name}")
    elif section == "note" and not (trait and not trait.level_first and not text.endswith(".")):
        draft.add_note(line.place, text)
    elif section and section in (*LISTS, "wounds") and _stays_listed(block, line, text):
        read_value(draft, line.place, section, text)
    elif _is_sentence(text, trait):
        draft.report.skip(line.place, text)
    else:
        if section != "traits" and trait:
            block.enter(None)
        read_traits(draft, line.place, text, skills=section == "traits", level=block.level)


def _is_sentence(text: str, trait: RatedName | None) -> bool:
    """`Good luck, everyone!` starts with a level, but gives none."""
    if text[-1] not in ".!?" or has_factor(text):
        return False
    if trait is None:
        return len(text.split()) > 6 and ";" not in text and ":" not in text
    return trait.level_first and trait.name[0].islower() and not re.search(r"[:(]", text)


def _stays_listed(block: Block, line: SourceLine, text: str) -> bool:
    """Whether a line below `Gifts:` is one more gift. A trait or a remark ends the list."""
    trait = first_trait(text, block.draft.vocabulary)
    if trait and not trait.by_number and not trait.level_first:
        return block.open and block.section == "power" and not line.gap
    if meaning(re.sub(r"[-+−0-9]", "", text[:40])) in TALLIES:
        return block.section == "wounds"
    if block.open:
        return not line.gap or line.bullet or line.indent > 0 or could_be_name(line)
    return not trait and (line.indent > block.lines[-1].indent or block.lines[-1].text.endswith(";"))
