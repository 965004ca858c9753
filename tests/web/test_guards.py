"""Each guard of the players' page, against the real app."""

import asyncio
import base64
import json
import re
import secrets
import signal
import socket
from contextlib import suppress

import pytest

from fudgetui.store.places import state_folder
from fudgetui.web import guards
from tests.ui.piloting import piloted, playing
from tests.web.phoning import PARTY, Phone, hosting, seated_as, start

PATHS = ("", "page.css", "page.js", "icon.svg", "events", "story", "offers", "send")


async def is_dropped(reader):
    with suppress(ConnectionError):
        await asyncio.wait_for(reader.read(), 30)
    return True


@piloted
async def test_every_request_needs_the_tables_key(tmp_path, monkeypatch):
    compared, compare = [], secrets.compare_digest
    monkeypatch.setattr(secrets, "compare_digest", lambda a, b: compared.append(b) or compare(a, b))
    async with hosting(tmp_path) as gm:
        phone = Phone(gm)
        key = phone.link.path.strip("/")
        assert len(base64.urlsafe_b64decode(key + "==")) * 8 >= 128
        for wrong in ("", "/" + key[:-1], f"/{key}x", "/%C3%A9"):
            for path in PATHS:
                body = b'{"do": "join", "name": "Bob"}' if path == "send" else None
                response = await phone.request(f"{wrong}/{path}", body)
                assert (response.status, "Scan" in response.text) == (403, True)
        assert compared == [key.encode()] * 4 * len(PATHS)
        assert "asks to be" not in gm.text()
        assert (await phone.request()).status == 200


@piloted
async def test_a_host_that_is_a_name_is_refused(tmp_path):
    async with hosting(tmp_path) as gm:
        phone = Phone(gm)
        for host in (
            "site.example",
            "localhost.example:80",
            "127.0.0.1.example",
            "site.example@127.0.0.1",
            "[",
        ):
            assert (await phone.request(host=host)).status == 400, host
        for host in ("localhost:3834", "127.0.0.1", "[::1]:80"):
            assert (await phone.request(host=host)).status == 200, host


@piloted
async def test_a_post_from_another_origin_is_refused(tmp_path):
    async with hosting(tmp_path) as gm:
        phone, join = Phone(gm), b'{"do": "join", "name": "Bob"}'
        for origin in ("http://site.example", "null", "http://127.0.0.1:1"):
            assert (await phone.request("send", join, origin=origin)).status == 403
        assert (await phone.request("send", join, content_type="text/plain")).status == 415
        assert not gm.app.campaign.hosting.room.waiting
        assert (await phone.request("send", join, origin=f"http://{phone.link.netloc}")).status == 204


@piloted
async def test_every_reply_has_the_safety_headers_and_the_page_names_no_other_site(tmp_path):
    async with hosting(tmp_path) as gm:
        phone = Phone(gm)
        for path in ("", "page.css", "page.js", "offers", "send", "page.html", "../seats.py", "/"):
            response = await phone.request(path)
            assert response.headers["content-security-policy"].startswith("default-src 'none'")
            assert "unsafe" not in response.headers["content-security-policy"]
            assert response.headers["referrer-policy"] == "no-referrer"
            assert not re.search("https?://", response.text)
            assert (response.status == 200) == (path in ("", "page.css", "page.js"))


@piloted
async def test_a_phone_has_no_sheet_and_no_say_until_the_gm_lets_it_in(tmp_path):
    async with hosting(tmp_path) as gm:
        phone = await Phone(gm).open()
        for attempt in range(3):
            assert (await phone.send("roll", trait="Climbing")).status == 403
            assert (await phone.request("offers")).status == 403
            if attempt == 0:
                await phone.ask_for("Mira")
                assert (await Phone(gm).send("join", name="Mira")).status == 409
            elif attempt == 1:
                await gm.press("ctrl+n")
                await phone.sees("did not let this phone in")
        assert b"Skills" not in phone.received and not phone.parts["sheet"]
        assert (await phone.send("join", name="Orc 1")).status == 409


