"""`scene`: a heading in the log. The table plays the lines that the library has under it."""

from collections.abc import Iterable
from dataclasses import replace

from fudge_rules.core.sheets.shelves import FromShelf, Prepared, Shelf
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, option
from fudge_rules.engine.kinds import MAX_TEXT, TEXT, Kind, Offer, Reading, Scope, one_of
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.text import shortened
from fudge_rules.engine.words import Phrase

rules = Rules("notes")

# Stands for a line break in the one line that a scene is stored as.
_PARAGRAPH = " ¶ "


@record
class PreparedScene(Prepared):
    # Each command, with its line's number in the file.
    commands: tuple[tuple[int, str], ...]
    # It stands under a heading, or in a note or a folder, that is marked as the GM's alone.
    secret: bool = False
    # Words of its note that speak of secrecy, and may or may not be meant for its open lines.
    doubt: str = ""


class Scenes(Shelf[PreparedScene]):
    pass


class _SceneName(Kind[str]):
    """Any title. Only a whole name means a prepared scene, so that a short title never springs one."""

    label = "NAME"
    noun = "a scene’s name"
    reach = "text"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[str] | None:
        return TEXT.read(phrase, scope)

    def write(self, value: str, scope: Scope) -> str:
        return TEXT.write(value, scope)

    def complete(self, start: int, line: str, scope: Scope) -> Iterable[Offer]:
        return FromShelf(Scenes, self.label, self.noun).complete(start, line, scope)


def prepared_scene(game: Game, name: str, lines: str = "all", prose: str = "") -> PreparedScene | None:
    """It takes the arguments of `scene`."""
    return game[Scenes].named(name) if lines != "none" else None


@rules.verb(
    "scene",
    Arg("name", _SceneName()),
    options=[
        option(
            "play",
            one_of("all|open|none", "all", "open", "none"),
            "With none, it only heads the log. With open, it does not ask if its prose means a secret",
            "lines",
        ),
        option("prose", TEXT, "Words for the GM alone; the library’s unless given"),
    ],
    examples=["scene The old mill"],
)
def scene(play: Play, name: str, lines: str = "all", prose: str = "") -> None:
    """Begin a scene. One from the library shows its prose and plays its lines, as one undo step.

    If any of its lines is refused, none is played. A name that is not in the library only heads the log. The
    players never see the prose, nor the name of a scene that has a secret in it.
    """
    prepared = prepared_scene(play, name, lines)
    title = prepared.name if prepared else name
    if prepared and not prose:
        prose = shortened(prepared.prose.replace("\n", _PARAGRAPH), MAX_TEXT)
    play.say(title, "heading", kind="scene")
    play.marks.append(("scene", title))
    for paragraph in filter(None, prose.split(_PARAGRAPH)):
        play.say(paragraph, "note", players="")
    if not prepared and lines != "none" and (near := play[Scenes].near(name)):
        play.say(f"Nothing was played. The library has “{near}”, which Tab completes", "warn")
    play.report(scene=title, prepared=prepared is not None)
    # The scene's lines are stored as steps of their own, so this one must not play them again.
    play.command = replace(
        play.command, args={"name": title, "lines": "none"} | ({"prose": prose} if prose else {})
    )
