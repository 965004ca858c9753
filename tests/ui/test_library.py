"""A large library in the app."""

from threading import Event

from fudgetui.library import files
from fudgetui.library.campaign import own_folder
from fudgetui.library.library import QUICKLY_READ
from fudgetui.ui.parts import library
from tests.ui.piloting import piloted, playing


@piloted
async def test_a_first_reading_shows_its_progress_and_the_line_that_waits_then_runs(tmp_path, monkeypatch):
    may_go_on, read = Event(), files.read_library_file
    monkeypatch.setattr(files, "read_library_file", lambda *args: may_go_on.wait(10) and read(*args))
    monkeypatch.setattr(library, "PROGRESS_SECONDS", -1)
    async with playing(tmp_path / "campaign", "note ready") as seat:
        own_folder().mkdir(parents=True)
        for number in range(QUICKLY_READ + 1):
            (own_folder() / f"{number}.md").write_text(f"# T{number}\nThe heron waits.\n1. fog\n2. fog")
        await seat.press(*"draw T7", "enter")
        await seat.sees(f"Reading the library: 0 of {QUICKLY_READ + 1} files. Your line will run next.")
        await seat.press(*"note after", "enter")
        may_go_on.set()
        await seat.sees("T7: fog")
        await seat.sees("after")
        assert seat.typed == ""


@piloted
async def test_the_browser_searches_the_prose_of_every_note(tmp_path):
    own_folder().mkdir(parents=True)
    (own_folder() / "Marta.md").write_text("She keeps a heron. %%and a secret%%")
    async with playing(tmp_path / "campaign", "note ready") as seat:
        await seat.press("f6", *"heron")
        await seat.sees("She keeps a heron.")
