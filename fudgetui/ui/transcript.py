"""The journal as the log shows it to one audience, read an entry at a time."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial
from operator import neg

from rich.text import Text

from fudge_rules.core.calendar import day_of, time_of
from fudge_rules.core.characters import Roster
from fudge_rules.core.dates import day_title
from fudge_rules.engine.game import Game
from fudge_rules.engine.records import hash_once, record
from fudge_rules.engine.text import fold
from fudge_rules.engine.wording import Audience, Line
from fudgetui.table.log import Entry, Log, Step
from fudgetui.ui.ink import hanging

# With less room than this beside the numbers, the time's column is not kept clear.
_ROOMY = 50
# More entries than any screen shows.
_MOST_KEPT = 200
_THROW = re.compile(r"\[[+0−](?: [+0−])+\]")


@record
class Paragraph:
    """What one command said."""

    lines: tuple[Line, ...]
    # The number that `amend` knows it by. The players get none.
    number: int | None
    # × if it no longer stands, and * if an amendment changed it.
    mark: str = " "

    __hash__ = hash_once


class Transcript:
    """The log as it stood after entry `last`."""

    def __init__(self, log: Log, game: Game, last: int, audience: Audience) -> None:
        self.last = last
        self.audience = audience
        self.hide_undone = audience == "players"
        # If set, no other entries are shown. Latest first.
        self.only: Sequence[int] | None = None
        self._log = log
        self._day_title = cache(partial(day_title, game))
        self._readership = log.readership(game, audience)
        self._standing = log.standing(last)
        self._in_effect = log.in_effect(last)
        self._passages: dict[int, tuple[Paragraph, ...]] = {}
        # All that could make an entry read differently from one line of play to the next.
        self._basis = log, audience, game[Roster].hidden_names, game[Roster].hidden_ids
        self._latest = log[last] if last else None

    def go_on_from(self, earlier: "Transcript") -> None:
        """Keep what it had read, if all that has happened since is one line of play."""
        latest, same = self._latest, earlier._basis == self._basis and earlier.last == self.last - 1
        is_play = latest and latest.action == "play" and latest.base == earlier.last
        if same and is_play and earlier._latest and self._log[earlier.last] is earlier._latest:
            self._passages = dict(sorted(earlier._passages.items())[-_MOST_KEPT:])

    def shows(self, number: int) -> bool:
        if self.hide_undone and (self._log.is_undo_or_redo(number) or not self.stands(number)):
            return False
        return bool(self.passages(number))

    def stands(self, number: int) -> bool:
        """The GM reads an amended entry in its own place, and the players read it in the amendment."""
        return number in (self._in_effect if self.audience == "gm" else self._standing)

    def before(self, number: int) -> Iterator[int]:
        """The entries shown before this one, nearest first."""
        number = min(number, self.last + 1)
        if self.only is None:
            return filter(self.shows, range(number - 1, 0, -1))
        return filter(self.shows, self.only[bisect_right(self.only, -number, key=neg) :])

    def after(self, number: int) -> Iterator[int]:
        if self.only is None:
            return filter(self.shows, range(number + 1, self.last + 1))
        later = reversed(self.only[: bisect_left(self.only, -number, key=neg)])
        return filter(self.shows, (each for each in later if each <= self.last))

    def passages(self, number: int) -> tuple[Paragraph, ...]:
        if number not in self._passages:
            self._passages[number] = tuple(each for each in self._read(number) if each.lines)
        return self._passages[number]

    def is_latest(self, number: int) -> bool:
        return next(self.after(number), None) is None

    def opens_with_summary(self, number: int) -> bool:
        return self.audience == "gm" and self._log[number].action == "amend"

    def rows(self, number: int, width: int, sought: str, *, folded: bool = False) -> tuple[Text, ...]:
        """`folded` leaves out the arithmetic."""
        earlier = next(self.before(number), None)
        then = self.passages(earlier)[-1].lines[-1].at if earlier else None
        digits = max(len(str(self.last)), 2) if self.audience == "gm" else 0
        passages = self.passages(number)
        days = sorted({day_of(line.at) for passage in passages for line in passage.lines})
        titles = tuple((day, self._day_title(day)) for day in days)
        return _rows(passages, then, titles, digits, width, sought, folded)

    def _read(self, number: int) -> Iterator[Paragraph]:
        entry = self._log[number]
        if self.audience != "gm":
            yield from (Paragraph(self._lines(entry, [step]), None) for step in entry.steps)
            return
        # An entry shows in its own place as it now stands, and an amendment lists only what it changed.
        holder, steps = self._in_effect.steps_of(number)
        gone = "" if self.stands(number) else "×"
        if entry.action == "amend":
            yield Paragraph(entry.wording, number, gone or " ")
            changed = (step for step in entry.steps if step.changed)
            yield from (Paragraph(self._lines(entry, [step]), step.origin, gone or "*") for step in changed)
        else:
            amended = [step.wording for step in steps] != [step.wording for step in entry.steps]
            yield Paragraph((*entry.wording, *self._lines(holder, steps)), number, gone or " *"[amended])

    def _lines(self, entry: Entry, steps: Sequence[Step]) -> tuple[Line, ...]:
        """Whose turn it is shows in the header."""
        lines = (line for step in steps for line in self._readership.lines(entry, step))
        return tuple(line for line in lines if line.kind != "turn")


@lru_cache(maxsize=256)
def _rows(
    passages: tuple[Paragraph, ...],
    then: int | None,
    day_titles: tuple[tuple[int, str], ...],
    digits: int,
    width: int,
    sought: str,
    folded: bool,
) -> tuple[Text, ...]:
    """`then` is the time of the entry above."""
    rows = []
    day, time = (0, "") if then is None else (day_of(then), time_of(then))
    margin = digits + 1 + bool(digits)
    under_time = 6 if width - margin >= _ROOMY else 0
    for passage in passages:
        # In a narrow log, the time is given only when it has moved on.
        label, time = f"{passage.number:>{digits}} " if passage.number else "", "" if under_time else time
        lead = Text.assemble((passage.mark, "warn"), (label, "muted"))
        for line in _headlines(passage.lines) if folded else passage.lines:
            if day_of(line.at) != day:
                day, time = day_of(line.at), ""
                rows.append(_ruled(Text.assemble(" " * margin, (dict(day_titles)[day], "strong")), width))
            if line.tone != "detail" and time != time_of(line.at):
                time = time_of(line.at)
                lead.append(f"{time} ", "muted")
            else:
                lead.append(" " * under_time)
            indent = margin + under_time + 1
            rows += hanging(lead, _worded(line, passage.mark == "×", sought), width - 1, indent)
            if line.kind == "round":
                rows[-1] = _ruled(rows[-1], width)
            lead = Text(" " * margin)
    return tuple(rows)


def _headlines(lines: Sequence[Line]) -> Sequence[Line]:
    """What happened, without its details."""
    return [line for line in lines if not line.is_detail] or lines


def _ruled(heading: Text, width: int) -> Text:
    return Text.assemble(heading, (" " + "─" * (width - heading.cell_len - 2), "frame"))


def _worded(line: Line, gone: bool, sought: str) -> Text:
    text = Text(f"! {line.text} " if line.tone == "alert" else line.text)
    if gone:
        text.stylize("muted")
        text.stylize("strike")
    else:
        text.stylize(line.tone)
        for throw in _THROW.finditer(text.plain):
            for at in range(*throw.span()):
                text.stylize({"+": "good", "−": "bad"}.get(text.plain[at], "plain"), at, at + 1)
    if sought:
        for start, end in _occurrences(text.plain, sought):
            text.stylize("hit", start, end)
    return Text.assemble(("secret · ", "warn"), text) if line.secret and not line.is_detail else text


def _occurrences(text: str, sought: str) -> Iterator[tuple[int, int]]:
    """Folding changes a text's length, so each folded letter remembers where it came from."""
    letters = [(at, letter) for at, each in enumerate(text) for letter in fold(each) or " " * each.isspace()]
    for found in re.finditer(re.escape(fold(sought)), "".join(letter for _, letter in letters)):
        if found.end() > found.start():
            yield letters[found.start()][0], letters[found.end() - 1][0] + 1
