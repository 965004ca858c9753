"""Hurried lines beside their full forms.

In a .phrases file, a plain line sets the table, and `@NAME` selects a row. The others are tried and undone:

    HURRIED => FULL       both are accepted, with the same wording and facts
    HURRIED -> FULL       it is refused, and its first offer does what FULL does
    HURRIED ~> FULL       it may be refused, but is never misread
    HURRIED => refused    it is refused; `refused ~ TEXT` also wants TEXT in the reason
"""

import re
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.words import Phrase

STRAY = "zzyx"
FILES = sorted((Path(__file__).parent / "phrases").glob("*.phrases"))
each_file = pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)


def phrases(gm, file):
    """Each hurried line with its arrow, its full form and the selected row, once the table is set for it."""
    selected = None
    for line in map(str.strip, file.read_text(encoding="utf-8").splitlines()):
        if not line or line.startswith("#"):
            continue
        if found := re.fullmatch(r"(.+) ([-=~]>) (.+)", line):
            yield *found.groups(), selected
        elif line.startswith("@"):
            selected = line[1:] or None
        else:
            gm(line)


def attempt(gm, line, selected=None):
    gm.table._random.seed(0)
    reply = gm.table.run(line, selected)
    assert not reply.crashed, f"{line}: {reply.text}"
    outcome = (reply.ok, reply.text, reply.facts, gm.game.state)
    if reply.entry:
        gm("undo")
    return reply, outcome


def fault(gm, hurried, arrow, full, selected):
    reply, outcome = attempt(gm, hurried, selected)
    # An offer of `undo` could not itself be undone here.
    offered = [attempt(gm, offer, selected)[1] for offer in reply.offers if not offer.startswith("undo")]
    if not all(ok for ok, *_ in offered):
        return f"one of its offers is refused: {reply.offers}"
    if full.startswith("refused"):
        return reply.text if reply.ok or full.partition("~")[2].strip() not in reply.text else None
    wanted, its_outcome = attempt(gm, full)
    if arrow == "->":
        return None if wanted.ok and offered[:1] == [its_outcome] else f"{reply.text!r} {reply.offers}"
    right = outcome == its_outcome or (arrow == "~>" and not reply.ok)
    return None if wanted.ok and right else f"{reply.text!r}, not {wanted.text!r}"


def changed_by_a_stray_word(gm, hurried):
    """The line with a word put in that is accepted, though the word is in none of its arguments."""
    language = gm.table.language
    with suppress(Refusal):
        at = Random(hurried).choice(Phrase.of(hurried).tokens).end
        strayed = f"{hurried[:at]} {STRAY} {hurried[at:]}"
        if STRAY not in repr(language.parse(strayed).args):
            return strayed
    return None


@each_file
def test_a_hurried_line_does_what_its_full_form_does(gm, file):
    faults = {
        hurried: fault(gm, hurried, *rest) or changed_by_a_stray_word(gm, hurried)
        for hurried, *rest in phrases(gm, file)
    }
    assert faults
    assert not (wrong := [f"{line}: {why}" for line, why in faults.items() if why]), "\n".join(wrong)


@each_file
def test_every_prefix_of_every_phrase_is_completed(gm, file):
    for hurried, _, _, selected in phrases(gm, file):
        for end in range(1, len(hurried) + 1):
            offers = gm.table.complete(hurried[:end], selected).offers
            assert all(0 <= offer.start <= end for offer in offers), hurried[:end]
