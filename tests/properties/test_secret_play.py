"""Secret play changes nothing that the players are shown.

What holds for the whole table is outside this: the clock, the session's number and the house rules.
"""

import pytest

from fudge_rules.core.characters import Roster
from fudge_rules.core.display.panes import view
from fudge_rules.core.display.sheet_view import sheet_view
from fudge_rules.core.projection import known_to
from fudge_rules.core.time.notes import Session
from fudge_rules.engine.game import HouseRules
from fudge_rules.engine.wording import Player
from fudgetui.audience import Readership
from tests.generating import NOT_PLAY, Generator, opening_lines

TRIES = 12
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
    bouts = [(bout.left, bout.sign, bout.right, bout.done) for bout in seen.plan.bouts] if seen.plan else None
    panels = [(panel.title, panel.lines) for panel in seen.panels]
    party = [who.id for who in known_to(gm.game, "players")[Roster].characters if who.kind == "pc"]
    sheets = [sheet_view(known_to(gm.game, Player(who)), who) for who in party]
    details = [[(each.label, each.text) for each in sheet.details if each.text] for sheet in sheets]
    return [seen.session, seen.clock, seen.fight, bouts, seen.coming, *rows, *panels, *details]


def told(gm, reply):
    entry, players = gm.journal[reply.entry], Readership(gm.table.history, gm.game, "players")
    return [line.text for step in entry.steps for line in players.lines(entry, step)]


def for_everyone(game):
    return game.now, game[Session].number, game[HouseRules]


def verbs_of_play(language):
    return [verb for verb in language.verbs if not verb.plain and verb.area not in NOT_PLAY]


class Schemer(Generator):
    secret_chance = 1


class Candid(Generator):
    secret_chance = 0


def play_secretly(gm, schemer, verb):
    """The line, if one was accepted and left the table's own things alone."""
    before = for_everyone(gm.game)
    for tries in range(TRIES):
        line = schemer.line(gm.table.language, verb, force=tries / 4)
        reply = gm.table.run(line)
        assert not reply.crashed, line
        if reply.entry and for_everyone(gm.game) == before:
            return line, reply
        if reply.entry:
            gm("undo")
    return None, None


@pytest.mark.parametrize("seed", range(int(__import__("os").environ.get("SEEDS", 2))))
def test_no_verb_played_in_secret_changes_what_the_players_are_shown(gm, seed):
    gm(*opening_lines(gm.game), *GOING_ON, *["fight party, foes", "round"] * (seed % 2))
    schemer, candid, played = Schemer(seed), Candid(seed), set()
    verbs = [verb for verb in verbs_of_play(gm.table.language) if verb.name not in ("hide", "reveal")]
    schemer.random.shuffle(verbs)
    bad = []
    for verb in verbs:
        before = shown(gm)
        line, reply = play_secretly(gm, schemer, verb)
        if line:
            if told(gm, reply) or shown(gm) != before:
                now = shown(gm)
                bad.append(
                    f"{line}\n   - {[x for x in before if x not in now]}\n   + {[x for x in now if x not in before]}"
                )
            played.add(verb.id)
            if schemer.random.random() < 0.7:
                gm("undo")
        gm.table.run(candid.line(gm.table.language, candid.random.choice(verbs)))
    open("/tmp/secrets_bad.txt", "a").write("".join(b + "\n" for b in bad))
    assert not bad
    assert len(played) > len(verbs) / 2
