import codecs
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    (tmp_path / "desk").mkdir()
    monkeypatch.chdir(tmp_path / "desk")
    return Path.cwd()


def test_alone_it_writes_the_present_session_as_a_page_and_says_where(evening, desk):
    reply = evening("export")
    page = desk / "campaign-session-2.html"
    assert str(page) in reply.text and reply.facts == {"path": str(page)} and reply.entry is None
    assert "Low Water" in page.read_text("utf-8") and "ferry" not in page.read_text("utf-8")


@pytest.mark.parametrize(
    ("line", "name", "start"),
    [
        ("export md players session=1", "campaign-session-1-players.md", b"# campaign"),
        ("export csv session=ALL", "campaign.csv", codecs.BOM_UTF8 + b"entry,"),
        ("export script session=all", "campaign.fudge", b"# campaign"),
        ("export to=The Bell.MD players", "The Bell.MD", b"# campaign"),
        ("export html to=recap.md", "recap.md", b"<!DOCTYPE"),
        ("export to=.", "campaign-session-2.html", b"<!DOCTYPE"),
    ],
)
def test_the_line_chooses_the_format_and_the_file(evening, desk, line, name, start):
    evening(line)
    assert [path.name for path in desk.iterdir()] == [name]
    assert (desk / name).read_bytes().startswith(start)


def test_a_file_is_replaced_only_by_force(gm, desk):
    mine = desk / "campaign-session-1.md"
    mine.write_text("my own")
    assert gm.facts("export md")["path"].endswith("campaign-session-1-2.md")
    assert "force" in gm.refuses(f"export to={mine.name}")
    assert mine.read_text() == "my own"
    gm(f"export to={mine.name} force")
    assert mine.read_text("utf-8").startswith("# campaign")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("export session=9", "no session 9"),
        ("export script players", "none for the players"),
        ("export to=nowhere/recap.md", "no folder"),
        ("export to=" + "x" * 300, "Could not write"),
        ("export pdf", "pdf"),
    ],
)
def test_a_refusal_says_why_and_leaves_no_file(gm, desk, line, reason):
    assert reason in gm.refuses(line)
    assert not list(desk.iterdir())
