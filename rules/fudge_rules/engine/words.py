"""A line as words: quoting, punctuation, and runs of words."""

import re
from collections.abc import Set
from dataclasses import dataclass

from fudge_rules.engine.text import fold

PUNCTUATION = frozenset(",:=")

# Inside quotes, a doubled quote stands for itself.
_TOKEN = re.compile(r'["“”„](?P<quoted>(?:""|““|””|[^"“”])*)["“”](?![^\s,:=])|[,:=]|[^\s,:=]+')
_QUOTE = re.compile('["“”]')
_DOUBLED = re.compile(r'(["“”])\1')


@dataclass(frozen=True, slots=True)
class Token:
    text: str
    start: int
    end: int
    # The folded text, or None in quotes, which make any word mere text.
    word: str | None


@dataclass(frozen=True, slots=True)
class Phrase:
    """A run of tokens that still knows how it was typed."""

    line: str
    tokens: tuple[Token, ...]

    @classmethod
    def of(cls, line: str) -> "Phrase":
        tokens = []
        for found in _TOKEN.finditer(line):
            quoted = found["quoted"]
            text = found[0] if quoted is None else _DOUBLED.sub(r"\1", quoted)
            tokens.append(Token(text, *found.span(), fold(text) if quoted is None else None))
        return cls(line, tuple(tokens))

    def __len__(self) -> int:
        return len(self.tokens)

    def __getitem__(self, part: slice) -> "Phrase":
        return Phrase(self.line, self.tokens[part])

    @property
    def quoted(self) -> bool:
        return len(self.tokens) == 1 and self.tokens[0].word is None

    @property
    def span(self) -> tuple[int, int]:
        return (self.tokens[0].start, self.tokens[-1].end) if self.tokens else (len(self.line),) * 2

    @property
    def typed(self) -> str:
        return self.line[slice(*self.span)]

    @property
    def text(self) -> str:
        return self.tokens[0].text if self.quoted else self.typed

    @property
    def words(self) -> list[str]:
        return [token.word or "" for token in self.tokens]

    def holds(self, words: Set[str]) -> bool:
        return any(token.word in words for token in self.tokens)

    def split(self) -> list["Phrase"]:
        """The parts between commas, empty ones too."""
        commas = [place for place, token in enumerate(self.tokens) if token.word == ","]
        return [self[a + 1 : b] for a, b in zip([-1, *commas], [*commas, len(self)], strict=True)]


def quoted(text: str) -> str:
    return '"' + _QUOTE.sub(r"\g<0>\g<0>", text) + '"'


def typable(text: str) -> str:
    """The text as a person would type it: in quotes only if it holds punctuation."""
    return quoted(text) if re.search(r'[,:="“”„]', text) or not text else text
