"""What a campaign folder holds, and the manifest that says which format it is in."""

import json
import os
import re
from contextlib import suppress
from dataclasses import field
from functools import cached_property, lru_cache
from pathlib import Path

import fudgetui
from fudge_rules.engine.records import record
from fudgetui.store import files
from fudgetui.store.errors import Flaw, NewerFormat, NoSuchCampaign, NotDownloaded, reading

FORMAT = 3

MANIFEST = "fudgetui.json"
JOURNAL = "journal"
CACHE = "cache"
# Beside the journal and not in it, because where a GM keeps their notes is no part of the play.
LIBRARIES = "libraries.txt"
LOCK = "writer.lock"
OWNER = "writer.json"
GITIGNORE = ".gitignore"
# There only while a repair puts its result in place.
REPAIR = "repair"
REBUILT = "rebuilt"
SET_ASIDE = "set-aside"

CONFLICT_MARKERS = "holds the conflict markers of a merge"

_SEGMENT = re.compile(r"(?!0{6})([0-9]{6})\.json")
# Each sync service has its own wording. Hidden and temporary files are writes still under way.
_COPY = re.compile(r"(?!\.|.*\.tmp$)\D*([0-9]{6}).*\.json.*")
# What an interrupted creation or a file manager leaves in a folder that is otherwise empty.
_LITTER = {
    LOCK,
    OWNER,
    OWNER + files.TEMPORARY,
    MANIFEST + files.TEMPORARY,
    GITIGNORE,
    ".DS_Store",
    "desktop.ini",
}


@record
class Manifest:
    # Each segment repeats it, so one from another campaign is noticed.
    campaign: str
    # There are at least this many. Without it, a lost last segment would look like a shorter campaign.
    segments: int
    # That of its newest entry. It is raised before such an entry is written.
    format: int = FORMAT
    # The systems from other packages that its entries use, each with its package.
    needs: dict[str, str] = field(default_factory=dict)

    @classmethod
    def new(cls) -> "Manifest":
        return cls(os.urandom(8).hex(), 0)

    @classmethod
    def parse(cls, data: bytes, source: Path) -> "Manifest":
        try:
            fields = json.loads(data)
        except (ValueError, RecursionError):
            fields = None
        match fields:
            case {"format": int(version)} if version > FORMAT:
                raise newer_format(source, version)
            case {"format": int(version), "campaign": str(campaign), "segments": int(count)}:
                needs = fields.get("needs", {})
                named = isinstance(needs, dict) and all(isinstance(each, str) for each in needs.values())
                if version >= 1 and count >= 0 and re.fullmatch("[0-9a-f]{16}", campaign) and named:
                    return cls(campaign, count, version, needs)
        raise unreadable(data, "is not a fudgetui manifest")

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        return cls.parse(files.read(folder / MANIFEST)[0], folder / MANIFEST)

    @cached_property
    def data(self) -> bytes:
        fields = {"format": self.format, "campaign": self.campaign, "segments": self.segments}
        return json.dumps({**fields, "needs": self.needs} if self.needs else fields).encode() + b"\n"

    def write(self, folder: Path) -> None:
        files.write(folder / MANIFEST, self.data)


def newer_format(source: Path, version: int) -> NewerFormat:
    return NewerFormat(
        f"{source} is in campaign format {version}, and this fudgetui reads only up to "
        f"format {FORMAT}. Upgrade fudgetui to open it."
    )


def unreadable(data: bytes, otherwise: str) -> Flaw:
    """Why a file does not parse."""
    if b"\n<<<<<<< " in b"\n" + data:
        return Flaw(CONFLICT_MARKERS)
    return Flaw(otherwise if data else "is empty")


def cache_folder(folder: Path) -> Path:
    """Made if need be, and hidden from git, where two computers' caches would conflict at every merge."""
    cache = folder / CACHE
    if not (cache / GITIGNORE).exists():
        cache.mkdir(exist_ok=True)
        (cache / GITIGNORE).write_bytes(b"*\n")
    return cache


