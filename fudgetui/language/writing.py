"""A verb written out as usage."""

from collections.abc import Sequence

from fudge_rules.engine.grammar import Arg, Maybe, Option, Part, Verb
from fudge_rules.engine.writing import joined


def label_of(arg: Arg) -> str:
    return arg.label or arg.kind.label


def _usage(parts: Sequence[Part]) -> str:
    def piece(part: Part) -> str:
        if isinstance(part, str):
            return part
        if isinstance(part, Arg):
            return label_of(part)
        return f"[{_usage(part.parts)}]" if isinstance(part, Maybe) else f"{_usage(part.parts)}, …"

    return joined(map(piece, parts)).replace(" [:", "[:").replace(" [,", "[,")


def option_usage(option: Option) -> str:
    return f"{option.word}={_usage([option.value])}" if option.value else option.word


def usage(verb: Verb, *, options: bool = True) -> str:
    return _usage((verb.name, *verb.parts)) + "".join(
        f" [{option_usage(o)}]" for o in verb.options if options
    )
