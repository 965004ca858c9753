"""What a character is or has in secret, and the open lines that could tell of it."""

import pytest

from fudge_rules.core.characters import Roster
from fudge_rules.core.projection import known_to
from fudge_rules.core.sides import side_of
from fudge_rules.core.story.subjects import Subjects
from tests.table.test_leaks import everything

KITSUNE = "set Ann: Shape-shifting Superb; secret set Ann: gift Kitsune"
VEX = "secret npc Vex: Poison Great, fault Assassin, weapon Venomfang +2, weapon Sword +2"
TELLS = "set Ann: Charm Great; cast Ann Charm Fair on Orc does=tells physical skills dice=+2"
TIGER = "npc Mage: PSI Great, Phantasm Great; secret psi Mage Phantasm vs Ann name=Tiger dice=+2,0"
MATHS = "set Ann: PSI Good, Higher Math Good"
SHAMAN = "set Ann: Spirit Walk Fair, power Astral Projection"
LANCE = "set Ann: PSI Superb, Pain Lance Superb"
FIRE_AT_A_WARD = (
    "set Ann, Bo: Charm Great; secret cast Bo Charm Fair on Orc for=1h does=immune to fire dice=+2; "
    "cast Ann Charm Fair on Orc does=deals 4 fire"
)
BOOSTER = "set Ann: Enhance Body Great, talent 4"
RING = "secret give Ann Ring of Gyges"
TRAITOR = "secret set Bo: side foes"
SOULROT = (
    "secret npc Morcant; secret spell Soulrot: Diminish Body power=Good duration=1h trait=Health; "
    "secret npc Cultist: Diminish Body Superb, talent 4; reveal Cultist; "
    "secret weave Cultist Soulrot vs Ann dice=+3,-3"
)
# Lines, and what the players must not get.
CASES = [
    (f"{KITSUNE}, form human; revert Ann auto dice=+2,+2", "fox"),
    (f"{KITSUNE}; shift Ann human auto dice=+2,+2", "human"),
    (f"{KITSUNE}, form human; resist Ann fox dice=-4 -4", "fox"),
    ("secret npc Yu: gift Kitsune, form human; reveal Yu; revert Yu dice=+3", "fox"),
    ("secret set Ann: fault Werewolf; shift Ann dice=+3", "wolf"),
    ("secret npc Ulf: fault Werewolf; reveal Ulf; wound Ulf Hurt dice=-3", "wolf"),
    (f"{VEX}; npc Twin like Vex; pc Zed like Twin", "Assassin"),
    (f"{VEX}; npc Twin like Vex; set Twin: kind pc", "Venomfang"),
    (f"{VEX}; reveal Vex; pc Zed like Vex", "Assassin"),
    (f"{VEX}; keep Vex as Killer; pc Zed like Killer", "Assassin"),
    (f"{VEX}; reveal Vex; note Vex is an assassin", "ssassin"),
    (f"{VEX}; reveal Vex; note they fear Venomfang", "Venomfang"),
    (f"secret set Orc: Climbing Superb; {TELLS}", "Climbing"),
    (f"set Orc: Climbing Poor; secret set Orc: Climbing Superb; {TELLS}", "Climbing Superb"),
    ("spirit Gale; secret taboo Gale no iron; taboo Gale no iron broken; penance Gale melt it", "melt"),
    ("spirit Gale; secret effect Ann Cursed; taboo Gale never speak of Ann's curse", "curse"),
    ("secret effect Ann Cursed; owe Ann a cure for her curse to Orc", "curse"),
    ("secret npc The Black Prince; note the Prince is near", "Prince"),
    ("secret npc Morcant; note morcnat did it", "did it"),
    ("secret place Wyrmhold; note they near Wyrmhlod", "they near"),
    ("secret npc Morcant; roll Ann Willpower: fear of Morcnat", "Morcnat"),
    ("secret effect Ann Cursed; secret end Ann Cursed; note Ann was cursed", "ursed"),
    ("secret effect Ann Cursed for=1h; advance 2h; note Ann's curse is over", "curse"),
    ("secret set Ann: fault Vampire; secret unset Ann: Vampire; note Ann was a vampire", "ampire"),
    ("secret give Ann Ring of Gyges; note Ann thinks of gyges", "gyges"),
    ("secret give Ann Ring of Gyges; note Gyges stirs", "Gyges"),
    ("secret effect Ann Cursed; roll Ann Willpower: fighting the curse", "curse"),
    ("secret npc Vex: Charm Great; cast Vex Charm Fair on Ann for=1h does=-1 rolls dice=+2", "every roll"),
    ("note Ann finds a ring; secret give Ann Ring of Gyges; amend 4 note Ann finds Gyges", "Gyges"),
    ("secret npc Hob: weapon Club +1, weapon Dagger of Woe +2; reveal Hob; wield Hob Dagger", "Woe"),
    ("secret npc Hob: weapon Club +1, weapon Dagger of Woe +2; reveal Hob; fight; round", "Woe"),
    ("secret npc Hob: weapon Club +1, weapon Nightfang +2; reveal Hob; wield Hob ni", "Nightfang"),
    ("hide Orc; give Orc Ring of Gyges; reveal Orc; use Orc ring", "Gyges"),
    ("raise Ann gift Lycanthropy secret force", "Lycanthropy"),
    ("set Ann: ep 9; raise Ann gift Lycanthropy secret", "Lycanthropy"),
    ("set Ann: ep 99; raise Ann power Lycanthropy in secret", "Lycanthropy"),
    ("secret counter Zarthos Awakens of=4; note Zarthos stirs", "Zarthos"),
    ("set Ann: fault Lycanthropy hidden", "Lycanthropy"),
    ("secret spell Zarthos Bane: Control Energy; note Zarthos is near", "Zarthos"),
    (
        "npc Lord Morcant; give Ann 1 Morcant letter; roll Ann Sword: defy Morcant; hide Lord Morcant",
        "Morcant",
    ),
    (f"{SOULROT}; effect Morcant Soulrot -1", "Soulrot"),
    (f"{SOULROT}; effect Ann Soulrot -1".replace("Soulrot", "Morcant's Doom"), "Doom"),
    ("secret npc Hob: item Antidote; reveal Hob; use Hob anti", "Antidote"),
    (
        "set Ann: Diminish Matter Superb, talent 3; secret npc Hob: weapon Nightfang +1; reveal Hob; "
        "weave Ann Snap Board vs Hob dice=+3,-3",
        "Nightfang",
    ),
    ("secret npc Hob: item Potion of Dagon x3; reveal Hob; Hob drinks potion", "Dagon"),
    (
        f"{MATHS}; secret set Ann: Poisoning Good; psi Ann Higher Math trait=Pois dice=+2",
        "Poisoning",
    ),
    ("set Ann: fault secret Traitor", "Traitor"),
    ("secret set Ann: Pickpocket Great; roll Ann Pick vs Orc Perception", "Pickpocket"),
    ("secret set Orc: Necromancy Great; roll Orc Necro vs Ann", "Necromancy"),
    ("secret npc Zarn: Necromancy Great; reveal Zarn; roll Zarn Necro vs Ann", "Necromancy"),
    ("secret set Ann: Necromancy Great; roll party Necro", "Necromancy"),
    ("secret effect Ann Lycanthropy; roll party Willpower: resist lycanthropy", "lycanthropy"),
    ("secret set Orc: fault Werewolf; remove Orc; note Orc was a werewolf", "werewolf"),
    ("secret give Orc 1 Ring of Gyges; remove Orc; note Gyges wakes", "Gyges"),
    ("secret effect Orc Doppelganger; rename Orc to Grug; note Orc is a doppelganger", "doppelganger"),
    ("npc Cassandra; secret set Cassandra: fault Werewolf; note Cass is a werewolf", "werewolf"),
    ("npc Spy hidden", "Spy"),
    ("secret curse Ann; schedule 1h: roll Ann Willpower: her curse; advance 1h", "curse"),
    ("secret curse Ann; fight; plan Ann: roll Willpower: her curse; round", "curse"),
    (f"{RING}; schedule 1h: counter Gyges of=3; advance 1h", "Gyges"),
    (f"{RING}; schedule 1h: effect Ann Gyges whisper -1; advance 1h", "Gyges"),
    (f"{RING}; schedule 1h: give Ann Ring to Bo; advance 1h; note Gyges wakes", "Gyges"),
    (f"schedule 1h: {RING}; schedule 2h: note Gyges stirs; advance 3h", "Gyges"),
    ("secret away Bo; back Bo", "is back"),
    ("secret npc Hexe; helper Hexe Wren", "Wren"),
    ("npc Hexe; helper Hexe Wren; hide Hexe", "Wren"),
    ("secret npc Vex; group Conspirators: Vex, Bo", "Conspirators"),
    (
        f"{BOOSTER}; secret set Bo: Strength Superb; weave Ann Might on Bo dice=+1",
        "stays",
    ),
    ("secret npc Kael; note we meet Kaell", "Kaell"),
    ("secret npc Kael; note we meet Keal", "Keal"),
    ("secret npc Lord Vex; note paid by Vexx", "Vexx"),
    ("secret npc Lord Vex; note a Vexian coin", "Vexian"),
    ("npc Zed (hidden); reveal Zed", "hidden)"),
    ("person Sam [GM]: a spy; reveal Sam", "[GM]"),
    ("place Old Mill - GM only; reveal Old Mill", "GM only"),
    (f"{LANCE}; secret set Orc: gift Undead; psi Ann Pain Lance vs Orc dice=+4,-4", "living"),
    (f"{FIRE_AT_A_WARD} dice=+4", "fire does"),
    ("note secert poison 4", "poison"),
    ("secret npc D'Arcy; note Darcy lurks", "Darcy"),
    ("schedule 1h: secret npc Morcant; note Morcant is on his way", "Morcant"),
    ("schedule 1h: secret person Morcant; note Morcant is near", "Morcant"),
    ("schedule 1h: secret rename Orc to Morcant; note Morcant is near", "Morcant"),
    ("schedule 1h: secret thread The plot of Dagon; note Dagon is near", "Dagon"),
    (f"{SHAMAN}; secret project Ann; return Ann", "body"),
    (f"{SHAMAN}; spirit Gale; secret project Ann; locate Ann Gale dice=-4", "lost"),
    ("secret group Red Hand: Orc; note the Red Hand meets", "Red Hand"),
    ("secret effect Ann Lycanthropy; note Ann has lycanthrpy", "lycanthrpy"),
    ("secret give Ann Ring of Dagonar; note Dagoner stirs", "Dagoner"),
    ("secret npc Morcant; note a Morcantian blade", "Morcantian"),
    ("note in secret, the duke lied", "duke"),
    ("note the duke lied (secert)", "duke"),
    ("note the duke lied, and the players must not know", "duke"),
    ("secret pc Zed; tell party: run", "Zed"),
    ("secret rename Ann to Princess; tell party: run", "Princess"),
]
OPEN = [
    (f"{VEX}; reveal Vex; note Vex draws a sword", "draws a sword"),
    (f"{VEX}; reveal Vex; set Vex: fault Assassin; note Vex is an assassin", "an assassin"),
    (f"{VEX}; reveal Vex; give Vex Venomfang to Ann", "gives Venomfang"),
    ("secret npc Ghoul: Claws Good; reveal Ghoul; note the Ghoul claws at the door", "at the door"),
    ("secret effect Ann Cursed; secret end Ann Cursed; effect Ann Cursed; note Ann is cursed too", "too"),
    ("set Ann: fault Secret Identity", "Secret Identity"),
    ("place Hidden Valley", "Hidden Valley"),
    ("secret npc Hob: weapon Long Spear +2; reveal Hob; attack Hob vs Ann dice=+4,-4", "Hob"),
    ("secret effect Ann Blackrot -1; effect Bo Blackrot -1", "Blackrot"),
    ("secret effect Ann Blackrot; force counter Ann's blackrot of=4; count Ann's blackrot +1", "1 of 4"),
    ("secret npc Ghoul: Claws Good; reveal Ghoul; remove Ghoul; note Claws scrape the door", "scrape"),
    ("set Bo: Lore Good; secret set Ann: Lore Great; roll party Lore", "Bo rolls Lore"),
    ("secret npc Silas; note they sell silks", "silks"),
    ("secret group Red Hand: Orc; group Red Hand: Orc; note the Red Hand meets", "meets"),
    ("secret curse Ann; curse Bo; uncurse Ann; uncurse Bo; curse Bo", "Bo is Cursed"),
    ("schedule 1h: secret npc Morcant; advance 1h; reveal Morcant; note Morcant bows", "bows"),
    ("place Wyrmhold; schedule 1h: secret place Wyrmhold: it burns; note off to Wyrmhold", "off to"),
    ("secret npc Tom; note Tomatoes are ripe", "ripe"),
    (f"{RING}; schedule 1h: roll Ann Willpower: the cold; advance 1h", "the cold"),
    ("secret away Bo; reveal Bo; award party 2", "Ann gains"),
    ("secret away Bo; force award party 2", "Ann gains"),
    ("secret effect Bo asleep; award party 2", "Bo"),
    (f"{KITSUNE}, form human; set Ann: gift Kitsune; revert Ann dice=+2", "back to fox"),
    (f"{TRAITOR}; award party 2", "Bo"),
    (f"{TRAITOR}; give party 1 gold each", "Bo"),
    (f"{TRAITOR}; roll party Willpower", "Bo rolls"),
    (f"{TIGER}; reveal Tiger; drop Mage Tiger", "Tiger fades"),
]


