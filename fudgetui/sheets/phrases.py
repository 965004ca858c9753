"""Cutting a line into entries, and reading an entry as a level or as a trait with its level."""

import re
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from fudge_rules.engine.records import record
from fudge_rules.engine.text import signed
from fudgetui.sheets.labels import is_common_trait, is_other_level, is_weapon
from fudgetui.sheets.vocabulary import Vocabulary, integer, unquoted

# Nothing longer is tried as a trait or a piece of gear, which keeps every pattern here quick.
MAX_PHRASE = 400

NUMBER = r"[+\-−–]? ?[0-9]{1,3}(?![0-9])"
_HEDGE = r" (?:or|and) (?:better|worse|more|less|higher|lower|above|below|greater|larger|smaller|up|so)\b"
# `+2`, `-7 to 0`, `3 to Scale 9`, `+5 or more`.
AMOUNT = rf"({NUMBER})(?:(?: to | or |[-–]| [-–] )(?:scale )?({NUMBER}))?({_HEDGE}|\+)?"
SCALE = re.compile(rf"\b(?:(?:strength|mass|size)[/ ])*scale(?: of)?[:= ]*({AMOUNT})", re.IGNORECASE)

_BRACKETS = r"\((?:[^()]|\([^()]*+\))*+\)|\[[^\[\]]*+\]"
_ENCLOSED = re.compile(rf'(?<!\w)"(?:[^"]|"")*+"|“[^“”]*+”|{_BRACKETS}')
_HEDGED = re.compile(rf"(?:at least |up to |about |usually |typically )?(.+?)(?:{_HEDGE}|[+?])?", re.I)
_RANGE = re.compile(r" (to|or) | ?[-–—/] ?", re.IGNORECASE)
_JOINT = re.compile(r"[ :@—][ :]*+|(?<=\w)(?=[\0+−])|(?<=\w)[-–](?=[A-Z])")
_JOINTS = " :@-–—"
_LEADER = re.compile(r"(?:[._·] ?){2,}+|…++|=")
_NAME_ASIDE = re.compile(r" ?[(\[](vh|h|e|(?:very )?hard|easy|average|most|scale[^()]*)[)\]]$", re.IGNORECASE)
_QUALIFIER = re.compile(r"\. | [-–—] | (?=(?:in|on|at|with|when|while|if|for|vs|against|but|only|except)\b)")
_OWN_WORD = re.compile(r"([^\W\d]+(?: [^\W\d]+)?) ?\(([+\-−–][0-9]|0)\)(.*)")
# `Alfred the Great` and `His luck is good` end in a level without being traits.
_SENTENCE = re.compile(
    r"(?i)^(?:he|she|it|they|we|you|his|her|its|their|this|these|any|as|some|most|and|with|of)\b|\b(?:is|was"
    r"|are|were|has|have|had|may)\b|\b(?:an?|the|be|very|so|not|quite|pretty|really|too|and|or|for|to|of|than"
    r"|one|least)$"
)
_WORD_AND_ASIDES = re.compile(r"(?<= )([^\s\0]++)(?: ?\0+| [Ss]cale [+\-−]?[0-9]+)*+(?! (?:to|or|-) )")
SENTENCE_END = re.compile(r"(?<=[a-z]{3})\. (?=[A-Z])")
_NUMBER_LAST = re.compile(r"(.*[^\W\d][^:]*?)[ :]+([+−–-][0-9]|0)")
_ENTRY_END = re.compile(r"[,;\t•]| {2,}+| [|/·] ")


@record
class Rating:
    level: int | None  # None for `Strength: Scale 3`, which gives only its aside.
    name: str = ""
    asides: tuple[str, ...] = ()  # What stands beside the level: a cost, a Scale, its number, a remark.
    doubt: str = ""
    by_number: bool = False
    level_first: bool = False
    marked: bool = False  # More than a space joins name and level: a colon, a dash or a row of dots.

    @property
    def in_words(self) -> bool:
        return self.level is not None and not self.by_number


def masked(text: str) -> str:
    """The text with whatever is in quotes or brackets blotted out, so that marks in there cut nothing."""
    return _ENCLOSED.sub(lambda found: "\0" * len(found[0]), text)


