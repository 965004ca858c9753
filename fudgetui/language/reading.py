"""A command in plain words, and who would see it, to show before Enter."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from fudge_rules.core.characters import Roster
from fudge_rules.core.checks import Rolled
from fudge_rules.core.levels import Level
from fudge_rules.core.naming import named_by_args
from fudge_rules.engine.grammar import Arg, Command, Each, Maybe, Option, Part
from fudge_rules.engine.kinds import Scope
from fudge_rules.engine.play import Play, common_options
from fudge_rules.engine.records import record
from fudge_rules.engine.sentences import PHRASEBOOKS
from fudge_rules.engine.text import listed
from fudge_rules.engine.wording import Line
from fudge_rules.engine.writing import fields_given, is_given

ONLY_YOU = "only you see it"


@record
class Paraphrase:
    sentence: str
    seen_by: str = ""


def paraphrase(play: Play, typed: Command | None = None) -> Paraphrase:
    """From a trial of the command, which has filled in whatever its line left out."""
    headlines = [line for line in play.wording if not line.is_detail and line.kind != "session"]
    told = [line for line in headlines if line.tone not in ("muted", "warn")] or headlines or play.wording
    # What leaves nothing to chance or to time can be said as the log will say it.
    certain = told and not play.throws and play.now == play.before.now and told[0].kind != "note"
    return Paraphrase(
        told[0].text if certain else _sentence(play, typed or play.command),
        _seen_by(play, told),
    )


def _seen_by(play: Play, told: Sequence[Line]) -> str:
    if any(line.read_by("players") for line in play.wording):
        whole = all(line.read_by("players") == line.text for line in told)
        return "players see it" if whole else "players see part"
    everyone = play[Roster].by_id
    confidants = {everyone[who].name: None for line in play.wording for who in line.to if who in everyone}
    return f"{listed(('you', *confidants))} see it" if confidants else ONLY_YOU


def _sentence(play: Play, typed: Command) -> str:
    # A rule may write what its dice gave into the command, and these dice were only a trial.
    command = play.command if play.command.verb.area == "fight" or not play.throws else typed
    verb = command.verb
    scope = Scope(play.before, {**command.args, **command.common})
    options = [o for o in (*verb.options, *common_options(play, verb)) if o.name in scope.args]
    remarks = [_option(option, scope) for option in options if option.word != "secret"]
    given = list(_given(verb.parts, scope.args))
    actors = (
        named_by_args({given[0].name: scope.args[given[0].name]})
        if given and isinstance(given[0], Arg)
        else []
    )
    rollers = {event.who for event in play.events if isinstance(event, Rolled)}
    if not (given or remarks):
        return verb.summary.split(". ")[0].rstrip(".")
    if play.settled_by_dice and any(who.id in rollers for who in actors):
        start, given = f"{_words(given[:1], scope)} {_doing(play, verb.name, len(actors))}", given[1:]
    else:
        start = verb.name.capitalize() + (":" if verb.area == "notes" else "")
    # A list of opponents is what the verb is done to.
    for each in [part for part in given if isinstance(part, Each)]:
        opponents = [who.name for one in scope.args[each.name] for who in named_by_args(fields_given(one))]
        start += f" {listed(opponents)}:" if opponents else ""
    return ", ".join((f"{start} {_words(given, scope)}".strip(" :"), *remarks))


def _doing(play: Play, verb: str, actors: int) -> str:
    """The verb after its subject. A system has other words for a verb that is none in English."""
    others = (words for book in play.offered(PHRASEBOOKS) for words in book.table("told").get(verb, ()))
    word, space, rest = next(others, verb).partition(" ")
    return word + ("" if actors > 1 else "es" if word.endswith(("s", "sh")) else "s") + space + rest


def _given(parts: Sequence[Part], args: Mapping[str, Any]) -> Iterator[str | Arg | Each]:
    for part in parts:
        if not isinstance(part, Maybe):
            yield part
        elif is_given(part.parts, args):
            yield from _given(part.parts, args)


def _words(parts: Sequence[str | Arg | Each], scope: Scope) -> str:
    words: list[str] = []
    for part in parts:
        if isinstance(part, str):
            words.append("against" if part == "vs" else part)
        elif isinstance(part, Arg):
            unannounced = isinstance(part.kind, Level) and words and words[-1] != "against"
            words.append("at " * bool(unannounced) + part.kind.say(scope.args[part.name], scope))
        else:
            words.append(
                listed(_repeat(part, replace(scope, args=fields_given(one))) for one in scope.args[part.name])
            )
    return " ".join(words).replace(" :", ":").replace(" =", "")


def _repeat(each: Each, scope: Scope) -> str:
    """Without the name that starts it, if it has more to say."""
    given = list(_given(each.parts, scope.args))
    return _words(
        given[1:] if given[1:] and named_by_args(scope.args) and each.name != "nudge" else given, scope
    )


def _option(option: Option, scope: Scope) -> str:
    return f"{option.word} {_words([option.value], scope)}" if option.value else option.word
