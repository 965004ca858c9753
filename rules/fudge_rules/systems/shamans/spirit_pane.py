"""The spirits pane: who is here, whom it serves or rides, and when it leaves."""

from collections.abc import Iterator

from fudge_rules.core.characters import Character, Roster, character
from fudge_rules.core.conditions import DEAD
from fudge_rules.core.display.panes import tags_of
from fudge_rules.core.durations import spoken
from fudge_rules.core.levels import level_name
from fudge_rules.core.modifiers import current_level
from fudge_rules.core.traits import POWER
from fudge_rules.core.view import HINTS, OWED, ROW_KEYS, ROWS, Hint, Move, Row, Span
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.text import plural
from fudge_rules.engine.wording import Audience, Tone
from fudge_rules.engine.words import typable
from fudge_rules.systems.shamans.bonds import CLASS, Bond, bond_of, possessors
from fudge_rules.systems.shamans.controlling.contests import contest_of
from fudge_rules.systems.shamans.planes import STAY
from fudge_rules.systems.shamans.projection import PROJECTING
from fudge_rules.systems.shamans.reach import is_seen_by_the_party
from fudge_rules.systems.shamans.terms import ASTRAL_PROJECTION, BANISH_SPIRIT

rules = Rules("shamans")

IDLE_SHOWN = 3
MAX_PIPS = 5


def _pips(count: int) -> str:
    return "◆" * count if count <= MAX_PIPS else f"◆×{count}"


def _ties(game: Game, bond: Bond) -> Iterator[Span]:
    if bond.host:
        yield Span(f"rides {character(game, bond.host)} {_pips(bond.orders)}".rstrip(), "bad")
    for services in bond.services:
        whom = f"serves {character(game, services.id)}" if services.id else "owes"
        yield Span(f"{whom} {_pips(services.count)}", "good")


def _stay(game: Game, spirit: Character, bond: Bond) -> Iterator[Span]:
    stay = next(STAY.pending(game, spirit.id), None)
    if bond.for_task:
        yield Span("here for one task", "magic")
    elif stay:
        yield Span(f"leaves in {spoken(stay.due - game.now, precision=1)}", "magic")
    elif bond.physical and not bond.host:
        yield Span("loose", "bad") if bond.loose else Span("here", "magic")


def _helping(game: Game, bond: Bond) -> Iterator[Span]:
    if bond.helps:
        shaman = character(game, bond.helps)
        minding = PROJECTING.on(game, shaman) and not possessors(game, shaman)
        yield Span(f"minds {shaman}’s body" if minding else f"helps {shaman}", "good")


def _pacts(bond: Bond) -> Iterator[Span]:
    yield from (Span(f"taboo broken: {taboo.text}", "bad") for taboo in bond.taboos if taboo.broken)
    if bond.penance:
        yield Span(f"penance: {bond.penance}", "warn")
    yield from (Span(f"is owed {debt}", "warn") for debt in bond.debts)
    yield from (Span(f"taboo: {taboo.text}", "muted") for taboo in bond.taboos if not taboo.broken)


def _doings(game: Game, spirit: Character) -> list[Span]:
    bond = bond_of(game, spirit)
    return [*_ties(game, bond), *_stay(game, spirit, bond), *_helping(game, bond), *_pacts(bond)]


def _is_busy(game: Game, spirit: Character, tags: tuple[Span, ...]) -> bool:
    # The `hidden` tag alone does not make a spirit active.
    return len(tags) > (1 if spirit.hidden else 0) and not DEAD.on(game, spirit)


def _row(
    game: Game, spirit: Character, tags: tuple[Span, ...], audience: Audience, tone: Tone = "plain"
) -> Row:
    what = f"{level_name(game, current_level(game, spirit, POWER))} {CLASS.of(spirit)}".rstrip()
    about = Span(what if audience == "gm" else "", "muted")
    return Row("spirits", cells=(Span(spirit.name, tone), about), tags=tags, who=spirit.id)


@rules.hook(ROWS)
def _rows(game: Game, audience: Audience) -> Iterator[Row]:
    spirits = game[Roster].present("spirit")
    if audience != "gm":
        spirits = [spirit for spirit in spirits if is_seen_by_the_party(game, spirit)]
    idle = []
    for spirit in sorted(spirits, key=lambda who: not bond_of(game, who).physical):
        tags = (*_doings(game, spirit), *tags_of(game, spirit, audience))
        if _is_busy(game, spirit, tags):
            yield _row(game, spirit, tags, audience)
        elif audience == "gm":
            idle.append((spirit, tags))
    # The latest are the likeliest to be wanted next.
    yield from (_row(game, spirit, tags, audience, "muted") for spirit, tags in idle[-IDLE_SHOWN:])
    if len(idle) > IDLE_SHOWN:
        yield Row(
            "spirits", cells=(Span(f"and {len(idle) - IDLE_SHOWN} more with nothing going on", "muted"),)
        )


@rules.hook(OWED)
def _owed(game: Game, audience: Audience) -> Iterator[str]:
    for spirit in game[Roster].present("spirit"):
        if not DEAD.on(game, spirit):
            yield from _debts(game, spirit, bond_of(game, spirit))


def _debts(game: Game, spirit: Character, bond: Bond) -> Iterator[str]:
    for services in bond.services:
        whom = f" {character(game, services.id)}" if services.id else ""
        yield f"{spirit} owes{whom} {plural(services.count, 'service')}"
    yield from (f"{spirit} is owed {debt}" for debt in bond.debts)
    if bond.penance:
        yield f"{spirit} is owed a penance: {bond.penance}"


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

    if contest_of(game, spirit):
        yield Move("Control", f"control {name}", "t")
        return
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


rules.add(HINTS, Hint("spirits", "Add a spirit", "spirit Gale: Power Good, class elemental"))
rules.add(HINTS, Hint("spirits", "Master it", "control Mira Gale"))
