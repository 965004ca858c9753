"""Loading a package's HTML template, in which whatever users typed stays text."""

from collections.abc import Callable, Mapping

from jinja2 import Environment, PackageLoader, StrictUndefined, Template


def page_template(
    package: str, filters: Mapping[str, Callable[..., object]], constants: Mapping[str, object]
) -> Template:
    environment = Environment(
        loader=PackageLoader(package, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(filters)
    return environment.get_template("page.html", globals=dict(constants))
