"""A typed line to a command, or to the lines that could be offered in its place."""

import re
from collections.abc import Callable, Container, Iterable, Sequence
from contextlib import suppress
from copy import copy
from typing import TYPE_CHECKING

from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import VERBS, Arg, Command, Verb
from fudge_rules.engine.play import COMMON_OPTIONS, REAL_DICE
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import AgainstTheRules, Refusal
from fudge_rules.engine.sentences import PHRASEBOOKS, Phrasebook
from fudge_rules.engine.words import Phrase
from fudge_rules.engine.writing import write
from fudgetui.language.forms import grammar_of
from fudgetui.language.paths import Path
from fudgetui.language.roles import Marked, roles_on
from fudgetui.language.secret_words import without_bare_marks
from fudgetui.language.tokens import MAX_LINE as MAX_LINE
from fudgetui.language.tokens import phrase_of
from fudgetui.language.trial import is_accepted

# The modules that match and mend a line are imported with the first line, to keep the start quick.
if TYPE_CHECKING:
    from fudgetui.language.gathering import Gathering

_LAST_DICE = re.compile(r" (dice|sum)=\S+$")
MAX_LINES_KEPT = 8
MAX_FIXES = 3


@record
class Opening:
    """The start of a line: any leading flags, and the forms of the verb that follows them."""

    phrase: Phrase
    flags: tuple[str, ...]
    forms: tuple[Verb, ...]

    @property
    def rest(self) -> Phrase:
        """From the verb on."""
        return self.phrase[len(self.flags) :]


def _only_announces(words: Phrase, ours: Container[str]) -> bool:
    """Whether the first word is `note` mistyped, or a `/command` that is not ours."""
    first, slashed = words.words[0], words.line[: words.span[0]].endswith(("/", "!"))
    is_note = first in ("n", "nt") or (sorted(first) == sorted("note") and first[0] == "n")
    return is_note or (slashed and first not in ours)


