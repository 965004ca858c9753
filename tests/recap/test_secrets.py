"""Each secret is looked for in all that the players get: `watch` and every export."""

import shutil
from pathlib import Path

import pytest

from fudgetui.ui.transcript import Transcript
from tests.playing import Sitting
from tests.recap.support import exported, headings, rows


@pytest.fixture
def gm(gm):
    gm("pc Ann: Sword Good, Totemic Channeling Great, Shape-shifting Great")
    return gm


def copies(gm):
    exports = (
        exported(gm, form, session, "players") for form in ("md", "html", "csv") for session in (None, 1)
    )
    return [gm.players_see(), *exports]


def is_told(gm, text):
    return any(text in copy for copy in copies(gm))


def is_in_log_and_recap(gm, text):
    return text in gm.players_see() and text in exported(gm, audience="players")


@pytest.mark.parametrize(
    "lines",
    [
        ["hide Traitor", "remove Traitor"],
        ["hide Traitor", "rename Traitor to Duke"],
        ["rename Traitor to Duke", "hide Duke"],
        ["rename Traitor to Duke", "hide Duke", "session", "remove Duke"],
        ["hide Traitor", "rename Traitor to Duke", "rename Duke to Earl", "reveal Earl"],
        ["hide Traitor", "remove Traitor", "note Traitor is gone", "undo 2", "redo 2"],
        ["note a pause", "remove Traitor", "amend 7 hide Traitor"],
    ],
)
def test_a_hidden_character_stays_hidden_through_remove_and_rename(gm, lines):
    gm("npc Traitor", "session The Traitor", "roll Traitor Stealth", "note Traitor waits")
    gm('effect Ann "Traitor venom" -1 for=1h')
    assert all("Traitor" in copy for copy in copies(gm))
    gm(*lines)
    gm.reopen()
    assert not is_told(gm, "Traitor") and not is_told(gm, "Duke")


@pytest.mark.parametrize("line", ["remove Orc", "rename Orc to Duke"])
def test_one_hidden_and_then_removed_or_renamed_in_format_1_stays_hidden(tmp_path, line):
    stored = Path(__file__).parent / "hidden-in-format-1" / line.split()[0]
    with Sitting(shutil.copytree(stored, tmp_path / "campaign")) as gm:
        assert gm.journal[len(gm.journal)].format == 1 and gm.journal[len(gm.journal)].typed == line
        assert not is_told(gm, "Orc") and is_in_log_and_recap(gm, "Ann rolls")


def test_revealing_gives_back_the_lines_under_an_earlier_open_name(gm):
    gm("npc Beggar", "roll Beggar Begging", "rename Beggar to Prince", "hide Prince", "reveal Prince")
    assert is_in_log_and_recap(gm, "Beggar rolls")


def test_two_who_bore_one_name_are_told_apart(gm):
    gm("npc Orc", "wound Orc Hurt", "hide Orc", "remove Orc")
    gm("npc Orc", "wound Orc Scratch", "remove Orc", "secret npc Orc")
    assert "Orc is Hurt" in exported(gm) and not is_told(gm, "Orc is Hurt")
    assert is_in_log_and_recap(gm, "Scratch") and is_in_log_and_recap(gm, "Orc leaves the table")


def test_the_header_has_no_session_title_that_names_someone_hidden(gm):
    gm("secret npc Spy", "session The Spy Comes")
    assert (gm.view().session, gm.view("players").session) == ("Session 1: The Spy Comes", "Session 1")


def test_after_a_secret_rename_the_players_keep_the_old_name_until_an_open_one(gm):
    gm("npc Beggar", "npc Prince Regent", "secret rename Beggar to Prince", "fight Prince, Ann")
    gm("roll Prince Begging", "wound Prince Regent Hurt", "note PRINCE is his name", "fight end")
    assert not any("prince" in copy.replace("Prince Regent", "").lower() for copy in copies(gm))
    assert is_in_log_and_recap(gm, "Beggar rolls") and is_in_log_and_recap(gm, "Prince Regent is Hurt")
    assert "### Fight: Ann against Beggar" in headings(exported(gm, audience="players"))
    assert any(row.endswith("known as Beggar") for row in gm.pane("party"))
    gm("rename Prince to Prince", "roll Prince Begging")
    assert is_in_log_and_recap(gm, "Beggar is now called Prince") and is_in_log_and_recap(gm, "Prince rolls")


