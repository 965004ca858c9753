"""What a verb of the table itself is given."""

from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command
from fudge_rules.engine.progress import Progress, unheard
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.wording import Line, Tone
from fudgetui.language.parser import Language
from fudgetui.library.campaign import CampaignLibrary
from fudgetui.store.journal.history import History
from fudgetui.table.config import Config
from fudgetui.table.remembering import Remembering
from fudgetui.table.sources import TableDice


@record
class Call:
    history: History
    game: Game
    # It reads lines against the game with the library beside it.
    language: Language
    library: CampaignLibrary
    config: Config
    memory: Remembering
    typed: str
    command: Command
    dice: TableDice
    # The names that a line may leave out.
    subjects: tuple[str, ...]
    # Whether there is an app to open screens and ask questions.
    in_app: bool
    progress: Progress = unheard

    def line(self, text: str, tone: Tone = "plain") -> Line:
        return Line(text, self.game.now, tone, players="")

    def expanded(self, line: str) -> str:
        return self.config.expand(line, self.language.leading_flags)

    def require_entry(self, number: int) -> None:
        if number > (last := len(self.history.journal)):
            raise NotAllowed(f"There is no entry {number}. The last is {last}.")
