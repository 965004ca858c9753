"""A typed line to a command."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from fudge_rules.core.characters import Character
from fudge_rules.core.naming import Who
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import VERBS, Arg, Command, Verb
from fudge_rules.engine.kinds import GUESS
from fudge_rules.engine.play import COMMON_OPTIONS
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Ambiguous, Malformed, Refusal
from fudge_rules.engine.text import closest, listed, shortened
from fudge_rules.engine.words import Phrase, quoted
from fudgetui.language.diagnosis import diagnose
from fudgetui.language.matching import Matcher, PartialReading, common_options
from fudgetui.language.writing import write

MAX_LINE = 10_000
MAX_READINGS_LISTED = 4


@record
class Opening:
    """The start of a line: any leading flags, and the forms of the verb that follows them."""

    phrase: Phrase
    flags: tuple[str, ...]
    forms: tuple[Verb, ...]

    @property
    def start(self) -> PartialReading:
        return PartialReading(len(self.flags) + 1, dict.fromkeys(self.flags, True))


class Language:
    """The command language of one game state."""

    def __init__(self, game: Game, extra_verbs: Iterable[Verb] = ()) -> None:
        self.game = game
        self.verbs = [*game.offered(VERBS), *extra_verbs]

    def forms(self, word: str) -> tuple[Verb, ...]:
        name = next((verb.name for verb in self.verbs if word == verb.name or word in verb.aliases), None)
        return tuple(verb for verb in self.verbs if verb.name == name)

    @property
    def leading_flags(self) -> list[str]:
        return [option.word for option in self.game.added(COMMON_OPTIONS) if not option.value]

    @property
    def reserved_words(self) -> set[str]:
        """All that can start a line, in systems that are off too."""
        declared = self.game.added(VERBS)
        return {word for verb in (*declared, *self.verbs) for word in (verb.name, *verb.aliases)} | {
            *self.leading_flags
        }

    def opening(self, line: str) -> Opening:
        if len(line) > MAX_LINE:
            raise Malformed(f"That line is too long. Keep it to {MAX_LINE:,} characters.")
        phrase = Phrase.of(line)
        words = phrase.words
        count = next((at for at, word in enumerate(words) if word not in self.leading_flags), len(words))
        return Opening(phrase, tuple(words[:count]), self.forms(words[count]) if count < len(words) else ())

    def parse(self, line: str, subjects: Sequence[str] = ()) -> Command:
        """`subjects` are the names that the line may leave out, the likeliest first."""
        opening = self.opening(line)
        if not opening.forms:
            raise self._no_verb(opening)
        try:
            return replace(self._best(opening)[0], subject=next(iter(subjects), ""))
        except Malformed:
            for subject in subjects:
                if command := self._about(opening, subject):
                    return replace(command, subject=subject)
            raise

    def _about(self, opening: Opening, subject: str) -> Command | None:
        """The line with this name put in after its verb, if that makes sense of it."""
        line, verb_ends = opening.phrase.line, opening.phrase.tokens[len(opening.flags)].end
        named = f"{line[:verb_ends]} {quoted(subject)}{line[verb_ends:]}"
        try:
            command, path = self._best(self.opening(named))
        except Refusal:
            return None
        names_someone = isinstance(next(iter(command.args.values()), None), Character | Who)
        # Otherwise a mistyped name would pass for a trait or an effect of the subject's.
        guessed_next = path.cost >= GUESS and any(start == opening.start.at + 1 for start, _ in path.loose)
        return command if names_someone and not guessed_next else None

    def write(self, command: Command) -> str:
        """The command as a full line that parses to itself, with no more quotes than that takes."""
        line = write(self.game, command, cautious=False)
        try:
            if self.parse(line) == command:
                return line
        except Refusal:
            pass
        return write(self.game, command, cautious=True)

    def _best(self, opening: Opening) -> tuple[Command, PartialReading]:
        matcher = Matcher(self.game, opening.phrase)
        readings = [(verb, path) for verb in opening.forms for path in matcher.readings(verb, opening.start)]
        if not readings:
            raise diagnose(matcher)
        verb, best = min(readings, key=lambda reading: reading[1].cost)
        rivals = []
        for command in (self._command(*reading) for reading in readings if reading[1].cost == best.cost):
            if command not in rivals:
                rivals.append(command)
        for fault in matcher.faults:
            overlooked = any(start == fault.path.at and end <= fault.end for start, end in best.loose)
            if overlooked and isinstance(fault.refusal, Ambiguous):
                raise fault.refusal
        unfinished = self._longer_name(matcher, best)
        if unfinished or len(rivals) > 1:
            lines = [write(self.game, command, cautious=True) for command in rivals[:MAX_READINGS_LISTED]]
            lines += filter(None, [unfinished])
            either = listed((f"‹{line}›" for line in lines), "or")
            raise Ambiguous(f"That could be {either}. Put the names in quotes to settle it.")
        return self._command(verb, best), best

    def _longer_name(self, matcher: Matcher, best: PartialReading) -> str | None:
        """`wound Orc 2` may be a line about Orc 2 that is not finished yet."""
        size = len(matcher.phrase)
        for wanted in matcher.wanted:
            start, end = wanted.path.last
            unfinished = wanted.required and wanted.path.at == end == size and not wanted.path.cost
            if unfinished and start < best.last[0] and isinstance(wanted.what, Arg) and end - start > 1:
                name = matcher.phrase[start:end]
                return f"{name.line[: name.span[0]]}{quoted(name.text)} {wanted.what.kind.label}"
        return None

    def _command(self, verb: Verb, path: PartialReading) -> Command:
        common = {option.name for option in common_options(self.game, verb)}
        return Command(
            verb,
            {name: value for name, value in path.args.items() if name not in common},
            {name: value for name, value in path.args.items() if name in common},
        )

    def _no_verb(self, opening: Opening) -> Malformed:
        word = opening.phrase[len(opening.flags) : len(opening.flags) + 1]
        if not word:
            return Malformed("Give a command, such as “roll” or “help”.")
        for system in self.game.book.systems:
            if any(word.words[0] == verb.name for verb in system.added(VERBS)):
                return Malformed(
                    f"“{word.text}” belongs to {system.title}, which is off. Say “rule {system.name} on”.",
                    span=word.span,
                )
        names = [verb.name for verb in self.verbs]
        begun = [name for name in dict.fromkeys(names) if word.words[0] and name.startswith(word.words[0])]
        near = begun[0] if len(begun) == 1 else closest(word.text, names, 0.6)
        start, end = word.span
        return Malformed(
            f"There is no command “{shortened(word.text)}”. "
            + (f"Did you mean {near}?" if near else "“help” lists them."),
            span=word.span,
            fix=near and word.line[:start] + near + word.line[end:],
        )
