"""Threads: quests, mysteries and promises."""

from dataclasses import replace

from fudge_rules.core.story.naming import THREAD, KnownOrNew
from fudge_rules.core.story.subjects import Subject, SubjectSet, add_subject, describe
from fudge_rules.engine.grammar import Arg, Maybe
from fudge_rules.engine.kinds import REST_OF_LINE
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed

rules = Rules("story")

_TEXT = Maybe(":", Arg("text", REST_OF_LINE))


def _say(play: Play, thread: Subject, words: str, text: str, unchanged: str = "") -> None:
    """`unchanged` is for players who believed all along what now becomes true."""
    players = None
    if thread.misjudged and unchanged:
        players = f"{unchanged}: {thread}" if text else ""
    with play.secretly(thread.secret):
        play.say(f"{words}: {thread}", "note", kind="thread", players=players)
        describe(play, text)
    play.marks.append(("note", f"{words}: {thread}"))


def _set_closed(play: Play, thread: Subject, *, closed: bool) -> None:
    believed = thread.closed != thread.misjudged
    misjudged = play.secret and not thread.secret and believed != closed
    play.emit(SubjectSet(replace(thread, closed=closed, misjudged=misjudged)))


@rules.verb(
    "thread",
    Arg("name", KnownOrNew(THREAD)),
    _TEXT,
    aliases=["quest"],
    examples=["thread The Stolen Bell: 100 silver for its return"],
    new_name="name",
)
def open_thread(play: Play, name: Subject | str, text: str = "") -> None:
    """Open a quest, a mystery or a promise. With a known name, open it again or describe it afresh."""
    thread = name if isinstance(name, Subject) else add_subject(play, "thread", name)
    if thread is not name:
        _say(play, thread, "A new thread", text)
    elif thread.closed or (thread.misjudged and not play.secret):
        _set_closed(play, thread, closed=False)
        _say(play, thread, "Open again", text, "Still open" if thread.closed else "")
    elif text:
        _say(play, thread, "Still open", text)
    else:
        raise NotAllowed(f"{thread} is open already. Add to it with “note on {thread}: …”.")
    play.report(thread=thread.name, open=True)


@rules.verb("close", Arg("thread", THREAD), _TEXT, examples=["close Lights in the Marsh: only peat cutters"])
def close_thread(play: Play, thread: Subject, text: str = "") -> None:
    """End a thread, and say how it came out. `thread` opens it again."""
    if thread.closed and (play.secret or not thread.misjudged):
        raise NotAllowed(f"{thread} is closed already. “thread {thread}” opens it again.")
    _set_closed(play, thread, closed=True)
    _say(play, thread, "Closed", text, "" if thread.closed else "Still closed")
    play.report(thread=thread.name, open=False)
