"""Odds for a group's roll. Its rolls are independent, so any number of them can be counted."""

from dataclasses import replace

from fudge_rules.core.naming import Who, who_of
from fudge_rules.core.rolls.rolls import able_to_roll, unopposed
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.odds import CONTEST_ODDS, ContestOdds, Odds, odds_of
from fudge_rules.engine.play import Play

rules = Rules("dice")


def _odds(play: Play, who: Who, trait: str, **_: object) -> Odds | None:
    command = play.command
    if len(who) == 1 or command.common.keys() & {"dice", "sum", "nudge"}:
        return None
    each_alone = {}
    for each in able_to_roll(play, who, trait):
        alone = replace(command, args={**command.args, "who": who_of(each)})
        each_alone[each] = odds_of(play.before, alone)
    if not all(each_alone.values()):
        return None
    chances = {each: odds.chance or 0.0 for each, odds in each_alone.items() if odds}
    # The chance that exactly so many succeed.
    tally = [1.0]
    for chance in chances.values():
        tally = [
            fail * (1 - chance) + win * chance for fail, win in zip([*tally, 0], [0, *tally], strict=True)
        ]
    best = each_alone[max(chances, key=chances.__getitem__)]
    assert best
    return Odds(
        best.level,
        1 - tally[0],
        stakes={f"{each} succeeds": chance for each, chance in chances.items()},
        results={f"{count} of {len(chances)}": chance for count, chance in enumerate(tally) if chance},
        notes=("the best of them counts",),
    )


rules.add(CONTEST_ODDS, ContestOdds(unopposed, _odds))
