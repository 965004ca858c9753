"""Secrets that a round, or a choice that the app makes by itself, could give away."""

import re

import pytest

from fudge_rules.core.characters import Roster
from fudge_rules.core.combat.engagements import Engagements
from fudge_rules.core.combat.wounds import Tracks
from fudge_rules.core.conditions import DEAD
from fudge_rules.core.effects import Effects
from fudge_rules.core.projection import known_to
from fudge_rules.core.story.places import party_place
from fudge_rules.core.turn_order import Fight
from fudgetui.library.campaign import own_folder
from tests.table.test_leaks import everything

MAGE = "set Ann: Control Energy Superb, talent 4"
DOOMBOLT = f"{MAGE}; secret spell Doombolt: Control Energy power=Good damage"
THRALL = "set Ann: Charm Great; secret outcomes Charm: is Thrall"
OWL = "set Ann: totem Owl, Totemic Channeling Good"
MIRAGE = "set Ann: Create Image Great; fight; secret plan Ann: cast Create Image Fair now for=1m name=Mirage"
TALONS = "set Ann: Charm Great; secret cast Ann Charm Fair on Ann for=1h does=weapon Talons +2 dice=+1"
NECROMANCER = "secret set Ann: Necromancy Great; set Orc: Axe Terrible; fight"
# Lines, and what the players must not get.
KEPT_FOR_LATER = [
    (f"{NECROMANCER}; plan Ann: cast necro Good vs Orc; round", "Necromancy"),
    (f"{NECROMANCER}; tactics Ann: once, cast necro Good vs Orc; round; round; round; round", "Necromancy"),
    (f"secret {MAGE}, Finesse Superb; fight; plan Ann: best; round", "Ann weaves"),
    ("secret tactics Orc: once, effect self Venomous +1; fight; round", "Venomous"),
    ("fight; secret plan Ann: note I pocket the ruby; round", "ruby"),
    ("fight; secret engage Ann Assassination vs Orc; round; round", "Assassination"),
    ("fight; secret engage Ann Assassination vs Orc; attack Ann vs Orc; attack Ann vs Orc", "Assassination"),
    ("fight; secret engage Ann Assassination vs Orc; attack Orc vs Ann; round", "Assassination"),
    ("secret attack Ann Assassination vs Orc dice=0,-2; attack Ann vs Orc", "Assassination"),
    (f"{MIRAGE}; round; round; fight end; advance 1h", "Mirage"),
    ("secret tactics Orc: once, note poison; npc Gob like Orc; fight Ann, Gob; round", "poison"),
    ('secret set Orc: tactics "once, note poison"; fight; round', "poison"),
    ("secret npc Vex; tactics Vex: once, note poison; fight Ann, Orc, Vex; round", "poison"),
    ("secret tactics Orc: once, npc Lurker; fight; round", "Lurker"),
    ("secret tactics Orc: once, thread Plot: a coup; fight; round", "Plot"),
    ("tactics Orc: secret attack weakest; fight; round; round", "Orc: "),
]
CHOSEN_BY_THE_APP = [
    ("secret set Ann: fault Werewolf, form wolf; attack Ann vs Orc; attack Ann vs Orc", "Bite"),
    ("secret form hound: weapon Fangs +2; secret set Ann: form hound; fight; round", "Fangs"),
    ("secret form hound: weapon Fangs +2; set Ann: form hound; attack Ann vs Orc", "Fangs"),
    ("outcomes Cursed: natural weapon Talons +2; secret set Ann: fault Cursed; attack Ann vs Orc", "Talons"),
    ("set Ann: gift Odd; secret outcomes Odd: natural weapon Talons +2; attack Ann vs Orc", "Talons"),
    (f"{TALONS}; attack Ann vs Orc", "Talons"),
    (f"{OWL}; secret channel Ann Fair name=Quills does=shot Darts +3 dice=+3; attack Ann vs Orc", "Darts"),
    ("secret set Ann: Medicine Superb; wound Bo Hurt; heal Bo by Ann", "Medicine"),
    (f"{DOOMBOLT}; tactics Ann: best; fight; round", "Doombolt"),
    (f"{DOOMBOLT}; note beware of Doombolt", "Doombolt"),
    (f"{THRALL}; cast Ann Charm Fair on Bo for=1h dice=+1; outcomes Charm: default; advance 2h", "Thrall"),
]
CASES = [*KEPT_FOR_LATER, *CHOSEN_BY_THE_APP]


