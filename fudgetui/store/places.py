"""Where this user's files live."""

import os
from pathlib import Path

APP = "fudgetui"
# The file by which an exported wiki knows its own pages. The library passes over a folder that has one.
WIKI_RECORD = ".fudgetui-wiki"


def data_folder() -> Path:
    return _redirected("XDG_DATA_HOME") or _usual("user_data_path")


def campaigns_folder() -> Path:
    return data_folder() / "campaigns"


def config_file() -> Path:
    return (_redirected("XDG_CONFIG_HOME") or _usual("user_config_path")) / "config.toml"


def state_folder() -> Path:
    return _redirected("XDG_STATE_HOME") or _usual("user_state_path")


def safety_folder() -> Path:
    return state_folder() / "safety-copies"


def _redirected(variable: str) -> Path | None:
    # platformdirs ignores these variables on Windows. The XDG specification ignores a relative path.
    base = Path(os.environ.get(variable, ""))
    return base / APP if base.is_absolute() else None


def _usual(place: str) -> Path:
    from platformdirs import PlatformDirs

    path: Path = getattr(PlatformDirs(APP, appauthor=False), place)
    return path
