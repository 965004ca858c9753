import re
from dataclasses import replace

import pytest
from rich.cells import cell_len

from fudge_rules.engine.wording import Player
from fudgetui.memory.fitting import fitted


@pytest.fixture
def town(gm):
    gm(
        "pc Tove",
        "pc Mira",
        "session The Bell",
        "go to Harrowmere",
        "person Pell",
        "thread The Bell: find it",
    )
    return gm


def headings(text):
    return re.findall(r"(?m)^(Last time|Told alone|Threads|Owed|Met|Next|Party|Spells) ", text)


def test_the_story_comes_before_the_wounds_and_nobody_is_listed_as_unhurt(town):
    town("owe Tove 5 gold to Pell", "remind 3h the tide", "wound Mira hurt", "note they set out at dawn")
    text = town("previously").text
    assert text.startswith("At Harrowmere, day 1 at 08:00")
    assert headings(text) == ["Last time", "Threads", "Owed", "Met", "Next", "Party"]
    assert text.splitlines()[-1].split() == ["Party", "Mira:", "Hurt"]


def test_threads_come_latest_first_and_go_cold(town):
    town("thread Lights", "thread Debts", "session", "note on Lights: again", "session")
    assert town.facts("previously")["threads"] == ["Lights", "Debts", "The Bell"]
    assert town.facts("previously")["cold"] == []
    assert town.facts("session", "previously")["cold"] == ["Debts", "The Bell"]
    assert town.facts("note we still want the bell", "previously")["cold"] == ["Debts"]


def test_a_session_that_has_just_begun_still_tells_how_the_last_ended(town):
    town("note the door slams", "session end", "session The Cellar")
    assert "the door slams" in town("previously").text


@pytest.mark.parametrize("word", ["long", "長い物語"])
def test_it_fits_80_by_24_however_much_there_is(town, word):
    prose = f"{word} " * 150
    for n in range(15):
        town(
            f"thread Quest {n}: {prose}",
            f'person "Man {n}x": {prose}',
            f'owe Tove {prose[:50]} to "Man {n}x"',
        )
        town(f"remind {n + 1}h {prose}", f"note {prose}", f"tell Mira: {prose}", f"effect Tove Curse{n} -1")
    for line in ("previously", "previously for Mira"):
        rows = town(line).text.splitlines()
        assert len(rows) < 24 and max(map(cell_len, rows)) <= 80
        assert {"Last time", "Threads", "Owed", "Met", "Party"} <= set(headings("\n".join(rows)))


@pytest.mark.parametrize(
    "secrets",
    [
        ["secret thread The Plot: Pell did it"],
        ["secret close Bell: it is melted"],
        ["secret note on Bell: it is melted"],
        ["secret thread The Bell: it is melted"],
        ["secret rename The Bell to The Fake"],
        ["secret person Spy: follows them", "owe Tove 2 gold to Spy", "note the Spy has the bell"],
        ["secret person Pell: the thief"],
        ["secret rename Pell to Vex"],
        ["secret owe Mira a life to Pell"],
        ["secret place Lair", "note the Lair is near"],
        ["tell Tove: Mira is cursed"],
        ["schedule 1h: note a trap", "remind 2h the trap"],
        ["secret wound Mira hurt"],
    ],
    ids=lambda lines: lines[0],
)
def test_a_secret_changes_nothing_that_a_player_is_told(town, tmp_path, secrets):
    def told(folder):
        town(f'export wiki players to="{tmp_path / folder}"')
        pages = {page.name: page.read_text("utf-8") for page in (tmp_path / folder).rglob("*.md")}
        reply = town("previously for Mira")
        return reply.text, reply.facts, pages

    town("thread Lights", "note it rains")
    before = told("before")
    town(*secrets)
    assert told("after") == before and not re.search(r"#[0-9]|entry [0-9]", str(before))


def test_hiding_someone_takes_back_what_the_players_were_told_of_them(town):
    town("note Pell lied")
    assert "Pell lied" in town("previously for Mira").text
    town("hide Pell")
    assert "Pell" not in town("previously for Mira").text


def test_each_player_has_their_own_tells(town):
    town("tell Mira: it hums", "tell party: it is cold", "undo", "tell Tove, Mira: it glows")
    told = {who: [item.text for item in town.table.memory().told(Player(who))] for who in (1, 2)}
    assert told[1] == ["To Tove and Mira alone: it glows"] and told[2] == [*told[1], "To Mira alone: it hums"]
    assert town.table.memory().told("players") == [] and "no player" in town.refuses("tell Pell: run")


def test_a_secret_name_stays_so_after_its_bearer_has_gone(town):
    town("secret rename Pell to Vex", "note on Vex: he waves", "remove Vex")
    text = town("previously for Mira").text
    assert "Vex" not in text and "Vex" not in str(town.table.memory().previously(Player(2)))


def test_a_row_that_is_cut_short_says_so(town):
    town(*(f"note {'word ' * 40}end" for _ in range(6)))
    story = town.table.memory().previously("players")
    for height in range(1, 12):
        rows = [row.text for row in fitted(replace(story, sections=story.sections[:1]), 79, height)]
        assert sum(row.endswith(("…", "end")) for row in rows) == sum(not row.startswith(" ") for row in rows)


def test_a_thread_has_its_last_note_with_the_day(town):
    town("note the bell is at the ford", "advance 2d", *(f"note it rains on day {n}" for n in range(3)))
    assert "Noted day 1: the bell is at the ford" in town("previously").text


def test_deadlines_that_are_left_out_are_counted(town):
    town(*(f"remind {hour}h bell {hour}" for hour in range(1, 12)))
    assert "and 3 other deadlines" in town("previously").text
