"""Adding and removing characters."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import count, pairwise

from fudge_rules.core.characters import (
    Character,
    CharacterAdded,
    CharacterKind,
    CharacterLeaving,
    CharacterRemoved,
    Roster,
    character,
    openly,
)
from fudge_rules.core.levels import LEVEL
from fudge_rules.core.naming import WHO, Who
from fudge_rules.core.rolls.plain_dice import Formula, explain_formula, roll_formula
from fudge_rules.core.sheets.copies import (
    CREATURE,
    NOBODY,
    CopiesOrDice,
    Original,
    OriginalName,
    is_dice_count,
    item_key,
    namesake,
    overlaid,
    secret_changes,
)
from fudge_rules.core.sheets.numbering import next_numbers
from fudge_rules.core.sheets.sheet_items import (
    COPY_COUNT,
    TRAITS,
    Listed,
    TraitList,
    clear_items,
    describe_items,
    put_items,
)
from fudge_rules.core.sheets.shelves import Creatures
from fudge_rules.core.sheets.telltale_names import check_hides_nobody
from fudge_rules.core.sides import side_of
from fudge_rules.core.turn_order import Fight
from fudge_rules.core.view import HINTS, Hint
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Maybe
from fudge_rules.engine.kinds import GUESS, LOOSE, MAX_NAME, Kind, Offer, Reading, Scope, new_name
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import Malformed, NotAllowed, Slip
from fudge_rules.engine.text import fold, listed
from fudge_rules.engine.words import SMALL_WORDS, Phrase, quoted, typable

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
        if any(map(COPY_COUNT.fullmatch, phrase.words[1:])):
            return None
        last = phrase[-2:] if phrase.words[-2:-1] in (["x"], ["×"]) else phrase[-1:]
        times = re.fullmatch(r"([0-9]+)[x×]|[x×] ([0-9]+)", " ".join(last.words))
        if times and len(phrase) > len(last):
            meant = f"x{times[1] or times[2]}"
            fixes = {meant: last.replaced(meant)}
            aside = "If it is part of the name, put the name in quotes."
            raise Slip(f"“{last.text}” is no count.", fixes, span=last.span, aside=aside)
        runs_on = len(phrase) > 2 or (scope.hurried and len(phrase) > 1 and phrase.after[:1].isalpha())
        no_colon = runs_on and ":" not in phrase.line and "to" not in scope.reserved
        levels = {fold(choice.name) for choice in LEVEL.choices(scope)}
        # "Grash the Terrible One" is a name, but in "Willow Power Great" a level follows a trait.
        pairs = pairwise(phrase.words[1:])
        rated = any(word in levels and before not in SMALL_WORDS for before, word in pairs)
        # In "Ash good elemental" only its small letter tells the level from a name.
        second = phrase[1:2].typed if phrase.words[0] not in SMALL_WORDS else ""
        if no_colon and (rated or second in levels or phrase.words[-1] in levels):
            raise Malformed(
                "Put a colon between the name and the traits, as in “Bob: Climbing Good”. "
                f"If all of it is the name, put it in quotes: {quoted(phrase.text)}.",
                span=phrase.span,
            )
        return Reading(name.value, GUESS)

    def write(self, value: str, scope: Scope) -> str:
        return scope.spell(value)


class _Newcomer(NewName):
    def read(self, phrase: Phrase, scope: Scope) -> Reading[str] | None:
        name = super().read(phrase, scope)
        if name is None:
            return name
        if any(map(is_dice_count, phrase.words[1:])):
            return None
        if "like" not in phrase.words[1:]:
            return name
        # `like` is part of a name only where what follows it is nobody, even by a loose match. If it is one
        # of several or cannot be read, this is refused as the other reading is.
        other = phrase[phrase.words.index("like", 1) + 1 :]
        if other and not phrase.after[:1].isalpha():
            OriginalName().read(other, scope)
        return replace(name, cost=name.cost + LOOSE + 1)

    def complete(self, start: int, line: str, scope: Scope) -> Iterable[Offer]:
        return CREATURE.complete(start, line, scope)


NEW_NAME = NewName()
NEW_CHARACTER = (
    Arg("name", _Newcomer()),
    Maybe(Arg("copies", CopiesOrDice(MAX_COPIES))),
    Maybe("like", Arg("like", OriginalName())),
    Maybe(":", Maybe(Arg("items", TRAITS))),
)


def check_name_free(play: Play, name: str, keeper: Character | None = None) -> None:
    taken = play[Roster].by_name.get(fold(name))
    if taken and taken.hidden and keeper is None and not play.secret:
        reveal = f"reveal {typable(taken.name)}"
        raise NotAllowed(
            f"{taken} is already at the table, hidden. Choose another name, or say “{reveal}”.", fix=reveal
        )
    if taken and (keeper is None or taken.id != keeper.id):
        raise NotAllowed(
            f"{taken} is already at the table. Choose another name, or edit with “set {taken}: …”."
        )
    disguised = (
        who for who in play[Roster].characters if not (who.hidden or (keeper and keeper.id == who.id))
    )
    if not play.secret and (double := next((w for w in disguised if fold(w.known_as) == fold(name)), None)):
        play.forbid(f"The players know {double} as {double.known_as}, so they would see that name twice.")
    if fold(name) in ("party", "foes", *(fold(group.name) for group in play[Roster].groups)) or name.endswith(
        "*"
    ):
        raise NotAllowed(f"“{name}” stands for several characters. Choose another name.")


def free_name(game: Game, name: str) -> str:
    """The name, with the first number that makes it nobody else's."""
    numbered = (f"{name[: MAX_NAME - 5]} {number}" if number > 1 else name for number in count(1))
    return next(each for each in numbered if fold(each) not in game[Roster].by_name)


