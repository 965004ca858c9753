"""Finding entries in the log."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from fudge_rules.core.checks import CRITICAL
from fudge_rules.core.conditions import DEAD
from fudge_rules.engine.progress import Progress
from fudge_rules.engine.records import record
from fudge_rules.engine.text import blank_out, fold
from fudgetui.store.journal.amendments import by_origin
from fudgetui.store.journal.entry import Entry
from fudgetui.store.journal.history import History, LiveEntries
from fudgetui.store.journal.journal import Journal
from fudgetui.store.old_formats.stored_lines import verb_of

# A worker is asked whether to rest or stop after so many entries.
_STRIDE = 5
_ASCII = bytes(range(128))
_RENAME = b"rename"

StoredEvent = Mapping[str, Any]


def _begins(event: StoredEvent) -> StoredEvent:
    effect: StoredEvent = event["effect"] if event["event"] == "effect-began" else {}
    return effect


# The kinds of entry that go by what happened, whichever command it came from.
OUTCOMES: dict[str, Callable[[StoredEvent], bool]] = {
    "wounds": lambda event: event["event"] in ("wound-taken", "wounds-set"),
    "deaths": lambda event: _begins(event).get("name") == DEAD.name,
    "spells": lambda event: bool(_begins(event).get("spell")),
    "rolls": lambda event: event["event"] in ("rolled", "dice-rolled"),
    "criticals": lambda event: event["event"] == "rolled" and abs(event["throw"]["result"]) >= CRITICAL,
}
SECRETS = "secrets"
# A word that the stored text of every entry of a rare kind holds.
_CLUES = {"deaths": DEAD.name, SECRETS: "secret"}


def _came_of(entry: Entry, kind: str) -> bool:
    return any(OUTCOMES[kind](event) for step in entry.steps for event in step.events)


@record
class Query:
    text: str = ""
    who: str = ""
    kind: str = ""
    session: int | None = None
    # Whether entries that were undone or amended count, and the undoing itself.
    undone: bool = False
    # Whether nobody is called `who` any more, so that a later name has to be looked for first.
    gone: bool = False

    def admits(self, entry: Entry) -> bool:
        """By its session and its kind."""
        if self.session not in (None, entry.session):
            return False
        if entry.action in ("undo", "redo") and not (self.undone or self.kind):
            return False
        if self.kind in OUTCOMES:
            return _came_of(entry, self.kind)
        if self.kind == SECRETS:
            return any(step.secret for step in entry.steps)
        kinds = {step.area for step in entry.steps} | ({"log"} if entry.action != "play" else set())
        return not self.kind or self.kind in kinds


def _renames(entry: Entry) -> Iterator[tuple[str, str]]:
    """Each old name with its new one, folded. The step that renames someone names them both ways."""
    for step in entry.steps:
        if verb_of(step) == "rename":
            for event in step.events:
                if event["event"] == "character-changed" and (new := fold(event.get("name") or "")):
                    yield from ((fold(old), new) for old in step.who if fold(old) != new)


def _latest_name(name: str, latest_first: Iterable[Entry]) -> str:
    for renames in reversed([dict(_renames(entry)) for entry in latest_first]):
        name = renames.get(name, name)
    return name


def _folded(data: bytes) -> bytes:
    """Each word of a segment as `fold` would give it, in a small part of the time."""
    for letter in set(data.translate(None, _ASCII).decode(errors="ignore")):
        plain = fold(letter)
        if plain != letter and (not plain or re.search(r"\w", plain)):
            data = data.replace(letter.encode(), plain.encode())
    return data.lower()


def _may_hold(data: bytes, sought: str) -> bool:
    """A rename changes what is sought before it. An editor may have saved letters as escapes."""
    data = _folded(data)
    return (
        all(word.encode() in data for word in re.findall(r"\w+", sought)) or _RENAME in data or b"\\u" in data
    )


def search(history: History, query: Query, progress: Progress | None = None) -> Iterator[Entry]:
    """The hits, latest first. It is safe on a worker thread, which may stop by raising from `progress`.

    The words may come in any order. A character is looked for by the name that they had at the time.
    """
    journal = history.journal
    last = len(journal)
    standing = LiveEntries(history, last)
    who, text = fold(query.who), fold(query.text)

    def wanted(numbers: range, data: bytes) -> bool:
        if progress:
            progress(last - numbers[-1], last)
        in_session = query.session is None or any(journal.session(each) == query.session for each in numbers)
        words = " ".join(word for word in text.split() if word not in OUTCOMES)
        return _may_hold(
            data, f"{who} {words} {_CLUES.get(query.kind, '')}" if in_session else _RENAME.decode()
        )

    def parts(entry: Entry) -> Iterable[Entry]:
        if query.undone:
            changed = tuple(step for step in entry.steps if step.changed)
            return [replace(entry, steps=changed) if entry.action == "amend" else entry]
        if entry.number not in standing:
            return []
        return _taken_apart(journal, entry) if entry.action == "amend" else [entry]

    if query.gone:
        renaming = journal.latest_first(lambda _, data: _RENAME in data)
        who = _latest_name(who, (entry for entry in renaming if entry.number in standing))
    for held, entry in ((e.number, part) for e in journal.latest_first(wanted) for part in parts(e)):
        if (
            query.admits(entry)
            and (not who or any(who == fold(name) for step in entry.steps for name in step.who))
            and _says(entry, text)
        ):
            yield entry
        for old, new in _renames(entry) if who or text else ():
            if held in standing:
                who, text = old if who == new else who, blank_out(text, new, old)
        if progress and held % _STRIDE == 0:
            progress(last - held, last)


def _taken_apart(journal: Journal, amendment: Entry) -> Iterator[Entry]:
    """The amendment itself, and then each entry whose steps it holds, as that now stands."""
    steps = by_origin(amendment.steps)
    yield replace(amendment, steps=steps.pop(amendment.number, ()))
    for origin in sorted(steps, reverse=True):
        entry, last = journal[origin], steps[origin][-1]
        typed = entry.typed if entry.steps and entry.steps[-1].line == last.line else last.line
        yield replace(entry, steps=steps[origin], typed=typed, session=last.session)


def _says(entry: Entry, sought: str) -> bool:
    # A number stays with the word before it, as in "Orc 2".
    words = re.findall(r"\S+(?: [0-9]+\b)?", sought)
    text = fold.__wrapped__(" | ".join((entry.typed, *(line.text for line in entry.said)))) if words else ""
    # Beside other words, "wounds" also finds what wounded: "hag wounds".
    kinds = OUTCOMES if len(words) > 1 else ()
    return all(word in text or (word in kinds and _came_of(entry, word)) for word in words)
