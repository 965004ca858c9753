"""Whole lines that would be accepted in place of one that is refused, the likeliest first."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice, pairwise, product

from fudge_rules.core.characters import Roster
from fudge_rules.core.combat.wounds import Severity
from fudge_rules.core.naming import named_by_args, who_of
from fudge_rules.core.sentences.slots import TRAIT
from fudge_rules.core.sides import group_of
from fudge_rules.engine.grammar import Arg, Command, leaves
from fudge_rules.engine.kinds import GUESS
from fudge_rules.engine.progress import Abandoned
from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.text import fold
from fudge_rules.engine.words import PREPOSITIONS, SMALL_WORDS
from fudgetui.language.doubts import TOO_LITTLE, Fit, one_of_several
from fudgetui.language.forms import names_someone
from fudgetui.language.gathering import Gathering, Match
from fudgetui.language.mending import (
    DROP_VERB,
    FEW_REPAIRS,
    MARGIN,
    MOST_REPAIRS,
    PICK,
    RESPELL,
    Mender,
    takes_a_level,
)
from fudgetui.language.rewording import rewordings, verb_moved
from fudgetui.language.trial import outcome_of, try_out

MAX_OFFERS = 3
MAX_WORDS = 24
MAX_TRIED = 10
MAX_REWORDINGS = 2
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
    """Readings of the line and of its rewordings, with more and more done to them."""
    if len(gathering.phrase) > MAX_WORDS:
        return
    mender = Mender.after(gathering.hurried)
    if gathering.command:
        yield from _in_stages(gathering, mender, wanted)
        return
    others = [gathering.reworded(line) for line in islice(rewordings(gathering, mender), MAX_REWORDINGS)]
    whole: list[Match] = []
    for other in (*others, *map(gathering.reworded, verb_moved(gathering))):
        with suppress(Refusal):
            whole += (match for match in other.best if other in others or not _is_a_long_shot(match))
    # A verb that goes by other words, and then a line in full form, needs no mending.
    yield list(_reworded(gathering, _in_full_after_the_verb(gathering, others)))
    stages = [_in_stages(each, Mender.after(each.hurried), wanted) for each in others]
    for found, *more in zip(_in_stages(gathering, mender, wanted), *stages, strict=True):
        yield [*found, *_reworded(gathering, chain(whole, *more))]


def _in_full_after_the_verb(gathering: Gathering, others: Iterable[Gathering]) -> Iterator[Match]:
    for other in (each for each in others if each.verb and each.first_word not in gathering.phrase.words):
        with suppress(Refusal):
            yield from (match for match in other.full if not match.doubt)


def _reworded(gathering: Gathering, matches: Iterable[Match]) -> Iterator[Match]:
    """Rewording counts as a slip. New names and prose must still be as they were typed."""
    for match in matches:
        fit, path = match.fit, match.fit.path
        free = (fit.words_of(each) for each in path.taken if each.guessed or each.arg.kind.prose)
        if all(words.typed in gathering.phrase.line for words in free):
            yield match._replace(fit=fit._replace(path=path._replace(repairs=path.repairs + RESPELL)))


def _in_stages(gathering: Gathering, mender: Mender, wanted: Callable[[], bool]) -> Iterator[list[Match]]:
    """Readings with a slip or two mended, those of a typed verb first, and then with more done to them."""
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
    return any(own.role == "stray" for own in path.own) and (_needs_every_word(fit) or _guesses_harm(fit))


def _guesses_harm(fit: Fit) -> bool:
    """Whether a wound, a death, a removal or an exchange rests on words that were left out."""
    path, words = fit.path, fit.phrase.words
    is_exchange = fit.form.verb.name == "attack"
    if not (fit.wounds_or_kills or is_exchange or fit.form.verb.name == "remove"):
        return False
    verbs = [own.start for own in path.own if own.role == "verb"]
    if not verbs:
        return True
    # `swings wildly` is a blow, and `nearly hits` is none.
    strays = [o.start for o in path.own if o.role == "stray"]
    strays = [at for at in strays if at < verbs[0] or not words[at].endswith("ly")]
    last_name = max((each.start for each in path.taken if names_someone(each.arg)), default=0)
    # `takes 2 steps` counts something else.
    says_damage = path.verb_first or verbs[1:]
    counted = {each.end for each in path.taken if each.arg.name == "points" and not says_damage}
    people = {word for name in fit.game[Roster].by_name for word in name.split()} - SMALL_WORDS
    severities = {fold(box.label) for box in Severity}
    return any(
        at < max(verbs[0], last_name)
        or (at in counted and words[at] not in PREPOSITIONS)
        or words[at] in (people if is_exchange else severities)
        for at in strays
    )


def _needs_every_word(fit: Fit) -> bool:
    """Whether this reading is worthless once it has left words out."""
    path = fit.path
    labelled = any(not each.guessed for each in fit.unmarked())
    bare_name = len(path.taken) < 2 and not any(own.role == "verb" for own in path.own)
    # A word that was left out may be the very one that was filled in.
    in_clause = any(own.role == "stray" and "," not in fit.phrase.words[: own.start + 1] for own in path.own)
    fills = [each.arg for each in path.taken if each.start == each.end]
    filled = any(names_someone(arg) or (in_clause and not takes_a_level(arg)) for arg in fills)
    # A few words picked from a long line are chance.
    strays = sum(own.role == "stray" for own in path.own)
    kept = len(fit.phrase) - sum(own.end - own.start for own in path.own if own.role in ("stray", "filler"))
    sparse = 2 * strays > kept + 1
    # What is left out of a sheet would not be missed, and “spends 3 mana” is not “mana 3”.
    listing = ":" in fit.phrase.words and any(each.arg.kind.reach == "rest" for each in path.taken)
    listing |= fit.form.verb.name in ("pc", "npc") and any(each.made_up for each in path.taken)
    return labelled or bare_name or filled or sparse or listing or fit.form.verb.name == "set"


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
    game, secret = gathering.game, gathering.sounds_secret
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
