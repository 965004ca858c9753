"""Hurried lines beside their full forms.

In a .phrases file, a plain line sets the table, and `@NAME` selects a row. The others are tried and undone:

    HURRIED => FULL       both are accepted, with the same wording and facts
    HURRIED -> FULL       it is refused, and its first offer does what FULL does
    HURRIED ~> FULL       it may be refused, but is never misread
    HURRIED => refused    it is refused; `refused ~ TEXT` also wants TEXT in the reason
    HURRIED !> PATTERN    it is refused, and no offer starts with PATTERN, a regular expression
"""

import os
import re
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.words import Phrase
from fudgetui.language.trial import try_out

STRAY = "zzyx"
ARROW = re.compile(r"(.+) ([-=~!]>) (.+)")
FILES = sorted((Path(__file__).parent / "phrases").glob("*.phrases"))
each_file = pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)


def phrases(gm, file):
    """Each hurried line with its arrow, its full form and the selected row, once the table is set for it."""
    selected = None
    for line in map(str.strip, file.read_text(encoding="utf-8").splitlines()):
        if not line or line.startswith("#"):
            continue
        if found := ARROW.fullmatch(line):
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


def accepted(gm, line, selected=None):
    """The command, if the line would be run. This is far quicker than running it."""
    with suppress(Refusal):
        command = gm.table.language.parse(line, gm.table._subjects(selected))
        try_out(gm.game, command)
        return command.verb, command.args, command.common
    return None


def fault(gm, hurried, arrow, full, selected):
    if arrow == "!>":
        return [offer for offer in gm.offered(hurried, selected) if re.match(full, offer)]
    command = accepted(gm, hurried, selected)
    if command is None and (full == "refused" or arrow == "~>"):
        return None
    if command and arrow != "->" and command == accepted(gm, full):
        return None
    reply, outcome = attempt(gm, hurried, selected)
    if not all(accepted(gm, offer, selected) for offer in reply.offers):
        return f"one of its offers is refused: {reply.offers}"
    if full.startswith("refused"):
        return reply.text if reply.ok or full.partition("~")[2].strip() not in reply.text else None
    wanted, its_outcome = attempt(gm, full)
    if arrow == "->":
        first = [attempt(gm, offer, selected)[1] for offer in reply.offers[:1]]
        return None if wanted.ok and first == [its_outcome] else f"{reply.text!r} {reply.offers}"
    return None if wanted.ok and outcome == its_outcome else f"{reply.text!r}, not {wanted.text!r}"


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
        hurried: fault(gm, hurried, arrow, full, selected)
        or (arrow == "=>" and not full.startswith("refused") and changed_by_a_stray_word(gm, hurried))
        for hurried, arrow, full, selected in phrases(gm, file)
    }
    assert faults
    assert not (wrong := [f"{line}: {why}" for line, why in faults.items() if why]), "\n".join(wrong)


def test_as_many_lines_must_be_refused_as_must_work():
    found = [each for file in FILES for each in ARROW.findall(file.read_text(encoding="utf-8"))]
    refused = sum(arrow in ("->", "!>") or full.startswith("refused") for _, arrow, full in found)
    assert refused >= sum(arrow == "=>" and not full.startswith("refused") for _, arrow, full in found)


@each_file
def test_every_prefix_of_every_phrase_is_completed(gm, file):
    """Trying them all takes minutes, so most files give one of each unless FUDGETUI_THOROUGH is set."""
    every = file.stem in ("table", "fight") or "FUDGETUI_THOROUGH" in os.environ
    tried = set()
    for hurried, _, _, selected in phrases(gm, file):
        prefixes = [hurried[:end] for end in range(1, len(hurried) + 1)]
        for begun in {*(prefixes if every else [Random(hurried).choice(prefixes)])} - tried:
            tried.add(begun)
            assert all(0 <= offer.start <= len(begun) for offer in gm.table.complete(begun, selected).offers)
    assert tried
