"""What the app and `watch` show when a sync, damage or a repair changes the campaign."""

import shutil

import pytest

from fudgetui.store.campaigns.catalog import locate, rename
from fudgetui.store.journal.journal import Journal
from fudgetui.store.repair.check import repair
from fudgetui.table.referee import TableReferee
from fudgetui.ui.app import FudgeApp
from fudgetui.ui.opening import Campaign
from tests.ui.piloting import PARTY, piloted, playing, seated, stage, watching

FIRST = "journal/000001.json"


@pytest.fixture
def here():
    return stage(locate("Wolves"), *PARTY)


@pytest.fixture
def there(here, tmp_path):
    return shutil.copytree(here, tmp_path / "there")


@pytest.fixture
def quick_polls(monkeypatch):
    monkeypatch.setattr("fudgetui.ui.parts.sync.POLL_SECONDS", 0.02)


def tear(folder):
    (folder / FIRST).write_bytes((folder / FIRST).read_bytes()[:-40])


@piloted
async def test_play_that_syncs_in_appears_by_itself(here, there, quick_polls):
    async with playing(here) as gm:
        shutil.copy(stage(there, "pc Zelda", "note from afar") / FIRST, here / "arriving")
        (here / "arriving").replace(here / FIRST)
        await gm.sees("A sync has brought 2 new entries.")
        assert "Zelda" in gm.text("party") and "from afar" in gm.text("log")


@piloted
async def test_a_line_typed_before_the_screen_caught_up_is_handed_back(here, there, monkeypatch):
    monkeypatch.setattr("fudgetui.ui.parts.sync.POLL_SECONDS", 3600)
    async with playing(here) as gm:
        shutil.copy(stage(there, "pc Zelda") / FIRST, here / FIRST)
        await gm.run("note mine")
        assert "was not run" in gm.text() and "Zelda" in gm.text("party") and gm.typed == "note mine"
        await gm.press("enter")
        assert [entry.typed for entry in gm.journal.entries(4)] == ["pc Zelda", "note mine"]


@pytest.mark.parametrize(("key", "lines"), [("enter", ["note newer", "note on"]), ("escape", ["note on"])])
@piloted
async def test_a_campaign_that_is_behind_is_brought_back_or_accepted_with_one_key(here, there, key, lines):
    stage(here, "note newer")
    shutil.copy(there / FIRST, here / FIRST)
    async with seated(FudgeApp(Campaign.open(here))) as gm:
        await gm.sees("safety copy: entry 4.")
        await gm.press(key)
        await gm.sees("Repaired" if key == "enter" else "this computer has seen it reach entry 4")
        await gm.run("note on")
        assert [entry.typed for entry in gm.journal.entries(4)] == lines
        assert not gm.journal.conflict()


@piloted
async def test_a_torn_last_entry_takes_one_key(here):
    tear(stage(here, "note torn"))
    async with seated(FudgeApp(here)) as gm:
        await gm.sees("safety copy: entry 4.")
        await gm.press("enter")
        await gm.sees("Repaired: the campaign ends at entry 4.")
        await gm.run("note on")
        assert len(gm.journal) == 5


@piloted
async def test_a_repair_that_is_declined_changes_nothing_and_is_offered_again_from_the_list(here):
    tear(here)
    torn = (here / FIRST).read_bytes()
    async with seated(FudgeApp(here)) as gm:
        await gm.sees("safety copy: entry 3.")
        await gm.press("escape")
        await gm.sees("cannot be opened")
        await gm.press("enter")
        await gm.sees("Wolves needs a repair")
    assert (here / FIRST).read_bytes() == torn


@pytest.mark.parametrize("while_open", [False, True])
@piloted
async def test_the_play_in_a_conflicted_copy_is_offered_as_a_campaign(here, there, quick_polls, while_open):
    def conflict():
        shutil.copy(there / FIRST, here / "journal" / "000001 (conflicted copy).json")

    stage(there, "note theirs")
    if not while_open:
        conflict()
    async with playing(here, "note ours") as gm:
        if while_open:
            conflict()
        await gm.sees("There is another line of play")
        await gm.press("enter")
        await gm.sees("Wolves-other")
        assert gm.last_line == "note ours"
    assert Journal.open(locate("Wolves-other"), write=False)[4].typed == "note theirs"


@piloted
async def test_watch_shows_the_repaired_game_and_follows_a_rename(no_safety_copy, here):
    stage(here, "pc Zelda", "note after")
    async with watching(here) as players:
        assert "Zelda" in players.text("party")
        (here / FIRST).write_bytes((here / FIRST).read_bytes().replace(b'"typed":"pc Zelda', b"torn"))
        repair(here, TableReferee())
        await players.until(lambda: "Zelda" not in players.text())
        stage(rename(here, "Bears"), "pc Yorick")
        await players.sees("Yorick")
        assert "Bears" in players.lines()[0]


@piloted
async def test_a_log_that_a_sync_cuts_short_under_the_cursor_still_shows(here, there, quick_polls):
    async with playing(here, *(f"note {number}" for number in range(9))) as gm:
        await gm.press("escape", "4", "up")
        shutil.copy(there / FIRST, here / "arriving")
        (here / "arriving").replace(here / FIRST)
        await gm.sees("Enter repair and play")
        await gm.press("escape", "up", "down")
        assert len(gm.journal) == 3 and "Mira joins" in gm.text("log")
