"""What characters have that the players do not know of, and whether a text names any of it."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from fudge_rules.core.characters import Character, Gear, Roster, Untold
from fudge_rules.core.common_words import COMMON_WORDS, KINDS_AND_TITLES, NO_PART_OF_A_NAME
from fudge_rules.core.effects import Effects
from fudge_rules.core.gear_words import ARMOURS, ARMS, COINS
from fudge_rules.core.hidden_names import (
    HELD_IN_SECRET,
    HOLDERS,
    Names,
    has_capital,
    is_slip_for,
    telling_words,
    typed_texts,
    words_in,
)
from fudge_rules.core.naming import named_by_args
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command
from fudge_rules.engine.text import fold, mentions, stems

KEPT_BACK = "Kept from the players: it names something that a character has or had in secret"


def _stems(words: Iterable[str]) -> set[str]:
    return {stem for word in words for stem in stems(word)}


def _on_sheet(who: Character) -> set[tuple[str, str]]:
    """The sort and the name of each thing."""
    features = {(each.sort, each.name) for each in who.features}
    return (
        features | {("trait", each.name) for each in who.traits} | {("gear", each.name) for each in who.gear}
    )


def _is_plain(gear: Gear) -> bool:
    """Anyone can see that it is a dagger, but not that it is Nightfang, or what is in a pocket."""
    return fold(gear.name) in (COINS if gear.sort == "item" else (*ARMS, *ARMOURS, "shield"))


class HeldInSecret:
    """Of one game, or of the games before and after a command. What is known in either is no secret."""

    def __init__(self, *games: Game) -> None:
        self._games = games
        self._found: dict[int, set[str]] = {}

    @cached_property
    def _holders(self) -> set[int]:
        """With none, as in most play, no text is read at all."""
        return {
            who
            for game in self._games
            for who in (
                *(each.id for each in game[Roster].characters if each.known_sheet),
                *(each.bearer for each in game[Effects].active if each.secret),
                *(owner for owner, _ in game[Untold].names),
                *(who for give in game.added(HOLDERS) for who in give(game)),
            )
        }

    @cached_property
    def everything(self) -> set[str]:
        return {name for who in self._holders for name in self.all_of(who)}

    def unheard_of(self, holders: Iterable[Character]) -> set[str]:
        """The skills, gear and the like that these have in secret, and that nobody is known to have."""
        names = {name for who in holders for name in self._in_use(who.id)}
        everyone = self._games[-1][Roster].characters if names else ()
        known = {name for who in everyone if not who.hidden for name in map(fold, self._shown(who))}
        return {name for name in names if fold(name) not in known}

    def _records(self, who: int) -> Iterator[tuple[Game, Character]]:
        return ((game, found) for game in self._games if (found := game[Roster].by_id.get(who)))

    def _known(self, who: int) -> set[str]:
        """The folded names on their sheet, and of their effects, that are no secret."""
        known = set()
        for game, found in self._records(who):
            untold = set(map(fold, game[Untold].of(who))) if found.kind != "pc" else set()
            known |= set(map(fold, found.as_known.sheet.names)) - untold
            known |= {fold(each.name) for each in game[Effects].on(who) if not each.secret}
        return known

    def _shown(self, who: Character) -> Iterable[str]:
        """Of a foe the players see neither the sheet nor the spells."""
        if who.kind == "pc":
            return self._known(who.id)
        return (each.name for each in self._games[-1][Effects].on(who.id) if not (each.secret or each.spell))

    def _in_use(self, who: int) -> set[str]:
        """What a rule may name by itself: a skill or a weapon, but no effect and nothing that has ended."""
        if who in self._holders and who not in self._found and (records := list(self._records(who))):
            names = {
                name for each in records for give in each[0].added(HELD_IN_SECRET) for name in give(*each)
            }
            first, last = records[0][1], records[-1][1]
            if first.known_sheet:
                names.update(name for _, name in _on_sheet(first) - _on_sheet(last.as_known))
            known = set(map(fold, first.as_known.sheet.names)) if names else set()
            if first.kind != "pc" and not first.hidden and (untold := records[0][0][Untold].of(who)):
                named = {each.name for each in first.gear if each.name in untold and not _is_plain(each)}
                named |= {
                    each.name
                    for each in first.traits
                    if each.name in untold and not self._names.is_open(fold(each.name))
                }
                names, known = names | named, known - set(map(fold, named))
            # A name that was forced on them is known.
            called = last.as_known.name
            self._found[who] = {
                each for each in names if fold(each) not in known and not mentions(called, each)
            }
        return self._found.get(who, set())

    def all_of(self, who: int) -> set[str]:
        if who not in self._holders:
            return set()
        game, known = self._games[-1], self._known(who)
        names = (*(each.name for each in game[Effects].on(who)), *game[Untold].of(who))
        return self._in_use(who) | {name for name in names if fold(name) not in known}

    def named_by_a_rule(self, text: str, about: Iterable[int]) -> bool:
        """A foe's secret does not count where someone else in the line is known to have the same."""
        everyone = [found for who in about if (found := self._games[0][Roster].by_id.get(who))]
        return any(
            who.kind == "pc"
            or all(fold(name) not in self._known(each.id) for each in everyone if each is not who)
            for who in everyone
            for name in self._in_use(who.id)
            if mentions(text, name)
        )

    def named_beside_another(self, text: str, about: Iterable[int], others: Iterable[int]) -> bool:
        """In a roll for several, Bo's line may name what only Ann has, and has in secret."""
        known = {name for who in about for name in self._known(who)}
        return any(
            mentions(text, name) and fold(name) not in known for who in others for name in self._in_use(who)
        )

    def named_in_a_record(self, text: str, about: Iterable[int]) -> bool:
        """For the GM's words that stay in a pane, such as a debt's. They are about whomever they name."""
        if not self._holders:
            return False
        named = (each.who for mention in self._names.mentions(text, prose=True) for each in mention.bearers)
        return self.named_by_the_gm(text, {*about, *named})

    def named_in_a_later_line(self, command: Command) -> bool:
        """A line that is played inside another has no guard of its own, and nobody to ask."""
        about = [who.id for who in named_by_args(command.args)] if self._holders else ()
        texts = typed_texts(tuple(command.args.values())) if self._holders else ()
        return any(self.named_in_a_record(text, about) for text in texts)

    def _holders_named(self, text: str) -> Iterator[int]:
        """Also by a former name, by the start of a name, or with a slip."""
        game, typed = self._games[-1], [word for word in words_in(text) if has_capital(word, text)]
        former = ((each.who, each.name) for each in game[Roster].former_names)
        present = ((who.id, who.name) for who in game[Roster].characters)
        for who, name in (*present, *former, *game[Untold].gone) if typed else ():
            own = telling_words(name) if who in self._holders else ()
            if any(word == each or is_slip_for(word, each, capital=True) for word in typed for each in own):
                yield who

    def named_by_the_gm(self, text: str, about: Iterable[int]) -> bool:
        """Beside its holder, any form of a word counts. Elsewhere a word counts only as a proper name."""
        about = {*about, *(self._holders_named(text) if self._holders else ())}
        if any(self._is_beside_holder(text, who) for who in about):
            return True
        words = [word for word in words_in(text) if has_capital(word, text)] if self._holders else []
        return bool(words) and (
            not self._proper_names.isdisjoint(words) or self._has_slip(words, self._proper_names)
        )

    def _has_slip(self, words: Iterable[str], secrets: Collection[str]) -> bool:
        unknown = (word for word in words if word not in COMMON_WORDS and word not in KINDS_AND_TITLES)
        return any(
            word != secret and is_slip_for(word, secret, capital=False) and not self._names.is_open(word)
            for word in unknown
            for secret in secrets
        )

    def _is_beside_holder(self, text: str, who: int) -> bool:
        if not (secrets := self.all_of(who)):
            return False
        holder = next((found for _, found in self._records(who)), None)
        everyone = self._games[-1][Roster].characters
        names = (each.known_as or each.name for each in everyone)
        known = _stems(words_in(" ".join((*names, *self._known(who)))))
        words = [word for word in words_in(text) if word not in NO_PART_OF_A_NAME]
        said = _stems(word for word in words if word not in COMMON_WORDS or has_capital(word, text))
        for name in secrets:
            if holder and self._is_plain_to_see(holder, name, text):
                continue
            parts = set(words_in(name)) - COMMON_WORDS - NO_PART_OF_A_NAME
            if mentions(text, name) or stems(fold(name)) & _stems(words) or (_stems(parts) & said) - known:
                return True
            if self._has_slip(set(words) - known, parts - known):
                return True
        return False

    def _is_plain_to_see(self, who: Character, name: str, text: str) -> bool:
        """A foe who came out of hiding may swing a sword, or be said to claw, like any other."""
        if fold(name) not in map(fold, who.as_known.sheet.names):
            return False
        is_skill = who.trait(name) and not any(has_capital(word, text) for word in words_in(name))
        return bool(is_skill) or (all(map(self._names.is_open, words_in(name))) and not who.has(name))

    @cached_property
    def _names(self) -> Names:
        return Names(*self._games)

    @cached_property
    def _proper_names(self) -> set[str]:
        """The uncommon words that a secret has with a capital, and that the players do not know."""
        secrets = " ".join(self.everything)
        words = {word for word in words_in(secrets) if has_capital(word, secrets)}
        seen = [who for who in self._games[-1][Roster].characters if not who.hidden]
        known = (name for who in seen for name in (who.as_known.name, *self._shown(who)))
        words -= COMMON_WORDS | NO_PART_OF_A_NAME | KINDS_AND_TITLES | set(words_in(" ".join(known)))
        return {word for word in words if not self._names.is_open(word)}
