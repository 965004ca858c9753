"""What `show` says of a spirit, and of those whom spirits serve, help or ride."""

from collections import Counter
from collections.abc import Iterable, Iterator

from fudge_rules.core.calendar import dated
from fudge_rules.core.characters import Character, character
from fudge_rules.core.view import DETAILS, Detail
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.text import plural
from fudge_rules.systems.shamans.bonds import (
    CLASS,
    KIN,
    Bond,
    Services,
    bond_of,
    helpers,
    possessors,
    spirits_where,
)
from fudge_rules.systems.shamans.planes import STAY
from fudge_rules.systems.shamans.possession import MAX_FAILURES

rules = Rules("shamans")


def _name(game: Game, who: int) -> str | None:
    return character(game, who).name if who else None


def _names(characters: Iterable[Character]) -> str:
    return ", ".join(who.name for who in characters)


def _plane(game: Game, spirit: Character, bond: Bond) -> Detail:
    plane = "physical" if bond.physical else "astral"
    terms = [plane]
    if bond.summoner:
        terms.append(f"summoned by {_name(game, bond.summoner)}")
    if bond.for_task:
        terms.append("for one task")
    terms += (f"until {dated(timer.due, game)}" for timer in STAY.pending(game, spirit.id))
    if bond.loose:
        terms.append("until banished")
    return Detail("Plane", ", ".join(terms), {"plane": plane})


def _owed(game: Game, services: Services) -> str:
    count = plural(services.count, "service")
    return f"{count} to {_name(game, services.id)}" if services.id else count


def _pacts(game: Game, bond: Bond) -> Iterator[Detail]:
    owed = ", ".join(_owed(game, services) for services in bond.services)
    yield Detail("Owes", owed, {"services": bond.owed, "master": _name(game, bond.master)})
    yield Detail("Is owed", "; ".join(bond.debts), {"owes": list(bond.debts)})
    yield Detail(
        "Taboos",
        "; ".join(f"{taboo.text} (broken)" if taboo.broken else taboo.text for taboo in bond.taboos),
        {"taboos": [t.text for t in bond.taboos], "broken": [t.text for t in bond.taboos if t.broken]},
    )
    yield Detail("Penance", bond.penance, {"penance": bond.penance or None})
    yield Detail("Helps", _name(game, bond.helps) or "")
    yield Detail("Familiar to", _names(character(game, who) for who in bond.familiar_to))


def _possessing(game: Game, bond: Bond) -> Iterator[Detail]:
    host = _name(game, bond.host)
    riding = f"{host}, with {plural(bond.orders, 'free order')}" if host else ""
    yield Detail("Possesses", riding, {"host": host, "orders": bond.orders})
    failures = (
        f"{_name(game, who)} ({'for good' if count >= MAX_FAILURES else f'{count} of {MAX_FAILURES} tries'})"
        for who, count in Counter(bond.repelled_by).items()
    )
    yield Detail("Repelled by", ", ".join(failures))


@rules.hook(DETAILS)
def _of_a_spirit(game: Game, who: Character) -> Iterator[Detail]:
    if who.kind == "spirit":
        bond = bond_of(game, who)
        yield Detail("Class", CLASS.of(who), {"class": CLASS.of(who) or None})
        yield Detail("Kin to", KIN.of(who), {"kin": KIN.of(who) or None})
        yield _plane(game, who, bond)
        yield from _pacts(game, bond)
        yield from _possessing(game, bond)


@rules.hook(DETAILS)
def _of_anyone(game: Game, who: Character) -> Iterator[Detail]:
    helping = helpers(game, who)
    servants = spirits_where(game, lambda bond: any(services.id == who.id for services in bond.services))
    yield Detail("Helper", _names(helping), {"helper": helping[0].name if helping else None})
    yield Detail("Served by", _names(servants))
    yield Detail("Possessed by", _names(possessors(game, who)))
