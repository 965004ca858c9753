"""`export` and `recap`: a recap, the rolls or a script, to a file."""

import os
from pathlib import Path
from typing import Literal

from fudge_rules.core.time.notes import Session
from fudge_rules.engine.grammar import Arg, Maybe, flag, option
from fudge_rules.engine.kinds import Choice, Kind, Number, Reading, Scope, one_of
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.text import clean
from fudge_rules.engine.words import Phrase
from fudgetui.store.errors import writing
from fudgetui.table.call import Call
from fudgetui.table.reply import Reply
from fudgetui.table.verbs.arguments import PATH

rules = Rules("files")

Sessions = int | Literal["all"]


class WhichSession(Kind[Sessions]):
    label = "N|all"
    noun = "a session’s number, or all"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[Sessions] | None:
        if phrase.words == ["all"]:
            return Reading("all")
        number = Number(highest=10**6).read(phrase, scope)
        return Reading(number.value) if number else None

    def write(self, value: Sessions, scope: Scope) -> str:
        return str(value)

    def choices(self, scope: Scope) -> list[Choice[None]]:
        numbers = range(scope.game[Session].number, 0, -1)
        return [Choice("all", None, "the whole campaign"), *(Choice(str(number), None) for number in numbers)]


_SESSION = option("session", WhichSession(), "The present session unless given")
_TO = option("to", PATH, "A file or a folder; the folder that fudgetui was started in unless given")


@rules.verb("recap", options=[_SESSION, _TO], examples=["recap", "recap session=all to=story.md"], plain=True)
def recap(call: Call, session: Sessions | None = None, to: Path | None = None) -> Reply:
    """Write the players a short recap in Markdown: scenes, notes, outcomes, loot, experience and debts.

    `export players` writes the long one, with every roll.
    """
    from fudgetui.recap.formats import format_of

    if to and format_of(to) not in (None, "md"):
        raise NotAllowed("A recap is Markdown. Name a file that ends in .md, or use “export players”.")
    return export(call, "short", session, players=True, to=to)


@rules.verb(
    "export",
    Maybe(Arg("form", one_of("md|short|html|csv|script", "md", "short", "html", "csv", "script"))),
    options=[
        _SESSION,
        flag("players", "Leave out secrets, hidden characters and foes’ traits"),
        _TO,
    ],
    examples=["export", "export md players", "export csv session=all to=rolls.csv"],
    plain=True,
)
def export(
    call: Call, form: str = "", session: Sessions | None = None, players: bool = False, to: Path | None = None
) -> Reply:
    """Write a recap as a web page or Markdown, the rolls as CSV, or a script that rebuilds the campaign.

    It is HTML unless the line or the file's name says otherwise; `short` is the form that `recap` writes.
    A file that is there already is replaced only with `force`.
    """
    from fudgetui.recap.formats import FORMATS, format_of
    from fudgetui.recap.saving import save, unused
    from fudgetui.recap.selection import Selection

    path = to or Path()
    chosen = FORMATS[form or format_of(path) or "html"]
    number = None if session == "all" else session or call.game[Session].number
    selection = Selection(call.history, number, "players" if players else "gm", call.progress)
    pieces = chosen.write(selection)
    replacing = "force" in call.command.common
    with writing(f"write {path}"):
        path = path.absolute()
        if path.is_dir():
            path /= chosen.file_name(selection)
            path = path if replacing else unused(path)
        elif os.path.lexists(path) and not replacing:
            raise NotAllowed(f"{path} is there already. Choose another name, or add “force” to replace it.")
    save(path, pieces, chosen.encoding)
    what = f"session {number}" if number else "the campaign"
    extent = "up to the end of " if chosen is FORMATS["script"] and number else ""
    said = f"Exported {extent}{what}{' for the players' if players else ', secrets and all,'} to {path}"
    return Reply(lines=(call.line(clean(said)),), facts={"path": str(path)})


@rules.verb(
    "export",
    "wiki",
    options=[
        flag("players", "Leave out whatever the players do not know"),
        option("to", PATH, "A folder; one in the folder that fudgetui was started in unless given"),
    ],
    examples=["export wiki", "export wiki players to=Saltmere"],
    plain=True,
)
def export_wiki(call: Call, players: bool = False, to: Path | None = None) -> Reply:
    """Write a folder of linked Markdown notes, one for each subject and session, which Obsidian opens.

    Exporting again brings it up to date. It never changes a file that you wrote or edited.
    """
    from fudgetui.memory.wiki import export

    written = export(call.history, to, call.library.contents.beside, call.progress, for_players=players)
    return Reply(
        lines=tuple(map(call.line, written.report)),
        facts={"path": str(written.folder), "pages": written.pages},
    )
