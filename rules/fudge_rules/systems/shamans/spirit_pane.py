"""The spirits pane: who is here, whom it serves or rides, and when it leaves."""

from collections.abc import Iterator

from fudge_rules.core.calendar import dated
from fudge_rules.core.characters import Character, Roster, character
from fudge_rules.core.durations import spoken
from fudge_rules.core.levels import level_name
from fudge_rules.core.modifiers import current_level
from fudge_rules.core.panes import tags_of
from fudge_rules.core.traits import POWER
from fudge_rules.core.view import DETAILS, HINTS, ROW_KEYS, ROWS, Detail, Hint, Move, Row, Span
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.text import plural
from fudge_rules.engine.wording import Audience
from fudge_rules.engine.words import typable
from fudge_rules.systems.shamans.bonds import bond_of, spirits_where
from fudge_rules.systems.shamans.control import KIN
from fudge_rules.systems.shamans.planes import STAY
from fudge_rules.systems.shamans.possession import CLASS, riders
from fudge_rules.systems.shamans.projection import PROJECTING
from fudge_rules.systems.shamans.terms import ASTRAL_PROJECTION, BANISH_SPIRIT

rules = Rules("shamans")

IDLE_SHOWN = 3
MAX_PIPS = 5


def _pips(count: int) -> str:
    return "◆" * count if count <= MAX_PIPS else f"◆×{count}"


def _doings(game: Game, spirit: Character, audience: Audience) -> Iterator[Span]:
    bond = bond_of(game, spirit, audience)

    def seen(who: int) -> bool:
        return bool(who) and (audience == "gm" or not character(game, who).hidden)

    if seen(bond.host):
        yield Span(f"rides {character(game, bond.host)} {_pips(bond.orders)}".rstrip(), "bad")
    for services in bond.services:
        if not services.id or seen(services.id):
            whom = f"serves {character(game, services.id)}" if services.id else "owes"
            yield Span(f"{whom} {_pips(services.count)}", "good")
    stay = next((t for t in STAY.pending(game, spirit.id) if audience == "gm" or not t.secret), None)
    if bond.for_task:
        yield Span("here for one task", "magic")
    elif stay:
        yield Span(f"leaves in {spoken(stay.due - game.now, precision=1)}", "magic")
    elif bond.physical and not seen(bond.host):
        yield Span("loose" if bond.loose else "here", "bad" if bond.loose else "magic")
    if seen(bond.helps):
        shaman = character(game, bond.helps)
        minding = PROJECTING.on(game, shaman, audience) and not riders(game, shaman, audience)
        yield Span(f"minds {shaman}’s body" if minding else f"helps {shaman}", "good")
    yield from (Span(f"taboo broken: {taboo.text}", "bad") for taboo in bond.taboos if taboo.broken)
    if bond.penance:
        yield Span(f"penance: {bond.penance}", "warn")
    yield from (Span(f"is owed {debt}", "warn") for debt in bond.debts)
    yield from (Span(f"taboo: {taboo.text}", "muted") for taboo in bond.taboos if not taboo.broken)


@rules.hook(ROWS)
def _rows(game: Game, audience: Audience) -> Iterator[Row]:
    busy, idle = [], []
    for spirit in (who for who in game[Roster].present("spirit") if who.seen_by(audience)):
        tags = (*_doings(game, spirit, audience), *tags_of(game, spirit, audience))
        what = f"{level_name(game, current_level(game, spirit, POWER))} {CLASS.of(spirit)}".rstrip()
        if len(tags) > spirit.hidden:
            cells = (Span(spirit.name), Span(what * (audience == "gm"), "muted"))
            busy.append(
                (not bond_of(game, spirit, audience).physical, Row("spirits", cells, tags, spirit.id))
            )
        elif audience == "gm":
            idle.append(Row("spirits", (Span(spirit.name, "muted"), Span(what, "muted")), tags, spirit.id))
    yield from (row for _, row in sorted(busy, key=lambda pair: pair[0]))
    # The latest are the likeliest to be wanted next.
    yield from idle[-IDLE_SHOWN:]
    if len(idle) > IDLE_SHOWN:
        yield Row("spirits", (Span(f"and {len(idle) - IDLE_SHOWN} more with nothing going on", "muted"),))


