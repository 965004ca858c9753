"""Objective character creation: `cost` adds up a sheet, in skill levels."""

from collections.abc import Callable, Iterable, Iterator
from math import ceil
from typing import Any

from fudge_rules.core.characters import SCALE, Character, Trait
from fudge_rules.core.levels import GREAT, POOR, SUPERB, level_name
from fudge_rules.core.naming import NAME
from fudge_rules.core.traits import ATTRIBUTE, VERY_HARD, difficulty_of, is_attribute
from fudge_rules.core.view import DETAILS, TOPICS, Detail, Topic
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg
from fudge_rules.engine.kinds import AMOUNT, Choice, Kind, Reading, Scope, one_of, pick
from fudge_rules.engine.manifest import HouseRule, Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.rulebook import Hook
from fudge_rules.engine.text import MINUS, fold, plural, signed
from fudge_rules.engine.words import Phrase

rules = Rules("experience")

# What each is worth in skill levels.
ATTRIBUTE_LEVEL, GIFT, FAULT, SUPERNORMAL_POWER, SCALE_STEP = 3, 6, -6, 12, 9


@record
class Price:
    """Something that a supplement charges for, in skill levels."""

    name: str
    levels: int


PRICES: Hook[Callable[[Game, Character], Iterable[Price]]] = Hook()
# Each gives what a character lacks for their art, to finish the sentence "Bob …".
LACKS: Hook[Callable[[Game, Character], Iterable[str]]] = Hook()
# The skills that a supplement calls very hard. A sheet may say otherwise.
VERY_HARD_SKILLS: Hook[str] = Hook()


class _HalfOrNumber(Kind[int | str]):
    label = "half|N"
    noun = "“half” or a number"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[int | str] | None:
        if number := AMOUNT.read(phrase, scope):
            return Reading(number.value)
        return pick(phrase, self.choices(scope))

    def write(self, value: int | str, scope: Scope) -> str:
        return str(value)

    def choices(self, scope: Scope) -> Iterable[Choice[int | str]]:
        return [Choice("half", "half")]


CREATION = rules.house_rule(
    "creation",
    one_of("subjective|objective", "subjective", "objective"),
    "subjective",
    "Whether the party’s sheets show what they cost",
)
FREE_ATTRIBUTES = rules.house_rule(
    "free-attributes", _HalfOrNumber(), "half", "Free attribute levels; half is one for each two attributes"
)
FREE_SKILLS = rules.house_rule("free-skills", AMOUNT, 30, "Free skill levels for a new character")
FREE_GIFTS = rules.house_rule("free-gifts", AMOUNT, 2, "Free gifts for a new character")
MOST_SUPERB = rules.house_rule("most-superb", AMOUNT, 1, "The most Superb skills for a new character")
MOST_GREAT = rules.house_rule("most-great", AMOUNT, 4, "The most Great skills for a new character")
# Changing any of these puts the cost on the party's sheets.
_BUDGET: tuple[HouseRule[Any], ...] = (CREATION, FREE_ATTRIBUTES, FREE_SKILLS, FREE_GIFTS)


@record
class Charge:
    """One line of the bill."""

    label: str
    # Each thing, with its own count: "Sword 4".
    parts: tuple[str, ...]
    count: int
    # The skill levels that each is worth.
    worth: int = 1
    free: int = 0

    @property
    def left(self) -> int:
        return (self.free - self.count) * self.worth

    def __str__(self) -> str:
        free = f", {self.free} free" if self.free else ""
        each = f", at {_number(self.worth)} each" if self.worth != 1 else ""
        count = f": {_number(self.count)}" if free or each or self.parts else ""
        return f"{signed(self.left)} {self.label}{count}{free}{each}"


@record
class Bill:
    attributes: Charge
    skills: Charge
    others: tuple[Charge, ...]
    warnings: tuple[str, ...]

    @property
    def charges(self) -> list[Charge]:
        every = (self.attributes, self.skills, *self.others)
        return [charge for charge in every if charge.count or charge.free]

    @property
    def balance(self) -> int:
        return sum(charge.left for charge in self.charges)

    @property
    def verdict(self) -> str:
        if not self.balance:
            return "balanced"
        return f"{plural(abs(self.balance), 'skill level')} {'left to spend' if self.balance > 0 else 'over'}"


def _number(number: int) -> str:
    return str(number).replace("-", MINUS)


def _levels(label: str, costs: dict[str, int], worth: int, free: int) -> Charge:
    parts = tuple(f"{name} {_number(cost)}" for name, cost in costs.items())
    return Charge(label, parts, sum(costs.values()), worth, free)


