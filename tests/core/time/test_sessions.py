def test_ending_a_session_offers_the_recap_and_the_next_play_begins_another(gm):
    gm("pc Ann", "roll Ann Perception")
    assert gm("session end").offer == "recap"
    assert "ended already" in gm.refuses("end session")
    gm("award party 3", "note a good night")
    assert gm.facts("show clock")["session"] == 1
    assert gm("roll Ann Perception").text.startswith("Session 2\nAnn rolls")


def test_the_recap_is_the_players_and_of_the_session_that_ended(gm, tmp_path):
    gm("pc Ann", "note in the open", "secret note in the dark", "session end")
    gm(f'recap to="{tmp_path / "recap.md"}"')
    text = (tmp_path / "recap.md").read_text(encoding="utf-8")
    assert "in the open" in text and "in the dark" not in text
