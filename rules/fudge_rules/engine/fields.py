"""The arguments of a large verb, each declared once as a field of a record.

    @record
    class HexLine:
        caster: Character = required(NAME)
        targets: Who | None = optional(WHO, None, after="vs")
        lasts: Duration | None = named(DURATION, None, "How long it lasts", word="for")

    @declare_verb(rules, "hex", HexLine, examples=["hex Mira vs Orc for=1h"])
    def hex(play: Play, line: HexLine) -> None: ...

The record stands among the verb's parts for all of its fields, and the function gets it as `line`.
`Command.args` stays a flat mapping, by the names of the fields.
"""

from collections.abc import Callable, Iterator
from dataclasses import field, fields
from functools import cache, wraps
from typing import Any, TypeVar, cast

from fudge_rules.engine.grammar import Arg, Maybe, Option, Part, flag, option
from fudge_rules.engine.kinds import Kind
from fudge_rules.engine.manifest import Rules

T = TypeVar("T")


def required(kind: Kind[Any]) -> Any:
    return field(metadata={"part": kind})


def optional(kind: Kind[Any], default: object, *, after: str = "", within: str = "") -> Any:
    """`after` is its keyword. `within` names an earlier optional field, without which it cannot be given."""
    return field(default=default, metadata={"part": kind, "optional": True, "after": after, "within": within})


def named(kind: Kind[Any], default: object, help: str, *, word: str = "") -> Any:
    """An option, `word=VALUE`. The word is the field's name unless it is given."""
    return field(default=default, metadata={"option": lambda name: option(word or name, kind, help, name)})


def switch(help: str) -> Any:
    """A flag."""
    return field(default=False, metadata={"option": lambda name: flag(name, help)})


def shared(declared: Option, default: object = False) -> Any:
    """An option that other verbs have too. The field must have its name."""
    return field(default=default, metadata={"option": lambda name: declared})


def group(kind: type) -> Any:
    """Another such record, whose fields stand here."""
    return field(default_factory=kind, metadata={"group": kind})


def parts_of(kind: Any, within: str = "") -> Iterator[Part]:
    for each in fields(kind):
        about = each.metadata
        if about.get("within", "") != within:
            continue
        if "group" in about:
            yield from parts_of(about["group"])
        elif "optional" in about:
            keyword = [about["after"]] if about["after"] else []
            yield Maybe(*keyword, Arg(each.name, about["part"]), *parts_of(kind, within=each.name))
        elif "part" in about:
            yield Arg(each.name, about["part"])


def options_of(kind: Any) -> Iterator[Option]:
    for each in fields(kind):
        if "group" in each.metadata:
            yield from options_of(each.metadata["group"])
        elif "option" in each.metadata:
            yield each.metadata["option"](each.name)


@cache
def _groups_by_field(kind: Any) -> dict[str, type | None]:
    return {each.name: each.metadata.get("group") for each in fields(kind)}


def _take(kind: type, args: dict[str, Any]) -> object:
    """The record, made of arguments that are taken out of `args`."""
    given = {
        name: _take(inner, args) if inner else args.pop(name)
        for name, inner in _groups_by_field(kind).items()
        if inner or name in args
    }
    return kind(**given)


def declare_verb(
    rules: Rules, name: str, *parts: Part | type, **more: Any
) -> Callable[[Callable[..., object]], Callable[..., object]]:
    """As `rules.verb`, where one of the parts is a record of arguments. The result takes them one by one."""
    (kind,) = (part for part in parts if isinstance(part, type))
    spelt_out = [each for part in parts for each in (parts_of(part) if isinstance(part, type) else [part])]

    def declare(run: Callable[..., object]) -> Callable[..., object]:
        @wraps(run)
        def flat(play: object, /, **args: Any) -> object:
            line = _take(kind, args)
            return run(play, line=line, **args)

        return rules.verb(name, *spelt_out, options=tuple(options_of(kind)), **more)(flat)

    return declare


def carried_over(kind: type[T], *sources: object, **others: object) -> T:
    """A `kind` with these values, and each other field as the source with a field of that name has it."""
    wanted = _groups_by_field(cast(type, kind))
    same = {name: value for source in sources for name, value in vars(source).items() if name in wanted}
    return kind(**same | others)
