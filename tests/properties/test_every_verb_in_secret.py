"""Each verb's own examples, played in secret, show the players nothing.

Random lines seldom get as far as a spell or a contest. This fails for a verb that it cannot play.
"""

from dataclasses import replace

import pytest

from fudge_rules.core.characters import Roster
from fudge_rules.core.prep.character_notes import CharacterNotes
from fudge_rules.core.projection import known_to
from fudge_rules.core.story.debts import Debts
from fudge_rules.core.time.notes import Session
from fudge_rules.engine.grammar import VERBS
from fudge_rules.systems.shamans.bonds import Bond, Bonds
from fudgetui.table.rulebook import RULEBOOK
from tests.generating import run_quickly
from tests.playing import Sitting
from tests.properties.test_secret_play import shown, told

# The table that the examples speak of.
TABLE = (
    "session The Ford",
    "pc Mira: Climbing Good, Herbs Good, Charm Good, Create Image Great, Heal Wounds Good, Glue Matter Good",
    "set Mira: Trigger Spell Good, Bind Spell Good, Dispel Magic Good, magic 9",
    "pc Kara: Sword Good, weapon Broadsword +3, item Rope, item gold x50, item rations x9",
    "set Kara: fudge points 9, ep 90",
    "pc Bob: Willpower Great, Spirit Walk Good, Banish Spirit Good, power Astral Projection",
    "pc Ayla: Totemic Channeling Good, totem Wolf",
    "pc Ana: Enhance Body Great, Diminish Body Great, Control Energy Great, talent 9",
    "pc Oach: PSI Great, Communicate Good, Phantasm Good, Power Bite Good",
    "pc Ulf: Shape-shifting Good",
    "pc Varg: fault Werewolf",
    "pc Yuki: gift Kitsune",
    "npc Orc: Axe Fair, Dodge Fair",
    "npc Wolf: Bite Good",
    "secret npc Spy: Knife Good",
    "spirit Gale: Power Fair",
    "spirit Imp: Power Fair, plane physical",
    "spirit Wraith: Power Fair, plane physical",
    "go to Saltmere",
    "thread Lights in the Marsh",
    "wound Kara Hurt",
    "effect Mira Blessed +1",
    "counter Alarm of=4",
)
FIGHT = ("fight Kara, Mira, Spy, Orc dice=+2,+1,0,-1",)
WON_A_ROUND = ("control Bob Gale dice=+2,0",)
DRAGON = ("cast Mira Create Image Fair maintain name=Dragon dice=0",)
# What must be played first, by the id of the verb.
BEFORE = {
    "advance.go_on": ("remind 1m the patrol", "advance 1h"),
    "unremind": ("remind 3h the patrol returns",),
    "unremind.unschedule": ("schedule every 1d: take Kara 1 gold",),
    **dict.fromkeys(("fight.join", "fight.leave", "fight.move", "fight.end_fight", "surrender"), FIGHT),
    **dict.fromkeys(("next.next_turn", "delay", "round.play_round", "turn.play_turn", "plan"), FIGHT),
    **dict.fromkeys(("engage", "engage.engage_enemy", "hold", "tactics.set_tactics"), FIGHT),
    **dict.fromkeys(("auto.play_out", "abandon"), ("control Bob Gale dice=-1,0",)),
    **dict.fromkeys(("claim", "press"), WON_A_ROUND),
    **dict.fromkeys(("drop", "dispel"), DRAGON),
    **dict.fromkeys(("return.return_to_body", "locate"), ("project Bob",)),
    **dict.fromkeys(("service", "dismiss", "paid"), ("bargain Bob Gale 2 owes=honey", "summon Bob Gale")),
    "locate.locate_body": ("project Bob", "effect Bob lost"),
    "wake": ("sleep Kara",),
    "back": ("away Kara",),
    "ungroup": ("group Scouts: Mira",),
    "unnote": ("note on Mira: owes the eel a bell",),
    "outcomes.reset_outcomes": ("outcomes Stumble: -3 to movement",),
    "reveal.reveal_subject": ("rename Saltmere to Old Town", "secret place Saltmere"),
    "settle": ("owe Kara 5 gold to Orc",),
    "penance.penance_done": ("penance Gale fast",),
    "order": ("possess Wraith Mira dice=+4,-4",),
    "atone": ("channel Ayla Claws dice=-4", "advance 1d"),
    "aspect.name_aspect": ("set Yuki: form human, aspects 1",),
    "fire": ("cast Mira Create Image Fair name=Alarm trigger=Fair dice=0,0",),
    "recharge": ("cast Mira Create Image Fair name=Spark bind=Wand charges=1 dice=0,0",),
    "unspell.tear_out": ("spell Fire Dart: Control Energy",),
    "revert": ("force shift Varg wolf auto dice=+3,+3,+3",),
    "doubt": ("psi Oach Phantasm vs Orc name=Hawk dice=+4,-4",),
    "draw": ("library starter",),
}
# These are there to change what the players see.
OPENING_UP = ("hide", "reveal")
# In place of the examples. After a longer journey the players would miss those who stayed behind.
LINES = {"go.go_to": ("go to Harrowmere", "go to Gallows Ford in 30s")}


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        with Sitting(tmp_path_factory.mktemp("examples") / "campaign") as gm:
            gm(*TABLE)
            yield gm


