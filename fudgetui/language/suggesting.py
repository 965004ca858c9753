"""Offering a corrected line, once it is known that the table would take it."""

from collections.abc import Callable

from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command
from fudge_rules.engine.refusals import Malformed, Refusal, Slip
from fudge_rules.engine.text import listed
from fudgetui.language.trial import try_out

MAX_SLIPS = 3


def with_fix(game: Game, slip: Slip, parse: Callable[[str], Command]) -> Malformed:
    mended = _mended(game, slip, parse, MAX_SLIPS)
    if mended is None:
        return slip
    meant, line = mended
    reason = f"{slip.cause} Did you mean {listed(meant)}? {slip.aside}".strip()
    return Malformed(reason, span=slip.span, fix=line)


def _mended(
    game: Game, slip: Slip, parse: Callable[[str], Command], slips: int
) -> tuple[list[str], str] | None:
    """What was meant, and the line that has it. A line may hold several slips."""
    for meant, line in slip.fixes.items():
        try:
            try_out(game, parse(line))
        except Slip as another:
            # A fix that is a whole line, in quotes, is offered only as it stands.
            rest = _mended(game, another, parse, slips - 1) if slips > 1 else None
            if rest and not any(each.startswith("“") for each in (meant, *rest[0])):
                return [meant, *rest[0]], rest[1]
        except Refusal:
            continue
        else:
            return [meant], line
    return None
