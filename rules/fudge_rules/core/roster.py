"""Adding, editing and removing characters; absences and groups."""

import re
from collections.abc import Iterable, Iterator
from itertools import count

from fudge_rules.core.characters import (
    Character,
    CharacterAdded,
    CharacterChanged,
    CharacterKind,
    CharacterLeaving,
    CharacterRemoved,
    Group,
    GroupSet,
    Roster,
    Trait,
    TraitSet,
    character,
)
from fudge_rules.core.levels import LEVEL
from fudge_rules.core.naming import NAME, WHO, Several, Who, groups, named_in
from fudge_rules.core.sheet_items import TRAITS, Listed, TraitList, describe_items, items_held, put_items
from fudge_rules.core.view import HINTS, Hint
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Maybe
from fudge_rules.engine.kinds import (
    GUESS,
    MAX_NAME,
    Choice,
    Kind,
    Named,
    Offer,
    Reading,
    Scope,
    new_name,
    offers,
    pick,
)
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import Malformed, NotAllowed
from fudge_rules.engine.text import fold, listed, shortened
from fudge_rules.engine.words import Phrase, quoted

rules = Rules("table")

MAX_COPIES = 100
MAX_CHARACTERS = 1000


class NewName(Kind[str]):
    """A name for someone new. It takes every word up to the colon, `secret` and `force` too."""

    label = "NAME"
    noun = "a name"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[str] | None:
        name = new_name(phrase)
        if name is None or phrase.quoted:
            return name
        if len(phrase) > 1 and re.fullmatch(r"[x×][0-9]+", phrase.words[-1]):
            return None
        no_colon = len(phrase) > 2 and ":" not in phrase.line and "to" not in scope.reserved
        if no_colon and fold(phrase.words[-1]) in (fold(c.name) for c in LEVEL.choices(scope)):
            raise Malformed(
                "Put a colon between the name and the traits, as in “Bob: Climbing Good”. "
                f"If all of it is the name, put it in quotes: {quoted(phrase.text)}.",
                span=phrase.span,
            )
        return Reading(name.value, GUESS)

    def write(self, value: str, scope: Scope) -> str:
        return scope.spell(value)


class Copies(Kind[int]):
    label = "xN"
    noun = "a count such as x3"

    def __init__(self, most: int) -> None:
        self.most = most

    def read(self, phrase: Phrase, scope: Scope) -> Reading[int] | None:
        found = re.fullmatch(r"[x×]([0-9]+)", fold(phrase.typed))
        if found and (len(found[1]) > 9 or not 1 <= int(found[1]) <= self.most):
            raise Malformed(f"Give a count from x1 to x{self.most}.", span=phrase.span)
        return Reading(int(found[1])) if found else None

    def write(self, value: int, scope: Scope) -> str:
        return f"x{value}"


NEW_NAME = NewName()
NEW_CHARACTER = (
    Arg("name", NEW_NAME),
    Maybe(Arg("copies", Copies(MAX_COPIES))),
    Maybe(":", Maybe(Arg("items", TRAITS))),
)


def check_name_free(play: Play, name: str, keeper: Character | None = None) -> None:
    taken = play[Roster].by_name.get(fold(name))
    if taken and (keeper is None or taken.id != keeper.id):
        raise NotAllowed(
            f"{taken} is already at the table. Choose another name, or edit with “set {taken}: …”."
        )
    if fold(name) in map(fold, groups(play)) or name.endswith("*"):
        raise NotAllowed(f"“{name}” stands for several characters. Choose another name.")


def free_name(game: Game, name: str) -> str:
    """The name, with the first number that makes it nobody else's."""
    numbered = (f"{name[: MAX_NAME - 5]} {number}" if number > 1 else name for number in count(1))
    return next(each for each in numbered if fold(each) not in game[Roster].by_name)


