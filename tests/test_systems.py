"""Systems are independent of each other and of the app."""

import pytest

from fudge_rules.core.checks import Rolled
from fudge_rules.core.display.panes import view
from fudge_rules.engine.manifest import Rules, System
from fudge_rules.engine.rulebook import Rulebook
from fudgetui.store.errors import MissingSystem
from fudgetui.table.rulebook import RULEBOOK
from fudgetui.table.table import Table
from fudgetui.ui.app import FudgeApp
from fudgetui.ui.opening import Campaign
from fudgetui_omens import OMENS
from tests.generating import WEIGHTS, generated_play
from tests.playing import Sitting
from tests.ui.piloting import piloted, seated
from tests.web.phoning import seated_as, start


@pytest.fixture
def augur(tmp_path):
    with Sitting(tmp_path / "omens", book=Rulebook([*RULEBOOK.systems, OMENS])) as gm:
        gm("pc Seer: Augury Good")
        yield gm


def test_a_sixth_system_is_parsed_completed_and_explained(augur):
    assert augur.offers("aug") == ["augur"] and augur.offers("augur S") == ["Seer"]
    assert "Read the birds" in augur("help augur").text
    assert augur.facts("rule omen")["value"] == "Good"
    assert augur.facts("odds augur Seer")["chance"] == pytest.approx(50 / 81)


def test_a_sixth_system_shows_in_rolls_panes_and_replay(augur):
    augur("augur Seer dice=0")
    assert "+1 good omen" in augur("roll Seer Augury").text
    augur.reopen()
    then, now = (view(augur.table.history.game_at(number)).rows["party"][0] for number in (1, 2))
    assert ([tag.text for tag in then.tags], [tag.text for tag in now.tags]) == ([], ["favoured"])


@pytest.mark.parametrize("sentence", ["Seer augurs", "seer tries to augur", "Seer augur"])
def test_a_sixth_system_reads_sentences(augur, sentence):
    assert augur.table.language.parse(sentence) == augur.table.language.parse("augur Seer")


def test_a_sixth_system_s_verb_is_a_step_of_tactics(augur):
    augur("npc Orc: Axe Fair", "rule omen Terrible", "set Seer: Augury Superb", "fight")
    augur("tactics Seer: once, augur")
    augur.reopen()
    assert "Seer reads a good omen" in augur("round").text
    assert "reads" not in augur("round").text


def test_a_sixth_system_counts_in_the_forecast(augur):
    augur("npc Orc: weapon Axe +6", "set Seer: weapon Axe +6", "rule omen Terrible")
    even = augur.facts("forecast Seer vs Orc")["chance"]
    favoured = augur.facts("augur Seer dice=0", "forecast Seer vs Orc")["chance"]
    blessed = augur.facts("undo", "effect Seer Blessed +1", "forecast Seer vs Orc")["chance"]
    planned = augur.facts("undo", "tactics Seer: once, augur", "forecast Seer vs Orc")["chance"]
    assert even == pytest.approx(0.5, abs=0.01) and favoured == pytest.approx(blessed, abs=0.01)
    assert even + 0.05 < planned < favoured


def test_a_sixth_system_keeps_a_secret(augur):
    before = augur.players_see()
    augur("secret augur Seer dice=0")
    assert augur.players_see() == before
    assert "+1 good omen" in augur("roll Seer Augury").text and "omen" not in augur.players_see()


@piloted
async def test_a_sixth_system_is_played_from_a_phone(tmp_path):
    table = Table.open(
        tmp_path / "omens", create=True, in_app=True, book=Rulebook([*RULEBOOK.systems, OMENS])
    )
    async with seated(FudgeApp(Campaign(table))) as gm:
        for line in ("pc Seer: Augury Superb", "npc Orc", "rule omen Terrible", "fight"):
            await gm.run(line)
        await start(gm)
        phone = await seated_as(gm, "Seer")
        await phone.does("act", action="Read the birds")
        await gm.sees("Seer proposes")
        await gm.press("f8", "ctrl+r")
        await phone.sees("Seer reads a good omen", "log")


def test_a_sixth_system_takes_part_in_generated_play(augur, monkeypatch):
    monkeypatch.setitem(WEIGHTS, "augur", 20)
    replies = list(generated_play(augur.table, 3, 400))
    assert any("augur" in line and reply.ok for line, reply in replies)
    assert not any(reply.crashed for _, reply in replies)


def test_a_campaign_with_events_of_an_unknown_system_is_refused_by_entry(augur):
    augur("augur Seer dice=0")
    with pytest.raises(MissingSystem, match="Entry 2"):
        Sitting(augur.folder, write=False)


def test_a_roll_under_all_five_systems_lists_every_modifier_once(gm):
    gm(
        "pc Ayla: Strength Good, Totemic Channeling Great, totem Wolf, Create Image Great, "
        "Enhance Body Great, talent 3, Shape-shifting Great, Higher Math Great, Power Bite Fair",
        "form bear: Strength +1",
        "channel Ayla Claws dice=+1",
        "effect Ayla Totem’s might +1 while=Claws",
        "weave Ayla Enhance Body power=Good duration=1h trait=Strength name=Might dice=0",
        "cast Ayla Create Image Fair maintain name=Dragon dice=0",
        "shift Ayla bear auto dice=0,+1",
        "set Ayla: strain 4, hurt 1",
        "psi Ayla Higher Math trait=Strength dice=0",
        "spend Ayla Power Bite 2",
    )
    reply = gm("roll Ayla Strength dice=0")
    events = gm.table.history.events(gm.journal[reply.entry].steps[0])
    rolled = next(event for event in events if isinstance(event, Rolled))
    assert sorted((modifier.name, modifier.amount) for modifier in rolled.modifiers) == [
        ("Higher Math", 1),
        ("Hurt", -1),
        ("Might", 2),
        ("Power Bite", 2),
        ("Totem’s might", 1),
        ("bear form", 1),
        ("boost’s cap", -1),
        ("maintaining Dragon", -1),
    ]
    assert reply.facts["rolled"] == 5 and all(reply.text.count(str(m)) == 1 for m in rolled.modifiers)


@pytest.mark.parametrize(("name", "aliases"), [("cast", []), ("portend", ["roll"])])
def test_a_verb_that_another_system_has_is_refused_at_load(name, aliases):
    rules = Rules("portents")
    rules.verb(name, aliases=aliases, examples=[name])(lambda play: None)
    with pytest.raises(ValueError, match=f"declared twice.*{(aliases or [name])[0]}"):
        Rulebook([*RULEBOOK.systems, System("portents", "portents", [rules])])
