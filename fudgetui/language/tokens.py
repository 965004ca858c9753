"""A line's words as the reader takes them, less the marks that other programs and prose put round them."""

import re
from collections.abc import Iterator, Set

from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import fold
from fudge_rules.engine.words import VERSUS, Phrase, Token

MAX_LINE = 10_000
CLOSING_MARKS = re.compile(r"[.!?;…]+")

_LEAD = re.compile(r"[/!\\]+(?=\w)")
_APART = re.compile(r"(?P<open>\[\[|@(?=\w))?(?P<word>.*?[\w)])(?:\]\])?(?P<mark>[.!?;…]+)?")
_EXPLODING = re.compile(r"d[0-9]+!", re.IGNORECASE)
_COUNTED = re.compile(r"([-+]?[0-9]+)([a-z]+)", re.IGNORECASE)


def phrase_of(line: str, flags: Set[str]) -> Phrase:
    """A `/`, `!` or `\\` before the first word, or the first after any flags, is passed over."""
    if len(line) > MAX_LINE:
        raise Malformed(f"That line is too long. Keep it to {MAX_LINE:,} characters.", code="too-long")
    tokens = list(Phrase.of(line).tokens)
    for at, token in enumerate(tokens):
        if token.word and (lead := _LEAD.match(token.text)):
            tokens[at] = _cut(token, lead.end(), len(token.text))
        if tokens[at].word not in flags:
            break
    return Phrase(line, tuple(tokens))


def loosened(phrase: Phrase, units: Set[str]) -> Phrase:
    """With a closing mark as a word of its own, `20gp` as two words, and `@Pip` and `[[4dF]]` bare."""
    return Phrase(phrase.line, tuple(piece for token in phrase.tokens for piece in _pieces(token, units)))


def _pieces(token: Token, units: Set[str]) -> Iterator[Token]:
    found = _APART.fullmatch(token.text) if token.word and token.word not in VERSUS else None
    # Elsewhere, `1d6!` is a die that explodes.
    if found is None or _EXPLODING.search(token.text):
        yield token
        return
    start, end = found.span("word")
    counted = _COUNTED.fullmatch(found["word"])
    if counted and fold(counted[2]) in units:
        yield _cut(token, start, start + counted.end(1))
        start += counted.end(1)
    yield _cut(token, start, end)
    if found["mark"]:
        yield _cut(token, *found.span("mark"))


def _cut(token: Token, start: int, end: int) -> Token:
    text = token.text[start:end]
    return Token(text, token.start + start, token.start + end, fold(text))