@pytest.fixture(autouse=True)
def table(gm):
    gm("pc Ann", "pc Bo", "npc Orc")


@pytest.mark.parametrize(("lines", "secret"), CASES, ids=[lines[-50:] for lines, _ in CASES])
def test_it_does_not_reach_the_players(gm, lines, secret):
    *earlier, last = lines.split("; ")
    for line in earlier:
        gm(line)
    gm.reopen()
    gm(last)
    assert secret not in everything(gm)


@pytest.mark.parametrize(("lines", "known"), OPEN, ids=[lines[-50:] for lines, _ in OPEN])
def test_what_is_open_reaches_them(gm, lines, known):
    *earlier, last = lines.split("; ")
    for line in earlier:
        gm(line)
    before = gm.players_see().count(known)
    gm(last)
    assert gm.players_see().count(known) > before


@pytest.mark.parametrize(
    ("secret", "line"),
    [
        ("npc Lord Morcant", "set Ann: Morcant Lore Good"),
        ("npc Lord Morcant", "pc Cy: Morcant Lore Good"),
        ("set Orc: fault Werewolf", "rename Orc to Werewolf"),
        ("set Orc: gift Vampire", "rename Orc to Vampire Orc"),
        ("thread Cult of Dagon", "npc Dagon Cultist"),
        ("give Ann Ring of Gyges", "go to Tomb of Gyges"),
        ("effect Ann Blackrot -1", "session Ann's blackrot"),
        ("effect Ann Blackrot -1", "counter Ann's blackrot of=4"),
        ("effect Ann Blackrot -1", "set Bo: note knows of Ann's blackrot"),
        ("effect Ann Blackrot -1", "effect Bo Caught Ann's blackrot"),
        ("give Ann Ring of Gyges", "pc Cat: note seeks Gyges"),
        ("thread Regicide Plot", "give Ann 1 Regicide letter"),
        ("rename Orc to Morcnat", "rename Morcnat to Morcant"),
        ("form Dagon Spawn: scale +1", "set Ann: form Dag"),
        ("spell Wrath of Dagon: Control Energy power=Great damage", "weave Ann Wrath vs Orc"),
        ("set Orc: fault Vampire", "place Vampire Crypt: where Orc sleeps"),
        ("set Orc: fault Vampire", "thread Vampire hunt: Orc is the one"),
        ("give Orc Cursed Coin", "give Orc Coin to Ann"),
        ("set Ann: Necromancy Good", "set Ann: Necro Great"),
        ("npc Morcant", "psi Ann Phantasm vs Orc name=Morcant dice=+4,-4"),
    ],
)
def test_a_new_name_that_tells_a_secret_is_asked_about(gm, secret, line):
    gm("set Ann: PSI Legendary, Phantasm Legendary", f"secret {secret}")
    assert "Put “secret” first" in gm.refuses(line)


