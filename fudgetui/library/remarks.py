"""Words in a note that speak of secrecy, but are no mark. The GM is asked if they mean a scene's lines."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import chain

from fudge_rules.core.hidden_names import telling_words, words_in
from fudge_rules.engine.text import clean, fold, singular
from fudgetui.language.hints import hints_at_secrecy
from fudgetui.language.marks import beside_secrecy, has_mark
from fudgetui.library.sections import NoteSection

# The whole library is for the GM, so to say only that keeps nothing back.
_FOR_THE_GM = re.compile(r"\b[gd]m(?:['’]?s)?(?:[ -]notes?\b|(?=\W*:))|\bis for the [gd]m\b", re.IGNORECASE)
# Beside a name, these are enough to ask about.
_KEEPS_OUT_OF_SIGHT = re.compile(
    r"\b(hid(e|es|ing)|lurk(s|ing)?|invisible|out of sight|surprise|hints?|nobody|no[ -]one|quiet|not yet"
    r"|from the (players|pcs|party)|players['’]|watch(es|ing) from|waits? until)(?!\w)",
    re.IGNORECASE,
)
_AN_ORDER_TO_HIDE = re.compile(r"(?:^|\bto |- )[Hh]ide\b")
_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=[A-Z])")
# In words. A longer heading above a scene is a title, such as The Secret of the Marsh.
_LONGEST_LABEL = 3


class Remarks:
    def __init__(self, note: list[NoteSection], source: str) -> None:
        """`source` still has its comments and its front matter."""
        self._note, self._lines = note, source.split("\n")

    @cached_property
    def _sentences(self) -> dict[NoteSection, list[str]]:
        ends = (*(each.line - 1 for each in self._note[1:]), len(self._lines))
        return {section: list(self._in(section, end)) for section, end in zip(self._note, ends, strict=True)}

    @cached_property
    def _by_section(self) -> dict[NoteSection, list[str]]:
        return {section: list(filter(_is_a_remark, texts)) for section, texts in self._sentences.items()}

    @cached_property
    def _by_word(self) -> dict[str, str]:
        loose = filter(_KEEPS_OUT_OF_SIGHT.search, chain(*self._sentences.values()))
        remarks = chain(loose, *self._by_section.values())
        return {singular(word): remark for remark in remarks for word in words_in(remark)}

    def _in(self, section: NoteSection, end: int) -> Iterator[str]:
        commands = dict(section.commands)
        for number, line in enumerate(self._lines[section.line - 1 : end], section.line):
            if line and number not in commands:
                yield from _SENTENCE_END.split(_plain(line))

    def doubt_about(self, section: NoteSection) -> str:
        """One that names what an open line brings. If no line is secret, any remark on the scene will do."""
        lines = [line for _, line in section.commands]
        told = [line for line in lines if not fold(line).startswith(("secret", "hide ", "remind "))]
        kept = [line for line in lines if fold(line).startswith(("secret", "hide "))]
        hidden = {word for line in kept if line.startswith("hide ") for word in _names_in(line)}
        named = (singular(word) for line in told for word in sorted(_names_in(line) - hidden))
        doubts = [self._by_word[word] for word in named if word in self._by_word]
        if told and not kept:
            doubts += (*self._by_section[section], *self._above(section))
        return next(iter(doubts), "")

    def _above(self, section: NoteSection) -> Iterator[str]:
        while section.parent:
            section = section.parent
            if _is_a_label(section.heading) and hints_at_secrecy(_plain(section.heading)):
                yield section.heading
            for remark in self._by_section[section]:
                is_a_field = section.parent is None and re.match(r"[\w -]+: ", remark)
                if remark != _plain(section.heading) and (is_a_field or has_mark(remark)):
                    yield remark


def _is_a_label(heading: str) -> bool:
    is_like_a_title = heading.startswith("The ") or heading.split()[_LONGEST_LABEL:]
    return not (is_like_a_title and beside_secrecy(heading))


def _is_a_remark(sentence: str) -> bool:
    return hints_at_secrecy(sentence) or has_mark(sentence[:400]) or bool(_AN_ORDER_TO_HIDE.search(sentence))


def _plain(line: str) -> str:
    return " ".join(_FOR_THE_GM.sub("", re.sub(r"[#*`%>]|<!--|--(?=>)", "", clean(line[:2000]))).split())


def _names_in(line: str) -> set[str]:
    """Those that it writes with a capital, before its colon."""
    return telling_words(" ".join(word for word in line.partition(":")[0].split()[1:] if word[0].isupper()))
