"""A fault of the app's own is written down and shown, and play goes on."""

import traceback
from datetime import datetime

from fudge_rules.engine.text import clean, shortened
from fudgetui import __version__
from fudgetui.store.places import state_folder


def record_crash(doing: str, error: BaseException) -> str:
    """What to tell the GM."""
    path = state_folder() / "errors.log"
    heading = f"{datetime.now().astimezone():%Y-%m-%d %H:%M:%S} fudgetui {__version__}: {doing!r}\n"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.writelines((heading, *traceback.format_exception(error), "\n"))
        kept = f"The details are in {path}; please report them."
    except OSError:
        kept = f"The details could not be written to {path}."
    return clean(
        f"fudgetui went wrong ({type(error).__name__}: {shortened(str(error), 80)}). Play can go on. {kept}"
    )