@pytest.mark.parametrize(
    ("secret", "group"),
    [
        ("away Bo", "party"),
        ("away Bo", "Scouts"),
        ("remove Bo", "party"),
        ("remove Bo", "B*"),
        ("kill Bo", "party"),
        ("effect Bo unconscious", "Scouts"),
    ],
)
def test_a_group_line_that_would_leave_a_gap_is_asked_about(gm, secret, group):
    gm("pc Bea", "group Scouts: Bo, Bea", f"secret {secret}")
    assert "Bo is left out" in gm.refuses(f"roll {group} Willpower")


@pytest.mark.parametrize(
    ("line", "offer"),
    [
        ("person Tom (secretly a vampire)", "secret person Tom"),
        ("person Tom (secretly a vampire): a baker", "secret person Tom: a baker"),
        ("npc Tom (players don't know he did it): Axe Good", "secret npc Tom: Axe Good"),
        ("go to Old Mill (secretly a lair)", "secret go to Old Mill"),
        ("thread The Murder (secret: the Duke did it)", "secret thread The Murder"),
        ("rename Orc to Tom (secretly a vampire)", "secret rename Orc to Tom"),
    ],
)
def test_a_secret_aside_does_not_become_part_of_a_name(gm, line, offer):
    assert "would be part of the name" in gm.refuses(line)
    assert gm.offered(line)[0] == offer


