"""From blocks to sheets: who each block belongs to, and which section it stands in."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import fold
from fudgetui.sheets.draft import Finding, SheetDraft, excerpt
from fudgetui.sheets.fields import read_field, read_list, read_traits, read_value
from fudgetui.sheets.labels import SECTIONS, is_budget, is_plural, is_trait_group, kind_of, meaning
from fudgetui.sheets.names import (
    could_be_name,
    has_stats,
    leads_stats,
    sign_of_another,
    split_title,
    traits_in,
)
from fudgetui.sheets.outline import outline
from fudgetui.sheets.phrases import SCALE, entries, first_trait, lone_level, peel
from fudgetui.sheets.sheet import LISTS, MAX_CHARACTERS, PLAIN, TALLIES, Block, Sheet, SheetEntry, unquoted
from fudgetui.sheets.vocabulary import Vocabulary

_LOOK_AHEAD = 30
_COPIES = re.compile(r"(.+?),? \(?[x×]([1-9][0-9]{0,5})\)?")
_NOBODYS = "is not part of any character"


@record
class Corrections:
    """What the GM has put right. A block goes by its key, and a character by the key of its first block."""

    # No text drops the block.
    lines: Mapping[int, str] = field(default_factory=dict)
    # No name drops the character.
    names: Mapping[int, str] = field(default_factory=dict)
    # Each character with the one that it is part of.
    merges: Mapping[int, int] = field(default_factory=dict)


@record
class SheetsRead:
    sheets: tuple[Sheet, ...]
    # The key of each sheet's first block.
    keys: tuple[int, ...]
    findings: tuple[Finding, ...]

    @property
    def unread(self) -> list[str]:
        return [
            f"{each.place}: {excerpt(part)} {why}." for each in self.findings for part, why in each.unread
        ]

    @property
    def warnings(self) -> list[str]:
        return [f"{each.place}: {doubt}." for each in self.findings for doubt in each.doubts]


def interpret(blocks: Sequence[Block], vocabulary: Vocabulary, corrections: Corrections) -> SheetsRead:
    findings, queue = [], []
    for key, block in enumerate(blocks):
        text = corrections.lines.get(key)
        findings.append(Finding(key, block.place, block.text if text is None else text))
        for part in [block] if text is None else outline([(1, text)], vocabulary):
            kept = replace(part, indent=block.indent, blanks=block.blanks, bullet=block.bullet)
            queue.append((kept, findings[-1]))
    reader = _Interpreter(vocabulary)
    for index, (block, finding) in enumerate(queue, 1):
        reader.read(block, finding, [later for later, _ in queue[index : index + _LOOK_AHEAD]])
    reader.close()
    drafts = _corrected({draft.title.key: draft for draft in reader.drafts}, corrections)
    sheets = [(key, sheet) for key, draft in drafts.items() for sheet in _copies(draft)]
    names = Counter(fold(sheet.name) for _, sheet in sheets)
    for key, sheet in sheets:
        if names[fold(sheet.name)] > 1:
            drafts[key].title.doubt(f"more than one character here is called {sheet.name}")
    dropped = {key for key, name in corrections.names.items() if not name}
    kept_findings = tuple(each for each in findings if each.owner not in dropped)
    return SheetsRead(tuple(sheet for _, sheet in sheets), tuple(key for key, _ in sheets), kept_findings)


def _corrected(drafts: dict[int, SheetDraft], corrections: Corrections) -> dict[int, SheetDraft]:
    for key, target in corrections.merges.items():
        if key in drafts and target in drafts and key != target:
            part = drafts.pop(key)
            drafts[target].claims += part.claims
            part.title.doubts.clear()
            part.title.taken_for = f"merged into {drafts[target].name}"
    for key, name in corrections.names.items():
        if key in drafts:
            drafts[key].name = name
            drafts[key].title.doubts = [doubt for doubt in drafts[key].title.doubts if "no name" not in doubt]
    return {key: draft for key, draft in drafts.items() if corrections.names.get(key) != ""}


def _copies(draft: SheetDraft) -> list[Sheet]:
    sheet = draft.finish()
    return [replace(sheet, name=f"{sheet.name} {number + 1}") for number in range(draft.copies)] or [sheet]


@dataclass
class _Section:
    sense: str
    head: Block
    # The level of a heading such as `Good:`.
    level: int | None = None
    entries: list[Block] = field(default_factory=list)

    def holds(self, block: Block) -> bool:
        """Whether indentation, a bullet or a semicolon shows that the block is one more entry."""
        last = (self.entries or [self.head])[-1]
        punctuated = last.text.endswith(";") or (block.text.endswith(";") and self.head.kind == "heading")
        return punctuated or block.indent > self.head.indent or (block.bullet and not self.head.bullet)

    def ends_before(self, block: Block) -> bool:
        if self.holds(block) or (self.sense in ("note", "secret") and self.head.kind == "heading"):
            return False
        if not self.entries:
            return self.head.kind != "heading"
        *earlier, last = self.entries
        stopped = last.text.endswith(".") and any(each.text.endswith(";") for each in earlier)
        return stopped or self.head.kind != "heading" or block.blanks > last.blanks


@dataclass
class _Interpreter:
    vocabulary: Vocabulary
    drafts: list[SheetDraft] = field(default_factory=list)
    count: int = 0
    # For a character whose name the text does not give.
    spare_name: str = ""
    # The character being read, with its blocks and their findings so far.
    draft: SheetDraft | None = None
    own: list[Block] = field(default_factory=list)
    own_findings: list[Finding] = field(default_factory=list)
    section: _Section | None = None

    def read(self, block: Block, finding: Finding, ahead: list[Block]) -> None:
        if block.kind == "stray":
            finding.owner = self.draft.title.key if self.draft else None
            finding.skip(block.text, block.remark)
            return
        finding.doubt(block.remark)
        if block.kind == "start":
            self.close()
            self.spare_name = block.label
        elif (doubt := self._starts_character(block, ahead)) is not None:
            finding.doubt(doubt)
            self._read_title(block, finding)
        elif self.draft or has_stats(block, self.vocabulary):
            draft = self.draft or self._open_nameless(finding)
            draft.at, finding.owner = finding, draft.title.key
            self._read_body(draft, block, ahead)
            self.own.append(block)
            self.own_findings.append(finding)
        else:
            finding.skip(block.text, _NOBODYS)

    def close(self) -> None:
        draft, self.draft, self.section = self.draft, None, None
        if draft and (draft.has_stats or self.own[0].kind == "title"):
            self.drafts.append(draft)
            self.count += draft.copies or 1
            if self.count > MAX_CHARACTERS:
                raise Malformed(
                    f"{draft.title.place}: there are more than {MAX_CHARACTERS} characters. Split them."
                )
        elif draft:
            for finding in self.own_findings:
                finding.owner, finding.taken_for, finding.doubts = None, "", []
                finding.unread = [(finding.text, _NOBODYS)]

    def _starts_character(self, block: Block, ahead: list[Block]) -> str | None:
        if block.kind in ("title", "cell", "given"):
            return "" if block.kind == "title" else None
        if self.draft is None:
            return (
                "" if leads_stats(block, self.vocabulary) or could_be_name(block, self.vocabulary) else None
            )
        section = self.section if self.section and not self.section.ends_before(block) else None
        if section and block.rank == PLAIN and (section.holds(block) or not section.entries):
            return None
        return sign_of_another(
            self.draft, self.own, block, ahead, in_list=bool(section and section.sense in LISTS)
        )

    def _open(self, name: str, block: Block, finding: Finding) -> SheetDraft:
        self.close()
        self.draft = SheetDraft(name, self.vocabulary, finding, finding)
        self.own, self.own_findings, finding.owner = [block], [finding], finding.key
        return self.draft

    def _open_nameless(self, finding: Finding) -> SheetDraft:
        name = self.spare_name or "Unnamed"
        finding.doubt(f"no name stands above this, so the character is called {excerpt(name)}")
        return self._open(name, Block("item", finding.place, name), finding)

    def _read_title(self, block: Block, finding: Finding) -> None:
        with_stats = block.kind == "title" or leads_stats(block, self.vocabulary)
        block = block if with_stats else replace(block, label=block.text, value="")
        copies = _COPIES.fullmatch(block.label[:200])
        name, rest = split_title(copies[1] if copies else block.label)
        draft = self._open(unquoted(name), block, finding)
        draft.copies, finding.taken_for = int(copies[2]) if copies else 0, "a name"
        for entry in block.given:
            draft.add(entry)
        pieces = entries(rest, self.vocabulary)
        if kind := kind_of(rest):
            draft.add(SheetEntry("kind", kind))
        elif pieces and all(SCALE.fullmatch(piece) or self._is_plain_trait(piece) for piece in pieces):
            read_traits(draft, rest)
        else:
            draft.note(rest)
        read_traits(draft, block.value)

    def _is_plain_trait(self, text: str) -> bool:
        """`Great Wizard` after a name is no trait."""
        trait = first_trait(text, self.vocabulary)
        return bool(trait and not trait.level_first)

    def _read_body(self, draft: SheetDraft, block: Block, ahead: list[Block]) -> None:
        if block.kind in ("given", "cell"):
            draft.among_attributes = bool(self.section and self.section.sense == "attributes")
            for entry in block.given:
                draft.add(entry)
            read_field(draft, block.label, block.value)
            return
        if self.section and self.section.ends_before(block):
            self.section = None
        section = self.section
        draft.among_attributes = bool(section and section.sense == "attributes")
        if section and self._is_entry(section, block, ahead):
            self._read_entry(draft, section, block)
            section.entries.append(block)
        elif self._is_heading(block, ahead):
            self._enter(draft, block, ahead)
        elif block.kind == "prose":
            self._read_prose(draft, block.text)
            self.section = section if section and section.sense not in LISTS else None
        else:
            self._read_statement(draft, section, block)

    def _is_entry(self, section: _Section, block: Block, ahead: list[Block]) -> bool:
        """Whether the block is one more gift, note or the like, whatever else its words could be."""
        sense, held = meaning(block.label), section.holds(block)
        if section.sense not in (*LISTS, "note", "secret", "wounds"):
            return False
        if block.kind == "heading":
            if sense:
                marked = block.rank < PLAIN or block.text.endswith(":")
                return not marked and not is_plural(block.label) and (held or section.head.text.endswith(":"))
            return not block.text.endswith(":") and block.rank > section.head.rank
        trait = first_trait(block.text, self.vocabulary)
        if trait and trait.marked and trait.in_words and not trait.level_first and not trait.asides[1:]:
            plain = lone_level(block.value, self.vocabulary) or len(traits_in(block, self.vocabulary)) > 1
            if plain or not (held or section.sense == "note"):
                return section.sense == "power" and (held or not block.blanks or not section.entries)
        if sense or self.vocabulary.keyword(block.label):
            return sense == "detail" and held
        if section.sense in LISTS and not held:
            groups = is_budget(block.text) and ahead and traits_in(ahead[0], self.vocabulary)
            several = (
                len(traits_in(block, self.vocabulary)) > 1
                and trait
                and trait.in_words
                and not trait.level_first
            )
            return not (groups or several or (block.kind == "prose" and section.entries))
        return True

    def _read_entry(self, draft: SheetDraft, section: _Section, block: Block) -> None:
        if section.sense in LISTS:
            texts = [each.text for each in section.entries]
            read_list(draft, section.sense, block.text, whole=any(text.endswith(";") for text in texts))
            if texts[1:] and texts[-2].endswith(";") and not section.holds(block):
                draft.at.doubt(f"the list seems to end above, but this is taken for one more {section.sense}")
        else:
            read_value(draft, section.sense, block.text)

    def _is_heading(self, block: Block, ahead: list[Block]) -> bool:
        """Besides those that are marked: a lone level, and a few words with traits below them."""
        if block.kind != "item" or first_trait(block.text, self.vocabulary):
            return block.kind == "heading"
        if level := lone_level(block.text, self.vocabulary):
            return level.in_words and not level.doubt
        name = peel(block.text)[0]
        above_traits = (
            ahead and traits_in(ahead[0], self.vocabulary) and re.fullmatch(r"[^\d,;.:]{1,40}", name)
        )
        if self.section and self.section.level is not None:
            return False
        return bool(above_traits and (is_budget(block.text) or is_trait_group(name)))

    def _enter(self, draft: SheetDraft, block: Block, ahead: list[Block]) -> None:
        name, asides = peel(block.text.rstrip(":. "))
        sense, level, was = meaning(name), lone_level(block.text, self.vocabulary), self.section
        draft.at.taken_for = "a heading"
        if level or (sense is None and re.fullmatch("physical|mental", fold(name))):
            sense = "attributes" if was and was.sense == "attributes" else "traits"
        elif sense is None and not is_trait_group(name) and not is_budget(block.text):
            draft.at.doubt(f"{excerpt(name)} is taken for a heading within {draft.name}")
        elif sense and sense not in (*SECTIONS, "detail", "factors", "odf", "ddf"):
            draft.at.skip(block.text, "gives no value")
        for aside in (
            aside for aside in asides if not is_budget(f"({aside})") and not level and sense != "factors"
        ):
            draft.note(f"{name}: {aside}")
        head = replace(block, kind="heading")
        self.section = _Section(
            {"detail": "note", None: "traits"}.get(sense, sense or ""), head, level.level if level else None
        )

    def _read_prose(self, draft: SheetDraft, text: str) -> None:
        draft.note(text)
        if any(
            word[0].isupper() and self.vocabulary.named_level(word) is not None
            for word in re.findall(r"\w+", text)[1:]
        ):
            draft.at.doubt("this names a level, but it is prose, so it is kept as a note")

    def _read_statement(self, draft: SheetDraft, section: _Section | None, block: Block) -> None:
        """A block that says what it is: traits, or a label with its value."""
        sense, pieces = meaning(block.label), entries(block.value, self.vocabulary)
        held = bool(section and section.holds(block))
        among_traits = bool(section and section.sense in ("attributes", "traits"))
        rated = bool(pieces and lone_level(pieces[0], self.vocabulary))
        opens = (
            not held
            and (sense in SECTIONS or sense in ("odf", "ddf"))
            and (not rated or sense in ("odf", "ddf"))
        )
        if section and section.sense in ("odf", "ddf") and not sense:
            sense = section.sense if re.match(r"[-+−–][0-9]", block.text) else None
            block = replace(block, label=sense.upper(), value=block.text) if sense else block
        if sense or self.vocabulary.keyword(block.label):
            read_field(draft, block.label, block.value, skills=among_traits, listed=True)
        elif (
            block.label
            and not rated
            and (is_trait_group(block.label) or len(pieces) > 1)
            and leads_stats(replace(block, label="x"), self.vocabulary)
            and not first_trait(block.label, self.vocabulary)
            and not lone_level(block.label, self.vocabulary)
        ):
            read_traits(draft, block.value, skills=True)
            if not is_trait_group(block.label):
                draft.at.doubt(f"{excerpt(block.label)} is taken for a heading within {draft.name}")
        else:
            read_traits(draft, block.text, skills=among_traits, level=section.level if section else None)
        if opens and sense and not (section and sense in ("note", "secret")):
            self.section = _Section(
                sense, replace(block, kind="heading") if sense in ("odf", "ddf") else block
            )
        elif section and (held or (among_traits and sense not in TALLIES) or sense in ("note", "secret")):
            section.entries.append(block)
            if section.sense in LISTS and not sense:
                draft.at.doubt(
                    f"this stands in a list of {section.sense}s, but gives a level, so it is a trait"
                )
        else:
            self.section = None
