"""What is a creature, and what its copies bring with them."""

import pytest

FENCE = "```fudge\n{}\n```\n"


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("notes.md", "# Lich\n" + FENCE.format("secret npc Lich: Claws Superb")),
        ("Lich.toml", 'name = "Lich"\nhidden = true\n[traits]\nClaws = "Superb"\n'),
    ],
)
@pytest.mark.parametrize("line", ["npc Lich", "npc Lich x2", "npc Lich Queen like Lich"])
def test_a_secret_creature_comes_in_hidden(gm, shelve, file, text, line):
    shelve(text, file)
    assert "hidden from the players" in gm(line).text
    assert "Lich" not in gm.players_see()


def test_a_namesake_with_traits_of_its_own_comes_in_openly(gm, shelve):
    shelve("# Lich\n" + FENCE.format("secret npc Lich: Claws Superb"))
    gm("npc Lich: Staff Fair")
    assert "Lich" in gm.players_see()


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("Mud Crab.txt", "Pinch: Good\n"),
        ("mud_crab.md", "# Mud Crab\nPinch good, scale -2\n"),
        (
            "Mud Crab.md",
            "# Mud Crab\n"
            + "It lurks under the jetty and waits for toes. " * 40
            + "\n\n## Skills\n- Pinch: Good\n",
        ),
        (
            "Mud Crab.md",
            "Pinch: Good\nDodge: Fair\nStealth: Great\n\n## Loot\n| d2 | X |\n|-|-|\n| 1-2 | a shell |",
        ),
        ("Mud Crab.md", "## Skills\n1. Pinch: Good\n2. Dodge: Fair\n"),
        ("Mud Crab.md", "| Level | Skills |\n|-|-|\n| Great | Stealth |\n| Good | Pinch |\n| Fair | Dodge |"),
        ("beasts.md", "# Mud Crab\nPinch: Good\nDodge: Fair\nStealth: Great\n"),
    ],
)
def test_a_sheet_in_a_note_is_a_creature(gm, shelve, file, text):
    shelve(text, file)
    found = gm.facts("library")
    assert (found["creatures"], found["problems"]) == (["Mud Crab"], [])
    assert gm.facts("npc Mud Crab", "show Mud Crab")["traits"]["Pinch"] == 1


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("Skies.md", "Fair in spring. Fair in summer. Fair to foul in autumn."),
        ("Tasks.md", "# Tasks\n- Climb a wall: Fair\n- Pick a lock: Good\n- Swim the river: Great\n"),
        ("House rules.md", "Sword: Good\nDodge: Fair\nStealth: Great\n"),
        ("Words.md", "Superb: Master\nGreat: Veteran\nGood: Trained\nFair: Common\nPoor: Untrained\n"),
        ("Shopping.txt", "Eggs 6\nMilk 2\nBread 1\n"),
        (
            "Diary.md",
            "# Diary\n" + "We had a Good day, and the Fair was a Great success with all of us.\n\n" * 5,
        ),
    ],
)
def test_rules_and_prose_are_no_creature(gm, shelve, file, text):
    shelve(text, file)
    found = gm.facts("library")
    assert (found["creatures"], found["problems"]) == ([], [])


def test_a_spreadsheet_of_something_else_holds_no_creatures(gm, shelve):
    shelve("Name,Maker,Town\nRope,Pell,Marl\nLamp,Winch,Skerry\n", "goods.csv")
    found = gm.facts("library")
    assert not found["creatures"] and "no traits" in found["problems"][0]


def test_a_copy_is_told_what_was_guessed_in_its_sheet(gm, shelve):
    shelve("Pinch: Fair to Great\n", "Crab.txt")
    assert "is a range" in gm("npc Crab").text


@pytest.mark.parametrize("name", ["Crab", "Mud Crabs", "Giant Mud Crab", "Mud Carb"])
def test_a_blank_sheet_says_so_and_names_a_near_miss(gm, shelve, name):
    shelve("Pinch: Good\n", "Mud Crab.txt")
    text = gm(f"npc {name}").text
    assert "Nothing was copied" in text and "has “Mud Crab”" in text


def test_tactics_in_a_creature_s_note_go_with_each_copy(gm, shelve):
    shelve(
        "# Goblin\nSly.\n"
        + FENCE.format("npc Goblin: Spear Fair\ntactics Goblins: if hurt, flee; attack weakest")
    )
    found = gm.facts("library")
    assert (found["creatures"], found["scenes"], found["problems"]) == (["Goblin"], [], [])
    gm("npc Goblin x2")
    assert all("flee" in gm(f"tactics Goblin {number}").text for number in (1, 2))
    assert "Goblin" not in gm("undo", "show").text


def test_a_list_with_no_trait_says_that_the_namesake_was_not_copied(gm, shelve):
    shelve("Bow: Good\n", "Archer.txt")
    assert "like Archer" in gm("npc Archer x2: distance far").text
    gm("undo", "npc Archer x2 like Archer: distance far")
    assert gm.facts("show Archer 1")["traits"] == {"Bow": 1}
