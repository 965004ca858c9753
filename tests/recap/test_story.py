import pytest

from fudge_rules.engine.refusals import NotAllowed
from fudgetui.recap import selection
from tests.recap.support import Page, exported, headings, rows


def test_an_evening_has_sessions_fights_and_rounds_then_the_standing_and_luck(evening):
    assert [line for line in headings(exported(evening)) if line[4:] not in ("Unfinished", "Coming")] == [
        "# campaign",
        "## Session 1: The Drowned Bell",
        "### Fight: Mira and Kara against Orc 1 and Lurker",
        "#### Round 1",
        "#### Round 2",
        "## Session 2: Low Water",
        "## Where things stand",
        "### Party",
        "### Foes",
        "## Luck",
    ]


def test_a_note_is_a_paragraph_and_whose_turn_it_is_goes_unsaid(evening):
    story = exported(evening)
    assert "\n\nThe second orc runs for the boats.\n\n" in story
    assert "’s turn" not in story


def test_a_roll_keeps_who_what_for_faces_modifiers_result_and_time(evening):
    story = exported(evening)
    assert "- `08:40` Kara hits Orc 1: Incapacitated" in story
    assert (
        "Mira, exchange: Sword Good, −1 Hexed, −1 Orc 1’s shield, +1 Fudge Point `[− 0 0 0]` = **Me" in story
    )
    assert (
        "Mira Climbing Good, +1 situation + + 0 − = Superb vs Great" in Page(exported(evening, "html")).text
    )


def test_the_spreadsheet_has_a_row_for_each_roll_that_stands(evening):
    found = rows(evening)
    steps = evening.table.history.steps(len(evening.journal))
    assert len(found) == sum("rolled" in event["event"] for step in steps for event in step.events)
    assert found[0] | {"log": ""} == {
        "entry": "7", "session": "1", "day": "1", "time": "08:00:00", "who": "Mira", "purpose": "roll",
        "trait": "Climbing", "level": "1", "modifiers": "situation +1", "modifier_total": "1",
        "faces": "[+ + 0 −]", "natural": "1", "result": "3", "result_name": "Superb", "against": "2",
        "secret": "", "log": "",
    }  # fmt: skip
    assert [(row["result"], row["natural"]) for row in found if row["purpose"] == "2d6+1"] == [("8", "")]


@pytest.mark.parametrize("form", ["md", "html", "csv", "script"])
def test_what_was_undone_amended_or_rewound_is_left_out(gm, form):
    gm("pc Ann", 'roll Ann "Knitting"', "undo", 'roll Ann "Baking"', 'amend roll Ann "Rowing"')
    gm('roll Ann "Juggling"', "rewind 5", 'roll Ann "Singing"', "undo", "redo")
    text = exported(gm, form)
    skills = ("Knitting", "Baking", "Rowing", "Juggling", "Singing")
    assert [skill for skill in skills if skill in text] == ["Rowing", "Singing"]


def test_one_session_ends_as_things_stood_then(evening):
    first, second = (exported(evening, session=number) for number in (1, 2))
    assert "Kara: unhurt" in first and "Low Water" not in first
    assert "Kara: Hurt" in second and "ferry" not in second and "| Mira |" not in second


def test_an_amendment_that_spans_sessions_is_divided_between_them(gm):
    gm("note one", "note two", "session", "note three", "amend 2 note second")
    assert "one\n\nsecond" in exported(gm, session=1) and "three" not in exported(gm, session=1)
    assert "three" in exported(gm, session=2) and "second" not in exported(gm, session=2)


def test_a_session_that_has_not_been_played_is_refused(evening):
    with pytest.raises(NotAllowed, match=r"no session 3\. The last is 2"):
        exported(evening, session=3)


def test_a_fight_that_runs_over_a_session_goes_on_in_the_next(gm):
    gm("pc Ann", "fight Ann", "next", "session", "next")
    assert headings(exported(gm, session=2))[1:5] == [
        "## Session 2", "### Fight: Ann", "#### Round 2", "#### Round 3",
    ]  # fmt: skip
    assert Page(exported(gm, "html")).tags.count("h4") == 4


def test_luck_follows_a_character_through_a_new_name_and_names_the_dice(gm):
    gm("pc Ann", "rule dice 3d6", *["roll Ann Health dice=+4"] * 4, "rename Ann to Anna")
    gm("roll Anna Health dice=-4", "roll 4dF dice=0")
    story = exported(gm)
    assert "| Anna | 5 | +2.40 | 4 | 1 |" in story and "| charmed |" in story
    assert "the curve of 3d6" in story


def test_levels_keep_the_names_they_had_at_the_time(gm):
    gm("pc Ann: Rowing Good", "roll Ann Rowing dice=0", "rule ladder A, B, C, D, E, F, G, H")
    gm("roll Ann Rowing dice=0")
    assert [row["result_name"] for row in rows(gm)] == ["Good", "E"]


def test_the_page_runs_nothing_and_loads_nothing(evening):
    html = exported(evening, "html")
    page = Page(html)
    assert not {"script", "link", "img", "iframe", "a"} & set(page.tags)
    assert not {"src", "href", "style"} & page.attributes
    assert "url(" not in html and "@import" not in html


@pytest.mark.parametrize("form", ["md", "html", "csv", "script"])
def test_an_empty_campaign_exports(gm, form):
    assert exported(gm, form) and exported(gm, form, session=1)


def test_a_long_export_tells_of_its_progress(evening, monkeypatch):
    monkeypatch.setattr(selection, "PROGRESS_EVERY", 10)
    heard = []
    chosen = selection.Selection(evening.table.history, progress=lambda done, total: heard.append(done))
    assert list(chosen.moments()) and heard == [10, 20]
