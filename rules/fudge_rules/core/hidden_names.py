"""Whom a text names, and whether that is someone or something hidden from the players."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import fields, is_dataclass
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

from fudge_rules.core.characters import Character, Roster
from fudge_rules.core.common_words import (
    COMMON_WORDS,
    KINDS_AND_TITLES,
    NO_PART_OF_A_NAME,
    TITLES,
    WORDS_OF_THE_LOG,
)
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Command, Verb, leaves
from fudge_rules.engine.rulebook import Hook
from fudge_rules.engine.text import NameFinder, fold, singulars

# Each gives names that are kept from the players and are no character's, such as a secret place. These
# count only when whole.
HIDDEN_NAMES: Hook[Callable[[Game], Iterable[str]]] = Hook()
# Each gives folded words of secrets, which count alone in the GM's sentences if they have a capital.
HIDDEN_WORDS: Hook[Callable[[Game], Iterable[str]]] = Hook()
# Each gives names that the rules or the party's sheets use openly, such as Great or Fire Bolt.
OPEN_NAMES: Hook[Callable[[Game], Iterable[str]]] = Hook()
# Each names what a character has only through secret play, and not on the sheet, such as a form's claws.
HELD_IN_SECRET: Hook[Callable[[Game, Character], Iterable[str]]] = Hook()
# Each gives the ids of those who may have such a thing, with no secret on their sheet or in an effect.
HOLDERS: Hook[Callable[[Game], Iterable[int]]] = Hook()

_WORD = re.compile(r"[^\W\d_]{2,}")
_INNER_MARK = re.compile(r"['’-](?=\w{3})")
# Between the words of LordVex
_RUN_TOGETHER = re.compile(r"(?<=[a-z])(?=[A-Z])")
# A short name starts many other words, so only these count after it.
_ENDINGS = frozenset(("ian", "ians", "ite", "ites", "ish", "ist", "ists", "ese", "an", "ans", "ic"))
_SHORTEST_SLIP = 4
# Without a capital, a word that is near a shorter name than this is too often an ordinary one.
_SHORTEST_SMALL_SLIP = 6


class Bearer(NamedTuple):
    # 0 for a name that is no character's.
    who: int
    name: str
    hidden: bool


class Mention(NamedTuple):
    # Folded: the whole name, or the one word of it that the text has.
    words: str
    bearers: tuple[Bearer, ...]

    @property
    def hidden(self) -> bool:
        """A word is free while someone whom the players can see bears it."""
        return all(bearer.hidden for bearer in self.bearers)

    @property
    def whole(self) -> bool:
        return self.words == fold(self.bearers[0].name)


def words_in(name: str) -> list[str]:
    return _WORD.findall(fold(name))


def telling_words(name: str) -> set[str]:
    """The words by which a text may refer to the bearer of this name."""
    # D'Arcy may be typed as Darcy, and Jean-Luc as jeanluc.
    words = {*words_in(name), *words_in(_INNER_MARK.sub("", name))}
    own = words - NO_PART_OF_A_NAME
    if all(word in COMMON_WORDS or word in KINDS_AND_TITLES for word in own):
        # "Captain 2", "the Black Prince" and "the Ghoul Queen" are known by their titles.
        own |= TITLES.intersection(words_in(name)[-1:])
    return own or words - COMMON_WORDS - {"the"}


def proper_words(names: Iterable[str]) -> set[str]:
    """Those of their telling words that are neither common nor a kind of creature."""
    return set().union(*map(telling_words, names)) - COMMON_WORDS - KINDS_AND_TITLES


def unheard_words(roster: Roster, names: Iterable[str]) -> set[str]:
    """Their proper words that are in the name of nobody whom the players see."""
    seen = (who.as_known.name for who in roster.characters if not who.hidden)
    words = proper_words(names)
    return words and words.difference(words_in(" ".join(seen)))


def typed_texts(value: object) -> Iterator[str]:
    """All the text in a command's arguments, however deep. A character is there by id, and gives none."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple):
        yield from (text for each in value for text in typed_texts(each))
    elif is_dataclass(value) and not isinstance(value, Character | Verb):
        yield from typed_texts(tuple(getattr(value, each.name) for each in fields(value)))


def _prose_args(verb: Verb) -> list[str]:
    parts = (*leaves(verb.parts), *(each.value for each in verb.options))
    return [each.name for each in parts if isinstance(each, Arg) and each.kind.prose]


def takes_prose(verb: Verb, given: Container[str]) -> bool:
    return any(name in given for name in _prose_args(verb))


def typed_prose(command: Command) -> list[str]:
    """The GM's own words in the command, such as a roll's label."""
    typed = map(command.args.get, _prose_args(command.verb))
    return [text for text in typed if text and isinstance(text, str)]


def is_slip_for(word: str, name: str, *, capital: bool) -> bool:
    """With one letter dropped, added, changed or moved, or with an ending, as in Morcantian.

    With a capital, the start of the name counts too.
    """
    if len(word) < _SHORTEST_SLIP or word[0] != name[0]:
        return False
    is_proper, is_long = name not in COMMON_WORDS and name not in KINDS_AND_TITLES, len(name) > _SHORTEST_SLIP
    if not capital and (len(name) < _SHORTEST_SMALL_SLIP or not is_proper):
        return is_proper and word.startswith(name) and word.removeprefix(name) in _ENDINGS
    shortened = ({each, *(each[:at] + each[at + 1 :] for at in range(len(each)))} for each in (word, name))
    has_ending = word.startswith(name) and (is_long or word.removeprefix(name) in _ENDINGS)
    is_near = (is_long or is_proper) and bool(set.intersection(*shortened))
    return is_near or (is_proper and has_ending) or (capital and name.startswith(word))


