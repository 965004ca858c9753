import pytest
from rich.cells import cell_len

from fudge_rules.core.display.panes import view
from fudgetui.ui.layout import share
from tests.ui.piloting import PARTY, piloted, playing

HOSTILE = ("[/]", "Wolf [totem]", "狼の霊", "[@click=app.quit]x", "Zoë\u0323")


def test_height_goes_first_to_the_smallest_wants():
    assert share(20, [3, 3, 3], [50, 4, 5]) == [11, 4, 5]
    assert share(20, [3, 3, 3], [50, 50, 4]) == [8, 8, 4]
    assert share(5, [0, 9]) == [0, 5]


@piloted
async def test_an_empty_pane_teaches_and_a_click_starts_its_line(tmp_path):
    async with playing(tmp_path) as seat:
        assert "spirit Gale" in seat.text("spirits")
        assert "cast " in seat.text("spells")
        await seat.click("pc Mira")
        await seat.press("enter")
        assert "□" in seat.text("party")


@piloted
async def test_the_turn_is_kept_in_view_among_fifty(tmp_path):
    async with playing(tmp_path, "npc Rat x50: Bite Fair", "fight foes", size=(80, 24)) as seat:
        for _ in range(4):
            await seat.press(*["enter"] * 12)
            whose = seat.screen.view.fight.partition("· ")[2].removesuffix("’s turn")
            assert f"{whose} " in next(line for line in seat.text("party").splitlines() if "▸" in line)
        assert "more" in seat.text("party")


@piloted
async def test_the_turn_is_the_subject_unless_the_gm_has_chosen_someone(tmp_path):
    async with playing(tmp_path, *PARTY[:2], "fight party dice=-4,+4") as seat:
        await seat.press("escape", ":")
        await seat.run("roll Willpower")
        assert seat.last_line == "roll Mira Willpower"
        await seat.press("escape", "down", ":")
        assert "Bob ›" in seat.text("line")
        await seat.run("roll Willpower")
        assert seat.last_line == "roll Bob Willpower"
        await seat.run("roll Willpower")
        assert seat.last_line == "roll Mira Willpower"


@piloted
async def test_the_footer_shows_only_what_applies(tmp_path):
    async with playing(tmp_path) as seat:
        assert "undo" not in seat.text("footer")
        await seat.run(*PARTY, "wound Mira Hurt")
        await seat.press("escape")
        assert "w wound" in seat.text("footer")
        assert "heal" not in seat.text("footer")
        await seat.press("j")
        assert "h heal" in seat.text("footer")


@piloted
async def test_escape_backs_out_one_step_at_a_time_and_never_quits(tmp_path):
    async with playing(tmp_path, *PARTY) as seat:
        await seat.press("escape", "z")
        assert not seat.text("log")
        await seat.press("escape")
        assert seat.text("log") and not seat.screen.nav.typing
        await seat.press(*["escape"] * 5, "w")
        assert seat.typed == "w"


@piloted
async def test_the_mouse_selects_opens_and_presses_keys(tmp_path):
    async with playing(tmp_path, *PARTY) as seat:
        await seat.click("Orc 2  ")
        await seat.click("wound")
        assert seat.typed == "wound Orc 2 "
        await seat.click("Mira   ", times=2)
        assert seat.screen.is_modal


@piloted
async def test_hostile_names_are_text_everywhere_and_columns_stay_straight(tmp_path):
    added = [f'pc "{name}": Willpower Good' for name in HOSTILE]
    contest = ('spirit "[b]Gale": Power Good', 'control "[/]" "[b]Gale" dice=0,0', "remind 1h [red]tide")
    async with playing(tmp_path / "[i]camp", *added, *contest, size=(120, 50)) as seat:
        for name in HOSTILE[:-1]:
            assert name in seat.text("party") and name in seat.text("log")
        rows = [line for line in seat.text("party").splitlines() if "□" in line]
        assert len({cell_len(row.partition("□")[0]) for row in rows}) == 1
        assert {cell_len(line) for line in seat.lines()} == {120}
        for part, text in {"header": "[i]camp", "panel": "[b]Gale", "coming": "[red]tide"}.items():
            assert text in seat.text(part)
        await seat.type("wound ")
        assert "Wolf [totem]" in seat.text("offers")
        await seat.run("[/nobody] 3")
        assert "[/nobody]" in seat.text("notice")
        await seat.press("escape", "escape", "up", ":")
        assert "[/] ›" in seat.text("line")
        await seat.press("f5", "left", "left")
        assert "[b]Gale" in seat.text("spirits")


@pytest.mark.parametrize("colourless", [False, True])
@piloted
async def test_any_size_is_survived(tmp_path, monkeypatch, colourless):
    if colourless:
        monkeypatch.setenv("NO_COLOR", "1")
    table = (*PARTY, "spirit Gale: Power Good", "control Bob Gale dice=+2,-2", "remind 1h 狼の霊 wakes")
    async with playing(tmp_path, *table, size=(20, 5)) as seat:
        await seat.run("note hi")
        assert "hi" in seat.text("log")
        for width, height in ((1, 1), (7, 3), (20, 5), (59, 12), (60, 16), (80, 24), (200, 60)):
            await seat.resize(width, height)
            for keys in ([*"show clock", "enter", *"wound "], ["enter"], ["escape"] * 3, ["f5", "left"]):
                await seat.press(*keys)
                assert [cell_len(line) for line in seat.lines()] == [width] * height
            await seat.press("escape", "escape")


@piloted
async def test_deaths_come_first_in_a_short_line_of_deadlines_and_the_rest_are_counted(tmp_path):
    lesser = [f"remind {minutes}m the bell rings" for minutes in range(1, 10)]
    falls = ("wound Orc 1 Near Death", "wound Mira Near Death")
    async with playing(tmp_path, *PARTY, *lesser, *falls, size=(100, 30)) as seat:
        assert seat.text("coming").strip() == (
            "Next  08:01 the bell rings · 09:00 Orc 1 dies unaided · 09:00 Mira dies unaided · +8 more"
        )
        await seat.resize(60, 24)
        assert seat.text("coming").strip() == "Next  09:00 Mira dies unaided · +10 more"
        await seat.click("+10 more")
        assert seat.typed == "show clock"


@piloted
async def test_a_row_with_room_for_one_tag_says_dying(tmp_path):
    async with playing(
        tmp_path, *PARTY, "npc Rat x5: Bite Fair", "wound Mira Near Death", size=(80, 24)
    ) as seat:
        assert "dying" in next(row for row in seat.text("party").splitlines() if "Mira" in row)
        assert "Near" not in seat.text("party")


@piloted
async def test_panes_that_were_drawn_ahead_are_used_only_for_the_same_game(tmp_path):
    async with playing(tmp_path, "pc Mira") as seat:
        await seat.type("effect Mira Lucky")
        await seat.until(lambda: seat.screen._foreseen)
        assert "Lucky" not in seat.text("party")
        await seat.press("ctrl+u")
        await seat.run("wound Mira Hurt")
        assert "Lucky" not in seat.text("party")

        await seat.type("effect Mira Lucky")
        await seat.until(lambda: seat.screen._foreseen[0] == seat.table.foresee(seat.typed).state)
        drawn_ahead = seat.screen._foreseen[1]
        await seat.press("enter")
        assert seat.screen.view is drawn_ahead
        assert drawn_ahead == view(seat.table.game)
        assert "Lucky" in seat.text("party")
