"""Making a campaign or a file out of sight, so that it appears whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from fudgetui.store import files
from fudgetui.store.errors import StoreError, writing
from fudgetui.store.lock import locked


@contextmanager
def staged(folder: Path) -> Iterator[Path]:
    """An empty hidden folder, which becomes `folder` if the block ends well."""
    with writing(f"create {folder}"):
        folder = folder.absolute()
        _require_free(folder)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with workspace(folder.parent) as scratch:
            (draft := scratch / "campaign").mkdir()
            yield draft
            _require_free(folder)
            # Both calls refuse a folder that has anything in it.
            with suppress(FileNotFoundError):
                folder.rmdir()
            draft.rename(folder)
    # The folder exists by now, so a failure here must not be reported as a failure to make it.
    with suppress(OSError):
        files.sync_folder(folder.parent)


@contextmanager
def workspace(parent: Path) -> Iterator[Path]:
    """A hidden folder that goes when the block ends. Its lock tells `sweep` that it is in use."""
    sweep(parent)
    scratch = _draft_in(parent)
    scratch.mkdir()
    try:
        with locked(scratch):
            yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def sweep(parent: Path) -> None:
    """Remove the workspaces of processes that were killed."""
    for scratch in parent.glob(f".fudgetui-{'[0-9a-f]' * 12}{files.TEMPORARY}"):
        if scratch.is_dir() and not scratch.is_symlink():
            with suppress(StoreError):
                with locked(scratch):
                    pass
                shutil.rmtree(scratch, ignore_errors=True)


@contextmanager
def drafted(target: Path) -> Iterator[Path]:
    """A hidden name beside `target`. A file that is still there when the block ends is removed."""
    draft = _draft_in(target.parent)
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def taken(path: Path) -> StoreError:
    return StoreError(f"{path} already exists, and fudgetui never writes over it. Choose another name.")


def _draft_in(parent: Path) -> Path:
    return parent / f".fudgetui-{os.urandom(6).hex()}{files.TEMPORARY}"


def _require_free(folder: Path) -> None:
    if folder.is_symlink() or (folder.exists() and (not folder.is_dir() or any(folder.iterdir()))):
        raise taken(folder)
