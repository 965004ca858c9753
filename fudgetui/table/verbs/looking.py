"""`help` and `find`."""

from collections.abc import Iterable, Iterator
from itertools import islice

from fudge_rules.core.characters import Roster
from fudge_rules.engine.grammar import Arg, Maybe, option
from fudge_rules.engine.kinds import COUNT, Choice, Name, Named, Offer, Scope, Text, offers
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.text import plural
from fudgetui.language.help import look_up, pages
from fudgetui.language.parser import Language
from fudgetui.table.call import Call
from fudgetui.table.reply import Reply, Request
from fudgetui.table.search import Query, search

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
