"""A bare app to open one dialog in, and a builder that belongs to no system."""

import asyncio
from dataclasses import dataclass

from textual import events
from textual.app import App

from fudge_rules.core.display.builders import Builder, Dial, Draft
from fudge_rules.core.view import Span
from fudgetui.ui.theme import THEMES

STILL_OPEN = "still open"


class Host(App):
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, make, theme="fudge"):
        super().__init__()
        for each in THEMES:
            self.register_theme(each)
        self.theme = theme
        self.make = make
        self.result = STILL_OPEN

    def on_mount(self):
        self.push_screen(self.make(), lambda result: setattr(self, "result", result))

    @property
    def shown(self):
        strips = self.screen._compositor.render_strips()
        return "\n".join(strip.text for strip in strips)


@dataclass(frozen=True)
class Visit:
    result: object
    # The screen after the last key that left the dialog open.
    shown: str

    @property
    def words(self):
        """The text without the frame or the wrapping."""
        return " ".join(self.shown.replace("│", " ").split())

    @property
    def selected(self):
        return next(line for line in self.shown.splitlines() if "▸" in line)


def visit(make, *keys, size=(80, 24), theme="fudge"):
    """Open the dialog that `make` gives and press the keys. A function among them is given the pilot."""

    async def play():
        app = Host(make, theme)
        async with app.run_test(size=size) as pilot:
            await app.workers.wait_for_complete()
            await pilot.pause()
            shown = app.shown
            for key in keys:
                await (key(pilot) if callable(key) else pilot.press(key))
                if app.result is STILL_OPEN:
                    await pilot.pause()
                    shown = app.shown
            return Visit(app.result, shown)

    return asyncio.run(play())


def typing(text):
    """Quicker than a key at a time."""

    async def type_it(pilot):
        pilot.app.post_message(events.Paste(text))
        await pilot.pause()

    return type_it


_DIALS = {
    "Herb": ("Angelica", "Borage", "Comfrey", "Mint [/]", "Mugwort", "狼の霊"),
    "Heat": ("Low", "Warm", "Hot", "Fierce"),
    "Stirred": ("no", "yes"),
}


def _brew(game, who, moved):
    at = dict.fromkeys(_DIALS, 0) | moved
    dials = tuple(
        Dial(name, positions, at[name], f"{40 + 20 * at[name]} degrees" * (name == "Heat"), name == "Heat")
        for name, positions in _DIALS.items()
    )
    recipe = " ".join(dial.positions[dial.position] for dial in dials)
    summary = (Span(f"Potency {at['Heat']}", "good"), Span(f"moved: {', '.join(moved)}"))
    return Draft(dials, summary, f"brew {recipe}", lambda name: f"recipe {name}: {recipe}")


POTIONS = Builder("potion", "Potion builder", "b", _brew)
