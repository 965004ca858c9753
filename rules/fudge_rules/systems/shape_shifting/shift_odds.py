"""The exact chance that a change of shape finishes."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from fudge_rules.core.characters import Character, character
from fudge_rules.core.checks import CRITICAL, level_summary, one_roll_bonus, standing_level
from fudge_rules.core.fudge_dice import chance_to_reach, dice_of
from fudge_rules.core.levels import FAIR, POOR
from fudge_rules.core.modifiers import total
from fudge_rules.engine.chains import Ending, endings
from fudge_rules.engine.dice import chances
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.odds import CONTEST_ODDS, ContestOdds, Odds
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.systems.shape_shifting.inducing import revert, shift_shape, shift_to_induce, shift_to_play
from fudge_rules.systems.shape_shifting.kitsune import ASPECTS, aspects_of, keeps_aspects
from fudge_rules.systems.shape_shifting.resisting import check_may_resist, resist, resist_modifiers
from fudge_rules.systems.shape_shifting.shifts import (
    TASK_POINTS,
    Shift,
    find_shifter,
    shift_of,
    shift_to,
    totem_bonus,
)
from fudge_rules.systems.shape_shifting.strain import bearable, levels_under_strain
from fudge_rules.systems.shape_shifting.task import check_may_play_out, turn_modifiers
from fudge_rules.systems.shape_shifting.terms import KITSUNE, own_form, skill_of

rules = Rules("shifting")

NEVER = 1e-12


class _Position(NamedTuple):
    points: int
    failures: int = 0
    # A modifier that the next roll uses up.
    head_start: int = 0


@record
class _Task:
    dice: Mapping[int, float]
    # The level less the difficulty, after each number of failures. The last goes on for any more.
    leads: list[int]
    # The failure that ends it: one too many to bear, or for a kitsune the ninth aspect.
    fatal_failure: int | None

    def moves(self, at: _Position) -> Iterator[tuple[_Position | Ending[bool], float]]:
        lead = self.leads[min(at.failures, len(self.leads) - 1)]
        for natural, chance in self.dice.items():
            margin = lead + at.head_start + natural
            if natural <= -CRITICAL:
                yield Ending(False), chance
            elif natural >= CRITICAL:
                for second, its_chance in self.dice.items():
                    yield self._after(at, margin, more=max(lead + second, 0)), chance * its_chance
            else:
                yield self._after(at, margin), chance

    def _after(self, at: _Position, margin: int, more: int = 0) -> _Position | Ending[bool]:
        points = at.points + max(margin, 0) + more
        failures = at.failures + 1 if margin < 0 else at.failures
        if points >= TASK_POINTS:
            return Ending(True)
        if failures == self.fatal_failure:
            return Ending(False)
        # Failures that change nothing more are not counted, which keeps the positions few.
        return _Position(points, min(failures, self.fatal_failure or len(self.leads) - 1))


def _fatal_failure(game: Game, who: Character, shift: Shift) -> int | None:
    if not who.has(KITSUNE):
        return bearable(game, who) + 1
    return len(ASPECTS) - len(aspects_of(game, who)) if keeps_aspects(who, shift) else None


def _chance_to_finish(game: Game, shift: Shift, against: int = POOR, head_start: int = 0) -> float:
    who = character(game, shift.id)
    skill = skill_of(game, who)
    levels = [standing_level(game, who, skill)] if who.has(KITSUNE) else levels_under_strain(game, who, skill)
    edge = total(turn_modifiers(game, who, shift.form)) - one_roll_bonus(game, who, skill) - against
    task = _Task(
        dice=chances(dice_of(game, who)),
        leads=[level + edge for level in levels],
        fatal_failure=_fatal_failure(game, who, shift),
    )
    return endings(_Position(shift.points, head_start=head_start), task.moves).get(True, 0.0)


def _level(game: Game, who: Character, modifier: int) -> int:
    return standing_level(game, who, skill_of(game, who)) + modifier


def _odds(
    game: Game, who: Character, level: int, ends: Mapping[str, float], *, wanted: str, note: str
) -> Odds:
    possible = {end: chance for end, chance in ends.items() if chance > NEVER}
    return Odds(
        level=level_summary(game, skill_of(game, who).level, level),
        chance=ends[wanted],
        stakes={end: chance for end, chance in possible.items() if end != wanted},
        results=possible,
        notes=(note,),
    )


def _of_shift(
    play: Play,
    who: Character | None = None,
    form: str = "",
    bonus: int = 0,
    difficulty: int | None = None,
    auto: bool = False,
) -> Odds:
    """The chance that the change finishes, from wherever it stands."""
    who = who or find_shifter(play)
    if auto:
        check_may_play_out(play)
    if going := shift_of(play, who):
        shift = shift_to_play(play, who, going, form)
        level, induced = _level(play, who, total(turn_modifiers(play, who, shift.form)) + bonus), 1.0
        against = (POOR if difficulty is None else difficulty) - bonus
        finished = _chance_to_finish(play, shift, against, one_roll_bonus(play, who, skill_of(play, who)))
    else:
        shift = shift_to_induce(play, who, form)
        level = _level(play, who, totem_bonus(who, shift.form).amount + bonus)
        induced = chance_to_reach(dice_of(play, who), level, FAIR if difficulty is None else difficulty)
        finished = induced * _chance_to_finish(play, shift)
    ends = {"not induced": 1 - induced, "aborted": induced - finished, "finished": finished}
    return _odds(play, who, level, ends, wanted="finished", note="for the whole change")


def _of_revert(
    play: Play, who: Character, bonus: int = 0, difficulty: int | None = None, auto: bool = False
) -> Odds:
    return _of_shift(play, who, own_form(who), bonus=bonus, difficulty=difficulty, auto=auto)


def _of_resist(
    play: Play, who: Character, form: str, bonus: int = 0, difficulty: int = FAIR, auto: bool = False
) -> Odds:
    check_may_resist(play, who, form)
    if auto:
        check_may_play_out(play)
    level = _level(play, who, total(resist_modifiers(play, who, form)) + bonus)
    resisted = chance_to_reach(dice_of(play, who), level, difficulty)
    changed = (1 - resisted) * _chance_to_finish(play, shift_to(who, form))
    ends = {"changed": changed, "aborted": 1 - resisted - changed, "resisted": resisted}
    return _odds(play, who, level, ends, wanted="resisted", note="to resist")


rules.add(CONTEST_ODDS, ContestOdds(shift_shape, _of_shift))
rules.add(CONTEST_ODDS, ContestOdds(revert, _of_revert))
rules.add(CONTEST_ODDS, ContestOdds(resist, _of_resist))