def split(text: str, separator: re.Pattern[str]) -> list[str]:
    cuts = [0, *(end for found in separator.finditer(masked(text)) for end in found.span()), len(text)]
    return [piece for at in range(0, len(cuts), 2) if (piece := text[cuts[at] : cuts[at + 1]].strip())]


def peel(text: str) -> tuple[str, tuple[str, ...]]:
    """The text without its brackets, and what they held."""
    asides = [found for found in _ENCLOSED.finditer(text) if found[0][0] in "(["]
    for found in reversed(asides):
        text = text[: found.start()].rstrip() + text[found.end() :]
    return text.strip(), tuple(found[0][1:-1].strip() for found in asides)


def is_prose(text: str) -> bool:
    """It ends a sentence somewhere, and has a clause too long for an entry of a list."""
    longest = max(len(clause.split()) for clause in re.split(r"[,;:\t]|  ", _LEADER.sub(":", masked(text))))
    ended = re.search(r"\w[.!?…](?: [A-Z]|$)|[.!?][\"”)]$", text)
    return longest >= (20 if not ended else 4 if re.search(r" (?:includes?|such as) ", text) else 7)


def amount(text: str) -> tuple[int, str] | None:
    """A number, and the doubt if it stood for more than one."""
    found = re.fullmatch(AMOUNT, text.strip(), re.IGNORECASE)
    if (exact := integer(text)) is not None or not found:
        return None if exact is None else (exact, "")
    low, high = (integer(part) or 0 for part in (found[1], found[2] or found[1]))
    middle = int((low + high) / 2)
    return middle, f"“{text}” is a range, read as {'its middle, ' * bool(found[2])}{signed(middle)}"


@lru_cache(maxsize=4096)
def lone_level(text: str, vocabulary: Vocabulary) -> Rating | None:
    """A level with no trait: `Good`, `+1 (Good)`, `(Good)`, `Scale 2 Fair to Great`."""
    body, asides = peel(text[:MAX_PHRASE].strip().rstrip(".:;,"))
    if not body and asides[1:] and all(map(str.isdigit, asides)):
        # `[1][2][3]` is a row of boxes.
        return None
    if not body and asides:
        body, asides = asides[0], asides[1:]
    elif len(text) > MAX_PHRASE or text.lstrip()[:1] in "([":
        return None
    if scale := SCALE.search(body):
        body, asides = body.replace(scale[0], "", 1), (scale[0], *asides)
    if not (body := body.strip(" ,;")):
        return Rating(None, asides=asides) if scale else None
    level = _level(body, vocabulary)
    return level and replace(level, asides=asides)


def _level(text: str, vocabulary: Vocabulary) -> Rating | None:
    if (level := vocabulary.level(unquoted(text))) is not None:
        return Rating(level, by_number=vocabulary.named_level(unquoted(text)) is None)
    number, _, word = text.partition(" ")
    if (level := integer(number)) is not None and level == vocabulary.named_level(word):
        return Rating(level)
    for joint in _RANGE.finditer(text):
        read = vocabulary.level if joint[1] else vocabulary.named_level
        low, high = read(text[: joint.start()]), read(text[joint.end() :])
        if low is not None and high is not None:
            middle = int((low + high) / 2)
            doubt = f"“{text}” is a range, read as its middle, {vocabulary.level_name(middle)}"
            return Rating(middle, doubt=doubt, by_number=integer(text[: joint.start()]) is not None)
    hedged = _HEDGED.fullmatch(text)
    if hedged and hedged[1] != text and (inner := _level(hedged[1], vocabulary)) and inner.in_words:
        return replace(inner, doubt=f"“{text}” is read as {vocabulary.level_name(inner.level or 0)}")
    return None


