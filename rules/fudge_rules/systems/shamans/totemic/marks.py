"""The totem's mark, which a failed channeling leaves."""

from collections.abc import Iterator

from fudge_rules.core.characters import SECRET_TOTEM, Character, Roster, Stat, character
from fudge_rules.core.combat.damage import stun
from fudge_rules.core.conditions import CONDITIONS, Condition
from fudge_rules.core.durations import HOUR, Duration
from fudge_rules.core.effects import EffectEnded, time_left
from fudge_rules.core.naming import NAME
from fudge_rules.core.view import PANELS, Move, Panel, Span
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg
from fudge_rules.engine.kinds import one_of
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.wording import Audience
from fudge_rules.engine.words import typable

rules = Rules("shamans")

MARKED = rules.add(CONDITIONS, Condition("marked", "Shows some feature of the totem"))
IN_QUESTION = Stat("mark-in-question", 0)


def mark_and_stun(play: Play, who: Character) -> None:
    marks = MARKED.effects(play, who)
    play.stakes.append("marked")
    stun(play, who, 1)
    if any(not time_left(play, each) for each in marks):
        play.say(f"{who} is stunned for a round", "bad")
        return
    play.say(f"{who} is marked by the totem for an hour, and stunned for a round", "bad")
    MARKED.end(play, who)
    MARKED.begin(play, who, Duration(HOUR))
    if marks:
        IN_QUESTION.set(play, who, 1)
        play.alert(f"{who} failed while marked. Say “mark {who} permanent”, or “mark {who} fades”")


@rules.verb(
    "mark",
    Arg("who", NAME),
    Arg("fate", one_of("permanent|fades", "permanent", "fades")),
    examples=["mark Ayla permanent"],
)
def mark(play: Play, who: Character, fate: str) -> None:
    """Decide whether the totem's mark stays for good, after a second failure while marked."""
    play.secret |= bool(SECRET_TOTEM.of(who)) or any(each.secret for each in MARKED.effects(play, who))
    if fate == "permanent":
        play.say(f"{who} bears the totem’s mark for good", "bad")
        MARKED.end(play, who)
        MARKED.begin(play, who)
    elif IN_QUESTION.of(who):
        play.say(f"{who}’s mark will fade")
    else:
        raise NotAllowed(f"{who}’s mark is not in question. To take one off, say “end {who} marked”.")
    IN_QUESTION.set(play, who, 0)


@rules.on(EffectEnded)
def _the_question_goes_with_the_mark(play: Play, event: EffectEnded) -> None:
    if MARKED.matches(event.effect):
        IN_QUESTION.set(play, character(play, event.effect.bearer), 0)


@rules.hook(PANELS)
def _questions(game: Game, audience: Audience) -> Iterator[Panel]:
    for who in filter(IN_QUESTION.of, game[Roster].characters):
        name = typable(who.name)
        yield Panel(
            f"Does {who} keep the totem’s mark?",
            lines=(Span("A second failure while marked.", "warn"),),
            choices=(
                Move("It is permanent", f"mark {name} permanent"),
                Move("It fades", f"mark {name} fades"),
            ),
            who=(who.id,),
            secret=True,
        )
