import pytest

ALARM = 'cast Mira Create Image Fair name=Alarm trigger=Good when="the door opens"'
SPARK = "cast Mira Create Image Fair name=Spark bind=Wand"


def test_a_trigger_is_two_castings_and_then_waits_at_no_upkeep(gm):
    assert gm.facts(f"{ALARM} dice=0,0")["rounds"] == 6
    gm("sleep Mira 8h")
    assert gm.pane("spells") == ["Mira Alarm waiting when the door opens Create Image"]
    assert gm.facts("fire Alarm")["fired"] == 1
    assert gm.pane("spells") == []


@pytest.mark.parametrize(
    ("dice", "told"), [("-1", "Trigger Spell for Alarm fails"), ("0,-3", "Alarm (Create Image) fails")]
)
def test_both_castings_must_succeed(gm, dice, told):
    assert told in gm(f"{ALARM} dice={dice}").text
    assert (gm.pane("spells"), gm.show("Mira")["fatigue"]) == ([], 1)


def test_the_second_casting_is_not_made_after_a_failed_trigger(gm):
    assert "1 roll" in gm.refuses(f"{ALARM} dice=-1,0")


@pytest.mark.parametrize(("dice", "running"), [("+3", ["Mira Charm −1 on Orc"]), ("+4", [])])
def test_a_target_resists_the_result_that_the_spell_was_cast_with(gm, dice, running):
    gm("cast Mira Charm Fair trigger=Fair maintain dice=0,+1")
    assert gm.facts("odds fire Charm vs Orc")["chance"] == pytest.approx(80 / 81)
    assert gm.facts(f"fire Charm vs Orc dice={dice}")["success"] is bool(running)
    assert gm.pane("spells") == running


def test_a_chain_goes_off_link_by_link(gm):
    gm(f"{ALARM} for=1h dice=0,0", "cast Mira Charm Fair name=Snare trigger=Fair then=Alarm dice=0,0")
    assert "then Alarm" in gm.pane("spells")[1]
    assert gm.facts("fire Snare")["fired"] == 2
    assert gm.pane("spells") == ["Mira Alarm 1 h Create Image"]


def test_a_chain_stops_at_a_spent_item(gm):
    gm(f"{SPARK} charges=1 dice=0,0", f"{ALARM} then=Spark dice=0,0", "fire Spark")
    reply = gm("fire Alarm")
    assert reply.facts["fired"] == 1
    assert "stops at Spark" in reply.text


def test_a_waiting_bonus_of_psi_is_not_fired(gm):
    gm("set Kara: Higher Math Good", "psi Kara Higher Math damage dice=0", f"{ALARM} dice=0,0")
    assert [offer for offer in gm.offers("fire ") if offer in ("Alarm", "Higher Math")] == ["Alarm"]
    gm.refuses("fire Higher Math")


def test_bind_spell_is_cast_first_at_the_spell_s_difficulty(gm):
    assert "Bind Spell at Good" in gm.refuses("cast Mira Charm Great bind=Wand")
    assert "Bind Spell for Spark fails" in gm(f"{SPARK} dice=-2").text


@pytest.mark.parametrize(
    ("lines", "hours"),
    [
        ([f"{SPARK} dice=0,0"], 24),
        ([f"{SPARK} for=3h dice=0,0"], 3),
        (["rule binding 2h", f"{SPARK} dice=0,0"], 2),
    ],
)
def test_a_binding_wears_off(gm, lines, hours):
    gm(*lines, f"advance {hours * 3600 - 1}s", "fire Spark", "advance 1s")
    assert gm.pane("spells") == []


def test_a_permanent_binding_does_not(gm):
    gm(f"{SPARK} permanent dice=0,0", "advance 1 year")
    assert gm.pane("spells") == ["Mira Spark bound in Wand Create Image"]


def test_charges_count_down_and_can_be_set_either_way(gm):
    gm(f"{SPARK} charges=1 dice=0,0")
    assert gm.facts("fire Spark")["charges"] == 0
    assert "recharge Spark 1" in gm.refuses("use Mira Wand")
    assert gm.facts("recharge Spark 5", "recharge Spark -2")["charges"] == 3


def test_the_spell_goes_with_its_item(gm):
    gm(f"{SPARK} charges=2 dice=0,0", "give Mira Wand to Kara")
    assert gm.facts("use Kara Wand")["charges"] == 1
    assert "Spark in Wand, 1 charge" in gm("show Kara").text


def test_an_item_fires_those_of_its_spells_that_have_charges(gm):
    gm(f"{SPARK} charges=1 dice=0,0", "cast Mira Charm Fair bind=Wand dice=0,0", "fire Spark")
    assert "Charm goes off" in gm("use Mira Wand").text


@pytest.mark.parametrize("line", ["unset Kara: Wand", "remove Kara"])
def test_the_binding_ends_when_the_item_is_gone(gm, line):
    gm(f"{SPARK} dice=0,0", "give Mira Wand to Kara", line)
    assert gm.pane("spells") == []
