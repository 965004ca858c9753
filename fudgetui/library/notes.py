"""The creatures, definitions, scenes and random tables in one Markdown note."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from fudge_rules.core.characters import CharacterKind
from fudge_rules.core.prep.scenes import PreparedScene
from fudge_rules.core.sheets.shelves import DEFINABLE, Creature, Note
from fudge_rules.engine.dice import DiceCall, DiceNeeded, Throw
from fudge_rules.engine.grammar import Verb
from fudge_rules.engine.play import decide
from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.text import fold, mentions, shortened, singular
from fudge_rules.engine.words import Phrase
from fudgetui.language.parser import Language
from fudgetui.language.secret_words import sounds_secret
from fudgetui.library.contents import CopyWanted, Definition, Found, Problem
from fudgetui.library.creatures import creatures_in_prose
from fudgetui.library.obsidian import BLOCK_ID, is_template, plain
from fudgetui.library.remarks import Remarks
from fudgetui.library.secrecy import hides_its_creature, is_a_marking_line, made_secret, marks_what_it_holds
from fudgetui.library.sections import NoteSection, sections
from fudgetui.library.tables.reading import NoteTables
from fudgetui.library.words import is_word
from fudgetui.sheets.front_matter import hides_its_note
from fudgetui.sheets.note_marks import split_front_matter, without_colours, without_comments
from fudgetui.sheets.secret_marks import without_marks

MAX_SCENE_LINES = 200

_KINDS: dict[str, CharacterKind] = {"npc": "npc", "spirit": "spirit"}
_TACTICS = re.compile(r'(secret +)?tactics +"?([^:]+?)[*"]* *: *(.+)', re.IGNORECASE)
_SECRETLY = re.compile(r"^secret(?:ly\b[:,]?|[:,]) *", re.IGNORECASE)
_HIDE = re.compile(r"hide +(.+)", re.IGNORECASE)
_IN_A_LIST = re.compile(r"• [^:]*$|\[!")
_COPIES = re.compile(r"\s+[x×][0-9dD][0-9dDfF+-]*$")


class _NoDice:
    def throw(self, call: DiceCall) -> Throw:
        raise DiceNeeded(call)


def read_note(language: Language, source: str, file: str, title: str) -> Iterator[Found]:
    """`language` is that of an empty table with this campaign's house rules."""
    titles = [title.replace("_", " ")]
    front_matter, text = split_front_matter(without_colours(source))
    for key in ("title", "name", "aliases", "alias"):
        titles += (plain(each.value) for each in front_matter if tuple(map(fold, each.keys)) == (key,))
    text = without_comments(text)
    note = sections(text, titles[0])
    titles += (section.heading for section in note[1:2] if section.level == 1)
    yield _whole(note, text, file, titles)

    remarks = Remarks(note, source)
    fenced = [
        replace(each, doubt=remarks.doubt_about(section)) if isinstance(each, PreparedScene) else each
        for section in note
        for each in _in_fences(language, note, section, file, titles[0])
    ]
    tables = NoteTables(
        note, file, titles, " ".join(each.value for each in front_matter if is_word(each.keys[0], "roll"))
    )
    skipped = tables.lines_with_dice() | (_lines_beside_fences(note) if fenced else set())
    creatures = creatures_in_prose(language.game, source, file, titles, skipped)
    marked = (made_secret(each) if _stands_under_a_mark(each, note) else each for each in creatures)
    found = (*fenced, *marked, *tables.found(on_a_sheet=bool(creatures) and not fenced))
    is_secret = any(map(hides_its_note, front_matter)) or _opens_with_a_mark(note[0])
    yield from map(made_secret, found) if is_secret else found


def _lines_beside_fences(note: list[NoteSection]) -> set[int]:
    """Prose in a section with a fence, or above or below one in the outline, describes what that holds."""
    above = (section for section in note if any(each.commands for each in section.with_all_below()))
    below = (
        each
        for section in note
        if section.commands and section.level > 1
        for each in section.with_all_below()
    )
    around = chain(above, below)
    return {number for section in around for number, _ in section.lines}


def _opens_with_a_mark(section: NoteSection) -> bool:
    return any(is_a_marking_line(each.partition("\n")[0]) for each in section.paragraphs[:1])


def _is_marked(section: NoteSection) -> bool:
    return section.is_under_a_mark or any(map(marks_what_it_holds, section.headings))


def _hides_its_creature(section: NoteSection) -> bool:
    """A line of stats may have a mark of its own, which is about one trait."""
    remarks = (line for each in section.paragraphs for line in each.split("\n") if not _IN_A_LIST.match(line))
    return _opens_with_a_mark(section) or any(map(hides_its_creature, remarks))


def _stands_under_a_mark(found: Found, note: list[NoteSection]) -> bool:
    """For a sheet among prose, which is in the section that has its name, or else in the first to say it."""
    if not isinstance(found, Creature):
        return False
    headed = (each for each in note[1:] if mentions(each.heading, found.name))
    naming = (each for each in note if any(mentions(line, found.name) for _, line in each.lines))
    own = next(chain(headed, naming), None)
    return own is not None and (_is_marked(own) or _hides_its_creature(own))


def _whole(note: list[NoteSection], text: str, file: str, titles: list[str]) -> Note:
    parts = tuple((section.heading, section.prose) for section in note[1:] if section.prose)
    prose = "\n".join(filter(None, (section.prose for section in note)))
    anchors = (*(section.heading for section in note), *BLOCK_ID.findall(text))
    return Note(titles[0], file, 0, prose, parts, anchors, aliases=tuple(titles[1:]))


