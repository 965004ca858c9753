import pytest


def test_the_players_never_read_a_spirits_power_or_class(gm):
    gm("set Gale: Power Legendary+3", "summon Bob Gale", "control Bob Gale dice=4,-1")
    seen = gm.players_see()
    assert "Gale" in seen
    assert not any(word in seen for word in ("Power", "Legendary+3", "elemental"))


@pytest.mark.parametrize(
    "lines",
    [
        ["secret bargain Bob Gale services=3 owes=honey"],
        ["secret summon Bob Gale for=1h"],
        ["secret possess Imp Kara dice=0,0"],
        ["secret possess Imp Kara dice=2,0", "order Imp jump dice=2,0"],
        ["secret control Bob Gale dice=-3,2", "claim"],
        ["secret helper Bob Imp"],
    ],
)
def test_a_secret_and_what_follows_from_it_leave_no_trace(gm, lines):
    log = gm.players_see().rpartition("\n")[0]
    rows = gm.view("players").rows
    gm(*lines)
    view = gm.view("players")
    assert (gm.players_see().rpartition("\n")[0], view.rows, view.panels, view.coming) == (log, rows, (), ())


def test_one_secret_round_keeps_the_rest_of_the_contest_secret(gm):
    gm("control Bob Gale dice=0,0")
    last_seen = gm.view("players").panels
    gm("secret control dice=1,0")
    assert gm.view("players").panels == last_seen
    gm("claim")
    assert "serves" not in gm.players_see()


def test_an_open_service_does_not_tell_of_a_secret_pact(gm):
    gm("secret bargain Kara Gale services=3", "service Gale blow")
    assert "Gale does a service: blow\n" in gm.players_see()


def test_a_hidden_helper_guards_unseen_and_shows_once_revealed(gm):
    gm("secret helper Bob Wren", "possess Imp Bob dice=0,0,0")
    assert "Imp fails to possess Bob" in gm.players_see()
    assert "Wren" not in gm.players_see()
    gm("reveal Wren")
    assert "Wren helps Bob" in gm.pane("spirits", "players")


def test_the_pane_never_names_a_hidden_character(gm):
    gm("bargain Kara Gale", "taboo Gale never trust Kara", "set Imp: host Kara", "hide Kara")
    assert "Kara" not in gm.players_see()


def test_setting_a_secret_host_again_makes_it_known(gm):
    gm("secret set Imp: host Kara", "set Imp: host Kara")
    assert gm.pane("spirits", "players") == ["Imp rides Kara"]
