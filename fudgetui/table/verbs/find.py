"""`find`: searching the log."""

from collections.abc import Iterator
from itertools import islice

from fudge_rules.core.characters import Roster
from fudge_rules.engine.grammar import VERBS, Arg, Maybe, option
from fudge_rules.engine.kinds import COUNT, Choice, Name, Named, Scope, Text
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.text import fold, plural
from fudgetui.table.call import Call
from fudgetui.table.reply import Reply
from fudgetui.table.search import OUTCOMES, SECRETS, Query, search

rules = Rules("app")

MAX_HITS_LISTED = 50


def _kinds(scope: Scope) -> Iterator[Choice[str]]:
    return (
        Choice(area, area)
        for area in dict.fromkeys(
            (*(v.area for v in scope.game.offered(VERBS) if not v.plain), "log", *OUTCOMES, SECRETS)
        )
    )


@rules.verb(
    "find",
    Maybe(Arg("text", Text())),
    options=[
        option(
            "who",
            Name(known=lambda s: (Choice(c.name, c.name) for c in s.game[Roster].characters), cut=True),
            "Only entries that name this character, by any name that they have had",
        ),
        option(
            "kind",
            Named("KIND", "a kind of entry", _kinds),
            "Only one kind of play, or what came of it: wounds, deaths, spells, criticals, secrets",
        ),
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
    """Search the whole log, for words in any order and without regard to case or accents."""
    query = Query(
        text, who, kind, session, undone, gone=bool(who) and fold(who) not in call.game[Roster].by_name
    )
    if call.in_app:
        return Reply(request=query)
    hits = list(islice(search(call.history, query), MAX_HITS_LISTED))[::-1]
    latest = "The latest " if len(hits) == MAX_HITS_LISTED else ""
    lines = [call.line(f"{latest}{plural(len(hits), 'entry', 'entries')} found", "heading")]
    for entry in hits:
        said = (line for line in entry.said if line.tone != "detail")
        lines += (call.line(f"#{entry.number} {line.text}") for line in said)
    return Reply(lines=tuple(lines), facts={"entries": [entry.number for entry in hits]})
