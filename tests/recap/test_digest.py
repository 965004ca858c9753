import re

import pytest

from tests.recap.support import exported

TABLE = ("pc Ann: Sword Great, weapon Sword +3", "pc Bo", "npc Orc x2: Axe Fair", "rule turn-order none")


def recap(gm, session=None):
    return exported(gm, "short", session, "players")


def paragraphs(gm, session=None):
    return recap(gm, session).strip().split("\n\n")[1:]


def test_an_evening_is_its_scenes_notes_outcomes_gains_and_debts(gm):
    gm(*TABLE, "session The Ford", "scene At the ford", "note It rains.", "roll Ann Sword", "advance 1 day")
    gm("fight", "wound Orc 1 9", "wound Bo 3", "attack Ann vs Orc 2 dice=0,0", "fight leave Orc 2")
    gm("remove fallen", "fight end", "give party 5 gold", "award party ep=2", "give Ann 1 Horn", "undo")
    gm("spirit Gale: Power Poor", "control Ann Gale dice=+4,-1", "claim", 'bargain Bo Gale owes="a song"')
    assert paragraphs(gm) == [
        "## Session 1: The Ford",
        "**Day 1**",
        "### At the ford",
        "It rains.",
        "**Day 2**",
        "**Fight:** Ann, Bo against Orc 1, 2, over in 1 round. The party won. "
        "Hurt: Bo. Near Death: Orc 1. Left the fight: Orc 2.",
        "**Contest:** Ann masters Gale, and wins 5 services",
        "### Loot",
        "- Ann and Bo share 5 gold",
        "### Experience",
        "- Ann and Bo each gain 2 EP",
        "### The party",
        "- Hurt: Bo",
        "### Still owed",
        "- Gale owes Ann 5 services\n- Gale owes Bo 1 service\n- Gale is owed a song",
    ]


def test_a_round_that_has_only_begun_is_not_counted(gm):
    gm(*TABLE, "fight", "round dice=0,+2,0,-2")
    assert "still going on in round 2" in recap(gm)
    assert "ends after 1 round" in gm("fight end").text and "over in 1 round." in recap(gm)


def test_a_past_session_tells_what_was_owed_then(gm):
    gm("pc Ann", "spirit Gale", "bargain Ann Gale services=1", "session", "summon Ann Gale", "service Gale")
    assert "Gale owes Ann 1 service" in recap(gm, 1) and "owes" not in recap(gm, 2)


@pytest.mark.parametrize(
    "secret",
    [
        ["secret give Ann 5 gold"],
        ["secret award Ann ep=2"],
        ["secret scene The trap"],
        ["secret wound Ann 5"],
        ["secret effect Bo dead"],
        ["give Orc 1 5 gold"],
        ['secret bargain Ann Gale owes="a life"'],
        ["bargain Ann Gale", "hide Gale"],
        ["secret fight Orc 1, Orc 2", "secret wound Orc 1 9", "secret fight end"],
    ],
    ids=lambda lines: lines[-1],
)
def test_a_secret_leaves_no_trace(gm, secret):
    gm(*TABLE, "spirit Gale", "note It rains.")
    before = recap(gm)
    gm(*secret)
    assert recap(gm) == before


@pytest.mark.parametrize("form", ["short", "md"])
def test_an_open_note_does_not_give_away_a_secret_fight(gm, form):
    gm(*TABLE, "secret fight Orc 1, Orc 2", "note It rains.", "secret fight end")
    told = exported(gm, form, audience="players")
    assert "It rains." in told and "Fight" not in told


def test_a_fight_leaves_out_whoever_is_hidden(gm):
    gm(*TABLE, "fight", "wound Orc 2 9", "fight end", "hide Orc 2")
    assert "**Fight:** Ann, Bo against Orc 1, over in 1 round. Neither side won.\n" in recap(gm)


