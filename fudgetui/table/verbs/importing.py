"""`import`: character sheets from a file."""

from pathlib import Path

from fudge_rules.core.characters import CharacterKind
from fudge_rules.engine.grammar import Arg, flag, option
from fudge_rules.engine.kinds import Name, one_of
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.refusals import Malformed
from fudgetui.decoding import known_encoding
from fudgetui.table.call import Call
from fudgetui.table.reply import Reply
from fudgetui.table.requests import ImportWish
from fudgetui.table.verbs.arguments import PATH

rules = Rules("files")


@rules.verb(
    "import",
    Arg("path", PATH),
    options=[
        flag("update", "A name already at the table has its sheet updated"),
        flag("add", "A name already at the table is added again, with a number"),
        flag("shown", "NPCs and spirits come in where the players see them, unless their sheets say not"),
        option("as", one_of("pc|npc", "pc", "npc"), "For sheets that do not say; pc unless given", "kind"),
        option("encoding", Name(), "For text that is not Unicode or Windows-1252, such as cp1251"),
    ],
    examples=["import party.csv", "import bandits.txt as=npc"],
    plain=True,
)
def import_sheets(
    call: Call,
    path: Path,
    update: bool = False,
    add: bool = False,
    shown: bool = False,
    kind: CharacterKind = "pc",
    encoding: str | None = None,
) -> Reply:
    """Read character sheets: text, a stat block, a spreadsheet, a Foundry VTT actor, or TOML.

    It is one undo step, and all or nothing. Whatever was not understood is listed. NPCs and spirits come in
    hidden.
    """
    from fudgetui.table.imports import read_sources, take_in

    if update and add:
        raise Malformed("Give “update” or “add”, not both.")
    wish = ImportWish(
        path,
        "update" if update else "add" if add else None,
        kind,
        "secret" in call.command.common,
        encoding and known_encoding(encoding),
        shown,
    )
    if call.in_app:
        return Reply(request=wish)
    return take_in(
        call.history,
        call.game,
        read_sources(call.game, [path], hidden=wish.hidden, shown=shown, encoding=encoding),
        wish.namesakes,
        kind,
    )
