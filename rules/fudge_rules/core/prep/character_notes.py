"""`note on NAME`: notes that are kept on a character's sheet."""

from collections.abc import Iterator
from dataclasses import replace

from fudge_rules.core.calendar import day_of
from fudge_rules.core.characters import Character, CharacterLeaving
from fudge_rules.core.dates import day_name
from fudge_rules.core.naming import NAME
from fudge_rules.core.projection import Viewer, projected
from fudge_rules.core.sheets.secrecy import SEALED
from fudge_rules.core.view import DETAILS, Detail
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg
from fudge_rules.engine.kinds import REST_OF_LINE, Choice, Named, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.state import Event, State

rules = Rules("notes")

# Earlier ones are in the dossier only, so that the state does not grow with the story.
MOST_ON_A_SHEET = 10


@record
class CharacterNote:
    who: int
    text: str
    at: int
    secret: bool = False


@rules.slice("character-notes")
@record
class CharacterNotes:
    notes: tuple[CharacterNote, ...] = ()

    def on(self, who: int) -> list[CharacterNote]:
        return [note for note in self.notes if note.who == who]


@projected(rules, CharacterNotes)
def _known_notes(notes: CharacterNotes, viewer: Viewer) -> CharacterNotes:
    told = (note for note in notes.notes if not note.secret and viewer.sees(note.who))
    return CharacterNotes(tuple(note for note in told if viewer.may_read(note.text)))


@rules.event("noted-on")
@record
class NotedOn(Event):
    """It takes the place of the same words on the same sheet, as when a secret note is revealed."""

    note: CharacterNote
    kept: bool = True

    def evolve(self, state: State) -> State:
        new = self.note
        others = tuple(n for n in state[CharacterNotes].notes if (n.who, n.text) != (new.who, new.text))
        return state.put(CharacterNotes((*others, new) if self.kept else others))


@rules.event("note-filed")
@record
class NoteFiled(Event):
    """It leaves the sheet to make room, and stays in the dossier."""

    note: CharacterNote

    def evolve(self, state: State) -> State:
        return NotedOn(self.note, kept=False).evolve(state)


@rules.verb(
    "note",
    "on",
    Arg("who", NAME),
    ":",
    Arg("text", REST_OF_LINE),
    examples=["note on Mira: owes the eel a bell"],
)
def note_on(play: Play, who: Character, text: str) -> None:
    """Write a note in the log, and keep it in a character's dossier. The latest ten are on the sheet too."""
    play.say(f"{who}: {text}", "note", kind="note")
    play.emit(NotedOn(CharacterNote(who.id, text, play.now, play.secret)))
    play.marks.append(("note", f"{who}: {text}"))


@rules.hook(SEALED)
def _put_in_order(play: Play) -> None:
    """A note is as secret as its line in the log has turned out to be."""
    if play.before[CharacterNotes] is play[CharacterNotes]:
        return
    held = [line.text for line in play.wording if line.kind == "note" and line.secret]
    for note in [event.note for event in play.events if isinstance(event, NotedOn) and event.kept]:
        if not note.secret and any(text.endswith(f": {note.text}") for text in held):
            concealed = NotedOn(replace(note, secret=True))
            play.rewrite([concealed if event == NotedOn(note) else event for event in play.events])
            note = concealed.note
        # Secret notes are counted apart, or one would push an open note off the sheet that the players see.
        alike = [each for each in play[CharacterNotes].on(note.who) if each.secret == note.secret]
        for each in alike[:-MOST_ON_A_SHEET]:
            play.emit(NoteFiled(each))


class _NoteOf(Named[CharacterNote]):
    reach = "rest"


def _notes(scope: Scope) -> Iterator[Choice[CharacterNote]]:
    return (Choice(note.text, note) for note in scope.game[CharacterNotes].on(scope.args["who"].id))


@rules.verb(
    "unnote",
    Arg("who", NAME),
    Arg("note", _NoteOf("TEXT", "the start of a note on them", _notes)),
    examples=["unnote Mira owes the eel"],
)
def unnote(play: Play, who: Character, note: CharacterNote) -> None:
    """Take a note off a character's sheet, named by its first words. The log keeps it."""
    play.say(f"No longer on {who}’s sheet: {note.text}", "muted", players="")
    play.emit(NotedOn(note, kept=False))


@rules.on(CharacterLeaving)
def _forget(play: Play, event: CharacterLeaving) -> None:
    for note in play[CharacterNotes].on(event.who):
        play.emit(NotedOn(note, kept=False))


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    notes = game[CharacterNotes].on(who.id)
    yield Detail("", "", {"noted": [note.text for note in notes]})
    for note in notes:
        yield Detail(
            "Secret note" if note.secret else "Note", f"{note.text} ({day_name(game, day_of(note.at))})"
        )
