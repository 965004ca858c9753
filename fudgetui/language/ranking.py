"""Which of the readings that could be offered is the likeliest."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise, product

from fudge_rules.core.combat.fighting_skill import usual_traits
from fudge_rules.core.naming import named_by_args
from fudge_rules.core.sentences.skills import owns
from fudge_rules.core.sentences.slots import TRAIT
from fudge_rules.core.sides import group_of, opposed
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.grammar import Arg, Command, leaves
from fudge_rules.engine.kinds import GUESS
from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.words import SMALL_WORDS, Phrase
from fudge_rules.engine.writing import write
from fudgetui.language.doubts import TOO_LITTLE, Fit
from fudgetui.language.gathering import Gathering, Match
from fudgetui.language.habits import is_slash_command, meant_elsewhere

# So much of a reading's cost counts as much as one repair.
COST_PER_REPAIR = 8
GUESS_COST = 20
UNTRAINED_COST = 100
WRONG_WAY = 5


def badness(match: Match) -> float:
    """An offer that makes up a name or keeps words as prose is the last resort."""
    path = match.fit.path
    cost = path.cost + GUESS_COST * len(path.guesses) + UNTRAINED_COST * is_untrained(match)
    cost += 2 * GUESS * has_too_little(match)
    return (
        path.repairs + cost / COST_PER_REPAIR + path.liberties / 10 + WRONG_WAY * is_unlikely_way_round(match)
    )


def is_untrained(match: Match) -> bool:
    return any(each.made_up and each.arg.kind.label == TRAIT.label for each in match.fit.path.taken)


def is_unlikely_way_round(match: Match) -> bool:
    return _is_wrong_way_round(match.fit) or _favours_the_foe(match.command)


def _favours_the_foe(command: Command) -> bool:
    """A modifier after a foe's bare name is likelier the attacker's."""
    return any(foe.their_bonus and not foe.their_trait for foe in command.args.get("foes") or ())


def _is_wrong_way_round(fit: Fit) -> bool:
    """Where a verb takes both, one of the actor's side is likelier to follow `on`, and anyone else `vs`."""
    if not {"on", "vs"} <= fit.form.syntax.keywords:
        return False
    actors = named_by_args({"": fit.path.args.get(fit.form.syntax.actor)})
    return any(
        (group_of(fit.game, actor) == group_of(fit.game, target)) != (keyword == "on")
        for keyword, part in pairwise(leaves(fit.form.verb.parts))
        if keyword in ("on", "vs") and isinstance(part, Arg)
        for actor, target in product(actors, named_by_args({"": fit.path.args.get(part.name)}))
    )


def dearer(match: Match, repairs: int) -> Match:
    path = match.fit.path
    return match._replace(fit=match.fit._replace(path=path._replace(repairs=path.repairs + repairs)))


def is_a_long_shot(match: Match) -> bool:
    path = match.fit.path
    hides_a_measure = match.doubt and any(
        match.fit.words_of(each).text[:1].isdigit() for each in path.guesses
    )
    return bool(hides_a_measure) or has_too_little(match) or any(each.made_up for each in path.taken)


def names_a_sentence(match: Match) -> bool:
    """Nobody means a trait called “will go for”, or a form called “the change”."""
    fit = match.fit
    new = (fit.words_of(each) for each in fit.path.taken if each.made_up and not fit.words_of(each).quoted)
    has_part = fit.form.verb.area in ("fight", "dice", "shifting")
    return has_part and any(len(words) > 2 or (words[1:] and words.holds(SMALL_WORDS)) for words in new)


def has_too_little(match: Match) -> bool:
    return match.doubt is not None and match.doubt.code == TOO_LITTLE


def sooner_meant(gathering: Gathering, match: Match) -> Iterator[Match]:
    """What the state of the fight makes likelier than the likeliest reading."""
    if line := _in_its_place(match, gathering.phrase):
        with suppress(Refusal):
            command = gathering.read_line(line)
            yield match._replace(command=command.with_common(**match.command.common))


def _in_its_place(match: Match, typed: Phrase) -> str:
    game, verb, args = match.fit.game, match.command.verb.name, match.command.args
    if (is_slash_command(typed) or verb not in typed.words) and (other := meant_elsewhere(match.fit)):
        return other
    if verb == "roll" and "trait" in args and not owns("roll", game, args["who"], args["trait"]):
        # `Pip rolls Psi Squeak` is likelier to use it.
        phrase, path = match.fit.phrase, match.fit.path
        cuts = (own for own in path.own if own.role == "verb" and not path.verb_first)
        return next((f"{phrase[: own.start].typed} {phrase[own.end :].typed}" for own in cuts), "")
    if not game[Fight].round:
        is_aimless = args.get("attackers") and not (args.get("foes") or args.get("enemies"))
        return "fight" if verb == "attack" and is_aimless and "dice" not in match.command.common else ""
    # `Tam buries his axe in the orc` is a blow, and no contest of skill.
    if verb == "roll" and args.get("opponents") and not any(own.role == "verb" for own in match.fit.path.own):
        pairs = product(args["who"], args["opponents"])
        if all(opposed(game, who, foe) and args["trait"] in usual_traits(game, who) for who, foe in pairs):
            return write(game, Command(match.command.verb, args, {})).replace("roll", "attack", 1)
    return ""
