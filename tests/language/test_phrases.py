"""Hurried lines beside their full forms.

In a .phrases file, a plain line sets the table, and `@NAME` selects a row. The others are tried and undone:

    HURRIED => FULL       both are accepted, with the same wording and facts
    HURRIED => refused    it is refused; `refused ~ TEXT` also wants TEXT in the reason
"""

import re
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.words import Phrase
from fudgetui.language.sentences.phrasebook import LAST_SAYINGS, SAYINGS, WORD_CLASSES
from fudgetui.language.sentences.slots import SLOTS

STRAY = "zzyx"
FILES = sorted((Path(__file__).parent / "phrases").glob("*.phrases"))


def attempt(gm, line, selected=None):
    gm.table._random.seed(0)
    reply = gm.table.run(line, selected)
    assert not reply.crashed, f"{line}: {reply.text}"
    outcome = (reply.ok, reply.text, reply.facts, gm.game.state)
    if reply.entry:
        gm("undo")
    return reply, outcome


def fault(gm, hurried, full, selected):
    reply, outcome = attempt(gm, hurried, selected)
    if not full.startswith("refused"):
        wanted, its_outcome = attempt(gm, full)
        return None if wanted.ok and outcome == its_outcome else f"{reply.text!r}, not {wanted.text!r}"
    if reply.ok or full.partition("~")[2].strip() not in reply.text:
        return reply.text
    if reply.offer and not attempt(gm, reply.offer, selected)[0].ok:
        return f"it offers {reply.offer!r}, which is refused"
    return None


def changed_by_a_stray_word(gm, hurried):
    """The line with a word put in that changes what it does, and that is in none of its arguments."""
    language = gm.table.language
    with suppress(Refusal):
        command = language.parse(hurried, explain=False)
        at = Random(hurried).choice(Phrase.of(hurried).tokens).end
        strayed = f"{hurried[:at]} {STRAY} {hurried[at:]}"
        other = language.parse(strayed, explain=False)
        if other != command and not other.verb.plain and STRAY not in repr(other.args):
            return strayed
    return None


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_a_hurried_line_does_what_its_full_form_does(gm, file):
    faults, selected = {}, None
    for line in map(str.strip, file.read_text(encoding="utf-8").splitlines()):
        hurried, arrow, full = map(str.strip, line.partition(" => "))
        if arrow:
            faults[line] = fault(gm, hurried, full, selected) or changed_by_a_stray_word(gm, hurried)
        elif line.startswith("@"):
            selected = line[1:] or None
        elif line and not line.startswith("#"):
            gm(line)
    assert faults
    assert not (wrong := [f"{line}: {why}" for line, why in faults.items() if why]), "\n".join(wrong)


def test_the_phrasebook_uses_every_slot_and_class_and_no_others():
    used = set()
    for line, shapes in (*SAYINGS, *LAST_SAYINGS):
        steps = set(re.findall(r"[A-Z]+(?::[a-z]+)?|<[a-z]+>", " ".join(shapes)))
        assert set(re.findall(r"[A-Z]+(?![a-z])", line.replace("4dF", ""))) <= {
            s.split(":")[0] for s in steps
        }, line
        used |= steps
    assert used == {*SLOTS, *WORD_CLASSES}
