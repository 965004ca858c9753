"""The words that make a line secret: `secret` at either end of a name or a text, and `secretly` anywhere."""

import re
from collections.abc import Iterator
from dataclasses import replace

from fudge_rules.engine.grammar import Command
from fudge_rules.engine.refusals import Malformed, Refusal
from fudge_rules.engine.text import fold
from fudge_rules.engine.words import Phrase
from fudgetui.language.doubts import Fit
from fudgetui.language.hints import hints_at_secrecy
from fudgetui.language.marks import ASIDE, DASH, FOR_THE_GM, LABEL, has_mark, inside_quotes, outside_quotes
from fudgetui.language.slips import is_slip_for

_FLAGS = frozenset(("secret", "secretly"))
_OPENS_A_SECRET = frozenset(("gm", "private", "psst", "shh", "spoiler", "confidential"))
_SECRET_OR_A_SLIP = re.compile(r"s[cer]{3,5}t+|secrte|escret")
_WHISPER = re.compile(r"\W*(w|whisper|tell|sec|scrt|gm\w*|private|hidden|blindroll)\b")
_OPENS_A_CLAUSE = re.compile(rf"([.;,:!?] |{DASH})(secret\b|hide\W*$)|\bsecrets?(:|{DASH})")
_LABELS_A_TEXT = re.compile(rf"(^|[^\w\s] ?|{DASH})({LABEL}|{FOR_THE_GM}( only)?)(:|{DASH})")
_LABELS_AN_ITEM = re.compile(rf"\b(secrets?|(note|gift|fault|item) {LABEL})(:|{DASH})")
# `fault secret Traitor`, `fault Traitor hidden`. In Secret Identity the word is part of the name.
_BESIDE_AN_ITEM = re.compile(r"\b(secret|hidden)[ -][A-Z]|\b[A-Z]\w* (hidden|secret)(,|$)")
_BESIDE_A_SMALL_ITEM = re.compile(r"\b(hidden|private) \w|(?<![Ss]pot) (hidden|private|secret)(,|$)")
# `Ann is a mole hidden`, but not `the key is hidden` or `they talk in private`.
_TACKED_ON = re.compile(
    r"\b(?!(is|are|was|were|be|been|[a-z]+ly|well|still|not|in|an?|the|and|or|it|them|spot|stays?|remains?"
    r"|lies?|lay|keeps?|kept)\b)\w+ (hidden|private)$"
)
_ASIDE_IN_A_NAME = re.compile(rf" ?[(\[{{][^)\]}}]*[)\]}}]?|{DASH}[^:]*")
_ONLY_A_MARK = rf"({LABEL}|hide|secretly|{FOR_THE_GM}( only)?)!?"
_BARE_MARK = re.compile(rf" ?[(\[{{]{_ONLY_A_MARK}[)\]}}]|{DASH}{_ONLY_A_MARK}$", re.IGNORECASE)
_SET_APART = re.compile(rf"^[^:]{{1,30}}:|{DASH}[^.,;]{{1,30}}$")
# An option of several words needs its quotes, so they do not keep a mark open.
_QUOTED_OPTION = re.compile(r'\w=["“]([^"”]*)')
_ROUND_A_WORD = re.compile(r"^\W+|\W+$")


def _bare(phrase: Phrase) -> list[str]:
    """Words in quotes are empty, and `(secret)` is `secret`."""
    words = [word if word.isalnum() else _ROUND_A_WORD.sub("", word) or word for word in phrase.words]
    return [word for word in words if not word or word.isalnum() or any(map(str.isalnum, word))]


def _says_secret(phrase: Phrase) -> bool:
    words = _bare(phrase)
    at_an_end = any(map(_SECRET_OR_A_SLIP.fullmatch, (*words[:1], *words[-1:])))
    return at_an_end or "secretly" in words or words[:2] == ["in", "secret"]


def _has_a_hint_set_apart(prose: str) -> bool:
    """As a label or after a dash, such words are about the line itself."""
    remarks = (found[0].strip(" -–—") for found in _SET_APART.finditer(prose))
    return any(map(hints_at_secrecy, remarks))


def _is_for_the_gm(phrase: Phrase) -> bool:
    """`note private the duke did it` is unclear, and what is unclear is kept from the players."""
    text = outside_quotes(phrase.typed.lower())
    labelled = _LABELS_A_TEXT.match(text) or _OPENS_A_CLAUSE.search(text)
    labelled = labelled or _BESIDE_AN_ITEM.match(phrase.typed) or _TACKED_ON.search(text)
    is_hinted = _has_a_hint_set_apart(outside_quotes(phrase.typed))
    return bool(labelled) or is_hinted or not _OPENS_A_SECRET.isdisjoint(_bare(phrase)[:1])


def _marks_an_item(fit: Fit) -> bool:
    """Outside prose a colon or a bracket may need quotes, so there they do not keep a mark open."""
    others = (each for each in fit.path.taken if not (each.arg.kind.prose or each.arg.kind.holds_line))
    for each in others:
        typed = fit.words_of(each).typed.lower()
        items = outside_quotes(fit.words_of(each).typed) if each.arg.kind.reach == "rest" else ""
        if _BESIDE_AN_ITEM.search(items) or _BESIDE_A_SMALL_ITEM.search(items):
            return True
        if _LABELS_AN_ITEM.search(typed) or any(
            _LABELS_A_TEXT.search(t) or has_mark(t) for t in inside_quotes(typed)
        ):
            return True
    return False


