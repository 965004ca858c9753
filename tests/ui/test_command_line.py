from threading import Event

import pytest

from fudgetui.table.table import Table
from tests.ui.piloting import PARTY, piloted, playing

ASKING = (*PARTY, "rule player-dice ask")


@piloted
async def test_a_word_is_ghosted_and_completed_and_the_next_is_prompted_for(tmp_path):
    async with playing(tmp_path, *PARTY) as seat:
        await seat.type("roll Mi")
        assert "› roll Mira" in seat.text("line")
        assert "roll WHO TRAIT" in seat.text("line")
        await seat.press("tab")
        assert "› roll Mira TRAIT" in seat.text("line")
        assert "Climbing" in seat.text("offers")
        await seat.press("down", "enter")
        assert seat.typed == f"roll Mira {seat.table.complete('roll Mira ').offers[1].text} "


@piloted
async def test_the_line_is_edited_with_the_usual_keys(tmp_path):
    async with playing(tmp_path) as seat:
        await seat.press(*"ote a bb cc", "ctrl+w", "home", "n", "ctrl+right", "right", "delete", "x")
        await seat.press("end", "backspace", "left", "ctrl+k")
        assert seat.typed == "note x b"


@piloted
async def test_an_error_keeps_the_line_marks_the_word_and_offers_the_fix(tmp_path):
    async with playing(tmp_path, *PARTY) as seat:
        await seat.run("roll Mirra Climbing")
        assert seat.typed == "roll Mirra Climbing"
        assert "Mirra" in seat.text("notice")
        assert any(s.text == "Mirra" and s.style.underline for strip in seat.strips() for s in strip)
        await seat.press("tab", "enter")
        assert seat.last_line == "roll Mira Climbing"
        assert not seat.text("notice")


@piloted
async def test_offers_show_before_enter_and_after_it_a_digit_runs_one(tmp_path):
    async with playing(tmp_path, *PARTY) as seat:
        await seat.type("rol Mira Climbing")
        await seat.until(lambda: "1 roll Mira Climbing · 2 note rol" in seat.text("line"))
        await seat.press("enter")
        assert "2 note rol Mira Climbing · players see it" in seat.text("meant")
        await seat.press("1")
        assert (seat.last_line, seat.typed, seat.text("meant")) == ("roll Mira Climbing", "", "")


@piloted
async def test_story_is_offered_as_a_note_and_stays_secret_if_it_was(tmp_path):
    async with playing(tmp_path, *PARTY) as seat:
        await seat.type("it is raining")
        await seat.sees("1 note it is raining")
        await seat.press("escape", *"secret it is raining", "enter")
        assert "only you see it" in seat.text("meant")
        await seat.press("1")
        assert seat.last_line == "secret note it is raining"


@piloted
async def test_a_digit_is_typed_once_the_line_is_edited_or_where_it_waits_for_a_number(tmp_path):
    async with playing(tmp_path, *PARTY) as seat:
        await seat.press(*"wound Bob", "enter", "space", "1")
        assert seat.typed == "wound Bob 1"
        await seat.press("backspace", "enter", "2")
        assert (seat.typed, len(seat.journal)) == ("wound Bob 2", len(PARTY))


@pytest.mark.parametrize("colourless", [False, True])
@piloted
async def test_each_word_looks_like_its_role(tmp_path, monkeypatch, colourless):
    if colourless:
        monkeypatch.setenv("NO_COLOR", "1")
    async with playing(tmp_path, *PARTY) as seat:
        await seat.type("ok effect Bob Soggy -1 for=1h zzyx ")
        await seat.until(lambda: seat.style_of("zzyx").underline)
        line = next(strip for strip in seat.strips() if "›" in strip.text)
        look = {segment.text: segment.style for segment in line}
        assert look["effect"].bold and not look["effect"].underline
        assert look["Soggy"].italic and look["Soggy"].underline and look["zzyx"].bold
        assert (
            colourless
            or len({look[word].color for word in ("ok", "effect", "Bob", "Soggy", "-1", "zzyx")}) == 6
        )


@piloted
async def test_letters_go_to_the_line_after_a_command_that_searches(tmp_path):
    async with playing(tmp_path, *PARTY, "note the gate") as seat:
        await seat.run("notes", "scene Ambush")
        assert seat.last_line.startswith("scene Ambush")
        await seat.press("escape")
        assert "Keys go to the pane" in seat.text("line")


