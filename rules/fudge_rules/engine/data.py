"""The tables of words, spells and powers that ship as TOML files beside the code that uses them."""

import pkgutil
import tomllib
from functools import cache
from typing import Any


@cache
def data_file(module: str, name: str) -> dict[str, Any]:
    """The file beside a module: `data_file(__name__, "spells.toml")`. It is read once; do not change it."""
    content = pkgutil.get_data(module, name)
    assert content is not None
    return tomllib.loads(content.decode())
