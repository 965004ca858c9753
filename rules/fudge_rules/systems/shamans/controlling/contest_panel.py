"""How an open control contest shows: its panel, its tags, its line on the sheet and its turn in a round."""

from collections.abc import Iterator

from fudge_rules.core.characters import Character, character
from fudge_rules.core.checks import standing_level
from fudge_rules.core.conditions import fallen
from fudge_rules.core.levels import level_name
from fudge_rules.core.traits import Role
from fudge_rules.core.turn_order import TASKS, Fight, Task
from fudge_rules.core.view import DETAILS, PANELS, TAGS, Detail, Move, Panel, Span
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.text import plural, signed
from fudge_rules.engine.wording import Audience
from fudge_rules.engine.words import typable
from fudge_rules.systems.shamans.controlling.contests import Contest, Contests, bonus_held, contest_of, sides
from fudge_rules.systems.shamans.controlling.control import play_turn
from fudge_rules.systems.shamans.controlling.control_steps import after_press, prize

rules = Rules("control")

MARGINS_SHOWN = 8


def _opponent(game: Game, contest: Contest, who: Character) -> Character:
    return character(game, contest.id if who.id == contest.shaman else contest.shaman)


@rules.hook(TAGS)
def _tags(game: Game, who: Character, audience: Audience) -> Iterator[Span]:
    if contest := contest_of(game, who):
        yield Span(f"contests {_opponent(game, contest, who)}", "magic")


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    if contest := contest_of(game, who):
        text = f"against {_opponent(game, contest, who)}, {_standing(game, contest).text}"
        if contest.choosing:
            text += f"; {character(game, contest.winner)} must claim or press"
        yield Detail("Contest", text, {"bonus": contest.bonus})


def _standing(game: Game, contest: Contest) -> Span:
    margins = "  ".join(signed(margin) if margin else "0" for margin in contest.margins[-MARGINS_SHOWN:])
    if len(contest.margins) > MARGINS_SHOWN:
        margins = f"… {margins}"
    text = f"{margins} · {bonus_held(game, contest)}"
    if not contest.bonus:
        return Span(text)
    return Span(text, "good" if contest.bonus > 0 else "bad")


def _title(game: Game, contest: Contest, audience: Audience) -> str:
    shaman, spirit = (
        f"{who} ({level_name(game, standing_level(game, who, Role.WILL))})" if audience == "gm" else who.name
        for who in sides(game, contest)
    )
    return f"{shaman} against {spirit} · round {len(contest.margins)}"


def _choices(game: Game, contest: Contest) -> tuple[Move, ...]:
    shaman, spirit = sides(game, contest)
    name, margin = typable(shaman.name), contest.margins[-1]
    if not contest.choosing:
        # In a fight Enter is the next turn, so the round needs a key of its own.
        return (Move("Play a round", f"control {name}", key="c"),) if game[Fight].round else ()
    pressed = abs(after_press(contest.bonus, margin))
    if margin > 0:
        claim, press = f"Claim {plural(prize(margin), 'service')}", f"Press on at +{pressed}"
    else:
        claim = f"{spirit} claims the body and {plural(prize(margin), 'order')}"
        press = f"{spirit} presses on at +{pressed}"
    return Move(claim, f"claim {name}", key="c"), Move(press, f"press {name}", key="p")


@rules.hook(TASKS)
def _task(game: Game, who: Character) -> Task | None:
    contest = contest_of(game, who)
    if contest is None or contest.shaman != who.id or fallen(game, who) or character(game, contest.id).away:
        return None
    return Task(f"contests {character(game, contest.id)}", lambda play: play_turn(play, who))


@rules.hook(PANELS)
def _panels(game: Game, audience: Audience) -> Iterator[Panel]:
    for contest in game[Contests].open:
        next_round = Move(
            "Next round of the contest", f"control {typable(character(game, contest.shaman).name)}"
        )
        yield Panel(
            _title(game, contest, audience),
            lines=(_standing(game, contest),),
            choices=_choices(game, contest),
            step=None if contest.choosing else next_round,
            who=(contest.shaman, contest.id),
        )
