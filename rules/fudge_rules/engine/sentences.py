"""Further forms of a verb: its shorthands, and the sentences in which a GM tells it.

In a shape, `a|b` is either word, `pick_up` is two words, `<a>` is a class of words from the system's
`words.toml`, `a+` may repeat, and `[…]` may be left out. `{who}` is the verb's argument of that name, and
`{who:kind}` reads it as another kind. Whatever else the verb takes may follow the shape.
"""

import inspect
import re
import shlex
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import Any, Self

from fudge_rules.engine.data import data_file
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Each, Maybe, Part
from fudge_rules.engine.kinds import Kind
from fudge_rules.engine.records import record, unique_record
from fudge_rules.engine.rulebook import Hook

# It is given the game, and then by name those of the line's arguments that it has parameters for.
Rule = Callable[..., Any]

_PIECE = re.compile(r"[][]|[^][\s]+")
_SLOT = re.compile(r"\{(\w+)(?::(\w+))?\}")


class Words(str):
    """A keyword with several spellings. As text it is the first of them."""

    # The spellings, each split into its words, under their first word.
    runs: dict[str, list[tuple[str, ...]]]
    repeats: bool

    def __new__(cls, spellings: Iterable[str], *, repeats: bool = False) -> Self:
        runs = [tuple(spelling.split()) for spelling in spellings]
        words = super().__new__(cls, " ".join(runs[0]))
        words.runs, words.repeats = {}, repeats
        for run in runs:
            words.runs.setdefault(run[0], []).append(run)
        return words


@cache
def parameters(rule: Rule) -> tuple[str, ...]:
    return tuple(inspect.signature(rule).parameters)[1:]


def consult(rule: Rule, game: Game, args: Mapping[str, Any]) -> Any:
    """An argument that the line left out is None."""
    return rule(game, *(args.get(name) for name in parameters(rule)))


@unique_record
class Sentence:
    # The verb, then any keywords or flags that pick its form, then `name=VALUE` for what goes unsaid.
    means: str
    shape: str
    book: "Phrasebook"
    # Arguments that are worked out from the others.
    derived: Mapping[str, Rule]
    only: Rule | None = None
    # It is never run unasked. Only such a sentence may have a slot that the command leaves out.
    offered: bool = False
    # Any other reading of the same words comes first, such as a trait on the sheet.
    weak: bool = False

    @property
    def verb(self) -> str:
        return self.means.split()[0]

    @property
    def keywords(self) -> list[str]:
        return [word for word in shlex.split(self.means)[1:] if "=" not in word]

    @property
    def implied(self) -> dict[str, str]:
        return dict(word.split("=") for word in shlex.split(self.means) if "=" in word)

    @property
    def slots(self) -> dict[str, str]:
        """Each with the name of its own kind, if it has one."""
        return dict(_SLOT.findall(self.shape))

    def parts(self, declared: Mapping[str, Arg | Each]) -> tuple[Part, ...]:
        """`declared` has the verb's arguments and the values of its options, by name."""
        groups: list[list[Part]] = [[]]
        for piece in _PIECE.findall(self.shape):
            if piece == "[":
                groups.append([])
            elif piece == "]":
                inside = groups.pop()
                groups[-1].append(Maybe(*inside))
            elif slot := _SLOT.fullmatch(piece):
                groups[-1].append(Arg(slot[1], self.book.kinds[slot[2]]) if slot[2] else declared[slot[1]])
            else:
                groups[-1].append(self.book.words(piece))
        return tuple(groups[0])


@record
class Objection:
    """A reason why a line that fits a verb may not mean it."""

    # The id of one form of a verb.
    verb: str
    # It gives the reason, or no text.
    rule: Rule
    # With this, it bears only on a loose reading, which is then offered instead of being run.
    offered: bool


class Phrasebook:
    """Some sentences, with the tables of the `words.toml` beside `module`, if one is given."""

    def __init__(self, module: str = "", base: "Phrasebook | None" = None, **kinds: Kind[Any]) -> None:
        """It may use the kinds and the classes of words of its `base`."""
        self._module = module
        self._base = base
        self._sentences: list[Sentence] = []
        self._words: dict[str, Words] = {}
        self.kinds: dict[str, Kind[Any]] = {**(base.kinds if base else {}), **kinds}
        self.objections: list[Objection] = []

    def table(self, name: str) -> Mapping[str, list[str]]:
        """In the file, each entry is one text with commas in it."""
        return _table(self._module, name) if self._module else {}

    def say(
        self,
        means: str,
        *shapes: str,
        only: Rule | None = None,
        offered: bool = False,
        weak: bool = False,
        **derived: Rule,
    ) -> None:
        self._sentences += (Sentence(means, shape, self, derived, only, offered, weak) for shape in shapes)

    def objection(self, verb: str, *, offered: bool = False) -> Callable[[Rule], Rule]:
        def declare(rule: Rule) -> Rule:
            self.objections.append(Objection(verb, rule, offered))
            return rule

        return declare

    def sentences(self) -> Iterator[Sentence]:
        for means, words in self.table("shorthands").items():
            yield Sentence(means, "|".join(word.replace(" ", "_") for word in words), self, {})
        yield from self._sentences

    def words(self, piece: str) -> Words:
        if piece not in self._words:
            repeats = len(piece) > 1 and piece.endswith("+")
            choices = (piece[:-1] if repeats else piece).split("|")
            self._words[piece] = Words((s for each in choices for s in self._spelt(each)), repeats=repeats)
        return self._words[piece]

    def _spelt(self, choice: str) -> list[str]:
        if not re.fullmatch("<[a-z-]+>", choice):
            return [choice.replace("_", " ")]
        classes = self.table("classes")
        return (
            self._base._spelt(choice) if self._base and choice[1:-1] not in classes else classes[choice[1:-1]]
        )


@cache
def _table(module: str, name: str) -> dict[str, list[str]]:
    entries = data_file(module, "words.toml").get(name, {})
    return {key: [" ".join(each.split()) for each in text.split(",")] for key, text in entries.items()}


PHRASEBOOKS: Hook[Phrasebook] = Hook()