@pytest.fixture
def gm(table):
    start = table.table.history.head
    yield table
    if table.table.history.head != start:
        table(f"rewind {start}")


def seen(gm):
    return [*shown(gm), gm("previously for Kara").text]


def shared_part(before, after, line):
    """Lines that do only what is the same for everyone: the clock and the session."""
    if after.now > before.now:
        yield f"secret force advance {after.now - before.now}s"
    if after[Session].number > before[Session].number:
        yield "secret session Something else"
    elif after[Session] != before[Session]:
        yield line


PLAY = [verb for verb in RULEBOOK.added(VERBS) if not verb.plain and verb.name not in OPENING_UP]


# A house rule is the same for everyone, and is refused in secret.
MAY_BE_SECRET = [verb for verb in PLAY if verb.id != "rule.change_rule"]


@pytest.mark.parametrize("verb", MAY_BE_SECRET, ids=lambda verb: verb.id)
def test_played_in_secret_it_shows_the_players_nothing(gm, verb):
    if verb.id in BEFORE:
        gm(*BEFORE[verb.id])
    refusals, before, untouched = [], gm.game, seen(gm)
    for example in (lines := LINES.get(verb.id, verb.examples)):
        reply = run_quickly(gm.table, f"secret {example.removeprefix('secret ')}")
        if not reply.entry:
            assert not reply.crashed, example
            refusals.append(reply.text)
            continue
        assert not told(gm, reply), example
        with_it, shared = seen(gm), list(shared_part(before, gm.game, example))
        gm("undo", *shared)
        assert with_it == (seen(gm) if shared else untouched), example
        if shared:
            gm(f"undo {len(shared)}")
    assert len(refusals) < len(lines), refusals


# What the lines of BEFORE bring into being, in words that the table has nowhere else.
MADE = ("patrol", "Scouts", "eel", "Dragon", "honey", "Spark", "Wand", "Fire Dart", "Hawk", "fast", "5 gold")
FOLLOWING_UP = [verb for verb in PLAY if any(word in str(BEFORE.get(verb.id)) for word in MADE)]


@pytest.mark.parametrize("verb", FOLLOWING_UP, ids=lambda verb: verb.id)
def test_an_open_line_does_not_name_the_secret_that_it_follows_up(gm, verb):
    gm(*(f"secret {line}" for line in BEFORE[verb.id]))
    shown_now = [*told(gm, gm(verb.examples[0])), *seen(gm)]
    assert not [text for text in shown_now for word in MADE if word in text]


HIDDEN = "Orc, Gale, Imp, Wraith"
OF_THE_HIDDEN = [
    verb
    for verb in PLAY
    if verb.id not in BEFORE and any(name in verb.examples[0] for name in HIDDEN.split(", "))
]


def ties(gm):
    """Wounds and where a spirit is may show once they are revealed. Debts, pacts and notes may not."""
    game = known_to(gm.game, "players")
    bonds = (replace(each.bond, physical=False, helps=0) for each in game[Bonds].spirits)
    return game[Debts].owing, [bond for bond in bonds if bond != Bond()], game[CharacterNotes].notes


@pytest.mark.parametrize("verb", OF_THE_HIDDEN, ids=lambda verb: verb.id)
def test_revealing_someone_does_not_show_the_ties_that_they_made_while_hidden(gm, verb):
    before = ties(gm)
    gm(f"hide {HIDDEN}")
    run_quickly(gm.table, verb.examples[0])
    gm("reveal " + ", ".join(who.name for who in gm.game[Roster].characters if who.hidden))
    assert ties(gm) == before
