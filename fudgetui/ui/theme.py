"""The two themes of our own, and the colour that each tone takes in any theme."""

from typing import Any

from rich.style import Style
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

# How far apart in brightness, from 0 to 1, text must be from its background.
_LEAST_CONTRAST = 0.45


# Without colour, weight alone must tell what is urgent from what is background.
_COLOURLESS: dict[Tone, Style] = {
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
}
# For the themes that leave the colours to the terminal.
_TERMINAL: dict[Tone, Style] = {
    "good": Style(color="green"),
    "bad": Style(color="red"),
    "warn": Style(color="yellow"),
    "magic": Style(color="magenta"),
}
_by_theme: dict[str, dict[Tone, Style]] = {}


def tone_style(app: App[Any], tone: Tone) -> Style:
    if app.no_color:
        return _COLOURLESS[tone]
    if app.theme not in _by_theme:
        _by_theme[app.theme] = _styles_of(app.current_theme)
    return _by_theme[app.theme][tone]


def _styles_of(theme: Theme) -> dict[Tone, Style]:
    colours = theme.to_color_system()
    paper = colours.background or Color.parse("#121212" if theme.dark else "#efefef")
    ink = colours.foreground or paper.inverse
    if paper.ansi is not None:
        return _COLOURLESS | _TERMINAL

    def readable(colour: Color | None, *, bold: bool | None = None, italic: bool | None = None) -> Style:
        colour = colour or colours.primary
        for _ in range(8):
            if abs(colour.brightness - paper.brightness) >= _LEAST_CONTRAST:
                break
            colour = colour.blend(paper.get_contrast_text(1), 0.15)
        return Style(color=colour.rich_color, bold=bold, italic=italic)

    faint = Style(color=ink.blend(paper, 0.36).rich_color)
    return {
        "plain": Style(),
        "good": readable(colours.success),
        "bad": readable(colours.error),
        "warn": readable(colours.warning),
        "alert": readable(colours.error, bold=True) + Style(reverse=True),
        "magic": readable(colours.accent),
        "note": readable(colours.secondary, italic=True),
        "heading": readable(colours.primary, bold=True),
        "muted": faint,
        "detail": faint,
    }
