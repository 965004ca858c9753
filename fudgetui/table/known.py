"""All that the players' page is given of a campaign."""

from collections.abc import Iterator
from itertools import islice

from fudge_rules.core.projection import known_to
from fudge_rules.engine.game import Game
from fudge_rules.engine.wording import Audience, Line
from fudgetui.memory.previously import LAST_TIME, MET, MOST_ITEMS, OWED
from fudgetui.table.table import Table

# The log is cut by the lines that its reader sees, so that secret play does not shorten it.
MAX_LINES = 100
MAX_ENTRIES_READ = 2000
# As much of “previously” as a television has room for.
MAX_BEATS = 4


class Known:
    """The table as it stands at one moment."""

    def __init__(self, table: Table) -> None:
        self.last = len(table.log)
        self._table = table
        self._game = table.game
        self._games: dict[Audience, Game] = {}
        # The entries that tell no player anything alone are read once for all of them.
        self._alike_for_all: dict[int, list[tuple[Line, ...]]] = {}

    def game(self, audience: Audience) -> Game:
        if audience not in self._games:
            self._games[audience] = known_to(self._game, audience)
        return self._games[audience]

    def story(self, audience: Audience) -> list[tuple[str, list[str]]]:
        memory = self._table.memory()
        sections = {each.heading: each.items for each in memory.previously(audience).sections}
        shown = {
            "Open threads": memory.threads(audience),
            "Told to you alone": memory.told(audience),
            "Previously": sections.get(LAST_TIME, ())[:MAX_BEATS][::-1],
            "Owed": sections.get(OWED, ()),
            "Met": sections.get(MET, ())[:MOST_ITEMS],
        }
        return [(heading, [item.text for item in items]) for heading, items in shown.items() if items]

    def log(self, audience: Audience) -> list[tuple[Line, ...]]:
        latest, room = [], MAX_LINES
        for lines in filter(None, self._said(audience)):
            latest.append(lines[-MAX_LINES:])
            if (room := room - len(lines)) <= 0:
                break
        return latest[::-1]

    def _said(self, audience: Audience) -> Iterator[tuple[Line, ...]]:
        """What each command said, the latest first."""
        log = self._table.log
        readership = log.readership(self._game, audience)
        for number in islice(self._table.history.chain(self.last), MAX_ENTRIES_READ):
            if (said := self._alike_for_all.get(number)) is None:
                entry = log[number]
                said = [tuple(readership.lines(entry, step)) for step in reversed(entry.steps)]
                if not any(line.to for step in entry.steps for line in step.wording):
                    self._alike_for_all[number] = said
            yield from said
