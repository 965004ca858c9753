"""To spend more than the players know of would show them that there was more, so the GM is asked."""

from fudge_rules.core.characters import GearSet, Roster, Sheet, StatSet
from fudge_rules.core.gear_words import COINS
from fudge_rules.core.naming import named_by_args
from fudge_rules.core.sheets.experience import EP, FUDGE_POINTS
from fudge_rules.core.sheets.telltale_names import offer_secret
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import FINISH, Play
from fudge_rules.engine.text import fold

rules = Rules("table")

_POINTS = {EP.key: "EP", FUDGE_POINTS.key: "Fudge Points"}


def _amounts(sheet: Sheet) -> dict[str, int]:
    points = {_POINTS[key]: int(value) for key, value in sheet.stats if key in _POINTS}
    return points | {each.name: each.count for each in sheet.gear}


@rules.hook(FINISH)
def _ask_before_overspending(play: Play) -> None:
    if play.secret or play.unattended:
        return
    changes = (each for each in play.events if isinstance(each, GearSet | StatSet))
    spenders = {each.who for each in changes if not (each.secret or each.outright)}
    for named in named_by_args(play.command.args) if spenders else ():
        was, now = (game[Roster].by_id.get(named.id) for game in (play.before, play))
        if not (was and now and was.id in spenders and was.known_sheet and was.kind == "pc") or was.hidden:
            continue
        known, left = _amounts(was.known_sheet), _amounts(now.sheet)
        for name, had in _amounts(was.sheet).items():
            # A line that names an item which they do not know of at all is kept back.
            is_counted = name in known or name in _POINTS.values() or fold(name) in COINS
            if is_counted and had - left.get(name, 0) > known.get(name, 0):
                offer_secret(play, f"The players know that {was} has {known.get(name, 0)} {name}, not {had}")
                return
