"""Which completions are the likeliest, from the turn, the sides and what was typed before."""

from collections.abc import Sequence

from fudge_rules.core.characters import Character, Roster
from fudge_rules.core.combat.engagements import Engagements, Lineup
from fudge_rules.core.combat.fighting_skill import usual_traits
from fudge_rules.core.conditions import fallen
from fudge_rules.core.levels import TERRIBLE, Level
from fudge_rules.core.naming import named_by_args, named_in
from fudge_rules.core.sides import opposed
from fudge_rules.core.trait_naming import TraitOf
from fudge_rules.core.traits import is_attribute, is_supernatural
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg
from fudge_rules.engine.kinds import Offer
from fudge_rules.engine.text import fold
from fudgetui.language.paths import Wanted


def likeliest_first(
    offers: Sequence[Offer], wanted: Wanted, subjects: Sequence[str], earlier: Sequence[str]
) -> list[Offer]:
    """For one argument. `earlier` are lines that began with the same verb, folded and latest first."""
    game, arg = wanted.scope.game, wanted.what
    assert isinstance(arg, Arg)
    everyone = game[Roster].by_name
    named = named_by_args({**wanted.path.outer, **wanted.path.args})
    owners = named_in(wanted.scope, *arg.kind.owners) if isinstance(arg.kind, TraitOf) else []
    fighting = wanted.form.verb.area == "fight"
    usual = usual_traits(game, owners[0]) if owners and fighting else []
    hostile = bool(named) and (wanted.path.has("vs") or bool(wanted.path.outer))
    engaged = _engaged_with(game, named[0]) if hostile else []

    def rank(offer: Offer) -> tuple[int, ...]:
        name = fold(offer.text.strip('"'))
        recency = next((at for at, line in enumerate(earlier) if f" {name} " in f"{line} "), len(earlier))
        if owners:
            magic = arg.name == "skill" and is_supernatural(game, offer.text)
            return 0, offer.text not in usual, not magic, recency, is_attribute(game, owners[0], offer.text)
        if isinstance(arg.kind, Level):
            # From Fair outwards, the harder of two first.
            return 1, recency, abs(3 * (offers.index(offer) + TERRIBLE) - 1)
        who = everyone.get(name)
        if who is None:
            return 1, recency
        return (
            2 if who in named or who.away else 0,
            (who.kind == "spirit") != (arg.name == "spirit"),
            bool(named) and opposed(game, named[0], who) != hostile,
            fallen(game, who) is not None,
            who.id not in engaged if named else who.name not in subjects,
            not game[Fight].holds(who.id),
        )

    return sorted(offers, key=rank)


def _engaged_with(game: Game, who: Character) -> list[int]:
    melee = Lineup(game[Engagements]).melee(who.id)
    return [each.id for each in melee.opponents(who.id)] if melee else []
