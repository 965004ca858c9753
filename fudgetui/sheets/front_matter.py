"""The stats in a note's front matter, as lines of a sheet."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile, zip_longest

from fudge_rules.engine.text import closest, fold
from fudgetui.language.marks import is_a_switch_for_secrecy, says_only_secret
from fudgetui.sheets.labels import SECTIONS, is_common_trait, is_other_level, meaning
from fudgetui.sheets.marking_cells import is_a_flag, marks_its_entry
from fudgetui.sheets.markup import NumberedLine
from fudgetui.sheets.note_marks import Property
from fudgetui.sheets.secret_marks import SECRET_PREFIX, says_hidden
from fudgetui.sheets.vocabulary import Vocabulary

# The keys under which an entry of a list gives its number.
_AMOUNTS = ("level", "rating", "rank", "value", "bonus")


def with_properties(
    body: list[NumberedLine], front_matter: list[Property], vocabulary: Vocabulary
) -> list[NumberedLine]:
    """Of a note's properties only the stats count and, failing a heading, the name."""
    if not front_matter:
        return body
    body = list(dropwhile(lambda line: not line[1].strip(), body))
    heading = [line for line in body[:1] if line[1].startswith("#") and not meaning(line[1].lstrip("#"))]
    names = [(each.line, f"Name: {each.value}") for each in front_matter if _is_the_name(each)]
    stats = _lines([each for each in _with_marks_read(front_matter) if _is_a_stat(each, vocabulary)])
    hidden = [(each.line, "Hidden: yes") for each in front_matter if hides_its_note(each)]
    return [*(heading or names[:1]), *hidden[:1], *stats, (front_matter[-1].line, ""), *body[len(heading) :]]


def _with_marks_read(properties: list[Property]) -> list[Property]:
    """A key such as `secret` or `gm_faults` marks what is under it, and `secret: true` the entry it is in."""
    read: list[Property] = []
    for each in properties:
        *above, last = each.keys
        is_a_switch = is_a_flag(last) and fold(each.value) in ("true", "yes", "false", "no")
        if above and (is_a_switch or (meaning(last) == "note" and says_only_secret(each.value))):
            names = [at for at, other in enumerate(read) if other.keys == (*above, "name")]
            own = (at for at, other in enumerate(read) if other.keys[:-1] == tuple(above))
            for at in (at for at in own if at >= max(names, default=0) and marks_its_entry(last, each.value)):
                read[at] = replace(read[at], secret=True)
            continue
        keys = tuple(SECRET_PREFIX.sub("", key) for key in each.keys if not says_only_secret(key))
        read.append(replace(each, keys=keys, secret=True) if keys and keys != each.keys else each)
    return read


def _is_the_name(each: Property) -> bool:
    return not each.keys[1:] and fold(each.keys[0]) in ("name", "title")


def hides_its_note(each: Property) -> bool:
    """`status: hidden`, `gm_only: true`, or `secret` among the tags."""
    key, value = each.keys[0], each.value.lstrip("#").rpartition("/")[2]
    if _is_the_name(each):
        return each.secret
    if meaning(key) == "hidden" or is_a_switch_for_secrecy(key):
        return not each.keys[1:] and fold(value) in ("true", "yes")
    return not (each.keys[1:] or meaning(key)) and says_hidden(key, value)


def _is_a_stat(each: Property, vocabulary: Vocabulary) -> bool:
    """A value that is nearly a level counts too, so that it is named as not understood."""
    if any(meaning(key) not in (None, "name") or vocabulary.keyword(key) for key in each.keys):
        return True
    word = each.value.replace(",", " ").partition(" ")[0]
    rated = vocabulary.named_level(word) is not None or closest(each.value, vocabulary.ladder, 0.8)
    signed = each.value[:1] in "+-" and vocabulary.level(each.value) is not None
    known = rated or signed or is_other_level(each.value) or is_common_trait(each.keys[-1])
    return bool(known) and not _is_the_name(each) and fold(each.keys[0]) not in ("tags", "aliases")


def _lines(stats: list[Property]) -> Iterator[NumberedLine]:
    section = ""
    for each, following in zip_longest(stats, stats[1:]):
        *above, key = (key.replace("_", " ") for key in each.keys)
        heading = next((name for name in reversed(above) if meaning(name) in SECTIONS), "")
        if heading and heading != section:
            yield each.line, f"{heading}:"
        section, indent, mark = heading, "  " * bool(heading), " (secret)" * each.secret
        if heading and fold(key) == "name":
            rated = following and fold(following.keys[-1]) in _AMOUNTS
            yield (
                each.line,
                f"  {each.value}" + (f": {following.value}" if following and rated else "") + mark,
            )
        elif not (heading and fold(key) in _AMOUNTS):
            yield each.line, f"{indent}{key}: {each.value}{mark}"