@pytest.fixture(autouse=True)
def table(gm):
    gm("pc Ann", "pc Bo", "npc Orc", "rule turn-order none")


@pytest.mark.parametrize(("lines", "secret"), CASES, ids=[lines[-60:] for lines, _ in CASES])
def test_it_is_played_and_does_not_reach_the_players(gm, lines, secret):
    before, played = everything(gm).count(secret), [gm(line).text for line in lines.split("; ")]
    assert any(secret in text for text in played[1:])
    assert everything(gm).count(secret) <= before


@pytest.mark.parametrize("order", ["secret plan Orc: attack Ann", "secret engage Orc vs Ann"])
def test_the_players_see_their_own_wounds_from_a_secret_order(gm, order):
    gm("fight Ann, Orc", order, "round Orc rolls +4, Ann rolls -1")
    assert len(known_to(gm.game, "players")[Tracks].of(1)) == 1
    assert "Ann is wounded" in gm.players_see() and "beats" not in gm.players_see()


def test_an_open_order_ends_a_secret_one(gm):
    gm("fight Ann, Orc", "secret engage Orc vs Ann", "engage Orc vs Ann", "round Orc rolls +4, Ann rolls -1")
    assert "Orc beats Ann" in gm.players_see()


def test_one_who_came_in_hidden_fights_openly_once_revealed(gm):
    gm(
        'secret npc Vex: Charm Great, tactics "once, cast Charm Fair vs weakest"',
        "reveal Vex",
        "fight",
        "round",
    )
    assert "Vex begins to cast" in gm.players_see()


def test_a_secret_step_says_so(gm):
    gm("secret tactics Orc: if hurt, flee; attack weakest; best")
    assert gm.facts("tactics Orc")["tactics"] == ["if hurt, secret flee", "secret attack vs weakest", "best"]


def test_a_secret_spell_is_known_once_the_gm_casts_it_openly(gm):
    gm(*DOOMBOLT.split("; "), "weave Ann Doombolt vs Orc", "note Doombolt is loud")
    assert "weaves Doombolt" in gm.players_see() and "is loud" in gm.players_see()


def test_a_fights_heading_has_the_sides_that_the_players_know(gm):
    gm("npc Guide: ally", "fight Ann, Guide, Orc", "secret set Guide: side foes", "fight end")
    assert "Ann and Guide against Orc" in everything(gm) and "Guide and Orc" not in everything(gm)


def test_the_powers_of_a_secret_totem_are_hidden_names(gm):
    gm("secret totem Wyrm: Gravebreath Fair", "note she smells Gravebreath", "note the Wyrm stirs")
    assert "Gravebreath" not in gm.players_see() and "Wyrm" not in gm.players_see()


NOTE = "note Hag pays them"
GIVEN_WITH_A_HIDDEN_NAME = [
    f"secret npc Hag | schedule 1h: {NOTE} | reveal Hag | advance 1h",
    f"secret place Hag | schedule every 1h: {NOTE} | reveal Hag | advance 2h",
    f"secret npc Hag | tactics Orc: once, {NOTE}; attack | reveal Hag | fight | round",
    f'secret npc Hag | set Orc: tactics "once, {NOTE}" | reveal Hag | fight | round',
    f'secret npc Hag | secret npc Gob: tactics "once, {NOTE}" | reveal Hag, Gob | fight | round',
    f"secret npc Hag | fight Ann, Orc | plan Orc: {NOTE} | reveal Hag | round",
    "secret npc Hag | tactics Hag: once, note she pays them | reveal Hag | fight | round",
]


@pytest.mark.parametrize("lines", GIVEN_WITH_A_HIDDEN_NAME)
def test_a_reveal_does_not_open_what_was_given_before_it(gm, lines):
    assert "pays them" in [gm(line).text for line in lines.split(" | ")][-1]
    assert "pays them" not in everything(gm)


def test_the_gm_is_told_and_can_give_it_again_openly(gm):
    assert "played in secret" in gm("secret npc Hag", f"tactics Orc: once, {NOTE}").text
    gm("reveal Hag", f"tactics Orc: once, {NOTE}", "fight", "round")
    assert "pays them" in gm.players_see()


