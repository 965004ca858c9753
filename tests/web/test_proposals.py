import html
import json
import re

import pytest

from fudgetui.table.demo import stage_demo
from fudgetui.web import guards
from tests.ui.piloting import piloted
from tests.web.phoning import PARTY, hosting, seated_as


@piloted
async def test_a_proposal_waits_with_its_odds_and_leaves_the_line_alone(tmp_path):
    async with hosting(tmp_path, size=(80, 24)) as gm:
        mira = await seated_as(gm, "Mira")
        entries = len(gm.journal)
        await gm.type("wound Or")
        await mira.does("roll", trait="Climbing")
        await gm.until(lambda: "94%" in gm.text("waiting"))
        assert "Mira proposes" in gm.text("waiting") and "Mira rolls Climbing" in gm.text("waiting")
        assert (gm.typed, len(gm.journal)) == ("wound Or", entries)
        await mira.sees("With the GM Roll Climbing", "status")
        await gm.press("f8")
        assert (gm.typed, gm.last_line) == ("wound Or", "roll Mira Climbing")
        await mira.sees("Mira rolls Climbing", "log")
        await gm.press("ctrl+z")
        await gm.until(lambda: "Mira rolls" not in mira.text("log"))


@piloted
async def test_one_key_edits_and_one_declines(tmp_path):
    async with hosting(tmp_path) as gm:
        mira = await seated_as(gm, "Mira")
        await mira.does("roll", trait="Willpower")
        await mira.does("roll", trait="Climbing")
        await gm.sees("1 more")
        await gm.press("ctrl+n")
        await mira.sees("The GM declined: Roll Willpower")
        await gm.type("note half a th")
        await gm.press("ctrl+l")
        await gm.run(" vs Superb")
        assert gm.last_line == "roll Mira Climbing vs Superb" and "proposes" not in gm.text()
        await gm.until(lambda: gm.typed == "note half a th")


@piloted
async def test_the_gms_line_comes_back_after_a_proposals_dice(tmp_path):
    async with hosting(tmp_path, *PARTY, "rule player-dice ask") as gm:
        mira = await seated_as(gm, "Mira")
        await mira.does("roll", trait="Climbing")
        await mira.does("roll", trait="Staff")
        await gm.type("note half a th")
        await gm.press("f8", "f8", "ctrl+n")
        assert "not finished" in gm.text("notice")
        await mira.rolls(0, 0, 0, 0)
        await gm.until(lambda: gm.typed == "note half a th")
        assert gm.last_line == "roll Mira Climbing" and "Mira proposes" in gm.text()


@piloted
async def test_a_fudge_point_goes_only_on_the_roll_that_it_was_meant_for(tmp_path):
    async with hosting(tmp_path, *PARTY, "roll Bob Willpower dice=-3") as gm:
        bob = await seated_as(gm, "Bob")
        await bob.does("fudge", push="+1")
        await gm.run("roll Bob Sword dice=0")
        entries = len(gm.journal)
        await gm.press("f8")
        assert len(gm.journal) == entries and "not the latest" in gm.text("notice")
        await gm.press("ctrl+z", "f8")
        await bob.sees("Bob rolls Willpower, Fair", "log")
        assert "Fudge Points 1" not in bob.text("sheet")


@piloted
async def test_a_fudge_point_goes_on_no_secret_roll_and_on_none_that_an_undo_bares(tmp_path):
    rolls = ("roll Bob Willpower dice=-3", "roll Bob Sword dice=-3", "secret roll Bob Willpower dice=-3")
    async with hosting(tmp_path, *PARTY, *rolls) as gm:
        bob = await seated_as(gm, "Bob")
        await bob.does("fudge", push="+1")
        for keys in ((), ("ctrl+z", "ctrl+z")):
            await gm.press(*keys, "f8")
            assert "the roll of #5, which is not the latest" in gm.text("notice")
        await gm.run("redo")
        await gm.press("f8")
        await bob.sees("Bob rolls Sword, Mediocre", "log")


@piloted
async def test_why_the_rules_refuse_a_proposal_is_for_the_gm_alone(tmp_path):
    async with hosting(tmp_path) as gm:
        mira = await seated_as(gm, "Mira")
        await mira.does("roll", trait="Climbing")
        await gm.run("wound Mira incapacitated")
        await gm.until(lambda: "force" in gm.text("waiting"))
        entries = len(gm.journal)
        await gm.press("f8")
        assert len(gm.journal) == entries and "Mira proposes" in gm.text()
        assert b"force" not in mira.received


@piloted
async def test_in_a_fight_an_action_is_the_plan_for_the_round(tmp_path):
    async with hosting(tmp_path, *PARTY, "rule turn-order none", "fight") as gm:
        bob = await seated_as(gm, "Bob")
        await bob.does("act", action="Sword", target="Orc 2")
        await gm.until(lambda: "%" in gm.text("waiting"))
        await gm.press("f8")
        assert gm.last_line == "plan Bob: attack vs Orc 2"
        await gm.press("enter")
        await bob.sees("Round 2", "clock")
        assert re.search("Bob[^↔]* ↔ Orc 2|Bob (hits|beats) Orc 2", bob.text())


@pytest.mark.parametrize("setting", ["note no fight is on", "fight Tove, Mira, Ansel, Varg, Pip, Drowned*"])
@piloted
async def test_what_each_supplement_offers_on_a_phone_can_be_played(tmp_path, monkeypatch, setting):
    monkeypatch.setattr(guards, "BURST", 1000)
    stage_demo(folder := tmp_path / "Demo")
    async with hosting(folder, "claim", "return Tove", "npc Drowned x2: Claws Fair", setting) as gm:
        for name in ("Tove", "Mira", "Ansel", "Varg", "Pip"):
            phone = await seated_as(gm, name)
            buttons = re.findall("data-send='(.*?)'", (await phone.request("offers")).text)
            offers = map(json.loads, map(html.unescape, buttons))
            acts = [o for o in offers if o["do"] == "act" and o.get("target") in (None, name, "Drowned 2")]
            weapon, *powers = {each["action"]: each for each in acts}.values()
            assert powers, name
            for act in (weapon, *powers[:2]):
                entries = len(gm.journal)
                await phone.does(**act)
                await gm.press("f8")
                assert len(gm.journal) == entries + 1 and name in gm.last_line, gm.text("notice")
                await gm.press("ctrl+z")
