"""Lines that only ask: `how is Mira`, `money`, `show the wounds`. The answer changes nothing."""

from collections.abc import Callable, Iterator

from fudge_rules.core.naming import NAME
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import Scope
from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.text import singulars
from fudge_rules.engine.words import SMALL_WORDS, Phrase, quoted, word_set

MAX_WORDS = 12
MAX_NAME_WORDS = 4

_ASKING = word_set("what what's whats who who's whos whose how how's hows where when which does")
_LOOKING = word_set("show list view see check look me all current everyone everyone's party")
# With no name or topic, a question may hold only these: the table at large answers no other.
_GENERAL = word_set("is are here up next now going happening left still hurt wounded down dead alive we")
# What can be asked after, under the line that tells it.
_TOPICS = {
    word: line
    for line, words in {
        "show clock": "time clock date day moon turn reminder timer deadline calendar sunrise",
        "show inventory": "inventory inv money gold gear loot item stuff purse equipment treasure",
        "find kind=notes": "notes",
        "find": "log history",
        "show": "wound hp health status spirit spell effect condition npc pc foe enemy character roster "
        "service counter sheet stat skill xp",
    }.items()
    for word in words.split()
}


def answers(game: Game, phrase: Phrase, is_verb: Callable[[str], object]) -> Iterator[str]:
    """A question may hold other words. Without one, each word must be a name or a topic, or say “look”."""
    words = phrase.words
    asks = words[0] in _ASKING
    if len(words) > MAX_WORDS or (is_verb(words[0]) and len(words) > 1 and words[0] not in _LOOKING):
        return
    if asks and words[1:2] in (["do"], ["to"], ["can"]) and words[0] == "how":
        yield f"help {next((word for word in words[2:] if is_verb(word)), '')}"
        return
    if words[0] == "how" and words[1:2] == ["does"] and words[3:] and words[-1] == "work":
        yield f"help {phrase[2:-1].typed}"
        return
    topics = {
        at: _TOPICS[one]
        for at, word in enumerate(words)
        for one in (*singulars(word), word)
        if one in _TOPICS
    }
    spent = {at for at, word in enumerate(words) if at in topics or word in _LOOKING | _ASKING | SMALL_WORDS}
    left = [at for at in range(len(words)) if at not in spent]
    if not asks:
        name = _name(game, phrase[left[0] : left[-1] + 1]) if left else None
        if topics and (name or not left):
            yield f"show {name}" if name else next(iter(topics.values()))
        return
    runs = (
        phrase[at : at + size] for size in range(MAX_NAME_WORDS, 0, -1) for at in left if len(words[at]) > 2
    )
    name = next(filter(None, (_name(game, run) for run in runs)), None)
    if name or topics or _GENERAL.issuperset(words[at] for at in left):
        yield f"show {name}" if name else next(iter(topics.values()), "show")


def _name(game: Game, phrase: Phrase) -> str | None:
    try:
        found = NAME.read(phrase, Scope(game, mode="hurried"))
    except Refusal:
        return None
    return quoted(found.value.name) if found else None