def test_a_scheduled_reveal_is_played_openly(gm):
    gm("secret npc Hag", "schedule 1h: reveal Hag", "advance 1h")
    assert "Hag appears" in gm.players_see()


def test_blows_and_flight_stay_open_though_the_fighter_was_hidden(gm):
    steps = ["if hurt, flee", "if very hurt, surrender", "attack vs weakest"]
    gm("secret npc Hag", f"tactics Hag: {'; '.join(steps)}")
    assert gm.facts("tactics Hag")["tactics"] == steps


def test_a_library_creature_that_came_in_hidden_keeps_only_its_own_words_secret(gm):
    own_folder().mkdir(parents=True, exist_ok=True)
    note = "# Hag\n```fudge\nnpc Hag: Staff Fair\ntactics Hag: once, note Hag cackles; attack weakest\n```\n"
    (own_folder() / "hag.md").write_text(note)
    gm("secret npc Hag", "reveal Hag")
    for _ in ("as played", "as decided again"):
        assert gm.facts("tactics Hag")["tactics"] == ["once, secret note Hag cackles", "attack vs weakest"]
        gm("amend 1 pc Ann: Axe Good")


@pytest.mark.parametrize("skill", ["Sword Fair", "Bow Fair, weapon Bow +0"])
@pytest.mark.parametrize(
    "lines",
    [
        "secret plan Guide: attack Ann; round; round",
        "secret tactics Guide: once, attack Ann; round; round",
        "secret attack Guide vs Ann; round; round",
        "secret round Guide vs Ann; round",
        "secret engage Guide vs Ann; attack Guide; round; round",
    ],
)
def test_a_traitors_blow_is_not_repeated_openly(gm, skill, lines):
    gm(f"npc Guide: {skill}, ally", "set Ann, Bo, Orc, Guide: armor Plate +20", "npc Ogre", "fight")
    played = "\n".join(gm(line).text for line in lines.split("; "))
    clash = re.compile(r"Guide [a-z ]+ Ann|Ann [a-z ]+ Guide")
    assert clash.search(played) and not clash.search(gm.players_see())


@pytest.mark.parametrize(
    "lines",
    [
        "secret plan Ann: attack Bo; round",
        "secret tactics Ann: once, attack Bo; round",
        "secret round Ann vs Bo",
        "secret attack Ann vs Bo, Orc",
    ],
)
def test_nor_is_it_when_the_traitor_has_an_enemy_too(gm, lines):
    gm("set Ann, Bo, Orc: Sword Fair, armor Plate +20", "fight", *lines.split("; "))
    later = "\n".join(gm("round").text for _ in range(3))
    assert not re.search(r"Bo (hits|grazes|beats) Ann|Ann (hits|grazes|beats) Bo", later)
    known = known_to(gm.game, "players")[Engagements]
    assert all(each.fighter.side != foe.side for each in known.made for foe in each.foes)


@pytest.mark.parametrize("line", ["round", "turn", "next", "fight end"])
def test_an_open_line_asks_before_it_shows_a_secret_fight(gm, line):
    gm("rule turn-order each", "person Tom", "secret fight Tom, Orc")
    assert "a fight that began in secret" in gm.refuses(line)
    gm(f"secret {line}")
    assert "Fight" not in everything(gm)


def test_a_debt_that_someone_hidden_ran_up_is_paid_without_its_words(gm):
    gm("secret npc Morcant", "spirit Imp", 'bargain Morcant Imp 3 owes="royal blood"', "reveal Morcant")
    assert "royal blood" in gm("paid Imp").text
    assert "royal" not in everything(gm) and "3 services" not in everything(gm)


@pytest.mark.parametrize(
    ("lines", "secret"),
    [
        ("secret outcomes Charm: shot Doombolt +2; cast Ann Charm Fair on Bo maintain dice=+1", "Doombolt"),
        ("secret outcomes Charm: -2 to Wits; cast Ann Charm Fair on Bo name=Lure for=1h dice=+1", "Wits"),
        ("secret outcomes Might: +2 to Strength, -2 to Wits; weave Ann Might on Bo dice=+3", "Wits"),
        (
            "secret spell Might: Enhance Body duration=1h does=-2 to Wits; weave Ann Might on Bo dice=+3",
            "Wits",
        ),
    ],
)
def test_what_a_known_spell_was_given_to_do_in_secret_stays_so(gm, lines, secret):
    gm("set Ann: Charm Great, Enhance Body Superb, talent 4", "set Bo: Wits Good")
    before = everything(gm).count(secret)
    assert secret in gm(*lines.split("; ")).text
    assert everything(gm).count(secret) == before


