"""Campaigns of mixed play, really played, with 50 characters."""

import shutil
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from random import Random
from unittest.mock import patch

from fudgetui.table.table import Table

CAST = (
    "pc Hero x20: Willpower Good, Health Good, Climbing Good, Sword Good, Create Image Great, "
    "weapon Sword +3, Enhance Body Great, talent 4, Shape-shifting Good, PSI Good, "
    "Paralysis Good, Power Bite Good",
    "npc Orc x20: Axe Fair, Dodge Fair, weapon Axe +2, armor Hide +1",
    "spirit Wisp x10: Power Fair, class elemental",
)


def _evenings(random: Random) -> Iterator[str]:
    for scene in count():
        hero, mage = (f"Hero {n}" for n in random.sample(range(1, 21), 2))
        orc, wisp = f"Orc {random.randint(1, 20)}", f"Wisp {random.randint(1, 10)}"
        if scene % 8 == 0:
            yield "session"
        yield from (
            f"note {hero} and {mage} come to the ford, in scene {scene}",
            *(f"roll {hero} Climbing vs Good", f"roll {mage} Willpower vs {orc}", "undo", "roll 2d6+1"),
            *(f"cast {mage} Create Image Fair maintain", f"weave {mage} Might on {hero}"),
            *(f"effect {hero} Blessed +1 for=1h", f"fight {hero}, {mage}, {orc}"),
            *[f"attack {hero} Sword vs {orc} Axe", "next"] * 3,
            *(f"psi {mage} Paralysis vs {orc}", f"spend {hero} Power Bite 1", "fight end"),
            *(
                f"heal {hero}, {mage}, {orc} 4",
                f"control {hero} {wisp} auto",
                f"service {wisp} light the way",
            ),
            *(f"set {wisp}: plane astral", f"shift {hero} wolf auto", f"set {hero}: form human"),
            *("advance 10m", f"sleep {hero}, {mage} 8h", "advance 1 day"),
        )


def build(folder: Path, entries: int, smaller: Path | None) -> None:
    """It goes on from a copy of a smaller one. Nothing is flushed, which only makes the building quicker."""
    if smaller:
        shutil.copytree(smaller, folder)
    with patch("os.fsync"), Table.open(folder, create=True, seed=entries) as table:
        lines = _evenings(Random(entries))
        for line in CAST if entries and not smaller else ():
            table.run(line)
        while (left := entries - len(table.history.journal)) > 0:
            # The last few leave no fight or contest open, so that every size is measured alike.
            line = next(lines) if left > 2 else "note the road goes on"
            if left == 2 and table.run("fight end").ok:
                continue
            reply = table.run(line)
            assert not reply.crashed, reply.text
