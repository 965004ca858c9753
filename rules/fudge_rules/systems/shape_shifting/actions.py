"""The shapes that a character could take now, as actions in a fight."""

from collections.abc import Iterator
from functools import partial

from fudge_rules.core.characters import TOTEM, Character
from fudge_rules.core.combat.actions import ACTIONS, Action, command_for
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.systems.shape_shifting.forms import OwnForms, is_in_form
from fudge_rules.systems.shape_shifting.inducing import rounds_to_induce, shift_shape
from fudge_rules.systems.shape_shifting.shifts import shift_of
from fudge_rules.systems.shape_shifting.terms import (
    HUMAN,
    KITSUNE,
    WEREWOLF,
    WEREWOLF_FORMS,
    WOLF,
    may_shift,
    own_form,
)

rules = Rules("shifting")


def _shapes(game: Game, who: Character) -> Iterator[str]:
    if who.has(WEREWOLF):
        yield from WEREWOLF_FORMS
    elif who.has(KITSUNE):
        yield HUMAN
    else:
        yield TOTEM.of(who).lower() or WOLF
        yield from (form.name for form in game[OwnForms].forms)
    yield own_form(who)


@rules.hook(ACTIONS)
def _changes(game: Game, who: Character) -> Iterator[Action]:
    if not may_shift(game, who) or shift_of(game, who):
        return
    for form in dict.fromkeys(_shapes(game, who)):
        if not is_in_form(game, who, form):
            command = partial(command_for, game, shift_shape, who=who, form=form)
            yield Action(
                f"Shift to {form}", "form", command, "nobody", "may strain", rounds=rounds_to_induce(game)
            )
