import os

import pytest
from hypothesis import HealthCheck, settings

from tests.playing import Sitting

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Or each test that starts the program would compile all of it again, which takes seconds.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test touches the campaigns or the config of whoever runs it."""
    home = tmp_path_factory.mktemp("home")
    for name in ("DATA", "CONFIG", "STATE"):
        monkeypatch.setenv(f"XDG_{name}_HOME", str(home / name.lower()))
    return home


@pytest.fixture
def no_safety_copy(monkeypatch):
    """As on a computer that has not played the campaign, so that a repair has only the campaign's files."""
    monkeypatch.setattr("fudgetui.store.journal.safety_copy.SafetyCopy.update", lambda *arguments: None)


@pytest.fixture
def gm(tmp_path):
    with Sitting(tmp_path / "campaign") as sitting:
        yield sitting
