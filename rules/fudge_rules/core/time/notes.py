"""Notes, and the play sessions that a campaign is divided into."""

import re
from dataclasses import replace

from fudge_rules.core.characters import openly
from fudge_rules.core.projection import Viewer, projected
from fudge_rules.engine.grammar import Arg, Maybe
from fudge_rules.engine.kinds import LOOSE, REST_OF_LINE, Reading, Scope, Text
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import FINISH, Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.state import Event, Remark, State
from fudge_rules.engine.words import Phrase

rules = Rules("notes")

# What is still done for a session after it has ended. Any other play begins the next.
_CLEARING_UP = ("table", "story", "notes", "experience")
# What can be done before the first session has a title.
_SETTING_UP = ("table", "story")


@rules.slice("session")
@record
class Session:
    number: int = 1
    title: str = ""
    # While only set-up commands have been given, `session` names session 1 instead of starting 2.
    begun: bool = False
    ended: bool = False

    def __str__(self) -> str:
        return f"Session {self.number}: {self.title}" if self.title else f"Session {self.number}"


@projected(rules, Session)
def _known_session(session: Session, viewer: Viewer) -> Session:
    return session if viewer.may_read(session.title) else replace(session, title="")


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


@rules.event("session-ended")
@record
class SessionEnded(Event):
    def evolve(self, state: State) -> State:
        return state.put(replace(state[Session], begun=True, ended=True))


class _NoteText(Text):
    """It gives way to `note on SUBJECT:`, even where that name is cut short."""

    def read(self, phrase: Phrase, scope: Scope) -> Reading[str] | None:
        text = super().read(phrase, scope)
        on_a_subject = phrase.words[0] == "on" and phrase.holds({":"})
        return replace(text, cost=text.cost + LOOSE) if text and on_a_subject else text


@rules.verb("note", Arg("text", _NoteText(reach="rest")), examples=["note the elder lies about the well"])
def note(play: Play, text: str) -> None:
    """Write a note in the log. `secret` before it, or at either end of it, keeps it from the players."""
    play.say(text, "note", kind="note")
    play.emit(Noted(text))
    play.marks.append(("note", text))


@rules.verb("session", Maybe(Arg("title", REST_OF_LINE, "TITLE")), examples=["session The Drowned Bell"])
def session(play: Play, title: str = "") -> None:
    """Begin a new play session. Before any play, it names the first."""
    last = play[Session]
    number = last.number + 1 if last.begun else last.number
    title = re.sub(rf"^{number}(?:$|[:,]? +(?:- )?)", "", title)
    play.emit(SessionBegan(number, "" if play.secret else title))
    heading = str(Session(number, title))
    play.say(heading, "heading", kind="session", number=number)
    play.marks.append(("session", heading))
    play.report(session=number)


@rules.verb("session", "end", examples=["session end"])
def end_session(play: Play) -> None:
    """Close the evening. Notes, awards and edits still belong to it; other play begins the next session."""
    last = play[Session]
    if last.ended:
        raise NotAllowed(f"Session {last.number} has ended already. “session TITLE” begins the next.")
    play.emit(SessionEnded())
    play.say(f"Session {last.number} ends", "heading")
    play.say("“recap” writes it up for the players", "muted", players="")
    play.report(session=last.number, offer="recap")


@rules.hook(FINISH)
def _begin_a_session_by_playing(play: Play) -> None:
    area = play.command.verb.area
    if not play[Session].begun and area not in _SETTING_UP:
        play.emit(SessionBegan(1))
    elif play[Session].ended and area not in _CLEARING_UP:
        said, play.wording = play.wording, []
        with play.consequence(), openly(play):
            session(play)
        play.wording += said
