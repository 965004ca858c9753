"""JSON and TOML as plain values, parsed within bounds."""

import json
import re
import tomllib

from fudge_rules.engine.refusals import Malformed
from fudgetui.sheets.vocabulary import integer

_OUTSIDE_QUOTES = re.compile(r"""^[^"'\n]++""", re.M)
_SPACE = re.compile(r"(?:\s++|//[^\n]*+)*+")

Keyed = dict[str, object]


def parse_json(text: str) -> list[object]:
    """Every value in the text: Foundry's older packs hold one to a line."""
    decoder, values, position = json.JSONDecoder(strict=False), [], 0
    try:
        while (space := _SPACE.match(text, position)) and space.end() < len(text):
            value, position = decoder.raw_decode(text, space.end())
            values.append(value)
    except json.JSONDecodeError as error:
        raise Malformed(
            f"Line {error.lineno}, column {error.colno}: this is not valid JSON ({error.msg}). "
            "Correct it there, or export the actor again."
        ) from None
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise Malformed("A number in this JSON has thousands of digits. Export the actor again.") from None
    return values


def parse_toml(text: str) -> Keyed:
    try:
        # Web pages put no-break spaces where TOML allows only plain ones.
        return tomllib.loads(_OUTSIDE_QUOTES.sub(lambda found: found[0].replace("\xa0", " "), text))
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        raise Malformed(
            f"This is not valid TOML: {str(error)[:200]}. Correct it there. Words go in straight quotes, "
            'as in Sword = "Good", and so do keys with spaces.'
        ) from None


def shown(value: object) -> str:
    """A value as a report quotes it."""
    try:
        return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
    except (ValueError, RecursionError):
        return "a huge value"


def _too_deep() -> Malformed:
    return Malformed("This is nested more deeply than any sheet. Check that it is the right file.")


def whole_number(value: object) -> int | None:
    """Forms and editors leave numbers as `2`, `2.0` and `"+2"` alike."""
    if isinstance(value, str):
        return integer(value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return int(value) if abs(value) < 10**9 and value == int(value) else None
