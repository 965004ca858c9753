from fudge_rules.engine.game import HouseRules
from fudgetui.ui.app import FudgeApp
from fudgetui.ui.opening import Campaign
from tests.ui.piloting import piloted, seated


def changed(app):
    return dict(app.campaign.table.game[HouseRules].changed)


@piloted
async def test_the_answers_become_house_rules(tmp_path):
    async with seated(FudgeApp(Campaign.open(tmp_path / "new"))) as seat:
        await seat.press("space", "up", "space", *["up"] * 4, "space", "enter")
        await seat.sees("turn-order is none")
        expected = {"shamans": False, "turn-order": "none", "player-dice": "ask", "npc-dice": "none"}
        assert changed(seat.app) == expected


@piloted
async def test_skipping_writes_nothing_and_it_is_asked_only_once(tmp_path):
    async with seated(FudgeApp(Campaign.open(tmp_path / "new"))) as seat:
        assert seat.screen.is_modal
        await seat.press("space", "escape")
        assert not seat.screen.is_modal and not changed(seat.app)
    async with seated(FudgeApp(Campaign.open(tmp_path / "new"))) as seat:
        assert not seat.screen.is_modal


@piloted
async def test_a_line_typed_at_once_is_played_whole(tmp_path):
    async with seated(FudgeApp(Campaign.open(tmp_path / "new"))) as seat:
        await seat.press(*"pc Mira", "enter")
        assert "Mira" in seat.text("party")
