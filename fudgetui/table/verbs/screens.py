"""The typed form of each key that opens a screen, and `quit`."""

from collections.abc import Iterator

from fudge_rules.core.display.builders import BUILDERS
from fudge_rules.engine.grammar import Arg, Maybe
from fudge_rules.engine.kinds import Choice, Named, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.refusals import NotAllowed
from fudgetui.table.call import Call
from fudgetui.table.reply import Reply
from fudgetui.table.requests import OpenReplay, Request
from fudgetui.table.verbs.arguments import ENTRY

rules = Rules("app")


def _open(call: Call, request: Request) -> Reply:
    if not call.in_app:
        raise NotAllowed(f"“{call.command.verb.name}” opens a screen, so it works only in the app.")
    return Reply(request=request)


@rules.verb("replay", Maybe(Arg("number", ENTRY)), examples=["replay", "replay 3"], plain=True)
def replay(call: Call, number: int | None = None) -> Reply:
    """Look back at the table as it stood at any entry."""
    if number is not None:
        call.require_entry(number)
    return _open(call, OpenReplay(number))


def _builders(scope: Scope) -> Iterator[Choice[str]]:
    return (Choice(each.name, each.name, each.title) for each in scope.game.offered(BUILDERS))


@rules.verb(
    "build",
    Maybe(Arg("builder", Named("WHAT", "something to build", _builders))),
    examples=["build"],
    plain=True,
)
def build(call: Call, builder: str = "") -> Reply:
    """Open the spell builder, or another that a system offers."""
    found = next((each for each in call.game.offered(BUILDERS) if builder in ("", each.name)), None)
    if found is None:
        raise NotAllowed("No system in use has a builder. “rule” lists the systems.")
    return _open(call, found)


@rules.verb("settings", examples=["settings"], plain=True)
def settings(call: Call) -> Reply:
    """Open the screen of house rules and systems."""
    return _open(call, "settings")


@rules.verb("commands", aliases=["palette"], examples=["commands"], plain=True)
def commands(call: Call) -> Reply:
    """Open the palette, which finds any command by its name or by what it does."""
    return _open(call, "commands")


@rules.verb("campaigns", examples=["campaigns"], plain=True)
def campaigns(call: Call) -> Reply:
    """Create, open or rename a campaign."""
    return _open(call, "campaigns")


@rules.verb("panes", examples=["panes"], plain=True)
def panes(call: Call) -> Reply:
    """Move to the panes, as Esc does."""
    return _open(call, "panes")


@rules.verb("quit", aliases=["exit"], examples=["quit"], plain=True)
def quit_app(call: Call) -> Reply:
    """Leave. Everything is saved already."""
    return Reply(request="quit")
