"""The manual is run, not just read."""

import re
from pathlib import Path

import pytest

from fudgetui.language.evening import EVENING
from tests.scripts import play_script
from tools import reference

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def scripts(page):
    """The first session is one evening. Every other example stands alone."""
    examples = blocks(page, "fudge")
    return ["".join(examples)] if page.stem == "first-session" else examples


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "script",
    [pytest.param(block, id=f"{page.stem}-{n}") for page in PAGES for n, block in enumerate(scripts(page))],
)
def test_every_example_plays_from_an_empty_campaign(gm, script, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    play_script(gm, script)
    assert len(gm.journal) or gm.table.config.aliases


def test_the_readme_and_the_help_teach_the_same_evening_and_it_plays(gm, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    readme, first_page = PAGES[0].read_text(encoding="utf-8"), gm("help").text
    for line, does in EVENING:
        assert f"| `{line}` | {does} |" in readme and line in first_page
        gm(line)


def test_the_generated_pages_are_current():
    for path, text in reference.pages().items():
        assert path.read_text(encoding="utf-8") == text, "run `make reference`"


def test_the_page_on_adding_a_system_quotes_one_that_is_tested():
    source = (ROOT / "examples" / "omens" / "fudgetui_omens.py").read_text(encoding="utf-8")
    quoted = blocks(ROOT / "docs" / "adding-a-system.md", "python")
    assert quoted and all(block in source for block in quoted)


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.stem)
def test_every_link_leads_somewhere(page):
    text = re.sub(r"`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", text):
        target = page.parent / (path or page.name)
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if page.relative_to(ROOT).as_posix() not in readme] == []


def test_the_page_on_adding_a_system_names_every_hook():
    shared = (
        path for part in ("core", "engine") for path in (ROOT / "rules/fudge_rules" / part).rglob("*.py")
    )
    hooks = {name for path in shared for name in re.findall(r"^(\w+): Hook\b", path.read_text("utf-8"), re.M)}
    page = (ROOT / "docs/adding-a-system.md").read_text("utf-8")
    assert hooks and not {name for name in hooks if f"`{name}`" not in page}
