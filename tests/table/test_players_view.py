"""The projection, and the ways in which a later line could give a secret away."""

from pathlib import Path
from shutil import copytree

import pytest

from fudge_rules.core.characters import Roster
from fudge_rules.core.projection import known_to
from fudge_rules.engine.rulebook import Rulebook
from fudge_rules.engine.wording import Player
from fudgetui.audience import Readership
from fudgetui.table.rulebook import RULEBOOK
from fudgetui_omens import OMENS, Omens
from tests.playing import Sitting


@pytest.fixture
def gm(gm):
    gm("pc Mira: Sword Good, item gold x5, ep 4", "pc Bran", "npc Orc: Poisoncraft Superb, gift Venom")
    return gm


def known(gm, name="Mira"):
    return known_to(gm.game, "players")[Roster].by_name[name.lower()]


def test_the_projection_holds_no_secret_and_no_foes_sheet(gm):
    gm("secret npc Shade", "secret effect Mira Cursed -1 for=1h", "secret note on Mira: is the heir")
    gm("secret set Mira: fault Lycanthropy", "remind 1h the duke arrives", "secret counter Doom of=4")
    held = repr(known_to(gm.game, Player(1)).state)
    assert "Sword" in held and "Orc" in held
    for word in ("Shade", "Cursed", "heir", "Lycanthropy", "duke", "Doom", "Poisoncraft", "Venom"):
        assert word not in held


def test_a_system_that_says_nothing_of_the_players_shows_them_nothing(tmp_path):
    with Sitting(tmp_path / "omens", book=Rulebook([*RULEBOOK.systems, OMENS])) as gm:
        gm("pc Mira: Augury Superb", "secret augur Mira dice=0")
        assert "favoured" in gm.pane("party")[0] and "favoured" not in gm.players_see()
        assert known_to(gm.game, "players")[Omens] == Omens()


def test_a_line_for_one_player_reaches_no_other_even_if_it_names_the_hidden(gm):
    entry = gm.journal[gm("secret npc Shade", "tell Mira: Shade follows you").entry]

    def read_by(audience):
        return [
            line.text for line in Readership(gm.table.history, gm.game, audience).lines(entry, entry.steps[0])
        ]

    assert "Shade follows you" in read_by(Player(1))[0]
    assert read_by(Player(2)) == read_by("players") == []


@pytest.mark.parametrize(
    ("hidden", "note", "is_open"),
    [
        ("Lord Vex", "paid by VEX", False),
        ("Lord Vex", "it is vex’s ring", False),
        ("Lord Vex", "the lord is out", True),
        ("Lord Vex", "a vexing riddle", True),
        ("Will", "the bridge will fall", True),
        ("Will", "ask Will", False),
        ("Black Knight", "a black night", True),
        ("Black Knight", "a knight rides by", False),
        ("Ghoul x2", "ghouls wait below", False),
        ("Captain", "the captain lies", False),
        ("Orc Warlord", "the orc flees", True),
        ("Orc Warlord", "the warlord comes", False),
    ],
)
def test_a_word_of_a_hidden_name_holds_a_note_back(gm, hidden, note, is_open):
    said = gm(f"secret npc {hidden}", f"note {note}").text
    assert (note in gm.players_see()) == is_open
    assert ("Kept from the players" in said) != is_open


def test_the_rules_own_words_are_not_held_back_for_a_hidden_name(gm):
    gm("secret npc Great Wyrm", "secret npc Death Knight", "secret npc Sword Saint")
    gm("roll Mira Sword dice=+1", "wound Orc Near Death")
    assert "Mira rolls Sword" in gm.players_see() and "Orc is Near Death" in gm.players_see()


def test_hiding_takes_back_a_note_that_used_one_word_of_the_name(gm):
    gm("npc Lord Vex", "note paid by Vex", "hide Lord Vex")
    assert "Vex" not in gm.players_see()


def test_what_the_players_had_before_a_name_was_hidden_stays(gm):
    gm("note find Lord Vex", "give Mira 1 Vex letter", "effect Mira Vex mark")
    before = gm.players_see(), known(gm)
    gm("secret npc Lord Vex")
    assert (gm.players_see(), known(gm)) == before


@pytest.mark.parametrize(
    ("secret", "line", "told"),
    [
        ("give Mira 100 gold", "give Mira 1 gold", "Mira has 6 gold"),
        ("take Mira 3 gold", "give Mira 1 gold", "Mira has 6 gold"),
        ("give Mira 100 gold", "set Mira: item gold +1", "Mira has 6 gold"),
        ("give Mira 100 gold", "use Mira gold", "(4 left)"),
        ("award Mira ep=50", "raise Mira Sword", "(0 left)"),
        ("award Mira points=9", "force fudge Mira for=luck", "(0 left)"),
        ("wound Mira Hurt", "wound Mira Hurt", "Mira is Hurt"),
    ],
)
def test_no_total_includes_a_secret(gm, secret, line, told):
    gm(f"secret {secret}", line)
    assert told in gm.players_see()


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("roll foes Axe dice=+4,+4,+4", "2 of 2 succeed"),
        ("effect foes Slowed -1", "Orc and Rat: Slowed"),
        ("remove foes", "Orc and Rat leave the table"),
        ("group pack: foes", "The group pack is Orc"),
    ],
)
def test_a_line_about_several_leaves_out_and_does_not_count_the_hidden(gm, line, told):
    gm("npc Rat", "secret npc Shade", line)
    assert told in gm.players_see()