def test_outcomes_that_are_given_again_openly_are_known(gm):
    gm("set Ann: Charm Great", "secret outcomes Charm: -2 to Wits", "outcomes Charm: -2 to Wits")
    gm("cast Ann Charm Fair on Bo for=1h dice=+1")
    assert "Bo: −2 to Wits" in gm.players_see()


@pytest.mark.parametrize(
    ("title", "lines", "secret"),
    [
        ("Ann's curse", "secret effect Ann Curse -1", "urse"),
        ("Hag's hut", "npc Hag", "Hag"),
        ("Quillon waits", "scene Cellar", "Quillon"),
        ("Zarnak's lair", "schedule 1h: secret npc Zarnak", "Zarnak"),
        ("Aldric returns", "person Beggar; secret rename Beggar to Aldric", "Aldric"),
        ("Vexor lurks", "npc Vexor; hide Vexor", "Vexor"),
        ("Gyges wakes", "secret give Ann Ring of Gyges", "Gyges"),
        ("The vault", "note Gyges wakes; secret give Ann Ring of Gyges", "Gyges"),
        ("To Xanadu", "secret go to Xanadu", "Xanadu"),
        ("Soulrend wakes", "secret spell Soulrend: Control Energy", "Soulrend"),
        ("Wisp of Ulmo", "secret helper Ann Ulmo", "Ulmo"),
    ],
)
def test_a_scene_does_not_tell_what_its_later_lines_make_secret(gm, title, lines, secret):
    sections = {title: f"note it rains; {lines}", "Hag": "secret npc Hag: Claws Good"}
    sections["Cellar"] = "secret npc Quillon"
    own_folder().mkdir(parents=True, exist_ok=True)
    fences = (f"## {name}\n```fudge\n{text}\n```\n" for name, text in sections.items())
    (own_folder() / "scenes.md").write_text("".join(fences).replace("; ", "\n"))
    assert "Kept from the players" in gm(f"scene {title}").text
    for _ in ("as played", "as decided again"):
        assert secret not in everything(gm) and "it rains" in gm.players_see()
        gm("amend 1 pc Ann: Axe Good")


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("counter Ragnarok of=4", "Ragnarok"),
        ("go to Xanadu", "Xanadu"),
        ("helper Ann Ulmo", "Ulmo"),
        ("spell Soulrend: Control Energy", "Soulrend"),
        ("give Ann Ring of Gyges", "Gyges"),
    ],
)
def test_a_scheduled_secret_keeps_its_proper_names_back(gm, line, name):
    gm(f"schedule 1h: secret {line}", f"note {name} nears", "note Ann is Good at this")
    assert name not in everything(gm) and "Ann is Good" in gm.players_see()


@pytest.mark.parametrize(
    "text",
    [
        *(f"Name,Type,Sword\nMorcant,{kind},Great\n" for kind in ("npc (hidden)", "secret npc", "Hidden")),
        "Name: Morcant\nType: NPC (secret)\nSword Great\n",
        "Name: Morcant\nVisibility: hidden\nSword Great\n",
        "Name,Status,Sword\nMorcant,GM only,Great\n",
    ],
)
def test_a_mark_in_a_field_of_an_import_hides_the_character(gm, tmp_path, text):
    (path := tmp_path / f"foes.{'csv' if ',' in text else 'txt'}").write_text(text)
    assert "Morcant" in gm(f'import "{path}"').text
    assert "Morcant" not in everything(gm)


def test_the_gm_is_told_when_the_pairing_overrules_a_plan(gm):
    gm("npc Ogre", "fight", "plan Bo: attack Ann")
    assert "Bo’s plan is passed over: Ogre draws them off Ann" in gm("round").text


