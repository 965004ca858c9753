import pytest


@pytest.fixture
def gm(gm):
    gm("pc Mira: Climbing Good", "npc Orc: Poisoncraft Superb", "secret npc Shade: Stealth Great")
    return gm


@pytest.mark.parametrize(
    "lines",
    [
        ["secret note the duke did it"],
        ["note Shade is watching"],
        ["secret effect Mira Cursed -1 for=1h"],
        ["secret wound Mira 3"],
        ["secret fatigue Mira +1"],
        ["roll Shade Stealth vs Mira"],
        ["remind 1h the duke arrives"],
        ["secret npc Lurker x9"],
        ["effect Mira Shade’s mark for=1h"],
        ["wound Shade 3", "effect Shade Slowed -1 for=1h"],
    ],
)
def test_a_secret_changes_nothing_that_the_players_see(gm, lines):
    before = gm.players_see()
    gm(*lines)
    assert gm.players_see() == before


def test_a_secret_curse_is_not_named_by_the_next_roll_or_when_it_ends(gm):
    gm("secret effect Mira Cursed -1 for=1h")
    assert "Cursed" in gm("roll Mira Climbing").text and "Cursed" in gm("advance 1h").text
    assert "Mira rolls Climbing" in gm.players_see() and "Cursed" not in gm.players_see()


def test_a_foes_traits_stay_with_the_gm(gm):
    gm(
        "roll Orc Poisoncraft dice=-2",
        "roll Mira Climbing vs Orc Poisoncraft dice=0,-2",
        "set Orc: Poisoncraft Superb",
    )
    assert "Orc" in gm.players_see() and not any(
        word in gm.players_see() for word in ("Poisoncraft", "Superb")
    )


def test_hiding_takes_back_earlier_entries_and_revealing_does_not_give_away_secret_ones(gm):
    gm("hide Orc", "wound Shade 3", "reveal Shade")
    assert "Orc" not in gm.players_see()
    assert "Shade appears" in gm.players_see() and "Shade is Hurt" not in gm.players_see()


def test_a_hidden_name_inside_a_longer_one_hides_nothing(gm):
    gm("npc Shade Hound", "wound Shade Hound 3")
    assert "Shade Hound is Hurt" in gm.players_see()


def test_a_hidden_fighter_leaves_no_turn_marker_or_gap_in_the_order(gm):
    gm("fight Mira, Shade, Orc dice=+2,+1,0", "next")
    assert gm.view().fight == "Round 1 · Shade’s turn"
    assert gm.view("players").fight == "Round 1 · Mira’s turn"
    assert [row[:5] for row in gm.pane("party", "players")] == ["1 Mir", "Foes", "2 Orc"]
    assert "Shade" not in gm.players_see()


def test_a_secret_import_is_secret_when_it_updates_a_sheet(gm, tmp_path):
    sheet = tmp_path / "mira.txt"
    sheet.write_text("Mira\nTreachery: Great\n")
    assert "Treachery" in gm(f'secret import "{sheet}" update').text
    assert "Treachery" not in gm.players_see()


def test_a_secret_sheet_too_long_for_one_line_stays_secret_after_a_reveal(gm, tmp_path):
    sheet = tmp_path / "spy.txt"
    sheet.write_text("Spy\n" + "".join(f"Treachery of the {n}th kind: Great\n" for n in range(200)))
    gm(f'secret import "{sheet}"', "reveal Spy")
    assert len(gm.journal[len(gm.journal) - 1].steps) > 1
    assert "Treachery" not in gm.players_see()
