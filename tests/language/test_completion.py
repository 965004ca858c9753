import pytest

from fudgetui.language.completion import accept


@pytest.fixture
def gm(gm):
    gm("pc Mira: Climbing Good, Create Image Great, totem Owl", "pc Dan Smith", 'npc "Orc, Big": Axe Fair')
    return gm


@pytest.mark.parametrize(
    ("line", "completed"),
    [
        ("adv", "advance "),
        ("secret not", "secret note "),
        ("roll mi", "roll Mira "),
        ("roll Dan S", "roll Dan Smith "),
        ("roll Dan ", "roll Dan Smith "),
        ("roll O", 'roll "Orc, Big" '),
        ("roll Mira, D", "roll Mira, Dan Smith "),
        ("roll Mira cl", "roll Mira Climbing "),
        ("roll Mira Climbing v", "roll Mira Climbing vs "),
        ("roll Mira Climbing vs Su", "roll Mira Climbing vs Superb "),
        ("roll Mira Climbing di", "roll Mira Climbing dice="),
        ("cast Mira Create Image Fair ma", "cast Mira Create Image Fair maintain "),
        ("effect Mira Lame -1 trait=Cl", "effect Mira Lame -1 trait=Climbing "),
        ("pc Al: Sword Gr", "pc Al: Sword Great "),
        ("pc Al: Sword Good, gift Sec", "pc Al: Sword Good, gift Second Sight "),
        ("pc Al: Spirit W", "pc Al: Spirit Walk "),
        ("channel Mira Owl E", "channel Mira Owl Eyes "),
        ("odds roll Mi", "odds roll Mira "),
        ("rule player-dice as", "rule player-dice ask "),
        ("help lad", "help ladder "),
    ],
)
def test_the_first_offer_is_the_likeliest(gm, line, completed):
    assert accept(line, gm.table.complete(line).offers[0]) == completed


@pytest.mark.parametrize(
    ("line", "usage", "prompt"),
    [
        ("cast ", "cast NAME SKILL LEVEL", "NAME"),
        ("cast Mira ", "cast NAME SKILL LEVEL", "SKILL"),
        ("cast Mira Create Image ", "cast NAME SKILL LEVEL", "LEVEL"),
        ("heal Mira by ", "heal NAME by HEALER [TRAIT]", "HEALER"),
    ],
)
def test_the_hint_shows_the_form_and_what_comes_next(gm, line, usage, prompt):
    found = gm.table.complete(line)
    assert found.usage.startswith(usage) and found.prompt == prompt


def test_a_system_that_is_off_leaves_completion_and_help(gm):
    gm("rule shamans off")
    assert "control" not in gm.offers("con") and not gm.offers("pc Al: gift Second")
    assert "banish" not in gm("help").text
    assert "rule shamans on" in gm.refuses("spirit Gale")


@pytest.mark.parametrize(
    ("topic", "said"),
    [
        ("r", "roll WHO TRAIT"),
        ("ladder", "Legendary"),
        ("wound track", "Very Hurt"),
        ("wolf", "Track by scent"),
        ("second sight", "gift"),
        ("force", "Overrule"),
        ("graze", "combat"),
    ],
)
def test_help_covers_rules_as_well_as_syntax(gm, topic, said):
    assert said in gm(f"help {topic}").text


def test_help_suggests_the_topic_that_was_meant(gm):
    assert "Did you mean ladder" in gm.refuses("help laddre")


@pytest.fixture
def fight(gm):
    gm("pc Bran: Willpower Good, Sword Great, weapon Sword +3", "npc Gob x2: Willpower Poor, Spear Fair")
    gm("fight Gob 1, Bran, Gob 2 dice=+4,0,-4")
    return gm


def tabbed(gm, line, times, history=()):
    for _ in range(times):
        line = accept(line, gm.table.complete(line, None, history).offers[0])
    return line


@pytest.mark.parametrize(
    ("line", "times", "completed"),
    [
        ("attack ", 5, "attack Gob 1 Spear vs Bran Sword "),
        ("attack sp", 3, "attack Spear vs Bran "),
        ("bran sw", 1, "bran Sword "),
        ("bran attacks g", 1, "bran attacks Gob 1 "),
        ("kill b", 1, "kill Bran "),
        ("cast Mira ", 2, "cast Mira Create Image Fair "),
    ],
)
def test_completion_goes_by_the_turn_and_the_sides(fight, line, times, completed):
    assert tabbed(fight, line, times) == completed


def test_what_was_typed_before_comes_first(gm):
    assert tabbed(gm, "roll Mira ", 1, ["roll Mira Create Image vs Good"]) == "roll Mira Create Image "


@pytest.mark.parametrize(
    ("line", "likely"),
    [
        ("atta", "attack Gob 1, Gob 2 Spear vs Bran Sword"),
        ("attack Bran Sword vs Gob 2 ", "attack Bran Sword vs Gob 2 Spear"),
        ("roll m", "roll Mira Climbing vs Good"),
        ("wound", ""),
    ],
)
def test_the_whole_line_is_suggested_from_the_turn_and_then_from_history(fight, line, likely):
    history = ["wound Ogre 3", "attack Bran Sword vs Gob 2", "roll Mira Climbing vs Good"]
    assert fight.table.likely_line(line, None, history) == likely


@pytest.mark.parametrize("line", ["scene Goblins in the reeds", "draw Reactions", "npc Bandit x2"])
def test_what_is_copied_from_the_library_is_not_suggested(gm, line):
    gm("library starter")
    assert gm.table.likely_line(line) == ""
