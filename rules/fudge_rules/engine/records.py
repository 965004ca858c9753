"""Frozen dataclasses that are quick to define.

`dataclass` compiles each method anew for each class. There are hundreds of classes, and a start uses few of
them. So records share their methods, and the rest of `dataclass`'s work waits until a record is first used.
"""

from collections.abc import Callable
from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from inspect import get_annotations
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")

_FROM_DATACLASS = ("__dataclass_fields__", "__dataclass_params__", "__match_args__")


def _equals(self: Any, other: Any) -> Any:
    return self._compared(self) == self._compared(other) if type(other) is type(self) else NotImplemented


def _hash(self: Any) -> int:
    return hash(self._compared(self))


def hash_once(self: Any) -> int:
    """The `__hash__` of a record that is large, and often a key."""
    try:
        return self._hash  # type: ignore[no-any-return]
    except AttributeError:
        return vars(self).setdefault("_hash", _hash(self))  # type: ignore[no-any-return]


def _repr(self: Any) -> str:
    values = ", ".join(f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({values})"


def _refuse_change(self: Any, name: str, value: object = None) -> None:
    raise FrozenInstanceError(f"cannot change {name!r}")


def _twin(kind: type) -> Any:
    """`dataclass` reads the fields of a copy of the class, so that two threads may do this at once."""
    annotations = get_annotations(kind)
    body = {name: vars(kind)[name] for name in annotations if name in vars(kind)}
    # With no docstring, `dataclass` would work one out from the signature.
    body |= {"__annotations__": annotations, "__module__": kind.__module__, "__doc__": kind.__name__}
    bases = tuple(base for base in kind.__mro__[1:] if "__dataclass_fields__" in vars(base))
    return dataclass(type(kind.__name__, bases, body), init=False, eq=False, repr=False)


def _dataclass_attributes(kind: type) -> dict[str, Any]:
    twin = _twin(kind)
    compared = attrgetter("__class__", *(each.name for each in fields(twin) if each.compare))
    return {name: getattr(twin, name) for name in _FROM_DATACLASS} | {"_compared": compared}


def _initialiser(kind: type) -> dict[str, Any]:
    """It sets all the fields in one step, which is quicker to compile and to run than one at a time."""
    scope: dict[str, Any] = {"_set": object.__setattr__, "_missing": MISSING}
    positional, named, values = ["_self"], ["*"], []
    for each in fields(kind):
        parameter = value = each.name
        if each.default is not MISSING:
            scope[f"_{each.name}"], parameter = each.default, f"{each.name}=_{each.name}"
        elif each.default_factory is not MISSING:
            scope[f"_{each.name}"], parameter = each.default_factory, f"{each.name}=_missing"
            value = f"_{each.name}() if {each.name} is _missing else {each.name}"
        (named if each.kw_only else positional).append(parameter)
        values.append(f"{each.name!r}: {value}")
    parameters = ", ".join(positional + named if named[1:] else positional)
    after = "; _self.__post_init__()" if hasattr(kind, "__post_init__") else ""
    exec(f"def __init__({parameters}): _set(_self, '__dict__', {{{', '.join(values)}}}){after}", scope)
    scope["__init__"].__qualname__ = f"{kind.__name__}.__init__"
    return {"__init__": scope["__init__"]}


class _Deferred:
    """Stands for an attribute of a class until it is read. `make` gives it, and perhaps others with it."""

    def __init__(self, kind: type, name: str, make: Callable[[type], dict[str, Any]]) -> None:
        self._kind, self._name, self._make = kind, name, make

    def __get__(self, instance: object, owner: type) -> object:
        for name, value in self._make(self._kind).items():
            setattr(self._kind, name, value)
        made = vars(self._kind)[self._name]
        return made.__get__(instance, owner) if self._name == "__init__" else made


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(kind: type[T]) -> type[T]:
    """As `@dataclass(frozen=True)`."""
    made: Any = kind
    for name in (*_FROM_DATACLASS, "_compared"):
        setattr(made, name, _Deferred(kind, name, _dataclass_attributes))
    made.__init__ = _Deferred(kind, "__init__", _initialiser)
    made.__setattr__ = made.__delattr__ = _refuse_change
    for name, shared in (("__eq__", _equals), ("__hash__", _hash), ("__repr__", _repr)):
        if name not in vars(made):
            setattr(made, name, shared)
    return kind


@dataclass_transform(frozen_default=True, eq_default=False, field_specifiers=(field,))
def unique_record(kind: type[T]) -> type[T]:
    """As `@dataclass(frozen=True, eq=False)`."""
    made: Any = kind
    made.__eq__, made.__hash__ = object.__eq__, object.__hash__
    return record(kind)
