"""Why a loose line is not run: the rules have another deed that its words may mean."""

from fudge_rules.core.naming import named_by_args
from fudge_rules.core.sentences.skills import owns
from fudge_rules.core.sheets.gear import weapon_in_hand
from fudge_rules.core.sides import group_of
from fudge_rules.engine.refusals import Ambiguous, Malformed, Refusal
from fudge_rules.engine.text import fold
from fudge_rules.engine.words import word_set
from fudgetui.language.doubts import TOO_LITTLE, Fit
from fudgetui.language.forms import Grammar

_UNARMED = word_set("punch punches kick kicks")


def other_deed_in(fit: Fit, grammar: Grammar, *, full: bool) -> Refusal | None:
    doubts = () if full else (_no_blow, _bare_handed, _own_side, _more_than_a_roll)
    return next(filter(None, (doubt(fit) for doubt in doubts)), None) or _names_what_exists(fit, grammar)


def _no_blow(fit: Fit) -> Refusal | None:
    """`Pip hits the orc with a Psi Squeak` uses a power."""
    args = fit.path.args
    skills = (args.get(name) for name in ("trait", "using") if fit.form.verb.name == "attack")
    for skill in filter(None, skills):
        if not owns("roll", fit.game, args.get("attackers") or (), skill):
            return Ambiguous(f"{skill} is no fighting skill.", code=TOO_LITTLE)
    return None


def _bare_handed(fit: Fit) -> Refusal | None:
    args, verbs = fit.path.args, (fit.phrase.words[own.start] for own in fit.path.own if own.role == "verb")
    if _UNARMED.isdisjoint(verbs) or args.get("trait"):
        return None
    if any(weapon_in_hand(fit.game, who) for who in args.get("attackers") or ()):
        return Ambiguous("That would be a blow with the weapon in hand. Name the skill.", code="guess")
    return None


def _own_side(fit: Fit) -> Refusal | None:
    """`Tam defends Pip` is no fight with Pip."""
    if fit.form.verb.name != "engage" or not fit.form.sentence:
        return None
    ours = {group_of(fit.game, who) for who in fit.path.args.get("attackers") or ()}
    foes = (who for foe in fit.path.args.get("foes") or () for who in named_by_args(vars(foe)))
    is_a_friend = any(group_of(fit.game, who) in ours for who in foes)
    return Ambiguous("They are on the same side.", code=TOO_LITTLE) if is_a_friend else None


def _more_than_a_roll(fit: Fit) -> Refusal | None:
    """`Pip rolls Psi Squeak` may use the power, and `Tam rolls Strength to lift Pip` may be unopposed."""
    args, path = fit.path.args, fit.path
    if fit.form.verb.name != "roll" or "trait" not in args:
        return None
    if not path.verb_first and not owns("roll", fit.game, args["who"], args["trait"]):
        return Ambiguous(
            f"{args['trait']} has rules of its own. For a plain roll, put “roll” first.", code=TOO_LITTLE
        )
    labels = {each.end for each in fit.unmarked()}
    if any(each.arg.name == "opponents" and each.start in labels for each in path.taken):
        return Ambiguous("Say “vs” before one who resists.", code="guess")
    return None


def _names_what_exists(fit: Fit, grammar: Grammar) -> Refusal | None:
    """`Tam hp -2` and `give Tam -5 gold` are no effects, and `roll Tam initiative` is no skill."""
    verb, kept = fit.form.verb.name, grammar.words("words", "kept")
    if verb not in ("effect", "roll") or "effect" in fit.phrase.words[:2]:
        return None
    bearers = [*named_by_args(fit.path.args)] if verb == "effect" and "trait" not in fit.path.args else []
    for words in (fit.words_of(each) for each in fit.path.taken if each.made_up):
        name = fold(words.typed)
        if name in kept or any(name in map(fold, who.sheet.names) and not who.has(name) for who in bearers):
            sort = "an effect" if verb == "effect" else "an untrained skill"
            reason = f"“{words.text}” would only be the name of {sort}. If that is meant, put it in quotes."
            return Malformed(reason, span=words.span, code=TOO_LITTLE)
    return None
