"""Where one character ends in a text and the next begins."""

import re
from dataclasses import dataclass, field

from fudge_rules.engine.text import fold
from fudgetui.sheets.draft import MAX_NAME, SheetDraft
from fudgetui.sheets.labels import LISTS, is_common_trait, is_trait_group, meaning
from fudgetui.sheets.layout import could_be_name, first_trait, has_stats, segments
from fudgetui.sheets.markup import BOLD, PLAIN, SourceLine
from fudgetui.sheets.phrases import entries, lone_level, masked
from fudgetui.sheets.vocabulary import Vocabulary

_AFTER_NAME = re.compile(r": | [-–—]+ |—|\t|   ")


@dataclass
class Block:
    """The lines of one character, as far as they have been read."""

    draft: SheetDraft
    title: SourceLine
    # Whether stats stood on the line of the name.
    inline: bool
    # How many things were unread before this block.
    unread_before: int
    lines: list[SourceLine]
    section: str | None = None
    # Whether the section's entries stand on lines of their own below its label.
    open: bool = False
    # The level of a heading such as `Good:`.
    level: int | None = None
    labels: set[str] = field(default_factory=set)

    def enter(self, section: str | None, *, below: bool = False, level: int | None = None) -> None:
        self.section, self.open, self.level = section, below, level


def label_key(label: str) -> str:
    return fold(label).partition("(")[0].strip()


def inline_name(block: Block | None, line: SourceLine, vocabulary: Vocabulary) -> tuple[str, str] | None:
    """The name and the stats of `Bandit -- Sword Good, Dodge Fair`, but not of `Riding: Pony: Great`."""
    if line.lead and line.text.startswith(line.lead):
        aside = re.match(r" ?\([^()]*+\)", line.text[len(line.lead) :])
        end = len(line.lead) + (aside.end() if aside else 0)
    elif joint := _AFTER_NAME.search(masked(line.text)):
        end = joint.start()
    else:
        return None
    name, rest = line.text[:end].strip(), line.text[end:].lstrip(" \t.:-–—")
    if not name or not rest or len(name) > MAX_NAME or is_common_trait(name) or lone_level(name, vocabulary):
        return None
    trait = None if line.lead else first_trait(name, vocabulary)
    if (trait and not trait.level_first) or not has_stats(SourceLine(line.number, rest), vocabulary):
        return None
    if block is None:
        return name, rest
    outdented = line.indent <= block.title.indent
    if block.inline and not block.open and outdented and not is_trait_group(name):
        return name, rest
    several = len(entries(rest, vocabulary)) > 1
    if not block.draft.has_stats and not block.open:
        # Below a title such as `Monsters`, unless it is the first trait of the character named there.
        return (name, rest) if not is_trait_group(name) and (several or line.lead) else None
    apart = line.gap and outdented and not is_trait_group(name)
    return (name, rest) if apart and (several or line.lead) else None


def is_name(block: Block | None, line: SourceLine, ahead: list[SourceLine], vocabulary: Vocabulary) -> bool:
    """Whether the line is the title of a new character. `ahead` is the next few lines."""
    if not could_be_name(line) or lone_level(line.text, vocabulary):
        return False
    if trait := first_trait(line.text, vocabulary):
        # `Great Wolf` is a name where one is due, unless the next line puts its level first too.
        following = first_trait(ahead[0].text, vocabulary) if ahead else None
        alike = block and line.rank == PLAIN and (not following or following.level_first)
        due = line.gap or (block and line.rank <= min(block.title.rank, BOLD))
        if alike or not due or not trait.level_first or re.search(r"[(:,]", line.text):
            return False
    if block is None:
        return True
    if not block.draft.has_stats:
        # What was taken for a name so far may have been the title of the page.
        heads_stats = line.gap and bool(ahead) and not ahead[0].gap and block.title.rank == PLAIN
        return not block.open and (line.rank < PLAIN or heads_stats)
    if line.bullet:
        return False
    if line.rank < PLAIN and line.rank <= block.title.rank:
        return True
    return _heads_fresh_stats(block, line, ahead, vocabulary)


def _heads_fresh_stats(
    block: Block, line: SourceLine, ahead: list[SourceLine], vocabulary: Vocabulary
) -> bool:
    """With no markup to go by, a name is known by what stands below it."""
    stats = next((later for later in ahead if has_stats(later, vocabulary)), None)
    if stats is None:
        return False
    between = ahead[: ahead.index(stats)]
    if between and (not line.gap or any(later.gap and could_be_name(later) for later in between)):
        return False
    label, value = segments(stats, vocabulary)[0]
    trait = None if label else first_trait(value, vocabulary)
    if label_key(label) in block.labels or (trait and fold(trait.name) in block.draft.traits):
        return True
    first_of_section = block.open and segments(block.lines[-1], vocabulary)[-1].value == ""
    if first_of_section or line.rank < PLAIN or line.indent > block.title.indent:
        return False
    if label:
        return line.gap and meaning(label) == "traits" and "traits" not in map(meaning, block.labels)
    return line.gap or (block.section in LISTS and not block.open)
