"""The story as one HTML page, which runs no script and loads nothing."""

from collections.abc import Iterator
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from fudge_rules.core.checks import CRITICAL
from fudge_rules.engine.text import plural, signed
from fudge_rules.engine.wording import FIGHT
from fudgetui.recap.luck import NATURALS
from fudgetui.recap.selection import Selection
from fudgetui.recap.story import byline, clock, story


def write_page(selection: Selection) -> Iterator[str]:
    blocks = ((type(block).__name__, block) for block in story(selection))
    return _template().generate(selection=selection, byline=byline(selection), blocks=blocks)


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(clock=clock, plural=plural, signed=signed)
    return environment.get_template(
        "page.html", globals={"CRITICAL": CRITICAL, "NATURALS": NATURALS, "FIGHT": FIGHT}
    )