def _features(who: Character, sort: str, worth: int, free: int = 0) -> Charge:
    names = tuple(who.features_of(sort))
    return Charge(f"{sort.title()}s", names, len(names), worth, free)


def _skill_levels(game: Game, who: Character, skill: Trait) -> int:
    difficulty = difficulty_of(game, who, skill.name)
    if difficulty is None:
        difficulty = VERY_HARD if fold(skill.name) in map(fold, game.offered(VERY_HARD_SKILLS)) else 0
    return skill.level - POOR + difficulty


def _too_good(game: Game, skills: list[Trait]) -> Iterator[str]:
    for level, most in ((SUPERB, game.rule(MOST_SUPERB)), (GREAT, game.rule(MOST_GREAT))):
        names = [skill.name for skill in skills if min(skill.level, SUPERB) == level]
        if len(names) > most:
            count = plural(len(names), f"{level_name(game, level)} skill")
            yield f"has {count}, and the limit is {most}: {', '.join(names)}"


def bill_for(game: Game, who: Character) -> Bill:
    skills = [trait for trait in who.traits if not is_attribute(game, who, trait.name)]
    attributes = {trait.name: trait.level for trait in who.traits if trait not in skills}
    attributes |= {name: 0 for name in who.features_of(ATTRIBUTE) if not who.trait(name)}
    allowed = game.rule(FREE_ATTRIBUTES)
    free = allowed if isinstance(allowed, int) else ceil(len(attributes) / 2)
    skill_levels = {skill.name: _skill_levels(game, who, skill) for skill in skills}
    prices = (price for prices_of in game.offered(PRICES) for price in prices_of(game, who))
    return Bill(
        _levels("Attribute levels", attributes, ATTRIBUTE_LEVEL, free),
        _levels("Skill levels", skill_levels, 1, game.rule(FREE_SKILLS)),
        (
            _features(who, "gift", GIFT, game.rule(FREE_GIFTS)),
            _features(who, "power", SUPERNORMAL_POWER),
            _features(who, "fault", FAULT),
            Charge("Scale", (), SCALE.of(who), SCALE_STEP),
            *(Charge(price.name, (), price.levels) for price in prices),
        ),
        (*_too_good(game, skills), *(lack for lacks in game.offered(LACKS) for lack in lacks(game, who))),
    )


@rules.verb("cost", Arg("who", NAME), examples=["cost Kara"], plain=True)
def cost(play: Play, who: Character) -> None:
    """Add up a sheet by objective character creation, and say what is left to spend, in skill levels.

    It also warns of too many high skills, and of what a shaman, mage or shifter lacks for their art.
    """
    bill = bill_for(play, who)
    play.say(f"{who}: {bill.verdict}", "bad" if bill.balance < 0 else "heading")
    for charge in bill.charges:
        play.say(str(charge))
        if charge.parts:
            play.say(", ".join(charge.parts), "detail")
    warnings = [f"{who} {warning}" for warning in bill.warnings]
    for warning in warnings:
        play.say(warning, "warn")
    play.report(
        attribute_levels=bill.attributes.count,
        skill_levels=bill.skills.count,
        balance=bill.balance,
        warnings=warnings,
    )


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    in_use = any(game.rule(rule) != rule.default for rule in _BUDGET)
    if in_use and who.kind == "pc":
        bill = bill_for(game, who)
        yield Detail("Cost", "; ".join((bill.verdict, *bill.warnings)), {"balance": bill.balance})


def _prices(game: Game) -> Iterator[str]:
    yield "An attribute costs its level, with Fair 0. A skill costs its level + 2, so Fair is 2."
    yield "An easy skill costs 1 less, a hard one 1 more, and a very hard one 2 more."
    yield "Untrained, an attribute is Fair, an easy skill Mediocre, and a hard one Terrible."
    yield (
        f"In skill levels: an attribute level {ATTRIBUTE_LEVEL}, a gift {GIFT}, a fault {signed(FAULT)}, "
        f"a power {SUPERNORMAL_POWER}, a step of Scale {SCALE_STEP}."
    )
    attributes = game.rule(FREE_ATTRIBUTES)
    levels = "half as many levels as attributes" if attributes == "half" else f"{attributes} attribute levels"
    yield f"Free: {levels}, {game.rule(FREE_SKILLS)} skill levels, {plural(game.rule(FREE_GIFTS), 'gift')}."
    yield "“cost NAME” adds up a sheet."


rules.add(TOPICS, Topic("character creation", "What a new character may buy, and the prices", _prices))
