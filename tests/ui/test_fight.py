from fudge_rules.core.turn_order import Fight
from tests.ui.piloting import configure, piloted, playing, stage, watching

SMALL = (80, 24)
PARTY = ("Bran", "Mira", "Ysolde", "Nibbles")
GOBS = tuple(f"Gob {number}" for number in range(1, 7))
FOUR_AND_SIX = (
    "pc Bran: Sword Great, weapon Broadsword +3",
    "pc Mira: Staff Good, weapon Staff +1",
    "pc Ysolde: Knife Good, weapon Knife +1",
    "pc Nibbles: Bite Good, weapon Teeth +1",
    "npc Gob x6: Spear Fair, weapon Spear +2",
)
NO_TURNS = (*FOUR_AND_SIX, "rule turn-order none", "fight")
TURNS = (*FOUR_AND_SIX, "fight dice=0,0,0,0,0,0,0,0,0,0")
# Every goblin hits, but for the two that Ysolde and Nibbles hit.
SIX_BLOWS = "round dice=-2,0,0,-1,0,+1,+1,0,+1,0"


def rollers(seat):
    step = seat.journal[len(seat.journal)].steps[0]
    return {throw.who for event in seat.table.history.events(step) for throw in event.throws()}


def row_of(seat, name):
    return next(line for line in seat.text("party").splitlines() if name in line)


def rows(seat, part):
    return [" ".join(line.strip("│").split()) for line in seat.text(part).splitlines()[1:-1]]


@piloted
async def test_with_no_initiative_every_round_is_one_key(tmp_path):
    async with playing(tmp_path, *NO_TURNS, size=SMALL) as seat:
        await seat.press("enter")
        assert rollers(seat) == {*PARTY, *GOBS} and seat.table.game[Fight].round == 2
        await seat.press("enter")
        assert seat.table.game[Fight].round == 3


@piloted
async def test_with_turns_a_round_is_one_key_too(tmp_path):
    async with playing(tmp_path, *TURNS, size=SMALL) as seat:
        await seat.press("ctrl+r")
        assert rollers(seat) == {*PARTY, *GOBS} and seat.table.game[Fight].round == 2


@piloted
async def test_with_turns_enter_plays_the_turn_and_next_passes(tmp_path):
    async with playing(tmp_path, *TURNS, size=SMALL) as seat:
        assert rows(seat, "fight")[0].startswith("▸ Bran Sword ↔ Gob 1, 5")
        await seat.press("enter")
        assert rollers(seat) == {"Bran", "Gob 1", "Gob 5"} and "Mira’s turn" in seat.text("header")
        await seat.run("next")
        assert rollers(seat) == set() and "Ysolde’s turn" in seat.text("header")
        assert "’s turn" not in seat.text("log")


@piloted
async def test_enter_never_stops_on_one_who_has_acted(tmp_path):
    async with playing(tmp_path, *TURNS, size=SMALL) as seat:
        await seat.press(*["enter"] * len(PARTY))
        assert seat.table.game[Fight].round == 2


@piloted
async def test_a_question_for_dice_has_its_reason_and_the_results_so_far(tmp_path):
    async with playing(tmp_path, *NO_TURNS, "rule player-dice ask", size=SMALL) as seat:
        await seat.press("enter")
        assert "Bran: fighting against Gob 1 and Gob 5, Sword Great −1" in seat.text("line")
        await seat.run("+4")
        assert "Bran hits Gob" in seat.text("answer") and "Mira: fighting against" in seat.text("line")
        await seat.press("escape")
        assert "Bran hits" not in seat.text() and rows(seat, "fight")[0].startswith("Bran Sword")


@piloted
async def test_four_players_call_out_their_dice_in_thirteen_keys(tmp_path):
    async with playing(tmp_path, *NO_TURNS, "rule player-dice ask", size=SMALL) as seat:
        keys = ["enter"]
        await seat.press(*keys)
        for name in PARTY:
            assert name in seat.text("line")
            keys += (answer := ["+", "1", "enter"])
            await seat.press(*answer)
        assert len(keys) == 13 and seat.table.game[Fight].round == 2


@piloted
async def test_changing_a_target_takes_three_keys(tmp_path):
    async with playing(tmp_path, *NO_TURNS, size=SMALL) as seat:
        await seat.press("f3")
        await seat.press(row_of(seat, "Ysolde")[1])
        assert row_of(seat, "Mira")[1] == " "
        await seat.press(row_of(seat, "Gob 6")[1])
        assert seat.last_line == "plan Ysolde: attack vs Gob 6" and not seat.typed
        assert rows(seat, "fight")[0].startswith("Ysolde Knife ↔ Gob 6")


