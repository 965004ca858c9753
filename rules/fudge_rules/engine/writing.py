"""A command written back as a line in full form."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from typing import Any

from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Command, Each, Maybe, Part
from fudge_rules.engine.kinds import Scope
from fudge_rules.engine.play import common_options


def is_given(parts: Sequence[Part], args: Mapping[str, Any]) -> bool:
    for part in parts:
        if isinstance(part, Arg | Each) and args.get(part.name) not in (None, "", ()):
            return True
        if isinstance(part, Maybe) and is_given(part.parts, args):
            return True
    return False


def fields_given(built: Any) -> dict[str, Any]:
    return {f.name: getattr(built, f.name) for f in fields(built) if getattr(built, f.name) != f.default}


def joined(pieces: Iterator[str]) -> str:
    line = ""
    for piece in pieces:
        line += (
            piece
            if piece == "=" or piece[:2] in (":", ": ", ",") or line.endswith("=") or not line
            else f" {piece}"
        )
    return line


def _pieces(parts: Sequence[Part], scope: Scope) -> Iterator[str]:
    for part in parts:
        if isinstance(part, str):
            yield part
        elif isinstance(part, Arg):
            yield part.kind.write(scope.args[part.name], scope)
        elif isinstance(part, Each):
            scopes = (
                Scope(scope.game, fields_given(each), cautious=scope.cautious)
                for each in scope.args[part.name]
            )
            yield ", ".join(joined(_pieces(part.parts, inner)) for inner in scopes)
        elif is_given(part.parts, scope.args):
            yield from _pieces(part.parts, scope)


def write(game: Game, command: Command, *, cautious: bool = False) -> str:
    """With `cautious`, every name and text is in quotes."""
    verb = command.verb
    common = {name: value for name, value in command.common.items() if value is not False}
    scope = Scope(game, {**command.args, **common}, cautious=cautious)
    options = [option for option in (*verb.options, *common_options(game, verb)) if option.name in scope.args]
    leading = [option.word for option in options if not option.value and option.name in command.common]
    trailing = (
        joined(_pieces((option.word, "=", option.value), scope)) if option.value else option.word
        for option in options
        if option.word not in leading
    )
    return " ".join((*leading, joined(_pieces((verb.name, *verb.parts), scope)), *trailing))
