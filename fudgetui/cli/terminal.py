"""Running the app in a real terminal, with ways round what Textual and terminals get wrong."""

import codecs
import gc
import os
import signal
import sys
import time
from functools import partial
from importlib import import_module
from threading import Thread
from types import SimpleNamespace
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from fudgetui.ui.app import FudgeApp


def load_app() -> None:
    if not (sys.stdin and sys.stdout and sys.stdin.isatty() and sys.stdout.isatty()):
        raise click.ClickException(
            "The app needs a terminal. To play from a script or a pipe, use `fudgetui run CAMPAIGN`."
        )
    # Or pydantic searches every installed package for plugins, and fudgetui uses none.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    # Or the first frame, and any that closely follows another, waits up to 17 ms. Nothing here animates.
    os.environ.setdefault("TEXTUAL_FPS", "500")
    if sys.platform != "win32":
        # With the kitty keyboard protocol, Textual turns an input method's text into escape codes.
        os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
    # Importing makes no garbage, and what it makes lives for good, so the collector would only waste time.
    gc.disable()
    try:
        import_module("fudgetui.ui.app")
    finally:
        gc.freeze()
        collect_garbage_briefly()
        gc.enable()


def _end_with_the_terminal() -> None:
    """Where SIGHUP is ignored, as under nohup, Textual would read a closed terminal for ever."""
    while os.isatty(0):
        time.sleep(0.5)
    # As SIGHUP would. Every entry is on disk, and Textual's own way out writes to the terminal.
    os._exit(128 + signal.SIGHUP)


class _ShortCollections:
    """Going through a large library or a long log for garbage would stop every thread for a long moment."""

    # Seconds. What outlives a longer collection is mostly there for good, so it is not looked at again.
    LONGEST = 0.04

    def __call__(self, phase: str, details: object) -> None:
        if phase == "start":
            self._began = time.thread_time()
        elif time.thread_time() - self._began > self.LONGEST:
            gc.freeze()


def collect_garbage_briefly() -> None:
    # A repaint makes a few thousand short-lived objects, which would set off several collections.
    gc.set_threshold(10_000)
    if not any(isinstance(each, _ShortCollections) for each in gc.callbacks):
        gc.callbacks.append(_ShortCollections())


def run_app(app: "FudgeApp") -> None:
    if sys.platform != "win32":
        # Textual draws on standard error, which may be going to a file.
        setattr(sys, "__stderr__", sys.__stdout__)  # noqa: B010
        # Its decoder is strict, and has no setting, so one stray byte would end the app.
        lenient = partial(codecs.getincrementaldecoder("utf-8"), "replace")
        vars(import_module("textual.drivers.linux_driver"))["getincrementaldecoder"] = lambda _: lenient
        # Without the kitty protocol, its parser would also stop reading xterm's keys, such as Alt+Left.
        parser = vars(import_module("textual._xterm_parser"))
        parser["constants"] = SimpleNamespace(**vars(parser["constants"]) | {"DISABLE_KITTY_KEY": False})
        Thread(target=_end_with_the_terminal, name="terminal-watch", daemon=True).start()
    # A key passes through three threads, and each would wait 5 ms for one that is working in the background.
    sys.setswitchinterval(0.0002)
    # Leaving by the usual way gives the terminal back as it was.
    signal.signal(signal.SIGTERM, lambda number, _: app.call_later(app.exit, return_code=128 + number))
    try:
        app.run()
    finally:
        app.close()
    if app.fault:
        raise click.ClickException(app.fault)
    if app.return_code:
        raise SystemExit(app.return_code)
