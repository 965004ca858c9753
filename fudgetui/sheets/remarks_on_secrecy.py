"""What is left once the marks are read. Where other words may speak of secrecy, the safe reading is taken."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from fudge_rules.core.hidden_names import telling_words, words_in
from fudge_rules.engine.text import fold, mentions, stems
from fudge_rules.engine.words import word_set
from fudgetui.language.hints import hints_at_secrecy
from fudgetui.language.marks import beside_secrecy, points_up, says_only_secret
from fudgetui.sheets.draft import Claim, Finding, SheetDraft, excerpt
from fudgetui.sheets.fields import NO, YES
from fudgetui.sheets.labels import NOTES
from fudgetui.sheets.phrases import rated_name
from fudgetui.sheets.secret_marks import says_hidden, says_it_is_kept
from fudgetui.sheets.secret_sections import is_a_legend
from fudgetui.sheets.sheet import GEAR, LISTS, SheetEntry

# Each is compared with every entry. With more, the whole sheet is secret.
MAX_REMARKS = 100

# These point at a character or at a part of a sheet, and say nothing of it.
_POINTING = word_set(
    """npc npcs pc character characters villain villains first second third last two three ones those entry
    entries marked listed list yes true false act session should will file"""
)
# A line that was not understood may have this many other words, and still be taken for a mark.
_SPARE_WORDS = 2
_AN_EMPTY_FIELD = re.compile(r":$|\bnotes?$|^secrets$", re.IGNORECASE)
_END_OF_A_NAME = re.compile(r"[(\[{:,;]| [-–—/]+ ")


def conceal_what_remarks_keep_back(draft: SheetDraft, findings: Sequence[Finding]) -> None:
    """`findings` are the character's own, and those that belong to nobody."""
    made = defaultdict[Finding, list[Claim]](list)
    for claim in draft.claims:
        made[claim.finding].append(claim)
    findings = [each for each in findings if is_a_legend(each.text) or _is_a_remark(each.text)]
    if findings[MAX_REMARKS:]:
        _conceal_everything(draft, findings[MAX_REMARKS])
        return
    for finding in findings:
        notes = [each for each in made[finding] if each.entry.keyword in NOTES]
        if is_a_legend(finding.text):
            _conceal_everything(draft, finding)
        elif finding.unread or not (made[finding] or finding is draft.title):
            _follow_unread(draft, finding)
        elif not finding.heeded and _hints_beside_its_entries(finding, made[finding]):
            _conceal([each for each in made[finding] if each.entry.keyword not in (*NOTES, "kind")], finding)
        for note in (each for each in notes if _is_a_remark(each.entry.name) or not finding.heeded):
            _follow_note(draft, note)
    _conceal_marked_names(draft)
    _conceal_what_is_listed_again(draft)
    _conceal_what_names_a_secret(draft)


def _is_a_remark(text: str) -> bool:
    return hints_at_secrecy(text) or says_it_is_kept(text)


def _hints_beside_its_entries(finding: Finding, made: list[Claim]) -> bool:
    """True of a line whose label has the words, since a label is not kept."""
    return not any(_is_a_remark(each.entry.name) for each in made) and finding.key != finding.owner


def _entries(draft: SheetDraft) -> list[Claim]:
    return [each for each in draft.claims if each.entry.keyword in ("trait", *LISTS)]


def _named_in(remark: str, draft: SheetDraft, but: Claim | None = None) -> list[Claim]:
    """By its name, by a form of a word of that, as curse for Cursed, or else by its sort."""
    entries = [each for each in _entries(draft) if each is not but]
    said = {stem for word in words_in(remark) for stem in stems(word)}
    own = telling_words(draft.name)

    def is_hinted(entry: SheetEntry) -> bool:
        words = telling_words(entry.name) - own
        return any(stems(word) & said for word in words if not hints_at_secrecy(word))

    def is_of_the_sort(entry: SheetEntry) -> bool:
        sorts = {"skill" if entry.keyword == "trait" else entry.keyword, *["gear"] * (entry.keyword in GEAR)}
        return bool(sorts & said)

    named = [each for each in entries if mentions(remark, each.entry.name) or is_hinted(each.entry)]
    return named or [each for each in entries if is_of_the_sort(each.entry)]


def is_about_other_text(remark: str, name: str = "", spare_words: int = 1) -> bool:
    """True if it has next to nothing to say but that something is kept back."""
    own = [word for word in beside_secrecy(remark) if fold(word) not in (*_POINTING, *words_in(name))]
    return len(own) <= spare_words


