"""What each supplement offers a fighter, and the estimates by which `best` chooses."""

import pytest

from fudge_rules.core.characters import Roster
from fudge_rules.core.combat.actions import ACTIONS
from fudge_rules.core.combat.wounds import WoundTaken
from fudge_rules.engine.chance import PickedDice, every_way, middling
from fudge_rules.engine.commands import restore_command, store_command
from fudge_rules.engine.play import decide


@pytest.fixture
def gm(gm):
    gm(
        "pc Ana: Control Energy Superb, Control Body Great, Diminish Body Superb, Enhance Body Great, "
        "Finesse Good, talent 3",
        "pc Mira: Heal Wounds Great, Cause Wounds Great, Create Image Good, Dispel Magic Good",
        "pc Oach: PSI Great, Pain Lance Good, Paralysis Good, Psi Squeak Fair, "
        "Blending Fair, Higher Math Fair",
        "pc Tove: totem Fire, Totemic Channeling Good, Banish Spirit Good",
        "pc Varg: fault Werewolf",
        "npc Orc: Dodge Fair, Willpower Good, armor Mail +2",
        "spirit Ember: Power Good",
        "bargain Tove Ember services=1",
        "spirit Imp: Power Fair, plane physical",
    )
    return gm


def named(gm, name):
    return gm.game[Roster].by_name[name.lower()]


def actions(gm, name):
    offered = (action for of in gm.game.offered(ACTIONS) for action in of(gm.game, named(gm, name)))
    return {action.name: action for action in offered}


@pytest.mark.parametrize(
    ("who", "some"),
    [
        ("Ana", {"Big Fireball": "enemy", "Hold Still": "enemy", "Might": "friend", "Heal Hurt": "friend"}),
        ("Ana", {"Quick Mending": "friend", "Leaping Flame": "nobody"}),
        ("Mira", {"Heal Wounds Good": "friend", "Cause Wounds Great": "enemy", "Create Image": "nobody"}),
        ("Oach", {"Pain Lance": "enemy", "Blending": "nobody"}),
        ("Tove", {"Flame bolt": "nobody", "Summon Ember": "nobody", "Banish Imp": "nobody"}),
        ("Varg", {"Shift to wolf": "nobody", "Shift to man-beast": "nobody"}),
        ("Imp", {"Possess": "enemy", "Manifest": "nobody"}),
    ],
)
def test_each_action_is_a_command_that_can_be_stored_and_played(gm, who, some):
    offered = actions(gm, who)
    assert some.items() <= {name: action.aim for name, action in offered.items()}.items()
    for action in offered.values():
        command = action.command() if action.aim == "nobody" else action.command(named(gm, "Orc"))
        restored = restore_command(gm.game, store_command(gm.game, command))
        assert decide(gm.game, restored, PickedDice(middling)).wording, action.name


def test_a_spell_is_offered_only_with_the_skill_the_mana_and_the_gift(gm):
    assert not {"Madness", "Huge Fireball"} & set(actions(gm, "Ana"))
    gm("set Ana: mana 3")
    assert "Big Fireball" not in actions(gm, "Ana") and "Might" in actions(gm, "Ana")


@pytest.mark.parametrize(
    ("who", "name"),
    [
        ("Ana", "Big Fireball"),
        ("Ana", "Unseen Sword"),
        ("Mira", "Cause Wounds Great"),
        ("Oach", "Pain Lance"),
    ],
)
@pytest.mark.parametrize("state", ["wound Ana, Mira, Oach Hurt", "effect Orc asleep"])
def test_the_likely_wound_is_the_mean_over_every_fall_of_the_dice(gm, who, name, state):
    gm(state)
    action, orc = actions(gm, who)[name], named(gm, "Orc")

    def wound(pick):
        events = decide(gm.game, action.command(orc), PickedDice(pick)).events
        return sum(event.wound.dealt for event in events if isinstance(event, WoundTaken))

    assert action.threat(orc).wound == pytest.approx(sum(dealt * p for dealt, p in every_way(wound)))


@pytest.mark.parametrize(
    ("who", "name", "line", "stake"),
    [
        ("Ana", "Hold Still", "weave Ana Hold Still vs Orc", "held"),
        ("Oach", "Paralysis", "psi Oach Paralysis vs Orc", "paralysed"),
    ],
)
def test_disabling_counts_as_very_hurt_until_it_is_done(gm, who, name, line, stake):
    chance = gm.table.preview(line).stakes[f"Orc {stake}"]
    threat = actions(gm, who)[name].threat(named(gm, "Orc"))
    assert (threat.chance, threat.wound) == pytest.approx((chance, 3 * chance))
    gm(f"{line} dice=+4,-2")
    assert actions(gm, who)[name].threat(named(gm, "Orc")).wound == 0


