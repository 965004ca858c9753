"""The spellbook: the worked spells, and the GM's own."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, partial

from fudge_rules.core.levels import level_name
from fudge_rules.core.outcomes.catalog import CAUSES, Cause, OutcomesSet, OwnOutcomes
from fudge_rules.core.outcomes.working import in_words
from fudge_rules.core.sheets.roster import NEW_NAME
from fudge_rules.core.sheets.secret_definitions import CoinedInSecret, Defined
from fudge_rules.core.sheets.shelves import DEFINABLE, Definable
from fudge_rules.core.view import MADE_TOPICS, Topic
from fudge_rules.engine.fields import declare_verb
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Maybe
from fudge_rules.engine.kinds import TEXT, Choice, Named, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.state import State
from fudge_rules.engine.text import fold
from fudge_rules.systems.four_by_five.designs import (
    ACTIONS,
    REALMS,
    SKILL,
    Design,
    Given,
    as_typed,
    check_effect,
    redesigned,
)
from fudge_rules.systems.four_by_five.ease import checked_ease, ease_of, report_ease
from fudge_rules.systems.four_by_five.effects import all_outcomes
from fudge_rules.systems.four_by_five.worked_spells import worked_spells

# Writing in the book is upkeep rather than play, and so stays out of a recap.
rules = Rules("table")


@record
class SpellbookPage:
    name: str
    design: Design
    about: str = ""


@rules.slice("spellbook")
@record
class OwnSpells:
    pages: tuple[SpellbookPage, ...] = ()


@rules.event("spell-written")
@record
class SpellWritten(Defined):
    name: str
    # None deletes the spell.
    design: Design | None
    secret: bool = False

    def evolve(self, state: State) -> State:
        others = tuple(page for page in state[OwnSpells].pages if fold(page.name) != fold(self.name))
        if self.design:
            old = [fold(page.name) for page in (*_worked(), *state[OwnSpells].pages)]
            if fold(self.name) in old and self.name not in state[CoinedInSecret].names:
                state = self.reworking(state, self.name)
            state = self.coining(state, (each.name for each in self.design.does), own=self.name, old=old)
        return state.put(
            OwnSpells((*others, SpellbookPage(self.name, self.design)) if self.design else others)
        )


@cache
def _worked() -> tuple[SpellbookPage, ...]:
    return tuple(SpellbookPage(*spell) for spell in worked_spells())


def _as_written(game: Game) -> Iterable[SpellbookPage]:
    """One of the GM's own takes the place of a worked spell of the same name."""
    if not (own := game[OwnSpells].pages):
        return _worked()
    return {fold(page.name): page for page in (*_worked(), *own)}.values()


def pages(game: Game) -> list[SpellbookPage]:
    """With the outcomes that the GM has given them."""
    given = game[OwnOutcomes].by_name

    def changed(page: SpellbookPage) -> SpellbookPage:
        return replace(page, design=replace(page.design, effect="", trait="", does=given[fold(page.name)]))

    return [changed(page) if given and fold(page.name) in given else page for page in _as_written(game)]


@rules.hook(CAUSES)
def _causes(game: Game) -> Iterator[Cause]:
    return (
        Cause(page.name, "Four by Five spell", all_outcomes(game, page.design)) for page in _as_written(game)
    )


def _pages(scope: Scope) -> Iterator[Choice[SpellbookPage]]:
    return (Choice(page.name, page, page.about or page.design.skill) for page in pages(scope.game))


PAGE = Named("SPELL", "a spell in the spellbook", _pages)


def _entry(game: Game, page: SpellbookPage) -> str:
    ease = ease_of(game, page.design)
    return f"{page.name}: {page.design.skill}, {level_name(game, ease.level)}, {ease.mana} mana"


def outcomes_in_words(game: Game, design: Design) -> str:
    words = in_words(game, all_outcomes(game, design))
    changes_a_spirit = design.realm == "Spirit" and design.effect in ("trait", "scale")
    return f"{words}, or one less on a spirit" if changes_a_spirit else words


def _described(game: Game, page: SpellbookPage) -> Iterator[str]:
    outcomes = outcomes_in_words(game, page.design)
    yield from filter(None, (page.about, outcomes and f"Outcomes: {outcomes}", as_typed(game, page.design)))


def _help(page: SpellbookPage, game: Game) -> Iterator[str]:
    yield _entry(game, page)
    yield from _described(game, page)


@rules.hook(MADE_TOPICS)
def _topics(game: Game) -> Iterator[Topic]:
    for page in pages(game):
        yield Topic(page.name, page.about or "A Four by Five spell of your own", partial(_help, page))


@declare_verb(
    rules,
    "spell",
    Arg("name", NEW_NAME),
    ":",
    *SKILL,
    Given,
    examples=["spell Fire Dart: Control Energy power=Good range=Fair damage aimed=Fair"],
)
def write_spell(play: Play, name: str, action: str, realm: str, line: Given) -> None:
    """Write a spell into the spellbook, so that `weave NAME SPELL` casts it."""
    if fold(name) in (fold(f"{action} {realm}") for action in ACTIONS for realm in REALMS):
        raise NotAllowed(
            f"“{name}” is a skill, and “weave” could not tell the two apart. Choose another name."
        )
    design = redesigned(play, Design(action=action, realm=realm), line)
    check_effect(play, design)
    ease = checked_ease(play, design)
    play.say(f"In the spellbook: {_entry(play, SpellbookPage(name, design))}")
    play.say(as_typed(play, design), "detail")
    play.emit(SpellWritten(name, design))
    if fold(name) in play[OwnOutcomes].by_name:
        play.emit(OutcomesSet(name, None))
    report_ease(play, ease)


@rules.verb("unspell", Arg("page", PAGE), examples=["unspell Fire Dart"])
def tear_out(play: Play, page: SpellbookPage) -> None:
    """Take one of your own spells out of the spellbook."""
    if all(own.name != page.name for own in play[OwnSpells].pages):
        raise NotAllowed(
            f"{page.name} is one of the worked spells, which stay. “spell {page.name}: …” replaces it."
        )
    play.say(f"{page.name} is out of the spellbook", players="")
    play.emit(SpellWritten(page.name, None))


@rules.verb("spellbook", Maybe(Arg("text", TEXT)), examples=["spellbook", "spellbook fireball"], plain=True)
def read_spellbook(play: Play, text: str = "") -> None:
    """List the spellbook, or the spells whose name, skill or ease holds some text."""
    found = [page for page in pages(play) if fold(text) in fold(_entry(play, page))]
    if not found:
        raise NotAllowed(f"No spell in the book mentions “{text}”. “spellbook” alone lists them all.")
    for page in found:
        play.say(_entry(play, page))
        for line in _described(play, page):
            play.say(line, "detail")
    play.report(spells=[page.name for page in found])


rules.add(DEFINABLE, Definable("spell", lambda game: (page.name for page in game[OwnSpells].pages)))
