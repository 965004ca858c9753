"""Real Chromium, kept from every address but loopback."""

import re
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome", "chrome"))), None
)
FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


def start_phones(terminal, line="phones localhost:0"):
    """Gives the link that the GM's screen shows."""
    terminal.type(f"{line}\r")
    link = r"http://127\.0\.0\.1:[0-9]+/\S{22}/"
    terminal.until(lambda: re.search(link, terminal.text))
    found = re.search(link, terminal.text)[0]
    terminal.type("\r")
    terminal.until(lambda: found not in terminal.text)
    return found


class Player:
    """A browser of its own, at the table of an app in a real terminal."""

    def __init__(self, browser, terminal, link, screen=PHONE, **options):
        self.terminal = terminal
        self.page = browser.new_context(**screen, **options).new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on(
            "console", lambda said: "Content Security" in said.text and self.errors.append(said.text)
        )
        self.page.goto(link)

    def text(self, part="body"):
        return " ".join(self.page.text_content(part).split())

    def sees(self, text, part="body"):
        """The terminal is read meanwhile, or the app would wait for it."""
        self.terminal.until(lambda: text in self.text(part))

    def tap(self, name, part="body"):
        button = self.page.locator(part).get_by_role("button", name=name).first
        self.terminal.until(button.is_visible)
        button.click()

    def sit_as(self, name):
        self.tap(name, "#join")
        self.terminal.sees(f"asks to be {name}")
        self.terminal.type(F8)
        self.sees(name, "#seat")
        return self

    def tap_dice(self, faces):
        for face in faces:
            self.tap({"+": "Plus", "0": "Blank", "-": "Minus"}[face], "#dice")

    def open_action(self, action):
        self.tap("Propose", "nav")
        self.sees(action, "#offers")
        self.page.locator("summary", has_text=action).first.click()


F8 = "\x1b[19~"
