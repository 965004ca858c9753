import pytest


@pytest.mark.parametrize(
    ("query", "entries"),
    [
        ("CAFE", [3]),
        ("who=zoe", [1, 4]),
        ("who=Orc", [2]),
        ("kind=dice", [4, 7]),
        ("kind=dice session=2", [7]),
        ("snow", [8, 9]),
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


@pytest.mark.parametrize(
    ("query", "entries"),
    [
        ("hurt very ann", [3, 7]),
        ("hurt vera", [3, 5]),
        ("who=Vera", [1, 3, 4, 5]),
        ("who=Anna", []),
        ("kind=wounds", [3, 7]),
        ("kind=criticals", [5]),
        ("kind=deaths", [8]),
        ("kind=secrets", [8]),
    ],
)
def test_words_come_in_any_order_and_a_character_is_followed_through_a_rename(gm, query, entries):
    gm("pc Ann", "npc Orc", "wound Ann Very Hurt", "rename Ann to Vera", "roll Vera Perception dice=+4")
    gm("npc Ann", "wound Ann Very Hurt", "secret effect Orc dead")
    assert gm.facts(f"find {query}")["entries"] == entries


def test_a_name_that_is_no_longer_used_finds_the_later_entries_too(gm):
    gm("pc Ann", "rename Ann to Vera", "rename Vera to Wren", "wound Wren 3", "rename Wren to Zed", "undo")
    assert gm.facts("find who=Ann")["entries"] == [1, 2, 3, 4]


def test_passing_over_whole_segments_loses_no_hit(gm, monkeypatch):
    monkeypatch.setattr("fudgetui.store.journal.segment.MOST_ENTRIES", 2)
    gm("pc Ann", "note ÉTÉ at Straße, “Ærø”", "note ΟΔΟΣ 城の門", "wound Ann 3", "rename Ann to Vera")
    gm("session", "note filler", "note more filler", "secret effect Vera dead", "note the end")
    hits = {
        "ete strasse": [2],
        "ærø”": [2],
        "οδος": [3],
        "の門": [3],
        "hurt vera": [4],
        "who=Vera session=1": [1, 4, 5],
    }
    for query, entries in (hits | {"kind=deaths": [9], "kind=secrets": [9], "nowhere": []}).items():
        assert gm.facts(f"find {query}")["entries"] == entries, query


def test_a_kind_of_result_may_stand_among_the_words(gm):
    gm("npc Hag", "npc Imp")
    hit = gm("wound Hag Hurt").entry
    gm("wound Imp Hurt", "note the hag flees")
    assert gm.facts("find hag wounds")["entries"] == gm.facts("find wounds hag")["entries"] == [hit]