def _is_called_hidden(name: Phrase) -> bool:
    return bool(name[1:]) and (name[:1].typed == "hidden" or bool(_TACKED_ON.search(name.typed)))


def is_secret(fit: Fit) -> bool:
    """Whether a new name or some prose says so. A flag among the parts has been read as one already."""
    prose = [fit.words_of(each) for each in fit.path.taken if each.arg.kind.prose]
    names = [fit.words_of(each) for each in fit.path.taken if each.made_up]
    said = any(map(_says_secret, (*prose, *names))) or any(map(_is_for_the_gm, prose))
    said = said or any(map(_is_called_hidden, names))
    marked = has_mark(fit.phrase.line) or _marks_an_item(fit)
    marked = marked or any(map(has_mark, _QUOTED_OPTION.findall(fit.phrase.line)))
    return not fit.form.verb.plain and bool(said or marked or "secretly" in _bare(fit.phrase))


def _marked_names(fit: Fit, command: Command) -> Iterator[tuple[str, Phrase]]:
    """The argument and the words of each new name that holds a mark, where `reveal` would show that name."""
    for each in (each for each in fit.path.taken if each.arg.name == command.verb.new_name):
        words = fit.words_of(each)
        if isinstance(command.args.get(each.arg.name), str) and not words.quoted:
            aside = _ASIDE_IN_A_NAME.search(words.typed)
            if aside and (has_mark(aside[0]) or "secretly" in _bare(words)):
                yield each.arg.name, words


def without_bare_marks(text: str) -> str:
    return _BARE_MARK.sub("", text)


def without_marks_in_names(fit: Fit, command: Command) -> Command:
    """`npc Zed (hidden)` adds Zed."""
    for name, _ in _marked_names(fit, command):
        command = replace(command, args={**command.args, name: without_bare_marks(command.args[name])})
    return command


def keeps_an_aside(fit: Fit, command: Command) -> Refusal | None:
    """`reveal` would show all of `person Tom (secretly a vampire)`, and `tell` sends all that it holds."""
    unquoted = outside_quotes(fit.phrase.line.lower()) if command.verb.name == "tell" else ""
    if mark := re.search(rf"{FOR_THE_GM}|{ASIDE}", unquoted):
        return Malformed(
            f"“tell” sends the player all of it, even what is marked “{mark[0].strip('([{')}”. "
            "Keep that part in a secret note, or put the text in quotes to send it."
        )
    for _, words in _marked_names(fit, command):
        aside = _ASIDE_IN_A_NAME.search(fit.phrase.line, words.span[0])
        if aside and not _BARE_MARK.search(words.typed):
            rest = fit.phrase.line[: aside.start()] + fit.phrase.line[aside.end() :]
            return Malformed(
                f"“{aside[0].strip()}” would be part of the name, and “reveal” would show it. "
                "Leave it out, and keep it in a secret note.",
                fix=rest if rest.startswith("secret ") else f"secret {rest}",
                span=aside.span(),
            )
    return None


def misplaces_secret(fit: Fit) -> bool:
    """Prose keeps the word, and so does a name that has it with a capital. Otherwise it is the flag."""
    flags = [own for own in fit.path.own if own.role == "option" and own.word == "secret"]
    for each in fit.path.taken:
        words = fit.words_of(each)
        beside = [own for own in flags if own.end == each.start or own.start == each.end]
        if each.made_up:
            ends = (words[:1].typed, words[-1:].typed)
            inside = "secretly" in words.words or "secret" in ends
            inside |= "hidden" in ends and not words.typed.islower()
            is_tacked_on = _TACKED_ON.search(words.typed) or ends[1] in ("privately", "covertly")
            inside |= bool(is_tacked_on) and each.end == len(fit.phrase)
            inside |= words[-1:].typed == "in" and any(own.start == each.end for own in flags)
            if (inside and len(words) > 1) or any(
                fit.phrase[o.start : o.end].typed == "Secret" for o in beside
            ):
                return True
        elif each.arg.kind.reach == "rest" and not (each.arg.kind.prose or each.arg.kind.holds_line):
            if words[-1:].typed == "secret":
                return True
        elif each.guessed and each.start and any(own.end == each.start and own.start for own in beside):
            return True
    return False


def sounds_secret(phrase: Phrase) -> bool:
    """For a line that could not be read. What is offered in its place must not be more open than it was."""
    words = _bare(phrase)
    if "hidden" in (*phrase.typed.split(), *words[-1:]):
        return True
    slips = any(is_slip_for(word, flag) for word in words[:1] + words[-1:] for flag in _FLAGS if word)
    return (
        slips
        or not _FLAGS.isdisjoint(words)
        or has_mark(phrase.line)
        or bool(_WHISPER.match(fold(phrase.line)))
    )
