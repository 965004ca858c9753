"""Attributes, easy and hard skills, and what a sheet costs."""

import pytest


def spent(gm, items):
    """The skill levels that these add to an empty sheet."""
    before = gm.facts("rule free-attributes 0", "pc Odo", "cost Odo")["balance"]
    return before - gm.facts(f"set Odo: {items}", "cost Odo")["balance"]


@pytest.mark.parametrize(
    ("items", "levels"),
    [
        ("Strength Great", 6),
        ("Reasoning Mediocre", -3),
        ("attribute Coolness Good", 3),
        ("Riding Fair", 2),
        ("easy skill Riding Fair", 1),
        ("Surgery Fair, hard skill Surgery", 3),
        ("very hard skill Surgery Good", 5),
        ("gift Lucky, fault Vain, fault Shy", -6),
        ("power Flight", 12),
        ("scale -2", -18),
        ("magic 3", 36),
        ("magic 3, power Magic", 36),
        ("resistance +2", 36),
        ("resistance +3", 84),
        ("talent 2", 12),
        ("Banish Spirit Fair", 4),
        ("Blending Superb", 7),
        ("Lore Fair, average skill Lore", 2),
    ],
)
def test_each_thing_has_its_price(gm, items, levels):
    assert spent(gm, items) == levels


def test_a_supplement_that_is_off_charges_nothing(gm):
    gm("rule psi off")
    assert spent(gm, "Lore Fair") == 2


@pytest.mark.parametrize("gift", ["", ", gift Helper Spirit"])
def test_a_helper_is_one_gift_and_three_levels_for_each_of_will(gm, gift):
    gm(f"pc Bob: Riding Poor{gift}", "helper Bob Wren Great")
    assert gm.facts("cost Bob")["balance"] == 30 + 12 - 6 - 6


def test_half_as_many_attribute_levels_are_free_rounded_up(gm):
    gm("rule free-skills 0", "rule free-gifts 0", "pc Odo: Strength Good, Health Good, attribute Coolness")
    assert gm.facts("cost Odo")["balance"] == 0


@pytest.mark.parametrize(
    ("items", "warning"),
    [
        ("Sword Superb, Bow Legendary", "2 Superb skills"),
        ("A Great, B Great, C Great, D Great, E Great", "5 Great skills"),
        ("Banish Spirit Good", "Astral Projection"),
        ("power Astral Projection", "Spirit Walk"),
        ("power Totem Spirit, totem Wolf", "Totemic Channeling"),
        ("Create Image Fair", "levels of Magic"),
        ("Create Image Great, magic 1", "takes Magic 4"),
        ("Control Energy Good", "Magical Talent"),
        ("fault Werewolf", "Shape-shifting"),
        ("Blending Fair, Power Bite Fair", "2 psi professions"),
    ],
)
def test_it_warns_of_what_is_too_good_or_lacking(gm, items, warning):
    (said,) = gm.facts(f"pc Odo: {items}", "cost Odo")["warnings"]
    assert warning in said


def test_the_sheet_shows_its_cost_once_the_table_counts(gm):
    assert "Cost" not in gm("pc Odo: Riding Fair", "show Odo").text
    assert "Cost: 40 skill levels left to spend" in gm("rule creation objective", "show Odo").text


@pytest.mark.parametrize(("mark", "level"), [("attribute", 0), ("easy skill", -1), ("hard skill", -3)])
def test_a_mark_on_a_party_sheet_gives_everyone_the_default(gm, mark, level):
    gm(f"pc Ines: {mark} Poise", "npc Pike")
    assert [gm.facts(f"roll {who} Poise dice=0")["rolled"] for who in ("Ines", "Pike")] == [level] * 2


def test_a_foes_mark_is_its_own(gm):
    gm("npc Pike: attribute Poise", "pc Ines")
    assert [gm.facts(f"roll {who} Poise dice=0")["rolled"] for who in ("Ines", "Pike")] == [-2, 0]


def test_a_very_hard_skill_has_no_default_and_is_learned_at_terrible(gm):
    gm("pc Ines: very hard skill Surgery, ep 1")
    assert "no default" in gm.refuses("roll Ines Surgery")
    assert gm.facts("raise Ines Surgery")["level"] == -3


def test_a_new_mark_replaces_the_old_and_follows_a_rename(gm):
    gm("pc Ines: hard skill Poise Fair, ep 6", "set Ines: attribute Poise", "rename Ines Poise to Calm")
    assert "Hard skills" not in gm("show Ines").text
    assert gm.facts("raise Ines Calm")["cost"] == 6


def test_experience_buys_gifts_and_powers(gm):
    gm("pc Ines: ep 20, Power Bite Fair", "raise Ines gift Keen Nose", "raise Ines power Flight")
    sheet = gm.show("Ines")
    assert (sheet["gifts"], sheet["powers"], sheet["ep"]) == (["Keen Nose"], ["Flight"], 2)
    assert "already" in gm.refuses("raise Ines gift keen nose")
    assert "costs 6 EP" in gm.refuses("raise Ines gift Lucky")
    assert gm.facts("raise Ines Power Bite")["level"] == 1


@pytest.mark.parametrize("what", ["fault Vain", "Second Sight", "scale", "magic", "Lucky", "gift"])
def test_what_is_no_skill_is_not_bought_as_one(gm, what):
    gm("pc Ines: ep 20, magic 1, gift Lucky")
    assert "skill" in gm.refuses(f"raise Ines {what}")


@pytest.mark.parametrize("words", ["attribute Luck", "very hard skill Luck", "skill Luck"])
def test_a_mark_is_not_bought_as_part_of_a_traits_name(gm, words):
    gm("pc Odile: ep 9")
    assert "“raise Odile Luck” buys a level" in gm.refuses(f"raise Odile {words}")
