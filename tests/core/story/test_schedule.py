import pytest


@pytest.fixture
def camp(gm):
    gm("pc Ann: item rations x3, Create Image Great", "npc Voss")
    return gm


def coming(gm, audience="gm"):
    return [each.text for each in gm.view(audience).coming]


def test_it_follows_a_rename_and_outlasts_closing(camp):
    camp("schedule every 1d: take Ann 1 rations", "rename Ann to Bea", "pc Ann: item rations x9")
    camp.reopen()
    assert coming(camp) == ["take Bea 1 rations"] and coming(camp, "players") == []
    camp("advance 2d")
    assert camp.show("Bea")["items"] == {"rations": 1} and camp.show("Ann")["items"] == {"rations": 9}


def test_a_refused_line_leaves_nothing_of_itself_and_stops_the_clock(camp):
    camp("pc Bo", "schedule 1h: take Ann, Bo 1 rations each")
    reply = camp("advance 1d")
    assert reply.facts["stopped"] and "Bo has no rations" in reply.text and "parts with" not in reply.text
    assert camp.show("Ann")["items"] == {"rations": 3} and camp.game.now == 9 * 3600


def test_a_line_about_someone_who_has_gone_is_refused_aloud(camp):
    camp("schedule 1h: wound Voss hurt", "remove Voss", "npc Voss")
    assert "is refused" in camp("advance 2h").text and camp.show("Voss")["wounds"]["hurt"] == 0


def test_it_is_removed_like_a_reminder(camp):
    camp("schedule every 1d: take Ann 1 rations", "unremind take Ann", "advance 3d")
    assert coming(camp) == [] and camp.show("Ann")["items"] == {"rations": 3}


def test_newcomers_stop_the_clock(camp):
    camp("schedule 1h: npc Wolf x2")
    assert camp.facts("advance 1d")["stopped"]


def test_rounds_of_a_fight_bring_it_due(camp):
    camp("rule turn-order none", "fight", "hold Ann, Voss", "schedule 2 rounds: effect Voss dead", "round")
    assert "dead" not in camp.show("Voss")["conditions"]
    camp("round")
    assert "dead" in camp.show("Voss")["conditions"]


@pytest.mark.parametrize("line", ["secret schedule 1h: note a trap", "schedule 1h: secret note a trap"])
def test_a_secret_line_is_played_in_secret(camp, line):
    camp(line, "schedule 1h: note it rains")
    assert "rains" not in camp.players_see()
    assert "a trap" in camp("advance 1h").text
    assert "it rains" in camp.players_see() and "trap" not in camp.players_see()


@pytest.mark.parametrize("line", ["note tick", "advance 1s", "schedule every 1s: note tick"])
def test_a_line_that_repeats_quickly_cannot_hang_an_advance(camp, line):
    camp(f"schedule every 1s: {line}")
    reply = camp.table.run("advance 1 year")
    assert not reply.crashed and (not reply.ok or reply.facts["stopped"])


@pytest.mark.parametrize("line", ["show", "undo", "wound Nobody hurt", "xyzzy"])
def test_what_cannot_be_played_is_refused_at_once(camp, line):
    assert camp.refuses(f"schedule 1h: {line}")


def test_rest_until_healed_takes_as_long_as_the_worst_wound(camp):
    camp("pc Bo", "wound Ann very hurt", "wound Bo scratch", "rest Ann 3d", "rest party until healed")
    assert camp.game.now == 8 * 3600 + 14 * 86400
    assert not any(camp.show("Ann")["wounds"].values()) and "no wounds" in camp.refuses(
        "rest party until healed"
    )


def test_rest_until_healed_stops_as_any_rest_does(camp):
    camp("wound Ann hurt", "remind 2d a visitor")
    assert camp.facts("rest Ann until healed")["stopped"] and camp.show("Ann")["wounds"]["hurt"]
    camp("advance")
    assert not camp.show("Ann")["wounds"]["hurt"]