@pytest.mark.parametrize("then", ["taboo Imp broken", "taboo Imp no broken", "penance Imp done"])
def test_a_secret_taboo_stays_secret_when_it_is_broken(gm, then):
    gm("spirit Imp: Power Fair", "secret taboo Imp no iron", "secret penance Imp fast")
    before = copies(gm)
    gm(then)
    assert copies(gm) == before and not is_told(gm, "no iron")


def test_an_open_taboo_is_seen_to_be_broken(gm):
    gm("spirit Imp: Power Fair", "taboo Imp no iron", "taboo Imp broken")
    assert is_in_log_and_recap(gm, "taboo is broken: no iron")


@pytest.mark.parametrize("line", ["channel Ann Fair dice=+2", "shift Ann auto dice=+2,+2"])
def test_a_totem_given_in_secret_is_not_named_by_its_use(gm, line):
    gm("secret set Ann: totem Weasel", line)
    assert not is_told(gm, "easel")
    gm("undo", "set Ann: totem Weasel", line)
    assert is_told(gm, "easel")


def test_a_spirit_whose_open_stay_ends_in_a_secret_entry_leaves_the_players_pane(gm):
    gm("spirit Imp: Power Fair", "summon Ann Imp for=1h")
    assert gm.pane("spirits", "players")
    gm("secret advance 2h")
    assert not gm.pane("spirits", "players")


@pytest.mark.parametrize(
    "line", ["secret heal Ann 1", "secret remove Ann", "secret away Ann", "secret fight"]
)
def test_what_a_secret_takes_away_stays_in_the_players_panes(gm, line):
    gm("wound Ann Hurt", "secret wound Ann Scratch")
    before = gm.players_see()
    gm(line)
    assert gm.players_see() == before


@pytest.mark.parametrize("hidden_first", [True, False])
def test_public_lines_stay_beside_those_about_someone_hidden(gm, hidden_first):
    lines = ["effect Ann Blessed +1 for=1h", "effect Spy Quick +1 for=1h", "advance 2h"]
    lines += ["roll Ann, Spy Sword dice=+1,+2"]
    gm("npc Spy", *(["hide Spy", *lines] if hidden_first else [*lines, "hide Spy"]))
    assert is_in_log_and_recap(gm, "Ann rolls Sword") and is_in_log_and_recap(gm, "After 2 h")
    assert gm.players_see().count("Blessed") == 2
    assert not any(is_told(gm, text) for text in ("Spy", "Quick"))
    assert [row["who"] for row in rows(gm, audience="players")] == ["Ann"]
    assert [(row["who"], row["secret"]) for row in rows(gm)] == [("Ann", ""), ("Spy", "yes")]


@pytest.mark.parametrize(
    "lines",
    [
        ["attack Spy Knife vs Ann Sword dice=+3,-1"],
        ["fight dice=0,0", "engage Spy vs Ann", "round dice=-1,+3"],
    ],
)
def test_a_wound_from_someone_hidden_is_told_without_the_blow(gm, lines):
    gm("secret npc Spy: Knife Great", *lines)
    assert is_in_log_and_recap(gm, "Ann is Hurt") and not is_told(gm, "Spy")


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("award Ann, Mole ep=2", "Ann gains 2 EP"),
        ("rest Ann, Mole 1h", "Ann rests for 1 h"),
        ("sleep Ann, Mole 1h", "Ann wakes"),
        ("away Ann, Mole", "Ann is away"),
    ],
)
def test_a_line_about_several_is_told_of_those_whom_the_players_see(gm, line, told):
    gm("secret pc Mole", line)
    assert is_in_log_and_recap(gm, told) and not is_told(gm, "Mole")


def test_the_gms_recap_marks_a_secret_that_ends_in_an_open_entry(gm):
    gm("secret effect Ann Cursed -1 for=1h", "advance 2h")
    marked = [line for line in exported(gm).splitlines() if line.endswith("*(secret)*")]
    assert len(marked) == 2 and all("Cursed" in line for line in marked)


def test_the_gms_log_marks_each_secret_line_with_a_word(gm):
    gm("npc Spy", "note Spy waits", "hide Spy", "secret note the hag flees", "roll Ann, Spy Sword dice=0,0")
    log = Transcript(gm.table.log, gm.game, len(gm.journal), "gm")
    shown = [row.plain for number in log.after(0) for row in log.rows(number, 200, "")]
    marked = [row.partition("secret · ")[2].split()[:2] for row in shown if "secret · " in row]
    assert [" ".join(words) for words in marked][:5] == [
        "Spy joins", "Spy waits", "Spy is", "the hag", "Spy rolls",
    ]  # fmt: skip
