"""JSON and TOML as plain values, parsed within bounds."""

import json
import re
import tomllib
from itertools import accumulate, islice

from fudge_rules.engine.refusals import Malformed
from fudgetui.sheets.vocabulary import integer

MAX_DEPTH = 50
# Room for 500 characters. The TOML parser is far slower, and our TOML far shorter than Foundry's JSON.
MAX_JSON_VALUES, MAX_TOML_VALUES = 1_000_000, 200_000

# Closing quotes are optional, so that a string left open is passed over once and not from every quote.
_NOT_STRUCTURE = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+(?:"{3,5})?|\'\'\'(?:[^\']++|\'(?!\'\'))*+(?:\'{3,5})?'
    r'|"(?:[^"\\\n]++|\\.)*+"?|\'[^\'\n]*+\'?|#[^\n]*+',
    re.DOTALL,
)
_SPACE = re.compile(r"(?:\s++|//[^\n]*+)*+")

Table = dict[str, object]


def parse_json(text: str) -> list[object]:
    """Every value in the text: Foundry's older packs hold one to a line."""
    _check_bounds(_NOT_STRUCTURE.sub("", text), MAX_JSON_VALUES)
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
    except ValueError:
        raise Malformed("A number in this JSON has thousands of digits. Export the actor again.") from None
    return values


def parse_toml(text: str) -> Table:
    structure = _NOT_STRUCTURE.sub("", text)
    _check_bounds(structure, MAX_TOML_VALUES)
    if any(key.count(".") > MAX_DEPTH for key in re.findall(r"[^\n=,]{50,}+", structure)):
        raise _too_deep()
    try:
        # Web pages put no-break spaces where TOML allows only plain ones.
        return tomllib.loads(text.replace("\xa0", " ") if "\xa0" in structure else text)
    except ValueError as error:
        raise Malformed(
            f"This is not valid TOML: {str(error)[:200]}. Correct it there. Words go in straight quotes, "
            'as in Sword = "Good", and so do keys with spaces.'
        ) from None


def shown(value: object) -> str:
    """A value as a report quotes it."""
    try:
        return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
    except ValueError:
        return "a huge number"


def _check_bounds(structure: str, most: int) -> None:
    brackets = islice(re.finditer(r"[\[\]{}]", structure), 2 * most)
    if any(depth > MAX_DEPTH for depth in accumulate(1 if found[0] in "[{" else -1 for found in brackets)):
        raise _too_deep()
    if sum(map(structure.count, ",=[{")) > most:
        raise Malformed(f"This holds more than {most:,} values, which is too many for one import. Split it.")


def _too_deep() -> Malformed:
    return Malformed(
        f"This is nested more than {MAX_DEPTH} deep, as no sheet is. Check that it is the right file."
    )


def whole_number(value: object) -> int | None:
    """Forms and editors leave numbers as `2`, `2.0` and `"+2"` alike."""
    if isinstance(value, str):
        return integer(value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return int(value) if abs(value) < 10**9 and value == int(value) else None
