"""Open control contests as state, and their panel."""

from collections.abc import Iterator
from dataclasses import dataclass

from fudge_rules.core.characters import Character, CharacterLeaving, character
from fudge_rules.core.checks import standing_level
from fudge_rules.core.conditions import CONDITIONS, DEAD, Condition
from fudge_rules.core.effects import EffectBegan
from fudge_rules.core.levels import level_name
from fudge_rules.core.traits import Role
from fudge_rules.core.turn_order import Fight
from fudge_rules.core.view import PANELS, TAGS, Move, Panel, Span
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import Ambiguous, NotAllowed
from fudge_rules.engine.state import Event, State, with_record, without_record
from fudge_rules.engine.text import listed, plural, signed
from fudge_rules.engine.wording import Audience
from fudge_rules.engine.words import typable
from fudge_rules.systems.shamans.control_steps import after_press, prize

rules = Rules("control")

MARGINS_SHOWN = 8


@dataclass(frozen=True)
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


@rules.slice("contests")
@dataclass(frozen=True)
class Contests:
    open: tuple[Contest, ...] = ()


@rules.event("contest-stood")
@dataclass(frozen=True)
class ContestStood(Event):
    contest: Contest

    def evolve(self, state: State) -> State:
        return state.put(Contests(with_record(state[Contests].open, self.contest)))


@rules.event("contest-closed")
@dataclass(frozen=True)
class ContestClosed(Event):
    spirit: int

    def evolve(self, state: State) -> State:
        return state.put(Contests(without_record(state[Contests].open, self.spirit)))


def contest_of(game: Game, who: Character, audience: Audience = "gm") -> Contest | None:
    for contest in game[Contests].open:
        sides = (contest.shaman, contest.id)
        if who.id in sides:
            unseen = contest.secret or any(character(game, side).hidden for side in sides)
            return None if audience == "players" and unseen else contest
    return None


def find_contest(game: Game, who: Character | None, *, choosing: bool = False) -> Contest:
    """Theirs; or with nobody named, the only one that the line can mean."""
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
        "Struggling for control; “control”, “claim” and “auto” play it out",
        busy="nobody may leave one, so play it out with “control”",
        holds=lambda game, who, audience: contest_of(game, who, audience) is not None,
    ),
)


def _break_off(play: Play, who: int) -> None:
    if contest := contest_of(play, character(play, who)):
        with play.secretly(contest.secret):
            play.say(
                f"The contest of {character(play, contest.shaman)} and {character(play, contest.id)} ends",
                "muted",
            )
        play.emit(ContestClosed(contest.id))


@rules.on(CharacterLeaving)
def _when_removed(play: Play, event: CharacterLeaving) -> None:
    _break_off(play, event.who)


@rules.on(EffectBegan)
def _when_dead(play: Play, event: EffectBegan) -> None:
    if event.effect.condition and event.effect.name == DEAD.name:
        _break_off(play, event.effect.bearer)


@rules.hook(TAGS)
def _tags(game: Game, who: Character, audience: Audience) -> Iterator[Span]:
    if contest := contest_of(game, who, audience):
        yield Span(
            f"contests {character(game, contest.id if who.id == contest.shaman else contest.shaman)}", "magic"
        )


def _choices(contest: Contest, name: str, winner: Character) -> tuple[Move, ...]:
    margin = contest.margins[-1]
    won = plural(prize(margin), "service") if margin > 0 else f"the body and {plural(prize(margin), 'order')}"
    whose = f"{winner} " * (margin < 0)
    return (
        Move(f"{whose}claims {won}" if whose else f"Claim {won}", f"claim {name}", "c"),
        Move(
            f"{whose + 'presses' if whose else 'Press'} on at +{abs(after_press(contest.bonus, margin))}",
            f"press {name}",
            "p",
        ),
    )


@rules.hook(PANELS)
def _panels(game: Game, audience: Audience) -> Iterator[Panel]:
    for contest in game[Contests].open:
        shaman, spirit = sides = character(game, contest.shaman), character(game, contest.id)
        named = [
            f"{who} ({level_name(game, standing_level(game, who, Role.WILL))})"
            if audience == "gm"
            else who.name
            for who in sides
        ]
        margins = "… " * (len(contest.margins) > MARGINS_SHOWN)
        margins += "  ".join(signed(margin) if margin else "0" for margin in contest.margins[-MARGINS_SHOWN:])
        held = f"{sides[contest.bonus < 0]} holds +{abs(contest.bonus)}" if contest.bonus else "no bonus held"
        name = typable(shaman.name)
        step = None if contest.choosing else Move("Next round of the contest", f"control {name}")
        if contest.choosing:
            choices = _choices(contest, name, sides[contest.margins[-1] < 0])
        else:
            # In a fight Enter is the next turn, so the round needs a key of its own.
            choices = (Move("Play a round", f"control {name}", "c"),) if game[Fight].round else ()
        title = f"{named[0]} against {named[1]} · round {len(contest.margins)}"
        line = Span(
            f"{margins} · {held}", "good" if contest.bonus > 0 else "bad" if contest.bonus else "plain"
        )
        yield Panel(
            title, (line,), choices * (audience == "gm"), step, (shaman.id, spirit.id), contest.secret
        )
