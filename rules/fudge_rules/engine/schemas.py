"""Records to JSON values and back, checked by pydantic's compiled core.

Importing the rest of pydantic, and having it work out a schema, would make the start a sixth slower. So the
schemas of the few types that records are made of are written here. Any other type is left to pydantic.
"""

from dataclasses import MISSING, Field, fields, is_dataclass
from enum import IntEnum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from pydantic_core import SchemaSerializer, SchemaValidator

T = TypeVar("T")

_PLAIN = {int: "int", str: "str", bool: "bool", float: "float", NoneType: "none", Any: "any"}


class _Unusual(Exception):
    """A type that has no schema here."""


def from_plain(kind: type[T], value: object, *, forbid_extra: bool = False) -> T:
    """Raises pydantic's ValidationError, which is a ValueError."""
    return cast(T, _validator(cast(Any, kind), forbid_extra).validate_python(value))


def to_plain(kind: Any, value: object, *, brief: bool = False, **options: Any) -> Any:
    """`brief` leaves out defaults. Raises ValueError for a value that is not of its declared type."""
    return _serializer(kind).to_python(
        value, mode="json", exclude_defaults=brief, warnings="error", **options
    )


@cache
def _validator(kind: Any, forbid_extra: bool) -> SchemaValidator:
    return SchemaValidator(_whole_schema(kind, forbid_extra))


@cache
def _serializer(kind: Any) -> SchemaSerializer:
    return SchemaSerializer(_whole_schema(kind, False))


def _whole_schema(kind: Any, forbid_extra: bool) -> Any:
    try:
        return _schema(kind, "forbid" if forbid_extra else "ignore", ())
    except _Unusual:
        from pydantic import TypeAdapter

        return TypeAdapter(kind).core_schema


def _schema(kind: Any, extra: str, within: tuple[type, ...]) -> dict[str, Any]:
    origin, args = get_origin(kind), get_args(kind)
    if origin is Literal:
        return {"type": "literal", "expected": list(args)}
    if origin in (Union, UnionType):
        choices = [_schema(arg, extra, within) for arg in args if arg is not NoneType]
        schema = choices[0] if len(choices) == 1 else {"type": "union", "choices": choices}
        return {"type": "nullable", "schema": schema} if NoneType in args else schema
    if origin is tuple and args:
        items = [_schema(arg, extra, within) for arg in args if arg is not ...]
        return {"type": "tuple", "items_schema": items} | ({"variadic_item_index": 0} if ... in args else {})
    if origin is dict and args:
        keys, values = (_schema(arg, extra, within) for arg in args)
        return {"type": "dict", "keys_schema": keys, "values_schema": values}
    if origin is None and kind in _PLAIN:
        return {"type": _PLAIN[kind]}
    if isinstance(kind, type) and issubclass(kind, IntEnum):
        return {"type": "enum", "cls": kind, "members": list(kind), "sub_type": "int"}
    if isinstance(kind, type) and is_dataclass(kind) and kind not in within:
        return _record_schema(kind, extra, (*within, kind))
    raise _Unusual


def _record_schema(kind: Any, extra: str, within: tuple[type, ...]) -> dict[str, Any]:
    hints = get_type_hints(kind, include_extras=True)
    schemas = [_field_schema(each, _schema(hints[each.name], extra, within)) for each in fields(kind)]
    return {
        "type": "dataclass",
        "cls": kind,
        "fields": [each.name for each in fields(kind)],
        "schema": {"type": "dataclass-args", "dataclass_name": kind.__name__, "fields": schemas},
        "post_init": hasattr(kind, "__post_init__"),
        "slots": "__slots__" in vars(kind),
        "frozen": True,
        "config": {"title": kind.__name__, "extra_fields_behavior": extra},
    }


def _field_schema(field: Field[Any], schema: dict[str, Any]) -> dict[str, Any]:
    if field.default is not MISSING:
        schema = {"type": "default", "schema": schema, "default": field.default}
    elif field.default_factory is not MISSING:
        schema = {"type": "default", "schema": schema, "default_factory": field.default_factory}
    return {"type": "dataclass-field", "name": field.name, "schema": schema}
