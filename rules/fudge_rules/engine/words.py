"""A line as words: quoting, punctuation, and runs of words."""

import re
from collections.abc import Set
from dataclasses import dataclass

from fudge_rules.engine.text import fold


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


PUNCTUATION = frozenset(",:=")
ARTICLES = word_set("the a an his her its their")
PREPOSITIONS = word_set(
    """about above across after along among around at before behind below beneath beside between by down
    during for from in inside into near of off on onto out outside over past through to toward towards under
    up upon with within without"""
)
CONJUNCTIONS = frozenset(("and", "&"))
SMALL_WORDS = ARTICLES | PREPOSITIONS | CONJUNCTIONS
# Words that add nothing to a line: "Perception check", "all the orcs", "2 hours later".
IDLE_WORDS = word_set("check save test roll all later please bonus penalty modifier also just extra")
PRONOUNS = word_set("he she it they we you me him them is")
DIFFICULTY = word_set("difficulty diff dc tn target need needs needing")
VERSUS = frozenset(("vs", "vs.", "v", "v.", "versus", "against"))

# Inside quotes, a doubled quote stands for itself.
_TOKEN = re.compile(r'["“”„](?P<quoted>(?:""|““|””|[^"“”])*)["“”](?![^\s,:=])|[,:=]|[^\s,:=]+')
_WIDE = str.maketrans("，：＝", ",:=")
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
        for found in _TOKEN.finditer(line.translate(_WIDE)):
            bare = found["quoted"] is None
            text = found[0] if bare else _DOUBLED.sub(r"\1", line[slice(*found.span("quoted"))])
            tokens.append(Token(text, *found.span(), fold(text) if bare else None))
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

    @property
    def before(self) -> str:
        """The folded text of the line up to this phrase."""
        return fold(self.line[: self.span[0]])

    @property
    def after(self) -> str:
        """The folded text of the line after this phrase."""
        return fold(self.line[self.span[1] :])

    def replaced(self, text: str) -> str:
        """The whole line, with this text in place of the phrase."""
        start, end = self.span
        return self.line[:start] + text + self.line[end:]

    def holds(self, words: Set[str]) -> bool:
        return any(token.word in words for token in self.tokens)

    def split(self, separators: Set[str] = frozenset(",")) -> list["Phrase"]:
        """The parts between commas, empty ones too."""
        commas = [place for place, token in enumerate(self.tokens) if token.word in separators]
        return [self[a + 1 : b] for a, b in zip([-1, *commas], [*commas, len(self)], strict=True)]


def quoted(text: str) -> str:
    return '"' + _QUOTE.sub(r"\g<0>\g<0>", text) + '"'


def typable(text: str) -> str:
    """The text as a person would type it: in quotes only if it holds punctuation."""
    return quoted(text) if re.search(r'[,:=，：＝"“”„]', text) or not text else text
