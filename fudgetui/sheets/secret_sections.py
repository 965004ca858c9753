"""How far a mark of secrecy reaches, when it is a heading or stands on a line of its own."""

import re

from fudge_rules.engine.text import fold
from fudgetui.language.marks import speaks_of_secrecy
from fudgetui.sheets.labels import SECTIONS, meaning
from fudgetui.sheets.secret_marks import CAST, NOBODY, is_only_a_mark, says_nothing_else
from fudgetui.sheets.sheet import BOLD, PLAIN, TALLIES, Block

# `Player notes` speaks of the players, but keeps nothing from them.
_FOR_THE_PLAYERS = re.compile(r"\b(?:players?|pcs)\b", re.IGNORECASE)


def stands_alone(block: Block) -> bool:
    """Whether it is a line with a mark and nothing more. A bullet or a label that is answered `no` is not."""
    is_denied = fold(block.value) in NOBODY
    # A mark in brackets has been taken out already.
    is_a_mark = says_nothing_else(block.text) or (block.secret and not block.text)
    return block.kind != "start" and not (block.bullet or is_denied) and is_a_mark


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
        is_titled_so = speaks_of_secrecy(_FOR_THE_PLAYERS.sub("", block.text)) or stands_alone(block)
        return block.secret or sense in ("secret", "hidden") or is_titled_so
    if is_only_a_mark(block.text) or stands_alone(block):
        return True
    noted = sense == "secret" or (sense == "hidden" and " " in block.value)
    return block.kind == "pair" and (noted or (block.secret and sense in SECTIONS))


def ends_secrets(first: Block, following: Block, block: Block) -> bool:
    """A lone mark that the block `following` it would end has nothing of its own, so it takes the rest."""
    return _ends(first, block) and not (stands_alone(first) and _ends(first, following))


def _ends(first: Block, block: Block) -> bool:
    """Only a heading or a label such as `Skills:` does, and none that is under the first."""
    rank = first.rank if first.kind == "heading" else PLAIN
    under = block.rank > rank or block.indent > first.indent or (block.bullet and not first.bullet)
    # `Weakness: garlic` straight after `GM notes:` is likely one of those notes.
    runs_on = meaning(first.label) == "secret" and fold(block.label) == "weakness" and not block.blanks
    labelled = meaning(block.label) in (*SECTIONS, *TALLIES) and not runs_on
    return not under and (labelled or (block.kind == "heading" and block.rank <= BOLD))
