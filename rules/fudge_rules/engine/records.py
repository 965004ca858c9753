"""Frozen dataclasses that are quick to define.

`dataclass` compiles each method anew for each class. There are hundreds of them, so that was half of all
that the app spends on its own imports. Records share their other methods instead, and compile
`__init__` only when the first one is made.
"""

from copy import copy
from dataclasses import FrozenInstanceError, dataclass, field, fields, make_dataclass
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


def _refuse_change(self: Any, name: str, value: object = None) -> None:
    raise FrozenInstanceError(f"cannot change {name!r}")


def _compiled_when_called(kind: Any) -> Any:
    def init(self: Any, /, *args: object, **named: object) -> None:
        copies = [(each.name, each.type, copy(each)) for each in fields(kind)]
        twin: Any = make_dataclass(kind.__name__, copies, frozen=True, eq=False, repr=False)
        kind.__init__ = twin.__init__
        kind.__init__(self, *args, **named)

    return init


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(kind: type[T]) -> type[T]:
    """As `@dataclass(frozen=True)`."""
    made: Any = kind
    # With no docstring, `dataclass` would work one out from the signature.
    made.__doc__ = kind.__doc__ or kind.__name__
    dataclass(made, init=False, eq=False, repr=False)
    made.__init__ = _compiled_when_called(made)
    made.__setattr__ = made.__delattr__ = _refuse_change
    made._compared = attrgetter("__class__", *(each.name for each in fields(made) if each.compare))
    for name, shared in (("__eq__", _equals), ("__hash__", _hash), ("__repr__", _repr)):
        if name not in vars(made):
            setattr(made, name, shared)
    return kind
