"""The help's pages, gathered into sections."""

from collections.abc import Iterator

from rich.cells import cell_len

from fudge_rules.core.conditions import CONDITIONS
from fudge_rules.core.house_rules import settings
from fudge_rules.core.traits import TERMS
from fudge_rules.core.view import topics_of
from fudge_rules.engine.play import COMMON_OPTIONS
from fudge_rules.engine.records import record
from fudge_rules.engine.text import fold
from fudge_rules.engine.wording import Tone
from fudgetui.language.help import EVENING_PAGE, Page, area_title, by_area, pages
from fudgetui.language.parser import Language
from fudgetui.ui.dialogs.typeset import GAP, widest
from fudgetui.ui.keys import Sections

RULES = "Rules"


@record
class Article:
    section: str
    page: Page
    # The line to start, for a page about a command or a house rule.
    start: str = ""


def keys_article(keys: Sections) -> Article:
    column = widest((key for _, section in keys for key, _ in section), 20)
    lines: list[tuple[str, Tone]] = []
    for title, section in keys:
        lines.append((title, "heading"))
        lines += ((key + " " * (column - cell_len(key)) + GAP + does, "plain") for key, does in section)
    return Article("", Page("Keys", "What each key does", tuple(lines)))


def _shelves(language: Language) -> Iterator[tuple[str, str, str]]:
    """Each title with its section and its line to start, in the order of the contents."""
    game = language.game
    for area, verbs in by_area(language.verbs).items():
        yield from ((name, area_title(area), f"{name} ") for name in verbs)
    yield from ((topic.name, RULES, "") for topic in topics_of(game))
    yield from ((term.name, "Skills and powers", "") for term in game.offered(TERMS))
    yield from ((condition.name, "Conditions", "") for condition in game.offered(CONDITIONS))
    yield from ((rule.name, "House rules", f"rule {rule.name} ") for rule in settings(game))
    yield from ((option.word, "On any command", "") for option in game.added(COMMON_OPTIONS))


def articles(language: Language) -> list[Article]:
    """Pages that share a title are read together, as `help` reads them."""
    shelves = {fold(EVENING_PAGE.title): ("", "")}
    for title, section, start in _shelves(language):
        shelves.setdefault(fold(title), (section, start))
    merged: dict[str, Page] = {}
    for page in pages(language):
        first = merged.get(fold(page.title))
        lines = (*first.lines, ("", "plain"), *page.lines) if first else page.lines
        merged[fold(page.title)] = Page((first or page).title, (first or page).summary, lines)
    sections = list(dict.fromkeys(("", RULES, *(section for section, _ in shelves.values()))))
    found = []
    for title, page in merged.items():
        section, start = shelves.get(title, (RULES, ""))
        found.append(Article(section, page, start))
    return sorted(found, key=lambda article: sections.index(article.section))
