"""The campaign's memory, as the table asks it."""

from fudge_rules.core.characters import Roster
from fudge_rules.core.story.subjects import Subjects
from fudge_rules.engine.game import Game
from fudge_rules.engine.wording import Audience
from fudgetui.audience import Readership
from fudgetui.memory.chronicle import AsKnown, Chronicle
from fudgetui.memory.dossiers import Dossiers
from fudgetui.memory.items import Item, Telling
from fudgetui.memory.previously import Previously, open_threads, previously, told_alone
from fudgetui.store.journal.history import History

MOST_TOLD = 50


class Memory:
    """It answers for the journal's last entry. Like the history, it is for one thread at a time."""

    def __init__(self, history: History) -> None:
        self._history = history
        self.chronicle = Chronicle(history)
        # What each audience recalls, for as long as the journal grows and the same names are hidden.
        self._known: dict[Audience, tuple[object, tuple[int, int], AsKnown]] = {}

    def dossiers(self, game: Game, entry: int | None = None) -> Dossiers:
        """The GM's, now or after an earlier entry. `game` is of that time, with the library beside it."""
        chronicle = self.chronicle
        return Dossiers(game, chronicle.shelves() if entry is None else chronicle.shelves_after(entry), "gm")

    def previously(self, audience: Audience = "gm") -> Previously:
        return previously(self._telling(audience))

    def threads(self, audience: Audience) -> list[Item]:
        """The open ones, the latest first."""
        telling = self._telling(audience)
        return [telling.thread_item(each) for each in open_threads(telling)]

    def told(self, audience: Audience) -> list[Item]:
        """What `tell` told one player, the latest first."""
        return told_alone(self._telling(audience), MOST_TOLD)

    def _telling(self, audience: Audience) -> Telling:
        history, journal = self._history, self._history.journal
        present, shelves = history.game_at(len(journal)), self.chronicle.shelves()
        if audience == "gm":
            return Telling(present, shelves, audience)
        readership = Readership(history, present, audience)
        hidden = present[Roster].hidden_names, present[Subjects].secret_names
        was_hidden, read_at, known = self._known.get(audience, (None, (0, 0), None))
        if known is None or was_hidden != hidden or not journal.passes_through(*read_at):
            known = AsKnown(history, shelves, readership)
        self._known[audience] = hidden, (len(journal), journal.digest(len(journal))), known
        return Telling(readership.game(present), known, audience)
