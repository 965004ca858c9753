"""The story as linked Markdown notes: one for each subject and session, and a front page."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path

from fudge_rules.core.time.notes import Session
from fudge_rules.engine.game import Game
from fudge_rules.engine.progress import Progress
from fudge_rules.engine.records import record
from fudge_rules.engine.text import clean, plural, shortened
from fudge_rules.engine.wording import Audience
from fudgetui.audience import Readership
from fudgetui.memory.chronicle import read_afresh
from fudgetui.memory.dossiers import Dossier, Dossiers, Listed
from fudgetui.memory.items import Item, Section
from fudgetui.memory.mentions import STORY, Mention, doings, sightings, writings
from fudgetui.memory.names import Key
from fudgetui.memory.previously import LAST_TIME, MET, previously
from fudgetui.memory.wiki_folder import WikiFolder
from fudgetui.recap.markdown import escaped
from fudgetui.store.journal.history import History

_FOLDERS = {"The party": "Party", "Gone": "People"}
# Words that may stand inside a link as they are.
_PLAIN_WORDS = re.compile(r"[^\W_]+(?:[ '’-][^\W_]+)*")


@record
class Written:
    folder: Path
    pages: int
    report: tuple[str, ...]


def export(
    history: History,
    to: Path | None,
    beside: Callable[[Game], Game],
    progress: Progress | None,
    *,
    for_players: bool,
) -> Written:
    """`beside` puts the GM's library beside a game."""
    journal = history.journal
    audience: Audience = "players" if for_players else "gm"
    present = history.game_at(len(journal))
    game = Readership(history, present, audience).game(present) if for_players else beside(present)
    dossiers = Dossiers(game, read_afresh(history, present, audience, progress), audience)
    folder = WikiFolder.at(to, journal.folder.name, journal.manifest.campaign, for_players=for_players)
    pages = _Wiki(dossiers, folder).pages()
    folder.write(pages)
    whose = " for the players" if for_players else ", secrets and all,"
    report = [f"Exported a wiki of {plural(len(pages), 'page')}{whose} to {folder.path}"]
    if folder.left_alone:
        report.append(f"Your own files and edits are kept: {shortened(', '.join(folder.left_alone), 200)}")
    return Written(folder.path, len(pages), tuple(map(clean, report)))


class _Wiki:
    def __init__(self, dossiers: Dossiers, folder: WikiFolder) -> None:
        self._dossiers = dossiers
        self._front = folder.path_for("", "Previously")
        self._story = dossiers.shelves.all(STORY)
        numbers = sorted({each.session for each in self._story} | {dossiers.game[Session].number})
        self._sessions = {number: folder.path_for("Sessions", f"Session {number}") for number in numbers}
        self._index = dossiers.index()
        # The older of two namesakes keeps the plain file name from one export to the next.
        by_age = sorted(self._index, key=lambda each: (each.group == "Gone", abs(each.key)))
        self._paths = {e.key: folder.path_for(_FOLDERS.get(e.group, e.group), e.name) for e in by_age}

    def pages(self) -> dict[str, str]:
        story = {number: list(each) for number, each in groupby(self._story, lambda each: each.session)}
        titles = {
            number: next(
                (e.text for e in reversed(story.get(number, [])) if e.sort == "session"), f"Session {number}"
            )
            for number in self._sessions
        }
        pages = {self._front: self._front_page(titles)}
        for number, path in self._sessions.items():
            pages[path] = self._session_page(number, titles[number], story.get(number, []))
        for key, path in self._paths.items():
            pages[path] = self._subject_page(self._dossiers.of(key))
        return {path: "\n".join(lines).strip() + "\n" for path, lines in pages.items()}

    def _front_page(self, titles: dict[int, str]) -> Iterator[str]:
        story = previously(self._dossiers)
        yield from ("# Previously", "", f"{escaped(story.title)}.", "")
        for section in story.sections:
            items = section.items[::-1] if section.heading == LAST_TIME else section.items
            yield from self._section(Section(section.heading, items)) if section.heading != MET else ()
        for group, members in groupby(self._index, lambda each: each.group):
            yield from (
                f"## {'All threads' if group == 'Threads' else group}",
                "",
                *map(self._entry, members),
                "",
            )
        yield from ("## Sessions", "")
        yield from (f"- {_link(path, titles[number])}" for number, path in self._sessions.items())

    def _entry(self, listed: Listed) -> str:
        return f"- {_link(self._paths[listed.key], listed.name)}: {escaped(listed.state)}"

    def _session_page(self, number: int, title: str, story: list[Mention]) -> Iterator[str]:
        items = tuple(self._dossiers.item(each) for each in story if each.sort != "session")
        yield from (f"# {escaped(title)}", "", *self._section(Section("", items)))
        around = (self._sessions.get(number - 1), self._front, self._sessions.get(number + 1))
        yield " · ".join(map(_link, filter(None, around)))

    def _subject_page(self, dossier: Dossier) -> Iterator[str]:
        yield from (f"# {escaped(dossier.name)}", "", f"*{escaped(dossier.state)}*", "")
        for section in dossier.sections:
            yield from self._section(section, dossier.key)
        shelves = (shelf(dossier.key) for shelf in (writings, doings, sightings))
        sessions = sorted({each.session for shelf in shelves for each in self._dossiers.shelves.all(shelf)})
        links = [_link(self._sessions[number]) for number in sessions if number in self._sessions]
        yield from ("## Sessions", "", ", ".join(links)) if links else ()

    def _section(self, section: Section, own: Key = 0) -> Iterator[str]:
        yield from (f"## {section.heading}", "") if section.heading else ()
        for item in section.items:
            when = f"*{escaped(item.when)}:* " if item.when else ""
            marks = " *(secret)*" * item.secret + (f" (entry {item.entry})" if item.entry else "")
            yield f"- {when}{self._linked(item, own)}{marks}"
        yield ""

    def _linked(self, item: Item, own: Key) -> str:
        """A name of plain words becomes a link where it stands. Any other's link follows the text."""
        pieces: list[str | tuple[str]] = [item.text]
        after = []
        for key, words in sorted(
            dict(item.named or self._dossiers.links.names.whole_in(item.text)).items(),
            key=lambda pair: -len(pair[1]),
        ):
            if key != own and key in self._paths and not _link_in(pieces, words, self._paths[key]):
                after.append(_link(self._paths[key]))
        text = "".join(piece[0] if isinstance(piece, tuple) else _escaped_in_place(piece) for piece in pieces)
        return f"{text} ({', '.join(after)})" if after else text


def _escaped_in_place(text: str) -> str:
    """With the spaces around it. An exclamation mark before a link would embed the page."""
    inner = re.sub("!$", r"\\!", escaped(text))
    return " " * (text[:1] == " ") + inner + " " * (text[-1:] == " " and bool(inner))


def _link_in(pieces: list[str | tuple[str]], words: str, path: str) -> bool:
    """Makes a link of the first place where the text has these words. A link is a piece in a tuple."""
    for place, piece in enumerate(pieces if _PLAIN_WORDS.fullmatch(words) else ()):
        if isinstance(piece, str) and (found := re.search(rf"(?i)(?<!\w){re.escape(words)}(?!\w)", piece)):
            pieces[place : place + 1] = piece[: found.start()], (_link(path, found[0]),), piece[found.end() :]
            return True
    return False


def _link(path: str, words: str = "") -> str:
    page = path.rpartition("/")[2].removesuffix(".md")
    if not words or words == page:
        return f"[[{page}]]"
    return f"[[{page}|{words}]]" if _PLAIN_WORDS.fullmatch(words) else f"[[{page}]] ({escaped(words)})"