def add_character(play: Play, kind: CharacterKind, name: str, items: TraitList = ()) -> Character:
    check_name_free(play, name)
    check_hides_nobody(play, name)
    if len(play[Roster].characters) >= MAX_CHARACTERS:
        raise NotAllowed(f"The table holds at most {MAX_CHARACTERS} characters. Remove some first.")
    who = play.new_character_id(play[Roster].last_id + 1)
    play.emit(CharacterAdded(who, name, kind, hidden=play.secret))
    # The sheet's items are not secret, so that all of them show once the character is revealed.
    with openly(play):
        put_items(play, character(play, who), items)
    return character(play, who)


def _sheet_for(play: Play, name: str, original: Original | None, items: TraitList) -> TraitList:
    if not (original or items) and (near := play[Creatures].near(name)):
        play.say(f"Nothing was copied. The library has “{near}”, which Tab completes", "warn")
    elif not original and (other := name.partition(" like ")[2]):
        play.say(f"Nothing was copied: there is no “{other}”, here or in the library", "warn")
    elif not original and all(isinstance(each, Listed) for each in items) and namesake(play, name):
        play.say(
            f"Nothing was copied, so there are no traits. To copy, put “like {name}” before the colon", "warn"
        )
    return _copied(play, original, items)


def _as_in_library(game: Game, name: str) -> str:
    """A name typed in a hurry, with no capitals, takes those that the library gives it."""
    spellings = (choice.name for choice in game[Creatures].starting(name) if fold(choice.name) == fold(name))
    return next(spellings, name) if name.islower() else name


def _copied(play: Play, like: Original | None, items: TraitList) -> TraitList:
    for doubt in like.doubts if like else ():
        play.say(doubt, "warn")
    return overlaid(like.items, items) if like else items


def add_characters(
    play: Play, kind: CharacterKind, name: str, number: int | Formula, items: TraitList, *, more: bool = False
) -> list[Character]:
    """With `more`, the rest of their sheet is to follow."""
    # The stored command holds the whole sheet, so that it never depends on the library or on a namesake.
    sheet = {"items": items} if items else {} if kind == "pc" else {"like": NOBODY}
    play.command = replace(
        play.command, args={"name": name, **({"copies": number} if number else {}), **sheet}
    )
    copies = number if isinstance(number, int) else _rolled_count(play, name, number)
    if number and not copies:
        play.report(added=[])
        return []
    names = next_numbers(play, name, copies) if copies else [name]
    shown = listed(names) if len(names) <= 4 else f"{names[0]} to {names[-1]}"
    side = {"pc": "the party", "npc": "the scene", "spirit": "the spirits"}[kind]
    joins = f"{shown} {'joins' if len(names) == 1 else 'join'} {side}"
    play.say(f"{joins}, hidden from the players" if play.secret else joins)
    if items:
        # A sheet is for its own player, and is not read out to the table.
        play.say(describe_items(play, items), "detail", players="")
    elif kind != "pc" and copies and not more:
        play.say(
            "Their sheets are blank: there is no namesake to copy, here or in the library",
            "detail",
            players="",
        )
    added = [add_character(play, kind, each, items) for each in names]
    if play[Fight].round and kind != "spirit" and side_of(play, added[0]) != "neutral":
        who = typable(f"{name}*" if copies else name)
        play.say(f"Not in the fight yet. Say “fight add {who}”", "detail", players="")
    play.report(added=names)
    return added


def _rolled_count(play: Play, name: str, formula: Formula) -> int:
    rolled = roll_formula(play, formula)
    play.say(f"{rolled.formula} gives {max(rolled.total, 0)} of {name}", "muted", players="")
    explain_formula(play, formula, rolled, players="")
    return max(rolled.total, 0)


