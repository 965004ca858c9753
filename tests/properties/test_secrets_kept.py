"""No secret reaches the players, whatever is played."""

import re
from dataclasses import dataclass, field

import pytest

from fudge_rules.core.characters import Roster
from fudge_rules.core.display.panes import view
from fudge_rules.core.time.notes import Session
from fudgetui.recap.formats import FORMATS
from fudgetui.recap.selection import Selection
from fudgetui.ui.transcript import Transcript
from tests.generating import Generator, generated_play

# Lines that the generator would seldom come upon by itself.
TWISTS = (
    "hide {who}",
    "hide {who}",
    "reveal {who}",
    "reveal {who}",
    "rename {who} to {new}",
    "rename {who} to {new}",
    "secret rename {who} to {new}",
    "remove {late}",
    "npc {new}: Sword Good",
    "secret npc {new}: Sword Good",
    "secret spirit {new}: Power Fair",
    "note {who} waits",
    "session {who} returns",
    'effect {late} "{who} venom" -1 for=2h',
    "give {who} 2 {new}",
    'bargain {who} {late} owes="{new}"',
    "fight end",
    "undo",
    "amend secret note {new}",
)


class Plotter(Generator):
    """Every name and text that it makes up is a new marker word, and many of its lines are secret."""

    secret_chance = 0.3
    last = None

    def verb(self, language):
        """Often the last verb or one declared beside it, so that open play follows up a secret."""
        if self.last and self._maybe(0.4):
            beside = [verb for verb in language.verbs if verb.run.__module__ == self.last.run.__module__]
            self.last = self.random.choice([self.last, *beside])
        else:
            self.last = super().verb(language)
        return self.last

    def name(self):
        return f"Zq{self.random.randrange(10**9)}x"

    text = name

    def line(self, language, verb=None, force=0.1):
        names = [who.name for who in language.game[Roster].characters]
        if plain := [name for name in names if not markers(name)]:
            return f"rename {plain[0]} to {self.name()}"
        if names and self._maybe(0.08):
            who, late = self.random.choice(names), self.random.choice(names[-3:])
            return self.random.choice(TWISTS).format(who=who, late=late, new=self.name())
        return super().line(language, verb, force)


def markers(text):
    return set(re.findall(r"zq[0-9]+x", text.lower()))


@dataclass
class Person:
    name: set
    hidden: bool
    # The markers that the players may know whenever this person is not hidden.
    known: set = field(default_factory=set)
    disguised: bool = False


def told_markers(gm):
    """Those that the players may read, worked out from the stored play without the code under test."""
    people, names, typed_openly = {}, set(), set()
    for step in gm.table.history.steps(len(gm.journal)):
        secret = "secret" in step.line.split()
        typed_openly |= set() if secret else markers(step.line)
        for event in step.events:
            name = markers(event.get("name", ""))
            if event["event"] == "character-added":
                # A sheet that was written in secret shows once its owner is revealed.
                people[event["who"]] = Person(
                    name, event.get("hidden", False), markers(step.line) - names - name
                )
                names |= name
            elif event["event"] == "character-changed":
                person = people[event["who"]]
                person.hidden = event.get("hidden", person.hidden)
                if "name" in event:
                    person.known |= set() if person.hidden or person.disguised else person.name
                    person.name, person.disguised = name, secret and (person.disguised or not person.hidden)
                    names |= name
    seen = [person for person in people.values() if not person.hidden]
    told = (person.known | (set() if person.disguised else person.name) for person in seen)
    return (typed_openly - names).union(*told)


def watched(gm):
    """What `watch` draws: the header, panes and panels, and the log."""
    yield repr(view(gm.game, "players"))
    log = Transcript(gm.table.log, gm.game, len(gm.journal), "players")
    yield from (row.plain for number in log.after(0) for row in log.rows(number, 2000, ""))


def exported(gm):
    for session in (None, 1, gm.game[Session].number):
        for name in FORMATS.keys() - {"script"}:
            selection = Selection(gm.table.history, session, "players")
            yield FORMATS[name].file_name(selection)
            yield from FORMATS[name].write(selection)


def leaks(gm, texts):
    told = told_markers(gm)
    return [(marker, text) for text in texts for marker in markers(text) - told]


@pytest.mark.parametrize("seed", range(2))
def test_no_marker_of_a_secret_or_a_hidden_name_reaches_the_players(gm, seed):
    shown, kept = set(), set()
    for count, (line, reply) in enumerate(generated_play(gm.table, seed, 250, Plotter)):
        assert not reply.crashed, line
        if count % 20 == 0:
            for_players = [*watched(gm)]
            assert not leaks(gm, for_players)
            shown |= markers("".join(for_players))
            kept |= markers(repr(gm.game.state)) - told_markers(gm)
    assert not leaks(gm, [*watched(gm), *exported(gm)])
    # The property is not met by telling nothing, or by having nothing to keep.
    assert shown and kept
