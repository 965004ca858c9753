"""The parts of a Markdown note that are not its text: comments, YAML front matter and Obsidian's marks."""

import re
from collections.abc import Iterator
from itertools import islice

import yaml

from fudge_rules.engine.records import record
from fudgetui.language.marks import (
    beside_secrecy,
    is_a_switch_for_secrecy,
    says_only_secret,
    speaks_of_secrecy,
)
from fudgetui.language.who_knows import says_who_does_not_know
from fudgetui.sheets.labels import NOTES, SECTIONS, meaning
from fudgetui.sheets.marking_comments import marked_lines

MAX_FRONT_MATTER = 20_000
MAX_FOOTNOTES = 20

# Code is matched only so that the marks within it are left alone.
_COMMENT = re.compile(
    r"(?P<code>^[ >]*(?P<fence>`{3,}(?![^\n]*`)|~{3,}).*?(?:^[ >]*(?P=fence)|\Z)|`[^`\n]+`)"
    r"|(?<![0-9])%%.*?%%|^[ >]*%%.*|<!--.*?(?:-->|\Z)",
    re.DOTALL | re.MULTILINE,
)
_FRONT_MATTER = re.compile(
    rf"\A\s*+---[ \t]*\n(?=\s*+(?:#.*\n\s*+)*+[^\n:]+:)"
    rf"((?s:.){{0,{MAX_FRONT_MATTER}}}?\n)(?:---|\.\.\.)[ \t]*$",
    re.M,
)
# Any comment is the GM's, so to say only that marks nothing.
_BY_THE_GM = re.compile(r"^[gd]m( notes?)?:", re.IGNORECASE)
STRUCK_OUT = re.compile(r"(?<!~)~~(?=[^\s~])[^~]++(?<!\s)~~(?!~)")
_FOOTNOTE = re.compile(
    r"^\\?(\*{1,2}|[†‡]|[¹²³]|\[\^?\w{1,9}\]|\([A-Z0-9]\))[:= ]{0,3}([^*\n]{1,200})$", re.MULTILINE
)
_SPOILER = re.compile(r"(?<![\w|])\|\|(?![ \t])([^|]{1,4000})\|\|(?![\w|])|>!([^<>]{1,4000})!<")
_ENTRY_END = re.compile(r"(?<=[^\s:,;])(?=[,;] |[:,;]? *$)", re.MULTILINE)
_QUALIFIED_LABEL = re.compile(
    r"^([#* ]{0,9}+)([A-Za-z]{4,12}+)(?:\**[:,]\**| [-–—]+)? ([\w '’]{3,60}+)(?=\**(?::|$))", re.MULTILINE
)
_QUOTE = re.compile(r"^(?:> ?)++")
_CALLOUT = re.compile(r"^\[![\w-]++(?:\|[^\]]*+)?\][-+]? *(.*?) *$")
_SECRET_CALLOUT = re.compile(
    r"^> ?\[!(?:secret|gm|dm|spoiler|[\w-]++\][-+]? *+(?:secrets?|spoilers?|hidden|private|[gd]m)\b)"
    r".*+(?:\n>.*+)*+"
    # A quote that starts with a label such as `GM only:` and goes on for more lines.
    r"|^> ?[*_]*+(?:secrets?|spoilers?|hidden|private|[gd]m(?:[ -]only| notes?| eyes only)?)[*_]*+:[*_]*+ \S"
    r".*+(?:\n>.*+)++",
    re.I | re.M,
)
_TAGS_OR_EMBED = re.compile(r"^(?:#[a-z][\w/-]*+ *+)++$|!\[\[[^\[\]]*+\]\]")
_DATAVIEW_FIELD = re.compile(r"[\[(]([^\[\]():]++::[^\[\]()]++)[\])]")
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def without_colours(text: str) -> str:
    """Text that was copied from a terminal has its codes."""
    return re.sub(r"\x1b\[[0-9;]*+m", "", text)


def without_comments(text: str) -> str:
    """Every other line keeps its number. A comment that says only `secret` or the like stays, as a mark."""
    if "%%" not in text and "<!--" not in text:
        return text
    return _COMMENT.sub(lambda found: found["code"] or _in_place_of(found), text)


def _in_place_of(found: re.Match[str]) -> str:
    comment, starts_its_line = found[0], found.string[found.start() - 1 : found.start()] in ("", "\n")
    words = comment.strip("%<!-> ")
    is_a_mark = "\n" not in comment and "/" not in comment and is_a_switch_for_secrecy(words)
    # After an entry, `GM only: from the bite` may be about the entry as well as the bite.
    is_a_mark |= not (starts_its_line or "\n" in comment) and speaks_of_secrecy(_BY_THE_GM.sub("", words))
    mark = "GM only" if starts_its_line else "(all secret)"
    return mark if is_a_mark else "\n" * comment.count("\n")


