"""Marks with no punctuation to set them apart, and sentences about who may know."""

import json

import pytest

from fudge_rules.core.characters import Roster
from fudge_rules.core.effects import Effects
from fudge_rules.core.projection import known_to
from tests.table.test_leaks import everything


@pytest.fixture(autouse=True)
def table(gm):
    gm("pc Ann", "pc Bo", "person Pell", "npc Orc")


@pytest.mark.parametrize(
    "line",
    [
        "effect Ann vampire hidden",
        "effect Ann hidden vampire",
        "effect Ann vampire private",
        "effect Ann vampire privately",
        "counter vampire hidden of=4",
        "set Ann: fault vampire hidden",
        "set Ann: fault hidden vampire",
        "note Pell is a vampire hidden",
        "note Pell is a vampire secret=yes",
        "note Pell is a vampire, though nobody knows",
        "note Pell is a smith, but the party does not know he is a vampire",
        "note The party has not yet learned Pell is a vampire",
        "note None of them suspects Pell is the vampire",
        "note What the party does not know is that Pell is a vampire",
        "note They will find out later that Pell is a vampire",
        "note Little do they know Pell is a vampire",
        "note Pell is a vampire, reveal in session 5",
        "note Pell is a vampire. This stays between us.",
        "note secret-Pell is a vampire",
        "note Pell is a vampire, but the party suspects nothing",
        "note Pell is a vampire, but the party doesn't suspect him",
        "note Pell is a vampire, but the group is oblivious",
        "note a vampire follows, unseen by the party",
        "note top secret Pell is a vampire",
        "note Pell is a vampire but the party has not found out",
        "note the players must never learn that Pell is a vampire",
        "note Pell is a vampire, but the party is unaware",
        "note Pell is a vampire; the PCs are unaware of this",
        "note Pell turns vampire without the party knowing",
        "note Pell is a vampire but the party has yet to find out",
        "note Pell is a vampire but Ann doesn't know",
        "note Pell is a vampire but the heroes dont know it yet",
        "note Pell is a vampire and nobody has worked it out",
        "note Ann has no idea that Pell is a vampire",
        "note Pell is a vampire. Keep this quiet.",
        "note Pell meets a vampire behind the party's back",
        "person Pell: a vampire, but the party has no idea",
        "note Pell is a vampire, and only Bo knows",
        "note Pell is a vampire but keep it from Ann",
        "note Pell is a vampire, which must remain hidden",
        "note Pell is a vampire (not to be read aloud)",
        "note Pell is a vampire (Bo knows, the others don't)",
        "thread Well: dry (truth: a vampire)",
        "note only I know that Pell is a vampire",
        "note don't tell Ann about the vampire",
        "note off the record: a vampire",
        "person Kit: a smith, actually a vampire",
        "person Kit: a smith, in secret a vampire",
        "thread Hunt: find it (the truth is a vampire)",
    ],
)
def test_the_line_is_secret(gm, line):
    assert "vampire" in gm(line).text and "vampire" not in everything(gm)


@pytest.mark.parametrize(
    "text",
    ["the key is hidden", "they talk in private", "the party does not know the way", "nobody knows his name"],
)
def test_a_plain_sentence_with_such_words_stays_open(gm, text):
    gm(f"note {text}")
    assert text in gm.players_see()


def test_in_secret_is_no_part_of_a_name(gm):
    gm("effect Bo bitten in secret")
    assert [(each.name, each.secret) for each in gm.game[Effects].active] == [("bitten", True)]


@pytest.mark.parametrize(
    "fields",
    [
        {"system": {"description": "<section class='secret'>From the bite.</section>"}},
        {"system": {"description": "<p>GM only. He does not know.</p>"}},
        {"system": {"hidden": True}},
        {"system": {"identified": False}},
        {"flags": {"core": {"hidden": True}}},
    ],
)
def test_a_foundry_item_that_is_kept_back_comes_in_secret(gm, tmp_path, fields):
    items = [{"name": "Vain", "type": "fault"}, {"name": "Vampire", "type": "fault", **fields}]
    actor = {"name": "Cy", "type": "major", "system": {"fp": 1, "wounds": {}}, "items": items}
    (tmp_path / "cy.json").write_text(json.dumps(actor))
    gm(f"import {tmp_path / 'cy.json'}")
    assert gm.game[Roster].by_name["cy"].has("Vampire")
    assert "Vain" in everything(gm) and "Vampire" not in everything(gm)


def test_a_round_asks_before_it_shows_a_fighter_who_joined_in_secret(gm):
    gm("npc Thief", "fight Ann Bo vs Orc", "secret fight add Thief")
    assert "Thief has joined" in gm.refuses("round")
    gm("round force", "round")


def test_one_who_was_put_somewhere_in_secret_is_not_seen_there(gm):
    gm("go to Town", "place Mill", "secret set Pell: at Mill", "go to Mill")
    assert known_to(gm.game, "players")[Roster].by_name["pell"].away
    gm("reveal Pell")
    assert not known_to(gm.game, "players")[Roster].by_name["pell"].away


