"""Numbering namesakes, so that no gap in the numbers tells the players of a hidden one."""

import re
from collections.abc import Iterable, Sequence

from fudge_rules.core.characters import Character, Renumbered, Roster
from fudge_rules.core.loose_names import is_numbered, unnumbered
from fudge_rules.engine.kinds import MAX_NAME
from fudge_rules.engine.play import Play
from fudge_rules.engine.text import fold, listed


def _highest(stem: str, names: Iterable[str]) -> int:
    numbered = re.compile(re.escape(fold(stem)) + r" ([0-9]{1,9})")
    return max((int(found[1]) for name in names if (found := numbered.fullmatch(fold(name)))), default=0)


def _may_be_renumbered(play: Play, who: Character) -> bool:
    return who.hidden and not who.was_seen and not play.secret


def _taken(play: Play) -> set[str]:
    keeping = (who for who in play[Roster].characters if not _may_be_renumbered(play, who))
    return {fold(name) for who in keeping for name in (who.name, who.known_as) if name}


def _make_room(play: Play, stem: str, names: list[str]) -> None:
    """Whoever is hidden under one of these names takes a later number."""
    by_name = play[Roster].by_name
    moving = [by_name[fold(name)] for name in names if fold(name) in by_name]
    last = max(_highest(stem, (*by_name, *names)), 1)
    moves = [(who, f"{stem} {number}") for number, who in enumerate(moving, last + 1)]
    for who, name in moves:
        play.emit(Renumbered(who.id, name))
    if moves:
        renamed = listed(f"{who} is now {name}" for who, name in moves)
        with play.secretly(True):
            play.say(f"So that no number gives them away, the hidden {renamed}", "warn")


def _number(who: Character) -> int:
    return int(who.name.rpartition(" ")[2])


def with_lowest_numbers(play: Play, appearing: Sequence[Character]) -> list[Character]:
    """Those who are being revealed, after trading numbers with any lower namesakes who stay hidden."""
    ids = [who.id for who in appearing]
    everyone = play[Roster].characters
    free = [
        who for who in everyone if is_numbered(who) and _may_be_renumbered(play, who) and not who.known_as
    ]
    trades: list[tuple[Character, Character]] = []
    for stem in dict.fromkeys(fold(unnumbered(who.name)) for who in free if who.id in ids):
        alike = sorted((who for who in free if fold(unnumbered(who.name)) == stem), key=_number)
        count = sum(who.id in ids for who in alike)
        too_high = [who for who in alike[count:] if who.id in ids]
        trades += zip(too_high, (who for who in alike[:count] if who.id not in ids), strict=True)
    for shown, staying in trades:
        play.emit(Renumbered(shown.id, staying.name))
        play.emit(Renumbered(staying.id, shown.name))
    if trades:
        traded = listed(f"{shown} trades names with {staying}" for shown, staying in trades)
        with play.secretly(True):
            play.say(f"So that no number gives the others away, {traded}", "warn")
    return [play[Roster].by_id[who] for who in ids]


def next_numbers(play: Play, name: str, copies: int) -> list[str]:
    """Names for so many more copies: after Wolf 3 come Wolf 4 and Wolf 5."""
    last = _highest(name, _taken(play))
    names = [f"{name} {last + number}" for number in range(1, copies + 1)]
    _make_room(play, name, names)
    return names


def next_name(play: Play, name: str) -> str:
    """The name, with the next number if someone has it already."""
    stem, taken = name[: MAX_NAME - 5], _taken(play)
    free = name if fold(name) not in taken else f"{stem} {max(_highest(stem, taken), 1) + 1}"
    _make_room(play, stem, [free])
    return free
