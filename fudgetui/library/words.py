"""The words of `words.toml`, as tests on a text."""

import re
from functools import cache

from fudge_rules.engine.data import data_file
from fudge_rules.engine.text import fold


@cache
def _pattern(sort: str) -> re.Pattern[str]:
    words = "|".join(map(re.escape, data_file(__name__, "words.toml")[sort]))
    return re.compile(rf"(?<!\w)(?:{words})(?!\w)")


def is_word(text: str, sort: str) -> bool:
    return bool(_pattern(sort).fullmatch(fold(text).strip(" .:")))


def has_word(text: str, sort: str) -> bool:
    return bool(_pattern(sort).search(fold.__wrapped__(text)))
