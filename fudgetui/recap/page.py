"""The story as one HTML page, which runs no script and loads nothing."""

from collections.abc import Iterator
from functools import cache

from jinja2 import Template

from fudge_rules.core.checks import CRITICAL
from fudge_rules.engine.text import plural, signed
from fudge_rules.engine.wording import FIGHT
from fudgetui.recap.luck import NATURALS
from fudgetui.recap.selection import Selection
from fudgetui.recap.story import byline, clock, story
from fudgetui.templates import page_template


def write_page(selection: Selection) -> Iterator[str]:
    blocks = ((type(block).__name__, block) for block in story(selection))
    return _template().generate(selection=selection, byline=byline(selection), blocks=blocks)


@cache
def _template() -> Template:
    constants = {"CRITICAL": CRITICAL, "NATURALS": NATURALS, "FIGHT": FIGHT}
    return page_template(__package__, {"clock": clock, "plural": plural, "signed": signed}, constants)
