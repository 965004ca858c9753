import pytest

from fudge_rules.core.checks import Rolled
from tests.ui.piloting import piloted
from tests.web.phoning import PARTY, hosting, seated_as

ASKING = (*PARTY, "rule player-dice ask")
NAMES = ("Ada", "Bo", "Cy", "Di")


def first_rolls(gm):
    """The faces of each character's first roll in the last entry."""
    events = [event for step in gm.journal[len(gm.journal)].steps for event in gm.table.log.events(step)]
    return {event.throw.who: event.throw.faces for event in reversed(events) if isinstance(event, Rolled)}


@piloted
async def test_four_seats_are_asked_at_once_and_the_gm_plays_the_round_with_one_key(tmp_path):
    party = (f"pc {name}: Sword Good, weapon Sword +2" for name in NAMES)
    setting = ("npc Orc x4: Axe Fair", "rule turn-order none", "fight", "rule player-dice ask")
    async with hosting(tmp_path, *party, *setting) as gm:
        phones = {name: await seated_as(gm, name) for name in NAMES}
        faces = dict(zip(NAMES, ((1, 1, 1, 0), (1, 0, 0, 0), (0, 1, -1, 1), (-1, 0, 1, 0)), strict=True))
        entries = len(gm.journal)
        await gm.press("enter")
        for phone in phones.values():
            await phone.sees("Sword", "dice")
        for name in ("Di", "Bo", "Ada"):
            await phones[name].rolls(*faces[name])
        await gm.sees("… Cy  ✓ Di")
        assert len(gm.journal) == entries
        await phones["Cy"].rolls(*faces["Cy"])
        await gm.sees("Round 2")
        assert len(gm.journal) == entries + 1 and not gm.screen.prompt.question
        assert {name: first_rolls(gm)[name] for name in NAMES} == faces


@piloted
async def test_the_first_answer_counts_and_a_late_one_is_refused(tmp_path):
    async with hosting(tmp_path, *ASKING) as gm:
        bob, mira = await seated_as(gm, "Bob"), await seated_as(gm, "Mira")
        await gm.run("roll party Willpower")
        late, twice = await bob.question(), await mira.question()
        await mira.rolls(1, 1, 0, 0)
        assert (await mira.send("dice", question=twice, faces=[1] * 4)).status == 409
        await gm.run("--00")
        assert first_rolls(gm) == {"Bob": (-1, -1, 0, 0), "Mira": (1, 1, 0, 0)}
        await gm.run("roll Bob Willpower")
        response = await bob.send("dice", question=late, faces=[1] * 4)
        assert (response.status, "has passed" in response.text) == (409, True)
        assert gm.screen.prompt.question


@piloted
async def test_dice_that_the_gm_is_typing_never_go_to_the_next_player(tmp_path):
    async with hosting(tmp_path, *ASKING) as gm:
        bob = await seated_as(gm, "Bob")
        await gm.run("roll party Willpower")
        await gm.type("--")
        await bob.rolls(1, 1, 1, 0)
        assert (gm.typed, gm.screen.prompt.question.call.who) == ("--", "Bob")
        await gm.run("00")
        assert "Bob’s phone answered first" in gm.text("notice")
        await gm.run("000+")
        assert first_rolls(gm) == {"Bob": (1, 1, 1, 0), "Mira": (0, 0, 0, 1)}


@piloted
async def test_an_abandoned_command_takes_its_questions_and_answers_with_it(tmp_path):
    async with hosting(tmp_path, *ASKING) as gm:
        bob, mira = await seated_as(gm, "Bob"), await seated_as(gm, "Mira")
        await gm.run("roll party Willpower")
        await mira.rolls(1, 1, 1, 1)
        await gm.press("escape")
        await gm.until(lambda: not bob.parts["dice"])
        await gm.run("roll party Willpower")
        await bob.rolls()
        await mira.rolls(0, 0, 0, -1)
        await gm.until(lambda: not gm.screen.prompt.question)
        assert first_rolls(gm)["Mira"] == (0, 0, 0, -1) and len(first_rolls(gm)["Bob"]) == 4


@pytest.mark.parametrize(("dice", "faces"), [("3d6", (6, 5, 2)), ("4d6", (2, 4, 1, 5)), ("d100", (100,))])
@piloted
async def test_it_asks_for_the_dice_that_the_table_rolls(tmp_path, dice, faces):
    async with hosting(tmp_path, *ASKING, f"rule dice {dice}") as gm:
        mira = await seated_as(gm, "Mira")
        await gm.run("roll Mira Climbing")
        await mira.sees(dice, "dice")
        await mira.rolls(*faces)
        await mira.sees("Mira rolls Climbing", "log")
        assert first_rolls(gm) == {"Mira": faces}


@piloted
async def test_a_roll_that_depends_on_another_is_not_asked_ahead(tmp_path):
    async with hosting(
        tmp_path, *ASKING, "rule damage-roll 1dF", "npc Troll: Club Good, weapon Club +3"
    ) as gm:
        mira = await seated_as(gm, "Mira")
        await gm.run("attack Bob Sword vs Troll Club")
        assert gm.screen.prompt.question and not mira.parts["dice"]
