"""A command, declared once. Parsing, completion, usage, help and the reference all come from this."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import field, replace
from functools import cached_property
from typing import Any, TypeAlias

from fudge_rules.engine.kinds import Kind
from fudge_rules.engine.records import record, unique_record
from fudge_rules.engine.rulebook import Hook


@record
class Arg:
    """A value, passed to the verb's function under this name."""

    name: str
    kind: Kind[Any]
    label: str = ""


class Maybe:
    """Parts that may be left out together."""

    def __init__(self, *parts: "Part") -> None:
        self.parts = parts


class Each:
    """Parts that repeat with commas between. Each repeat's values are passed to `build`."""

    def __init__(self, name: str, build: Callable[..., object], *parts: "Part") -> None:
        self.name = name
        self.build = build
        self.parts = parts


# A plain string is a keyword.
Part: TypeAlias = str | Arg | Maybe | Each


@record
class Option:
    """`word=VALUE`, or with no value a flag."""

    word: str
    value: Arg | Each | None
    help: str

    @property
    def name(self) -> str:
        return self.value.name if self.value else self.word


def flag(word: str, help: str) -> Option:
    return Option(word, None, help)


def option(word: str, kind: Kind[Any], help: str, name: str = "") -> Option:
    return Option(word, Arg(name or word, kind), help)


def arguments(parts: Sequence[Part]) -> Iterator[Arg | Each]:
    """A list counts as one argument. `leaves` goes inside it."""
    for part in parts:
        if isinstance(part, Maybe):
            yield from arguments(part.parts)
        elif not isinstance(part, str):
            yield part


def leaves(parts: Sequence[Part]) -> Iterator[str | Arg]:
    for part in parts:
        if isinstance(part, str | Arg):
            yield part
        else:
            yield from leaves(part.parts)


@unique_record
class Verb:
    """One form of a verb. Several forms may share a name. The function's docstring is its help."""

    name: str
    parts: tuple[Part, ...]
    run: Callable[..., object]
    area: str
    options: tuple[Option, ...] = ()
    aliases: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    # It only looks, or is about the log itself, so it takes no dice and no time.
    plain: bool = False
    # The argument that may give a new name to a character, place, thread or counter.
    new_name: str = ""

    @cached_property
    def id(self) -> str:
        """Campaigns store commands under this, so the function's name is part of the campaign format."""
        function = self.run.__name__
        return self.name if function == self.name else f"{self.name}.{function}"

    @cached_property
    def help(self) -> list[str]:
        return [" ".join(paragraph.split()) for paragraph in (inspect.getdoc(self.run) or "").split("\n\n")]

    @property
    def summary(self) -> str:
        return self.help[0]


VERBS: Hook[Verb] = Hook(lambda verbs: {word for verb in verbs for word in (verb.name, *verb.aliases)})


@record
class Command:
    verb: Verb
    args: Mapping[str, Any] = field(default_factory=dict)
    # The options that any play may carry: force, secret, dice and those that the core adds.
    common: Mapping[str, Any] = field(default_factory=dict)
    # The name of the selected character, or else of whoever is up, for a rule that fills in the actor.
    subject: str = field(default="", compare=False)

    def with_common(self, **options: object) -> "Command":
        return replace(self, common={**self.common, **options})

    def without_common(self, *names: str) -> "Command":
        return replace(self, common={name: value for name, value in self.common.items() if name not in names})
