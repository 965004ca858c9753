import pytest


@pytest.mark.parametrize(
    ("dice", "entered"), [("1,0", True), ("1,1", False), ("0,-3", False), ("2,3", False)]
)
def test_possession_needs_a_win_and_good_or_better(gm, dice, entered):
    assert gm.facts(f"possess Imp Kara dice={dice}")["success"] == entered
    assert ("possessed" in gm.show("Kara")["conditions"]) == entered


def test_a_failure_means_a_days_wait_for_that_target_alone(gm):
    gm("possess Imp Kara dice=0,0")
    assert "Imp may try Kara again on day 2 at 08:00" in gm.refuses("possess Imp Kara")
    assert [each.text for each in gm.view().coming] == ["Imp may try Kara again"]
    gm("possess Imp Bob dice=0,0", "advance 24h", "possess Imp Kara dice=1,0")


def test_three_failures_bar_the_target_until_the_gm_forgets_them(gm):
    for _ in range(3):
        gm("possess Imp Kara dice=0,0", "advance 1d")
    assert "never" in gm.refuses("possess Imp Kara")
    assert "Repelled by: Kara (for good)" in gm("show Imp").text
    assert gm.facts("unset Imp: repelled by Kara", "possess Imp Kara dice=1,0")["success"]


@pytest.mark.parametrize(
    ("before", "line", "reason"),
    [
        ("note none", "possess Gale Kara", "in the spirit world"),
        ("note none", "possess Imp Gale", "no body"),
        ("note none", "order Imp jump", "possesses nobody"),
        ("away Kara", "possess Imp Kara", "is away"),
        ("effect Kara dead", "possess Imp Kara", "is dead"),
        ("set Imp: host Kara", "possess Imp Kara", "already"),
        ("set Imp: host Kara", "order Imp jump resist=+4", "out of range"),
    ],
)
def test_what_possession_refuses(gm, before, line, reason):
    gm(before)
    assert reason in gm.refuses(line)


def test_a_new_host_frees_the_old_one_and_cancels_its_orders(gm):
    gm("set Imp: host Kara, orders 2")
    assert "Kara is free of Imp" in gm("possess Imp Bob dice=3,0").text
    assert (gm.show("Imp")["host"], gm.show("Imp")["orders"]) == ("Bob", 0)


def test_a_free_order_is_used_before_any_roll(gm):
    assert gm.facts("set Imp: host Kara, orders 1", "order Imp jump") == {"success": True, "orders": 0}
    assert gm.facts("order Imp jump dice=0,0")["success"] is False


@pytest.mark.parametrize(("resist", "obeyed"), [("-3", True), ("+0", True), ("+1", False), ("+3", False)])
def test_propriety_helps_or_hinders_the_host(gm, resist, obeyed):
    assert gm.facts("set Imp: host Kara", f"order Imp jump resist={resist} dice=1,0")["success"] == obeyed


def test_a_shaman_who_projects_gives_the_body_up(gm):
    assert "Imp now has the body" in gm("set Imp: host Bob, orders 1", "project Bob").text
    assert gm.facts("order Imp dance") == {"success": True, "orders": 1}


@pytest.mark.parametrize(("who", "plane"), [("Imp", "astral"), ("Kara", "physical")])
def test_death_ends_a_possession(gm, who, plane):
    gm("set Imp: host Kara", f"effect {who} dead")
    assert (gm.show("Imp")["host"], gm.show("Imp")["plane"]) == (None, plane)


def test_a_spirit_cannot_possess_after_its_summoning_has_run_out(gm):
    gm("spirit Wisp: Power Good, master Bob", "summon Bob Wisp for=1h")
    assert "back in the spirit world" in gm.refuses("possess Wisp Kara time=2h dice=4,-4")
    assert gm.facts("possess Wisp Kara time=10m dice=4,-4")["success"]


def test_a_spirit_cannot_be_set_to_help_itself(gm):
    assert "its own helper" in gm.refuses("set Imp: helps Imp")