@piloted
async def test_history_outlives_a_restart_and_goes_by_what_is_typed(tmp_path):
    async with playing(tmp_path) as seat:
        await seat.run("note one", "roll", "note two")
    async with playing(tmp_path) as seat:
        await seat.press("up", "up")
        assert seat.typed == "roll"
        await seat.press("down", "down", *"note", "up", "up")
        assert seat.typed == "note one"
        await seat.press("escape", *"half a thought", "escape", "up")
        assert seat.typed == "half a thought"


@piloted
async def test_odds_and_the_rules_refusal_show_before_the_line_is_run(tmp_path):
    async with playing(tmp_path, *PARTY) as seat:
        await seat.type("roll Mira Climbing vs Great")
        await seat.sees("Great · 62%")
        await seat.press("escape", *"next")
        await seat.sees(seat.table.preview("next").reason[:30])


@piloted
async def test_typing_and_running_never_wait_for_the_odds(tmp_path, monkeypatch):
    asked, released = Event(), Event()
    monkeypatch.setattr(Table, "preview", lambda *_: (asked.set(), released.wait())[0])
    async with playing(tmp_path, *PARTY) as seat:
        try:
            await seat.type("roll Mira")
            await seat.until(asked.is_set)
            await seat.run(" Climbing")
            assert seat.last_line == "roll Mira Climbing"
        finally:
            released.set()


@piloted
async def test_a_reply_that_writes_nothing_is_shown_until_it_is_closed(tmp_path):
    async with playing(tmp_path, *PARTY) as seat:
        await seat.run("odds roll Mira Climbing")
        await seat.sees("to succeed")
        assert "to succeed" in seat.text("answer")
        await seat.press("escape")
        assert "to succeed" not in seat.text()


@piloted
async def test_an_alert_is_marked_by_more_than_colour(tmp_path):
    async with playing(tmp_path, "remind 1h the tide turns") as seat:
        assert "09:00" in seat.text("coming")
        await seat.run("advance 2h")
        assert "! Reminder: the tide turns" in seat.text("log")
        assert "Enter Go on to day 1 at 10:00" in seat.text("footer")


@piloted
async def test_a_player_is_asked_for_each_roll_and_a_bad_answer_is_asked_again(tmp_path):
    async with playing(tmp_path, *ASKING) as seat:
        await seat.run("roll Bob, Mira Willpower")
        assert "Bob: " in seat.text("line")
        await seat.run("seven")
        assert "is no roll" in seat.text("notice")
        await seat.press("ctrl+u", *"++0-", "enter")
        assert "Mira: " in seat.text("line")
        assert len(seat.journal) == len(ASKING)
        await seat.press("enter")
        assert "[+ + 0 −]" in seat.text("log")
        assert len(seat.journal) == len(ASKING) + 1


@piloted
async def test_escape_abandons_a_command_that_is_asking_for_dice(tmp_path):
    async with playing(tmp_path, *ASKING) as seat:
        await seat.run("roll Bob, Mira Willpower", "+1")
        await seat.press("escape")
        assert "Nothing was written" in seat.text()
        await seat.run("note on we go")
        assert (len(seat.journal), seat.last_line) == (len(ASKING) + 1, "note on we go")


@piloted
async def test_one_pasted_line_is_typed_and_several_are_imported(tmp_path):
    async with playing(tmp_path) as seat:
        await seat.paste("note \x1b[31mred\n")
        assert seat.typed == "note [31mred"
        await seat.press("escape")
        await seat.paste("Name: Kara\rSword: Good\rStrength: Great\r")
        await seat.sees("Sword Good")
        await seat.press("enter")
        await seat.until(lambda: len(seat.journal))
        assert "Kara" in seat.text("party")


@piloted
async def test_pasted_commands_are_run_up_to_the_first_that_is_refused(tmp_path):
    async with playing(tmp_path) as seat:
        await seat.paste("pc Kara\r\r# a remark\rwound Kara 3\rwound Krra 1\rnote never\r")
        assert (len(seat.journal), seat.typed) == (2, "wound Krra 1")
        assert "1 later line did not run" in seat.text("notice")


@piloted
async def test_slow_work_is_done_aside_and_its_refusal_brings_the_line_back(tmp_path):
    async with playing(tmp_path / "campaign", *PARTY) as seat:
        await seat.run(f"export to={tmp_path / 'recap.md'}")
        await seat.sees("Exported")
        assert "Mira" in (tmp_path / "recap.md").read_text(encoding="utf-8")
        await seat.run("odds roll Mria Climbing")
        await seat.sees("1 odds roll Mira Climbing")
        assert seat.typed == "odds roll Mria Climbing"


