"""The totems and their powers."""

from collections.abc import Iterator
from functools import cache, partial

from fudge_rules.core.characters import Trait
from fudge_rules.core.effects import Outcome
from fudge_rules.core.levels import LADDER, STANDARD_NAMES, level_name
from fudge_rules.core.outcomes.catalog import CAUSES, Cause, outcomes_of
from fudge_rules.core.outcomes.working import in_words
from fudge_rules.core.sheets.features import KNOWN_TOTEMS, TOTEM_NAME
from fudge_rules.core.sheets.secret_definitions import Defined
from fudge_rules.core.sheets.sheet_items import TRAITS, TraitList, describe_items
from fudge_rules.core.sheets.shelves import DEFINABLE, Definable
from fudge_rules.core.view import MADE_TOPICS, Topic
from fudge_rules.engine.data import data_file
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg
from fudge_rules.engine.kinds import Choice
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.state import State
from fudge_rules.engine.text import fold

rules = Rules("table")


@record
class Totem:
    name: str
    # Each with its difficulty.
    powers: tuple[Trait, ...]


@cache
def _given_totems() -> tuple[Totem, ...]:
    levels = dict(zip(STANDARD_NAMES, LADDER, strict=True))
    return tuple(
        Totem(name, tuple(Trait(power, levels[level]) for level, powers in rungs.items() for power in powers))
        for name, rungs in data_file(__name__, "totems.toml")["totems"].items()
    )


def usual_outcomes(power: str) -> tuple[Outcome, ...]:
    """A power whose name ends in Form gives that form, which is the shape-shifters' kind of outcome."""
    shape, _, last = power.rpartition(" ")
    if shape and fold(last) == "form":
        return (Outcome("form", shape.lower()),)
    return tuple(Outcome(**each) for each in data_file(__name__, "totems.toml")["does"].get(fold(power), ()))


@rules.slice("totems")
@record
class OwnTotems:
    totems: tuple[Totem, ...] = ()


@rules.event("totem-defined")
@record
class TotemDefined(Defined):
    totem: Totem
    secret: bool = False

    def evolve(self, state: State) -> State:
        others = (each for each in state[OwnTotems].totems if fold(each.name) != fold(self.totem.name))
        old = (*_given_totems(), *state[OwnTotems].totems)
        known = {fold(power.name) for totem in old for power in totem.powers}
        # The event holds all its powers, but the line gave only those that are new.
        had = {power for totem in old if fold(totem.name) == fold(self.totem.name) for power in totem.powers}
        new = (each.name for each in self.totem.powers if each not in had)
        powers = (name for name in new if not (self.secret and fold(name) in known))
        state = self.coining(state, powers, own=self.totem.name, old=(each.name for each in old))
        return state.put(OwnTotems((*others, self.totem)))


def totems(game: Game) -> dict[str, Totem]:
    return {fold(totem.name): totem for totem in (*_given_totems(), *game[OwnTotems].totems)}


def powers_of(game: Game, name: str) -> tuple[Trait, ...]:
    totem = totems(game).get(fold(name))
    return totem.powers if totem else ()


@rules.verb(
    "totem",
    Arg("name", TOTEM_NAME),
    ":",
    Arg("items", TRAITS, "POWER LEVEL, …"),
    examples=["totem Bear: Thick hide Fair, Bear Form Great"],
)
def define_totem(play: Play, name: str, items: TraitList) -> None:
    """Define a totem by its powers and their difficulties, or add powers to one."""
    new = [item for item in items if isinstance(item, Trait)]
    if len(new) < len(items):
        raise Malformed("A totem holds only powers, each with its difficulty, as in “Bear Form Great”.")
    powers = {fold(power.name): power for power in (*powers_of(play, name), *new)}
    play.say(f"Totem {name}: {describe_items(play, items)}", players="")
    play.emit(TotemDefined(Totem(name, tuple(sorted(powers.values(), key=lambda power: power.level)))))


@rules.hook(CAUSES)
def _causes(game: Game) -> Iterator[Cause]:
    for totem in totems(game).values():
        yield from (Cause(power.name, "totem power", usual_outcomes(power.name)) for power in totem.powers)


@rules.hook(KNOWN_TOTEMS)
def _known(game: Game) -> Iterator[Choice[str]]:
    return (Choice(totem.name, totem.name, "totem") for totem in totems(game).values())


def _table(totem: Totem, game: Game) -> Iterator[str]:
    yield f"The powers of the {totem.name} totem, by difficulty:"
    for level in dict.fromkeys(power.level for power in totem.powers):
        yield f"{level_name(game, level):<10}{', '.join(p.name for p in totem.powers if p.level == level)}"
    for power in totem.powers:
        if outcomes := outcomes_of(game, power.name, usual_outcomes(power.name)):
            yield f"{power.name}: {in_words(game, outcomes)}"


@rules.hook(MADE_TOPICS)
def _topics(game: Game) -> Iterator[Topic]:
    for totem in totems(game).values():
        yield Topic(f"{totem.name} totem", "Its powers and their difficulties", partial(_table, totem))


rules.add(DEFINABLE, Definable("totem", lambda game: (totem.name for totem in game[OwnTotems].totems)))