def _follow_unread(draft: SheetDraft, finding: Finding) -> None:
    """For a line that gave nothing. A label such as `GM notes:` may only have been left empty."""
    label, _, value = finding.text.partition(": ")
    is_a_secret = hints_at_secrecy(label) and value and fold(value) not in (*YES, *NO)
    is_denied = fold(value) in NO and says_only_secret(label)
    if is_denied or (fold(value) in YES and says_hidden(label, "no")):
        return
    is_explained = is_a_secret or _AN_EMPTY_FIELD.search(finding.text)
    if finding.heeded:
        _conceal([each for each in _entries(draft) if mentions(finding.text, each.entry.name)], finding)
    elif named := _named_in(finding.text, draft):
        _conceal(named, finding)
    elif not is_explained and is_about_other_text(finding.text, draft.name, _SPARE_WORDS):
        _conceal_everything(draft, finding)
    if is_a_secret and finding.owner is not None and finding.unread:
        draft.at, finding.unread = finding, []
        draft.add(SheetEntry("secret", finding.text))
        finding.doubt("this is kept as a secret note")


def _follow_note(draft: SheetDraft, note: Claim) -> None:
    text, finding = note.entry.name, note.finding
    named = _named_in(text, draft)
    is_only_a_mark = not named and is_about_other_text(text, draft.name, 0)
    if is_only_a_mark and (not finding.heeded or mentions(text, draft.name)):
        _conceal_everything(draft, finding)
    # An unmarked one may be about the prose around it, as `Nobody knows this` is.
    is_unmarked = note.entry.keyword == "note" or (is_only_a_mark and points_up(text))
    prose = [each for each in draft.claims if each.entry.keyword == "note"] if is_unmarked else []
    _conceal([*named, *prose], finding)


def _conceal_marked_names(draft: SheetDraft) -> None:
    for claim in [each for each in draft.claims if each.entry.keyword not in NOTES]:
        name = claim.entry.name or claim.entry.written
        is_prefixed = name.startswith(("Secret ", "Hidden ")) and hints_at_secrecy(name)
        if not claim.entry.secret and (is_prefixed or _holds_a_mark(name)):
            _conceal([claim, *_named_in(name, draft, but=claim)], claim.finding)
    if not draft.title.heeded and _holds_a_mark(draft.name):
        _conceal_everything(draft, draft.title)


def _holds_a_mark(name: str) -> bool:
    """Hidden Weapons and Dark Secret are only names, unlike `hidden knife` and `Cursed (Ref Only)`."""
    proper = _END_OF_A_NAME.split(name)[0]
    return hints_at_secrecy(name[len(proper) :] if proper.istitle() else name)


def _conceal(claims: Sequence[Claim], because: Finding) -> None:
    for claim in (each for each in claims if not each.entry.secret):
        claim.conceal()
        because.doubt(f"this may speak of secrecy, so {excerpt(claim.entry.name)} is kept from the players")


def _conceal_everything(draft: SheetDraft, because: Finding) -> None:
    """A legend is about the entries. Any other mark may be about the character too."""
    is_about_entries = is_a_legend(because.text)
    draft.conceal(0, lambda name: name != "pc")
    if not is_about_entries:
        draft.add(SheetEntry("hidden"))
    hidden = "" if is_about_entries else f", and {draft.name} is hidden"
    because.doubt(f"it is unclear what this marks, so all of {draft.name}’s sheet is secret{hidden}")


def _conceal_what_is_listed_again(draft: SheetDraft) -> None:
    """As Cursed is by `Secret: Cursed`, or under `Secret faults`."""
    entries = _entries(draft)
    secrets = (each.entry.name for each in draft.claims if each.entry.keyword == "secret")
    listed = {fold(part.strip(" .")) for text in secrets for part in _END_OF_A_NAME.split(text)}
    listed |= {fold(trait.name) for part in listed if (trait := rated_name(part, draft.vocabulary))}
    twins = {replace(each.entry, secret=False) for each in entries if each.entry.secret}
    for claim in entries:
        if fold(claim.entry.name) in listed or claim.entry in twins:
            claim.conceal()


def _conceal_what_names_a_secret(draft: SheetDraft) -> None:
    """A secret weapon may be listed again as gear, be taken in hand or come up in a note."""
    told = {(each.entry.keyword, fold(each.entry.name)) for each in draft.claims if not each.entry.secret}
    secrets = [each.entry for each in draft.claims if each.entry.secret and each.entry.name]
    names = [each.name for each in secrets if (each.keyword, fold(each.name)) not in told]
    for claim in draft.claims if names else ():
        entry = claim.entry
        is_in_a_note = entry.keyword == "note" and any(mentions(entry.name, name) for name in names)
        if is_in_a_note or (entry.keyword in (*GEAR, "wield") and fold(entry.name) in map(fold, names)):
            claim.conceal()