@piloted
async def test_a_seat_acts_only_for_its_own_character(tmp_path):
    async with hosting(tmp_path, *PARTY, "rule player-dice ask") as gm:
        bob, mira = await seated_as(gm, "Bob"), await seated_as(gm, "Mira")
        assert bob.cookie != mira.cookie and bob.link.path.strip("/") not in bob.cookie
        assert (await bob.send("roll", trait="Climbing")).status == 409
        assert (await bob.send("roll", trait="Climbing", who="Mira")).status == 400
        assert (await bob.send("join", name="Mira")).status == 409
        await gm.run("roll Mira Climbing")
        assert (await bob.send("dice", question=await mira.question(), faces=[1] * 4)).status == 409
        assert gm.screen.prompt.question


@piloted
async def test_a_bad_or_oversized_request_gets_a_clear_error_and_writes_nothing(tmp_path):
    async with hosting(tmp_path, *PARTY, "rule player-dice ask") as gm:
        mira = await seated_as(gm, "Mira")
        await gm.run("roll Mira Climbing")
        entries, question = len(gm.journal), await mira.question()
        dice = ([1, 1, 1], [2, 0, 0, 0], [1] * 5, [], ["+"] * 4, [True] * 4, [0.5] * 4, "++++")
        bodies = (
            *(b"", b"{", b"[]", b"\xff", b"[" * 2000, b'{"do": "line", "text": "undo"}', b'{"do": "note"}'),
            *(
                json.dumps({"do": "note", "text": text}).encode()
                for text in (" \x1b\u200b", "x" * 501, "\ud800")
            ),
            *(json.dumps({"do": "dice", "question": question, "faces": faces}).encode() for faces in dice),
            b'{"do": "fudge", "push": "+9"}',
        )
        for body in bodies:
            response = await mira.request("send", body)
            assert (response.status, response.text[-1]) == (400, "."), body
        response = await mira.send("note", text="x" * guards.MAX_BODY)
        assert (response.status, response.text) == (413, "That is over 4,096 bytes. Send less.")
        assert "no Fudge Points" in (await mira.send("fudge", push="+1")).text
        assert "cannot do that" in (await mira.send("act", action="Fly")).text
        assert len(gm.journal) == entries and not gm.app.campaign.hosting.room.waiting


@pytest.mark.parametrize("keys", [["f8"], ["ctrl+l", "enter"]])
@piloted
async def test_a_phones_text_stays_text(tmp_path, keys):
    text = '<script>x</script> [/] "; undo\x1b[2J\nsecret dice=+1 force'
    kept = 'Mira: <script>x</script> [/] "; undo[2J secret dice=+1 force'
    async with hosting(tmp_path) as gm:
        mira = await seated_as(gm, "Mira")
        await mira.does("note", text=text)
        await gm.sees(kept)
        await gm.press(*keys)
        (step,) = gm.journal[len(gm.journal)].steps
        assert (step.command.form, step.command.args, step.secret) == ("note", {"text": kept}, False)
        await mira.sees(kept, "log")
        assert b"<script>" not in mira.received


@piloted
async def test_a_seat_has_few_proposals_waiting(tmp_path):
    async with hosting(tmp_path) as gm:
        mira = await seated_as(gm, "Mira")
        statuses = [(await mira.send("note", text=text)).status for text in "aabcd"]
        assert statuses == [204, 409, 204, 204, 429]
        await gm.press("ctrl+n")
        await mira.does("note", text="d")


@piloted
async def test_a_flood_is_refused_until_it_lets_up(tmp_path, monkeypatch):
    now = 0.0
    monkeypatch.setattr(guards, "monotonic", lambda: now)
    monkeypatch.setattr(guards, "PENALTY", 0)
    async with hosting(tmp_path) as gm:
        phone = Phone(gm)
        statuses = [(await phone.request()).status for _ in range(guards.BURST + 5)]
        assert set(statuses[: guards.BURST - 1]) == {200} and set(statuses[guards.BURST :]) == {429}
        now += 1
        assert (await phone.request()).status == 200


