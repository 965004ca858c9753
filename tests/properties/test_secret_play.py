"""Secret play changes nothing that the players are shown.

What holds for the whole table is outside this: the clock, the session and the house rules.
Each seed plays a sample of the verbs at random. `test_every_verb_in_secret` plays them all.
"""

from dataclasses import replace
from itertools import chain
from random import Random

import pytest

from fudge_rules.core.characters import Roster
from fudge_rules.core.checks import Rolled
from fudge_rules.core.conditions import fallen
from fudge_rules.core.display.panes import view
from fudge_rules.core.display.sheet_view import sheet_view
from fudge_rules.core.naming import WHO
from fudge_rules.core.projection import known_to
from fudge_rules.core.time.notes import Session
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.game import HouseRules
from fudge_rules.engine.text import fold
from fudge_rules.engine.wording import Player
from fudgetui.audience import Readership
from tests.generating import NOT_PLAY, Generator, opening_lines, run_quickly
from tests.playing import Sitting

VERBS_SAMPLED = 25
# Each has something that a secret line could end.
GOING_ON = (
    "wound Mira Hurt",
    "wound Orc 1 Hurt",
    "effect Varg Blessed +1 for=9h",
    "effect Yuki Slowed -1",
    "fatigue Varg +2",
    "give Mira 20 gold",
    "counter Alarm of=6",
    "note on Mira: owes a bell",
    "summon Mira Gale for=9h",
)


def shown(gm):
    """The panes and each player's sheet, without the ids that no screen shows."""
    seen = view(gm.game, "players")
    rows = [(row.cells, row.tags, row.current, row.down) for pane in seen.rows.values() for row in pane]
    bouts = seen.plan and [replace(bout, who=(), against=()) for bout in seen.plan.bouts]
    panels = [(panel.title, panel.lines) for panel in seen.panels]
    party = [who.id for who in known_to(gm.game, "players")[Roster].characters if who.kind == "pc"]
    sheets = [sheet_view(known_to(gm.game, Player(who)), who) for who in party]
    details = [[(each.label, each.text) for each in sheet.details if each.text] for sheet in sheets]
    parts = (seen.session, seen.clock, seen.fight, bouts, *seen.coming, *rows, *panels, *chain(*details))
    return list(map(repr, parts))


def told(gm, reply):
    entry, players = gm.journal[reply.entry], Readership(gm.table.history, gm.game, "players")
    return [line.text for step in entry.steps for line in players.lines(entry, step)]


def for_everyone(game):
    return game.now, game[Session].number, game[Session].ended, game[HouseRules]


def verbs_of_play(language):
    return [verb for verb in language.verbs if not verb.plain and verb.area not in NOT_PLAY]


class Schemer(Generator):
    secret_chance = 1


class Candid(Generator):
    secret_chance = 0

    def _text(self, kind, scope):
        """Often a group, which takes in whoever is hidden among them."""
        if isinstance(kind, type(WHO)) and self._maybe(0.8):
            return self.random.choice(("party", "foes"))
        return super()._text(kind, scope)


def play_secretly(gm, schemer, verb, tries=4):
    """The line, if one was accepted and left the table's own things alone."""
    before = for_everyone(gm.game)
    for attempt in range(tries):
        line = schemer.line(gm.table.language, verb, force=attempt / 4 + 0.25)
        reply = run_quickly(gm.table, line)
        assert not reply.crashed, line
        if reply.entry and for_everyone(gm.game) == before:
            return line, reply
        if reply.entry:
            gm("undo")
    return None, None


@pytest.mark.parametrize("seed", range(2))
def test_no_verb_played_in_secret_changes_what_the_players_are_shown(gm, seed):
    gm(*opening_lines(gm.game), *GOING_ON, *["fight party, foes", "round"] * (seed % 2))
    schemer, candid, played = Schemer(seed), Candid(seed), set()
    verbs = [verb for verb in verbs_of_play(gm.table.language) if verb.name not in ("hide", "reveal")]
    for verb in schemer.random.sample(verbs, VERBS_SAMPLED):
        before = shown(gm)
        line, reply = play_secretly(gm, schemer, verb)
        if line:
            assert told(gm, reply) + shown(gm) == before, line
            played.add(verb.id)
            if schemer.random.random() < 0.7:
                gm("undo")
        run_quickly(gm.table, candid.line(gm.table.language, candid.random.choice(verbs)))
    assert len(played) > VERBS_SAMPLED / 3


def rolls(gm, reply):
    steps = gm.journal[reply.entry].steps
    events = (event for step in steps for event in gm.table.history.events(step))
    hidden = {who.id for who in gm.game[Roster].characters if who.hidden}
    seen = (each for each in events if isinstance(each, Rolled) and each.who not in hidden)
    return [(each.throw.who, each.result, each.against) for each in seen]


