import pytest

from fudgetui.store.journal.journal import Journal
from tests.ui.piloting import PARTY, piloted, playing, stage

NOTES = [f"note line {number}." for number in range(1, 61)]


@piloted
async def test_entries_show_their_number_time_and_day(tmp_path):
    async with playing(tmp_path, "note dusk", "advance 1 day", "note dawn") as seat:
        log = seat.text("log")
        assert log.index("1 08:00 dusk") < log.index("Day 2") < log.index("3 08:00 dawn")


@piloted
async def test_an_undone_entry_is_struck_out_and_can_be_hidden(tmp_path):
    async with playing(tmp_path, "note kept", "note mistake", "undo") as seat:
        assert "× 2 08:00 mistake" in seat.text("log")
        assert seat.style_of("mistake").strike
        await seat.press("escape", "H")
        assert "mistake" not in seat.text("log") and "kept" in seat.text("log")
        await seat.press("U")
        assert not seat.style_of("mistake").strike


@piloted
async def test_an_amended_step_keeps_its_number_and_is_marked_if_it_changed(tmp_path):
    async with playing(tmp_path, *PARTY, "wound Bob 1", "note later") as seat:
        await seat.press("escape", "4", "up", "a")
        assert seat.typed == "amend 4 wound Bob 1"
        await seat.press("backspace", "3", "enter")
        assert "* 4 08:00 Bob is Hurt" in seat.text("log")
        assert "  5 08:00 later" in seat.text("log")


@piloted
async def test_the_log_follows_the_end_only_while_the_gm_is_there(tmp_path):
    async with playing(tmp_path, *NOTES) as seat:
        await seat.press("pageup")
        looking_at = seat.text("log").splitlines()[-2]
        await seat.run("note fresh")
        assert looking_at in seat.text("log") and "later entries" in seat.text("log")
        assert "fresh" not in seat.text("log") and "fresh" in seat.text("notice")
        await seat.press("pagedown", "pagedown")
        await seat.run("note fresher")
        assert "fresher" in seat.text("log")


@piloted
async def test_the_cursor_reaches_both_ends_and_long_lines_wrap_again_on_resize(tmp_path):
    async with playing(tmp_path, *NOTES, "note " + "word " * 40 + "omega") as seat:
        await seat.press("escape", "4", "home")
        assert "line 1." in seat.text("log")
        await seat.press(*["down"] * 45)
        assert "line 46." in seat.text("log").splitlines()[-2]
        await seat.press("end")
        await seat.resize(80, 24)
        assert seat.text("log").count("word") == 40 and "omega" in seat.text("log")


@piloted
async def test_only_the_entries_in_sight_are_read(tmp_path, monkeypatch):
    stage(tmp_path, *NOTES * 5)
    read, really_read = set(), Journal.__getitem__
    async with playing(tmp_path, size=(80, 24)) as seat:
        monkeypatch.setattr(Journal, "__getitem__", lambda self, n: read.add(n) or really_read(self, n))
        await seat.run("note more")
        await seat.press("escape", "4", "home", "end")
        assert 0 < len(read) < 60


@piloted
async def test_search_ignores_case_and_accents_and_steps_through_the_hits(tmp_path):
    async with playing(tmp_path, "note the Élder lies", *NOTES, "note elder again", "note end") as seat:
        await seat.press("escape", "/", *"ELDER", "enter")
        await seat.sees("1 of 2")
        await seat.press("n")
        assert seat.style_of("Élder").reverse
        await seat.press("F")
        assert "elder again" in seat.text("log") and "line" not in seat.text("log")
        await seat.press("escape")
        assert "of 2" not in seat.text("log")


@pytest.mark.parametrize(("filters", "shown"), [("who=Mira", "Mira joins"), ("kind=notes", "a note")])
@piloted
async def test_filters_alone_show_only_their_entries(tmp_path, filters, shown):
    async with playing(tmp_path, *PARTY, "note a note") as seat:
        await seat.run(f"find {filters}")
        await seat.sees("1 of 1")
        assert shown in seat.text("log") and "Bob joins" not in seat.text("log")


@piloted
async def test_a_search_that_finds_nothing_says_so(tmp_path):
    async with playing(tmp_path, *PARTY) as seat:
        await seat.press("ctrl+f", *"dragon", "enter")
        await seat.sees("not found")


@piloted
async def test_a_long_amendment_is_shown_from_its_summary(tmp_path):
    rolls = ["roll Mira Climbing"] * 25
    async with playing(tmp_path, "pc Mira: Climbing Great", *rolls, size=(80, 24)) as seat:
        await seat.run("amend 1 pc Mira: Climbing Poor")
        await seat.sees("Amended #1")
        assert "#2 was:" in seat.text("log") and "↓" in seat.text("log")
        await seat.press(*["pagedown"] * 20)
        assert "*26" in seat.text("log") and "↓" not in seat.text("log")
        await seat.run("amend 1 pc Mira: Climbing Good")
        await seat.sees("Amended #1")
        await seat.run("note Onward")
        assert "Onward" in seat.text("log")