def _in_fences(
    language: Language, note: list[NoteSection], section: NoteSection, file: str, title: str
) -> Iterator[Found]:
    if section.commands and not any(is_template(line) for _, line in section.commands):
        found = _fenced(language, section, file, title)
        for each in map(made_secret, found) if _is_marked(section) else found:
            if (
                isinstance(each, Creature)
                and each.is_called(section.heading)
                and _hides_its_creature(section)
            ):
                each = replace(each, hidden=True)
            # A note on one creature often has its stats under a heading of their own.
            if isinstance(each, Creature) and each.is_called(title):
                yield replace(each, prose="\n".join(filter(None, (part.prose for part in note))))
            else:
                yield each


def _fenced(language: Language, section: NoteSection, file: str, title: str) -> Iterator[Found]:
    prose = section.prose
    defined = list(_defined(language, section, file, prose))
    is_scene = not _only_defines(section, defined, title)
    scene = PreparedScene(
        section.heading, file, section.line, prose, tuple(section.commands), listed=is_scene
    )
    if (bare := without_marks(section.heading)) not in ("", section.heading):
        scene = replace(scene, aliases=(bare,))
    if len(section.commands) > MAX_SCENE_LINES:
        scene = replace(scene, flaw=f"It has over {MAX_SCENE_LINES} lines. Split it under two headings.")
    yield from (scene, *defined)


def _only_defines(section: NoteSection, defined: list[Found], title: str) -> bool:
    """True of a list of spells, and of a creature under its own name or in its own note."""
    lines = _besides_tactics(section)
    rest = [each for each in defined if not isinstance(each, Definition)]
    if len(lines) != len(defined) or rest[1:]:
        return False
    if rest and isinstance(creature := rest[0], Creature):
        several = _COPIES.search(dict(lines)[creature.line].partition(":")[0].strip())
        return not several and (creature.is_called(section.heading) or creature.is_called(title))
    return bool(lines) and not rest


def _besides_tactics(section: NoteSection) -> list[tuple[int, str]]:
    return [(number, line) for number, line in section.commands if not _TACTICS.fullmatch(line)]


def _with_tactics(creature: Creature, section: NoteSection) -> Creature:
    for number, line in section.commands:
        found = _TACTICS.fullmatch(line)
        if found and (creature.is_called(found[2]) or creature.is_called(singular(found[2]))):
            return replace(creature, tactics=(number, found[3]), has_secret_tactics=bool(found[1]))
    return creature


def _is_hidden_later(creature: Creature, section: NoteSection) -> bool:
    hidings = filter(None, (_HIDE.fullmatch(line) for _, line in section.commands))
    return any(creature.is_called(name.strip(' "')) for found in hidings for name in found[1].split(","))


def _defined(language: Language, section: NoteSection, file: str, prose: str) -> Iterator[Found]:
    definable = {each.verb for each in language.game.added(DEFINABLE)}
    for number, typed in section.commands:
        line = _SECRETLY.sub("secret ", typed)
        try:
            verb = _verb_of(language, line)
            about = prose if len(_besides_tactics(section)) == 1 else ""
            if verb.name in _KINDS and ":" in line:
                marked = "secret" in map(fold, line.split()[: len(language.opening(line).flags)])
                blank = Creature("", file, number, about, _KINDS[verb.name], (), hidden=marked)
                for creature in _creature(language, line, blank):
                    hidden = creature.hidden or _is_hidden_later(creature, section)
                    yield replace(_with_tactics(creature, section), hidden=hidden)
            elif verb.name in _KINDS and " like " not in line.lower():
                yield CopyWanted(_COPIES.sub("", _after_verb(language, line)).strip('"'), file, number)
            elif verb.name in definable and ":" in line:
                command = language.parse(line)
                events = tuple(decide(language.game, command, _NoDice()).events)
                yield Definition(command.args["name"], file, number, about, line, command, events)
        except Refusal as refusal:
            yield Problem(file, number, refusal.reason)


def _verb_of(language: Language, line: str) -> Verb:
    """The rest of a line can be checked only against the table that it is played at."""
    forms = [form for form in language.opening(line).forms if not form.plain]
    if not forms:
        raise Refusal(f"“{shortened(line)}” does not begin with a verb of play, such as npc or remind.")
    return forms[0]


def _after_verb(language: Language, line: str) -> str:
    opening = language.opening(line)
    return line[opening.phrase.tokens[len(opening.flags)].end :].strip()


def _creature(language: Language, line: str, blank: Creature) -> Iterator[Creature]:
    named = _after_verb(language, line).partition(":")[0]
    if " like " in named.lower():
        return
    # Without its count, so that one that is given by dice is no obstacle.
    name = _COPIES.sub("", named.strip())
    try:
        line = f"{blank.kind} {name}{_after_verb(language, line)[len(named) :]}"
        # Most are in full form, which is several times quicker to read, but takes no mark of secrecy.
        command = (not sounds_secret(Phrase.of(line)) and language.parse_full(line)) or language.parse(line)
        if items := command.args.get("items"):
            hidden = blank.hidden or command.common.get("secret", False)
            yield replace(blank, name=command.args["name"], items=items, hidden=hidden)
    except Refusal as refusal:
        yield replace(blank, name=name.strip('"'), flaw=refusal.reason)
