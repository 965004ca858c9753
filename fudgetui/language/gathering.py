"""Gathering every complete reading of a line, and finding whether just one command is left."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice, takewhile
from typing import NamedTuple

from fudge_rules.core.characters import Character, Roster
from fudge_rules.core.loose_names import called
from fudge_rules.core.view import PANELS
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Command
from fudge_rules.engine.kinds import LineReader
from fudge_rules.engine.refusals import Ambiguous, Malformed, Refusal
from fudge_rules.engine.sentences import consult, parameters
from fudge_rules.engine.text import fold, listed
from fudge_rules.engine.words import ARTICLES, Phrase, quoted
from fudge_rules.engine.writing import write
from fudgetui.language.cut_secrets import opens_by_a_part
from fudgetui.language.doubts import Fit, cuts_a_level, doubt_in, flaw_in, level_words
from fudgetui.language.forms import Form, Grammar, names_someone
from fudgetui.language.habits import habit_in
from fudgetui.language.hurrying import HurriedMatcher
from fudgetui.language.matching import Matcher
from fudgetui.language.other_deeds import other_deed_in
from fudgetui.language.paths import Fault, Path
from fudgetui.language.secret_words import (
    is_secret,
    keeps_an_aside,
    misplaces_secret,
    sounds_secret,
    without_marks_in_names,
)
from fudgetui.language.tokens import loosened
from fudgetui.language.trial import is_accepted, outcome_of, refusal_of

MAX_READINGS_LISTED = 4
MAX_ACTORS_TRIED = 60
SHORTEST_BARE_TRAIT = 4
# For each word that is left to prose, where another reading finds a role for it.
PROSE_COST = 30


class Match(NamedTuple):
    """A complete reading. With a doubt, it is only offered."""

    command: Command
    fit: Fit
    doubt: Refusal | None = None

    @property
    def cost(self) -> int:
        path = self.fit.path
        prose = (each for each in path.guesses if each.arg.kind.prose)
        return path.cost + PROSE_COST * sum(each.end - each.start for each in prose)

    @property
    def kin(self) -> object:
        """Only among readings of one verb that name the actor, or that do not, does the plainest win."""
        return self.command.verb.name, self.fit.form.order == "no actor"

    @property
    def plainness(self) -> tuple[int, int]:
        """A name that is also a word of the language is that word, unless it is in quotes."""
        path = self.fit.path
        levels = sum(each.arg.kind.own_word and not each.cost for each in path.taken)
        return path.liberties, -levels - sum(own.role == "keyword" for own in path.own)

    def cuts_a_name_of(self, other: "Match") -> bool:
        """In `raise Ines Power Bite`, `power` is no keyword if she has Power Bite."""
        names = (each for each in other.fit.path.taken if not each.cost and each.end - each.start > 1)
        keywords = [own for own in self.fit.path.own if own.role == "keyword" and own.word.isalpha()]
        return other.fit.path.liberties <= self.fit.path.liberties and any(
            own.start == name.start for name in names for own in keywords
        )


class Gathering:
    """The readings of one line. `subjects` are the names that it may leave out."""

    def __init__(
        self, game: Game, grammar: Grammar, read_line: LineReader, phrase: Phrase, subjects: Sequence[str]
    ) -> None:
        self.game = game
        self.grammar = grammar
        self.phrase = phrase
        self.read_line = read_line
        self.names = subjects
        # Once it is finished: the command to run, or else why the best readings are not run.
        self.command: Command | None = None
        self.refusal: Refusal | None = None
        # The lines that it may have meant, once they have been asked for.
        self.offers: list[str] | None = None
        everyone = game[Roster].by_name
        self.subjects = [everyone[fold(name)] for name in subjects if fold(name) in everyone]

    @cached_property
    def plain(self) -> Matcher:
        return Matcher(self.game, self.grammar, self.read_line, self.phrase)

    @cached_property
    def hurried(self) -> HurriedMatcher:
        phrase = loosened(self.phrase, self.grammar.words("fillers", "units"))
        return HurriedMatcher(self.game, self.grammar, self.read_line, phrase)

    @cached_property
    def flags(self) -> tuple[str, ...]:
        return tuple(takewhile(self.grammar.leading_flags.__contains__, self.phrase.words))

    @cached_property
    def verb(self) -> str:
        """The verb that the line starts with, after any flags."""
        return self.grammar.names.get(self.first_word, "")

    @cached_property
    def first_word(self) -> str:
        return "".join(self.phrase[len(self.flags) :].words[:1])

    @property
    def sounds_secret(self) -> bool:
        return sounds_secret(self.phrase)

    def loses_a_measure(self, other: str) -> bool:
        """Whether another line lacks one of this one's numbers or levels."""
        levels = level_words(self.game)
        ours, theirs = (re.findall(r"[0-9]+|[^\W\d]+", fold(line)) for line in (self.phrase.line, other))
        return any(word.isdigit() or word in levels for word in Counter(ours) - Counter(theirs))

    def reworded(self, line: str) -> "Gathering":
        return Gathering(self.game, self.grammar, self.read_line, Phrase.of(line), self.names)

    def finish(self) -> None:
        self.refusal = self._why_not(self.best) if self.best else None
        self.command = self.best[0].command if self.best and not self.refusal else None

    def as_written(self) -> Command | None:
        """The line in full form, whatever doubts there might be of one that was typed today."""
        fits = (
            Fit(self.game, self.phrase, form, path)
            for form in self.grammar.full_forms(self.verb)
            for path in list(self.plain.readings(form))
        )
        best = self._likeliest([Match(command, fit) for fit in fits if (command := self._command(fit))])
        return best[0].command if len(best) == 1 else None

    @cached_property
    def full(self) -> list[Match]:
        """The likeliest readings of the line as a full form."""
        forms = self.grammar.full_forms(self.verb)
        found = [m for form in forms for m in self.matches(self.plain, form, full=True)]
        return self._likeliest(found)

    def _loose(self) -> list[Match]:
        matcher, found = self.hurried, []
        for form in self._rivals(self.full[0].fit) if self.full else matcher.cued():
            if form.sentence and form.sentence.weak and form.sentence.offered:
                continue
            if form.order != "no actor":
                found += self.matches(matcher, form)
            elif self.may_lack_actor(form):
                found += (match for who in self.subjects for match in self.matches(matcher, form, who))
        return found if self.full else [*found, *self._next_steps()] or self._by_anyone()

    def _rivals(self, full: Fit) -> list[Form]:
        """The forms that might find another role for the words that a full form took as new."""
        forms = [form for form in self.grammar.begun_by(self.first_word) if self.hurried.has_cues(form)]
        first, guesses = full.path.taken[0], full.path.guesses
        if first.arg.kind.reach == "rest" and first.arg.kind.prose and ":" not in self.phrase.words:
            return [form for form in forms if form.sentence]
        if first.cost or not guesses:
            return forms
        # One word with a capital is meant as a name, unless it is someone's already.
        new = full.words_of(guesses[0]).text
        is_plain = guesses[0].made_up and not guesses[1:] and new.isalpha() and new.istitle()
        if (
            is_plain
            and sum(each.cost for each in full.path.taken) == guesses[0].cost
            and not called(self.game, new)
        ):
            return [form for form in forms if form.verb.name != self.verb]
        return [form for form in forms if form.order == "as said"]

    @cached_property
    def best(self) -> list[Match]:
        """The commands that are left. One is run, unless it has a doubt."""
        full = self.full
        if full and not any(match.fit.path.guesses for match in full):
            return full
        # Words that joined a new name or some prose may be something else that the verb takes.
        loose = self._loose()
        if full:
            sure = [m for m in loose if m.command.verb.name == self.verb or not m.fit.path.guesses]
            loose = [match for match in sure if match.fit.path.verb_first and match.cost < full[0].cost]
        best = self._likeliest(loose)
        if (
            full
            and best
            and (best[0].doubt or best[0].fit.path.unannounced or best[0].command.verb.name != self.verb)
        ):
            return full if any(each.arg.kind.prose for each in full[0].fit.path.guesses) else [*best, *full]
        return best or full

    def _why_not(self, best: Sequence[Match]) -> Refusal | None:
        first = best[0]
        if first.doubt and first.fit.form.order == "no actor":
            return first.doubt
        matcher = self.plain if first.fit.phrase is self.phrase else self.hurried
        for fault in matcher.faults:
            overlooked = any(
                each.cost and each.start == fault.path.at and each.end <= fault.end
                for each in first.fit.path.taken
            )
            if overlooked and isinstance(fault.refusal, Ambiguous) and self._bears_on(fault, first):
                return fault.refusal
        lines = [write(self.game, match.command, cautious=True) for match in best[:MAX_READINGS_LISTED]]
        lines += self._longer_name(matcher, first.fit.path)
        if lines[1:]:
            either = listed((f"‹{line}›" for line in lines), "or")
            return Ambiguous(f"That could be {either}. Say which in full, with the names in quotes.")
        return first.doubt or self._labelled_command(first.command)

    def _labelled_command(self, command: Command) -> Refusal | None:
        """As a note, `secret: npc Zed` would add nobody and hide no name."""
        if command.verb.name != "note" or self.verb == "note" or not command.common.get("secret"):
            return None
        line = f"secret {command.args.get('text')}"
        if (meant := self.reworded(line).as_written()) is None or meant.verb.plain:
            return None
        return Ambiguous("That could be a command or a note. For a note, put “secret note” first.", fix=line)

    def _bears_on(self, fault: Fault, match: Match) -> bool:
        """A word that is several names elsewhere is still plain where no name can stand."""
        return fault.form.verb.name == match.command.verb.name and fault.form.order == match.fit.form.order

    def _longer_name(self, matcher: Matcher, best: Path) -> Iterator[str]:
        """`wound Orc 2` may be a line about Orc 2 that is not finished yet."""
        for wanted in matcher.wanted:
            start, end = wanted.path.last
            unfinished = (
                wanted.required and wanted.path.at == end == len(matcher.words) and not wanted.path.cost
            )
            longer = start < best.last[0] and end - start > 1 and wanted.form.verb_first
            if (
                unfinished
                and longer
                and names_someone(wanted.path.taken[-1].arg)
                and isinstance(wanted.what, Arg)
            ):
                name = matcher.phrase[start:end]
                yield f"{name.line[: name.span[0]]}{quoted(name.text)} {wanted.what.kind.label}"
                return

    def may_lack_actor(self, form: Form) -> bool:
        """A short word alone on a line could be a slip, and a verb is never the start of a trait."""
        return form.verb_first or (
            not self.verb and len("".join(self.phrase.words[:1])) >= SHORTEST_BARE_TRAIT
        )

    def actors_for(self, form: Form) -> Sequence[Character | None]:
        """For a form that names none: whoever is selected or up, or else those with a trait that is typed."""
        return (self.subjects or self._skilled[:MAX_READINGS_LISTED]) if self.may_lack_actor(form) else ()

    @cached_property
    def _skilled(self) -> list[Character]:
        """Those with a trait that the first word after any verb may start."""
        rest = self.phrase.words[len(self.flags) + bool(self.verb) :]
        start = "".join([word for word in rest if word not in ARTICLES][:1])[:SHORTEST_BARE_TRAIT]
        present = (who for who in self.game[Roster].characters if not who.away) if start else ()
        return [who for who in present if any(fold(trait.name).startswith(start) for trait in who.traits)]

    def matches(
        self, matcher: Matcher, form: Form, actor: Character | None = None, *, full: bool = False
    ) -> list[Match]:
        found = []
        for path in list(matcher.readings(form, actor)):
            fit = Fit(self.game, matcher.phrase, form, path)
            command = (
                None
                if misplaces_secret(fit) or self._cuts_a_verb(fit) or cuts_a_level(fit)
                else self._command(fit)
            )
            if command is None:
                continue
            aside = None
            if is_secret(fit):
                aside = keeps_an_aside(fit, command)
                command = without_marks_in_names(fit, command).with_common(secret=True)
            if flaw := aside or flaw_in(fit) or self._objection(fit, offered=False):
                matcher.faults.append(Fault(form, path, path.at, flaw))
            else:
                doubt = doubt_in(fit, full=full) or other_deed_in(fit, self.grammar, full=full)
                doubt = doubt or habit_in(fit) or opens_by_a_part(fit, command)
                doubt = doubt or (None if full else self._objection(fit, offered=True))
                if doubt and doubt.code == "made-up":
                    # The rules may know what the word was meant for.
                    doubt = refusal_of(self.game, command) or doubt
                found.append(Match(command, fit, doubt))
        return found

    def _cuts_a_verb(self, fit: Fit) -> bool:
        """At the start of a line, a verb is never short for a name."""
        first = fit.path.taken[:1]
        begun = (
            any(own.role == "verb" and own.start < first[0].start for own in fit.path.own) if first else True
        )
        return not begun and first[0].cost > 0 and fit.phrase.words[first[0].start] in self.grammar.names

    def _objection(self, fit: Fit, *, offered: bool) -> Refusal | None:
        # A line insists by having every name in quotes, as one that the app wrote cautiously does.
        in_quotes = (
            not fit.path.repairs and [fit.words_of(t).quoted for t in fit.path.taken[:2]] == [True] * 2
        )
        for objection in self.grammar.objections if offered or not in_quotes else ():
            bears = objection.verb == fit.form.verb.id and objection.offered == offered
            if bears and (reason := consult(objection.rule, self.game, fit.path.args)):
                return Malformed(reason, code="guess" if offered else "wrong-verb")
        return None

    def _command(self, fit: Fit) -> Command | None:
        form, sentence, syntax = fit.form, fit.form.sentence, fit.form.syntax
        args = {**fit.path.args, **{syntax.options[word].name: True for word in form.flags}}
        if sentence and sentence.only and not consult(sentence.only, self.game, args):
            return None
        for name, rule in sentence.derived.items() if sentence else ():
            value = args[name] if name in args else consult(rule, self.game, args)
            if value is not None:
                args[name] = value
            elif syntax.arguments[name] in form.verb.parts or {*parameters(rule)} - syntax.arguments.keys():
                return None
        common = {option.name for option in syntax.common}
        own = [*syntax.arguments, *(option.name for option in form.verb.options)]
        # In `Orc attacks`, it is the Orc who acts, whoever is up.
        actor = args.get(syntax.actor) if not form.verb_first or form.order == "no actor" else None
        subject = next(iter(getattr(actor, "members", [actor] if actor else self.subjects)), None)
        return Command(
            form.verb,
            {name: args[name] for name in own if name in args and name not in common},
            {name: value for name, value in args.items() if name in common},
            subject.name if subject else "",
        )

    def _likeliest(self, matches: Sequence[Match]) -> list[Match]:
        """Those that take the words most exactly. Readings that would do the same thing count as one."""
        least = min(((m.cost, m.doubt is not None) for m in matches), default=None)
        tied = [m for m in matches if (m.cost, m.doubt is not None) == least]
        tied = [match for match in tied if not any(match.cuts_a_name_of(other) for other in tied)]
        plainest: dict[object, tuple[int, int]] = {}
        for match in sorted(tied, key=lambda match: match.plainness):
            plainest.setdefault(match.kin, match.plainness)
        distinct: list[Match] = []
        for match in tied:
            is_new = all(match.command != other.command for other in distinct)
            if is_new and match.plainness == plainest[match.kin]:
                distinct.append(match)
        if not distinct[1:]:
            return distinct
        by_outcome = {outcome_of(self.game, match.command): match for match in reversed(distinct)}
        return [match for match in distinct if any(match is kept for kept in by_outcome.values())]

    def _next_steps(self) -> Iterator[Match]:
        """Dice alone on a line are for the step that Enter would play, or else for a plain roll."""
        words = self.phrase.words
        if not words or not (words[0] == "dice" or not words[0].strip("+-0123456789")):
            return
        panels = (panel for make in self.game.offered(PANELS) for panel in make(self.game, "gm"))
        steps = [panel.step.line for panel in panels if panel.step] or ["roll"] * (len(words[0]) == 4)
        for line in steps:
            with suppress(Refusal):
                step = self.read_line(line)
                syntax = next(
                    f.syntax for f in self.grammar.full_forms(step.verb.name) if f.verb is step.verb
                )
                dice = syntax.options["dice"].value
                assert dice
                form = Form(syntax, () if words[0] == "dice" else (dice,), ())
                for path in self.hurried.readings(form):
                    fit = Fit(self.game, self.hurried.phrase, form, path)
                    yield Match(Command(step.verb, step.args, {**step.common, **path.args}), fit)

    def _by_anyone(self) -> list[Match]:
        """With no name and nobody selected: the only one who could be the actor, or else offers."""
        matcher = self.hurried
        if any(each.arg is wanted.form.actor for wanted in matcher.wanted for each in wanted.path.taken[:1]):
            return []
        # The line names an actor, though not clearly.
        if any(
            isinstance(f.refusal, Ambiguous) and not f.path.taken and f.form.actor for f in matcher.faults
        ):
            return []
        forms = [form for form in matcher.cued() if form.order == "no actor" and self.may_lack_actor(form)]
        present = [who for who in self.game[Roster].characters if not who.away]
        wanted, faults = len(matcher.wanted), len(matcher.faults)
        found = list(islice(self._could_act(forms, present[:MAX_ACTORS_TRIED]), MAX_READINGS_LISTED))
        del matcher.wanted[wanted:], matcher.faults[faults:]
        sure = len(found) == 1 and len(present) <= MAX_ACTORS_TRIED and not self.subjects
        if (
            sure
            and (form := found[0].fit.form).verb_first
            and not form.undergone
            and form.verb.area != "fight"
        ):
            return found
        unsaid = Ambiguous("That does not say who.", code="guess")
        return [match._replace(doubt=unsaid) for match in found]

    def _could_act(self, forms: Sequence[Form], everyone: Iterable[Character]) -> Iterator[Match]:
        for who in everyone if forms else ():
            theirs = (form for form in forms if form.verb_first or who in self._skilled)
            found = [match for form in theirs for match in self.matches(self.hurried, form, who)]
            best = self._likeliest(
                [match for match in found if not any(t.made_up for t in match.fit.path.taken)]
            )
            yield from (match for match in best if is_accepted(self.game, match.command))