def test_a_group_line_does_not_single_out_one_who_was_renamed_in_secret(gm):
    gm("npc Guard x3", "secret rename Guard 2 to Assassin")
    assert "Guard 2 is left out" in gm.refuses("effect Guard* Wet")


def test_an_amendment_does_not_leave_a_new_secret_on_a_copy(gm):
    gm("set Ann: fault Vampire", "pc Dan: fault Vampire")
    gm("amend 4 secret set Ann: fault Vampire", "undo", "pc Cid like Ann")
    assert "copied Vampire" in gm.refuses("amend 4 secret set Ann: fault Vampire")


@pytest.mark.parametrize(("maker", "side"), [("Ann", "party"), ("Orc", "foes")])
def test_the_players_know_an_illusion_by_the_side_of_its_maker(gm, maker, side):
    gm(f"set {maker}: PSI Great, Phantasm Great", f"psi {maker} Phantasm vs Bo name=Hawk dice=+2,0")
    known = known_to(gm.game, "players")
    assert side_of(known, known[Roster].by_name["hawk"]) == side


@pytest.mark.parametrize("aside", ["(GM only)", "(players don't know: it is the abbot)"])
def test_tell_does_not_send_what_is_marked_for_the_gm(gm, aside):
    assert "sends the player all of it" in gm.refuses(f"tell Ann: you see a light {aside}")
    assert "a light" in gm("secret tell Ann: you secretly see a light", "previously for Ann").text


