import pytest

from fudgetui.library.campaign import own_folder


@pytest.fixture
def shelve():
    """Writes a file into the library that every campaign has."""

    def write(text, name="notes.md"):
        path = own_folder() / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write