def qualified_level(text: str, vocabulary: Vocabulary) -> Rating | None:
    """After a label and a colon there is more to go by: `Fair in water`, `Colossal (+6)`."""
    if level := lone_level(text, vocabulary):
        return level
    cut, own = _QUALIFIER.search(masked(text[:MAX_PHRASE])), _OWN_WORD.fullmatch(text[:MAX_PHRASE])
    if cut and (level := lone_level(text[: cut.start()], vocabulary)) and level.in_words:
        doubt = level.doubt or f"“{text[cut.end() :]}” is kept as a note, and the level always counts"
        return replace(level, asides=(*level.asides, text[cut.end() :]), doubt=doubt)
    if (
        own
        and not _is_gear(text)
        and (level := lone_level(own[2] + own[3], vocabulary))
        and not parse_trait(own[1], vocabulary)
    ):
        doubt = f"“{own[1]}” is not on this ladder, so its number is used"
        return replace(level, doubt=doubt, by_number=False)
    return None


def _is_gear(text: str) -> bool:
    """True of `rope (+1)` and `Knife (+1)`, whose number is no level when a label stands before them."""
    own = _OWN_WORD.fullmatch(text[:MAX_PHRASE].strip())
    return bool(own and (is_weapon(own[1]) or (own[1].islower() and not is_other_level(own[1]))))


@lru_cache(maxsize=4096)
def entries(text: str, vocabulary: Vocabulary) -> tuple[str, ...]:
    """A line's entries. A level or a cost in a column of its own stays with the name before it."""
    found: list[str] = []
    pieces = split(text.strip("| "), _ENTRY_END)
    levels_lead = _levels_lead(pieces, vocabulary)
    for piece in pieces:
        before = found[-1] if found and len(found[-1]) < MAX_PHRASE else ""
        level, alone = lone_level(piece, vocabulary), lone_level(before, vocabulary)
        rated, joint = parse_trait(before, vocabulary) or alone, ""
        if before and (re.match(r"[(\[.:=…]|[-–] ", piece) or before[-1] in ":=.…-–—"):
            joint = "{} {}"
        elif levels_lead and level and level.in_words:
            pass
        elif before and level and level.level is not None:
            after_name = not rated or rated.level_first
            joint = "{}: {}" if after_name else "{} ({})" * level.by_number
            joint = "{} {}" if rated and rated.level is None else joint
        elif alone and alone.level is not None and not level and not parse_trait(piece, vocabulary):
            # In `Good, short range` the rest is a remark.
            joint = "{}: {}" * (piece[0].islower() <= before[0].islower())
        found[len(found) - bool(joint) :] = [joint.format(before, piece) or piece]
    return tuple(part for piece in found for part in _run_together(piece, vocabulary))


def _levels_lead(pieces: list[str], vocabulary: Vocabulary) -> bool:
    """True of `Great  Sailing, Knots, Good  Haggling`, where each level belongs to what follows it."""
    if not pieces[2:] or lone_level(pieces[-1], vocabulary):
        return False
    first = lone_level(pieces[0], vocabulary)
    trait = parse_trait(pieces[0], vocabulary)
    return bool(
        (first and first.in_words) or (trait and trait.level_first and not lone_level(pieces[1], vocabulary))
    )


@lru_cache(maxsize=4096)
def parse_trait(text: str, vocabulary: Vocabulary) -> Rating | None:
    """A name and a level that account for all of the text."""
    if len(text) > MAX_PHRASE or lone_level(text, vocabulary):
        return None
    text = " ".join((": ".join(split(text, _LEADER)) if _LEADER.search(text) else text).split())
    last, first = _level_last(text.rstrip(".;,"), vocabulary), _level_first(text.rstrip(";,"), vocabulary)
    # In `Good Sword (+1)` the number repeats the word; in `Great Sword: +1` the word is part of the name.
    if first and last and last.by_number and last.level == first.level and (bare := peel(first.name))[1]:
        return replace(first, name=bare[0], asides=bare[1])
    return last or first


def first_trait(text: str, vocabulary: Vocabulary) -> Rating | None:
    """The trait that the text starts with. `Orc 2` is not one."""
    trait = parse_trait(piece := first_entry(text, vocabulary), vocabulary)
    return None if trait and trait.by_number and re.search(r"[^\W\d] #?[0-9]$", piece) else trait