def test_two_are_not_known_by_one_name(gm):
    gm("secret rename Orc to Prince")
    assert "see that name twice" in gm.refuses("pc Orc")


def test_a_change_of_kind_cannot_be_kept_secret(gm):
    assert "set only “side”" in gm.refuses("secret set Bo: kind npc")


def test_a_name_that_was_forced_is_known(gm):
    gm("secret set Orc: fault Werewolf", "force rename Orc to Werewolf", "roll Werewolf Perception")
    assert "Werewolf rolls" in gm.players_see()


def test_a_secret_traitor_is_not_among_the_foes_of_an_open_line(gm):
    assert "Bo" not in gm(TRAITOR, "effect foes Wet").text


@pytest.mark.parametrize("reveal", ["reveal Plot", "reveal 4"])
def test_a_thread_that_was_closed_in_secret_is_revealed_as_open(gm, reveal):
    gm("secret thread Plot", "secret close Plot", reveal)
    assert known_to(gm.game, "players")[Subjects].open_threads
    gm("close Plot")
    assert not known_to(gm.game, "players")[Subjects].open_threads


@pytest.mark.parametrize(("flag", "seen"), [("", False), ("secret ", True)])
def test_a_revealed_illusion_goes_when_it_is_dropped_openly(gm, flag, seen):
    gm(*TIGER.split("; "), "reveal Tiger", f"{flag}drop Mage Tiger")
    assert ("tiger" in known_to(gm.game, "players")[Roster].by_name) == seen