def add_character(play: Play, kind: CharacterKind, name: str, items: TraitList = ()) -> Character:
    check_name_free(play, name)
    if len(play[Roster].characters) >= MAX_CHARACTERS:
        raise NotAllowed(f"The table holds at most {MAX_CHARACTERS} characters. Remove some first.")
    who = play[Roster].last_id + 1
    play.emit(CharacterAdded(who, name, kind, hidden=play.secret))
    # Hiding the character is secret enough; their sheet must show whole once they are revealed.
    secret, play.secret = play.secret, False
    put_items(play, character(play, who), items)
    play.secret = secret
    return character(play, who)


def add_characters(play: Play, kind: CharacterKind, name: str, copies: int, items: TraitList) -> None:
    numbered = re.compile(re.escape(fold(name)) + r" ([0-9]{1,9})")
    last = max((int(found[1]) for n in play[Roster].by_name if (found := numbered.fullmatch(n))), default=0)
    names = [f"{name} {last + n}" for n in range(1, copies + 1)] if copies else [name]
    shown = listed(names) if len(names) <= 4 else f"{names[0]} to {names[-1]}"
    side = {"pc": "the party", "npc": "the scene", "spirit": "the spirit world"}[kind]
    joins = f"{shown} {'joins' if len(names) == 1 else 'join'} {side}"
    play.say(joins + ", hidden from the players" * play.secret)
    if items:
        play.say(describe_items(play, items), "detail", players=None if kind == "pc" else "")
    for each in names:
        add_character(play, kind, each, items)
    play.report(added=names)


@rules.verb("pc", *NEW_CHARACTER, examples=["pc Tove: Willpower Great, Climbing Good, gift Second Sight"])
def pc(play: Play, name: str, copies: int = 0, items: TraitList = ()) -> None:
    """Add a player character. `help traits` lists what a sheet can hold."""
    add_characters(play, "pc", name, copies, items)


@rules.verb(
    "npc",
    *NEW_CHARACTER,
    aliases=["foe"],
    examples=["npc Wolf x3: Bite Good", "secret npc Spy: Stealth Great"],
)
def npc(play: Play, name: str, copies: int = 0, items: TraitList = ()) -> None:
    """Add a foe or any other non-player character.

    `x3` adds Wolf 1 to Wolf 3, and later ones number on. With `secret` they start hidden from the players.
    """
    add_characters(play, "npc", name, copies, items)


def names_of(who: Iterable[Character]) -> str:
    return listed(each.name for each in who)


def agreeing(who: Iterable[Character], one: str, many: str) -> str:
    """The names, with a verb that agrees with them."""
    everyone = list(who)
    return f"{names_of(everyone)} {one if len(everyone) == 1 else many}"


def all_pcs(who: Iterable[Character], instead: str = "") -> str | None:
    """The players' wording of a line that would give away a foe's sheet."""
    return None if all(each.kind == "pc" for each in who) else instead


@rules.verb(
    "set", Arg("who", WHO), ":", Arg("items", TRAITS), examples=["set Mira: Climbing Great, scale -1"]
)
def set_items(play: Play, who: Who, items: TraitList) -> None:
    """Change a sheet, or set by hand anything that the app tracks."""
    play.say(f"{names_of(who)}: {describe_items(play, items)}", players=all_pcs(who))
    for each in who:
        put_items(play, each, items)


class Held(Kind[TraitList]):
    """Things on the sheet of the character just named."""

    label = "ITEMS"
    noun = "on that sheet"
    reach = "rest"

    def choices(self, scope: Scope) -> Iterator[Choice[Trait | Listed]]:
        for who in named_in(scope, "who"):
            yield from (Choice(trait.name, trait) for trait in who.traits)
            for held in items_held(scope.game, who):
                yield Choice(self._name(held), held)
                if held.item.name_of:
                    yield Choice(held.item.name_of(held.value), held)

    def _name(self, held: Trait | Listed) -> str:
        if isinstance(held, Trait):
            return held.name
        return held.item.keyword + (f" {held.item.name_of(held.value)}" if held.item.name_of else "")

    def read(self, phrase: Phrase, scope: Scope) -> Reading[TraitList] | None:
        found = []
        for part in filter(None, phrase.split()):
            held = pick(part, self.choices(scope))
            if held is None:
                sheet = (
                    ", ".join(dict.fromkeys(self._name(c.value) for c in self.choices(scope))) or "nothing"
                )
                raise Malformed(
                    f"“{shortened(part.text)}” is not on that sheet, which holds {shortened(sheet, 200)}.",
                    span=part.span,
                )
            found.append(held.value)
        return Reading(tuple(dict.fromkeys(found))) if found else None

    def write(self, value: TraitList, scope: Scope) -> str:
        return ", ".join(scope.spell(self._name(held)) for held in value)

    def complete(self, start: int, line: str, scope: Scope) -> Iterable[Offer]:
        return offers(self.choices(scope), start + Phrase.of(line[start:]).split()[-1].span[0], line)