def rated_name(text: str, vocabulary: Vocabulary) -> Rating | None:
    """The same, if its name comes before its level. `Great Wizard` may be no trait at all."""
    trait = first_trait(text, vocabulary)
    return trait if trait and not trait.level_first else None


def first_entry(text: str, vocabulary: Vocabulary) -> str:
    return "".join(entries(text[: 2 * MAX_PHRASE], vocabulary)[:1])


def named(level: Rating, name: str, *, marked: bool = False) -> Rating:
    """The level with its trait's name. How hard the skill is to learn, or a Scale, is set aside."""
    name, *asides = _NAME_ASIDE.split(name.strip(_JOINTS).removesuffix(" at"))
    return replace(level, name=unquoted(name), asides=(*asides[:1], *level.asides), marked=marked)


def _could_name_trait(name: str, *, marked: bool) -> bool:
    words = masked(name).replace("\0", "").strip()
    sentence = not marked and (len(words.split()) > 6 or _SENTENCE.search(words) or re.search(r"[!?]", words))
    return any(letter.isalpha() for letter in name) and not sentence


def _level_last(text: str, vocabulary: Vocabulary) -> Rating | None:
    """A word is preferred to a number, so that `Good (2)` is a level and its cost."""
    by_number = None
    for joint in _JOINT.finditer(masked(text)):
        name, rest, colon = text[: joint.start()], text[joint.end() :], ":" in joint[0]
        level = qualified_level(rest, vocabulary) if colon else lone_level(rest, vocabulary)
        marked = colon or name[-1:] in "-–—" or joint[0].strip() != ""
        if (
            level
            and level.in_words
            and (said := _NUMBER_LAST.fullmatch(name))
            and integer(said[2]) == level.level
        ):
            # In `Riding: +1 (Good)` the word repeats the number.
            return named(level, said[1], marked=":" in name)
        if level and not lone_level(name, vocabulary) and _could_name_trait(name, marked=marked):
            if not level.by_number:
                return named(level, name, marked=marked)
            # `Sword Good +2` contradicts itself.
            contradicts = vocabulary.named_level(name.rpartition(" ")[2]) is not None
            if by_number is None and not (contradicts or _is_gear(text.partition(":")[2])):
                by_number = named(level, name, marked=marked)
    return by_number


def _level_first(text: str, vocabulary: Vocabulary) -> Rating | None:
    for joint in reversed([*re.finditer(r"[ :]++", masked(text))][:5]):
        head, marked = text[: joint.start()], ":" in joint[0]
        own_word = _OWN_WORD.fullmatch(head) and (is_other_level(head.partition("(")[0]) or not marked)
        level = (qualified_level if own_word else lone_level)(head, vocabulary)
        # An unsigned number in front is a count: `2 daggers`.
        if level and level.level is not None and (marked or head == "0" or not head.isdigit()):
            name = re.sub(r"^(?:at|in|with) ", "", text[joint.end() :].lstrip(_JOINTS))
            remark = not marked and ((name[:1].islower() and name.endswith(".")) or ":" in masked(name))
            fits = not remark and _could_name_trait(name, marked=False)
            return named(replace(level, level_first=True), name.rstrip("."), marked=marked) if fits else None
    return None


def _run_together(text: str, vocabulary: Vocabulary) -> list[str]:
    """Parts `STR: Good DEX: Fair`. Without colons it takes three levels, to spare `Use Great Axe Good`."""
    sentences = split(text, SENTENCE_END)
    if sentences[1:] and all(parse_trait(each, vocabulary) for each in sentences):
        return sentences
    words = _WORD_AND_ASIDES.finditer(masked(text))
    ends = [word.end() for word in words if vocabulary.named_level(word[1].rstrip(".")) is not None]
    parts = [text[start:end].strip() for start, end in pairwise([0, *ends])]
    plainly_two = parts and (
        ":" in parts[0] or all(p.endswith(")") or is_common_trait(p.split()[0]) for p in parts)
    )
    if len(parts) < 2 or ends[-1] != len(text) or (len(parts) == 2 and not plainly_two):
        return [text]
    return parts if all(parse_trait(part, vocabulary) for part in parts) else [text]
