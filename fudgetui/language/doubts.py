"""Why a line that fits a form is still not run: what it would make up, hide or guess."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fudge_rules.core.characters import Roster
from fudge_rules.core.conditions import DEAD
from fudge_rules.core.durations import Length
from fudge_rules.core.levels import LEVEL
from fudge_rules.core.loose_names import unnumbered
from fudge_rules.core.naming import Who, named_by_args
from fudge_rules.core.trait_naming import TraitOf
from fudge_rules.core.traits import DODGE
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import Number
from fudge_rules.engine.refusals import Ambiguous, Malformed, Refusal
from fudge_rules.engine.text import fold, shortened, singulars
from fudge_rules.engine.words import ARTICLES, PRONOUNS, SMALL_WORDS, Phrase, word_set
from fudgetui.language.forms import Form, names_someone
from fudgetui.language.paths import Path, Taken
from fudgetui.language.slips import is_skeleton

SHORTEST_CUT_NAME = 5
TOO_LITTLE = "too-little"

_JOINING = word_set("then if unless when because")
# An opposed roll “to control it” is no plain roll.
_DEEDS_WITH_RULES = word_set("control banish possess dispel attack hit")
_ABOUT_THE_DICE = word_set("bonus penalty advantage disadvantage fudge fp reroll")
_LENGTH = re.compile(r"(second|minute|hour|day|week)s? of (sleep|rest)")
_FOREIGN_FLAG = re.compile(r"--?[a-z]+[0-9]?")


class Fit(NamedTuple):
    """A line that fills a form."""

    game: Game
    phrase: Phrase
    form: Form
    path: Path

    def words_of(self, taken: Taken) -> Phrase:
        return self.phrase[taken.start : taken.end]

    @property
    def wounds_or_kills(self) -> bool:
        return self.form.verb.name == "wound" or self.path.args.get("name") == DEAD.name

    def unmarked(self) -> Iterator[Taken]:
        """The prose that no colon or quotes set apart."""
        for each in self.path.taken:
            marked = ":" in self.phrase.words[max(each.start - 1, 0) : each.start + 1]
            if each.arg.kind.prose and not marked and not self.words_of(each).quoted:
                yield each


def flaw_in(fit: Fit) -> Refusal | None:
    """What makes it no reading at all."""
    for each in fit.path.taken:
        words = fit.words_of(each)
        if fit.wounds_or_kills and each.arg in fit.form.slots and words.typed.startswith("+"):
            return Malformed(f"“{words.text}” is a modifier, and no damage.", span=words.span, code="guess")
        if each.made_up or (each.arg.kind.prose and not each.guessed and each in fit.unmarked()):
            flags = [
                words[at : at + 1] for at, word in enumerate(words.words) if _FOREIGN_FLAG.fullmatch(word)
            ]
            if flags:
                reason = (
                    f"“{shortened(flags[0].text)}” is another program’s flag. Options here are name=value."
                )
                return Malformed(reason, span=flags[0].span, code="stray-word")
    for label in (each for each in fit.unmarked() if not each.guessed):
        if hidden := _hidden_in(fit, label):
            reason = f"“{hidden.text}” would be lost in a label. If it is one, put a colon before the label."
            return Malformed(reason, span=hidden.span, code="stray-word")
    return None


def cuts_a_level(fit: Fit) -> bool:
    """`good` is a level, and never short for Goodwife Perrin."""
    cut = [fit.words_of(each).words for each in fit.path.taken if each.cost and names_someone(each.arg)]
    return any(len(words) == 1 and words[0] in level_words(fit.game) for words in cut)


def level_words(game: Game) -> set[str]:
    return {fold(level.name) for level in LEVEL.spellings(game)}


def doubt_in(fit: Fit, *, full: bool) -> Refusal | None:
    """Why it is offered instead of being run."""
    doubts = (
        _small_word,
        _one_letter,
        _run_on,
        *(() if full else (_unnamed, _made_up, _prose, _vague)),
    )
    return next(filter(None, (doubt(fit) for doubt in doubts)), None)


def _small_word(fit: Fit) -> Refusal | None:
    """`is` is not short for Isolde."""
    for each in fit.path.taken:
        words = fit.words_of(each)
        if (
            each.cost
            and names_someone(each.arg)
            and len(words.text) > 1
            and words.text in SMALL_WORDS | PRONOUNS
        ):
            return Ambiguous(f"“{words.text}” is too little to go by.", span=words.span, code=TOO_LITTLE)
    return None


def _run_on(fit: Fit) -> Refusal | None:
    """Words that would be made into a name, though they are likelier the rest of a sentence."""
    for each in (each for each in fit.path.taken if each.made_up):
        words = fit.words_of(each)
        joins = len(words) > 1 and not _JOINING.isdisjoint(words.typed.split())
        # The verb is the start of a longer name, as in `Place of Wolves`.
        joins |= words.typed.startswith("of ")
        # `npc wolf bite gd` and `npc Wolf with Good Bite` hold a trait and its level.
        joins |= any(_is_short_for_a_level(fit.game, word) for word in words.typed.split()[2:])
        joins |= "with" in words.words[1:] and not level_words(fit.game).isdisjoint(words.words)
        joins |= bool(_LENGTH.match(words.text))
        is_trait = isinstance(each.arg.kind, TraitOf)
        # The line is whole without it, as in `attack Mira vs Orc twice`.
        spare = is_trait and words[:1].typed.islower() and each.arg not in fit.form.verb.parts
        known = spare and _is_a_trait(fit.game, words.text)
        if (
            joins
            or (spare and not known)
            or (is_trait and (fit.form.order == "actor later" or len(words) > 2) and _hidden_in(fit, each))
        ):
            reason = f"“{shortened(words.text)}” would be made up as a name. If it is one, put it in quotes."
            return Malformed(reason, span=words.span, code="made-up")
    return None


def _is_short_for_a_level(game: Game, typed: str) -> bool:
    levels = level_words(game)
    return any(is_skeleton(typed, each) or (len(typed) > 2 and each.startswith(typed)) for each in levels)


def _is_a_trait(game: Game, name: str) -> bool:
    """Anyone can dodge."""
    return fold(name) == fold(DODGE) or any(who.trait(name) for who in game[Roster].characters)


def _one_letter(fit: Fit) -> Refusal | None:
    """A slip of the hand must harm nobody, and only a typed roll is sure not to."""
    if fit.form.verb.plain or (fit.path.verb_first and fit.form.verb.area == "dice"):
        return None
    for each in fit.path.taken:
        words = fit.words_of(each)
        lone = all(len(word) == 1 or word.isdigit() for word in words.words)
        if each.cost and not each.guessed and lone and re.match("[a-z]$", words.words[0]):
            return Ambiguous(
                f"One letter, “{words[:1].text}”, is too little to go by.", span=words.span, code=TOO_LITTLE
            )
    return None


def _unnamed(fit: Fit) -> Refusal | None:
    """Whoever is up is the one who acts, and so is not the likeliest to be hurt."""
    form = fit.form
    if form.order != "no actor" or not form.undergone or not form.actor:
        return None
    value = fit.path.args[form.actor.name]
    who = getattr(value, "members", (value,))[0]
    return Ambiguous("That does not say whom.", code="guess") if who.id == fit.game[Fight].turn else None


def _made_up(fit: Fit) -> Refusal | None:
    new = [each for each in fit.path.taken if each.made_up]
    # In `give Kara gold x40 to party`, a mistyped giver would join the item's name.
    if new and len(fit.words_of(new[0])) > 1 and fit.form.order == "actor later" and fit.form.sentence:
        return Malformed(f"“{shortened(fit.words_of(new[0]).text)}” would be made up.", code="made-up")
    if not new or fit.path.verb_first or any(_is_a_measure(fit, each) for each in fit.path.taken):
        return None
    words = fit.words_of(new[0])
    reason = f"“{shortened(words.text)}” is nothing at this table yet. To make it up, put the verb first."
    return Malformed(reason, span=words.span, code="made-up")


def _is_a_measure(fit: Fit, taken: Taken) -> bool:
    """A count, a modifier or a duration. `a` is no count."""
    words = fit.words_of(taken)
    if not words or any(option.value is taken.arg for option in fit.form.syntax.common):
        return False
    if taken.made_up:
        return any(re.fullmatch(r"[-+x][0-9]+", word) for word in words.words)
    counts = isinstance(taken.arg.kind, Number) and not words.holds(ARTICLES)
    return counts or isinstance(taken.arg.kind, Length) or bool(re.match(r"[-+x]?[0-9]", words.words[0]))


def _prose(fit: Fit) -> Refusal | None:
    """A verb that comes first marks its own text."""
    form = fit.form
    for text in (each for each in fit.unmarked() if each.guessed and not fit.path.verb_first):
        if hidden := _hidden_in(fit, text):
            return Malformed(f"“{hidden.text}” would be taken for mere text.", span=hidden.span, code="guess")
        told = [
            own for own in fit.path.own if own.role == "verb" and fit.phrase.words[own.start].endswith("s")
        ]
        if form.order == "actor first" and told:
            return Malformed("That may be story as well as a command.", code="guess")
    return None


def _vague(fit: Fit) -> Refusal | None:
    form = fit.form
    if form.offered:
        return Malformed("That says more than a command can, or may mean something else.", code="guess")
    # `Pip hides` may be Stealth, but `Pip hides a smile` is story.
    has_object = any(fit.phrase.words[each.start] in ARTICLES for each in fit.unmarked())
    if form.sentence and form.sentence.weak and form.implied and has_object:
        return Malformed("That may be story as well as a command.", code="guess")
    # After an article, a verb's word is a noun: `the place was empty`.
    verb = next((own.start for own in fit.path.own if own.role == "verb"), 0)
    if fit.path.verb_first and fit.path.guesses and verb and fit.phrase.words[verb - 1] in ARTICLES:
        return Malformed("That may be story as well as a command.", code="guess")
    if one_of_several(fit):
        return Ambiguous("That does not say which of them.", code="guess")
    # With no verb, `Tam Sword Orc` is as much an attack as a roll.
    if fit.path.unannounced and not form.cues and form.verb.area == "dice":
        return Ambiguous("That has no verb and no “vs”.", code="guess")
    if fit.path.unannounced == "no word" and {"on", "vs"} <= form.syntax.keywords:
        return Ambiguous("Say “on” for one who is willing, or “vs” for one who resists.", code="guess")
    return None


def one_of_several(fit: Fit) -> str:
    """The argument, if any, in which `a wolf` or `the wolf` was read as all the wolves.

    For a wound or a death, so is a bare `wolf`.
    """
    harms = fit.wounds_or_kills
    for each in fit.path.taken:
        several, before = fit.path.args.get(each.arg.name), fit.phrase.words[: each.start][-1:]
        if not isinstance(several, Who) or len(several) < 2:
            continue
        name, *others = {fold(unnumbered(who.name)) for who in several}
        the_one = (harms or before == ["the"]) and not others and fit.words_of(each).words[-1] in name.split()
        # At the start of a line, `a` is `attack`.
        if the_one or (before in (["a"], ["an"]) and not (fit.path.verb_first and each.start == 1)):
            return each.arg.name
    return ""


def _hidden_in(fit: Fit, prose: Taken) -> Phrase | None:
    """A name, level, number, option word or skill of theirs among the words."""
    phrase, syntax = fit.words_of(prose), fit.form.syntax
    levels = level_words(fit.game)
    names = [fold(unnumbered(who.name)).split() for who in fit.game[Roster].characters]
    skills = {trait.name for who in named_by_args(fit.path.args) for trait in who.traits}
    for at, typed in enumerate(phrase.words):
        word = typed.strip("()").removesuffix("'s")
        if word in SMALL_WORDS or word == "secret":
            continue
        # `the river` is not River Mother, but `the mother` may be.
        after_article = at > 0 and phrase.words[at - 1] in ARTICLES
        known = {each for name in names for each in (name[-1:] if after_article else name)}
        named = not known.isdisjoint((word, *singulars(word))) or (
            len(word) >= SHORTEST_CUT_NAME and any(each.startswith(word) for each in known)
        )
        is_option = word in syntax.flags or (
            word in syntax.options and phrase.words[at + 1 : at + 2] == ["="]
        )
        is_deed = (
            phrase.words[at - 1 : at] == ["to"]
            and word in _DEEDS_WITH_RULES
            and fit.path.args.get("opponents")
        )
        named |= not prose.made_up and phrase[at : at + 1].typed in skills
        if (
            named
            or (word in _ABOUT_THE_DICE and fit.form.verb.name == "roll")
            or is_option
            or is_deed
            or word in levels
            or re.match(r"[-+]?[0-9]", word)
        ):
            return phrase[at : at + 1]
    return None
