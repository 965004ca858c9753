"""Frozen dataclasses that are quick to define.

`dataclass` compiles each method anew for each class. There are hundreds of them, so that was half of all
that the app spends on its own imports. Records share their equality, hash and repr instead.
"""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


def _equals(self: Any, other: Any) -> Any:
    return self._compared(self) == self._compared(other) if type(other) is type(self) else NotImplemented


def _hash(self: Any) -> int:
    return hash(self._compared(self))


def _repr(self: Any) -> str:
    values = ", ".join(f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({values})"


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(kind: type[T]) -> type[T]:
    """As `@dataclass(frozen=True)`."""
    made: Any = kind
    # With no docstring, `dataclass` would work one out from the signature.
    made.__doc__ = kind.__doc__ or kind.__name__
    dataclass(made, frozen=True, eq=False, repr=False)
    made._compared = attrgetter("__class__", *(each.name for each in fields(made) if each.compare))
    for name, shared in (("__eq__", _equals), ("__hash__", _hash), ("__repr__", _repr)):
        if name not in vars(made):
            setattr(made, name, shared)
    return kind