class Loaded(Random):
    """Every die of a line falls alike, so a hidden character's rolls do not shift anyone else's."""

    def __init__(self, seed):
        super().__init__()
        self.share = Random(seed).random()

    def random(self):
        return self.share


def run_with_dice(gm, line, seed):
    gm.table._random = Loaded(seed)
    return run_quickly(gm.table, line)


class Plotter(Schemer):
    """What it makes up is in no open line."""

    def name(self):
        return "Zq" + "".join(self.random.choices("bcdfg", k=6))

    text = name


# In secret these change what an open line means: a counter that is moved is secret from then on, a rest
# does its work, a hidden member of the party takes a share, and an old name no longer fits.
NOT_ONLY_ADDING = ("hide", "reveal", "count", "counter", "rest", "pc", "rename")
# Secrets that later open lines could count, copy or number.
PLOTS = (
    "secret give party 100 gold each",
    "secret take Mira 3 Rope",
    "secret award party ep=7 points=2",
    "secret set Varg: fault Zqcurse, Zqskill Great",
    "secret npc Orc x2",
    "secret npc Zqspy: Sword Good",
    "secret spirit Zqghost: Power Good",
    "secret effect Mira Zqmark for=2h",
    *["secret wound Yuki Scratch"] * 3,
    "secret set Mira: mana 40",
    "secret fatigue Mira +1",
    "secret set Varg: strain 1",
    "secret bargain Mira Gale 3",
)
PROBES = (
    "give Mira 1 gold",
    "use Mira Rope",
    "fudge Varg for=luck",
    "raise Mira Sword",
    "pc Twin like Varg",
    "npc Orc x2",
    "bargain Mira Gale 2",
    "service Gale",
    "roll foes Sword",
    "effect foes Muddy",
    "wound Yuki Scratch",
    "fatigue Mira +1",
    "rest party 3h",
)


@pytest.mark.parametrize("seed", range(2))
def test_open_lines_read_the_same_with_secret_play_between_them(gm, tmp_path, seed):
    plotter, candid, compared = Plotter(seed), Candid(seed), 0
    with Sitting(tmp_path / "without") as plain:
        for table in (gm, plain):
            table(*opening_lines(gm.game), *GOING_ON)
        gm(*PLOTS)
        verbs = verbs_of_play(gm.table.language)
        adding = [verb for verb in verbs if verb.name not in NOT_ONLY_ADDING]
        # These tell the players what a foe’s sheet, or a character, has come to.
        in_the_open = [verb for verb in verbs if verb.name not in ("pc", "reveal")]
        for number, verb in enumerate([*PROBES, *candid.random.sample(in_the_open, VERBS_SAMPLED)]):
            tries = 0 if verb in PROBES else 2
            line, reply = play_secretly(gm, plotter, plotter.random.choice(adding), tries)
            if line and not (only_adds(gm, reply) and footing(gm) == footing(plain)):
                gm("undo")
            line = verb if verb in PROBES else candid.line(plain.table.language, verb, force=0.5)
            without, among = (run_with_dice(table, line, number) for table in (plain, gm))
            assert not among.crashed, line
            if without.entry and among.entry and outcome(plain, without) == outcome(gm, among):
                compared += 1
                assert told(gm, among) + shown(gm) == told(plain, without) + shown(plain), line
                continue
            assert verb not in PROBES, line
            for table, reply in ((plain, without), (gm, among)):
                if reply.entry:
                    table("undo")
    assert compared > len(PROBES) + VERBS_SAMPLED / 5


def only_adds(gm, reply):
    """What a secret line ends, the players notice sooner or later."""
    events = (event["event"] for step in gm.journal[reply.entry].steps for event in step.events)
    return "unnoticed" not in events


def footing(gm):
    """Whether there is a fight, and who is here and able to act."""
    seen = (who for who in gm.game[Roster].characters if not who.hidden)
    here = [(who.as_known.name, who.away, bool(fallen(gm.game, who))) for who in seen]
    turn = gm.game[Roster].by_id.get(gm.game[Fight].turn)
    return gm.game.now, gm.game[Fight].rounds_fought, turn and turn.as_known.name, here


def outcome(gm, reply):
    """What a secret may rightly change, as when a curse makes a roll fail."""
    steps, seen = gm.journal[reply.entry].steps, known_to(gm.game, "players")[Roster].by_name
    # A line that can only be told by naming the hidden is held back whole.
    played = [(step.command.form, step.secret, {*map(fold, step.who)} & seen.keys()) for step in steps]
    return played, rolls(gm, reply), footing(gm)
