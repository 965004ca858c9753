"""Arguments that name characters."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from fudge_rules.core.characters import LEFT_AT, Character, Roster, character
from fudge_rules.core.loose_names import (
    bands,
    begun,
    called,
    having_word,
    is_numbered,
    names_in_range,
    nearest,
    unnumbered,
)
from fudge_rules.core.sides import STANDING_GROUPS, known_group_of, standing_groups
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import (
    EXACT,
    LOOSE,
    PREFIX,
    Choice,
    Json,
    Kind,
    Offer,
    Reading,
    Scope,
    may_be_loose,
    offers,
    only_one,
    pick,
)
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Ambiguous, Malformed, NotAllowed, Slip
from fudge_rules.engine.text import begins_words, closest, fold, listed, shortened
from fudge_rules.engine.words import (
    CONJUNCTIONS,
    PRONOUNS,
    SMALL_WORDS,
    VERSUS,
    Phrase,
    typable,
)

_KIND_NAMES = {"pc": "party", "npc": "foe", "spirit": "spirit"}
_BEFORE_A_NAME = frozenset(("the", "at", "on", "with", "to", "for"))
# Other words for the groups that every table has.
_GROUP_WORDS = {
    **dict.fromkeys(("all", "everyone", "everybody", "pcs", "players"), "party"),
    **dict.fromkeys(("enemies", "npcs"), "foes"),
}
_MOST_WORDS_IN_A_NAME = 6


def _choice(who: Character) -> Choice[Character]:
    return Choice(who.name, who, _KIND_NAMES[who.kind] + (", away" if who.away else ""))


@record
class Someone(Kind[Character]):
    label: str = "NAME"
    noun: str = "anyone at the table"
    fits: Callable[[Game, Character], bool] = lambda game, who: True
    small_words = _BEFORE_A_NAME

    def read(self, phrase: Phrase, scope: Scope) -> Reading[Character] | None:
        try:
            found = self.read_plainly(phrase, scope)
        except Ambiguous:
            if not scope.hurried:
                raise
            return self._read_loosely(phrase, scope, PREFIX)
        return found or (self._read_loosely(phrase, scope, LOOSE - len(phrase)) if scope.hurried else None)

    def _read_loosely(self, phrase: Phrase, scope: Scope, cost: int) -> Reading[Character] | None:
        game = scope.game
        if (cost != PREFIX and not may_be_loose(phrase)) or phrase.words[0] in PRONOUNS:
            return None
        found = [who for who in called(game, phrase.text) if self.fits(game, who)]
        if not _number_follows(phrase) or not any(map(is_numbered, found)):
            return only_one(phrase, list(map(_choice, nearest(game, found))), cost)
        return None

    def read_plainly(self, phrase: Phrase, scope: Scope) -> Reading[Character] | None:
        """By the whole name, or a unique prefix."""
        wanted, everyone = fold(phrase.text), scope.game[Roster].by_name
        named = everyone.get(wanted)
        if named and not self.fits(scope.game, named):
            raise Malformed(f"{named} is not {self.noun}.", span=phrase.span)
        if named:
            return Reading(named)
        if scope.hurried and wanted in SMALL_WORDS | PRONOUNS:
            return None
        found = begun(scope.game, wanted)
        # `eel` starts Eel Priest, but is as much the name of Giant Eel.
        found += having_word(scope.game, wanted) if found else ()
        return _cut_short(phrase, [who for who in found if self.fits(scope.game, who)])

    def write(self, value: Character, scope: Scope) -> str:
        return scope.spell(value.name)

    def store(self, value: Character, scope: Scope) -> Json:
        return value.id

    def restore(self, stored: Json, scope: Scope) -> Character:
        who = scope.game[Roster].by_id.get(scope.ids.get(stored, stored))
        if who is None:
            raise NotAllowed("It names someone who is not at the table.")
        if not self.fits(scope.game, who):
            raise NotAllowed(f"{who} is not {self.noun}.")
        return who

    def choices(self, scope: Scope) -> Iterable[Choice[Character]]:
        return (_choice(who) for who in scope.game[Roster].characters if self.fits(scope.game, who))


def _cut_short(phrase: Phrase, found: list[Character]) -> Reading[Character] | None:
    choices = list(map(_choice, found))
    first = pick(phrase, choices)
    typed = fold(phrase.text)
    rivals = [each for each in choices if not fold(each.name).startswith(typed)]
    return only_one(phrase, [_choice(first.value), *rivals], PREFIX) if first else None


def _number_follows(phrase: Phrase) -> bool:
    """Then `Gob` in `Gob 6` is the start of a name, even if nobody has that number."""
    return not phrase.text[-1:].isdigit() and bool(re.match(r"[0-9]+(-[0-9]+)?(?:$|[ ,:])", phrase.after))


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


def who_of(*characters: Character) -> Who:
    return Who(characters, characters)


def groups(game: Game) -> dict[str, list[Character]]:
    roster = game[Roster]
    named = {group.name: [character(game, who) for who in group.members] for group in roster.groups}
    return {**standing_groups(game), **named}


def _fitting(pattern: str, game: Game) -> list[Character]:
    return [who for who in game[Roster].characters if fold(who.name).startswith(fold(pattern[:-1]))]


_Parts = Reading[tuple[Character | str, ...]]


@record
class Several(Kind[Who]):
    # Groups and patterns leave out those who are away, except for the verb that brings them back.
    with_away: bool = False
    label: str = "WHO"
    noun: str = NAME.noun
    reach = "list"
    small_words = _BEFORE_A_NAME

    def read(self, phrase: Phrase, scope: Scope) -> Reading[Who] | None:
        members: dict[int, Character] = {}
        parts: list[Character | str] = []
        cost = EXACT
        for part in phrase.split():
            reading = self._read_part(part, scope, parts[-1] if parts else "") if part else None
            if reading is None:
                if part and parts:
                    raise self._stranger(part, scope)
                return None
            stands_for = [who for each in reading.value for who in self.members(each, scope.game)]
            if not stands_for:
                raise NotAllowed(
                    f"Nobody here is in “{part.text}”. Add someone with pc or npc, or bring them back.",
                    span=part.span,
                )
            members |= {who.id: who for who in stands_for}
            parts += reading.value
            cost += reading.cost
        return Reading(Who(tuple(members.values()), tuple(parts)), cost)

    def _read_part(self, part: Phrase, scope: Scope, last: Character | str) -> _Parts | None:
        """What stands between two commas."""
        if not scope.hurried:
            plain = self._read_plainly(part, scope)
            return plain and Reading((plain.value,), plain.cost)
        if part.text.isdigit() and isinstance(last, Character) and is_numbered(last):
            # `Gob 1, 5`
            another = scope.game[Roster].by_name.get(fold(f"{unnumbered(last.name)} {part.text}"))
            return Reading((another,), LOOSE) if another else None
        return self._read_one(part, scope) or self._read_run(part, scope) or self._read_all_but(part, scope)

    def _read_all_but(self, part: Phrase, scope: Scope) -> _Parts | None:
        """`everyone but Tam`"""
        sides = part.split({"but", "except"})
        if len(sides) != 2 or not all(sides):
            return None
        every, left_out = (self.read(side, scope) for side in sides)
        if not (every and left_out and set(left_out.value) < set(every.value)):
            return None
        return Reading(tuple(who for who in every.value if who not in left_out.value.members), LOOSE)

    def _read_loosely(self, part: Phrase, scope: Scope) -> _Parts | None:
        typed, cost = fold(part.text), LOOSE - len(part)
        if typed in _GROUP_WORDS:
            return Reading((_GROUP_WORDS[typed],), cost)
        if not may_be_loose(part):
            return None
        if names := names_in_range(typed):
            each = [nearest(scope.game, called(scope.game, name)) for name in names]
            members = tuple(who for found in each for who in found)
            if each[0] and each[-1] and len({unnumbered(who.name) for who in members}) == 1:
                return Reading(members, cost)
            return None
        if found := bands(scope.game, typed):
            bare = any(f" {typed} " in f" {name} " for name in found)
            if bare and _number_follows(part):
                return None
            # `wolf` is as much the Dire Wolf as Marsh Wolf 1 and 2, unless it is all of their name.
            others = [who for who in called(scope.game, typed) if not is_numbered(who) and typed not in found]
            near = nearest(scope.game, [*(who for band in found.values() for who in band), *others])
            choices = [
                self._band(band, scope.game) for band in found.values() if any(who in near for who in band)
            ]
            choices += (Choice(who.name, (who,)) for who in others if who in near)
            return only_one(part, choices, cost)
        groups_begun = [
            Choice(g.name, (g.name,)) for g in scope.game[Roster].groups if begins_words(typed, g.name)
        ]
        one = NAME.read(part, scope)
        return Reading((one.value,), one.cost) if one else only_one(part, groups_begun, cost)

    def _band(self, band: list[Character], game: Game) -> Choice[tuple[Character | str, ...]]:
        """As a pattern, unless that would take in someone else."""
        pattern = f"{unnumbered(band[0].name)}*"
        members = [who for who in band if self.with_away or not who.away]
        exact = pattern == typable(pattern) and self.members(pattern, game) == members
        return Choice(pattern, (pattern,) if exact else tuple(members))

    def _read_run(self, part: Phrase, scope: Scope) -> _Parts | None:
        """Names with `and` between them. Where they end the line, a space or `vs` will do as well."""
        ends_line = not part.after or bool(re.match(r"\w+ ?=", part.after))
        between = CONJUNCTIONS | (VERSUS if ends_line and "vs" not in scope.reserved else set())
        for size in range(min(len(part) - 1, _MOST_WORDS_IN_A_NAME), 0, -1):
            joined = part.words[size] in between
            if not joined and (not ends_line or part.words[size].isdigit() or part.words[0] == "all"):
                continue
            if first := self._read_one(part[:size], scope):
                rest = part[size + joined :]
                others = self._read_part(rest, scope, first.value[-1]) if rest else None
                # A form that has a place for `vs` is the likelier reading.
                cost = first.cost + (0 if part.words[size] in CONJUNCTIONS else LOOSE)
                return others and Reading((*first.value, *others.value), cost + others.cost)
        return None

    def _read_one(self, part: Phrase, scope: Scope) -> _Parts | None:
        with suppress(Ambiguous):
            if plain := self._read_plainly(part, scope):
                return Reading((plain.value,), plain.cost)
        return self._read_loosely(part, scope)

    def _read_plainly(self, part: Phrase, scope: Scope) -> Reading[Any] | None:
        if named := scope.game[Roster].by_name.get(fold(part.text)):
            return Reading(named)
        if part.text.endswith("*") and not part.quoted:
            return Reading(part.text)
        for name in (*STANDING_GROUPS, *(group.name for group in scope.game[Roster].groups)):
            if fold(name) == fold(part.text):
                return Reading(name)
        return NAME.read_plainly(part, scope)

    def members(self, part: Character | str, game: Game) -> list[Character]:
        if isinstance(part, Character):
            return [part]
        everyone = game[Roster].characters
        if self.with_away and part in ("party", "allies", "foes"):
            return [who for who in everyone if known_group_of(game, who) == part and not LEFT_AT.of(who)]
        members = None if part.endswith("*") else groups(game).get(part)
        if members is None:
            members = _fitting(part, game) if part.endswith("*") else []
        return [who for who in members if self.with_away or not who.away]

    def _stranger(self, part: Phrase, scope: Scope) -> Malformed:
        near = closest(part.text, (choice.name for choice in self.choices(scope)))
        cause = f"“{shortened(part.text)}” is not {self.noun}."
        fixes = {near: part.replaced(typable(near))} if near else {}
        return Slip(cause, fixes, "Check the name, or add them first.", span=part.span)

    def say(self, value: Who, scope: Scope) -> str:
        names = [who.name for who in value]
        return listed(names if len(names) <= 4 else [*names[:3], f"{len(names) - 3} others"])

    def write(self, value: Who, scope: Scope) -> str:
        return ", ".join(
            part if isinstance(part, str) and part.endswith("*") else scope.spell(str(part))
            for part in value.parts
        )

    def store(self, value: Who, scope: Scope) -> Json:
        """A pattern is stored with those whom it fitted, so that it follows them through a rename."""
        roster = scope.game[Roster]

        def stored(part: Character | str) -> Json:
            if isinstance(part, Character):
                return part.id
            if not part.endswith("*"):
                return part
            return {
                "like": part,
                "ids": [who.id for who in _fitting(part, scope.game)],
                "last": roster.last_id,
            }

        return list(map(stored, value.parts))

    def restore(self, stored: Json, scope: Scope) -> Who:
        parts = [part for each in stored for part in self._restore_part(each, scope)]
        members = {who.id: who for part in parts for who in self.members(part, scope.game)}
        if stored and not members:
            raise NotAllowed("Nobody whom it names is here.")
        return Who(tuple(members.values()), tuple(parts))

    def _restore_part(self, stored: Json, scope: Scope) -> Sequence[Character | str]:
        if not isinstance(stored, dict):
            return [stored if isinstance(stored, str) else NAME.restore(stored, scope)]
        fitting = _fitting(stored["like"], scope.game)
        ids = {*stored["ids"], *(who.id for who in fitting if who.id > stored["last"])}
        meant = [who for who in scope.game[Roster].characters if who.id in ids]
        return [stored["like"]] if meant == fitting else [w for w in meant if self.with_away or not w.away]

    def choices(self, scope: Scope) -> Iterable[Choice[Any]]:
        yield from NAME.choices(scope)
        for name, members in groups(scope.game).items():
            if members:
                yield Choice(name, name, shortened(", ".join(who.name for who in members)))

    def complete(self, start: int, line: str, scope: Scope) -> Iterable[Offer]:
        last = Phrase.of(line[start:]).split()[-1]
        # To list a group's members takes time, and they are wanted only if its name is being typed.
        names = (*STANDING_GROUPS, *(fold(group.name) for group in scope.game[Roster].groups))
        kind = self if any(name.startswith(fold(last.typed).strip('"“')) for name in names) else NAME
        return offers(kind.choices(scope), start + last.span[0], line)


WHO = Several()


def named_by_args(args: Mapping[str, Any]) -> list[Character]:
    """The characters in these arguments, in the order given."""
    values = (value for value in args.values() if isinstance(value, Character | Who))
    return [who for value in values for who in (value if isinstance(value, Who) else [value])]


def named_in(scope: Scope, *arguments: str) -> list[Character]:
    """The characters in the first of these arguments that was given."""
    for argument in arguments:
        if value := scope.args.get(argument):
            return list(value) if isinstance(value, Who) else [value]
    return []
