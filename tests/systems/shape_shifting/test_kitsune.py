import pytest


@pytest.fixture(autouse=True)
def yuki(gm):
    gm("pc Yuki: Shape-shifting Mediocre, gift Kitsune")


def state(gm):
    sheet = gm.show("Yuki")
    return sheet["form"], sheet["aspects"], sheet["strain"]


@pytest.mark.parametrize(
    ("dice", "after"), [("-2,-3,4", ("human", 2, 0)), ("-1,4", ("human", 0, 0)), ("-2,-4", ("fox", 0, 0))]
)
def test_a_failed_turn_keeps_an_aspect_and_costs_no_strain(gm, dice, after):
    gm(f"shift Yuki auto dice=1,{dice}")
    assert state(gm) == after


def test_nine_failed_turns_leave_only_the_fox(gm):
    assert gm.facts("shift Yuki auto dice=1" + ",-2" * 9)["state"] == "aborted"
    assert state(gm) == ("fox", 0, 0)


def test_each_hour_as_a_human_may_show_another_aspect_until_the_ninth(gm):
    gm("set Yuki: form human, aspects 7", "advance 2h dice=1,0")
    assert state(gm) == ("human", 8, 0)
    gm("advance 5h dice=0")
    assert (state(gm), gm.view().coming) == (("fox", 0, 0), ())


def test_the_gm_names_and_swaps_aspects(gm):
    gm("shift Yuki dice=1", "shift dice=-2", "aspect Yuki whiskers", "shift dice=-2", "shift dice=4")
    gm("aspect Yuki tail for=whiskers")
    assert "2 aspects: ears, tail" in gm.pane("party")[1]
    assert "already" in gm.refuses("aspect Yuki ears")


def test_named_aspects_last_through_a_change_from_another_form(gm):
    gm("set Yuki: form owl", "shift Yuki dice=1", "shift dice=-2", "aspect Yuki whiskers", "shift dice=4")
    assert gm.show("Yuki")["aspect_names"] == ["whiskers"]


@pytest.mark.parametrize("line", ["set Ulf: aspects 1", "set Yuki: aspects 1"])
def test_only_a_kitsune_in_human_form_has_aspects(gm, line):
    assert "Only a kitsune" in gm.refuses(line)


@pytest.mark.parametrize(
    ("line", "form"), [("revert Yuki auto dice=1,4", "fox"), ("unset Yuki: Kitsune", "human")]
)
def test_the_aspects_and_the_hours_go_with_the_human_form(gm, line, form):
    gm("set Yuki: form human, aspects 3", line)
    assert (state(gm), gm.show("Yuki")["effects"], gm.view().coming) == ((form, 0, 0), [], ())


def test_the_ninth_aspect_can_overtake_a_revert(gm):
    assert (
        gm.facts("set Yuki: form human, aspects 8", "advance 3590s", "revert Yuki dice=1,0")["state"]
        == "done"
    )
    assert gm.view().panels == ()


@pytest.mark.parametrize(("out", "back"), [("away Yuki", "back Yuki"), ("effect Yuki dead", "end Yuki dead")])
def test_the_hours_wait_for_one_who_is_away_or_dead(gm, out, back):
    gm("set Yuki: form human", out, "advance 12h", back, "advance 1h dice=0")
    assert state(gm) == ("human", 1, 0)


def test_a_foes_human_form_does_not_give_the_fox_away(gm):
    gm("npc Lady: gift Kitsune, form human", "advance 2h dice=4,0", "aspect Lady tail")
    assert gm.show("Lady")["aspects"] == 1
    assert not any(word in gm.players_see() for word in ("human", "tail", "aspect"))
