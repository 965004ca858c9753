"""A step that is answered from memory does just what playing it again would."""

from random import Random

import pytest

from fudge_rules.core.forecast.outlook import _allow_best, _standing, with_unused_powers
from fudge_rules.core.forecast.rehearsal import Rehearsal
from fudge_rules.core.forecast.remembering import Memory, Tree
from fudge_rules.engine.chance import at_random
from tools.bench.campaigns import AT_THE_FORD

# Only the first wound turns a werewolf, so the same blow does different things as the wounds mount.
WEREWOLF = (
    "pc Varg: Axe Fair, Willpower Legendary, fault Werewolf, armor Hide +2",
    "npc Rat x2: Bite Good",
    "fight",
)
CASTERS = (
    "pc Mira: Willpower Good, Cause Wounds Great, Dodge Good, magic 5",
    "pc Oach: PSI Great, MIND Good, Dodge Good, Pain Lance Great, Paralysis Good",
    "library starter",
    "npc Sorcerer",
    "npc Raider",
    "fight",
)


def after(board, at, change):
    at = at.clone()
    if change:
        board.apply(change, at)
    return at.differences(), (change and change.acted) or 0, (change and change.begun) or 0


@pytest.mark.parametrize(
    ("lines", "fights"),
    [(WEREWOLF, 30), (CASTERS, 40), (AT_THE_FORD, 12)],
    ids=["werewolf", "casters", "ford"],
)
def test_a_remembered_step_makes_the_same_change(gm, monkeypatch, lines, fights):
    recall, checked = Memory.recall, []

    def recall_and_play_again(memory, tree, at, pick):
        work, drawn = memory.work, []
        found = recall(memory, tree, at, lambda spread: drawn.append(pick(spread)) or drawn[-1])
        if memory.work == work and found[1]:
            fresh = Tree(tree.step, tree.ignored_view, tree.numbering)
            played = recall(memory, fresh, at, lambda spread: drawn.pop(0))
            assert after(board, at, found[1]) == after(board, at, played[1]), tree.step
            assert not drawn
            checked.append(tree)
        return found

    monkeypatch.setattr(Memory, "recall", recall_and_play_again)
    gm(*lines)
    rehearsal, pick = Rehearsal(gm.game, lambda: None), at_random(Random(1).random)
    board = rehearsal.board
    at_their_best = tuple(who.id for who in with_unused_powers(gm.game))
    starts = board.start, rehearsal.after(board.start, _allow_best, at_their_best)
    for fight in range(fights):
        at = starts[fight % 2].clone()
        while len(_standing(at)) == 2 and at["round"] < 15:
            rehearsal.play_round(at, pick)
    assert len(checked) > 5 * fights
