"""Frozen dataclasses that are quick to define.

`dataclass` compiles each method anew for each class. There are hundreds of classes, and a start uses few of
them. So records share their methods, and the rest of `dataclass`'s work waits until a record is first used.
"""

from dataclasses import FrozenInstanceError, dataclass, field, fields
from inspect import get_annotations
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")

_FROM_DATACLASS = ("__dataclass_fields__", "__dataclass_params__", "__match_args__", "__init__")


def _equals(self: Any, other: Any) -> Any:
    return self._compared(self) == self._compared(other) if type(other) is type(self) else NotImplemented


def _hash(self: Any) -> int:
    return hash(self._compared(self))


def _repr(self: Any) -> str:
    values = ", ".join(f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({values})"


def _refuse_change(self: Any, name: str, value: object = None) -> None:
    raise FrozenInstanceError(f"cannot change {name!r}")


def _finish(kind: Any) -> None:
    """`dataclass` works on a twin, so that two threads may safely do this at once."""
    annotations = get_annotations(kind)
    body = {name: vars(kind)[name] for name in (*annotations, "__post_init__") if name in vars(kind)}
    # With no docstring, `dataclass` would work one out from the signature.
    body |= {"__annotations__": annotations, "__module__": kind.__module__, "__doc__": kind.__name__}
    bases = tuple(base for base in kind.__mro__[1:] if "__dataclass_fields__" in vars(base))
    twin: Any = dataclass(type(kind.__name__, bases, body), frozen=True, eq=False, repr=False)
    kind._compared = attrgetter("__class__", *(each.name for each in fields(twin) if each.compare))
    for name in _FROM_DATACLASS:
        setattr(kind, name, getattr(twin, name))


class _Unfinished:
    """Stands for an attribute of a record until any of them is read."""

    def __init__(self, kind: type, name: str) -> None:
        self._kind, self._name = kind, name

    def __get__(self, instance: object, owner: type) -> object:
        _finish(self._kind)
        made = vars(self._kind)[self._name]
        return made.__get__(instance, owner) if self._name == "__init__" else made


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(kind: type[T]) -> type[T]:
    """As `@dataclass(frozen=True)`."""
    made: Any = kind
    for name in (*_FROM_DATACLASS, "_compared"):
        setattr(made, name, _Unfinished(kind, name))
    made.__setattr__ = made.__delattr__ = _refuse_change
    for name, shared in (("__eq__", _equals), ("__hash__", _hash), ("__repr__", _repr)):
        if name not in vars(made):
            setattr(made, name, shared)
    return kind
