import pytest

from tests.playing import Sitting


@pytest.fixture
def gm(tmp_path):
    with Sitting(tmp_path / "campaign", in_app=True) as gm:
        gm("pc Mira: Willpower Good, Create Image Great, Dodge Fair", "npc Orc: Axe Legendary")
        gm("cast Mira Create Image Fair maintain dice=0", "rule player-dice ask")
        yield gm


def test_each_roll_of_a_player_is_asked_for_by_name_and_nothing_is_written_meanwhile(gm):
    entries = len(gm.journal)
    first = gm.table.run("attack Orc Axe vs Mira Dodge dice=0").question
    second = gm.table.answer(first, "+ 0 0 −").question
    assert second.call.label == "Mira: concentration, Willpower Good −2"
    assert len(gm.journal) == entries
    assert "concentration holds" in gm.table.answer(second, "+1").text


def test_the_apps_own_dice_stay_the_same_while_it_asks(gm):
    question = gm.table.run("roll Orc Axe vs Mira Dodge").question
    assert gm.table.answer(question, "0").facts["rolled"] == 4 + question.thrown[0].result


def test_no_answer_rolls_for_them_and_a_bad_one_asks_again(gm):
    question = gm.table.run("roll Mira Dodge").question
    for bad in ("five", "9", "++"):
        reply = gm.table.answer(question, bad)
        assert not reply.ok and reply.question == question
    assert gm.table.answer(question, "").entry


def test_with_3d6_a_bare_number_is_the_total_of_the_dice(gm):
    gm("rule dice 3d6")
    question = gm.table.run("roll Mira Willpower").question
    assert [gm.table.answer(question, text).facts["rolled"] for text in ("4", "+4", "14")] == [-4, 4, 2]


def test_a_script_has_nobody_to_ask(gm):
    gm.options["in_app"] = False
    gm.reopen()
    assert gm("roll Mira Dodge").entry


def test_a_phone_is_not_told_the_name_of_a_secret_weapon(gm):
    gm("secret set Mira: fault Werewolf, form wolf")
    call = gm.table.run("attack Mira vs Orc").question.call
    assert "Bite" in call.label and call.told == "A roll against Orc"
