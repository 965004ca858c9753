import pytest

from fudgetui.store.campaigns.catalog import last_opened
from fudgetui.table.table import Table
from fudgetui.ui.app import FudgeApp
from fudgetui.ui.opening import Campaign
from tests.ui.piloting import piloted, playing, seated, stage

EVENING = (
    "pc Bob: Sword Good",  # 1
    "npc Orc: Axe Fair",
    "note the elder lies",
    "fight Bob, Orc",  # 4
    "next",
    "next",  # 6, round 2
    "wound Bob Hurt",
    "fight end",  # 8
    "advance 2h",
    "session The Morning After",  # 10
    "advance 1 day",
    "heal Bob 1",  # 12
)


@pytest.fixture
def campaign(tmp_path):
    return stage(tmp_path / "evening", *EVENING)


@piloted
async def test_replay_is_plainly_marked_and_shows_the_panes_as_they_stood(campaign, monkeypatch):
    async with playing(campaign) as seat:
        await seat.run("replay 6")
        monkeypatch.setattr("fudgetui.table.playing.decide", None)
        assert "REPLAY" in seat.text("header") and "Round 2" in seat.text("header")
        assert "Entry 6 of 12" in seat.text("timeline") and "Hurt" not in seat.text()
        await seat.press("right")
        bob, orc = (next(r for r in seat.text("party").splitlines() if n in r) for n in ("Bob", "Orc"))
        assert "Hurt" in bob and "•" in bob and "•" not in orc
        await seat.press("ctrl+z", "u", "f2", "escape")
        assert "REPLAY" not in seat.text() and len(seat.journal) == len(EVENING)


@piloted
async def test_it_steps_by_entry_mark_round_session_and_game_time_either_way(campaign):
    steps = {"home": 0, "m": 3, "r": 4, "right": 5, "t": 9, "s": 10, "d": 11, "end": 12}
    back = {"D": 10, "T": 8, "R": 6, "left": 5, "M": 4, "S": 0}
    async with playing(campaign) as seat:
        await seat.press("f5")
        for key, number in (steps | back).items():
            await seat.press(key)
            assert seat.screen.number == number, key


@piloted
async def test_the_timeline_shows_its_marks_and_takes_a_click(campaign):
    async with playing(campaign, size=(80, 24)) as seat:
        await seat.press("f5")
        assert seat.text("timeline").splitlines()[1].strip("│").split() == ["•", "×", "§"]
        await seat.click("×")
        assert seat.screen.number == 4


@piloted
async def test_it_plays_at_a_chosen_speed_and_pauses(campaign):
    async with playing(campaign) as seat:
        await seat.press("f5", "home", "-", "-", "space")
        assert "playing 0.25×" in seat.text("timeline")
        await seat.press("space")
        assert "paused" in seat.text("timeline")
        await seat.press("space", *"++++++")
        await seat.sees("Entry 12 of 12 · paused")


@piloted
async def test_it_jumps_to_a_search_hit_and_its_line_takes_nothing_but_a_search(campaign):
    async with playing(campaign) as seat:
        await seat.press("f5", "/", *"elder", "enter")
        await seat.sees("Entry 3 of 12")
        await seat.press("/", "ctrl+u", *"note x", "enter")
        assert len(seat.journal) == len(EVENING)


@piloted
async def test_a_paste_cannot_turn_its_search_into_a_command(campaign):
    async with playing(campaign) as seat:
        await seat.press("f5", "/", *"the elder", "home")
        await seat.paste("note ")
        await seat.press("enter")
        assert len(seat.journal) == len(EVENING)


@piloted
async def test_a_rewind_is_one_key_and_undo_takes_it_back(campaign):
    async with playing(campaign) as seat:
        await seat.run("replay 7")
        await seat.press("w")
        assert "Rewound to #7" in seat.text("log") and "Hurt" in seat.text("party")
        await seat.press("ctrl+z")
        assert "The Morning After" in seat.text("header")


@piloted
async def test_a_fork_opens_as_a_new_campaign_and_leaves_the_old_one_whole(campaign):
    async with playing(campaign) as seat:
        await seat.run("replay 7")
        await seat.press("f", "enter")
        await seat.until(lambda: seat.app.campaign and seat.table.name == "evening at 7")
        assert len(seat.journal) == 7 and "Hurt" in seat.text("party")
        assert last_opened() == seat.journal.folder
        with Table.open(campaign) as old:
            assert len(old.history.journal) == len(EVENING)


@piloted
async def test_a_reader_cannot_rewind_and_catches_up_with_the_writer(campaign):
    with Table.open(campaign) as writer:
        async with seated(FudgeApp(Campaign.read(campaign), "replay", 3)) as seat:
            await seat.press("w")
            assert "can only read" in seat.text("notice")
            writer.run("note meanwhile")
            await seat.press("escape")
            assert "Entry 13 of 13" in seat.text("timeline")


@piloted
async def test_an_empty_campaign_can_be_replayed(tmp_path):
    async with playing(tmp_path) as seat:
        await seat.press("f5", *"rRmMsStTdDnNFH", "left", "right", "enter", "space", "space")
        assert "Entry 0 of 0" in seat.text("timeline")
