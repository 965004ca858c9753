from fudgetui.ui.dialogs.builder import BuilderScreen
from tests.ui.dialogs.host import POTIONS, typing, visit


def build(gm, *keys):
    return visit(lambda: BuilderScreen(gm.game, POTIONS, None), *keys)


def test_it_opens_on_the_decisive_dial_and_follows_each_turn(gm):
    seen = build(gm, "left", "right", "right", "enter")
    assert seen.selected.split()[2:-1] == ["Heat", "━━●·", "◆", "Hot", "80", "degrees"]
    assert "Potency 2" in seen.shown
    assert seen.result == "brew Angelica Hot no"


def test_a_letter_jumps_along_a_dial_and_the_last_moved_comes_last(gm):
    seen = build(gm, "up", "m", "m", "up", "left", "down", "m")
    assert "moved: Stirred, Herb" in seen.shown
    assert "brew Mint [/] Low yes" in seen.shown


def test_typing_on_spells_a_position_and_a_stray_letter_leaves_it_there(gm):
    assert build(gm, "up", *"mugb").selected.split()[4:-1] == ["Mugwort", "→", "狼の霊"]


def test_saving_asks_a_name_and_can_be_thought_better_of(gm):
    seen = build(gm, "ctrl+s", "escape", "right", "ctrl+s", typing("Tonic"), "enter")
    assert seen.result == "recipe Tonic: Angelica Warm no"