@rules.verb("unset", Arg("who", NAME), ":", Arg("items", Held()), examples=["unset Mira: Climbing"])
def unset(play: Play, who: Character, items: TraitList) -> None:
    """Take traits or items off a sheet."""
    play.say(f"{who} no longer has {describe_items(play, items)}", players=all_pcs([who]))
    for item in items:
        if isinstance(item, Trait):
            play.emit(TraitSet(who.id, item.name, None))
        else:
            item.item.clear(play, character(play, who.id), item.value)


@rules.verb("rename", Arg("who", NAME), "to", Arg("name", NEW_NAME, "NEW"), examples=["rename Orc to Grash"])
def rename(play: Play, who: Character, name: str) -> None:
    """Give a character another name."""
    check_name_free(play, name, who)
    play.say(f"{who} is now called {name}")
    play.emit(CharacterChanged(who.id, name=name))


def remove_character(play: Play, who: int) -> None:
    """They may have gone already, along with another."""
    if who in play[Roster].by_id and CharacterLeaving(who) not in play.events:
        play.emit(CharacterLeaving(who))
        play.emit(CharacterRemoved(who))


@rules.verb("remove", Arg("who", WHO), examples=["remove Orc"])
def remove(play: Play, who: Who) -> None:
    """Delete characters from the campaign, ending whatever hung on them."""
    play.say(agreeing(who, "leaves", "leave") + " the table")
    for each in who:
        remove_character(play, each.id)


def _set_presence(play: Play, who: Who, *, away: bool) -> None:
    moving = [each for each in who if each.away != away]
    if not moving:
        raise NotAllowed(agreeing(who, "is", "are") + (" away already." if away else " here already."))
    play.say(agreeing(moving, "is", "are") + (" away" if away else " back"))
    for each in moving:
        play.emit(CharacterChanged(each.id, away=away))


@rules.verb("away", Arg("who", WHO), examples=["away Kara"])
def away(play: Play, who: Who) -> None:
    """Set aside an absent player's character: out of the party, the panes and triggers, with nothing lost."""
    _set_presence(play, who, away=True)


@rules.verb("back", Arg("who", Several(with_away=True)), examples=["back party"])
def back(play: Play, who: Who) -> None:
    """Bring back characters who were away."""
    _set_presence(play, who, away=False)


@rules.verb("group", Arg("name", NEW_NAME), ":", Arg("who", WHO), examples=["group Scouts: Mira, Kara"])
def group(play: Play, name: str, who: Who) -> None:
    """Name a group, such as half of a split party. The name then works wherever WHO does."""
    if all(fold(name) != fold(group.name) for group in play[Roster].groups):
        check_name_free(play, name)
    play.say(f"{name}: {names_of(who)}")
    play.emit(GroupSet(Group(name, tuple(each.id for each in who))))


GROUP = Named("GROUP", "a group", lambda scope: (Choice(g.name, g.name) for g in scope.game[Roster].groups))


@rules.verb("ungroup", Arg("name", GROUP), examples=["ungroup Scouts"])
def ungroup(play: Play, name: str) -> None:
    """Forget a group. Its members stay."""
    play.say(f"{name} is no longer a group")
    play.emit(GroupSet(Group(name, ())))


rules.add(HINTS, Hint("party", "Add a character", "pc Mira: Willpower Good, Climbing Great"))
rules.add(HINTS, Hint("party", "Add foes", "npc Orc x3: Axe Fair"))
