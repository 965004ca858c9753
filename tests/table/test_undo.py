def test_one_undo_takes_back_a_blow_and_all_that_it_caused(gm):
    gm("pc Mira: Create Image Great", "npc Orc: Axe Great", "cast Mira Create Image Fair maintain dice=0")
    before = gm.game.state
    gm("attack Orc Axe vs Mira Dodge dice=0,0,-2")
    assert gm.show("Mira")["spells"] == 0
    gm("undo")
    assert gm.game.state == before


def test_undo_has_no_limit_and_outlives_a_restart(gm):
    gm(*["advance 1m"] * 450)
    gm.reopen()
    gm("undo 449")
    gm.reopen()
    assert gm.game.now == 8 * 3600 + 60
    gm("redo 400", "undo", "redo 50")
    assert gm.game.now == 8 * 3600 + 450 * 60


def test_asking_for_more_than_there_is_says_how_many_there_are(gm):
    assert "nothing to undo" in gm.refuses("undo")
    gm("note one", "note two")
    assert "are only 2 entries to undo. Say “undo 2”" in gm.refuses("undo 3")
    assert "nothing to redo" in gm.refuses("redo")
    gm("undo 2")
    assert "redo 2" in gm.refuses("redo 3")


def test_looking_does_not_end_the_redo_line(gm):
    gm("pc Bob", "undo", "help", "show clock", "odds roll", "redo")
    assert gm.show("Bob")["name"] == "Bob"


def test_a_rewind_is_one_undo_step(gm):
    gm("pc Bob", "pc Ann", "pc Cal", "rewind 1")
    assert [row.split()[0] for row in gm.pane("party")] == ["Bob"]
    gm("undo")
    assert len(gm.pane("party")) == 3
    assert "last is 5" in gm.refuses("rewind 9")


def test_a_rewind_can_go_to_play_that_was_undone(gm):
    gm("pc Bob", "pc Ann", "undo", "pc Cal", "rewind 2")
    assert [row.split()[0] for row in gm.pane("party")] == ["Bob", "Ann"]
