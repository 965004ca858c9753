"""Mended readings that are never offered, because too much of them is chance or guesswork."""

import re
from collections.abc import Set

from fudge_rules.core.characters import Roster
from fudge_rules.core.combat.wounds import Severity
from fudge_rules.core.naming import named_by_args
from fudge_rules.core.sentences.skills import SKILL_OWNERS, owns
from fudge_rules.engine.text import fold
from fudge_rules.engine.words import PREPOSITIONS, SMALL_WORDS, word_set
from fudgetui.language.doubts import Fit
from fudgetui.language.forms import names_someone
from fudgetui.language.gathering import Match
from fudgetui.language.mending import takes_a_level
from fudgetui.language.slips import forms_of

_ROLL = re.compile("r$|rl|rol")
_ENDING = word_set("stop drop end cease cancel")
_UNDOING = word_set("wear wore worn end stop cure remove lift fade resist avoid shake recover clear immune")


def falls_back(match: Match) -> bool:
    """Almost any line could be made into a label, a new name, or a name alone."""
    fit, path = match.fit, match.fit.path
    words = fit.phrase.words
    strays = {words[own.start] for own in path.own if own.role == "stray"}
    # `a` is short for `attack` only in a line that is otherwise right.
    verbs = (words[own.end - 1] for own in path.own if own.role == "verb" and (own.start or strays))
    if any(len(word) == 1 and word.isalpha() for word in verbs):
        return True
    # What is left of a line within a line has not been read.
    if strays and any(each.arg.kind.holds_line for each in path.taken):
        return True
    if fit.form.order == "no actor" and path.guesses:
        return True
    if (
        any(each.made_up for each in path.taken)
        and not path.verb_first
        and (path.repairs or path.unannounced)
    ):
        return True
    return bool(strays) and (_needs_every_word(fit) or _guesses_harm(fit) or _misses_the_point(fit, strays))


def skips_to_its_verb(fit: Fit) -> bool:
    """Whether words before the verb were left out."""
    roles = [own.role for own in fit.path.own]
    return "verb" in roles and "stray" in roles[: roles.index("verb")]


def _misses_the_point(fit: Fit, strays: Set[str]) -> bool:
    verb, path = fit.form.verb.name, fit.path
    if verb == "effect":
        # `the poison wears off` poisons nobody, and `the orc poisons Tam` does not poison the orc.
        people = {word for name in fit.game[Roster].by_name for word in name.split()}
        later = (fit.phrase.words[o.start] for o in path.own if o.role == "stray" and o.start > path.last[0])
        return any(forms_of(word) & _UNDOING for word in strays) or not people.isdisjoint(later)
    if any(owner.verb == verb for owner in fit.game.offered(SKILL_OWNERS)):
        # `stops maintaining` casts nothing, and Willpower is no spell.
        casters, skill = named_by_args({"": path.args.get(fit.form.syntax.actor)}), path.args.get("skill")
        is_other = isinstance(skill, str) and not owns(verb, fit.game, casters, skill)
        return is_other or any(forms_of(word) & _ENDING for word in strays)
    if verb == "show":
        # A name and any one of many words would show a sheet.
        return not path.verb_first or skips_to_its_verb(fit)
    # Only a typed `roll` makes a plain roll of a spell or a power.
    if verb == "roll" and "trait" in path.args and not any(_ROLL.match(word) for word in fit.phrase.words):
        return not owns("roll", fit.game, path.args["who"], path.args["trait"])
    return False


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
    changes_a_round = fit.form.verb.name == "round" and bool(path.taken)
    return (
        labelled or bare_name or filled or sparse or listing or fit.form.verb.name == "set" or changes_a_round
    )
