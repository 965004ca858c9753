"""`previously` on the screen. It covers the panes, and leaves the command line free."""

from rich.text import Text

from fudge_rules.core.characters import character
from fudge_rules.engine.wording import Audience, Player
from fudgetui.memory.fitting import HEADING_WIDTH, Row, fitted
from fudgetui.ui.board import BoardScreen

# Longer lines are hard to read.
_WIDEST = 130


def show_previously(screen: BoardScreen, audience: Audience) -> None:
    story = screen.table.memory().previously(audience)
    whose = "" if audience == "gm" else " for the players"
    if isinstance(audience, Player):
        whose = f" for {character(screen.game, audience.who)}"

    def draw(width: int, height: int) -> list[Text]:
        rows = fitted(story, min(width - 2, _WIDEST), height)
        spaced = len(rows) + len(story.sections) <= height
        return [line for row in rows for line in (*[Text()] * (spaced and bool(row.heading)), _inked(row))]

    screen.nav.zoomed = False
    screen.answer.cover(f"Previously{whose} · {story.title}", draw)


def _inked(row: Row) -> Text:
    text = Text.assemble((f" {row.heading:<{HEADING_WIDTH}}", "heading"), row.text)
    text.highlight_regex(r" #[0-9]+(?=$| ·)| ·|  Noted [^:]*:|[0-9]+ more(: show [a-z]+)?$", "muted")
    text.highlight_regex(r"\((?:cold|secret|cold, secret)\)", "warn")
    return text
