import pytest


@pytest.mark.parametrize(
    ("query", "entries"),
    [
        ("CAFE", [3]),
        ("who=zoe", [1, 4]),
        ("who=Orc", [2]),
        ("kind=dice", [4, 7]),
        ("kind=dice session=2", [7]),
        ("snow", [9]),
        ("snow undone=show", [8, 9, 10, 11]),
    ],
)
def test_the_log_is_searched_without_regard_to_case_or_accents(gm, query, entries):
    gm(
        "pc Zoë",
        "npc Orc",
        "note at the Café",
        "roll Zoë Perception",
        "session",
        "npc Orc x2",
        "roll Orc 2 Axe",
    )
    gm("note snow", "amend note snow and hail", "note more snow", "undo")
    assert gm.facts(f"find {query}")["entries"] == entries
