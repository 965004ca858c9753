"""Secrets that a later open line, a reveal or a near miss of a name could give away."""

import pytest

from fudge_rules.core.characters import Roster
from fudge_rules.core.projection import known_to
from fudgetui.recap.formats import FORMATS
from fudgetui.recap.selection import Selection
from tests.properties.test_secret_play import shown

DISGUISE = "npc Beggar; secret rename Beggar to Aldric"
MAGES = "set Bo: Enhance Body Great, talent 2; secret npc Vex: Enhance Body Great, talent 2"
NECROMANCER = "secret set Bo: Necromancy Great; cast Bo Necromancy Fair maintain dice=0"
TIGER = "npc Mage: PSI Great, Phantasm Great; secret psi Mage Phantasm vs Ann name=Tiger dice=+2,0"
WOLF = "set Pell: Shape-shifting Good; secret shift Pell wolf auto dice=+2,+4"
# Lines, and what the players must not get.
CASES = [
    (f"{DISGUISE}; note a portrait of Aldric hangs here", "portrait"),
    (f"{DISGUISE}; thread The Lost Aldric: find him", "Lost"),
    (f"{DISGUISE}; remind 1m wolves; go to Tomb of Aldric in 1h; advance", "Tomb"),
    (f"{DISGUISE}; effect Ann Mark of Aldric for=1h; advance 2h", "Mark"),
    (f"{NECROMANCER}; effect Bo Wet; drop Bo Necromancy", "Necromancy"),
    ("secret npc Vex; owe Pell blackmail to Vex; reveal Vex", "blackmail"),
    ("secret spirit Imp: master Pell, services 2; reveal Imp", "services"),
    ("secret spirit Imp: taboo no iron; reveal Imp", "no iron"),
    ("secret spirit Imp: plane physical; possess Imp Pell dice=+4,-3; reveal Imp", "possess"),
    ("set Ann: weapon Sword +1; secret set Ann: weapon Sword +5; give Ann Sword to Bo", "+5"),
    ("secret npc Hob: fault Vampire, note vampire lord; reveal Hob; set Hob: kind pc", "ampire"),
    (f"{MAGES}; weave Vex Might on Vex dice=0; weave Bo Might on Bo dice=0", "Might 2"),
    (
        f"{WOLF}; revert Pell auto dice=+4,+4",
        "form",
    ),
    ("note he lurks; secret npc Vex; amend 4 note Vex lurks", "Vex"),
    ("note it is near; secret place Lair; amend 4 note the Lair is near", "Lair"),
    (f"{TIGER}; reveal Tiger; doubt Ann dice=-3", "Legendary"),
    ("npc Orc; secret set Pell: side foes; fight", "Pell:"),
    ("secret group Cabal: Pell; ungroup Cabal", "Cabal"),
    ("secret spell Doom: Enhance Body; unspell Doom", "Doom"),
    ("secret npc Morcant; note Morcnat did it; note Morc did it; note Morcan did it", "did it"),
    ("secret thread Ysmay's Claim; note Ysmay is behind it", "Ysmay"),
]


@pytest.fixture(autouse=True)
def table(gm):
    gm("pc Ann", "pc Bo", "person Pell")


def everything(gm):
    selection = Selection(gm.table.history, None, "players")
    exports = (text for name in ("md", "short", "csv") for text in FORMATS[name].write(selection))
    sheets = repr(known_to(gm.game, "players")[Roster])
    return "\n".join([gm.players_see(), *shown(gm), gm("previously for Bo").text, sheets, *exports])


@pytest.mark.parametrize(("lines", "secret"), CASES, ids=[lines[-50:] for lines, _ in CASES])
def test_it_does_not_reach_the_players(gm, lines, secret):
    before = everything(gm).count(secret)
    gm(*lines.split("; "))
    assert everything(gm).count(secret) <= before


def test_the_rules_own_lines_use_the_name_that_the_players_know(gm):
    gm(*DISGUISE.split("; "), "wound Aldric Hurt", "note on Aldric: he limps")
    assert "Beggar is Hurt\nBeggar: he limps" in gm.players_see()


def test_gear_keeps_its_secret_bonus_in_new_hands(gm):
    gm("set Ann: weapon Sword +1", "secret set Ann: weapon Sword +5", "give Ann Sword to Bo")
    bo = gm.game[Roster].by_name["bo"]
    assert (bo.gear[0].bonus, bo.as_known.gear[0].bonus) == (5, 1)


def test_a_secret_spell_that_gave_up_its_number_can_still_be_dropped(gm):
    gm("set Bo: Create Image Great", "secret cast Bo Create Image Fair maintain dice=+2")
    assert "is now Create Image 2" in gm("cast Bo Create Image Fair maintain dice=+2").text
    gm("drop Bo Create Image 2")
    assert "Create Image" in gm.pane("spells", "players")[0]


@pytest.mark.parametrize("line", ["person Vex's Maid", "rename Pell to Servant of Vex"])
def test_the_gm_is_asked_before_a_name_shows_a_hidden_one(gm, line):
    gm("secret npc Vex")
    assert "kept from them" in gm.refuses(line)
    gm(f"secret {line}", "undo", f"force {line}")


