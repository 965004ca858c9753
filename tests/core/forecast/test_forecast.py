import re

import icepool
import pytest

from fudge_rules.core.forecast.staging import the_fight
from fudge_rules.core.forecast.wording import headline
from fudgetui.library.campaign import own_folder
from fudgetui.table.forecasting import sharpening

DUEL = ("pc Kara: Sword Great, weapon Sword +3, armor Leather +1", "npc Orc: Axe Good, weapon Axe +2")


def test_it_writes_nothing_draws_no_dice_and_is_always_the_same(gm, tmp_path):
    gm(*DUEL, "npc Wolf: Bite Fair")
    entries, state, dice = len(gm.journal), gm.game.state, gm.table._random.getstate()
    first = gm("forecast")
    assert (len(gm.journal), gm.game.state, gm.table._random.getstate()) == (entries, state, dice)
    assert gm("forecast") == first
    assert "±2 · about" in first.text and "From 2,400 fights" in first.text


def test_a_duel_of_one_blow_has_the_chance_and_length_that_icepool_gives(gm):
    gm("pc A: Sword Good, weapon Sword +9", "npc B: Sword Fair, weapon Sword +9")
    gm("wound A Hurt", "wound B Hurt", "wound A Very Hurt", "wound B Very Hurt")
    dice = 4 @ icepool.Die([-1, 0, 1])
    winner = icepool.map(
        lambda a, b: 0 if a == b or max(a, b) < -2 else 1 if a > b else -1, dice - 1, dice - 2
    )
    wins, loses = (float(winner.probability(side)) for side in (1, -1))
    facts = gm.facts("forecast")
    assert (facts["chance"], facts["rounds"]) == pytest.approx((wins / (wins + loses), 1 / (wins + loses)))


def test_the_chance_is_that_of_the_side_named_first(gm):
    gm(*DUEL)
    reply = gm("forecast Orc vs Kara")
    assert reply.facts["chance"] == pytest.approx(1 - 0.88261556) and reply.text.startswith("Orc wins 12% ·")


def test_named_sides_leave_the_others_out_of_a_fight_that_is_on(gm):
    gm(*DUEL, "npc Wolf x2: Bite Great", "fight Kara, Wolves", "engage Kara vs Wolves")
    assert gm.facts("forecast Kara vs Orc")["chance"] == pytest.approx(0.88261556)
    assert "foes who are not in the fight" in gm("forecast").text


def test_a_duel_stays_exact_while_an_effect_runs_out(gm):
    gm(*DUEL, "fight")
    chances = []
    for lasts in ("", " for=2 rounds", " for=1 round"):
        facts = gm.facts(f"effect Orc Rage +2{lasts}", "forecast")
        chances.append(facts["chance"])
        assert facts["error"] == 0
        gm("undo")
    assert chances[0] < chances[1] < chances[2] < 0.88261556


@pytest.mark.parametrize("foes", ["", " x2"])
def test_a_fight_that_nobody_can_win_is_called_a_stalemate(gm, foes, monkeypatch):
    monkeypatch.setattr("fudge_rules.core.forecast.outlook.FIGHTS", 4)
    gm("pc Kara: Sword Fair, armor Plate +20", f"npc Golem{foes}: Fist Fair, armor Stone +20")
    reply = gm("forecast")
    assert reply.facts["chance"] == 0 and "stalemate" in reply.text


def test_it_says_what_it_leaves_out(gm):
    gm(*DUEL, "set Kara: Create Image Good, fudge points 2")
    assert "Left out: spells and powers that no tactic uses (Kara) and Fudge Points" in gm("forecast").text


@pytest.mark.parametrize(
    ("lines", "line", "reason"),
    [
        ((), "forecast", "None of the party is able"),
        ((*DUEL, "wound Orc 7"), "forecast", "No foe is able"),
        ((*DUEL, "wound Orc 7"), "forecast Kara vs Orc", "Orc is out of the fight"),
        (DUEL, "forecast Kara vs Orc, Kara", "Kara is on both sides"),
        ((*DUEL, "npc Rat x70"), "forecast", "up to 60 fighters"),
    ],
)
def test_what_is_no_fight_is_refused(gm, lines, line, reason):
    for each in lines:
        gm(each)
    assert reason in gm.refuses(line)


def test_a_scene_is_forecast_without_being_played(gm):
    own_folder().mkdir(parents=True)
    notes = f"# Ambush\n```fudge\n{DUEL[1]}\nfight\n```\n# Supper\n```fudge\nadvance 1h\n```\n"
    (own_folder() / "notes.md").write_text(notes, encoding="utf-8")
    gm(DUEL[0])
    assert gm.facts("forecast scene amb")["chance"] == pytest.approx(0.88261556)
    assert len(gm.journal) == 1
    assert "starts no fight" in gm.refuses("forecast scene Supper")


def test_friends_and_bystanders_can_be_set_against_each_other(gm):
    gm(DUEL[0], DUEL[1].replace("npc Orc", "pc Bob"), f"{DUEL[1]}, side neutral")
    for line in ("forecast Kara vs Bob", "forecast Kara vs Orc"):
        assert gm.facts(line)["chance"] == pytest.approx(0.88261556)
    assert gm.facts("forecast Orc vs Bob")["chance"] == pytest.approx(0.5)


@pytest.mark.parametrize("dice", ["0,0", "+4,-1"], ids=["open", "waiting for a choice"])
def test_a_contest_in_the_fight_is_played_out_with_each_side_claiming(gm, dice, monkeypatch):
    monkeypatch.setattr("fudge_rules.core.forecast.outlook._MAX_WORK", 5000)
    gm(*DUEL, "spirit Gust: Power Fair, plane physical", "fight Kara, Orc", f"control Kara Gust dice={dice}")
    assert 0 < gm.facts("forecast")["chance"] < 0.9


def test_a_scene_that_rolls_for_its_foes_says_how_many_it_is_about(gm):
    own_folder().mkdir(parents=True)
    (own_folder() / "notes.md").write_text("# Rats\n```fudge\nnpc Rat x1d3: pawn\n```\n", encoding="utf-8")
    reply = gm(DUEL[0], "forecast scene Rats")
    assert reply.text.startswith("If it brings 2 foes, the party wins") and "Rat 2" in reply.facts["falls"]


def test_a_figure_from_a_few_fights_is_given_as_a_range(gm):
    gm(*DUEL, "npc Gob x2: Spear Fair")
    staged = the_fight(gm.game)
    first = next(sharpening(staged))
    low, high = map(int, re.fullmatch(r"Party wins (\d+)–(\d+)%", headline(staged, first)[0]).groups())
    assert low <= first.chance * 100 <= high
