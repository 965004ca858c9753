import pytest

from tests.store.support import SEGMENT, entries, make


@pytest.fixture(autouse=True)
def _own_folders_and_short_segments(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    for kind in ("DATA", "CONFIG", "STATE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(home / kind.lower()))
    monkeypatch.setattr("fudgetui.store.journal.segment.MOST_ENTRIES", SEGMENT)


@pytest.fixture
def folder(tmp_path):
    """Where there is no campaign yet."""
    return tmp_path / "Wolves"


@pytest.fixture
def campaign(folder):
    """Entries 1 to 13, in segments 1 to 3."""
    return make(folder, entries(13))
