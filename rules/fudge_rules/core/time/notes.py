"""Notes, and the play sessions that a campaign is divided into."""

from fudge_rules.engine.grammar import Arg, Maybe
from fudge_rules.engine.kinds import REST_OF_LINE
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import FINISH, Play
from fudge_rules.engine.records import record
from fudge_rules.engine.state import Event, Remark, State

rules = Rules("notes")


@rules.slice("session")
@record
class Session:
    number: int = 1
    title: str = ""
    # While only set-up commands have been given, `session` names session 1 instead of starting 2.
    begun: bool = False

    def __str__(self) -> str:
        return f"Session {self.number}: {self.title}" if self.title else f"Session {self.number}"


@rules.event("noted")
@record
class Noted(Remark):
    text: str


@rules.event("session-began")
@record
class SessionBegan(Event):
    number: int
    title: str = ""

    def evolve(self, state: State) -> State:
        return state.put(Session(self.number, self.title, begun=True))


@rules.verb("note", Arg("text", REST_OF_LINE), examples=["note the elder lies about the well"])
def note(play: Play, text: str) -> None:
    """Write a note in the log. `secret note …` keeps it from the players."""
    play.say(text, "note", kind="note")
    play.emit(Noted(text))
    play.marks.append(("note", text))


@rules.verb("session", Maybe(Arg("title", REST_OF_LINE, "TITLE")), examples=["session The Drowned Bell"])
def session(play: Play, title: str = "") -> None:
    """Begin a new play session. Before any play, it names the first."""
    last = play[Session]
    number = last.number + 1 if last.begun else last.number
    play.emit(SessionBegan(number, "" if play.secret else title))
    heading = str(Session(number, title))
    play.say(heading, "heading", kind="session", number=number)
    play.marks.append(("session", heading))
    play.report(session=number)


@rules.hook(FINISH)
def _begin_the_first_session(play: Play) -> None:
    if not play[Session].begun and play.command.verb.area != "table":
        play.emit(SessionBegan(1))
