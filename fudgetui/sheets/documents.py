"""JSON and TOML as plain values, parsed within bounds."""

import json
import re
import tomllib

from fudge_rules.engine.refusals import Malformed
from fudgetui.sheets.vocabulary import integer

_OUTSIDE_QUOTES = re.compile(r"""^[^"'\n]++""", re.M)
_SPACE = re.compile(r"(?:\s++|//[^\n]*+)*+")
_TOO_DEEP = "This is nested more deeply, or has longer numbers, than any sheet. Is it the right file?"

Keyed = dict[str, object]


def parse_json(text: str) -> object:
    """Foundry's older packs hold one value to a line, which come as a list."""
    decoder, values, position = json.JSONDecoder(strict=False), [], 0
    try:
        while (space := _SPACE.match(text, position)) and space.end() < len(text):
            value, position = decoder.raw_decode(text, space.end())
            values.append(value)
    except json.JSONDecodeError as error:
        fault = f"Line {error.lineno}, column {error.colno}: this is not valid JSON ({error.msg})"
        raise Malformed(f"{fault}. Correct it there, or export the actor again.") from None
    except (RecursionError, ValueError):
        raise Malformed(_TOO_DEEP) from None
    return values[0] if len(values) == 1 else values


def parse_toml(text: str) -> Keyed:
    try:
        # Web pages put no-break spaces where TOML allows only plain ones.
        return tomllib.loads(_OUTSIDE_QUOTES.sub(lambda found: found[0].replace("\xa0", " "), text))
    except RecursionError:
        raise Malformed(_TOO_DEEP) from None
    except ValueError as error:
        fix = 'Words go in straight quotes, as in Sword = "Good", and so do keys with spaces'
        raise Malformed(f"This is not valid TOML: {str(error)[:200]}. Correct it there. {fix}.") from None


def members(path: str, value: object) -> list[tuple[str, object]]:
    """Each entry of a list with its path, or else the one value."""
    if isinstance(value, list):
        return [(f"{path}[{index}]", entry) for index, entry in enumerate(value)]
    return [(path, value)]


def shown(value: object) -> str:
    try:
        return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
    except (ValueError, RecursionError):
        return "a huge value"


def take_number(table: Keyed, key: str) -> int | None:
    """Forms leave a number as `2`, `2.0` or `"+2"`. Anything else stays in the table, to be reported."""
    if (number := integer(shown(table.get(key)))) is not None:
        del table[key]
    return number