def test_setting_a_value_openly_ends_the_secret_about_it(gm):
    gm("secret give Mira 100 gold", "secret award Mira ep=50", "set Mira: item gold x105, ep 54")
    gm("secret fatigue Mira +1", "set Mira: fatigue 2")
    assert known(gm).sheet.gear == gm.game[Roster].by_id[1].gear
    assert {("ep", 54), ("fatigue-spent", 2)} <= set(known(gm).stats)


@pytest.mark.parametrize(
    "line",
    [
        "pc Twin like Mira",
        "unset Mira: Lycanthropy",
        "unset Mira: Sword, Lycanthropy",
        "roll Mira Treachery",
        "force raise Mira Treachery",
        "rename Mira Treachery to Guile",
        "give Mira Idol to Bran",
        "note Mira hides the idol",
    ],
)
def test_what_was_put_on_a_sheet_in_secret_is_not_named_later(gm, line):
    gm("secret set Mira: fault Lycanthropy, Treachery Great, item Idol", line)
    shown = (gm.players_see() + repr(known_to(gm.game, "players").state)).lower()
    assert not any(word in shown for word in ("lycanthropy", "treachery", "guile", "idol"))


def test_a_copy_has_the_secrets_of_its_original_through_an_amendment(gm):
    gm("secret set Mira: fault Lycanthropy", "pc Twin like Mira", "amend 2 pc Brann")
    assert gm.show("Twin")["faults"] == ["Lycanthropy"] and not known(gm, "Twin").features


def test_a_hidden_characters_sheet_can_be_edited(gm):
    gm("hide Bran", "set Bran: gift Kitsune", "unset Bran: Kitsune")
    assert gm.show("Bran")["gifts"] == []


def test_hidden_copies_give_up_their_numbers_but_not_those_already_seen(gm):
    assert "Ghoul 1 is now Ghoul 3" in gm("secret npc Ghoul x2: Claws Good", "npc Ghoul x2").text
    assert "Ghoul 1 and Ghoul 2 join" in gm.players_see() and gm.show("Ghoul 4")["hidden"]
    gm("reveal Ghoul 3, Ghoul 4", "remove Ghoul*", "note no ghoul is left")
    assert "no ghoul is left" in gm.players_see()
    assert gm.facts("npc Rat x2", "hide Rat 2", "npc Rat x1")["added"] == ["Rat 3"]


@pytest.mark.parametrize("noticed_by", ["reveal Orc", "wound Orc Scratch"])
def test_a_secret_healing_shows_once_the_players_would_notice(gm, noticed_by):
    assert "reveal Orc" in gm("wound Orc Very Hurt", "secret heal Orc").text
    gm("advance 1h", "roll Orc Poisoncraft")
    gm.reopen()
    assert "Very Hurt" in gm.pane("party", "players")[-1] and "seen as before" in gm.pane("party")[-1]
    gm(noticed_by)
    assert "Very Hurt" not in gm.pane("party", "players")[-1]


@pytest.mark.parametrize("line", ["remove Orc", "away Orc", "fight end"])
def test_the_players_miss_what_has_gone_after_ten_minutes(gm, line):
    gm("fight party, foes")
    before = gm.players_see()
    gm(f"secret {line}")
    codec = gm.table.history.codec
    assert (
        gm.players_see() == before and codec.decode_state(codec.encode_state(gm.game.state)) == gm.game.state
    )
    gm(*["fight end"] * (line != "fight end"), "advance 10m")
    assert not gm.view("players").fight
    assert any("Orc" in row for row in gm.pane("party", "players")) == (line == "fight end")


@pytest.mark.parametrize(
    ("entry", "amendment", "seen_by"),
    [
        ("secret note a slip", "amend note no slip", "only you see it"),
        ("note a slip", "secret amend note no slip", "only you see it"),
        ("note a slip", "amend note no slip", "players see it"),
    ],
)
def test_an_amendment_says_who_will_see_it_before_and_after_enter(gm, entry, amendment, seen_by):
    gm(entry)
    assert gm.table.paraphrase(amendment).seen_by == seen_by
    assert seen_by in gm(amendment).text
    assert ("slip" in gm.players_see()) == (seen_by == "players see it")


def test_reveal_opens_any_secret_entry(gm):
    number = gm("secret give Mira 100 gold").entry
    gm("give Mira 1 gold", f"reveal {number}")
    assert "Mira gains 100 gold" in gm.players_see() and "Mira has 106 gold" in gm.players_see()
    assert "itself secret" in gm.refuses(f"reveal {gm('hide Orc', 'wound Orc Hurt').entry}")


def test_a_secret_change_to_a_sheet_in_an_older_format_stays_off_the_players_page(tmp_path):
    copytree(Path(__file__).parents[1] / "recap" / "secret-sheet-in-format-2", tmp_path / "old")
    with Sitting(tmp_path / "old") as gm:
        mira = known(gm)
        assert gm.show("Mira")["faults"] == ["Lycanthropy"] and not mira.features
        assert [(each.name, each.count) for each in mira.gear] == [("gold", 1)]
