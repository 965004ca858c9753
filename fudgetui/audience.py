"""What each audience may read of a recorded step."""

from dataclasses import replace

from fudge_rules.core.characters import Roster
from fudge_rules.core.sheets.secrecy import named_by
from fudge_rules.engine.game import Game
from fudge_rules.engine.wording import Audience, Line
from fudgetui.format1 import lines_of
from fudgetui.store.journal.entry import Step


def lines_for(audience: Audience, step: Step, game: Game) -> list[Line]:
    """`game` says who is hidden now: hiding a character also takes back earlier entries that name them."""
    if audience == "gm":
        return list(lines_of(step))
    lines = [
        replace(line, text=text, players=None) for line in lines_of(step) if (text := line.read_by(audience))
    ]
    everyone = game[Roster].characters
    if step.secret or (
        any(who.hidden for who in everyone)
        and any(who.hidden for who in named_by(" | ".join(line.text for line in lines), everyone))
    ):
        return []
    return lines
