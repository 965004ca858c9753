"""The parts of the page, each as HTML, drawn from what one audience knows."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any, TypeVar, cast

from fudge_rules.core.calendar import time_of
from fudge_rules.core.characters import Character, character
from fudge_rules.core.combat.weapon_actions import actions_of
from fudge_rules.core.display.fight_panel import Plan
from fudge_rules.core.display.panes import drawn, tags_of
from fudge_rules.core.display.sheet_view import RUNGS, sheet_view
from fudge_rules.core.sheets.experience import FUDGE_POINTS
from fudge_rules.engine.game import Game
from fudge_rules.engine.text import signed
from fudge_rules.engine.wording import Audience, Line, Player
from fudgetui.templates import page_template
from fudgetui.web.messages import MAX_NOTE
from fudgetui.web.room import Known, Room
from fudgetui.web.seats import same_key
from fudgetui.web.wishes import PUSHES, targets_of

T = TypeVar("T")

_THROW = re.compile(r"\[([+0−](?: [+0−])*)\]")


@cache
def _macros() -> Any:
    constants = {"RUNGS": RUNGS, "PUSHES": PUSHES, "MAX_NOTE": MAX_NOTE}
    return page_template(__package__, {"signed": signed, "around_dice": _THROW.split}, constants).module


@lru_cache(maxsize=1024)
def _drawn(macro: str, *values: object) -> str:
    """Most of a page is the same as before the last command, and the same on every phone."""
    return cast(str, getattr(_macros(), macro)(*values))


def _pairings(plan: Plan) -> str:
    return _drawn("pairings", plan.title, tuple((b.left, b.sign, b.right or b.note) for b in plan.bouts))


def _table(game: Game) -> dict[str, str]:
    shown = drawn(game, "players")
    rows = {pane: [_drawn("row", row) for row in rows] for pane, rows in shown.rows.items()}
    return {
        "clock": _drawn("clock", shown.place or shown.session, shown.clock, shown.moon, shown.fight),
        "party": _macros().pane("Party", rows["party"]),
        "fight": (_pairings(shown.plan) if shown.plan else "") + _drawn("contests", shown.panels),
        "spirits": _macros().pane("Spirits", rows["spirits"]),
        "spells": _macros().pane("Running spells", rows["spells"]),
        "coming": _drawn("coming", shown.coming, shown.more_coming),
    }


def _audience(who: int) -> Audience:
    return Player(who) if who else "players"


def _log(said: Sequence[tuple[Line, ...]]) -> str:
    paragraphs, time = [], ""
    for lines in said:
        earlier, time = time, time_of(lines[0].at)
        paragraphs.append(_drawn("paragraph", lines, time if time != earlier else ""))
    return "".join(paragraphs)


def _sheet(game: Game, who: int) -> str:
    sheet = sheet_view(game, who)
    details = tuple((each.label, each.text) for each in sheet.details if each.text)
    return _drawn(
        "sheet", replace(sheet, details=()), details, tags_of(game, character(game, who), "players")
    )


def _story(known: Known, who: int) -> str:
    return str(_macros().story(known.story(_audience(who))))


def _offers(known: Known, who: Character) -> str:
    game = known.game(Player(who.id))
    attacks_first = sorted(actions_of(game, who), key=lambda action: action.threat is None)
    actions = [(action, targets_of(game, who, action)) for action in attacks_first]
    return str(_macros().offers(actions, sheet_view(game, who.id).traits, FUDGE_POINTS.of(who)))


class Pages:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._drawing = asyncio.Lock()
        self._known: Known | None = None
        self._kept: dict[object, Any] = {}
        # What each part was last drawn from, and how it came out.
        self._last: dict[object, tuple[object, Any]] = {}

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """One page is drawn at a time, and the GM's keys are served between them."""
        async with self._drawing:
            await asyncio.sleep(0)
            yield

    def shell(self) -> str:
        return _drawn("shell", self._room.title)

    def parts(self, key: str) -> dict[str, str]:
        """By the ids of the elements that hold them."""
        who = self._room.seated_as(key)
        parts = self._once(self._shared) | self._once(self._own, who)
        return parts | (self._for_a_seat(who) if who else self._for_the_table(key))

    # These two take longer, so a page asks for them only while it shows them.

    def story(self, who: int) -> str:
        return self._once(_story, who)

    def offers(self, who: Character) -> str:
        return self._once(_offers, who)

    def _shared(self, known: Known) -> dict[str, str]:
        game = known.game("players")
        return self._unless_same("table", game.state, lambda: _table(game))

    def _own(self, known: Known, who: int) -> dict[str, str]:
        """The party's sheets are known to all the players, so one projection serves every seat."""
        game, said = known.game("players"), known.log(_audience(who))
        sheet = self._unless_same(who, game.state, lambda: _sheet(game, who)) if who else ""
        return {"sheet": sheet, "log": self._unless_same("log", said, lambda: _log(said))}

    def _unless_same(self, part: object, source: object, draw: Callable[[], T]) -> T:
        """A roll or a note leaves the state as it was, and most seats have the same log."""
        if part not in self._last or self._last[part][0] != source:
            self._last[part] = source, draw()
        return cast(T, self._last[part][1])

    def _once(self, draw: Callable[..., T], *values: object) -> T:
        """However often phones ask, each part is drawn once for each change to the game."""
        if self._known is not self._room.known:
            self._known, self._kept = self._room.known, {}
        if (draw, values) not in self._kept:
            self._kept[draw, values] = draw(self._known, *values)
        return cast(T, self._kept[draw, values])

    def _for_a_seat(self, who: int) -> dict[str, str]:
        room = self._room
        asked = next((each for each in room.questions if each.who == who and not each.answer), None)
        waiting = tuple(each.words for each in room.proposals_of(who))
        return {
            "seat": _drawn("seat", room.party[who]),
            "dice": _drawn("dice", asked.label, asked.dice, asked.token) if asked else "",
            "status": _drawn("status", self._rolling(but=who), waiting, room.verdicts.get(who, "")),
            "join": "",
        }

    def _for_the_table(self, key: str) -> dict[str, str]:
        room = self._room
        asking = room.asking_for(key)
        refused = any(same_key(key, seat.key) for seat in room.turned_away.values())
        seats = tuple((name, who in room.seats.taken) for who, name in room.party.items())
        return {
            "seat": "",
            "dice": "",
            "status": _drawn("status", self._rolling(), (), ""),
            "join": _drawn("join", seats, asking.name if asking else "", refused),
        }

    def _rolling(self, but: int = 0) -> tuple[str, ...]:
        party, unanswered = self._room.party, {each.who for each in self._room.questions if not each.answer}
        return tuple(name for who, name in party.items() if who in unanswered - {but})
