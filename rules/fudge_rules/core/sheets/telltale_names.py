"""Names that would give a hidden one away.

A name in the players' panes cannot be held back as a line can, so the GM is asked.
"""

import re
from collections.abc import Collection, Iterator

from fudge_rules.core.characters import Character, Roster
from fudge_rules.core.common_words import COMMON_WORDS, KINDS_AND_TITLES
from fudge_rules.core.held_in_secret import HeldInSecret
from fudge_rules.core.hidden_names import Bearer, Names, telling_words, unheard_words, words_in
from fudge_rules.core.loose_names import unnumbered
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.text import closest, fold, mentions, singulars
from fudge_rules.engine.words import typable
from fudge_rules.engine.writing import write


def _check_keeps_disguises(play: Play, name: str, keeper: int) -> None:
    """While the players know Prince as Beggar, a Prince 2 in their sight would give the name away."""
    stem = fold(unnumbered(name))
    for each in (who for who in play[Roster].characters if who.known_as and who.id != keeper):
        if fold(unnumbered(each.name)) == stem != fold(unnumbered(each.known_as)):
            play.forbid(
                f"“{name}” shows the players the name {each}, which is kept from them. "
                f"They know only {each.known_as}, so give this one another name."
            )


def _counted(name: str) -> list[str]:
    """What a numbered name counts is a kind: the cultist of Morcant Cultist 2."""
    words = words_in(name)
    return words[-1:] if unnumbered(name) != name and "of" not in words else []


def _is_namesake(play: Play, name: str, other: Bearer) -> bool:
    """One of the same numbered sort, or the return of someone who was removed."""
    numbered = any(unnumbered(each) != each for each in (name, other.name))
    same = fold(unnumbered(name)) == fold(unnumbered(other.name))
    return same and (numbered or other.who not in play[Roster].by_id)


def _sharing(play: Play, name: str, keepers: Collection[int]) -> Iterator[tuple[Bearer, set[str]]]:
    """Each hidden name that has words of this one, with those of them that the players do not know."""
    names = Names(play)
    if not names.any_hidden:
        return
    words = {form for word in words_in(name) for form in (word, *singulars(word))}
    others = (each for each in names.hidden if each.who not in keepers)
    alike = [each for each in others if not words.isdisjoint(words_in(each.name))]
    if alike := [each for each in alike if not _is_namesake(play, name, each)]:
        seen = (who.known_as or who.name for who in play[Roster].characters if not who.hidden)
        new = {word for word in words.difference(words_in(" ".join(seen))) if not names.is_open(word)}
        yield from ((each, shared) for each in alike if (shared := new & telling_words(each.name)))


def _is_named_after(name: str, other: Bearer) -> bool:
    """It has all of the other name and more, as Servant of Vex has of Lord Vex."""
    return telling_words(other.name) < telling_words(name)


def _gives_away(name: str, other: Bearer, shared: set[str]) -> bool:
    """A kind of creature, a trade or a title tells nothing, nor does a common word that is part of a name."""
    whole = telling_words(other.name) <= shared
    if not (other.who or _is_named_after(name, other)):
        return False
    if whole and len(shared) > 1:
        return True
    telling = shared if whole and other.who else shared - COMMON_WORDS
    if telling - KINDS_AND_TITLES - {*_counted(name), *_counted(other.name)}:
        return True
    owner = re.escape(other.name)
    return bool(other.who and re.search(rf"(?i)\bof (the )?{owner}\b|\b{owner}['’]s", name))


def ask_first(play: Play, reason: str, instead: str) -> None:
    """The line that keeps the secret is offered before the one with `force`."""
    try:
        play.forbid(reason)
    except Refusal as refusal:
        refusal.fix = instead
        raise


def _shows(name: str, other: Bearer) -> str:
    return f"“{name}” shows the players the name {other.name}, which is kept from them"


def offer_secret(play: Play, shows: str) -> None:
    in_secret = write(play.before, play.command.with_common(secret=True))
    ask_first(play, f"{shows}. Put “secret” first to keep it back.", in_secret)


def check_tells_no_secret(play: Play, name: str, bearer: int = 0) -> None:
    """For a new name with a word of a secret thread, or of what someone has in secret."""
    if play.secret:
        return
    own = " ".join(word for word in name.split() if bearer or _is_proper(word, name))
    names = Names(play.before)
    of_a_thread = names.any_hidden and any(names.lone_words(own))
    if of_a_thread or HeldInSecret(play.before).named_by_the_gm(own, filter(None, [bearer])):
        offer_secret(play, f"“{name}” shows the players a word from one of your secrets")


def _is_proper(word: str, name: str) -> bool:
    return bool(set(words_in(word)) - COMMON_WORDS - KINDS_AND_TITLES - set(_counted(name)))


def _check_copies_no_person(play: Play, name: str) -> None:
    """Ghoul 1 may join beside a hidden Ghoul, but Vex 1 would tell of a hidden Vex or Lord Vex."""
    roster, stem = play[Roster], unnumbered(name)
    for each in (each for each in roster.hidden_names if each.who in roster.by_id):
        is_theirs = words_in(each.name)[-1:] == words_in(stem)[-1:] and unnumbered(each.name) == each.name
        if (
            is_theirs
            and telling_words(each.name) == telling_words(stem)
            and unheard_words(roster, [each.name])
        ):
            offer_secret(play, _shows(name, Bearer(each.who, each.name, hidden=True)))
            return


def check_hides_nobody(play: Play, name: str, keeper: int = 0) -> None:
    """For a new name. Dire Wolf need have nothing to do with a hidden Wolf, and gets only a warning."""
    if play.secret:
        return
    _check_keeps_disguises(play, name, keeper)
    check_tells_no_secret(play, name, keeper)
    if not keeper:
        _check_copies_no_person(play, name)
    sharing = list(_sharing(play, name, [keeper] if keeper else []))
    if told := next((other for other, shared in sharing if _gives_away(name, other, shared)), None):
        offer_secret(play, _shows(name, told))
    elif told := next((other for other, _ in sharing if other.who and mentions(name, other.name)), None):
        play.say(_shows(name, told), "warn")


def check_is_no_correction(play: Play, name: str, old: str, known_as: str) -> None:
    """Mending a slip in a secret name must not open it. The same name again is how it is opened."""
    is_a_slip = closest(name, [old]) and not mentions(name, old)
    if known_as and is_a_slip and fold(name) != fold(known_as) and not play.secret:
        offer_secret(play, f"The players know {old} only as {known_as}, and this would show them {name}")


def check_one_name(play: Play, name: str, old: str) -> None:
    """After a secret rename of what the players never knew, either name may be the true one."""
    settle = f"rename {typable(name)} to {typable(name)}"
    shows = f"The players have heard of neither {name} nor {old}, and this would show them {old}"
    ask_first(play, f"{shows}. To show them {name}, first say “{settle}”.", settle)


def check_may_appear(play: Play, who: Character, along_with: Collection[int]) -> None:
    """`along_with` has the ids of all who are revealed at once."""
    name = who.known_as or who.name
    _check_keeps_disguises(play, name, who.id)
    renamed_in_hiding = any(each.who == who.id and each.hidden for each in play[Roster].former_names)
    if who.known_as and (renamed_in_hiding or not who.was_seen):
        check_one_name(play, who.name, who.known_as)
    for other, shared in _sharing(play, name, {0, *along_with}):
        if _is_named_after(name, other) and _gives_away(name, other, shared):
            play.forbid(f"{_shows(name, other)}. Rename this one first, or reveal both.")
            return