def test_the_gm_s_copy_says_that_it_is_and_marks_the_secrets(gm):
    gm("secret note a trap")
    assert "secrets and all" in exported(gm, "short") and "a trap *(secret)*" in exported(gm, "short")


@pytest.mark.parametrize("form", ["short", "md"])
def test_nothing_shows_raw_in_discord_or_acts_in_obsidian(gm, form):
    gm("note Fish & chips <b> %%aside%% ==lit== ||spoiler|| :smile: due:: now at 19:30, 50% ^end")
    wanted = r"Fish & chips \<b\> \%\%aside\%\% \=\=lit\=\= \|\|spoiler\|\| "
    assert wanted + r"\:smile: due\:: now at 19:30, 50% \^end" in exported(gm, form)


def test_it_uses_only_the_markdown_that_discord_has(evening):
    assert "**Fight:**" in recap(evening) and not re.search(r"^(####|---|\|)|&\w+;", recap(evening), re.M)


def test_days_go_by_the_calendar_s_names(gm):
    gm("pc Ann", "note dawn", "rule months Frost 2, Thaw 30", "advance 2 days", "note dusk")
    for form in ("short", "md", "html"):
        assert "1 Frost" in exported(gm, form) and "Day 3" not in exported(gm, form)


def test_recap_writes_the_players_markdown_and_nothing_else(evening, tmp_path):
    evening(f'recap session=1 to="{tmp_path}"')
    assert (tmp_path / "campaign-session-1-recap-players.md").read_text("utf-8") == recap(evening, 1)
    assert "is Markdown" in evening.refuses(f'recap to="{tmp_path / "page.html"}"')


def test_a_bystander_in_a_fight_is_on_neither_side(gm):
    gm(*TABLE, "npc Reeve: side neutral", "fight", "fight add Reeve", "wound Reeve 3")
    gm("set Orc 2: side neutral", "fight end")
    assert "Ann, Bo against Orc 1, 2, over in 1 round. Neither side won. Hurt: Reeve." in recap(gm)


CASTERS = ("pc Oda: Control Energy Superb, Finesse Good, talent 4", "pc Pim: PSI Great, Paralysis Good")


@pytest.mark.parametrize("audience", ["players", "gm"])
def test_every_spell_that_told_is_there_once_and_with_no_figures(gm, audience):
    gm(*CASTERS, "npc Orc x2", "rule turn-order none", "fight")
    gm("weave Oda Big Fireball vs Orc 1 dice=+4,+4,-2")
    gm(*["force psi Pim Paralysis vs Orc 2 dice=+1,0,0"] * 4, "fight end")
    told = exported(gm, "short", None, audience)
    assert "Oda weaves Big Fireball on Orc 1. Oda hits Orc 1: Near Death\n" in told
    assert re.findall(".*Paralysis.*", told) == ["Pim uses Paralysis on Orc 2"]


def test_a_payment_says_how_much(gm):
    gm("pc Oda: item silver x20", "person Tansy", "owe Oda 12 silver to Tansy", "give Oda 5 silver to Tansy")
    assert "- Oda gives silver x5 to Tansy" in recap(gm)


def test_a_spell_tells_what_it_did_to_each_target(gm):
    gm(*CASTERS, "npc Orc x2", "weave Oda Big Fireball vs Orc 1, Orc 2 dice=+4,+4,-2,-2")
    assert "Orc 2. Oda hits Orc 1: Near Death. Oda hits Orc 2: Near Death\n" in recap(gm)


def test_a_backfire_and_a_condition_laid_on_a_foe_are_told(gm):
    gm("pc Ann: Sleep Great, magic 9", "npc Orc", "cast Ann Sleep Good vs Orc dice=-4")
    gm("cast Ann Sleep Good vs Orc maintain dice=+4,-2 does=asleep")
    assert paragraphs(gm)[-2:] == ["Ann’s Sleep backfires", "Ann casts Sleep on Orc. Orc is asleep"]