@piloted
async def test_every_dialog_opens_by_key_or_by_word_and_escape_closes_it(tmp_path):
    typed = ("help ladder", "show Mira", "settings", "commands", "campaigns", "build")
    ways = [["f1"], ["ctrl+p"], ["ctrl+o"], ["f4"], *([*line, "enter"] for line in typed)]
    async with playing(tmp_path, *PARTY) as seat:
        table_screen = seat.screen
        for keys in (*ways, ["escape", "enter"], ["4", "enter"]):
            await seat.press(*keys)
            assert seat.screen.is_modal, keys
            await seat.press("escape")
            await seat.until(lambda: seat.screen is table_screen)


@piloted
async def test_keys_typed_ahead_reach_the_palette_and_its_choice_is_started(tmp_path):
    async with playing(tmp_path, *PARTY) as seat:
        await seat.press("ctrl+p", *"remind")
        await seat.press("enter")
        await seat.until(lambda: not seat.screen.is_modal)
        assert seat.typed == "remind "


@piloted
async def test_the_builder_gives_its_line_for_the_selected_character(tmp_path):
    weavers = (f"pc {name}: Enhance Body Great, talent 4" for name in ("Ansel", "Berit"))
    async with playing(tmp_path, *weavers) as seat:
        await seat.press("escape", "down", "B")
        await seat.press("enter")
        await seat.until(lambda: not seat.screen.is_modal)
        assert (seat.typed or seat.last_line).startswith("weave Berit")


@piloted
async def test_the_reading_and_who_will_see_it_show_before_enter(tmp_path):
    async with playing(tmp_path, *PARTY) as seat:
        await seat.type("note secret the hag lies")
        await seat.sees("Note: secret the hag lies · only you see it")
        await seat.press("escape", *"secret mira climb great")
        await seat.sees("Mira rolls Climbing (Great) against Great · only you see it")
        await seat.press("escape", *"undo 2")
        await seat.sees("Take back 2 entries")


@piloted
async def test_right_takes_the_whole_line_that_history_suggests(tmp_path):
    async with playing(tmp_path, *PARTY) as seat:
        await seat.run("roll Mira Climbing +1 vs Good")
        await seat.type("ro")
        await seat.sees("› roll Mira Climbing +1 vs Good")
        await seat.press("right")
        assert seat.typed == "roll Mira Climbing +1 vs Good"


@piloted
async def test_prose_pasted_after_note_is_one_note(tmp_path):
    async with playing(tmp_path, *PARTY) as seat:
        await seat.type("secret note")
        await seat.paste("Rest is scarce here.\r\nNext comes the flood.\n")
        await seat.press("enter")
        assert seat.last_line == "secret note Rest is scarce here. Next comes the flood."
        await seat.paste("note The mill burned.\nNobody saw who did it.")
        assert seat.typed == "note The mill burned. Nobody saw who did it."


@piloted
async def test_ending_the_session_puts_up_the_recap(tmp_path):
    async with playing(tmp_path, *PARTY) as seat:
        await seat.run("session end")
        assert seat.typed == "recap"
        await seat.type(" gm")
        assert seat.typed == "recap gm"


@piloted
async def test_what_is_typed_or_pasted_replaces_a_line_that_was_put_up_unasked(tmp_path):
    async with playing(tmp_path, *PARTY) as seat:
        await seat.run("session end", "note Snow")
        assert seat.last_line == "note Snow"
        await seat.run("session", "session end")
        await seat.paste("note Rain")
        assert seat.typed == "note Rain"
        await seat.press("escape")
        await seat.paste("session\nsession end\nnote Hail")
        assert (seat.last_line, seat.typed) == ("note Hail", "")


@piloted
async def test_typing_goes_on_from_the_line_that_amend_offers(tmp_path):
    async with playing(tmp_path, "note Snow") as seat:
        await seat.run("amend")
        await seat.type("s")
        assert seat.typed == "amend 1 note Snows"


@piloted
async def test_tab_typed_ahead_completes_the_line_as_it_then_stands(tmp_path):
    async with playing(tmp_path / "ahead", *PARTY) as seat:
        await seat.press(*"roll Mi", "tab", *"Cl", "tab")
        assert seat.typed == "roll Mira Climbing "