def test_a_fireball_is_dodged_and_will_does_not_stop_it(gm):
    gm("npc Monk: Willpower Legendary, Dodge Fair")
    assert "misses Monk" in gm("weave Ana Big Fireball vs Monk dice=0,0,+1").text
    gm("set Ana: mana 9", "rule thrown-aim Good")
    assert gm.facts("weave Ana Big Fireball vs Monk dice=0,0,-2")["damage"] == 8


def test_a_spell_of_your_own_can_be_thrown_and_have_a_kind(gm):
    gm("spell Ice Lance: Control Energy power=Good damage kind=cold thrown", "set Orc: gift Immune to Cold")
    assert "cold does them no harm" in gm("weave Ana Ice Lance vs Orc dice=0,+1,0").text
    assert "Add “damage”" in gm.refuses("weave Ana Control Energy kind=fire")


@pytest.mark.parametrize("ward", ["set Orc: gift Fire Immunity", "set Orc: gift Scales"])
def test_immunity_stops_only_its_own_kind(gm, ward):
    gm(ward, "outcomes Scales: immune to fire")
    assert actions(gm, "Ana")["Big Fireball"].threat(named(gm, "Orc")).wound == 0
    assert gm.facts("weave Ana Big Fireball on Orc dice=0")["wound"] is None
    assert gm.facts("cast Mira Create Image Fair on Orc does=deals 5 fire dice=0")["damage"] == 0
    assert gm.facts("cast Mira Create Image Fair on Orc does=deals 5 acid dice=0")["wound"] == "hurt"
    assert "not an outcome" in gm.refuses("outcomes Scales: immune to xyzzy")


@pytest.mark.parametrize(
    ("strength", "said"), [("Great", "cancels the boost: Varg’s Strength stays Great"), ("Good", "to Great")]
)
def test_the_cap_on_a_boost_is_told_before_and_after(gm, strength, said):
    gm(f"set Varg: Strength {strength}")
    assert said in gm.table.preview("weave Ana Might on Varg").notes[0]
    assert said in gm("weave Ana Might on Varg dice=0").text
    assert "cap" not in gm("weave Ana Might on Mira dice=0").text


def test_a_healer_uses_their_best_way(gm):
    gm("wound Varg Very Hurt", "set Mira: Herbs Fair", "set Ana: First Aid Poor")
    assert "Heal Wounds Great" in gm("heal Varg by Mira dice=-2").text
    assert "no skill, spell or power that heals" in gm.refuses("heal Varg by Oach")
    gm("heal Varg by Ana dice=0")
    assert (gm.show("Varg")["wounds"]["very_hurt"], gm.show("Ana")["mana"]) == (0, 6)


def test_a_wolf_has_paws_for_every_hand_skill(gm):
    gm("set Varg: form wolf")
    assert gm.facts("roll Varg Pick Pockets dice=0")["rolled"] == -4
    assert gm.facts("roll Varg Swimming dice=0")["rolled"] == 0


@pytest.mark.parametrize(
    "line",
    [
        "psi Oach Blending",
        "attack Oach vs Orc",
        "spend Oach Power Bite",
        "weave Oach Gust",
        "shift Oach wolf",
    ],
)
def test_one_in_the_net_cannot_act_outside_it(gm, line):
    gm("set Oach: Power Bite Fair, Enhance Energy Good, talent 1, fault Werewolf", "psi Oach Hamstuur Net")
    assert "meditating" in gm.refuses(line)


def test_minds_in_the_net_can_link(gm):
    gm("set Mira: PSI Fair", "psi Oach Hamstuur Net")
    gm.refuses("psi Oach Telepathic Link with=Mira")
    assert gm.facts("psi Mira Hamstuur Net", "psi Oach Telepathic Link with=Mira")["success"]


def test_the_pane_shows_the_present_size_of_a_penalty_that_eases(gm):
    gm("psi Oach Paralysis vs Orc dice=0,0,0")
    assert "paralysed −2" in gm.pane("party")[-1]
    gm("advance 1 round")
    assert "paralysed −1" in gm.pane("party")[-1]
