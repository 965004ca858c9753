"""What can go wrong in the store. Each message names the cause and the fix, in words for the GM."""

import errno
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fudgetui.store.places import campaigns_folder


class StoreError(Exception):
    """Its text is a whole message, ready to show."""


class InUse(StoreError):
    """Another writer has the campaign."""


class Damaged(StoreError):
    """A file of the campaign is missing, or is not as it was written."""

    # Such as "journal/000001.json is empty", where one file is to blame.
    fault = ""

    @classmethod
    def at(cls, folder: Path, name: str, fault: str) -> "Damaged":
        """`name` is the file's path within the campaign, and `fault` ends the sentence it begins."""
        error = cls(
            f"The campaign {folder.name} is damaged: {folder / name} {fault}. "
            "If the folder is synced, let the sync finish. "
            f"Otherwise run `{repair_command(folder)}` to keep everything that can be read."
        )
        error.fault = f"{name} {fault}"
        return error


class NotDownloaded(StoreError):
    """A sync service has a file of the campaign, and this computer has only a placeholder for it."""

    def __init__(self, path: Path) -> None:
        super().__init__(
            f"A sync has not finished: iCloud has not downloaded {path} to this computer. Nothing is "
            "damaged. In Finder, choose Download Now on the campaign’s folder, and try again when it is done."
        )


class NewerFormat(StoreError):
    """A later release wrote the campaign."""


class MissingSystem(StoreError):
    """The campaign is sound, but was played with a system that this fudgetui lacks."""


class NoSuchCampaign(StoreError):
    """The folder is not there, or holds something else."""


class WriteFailed(StoreError):
    """Nothing was changed."""


class ChangedOnDisk(WriteFailed):
    """Something other than its writer has changed the journal, such as a sync from another computer."""


class Flaw(Exception):
    """What is wrong with a file or an entry ("is empty"). The caller adds which one it is."""


@contextmanager
def blaming(folder: Path, name: str) -> Iterator[None]:
    """Report a flaw as damage to the campaign's file `name`."""
    try:
        yield
    except Flaw as flaw:
        raise Damaged.at(folder, name, str(flaw)) from flaw


@contextmanager
def writing(what: str) -> Iterator[None]:
    """Report the system's refusal to write. `what` follows "Could not"."""
    try:
        yield
    except OSError as error:
        raise WriteFailed(f"Could not {what}: {reason(error)}. {_remedy(error)}") from error


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Report the system's refusal to read."""
    try:
        yield
    except OSError as error:
        raise StoreError(
            f"Could not read {path}: {reason(error)}. Check the path and its permissions."
        ) from error


def reason(error: OSError) -> str:
    text = (error.strerror or str(error) or type(error).__name__).rstrip(".")
    return text[0].lower() + text[1:]


def _remedy(error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "Free some disk space and try again."
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return "Make the folder writable and try again."
    return "Check the folder and its disk, and try again."


def repair_command(folder: Path) -> str:
    return f"fudgetui check {shell_argument(folder)} --repair"


def shell_argument(folder: Path) -> str:
    """The campaign as the GM would type it in a shell."""
    text = folder.name if folder.parent == campaigns_folder() else str(folder)
    return text if re.fullmatch(r"[\w./\\:-]+", text) else f'"{text}"'
