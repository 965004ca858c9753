"""The panes put into sentences, for `show` and the end of a recap."""

from fudge_rules.core.characters import character
from fudge_rules.core.combat.wounds import Severity, marked, wounds_of
from fudge_rules.core.display.panes import coming, drawn
from fudge_rules.core.view import Row
from fudge_rules.engine.game import Game
from fudge_rules.engine.text import plural
from fudge_rules.engine.wording import Audience


def standing(game: Game, audience: Audience) -> dict[str, list[str]]:
    """Where things stand in a game as the audience knows it, under those headings that have anything."""
    shown = drawn(game, audience)

    def described(row: Row) -> str:
        if row.pane != "party":
            name, *rest = (span.text for span in (*row.cells, *row.tags) if span.text)
            return f"{name}: {', '.join(rest)}"
        who = character(game, row.who)
        state = [tag.text for tag in row.tags]
        if scratches := marked(wounds_of(game, who), Severity.SCRATCH):
            state.append(plural(scratches, "Scratch", "Scratches"))
        return f"{who}: {', '.join(state) or 'unhurt'}"

    everyone: dict[str, list[str]] = {"Party": []}
    for row in shown.rows["party"]:
        if row.heading:
            everyone[row.cells[0].text] = []
        else:
            everyone[next(reversed(everyone))].append(described(row))
    sections = {
        **everyone,
        "Spirits": [described(row) for row in shown.rows["spirits"] if not row.heading],
        "Spells": [described(row) for row in shown.rows["spells"] if not row.heading],
        "Unfinished": [*filter(None, [shown.fight]), *(panel.title for panel in shown.panels)],
        "Coming": [f"{each.when} {each.text}".lstrip() for each in coming(game, audience)],
    }
    return {heading: items for heading, items in sections.items() if items}
