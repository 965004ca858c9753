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
        ("heal Mira by ", "heal NAME by HEALER TRAIT", "HEALER"),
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