def test_a_plain_name_beside_hidden_copies_reads_as_it_would_alone(gm):
    gm("npc Ghoul")
    alone = gm.players_see()
    gm("undo", "secret npc Ghoul x2: Claws Good", "npc Ghoul")
    assert gm.players_see().splitlines()[:-1] == alone.splitlines()[:-1]
    assert "Ghoul 1" not in everything(gm)


@pytest.mark.parametrize(
    "lines",
    [
        f"{TRAITOR}; fight",
        f"fight Ann, Orc; {TRAITOR}; fight add Bo",
        f"fight; {TRAITOR}; round",
        f"fight; {TRAITOR}; turn",
        "secret set Bo: side neutral; fight",
    ],
)
def test_a_fight_asks_once_before_it_shows_a_secret_side(gm, lines):
    *earlier, last = lines.split("; ")
    gm(*earlier)
    assert "“secret set Bo: side party” keeps up the pretence" in gm.refuses(last)
    gm(f"force {last}", "round")
    assert "Bo: side" in gm.players_see()
    assert gm.game[Roster].by_name["bo"].known_sheet is None


def test_a_traitor_who_keeps_up_the_pretence_fights_for_the_party(gm):
    gm(TRAITOR)
    gm(gm.table.run("fight").offer, "fight", "round")
    assert "side" not in gm.players_see()


@pytest.mark.parametrize(
    "item",
    [
        "side foes",
        "side neutral",
        "pawn",
        "wield Axe",
        "role initiative Wits",
        "scale +2",
        "ep 3",
        "totem Wolf",
    ],
)
def test_a_secret_value_that_is_then_set_openly_is_known(gm, item):
    gm("set Bo: Wits Good, weapon Club +1, weapon Axe +2", f"secret set Bo: {item}")
    assert gm.game[Roster].by_name["bo"].known_sheet
    gm(f"set Bo: {item}")
    assert gm.game[Roster].by_name["bo"].known_sheet is None


@pytest.mark.parametrize(
    ("known", "secret", "line"),
    [
        ("give Ann 10 gold", "give Ann 100 gold", "take Ann 50 gold"),
        ("give Ann 10 gold", "give Ann 100 gold", "give Ann 50 gold to Bo"),
        ("set Ann: Sword Good, ep 2", "award Ann 20", "raise Ann Sword"),
        ("roll Ann Sword", "set Ann: fudge points 2", "fudge Ann +1"),
    ],
)
def test_spending_more_than_the_players_know_of_is_asked_about(gm, known, secret, line):
    gm(known, f"secret {secret}")
    assert "The players know that Ann has" in gm.refuses(line)
    assert gm(f"force {line}").entry


def test_what_the_players_know_of_may_be_spent(gm):
    gm("give Ann 10 gold", "secret give Ann 100 gold", "take Ann 10 gold")
    assert "Ann has 0 gold" in gm.players_see()


