import pytest


def test_copies_take_the_sheet_that_most_namesakes_have_without_wounds_or_effects(gm):
    gm(
        "npc Orc x3: Axe Good",
        "set Orc 1: Axe Superb",
        "fatigue Orc 2 1",
        "effect Orc 2 Blessed +1",
        "npc Orc x1",
    )
    orc = gm.show("Orc 4")
    assert (orc["traits"], orc["fatigue"], orc["penalty"]) == ({"Axe": 1}, 0, 0)


def test_like_counts_only_when_the_other_exists(gm):
    gm("npc Orc x2: Axe Good, Dodge Fair", "npc Chief like Orc: Axe Great", "npc Looks like Rain")
    assert gm.show("Chief")["traits"] == {"Axe": 2, "Dodge": 0}
    assert gm.show("Looks like Rain")["traits"] == {}
    assert gm.facts("npc Raider x2 like Chi")["added"] == ["Raider 1", "Raider 2"]
    gm.refuses("npc Goblin x5 like Bog Goblin")


def test_a_slip_after_like_is_pointed_out(gm):
    assert "there is no “Wolff”" in gm("npc Wolf: Bite Good", "npc Alpha like Wolff").text


def test_reinforcements_are_told_how_to_join_the_fight(gm):
    gm("pc Ana", "npc Bog Rat x2: Bite Fair", "fight")
    line = gm("npc Bog Rat x2").text.rpartition("“")[2].rstrip("”")
    assert "Bog Rat 3 and Bog Rat 4 join the fight" in gm(line).text
    assert "fight add" not in gm("npc Reeve: side neutral").text


def test_money_changes_hands_as_it_is_said(gm):
    gm("pc Ana", "pc Bo", "npc Orc: item gold x5", "npc Orc 2: item gold x5")
    assert gm.facts("give 1,000 gold to Ana")["counts"] == {"Ana": 1000}
    assert gm.facts("give Ana 10 gold to Bo")["left"] == 990
    assert "Orc 2 gives gold to Bo" in gm("give Orc 2 gold to Bo").text
    gm.refuses("give Ana 10 silver to Bo")
    assert "a number" in gm.refuses("give Ana 3d6x10 gold")
    assert gm.facts("give Bo 2d6 gold dice=7")["counts"] == {"Bo": 18}
    assert gm.facts("show inventory")["items"] == {"gold": 1008}


def test_dice_say_how_many_come(gm):
    assert gm.facts("npc Rat x1d4+1 dice=2")["added"] == ["Rat 1", "Rat 2", "Rat 3"]
    assert gm.facts("npc Rat x1d4-2 dice=1")["added"] == []
    assert "over 100" in gm.refuses("npc Rat x2d100")


def test_money_is_shared_and_nobody_goes_below_nothing(gm):
    gm("pc Ana", "pc Bo", "pc Cy")
    assert gm.facts("give party 50 gold")["counts"] == {"Ana": 17, "Bo": 17, "Cy": 16}
    assert gm.facts("take party 2 gold each")["counts"] == {"Ana": 15, "Bo": 15, "Cy": 14}
    assert "Cy has only 14" in gm.refuses("take party 15 gold each")
    assert gm.facts("give Ana gold x10 to party")["left"] == 9
    assert gm.facts("use Bo gold x8")["left"] == 10
    assert gm.facts("show inventory")["items"] == {"gold": 36}


def test_a_signed_number_counts_only_for_a_stack_that_is_carried(gm):
    gm("pc Ana: item gold x5, item Torch", "set Ana: item gold -2, item Ring +1", "give Ana 2 torches")
    assert gm.show("Ana")["items"] == {"gold": 3, "Torch": 3, "Ring +1": 1}
    assert "below nothing" in gm.refuses("set Ana: item gold -4")


def test_a_counter_shows_beside_the_deadlines_and_a_secret_one_only_to_the_gm(gm):
    gm(
        "counter Flood of=4",
        "count Flood +2",
        "secret counter Betrayal of=3 every=1h",
        "advance 2h",
        "count Betrayal -1",
    )
    assert [each.text for each in gm.view().coming] == ["Flood ●●○○", "Betrayal ●○○"]
    assert "Flood" in gm.players_see() and "Betrayal" not in gm.players_see()
    assert gm.facts("advance 9h")["stopped"] and "full" in gm.refuses("count Betrayal")
    gm("uncount Flood", "undo", "uncount Betrayal")
    assert [each.text for each in gm.view().coming] == ["Flood ●●○○"]


def test_a_recurring_reminder_rings_until_it_is_cancelled(gm):
    gm("remind every 6h the watch changes")
    assert "14:00" in gm("advance 1 day").text and "20:00" in gm("advance").text
    assert not gm.facts("unremind the watch", "advance")["stopped"]


def test_a_secret_note_is_kept_on_the_sheet_until_its_entry_is_revealed(gm):
    gm("pc Mira", "secret note on Mira: is the heir", "secret note the well is dry", "note plain")
    assert gm.show("Mira")["noted"] == ["is the heir"] and "heir" not in gm.players_see()
    gm("reveal 2", "reveal 3")
    assert "Mira: is the heir" in gm.players_see() and "well is dry" in gm.players_see()
    assert "Secret" not in gm("show Mira").text and "is not secret" in gm.refuses("reveal 4")
    assert gm.facts("unnote Mira is the", "show Mira")["noted"] == []


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("3 Thaw 09:00", "Moonday 3 Thaw 1204 09:00"),
        ("thaw 3rd at 9pm", "Moonday 3 Thaw 1204 21:00"),
        ("Moonday", "Moonday 30 Frost 1204 06:00"),
        ("28 Frost 07:00", "Sunday 28 Frost 1205 07:00"),
        ("28 Frost noon", "Tideday 28 Frost 1204 12:00"),
        ("1 Frost 1206", "Moonday 1 Frost 1206 06:00"),
    ],
)
def test_a_day_is_typed_and_shown_by_name(gm, typed, shown):
    gm(
        "rule months Frost 30, Thaw 31",
        "rule weekdays Moonday, Tideday, Sunday",
        "rule first-day Tideday 28 Frost 1204",
    )
    gm(f"advance to {typed}")
    assert gm.view().clock == shown


def test_a_date_that_the_calendar_lacks_is_refused(gm):
    gm("rule months Frost 30, Thaw 31")
    assert "Frost has 30 days" in gm.refuses("advance to 31 Frost")
    assert "each with its days" in gm.refuses("rule months Frost, Thaw")


def test_counters_stand_among_the_deadlines_in_the_order_that_they_fall(gm):
    gm("counter Tide of=4 every=1h", "counter Flood of=3 every=20m", "remind 30m bell", "counter Alarm of=2")
    coming = [each.text for each in gm.view().coming]
    assert all(word in text for word, text in zip(("Alarm", "Flood", "bell", "Tide"), coming, strict=True))


def test_buying_and_selling_move_the_goods_and_the_price_together(gm):
    gm("pc Ulla: item gold x10", "buy Ulla 3 candles for 4 gold", "sell Ulla 2 candles for 1 gold")
    assert gm.facts("show inventory")["items"] == {"candles": 1, "gold": 7}
    assert "only 7" in gm.refuses("buy Ulla a horse for 8 gold")
    assert "only 1" in gm.refuses("sell Ulla 2 candles for 1 gold")


def test_a_comma_in_brackets_does_not_make_two_items(gm):
    gm("pc Odo")
    assert "quotes" in gm.refuses("give Odo 1 Rope (silk, long)")
    assert "Odo has 1 Rope (silk, long)" in gm('give Odo 1 "Rope (silk, long)"').text