def test_the_gm_is_told_of_a_name_that_may_only_share_a_word(gm):
    assert "kept from them" in gm("secret npc Wolf", "npc Dire Wolf").text
    assert "kept" not in gm.players_see() and "Dire Wolf joins" in gm.players_see()


def test_a_secret_traitor_travels_with_the_party(gm):
    gm("go to Town", "npc Hob: ally", "secret set Hob: side foes", "go to Mill")
    assert gm.show("Hob")["place"] == "Mill"


def test_a_known_name_in_a_secret_threads_name_stays_free(gm):
    gm("secret thread Pell's Plot", "secret place Pell's Cellar", "note Pell pours the ale")
    assert "pours" in gm.players_see()


def test_an_export_lists_allies_and_bystanders_apart_from_foes(gm):
    gm("npc Hob: ally")
    assert "Bystanders" in everything(gm).rpartition("Where things stand")[2] and "Foes" not in everything(gm)


NAMES_AND_COPIES = [
    ("secret set Bo: fault Traitor; keep Bo as Robert; pc Rob like Robert", "Traitor"),
    ("secret set Bo: fault Traitor; keep Bo as Robert; npc Robert; pc Rob like Robert", "Traitor"),
    ("secret set Bo: fault Traitor; npc Twin like Bo; pc Rob like Twin", "Traitor"),
    ("npc Orc x2: Axe Good; secret set Orc*: fault Traitor; pc Rob like Orc", "Traitor"),
    ("hide Pell; secret rename Pell to Aldric; reveal Aldric; wound Aldric Hurt", "Aldric"),
    ("secret npc Beggar; secret rename Beggar to Aldric; force reveal Aldric", "Aldric"),
    ("secret place Hut; secret rename Hut to Wyrmhold; force reveal Wyrmhold; go to Wyrmhold", "Wyrmhold"),
    ("secret place Dragonhold; rename Dragonhold to Wyrmhold; note rumours of Dragonhold", "rumours"),
    ("secret thread Coup; rename Coup to Unrest; reveal Unrest; note the Coup nears", "nears"),
    ("place Hut; secret rename Hut to Wyrmhold; secret rename Wyrmhold to Hut; note at Wyrmhold", "Wyrm"),
    ("secret counter Doomsday of=4; note Doomsday nears", "nears"),
]


@pytest.mark.parametrize(("lines", "secret"), NAMES_AND_COPIES)
def test_no_copy_and_no_change_of_name_lets_it_out(gm, lines, secret):
    gm(*lines.split("; "))
    assert secret not in everything(gm)


def test_a_kept_sheet_has_both_what_is_true_and_what_the_players_know(gm):
    gm("set Bo: Axe Good, weapon Axe +1, gift Lucky")
    gm("secret set Bo: Axe Superb, Poison Good, weapon Axe +3, fault Traitor, scale 2")
    gm("keep Bo as Robert", "pc Rob like Robert")
    gm.reopen()
    bo, rob = (gm.game[Roster].by_name[name] for name in ("bo", "rob"))
    assert (rob.sheet, rob.known_sheet) == (bo.sheet, bo.known_sheet)


def test_whoever_was_renamed_in_hiding_comes_back_under_the_old_name(gm):
    gm("hide Pell", "secret rename Pell to Aldric")
    assert "know Aldric as Pell" in gm("reveal Aldric").text
    gm("note Pell pours the ale")
    assert "Pell appears\nPell pours" in gm.players_see()


def test_no_copy_in_sight_bears_a_name_that_was_given_in_secret(gm):
    gm(*DISGUISE.split("; "))
    assert "They know only Beggar" in gm.refuses("npc Aldric x1")
    gm("secret npc Aldric x1")
    assert "They know only Beggar" in gm.refuses("reveal Aldric 1")


@pytest.mark.parametrize(
    "lines",
    [
        "secret place Mill; rename Mill to Mill Cellar; reveal Mill Cellar; note the Mill Cellar is damp",
        "secret place Hut; secret rename Hut to Wyrmhold; force reveal Wyrmhold; note the Hut is damp",
        "counter Flood of=4; secret count Flood; note the Flood makes it damp",
        "set Bo: Ritual Good; secret counter Ritual of=4; note the Ritual is damp",
    ],
)
def test_a_name_that_the_players_know_stays_free(gm, lines):
    gm(*lines.split("; "))
    assert "damp" in gm.players_see()


def test_a_house_rule_cannot_be_secret(gm):
    assert "same for everyone" in gm.refuses("secret rule months Doom 30, Thaw 30")
    gm("force secret rule turn-order none")
    assert "House rule" not in gm.players_see()


@pytest.mark.parametrize(
    "line",
    [
        "pc Eve: fault Marker (secret), Sword Good",
        "set Pell: note heir to the Marker (GM only)",
        "person Hal: a baker (secret) and a Marker",
        "thread Ring: find it. Secret: it is a Marker",
        "note the Marker lies [GM-only] in wait",
    ],
)
def test_a_typed_mark_of_secrecy_counts_as_it_does_in_a_sheet(gm, line):
    gm(line)
    assert "Marker" not in gm.players_see()


def test_a_mark_in_quotes_is_only_text(gm):
    gm('note the box says "(secret)" in red')
    assert "in red" in gm.players_see()