class NameIndex:
    def __init__(self, bearers: tuple[Bearer, ...]) -> None:
        # Of two with one name, the later counts.
        self._by_name = {fold(bearer.name): bearer for bearer in bearers}
        self._finder = NameFinder(self._by_name)

    @cached_property
    def _by_word(self) -> dict[str, list[Bearer]]:
        by_word = defaultdict(list)
        for name, bearer in self._by_name.items():
            for word in telling_words(name) if bearer.who else ():
                by_word[word].append(bearer)
        return by_word

    def mentions(self, text: str, *, by_word: bool) -> Iterator[Mention]:
        names, rest = self._finder.take_out(text)
        for name in names:
            bearer = self._by_name[name]
            if name not in COMMON_WORDS or bearer.name.islower() or has_capital(name, text):
                yield Mention(name, (bearer,))
        for word in _WORD.findall(rest) if by_word else ():
            stem = word if word in self._by_word else next(filter(self._by_word.get, singulars(word)), None)
            if stem and (not COMMON_WORDS & {word, stem} or has_capital(word, text)):
                yield Mention(word, tuple(self._by_word[stem]))

    @cached_property
    def _hidden_by_word(self) -> dict[str, list[Bearer]]:
        things = {name: [each] for name, each in self._by_name.items() if not each.who and name.isalpha()}
        words = things | self._by_word
        return {word: bearers for word, bearers in words.items() if all(each.hidden for each in bearers)}

    def slips(self, text: str) -> Iterator[Mention]:
        """Words that are nobody's, and are nearly a word of a hidden name."""
        for typed in _WORD.findall(text):
            word = fold(typed)
            if word not in self._by_word and word not in COMMON_WORDS and word not in NO_PART_OF_A_NAME:
                for name, bearers in self._hidden_by_word.items():
                    if word != name and is_slip_for(word, name, capital=not typed.islower()):
                        yield Mention(word, tuple(bearers))


def has_capital(word: str, text: str) -> bool:
    return any(fold(each) == word for each in _WORD.findall(text) if not each.islower())


_index = lru_cache(maxsize=8)(NameIndex)


class Names:
    """Every name of a game, or of the games before and after a command."""

    def __init__(self, *games: Game) -> None:
        self._game = games[-1]
        rosters = [game[Roster] for game in games]
        bearers = [
            Bearer(0, name, True) for give in self._game.added(HIDDEN_NAMES) for name in give(self._game)
        ]
        bearers += (Bearer(each.who, each.name, True) for roster in rosters for each in roster.hidden_names)
        self._hidden_words = {word for give in self._game.added(HIDDEN_WORDS) for word in give(self._game)}
        self.any_hidden = bool(bearers or self._hidden_words)
        self.hidden, self._rosters = bearers, rosters

    @cached_property
    def _index(self) -> NameIndex:
        known = {
            (who.id, who.known_as or who.name): who.hidden
            for roster in self._rosters
            for who in roster.characters
        }
        disguised = (Bearer(who.id, who.name, True) for who in self._rosters[-1].characters if who.known_as)
        return _index((*self.hidden, *(Bearer(*key, hidden) for key, hidden in known.items()), *disguised))

    @cached_property
    def _open_words(self) -> frozenset[str]:
        names = " ".join(name for give in self._game.added(OPEN_NAMES) for name in give(self._game))
        return WORDS_OF_THE_LOG.union(_WORD.findall(fold(names)))

    def mentions(self, text: str, *, prose: bool) -> list[Mention]:
        """`prose` is for the GM's own sentences. Elsewhere, Great is a level before it is the Great Wyrm."""
        found = self._index.mentions(text, by_word=prose or self.any_hidden)
        if prose and self.any_hidden:
            if (apart := _RUN_TOGETHER.sub(" ", text)) != text:
                found = chain(found, (e for e in self._index.mentions(apart, by_word=True) if e.hidden))
            found = chain(found, self._index.slips(text), self.lone_words(text))
        return [each for each in found if prose or each.whole or not self.is_open(each.words)]

    def lone_words(self, text: str) -> Iterator[Mention]:
        for word in _WORD.findall(text) if self._hidden_words else ():
            if not word.islower() and fold(word) in self._hidden_words and not self.is_open(fold(word)):
                yield Mention(fold(word), (Bearer(0, word, True),))

    def is_open(self, word: str) -> bool:
        return not self._open_words.isdisjoint((word, *singulars(word)))

    def hidden_proper_name_in(self, label: str) -> bool:
        """True of Morcant Lore while Lord Morcant is hidden, but not of Goblin Lore."""
        found = self.mentions(label, prose=False) if self.any_hidden else ()
        return any(each.hidden and each.bearers[0].who and proper_words([each.words]) for each in found)

    def hidden_in(self, text: str, *, prose: bool = True) -> bool:
        return self.any_hidden and any(each.hidden for each in self.mentions(text, prose=prose))
