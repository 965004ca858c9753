"""A typed line to a command."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import chain

from fudge_rules.core.characters import Roster
from fudge_rules.core.naming import named_by_args
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import VERBS, Command, Verb
from fudge_rules.engine.kinds import Mode
from fudge_rules.engine.play import COMMON_OPTIONS
from fudge_rules.engine.refusals import Ambiguous, Malformed, Refusal, Slip
from fudge_rules.engine.words import Phrase
from fudge_rules.engine.writing import write
from fudgetui.language.asides import without_an_aside
from fudgetui.language.choosing import Match, Opening, best_match, only_match
from fudgetui.language.diagnosis import diagnose, doubt_in, no_verb, no_verb_after
from fudgetui.language.matching import Matcher
from fudgetui.language.rephrasing import Rephraser, Rephrasing
from fudgetui.language.sentences.questions import answers
from fudgetui.language.sentences.sayings import Sentence
from fudgetui.language.suggesting import with_fix
from fudgetui.language.vocabulary import BEING, SHORTHANDS, SYNONYMS

MAX_LINE = 10_000
MAX_ACTORS_TRIED = 12


class Language:
    """The command language of one game state."""

    def __init__(self, game: Game, extra_verbs: Iterable[Verb] = ()) -> None:
        self.game = game
        # A line has mostly been read already, for its reading and its odds, by the time it is entered.
        self._read: dict[tuple[str, ...], Command] = {}
        self._extra_verbs = tuple(extra_verbs)
        self.verbs = [*game.offered(VERBS), *self._extra_verbs]
        self.leading_flags = [option.word for option in game.added(COMMON_OPTIONS) if not option.value]
        self.rephraser = Rephraser(game, self.forms)

    @cached_property
    def _names(self) -> dict[str, str]:
        return {word: verb.name for verb in reversed(self.verbs) for word in (verb.name, *verb.aliases)}

    def forms(self, word: str) -> tuple[Verb, ...]:
        name = self._names.get(word.lstrip("\\/"))
        return tuple(verb for verb in self.verbs if verb.name == name) if name else ()

    @property
    def reserved_words(self) -> frozenset[str]:
        """The words that no alias may take."""
        verbs = (*self.game.added(VERBS), *self.verbs)
        return frozenset(
            (*self.leading_flags, *(word for verb in verbs for word in (verb.name, *verb.aliases)))
        )

    def opening(self, line: str) -> Opening:
        if len(line) > MAX_LINE:
            raise Malformed(f"That line is too long. Keep it to {MAX_LINE:,} characters.")
        phrase = Phrase.of(line)
        words = [SYNONYMS[w] if SYNONYMS.get(w) in self.leading_flags else w for w in phrase.words]
        count = next((at for at, word in enumerate(words) if word not in self.leading_flags), len(words))
        return Opening(phrase, tuple(words[:count]), self.forms(words[count]) if count < len(words) else ())

    def parse(self, line: str, subjects: Sequence[str] = (), *, explain: bool = True) -> Command:
        """`subjects` are the names that the line may leave out, the likeliest first.

        To `explain` a refusal, and find a fix for it, takes time.
        """
        asked = (line, *subjects)
        try:
            if asked not in self._read:
                self._read[asked] = _Search(self, line, subjects).command(explain=explain)
            return self._read[asked]
        except Slip as slip:
            raise with_fix(self.game, slip, lambda fix: _Search(self, fix, subjects).command()) from None

    def read_line(self, line: str, subjects: Sequence[str] = (), game: Game | None = None) -> Command:
        """For a line inside another. It may be read in a game of its own."""
        return (Language(game, self._extra_verbs) if game else self).parse(line, subjects)

    def is_command(self, line: str) -> bool:
        """Whether it starts with a verb, or can be read as it stands."""
        try:
            return bool(self.opening(line).forms or self.parse(line, explain=False))
        except Refusal:
            return False

    def parse_full(self, line: str) -> Command | None:
        """What a line in full form means, with no shorthand, sentence or other liberty."""
        opening = self.opening(line)
        with suppress(Refusal):
            match = best_match(Matcher(self.game, self.read_line, opening.phrase), opening, Rephrasing(line))
            return match.command if match else None
        return None

    def write(self, command: Command) -> str:
        """The command as a full line that parses to itself, with no more quotes than that takes."""
        line = write(self.game, command, cautious=False)
        with suppress(Refusal):
            if self.parse(line, explain=False) == command:
                return line
        return write(self.game, command, cautious=True)


class _Search:
    """The search for what one line means. The plainer a way to read it, the sooner it is tried."""

    def __init__(self, language: Language, line: str, subjects: Sequence[str]) -> None:
        self._language = language
        self._game = language.game
        self._subjects = subjects
        self._typed = language.opening(line)
        # Each with the line that it is about. A matcher is diagnosed only if no reading is found.
        self._failures: list[tuple[str, Refusal | Matcher]] = []

    def command(self, *, explain: bool = True) -> Command:
        match = self._found()
        if match is None:
            raise self._refusal() if explain else Malformed("That line cannot be read.")
        command = match.command
        return replace(command, subject=command.subject or next(iter(self._subjects), ""))

    def _found(self) -> Match | None:
        typed = self._typed
        direct = self._read(Rephrasing(typed.phrase.line), self._subjects) if typed.forms else None
        if not typed.rest or (direct and not direct.hurried and not direct.path.guesses):
            return direct
        match = self._said(own_verb=bool(direct)) or direct or self._rephrased()
        if match and not match.path.made_up:
            return match
        return self._without_asides() or match or self._said(last=True) or self._asked()

    def _said(self, *, own_verb: bool = False, last: bool = False) -> Match | None:
        typed = self._typed
        lines = Sentence(self._game, typed.rest).lines(own_verb=own_verb, last=last)
        attempts = (self._flagged(Rephrasing(line)) for line in lines)
        # A saying may start with a word that is also a flag.
        whole = Sentence(self._game, typed.phrase).lines(own_verb=True, last=last) if typed.flags else ()
        return self._first(chain(map(Rephrasing, whole), attempts), subjects=())

    def _asked(self) -> Match | None:
        lines = answers(self._game, self._typed.rest, self._language.forms)
        return self._first(map(Rephrasing, lines), subjects=())

    def _first(self, attempts: Iterable[Rephrasing], subjects: Sequence[str]) -> Match | None:
        return next(filter(None, (self._read(attempt, subjects) for attempt in attempts)), None)

    def _rephrased(self) -> Match | None:
        rest, rephraser, subjects = self._typed.rest, self._language.rephraser, self._subjects
        attempts = chain(rephraser.by_verb(rest), rephraser.by_value(rest))
        if match := self._first(map(self._flagged, attempts), subjects):
            return match
        by_actor = (self._read(self._flagged(attempt), subjects) for attempt in rephraser.by_actor(rest))
        if matches := list(filter(None, by_actor)):
            match = only_match(self._game, matches)
            # In `Orc attacks`, it is the Orc who acts, whoever is up.
            actor = next(iter(named_by_args(match.command.args)))
            return replace(match, command=replace(match.command, subject=actor.name))
        # A line that only might have started with a trait is not blamed as a roll.
        failures = list(self._failures)
        match = self._first(map(self._flagged, rephraser.by_trait(rest)), subjects)
        self._failures = failures
        return match

    def _without_asides(self) -> Match | None:
        """What is left must hold no made-up name or text, from which the word might have been cut."""
        line = without_an_aside(self._typed.rest)
        if line is None:
            return None
        with suppress(Refusal):
            match = _Search(self._language, line, self._subjects)._found()
            return match if match and not match.path.guesses else None
        return None

    def _flagged(self, attempt: Rephrasing) -> Rephrasing:
        return replace(attempt, line=" ".join((*self._typed.flags, attempt.line)))

    def _read(self, attempt: Rephrasing, subjects: Sequence[str]) -> Match | None:
        opening = self._language.opening(attempt.line)
        if not opening.forms:
            return None
        for each, mode in self._ways(attempt, opening, () if attempt.actor else subjects):
            try:
                match = self._match(each, mode)
            except Refusal as refusal:
                self._failures.append((each.line, refusal))
                if each is attempt and mode == "hurried":
                    return None
                continue
            if match:
                return self._unless_about_subject(match, opening) if each.doubtful else match
        return None

    def _unless_about_subject(self, match: Match, opening: Opening) -> Match:
        """In `roll Stealth Orc`, the Orc may be who rolls, or whom the selected character rolls against."""
        for name in self._subjects:
            other = self._match(Rephrasing(opening.with_subject(name), actor=1, subject=True), "hurried")
            if other and other.command != match.command:
                return only_match(self._game, [match, replace(other, path=match.path)])
        return match

    def _ways(
        self, attempt: Rephrasing, opening: Opening, subjects: Sequence[str]
    ) -> Iterator[tuple[Rephrasing, Mode]]:
        about = [
            replace(attempt, line=opening.with_subject(name), actor=1, subject=True) for name in subjects
        ]
        failures = len(self._failures)
        yield attempt, "plain"
        # A name that is cut too short is not a name left out.
        if not any(isinstance(failure, Ambiguous) for _, failure in self._failures[failures:]):
            yield from ((each, "plain") for each in about)
        yield attempt, "hurried"
        if not attempt.actor:
            moved = self._language.rephraser.names_moved(attempt, opening.rest, opening.forms)
            yield from ((replace(e, line=" ".join((*opening.flags, e.line))), "hurried") for e in moved)
        yield from ((each, "hurried") for each in about)

    def _match(self, attempt: Rephrasing, mode: Mode) -> Match | None:
        opening = self._language.opening(attempt.line)
        # Otherwise a mistyped name would pass for a trait or an effect of the subject's.
        sure = [opening.start.at + 1] if attempt.subject else []
        # With no verb, `Tam Sword Orc` is as much an attack as a roll, so `vs` may not be left out.
        matcher = Matcher(
            self._game,
            self._language.read_line,
            opening.phrase,
            mode,
            sure=range(MAX_LINE) if attempt.sure else sure,
            bold=attempt.needs != "trait",
        )
        match = best_match(matcher, opening, attempt)
        if mode == "hurried" and not matcher.finished:
            self._failures.append((attempt.line, matcher))
        if mode == "plain" and match is None and self._subjects and (doubt := doubt_in(matcher)):
            raise doubt
        if mode == "plain" and match and match.path.made_up:
            # Words that joined a made-up name may be something else that the verb takes.
            careful = Matcher(
                self._game, self._language.read_line, opening.phrase, "hurried", sure=sure, bold=False
            )
            return best_match(careful, opening, attempt, cheaper_than=match.path.cost) or match
        return match

    def _refusal(self) -> Refusal:
        """That of the reading that came nearest to the end of the line."""
        typed = self._typed
        found: list[tuple[int, str, Refusal]] = []
        for line, failure in self._failures:
            refusal = diagnose(failure) if isinstance(failure, Matcher) else failure
            found.append((_words_left(line, refusal), line, refusal))
        if not found:
            return no_verb(self._game, self._language.verbs, typed.rest)
        _, line, refusal = min(found, key=lambda each: each[0])
        opening = self._language.opening(line)
        actors = [] if typed.forms else self._language.rephraser.actors(typed.rest)
        if actors and isinstance(refusal, Malformed) and (rest := typed.rest[len(actors[0]) :]):
            unknown = no_verb_after(self._game, self._language.verbs, actors[0], rest)
            told = rest[:1].holds(BEING) and not (isinstance(refusal, Slip) and refusal.fixes)
            if _words_left(line, refusal) >= len(rest.typed.split()) - told:
                return unknown
            if isinstance(traced := _traced(refusal, line, typed.phrase.line), Slip):
                traced.fixes = {**traced.fixes, **unknown.fixes}
            return traced
        if isinstance(refusal, Slip) and refusal.span == opening.rest[1:2].span and not refusal.fixes:
            line, refusal = self._without_actor(opening) or (line, refusal)
        return refusal if line == typed.phrase.line else _traced(refusal, line, typed.phrase.line)

    def _without_actor(self, opening: Opening) -> tuple[str, Refusal] | None:
        """The first word is no name, but may be right for what follows one. Then the name is missing."""
        fixes: dict[str, str] = {}
        faults: list[tuple[str, Refusal]] = []
        for who in [who for who in self._game[Roster].characters if not who.away][:MAX_ACTORS_TRIED]:
            line = opening.with_subject(who.name)
            start = self._language.opening(line).rest[2:].span[0]
            self._failures.clear()
            try:
                if match := self._match(Rephrasing(line, actor=1, subject=True), "hurried"):
                    full = self._language.write(match.command)
                    fixes[full] = full
            except Refusal:
                continue
            refusals = (diagnose(each) for _, each in self._failures if isinstance(each, Matcher))
            faults += ((line, each) for each in refusals if each.span and each.span[0] > start)
        if not fixes:
            return min(faults, key=lambda fault: _words_left(*fault), default=None)
        verb = self._typed.rest if self._typed.rest.words[0] in SHORTHANDS else opening.rest
        cause = f"That does not say who: put a name after “{verb[:1].text}”."
        only = fixes if len(fixes) == 1 else {}
        return opening.phrase.line, Slip(cause, only, span=opening.rest[:1].span)


def _words_left(line: str, refusal: Refusal) -> int:
    return len(line[refusal.span[0] :].split()) if refusal.span else 0


def _traced(refusal: Refusal, line: str, typed: str) -> Refusal:
    """Make the refusal of a rephrased line point into the line as it was typed, and mend that one."""
    start, end = refusal.span or (0, 0)
    text, left = line[start:end], len(line) - end
    at = typed.rfind(text, 0, max(len(typed) - left, 0))
    at = typed.find(text) if at < 0 else at
    refusal.span = (at, at + len(text)) if refusal.span and at >= 0 else None
    if isinstance(refusal, Slip) and refusal.span:
        refusal.fixes = {
            meant: typed[:at] + fix[start : len(fix) - left] + typed[at + len(text) :]
            for meant, fix in refusal.fixes.items()
            if fix.startswith(line[:start]) and fix.endswith(line[end:])
        } or refusal.fixes
    return refusal
