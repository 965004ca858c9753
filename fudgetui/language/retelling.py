"""The readings that a refused line has once it is put in other words, or mended."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice

from fudge_rules.core.naming import who_of
from fudge_rules.core.sentences.skills import SKILL_OWNERS
from fudge_rules.engine.progress import Abandoned
from fudge_rules.engine.refusals import Refusal
from fudgetui.language.doubts import one_of_several
from fudgetui.language.gathering import Gathering, Match
from fudgetui.language.gist import contest, new_total, skill_and_names, spell_described, verb_and_names
from fudgetui.language.habits import without_habits
from fudgetui.language.mending import (
    DROP_VERB,
    DROP_WORD,
    FEW_REPAIRS,
    MOST_REPAIRS,
    PICK,
    RESPELL,
    Mender,
    takes_a_level,
)
from fudgetui.language.overreach import falls_back, skips_to_its_verb
from fudgetui.language.plain_words import in_plain_words, spelt_out
from fudgetui.language.ranking import dearer, has_too_little, is_a_long_shot, is_untrained
from fudgetui.language.rewording import (
    actor_supplied,
    in_the_active,
    name_first,
    number_first,
    reordered,
    story_after,
    story_before,
    traits_listed,
    verb_last,
    verb_moved,
)

MAX_REWORDINGS = 2
MAX_GISTS = 3


class Retelling:
    """Each way is tried only when those before it have given nothing to offer."""

    def __init__(self, gathering: Gathering, wanted: Callable[[], bool]) -> None:
        self._typed = gathering
        self._wanted = wanted
        self._menders: dict[Gathering, Mender] = {}

    def _mender(self, gathering: Gathering) -> Mender:
        if gathering not in self._menders:
            self._menders[gathering] = Mender.after(gathering.hurried)
        return self._menders[gathering]

    @cached_property
    def _said(self) -> Gathering:
        """Mended as it stands, a passive line would have its sides swapped, and a flag would be lost."""
        said = without_habits(self._typed.phrase) or in_the_active(self._mender(self._typed))
        return self._typed.reworded(said) if said else self._typed

    @cached_property
    def _plain(self) -> list[Gathering]:
        spelt = spelt_out(self._mender(self._said))
        said = self._said.reworded(spelt) if spelt else self._said
        return [*map(said.reworded, in_plain_words(self._mender(said))), *([said] if spelt else [])]

    @property
    def _base(self) -> Gathering:
        return self._plain[0] if self._plain else self._said

    def whole(self) -> Iterator[list[Match]]:
        """Readings that need no mending."""
        if command := self._typed.command:
            yield [match for match in self._in_plain_words if match.command.verb.name == command.verb.name]
            return
        mender = self._mender(self._typed)
        yield self._read(
            (*new_total(mender), *spell_described(mender), *name_first(mender), *contest(mender))
        )
        yield [m for m in (*self._read(traits_listed(self._base)), *self._in_plain_words) if _is_plain(m)]

    @cached_property
    def _in_plain_words(self) -> list[Match]:
        return self._best_of(each for each in (self._said, *self._plain) if each is not self._typed)

    def mended(self) -> Iterator[list[Match]]:
        """Readings of the line and of its rewordings, with more and more done to them."""
        if self._typed.command:
            yield from self._in_stages(self._typed)
            return
        base, mender = self._base, self._mender(self._base)
        moved = [base.reworded(line) for line in islice(reordered(base, mender), MAX_REWORDINGS)]
        whole = [*self._in_plain_words, *(m for m in self._best_of(moved) if m.command.verb.name != "show")]
        shifted = (*verb_moved(self._said), *verb_moved(base), *actor_supplied(base), *number_first(base))
        whole += (match for match in self._read(shifted) if not is_a_long_shot(match))
        whole += (match for match in self._read(verb_last(base)) if not match.fit.path.guesses)
        # The mender makes up no name once it has left words out, so these lose their story first.
        whole += (m for m in self._read(story_after(mender), DROP_WORD) if _has_a_new_name(m))
        others = [*self._plain[:1], *moved, *self._plain[1:]][:MAX_REWORDINGS]
        stages = zip(*map(self._in_stages, (self._said, *others)), strict=True)
        for stage, (found, *more) in enumerate(stages):
            if stage == 2:
                gists = islice(chain(story_before(mender), verb_and_names(mender)), MAX_GISTS)
                whole += (m for m in self._read(gists, 2 * DROP_WORD) if not is_a_long_shot(m))
                # With no verb left, only a skill can say what is done.
                bare = self._read(skill_and_names(mender), 3 * DROP_WORD)
                whole += (m for m in bare if not is_a_long_shot(m) and _uses_a_skill(m))
            yield [*found, *whole, *self._reworded(chain(*more))]

    def _read(self, lines: Iterable[str], repairs: int = 0) -> list[Match]:
        found = self._best_of(map(self._typed.reworded, dict.fromkeys(lines)))
        return [dearer(match, repairs) for match in found]

    def _best_of(self, others: Iterable[Gathering]) -> list[Match]:
        found: list[Match] = []
        for other in others:
            if not self._wanted():
                raise Abandoned
            with suppress(Refusal):
                found += one_by_one(match for match in other.best if not is_untrained(match))
        return list(self._reworded(found))

    def _reworded(self, matches: Iterable[Match]) -> Iterator[Match]:
        """Rewording counts as a slip. New names and prose must still be as they were typed."""
        for match in matches:
            fit = match.fit
            free = (fit.words_of(each) for each in fit.path.taken if each.guessed or each.arg.kind.prose)
            # `go`, put in for another word, is not short for Good.
            cut = (fit.words_of(each) for each in fit.path.taken if each.cost and takes_a_level(each.arg))
            if all(words.typed in self._typed.phrase.line for words in (*free, *cut)):
                yield dearer(match, RESPELL)

    def _in_stages(self, gathering: Gathering) -> Iterator[list[Match]]:
        """Readings with a slip or two mended, those of a typed verb first, and then with more done."""
        mender = self._mender(gathering)
        every = sorted(mender.cued(), key=lambda form: -len(form.cues))
        begun = [form for form in every if form.verb_first and gathering.first_word in form.cues[0]]
        stages = [(begun, DROP_VERB - 1), (every, FEW_REPAIRS), (every, MOST_REPAIRS)]
        if command := gathering.command:
            # A command that the rules turned down was read rightly, so none of its words is left out.
            stages = [([form for form in every if form.verb.name == command.verb.name], RESPELL + PICK)]
        for forms, repairs in stages:
            mender.allow(repairs)
            found: list[Match] = []
            with suppress(Refusal):
                for form in forms:
                    if not self._wanted():
                        raise Abandoned
                    actors = gathering.actors_for(form) if form.order == "no actor" else [None]
                    found += (
                        m for who in actors for m in gathering.matches(mender, form, who) if not falls_back(m)
                    )
            kept = (match for match in found if not (mender.is_hedged and skips_to_its_verb(match.fit)))
            yield [match for match in kept if match.fit.path.repairs <= repairs]


def _is_plain(match: Match) -> bool:
    """Only a verb that comes first marks new names and prose."""
    path = match.fit.path
    return (path.verb_first and not match.doubt) if path.guesses else not has_too_little(match)


def _uses_a_skill(match: Match) -> bool:
    verb = match.command.verb.name
    return verb == "roll" or any(owner.verb == verb for owner in match.fit.game.offered(SKILL_OWNERS))


def _has_a_new_name(match: Match) -> bool:
    return any(each.made_up for each in match.fit.path.taken)


def one_by_one(matches: Iterable[Match]) -> Iterator[Match]:
    """`the wolf` is offered as each of the wolves."""
    for match in matches:
        name, command = one_of_several(match.fit), match.command
        if name not in command.args:
            yield match
        for who in command.args.get(name, ()):
            yield match._replace(command=replace(command, args={**command.args, name: who_of(who)}))
