import socket
import subprocess
import sys

import psutil

from fudgetui.store.places import state_folder
from fudgetui.ui.phones.code import code_rows
from fudgetui.web import page
from tests.ui.piloting import faults, piloted, playing
from tests.web.phoning import PARTY, Phone, hosting, seated_as, start


@piloted
async def test_the_code_and_the_link_fit_80_by_24_and_a_key_lets_a_phone_in_there(tmp_path):
    async with playing(tmp_path, *PARTY, size=(80, 24)) as gm:
        await gm.run("phones localhost:0")
        await gm.sees("http://127.0.0.1:")
        phone = await Phone(gm).ask_for("Mira")
        await gm.sees("F8 let Mira in")
        link, lines = phone.link.geturl(), gm.lines()
        assert link in gm.text()
        code = [row.plain for row in code_rows(link)]
        top = next(y for y, line in enumerate(lines) if code[0] in line)
        assert all(row in line for row, line in zip(code, lines[top : top + len(code)], strict=True))
        await gm.press("f8")
        await phone.sees("Climbing Great", "sheet")
        assert phone.text("party") == "Party Bob Mira Foes Orc 1 Orc 2"
        await gm.sees("Mira  connected")
        await gm.press("escape")
        assert "●Mira" in gm.text("header")
        phone.close()
        await gm.sees("○Mira")


def test_the_longest_links_have_a_code_of_the_same_size():
    for address in ("192.168.100.100:65535", "[fd12:3456:789a:1::100]:3834"):
        rows = code_rows(f"http://{address}/{'k' * 22}/")
        assert (len(rows), rows[0].cell_len) == (19, 37)


@piloted
async def test_a_seat_outlasts_the_app_and_a_change_of_name(tmp_path):
    async with hosting(tmp_path) as gm:
        before = await seated_as(gm, "Mira")
        await gm.run("rename Mira to Myra")
        await before.sees("Myra", "seat")
    async with playing(tmp_path) as gm:
        await start(gm, "phones")
        after = Phone(gm)
        after.cookie = before.cookie
        assert after.link == before.link
        assert (await after.open()).text("seat") == "Myra"


@piloted
async def test_a_seat_never_passes_to_the_character_who_takes_a_freed_id(tmp_path):
    async with hosting(tmp_path, "pc Mira: Climbing Good") as gm:
        phone = await seated_as(gm, "Mira")
        await gm.run("undo")
        await gm.until(lambda: not phone.parts["seat"])
        await gm.run("pc Bob: Sword Good", "tell Bob: the password")
        await phone.sees("Bob", "party")
        assert not phone.parts["seat"] and b"password" not in phone.received
        await gm.run("undo", "undo", "pc Mira: Climbing Good")
        await phone.sees("Mira", "seat")


@piloted
async def test_a_seat_is_freed_or_given_to_another_phone(tmp_path):
    async with hosting(tmp_path) as gm:
        old = await seated_as(gm, "Mira")
        new = await Phone(gm).ask_for("Mira")
        await gm.sees("would take the seat")
        await gm.press("f8")
        await gm.until(lambda: new.parts["sheet"] and not old.parts["sheet"])
        await new.does("roll", trait="Climbing")
        await gm.run("phones remove Mira")
        await gm.until(lambda: not new.parts["sheet"])
        assert "proposes" not in gm.text()
        assert (await new.send("roll", trait="Climbing")).status == 403
        await gm.run("phones remove Bob")
        assert "No phone has Bob’s seat" in gm.text("notice")


@piloted
async def test_what_keeps_it_from_starting_is_told(tmp_path, monkeypatch):
    monkeypatch.setattr(psutil, "net_if_addrs", dict)
    async with playing(tmp_path, *PARTY) as gm:
        with socket.create_server(("127.0.0.1", 0)) as other:
            await gm.run(f"phones localhost:{other.getsockname()[1]}")
            assert "is in use" in gm.text("notice")
        await gm.run("phones")
        assert "no private network" in gm.text("notice")
        state_folder().mkdir(parents=True, exist_ok=True)
        (state_folder() / "phones").write_text("in the way")
        await gm.run("phones localhost:0")
        assert "seats cannot be saved" in gm.text("notice")
        assert gm.app.campaign.hosting.server is None


@piloted
async def test_damaged_seats_only_mean_a_new_link(tmp_path):
    async with hosting(tmp_path) as gm:
        old = Phone(gm).link.path
    (kept,) = (state_folder() / "phones").iterdir()
    kept.write_text('{"key": ""}')
    async with hosting(tmp_path, "note again") as gm:
        assert Phone(gm).link.path not in (old, "//")


def test_a_script_cannot_start_it(gm):
    assert "only in the app" in gm.refuses("phones")


def test_the_app_starts_without_the_server():
    script = "import sys, fudgetui.cli, fudgetui.ui.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    heavy = ("fudgetui.web", "fudgetui.ui.phones", "starlette", "uvicorn", "segno", "psutil")
    assert "fudgetui.ui.app" in loaded and not [name for name in loaded if name.startswith(heavy)]


@piloted
async def test_an_undo_and_a_new_character_in_one_paste_pass_no_seat_on(tmp_path):
    async with hosting(tmp_path, "pc Mira: Climbing Good") as gm:
        phone = await seated_as(gm, "Mira")
        await gm.paste("undo\npc Bob: Sword Good\ntell Bob: the password")
        await phone.sees("Bob", "party")
        assert not phone.parts["seat"] and b"password" not in phone.received


@piloted
async def test_a_phone_let_in_for_someone_who_has_gone_gets_no_seat(tmp_path):
    async with hosting(tmp_path) as gm:
        phone = await Phone(gm).ask_for("Mira")
        await gm.run("remove Mira")
        await gm.until(lambda: "Mira" not in phone.text("party"))
        await gm.press("f8")
        await phone.sees("Take a seat")


@piloted
async def test_it_moves_to_another_port_with_its_seats(tmp_path):
    async with hosting(tmp_path) as gm:
        before = await seated_as(gm, "Mira")
        await start(gm, "phones")
        assert Phone(gm).link == before.link
        await start(gm, "phones localhost:0")
        after = Phone(gm)
        after.cookie = before.cookie
        assert after.link.port != before.link.port and (await after.open()).text("seat") == "Mira"


@piloted
async def test_a_fault_in_drawing_a_page_is_told_to_the_gm_once_and_not_to_the_phone(tmp_path, monkeypatch):
    def fail(*values):
        raise ValueError("the duke did it")

    async with hosting(tmp_path, faulty=True) as gm:
        monkeypatch.setattr(page, "_story", fail)
        for _ in range(2):
            response = await Phone(gm).request("story")
            assert response.status == 500 and "duke" not in response.text
        await gm.sees("went wrong")
        assert faults().count("serving phones") == 1
