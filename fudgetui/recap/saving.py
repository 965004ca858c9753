"""Writing an export to a file, whole or not at all."""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path

from fudgetui.store import files
from fudgetui.store.campaigns.staging import drafted
from fudgetui.store.errors import StoreError, writing


def unused(path: Path) -> Path:
    """This path, or the first like it with a number that nothing has taken."""
    numbered = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(each for each in numbered if not os.path.lexists(each))


def save(path: Path, pieces: Iterable[str], encoding: str = "utf-8") -> None:
    """A file that is there already stays as it was until the new one is complete."""
    with writing(f"write {path}"):
        if path.is_dir():
            raise StoreError(f"{path} is a folder. Name a file in it.")
        if not path.parent.is_dir():
            raise StoreError(f"There is no folder {path.parent}. Make it first, or choose another.")
        # A device or a pipe must be written to, never replaced.
        if path.exists() and not path.is_file():
            _write(path, pieces, encoding)
            return
        target = Path(os.path.realpath(path))
        with drafted(target) as draft:
            _write(draft, pieces, encoding)
            with suppress(OSError):
                shutil.copymode(target, draft)
            files.move(draft, target)


def _write(path: Path, pieces: Iterable[str], encoding: str) -> None:
    with path.open("w", encoding=encoding, newline="\n") as file:
        file.writelines(pieces)
