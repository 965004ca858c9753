"""Our schemas must read and write exactly as pydantic's own do."""

import json
from pathlib import PurePosixPath

import pytest
from pydantic import TypeAdapter

from fudge_rules.engine.records import record
from fudge_rules.engine.schemas import from_plain, to_plain
from fudge_rules.engine.state import Earlier
from tests.generating import generated_play


@record
class Tree:
    marks: frozenset[int] = frozenset()
    place: PurePosixPath | None = None
    branches: tuple["Tree", ...] = ()


@record
class Leaf:
    size: int
    veins: tuple[int, str] | None = None


def test_entries_events_and_slices_of_generated_play_agree_with_pydantic(gm):
    list(generated_play(gm.table, 5, 300))
    history, adapters = gm.table.history, {}
    events = [event for entry in gm.journal for step in entry.steps for event in history.events(step)]
    slices = [each for each in gm.game.state.slices().values() if not isinstance(each, Earlier)]
    for value in (*gm.journal, *events, *slices):
        kind = type(value)
        theirs = adapters[kind] = adapters.get(kind) or TypeAdapter(kind)
        for brief in (True, False):
            plain = to_plain(kind, value, brief=brief)
            assert json.dumps(plain) == json.dumps(
                theirs.dump_python(value, mode="json", exclude_defaults=brief)
            )
            assert repr(from_plain(kind, plain)) == repr(theirs.validate_python(plain))
    assert len(adapters) > 30


def test_a_type_that_we_have_no_schema_for_is_left_to_pydantic():
    tree = Tree(frozenset([1]), branches=(Tree(place=PurePosixPath("a")),))
    assert to_plain(Tree, tree, brief=True) == {"marks": [1], "branches": [{"place": "a"}]}
    assert from_plain(Tree, to_plain(Tree, tree)) == tree


@pytest.mark.parametrize("plain", [{}, {"size": "big"}, {"size": 1, "veins": [1]}, {"size": 1, "hue": 2}, []])
def test_a_value_of_the_wrong_shape_is_refused(plain):
    with pytest.raises(ValueError, match="validation error"):
        from_plain(Leaf, plain, forbid_extra=True)