def _add_copies(
    play: Play,
    kind: CharacterKind,
    name: str,
    number: int | Formula,
    like: Original | None,
    items: TraitList,
    whole: TraitList,
    shaped: Callable[[TraitList], TraitList] = tuple,
) -> None:
    """`whole` is the sheet that they get. What is secret on the original's is secret on theirs."""
    whole = shaped(whole)
    if like is None or like.known is None:
        add_characters(play, kind, name, number, whole)
        return
    # What every sheet of their kind has, such as a spirit's Power, is no secret by itself.
    needed = tuple(each for each in whole if item_key(each) in map(item_key, shaped(())))
    command, known = play.command, shaped(overlaid(needed, overlaid(like.known, items)))
    added = add_characters(play, kind, name, number, known, more=bool(whole))
    play.command = replace(command, args={**command.args, "like": like})
    unknown, gone = secret_changes(known, whole)
    with play.secretly(True):
        if unknown:
            play.say(describe_items(play, unknown), "detail")
        for who in added:
            clear_items(play, who, gone)
            put_items(play, who, unknown)


def _kept_secret(play: Play, like: Original | None) -> Original | None:
    if like is None or like.shown is None:
        return like
    if not play.secret:
        play.say("The sheet that was copied is hidden, so it stays secret. “set” opens what it gives", "warn")
    return replace(like, known=like.shown)


@rules.verb(
    "pc",
    *NEW_CHARACTER,
    examples=["pc Tove: Willpower Great, Climbing Good, gift Second Sight"],
    new_name="name",
)
def pc(
    play: Play, name: str, copies: int | Formula = 0, like: Original | None = None, items: TraitList = ()
) -> None:
    """Add a player character. `help traits` lists what a sheet can hold."""
    like = _kept_secret(play, like)
    _add_copies(play, "pc", name, copies, like, items, _copied(play, like, items))


@rules.verb(
    "npc",
    *NEW_CHARACTER,
    aliases=["foe"],
    examples=["npc Wolf x3: Bite Good", "npc Chief like Orc: Axe Great", "secret npc Spy: Stealth Great"],
    new_name="name",
)
def npc(
    play: Play, name: str, copies: int | Formula = 0, like: Original | None = None, items: TraitList = ()
) -> None:
    """Add a foe or any other non-player character.

    `x3` adds Wolf 1 to Wolf 3, and later ones number on. `x1d4` rolls how many. With `secret` they start
    hidden from the players.

    With no traits, they are fresh copies of a namesake at the table or in the library. `like` names another
    to copy, and `like nobody` leaves the sheet blank.
    """
    add_others(play, "npc", name, copies, like, items)


def add_others(
    play: Play,
    kind: CharacterKind,
    name: str,
    copies: int | Formula,
    like: Original | None,
    items: TraitList,
    shaped: Callable[[TraitList], TraitList] = tuple,
) -> None:
    """For foes and spirits. `shaped` makes of a sheet what their kind calls for."""
    like = like or (None if items else namesake(play, name))
    like = like if play.secret else _kept_secret(play, like)
    whole = _sheet_for(play, name, like, items)
    _add_copies(play, kind, _as_in_library(play, name), copies, like, items, whole, shaped)


def names_of(who: Iterable[Character]) -> str:
    return listed(each.name for each in who)


def names_with_verb(who: Iterable[Character], one: str, many: str) -> str:
    """The names, with a verb that agrees with them."""
    everyone = list(who)
    return f"{names_of(everyone)} {one if len(everyone) == 1 else many}"


def in_sight(who: Iterable[Character]) -> list[Character]:
    """Those to name in the players' wording. If all are hidden it is all, which holds the line back."""
    everyone = list(who)
    return [each for each in everyone if not each.hidden] or everyone


def players_text_of(who: Iterable[Character], instead: str = "") -> str | None:
    """The players' wording of a line that would give away a foe's sheet."""
    return None if all(each.kind == "pc" for each in who) else instead


def remove_character(play: Play, who: int) -> None:
    """Does nothing if removing another character has removed this one already."""
    if who in play[Roster].by_id and CharacterLeaving(who) not in play.events:
        play.emit(CharacterLeaving(who))
        play.emit(CharacterRemoved(who))


@rules.verb("remove", Arg("who", WHO), examples=["remove Orc"])
def remove(play: Play, who: Who) -> None:
    """Delete characters from the campaign, ending whatever hung on them."""
    verbs = "leaves the table", "leave the table"
    play.say(names_with_verb(who, *verbs), players=names_with_verb(in_sight(who), *verbs))
    for each in who:
        remove_character(play, each.id)


rules.add(HINTS, Hint("party", "Add a character", "pc Mira: Willpower Good, Climbing Great"))
rules.add(HINTS, Hint("party", "Add foes", "npc Orc x3: Axe Fair"))
