"""From blocks to sheets: whose each block is. A character goes on until there is a sign of another."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile

from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import clean, fold
from fudgetui.language.hints import hints_at_secrecy
from fudgetui.sheets.draft import MAX_NAME, Claim, Finding, SheetDraft, excerpt
from fudgetui.sheets.fields import NO, YES, read_traits
from fudgetui.sheets.gear import has_factor
from fudgetui.sheets.labels import (
    NOTES,
    RATED,
    describes_the_page,
    is_budget,
    is_common_trait,
    is_trait_group,
    kind_of,
    meaning,
)
from fudgetui.sheets.phrases import SCALE, entries, first_trait, lone_level, masked, peel, rated_name
from fudgetui.sheets.remarks_on_secrecy import conceal_what_remarks_keep_back, is_about_other_text
from fudgetui.sheets.second_look import look_again
from fudgetui.sheets.secret_marks import hides, is_only_a_mark, unmarked
from fudgetui.sheets.secret_sections import (
    begins_secrets,
    closes_a_sheet,
    covers_a_newcomer,
    ends_secrets,
    is_a_divider,
    is_under_a_secret,
    names_nobody,
    stands_alone,
    titles_secrets,
)
from fudgetui.sheets.sections import Section, read_block
from fudgetui.sheets.sheet import BOLD, LISTS, PLAIN, Block, Sheet, SheetEntry
from fudgetui.sheets.vocabulary import Vocabulary, unquoted

MAX_CHARACTERS, _LOOK_AHEAD = 500, 30
_COPIES = re.compile(r"(.+?),? \(?[x×]([1-9][0-9]{0,5})\)?")
_NAME_END = re.compile(r", | [-–—]+ |—|: |\t| [(\[]")
_NUMBERED_SHEET = re.compile(
    r"(?:pre-?gen\w*|character|handout|sheet|n?pc) ?(?:#|no\. )?[0-9]+", re.IGNORECASE
)
_UNSURE = "only the layout suggests that a new character starts here"


@record
class SheetsRead:
    sheets: tuple[Sheet, ...]
    # The key of each sheet's first block.
    keys: tuple[int, ...]
    findings: Sequence[Finding]

    @property
    def unread(self) -> list[str]:
        return [clean(f"{each.place}: {part}.") for each in self.findings for part in each.unread]

    @property
    def warnings(self) -> list[str]:
        return [clean(f"{each.place}: {doubt}.") for each in self.findings for doubt in each.doubts]


def drafts_of(queue: list[tuple[Block, Finding]], vocabulary: Vocabulary) -> list[SheetDraft]:
    drafts: list[SheetDraft] = []
    draft, section, spare_name = None, Section(), "Unnamed"
    queue = [(unmarked(block), finding) for block, finding in queue]
    # The block under which everything is secret, such as `GM notes:`.
    secrets: Block | None = None
    following = Block("item", "", "")
    # The worksheet or the heading under which every character is hidden.
    cover: Block | None = None
    for index, (block, finding) in enumerate(queue, 1):
        ahead = [later for later, _ in queue[index : index + _LOOK_AHEAD]]
        section = Section() if section.ends_before(block) else section
        running = block.kind in ("heading", "pair", "item", "prose")
        first = not draft and (_leads_stats(block, vocabulary) or _could_be_name(block, vocabulary))
        doubt = _sign_of_another(draft, section, block, ahead) if draft and running else None
        finding.doubt("" if block.kind == "stray" else block.remark)
        cover = _cover_after(cover, block, draft)
        finding.heeded = block is cover and bool(ahead)
        if block.kind == "start":
            label = clean(block.label).replace("_", " ").strip()[:MAX_NAME]
            draft, section, secrets, spare_name = None, Section(), None, label or spare_name
        elif block.kind == "stray":
            finding.skip(block.text, block.remark)
        elif block is cover and names_nobody(block) and (first or doubt is not None):
            secrets = block
        elif block.kind == "title" or (running and first) or doubt is not None:
            finding.doubt(doubt or "")
            above = queue[index - 2][0]
            is_covered = bool(drafts and not first) and covers_a_newcomer(secrets, above, block)
            under = cover or ((secrets or above) if is_covered else None)
            drafts.append(draft := _titled(block, finding, vocabulary, spare_name))
            section, secrets = Section(), None
            draft.conceal(0, partial(hides, block))
            if under or hides(block, draft.name):
                draft.add(SheetEntry("hidden"))
                finding.heeded = True
            if under and under is not block:
                finding.doubt(f"{draft.name} is hidden, being under {excerpt(under.label or under.text)}")
        elif draft or _has_stats(block, vocabulary):
            if draft is None:
                finding.doubt(f"no name stands above this, so the character is called {excerpt(spare_name)}")
                draft = SheetDraft(spare_name, vocabulary, Block("item", "", ""), finding, finding)
                drafts.append(draft)
            draft.at, start = finding, len(draft.claims)
            is_blank = all(each.entry.keyword == "kind" for each in draft.claims)
            opens = is_blank and _marks_the_name_above(block, ahead)
            if opens or (not secrets and closes_a_sheet(block, ahead)):
                draft.add(SheetEntry("hidden"))
                finding.heeded = True
                continue
            section = read_block(draft, section, block, ahead)
            above, found_above = queue[index - 2]
            following = block if above is secrets else following
            # A second list of skills is the secret one.
            if fold(block.label) in draft.subjects:
                secrets = secrets or (above if is_under_a_secret(above, block) else None)
            elif secrets and ends_secrets(secrets, following, block):
                secrets = None
            draft.conceal(start, partial(hides, replace(block, secret=True) if secrets else block))
            if secrets:
                finding.heeded = found_above.heeded = True
            finding.heeded |= _is_heeded(block, above, draft.claims[start:])
            secrets = secrets or (block if begins_secrets(block) else None)
        if draft:
            finding.owner = draft.title.key
            draft.read += [finding] * (running or (block.kind == "title" and not block.given))
            draft.subjects |= _subjects(block, vocabulary) if running else set()
    drafts = [each for each in drafts if each.has_stats or each.head.kind == "title"]
    owners = {each.title.key for each in drafts}
    for block, finding in queue:
        if finding.owner not in owners and block.kind not in ("start", "stray"):
            finding.owner, finding.doubts, finding.unread = None, [], []
            finding.skip(finding.text, "is not part of any character")
    return drafts


def _is_heeded(block: Block, above: Block, claims: list[Claim]) -> bool:
    entries = [claim.entry for claim in claims]
    marks_above = above.secret and stands_alone(block)
    is_a_section = block.rank < BOLD and meaning(block.label) == "secret"
    has_effect = any(each.secret or each.keyword in ("secret", "hidden") for each in entries)
    marks_itself = block.secret and not (stands_alone(block) or fold(block.value) in (*YES, *NO))
    return marks_above or is_a_section or has_effect or marks_itself


def _marks_the_name_above(block: Block, ahead: list[Block]) -> bool:
    """For the first block of a sheet. Above a heading that may be a name, a mark is about that."""
    above_a_name = any(each.kind == "heading" and not meaning(each.label) for each in ahead[:1])
    is_a_remark = block.kind == "item" and hints_at_secrecy(block.text) and is_about_other_text(block.text)
    return (
        (stands_alone(block) or is_a_remark)
        and block.rank >= BOLD
        and not (block.text.endswith(":") or above_a_name)
    )


def _cover_after(cover: Block | None, block: Block, draft: SheetDraft | None) -> Block | None:
    """A heading inside a sheet, such as `GM notes`, hides nobody who comes after that sheet."""
    if block.kind == "start":
        return block if block.secret else None
    if block.kind != "heading" and is_a_divider(block):
        return block
    if block.kind != "heading" or (cover and (cover.kind != "heading" or block.rank > cover.rank)):
        return cover
    is_inside = draft and (block.rank > draft.head.rank or "note" in fold(block.text))
    return block if (block.secret or is_only_a_mark(block.text)) and not is_inside else None


def finished(drafts: list[SheetDraft], findings: Sequence[Finding]) -> SheetsRead:
    if sum(draft.copies or 1 for draft in drafts) > MAX_CHARACTERS:
        raise Malformed(f"There are more than {MAX_CHARACTERS} characters here. Split them.")
    names = Counter(fold(draft.name) for draft in drafts)
    for draft in (draft for draft in drafts if names[fold(draft.name)] > 1):
        draft.title.doubt(f"more than one character here is called {draft.name}")
    owned = defaultdict[int | None, list[Finding]](list)
    for finding in findings:
        owned[finding.owner].append(finding)
    unowned = [each for each in owned[None] if hints_at_secrecy(each.text)]
    for draft in drafts:
        conceal_what_remarks_keep_back(draft, (*owned[draft.title.key], *unowned))
    sheets = [(draft.title.key, sheet) for draft in drafts for sheet in draft.finish()]
    for draft in drafts:
        look_again(draft.read, draft.name, draft.vocabulary)
    return SheetsRead(tuple(sheet for _, sheet in sheets), tuple(key for key, _ in sheets), findings)


def _titled(block: Block, finding: Finding, vocabulary: Vocabulary, file_name: str) -> SheetDraft:
    if block.kind != "title" and not _leads_stats(block, vocabulary):
        block = replace(block, label=block.text, value="")
    copies = _COPIES.fullmatch(block.label[:200])
    name, rest = _split_title(copies[1] if copies else block.label)
    if block.kind != "title" or _NUMBERED_SHEET.fullmatch(name):
        name, rest = _name_in_title(name, rest, block, finding, file_name)
    name = re.sub(r"(?<=\w{3})\.$", "", unquoted(name))
    draft = SheetDraft(name, vocabulary, block, finding, finding, int(copies[2]) if copies else 0)
    kind, pieces = kind_of(rest), entries(rest, vocabulary)
    for entry in (*block.given, *([SheetEntry("kind", kind)] if kind else [])):
        draft.add(entry)
    if all(SCALE.fullmatch(piece) or rated_name(piece, vocabulary) for piece in pieces):
        read_traits(draft, rest)
    elif not kind:
        draft.note(rest)
    read_traits(draft, block.value)
    return draft


def _name_in_title(first: str, rest: str, block: Block, finding: Finding, file_name: str) -> tuple[str, str]:
    """It may come second, as in `Monster Monday: Mire Hound`, or be only in the name of the file."""
    second = _split_title(re.sub(r"^the (?=[A-Z])", "", rest))
    in_file = [bool(each) and fold(each) in fold(file_name.replace("-", " ")) for each in (first, second[0])]
    after_colon = block.label.startswith(f"{first}: ")
    is_second = describes_the_page(first) and not block.label.startswith((f"{first},", f"{first} ("))
    if rest and (is_second or _NUMBERED_SHEET.fullmatch(first) or (after_colon and in_file == [False, True])):
        first, rest = second
    elif after_colon and second[0].istitle() and not in_file[0]:
        finding.doubt(f"the name is taken to be {excerpt(first)}, and not {excerpt(second[0])}")
    is_named_file = re.fullmatch(r"[A-Z][^\W\d_]+(?:[ '’-]+[^\W\d_]+)+", file_name)
    is_a_name = all(word[0].isupper() or len(word) < 4 for word in re.findall(r"[^\W\d_][\w'’]*", first))
    if describes_the_page(first) or not is_a_name:
        opens_the_file = finding.key <= _LOOK_AHEAD and not block.value
        if is_named_file and opens_the_file and not (in_file[0] or describes_the_page(file_name)):
            finding.doubt(f"{excerpt(first)} seems to be no name, so the file’s name is used")
            return file_name, ", ".join(filter(None, (first, rest)))
        if describes_the_page(first) or first.split()[2:]:
            finding.doubt(f"{excerpt(first)} is taken for the name. If it is not, add a line “Name: …”")
    return first, rest


def _split_title(text: str) -> tuple[str, str]:
    """A name, and what follows it: `Tove Reed, Marsh Shaman`."""
    text = text.rstrip(":")
    end = _NAME_END.search(text, text.rfind('"') if text.startswith('"') else 0)
    if not end:
        return text, ""
    body, asides = peel(rest := text[end.start() :].lstrip(",:-–— \t"))
    return text[: end.start()].strip(), rest if body else ", ".join(asides)


def _subjects(block: Block, vocabulary: Vocabulary) -> set[str]:
    """The traits that it rates and the heading that it puts over them. A sheet has each only once."""
    headed = meaning(block.label) in RATED
    pieces = entries(block.value if headed or _leads_stats(block, vocabulary) else block.text, vocabulary)
    names = [trait.name for piece in pieces if (trait := first_trait(piece, vocabulary))]
    return {fold(name) for name in (*names, *[peel(block.label)[0]] * headed)}


def _has_stats(block: Block, vocabulary: Vocabulary) -> bool:
    known = meaning(block.label) not in (None, *NOTES, "detail") or vocabulary.keyword(block.label)
    return bool(known or (block.kind in ("pair", "item") and first_trait(block.text, vocabulary)))


def _could_be_name(block: Block, vocabulary: Vocabulary) -> bool:
    """Whether the whole block could be a name, with whatever describes the character after it."""
    name, rest = _split_title(text := block.text.rstrip(":"))
    trait, headed = first_trait(text, vocabulary), block.rank < BOLD
    other = meaning(block.label) or is_trait_group(name) or lone_level(name, vocabulary) or has_factor(text)
    if other or len(name) > MAX_NAME or not re.search(r"[^\W\d]", name) or (is_budget(text) and not headed):
        return False
    # `Great Bear` may be a name, but not `Good: Riding` or `Great (+2) Sword`.
    if trait and trait.level is not None and (trait.marked or trait.asides or not trait.level_first):
        return False
    sentence = re.search(r"(?<!\b[JS]r)(?<!\b[A-Z])[.!?,;]$|: ", masked(text)) or len(name.split()) > 6
    return (block.kind == "heading" and block.rank < PLAIN) or not (sentence or len(rest) > 2 * MAX_NAME)


def _leads_stats(block: Block, vocabulary: Vocabulary) -> bool:
    """Whether a pair is a name and its stats, as `Bandit -- Sword Good` is and `Riding: Pony` is not."""
    label, first = block.label, first_trait(block.value, vocabulary)
    other = meaning(label) or vocabulary.keyword(label) or is_common_trait(label) or is_trait_group(label)
    if block.kind != "pair" or len(label) > MAX_NAME or other or lone_level(label, vocabulary):
        return False
    return bool(first and (first.in_words or "(" not in block.value))


def _sign_of_another(draft: SheetDraft, section: Section, block: Block, ahead: list[Block]) -> str | None:
    """None if the character goes on. Otherwise the doubt about the new one, empty if there is none."""
    vocabulary, title = draft.vocabulary, draft.head
    under_heading = [each.kind for each in section.blocks[:2]] == ["heading"]
    if block.rank == PLAIN and (section.holds(block) or under_heading):
        return None
    if _leads_stats(block, vocabulary) and block.indent <= title.indent:
        traits = _subjects(block, vocabulary)
        plain = len(traits) > 1 or (block.rank < PLAIN and not (draft.has_stats and title.rank < BOLD))
        if (title.value and (plain or ":" not in block.value)) or (plain and draft.subjects & traits):
            return ""
        return _UNSURE if title.value or (plain and (block.blanks or not draft.has_stats)) else None
    if not _could_be_name(block, vocabulary) or (draft.has_stats and titles_secrets(block, title)):
        return None
    # Its sheet would reach to the next name. A line right below it may describe it.
    own = takewhile(lambda each: not _starts_after(block, each, ahead[0], vocabulary), ahead)
    below = [each for each in own if _has_stats(each, vocabulary)]
    apart = bool(ahead and ahead[0].blanks < block.blanks)
    again = ahead and meaning(ahead[0].label) in RATED and fold(ahead[0].label) in draft.subjects
    if not below or (first_trait(block.text, vocabulary) and block.rank == PLAIN and not (apart or again)):
        return None
    if _is_a_label(block, title, ahead):
        return None
    if not draft.has_stats:
        # What was taken for a name so far may have been the title of the page.
        outranks = block.rank < PLAIN or (apart and title.rank == PLAIN)
        return "" if outranks and title.kind != "title" else None
    repeats = any(draft.subjects & _subjects(each, vocabulary) for each in below)
    if block.rank <= min(title.rank, BOLD):
        return "" if repeats or title.rank < BOLD else _UNSURE
    if repeats and block.indent <= title.indent and block.bullet == title.bullet:
        return "" if apart or section.sense not in LISTS else _UNSURE
    # Like the last name, it stands apart, with traits right below it.
    alike = apart and below[0] in ahead[:2] and (block.rank, block.indent) == (title.rank, title.indent)
    begins = rated_name(below[0].text, vocabulary) or meaning(below[0].label) in RATED
    return _UNSURE if alike and begins and not block.text.endswith(":") else None


def _is_a_label(block: Block, title: Block, ahead: list[Block]) -> bool:
    """A lesser heading than the name is one more label if the next of its rank is Skills or the like."""
    if not title.rank < block.rank < PLAIN:
        return False
    following = next((each for each in ahead if each.rank <= block.rank and each.kind == "heading"), None)
    sibling = following and following.rank == block.rank and following is not ahead[0]
    return bool(following and sibling and meaning(following.label) in (*RATED, *LISTS))


def _starts_after(name: Block, block: Block, following: Block, vocabulary: Vocabulary) -> bool:
    lesser = name.rank < block.rank or (block is following and block.blanks < name.blanks)
    rated = first_trait(block.text, vocabulary) and not block.blanks and block.rank == PLAIN
    return block.kind in ("title", "start") or (not (lesser or rated) and _could_be_name(block, vocabulary))
