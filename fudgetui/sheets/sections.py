"""A character's blocks, each read according to the section that it stands in."""

import re
from dataclasses import dataclass, field, replace

from fudge_rules.engine.text import fold
from fudgetui.sheets import labels
from fudgetui.sheets.draft import SheetDraft, excerpt
from fudgetui.sheets.fields import read_field, read_list, read_prose, read_traits, read_value
from fudgetui.sheets.labels import NOTES, RATED, SECTIONS, is_budget, is_common_trait, is_trait_group, meaning
from fudgetui.sheets.phrases import entries, first_trait, lone_level, peel, rated_name
from fudgetui.sheets.sheet import BOLD, GIFT_OR_FAULT, LISTS, TALLIES, Block
from fudgetui.sheets.vocabulary import Vocabulary


@dataclass
class Section:
    sense: str = ""
    # Its heading, or the pair that begins it, and then its entries.
    blocks: list[Block] = field(default_factory=list)
    # The level of a heading such as `Good:`.
    level: int | None = None

    def holds(self, block: Block) -> bool:
        """Whether indentation, a bullet or a semicolon shows that the block is one more entry."""
        if not self.sense:
            return False
        head, last = self.blocks[0], self.blocks[-1]
        punctuated = last.text.endswith(";") or (block.text.endswith(";") and head.kind == "heading")
        return punctuated or block.indent > head.indent or (block.bullet and not head.bullet)

    def ends_before(self, block: Block) -> bool:
        """A section under a heading ends at a wider gap. Any other ends at a block that it does not hold."""
        if not self.sense or self.holds(block):
            return False
        gap = len(self.blocks) > 1 and self.sense not in NOTES and block.blanks > self.blocks[-1].blanks
        return gap or self.blocks[0].kind != "heading"

    def is_ended_by(self, block: Block) -> bool:
        """True if this block ends a secret section: stats do, and so does a heading of its rank or above."""
        rank, stats = self.blocks[0].rank, meaning(block.label) in (*RATED, *LISTS, *TALLIES)
        return block.rank <= rank and (stats or (block.kind == "heading" and block.rank <= BOLD))


def read_block(draft: SheetDraft, section: Section, block: Block, ahead: list[Block]) -> Section:
    """Gives the section that the next block may stand in."""
    draft.among_attributes = section.sense == "attributes"
    if block.kind in ("given", "cell"):
        for entry in block.given:
            draft.add(entry)
        read_field(draft, block.label, block.value)
    elif section.sense == "secret" and not section.is_ended_by(block):
        read_value(draft, "secret", block.text)
    elif _is_heading(section, block, ahead, draft.vocabulary):
        return _enter(draft, section, block)
    elif section.sense in LISTS and _is_entry(section, block, ahead, draft.vocabulary):
        draft.semicolons |= section.blocks[-1].text.endswith(";")
        read_list(draft, section.sense, block.text, whole=draft.semicolons)
    elif section.sense in ("note", "wounds") and _is_entry(section, block, ahead, draft.vocabulary):
        read_value(draft, section.sense, block.text)
    elif block.kind == "prose" or (not section.sense and _is_a_tagline(draft, block)):
        read_prose(draft, block.text)
        return Section() if section.sense in LISTS else section
    else:
        if section.sense == "note" and section.holds(block) and rated_name(block.text, draft.vocabulary):
            draft.at.doubt(
                f"this is read as a trait, though it stands under {excerpt(section.blocks[0].label)}"
            )
        return _read_statement(draft, section, block)
    section.blocks.append(block)
    return section


def _is_a_tagline(draft: SheetDraft, block: Block) -> bool:
    """True of `Human mercenary, age 34` between the name and the traits."""
    begun = any(claim.entry.keyword == "trait" for claim in draft.claims)
    if begun or block.kind != "item" or re.search(r"[:+=]", block.text):
        return False
    pieces = entries(block.text, draft.vocabulary)
    plain = not any(
        first_trait(each, draft.vocabulary) or meaning(each.split()[0]) in (*LISTS, *TALLIES)
        for each in pieces
    )
    return plain and any(word.islower() for word in block.text.split()[1:])


