from textual import events

from fudgetui.ui.dialogs.help.screen import HelpScreen
from fudgetui.ui.dialogs.palette import PaletteScreen
from fudgetui.ui.dialogs.ranking import ranked
from tests.ui.dialogs.host import STILL_OPEN, typing, visit

THINGS = [
    ("heal", "Lower each wound"),
    ("wound", "Mark a box"),
    ("drop", "End a spell"),
    ("end", "Take off an effect"),
    ("狼の霊", "Élan"),
]


def found(query):
    return [name for name, _ in ranked(query, THINGS, lambda thing: thing)]


def test_a_name_counts_for_more_than_a_mention():
    assert found("wound") == found("wounds") == found("WOU") == ["wound", "heal"]


def test_words_come_in_any_order_and_small_ones_do_not_count():
    assert found("spell end") == found("how do I end a spell") == ["drop"]


def test_a_slip_an_accent_or_a_part_of_a_japanese_name_still_finds_it():
    assert found("wuond") == ["wound"]
    assert found("elan") == found("霊") == ["狼の霊"]
    assert found("[/]") == []


def test_the_palette_starts_a_form_with_its_keywords(table):
    seen = visit(lambda: PaletteScreen(table), typing("moon time show"), "enter")
    assert "e.g. show clock" in seen.words
    assert seen.result == "show clock "


def test_the_palette_finds_an_alias_by_what_it_stands_for(gm):
    gm("alias spot = note [/] lookout")
    seen = visit(lambda: PaletteScreen(gm.table), typing("lookout"), "enter")
    assert "note [/] lookout" in seen.selected
    assert seen.result == "spot "


def test_enter_does_not_overtake_the_letters_before_it(table):
    async def all_at_once(pilot):
        for key in (*"heal", "enter", "enter"):
            pilot.app.post_message(events.Key(key, key if len(key) == 1 else None))
        while pilot.app.result is STILL_OPEN:
            await pilot.pause()

    assert visit(lambda: PaletteScreen(table), all_at_once).result == "heal "


def test_a_double_click_chooses(table):
    seen = visit(lambda: PaletteScreen(table), lambda pilot: pilot.double_click("Listing", offset=(4, 2)))
    assert seen.result == "npc "


def test_with_no_match_enter_does_nothing(table):
    seen = visit(lambda: PaletteScreen(table), typing("zzzz"), "down", "enter")
    assert seen.result is STILL_OPEN
    assert "Nothing matches" in seen.shown


def test_help_opens_on_the_verbs_of_an_evening_and_has_the_keys_next(table):
    keys = [("Everywhere", [("[/]", "Search the log")])]
    assert "round Play a whole round" in visit(lambda: HelpScreen(table, keys=keys)).words
    seen = visit(lambda: HelpScreen(table, keys=keys), "down")
    assert "Keys" in seen.selected
    assert "[/] Search the log" in seen.words


def test_help_is_searched_as_you_type_and_starts_the_command(table):
    seen = visit(lambda: HelpScreen(table), typing("remind"), "enter")
    assert "remind DURATION TEXT" in seen.shown
    assert seen.result == "remind "


def test_a_table_in_the_help_keeps_its_columns_when_it_wraps(table):
    rows = visit(lambda: HelpScreen(table, "wound tr"), "tab").shown.splitlines()
    heading, last = (
        next(at for at, row in enumerate(rows) if word in row) for word in ("Effect", "unconscious;")
    )
    column = rows[heading].index("Effect")
    assert rows[last].index("unconscious;") == column
    assert rows[last + 1][column:].startswith("hour unaided")


def test_an_unknown_topic_is_told_with_the_likely_one(table):
    assert "Did you mean ladder?" in visit(lambda: HelpScreen(table, "laddre")).words
