"""Open control contests as state."""

from dataclasses import replace

from fudge_rules.core.characters import Character, CharacterLeaving, character
from fudge_rules.core.combat.fights import leave, surrender
from fudge_rules.core.conditions import CONDITIONS, DEAD, Condition
from fudge_rules.core.effects import EffectBegan
from fudge_rules.core.projection import Viewer, projected
from fudge_rules.core.sheets.sheet_items import SHEET_ITEMS, SheetItem
from fudge_rules.core.turn_order import Fight, FighterLeft
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import Number
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Ambiguous, NotAllowed
from fudge_rules.engine.state import Event, State, with_record, without_record
from fudge_rules.engine.text import listed

rules = Rules("control")

MAX_BONUS = 20
CONTEST = "Contest"


@record
class Contest:
    # The spirit.
    id: int
    shaman: int
    # Positive while the shaman holds it.
    bonus: int = 0
    margins: tuple[int, ...] = ()
    # The winner of the last round must claim or press.
    choosing: bool = False
    secret: bool = False

    @property
    def ids(self) -> tuple[int, int]:
        return self.shaman, self.id

    @property
    def holder(self) -> int:
        """Whoever holds the bonus, if one is held."""
        return self.shaman if self.bonus > 0 else self.id

    @property
    def winner(self) -> int:
        """Whoever won the last round, if it was no tie."""
        return self.shaman if self.margins[-1] > 0 else self.id


@rules.slice("contests")
@record
class Contests:
    open: tuple[Contest, ...] = ()


@projected(rules, Contests)
def _known_contests(contests: Contests, viewer: Viewer) -> Contests:
    return Contests(tuple(each for each in contests.open if not each.secret and viewer.sees(*each.ids)))


@rules.event("contest-stood")
@record
class ContestStood(Event):
    contest: Contest

    def evolve(self, state: State) -> State:
        return state.put(Contests(with_record(state[Contests].open, self.contest)))


@rules.event("contest-closed")
@record
class ContestClosed(Event):
    spirit: int

    def evolve(self, state: State) -> State:
        return state.put(Contests(without_record(state[Contests].open, self.spirit)))


def sides(game: Game, contest: Contest) -> tuple[Character, Character]:
    """The shaman and the spirit."""
    return character(game, contest.shaman), character(game, contest.id)


def bonus_held(game: Game, contest: Contest) -> str:
    if not contest.bonus:
        return "no bonus held"
    return f"{character(game, contest.holder)} holds +{abs(contest.bonus)}"


def contest_of(game: Game, who: Character) -> Contest | None:
    return next((contest for contest in game[Contests].open if who.id in contest.ids), None)


def find_contest(game: Game, who: Character | None, *, choosing: bool = False) -> Contest:
    """The named character's contest, or with nobody named the only one that fits."""
    if who:
        contest = contest_of(game, who)
        if contest is None:
            raise NotAllowed(f"{who} is in no contest. Begin one with “control SHAMAN SPIRIT”.")
        return contest
    contests = list(game[Contests].open)
    if not contests:
        raise NotAllowed("No contest is open. Begin one with “control SHAMAN SPIRIT”.")
    contests = [contest for contest in contests if contest.choosing == choosing] or contests
    contests = [contest for contest in contests if not character(game, contest.shaman).away] or contests
    contests = [contest for contest in contests if contest.shaman == game[Fight].turn] or contests
    if len(contests) > 1:
        names = listed((character(game, contest.shaman).name for contest in contests), "or")
        raise Ambiguous(f"Several contests are open. Name one side: {names}.")
    return contests[0]


rules.add(
    CONDITIONS,
    Condition(
        "in a contest",
        "Struggling for control; “control” plays it out, and “force abandon” breaks it off",
        busy="nobody may leave one, so play it out with “control”",
        holds=lambda game, who: contest_of(game, who) is not None,
    ),
)


def break_off(play: Play, who: Character) -> None:
    if contest := contest_of(play, who):
        shaman, spirit = sides(play, contest)
        ends = f"The contest of {shaman} and {spirit} ends with no winner"
        with play.secretly(contest.secret):
            play.say(ends, "muted", kind="end", scene=CONTEST, who=contest.ids)
        play.emit(ContestClosed(contest.id))


@rules.on(CharacterLeaving)
def _when_removed(play: Play, event: CharacterLeaving) -> None:
    break_off(play, character(play, event.who))


@rules.on(FighterLeft)
def _nobody_walks_out(play: Play, event: FighterLeft) -> None:
    if play.command.verb.run in (leave, surrender):
        who = character(play, event.who)
        if contest_of(play, who):
            play.forbid(f"{who} is in a contest, and nobody may leave one.")
            break_off(play, who)


@rules.on(EffectBegan)
def _when_dead(play: Play, event: EffectBegan) -> None:
    if DEAD.matches(event.effect):
        break_off(play, character(play, event.effect.bearer))


def _bonus_of(game: Game, who: Character) -> list[int]:
    contest = contest_of(game, who)
    return [abs(contest.bonus)] if contest and contest.bonus and contest.holder == who.id else []


def _set_bonus(play: Play, who: Character, amount: int) -> None:
    contest = find_contest(play, who)
    bonus = amount if who.id == contest.shaman else -amount
    play.emit(ContestStood(replace(contest, bonus=bonus, secret=contest.secret or play.secret)))


rules.add(
    SHEET_ITEMS,
    SheetItem(
        "contest bonus",
        Number(lowest=0, highest=MAX_BONUS),
        "The bonus that this side holds in a control contest",
        held=_bonus_of,
        put=_set_bonus,
        clear=lambda play, who, _: _set_bonus(play, who, 0),
        portable=False,
    ),
)
