"""Campaigns of mixed play, really played, with 50 characters and a subject for every 200 entries."""

import shutil
import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from random import Random
from unittest.mock import patch

from fudge_rules.core.characters import Roster
from fudge_rules.core.sides import NEUTRAL
from fudge_rules.core.story.subjects import Subjects
from fudgetui.library.campaign import CampaignLibrary
from fudgetui.table.table import Table

CAST = (
    "pc Hero x20: Willpower Good, Health Good, Climbing Good, Sword Good, Create Image Great, "
    "weapon Sword +3, Enhance Body Great, talent 4, Shape-shifting Good, PSI Good, "
    "Paralysis Good, Power Bite Good",
    "npc Orc x20: Axe Fair, Dodge Fair, weapon Axe +2, armor Hide +1",
    "spirit Wisp x10: Power Fair, class elemental",
)
AMBUSH = (
    "pc Kara: Sword Great, weapon Sword +3, armor Leather +1",
    "pc Mira: Staff Fair, weapon Staff +1",
    "pc Bob: Axe Good, Strength Good, weapon Axe +3, armor Mail +2",
    "pc Yuki: Knife Good, weapon Knife +1",
    "npc Gob x5: Spear Fair, weapon Spear +1",
    "npc Boss: Axe Good, weapon Axe +2, armor Hide +1",
    "fight",
)
# Six who use all five supplements, against four raiders, three far archers and a sorcerer.
AT_THE_FORD = (
    "pc Tove: Willpower Great, Spear Fair, Totemic Channeling Good, totem Fire, weapon Spear +2",
    "pc Mira: Willpower Good, Cause Wounds Great, Heal Wounds Good, Dodge Good, magic 5",
    "pc Ana: Control Energy Superb, Enhance Body Good, Finesse Great, Staff Fair, weapon Staff +1, talent 4",
    "pc Varg: Strength Good, Axe Good, Shape-shifting Good, fault Werewolf, weapon Axe +3, armor Hide +1",
    "pc Oach: PSI Great, MIND Good, Dodge Good, Pain Lance Great, Paralysis Good",
    "spirit Ember: Power Good, class elemental, power Pyrokinesis",
    *("bargain Tove Ember services=3", "summon Tove Ember", "manifest Ember"),
    *("rule turn-order none", "library starter", "scene Raid at the ford", "fight"),
)
TYPED = "attack Hero 12 Sword +1 vs Orc 3 Axe, Orc 14 Dodge stun"
NOTES = 5000
ENTRIES_FOR_A_SUBJECT = 200
_PROSE = (
    "The road from [[Saltmere]] runs by the ford, where the ferryman keeps a tally of all who cross. " * 4
)


def run(table: Table, line: str) -> None:
    reply = table.run(line)
    assert reply.ok, f"{line}: {reply.text}"


def played(folder: Path, *lines: str) -> Table:
    table = Table.open(folder, create=True, seed=1)
    for line in lines:
        run(table, line)
    return table


def subject_name(number: int) -> str:
    """A made-up word, which is no slip for any other."""
    syllables = ("bar", "dun", "fel", "gim", "hov", "jas", "kry", "lup", "moz", "nep")
    return "".join(syllables[int(digit)] for digit in f"{number:03}").capitalize()


def _story(table: Table, random: Random, hero: str) -> Iterator[str]:
    """Of ten subjects, one is a place, one a thread and eight are people. Five threads stay open."""
    people = [who.name for who in table.game[Roster].characters if NEUTRAL.of(who)]
    made = len(people) + len(table.game[Subjects].all)
    name, threads = subject_name(made), table.game[Subjects].open_threads
    if made * ENTRIES_FOR_A_SUBJECT < len(table.log):
        if made % 10 == 0:
            yield from (f'go to "{name}" in 2h', "back Orc*")
        elif made % 10 == 1:
            yield f'thread "{name}": a reward is offered'
            yield from (f"close {thread}: it is done" for thread in threads[4:])
        else:
            yield from (f"person {name}: keeps the toll bridge", f"owe {hero} 5 silver to {name}")
            yield from [f"settle {hero} to {name}"] * (made % 50 != 2)
    if people and threads:
        person, thread = random.choice(people), random.choice(threads)
        yield random.choice(
            (
                f"note on {person}: has news of {thread}",
                f"note on {thread}: {person} knows more than they say",
                f"force roll {hero} Willpower vs {people[-1]}",
            )
        )


def _evenings(table: Table, random: Random) -> Iterator[str]:
    for scene in count():
        hero, mage = (f"Hero {n}" for n in random.sample(range(1, 21), 2))
        orc, wisp = f"Orc {random.randint(1, 20)}", f"Wisp {random.randint(1, 10)}"
        if scene % 8 == 0:
            yield "session"
        yield from _story(table, random, hero)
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
        lines = _evenings(table, Random(entries))
        for line in CAST if entries and not smaller else ():
            table.run(line)
        while (left := entries - len(table.history.journal)) > 0:
            # The last few leave no fight or contest open, so that every size is measured alike.
            line = next(lines) if left > 2 else "note the road goes on"
            if left == 2 and table.run("fight end").ok:
                continue
            reply = table.run(line)
            assert not reply.crashed, reply.text


def campaigns(sizes: tuple[int, ...], kept: Path, scratch: Path) -> dict[int, Path]:
    """Copies to spoil."""
    smaller = None
    for size in sizes:
        if not (kept / str(size)).exists():
            print(f"Playing a campaign of {size:,} entries…", file=sys.stderr)
            build(scratch / "unfinished", size, smaller)
            kept.mkdir(parents=True, exist_ok=True)
            shutil.move(scratch / "unfinished", kept / str(size))
        # Checkpoints that other code saved are made again now, and not in a start that is timed.
        Table.open(kept / str(size)).close()
        smaller = kept / str(size) if size else None
    return {size: Path(shutil.copytree(kept / str(size), scratch / str(size))) for size in sizes}


def _note(number: int) -> str:
    """Each has prose and a list. One in ten has a creature too, and one in ten a scene."""
    note = f"---\ntags: [marsh]\n---\n# Place {number}\n\n{_PROSE}\n\n"
    note += f"## Rumours {number}\n\n- a ghost\n- a toll\n"
    lines = {0: f"npc Beast{number}: Bite Good, armor Hide +1", 5: f"npc Beast{number - 5} x3\nfight"}
    fence = lines.get(number % 10)
    return f"{note}\n## Danger {number}\n\n{_PROSE}\n\n```fudge\n{fence}\n```\n" if fence else note


def with_a_vault(campaign: Path, scratch: Path) -> Path:
    """A copy of the campaign, with a library of many notes."""
    for number in range(NOTES):
        path = scratch / "vault" / f"Region {number // 100}" / f"Place {number}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(_note(number), encoding="utf-8")
    folder = Path(shutil.copytree(campaign, scratch / "with a vault"))
    CampaignLibrary(folder).set_added([str(scratch / "vault")])
    return folder