def test_a_copy_of_a_revealed_foe_does_not_show_its_totem(gm):
    gm("secret npc Vex: Sword Good, totem Wolf", "reveal Vex", "pc Twin like Vex")
    assert "Wolf" not in everything(gm)


def test_a_secret_spell_in_an_open_chain_goes_off_unseen(gm):
    gm("set Ann: Create Image Superb, Trigger Spell Superb, talent 5")
    gm("secret cast Ann Create Image Fair name=Doom trigger=Fair dice=+2,+2")
    gm("cast Ann Create Image Fair name=Ward trigger=Fair then=Doom dice=+2,+2", "fire Ward")
    assert gm.players_see().count("goes off") == 1


def test_a_healer_does_not_pick_a_secret_spell_unasked(gm):
    gm("set Ann: Enhance Body Superb, talent 3", "secret spell Bloodmend: Enhance Body power=Great heals")
    gm("wound Bo Very Hurt", "heal Bo by Ann")
    assert "Bloodmend" not in everything(gm)


def test_the_gm_is_asked_if_only_a_secret_power_could_heal(gm):
    gm("set Ann: totem Owl, Totemic Channeling Superb", "secret totem Owl: Bloodmend Fair")
    gm("secret outcomes Bloodmend: heals 2", "wound Bo Very Hurt")
    assert "still secret" in gm.refuses("heal Bo by Ann")


@pytest.mark.parametrize("held", ["fault Worships Gyges", "Gyges Lore Good", "item Gyges"])
def test_a_word_on_a_foes_sheet_is_not_known_to_the_players(gm, held):
    gm("secret give Ann Ring of Gyges", f"npc Cultist: {held}", "note Gyges stirs")
    assert "Gyges" not in everything(gm)


@pytest.mark.parametrize(
    "line",
    [
        'psi Ann Telepathic Link with=Bo name="Voice of Gyges" dice=+2',
        "spell Purge: Enhance Body power=Good does=ends Gyges",
    ],
)
def test_a_name_that_only_a_pane_or_a_definition_would_show_is_asked_about(gm, line):
    gm("set Ann: PSI Great, Telepathic Link Great", "secret effect Ann Gyges")
    assert "one of your secrets" in gm.refuses(line)


def test_a_count_of_charges_does_not_show_those_taken_in_secret(gm):
    gm("set Ann: Create Image Great, Bind Spell Great")
    gm("cast Ann Create Image Fair name=Flare bind=Wand charges=5 dice=0,0", "secret recharge Flare -3")
    assert "1 charge left" in gm("use Ann Wand").text
    gm("recharge Flare 2")
    assert "1 charge" not in everything(gm) and "3 charges" not in everything(gm)


def test_a_count_of_fox_aspects_leaves_out_the_secret_ones(gm):
    gm("set Ann: Shape-shifting Terrible, gift Kitsune, form human", "secret set Ann: aspects 3")
    assert "(4 of 9" in gm("advance 2d").text
    assert "(1 of 9" in gm.players_see()


def test_the_fallen_do_not_include_one_who_fell_in_secret_unasked(gm):
    gm("npc Thug", "secret kill Thug", "kill Orc")
    assert "among the fallen" in gm.refuses("remove fallen")


def test_a_kept_sheet_with_a_secret_note_can_be_copied(gm):
    gm(
        "set Ann: Sword Good",
        "secret set Ann: note Zorbal's heir",
        "keep Ann as Heiress",
        "pc Cy like Heiress",
    )
    assert "Zorbal" not in everything(gm)


@pytest.mark.parametrize(
    "secret",
    [
        "set Ann: weapon Sword +3; secret set Ann: weapon Sword +6",
        "secret npc Vex: weapon Sword +6",
        "secret npc Vex: weapon Sword +6; reveal Vex",
        "secret set Orc: weapon Sword +6; npc Thug: weapon Sword +2",
    ],
)
def test_new_loot_does_not_copy_a_secret_bonus(gm, secret):
    gm(*secret.split("; "), "give Bo 1 Sword")
    assert [gear.bonus for gear in gm.game[Roster].by_name["bo"].gear] != [6]
    assert "+6" not in everything(gm)


def test_an_attack_on_someone_unaware_is_open(gm):
    gm("attack Ann vs Orc unaware dice=+4")
    assert "Ann hits Orc" in gm.players_see()


def test_a_mark_that_has_no_place_in_the_line_is_offered_as_the_flag(gm):
    assert "“secret owe Ann gold to Bo”" in gm.table.run("owe Ann gold to Bo (secret)").text


def test_a_mark_counts_in_the_quotes_that_an_option_needs(gm):
    gm("spirit Gale: Power Good", 'force bargain Ann Gale 2 owes="her firstborn (secret)"')
    assert "firstborn" not in everything(gm)


def test_a_name_in_a_secret_taboo_keeps_a_note_back(gm):
    gm("spirit Gale: Power Good", "secret taboo Gale never speak to Ysmay", "note Ysmay stirs")
    assert "Ysmay" not in everything(gm)
