import pytest

from fudge_rules.engine.refusals import NotAllowed
from tests.playing import Sitting
from tests.recap.support import Page, exported, headings, rows

FORMS = ["md", "html", "csv"]


def for_players(gm, form="md", **options):
    text = exported(gm, form, audience="players", **options)
    return Page(text).text if form == "html" else text


@pytest.mark.parametrize("form", FORMS)
def test_the_players_get_no_secret_hidden_character_or_foes_trait(evening, form):
    text = for_players(evening, form)
    assert "Climbing" in text and "Orc 1" in text
    for secret in (
        "Lurker",
        "Skulking",
        "Hexed",
        "rang it",
        "Cleaver",
        "Notched",
        "shield",
        "secret",
        "− − + −",
    ):
        assert secret not in text


@pytest.mark.parametrize("form", FORMS)
def test_an_evening_with_secrets_reads_exactly_like_one_without(tmp_path, form):
    lines = [
        ("pc Ann: Sword Good", ""),
        ("npc Orc: Axe Good, Reflexes Fair", "npc Orc: Maul Superb, Reflexes Great"),
        (None, "secret npc Spy: Stealth Great"),
        ("note We set out.", ""),
        (None, "secret note They are followed."),
        (None, "secret roll Ann Perception dice=++++"),
        (None, "roll Spy Stealth"),
        (None, "secret effect Ann Cursed -1 trait=Sword"),
        ("roll Ann Sword -1 dice=+000", "roll Ann Sword dice=+000"),
        (None, "secret fight Spy"),
        (None, "secret fight end"),
        ("fight Ann, Orc dice=+++0,0000", "fight Ann, Spy, Orc dice=+++0,+000,--00"),
        (None, "next"),
        ("next", ""),
        ("roll Orc Axe dice=+000", "roll Orc Maul dice=-000"),
        ("next", ""),
    ]
    with Sitting(tmp_path / "a" / "Eve") as plain, Sitting(tmp_path / "b" / "Eve") as devious:
        plain(*(line for line, _ in lines if line))
        devious(*(other or line for line, other in lines))
        assert exported(plain, form, audience="players") == exported(devious, form, audience="players")


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("session", [None, 1])
def test_hiding_someone_takes_back_their_past_under_any_name(gm, form, session):
    gm("pc Ann", "npc Beggar: Begging Good", "roll Beggar Begging", "fight Ann, Beggar", "session")
    gm("rename Beggar to Prince", "hide Prince")
    text = for_players(gm, form, session=session)
    assert "Beggar" not in text and "Prince" not in text


def test_a_secret_title_leaves_the_session_its_number(gm):
    gm("secret npc Spy", "session The Spy Comes", "note one", "secret session The Trap", "session Third")
    assert headings(for_players(gm))[1:4] == ["## Session 1", "## Session 2", "## Session 3: Third"]


def test_an_effect_named_after_someone_hidden_stays_out_of_the_standing(gm):
    gm("pc Ann", "secret npc Spy", "wound Ann Hurt", 'effect Ann "Spy venom" -1')
    assert "- Ann: Hurt\n" in for_players(gm)


def test_a_foes_row_has_only_the_result_and_no_row_has_an_entry_number(evening):
    found = rows(evening, audience="players")
    assert not {"entry", "level", "modifiers"} & found[0].keys()
    foes = [row for row in found if row["who"] == "Orc 1"]
    assert foes and all(row["result"] and not row["trait"] + row["faces"] + row["natural"] for row in foes)


def test_only_the_party_has_its_luck_shown(evening):
    assert [line[2:6] for line in for_players(evening).splitlines() if line[:1] == "|"][2:] == [
        "Mira",
        "Kara",
    ]


def test_there_is_no_script_for_the_players(evening):
    with pytest.raises(NotAllowed, match="none for the players"):
        for_players(evening, "script")