@pytest.mark.parametrize("title", ["The inn", "Vexil wakes"])
def test_a_scene_does_not_name_whom_it_brings_in_hidden(gm, title):
    own_folder().mkdir(parents=True, exist_ok=True)
    lines = "person Pell: works for Vexil\nnote Vexil watches\nnote it rains\nsecret npc Vexil: Dagger Good"
    (own_folder() / "inn.md").write_text(f"## {title}\n```fudge\n{lines}\n```\n")
    assert "Vexil watches" in gm(f"scene {title}").text
    for _ in ("as played", "as decided again"):
        assert "Vexil" not in everything(gm) and "it rains" in gm.players_see()
        gm("amend 1 pc Ann: Axe Good")


@pytest.mark.parametrize(
    "line",
    [
        "Gifts: Keen Eyes, Royal Blood (players don't know)",
        "Equipment: Rope, Royal Amulet (secretly cursed)",
        "Background: A ferry pilot. Secretly she serves the Royal house.",
        "Gifts: Lucky, secretly loves Ann, Bob and the Royal heir",
        "GM notes: a spy.\nWeakness: Royal jelly",
        "Gifts: Keen Eyes, ||Royal Blood||",
        "Notes: of Royal birth, which the players must not know",
    ],
)
def test_an_import_takes_the_marks_that_a_typed_line_does(gm, tmp_path, line):
    (path := tmp_path / "hedda.txt").write_text(f"Name: Hedda\nSkills: Boating Superb, Sword Good\n{line}\n")
    assert "Royal" in gm(f'import "{path}"').text
    assert "Boating" in everything(gm) and "Royal" not in everything(gm)


@pytest.mark.parametrize("mark", ["(GM only)", "(secret)", "- GM only", "(players don't know)"])
@pytest.mark.parametrize(
    "sheet", ["Skills: Sword Great, Stealth Good, Lore Fair", "```fudge\nnpc Morvane: Sword Great\n```"]
)
def test_a_library_creature_with_a_mark_in_its_heading_comes_in_hidden(gm, mark, sheet):
    own_folder().mkdir(parents=True, exist_ok=True)
    (own_folder() / "morvane.md").write_text(f"## Morvane {mark}\n{sheet}\n")
    assert "Sword Great" in gm("npc Morvane").text
    assert "Morvane" not in everything(gm)


def test_a_kept_sheet_leaves_out_a_tactic_that_names_someone_here(gm):
    gm("set Orc: Axe Good", "tactics Orc: if hurt, flee; attack Ann")
    assert "“attack vs Ann” is left out" in gm("keep Orc as Brute").text
    assert gm.facts("npc Brute", "tactics Brute")["tactics"] == ["if hurt, flee"]


def test_a_copy_of_someone_with_a_secret_keeps_open_tactics_open(gm):
    gm("secret set Orc: fault Coward", "tactics Orc: if hurt, flee; secret note poison", "npc Gob like Orc")
    assert gm.facts("tactics Gob")["tactics"] == ["if hurt, flee", "secret note poison"]


def test_an_import_does_not_name_someone_hidden_further_down(gm, tmp_path):
    path = tmp_path / "cast.csv"
    path.write_text(
        "Name,Type,Sword,Notes,Hidden\nHedda,pc,Good,sworn to Morcant,no\nMorcant,npc,Good,,yes\n"
    )
    gm(f'import "{path}"')
    assert "Hedda" in everything(gm) and "Morcant" not in everything(gm)


def fighters_seen(gm):
    known = known_to(gm.game, "players")
    return [who.name for each in known[Fight].order if not (who := known[Roster].by_id[each.id]).away]


SLIPPING_AWAY = [
    "secret fight leave Orc",
    "secret surrender Orc",
    "secret away Orc",
    "secret remove Orc",
    "secret fight leave Bo",
    "secret fight leave Orc, Bo",
    "secret tactics Orc: flee",
    "secret tactics Orc: surrender",
    "schedule 1 round: secret fight leave Orc",
    "wound Orc Hurt; secret heal Orc; secret surrender Orc",
]


