"""The writer's lock. The system releases it when its process ends, so a crash leaves none behind."""

import getpass
import json
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from fudgetui.store import files
from fudgetui.store.errors import InUse, writing
from fudgetui.store.layout import LOCK, OWNER


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    # Imported here because readers never need it, and it takes longer to import than the whole store.
    from filelock import FileLock, Timeout

    lock = FileLock(folder / LOCK, thread_local=False)
    with writing(f"open {folder} for writing"):
        try:
            lock.acquire(blocking=False)
        except Timeout:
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
