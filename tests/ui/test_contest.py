from tests.ui.piloting import PARTY, piloted, playing

DUEL = ("pc Bob: Willpower Great", "spirit Gale: Power Good, class elemental")
CHOICE = (*DUEL, "control Bob Gale dice=+1,-1")


@piloted
async def test_the_five_round_example_is_played_by_key_presses(tmp_path):
    async with playing(tmp_path) as seat:
        await seat.run(*DUEL, "control Bob Gale dice=-1,+2")
        assert "Gale beats Bob by 2" in seat.text("log")
        await seat.run("control dice=+1,0", "control dice=0,-2")
        assert "F2 Claim 1 service" in seat.text("panel")
        await seat.sees("F3 Press on at +2: succeeds 98%, 2.7 services on average")
        await seat.press("f3")
        await seat.run("control dice=-1,+1", "control dice=+1,0")
        assert "round 5" in seat.text("panel")
        await seat.press("f2")
        assert not seat.text("panel")
        assert "serves Bob ◆◆◆" in seat.text("spirits")


@piloted
async def test_a_contest_round_is_one_key_and_the_footer_names_it(tmp_path):
    async with playing(tmp_path, *DUEL, "control Bob Gale dice=0,0") as seat:
        assert f"Enter {seat.screen.view.step.label}" in seat.text("footer")
        await seat.press("enter")
        assert (len(seat.journal), seat.last_line) == (4, "control Bob")


@piloted
async def test_claim_press_undo_and_redo_are_one_key_each(tmp_path):
    async with playing(tmp_path, *CHOICE) as seat:
        done = []
        for key in ("f2", "ctrl+z", "f3", "ctrl+z", "ctrl+y"):
            await seat.press(key)
            done.append(seat.last_line.split()[0])
        await seat.press("escape")
        for key in "ucupuU":
            await seat.press(key)
            done.append(seat.last_line.split()[0])
        assert " ".join(done) == "claim undo press undo redo undo claim undo press undo redo"


@piloted
async def test_a_choice_leaves_a_half_typed_line_alone(tmp_path):
    async with playing(tmp_path, *CHOICE) as seat:
        await seat.press(*"note cp", "f2")
        assert (seat.typed, seat.last_line) == ("note cp", "claim Bob")


@piloted
async def test_wounding_the_selected_character_takes_four_keys_from_the_command_line(tmp_path):
    async with playing(tmp_path, *PARTY) as seat:
        await seat.press("escape", "w", "3", "enter")
        assert seat.last_line == "wound Bob 3"


@piloted
async def test_dropping_the_selected_spell_takes_three_keys_from_the_command_line(tmp_path):
    mage = ("pc Mira: Create Image Great", "cast Mira Create Image Fair maintain name=Dragon dice=0")
    async with playing(tmp_path, *mage) as seat:
        assert "Dragon" in seat.text("spells")
        await seat.press("escape", "3", "d")
        assert seat.last_line == "drop Mira Dragon"
        assert "Dragon" not in seat.text("spells")