def _is_heading(section: Section, block: Block, ahead: list[Block], vocabulary: Vocabulary) -> bool:
    """Besides those that are marked: a lone level, and a few words with a trait below them."""
    listing = section.sense not in ("", *RATED)
    if block.kind == "heading":
        # In a list of gifts, `Weapon` or a name in bold may be one more.
        known, lesser = meaning(block.label), listing and block.rank > section.blocks[0].rank
        entry = section.holds(block) and not labels.is_plural(block.label) if known else lesser
        return not (listing and entry) or block.text.endswith(":")
    if block.kind != "item" or (listing and (section.holds(block) or not is_budget(block.text))):
        return False
    if section.level is not None and labels.is_other_level(peel(block.text)[0]):
        return True
    if level := lone_level(block.text, vocabulary):
        return level.in_words and not level.doubt
    plain = re.fullmatch(r"[^\d,;.:]{1,40}", peel(block.text)[0]) and not first_trait(block.text, vocabulary)
    above_trait = ahead and rated_name(ahead[0].text, vocabulary) and section.level is None
    counted = re.search(r"\b(?:free|taken)\b", block.text) or is_trait_group(peel(block.text)[0])
    return bool(plain and (above_trait or counted) and meaning(block.text.partition(" ")[0]) not in LISTS)


def _enter(draft: SheetDraft, was: Section, block: Block) -> Section:
    name, asides = peel((block.label or block.text).rstrip(":. "))
    block = replace(block, kind="heading")
    sense, level = meaning(name), lone_level(block.text, draft.vocabulary)
    if level or fold(name) in ("physical", "mental"):
        return Section(was.sense if was.sense in RATED else "traits", [block], level.level if level else None)
    if not (sense or is_trait_group(name) or is_budget(block.text)):
        if fold(name) != fold(draft.name):
            draft.at.doubt(f"{excerpt(name)} is taken for a heading within {draft.name}")
        draft.note(", ".join(asides))
    elif sense and sense not in (*SECTIONS, "detail", "factors", "hidden"):
        draft.at.skip(block.text, "gives no value")
    elif remarks := [aside for aside in asides if not is_budget(f"({aside})") and sense != "factors"]:
        draft.note(f"{name}: {', '.join(remarks)}")
    sense = {"detail": "note", "hidden": "secret"}.get(sense or "", sense)
    return Section(sense if sense in SECTIONS else "traits", [block])


def _is_entry(section: Section, block: Block, ahead: list[Block], vocabulary: Vocabulary) -> bool:
    """Whether the block is one more gift, note or the like, whatever else its words could be."""
    held, pieces = section.holds(block), entries(block.text, vocabulary)
    if (sense := meaning(block.label)) or vocabulary.keyword(block.label):
        return sense == "detail" and held
    if block.kind == "prose":
        return held or section.sense == "note"
    traits = [trait for piece in pieces if (trait := rated_name(piece, vocabulary)) and trait.in_words]
    # `Dirt Poor` is a fault, but `Sword: Good` is not, and a power may have a level.
    plain = not held and not block.text.endswith(")") and section.sense != "note"
    after = rated_name(ahead[0].text, vocabulary) if ahead else None
    likely = traits and plain and (is_common_trait(traits[0].name) or (after and not after.marked))
    stats = len(traits) == len(pieces) > 0 and (traits[0].marked or len(traits) > 1 or likely)
    alike = all(rated_name(each.text, vocabulary) for each in section.blocks[1:][-1:])
    return not stats or (section.sense == "power" and (held or alike or not block.blanks))


def _read_statement(draft: SheetDraft, section: Section, block: Block) -> Section:
    """A block that says what it is: traits, or a label with its value."""
    sense, vocabulary, skills = meaning(block.label), draft.vocabulary, section.sense in RATED
    rated = [rated_name(piece, vocabulary) for piece in entries(block.value, vocabulary)]
    numbered = lone_level(block.value, vocabulary) and (skills or fold(block.label) == "power")
    more = sense not in SECTIONS and any(each and (each.in_words or sense != "odf") for each in rated[1:])
    if sense and not more and not (numbered and sense not in ("detail", "odf", "ddf", *RATED)):
        read_field(draft, block.label, block.value)
    elif not sense and rated and rated[0] and (is_trait_group(block.label) or (all(rated) and more)):
        read_traits(draft, block.value, skills=True)
        if not is_trait_group(block.label):
            draft.at.doubt(f"{excerpt(block.label)} is taken for a heading within {draft.name}")
    else:
        read_traits(draft, block.text, skills=skills, level=section.level)
    if sense in ("gift", "fault") and section.sense == GIFT_OR_FAULT and not labels.is_plural(block.label):
        section.blocks.append(block)
        return section
    if sense in (*RATED, *LISTS) and not section.holds(block) and not numbered:
        return Section(sense or "", [block])
    if section.holds(block) or sense in NOTES or (skills and sense not in TALLIES):
        section.blocks.append(block)
        return section
    return Section()
