"""What was read is kept between runs, and a damaged cache changes nothing but the time."""

import pytest

from fudge_rules.engine.game import Game
from fudge_rules.engine.state import State
from fudgetui.library import files
from fudgetui.library.campaign import STARTER, folder_named, own_folder
from fudgetui.library.library import QUICKLY_READ, Library
from fudgetui.store.places import state_folder
from fudgetui.table.rulebook import RULEBOOK

GAME = Game(RULEBOOK, State())


@pytest.fixture
def opened(monkeypatch):
    """Opens a library anew, and gives its contents with the names of the files that it had to read."""
    names, read = [], files.read_library_file
    monkeypatch.setattr(files, "read_library_file", lambda *args: names.append(args[2]) or read(*args))

    def open_library(folder, game=GAME):
        names.clear()
        (library := Library()).refresh([folder], game)
        return [shelf.things for shelf in library.contents.shelves.values()], sorted(names)

    return open_library


def test_a_second_opening_reads_no_file_and_has_the_same_things(opened):
    first, names = opened(folder_named(STARTER))
    assert names and opened(folder_named(STARTER)) == (first, [])


def test_only_a_changed_file_is_read_again_and_a_removed_one_is_gone(opened, shelve):
    for name in "abc":
        shelve(f"# {name}\n1. x\n2. y", f"{name}.md")
    opened(own_folder())
    shelve("# new\n1. x\n2. y", "a.md")
    (own_folder() / "b.md").unlink()
    (_, _, tables, _), names = opened(own_folder())
    assert ([table.name for table in tables], names) == (["new", "c"], ["a.md"])


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"Bandit", b"Bandut")]
)
def test_a_damaged_cache_only_makes_it_read_again(opened, damage):
    first = opened(folder_named(STARTER))
    (cache,) = (state_folder() / "libraries").iterdir()
    cache.write_bytes(damage(cache.read_bytes()))
    assert opened(folder_named(STARTER)) == first


def test_a_cache_that_cannot_be_written_is_done_without(opened):
    state_folder().mkdir(parents=True, exist_ok=True)
    (state_folder() / "libraries").write_text("in the way")
    assert opened(folder_named(STARTER)) == opened(folder_named(STARTER))


def test_other_house_rules_read_a_creature_again(opened, shelve, gm):
    gm("rule dice 3d6")
    shelve("# Orc\n```fudge\nnpc Orc: Axe Good\n```", "orc.md")
    shelve("# T\n1. x\n2. y")
    opened(own_folder())
    assert opened(own_folder(), gm.table.game)[1] == ["orc.md"]


def test_a_line_does_not_wait_for_a_long_reading(shelve):
    for number in range(QUICKLY_READ + 1):
        shelve(f"# T{number}\n1. x\n2. y", f"{number}.md")
    library = Library()
    assert not library.refresh_if_quick([own_folder()], GAME)
    assert library.progress == (0, QUICKLY_READ + 1)
    library.refresh([own_folder()], GAME)
    assert library.refresh_if_quick([own_folder()], GAME) and len(library.contents.tables) == QUICKLY_READ + 1
