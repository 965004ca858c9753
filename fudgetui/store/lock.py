"""The writer's lock. The system releases it when its process ends, so a crash leaves none behind."""

import getpass
import json
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from fudgetui.store import files
from fudgetui.store.errors import InUse, writing
from fudgetui.store.layout import LOCK, OWNER


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    # Imported here because readers never need it, and it takes longer to import than the whole store.
    from filelock import FileLock, Timeout

    with ExitStack() as held:
        with writing(f"open {folder} for writing"):
            lock = FileLock(folder / LOCK, thread_local=False)
            try:
                held.enter_context(_folder_lock(folder))
                lock.acquire(blocking=False)
            except (Timeout, BlockingIOError):
                raise InUse(
                    f"The campaign {folder.name} is in use by {_owner(folder)}. Close it there first, "
                    "or follow it with `fudgetui watch`."
                ) from None
        try:
            # In a file of its own, because Windows lets nobody else read a locked one.
            with suppress(OSError):
                files.write(folder / OWNER, _signature(), durable=False)
            yield
        finally:
            with suppress(OSError):
                (folder / OWNER).unlink()
            with suppress(OSError):
                lock.release()


@contextmanager
def _folder_lock(folder: Path) -> Iterator[None]:
    """Holds even if a sync deletes the lock file. Windows lets nobody delete that while it is open."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise
        except OSError:
            # Some network disks lock only files.
            pass
        yield
    finally:
        os.close(descriptor)


def _signature() -> bytes:
    try:
        user = getpass.getuser()
    except (OSError, KeyError, ImportError):
        user = "an unknown user"
    since = datetime.now(UTC).isoformat(timespec="seconds")
    return json.dumps(
        {"user": user, "host": socket.gethostname(), "pid": os.getpid(), "since": since}
    ).encode()


def _owner(folder: Path) -> str:
    try:
        owner = json.loads((folder / OWNER).read_bytes())
        since = datetime.fromisoformat(owner["since"]).astimezone()
        return f"{owner['user']} on {owner['host']} (process {owner['pid']}) since {since:%Y-%m-%d %H:%M}"
    except (OSError, ValueError, KeyError, TypeError):
        return "another fudgetui"
