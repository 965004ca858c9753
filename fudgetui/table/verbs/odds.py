"""`odds`: exact chances, worded for a glance and in full."""

from collections.abc import Iterator

from fudge_rules.engine.grammar import Arg
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.odds import Odds, odds_of, percent
from fudge_rules.engine.refusals import NotAllowed
from fudgetui.table.call import Call
from fudgetui.table.reply import Reply
from fudgetui.table.verbs.arguments import LINE, within

rules = Rules("dice")

BAR_WIDTH = 16
MAX_BARS = 25


def glance(odds: Odds) -> list[str]:
    """A few words each, the most useful first, for as many as there is room for."""
    return [
        odds.level,
        *([] if odds.chance is None else [percent(odds.chance)]),
        *(f"{mean:.1f} {name} on average" for name, mean in odds.means.items()),
        *odds.notes,
        *(f"{stake} {percent(chance)}" for stake, chance in odds.stakes.items()),
    ]


def bars(chances: dict[str, float], full: float) -> Iterator[str]:
    width = max(map(len, chances), default=0)
    for label, chance in chances.items():
        bar = "█" * round(BAR_WIDTH * chance / full) or "▏"
        yield f"{label:<{width}} {percent(chance):>4} {bar}"


def _banded(results: dict[str, float]) -> dict[str, float]:
    labels, size = list(results), -(-len(results) // MAX_BARS)
    bands = [labels[start : start + size] for start in range(0, len(labels), size or 1)]
    return {
        " to ".join(dict.fromkeys((band[0], band[-1]))): sum(results[label] for label in band)
        for band in bands
    }


@rules.verb("odds", Arg("line", LINE, "COMMAND"), examples=["odds roll Mira Climbing vs Great"], plain=True)
def odds(call: Call, line: str) -> Reply:
    """The exact chances of a command, under this table's house rules. It rolls and writes nothing.

    A whole contest is played out with each side claiming at its first chance. Rolls that a result only sets
    off, such as concentration, are not counted.
    """
    line = call.expanded(line)
    with within(call.typed, line):
        command = call.language.parse(line, call.subjects)
    found = None if command.verb.plain else odds_of(call.language.game, command, call.progress)
    if found is None:
        raise NotAllowed("That command rolls nothing that is left to chance. Ask about one that does.")
    chance = "" if found.chance is None else f": {found.chance:.1%} to succeed"
    lines = [call.line(found.level + chance, "heading")]
    means = (f"{mean:.2f} {name} on average" for name, mean in found.means.items())
    lines += (call.line(text) for text in (*means, *found.notes))
    results = _banded(dict(found.results))
    lines += (call.line(bar, "detail") for bar in bars(results, max(results.values(), default=1)))
    if found.stakes:
        lines.append(call.line("At stake"))
        lines += (call.line(bar, "detail") for bar in bars(dict(found.stakes), 1))
    facts = {
        "chance": found.chance,
        **found.means,
        "stakes": dict(found.stakes),
        "results": dict(found.results),
    }
    return Reply(lines=tuple(lines), facts=facts)
