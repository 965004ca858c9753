"""Whole lines that would be accepted in place of one that is refused, the likeliest first."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise, product

from fudge_rules.core.naming import named_by_args, who_of
from fudge_rules.core.sentences.slots import TRAIT
from fudge_rules.core.sides import group_of
from fudge_rules.engine.grammar import Arg, Command, leaves
from fudge_rules.engine.kinds import GUESS
from fudge_rules.engine.progress import Abandoned
from fudge_rules.engine.refusals import Refusal
from fudgetui.language.doubts import TOO_LITTLE, Fit, one_of_several
from fudgetui.language.forms import names_someone
from fudgetui.language.gathering import Gathering, Match
from fudgetui.language.mending import DROP_VERB, FEW_REPAIRS, MARGIN, MOST_REPAIRS, PICK, RESPELL, Mender
from fudgetui.language.secret_words import sounds_secret
from fudgetui.language.trial import outcome_of, try_out

MAX_OFFERS = 3
MAX_WORDS = 24
MAX_TRIED = 10
# So much of a reading's cost counts as much as one repair.
COST_PER_REPAIR = 8
GUESS_COST = 20
UNTRAINED_COST = 100
WRONG_WAY = 5


def badness(match: Match) -> float:
    """An offer that makes up a name or keeps words as prose is the last resort."""
    path = match.fit.path
    untrained = sum(each.made_up and each.arg.kind.label == TRAIT.label for each in path.taken)
    cost = path.cost + GUESS_COST * len(path.guesses) + UNTRAINED_COST * untrained
    cost += 2 * GUESS * _has_too_little(match)
    return (
        path.repairs
        + cost / COST_PER_REPAIR
        + path.liberties / 10
        + WRONG_WAY * _is_wrong_way_round(match.fit)
    )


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


def mended(gathering: Gathering, wanted: Callable[[], bool]) -> Iterator[list[Match]]:
    """Readings with a slip or two mended, those of a typed verb first, and then with more done to them."""
    if len(gathering.phrase) > MAX_WORDS:
        return
    mender = Mender.after(gathering.hurried)
    every = sorted(mender.cued(), key=lambda form: -len(form.cues))
    begun = [form for form in every if form.verb_first and gathering.first_word in form.cues[0]]
    stages = [(begun, DROP_VERB - 1), (every, FEW_REPAIRS), (every, MOST_REPAIRS)]
    if command := gathering.command:
        # A command that the rules turned down was read rightly, so none of its words is left out.
        stages = [([form for form in every if form.verb.name == command.verb.name], RESPELL + PICK)]
    for forms, repairs in stages:
        mender.allow(repairs)
        found: list[Match] = []
        with suppress(Refusal):
            for form in forms:
                if not wanted():
                    raise Abandoned
                actors = gathering.actors_for(form) if form.order == "no actor" else [None]
                found += (
                    m for who in actors for m in gathering.matches(mender, form, who) if not _falls_back(m)
                )
        yield [match for match in found if match.fit.path.repairs <= repairs]


def _falls_back(match: Match) -> bool:
    """Almost any line could be made into a label, a new name, or a name alone."""
    fit, path = match.fit, match.fit.path
    # `a` is short for `attack` only in a line that is otherwise right.
    verbs = (fit.phrase.words[own.start] for own in path.own if own.role == "verb" and own.start)
    if any(len(word) == 1 and word.isalpha() for word in verbs):
        return True
    if fit.form.order == "no actor" and path.guesses:
        return True
    if (
        any(each.made_up for each in path.taken)
        and not path.verb_first
        and (path.repairs or path.unannounced)
    ):
        return True
    return any(own.role == "stray" for own in path.own) and _needs_every_word(fit)


def _needs_every_word(fit: Fit) -> bool:
    """Whether this reading is worthless once it has left words out."""
    path = fit.path
    labelled = any(not each.guessed for each in fit.unmarked())
    bare_name = len(path.taken) < 2 and not any(own.role == "verb" for own in path.own)
    unnamed = any(each.start == each.end and names_someone(each.arg) for each in path.taken)
    # A few words picked from a long line are chance.
    strays = sum(own.role == "stray" for own in path.own)
    kept = len(fit.phrase) - strays - sum(own.end - own.start for own in path.own if own.role == "filler")
    sparse = 2 * strays > kept + 1
    # What is left out of a sheet would not be missed, and “spends 3 mana” is not “mana 3”.
    listing = ":" in fit.phrase.words and any(each.arg.kind.reach == "rest" for each in path.taken)
    return labelled or bare_name or unnamed or sparse or listing or fit.form.verb.name == "set"


def offered(gathering: Gathering, wanted: Callable[[], bool]) -> list[Command]:
    """The readings that were left come first. The line is mended only if none of them would do."""
    best = [each for match in gathering.best for each in _one_by_one(match)]
    if found := list(_accepted(gathering, [match for match in best if not _is_a_long_shot(match)])):
        return found
    for repaired in mended(gathering, wanted):
        if repaired and (found := list(_accepted(gathering, sorted((*best, *repaired), key=badness)))):
            return found
    return list(_accepted(gathering, best))


def _is_a_long_shot(match: Match) -> bool:
    return _has_too_little(match) or any(each.made_up for each in match.fit.path.taken)


def _has_too_little(match: Match) -> bool:
    return match.doubt is not None and match.doubt.code == TOO_LITTLE


def _one_by_one(match: Match) -> list[Match]:
    """`the wolf` is offered as each of the wolves."""
    name, command = one_of_several(match.fit), match.command
    if name not in command.args:
        return [match]
    each = ({**command.args, name: who_of(who)} for who in command.args[name])
    return [match._replace(command=replace(command, args=args)) for args in each]


def _accepted(gathering: Gathering, candidates: list[Match]) -> Iterator[Command]:
    """Those of the candidates that the rules would accept, each as the command that it comes to."""
    game, secret = gathering.game, sounds_secret(gathering.phrase)
    tried = [gathering.command]
    outcomes: set[str] = set()
    worst = float("inf")
    for match in candidates:
        command = match.command
        if secret and command.verb.plain:
            continue
        if secret:
            command = command.with_common(secret=True)
        if command in tried:
            continue
        if len(tried) > MAX_TRIED or len(outcomes) == MAX_OFFERS or badness(match) > worst:
            return
        tried.append(command)
        with suppress(Refusal):
            play = try_out(game, command)
            if (outcome := outcome_of(game, command, play)) not in outcomes:
                outcomes.add(outcome)
                worst = min(worst, badness(match) + MARGIN)
                # An exchange is offered with the target and the skills that the rules would choose.
                yield play.command if play and command.verb.area == "fight" else command
