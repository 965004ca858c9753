"""`roll`: unopposed, opposed, group and situational rolls."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from fudge_rules.core.characters import Character, character, players_text
from fudge_rules.core.checks import Rolled, check_rollable, explain, report_roll, roll, roll_situation
from fudge_rules.core.conditions import check_able, check_here, end_rest, fallen, living
from fudge_rules.core.fudge_dice import NPC_DICE, chance_to_reach, table_dice
from fudge_rules.core.levels import FAIR, LADDER, LEVEL, level_name, result_name
from fudge_rules.core.modifiers import Modifier
from fudge_rules.core.naming import WHO, Who
from fudge_rules.core.rolls.labels import LABEL, labelled
from fudge_rules.core.trait_naming import TraitOf
from fudge_rules.core.view import ROW_KEYS, TOPICS, Move, Row, Topic
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Maybe, flag, option
from fudge_rules.engine.kinds import MODIFIER
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.odds import percent
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.rulebook import Hook
from fudge_rules.engine.text import signed
from fudge_rules.engine.wording import Tone
from fudge_rules.engine.words import typable

rules = Rules("dice")

# A circumstance of the roll that some forms care about.
HANDS = flag("hands", "The task needs hands")
BONUS = Maybe(Arg("bonus", MODIFIER))
AGAINST = Maybe("vs", Arg("difficulty", LEVEL))


# Each gives the levels that a roll of some trait must also beat, to win against this character.
CONCEALMENT: Hook[Callable[[Game, Character, str], Iterable[Modifier]]] = Hook()


def by_gm(amount: int) -> list[Modifier]:
    return [Modifier("situation", amount)]


def able_to_roll(play: Play, who: Who, trait: str) -> list[Character]:
    """A group rolls without those who cannot, unless nobody can."""
    able = [each for each in who if play.force or not fallen(play, each)] or list(who)
    rolling = {each.id for each in able}
    for each in who:
        if each.id not in rolling:
            play.say(f"{each} cannot roll", "muted", players="")
    for each in able:
        check_able(play, each)
        check_rollable(play, each, trait)
        end_rest(play, each)
    return able


def by_margin(margin: int) -> str:
    return f"{'succeeds' if margin > 0 else 'fails'} by {abs(margin)}" if margin else "just succeeds"


def _verdict(rolled: Rolled) -> str:
    verdict = by_margin(rolled.margin)
    critical = rolled.critical(rolled.success)
    return f"{verdict} (critical {critical})" if critical else verdict


def _tags(hands: bool) -> list[str]:
    return [HANDS.word] if hands else []


@rules.verb(
    "roll",
    Arg("who", WHO),
    Arg("trait", TraitOf("who")),
    LABEL,
    BONUS,
    AGAINST,
    options=[HANDS],
    aliases=["r"],
    examples=["roll Mira Climbing", "roll party Perception -1 vs Good", "roll Mira Climbing: the wall"],
)
def unopposed(
    play: Play,
    who: Who,
    trait: str,
    bonus: int = 0,
    difficulty: int = FAIR,
    hands: bool = False,
    label: str = "",
) -> None:
    """Roll a trait against a difficulty, Fair unless given. A tie succeeds.

    A trait that is not on the sheet is Fair if it is an attribute and Poor if it is a skill.
    """
    rolls = []
    for each in able_to_roll(play, who, trait):
        rolled = roll(play, each, trait, "roll", against=difficulty, extra=by_gm(bonus), tags=_tags(hands))
        verdict = f"{result_name(play, rolled.result)}: {_verdict(rolled)}"
        tone: Tone = "good" if rolled.success else "bad"
        play.say(
            f"{each} rolls {labelled(rolled.trait, label)}, {verdict}",
            tone,
            players=players_text(each, f"{each} rolls {verdict}"),
        )
        explain(play, rolled)
        rolls.append(rolled)
    best = max(rolls, key=lambda rolled: rolled.result)
    report_roll(play, best, best.success)
    if len(who) > 1:
        _tally(play, rolls)


def _count(rolls: list[Rolled]) -> str:
    passed = sum(rolled.success for rolled in rolls)
    return f"{passed} of {len(rolls)} {'succeeds' if passed == 1 else 'succeed'}"


def _tally(play: Play, rolls: list[Rolled]) -> None:
    passed = [rolled.throw.who for rolled in rolls if rolled.success]
    play.report(results={rolled.throw.who: rolled.result for rolled in rolls}, succeeded=passed)
    if len(rolls) > 1:
        seen = [rolled for rolled in rolls if not character(play, rolled.who).hidden]
        counted = tuple(rolled.who for rolled in seen)
        play.say(_count(rolls), "muted", players=_count(seen) if len(seen) > 1 else "", who=counted)
        play.notes.append("the best of them counts")
        play.stakes += (f"{name} succeeds" for name in passed)


@rules.verb(
    "roll",
    Arg("who", WHO),
    Arg("trait", TraitOf("who")),
    LABEL,
    BONUS,
    "vs",
    Arg("opponents", WHO),
    Maybe(Arg("their_trait", TraitOf("opponents"))),
    Maybe(Arg("their_bonus", MODIFIER)),
    options=[option("min", LEVEL, "A result below this wins nothing", "minimum"), HANDS],
    examples=["roll Mira Stealth vs Orc Perception", "roll Mira Willpower +1 vs Orc min=Good"],
)
def opposed(
    play: Play,
    who: Who,
    trait: str,
    opponents: Who,
    bonus: int = 0,
    their_trait: str = "",
    their_bonus: int = 0,
    minimum: int | None = None,
    hands: bool = False,
    label: str = "",
) -> None:
    """An opposed roll: one roll each, with the same trait unless another is given. A tie changes nothing.

    With several on a side, each is compared with the best of the other side.
    """
    if both := [each for each in who if each in opponents.members]:
        raise NotAllowed(f"{both[0]} is on both sides. Name them on one.")
    actors = able_to_roll(play, who, trait)
    opposing = living(play, opponents)
    for each in opposing:
        check_here(play, each)
        check_rollable(play, each, their_trait or trait)
    ours = [
        roll(play, each, trait, "roll", extra=by_gm(bonus), tags=_tags(hands), facing=opposing)
        for each in actors
    ]
    theirs = [
        roll(play, each, their_trait or trait, "roll", extra=by_gm(their_bonus), facing=actors)
        for each in opposing
    ]
    thrown = (*ours, *theirs)
    ours, theirs = _concealed(play, ours, theirs[0].trait), _concealed(play, theirs, ours[0].trait)
    best, rival = (max(side, key=lambda rolled: rolled.result) for side in (ours, theirs))
    for mine, other in [(best, r) for r in theirs] if len(ours) == 1 else [(r, rival) for r in ours]:
        _compare(play, mine, other, minimum, label)
    explain(play, *thrown)
    for rolled, counted in zip(thrown, (*ours, *theirs), strict=True):
        if counted is not rolled:
            raised = (
                f"{counted.modifiers[-1].name} makes {rolled.throw.who}’s {result_name(play, counted.result)}"
            )
            play.say(raised, "detail", players="")
    winner = _winner(best, rival, minimum)
    report_roll(play, best, winner is best, rival.result)
    play.report(winner=winner and winner.throw.who)
    if winner is not best:
        play.stakes.append(f"{rival.throw.who} wins" if winner else "no winner")
    if len(ours) + len(theirs) > 2:
        play.report(results={rolled.throw.who: rolled.result for rolled in (*ours, *theirs)})


def _concealed(game: Game, rolls: list[Rolled], against: str) -> list[Rolled]:
    """The rolls, each raised to whatever else the other side must beat."""

    def raised(rolled: Rolled) -> Rolled:
        who = character(game, rolled.who)
        floors = (floor for conceal in game.added(CONCEALMENT) for floor in conceal(game, who, against))
        floor = max(floors, key=lambda floor: floor.amount, default=None)
        if floor is None or floor.amount <= rolled.result:
            return rolled
        return replace(
            rolled, modifiers=(*rolled.modifiers, replace(floor, amount=floor.amount - rolled.result))
        )

    return list(map(raised, rolls))


def _winner(one: Rolled, other: Rolled, minimum: int | None) -> Rolled | None:
    higher = one if one.result > other.result else other
    return None if one.result == other.result or (minimum is not None and higher.result < minimum) else higher


def _compare(play: Play, mine: Rolled, other: Rolled, minimum: int | None, label: str) -> None:
    winner = _winner(mine, other, minimum)
    if winner:
        loser = other if winner is mine else mine
        beats = f"{winner.throw.who} beats {loser.throw.who} by {winner.result - loser.result}"
        play.say(labelled(beats, label), "good" if winner is mine else "bad")
    elif minimum is None or mine.result == other.result:
        play.say(labelled(f"{mine.throw.who} and {other.throw.who} tie", label))
    else:
        neither = f"Neither {mine.throw.who} nor {other.throw.who} reaches {level_name(play, minimum)}"
        play.say(labelled(neither, label))


@rules.verb(
    "roll",
    Maybe(Arg("level", LEVEL)),
    LABEL,
    BONUS,
    AGAINST,
    examples=["roll", "roll Good vs Great"],
)
def situational(
    play: Play, level: int = FAIR, bonus: int = 0, difficulty: int | None = None, label: str = ""
) -> None:
    """Roll for the situation, or for anyone not worth a sheet."""
    rolled = roll_situation(play, "Situation", level, against=difficulty, extra=[Modifier("modifier", bonus)])
    verdict = "" if difficulty is None else f": {_verdict(rolled)}"
    play.say(f"{labelled('The dice', label)} give {result_name(play, rolled.result)}{verdict}")
    explain(play, rolled)
    report_roll(play, rolled, rolled.success)


@rules.hook(ROW_KEYS)
def _keys(game: Game, row: Row) -> Iterator[Move]:
    if not row.effect:
        yield Move("Roll", f"roll {typable(character(game, row.who).name)} ", "r")


def _ladder(game: Game) -> Iterator[str]:
    yield f"A roll is trait + modifiers + {table_dice(game)}. The chance to reach Fair from each level:"
    for level in reversed(LADDER):
        reach = chance_to_reach(table_dice(game), level, FAIR)
        yield f"{signed(level):>3}  {level_name(game, level):<12} {percent(reach):>4}"
    yield "A natural +4 or −4, or beyond, is a critical. It changes nothing unless a rule says so."
    if table_dice(game).paired:
        yield "4d6: take the least plus die and the least minus die. The smaller counts, and a match is 0."
    if game.rule(NPC_DICE) != NPC_DICE.default:
        yield f"The dice of all who are not in the party: {game.rule(NPC_DICE)}."


rules.add(TOPICS, Topic("ladder", "The levels, and the chance at each", _ladder))
