import re
import unicodedata
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from fudge_rules.engine.words import quoted

AWKWARD = (
    "CON",
    "nul.txt",
    "a/b",
    "a\\b",
    "a:b",
    "..",
    ".git",
    "x|y]]",
    "#1?",
    "Previously",
    "狼" * 60,
    "é" * 60,
)


@pytest.fixture
def town(gm, tmp_path):
    gm("pc Tove", "session The Bell", "go to Harrowmere", "person Old Pell: an innkeeper")
    gm("thread The Bell: Pell wants it back", "secret note Pell sold it", "session")
    return gm


def export(gm, folder, flags=""):
    return Path(gm.facts(f'export wiki {flags} to="{folder}"')["path"])


def pages(folder):
    return {page.relative_to(folder).as_posix(): page.read_text("utf-8") for page in folder.rglob("*.md")}


def links(text):
    return re.findall(r"(?<!\\)\[\[([^\]|]+)", text)


def test_there_is_a_linked_page_for_each_subject_and_session(town, tmp_path):
    written = pages(export(town, tmp_path / "wiki"))
    assert sorted(written) == [
        "Party/Tove.md",
        "People/Old Pell.md",
        "Places/Harrowmere.md",
        "Previously.md",
        "Sessions/Session 1.md",
        "Sessions/Session 2.md",
        "Threads/The Bell.md",
    ]
    assert {"The Bell", "Harrowmere", "Session 1"} <= set(links(written["People/Old Pell.md"]))
    assert "Pell sold it *(secret)*" in written["People/Old Pell.md"]
    assert "sold" not in str(pages(export(town, tmp_path / "theirs", "players")))


def test_file_names_suit_every_system_and_every_link_leads_somewhere(town, tmp_path):
    town(*(f"person {quoted(name)}" for name in AWKWARD), 'place "A B"', f"note {' and '.join(AWKWARD)}")
    written = pages(export(town, tmp_path / "wiki"))
    stems = [Path(name).stem for name in written]
    assert len({unicodedata.normalize("NFD", stem).casefold() for stem in stems}) == len(AWKWARD) + 8
    for stem in stems:
        assert (
            not re.search(r'[\\/:*?"<>|#^\[\].]|^ | $|^(con|nul)$', stem, re.I) and len(stem.encode()) < 120
        )
    assert {link for text in written.values() for link in links(text)} == set(stems)


def test_what_the_gm_typed_stays_text(town, tmp_path):
    typed = "<script>x</script> ![[Secret]] [a](http://b) # *c* `d` %%e%% look!Pell"
    town(f"note {typed}", f"person Evil: {typed}", f"session {typed}", 'person "<b>*Bold*</b>"')
    for text in pages(export(town, tmp_path / "wiki")).values():
        shown = MarkdownIt().render(text)
        assert not re.search(r"<(script|a|b|img|code)\b|<em>(c|Bold)<", shown)
        assert "Secret" not in links(text) and not re.search(r"(?<!\\)!\[\[|(?<!\\)%%", text)


def test_exporting_again_updates_its_own_pages_and_spares_all_others(town, tmp_path):
    wiki = export(town, tmp_path / "wiki")
    (wiki / "People" / "Old Pell.md").write_text("my own words")
    (wiki / "People" / "hob.md").write_text("my own Hob")
    town("person Hob", "rename Harrowmere to Saltmere", "note Tove swims")
    assert "Old Pell.md" in town(f'export wiki to="{wiki}"').text
    written = pages(wiki)
    assert (written["People/Old Pell.md"], written["People/hob.md"]) == ("my own words", "my own Hob")
    assert "innkeeper" in written["People/Old Pell (2).md"] and "People/Hob (2).md" in written
    assert "Places/Harrowmere.md" not in written and "swims" in written["Party/Tove.md"]


def test_a_folder_of_the_gm_s_own_gets_the_wiki_in_a_folder_inside_it(town, tmp_path):
    (vault := tmp_path / "vault").mkdir()
    (vault / "Previously.md").write_text("mine")
    assert export(town, vault) == export(town, vault) == vault / "campaign-wiki"
    assert (vault / "Previously.md").read_text() == "mine"


def test_it_never_writes_through_a_link(town, tmp_path):
    wiki = export(town, tmp_path / "wiki")
    (mine := tmp_path / "mine.md").write_text("mine")
    (wiki / "Previously.md").unlink()
    (wiki / "Previously.md").symlink_to(mine)
    export(town, wiki)
    assert mine.read_text() == "mine"


def test_the_gm_s_wiki_and_the_players_never_share_a_folder(town, tmp_path):
    wiki = export(town, tmp_path / "wiki", "players")
    assert "the players’ wiki" in town.refuses(f'export wiki to="{wiki}"')
    assert "is a file" in town.refuses(f'export wiki to="{wiki / "Previously.md"}"')
