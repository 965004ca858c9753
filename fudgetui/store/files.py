"""Reading and writing whole files, so that a kill or a full disk never leaves half of one."""

import errno
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from fudgetui.store.errors import Flaw, NotDownloaded, reading, reason

T = TypeVar("T")

TEMPORARY = ".tmp"
# iCloud puts ".NAME.icloud" in the place of a file that it has not downloaded.
PLACEHOLDER = ".icloud"
WINDOWS = os.name == "nt"
# Seconds between tries, while a reader or a virus scanner has a file open on Windows.
_PAUSES = (0.002, 0.01, 0.05, 0.1, 0.3, 0.5, 1.0)


class Stamp(NamedTuple):
    """Enough to tell, without reading it, that a file has changed."""

    size: int
    modified: int

    @classmethod
    def of(cls, status: os.stat_result) -> "Stamp":
        return cls(status.st_size, status.st_mtime_ns)


def stamp(path: Path) -> Stamp | None:
    try:
        return Stamp.of(path.stat())
    except OSError:
        return None


def read(path: Path) -> tuple[bytes, Stamp]:
    """A file's content, with the stamp of that very content even if a writer replaces it meanwhile."""
    with reading(path):
        try:
            with _patiently(lambda: path.open("rb")) as file:
                return file.read(), Stamp.of(os.fstat(file.fileno()))
        except (FileNotFoundError, NotADirectoryError):
            if os.path.lexists(path.with_name(f".{path.name}{PLACEHOLDER}")):
                raise NotDownloaded(path) from None
            raise Flaw("is missing") from None
        except OSError as error:
            # Anything else, such as a lack of permission, is no reason to repair the file.
            if error.errno in (errno.EIO, errno.EISDIR):
                raise Flaw(f"cannot be read ({reason(error)})") from error
            raise


def holds(path: Path, data: bytes) -> bool:
    try:
        return path.read_bytes() == data
    except OSError:
        return False


def write(path: Path, data: bytes, *, durable: bool = True) -> Stamp:
    """Replace a file in one step. Only a `durable` write is sure to outlast a power cut."""
    temporary = path.with_name(path.name + TEMPORARY)
    try:
        with temporary.open("wb") as file:
            file.write(data)
            file.flush()
            if durable:
                flush_to_disk(file.fileno())
        written = Stamp.of(temporary.stat())
        move(temporary, path, durable=durable)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise
    if durable:
        sync_folder(path.parent)
    return written


def move(source: Path, target: Path, *, durable: bool = True) -> None:
    """Elsewhere than on Windows, it takes `sync_folder` to make the move durable."""
    rename = _write_through if durable and sys.platform == "win32" else Path.replace
    _patiently(lambda: rename(source, target))


def _write_through(source: Path, target: Path) -> None:
    """Windows cannot flush a folder, but it can be asked to finish a rename on disk before it returns."""
    if sys.platform == "win32":
        import ctypes

        replace_existing, write_through = 0x1, 0x8
        move_file = ctypes.WinDLL("kernel32", use_last_error=True).MoveFileExW
        if not move_file(str(source), str(target), replace_existing | write_through):
            raise ctypes.WinError(ctypes.get_last_error())


def flush_to_disk(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # There, fsync stops at the drive's own cache. Some network disks refuse the full flush.
        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            if error.errno not in (errno.EINVAL, errno.ENOTSUP, errno.ENOTTY):
                raise
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    """Put a folder's list of names on disk, where the system offers a way."""
    if WINDOWS:
        return
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        flush_to_disk(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP, errno.EBADF):
            raise
    finally:
        os.close(descriptor)


def _patiently(action: Callable[[], T]) -> T:
    for pause in _PAUSES if WINDOWS else ():
        try:
            return action()
        except PermissionError:
            time.sleep(pause)
    return action()
