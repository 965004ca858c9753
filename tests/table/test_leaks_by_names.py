"""New names, second names, and sentences that put a name beside its secret."""

import pytest

from fudge_rules.core.characters import Roster
from fudge_rules.core.projection import known_to
from fudge_rules.core.story.places import first_place
from tests.table.test_leaks import everything


@pytest.fixture(autouse=True)
def table(gm):
    gm("pc Ann", "pc Bo", "person Pell")


@pytest.mark.parametrize(
    ("hidden", "line"),
    [
        ("npc Lord Vex", "npc Servant of Vex"),
        ("npc Lord Vex", "npc Servant of Vex x2"),
        ("npc Lord Vex", "rename Pell to Vex"),
        ("npc Vex", "npc Vex Guard"),
        ("npc Vex", "rename Ann to Ann Vex"),
        ("npc Morcant the Black", "npc Morcant Cultist x2"),
        ("npc Black Rose", "person Black Rose Agent"),
        ("npc Wolf", "npc Servant of the Wolf"),
        ("place Wyrmhold", "npc Keeper of Wyrmhold"),
    ],
)
def test_a_name_with_a_word_of_a_hidden_one_needs_secret_or_force(gm, hidden, line):
    gm(f"secret {hidden}")
    before = everything(gm)
    in_secret, forced = gm.offered(line)
    assert in_secret.startswith("secret ") and forced.startswith("force ")
    gm(in_secret)
    assert everything(gm) == before
    gm("undo", forced)


@pytest.mark.parametrize(
    ("hidden", "line"),
    [
        ("npc Goblin Chief", "npc Goblin x3"),
        ("npc Goblin Chief", "npc Goblin Archer"),
        ("npc Grell Queen", "npc Grell x3"),
        ("npc Grell x2", "npc Grell Queen"),
        ("npc Morcant the Black", "npc Black Knight"),
        ("npc Lord Vex", "npc Lord Ash"),
        ("place Old Cave", "npc Old Tom"),
    ],
)
def test_a_name_that_shares_only_a_kind_or_a_common_word_is_free(gm, hidden, line):
    gm(f"secret {hidden}", line)
    assert line.split()[1] in gm.players_see()


def test_revealing_one_who_is_named_after_someone_hidden_asks(gm):
    gm("secret npc Lord Vex", "secret npc Servant of Vex")
    gm.refuses("reveal Servant of Vex", "against-the-rules")
    gm("reveal Lord Vex, Servant of Vex", "undo", "reveal Lord Vex", "reveal Servant of Vex")


@pytest.mark.parametrize("verb", ["npc", "place", "thread"])
def test_reveal_asks_which_of_two_unknown_names_to_show(gm, verb):
    gm(f"secret {verb} Vex", "secret rename Vex to Enigma")
    settle, forced = gm.offered("reveal Enigma")
    gm(settle, "reveal Enigma", "note Vex is near")
    assert "Enigma" in everything(gm) and "Vex" not in everything(gm)
    gm("undo 3", forced)
    assert "Vex" in everything(gm) and "Enigma" not in everything(gm)


@pytest.mark.parametrize(
    ("lines", "secret"),
    [
        ("secret set Pell: fault Werewolf; note Pell is a werewolf", "erewolf"),
        ("secret set Pell: fault Werewolf; person Pell: a werewolf", "erewolf"),
        ("secret effect Ann Cursed -1; note Ann is cursed", "ursed"),
        ("secret effect Pell Cursed -1; note on Pell: Cursed", "ursed"),
        ("secret npc Vex: fault Assassin; pc Zed like Vex", "Assassin"),
        ("secret npc Vex x2: fault Assassin; pc Zed like Vex; amend pc Zod like Vex", "Assassin"),
        ("secret set Ann: Venom Good; secret set Bo: Venom Good; roll party Venom", " of 2"),
        ("secret npc Vex; roll party Perception: spotting Vex", " of 2"),
        ("secret thread Morcant Conspiracy; note at the Morcant Crypt", "Crypt"),
        ("secret thread The Stolen Bell; note the Bell rings", "rings"),
        (
            "npc Hag: Charm Good; set Ann: Charm Good; cast Hag Charm Fair maintain dice=+2; "
            "cast Ann Charm Fair maintain dice=+2",
            "Charm 2",
        ),
    ],
)
def test_it_does_not_reach_the_players(gm, lines, secret):
    gm(*lines.split("; "))
    gm.reopen()
    assert secret not in everything(gm)


@pytest.mark.parametrize(
    ("lines", "known"),
    [
        ("secret effect Ann Cursed -1; effect Ann Cursed -1; note Ann is cursed now", "cursed now"),
        ("secret effect Ann Cursed -1; note Bo is cursed now", "cursed now"),
        ("secret npc Vex: fault Assassin; pc Zed like Vex; set Zed: gift Lucky", "Lucky"),
        ("secret thread The Stolen Bell; note a stolen horse", "horse"),
        ("note Pell waits; secret rename Pell to Prince; remove Prince", "Pell waits\nPell leaves"),
        ("secret npc Vex; rename Vex to Hob; reveal Hob; note Hob waits; remove Hob", "Hob waits"),
        ("secret rename Pell to Prince; rename Prince to Prince Hal", "Pell is now called Prince Hal"),
    ],
)
def test_what_is_open_stays_in_their_log(gm, lines, known):
    gm(*lines.split("; "))
    assert known in gm.players_see()


def test_a_secret_name_outlasts_its_bearer(gm):
    gm("secret rename Pell to Aldric", "remove Aldric", "note Aldric is gone")
    assert "Aldric" not in everything(gm)


def test_a_revealed_place_is_not_where_play_began(gm):
    gm("secret place Lair", "reveal Lair")
    assert not any(map(first_place, (gm.game, known_to(gm.game, "players"))))
    gm("place Town")
    assert gm.show("Pell")["place"] == "Town"


def test_a_revealed_copy_takes_the_lowest_hidden_number(gm):
    gm("secret npc Ghoul x4", "wound Ghoul 4 Hurt")
    hurt = gm.game[Roster].by_name["ghoul 4"].id
    assert "Ghoul 4 trades names with Ghoul 1" in gm("reveal Ghoul 2, Ghoul 4").text
    assert gm.game[Roster].by_name["ghoul 1"].id == hurt
    gm("note Ghoul 1 limps", "note Ghoul 4 lurks")
    assert "appear\nGhoul 1 limps" in gm.players_see() and "Ghoul 4" not in everything(gm)
