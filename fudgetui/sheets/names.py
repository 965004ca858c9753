"""The signs that a character starts in running text. Without one, the last character goes on."""

import re
from collections.abc import Sequence
from itertools import islice

from fudge_rules.engine.text import fold
from fudgetui.sheets.draft import MAX_NAME, SheetDraft
from fudgetui.sheets.gear import has_factor
from fudgetui.sheets.labels import is_budget, is_common_trait, is_trait_group, meaning
from fudgetui.sheets.phrases import entries, first_trait, lone_level, masked, peel
from fudgetui.sheets.sheet import BOLD, PLAIN, Block
from fudgetui.sheets.vocabulary import Vocabulary

_NAME_END = re.compile(r", | [-–—]+ |—|: |\t| [(\[]")
UNSURE = "only the layout suggests that a new character starts here"


def split_title(text: str) -> tuple[str, str]:
    """A name, and what follows it: `Tove Reed, Marsh Shaman`."""
    text = text.rstrip(":")
    end = _NAME_END.search(text)
    if not end or text.startswith('"'):
        return text, ""
    rest = text[end.start() :].lstrip(",:-–— \t")
    body, asides = peel(rest)
    return text[: end.start()].strip(), rest if body else ", ".join(asides)


def traits_in(block: Block, vocabulary: Vocabulary) -> set[str]:
    sense = meaning(block.label)
    if block.kind not in ("pair", "item") or sense not in (None, "attributes", "traits", "detail"):
        return set()
    listed = sense in ("attributes", "traits") and not lone_level(block.value, vocabulary)
    traits = (
        first_trait(piece, vocabulary) for piece in entries(block.value if listed else block.text, vocabulary)
    )
    return {fold(trait.name) for trait in traits if trait}


def has_stats(block: Block, vocabulary: Vocabulary) -> bool:
    known = meaning(block.label) not in (None, "note", "secret", "detail") or vocabulary.keyword(block.label)
    return bool(known or traits_in(block, vocabulary))


def could_be_name(block: Block, vocabulary: Vocabulary) -> bool:
    """Whether the whole block could be a name, with whatever describes the character after it."""
    text = block.text.rstrip(":")
    name, rest = split_title(text)
    if block.kind not in ("heading", "item", "pair", "prose") or not any(letter.isalpha() for letter in name):
        return False
    if len(name) > MAX_NAME or meaning(block.label) or is_trait_group(name) or lone_level(name, vocabulary):
        return False
    trait = first_trait(text, vocabulary)
    if has_factor(text) or text.endswith(";") or (is_budget(text) and block.rank >= BOLD):
        return False
    if trait and (trait.marked or not trait.level_first or "(" in masked(text) or trait.asides):
        return False
    if block.kind == "heading" and block.rank < PLAIN:
        return True
    ended = re.search(r"(?<!\b[JS]r)(?<!\b[A-Z])[.!?,]$", text)
    return not ended and len(name.split()) <= 6 and ": " not in masked(text) and len(rest) < 2 * MAX_NAME


def leads_stats(block: Block, vocabulary: Vocabulary) -> bool:
    """Whether a pair is a name and its stats, as `Bandit -- Sword Good` is and `Riding: Pony` is not."""
    label, value = block.label, block.value
    if block.kind != "pair" or len(label) > MAX_NAME or meaning(label) or vocabulary.keyword(label):
        return False
    if is_common_trait(label) or is_trait_group(label) or lone_level(label, vocabulary):
        return False
    own, first = first_trait(label, vocabulary), first_trait(value, vocabulary)
    if (own and not own.level_first and block.rank == PLAIN) or lone_level(
        entries(value, vocabulary)[0], vocabulary
    ):
        return False
    return bool(first and (first.in_words or "(" not in value)) or meaning(value.partition(" ")[0]) == "scale"


def sign_of_another(
    draft: SheetDraft, own: Sequence[Block], block: Block, ahead: Sequence[Block], *, in_list: bool
) -> str | None:
    """None if the character goes on. Otherwise the doubt about the new one, which is empty if there is none.

    `own` is the character's blocks so far, from the title on.
    """
    vocabulary, title = draft.vocabulary, own[0]
    if leads_stats(block, vocabulary):
        pieces = entries(block.value, vocabulary)
        first = first_trait(block.value, vocabulary)
        plain = len(pieces) > 1 or block.rank < PLAIN
        if in_list or block.indent > title.indent or not (plain or (first and not first.marked)):
            return None
        repeats = any((t := first_trait(p, vocabulary)) and fold(t.name) in draft.trait_names for p in pieces)
        if title.value or (plain and repeats):
            return ""
        return UNSURE if plain and (not draft.has_stats or (block.blanks and not _opening(own))) else None
    if not could_be_name(block, vocabulary):
        return None
    below = _below(block, ahead, vocabulary)
    stats = next((each for each in below if has_stats(each, vocabulary)), None)
    apart = bool(block.blanks and ahead and ahead[0].blanks < block.blanks)
    if not draft.has_stats:
        # What was taken for a name so far may have been the title of the page.
        retitled = block.rank < PLAIN or (
            apart and title.rank == PLAIN and not first_trait(block.text, vocabulary)
        )
        return "" if retitled and stats and title.kind != "title" and not _opening(own) else None
    if stats is None:
        return None
    repeats = any(draft.trait_names & traits_in(each, vocabulary) for each in below)
    restarts = meaning(stats.label) is not None and fold(peel(stats.label)[0]) == _opening(own)
    if block.rank < PLAIN and block.rank <= title.rank:
        return "" if repeats or restarts or title.rank < BOLD else UNSURE
    if first_trait(block.text, vocabulary) and not apart:
        return None
    if (repeats or restarts) and block.indent <= title.indent and block.bullet == title.bullet:
        return "" if apart or not in_list else UNSURE
    # Like the last name, it stands apart with traits right below it.
    alike = apart and stats is ahead[0] and (block.rank, block.indent) == (title.rank, title.indent)
    fresh = not _opening(own) or meaning(stats.label) in ("attributes", "traits")
    first, second = first_trait(block.text, vocabulary), first_trait(stats.text, vocabulary)
    listed = first and second and second.level_first
    return (
        UNSURE
        if alike and fresh and not listed and block.kind == own[0].kind.replace("title", "item")
        else None
    )


def _opening(own: Sequence[Block]) -> str:
    """The first heading of traits on a sheet."""
    labels = (each.label for each in own[1:] if meaning(each.label) in ("attributes", "traits"))
    return fold(peel(next(labels, ""))[0])


def _below(block: Block, ahead: Sequence[Block], vocabulary: Vocabulary) -> list[Block]:
    """The blocks up to the next that could be a name, other than a line of description right below this."""
    for index, each in enumerate(ahead):
        describes = index == 0 and each.blanks < block.blanks
        lesser = block.rank < each.rank
        if each.kind in ("title", "start") or (
            could_be_name(each, vocabulary)
            and not describes
            and not lesser
            and (not first_trait(each.text, vocabulary) or each.blanks or each.rank < PLAIN)
        ):
            return list(islice(ahead, index))
    return list(ahead)
