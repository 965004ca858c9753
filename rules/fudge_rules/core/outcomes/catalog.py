"""What each spell, power and gift does, by its name: as it ships, or as the GM has set it."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from fudge_rules.core.characters import Character, Roster
from fudge_rules.core.effects import INNATE, Effect, Outcome
from fudge_rules.core.outcomes.forms import ENDINGS
from fudge_rules.core.outcomes.syntax import NOTHING, OUTCOMES
from fudge_rules.core.outcomes.working import OUTCOME_KINDS, in_words, kind_of
from fudge_rules.core.sheets.secret_definitions import Defined
from fudge_rules.core.traits import TERMS
from fudge_rules.core.view import DETAILS, TOPICS, Detail, Topic
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg
from fudge_rules.engine.kinds import Choice, Name, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.rulebook import Hook
from fudge_rules.engine.state import State
from fudge_rules.engine.text import closest, fold, listed
from fudge_rules.engine.words import typable

rules = Rules("table")

_FEATURES = ("gift", "fault", "power")


@record
class Cause:
    """Something that has outcomes, or can be given them."""

    name: str
    # As the GM reads it: "Four by Five spell", "totem power".
    sort: str
    outcomes: tuple[Outcome, ...] = ()


# Each lists a system's spells or powers, with the outcomes that they ship with.
CAUSES: Hook[Callable[[Game], Iterable[Cause]]] = Hook()
# Each gives the outcomes that a gift, fault or power on a sheet ships with, by its name.
GIFT_OUTCOMES: Hook[Callable[[Game, str], tuple[Outcome, ...]]] = Hook()


@rules.slice("outcomes")
@record
class OwnOutcomes:
    given: tuple[tuple[str, tuple[Outcome, ...]], ...] = ()

    @cached_property
    def by_name(self) -> dict[str, tuple[Outcome, ...]]:
        return {fold(name): outcomes for name, outcomes in self.given}


@rules.event("outcomes-set")
@record
class OutcomesSet(Defined):
    name: str
    # None goes back to those that it ships with.
    outcomes: tuple[Outcome, ...] | None
    secret: bool = False

    def evolve(self, state: State) -> State:
        others = tuple(pair for pair in state[OwnOutcomes].given if fold(pair[0]) != fold(self.name))
        new = () if self.outcomes is None else ((self.name, self.outcomes),)
        state = self.coining(state, (outcome.name for outcome in self.outcomes or ()))
        return self.reworking(state, self.name).put(OwnOutcomes((*others, *new)))


def outcomes_of(game: Game, name: str, usual: tuple[Outcome, ...] = ()) -> tuple[Outcome, ...]:
    """The GM's outcomes for this name, or else the usual ones."""
    return game[OwnOutcomes].by_name.get(fold(name), usual)


def _gift_outcomes(game: Game, name: str) -> tuple[Outcome, ...]:
    return outcomes_of(
        game, name, tuple(each for of in game.offered(GIFT_OUTCOMES) for each in of(game, name))
    )


def _gifts(game: Game, who: Character) -> Iterator[Cause]:
    """Those that are always at work. A power that a system knows has to be used."""
    for feature in who.features:
        if feature.sort in _FEATURES and (outcomes := _gift_outcomes(game, feature.name)):
            terms = (term for term in game.added(TERMS) if fold(term.name) == fold(feature.name))
            if feature.sort != "power" or not any(terms):
                yield Cause(feature.name, feature.sort, outcomes)


@rules.hook(INNATE)
def _of_gifts(game: Game, who: Character) -> Iterator[Effect]:
    if not (who.features and (game[OwnOutcomes].given or game.added(GIFT_OUTCOMES))):
        return
    for gift in _gifts(game, who):
        for outcome in gift.outcomes:
            kind = kind_of(game, outcome)
            if kind.lasts and not outcome.once and kind in game.offered(OUTCOME_KINDS):
                yield kind.shape(game, who, Effect(gift.name, who.id, outcome=outcome, caster=who.id))


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    gifts = (f"{gift.name}: {in_words(game, gift.outcomes)}" for gift in _gifts(game, who))
    yield Detail("Always", "; ".join(gifts))


def _causes(game: Game) -> Iterator[Cause]:
    for causes in game.offered(CAUSES):
        yield from causes(game)
    for who in game[Roster].characters:
        for feature in who.features:
            if feature.sort in _FEATURES:
                yield Cause(feature.name, feature.sort, _gift_outcomes(game, feature.name))


