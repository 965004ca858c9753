"""`help`, `find` and `alias`, and the typed form of each key that opens something."""

from collections.abc import Iterable, Iterator
from itertools import islice

from fudge_rules.core.builders import BUILDERS
from fudge_rules.core.characters import Roster
from fudge_rules.engine.grammar import Arg, Maybe, option
from fudge_rules.engine.kinds import COUNT, Choice, Name, Named, Offer, Scope, Text, offers
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.refusals import Malformed, NotAllowed
from fudge_rules.engine.text import fold, plural
from fudgetui.language.help import look_up, pages
from fudgetui.language.parser import Language
from fudgetui.table.call import Call
from fudgetui.table.config import alias_fault
from fudgetui.table.reply import Reply, Request, RequestName
from fudgetui.table.search import Query, search
from fudgetui.table.verbs.arguments import ENTRY, LINE

rules = Rules("app")

MAX_HITS_LISTED = 50


class _HelpTopic(Text):
    def complete(self, start: int, line: str, scope: Scope) -> Iterable[Offer]:
        from fudgetui.table.verbs.manifest import TABLE_VERBS

        found = pages(Language(scope.game, TABLE_VERBS))
        return offers((Choice(page.title, None, page.summary) for page in found), start, line)


@rules.verb(
    "help",
    Maybe(Arg("topic", _HelpTopic("TOPIC", "rest"))),
    aliases=["?"],
    examples=["help", "help ladder"],
    plain=True,
)
def help_on(call: Call, topic: str = "") -> Reply:
    """Look up a command, a rule, a condition, a skill or a house rule."""
    page = look_up(call.language, topic)
    return Reply(lines=tuple(call.line(*line) for line in page.lines), request=Request("help", topic))


def _kinds(scope: Scope) -> Iterator[Choice[str]]:
    return (
        Choice(area, area)
        for area in dict.fromkeys((*(v.area for v in scope.game.verbs() if not v.plain), "log"))
    )


@rules.verb(
    "find",
    Maybe(Arg("text", Text())),
    options=[
        option(
            "who",
            Name(known=lambda s: (Choice(c.name, c.name) for c in s.game[Roster].characters), cut=True),
            "Only entries that name this character",
        ),
        option("kind", Named("KIND", "a kind of entry", _kinds), "Only one kind of play"),
        option("session", COUNT, "Only this play session"),
        option(
            "undone",
            Named("show|hide", "show or hide", lambda _: (Choice("show", True), Choice("hide", False))),
            "Whether undone entries count; hidden unless given",
        ),
    ],
    aliases=["search"],
    examples=["find elder", "find who=Mira kind=dice session=1"],
    plain=True,
)
def find(
    call: Call,
    text: str = "",
    who: str = "",
    kind: str = "",
    session: int | None = None,
    undone: bool = False,
) -> Reply:
    """Search the whole log, without regard to case or accents."""
    query = Query(text, who, kind, session, undone)
    if call.in_app:
        return Reply(request=Request("find", query))
    hits = list(islice(search(call.history, query), MAX_HITS_LISTED))[::-1]
    latest = "The latest " if len(hits) == MAX_HITS_LISTED else ""
    lines = [call.line(f"{latest}{plural(len(hits), 'entry', 'entries')} found", "heading")]
    for entry in hits:
        said = (line for line in entry.said if line.tone != "detail")
        lines += (call.line(f"#{entry.number} {line.text}") for line in said)
    return Reply(lines=tuple(lines), facts={"entries": [entry.number for entry in hits]})


_WORD = Arg("name", Name())


@rules.verb(
    "alias",
    _WORD,
    "=",
    Arg("text", LINE, "TEXT"),
    examples=["alias spot = roll party Perception"],
    plain=True,
)
def define_alias(call: Call, name: str, text: str) -> Reply:
    """Make a word stand for the start of a line. It is kept in your config, for every campaign."""
    if fault := alias_fault(fold(name), call.language.reserved_words):
        raise Malformed(fault)
    call.config.set_alias(fold(name), text)
    return Reply(lines=(call.line(f"“{fold(name)}” now stands for “{text}”"),))


@rules.verb("alias", examples=["alias"], plain=True)
def list_aliases(call: Call) -> Reply:
    """List your aliases."""
    listing = [f"{name} = {text}" for name, text in call.config.aliases.items()]
    return Reply(
        lines=tuple(map(call.line, listing or ["No aliases yet. Try “alias spot = roll party Perception”."]))
    )


@rules.verb("unalias", _WORD, examples=["unalias spot"], plain=True)
def remove_alias(call: Call, name: str) -> Reply:
    """Forget an alias."""
    if fold(name) not in call.config.aliases:
        raise NotAllowed(f"There is no alias “{name}”. “alias” lists them.")
    call.config.set_alias(fold(name), None)
    return Reply(lines=(call.line(f"“{fold(name)}” is no longer an alias"),))


def _open(call: Call, name: RequestName, argument: object = None) -> Reply:
    if not call.in_app:
        raise NotAllowed(f"“{call.command.verb.name}” opens a screen, so it works only in the app.")
    return Reply(request=Request(name, argument))


@rules.verb("replay", Maybe(Arg("number", ENTRY)), examples=["replay", "replay 3"], plain=True)
def replay(call: Call, number: int | None = None) -> Reply:
    """Look back at the table as it stood at any entry."""
    if number is not None and number > len(call.history.journal):
        raise NotAllowed(f"There is no entry {number}. The last is {len(call.history.journal)}.")
    return _open(call, "replay", number)


@rules.verb(
    "build",
    Maybe(
        Arg(
            "builder",
            Named(
                "WHAT",
                "something to build",
                lambda s: (Choice(b.name, b.name, b.title) for b in s.game.offered(BUILDERS)),
            ),
        )
    ),
    examples=["build"],
    plain=True,
)
def build(call: Call, builder: str = "") -> Reply:
    """Open the spell builder, or another that a system offers."""
    found = next((each for each in call.game.offered(BUILDERS) if builder in ("", each.name)), None)
    if found is None:
        raise NotAllowed("No system in use has a builder. “rule” lists the systems.")
    return _open(call, "build", found)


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
    return Reply(request=Request("quit"))
