"""No byte that a phone is sent holds a secret."""

import re

from fudgetui.web import server
from tests.ui.piloting import piloted
from tests.web.phoning import PARTY, Phone, hosting, seated_as

# Each secret has “zq” in it.
SECRET_PLAY = (
    "secret npc Zqassassin: Zqknife Terrible, weapon Zqblade +1",
    "secret note the zqwell is poisoned",
    "secret effect Mira Zqcurse -2",
    "secret remind 2h the zqtide turns",
    "secret spirit Zqghost: Power Good",
    "secret thread Zqplot: the zqduke lies",
    "secret place Zqvault",
    "secret roll Orc 1 Axe",
    "secret set Mira: Zqsight Great, fault Zqlycanthropy",
    "secret note on Mira: is the zqheir",
    "secret give Bob 100 zqgold",
    "secret owe Bob a zqlife to Mira",
    "secret schedule 1h: note a zqtrap",
    "secret rename Orc 2 to Zqprince",
    "note Zqassassin is on the roof",
)


async def three_pages(gm):
    return await seated_as(gm, "Bob"), await seated_as(gm, "Mira"), await Phone(gm).open()


def without_keys(phone):
    """Random keys and tokens may hold any letters."""
    return re.sub(rb"[\w-]{22}", b"", phone.received).lower()


@piloted
async def test_no_byte_holds_a_secret_or_another_players_tell(tmp_path):
    async with hosting(tmp_path, *PARTY, "npc Troll: Zqclub Great", "rule player-dice ask") as gm:
        bob, mira, television = pages = await three_pages(gm)
        await gm.run(*SECRET_PLAY, "tell Bob: the heron knows", "tell Mira: the otter lies")
        assert not gm.typed
        await gm.run("attack Zqassassin Zqknife vs Mira Staff")
        await mira.question()
        assert "4dF Staff Clear" in mira.text("dice")
        await mira.rolls(1, 1, 1, 1)
        await gm.run("roll party Willpower")
        await bob.rolls()
        await mira.rolls()
        await gm.run("roll Mira Zqsight")
        await mira.rolls()
        await gm.run("rule turn-order none", "fight", "engage Bob vs Zqprince", "round")
        await bob.sees("against Orc 2", "dice")
        while question := gm.screen.prompt.question:
            await (bob if question.call.who == "Bob" else mira).rolls()
        await gm.run("note all done")
        for page in pages:
            await page.sees("all done", "log")
            await page.request("offers")
            assert ("heron" in (await page.request("story")).text) == (page is bob)
            await page.send("act", action="Sword", target="Zqassassin")
            await page.open()
            assert b"zq" not in without_keys(page)
        heard = [[word for word in (b"heron", b"otter") if word in page.received] for page in pages]
        assert heard == [[b"heron"], [b"otter"], []]
        assert not television.parts["sheet"]


@piloted
async def test_secret_play_sends_nothing_at_all(tmp_path, monkeypatch):
    monkeypatch.setattr(server, "HEARTBEAT", 600)
    async with hosting(tmp_path, *PARTY, "note begun", "rule player-dice ask") as gm:
        bob, mira, television = await three_pages(gm)
        before = mira.received, television.received
        await gm.run(*SECRET_PLAY, "secret roll Mira Willpower")
        assert gm.screen.prompt.question
        await gm.run("++00", "tell Bob: the heron knows")
        await bob.sees("heron")
        await gm.run("tell Bob: and so does the crane")
        await bob.sees("crane")
        assert (mira.received, television.received) == before


@piloted
async def test_a_hidden_character_has_no_seat_until_revealed(tmp_path):
    async with hosting(tmp_path) as gm:
        mira = await seated_as(gm, "Mira")
        await gm.run("hide Mira")
        await gm.until(lambda: not mira.parts["sheet"])
        await gm.run("reveal Mira")
        await mira.sees("Climbing", "sheet")


@piloted
async def test_a_hidden_target_is_refused_in_the_words_for_one_that_never_was(tmp_path):
    async with hosting(tmp_path, *PARTY, SECRET_PLAY[0], "secret pc Zqtwin: Sword Good") as gm:
        bob = await seated_as(gm, "Bob")
        acts = [await bob.send("act", action="Sword", target=name) for name in ("Zqassassin", "Nobody")]
        joins = [await Phone(gm).send("join", name=name) for name in ("Zqtwin", "Nobody")]
        for hidden, unknown in (acts, joins):
            assert (hidden.status, hidden.text) == (409, unknown.text)


@piloted
async def test_a_phone_is_not_asked_for_a_secret_skill_by_name(tmp_path):
    async with hosting(tmp_path, *PARTY, "secret set Mira: Zqmancy Great", "rule player-dice ask") as gm:
        mira = await seated_as(gm, "Mira")
        await gm.run("cast Mira Zqmancy Fair")
        await mira.question()
        assert "A roll" in mira.text("dice") and "Zq" not in mira.text("dice")