def with_labels_marked(text: str) -> str:
    """`Faults unknown to the player:` becomes `Faults (secret):`."""

    def marked(found: re.Match[str]) -> str:
        is_one = says_only_secret(found[3]) or says_who_does_not_know(found[3])
        # `Faults: Secret` names a fault, and `Notes: GM only` is about the character.
        is_a_value = ":" in found[0] and (found[3] == "Secret" or meaning(found[2]) in NOTES)
        if is_a_value or not (is_one and meaning(found[2]) in SECTIONS):
            return found[0]
        return f"{found[1]}{found[2]} (secret)"

    return _QUALIFIED_LABEL.sub(marked, text)


def with_spoilers_as_marks(text: str) -> str:
    """Each line and each entry between `||` and `||` gets a mark of its own."""
    return _SPOILER.sub(lambda found: _ENTRY_END.sub(" (secret)", found[1] or found[2]), text)


def with_footnotes_as_marks(text: str) -> str:
    """`Vampire*` becomes `Vampire (secret)` if a line such as `* Bea does not know` speaks of secrecy."""
    notes = {found[1]: found for found in _FOOTNOTE.finditer(text) if speaks_of_secrecy(found[2])}
    for sign, note in islice(notes.items(), MAX_FOOTNOTES):
        used = (" ?" if sign.startswith(("(", "[")) else r"\\?") + re.escape(sign)
        # Bold and italics are matched only so that their closing asterisks are left alone.
        signed = re.compile(rf"((?<![\w)])\*+\w[^*\n]{{0,200}}\*+)|(?<=[\w)]){used}(?![\w*])")
        if (marked := signed.sub(lambda found: found[1] or " (secret)", text)) != text:
            # One that says more may be a secret of its own, or a bullet.
            text = marked if beside_secrecy(note[2])[1:] else marked.replace(note[0], "")
    return text


def secret_callouts(text: str) -> set[int]:
    """The numbers of the lines in callouts such as `> [!secret]` and `> [!gm]`."""
    numbers: set[int] = set()
    for found in _SECRET_CALLOUT.finditer(text):
        first = text.count("\n", 0, found.start()) + 1
        numbers.update(range(first, first + found[0].count("\n") + 1))
    return numbers


def without_vault_marks(line: str) -> str:
    """Quote marks, tags, embeds and struck-out words go. A callout's title is bold, and a field is a pair."""
    line = _CALLOUT.sub(lambda found: f"**{found[1]}**" * bool(found[1]), _QUOTE.sub("", line))
    if _TAGS_OR_EMBED.fullmatch(line) and any(map(says_only_secret, line.replace("/", " ").split())):
        return "Keep secret."
    # A whole line between tildes may be a framed title.
    if not STRUCK_OUT.fullmatch(line) or ":" in line:
        line = STRUCK_OUT.sub("", line)
    line, fields = _DATAVIEW_FIELD.subn(r"\1; ", _TAGS_OR_EMBED.sub("", line))
    return line.removesuffix("; ") if fields else line


@record
class Property:
    """One value of the front matter, as text. A list gives one for each of its entries."""

    line: int
    # The keys above it, the outermost first.
    keys: tuple[str, ...]
    value: str
    # A comment marks it as the GM's alone.
    secret: bool = False


def split_front_matter(text: str) -> tuple[list[Property], str]:
    """The properties, and the text with blank lines in their place. What is not YAML stays text."""
    if not (found := _FRONT_MATTER.match(text)):
        return [], text
    first = text.count("\n", 0, found.start(1)) + 1
    try:
        properties = list(_properties(found[1].replace("\N{NO-BREAK SPACE}", " "), first))
    except yaml.YAMLError:
        return [], text
    return properties, "\n" * found[0].count("\n") + text[found.end() :]


def _properties(source: str, first_line: int) -> Iterator[Property]:
    """From the parser's events, which have line numbers and never expand an alias."""
    # For each open mapping its present key, or None while a key is due. An open list has "".
    keys: list[str | None] = []
    in_mapping: list[bool] = []
    marked = marked_lines(source)
    for event in yaml.parse(source, _LOADER):
        if isinstance(event, yaml.CollectionStartEvent):
            in_mapping.append(isinstance(event, yaml.MappingStartEvent))
            keys.append(None if in_mapping[-1] else "")
            continue
        if isinstance(event, yaml.CollectionEndEvent):
            del keys[-1], in_mapping[-1]
        elif isinstance(event, yaml.ScalarEvent) and keys and keys[-1] is None:
            keys[-1] = event.value
            continue
        elif isinstance(event, yaml.ScalarEvent) and event.value and any(keys):
            line = event.start_mark.line if event.start_mark else 0
            yield Property(
                first_line + line, tuple(filter(None, keys)), " ".join(event.value.split()), line in marked
            )
        if keys and in_mapping[-1]:
            keys[-1] = None
