"""Exports as text, and a sample evening to export."""

import csv
import io
from html.parser import HTMLParser
from pathlib import Path

from fudgetui.recap.formats import FORMATS
from fudgetui.recap.selection import Selection

EVENING = (Path(__file__).parent / "evening.fudge").read_text("utf-8").splitlines()


def exported(gm, form="md", session=None, audience="gm"):
    return "".join(FORMATS[form].write(Selection(gm.table.history, session, audience)))


def rows(gm, **options):
    return list(csv.DictReader(io.StringIO(exported(gm, "csv", **options))))


def headings(markdown):
    return [line for line in markdown.splitlines() if line.startswith("#")]


class Page(HTMLParser):
    """It insists that every tag is closed, in order."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text, self._open = [], set(), "", []
        self.feed(html)
        assert not self._open

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attributes}
        self._open += [tag] * (tag not in ("meta", "br", "hr"))

    def handle_endtag(self, tag):
        assert tag == "hr" or self._open.pop() == tag

    def handle_data(self, data):
        self.text += data * (self._open[-1:] != ["style"])