@pytest.mark.parametrize("limit", ["MAX_CONNECTIONS", "MAX_CONNECTIONS_OF_A_PHONE"])
@piloted
async def test_a_connection_too_many_is_dropped(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(guards, limit, 2)
    monkeypatch.setattr(guards, "PATIENCE", 600)
    async with hosting(tmp_path) as gm:
        phones = [await Phone(gm).open() for _ in range(2)]
        reader, _writer = await phones[0].connect()
        assert await is_dropped(reader)
        await gm.run("note still here")
        await phones[1].sees("still here")


@piloted
async def test_a_request_that_never_finishes_is_dropped_and_a_stream_is_not(tmp_path, monkeypatch):
    monkeypatch.setattr(guards, "PATIENCE", 0.5)
    async with hosting(tmp_path) as gm:
        phone = await Phone(gm).open()
        half_a_body = phone.head("POST", "send", content_type="application/json", content_length=99) + b"{"
        for begun in (b"", b"GET /", half_a_body):
            reader, writer = await phone.connect()
            writer.write(begun)
            assert await is_dropped(reader)
        await gm.run("note still here")
        await phone.sees("still here")


@piloted
async def test_a_phone_that_stops_reading_is_dropped_and_holds_up_no_other(tmp_path, monkeypatch):
    monkeypatch.setattr(guards, "MAX_UNSENT", 1 << 16)
    async with hosting(tmp_path) as gm:
        phone, hosted = await Phone(gm).open(), gm.app.campaign.hosting
        with socket.socket() as stuck:
            stuck.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            stuck.connect(("127.0.0.1", phone.link.port))
            stuck.send(phone.head("GET", "events"))
            await gm.sees("2 views")
            for each in hosted.server._uvicorn.server_state.connections:
                if each.client == stuck.getsockname():
                    each.transport.get_extra_info("socket").setsockopt(
                        socket.SOL_SOCKET, socket.SO_SNDBUF, 1024
                    )
            for number in range(10):
                await gm.paste(f"note {'word ' * 700}number {number}")
                await gm.press("enter")
                await phone.sees(f"number {number}")
            await gm.sees("1 view")


@piloted
async def test_phones_off_voids_every_link_and_seat(tmp_path):
    async with hosting(tmp_path) as gm:
        mira = await seated_as(gm, "Mira")
        await gm.run("phones off")
        await gm.until(lambda: mira.voided)
        assert "Mira" not in gm.text("header")
        await start(gm, f"phones {mira.link.netloc}")
        assert (await mira.request()).status == 403
        again = Phone(gm)
        again.cookie = mira.cookie
        assert not (await again.open()).parts["sheet"]


@piloted
async def test_it_is_off_until_asked_leaves_signals_alone_and_stops_with_the_app(tmp_path):
    async with playing(tmp_path, *PARTY) as gm:
        handlers = [signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)]
        assert gm.app.campaign.hosting is None and not (state_folder() / "phones").exists()
        await start(gm)
        phone = await Phone(gm).open()
        assert handlers == [signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)]
        server = gm.app.campaign.hosting.server
    assert server._socket.fileno() == -1
    await asyncio.wait_for(phone._stream[1], 30)
    assert not phone.voided


@piloted
async def test_keys_are_kept_in_the_state_folder_alone(tmp_path, own_home):
    async with hosting(tmp_path) as gm:
        mira = await seated_as(gm, "Mira")
        await gm.run("note saved")
    keys = mira.link.path.strip("/").encode(), mira.cookie.partition("=")[2].encode()
    files = [path for folder in (tmp_path, own_home) for path in folder.rglob("*") if path.is_file()]
    (holder,) = [path for path in files if any(key in path.read_bytes() for key in keys)]
    assert holder.parent == state_folder() / "phones"
    assert holder.parent.stat().st_mode & 0o077 == 0
