"""Phones for tests: plain HTTP to the app's own server, which listens on loopback."""

import asyncio
import html
import json
import re
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from tests.ui.piloting import playing

PARTY = (
    "pc Bob: Willpower Great, Sword Good, weapon Sword +2, fudge points 1",
    "pc Mira: Willpower Good, Climbing Great, Staff Fair",
    "npc Orc x2: Axe Fair",
)
START = "phones localhost:0"


@dataclass
class Response:
    status: int
    headers: dict
    text: str


def text_of(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


class Phone:
    def __init__(self, gm):
        self.gm = gm
        self.link = urlsplit(gm.app.campaign.hosting.server.link)
        assert self.link.hostname == "127.0.0.1"
        self.cookie = ""
        # Every byte that it has been sent, and each part of the page as it now stands.
        self.received = b""
        self.parts = {}
        self.voided = False
        self._stream = None

    async def connect(self):
        return await asyncio.open_connection("127.0.0.1", self.link.port, limit=1 << 22)

    def head(self, method, path, **headers):
        """A path that starts with a slash goes without the table's key."""
        headers = {"host": self.link.netloc, "cookie": self.cookie, "connection": "close"} | headers
        lines = (f"{name.replace('_', '-')}: {value}" for name, value in headers.items() if value)
        target = path if path.startswith("/") else self.link.path + path
        return "\r\n".join((f"{method} {target} HTTP/1.1", *lines, "", "")).encode()

    async def request(self, path="", body=None, **headers):
        reader, writer = await self.connect()
        if body is None:
            writer.write(self.head("GET", path, **headers))
        else:
            headers = {"content_type": "application/json", "content_length": str(len(body))} | headers
            writer.write(self.head("POST", path, **headers) + body)
        whole = await reader.read()
        writer.close()
        self.received += whole
        head, _, text = whole.decode().partition("\r\n\r\n")
        first, *lines = head.split("\r\n")
        return Response(int(first.split()[1]), dict(line.split(": ", 1) for line in lines), text)

    async def send(self, do, **fields):
        response = await self.request("send", json.dumps({"do": do, **fields}).encode())
        await self.gm.settle()
        return response

    async def does(self, do, **fields):
        response = await self.send(do, **fields)
        assert response.status == 204, response.text
        return response

    async def open(self):
        self.close()
        self.parts = {}
        reader, writer = await self.connect()
        writer.write(self.head("GET", "events"))
        self._stream = writer, asyncio.create_task(self._follow(reader))
        await self.gm.until(lambda: self.parts)
        return self

    async def _follow(self, reader):
        with suppress(ConnectionError):
            async for line in reader:
                self.received += line
                self.voided |= line.startswith(b"event: void")
                if line.startswith(b"data: "):
                    self.parts |= json.loads(line[6:])

    def close(self):
        if self._stream:
            self._stream[0].close()
            self._stream[1].cancel()

    async def ask_for(self, name):
        self.cookie = (await self.does("join", name=name)).headers["set-cookie"].partition(";")[0]
        return await self.open()

    def text(self, part=None):
        return text_of(self.parts[part] if part else " ".join(self.parts.values()))

    async def sees(self, text, part=None):
        await self.gm.until(lambda: text in self.text(part))

    async def question(self):
        """The token of the roll that it is asked for."""
        await self.gm.until(lambda: self.parts["dice"])
        return re.search(r'data-question="(.+?)"', self.parts["dice"])[1]

    async def rolls(self, *faces):
        question = await self.question()
        await self.does("dice", question=question, faces=faces or None)
        await self.gm.until(lambda: question not in self.parts["dice"])


async def start(gm, line=START):
    await gm.run(line)
    await gm.sees("http://127.0.0.1:")
    await gm.press("escape")


@asynccontextmanager
async def hosting(folder, *lines, **options):
    async with playing(folder, *(lines or PARTY), **options) as gm:
        await start(gm)
        yield gm


async def seated_as(gm, name):
    phone = await Phone(gm).ask_for(name)
    await gm.sees(f"asks to be {name}")
    await gm.press("f8")
    await phone.sees(name, "seat")
    return phone
