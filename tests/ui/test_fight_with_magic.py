"""One of each supplement's casters against a scene of the starter library, played by keys alone."""

import pytest

from fudge_rules.core.turn_order import Fight
from fudgetui.ui.ordering import initials
from tests.ui.piloting import piloted, playing
from tests.ui.test_fight import SMALL, row_of, rows

CASTERS = (
    "pc Tove: Willpower Great, Spear Fair, Totemic Channeling Good, totem Fire, power Astral Projection, "
    "weapon Spear +2",
    "pc Mira: Willpower Good, Cause Wounds Great, Heal Wounds Good, Dodge Good, magic 5",
    "pc Ana: Control Energy Superb, Enhance Body Good, Finesse Great, Staff Fair, weapon Staff +1, talent 4",
    "pc Varg: Strength Good, Axe Good, Shape-shifting Good, fault Werewolf, weapon Axe +3, armor Hide +1",
    "pc Oach: PSI Great, MIND Good, Dodge Good, Pain Lance Great, Paralysis Good",
    "spirit Ember: Power Good, class elemental, power Pyrokinesis",
    "bargain Tove Ember services=3",
    "summon Tove Ember",
    "manifest Ember",
    "rule turn-order none",
    "library starter",
)
AT_THE_FORD = (*CASTERS, "scene Raid at the ford", "fight")
ORDERS = {
    "plan Tove: channel Resist All Fire": ("f3", "a", "a"),
    "plan Mira: cast Cause Wounds Fair vs Raider 2": ("f3", "b", "f", "h"),
    "plan Ana: weave Big Fireball vs Archer 1": ("f3", "c", "b", "k"),
    "plan Varg: shift wolf": ("f3", "d", "w"),
    "plan Oach: psi Pain Lance vs Archer 2": ("f3", "e", "l", "l"),
}


def said(seat):
    return "\n".join(line.text for step in seat.journal[len(seat.journal)].steps for line in step.wording)


@pytest.mark.parametrize("size", [SMALL, (120, 36)], ids=["80x24", "120x36"])
@piloted
async def test_the_first_round_takes_at_most_forty_keys_and_the_next_takes_one(tmp_path, size):
    async with playing(tmp_path, *CASTERS, size=size) as seat:
        keys = [*"scene R", "tab", "enter", *"fight", "enter"]
        await seat.press(*keys[:7])
        await seat.sees("Raid at the ford")
        await seat.press(*keys[7:])
        for line, order in ORDERS.items():
            await seat.press(*order)
            assert seat.last_line == line
            keys += order
        await seat.press("enter")
        assert len([*keys, "enter"]) <= 40 and seat.table.game[Fight].round == 2
        deeds = ("Resist All Fire", "Cause Wounds", "Big Fireball", "wolf", "Pain Lance", "Hold Still")
        assert all(deed in said(seat) for deed in deeds), said(seat)
        await seat.press("enter")
        assert seat.table.game[Fight].round == 3


@piloted
async def test_at_80_by_24_every_order_is_in_view_and_results_out_of_view_are_counted(tmp_path):
    async with playing(tmp_path, *AT_THE_FORD, size=SMALL) as seat:
        await seat.press("f3", "b")
        assert "g Cause Wounds Good 3 rounds… 76%" in rows(seat, "fight")
        await seat.press("f", "h", *ORDERS["plan Ana: weave Big Fireball vs Archer 1"])
        assert "more" not in seat.text("fight") and "more" not in seat.text("log")
        assert "Archer 1-3 Bow, far → Tove 37%" in rows(seat, "fight")
        await seat.press("enter")
        assert "↑" in seat.text("log").splitlines()[0]


@piloted
async def test_of_those_who_are_down_only_as_many_give_way_as_must(tmp_path):
    fallen = ("wound Tove, Raider* Incapacitated", "npc Wolf x2: Bite Fair", "fight add Wolf*")
    async with playing(tmp_path, *AT_THE_FORD, *fallen, size=SMALL) as seat:
        assert "Incapac" in row_of(seat, "Tove") and "down: Raider 3, 4" in seat.text("party")


@piloted
async def test_a_narrow_pane_tells_first_what_stops_a_fighter_and_last_what_the_boxes_say(tmp_path):
    troubles = ("wound Ana, Sorcerer Hurt", "effect Ana cover", "effect Ana held")
    async with playing(tmp_path, *AT_THE_FORD, *troubles, size=SMALL) as seat:
        assert "−1 held" in row_of(seat, "Ana") and "−1 mana 9/9" in row_of(seat, "Sorcerer")


def test_an_action_is_keyed_by_the_word_that_tells_it_apart():
    assert initials(["Axe", "Shift to wolf", "Shift to man-beast", "Wither"]) == ["a", "w", "m", "i"]
