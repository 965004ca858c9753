import pytest


def table(dice, *ranges):
    return f"# T\n\n| {dice} | What |\n|---|---|\n" + "".join(
        f"| {r} | row {n} |\n" for n, r in enumerate(ranges)
    )


@pytest.mark.parametrize(
    ("dice", "ranges", "rows"),
    [
        ("d6", ["1-2", "3 – 5", "6"], {1: 0, 3: 1, 5: 1, 6: 2}),
        ("**D6**", ["1, 3, 5", "2/4 or 6"], {3: 0, 4: 1, 6: 1}),
        ("`dice: 2d6`", ["≤5", "6..8", "9+"], {2: 0, 7: 1, 12: 2}),
        ("Roll (1d20)", ["<10", "10", ">10"], {9: 0, 10: 1, 11: 2}),
        ("d%", ["01-05", "06—95", "96-00"], {5: 0, 6: 1, 100: 2}),
        ("d100", ["1-99", "00"], {99: 0, 100: 1, "00": 1}),
        ("d%", ["00-49", "50-99"], {100: 0, 1: 0, 49: 0, 50: 1}),
        ("d10", ["0-4", "5-9"], {10: 0, 4: 0, 5: 1}),
        ("d10", ["1-9", "0"], {10: 1}),
        ("4dF", ["-4--2", "−1–0", "+1 to +4"], {-2: 0, -1: 1, 0: 1, 1: 2}),
        ("4df", ["Terrible-Poor", "mediocre to Good", "GREAT or better"], {-4: 0, -2: 0, 1: 1, 2: 2, 4: 2}),
    ],
)
def test_ranges_are_read_as_people_write_them(gm, shelve, dice, ranges, rows):
    shelve(table(dice, *ranges))
    assert gm.facts("library")["problems"] == []
    for total, row in rows.items():
        assert gm.facts(f"draw T dice={total}")["result"] == f"row {row}"


def test_a_modifier_past_the_last_row_gives_that_row(gm, shelve):
    shelve(table("d6", "1-3", "4-6"))
    assert gm.facts("draw T +3 dice=6")["result"] == "row 1"
    assert gm.facts("draw T -3 dice=4")["result"] == "row 0"


def test_gaps_and_overlaps_are_reported_and_the_table_still_draws(gm, shelve):
    shelve(table("d8", "1-3", "3-4", "7-8"))
    gap, overlap = gm.facts("library")["problems"]
    assert "notes.md, line 3" in gap and "no row for 5 to 6" in gap and "several rows for 3" in overlap
    assert "no row for 5" in gm("draw T dice=5").text


def test_a_row_that_is_no_range_is_named_when_the_table_is_drawn_on(gm, shelve):
    shelve(table("d6", "1-3", "lots"))
    assert "notes.md, line 6: “lots” is no range" in gm.refuses("draw T")


def test_a_heading_with_only_a_list_is_a_table_and_tasks_are_not(gm, shelve):
    shelve(
        "Names\n=====\n\n1. Ada\n2. *Bo*\n3. Cy\n\n# To do\n- [ ] a\n- [x] b\n\n# Story\nOnce.\n- a\n- b\n"
    )
    assert gm.facts("library")["tables"] == ["Names"]
    assert gm.facts("draw names dice=2")["result"] == "Bo"


def test_a_link_draws_on_a_table_and_a_link_to_a_note_is_its_words(gm, shelve):
    shelve("# A\n- [[Hag|the hag]] with [[loot#Finds]]\n- no\n\n# Finds\n- wrong\n- wrong\n")
    shelve("# Finds\n- a key\n- a bell\n", "deep/loot.md")
    assert gm.facts("draw A dice=1,2")["result"] == "the hag with a bell"
    assert "Finds (deep/loot)" in gm.refuses("draw Finds")
    assert gm.facts("draw Finds (deep/loot) dice=1")["result"] == "a key"


def test_a_table_may_draw_on_itself_within_the_limit_on_depth(gm, shelve):
    shelve("# A\n- fine\n- [[A]] and [[B]]\n\n# B\n- good\n- bad")
    shelve("# Deep\n| d2 | X |\n|-|-|\n| 1-2 | a [[Deep]] |", "deep.md")
    assert gm.facts("library")["problems"] == []
    assert gm.facts("draw A dice=2,1,2")["result"] == "fine and bad"
    reply = gm("draw Deep")
    assert reply.facts["result"] == "a " * 9 + "Deep" and "8 tables deep at most" in reply.text


def test_a_command_in_backticks_is_offered_and_not_run(gm, shelve):
    shelve("# A\n- Rats: `npc Rat x2`\n- no\n")
    assert gm("draw A dice=1").offer == "npc Rat x2"
    assert "Rat" not in gm.players_see() and not gm.pane("party")


def test_odds_give_each_row_its_chance(gm, shelve):
    shelve(table("2d6", "2-6", "7", "8-12"))
    assert gm.facts("odds draw T +1")["stakes"] == pytest.approx(
        {"row 0": 10 / 36, "row 1": 5 / 36, "row 2": 21 / 36}
    )


def test_a_list_whose_items_begin_with_ranges_is_weighted_by_them(gm, shelve):
    shelve("# T\n- 1-3 Goblins\n- 4–5: Wolves\n- 6 Dragon\n\n# Coins\n- 1 gold\n- 2 silver")
    assert [gm.facts(f"draw T dice={die}")["result"] for die in (3, 4, 6)] == ["Goblins", "Wolves", "Dragon"]
    assert gm.facts("draw Coins dice=2")["result"] == "2 silver"


def test_a_table_set_in_halves_side_by_side_is_one_table(gm, shelve):
    shelve("# T\n| d3 | Name | d3 | Name |\n|-|-|-|-|\n| 1 | Al | 3 | Cy |\n| 2 | Bo | | |")
    assert gm.facts("library")["problems"] == []
    assert [gm.facts(f"draw T dice={die}")["result"] for die in (1, 2, 3)] == ["Al", "Bo", "Cy"]


@pytest.mark.parametrize("bar", ["|", "\\|"])
def test_the_bar_of_a_link_does_not_end_its_cell(gm, shelve, bar):
    shelve(f"# T\n| d2 | What |\n|-|-|\n| 1-2 | [[Hag{bar}the hag]] and her cat |")
    assert gm.facts("draw T")["result"] == "the hag and her cat"
