"""The spellbook: the worked spells, and the GM's own."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Unpack

from fudge_rules.core.levels import STANDARD_NAMES, TERRIBLE, level_name
from fudge_rules.core.roster import NEW_NAME
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Maybe
from fudge_rules.engine.kinds import TEXT, Choice, Named, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.state import Event, State
from fudge_rules.engine.text import fold
from fudge_rules.systems.four_by_five.designs import (
    EFFECT_OPTIONS,
    FACTOR_OPTIONS,
    SKILL,
    Design,
    Given,
    as_options,
    check_effect,
    checked_ease,
    ease_of,
    redesigned,
)
from fudge_rules.systems.four_by_five.worked_spells import WORKED_SPELLS

rules = Rules("table")


@dataclass(frozen=True)
class Page:
    name: str
    design: Design


@rules.slice("spellbook")
@dataclass(frozen=True)
class OwnSpells:
    pages: tuple[Page, ...] = ()


@rules.event("spell-written")
@dataclass(frozen=True)
class SpellWritten(Event):
    name: str
    # None tears the page out.
    design: Design | None

    def evolve(self, state: State) -> State:
        others = tuple(page for page in state[OwnSpells].pages if fold(page.name) != fold(self.name))
        return state.put(OwnSpells((*others, Page(self.name, self.design)) if self.design else others))


def _level(name: str) -> int | None:
    rung, _, beyond = name.partition("+")
    return STANDARD_NAMES.index(rung) + TERRIBLE + int(beyond or 0) if name else None


@cache
def _worked() -> tuple[Page, ...]:
    pages = []
    for row in WORKED_SPELLS.splitlines():
        name, action, realm, power, reach, area, duration, flags, effect = row.split(",")
        design = Design(
            action,
            realm,
            _level(power) or 0,
            _level(reach),
            _level(area),
            _level(duration),
            subtle="subtle" in flags,
            reversed="reversed" in flags,
            effect="damage"
            if effect == "damage"
            else "scale"
            if effect == "scale"
            else "trait"
            if effect
            else "",
            trait="" if effect in ("damage", "scale") else effect,
        )
        pages.append(Page(name, design))
    return tuple(pages)


def pages(game: Game) -> list[Page]:
    """One of the GM's own takes the place of a worked spell of the same name."""
    return list({fold(page.name): page for page in (*_worked(), *game[OwnSpells].pages)}.values())


def _pages(scope: Scope) -> Iterator[Choice[Page]]:
    return (Choice(page.name, page, page.design.skill) for page in pages(scope.game))


PAGE = Named("SPELL", "a spell in the spellbook", _pages)


def _entry(game: Game, page: Page) -> str:
    ease = ease_of(game, page.design)
    return f"{page.name}: {page.design.skill}, {level_name(game, ease.level)}, {ease.mana} mana"


@rules.verb(
    "spell",
    Arg("name", NEW_NAME),
    ":",
    *SKILL,
    options=(*FACTOR_OPTIONS, *EFFECT_OPTIONS),
    examples=["spell Fire Dart: Control Energy power=Good range=Fair damage aimed=Fair"],
)
def write_spell(play: Play, name: str, action: str, realm: str, **given: Unpack[Given]) -> None:
    """Write a spell into the spellbook, so that `weave NAME SPELL` casts it."""
    design = redesigned(play, Design(action, realm), given)
    check_effect(design)
    ease = checked_ease(play, design)
    play.say(f"In the spellbook: {_entry(play, Page(name, design))}")
    play.say(as_options(play, design), "detail")
    play.emit(SpellWritten(name, design))
    play.report(ease=ease.level, mana=ease.mana, surcharge=ease.surcharge)


@rules.verb("unspell", Arg("page", PAGE), examples=["unspell Fire Dart"])
def tear_out(play: Play, page: Page) -> None:
    """Take one of your own spells out of the spellbook."""
    if page not in play[OwnSpells].pages:
        raise NotAllowed(
            f"{page.name} is one of the worked spells, which stay. “spell {page.name}: …” replaces it."
        )
    play.say(f"{page.name} is out of the spellbook")
    play.emit(SpellWritten(page.name, None))


@rules.verb("spellbook", Maybe(Arg("text", TEXT)), examples=["spellbook", "spellbook fireball"], plain=True)
def read_spellbook(play: Play, text: str = "") -> None:
    """List the spellbook, or the spells whose name, skill or ease holds some text."""
    found = [page for page in pages(play) if fold(text) in fold(_entry(play, page))]
    if not found:
        raise NotAllowed(f"No spell in the book mentions “{text}”. “spellbook” alone lists them all.")
    for page in found:
        play.say(_entry(play, page))
        play.say(as_options(play, page.design), "detail")
    play.report(spells=[page.name for page in found])
