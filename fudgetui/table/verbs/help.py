"""`help`: a page on any command or rule."""

from collections.abc import Callable, Iterable, Sequence

from fudge_rules.engine.grammar import Arg, Maybe, Verb
from fudge_rules.engine.kinds import Choice, Offer, Scope, Text, offers
from fudge_rules.engine.manifest import Rules
from fudgetui.language.help import look_up, pages
from fudgetui.language.parser import Language
from fudgetui.table.call import Call
from fudgetui.table.reply import Reply
from fudgetui.table.requests import OpenHelp


def help_rules(table_verbs: Callable[[], Sequence[Verb]]) -> Rules:
    """The table's verbs are topics too, and `help` is one of them, so they are asked for late."""
    rules = Rules("app")

    class Topic(Text):
        def complete(self, start: int, line: str, scope: Scope) -> Iterable[Offer]:
            found = pages(Language(scope.game, table_verbs()))
            return offers((Choice(page.title, None, page.summary) for page in found), start, line)

    topic = Maybe(Arg("topic", Topic("TOPIC", "rest")))
    rules.verb("help", topic, aliases=["?"], examples=["help", "help ladder"], plain=True)(help_on)
    return rules


def help_on(call: Call, topic: str = "") -> Reply:
    """Look up a command, a rule, a condition, a skill or a house rule."""
    page = look_up(call.language, topic)
    return Reply(lines=tuple(call.line(*line) for line in page.lines), request=OpenHelp(topic))
