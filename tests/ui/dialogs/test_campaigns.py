import pytest

from fudgetui.store.campaigns.catalog import list_campaigns, locate
from fudgetui.ui.dialogs.starting.campaigns import CampaignsScreen
from fudgetui.ui.dialogs.starting.naming import NameScreen
from tests.playing import Sitting
from tests.ui.dialogs.host import STILL_OPEN, typing, visit


@pytest.fixture
def played():
    with Sitting(locate("Wolf [totem]")) as gm:
        gm("advance 2 days", "note Snow")
    return gm.folder


def test_a_first_run_is_a_welcome_that_names_a_new_campaign():
    seen = visit(lambda: CampaignsScreen(None), "enter", typing("Frostmarch"), "enter")
    assert "Welcome to fudgetui" in seen.shown
    assert seen.result == locate("Frostmarch")
    assert not seen.result.exists()


@pytest.mark.parametrize("name", ["Orchard", "dunes and rain"])
def test_a_first_run_takes_a_name_that_is_typed_straight_away(name):
    assert visit(lambda: CampaignsScreen(None), "down", typing(name), "enter").result == locate(name)


def test_a_first_run_refuses_an_impossible_name():
    seen = visit(lambda: CampaignsScreen(None), typing("a/b"), "enter")
    assert "cannot hold /" in seen.words and seen.result is STILL_OPEN


def test_a_first_run_offers_the_demo():
    assert visit(lambda: CampaignsScreen(None), "down", "enter").result == "demo"


def test_the_demo_is_one_key_away(played):
    assert visit(lambda: CampaignsScreen(None), "d").result == "demo"


def test_a_campaign_is_listed_with_where_it_stands_and_opens(played):
    seen = visit(lambda: CampaignsScreen(None), "enter")
    assert "Wolf [totem] session 1 day 3 2 entries" in seen.words
    assert seen.result == played


def test_a_campaign_is_renamed_in_place(played):
    seen = visit(lambda: CampaignsScreen(None), "r", typing("狼の霊"), "enter")
    assert "狼の霊" in seen.selected
    assert [info.name for info in list_campaigns()] == ["狼の霊"]


def test_the_open_campaign_says_how_it_can_be_renamed(played):
    with Sitting(played):
        seen = visit(lambda: CampaignsScreen(played), "r", "enter")
    assert "Open another" in seen.words
    assert seen.result is None


def test_a_damaged_campaign_shows_its_problem_and_can_be_chosen_for_repair(played):
    next((played / "journal").glob("*.json")).write_text("")
    seen = visit(lambda: CampaignsScreen(None))
    assert "is damaged" in seen.words and "Enter repair" in seen.words
    assert visit(lambda: CampaignsScreen(None), "enter").result == played


def test_a_campaign_of_a_newer_format_shows_its_problem_and_stays_shut(played):
    (played / "fudgetui.json").write_text('{"format": 99}')
    seen = visit(lambda: CampaignsScreen(None), "enter")
    assert "Upgrade" in seen.words
    assert seen.result is STILL_OPEN


@pytest.mark.parametrize(("name", "why"), [("wolf [TOTEM]", "already"), ("a/b", "cannot hold /")])
def test_a_taken_or_impossible_name_is_refused(played, name, why):
    seen = visit(lambda: NameScreen("Fork", name), "enter")
    assert why in seen.words
    assert seen.result is STILL_OPEN
