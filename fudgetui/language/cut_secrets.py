"""A secret name that was cut short. Only typing the whole of it may open it."""

from contextlib import suppress

from fudge_rules.core.common_words import NO_PART_OF_A_NAME
from fudge_rules.core.held_in_secret import HeldInSecret
from fudge_rules.core.hidden_names import words_in
from fudge_rules.core.naming import named_by_args
from fudge_rules.core.sheets.secret_definitions import still_hidden
from fudge_rules.engine.grammar import Command
from fudge_rules.engine.refusals import Ambiguous, Refusal
from fudge_rules.engine.text import mentions
from fudge_rules.engine.writing import write
from fudgetui.language.doubts import Fit
from fudgetui.language.trial import try_out


def opens_by_a_part(fit: Fit, command: Command) -> Refusal | None:
    if command.verb.plain or command.common.get("secret"):
        return None
    if name := _coined_and_untyped(fit, command) or _held_and_untyped(fit, command):
        reason = f"“{name}” is still secret. Put “secret” first to keep it so, or type all of it to open it."
        return Ambiguous(reason, fix=f"secret {write(fit.game, command)}", code="guess")
    return None


def _coined_and_untyped(fit: Fit, command: Command) -> str | None:
    hidden = still_hidden(fit.game)
    line = write(fit.game, command) if hidden else ""
    return next(
        (name for name in hidden if mentions(line, name) and not mentions(fit.phrase.line, name)), None
    )


def _held_and_untyped(fit: Fit, command: Command) -> str | None:
    """A rule may be the one to complete the name, so the command is tried."""
    line = fit.phrase.line
    unheard_of = HeldInSecret(fit.game).unheard_of(named_by_args(command.args))
    if not (held := [name for name in unheard_of if not mentions(line, name)]):
        return None
    typed = tuple(word for word in words_in(line) if word not in NO_PART_OF_A_NAME)
    begun = sorted(name for name in held if any(word.startswith(typed) for word in words_in(name)))
    with suppress(Refusal):
        if play := try_out(fit.game, command) if begun else None:
            told = " ".join(each.read_by("players") for each in play.wording)
            return next((name for name in begun if mentions(told, name)), None)
    return None
