import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest

from fudgetui.store import files, places
from fudgetui.store.campaigns.catalog import (
    fork,
    last_opened,
    list_campaigns,
    locate,
    remember_opened,
    rename,
)
from fudgetui.store.errors import InUse, StoreError
from fudgetui.store.journal.journal import Journal
from tests.store.support import contents, entries, entry, make, read_all, segment


def test_xdg_variables_move_every_folder(tmp_path, monkeypatch):
    for kind in ("DATA", "CONFIG", "STATE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(tmp_path / kind))
    assert places.campaigns_folder() == tmp_path / "DATA/fudgetui/campaigns"
    assert places.config_file() == tmp_path / "CONFIG/fudgetui/config.toml"
    assert places.state_folder() == tmp_path / "STATE/fudgetui"


def test_without_them_the_system_says_where(monkeypatch):
    monkeypatch.delenv("XDG_DATA_HOME")
    assert places.data_folder().is_absolute()
    assert places.data_folder().name == "fudgetui"


def test_a_name_is_in_the_data_folder_and_a_slash_makes_a_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert locate(" 狼の霊 [2] ") == places.campaigns_folder() / "狼の霊 [2]"
    assert locate("./wolves") == locate("wolves/") == Path.cwd() / "wolves"
    assert locate("~/wolves") == Path.home() / "wolves"


def test_a_name_finds_its_campaign_in_any_case():
    folder = make(locate("Été"), [])
    assert locate("éTÉ") == locate("E\u0301te\u0301") == folder


@pytest.mark.parametrize(
    "name",
    ["", " ", ".", "..", ".hidden", "end.", "a:b", "why?", "NUL", "com1.txt", "\x1b[0m", "a/\0", "x" * 300],
)
def test_a_name_that_some_system_would_refuse_is_refused(name):
    with pytest.raises(StoreError, match="cannot be called") as refusal:
        locate(name)
    assert str(refusal.value).isprintable()


def test_the_list_has_the_last_played_first_and_says_what_is_damaged():
    assert list_campaigns() == []
    make(locate("Old"), entries(12))
    make(locate("Recent"), [entry(1, written="2026-04-01T20:00:00+00:00")])
    make(locate("Blank"), [])
    segment(make(locate("Broken"), entries(1)), 1).unlink()
    locate("not a campaign").mkdir()
    locate("a file").touch()
    recent, old, blank, broken = list_campaigns()
    assert (recent.name, recent.last_played) == ("Recent", datetime(2026, 4, 1, 20, tzinfo=UTC))
    assert (old.folder, old.entries, old.session, old.at, old.problem) == (locate("old"), 12, 2, 120, None)
    assert (blank.entries, blank.last_played) == (0, None)
    assert "000001.json is missing" in broken.problem


@pytest.mark.parametrize("windows", [False, True])
@pytest.mark.parametrize("name", ["Bears", "WOLVES"])
def test_a_renamed_campaign_is_still_the_last_opened(campaign, name, windows, monkeypatch):
    monkeypatch.setattr(files, "WINDOWS", windows or files.WINDOWS)
    remember_opened(campaign)
    renamed = rename(campaign, name)
    assert [path.name for path in campaign.parent.iterdir()] == [name]
    assert (read_all(renamed), last_opened()) == (entries(13), renamed)


def test_renaming_refuses_a_taken_name_a_path_and_a_campaign_in_use(campaign):
    make(campaign.with_name("Bears"), [])
    with pytest.raises(StoreError, match="already exists"):
        rename(campaign, "bears")
    with pytest.raises(StoreError, match="cannot be called"):
        rename(campaign, "up/there")
    with Journal.open(campaign, write=True), pytest.raises(InUse):
        rename(campaign, "Foxes")


def test_the_last_opened_is_forgotten_once_it_is_gone(campaign):
    assert last_opened() is None
    remember_opened(campaign)
    assert last_opened() == campaign
    shutil.rmtree(campaign)
    assert last_opened() is None


@pytest.mark.parametrize("upto", [0, 7, 13])
def test_a_fork_holds_the_entries_up_to_its_point(campaign, tmp_path, upto):
    with Journal.open(campaign, write=True) as journal:
        fork(journal, upto, tmp_path / "What if")
    assert read_all(tmp_path / "What if") == entries(upto)


def test_a_fork_reads_the_same_libraries(campaign, tmp_path):
    (campaign / "libraries.txt").write_text("starter\n")
    fork(Journal.open(campaign, write=False), 3, tmp_path / "What if")
    assert (tmp_path / "What if" / "libraries.txt").read_text() == "starter\n"


def test_a_fork_never_overwrites_and_needs_its_entry(campaign, tmp_path):
    journal, before = Journal.open(campaign, write=False), contents(tmp_path)
    with pytest.raises(StoreError, match="already exists"):
        fork(journal, 3, campaign)
    with pytest.raises(StoreError, match="no entry 14"):
        fork(journal, 14, tmp_path / "new")
    assert contents(tmp_path) == before
