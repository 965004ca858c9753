import pytest


def test_communicate_lists_a_link_with_its_effect(gm):
    gm("psi Oach Communicate vs Good with=Newt dice=+2", "sleep Oach 8h")
    assert gm.pane("spells") == ["Oach Communicate effect Legendary, Newt linked"]
    assert gm.show("Oach")["penalty"] == 0


@pytest.mark.parametrize("line", ["drop Oach Communicate", "end Newt linked", "remove Newt", "remove Oach"])
def test_a_link_ends_from_either_side(gm, line):
    gm("psi Oach Communicate with=Newt dice=0", line)
    assert gm.pane("spells") == []
    assert "linked" not in " ".join(gm.pane("party"))


def test_a_telepathic_link_is_rolled_only_against_a_difficulty(gm):
    assert gm.facts("psi Oach Telepathic Link with=Kara") == {"success": True, "effect": 2}
    facts = gm.facts("psi Oach Telepathic Link vs Superb with=Newt dice=0")
    assert (facts["rolled"], facts["success"]) == (2, False)
    assert len(gm.pane("spells")) == 1


def test_a_body_left_for_the_net_is_hit_at_poor_without_a_roll(gm):
    gm("psi Oach Hamstuur Net")
    assert "already" in gm.refuses("psi Oach Hamstuur Net")
    assert gm.facts("attack Newt Bite vs Oach dice=0")["against"] == -2
    assert "stays in the Hamstuur net" in gm("effect Oach dead").text


def test_enthrall_is_a_pair_of_rolls_for_each_target_at_minus_one_for_each_extra(gm):
    facts = gm.facts("psi Oach Enthrall vs Newt, Rat touch name=Awe dice=+1,0,-1,0")
    assert facts["effects"] == {"Newt": 4, "Rat": None}
    assert gm.pane("spells") == ["Oach Awe effect Legendary, Newt enthralled Enthrall"]


def test_an_emotion_lasts_until_it_is_ended_on_everyone(gm):
    gm("psi Oach Enthrall vs Newt, Rat dice=+1,0,+1,0", "advance 1 week", "end Newt enthralled")
    assert gm.show("Rat")["conditions"] == ["enthralled"]
    gm("end Rat enthralled")
    assert gm.pane("spells") == []