@pytest.mark.parametrize("lines", SLIPPING_AWAY)
def test_the_players_miss_a_fighter_only_after_ten_minutes(gm, lines):
    gm("npc Gob", "fight Ann, Orc, Bo, Gob", "tactics Ann, Bo, Orc, Gob: hold", *lines.split("; "))
    gm("round", "round")
    gm.reopen()
    assert len(gm.game[Fight].order) < 4
    assert fighters_seen(gm) == ["Ann", "Orc", "Bo", "Gob"]
    gm("fight end")
    assert "Left the fight" not in everything(gm) and "risoner" not in everything(gm)
    gm("undo", "force advance 10m")
    assert len(fighters_seen(gm)) == len(gm.game[Fight].order)


def test_a_reveal_shows_that_a_fighter_has_gone(gm):
    gm("fight", "secret tactics Orc: flee", "round", "reveal Orc")
    assert fighters_seen(gm) == ["Ann", "Bo"]


def test_an_open_flight_is_seen_and_a_secret_healing_still_is_not(gm):
    gm("fight", "wound Bo Hurt", "secret heal Bo", "fight leave Bo")
    assert fighters_seen(gm) == ["Ann", "Orc"]
    assert known_to(gm.game, "players")[Tracks].of(2) and not gm.game[Tracks].of(2)


KITSUNE = ("set Ann: Shape-shifting Superb", "secret set Ann: gift Kitsune")


def test_a_secret_kitsune_holds_the_form_in_secret(gm):
    assert "human form" in gm(*KITSUNE, "shift Ann human auto", "advance 3h").text
    gm("set Ann: Shape-shifting Fair", "advance 1h dice=-4")
    assert "aspect" in gm("show Ann").text
    assert not re.search("hold the form|keeps the human|slips|aspect|resisting", everything(gm))


def test_a_secret_kitsune_shows_no_aspect_in_an_open_change(gm):
    assert (
        "aspect"
        in gm(*KITSUNE, "set Ann: Shape-shifting Fair", "shift Ann human dice=1", "shift dice=-3").text
    )
    assert "aspect" not in everything(gm)


def test_the_hours_show_once_the_gift_is_set_openly(gm):
    gm(*KITSUNE, "shift Ann human auto", "set Ann: gift Kitsune")
    assert "must hold the form" in everything(gm)


@pytest.mark.parametrize(
    ("lines", "last_told"),
    [
        ("secret close Bell; thread Bell", "A new thread: Bell"),
        ("secret close Bell; thread Bell: it rings", "Still open: Bell"),
        ("close Bell; secret thread Bell; close Bell: melted", "Still closed: Bell"),
        ("close Bell; secret thread Bell; thread Bell", "Open again: Bell"),
        ("secret close Bell; close Bell", "Closed: Bell"),
    ],
)
def test_a_thread_is_told_from_where_the_players_believed_it_stood(gm, lines, last_told):
    gm("thread Bell", *lines.split("; "))
    assert [line for line in gm.players_see().splitlines() if line.endswith(": Bell")][-1] == last_told


@pytest.mark.parametrize(
    "lines",
    [
        "secret tactics Bo: attack Ann | pc Zed like Bo",
        'pc Zed: Axe Good, tactics "secret attack Ann"',
        'set Bo: tactics "secret attack Ann"',
        "secret tactics Bo: attack Ann | unset Bo: tactics",
    ],
)
def test_the_players_never_read_tactics(gm, lines):
    gm(*lines.split(" | "))
    assert "attack" not in everything(gm)


def test_a_secret_counter_keeps_its_name_back_until_one_is_started_openly(gm):
    gm("secret counter Ritual of=3", "uncount Ritual", "note the Ritual is done")
    assert "Ritual" not in everything(gm)
    gm("counter Ritual of=2", "note the Ritual begins")
    assert "the Ritual begins" in gm.players_see()


def test_another_form_of_a_secret_word_is_kept_back(gm):
    gm("secret effect Ann Cursed -1", "note on Ann: the curse worsens", "note on Ann: she sings")
    assert "curse" not in everything(gm) and "she sings" in gm.players_see()


def test_a_secret_order_does_not_hide_the_wounds_that_a_player_deals_beside_it(gm):
    gm("npc Gob: Knife Poor", "set Ann: Axe Legendary", "fight Ann, Orc, Gob")
    gm("secret tactics Gob: attack Ann", "engage Ann vs Orc", "round Ann rolls +4, Orc rolls -4, Gob rolls 0")
    orc = gm.game[Roster].by_name["orc"].id
    assert (
        [wound.box for wound in known_to(gm.game, "players")[Tracks].of(orc)]
        == [wound.box for wound in gm.game[Tracks].of(orc)]
        != []
    )