def test_a_revealed_illusion_that_fades_in_a_round_is_gone_for_the_players(gm):
    gm("rule turn-order none", *TIGER.split("; "), "reveal Tiger", "wound Ann Very Hurt", "fight Ann, Tiger")
    gm("round Ann rolls -4, Tiger rolls +4")
    assert "Tiger fades away" in gm.players_see()
    assert "tiger" not in known_to(gm.game, "players")[Roster].by_name


@pytest.mark.parametrize("ending", ["secret", "in secret", "force"])
def test_a_flag_is_no_part_of_a_power_that_is_bought(gm, ending):
    gm("set Ann: ep 99", f"raise Ann power Flight {ending}")
    assert gm.game[Roster].by_name["ann"].sheet.names == ["Flight"]


def test_an_open_line_that_adds_to_a_totem_opens_no_other_power(gm):
    gm("pc Ayla: totem Owl", "secret totem Owl: Bloodmend Fair", "totem Owl: Hoot Fair")
    gm("note Ayla dreams of Bloodmend")
    assert "Bloodmend" not in everything(gm)


@pytest.mark.parametrize(
    "lines",
    [
        "secret npc Hob: fault Werewolf; reveal Hob; set Hob: kind pc",
        "pc Hob; hide Hob; set Hob: fault Werewolf; reveal Hob",
    ],
)
def test_the_moon_does_not_call_a_werewolf_whom_nobody_knows_of(gm, lines):
    gm(*lines.split("; "))
    assert "the full moon calls Hob" in gm("show clock").text
    assert "calls Hob" not in everything(gm)


@pytest.mark.parametrize(
    "lines",
    [
        "reveal Hob; npc Hob x2; wound Hob 2 Scratch dice=-3",
        "wound Hob Scratch dice=-4; reveal Hob; advance 10m",
    ],
)
def test_a_curse_that_came_in_hidden_stays_secret(gm, lines):
    gm("secret npc Hob: fault Werewolf, Shape-shifting Good", *lines.split("; "))
    assert "wolf" not in everything(gm)


def test_a_secret_alias_starts_a_secret_line(gm):
    gm("pc Ayla", "secret alias zap = effect Ayla Doom -1", "zap")
    assert "Doom" not in everything(gm)


@pytest.mark.parametrize("copy", ["spirit Imp x2", "spirit Sprite like Imp"])
def test_a_copy_of_a_spirit_keeps_its_secrets(gm, copy):
    gm("spirit Imp: Power Good", "secret set Imp: fault Oathbreaker, taboo no iron", copy)
    assert gm.game[Roster].characters[-1].has("Oathbreaker")
    assert not gm.game[Roster].characters[-1].as_known.has("Oathbreaker")
    assert "no iron" not in everything(gm)


def test_a_totem_that_was_set_while_hidden_stays_secret(gm):
    gm("pc Hob: Totemic Channeling Good", "hide Hob", "set Hob: totem Owl", "reveal Hob", "channel Hob Fair")
    assert "Owl" not in everything(gm)


def test_a_bare_shift_does_not_name_the_totem_of_a_foe_who_came_in_hidden(gm):
    gm("secret npc Hob: totem Heron, Shape-shifting Good", "reveal Hob", "shift Hob auto dice=+4,+4")
    assert "heron" not in everything(gm).lower()


@pytest.mark.parametrize("later", ["schedule 1h: {}; advance 2h", "fight; plan Hob: {}; round"])
@pytest.mark.parametrize(
    ("secret", "line", "word"),
    [
        ("power Astral Projection", "project Hob", "spirit world"),
        ("fault Werewolf", "shift Hob man-beast", "beast"),
        ("fault Werewolf", "resist Hob wolf", "wolf"),
        ("Shape-shifting Superb", "shift Hob bear", "bear"),
    ],
)
def test_a_later_line_that_needs_a_secret_is_played_in_secret(gm, later, secret, line, word):
    gm("pc Hob", "npc Troll", f"secret set Hob: {secret}")
    played = [gm(each).text for each in later.format(line).split("; ")]
    assert word in played[-1]
    assert word not in everything(gm)
