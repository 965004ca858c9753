"""Notes as Obsidian and its plugins write them."""

import pytest

FENCE = "```fudge\n{}\n```\n"


def test_prose_is_shown_without_obsidian_s_marks(gm, shelve):
    prose = (
        "> [!quote] Read aloud\n> Fog.\n\n%% aside %%==Five== for [[Marta#Wants|her]]<br>or [[Vane]]. ^fare\n"
    )
    shelve("# Ferry\n" + prose + FENCE.format("npc Marta"))
    assert gm("scene Ferry").text.splitlines()[1:3] == ["Read aloud: Fog.", "Five for her or Vane."]


@pytest.mark.parametrize("comment", ["%%\n{}%%\n", "<!--\n{}-->\n"])
@pytest.mark.parametrize("newline", ["\n", "\r"])
def test_a_fence_in_a_comment_is_not_played_and_lines_keep_their_numbers(gm, shelve, comment, newline):
    note = "# S\n" + comment.format(FENCE.format("npc Old")) + FENCE.format("npc New\nwound Old 1")
    shelve(note.replace("\n", newline))
    assert "line 9, “wound Old 1”" in gm.refuses("scene S")


def test_the_comments_of_a_diagram_hide_nothing(gm, shelve):
    diagram = "```mermaid\n%% a map\n```\n"
    shelve("# S\n" + diagram + FENCE.format("note 5%% of 9%%") + diagram)
    assert "5%% of 9%%" in gm("scene S").text


def test_a_template_is_passed_over(gm, shelve):
    shelve("# Stats\n" + FENCE.format("npc {{title}}: Axe Fair") + "# B\n" + FENCE.format("npc <% name %>"))
    found = gm.facts("library")
    assert not (found["creatures"] or found["scenes"] or found["problems"])


@pytest.mark.parametrize(
    "link", ["[[Marsh#^sky]]", "`dice: [[Marsh^sky]]`", "![[Marsh#Weather]]", "[[#^sky]]"]
)
def test_every_kind_of_link_draws_on_its_table(gm, shelve, link):
    shelve(f"# Weather\n| d2 | Sky |\n|-|-|\n| 1-2 | fog |\n\n^sky\n\n# Day\n- {link}\n- no\n", "Marsh.md")
    assert gm.facts("draw Day dice=1,1")["result"] == "fog"
    assert gm.facts("library")["tables"] == ["Day", "Weather"]


def test_a_table_whose_numbers_fit_no_dice_is_a_problem(gm, shelve):
    shelve("# Names\n| Roll | Name |\n|-|-|\n| 5-7 | Ash |\n| 8-9 | Elm |\n")
    assert "line 2: It does not say which dice" in gm.refuses("draw Names")


def test_a_near_miss_is_told_what_the_library_has(gm, shelve):
    shelve(
        "# Scene 1: The ferry\n" + FENCE.format("npc Fen Lurker x2: Bite Good") + "# Bog weather\n- a\n- b\n"
    )
    assert "has “Scene 1: The ferry”" in gm("scene the ferry").text
    assert "has “Fen Lurker”" in gm("npc Lurker").text and "has “Fen Lurker”" in gm("npc Fen Lurkr x2").text
    assert "no table called “weather”. Did you mean “Bog weather”?" in gm.refuses("draw weather +1")
    assert "Fen Lurker" not in gm.players_see()
    assert gm.facts("npc fen lurker x1")["added"] == ["Fen Lurker 1"]


def test_a_misspelt_creature_in_a_scene_is_found_before_the_game(gm, shelve):
    shelve(
        "# Smuggler\n" + FENCE.format("npc Smuggler: Knife Fair") + "# S\n" + FENCE.format("npc Smugler x2")
    )
    assert gm.facts("library")["problems"] == [
        "notes.md, line 7: The library has no “Smugler” to copy. Did you mean “Smuggler”?"
    ]