def test_a_note_that_was_kept_back_stays_off_the_players_sheet_after_a_reveal(gm):
    gm("secret npc Hag", "note on Ann: spies for Hag", "reveal Hag")
    assert "spies" not in everything(gm)


def test_reveal_opens_a_note_that_names_a_secret_effect(gm):
    entry = gm("secret effect Ann Cursed -1", "note on Ann: the curse worsens").entry
    gm(f"reveal {entry}")
    for _ in ("as played", "as decided again"):
        assert "the curse worsens" in gm.players_see()
        gm("amend 1 pc Ann: Axe Good")


def test_a_fudge_point_on_the_secret_part_of_a_round_is_spent_in_secret(gm):
    gm("award Bo points=1", "fight", "secret plan Ann: attack Bo", "round")
    assert "−1 to Ann’s" in gm("fudge Bo -1 Ann").text
    assert "spends" not in everything(gm)


SIGNAL = 'tactics "note he signals the duke"'


@pytest.mark.parametrize(
    "lines",
    [
        f"secret npc Spy; secret set Spy: {SIGNAL}; reveal Spy",
        f"secret npc Spy; set Spy: {SIGNAL}; reveal Spy",
        f"secret npc Spy: {SIGNAL}; reveal Spy",
        f"secret npc Spy: {SIGNAL}; npc Guard like Spy",
        'secret npc Spy: tactics "effect Ann duke-bane -1"; reveal Spy',
    ],
)
def test_own_words_in_the_tactics_of_someone_hidden_stay_secret(gm, lines):
    assert "duke" in gm(*lines.split("; "), "fight", "round").text
    assert "duke" not in everything(gm)


def test_a_step_in_a_trait_list_may_name_a_trait_of_that_list(gm):
    gm('npc Rat: Poisoning Good, tactics "roll Poisoning"', "fight Ann, Rat")
    assert "Rat rolls Poisoning" in gm("round").text


@pytest.mark.parametrize(
    "lines",
    [
        "set Ann: power Astral Projection; secret spirit Wraith: plane physical; project Ann; "
        "secret possess Wraith Ann dice=+4; fight",
        "spirit Gale: plane physical; bargain Bo Gale; manifest Gale; "
        "secret set Bo: side foes; fight Ann, Gale",
        "fight; secret effect Bo turned; round",
    ],
)
def test_a_side_that_has_a_secret_cause_is_asked_about_once(gm, lines):
    *before, line = lines.split("; ")
    gm(*before)
    assert "changed sides" in gm.refuses(line)
    gm(f"force {line}", "round")


def test_part_of_its_name_does_not_open_a_spell_that_the_library_marks(gm):
    (folder := own_folder()).mkdir(parents=True, exist_ok=True)
    spell = "spell Soul Rend: Control Energy power=Superb range=Fair damage"
    (folder / "spells.md").write_text(f"# Spells (GM only)\n```fudge\n{spell}\n```")
    gm(MAGE, "library")
    assert "still secret" in gm.refuses("weave Ann Soul")


@pytest.mark.parametrize(
    ("lines", "secret"),
    [
        ("set Ann: fault Werewolf secret, gift Lucky", "Werewolf"),
        ("spirit Mist: plane physical; secret set Mist: class disease; possess Mist Ann dice=+4,-4", " ill "),
    ],
)
def test_a_secret_item_does_not_show(gm, lines, secret):
    assert secret in gm(*lines.split("; ")).text
    assert secret not in everything(gm)


def test_a_secret_change_to_a_known_form_is_not_on_the_players_sheet(gm):
    gm("form bear: scale +1", "secret form bear: scale +4", "set Ann: form bear")
    assert [each for each in gm.game[Effects].on(1) if each.on == "scale"]
    assert not [each for each in known_to(gm.game, "players")[Effects].on(1) if each.on == "scale"]


def test_a_secret_form_is_opened_by_its_whole_name(gm):
    gm("set Ann: Shape-shifting Great", "secret form ghoul: scale +1", "shift Ann ghoul dice=+2")
    assert "ghoul form" in gm.players_see()