def _shaman_for(game: Game, spirit: Character, skill: str = "") -> str | None:
    """The one shaman that a key can mean."""
    bond = bond_of(game, spirit)
    party = game[Roster].present("pc")
    if skill:
        able = [who for who in party if who.trait(skill)]
    else:
        able = [character(game, services.id) for services in bond.services if services.id]
        able = able or [who for who in party if who.has(ASTRAL_PROJECTION)] or party
    return typable(able[0].name) if len(able) == 1 else None


@rules.hook(ROW_KEYS)
def _keys(game: Game, row: Row) -> Iterator[Move]:
    spirit = character(game, row.who)
    if spirit.kind != "spirit" or row.effect:
        return
    bond, name = bond_of(game, spirit), typable(spirit.name)

    def by_shaman(label: str, key: str, skill: str = "") -> Move:
        shaman = _shaman_for(game, spirit, skill)
        return Move(label, f"{label.lower()} {shaman} {name} " if shaman else f"{label.lower()} ", key)

    if bond.owed or bond.for_task:
        yield Move("Service", f"service {name} ", "s")
    if bond.host:
        yield Move("Order", f"order {name} ", "o")
    if not bond.physical:
        yield by_shaman("Summon", "m")
    else:
        if not (bond.loose or bond.host):
            yield Move("Dismiss", f"dismiss {name}", "d")
        yield by_shaman("Banish", "b", BANISH_SPIRIT)
    yield by_shaman("Control", "t")


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    if who.kind != "spirit":
        helpers = spirits_where(game, lambda bond: bond.helps == who.id)
        servants = spirits_where(game, lambda bond: any(services.id == who.id for services in bond.services))
        yield Detail(
            "Helper",
            ", ".join(each.name for each in helpers),
            {"helper": helpers[0].name if helpers else None},
        )
        yield Detail("Served by", ", ".join(each.name for each in servants))
        yield Detail("Possessed by", ", ".join(each.name for each in riders(game, who)))
        return
    bond = bond_of(game, who)

    def name(who: int) -> str | None:
        return character(game, who).name if who else None

    plane = "physical" if bond.physical else "astral"
    stay = "".join(f", until {dated(timer.due)}" for timer in STAY.pending(game, who.id))
    owed = (plural(each.count, "service") + f" to {name(each.id)}" * bool(each.id) for each in bond.services)
    master = name(bond.services[-1].id) if bond.services else None
    riding = f"{name(bond.host)}, with {plural(bond.orders, 'free order')}" * bool(bond.host)
    yield Detail("Class", CLASS.of(who), {"class": CLASS.of(who) or None})
    yield Detail("Kin to", KIN.of(who), {"kin": KIN.of(who) or None})
    yield Detail("Plane", plane + stay + ", until banished" * bond.loose, {"plane": plane})
    yield Detail("Owes", ", ".join(owed), {"services": bond.owed, "master": master})
    yield Detail("Is owed", "; ".join(bond.debts), {"owes": list(bond.debts)})
    yield Detail("Possesses", riding, {"host": name(bond.host), "orders": bond.orders})
    yield Detail("Helps", name(bond.helps) or "")
    taboos = {"taboos": [t.text for t in bond.taboos], "broken": [t.text for t in bond.taboos if t.broken]}
    yield Detail("Taboos", "; ".join(t.text + " (broken)" * t.broken for t in bond.taboos), taboos)
    yield Detail("Penance", bond.penance, {"penance": bond.penance or None})
    yield Detail("Familiar to", ", ".join(character(game, each).name for each in bond.familiar_to))


rules.add(HINTS, Hint("spirits", "Add a spirit", "spirit Gale: Power Good, class elemental"))
rules.add(HINTS, Hint("spirits", "Master it", "control Mira Gale"))