def _known(scope: Scope) -> Iterable[Choice[str]]:
    own = (Cause(name, "your own") for name, _ in scope.game[OwnOutcomes].given)
    return {fold(c.name): Choice(c.name, c.name, c.sort) for c in (*own, *_causes(scope.game))}.values()


_CAUSE = Arg("name", Name(known=_known))


def _called(game: Game, name: str) -> list[Cause]:
    return [cause for cause in _causes(game) if fold(cause.name) == fold(name)]


def _tell(play: Play, name: str) -> None:
    causes = _called(play, name)
    outcomes = outcomes_of(play, name, causes[0].outcomes if causes else ())
    sorts = f" ({listed(dict.fromkeys(cause.sort for cause in causes))})" if causes else ""
    play.say(f"{name}{sorts}: {in_words(play, outcomes) or 'left to the story'}", players="")
    play.report(outcomes=[in_words(play, [outcome]) for outcome in outcomes])


def _unknown(game: Game, name: str) -> str:
    near = closest(name, (choice.name for choice in _known(Scope(game)) if fold(choice.name) != fold(name)))
    return f"No spell, power or gift is called {name}" + (f" (there is {near})" if near else "")


@rules.verb("outcomes", _CAUSE, ":", "default", examples=["outcomes Stumble: default"])
def reset_outcomes(play: Play, name: str) -> None:
    """Go back to the outcomes that a spell, power or gift ships with."""
    if fold(name) not in play[OwnOutcomes].by_name:
        raise NotAllowed(f"You have not changed {name}. “outcomes” lists what you have.")
    play.emit(OutcomesSet(name, None))
    _tell(play, name)


@rules.verb(
    "outcomes",
    _CAUSE,
    ":",
    Arg("outcomes", OUTCOMES),
    examples=["outcomes Stumble: -3 to movement, -1 to defend", "outcomes Iron Skin: +2 to armour"],
)
def set_outcomes(play: Play, name: str, outcomes: tuple[Outcome, ...]) -> None:
    """Say what a spell, magic skill, totem power, psi power or gift does, in place of what it did.

    A gift's or fault's outcomes are always at work. Spells that are running stay as they were cast.
    `nothing` leaves it to the story, and `help outcome kinds` lists what can be said.
    """
    play.emit(OutcomesSet(name, outcomes))
    _tell(play, name)
    causes = _called(play, name)
    if not causes:
        play.say(f"{_unknown(play, name)}. This will apply to one that is", "warn")
    elif all(cause.sort in _FEATURES for cause in causes):
        passing = in_words(play, (each for each in outcomes if each.once or not kind_of(play, each).lasts))
        if passing:
            play.say(f"A sheet’s {name} is never cast, so it leaves out: {passing}", "warn")


@rules.verb("outcomes", _CAUSE, examples=["outcomes Stumble"], plain=True)
def show_outcomes(play: Play, name: str) -> None:
    """Show what a spell, power or gift does."""
    if not _called(play, name) and fold(name) not in play[OwnOutcomes].by_name:
        raise NotAllowed(f"{_unknown(play, name)}. To give it outcomes, say “outcomes {typable(name)}: …”.")
    _tell(play, name)


@rules.verb("outcomes", examples=["outcomes"], plain=True)
def list_outcomes(play: Play) -> None:
    """List the outcomes that you have given or changed."""
    given = play[OwnOutcomes].given
    for name, _ in given:
        _tell(play, name)
    if not given:
        play.say("You have changed none. “outcomes NAME: …” does, and “help outcome kinds” says how")
    play.report(outcomes={name: [in_words(play, [each]) for each in outcomes] for name, outcomes in given})


def _kinds(game: Game) -> Iterator[str]:
    yield f"Outcomes go in a list with commas, after “outcomes NAME:” or “does=”. “{NOTHING}” is none."
    yield from (f"{kind.forms[0]}: {kind.help}" for kind in game.offered(OUTCOME_KINDS))
    yield f"… {ENDINGS['on_caster']}: It falls on the caster, whoever the target is"
    yield f"… {ENDINGS['once']}: A modifier is used up by the first roll or blow"
    yield f"… {ENDINGS['until_ended']}: It outlives the spell, until “end” takes it off"


rules.add(TOPICS, Topic("outcome kinds", "What a spell, power or gift can be said to do", _kinds))
