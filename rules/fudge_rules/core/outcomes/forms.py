"""The forms in which an outcome is typed and read: plain words, with blanks such as NAME and LEVEL."""

from collections.abc import Callable, Sequence
from typing import Any

from fudge_rules.core.combat.wounds import SEVERITY, Severity
from fudge_rules.core.durations import SECONDS, spoken
from fudge_rules.core.effects import Outcome
from fudge_rules.core.levels import LEVEL, level_name
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import MODIFIER, Kind, Number
from fudge_rules.engine.text import signed

# The blank for an outcome's name.
NAME = "NAME"
# The blank for its kind of damage.
KIND = "KIND"
# The blanks for its amount: how each is read, and how it is said.
AMOUNTS: dict[str, tuple[Kind[Any], Callable[[Game, int], str]]] = {
    "±N": (MODIFIER, lambda game, amount: signed(amount)),
    "N": (Number(lowest=0, highest=99), lambda game, amount: str(amount)),
    "LEVEL": (LEVEL, level_name),
    "WOUND": (SEVERITY, lambda game, amount: Severity(amount).label),
    "DURATION": (SECONDS, lambda game, amount: spoken(amount)),
}
# Words that may follow any form, by the field that each sets.
ENDINGS = {"on_caster": "for the caster", "once": "once", "until_ended": "until ended"}


def written(game: Game, forms: Sequence[str], outcome: Outcome, spell: Callable[[str], str]) -> str:
    blanks = bool(outcome.name), bool(outcome.damage_kind)
    form = next((form for form in forms if (NAME in form, KIND in form) == blanks), forms[0])

    def filled(word: str) -> str:
        if word in AMOUNTS:
            return AMOUNTS[word][1](game, outcome.amount)
        if word == KIND:
            return outcome.damage_kind
        return outcome.name and spell(outcome.name) if word == NAME else word

    endings = (words for field, words in ENDINGS.items() if getattr(outcome, field))
    return " ".join(filter(None, (*map(filled, form.split()), *endings)))
