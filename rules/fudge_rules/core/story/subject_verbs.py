"""`note on`, `rename` and `reveal`, for places and threads."""

from dataclasses import replace

from fudge_rules.core.sheets.roster import NEW_NAME
from fudge_rules.core.sheets.telltale_names import (
    check_is_no_correction,
    check_one_name,
    check_tells_no_secret,
)
from fudge_rules.core.story.naming import SUBJECT
from fudge_rules.core.story.subjects import Subject, SubjectSet, check_name_free
from fudge_rules.core.time.notes import Noted
from fudge_rules.engine.grammar import Arg
from fudge_rules.engine.kinds import REST_OF_LINE
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.text import fold
from fudge_rules.engine.words import typable

rules = Rules("story")

_SUBJECT = Arg("subject", SUBJECT)


@rules.verb(
    "note",
    "on",
    _SUBJECT,
    ":",
    Arg("text", REST_OF_LINE),
    examples=["note on Lights in the Marsh: they move against the wind"],
)
def note_on_subject(play: Play, subject: Subject, text: str) -> None:
    """Write a note in the log, and keep it in the dossier of a place or a thread."""
    with play.secretly(subject.secret):
        play.say(f"{subject}: {text}", "note", kind="note")
    play.emit(Noted(f"{subject}: {text}"))
    play.marks.append(("note", f"{subject}: {text}"))


@rules.verb(
    "rename",
    _SUBJECT,
    "to",
    Arg("name", NEW_NAME, "NEW"),
    examples=["rename Saltmere to New Saltmere"],
    new_name="name",
)
def rename_subject(play: Play, subject: Subject, name: str) -> None:
    """Give a place or a thread another name. After `secret rename` the players go on seeing the old one."""
    check_name_free(play, name, subject.id)
    if not subject.secret and fold(name) != fold(subject.name):
        check_tells_no_secret(play, name)
        check_is_no_correction(play, name, subject.name, subject.known_as)
    known = subject.known_as or subject.name
    players = None if not subject.known_as else "" if known == name else f"{known} is now called {name}"
    with play.secretly(subject.secret):
        play.say(f"{subject} is now called {name}", players=players)
    keeps_old_name = play.secret and fold(known) != fold(name)
    play.emit(SubjectSet(replace(subject, name=name, known_as=known if keeps_old_name else "")))


@rules.verb("reveal", _SUBJECT, examples=["reveal Saltmere"])
def reveal_subject(play: Play, subject: Subject) -> None:
    """Let the players know of a secret place or thread. What was written about it in secret stays so."""
    if not subject.secret:
        raise NotAllowed(f"{subject} is no secret.")
    if subject.known_as:
        check_one_name(play, subject.name, subject.known_as)
    play.emit(SubjectSet(replace(subject, secret=False, misjudged=subject.closed)))
    known = f"The party learns of {subject.known_as}" if subject.known_as else None
    play.say(
        f"The party learns of {subject}" + f", as {subject.known_as}" * bool(known),
        "note",
        kind="thread" if subject.kind == "thread" else "headline",
        players=known,
    )
    if subject.closed:
        play.say(f"The players take it to be open. “close {typable(subject.name)}” tells them", "warn")