def hide_from_git(folder: Path) -> None:
    """Have git ignore the lock and unfinished writes. A .gitignore that is already there is left alone."""
    with suppress(OSError):
        if not (folder / GITIGNORE).exists():
            (folder / GITIGNORE).write_bytes(f"/{LOCK}\n/{OWNER}\n*{files.TEMPORARY}\n".encode())


def story_cache(folder: Path) -> Path:
    """What this release has worked out of the story."""
    return folder / CACHE / f"story-{fudgetui.__version__}"


@lru_cache(maxsize=64)
def file_in(folder: Path, name: str) -> Path:
    """For the few files that each command looks at, since making a path costs more than the look."""
    return folder / name


def segment_name(number: int) -> str:
    return f"{JOURNAL}/{number:06}.json"


def segment_numbers(folder: Path, manifest: Manifest | None = None) -> list[int]:
    """The segments that are there, in order."""
    names = _names(folder / JOURNAL)
    # git keeps no empty folder, so a campaign with no entries may have none.
    if names is None and (manifest is None or manifest.segments or os.path.lexists(folder / JOURNAL)):
        raise Flaw("is missing")
    return sorted(int(match[1]) for match in map(_SEGMENT.fullmatch, names or ()) if match)


def segment_copies(folder: Path) -> dict[str, int]:
    """Files such as "journal/000001 (conflicted copy).json", each with the segment that it is named for."""
    names = sorted(name for name in _names(folder / JOURNAL) or () if not _SEGMENT.fullmatch(name))
    return {f"{JOURNAL}/{name}": int(match[1]) for name in names if (match := _COPY.fullmatch(name))}


def is_campaign(folder: Path) -> bool:
    """Whether the folder holds a campaign, sound or not."""
    if any(MANIFEST in (_names(place) or ()) for place in (folder, folder / REPAIR / REBUILT)):
        return True
    return any(map(_SEGMENT.fullmatch, _names(folder / JOURNAL) or ())) or bool(_not_downloaded(folder))


def is_vacant(folder: Path) -> bool:
    """Whether a new campaign here would disturb nothing."""
    names = _names(folder)
    if names is None:
        return not os.path.lexists(folder)
    return set(names) - _LITTER <= ({JOURNAL} if _names(folder / JOURNAL) == [] else set())


def require_campaign(folder: Path) -> None:
    if waiting := _not_downloaded(folder):
        raise NotDownloaded(waiting[0])
    if is_campaign(folder):
        return
    if is_vacant(folder):
        raise NoSuchCampaign(f"There is no campaign at {folder}. `fudgetui list` shows your campaigns.")
    raise NoSuchCampaign(
        f"{folder} is not a fudgetui campaign, and holds something else. "
        "Name a campaign, or a new or empty folder."
    )


def copy_libraries(source: Path, target: Path) -> None:
    """A campaign that branches off another reads the same folders of notes."""
    if (source / LIBRARIES).is_file():
        files.write(target / LIBRARIES, (source / LIBRARIES).read_bytes())


def lay_out(folder: Path, manifest: Manifest) -> None:
    """Start a campaign. It exists from the moment that its manifest does."""
    (folder / JOURNAL).mkdir(parents=True, exist_ok=True)
    hide_from_git(folder)
    manifest.write(folder)
    files.sync_folder(folder.parent)


def _not_downloaded(folder: Path) -> list[Path]:
    """The manifest and any segments that have only a placeholder."""
    waiting = [
        place / name[1:].removesuffix(files.PLACEHOLDER)
        for place in (folder, folder / JOURNAL)
        for name in _names(place) or ()
        if name.startswith(".") and name.endswith(files.PLACEHOLDER)
    ]
    needed = (path for path in waiting if path.name == MANIFEST or _SEGMENT.fullmatch(path.name))
    return sorted(path for path in needed if not os.path.lexists(path))


def _names(folder: Path) -> list[str] | None:
    with reading(folder):
        try:
            return os.listdir(folder)  # noqa: PTH208 (a Path for each segment would slow every start)
        except (FileNotFoundError, NotADirectoryError):
            return None
