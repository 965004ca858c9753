"""The two themes of our own, and the colour that each tone and role takes in any theme."""

from typing import Any, Literal

from rich.console import Console
from rich.style import Style
from rich.theme import Theme as Styles
from textual.app import App
from textual.color import Color
from textual.theme import Theme

from fudge_rules.engine.wording import Tone

THEMES = (
    Theme(
        name="fudge",
        dark=True,
        primary="#E0A458",
        secondary="#7FB4CA",
        accent="#B99AE8",
        success="#94C47D",
        warning="#E8C468",
        error="#F07F74",
        foreground="#E4DCCD",
        background="#17161B",
        surface="#211F27",
        panel="#2D2A35",
    ),
    Theme(
        name="fudge-light",
        dark=False,
        primary="#96500E",
        secondary="#1F6683",
        accent="#6F42B5",
        success="#35701F",
        warning="#875F00",
        error="#B3291E",
        foreground="#2C2721",
        background="#FBF7EE",
        surface="#F2EBDC",
        panel="#E5DBC6",
    ),
)

# The rules' tones, and those of the screen's own furniture. Text names them as its styles.
Role = (
    Tone
    | Literal["strong", "key", "frame", "bar", "selected", "changed", "hit", "cursor", "past"]
    | Literal["name", "new", "stray"]
)

# How far apart in brightness, from 0 to 1, text must be from its background.
_LEAST_CONTRAST = 0.4

# Without colour, weight alone must tell what is urgent from what is background.
_COLOURLESS: dict[Role, Style] = {
    "plain": Style(),
    "good": Style(),
    "bad": Style(bold=True),
    "warn": Style(bold=True),
    "alert": Style(bold=True, reverse=True),
    "magic": Style(),
    "note": Style(italic=True),
    "heading": Style(bold=True),
    "muted": Style(dim=True),
    "detail": Style(dim=True),
    "strong": Style(bold=True),
    "key": Style(bold=True),
    "frame": Style(dim=True),
    "bar": Style(),
    "selected": Style(reverse=True),
    "changed": Style(bold=True),
    "hit": Style(bold=True, underline=True),
    "cursor": Style(reverse=True),
    "past": Style(bold=True),
    "name": Style(),
    "new": Style(italic=True, underline=True),
    "stray": Style(bold=True, underline=True),
}
# For the themes that leave the colours to the terminal.
_TERMINAL: dict[Role, Style] = {
    "good": Style(color="green"),
    "bad": Style(color="red"),
    "warn": Style(color="yellow"),
    "magic": Style(color="magenta"),
    "name": Style(color="cyan"),
    "new": Style(color="magenta") + _COLOURLESS["new"],
    "stray": Style(color="red") + _COLOURLESS["stray"],
}
_painters: dict[str | None, Console] = {}


def tone_style(app: App[Any], tone: Tone) -> Style:
    return painter(app).get_style(tone)


def painter(app: App[Any]) -> Console:
    """A console that knows each role by name, as the app's present theme has it."""
    name = None if app.no_color else app.theme
    if name not in _painters:
        styles = _styles_of(app.current_theme) if name else _COLOURLESS
        _painters[name] = Console(theme=Styles({str(role): style for role, style in styles.items()}))
    return _painters[name]


def _styles_of(theme: Theme) -> dict[Role, Style]:
    colours = theme.to_color_system()
    paper = colours.background or Color.parse("#121212" if theme.dark else "#efefef")
    ink = colours.foreground or paper.inverse
    if paper.ansi is not None:
        return _COLOURLESS | _TERMINAL

    def readable(colour: Color | None) -> Style:
        colour = colour or colours.primary
        for _ in range(8):
            if abs(colour.brightness - paper.brightness) >= _LEAST_CONTRAST:
                break
            colour = colour.blend(paper.get_contrast_text(1), 0.15)
        return Style(color=colour.rich_color)

    def wash(colour: Color, strength: float) -> Style:
        return Style(bgcolor=paper.blend(colour, strength).rich_color)

    bold = Style(bold=True)
    faint = Style(color=ink.blend(paper, 0.36).rich_color)
    return _COLOURLESS | {
        "good": readable(colours.success),
        "bad": readable(colours.error),
        "warn": readable(colours.warning),
        "alert": readable(colours.error) + _COLOURLESS["alert"],
        "magic": readable(colours.accent),
        "note": readable(colours.secondary) + _COLOURLESS["note"],
        "heading": readable(colours.primary) + bold,
        "muted": faint,
        "detail": faint,
        "key": readable(colours.primary) + bold,
        "frame": Style(color=ink.blend(paper, 0.72).rich_color),
        "bar": wash(ink, 0.09),
        "selected": wash(colours.primary, 0.2),
        "changed": wash(colours.secondary or ink, 0.2),
        "hit": readable(colours.warning) + Style(bold=True, reverse=True),
        "past": readable(colours.secondary) + bold,
        "name": readable(colours.secondary),
        "new": readable(colours.accent) + _COLOURLESS["new"],
        "stray": readable(colours.error) + _COLOURLESS["stray"],
    }
