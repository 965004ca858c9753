"""All that the players' page is given of a campaign."""

from itertools import islice

from fudge_rules.core.projection import known_to
from fudge_rules.engine.game import Game
from fudge_rules.engine.wording import Audience, Line
from fudgetui.memory.previously import LAST_TIME, MET, MOST_ITEMS, OWED
from fudgetui.table.table import Table

# The log is cut by the lines that its reader sees, so that secret play does not shorten it.
MAX_LINES = 100
MAX_ENTRIES_READ = 2000


class Known:
    """The table as it stands at one moment."""

    def __init__(self, table: Table) -> None:
        self.last = len(table.log)
        self._table = table
        self._game = table.game
        self._games: dict[Audience, Game] = {}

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
            "Previously": sections.get(LAST_TIME, ())[::-1],
            "Owed": sections.get(OWED, ()),
            "Met": sections.get(MET, ())[:MOST_ITEMS],
        }
        return [(heading, [item.text for item in items]) for heading, items in shown.items() if items]

    def log(self, audience: Audience) -> list[tuple[Line, ...]]:
        log, room = self._table.log, MAX_LINES
        readership = log.readership(self._game, audience)
        entries = (log[number] for number in islice(self._table.history.chain(self.last), MAX_ENTRIES_READ))
        said = (tuple(readership.lines(entry, step)) for entry in entries for step in reversed(entry.steps))
        latest = []
        for lines in filter(None, said):
            latest.append(lines[-MAX_LINES:])
            if (room := room - len(lines)) <= 0:
                break
        return latest[::-1]