@piloted
async def test_with_turns_a_target_takes_two_keys_and_anyone_elses_four(tmp_path):
    async with playing(tmp_path, *TURNS, size=SMALL) as seat:
        await seat.press("f3", "g")
        assert seat.last_line == "plan Bran: attack vs Gob 3"
        await seat.press("f3", "f3", "d", "j")
        assert seat.last_line == "plan Nibbles: attack vs Gob 6"
        await seat.press("f3", "-")
        assert seat.last_line == "hold Bran"


@piloted
async def test_leaving_the_letters_changes_nothing(tmp_path):
    async with playing(tmp_path, *NO_TURNS, size=SMALL) as seat:
        entries = len(seat.journal)
        await seat.press("f3", "a", "z", "escape", "f3", "tab", "escape", "a")
        assert (len(seat.journal), seat.typed) == (entries, "a")


@piloted
async def test_ten_fighters_and_a_whole_round_are_in_view_at_80_by_24(tmp_path):
    others = ("spirit Eel: Power Fair", "remind 10m the patrol")
    async with playing(tmp_path, *others, *NO_TURNS, size=SMALL) as seat:
        await seat.run(SIX_BLOWS)
        assert all(
            row_of(seat, name).count("□") + row_of(seat, name).count("■") == 7 for name in PARTY + GOBS
        )
        assert "−1" in row_of(seat, "Mira") and "Eel" in seat.text("spirits")
        assert seat.text("log").count(" hits ") == 6 and len(rows(seat, "fight")) == 4


@piloted
async def test_in_a_crowd_the_fallen_give_way_and_a_long_name_keeps_its_number(tmp_path):
    crowd = ("npc Bog Goblin Spearbearer x8: Spear Fair", "wound Gob 1, Gob 2, Gob 3, Gob 4, Gob 5, Gob 6 7")
    async with playing(tmp_path, *FOUR_AND_SIX, *crowd, "rule turn-order none", "fight", size=SMALL) as seat:
        assert "down: Gob 3-6" in seat.text("party")
        assert all(f"… {number} □□□ □ □ □ □" in seat.text("party") for number in range(1, 9))


@piloted
async def test_long_names_leave_each_penalty_whole_and_an_idle_spirit_is_named(tmp_path):
    crowd = ("npc Bog Goblin Spearbearer x3: Spear Fair", "wound Bog* 5", "spirit Eel: Power Fair")
    async with playing(tmp_path, *crowd, *NO_TURNS, size=SMALL) as seat:
        assert seat.text("party").count("■ □ □ −2") == 3 and row_of(seat, "Mira").count("…") == 0
        assert "Eel" in seat.text("spirits")


@piloted
async def test_an_empty_pane_shrinks_to_its_title_and_goes_with_its_system(tmp_path):
    async with playing(tmp_path, *NO_TURNS, size=SMALL) as seat:
        assert len(seat.text("spirits").splitlines()) == 1 and "Spirits" in seat.text("spirits")
        await seat.run("rule shamans off")
        assert "Spirits" not in seat.text()


@piloted
async def test_only_the_latest_entry_shows_its_arithmetic_until_a_key_opens_all(tmp_path):
    async with playing(tmp_path, *NO_TURNS, "attack Bran vs Gob 1", "attack Mira vs Gob 2") as seat:
        assert "Staff Good" in seat.text("log") and "Sword Great [" not in seat.text("log")
        await seat.press("escape", "A")
        assert "Sword Great [" in seat.text("log")


@piloted
async def test_a_setting_keeps_all_arithmetic_open(tmp_path):
    configure('arithmetic = "all"')
    async with playing(tmp_path, *NO_TURNS, "attack Bran vs Gob 1", "note later") as seat:
        assert "Sword Great [" in seat.text("log")


@piloted
async def test_after_an_amendment_what_changed_is_in_view(tmp_path):
    notes = (f"note filler {number}" for number in range(30))
    async with playing(tmp_path, *FOUR_AND_SIX, "wound Bran 1", *notes, size=SMALL) as seat:
        await seat.run("amend 6 wound Bran 3")
        await seat.until(lambda: "Bran is Hurt" in seat.text("log"))


@piloted
async def test_the_players_and_replay_have_the_panel(tmp_path):
    async with watching(stage(tmp_path, *NO_TURNS, SIX_BLOWS), size=SMALL) as seat:
        assert "Bran ↔ Gob 1, 5" in rows(seat, "fight") and "%" not in seat.text()
        assert seat.text("log").count(" hits ") == 6
    async with playing(tmp_path, size=SMALL) as seat:
        await seat.press("f5", "left")
        assert "Round 1" in seat.text("fight") and "%" in seat.text("fight")


@piloted
async def test_the_panel_forecasts_the_fight_and_follows_it(tmp_path):
    duel = ("pc Kara: Sword Great, weapon Sword +3, armor Leather +1", "npc Orc: Axe Good, weapon Axe +2")
    async with playing(tmp_path / "duel", *duel, "fight") as seat:
        await seat.sees("Party wins 88% ·")
        await seat.run("wound Kara Very Hurt")
        await seat.sees("Party wins 33% ·")
