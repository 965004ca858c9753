"""The real app, driven by key presses and read as a GM would read it."""

import asyncio
import functools
from contextlib import asynccontextmanager

from textual import events

from fudgetui.store.places import config_file, state_folder
from fudgetui.table.table import Table
from fudgetui.ui.app import FudgeApp
from fudgetui.ui.opening import Campaign

PARTY = (
    "pc Bob: Willpower Great, Sword Good",
    "pc Mira: Willpower Good, Climbing Great",
    "npc Orc x2: Axe Fair",
)
# How long a test waits for something that should come, before it fails.
PATIENCE = 30


def piloted(test):
    """Lets plain pytest run a coroutine."""

    @functools.wraps(test)
    def run(*args, **fixtures):
        asyncio.run(test(*args, **fixtures))

    return run


def stage(folder, *lines):
    """Play lines without the app. Each must be accepted."""
    with Table.open(folder, create=True, seed=1) as table:
        for line in lines:
            reply = table.run(line)
            assert reply.ok, f"{line}: {reply.text}"
    return folder


def configure(text):
    config_file().parent.mkdir(parents=True, exist_ok=True)
    config_file().write_text(text, encoding="utf-8")


def faults():
    path = state_folder() / "errors.log"
    return path.read_text(encoding="utf-8") if path.exists() else ""


class Seat:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    @property
    def screen(self):
        return self.app.screen

    @property
    def table(self):
        return self.app.campaign.table

    @property
    def journal(self):
        return self.table.history.journal

    @property
    def last_line(self):
        """The full line that the journal recorded last."""
        entry = self.journal[len(self.journal)]
        return entry.steps[-1].line if entry.steps else entry.typed

    @property
    def typed(self):
        return self.screen.prompt.text

    async def press(self, *keys):
        """All at once, as a fast typist would. The pilot's own `press` waits after each."""
        for key in keys:
            character = " " if key == "space" else key if len(key) == 1 else None
            self.app.post_message(events.Key("space" if key == " " else key, character))
        await self.settle()

    async def type(self, text):
        await self.press(*text)

    async def run(self, *lines):
        for line in lines:
            await self.press(*line, "enter")

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def click(self, text, times=1):
        """On the last place where the screen shows this."""
        y, line = [(y, line) for y, line in enumerate(self.lines()) if text in line][-1]
        await self.pilot.click(offset=(line.index(text), y), times=times)
        await self.settle()

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.settle()

    async def settle(self):
        for _ in range(3):
            await self.pilot.pause(0)

    async def until(self, condition):
        """For what a worker or a timer does."""
        try:
            async with asyncio.timeout(PATIENCE):
                while not condition():
                    await self.pilot.pause(0.02)
        except TimeoutError:
            raise AssertionError(f"It never came:\n{self.text()}\n{faults()}") from None
        await self.settle()

    async def sees(self, text):
        await self.until(lambda: text in self.text())

    def strips(self):
        return self.screen._compositor.render_strips()

    def lines(self):
        return [strip.text for strip in self.strips()]

    def text(self, part=None):
        """The whole screen, or one part of it by its id."""
        if part is None:
            return "\n".join(self.lines())
        places = {each.id: place for each, place in self.screen.surface.places.items()}
        x, y, width, height = places.get(part, (0, 0, 0, 0))
        return "\n".join(strip.crop(x, x + width).text for strip in self.strips()[y : y + height])

    def style_of(self, text):
        return next(segment.style for strip in self.strips() for segment in strip if text in segment.text)


@asynccontextmanager
async def seated(app, size=(120, 36), *, faulty=False):
    """The app keeps going after a fault of its own, so a test has to look for one."""
    async with app.run_test(size=size) as pilot:
        seat = Seat(pilot)
        await seat.settle()
        yield seat
    assert faulty or not faults()


def playing(folder, *lines, **options):
    return seated(FudgeApp(Campaign.open(stage(folder, *lines))), **options)


def watching(folder, **options):
    return seated(FudgeApp(Campaign.read(folder), "watch"), **options)
