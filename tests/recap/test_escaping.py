import pytest
from markdown_it import MarkdownIt

from fudge_rules.engine.words import quoted
from tests.playing import Sitting
from tests.recap.support import Page, exported, rows

TEXTS = [
    "<script>", "=1+1", "*x*", "a|b", "# x", "[a](b)", "![a](b)", "`x`", "_x_", "~~x~~", "&amp;", "- x",
    "+ x", "1. x", "1) x", "> x", "---", "===", "a\\", "@SUM(A1)", "<!-- x", "</title><b>", "x #", "[x]:y",
    "{0}", "＝1+1", "http://a.example",
]  # fmt: skip
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def play(gm, text):
    name, said = quoted(text + " Jr"), quoted(text)
    gm(f"pc {name}", f"session {said}", f"note {said}", f"effect {name} {said} +1")
    gm(f"fight {name} dice=0", f"roll {name} {said} dice=0", f"remind 1h {said}", f"scene {said}")


def pages(gm):
    return Page(exported(gm, "html")), *(
        Page(MARKDOWN.render(exported(gm, form))) for form in ("md", "short")
    )


@pytest.mark.parametrize("text", TEXTS)
def test_names_and_notes_stay_text(tmp_path, text):
    with Sitting(tmp_path / "a" / "Eve") as odd, Sitting(tmp_path / "b" / "Eve") as plain:
        play(odd, text)
        play(plain, "Qqq")
        for page, reference in zip(pages(odd), pages(plain), strict=True):
            assert page.tags == reference.tags
            assert page.text == reference.text.replace("Qqq", text)
        for row in rows(odd):
            words = (row[column] for column in ("who", "trait", "modifiers", "log", "faces"))
            assert not any(word.startswith(tuple("=+-@＝")) for word in words)
            assert row["who"].removeprefix("'") == text + " Jr"


def test_the_campaigns_name_stays_text(tmp_path):
    name = "[a](b) &amp; `x` _y_ #"
    with Sitting(tmp_path / name) as gm:
        assert all(name in page.text for page in pages(gm))


def test_a_negative_number_stays_a_number(gm):
    gm("pc Ann: Rowing Poor", "roll Ann Rowing -1 vs Terrible dice=-2")
    (row,) = rows(gm)
    numbers = [row[column] for column in ("level", "modifier_total", "natural", "result", "against")]
    assert numbers == ["-2", "-1", "-2", "-5", "-3"]
