"""A wizard's pool of mana, which rest refills."""

from collections.abc import Iterator

from fudge_rules.core.characters import Character, Stat, StatSet, character
from fudge_rules.core.durations import MINUTE, SECONDS
from fudge_rules.core.gauges import Gauge
from fudge_rules.core.sheets.sheet_items import SHEET_ITEMS, SheetItem, stat_item
from fudge_rules.core.view import DETAILS, TAGS, Detail, Span
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import AMOUNT, Number
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.wording import Audience

rules = Rules("four-by-five")

MANA_PER_TALENT = 3

TALENT = Stat("talent", 0)
# Mana that the GM has set above a full pool. It is spent first, and does not come back.
SPARE_MANA = Stat("mana-spare", 0)
MANA_REST = rules.house_rule("mana-rest", SECONDS, 10 * MINUTE, "The rest that brings back a point of mana")
MANA = Gauge(
    rules,
    "mana",
    "rest",
    lambda game: game.rule(MANA_REST),
    lambda game, who: f"{who} recovers to {mana_of(who)} mana" if has_mana(who) else "",
)


def pool_of(who: Character) -> int:
    return TALENT.of(who) * MANA_PER_TALENT


def mana_of(who: Character) -> int:
    return max(pool_of(who) - MANA.spent(who), 0) + max(SPARE_MANA.of(who), 0)


def has_mana(who: Character) -> bool:
    return bool(pool_of(who) or mana_of(who))


def _set_mana(play: Play, who: Character, mana: int, *, outright: bool = False) -> None:
    who = character(play, who.id)
    SPARE_MANA.set(play, who, max(mana - pool_of(who), 0), outright=outright)
    MANA.set(play, who, pool_of(who) - mana, outright=outright)


def _set_mana_by_hand(play: Play, who: Character, mana: int) -> None:
    _set_mana(play, who, mana, outright=True)


def spend_mana(play: Play, who: Character, cost: int) -> None:
    if mana_of(who) < cost:
        fix = "rest brings it back" if cost <= pool_of(who) else f"“set {who}: talent N” gives a larger pool"
        play.forbid(f"That costs {cost} mana, and {who} has {mana_of(who)}; {fix}.")
    _set_mana(play, who, max(mana_of(who) - cost, 0))


@rules.on(StatSet)
def _owe_no_more_than_the_pool(play: Play, event: StatSet) -> None:
    if event.key == TALENT.key:
        who = character(play, event.who)
        MANA.set(play, who, min(MANA.spent(who), pool_of(who)))


rules.add(
    SHEET_ITEMS,
    stat_item(
        "talent",
        TALENT,
        Number(lowest=0, highest=99),
        "Levels of Magical Talent, each 3 mana",
        "magical talent",
    ),
)
rules.add(
    SHEET_ITEMS,
    SheetItem(
        "mana",
        AMOUNT,
        "The mana left",
        held=lambda game, who: [] if mana_of(who) == pool_of(who) else [mana_of(who)],
        put=_set_mana_by_hand,
        clear=lambda play, who, _: _set_mana_by_hand(play, who, pool_of(who)),
        late=True,
    ),
)


@rules.hook(TAGS)
def _tags(game: Game, who: Character, audience: Audience) -> Iterator[Span]:
    if has_mana(who):
        yield Span(f"mana {mana_of(who)}/{pool_of(who)}", "magic")


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    shown = f"{mana_of(who)} of {pool_of(who)} (talent {TALENT.of(who)})" if has_mana(who) else ""
    yield Detail("Mana", shown, {"mana": mana_of(who), "talent": TALENT.of(who)})
