from fudge_rules.core.house_rules import settings
from fudgetui.ui.dialogs.settings import SettingsScreen
from tests.ui.dialogs.host import typing, visit


def change(gm, *keys):
    return visit(lambda: SettingsScreen(gm.table, gm.table.run), *keys)


def value(gm, name):
    return next(setting.value for setting in settings(gm.game) if setting.name == name)


def test_enter_moves_to_the_next_choice_and_marks_the_rule(gm):
    seen = change(gm, typing("player-dice"), "enter")
    assert value(gm, "player-dice") == "ask"
    assert "◆ ask" in seen.selected
    assert "Default: app" in seen.words


def test_a_refused_value_stays_to_be_put_right(gm):
    async def refused(pilot):
        assert "✗" in pilot.app.shown
        assert "› 25:00" in pilot.app.shown

    seen = change(
        gm, typing("sunrise"), "enter", typing("25:00"), "enter", refused, "home", "delete", "enter"
    )
    assert "◆ 05:00" in seen.selected
    assert len(gm.journal) == 1


def test_a_value_left_as_it_was_writes_nothing(gm):
    change(gm, typing("sunrise"), "enter", "enter")
    assert not len(gm.journal)


def test_one_key_resets_a_rule(gm):
    gm("rule sunrise 07:30")
    assert "◆" not in change(gm, typing("sunrise"), "ctrl+r").shown
    assert value(gm, "sunrise") == "06:00"
