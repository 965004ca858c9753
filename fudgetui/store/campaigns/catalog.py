"""Finding, listing, renaming and forking campaigns."""

import os
import re
import unicodedata
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from fudge_rules.engine.records import record
from fudgetui.store import files, layout
from fudgetui.store.campaigns.staging import staged, sweep, taken
from fudgetui.store.errors import Damaged, StoreError, reading, writing
from fudgetui.store.journal import safety_copy
from fudgetui.store.journal.journal import Journal
from fudgetui.store.lock import locked
from fudgetui.store.places import campaigns_folder, state_folder

LONGEST_NAME = 60

_FORBIDDEN = '<>:"/\\|?*'
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?", re.IGNORECASE)
_LAST_OPENED = "last-campaign"


@record
class CampaignInfo:
    name: str
    folder: Path
    entries: int = 0
    session: int = 0
    # The game second.
    at: int = 0
    # In local time. None until it has an entry.
    last_played: datetime | None = None
    # Why it cannot be opened.
    problem: str | None = None
    # Whether that is something that a repair can mend.
    damaged: bool = False
    # Whether some play is not in its log, but in a conflicted copy or this computer's safety copy.
    conflicted: bool = False


def locate(campaign: str) -> Path:
    """The folder of a campaign, which need not exist: a name, or a path if it holds a slash."""
    if "\0" not in campaign and ("/" in campaign or os.sep in campaign):
        path = Path(campaign)
        with suppress(RuntimeError):
            path = path.expanduser()
        with reading(path):
            return Path(os.path.normpath(path.absolute()))
    name = _tidy(campaign)
    return _namesake(campaigns_folder(), name) or campaigns_folder() / _valid(name)


def name_fault(name: str) -> str | None:
    """Why `name` could not be a folder on each of Linux, macOS and Windows."""
    if not name:
        return "it is empty"
    if len(name) > LONGEST_NAME:
        return f"it is longer than {LONGEST_NAME} characters"
    if any(unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp") for character in name):
        return "it holds a control character"
    if forbidden := sorted(set(name) & set(_FORBIDDEN)):
        return f"a folder's name cannot hold {' '.join(forbidden)}"
    if name != name.strip(". "):
        return "it starts or ends with a dot or a space"
    if _WINDOWS_DEVICE.fullmatch(name):
        return "Windows keeps that name for a device"
    return None


def list_campaigns() -> list[CampaignInfo]:
    """The campaigns in the data folder, the last played first."""
    sweep(campaigns_folder())
    found = filter(None, map(_describe, _visible(campaigns_folder())))
    return sorted(found, key=lambda info: -info.last_played.timestamp() if info.last_played else 0)


def rename(folder: Path, new_name: str) -> Path:
    layout.require_campaign(folder)
    folder = folder.absolute()
    target = folder.parent / _valid(_tidy(new_name))
    if (other := _namesake(folder.parent, target.name)) not in (None, folder):
        raise taken(other or target)
    was_last = last_opened() == folder
    with writing(f"rename {folder}"):
        with locked(folder):
            if not files.WINDOWS:
                folder.rename(target)
        # Windows moves no folder with a file open in it: not our lock, and not a new writer's either.
        if files.WINDOWS:
            folder.rename(target)
    safety_copy.follow_rename(folder, target)
    if was_last:
        remember_opened(target)
    return target


def last_opened() -> Path | None:
    """The campaign that was last remembered, if it is still there."""
    with suppress(OSError, ValueError, StoreError):
        folder = Path(os.fsdecode((state_folder() / _LAST_OPENED).read_bytes()))
        if folder.is_absolute() and layout.is_campaign(folder):
            return folder
    return None


def remember_opened(folder: Path) -> None:
    """It only saves typing, so a failure is ignored."""
    with suppress(OSError):
        state_folder().mkdir(parents=True, exist_ok=True)
        files.write(state_folder() / _LAST_OPENED, os.fsencode(folder.absolute()), durable=False)


def fork(journal: Journal, upto: int, folder: Path) -> None:
    """Make a new campaign of entries 1 to `upto`."""
    if not 0 <= upto <= len(journal):
        raise StoreError(f"There is no entry {upto} to fork from: the last is {len(journal)}.")
    with staged(folder) as draft, Journal.open(draft, write=True, create=True, scratch=True) as copy:
        copy.extend(journal.entries(stop=upto + 1))
        layout.copy_libraries(journal.folder, draft)


def _describe(folder: Path) -> CampaignInfo | None:
    try:
        if not layout.is_campaign(folder):
            return None
        with Journal.open(folder, write=False) as journal:
            conflicted = bool(journal.conflict())
            if not len(journal):
                return CampaignInfo(folder.name, folder, conflicted=conflicted)
            last = journal[len(journal)]
    except StoreError as error:
        return CampaignInfo(folder.name, folder, problem=str(error), damaged=isinstance(error, Damaged))
    played = None
    with suppress(ValueError, OverflowError, OSError):
        played = datetime.fromisoformat(last.written).astimezone()
    return CampaignInfo(
        folder.name, folder, last.number, last.session, last.at, played, conflicted=conflicted
    )


def _visible(parent: Path) -> list[Path]:
    with reading(parent):
        paths = parent.iterdir() if parent.is_dir() else ()
        return sorted((path for path in paths if not path.name.startswith(".")), key=lambda p: _key(p.name))


def _namesake(parent: Path, name: str) -> Path | None:
    """What a file system that ignores case would take `name` for. An exact match wins."""
    alike = [path for path in _visible(parent) if _key(path.name) == _key(name)]
    return min(alike, key=lambda path: path.name != name, default=None)


def _tidy(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip())


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _valid(name: str) -> str:
    if fault := name_fault(name):
        raise StoreError(
            f"A campaign cannot be called {name[: LONGEST_NAME + 1]!r}: {fault}. Choose another name."
        )
    return name
