"""Making a campaign or a file out of sight, so that it appears whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from fudgetui.store import files
from fudgetui.store.errors import StoreError, writing


@contextmanager
def staged(folder: Path) -> Iterator[Path]:
    """An empty hidden folder, which becomes `folder` if the block ends well."""
    with writing(f"create {folder}"):
        folder = folder.absolute()
        _require_free(folder)
        draft = _draft_beside(folder)
        try:
            draft.mkdir(parents=True)
            yield draft
            _require_free(folder)
            # Both calls refuse a folder that has anything in it.
            with suppress(FileNotFoundError):
                folder.rmdir()
            draft.rename(folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    # The folder exists by now, so a failure here must not be reported as a failure to make it.
    with suppress(OSError):
        files.sync_folder(folder.parent)


@contextmanager
def drafted(target: Path) -> Iterator[Path]:
    """A hidden name beside `target`. A file that is still there when the block ends is removed."""
    draft = _draft_beside(target)
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def taken(path: Path) -> StoreError:
    return StoreError(f"{path} already exists, and fudgetui never writes over it. Choose another name.")


def _draft_beside(path: Path) -> Path:
    return path.parent / f".fudgetui-{os.urandom(6).hex()}{files.TEMPORARY}"


def _require_free(folder: Path) -> None:
    if folder.is_symlink() or (folder.exists() and (not folder.is_dir() or any(folder.iterdir()))):
        raise taken(folder)