class Language:
    """The command language of one game state."""

    def __init__(
        self, game: Game, extra_verbs: Iterable[Verb] = (), books: Iterable[Phrasebook] = ()
    ) -> None:
        """`books` has the sentences of the extra verbs."""
        self.game = game
        self._extras = tuple(extra_verbs), tuple(books)
        self.verbs = [*game.offered(VERBS), *self._extras[0]]
        self.grammar = grammar_of(
            self.verbs, game.added(COMMON_OPTIONS), (*game.offered(PHRASEBOOKS), *self._extras[1])
        )
        self.leading_flags = self.grammar.leading_flags
        # A line has mostly been read already, for its colours and its odds, by the time it is entered.
        self._read: dict[tuple[str, ...], Gathering] = {}

    def forms(self, word: str) -> tuple[Verb, ...]:
        return tuple(form.verb for form in self.grammar.full_forms(word))

    @property
    def reserved_words(self) -> frozenset[str]:
        """The words that no alias may take."""
        verbs = (*self.game.added(VERBS), *self.verbs)
        return frozenset(
            (*self.leading_flags, *(word for verb in verbs for word in (verb.name, *verb.aliases)))
        )

    def opening(self, line: str) -> Opening:
        gathering = self.gather(line)
        return Opening(gathering.phrase, gathering.flags, self.forms(gathering.verb))

    def gather(self, line: str, subjects: Sequence[str] = ()) -> "Gathering":
        """Nothing is matched until it is asked for."""
        from fudgetui.language.gathering import Gathering

        return Gathering(
            self.game, self.grammar, self.read_line, phrase_of(line, {*self.leading_flags}), subjects
        )

    def _gathered(self, line: str, subjects: Sequence[str]) -> "Gathering":
        """It is kept only once it is finished, because worker threads read lines too."""
        found = self._read.get((line, *subjects))
        if found is None:
            found = self.gather(line, subjects)
            found.finish()
            self._read = {**dict([*self._read.items()][-MAX_LINES_KEPT:]), (line, *subjects): found}
        return found

    def read_line(self, line: str, subjects: Sequence[str] = (), game: Game | None = None) -> Command:
        """For a line inside another. It may be read in a game of its own."""
        return (Language(game, *self._extras) if game else self).parse(line, subjects)

    def parse(self, line: str, subjects: Sequence[str] = ()) -> Command:
        """`subjects` are the names that the line may leave out, the likeliest first."""
        gathering = self._gathered(line, subjects)
        if gathering.command:
            return gathering.command
        from fudgetui.language.diagnosis import diagnose

        raise copy(gathering.refusal or diagnose(gathering))

    def parse_full(self, line: str) -> Command | None:
        """What a line in full form means, with no shorthand, sentence or other liberty."""
        with suppress(Refusal):
            return self.gather(line).as_written()
        return None

    def is_command(self, line: str) -> bool:
        """Whether it starts with a verb, or can be read as it stands."""
        try:
            return bool(self.opening(line).forms or self.parse(line))
        except Refusal:
            return False

    def write(self, command: Command) -> str:
        """The command as a full line that parses to itself, with no more quotes than that takes."""
        line = write(self.game, command, cautious=False)
        # In full form, it means the same whoever is selected, and whatever dice were given after it.
        typed = (each for key, each in self._read.items() if line in (key[0], _LAST_DICE.sub("", key[0])))
        kept = (each.command for each in typed if each.command and each.best is each.full)
        read = (same for each in kept for same in (each, each.without_common(*REAL_DICE)))
        with suppress(Refusal):
            if command in read or self._gathered(line, ()).command == command:
                return line
        return write(self.game, command, cautious=True)

    def offers(
        self, line: str, subjects: Sequence[str], refusal: Refusal, wanted: Callable[[], bool] = lambda: True
    ) -> list[str]:
        """The commands that a refused line may have meant, as whole lines that would be accepted."""
        from fudgetui.language.offers import offered

        try:
            gathering = self._gathered(line, subjects)
        except Refusal:
            return []
        lines = [*self._fixed(gathering, refusal), *self._inner_offers(gathering, subjects)]
        if not (lines or gathering.command) and (bare := without_bare_marks(line)) != line:
            lines = self._accepted(gathering, [bare])
        if not lines:
            if gathering.offers is None:
                gathering.offers = [self.write(command) for command in offered(gathering, wanted)]
            lines += gathering.offers
        if not (lines or gathering.command) and '"' in line:
            lines = self._without_quotes(gathering, wanted)
        if isinstance(refusal, AgainstTheRules) and gathering.command:
            lines += self._accepted(gathering, [f"force {self.write(gathering.command)}"])
        return list(dict.fromkeys(lines))

    def reason_beside(self, line: str, refusal: Refusal, offer: str) -> str:
        """Why a line was refused. The usage is that of the first offer's verb, unless another was typed."""
        from fudgetui.language.diagnosis import USAGE, hint_for

        shown = refusal.reason.partition(USAGE)[2].split()[:1]
        with suppress(Refusal):
            is_typed = self.gather(line).verb not in ("", *offer.split())
            if shown and not is_typed and (verb := self.parse(offer).verb).name != shown[0]:
                return f"That is no command as it stands. {hint_for(verb)}"
        return refusal.reason

    def as_a_note(self, line: str, subjects: Sequence[str] = ()) -> list[str]:
        """The line that keeps these words as a note, unless they are a command that was only turned down."""
        with suppress(Refusal):
            gathering, note = self._gathered(line, subjects), self.grammar.full_forms("note")[0]
            words = gathering.hurried.phrase[gathering.hurried.after_flags(note) :]
            words = words[1:] if words[1:] and _only_announces(words, self.grammar.names) else words
            if words and not gathering.command and gathering.verb != "note":
                text = line[words.span[0] :].strip().lstrip(",: ")
                secret = {"secret": True} if gathering.sounds_secret else {}
                return self._accepted(gathering, [self.write(Command(note.verb, {"text": text}, secret))])
        return []

    def roles(self, line: str, subjects: Sequence[str] = ()) -> tuple[Marked, ...]:
        """By the line's reading, or else by the one that got furthest."""
        from fudgetui.language.diagnosis import after_a_name, furthest

        gathering = self._gathered(line, subjects)
        if gathering.best:
            return roles_on(gathering.best[0].fit.phrase, gathering.best[0].fit.path)
        there = furthest(gathering)
        path = there[0].path if there else after_a_name(gathering) or Path(len(gathering.flags))
        return roles_on(gathering.hurried.phrase, path)

    def _without_quotes(self, gathering: "Gathering", wanted: Callable[[], bool]) -> list[str]:
        """Other programs want quotes round words that are two arguments here, such as "Sense Matter"."""
        bare = gathering.phrase.line.replace('"', "")
        try:
            return self._accepted(gathering, [self.write(self.parse(bare, gathering.names))])
        except Refusal as refusal:
            return self.offers(bare, gathering.names, refusal, wanted)

    def _fixed(self, gathering: "Gathering", refusal: Refusal) -> list[str]:
        """The line that the refusal itself puts forward. It may hold another slip."""
        fix = refusal.fix
        for _ in range(MAX_FIXES):
            if not fix or gathering.loses_a_measure(fix):
                break
            try:
                self.parse(fix, gathering.names)
                return self._accepted(gathering, [fix])
            except Refusal as another:
                fix = another.fix
        return []

    def _inner_offers(self, gathering: "Gathering", subjects: Sequence[str]) -> list[str]:
        """For `odds LINE` and the like: those of the inner line, each after the same start."""
        taken = [
            (m.fit.phrase, t.start) for m in gathering.best for t in m.fit.path.taken if t.arg.kind.holds_line
        ]
        wanted = (w for w in gathering.plain.wanted if isinstance(w.what, Arg) and w.what.kind.holds_line)
        for phrase, at in taken or [(gathering.phrase, each.path.at) for each in wanted][:1]:
            start = phrase[at:].span[0]
            try:
                self.parse(phrase.line[start:], subjects)
            except Refusal as refusal:
                inner = self.offers(phrase.line[start:], subjects, refusal)
                return self._accepted(gathering, [phrase.line[:start] + each for each in inner])
        return []

    def _accepted(self, gathering: "Gathering", lines: Sequence[str]) -> list[str]:
        found = []
        for line in lines:
            with suppress(Refusal):
                command = self.parse(line, gathering.names)
                exposes = gathering.sounds_secret and not (command.verb.plain or "secret" in command.common)
                found += [f"secret {line}" if exposes else line] if is_accepted(self.game, command) else []
        return found
