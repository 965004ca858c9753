"""What a command takes from the library: a creature to copy, and the definitions that it names."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass, replace

from fudge_rules.core.characters import Roster
from fudge_rules.core.hidden_names import proper_words
from fudge_rules.core.sheets.copies import NOBODY
from fudge_rules.core.sheets.sheet_items import SheetItem
from fudge_rules.core.sheets.shelves import Creature
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command, Verb
from fudge_rules.engine.text import fold
from fudgetui.library.contents import Contents, Definition


def copied_by(command: Command, library: Contents, game: Game) -> Creature | None:
    """The library's creature that a line such as `npc` brings in, whether or not it is here already."""
    args = command.args
    if command.verb.name not in ("npc", "pc", "spirit") or (args.get("items") and not args.get("like")):
        return None
    name = args["like"].name if args.get("like") else args["name"]
    begun = (choice.value for choice in library.creatures.starting(name) if args.get("like"))
    if known := library.creatures.preferred(library.creatures.answering(name)):
        return known[0]
    return None if has_namesake(game, name) or args.get("like") is NOBODY else next(begun, None)


def with_its_secrecy(command: Command, library: Contents, game: Game) -> Command:
    """A creature that the library hides comes in hidden, by a scheduled line too."""
    args = {
        name: with_its_secrecy(value, library, game) if isinstance(value, Command) else value
        for name, value in command.args.items()
    }
    command = replace(command, args=args)
    # A proper name is as much a secret when the line gives it other traits.
    bare = replace(command, args={name: value for name, value in args.items() if name != "items"})
    is_named = command.verb.name in ("npc", "spirit") and proper_words([command.args["name"]])
    creature = copied_by(bare if is_named else command, library, game)
    return command.with_common(secret=True) if creature and creature.hidden else command


def has_namesake(game: Game, name: str) -> bool:
    numbered = re.compile(re.escape(fold(name)) + r"( [0-9]+)?")
    return any(map(numbered.fullmatch, game[Roster].by_name))


def definitions_named_by(
    command: Command, newcomer: Creature | None, library: Contents, game: Game
) -> list[Definition]:
    undefined = library.undefined(game)
    if not undefined:
        return []
    names = set(map(fold, _texts((*command.args.values(), newcomer and newcomer.items))))
    return [each for each in undefined if fold(each.name) in names and each.command.verb is not command.verb]


def _texts(value: object) -> Iterator[str]:
    """All the text in an argument, however deep: a spell's name, or the totem on a sheet."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple | list):
        yield from (text for each in value for text in _texts(each))
    elif isinstance(value, Mapping):
        yield from _texts(tuple(value.values()))
    elif is_dataclass(value) and not isinstance(value, SheetItem | Verb):
        yield from _texts(tuple(getattr(value, each.name) for each in fields(value)))
