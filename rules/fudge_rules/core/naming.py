"""Arguments that name characters and their traits."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from fudge_rules.core.characters import Character, Roster, character
from fudge_rules.core.traits import TERMS, aptitude, attribute_names
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import EXACT, Choice, Kind, Offer, Reading, Scope, new_name, offers, pick
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed, NotAllowed
from fudge_rules.engine.text import closest, fold, shortened
from fudge_rules.engine.words import Phrase, quoted

_KIND_NAMES = {"pc": "party", "npc": "foe", "spirit": "spirit"}


def _choice(who: Character) -> Choice[Character]:
    return Choice(who.name, who, _KIND_NAMES[who.kind] + (", away" if who.away else ""))


@record
class Someone(Kind[Character]):
    label: str = "NAME"
    noun: str = "anyone at the table"
    fits: Callable[[Game, Character], bool] = lambda game, who: True

    def read(self, phrase: Phrase, scope: Scope) -> Reading[Character] | None:
        wanted, everyone = fold(phrase.text), scope.game[Roster].by_name
        named = everyone.get(wanted)
        if named and not self.fits(scope.game, named):
            raise Malformed(f"{named} is not {self.noun}.", span=phrase.span)
        if named:
            return Reading(named)
        begun = (who for name, who in everyone.items() if name.startswith(wanted))
        return pick(phrase, (_choice(who) for who in begun if self.fits(scope.game, who)))

    def write(self, value: Character, scope: Scope) -> str:
        return scope.spell(value.name)

    def choices(self, scope: Scope) -> Iterable[Choice[Character]]:
        return (_choice(who) for who in scope.game[Roster].characters if self.fits(scope.game, who))


NAME = Someone()


@record
class Who:
    """Several characters, and the names, groups and patterns that stood for them."""

    members: tuple[Character, ...]
    parts: tuple[Character | str, ...]

    def __iter__(self) -> Iterator[Character]:
        return iter(self.members)

    def __len__(self) -> int:
        return len(self.members)


def groups(game: Game) -> dict[str, list[Character]]:
    roster = game[Roster]
    named = {group.name: [character(game, who) for who in group.members] for group in roster.groups}
    return {"party": roster.present("pc"), "foes": roster.present("npc"), **named}


@record
class Several(Kind[Who]):
    # Groups and patterns leave out those who are away, except for the verb that brings them back.
    with_away: bool = False
    label: str = "WHO"
    noun: str = NAME.noun
    reach = "list"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[Who] | None:
        members: dict[int, Character] = {}
        parts: list[Character | str] = []
        cost = EXACT
        for part in phrase.split():
            reading = self._read_part(part, scope) if part else None
            if reading is None:
                if part and parts:
                    raise self._stranger(part, scope)
                return None
            stands_for = self._members(reading.value, scope.game)
            if not stands_for:
                raise NotAllowed(
                    f"Nobody here is in “{part.text}”. Add someone with pc or npc, or bring them back.",
                    span=part.span,
                )
            members |= {who.id: who for who in stands_for}
            parts.append(reading.value)
            cost += reading.cost
        return Reading(Who(tuple(members.values()), tuple(parts)), cost)

    def _read_part(self, part: Phrase, scope: Scope) -> Reading[Any] | None:
        if named := scope.game[Roster].by_name.get(fold(part.text)):
            return Reading(named)
        if part.text.endswith("*") and not part.quoted:
            return Reading(part.text)
        for name in ("party", "foes", *(group.name for group in scope.game[Roster].groups)):
            if fold(name) == fold(part.text):
                return Reading(name)
        return NAME.read(part, scope)

    def _members(self, part: Character | str, game: Game) -> list[Character]:
        if isinstance(part, Character):
            return [part]
        everyone = game[Roster].characters
        if self.with_away and part in ("party", "foes"):
            return [who for who in everyone if who.kind == ("pc" if part == "party" else "npc")]
        members = groups(game).get(part)
        if members is None:
            members = [who for who in everyone if fold(who.name).startswith(fold(part[:-1]))]
        return [who for who in members if self.with_away or not who.away]

    def _stranger(self, part: Phrase, scope: Scope) -> Malformed:
        near = closest(part.text, (choice.name for choice in self.choices(scope)))
        fix = f"Did you mean {near}?" if near else "Check the name, or add them first."
        return Malformed(f"“{shortened(part.text)}” is not {self.noun}. {fix}", span=part.span)

    def write(self, value: Who, scope: Scope) -> str:
        return ", ".join(
            part if isinstance(part, str) and part.endswith("*") else scope.spell(str(part))
            for part in value.parts
        )

    def choices(self, scope: Scope) -> Iterable[Choice[Any]]:
        yield from NAME.choices(scope)
        for name, members in groups(scope.game).items():
            if members:
                yield Choice(name, name, shortened(", ".join(who.name for who in members)))

    def complete(self, start: int, line: str, scope: Scope) -> Iterable[Offer]:
        last = Phrase.of(line[start:]).split()[-1]
        return offers(self.choices(scope), start + last.span[0], line)


WHO = Several()


def named_in(scope: Scope, *arguments: str) -> list[Character]:
    """The characters in the first of these arguments that was given."""
    for argument in arguments:
        if value := scope.args.get(argument):
            return list(value) if isinstance(value, Who) else [value]
    return []


class TraitOf(Kind[str]):
    """A trait of those named in an earlier argument: on the sheet, a default, or a name in quotes."""

    noun = "a trait"

    def __init__(self, *owners: str, label: str = "TRAIT") -> None:
        self.owners = owners
        self.label = label

    def _on_sheets(self, scope: Scope) -> list[Choice[str]]:
        found: dict[str, Choice[str]] = {}
        for who in named_in(scope, *self.owners):
            powers = who.features_of("power") if who.kind == "spirit" else []
            for name in (*(trait.name for trait in who.traits), *powers):
                found.setdefault(fold(name), Choice(name, name))
        return list(found.values())

    def _defaults(self, scope: Scope, begun: str = "") -> list[Choice[str]]:
        game, owners = scope.game, named_in(scope, *self.owners)
        return [
            Choice(name, aptitude(game, owners[0], name).name if len(owners) == 1 else name, "attribute")
            for name in attribute_names(game)
            if fold(name).startswith(begun)
        ]

    def read(self, phrase: Phrase, scope: Scope) -> Reading[str] | None:
        wanted, on_sheets = fold(phrase.text), self._on_sheets(scope)
        for choice in on_sheets:
            if fold(choice.name) == wanted:
                return Reading(choice.value)
        defaults = self._defaults(scope, wanted)
        terms = (term for term in scope.game.offered(TERMS) if fold(term.name) == wanted)
        skills = [Choice(term.name, term.name) for term in terms if term.sort == "skill"]
        for choice in (*defaults, *skills):
            if fold(choice.name) == wanted:
                return Reading(choice.value)
        if cut := pick(phrase, on_sheets) or pick(phrase, defaults):
            return cut
        guess = new_name(phrase, scope.reserved)
        if guess and not phrase.quoted and (meant := _slip_for(wanted, on_sheets, scope.game)):
            start, end = phrase.span
            raise Malformed(
                f"“{phrase.text}” is not on the sheet. Did you mean {meant}? "
                f"To use it untrained, put it in quotes: {quoted(phrase.text)}.",
                span=phrase.span,
                fix=phrase.line[:start] + scope.spell(meant) + phrase.line[end:],
            )
        return guess and Reading(_as_others_spell(guess.value, scope.game), guess.cost)

    def write(self, value: str, scope: Scope) -> str:
        return scope.spell(value)

    def choices(self, scope: Scope) -> Iterable[Choice[str]]:
        on_sheets = self._on_sheets(scope)
        offered = {fold(choice.name) for choice in on_sheets}
        defaults = (c for c in self._defaults(scope) if c.name == c.value and fold(c.name) not in offered)
        return [*on_sheets, *defaults]


def _as_others_spell(name: str, game: Game) -> str:
    traits = (who.trait(name) for who in game[Roster].characters)
    return next((trait.name for trait in traits if trait), name)


def _slip_for(typed: str, on_sheets: list[Choice[str]], game: Game) -> str | None:
    names = [choice.name for choice in on_sheets]
    shuffled = (name for name in names if sorted(fold(name)) == sorted(typed))
    return closest(typed, names, 0.75) or next(shuffled, None) or closest(typed, attribute_names(game), 0.85)
