"""Which of the ways to read a line is the one that was meant."""

from collections.abc import Sequence

from fudge_rules.core.characters import Character
from fudge_rules.core.naming import Who
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Command, Verb
from fudge_rules.engine.play import common_options
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Ambiguous
from fudge_rules.engine.text import listed
from fudge_rules.engine.words import Phrase, quoted
from fudge_rules.engine.writing import write
from fudgetui.language.matching import Matcher, PartialReading
from fudgetui.language.rephrasing import Rephrasing

MAX_READINGS_LISTED = 4


@record
class Opening:
    """The start of a line: any leading flags, and the forms of the verb that follows them."""

    phrase: Phrase
    flags: tuple[str, ...]
    forms: tuple[Verb, ...]

    @property
    def start(self) -> PartialReading:
        return PartialReading(len(self.flags) + 1, dict.fromkeys(self.flags, True))

    @property
    def rest(self) -> Phrase:
        """From the verb on."""
        return self.phrase[len(self.flags) :]

    def with_subject(self, name: str) -> str:
        return self.rest[:1].replaced(f"{self.rest[:1].typed} {quoted(name)}")


@record
class Match:
    command: Command
    path: PartialReading
    hurried: bool = False


def _fits(attempt: Rephrasing, opening: Opening, path: PartialReading) -> bool:
    if attempt.needs not in ("", *path.args, *path.own_words):
        return False
    if not attempt.actor:
        return True
    first = next((value for name, value in path.args.items() if name not in opening.flags), None)
    return isinstance(first, Character | Who) and path.spans[0][1] - path.spans[0][0] == attempt.actor


def best_match(
    matcher: Matcher, opening: Opening, attempt: Rephrasing, cheaper_than: float = float("inf")
) -> Match | None:
    readings = [
        (verb, path)
        for verb in opening.forms
        for path in matcher.readings(verb, opening.start)
        if path.cost < cheaper_than and _fits(attempt, opening, path)
    ]
    if not readings:
        return None
    cheapest = min(path.rank for _, path in readings)
    matches = [
        Match(_command(matcher.game, v, path), path, matcher.mode == "hurried")
        for v, path in readings
        if path.rank == cheapest
    ]
    best = matches[0].path
    for fault in matcher.faults:
        overlooked = any(start == fault.path.at and end <= fault.end for start, end in best.loose)
        if overlooked and isinstance(fault.refusal, Ambiguous):
            raise fault.refusal
    return only_match(matcher.game, matches, _longer_name(matcher, best))


def only_match(game: Game, matches: Sequence[Match], unfinished: str | None = None) -> Match:
    """A name that is also a word of the language is that word, unless it is in quotes."""

    def rank(match: Match) -> tuple[int, ...]:
        return (
            *match.path.rank,
            -len([word for word in match.path.own_words if word not in match.path.options]),
        )

    best = min(matches, key=rank)
    rivals: list[Command] = []
    for match in matches:
        if rank(match) == rank(best) and match.command not in rivals:
            rivals.append(match.command)
    if unfinished or len(rivals) > 1:
        lines = [write(game, command, cautious=True) for command in rivals[:MAX_READINGS_LISTED]]
        lines += filter(None, [unfinished])
        either = listed((f"‹{line}›" for line in lines), "or")
        raise Ambiguous(f"That could be {either}. Put the names in quotes to settle it.")
    return best


def _longer_name(matcher: Matcher, best: PartialReading) -> str | None:
    """`wound Orc 2` may be a line about Orc 2 that is not finished yet."""
    size = len(matcher.phrase)
    for wanted in matcher.wanted:
        start, end = wanted.path.last
        unfinished = wanted.required and wanted.path.at == end == size and not wanted.path.cost
        if unfinished and start < best.last[0] and isinstance(wanted.what, Arg) and end - start > 1:
            name = matcher.phrase[start:end]
            return f"{name.line[: name.span[0]]}{quoted(name.text)} {wanted.what.kind.label}"
    return None


def _command(game: Game, verb: Verb, path: PartialReading) -> Command:
    common = {option.name for option in common_options(game, verb)}
    return Command(
        verb,
        {name: value for name, value in path.args.items() if name not in common},
        {name: value for name, value in path.args.items() if name in common},
    )
