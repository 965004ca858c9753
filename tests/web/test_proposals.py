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
        await gm.press("ctrl+l")
        await gm.run(" vs Superb")
        assert gm.last_line == "roll Mira Climbing vs Superb" and "proposes" not in gm.text()


@piloted
async def test_the_gms_line_comes_back_after_a_proposals_dice(tmp_path):
    async with hosting(tmp_path, *PARTY, "rule player-dice ask") as gm:
        mira = await seated_as(gm, "Mira")
        await mira.does("roll", trait="Climbing")
        await mira.does("roll", trait="Staff")
        await gm.type("note half a th")
        await gm.press("f8", "f8")
        assert "not finished" in gm.text("notice")
        await mira.rolls(0, 0, 0, 0)
        await gm.until(lambda: gm.typed == "note half a th")
        assert gm.last_line == "roll Mira Climbing"


@piloted
async def test_a_fudge_point_goes_only_on_the_roll_that_it_was_meant_for(tmp_path):
    async with hosting(tmp_path, *PARTY, "roll Bob Willpower dice=-3") as gm:
        bob = await seated_as(gm, "Bob")
        await bob.does("fudge", push="+1")
        await gm.run("roll Bob Sword dice=0")
        entries = len(gm.journal)
        await gm.press("f8")
        assert len(gm.journal) == entries and "a roll since" in gm.text("notice")
        await gm.press("ctrl+z", "f8")
        await bob.sees("Bob rolls Willpower, Fair", "log")
        assert "Fudge Points 1" not in bob.text("sheet")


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
