"""What a line can ask the app to open or do."""

from pathlib import Path
from typing import Literal

from fudge_rules.core.characters import CharacterKind
from fudge_rules.core.display.builders import Builder
from fudge_rules.engine.records import record
from fudge_rules.engine.wording import Audience
from fudgetui.table.search import Query

# What to do with a sheet whose name is at the table already.
Namesakes = Literal["update", "add"]


@record
class OpenHelp:
    topic: str


@record
class OpenSheet:
    who: int


@record
class OpenStory:
    # A character's id, the negative of a place's or a thread's, or 0 for the top of the list.
    subject: int


@record
class ShowPreviously:
    audience: Audience


@record
class OpenReplay:
    # None is the latest.
    entry: int | None


@record
class ImportWish:
    """The app reads the file and shows it before taking it in."""

    path: Path
    namesakes: Namesakes | None
    kind: CharacterKind
    hidden: bool
    encoding: str | None = None
    shown: bool = False


@record
class StartPhones:
    # As it was typed. Empty leaves the choice to the app.
    address: str
    force: bool


@record
class StopPhones:
    pass


@record
class FreeSeat:
    who: int


PhonesRequest = StartPhones | StopPhones | FreeSeat

# A request with no details is its name. A `Query` asks for a search, and a `Builder` for its dials.
Request = (
    Literal["quit", "panes", "settings", "commands", "campaigns", "library"]
    | OpenHelp
    | OpenSheet
    | OpenStory
    | ShowPreviously
    | OpenReplay
    | ImportWish
    | PhonesRequest
    | Query
    | Builder
)
