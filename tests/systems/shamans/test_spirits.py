import pytest


@pytest.mark.parametrize(
    ("trait", "level"),
    [("Willpower", 2), ("Strength", 2), ("Pyrokinesis", 2), ("Health", 0), ("Climbing", -2)],
)
def test_attributes_and_powers_default_to_power(gm, trait, level):
    gm("spirit Ember: Power Great, power Pyrokinesis, Health Fair")
    assert gm.facts(f"roll Ember {trait} dice=0")["rolled"] == level


@pytest.mark.parametrize(
    ("sheet", "power"), [("class ghost", 0), ("Willpower Great", 2), ("Power Good, Willpower Superb", 1)]
)
def test_a_new_spirits_will_is_its_power(gm, sheet, power):
    gm(f"spirit Shade: {sheet}")
    assert gm.show("Shade")["traits"] == {"Power": power}


def test_setting_a_spirits_will_sets_its_power(gm):
    gm("set Gale: Willpower Superb")
    assert gm.show("Gale")["traits"] == {"Power": 3}


def test_a_spirit_starts_on_the_astral_plane(gm):
    assert (gm.show("Gale")["plane"], gm.show("Imp")["plane"]) == ("astral", "physical")


def test_the_gm_sets_by_hand_what_binds_a_spirit(gm):
    gm("set Gale: services 3, master Bob, orders 2, host Kara, taboo no iron")
    sheet = gm.show("Gale")
    wanted = {"services": 3, "master": "Bob", "orders": 2, "host": "Kara", "taboos": ["no iron"]}
    assert {fact: sheet[fact] for fact in wanted} == wanted
    gm("unset Gale: master, host, taboo no iron, plane")
    sheet = gm.show("Gale")
    assert [sheet[fact] for fact in (*wanted, "plane")] == [0, None, 0, None, [], "astral"]


def test_the_gm_sets_a_spirit_loose_and_tames_it(gm):
    gm("set Gale: plane loose")
    assert "banish" in gm.refuses("dismiss Gale")
    assert gm.facts("set Gale: plane physical", "dismiss Gale")["plane"] == "astral"


@pytest.mark.parametrize(
    ("line", "reason"), [("set Kara: services 2", "is for spirits"), ("set Gale: orders 2", "host NAME")]
)
def test_a_setting_that_means_nothing_is_refused(gm, line, reason):
    assert reason in gm.refuses(line)


def test_removing_a_character_cuts_every_tie_to_them(gm):
    gm("bargain Bob Gale services=2", "summon Bob Gale", "set Gale: host Bob, orders 1", "helper Bob Wren")
    gm("possess Imp Bob dice=0,0,0", "remove Bob")
    assert "Bob" not in repr([gm.show(name) for name in ("Gale", "Imp", "Wren")]) + repr(gm.view())
    assert gm.show("Gale")["orders"] == 0


@pytest.mark.parametrize(
    "line", ["control Bob Imp", "bargain Bob Imp", "intimidate Bob Imp", "summon Bob Imp", "banish Bob Imp"]
)
@pytest.mark.parametrize(("absence", "reason"), [("away Imp", "back Imp"), ("effect Imp dead", "is dead")])
def test_nobody_deals_with_a_spirit_that_is_away_or_dead(gm, absence, reason, line):
    gm(absence)
    assert reason in gm.refuses(line)


@pytest.mark.parametrize("verb", ["control", "bargain", "summon", "banish", "possess", "locate"])
def test_a_spirit_does_nothing_to_itself(gm, verb):
    assert "itself" in gm.refuses(f"{verb} Imp Imp force")


@pytest.mark.parametrize(
    ("line", "offer"),
    [
        ("pc Tove: gift Sec", "Second Sight"),
        ("pc Tove: gift Spi", "Spirit Tongue"),
        ("pc Tove: power Phy", "Physical Projection"),
        ("pc Tove: Divi", "Divination"),
        ("spirit Shade: class g", "ghost"),
        ("locate Bob b", "body"),
    ],
)
def test_the_shamans_words_complete(gm, line, offer):
    assert offer in gm.offers(line)


@pytest.mark.parametrize(
    ("topic", "words"),
    [
        ("spirit world", "Power is its will"),
        ("control contest", "presses on"),
        ("locating", "15 min"),
        ("possession", "Good or better"),
        ("channeling", "atone"),
        ("owl totem", "Targeting hearing"),
    ],
)
def test_help_covers_the_rules(gm, topic, words):
    assert words in gm(f"help {topic}").text