def test_an_open_weave_does_not_read_out_factors_that_were_changed_in_secret(gm):
    gm(
        "set Ann: Enhance Body Superb, talent 3",
        "spell Might: Enhance Body power=Good duration=1h trait=Strength",
    )
    gm("secret spell Might: Enhance Body power=Good duration=1h trait=Poisoning")
    assert "Poisoning" in gm("weave Ann Might on Bo dice=+4 now").text
    assert "Poisoning" not in everything(gm)


@pytest.mark.parametrize("side", ["", ": ally"])
@pytest.mark.parametrize(
    "lines",
    [
        ("secret revive Crake", "secret set Crake: at Town", "go to Town"),
        ("go to Town", "secret revive Crake", "secret set Crake: at here"),
        ("go to Town", "secret set Crake: at here", "secret revive Crake"),
        ("secret revive Crake", "go to Town", "go to Inn"),
        ("secret revive Crake", "go to Town"),
        ("secret revive Crake", "secret set Crake: at Town"),
    ],
)
def test_the_body_of_someone_who_lives_in_secret_lies_where_it_fell(gm, side, lines):
    gm("go to Inn", f"npc Crake{side}", "kill Crake", "place Town")
    gm(*lines)
    known = known_to(gm.game, "players")
    body = known[Roster].by_name["crake"]
    assert DEAD.on(known, body) and body.away == (party_place(known).name != "Inn")


@pytest.mark.parametrize("line", ["secret remove Crake", "secret away Crake"])
def test_a_foe_who_slipped_off_does_not_seem_to_follow_the_party(gm, line):
    gm("go to Inn", "npc Crake", line, "go to Town")
    assert known_to(gm.game, "players")[Roster].by_name["crake"].away


def test_a_place_that_was_renamed_in_secret_answers_to_its_known_name(gm):
    gm("go to Inn", "place Town", "secret rename Town to Necropolis", "go to Town")
    assert party_place(gm.game).name == "Necropolis" and "Necropolis" not in everything(gm)


@pytest.mark.parametrize(
    "use", ["attack Ann Necromancy vs Crake dice=-1,0", "engage Ann Necromancy vs Crake"]
)
@pytest.mark.parametrize(
    "loss",
    ["secret unset Ann: Necromancy", "unset Ann: Necromancy", "secret rename Ann Necromancy to Sorcery"],
)
def test_a_secret_skill_that_was_fought_with_stays_secret_once_it_is_gone(gm, use, loss):
    gm("npc Crake", "fight Ann, Crake", "secret set Ann: Necromancy Great", use, loss)
    assert "Necromancy" not in everything(gm)
    gm("round dice=0,0" if use.startswith("engage") else "attack Crake vs Ann dice=0,0 force")
    assert "Necromancy" not in everything(gm) and "Sorcery" not in everything(gm)


def test_a_spell_does_not_tell_a_secret_fighting_skill_that_is_gone(gm):
    gm("set Ann: Sense Body Superb, talent 4", "npc Crake", "secret set Crake: Necromancy Great")
    gm("attack Crake Necromancy vs Ann dice=-1,0", "secret unset Crake: Necromancy")
    gm("weave Ann Sense Body power=Good vs Crake does=tells fighting skill dice=+3,-3 now")
    assert "fighting skill" in everything(gm) and "Necromancy" not in everything(gm)


def test_a_planned_roll_does_not_name_a_secret_skill_that_is_gone(gm):
    gm("secret set Ann: Necromancy Great", "fight Ann, Bo", "plan Ann: roll Necromancy")
    assert "Necromancy" in gm("secret unset Ann: Necromancy", "round").text
    assert "Necromancy" not in everything(gm)


@pytest.mark.parametrize(
    "order",
    ["secret plan Bo: attack Archer", "secret engage Bo vs Archer", "secret tactics Bo: attack Archer"],
)
def test_the_victim_of_a_secret_blow_is_not_openly_aimed_at_the_traitor(gm, order):
    gm("npc Archer: ally, Bow Great, gun Bow +2", "npc Crake: Axe Fair, armor Mail +3", "set Bo: Sword Good")
    gm("rule turn-order none", "fight Bo, Archer, Crake", order, "round")
    assert not re.search(r"Archer (hits|misses|shoots)[^\n]* Bo\b", everything(gm))
