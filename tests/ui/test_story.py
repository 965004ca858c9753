from tests.ui.piloting import piloted, playing

STORY = (
    "pc Tove: Haggling Good",
    "go to Harrowmere",
    "person Old Pell: an innkeeper",
    "thread The Stolen Bell: Pell wants it back",
    "secret thread The Plot",
    "note Pell lied about the door",
    *["roll Tove Haggling"] * 30,
)


@piloted
async def test_the_header_names_the_place_and_spare_room_has_the_threads(tmp_path):
    async with playing(tmp_path, *STORY, size=(80, 24)) as seat:
        assert "Harrowmere · Day 1" in seat.text("header")
        assert "The Stolen Bell" in seat.text("party") and "secret · The Plot" in seat.text("party")
        await seat.run("npc Orc", "fight")
        assert "The Stolen Bell" not in seat.text("party")


@piloted
async def test_previously_covers_the_panes_until_enter_or_the_next_command(tmp_path):
    async with playing(tmp_path, *STORY, "npc Orc", "fight", size=(80, 24)) as seat:
        entries = len(seat.journal)
        await seat.run("previously")
        assert "Pell lied about the door #6" in seat.text("answer") and not seat.text("log")
        await seat.press("enter")
        assert seat.text("log") and len(seat.journal) == entries
        await seat.run("previously for Tove")
        assert "for Tove" in seat.text("answer") and "Plot" not in seat.text("answer")
        await seat.run("note on we go")
        assert "on we go" in seat.text("log")


@piloted
async def test_enter_on_a_cited_entry_goes_to_it_in_the_log(tmp_path):
    async with playing(tmp_path, *STORY, size=(80, 24)) as seat:
        assert "Pell lied" not in seat.text("log")
        await seat.press("ctrl+t")
        await seat.press(*"pell")
        await seat.sees("an innkeeper")
        await seat.press("enter", "down", "down", "down")
        await seat.sees("go to #6")
        await seat.press("enter")
        await seat.until(lambda: "Pell lied" in seat.text() and "Story" not in seat.text())
        assert seat.screen.log_pane.selected == 6


@piloted
async def test_show_opens_the_dossier_whose_threads_lead_on(tmp_path):
    async with playing(tmp_path, *STORY, 'person "[/]": [b]bold[/b]') as seat:
        await seat.run("show Pell")
        await seat.sees("Old Pell · bystander")
        await seat.press("tab", "up", "enter")
        await seat.sees("The Stolen Bell · open thread")
        await seat.press("f3")
        await seat.until(lambda: "Story" not in seat.text())
        assert seat.typed == "note on The Stolen Bell: "
        await seat.press("escape")
        await seat.run('show "[/]"')
        await seat.sees("[b]bold[/b]")


@piloted
async def test_replay_has_the_story_as_it_stood(tmp_path):
    async with playing(tmp_path, *STORY) as seat:
        await seat.run("replay 3")
        await seat.press("ctrl+t")
        await seat.sees("an innkeeper")
        assert "Stolen Bell" not in seat.text() and "Pell lied" not in seat.text()
