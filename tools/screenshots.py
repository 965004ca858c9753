"""Make screenshots/ from the real app, by key presses: `python -m tools.screenshots`."""

import asyncio
import os
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.sax.saxutils import escape

import resvg_py
from rich.cells import cell_len
from rich.color import Color
from rich.style import Style

from fudgetui.ui.app import FudgeApp
from fudgetui.ui.opening import Campaign
from tests.ui.piloting import Seat, playing, seated, watching
from tests.ui.test_fight_with_magic import AT_THE_FORD, ORDERS

FOLDER = Path(__file__).parent.parent / "screenshots"
EVENINGS = FOLDER.parent / "tests" / "scenarios" / "memory" / "three-evenings.fudge"

# One cell, and the margin, in pixels. DejaVu Sans Mono at this size fills the cell, so that frames join up.
CELL_WIDTH, CELL_HEIGHT, FONT_SIZE, BASELINE, MARGIN = 10, 19, 16.6, 15, 10

# Two orders. The others keep their powers unspent, so that the forecast has its second figure.
FIGHT_ORDERS = tuple(key for line, keys in ORDERS.items() if "Tove" in line or "Ana" in line for key in keys)


def _hex(colour: Color | None) -> str:
    return (colour or Color.default()).get_truecolor().hex


def _shapes(text: str, style: Style, x: int, y: int) -> Iterator[tuple[bool, str]]:
    """Each with whether it is ink. Every letter is placed on its own cell, as a terminal would."""
    ink, paper = _hex(style.color), _hex(style.bgcolor)
    if style.reverse:
        ink, paper = paper, ink
    left, top, width = x * CELL_WIDTH, y * CELL_HEIGHT, cell_len(text) * CELL_WIDTH
    yield False, f'<rect x="{left}" y="{top}" width="{width}" height="{CELL_HEIGHT}" fill="{paper}"/>'
    for drawn, down in ((style.underline, BASELINE + 2), (style.strike, CELL_HEIGHT // 2)):
        if drawn:
            yield True, f'<rect x="{left}" y="{top + down}" width="{width}" height="1" fill="{ink}"/>'
    for letter in text:
        # The bold face has no box-drawing characters of the same height.
        face = ' font-weight="bold"' * bool(style.bold and not "─" <= letter <= "╿")
        face += ' font-style="italic"' * bool(style.italic)
        if letter != " ":
            yield True, f'<text x="{left}" y="{top + BASELINE}" fill="{ink}"{face}>{escape(letter)}</text>'
        left += cell_len(letter) * CELL_WIDTH


def photograph(seat: Seat, path: Path) -> None:
    shapes: list[tuple[bool, str]] = []
    for y, strip in enumerate(seat.strips()):
        x = 0
        for segment in strip:
            shapes += _shapes(segment.text, segment.style or Style(), x, y)
            x += segment.cell_length
    columns, rows = seat.app.size
    width, height = columns * CELL_WIDTH + 2 * MARGIN, rows * CELL_HEIGHT + 2 * MARGIN
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'font-family="DejaVu Sans Mono" font-size="{FONT_SIZE}">'
        f'<rect width="{width}" height="{height}" rx="8" fill="{seat.app.current_theme.background}"/>'
        f'<g transform="translate({MARGIN} {MARGIN})">'
        f"{''.join(shape for _, shape in sorted(shapes, key=lambda shape: shape[0]))}</g></svg>"
    )
    path.write_bytes(bytes(resvg_py.svg_to_bytes(svg_string=svg)))


async def _demo() -> None:
    async with seated(FudgeApp(Campaign.demo())) as seat:
        await seat.press("escape", *"cast Mira Telekinesis Good maint")
        await seat.sees("on average")
        await seat.until(lambda: "%" in seat.text("line"))
        photograph(seat, FOLDER / "table.png")
        await seat.resize(80, 24)
        photograph(seat, FOLDER / "table-80x24.png")
        await seat.resize(120, 36)

        await seat.press("escape", "f5", "/", *"concentration", "enter")
        await seat.sees("1 of 1")
        await seat.press("escape", "left", "right")
        photograph(seat, FOLDER / "replay.png")

        await seat.press("escape", "escape", "down", "down", "f4")
        await seat.press("right", "down", "right", "right", "down", "down", *["right"] * 4)
        photograph(seat, FOLDER / "builder.png")

        async with watching(seat.journal.folder, size=(100, 30)) as players:
            photograph(players, FOLDER / "watch.png")


async def _fight(folder: Path) -> None:
    async with playing(folder, *AT_THE_FORD, size=(80, 24)) as seat:
        await seat.press(*FIGHT_ORDERS)
        # The first figures are rough, and lack this one.
        await seat.sees("with powers")
        photograph(seat, FOLDER / "fight.png")


async def _story(folder: Path) -> None:
    lines = (line for line in EVENINGS.read_text(encoding="utf-8").splitlines() if line[0] != "#")
    async with playing(folder, *lines, size=(100, 30)) as seat:
        await seat.run("previously")
        photograph(seat, FOLDER / "previously.png")
        await seat.run("show Reeve Aldith")
        await seat.sees("First seen")
        photograph(seat, FOLDER / "story.png")


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch:
        # Neither the config nor the campaigns of whoever runs this may play a part.
        os.environ.update({f"XDG_{name}_HOME": scratch for name in ("DATA", "CONFIG", "STATE")})
        os.environ.pop("NO_COLOR", None)
        asyncio.run(_demo())
        asyncio.run(_fight(Path(scratch) / "The Ford"))
        asyncio.run(_story(Path(scratch) / "The Marsh"))


if __name__ == "__main__":
    main()
