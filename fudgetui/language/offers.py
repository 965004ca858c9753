"""Whole lines that would be accepted in place of one that is refused, the likeliest first."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from fudge_rules.engine.grammar import Command
from fudge_rules.engine.refusals import Refusal
from fudgetui.language.gathering import Gathering, Match
from fudgetui.language.mending import MARGIN
from fudgetui.language.ranking import (
    badness,
    is_a_long_shot,
    is_unlikely_way_round,
    names_a_sentence,
    sooner_meant,
)
from fudgetui.language.retelling import Retelling, one_by_one
from fudgetui.language.trial import outcome_of, try_out

MAX_OFFERS = 3
MAX_WORDS = 24
MAX_TRIED = 10


def offered(gathering: Gathering, wanted: Callable[[], bool]) -> list[Command]:
    for candidates in filter(None, _candidates(gathering, wanted)):
        if found := list(_accepted(gathering, [*sooner_meant(gathering, candidates[0]), *candidates])):
            return found
    return []


def _candidates(gathering: Gathering, wanted: Callable[[], bool]) -> Iterator[list[Match]]:
    """The readings that were left come first. The line is retold only if none of them would do."""
    best = sorted(one_by_one(gathering.best), key=is_unlikely_way_round)
    yield [match for match in best if not is_a_long_shot(match)]
    if 0 < len(gathering.phrase) <= MAX_WORDS:
        retelling = Retelling(gathering, wanted)
        yield from (sorted(found, key=badness) for found in retelling.whole())
        yield from (sorted((*best, *found), key=badness) for found in retelling.mended() if found)
    yield best


def _accepted(gathering: Gathering, candidates: list[Match]) -> Iterator[Command]:
    """Those of the candidates that the rules would accept, each as the command that it comes to."""
    game, secret = gathering.game, gathering.sounds_secret
    tried = [gathering.command]
    outcomes: set[str] = set()
    worst = float("inf")
    for match in candidates:
        command = match.command
        if (secret and command.verb.plain) or names_a_sentence(match):
            continue
        if secret:
            command = command.with_common(secret=True)
        if command in tried:
            continue
        if len(tried) > MAX_TRIED or len(outcomes) == MAX_OFFERS or badness(match) > worst:
            return
        tried.append(command)
        with suppress(Refusal):
            play = try_out(game, command)
            if (outcome := outcome_of(game, command, play)) not in outcomes:
                outcomes.add(outcome)
                worst = min(worst, badness(match) + MARGIN)
                # An exchange is offered with the target and the skills that the rules would choose.
                yield play.command if play and command.verb.area == "fight" else command
