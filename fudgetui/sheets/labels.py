"""What the headings, columns and keys of a sheet mean."""

import re
from functools import lru_cache

from fudge_rules.engine.data import data_file
from fudge_rules.engine.text import fold
from fudgetui.sheets.sheet import ARMS, LISTS

RATED, NOTES = ("attributes", "traits"), ("note", "secret")
SECTIONS = (*RATED, *NOTES, "wounds", *LISTS)

_WORDS = data_file(__name__, "words.toml")
_SPELLINGS = {sense: "|".join(forms) for sense, forms in _WORDS["labels"].items()}
_FAMILIES = {sense: "|".join(forms) for sense, forms in _WORDS["families"].items()}
_BUDGET = re.compile(
    r"\((?:[^()]*\b(?:free|taken|levels|(?<!-)points?|pts|spent|required|optional|vary)\b|\d+\))"
)
_NUMBERS = "level|rating|value|cost|bonus|modifier|protection"
_COLUMN = rf"(?:(?:name|item)(?:\W+(?:damage|[od]df))+|(?:name\W+)?(?:{_NUMBERS}))"
_DECORATION = re.compile(r"\([^()]*\)|[\s#]*[0-9]+$|[:*]|\?$")
_TRACK_PART = re.compile(
    r"[1-8][-,][2-9]|[0-9]{1,2}\+|scratch|very hurt|hurt|incap\w*|n(?:ea)?r\.? death"
    r"|[\[(] ?[\])]|\bo+\b|[☐□○◯]"
)
_KINDS = re.compile(
    "(?P<pc>pc|player|player character|hero)|(?P<spirit>spirit)|"
    "(?P<npc>npc|non-player character|monster|creature|enemy|foe|villain|minor)"
)


def any_of(words: str) -> str:
    """A pattern for any word of that list in `words.toml`."""
    return f"(?:{'|'.join(_WORDS[words])})"


_COMMON_TRAITS, _GROUPS = re.compile(any_of("common_traits")), re.compile(any_of("trait_groups"))
_WEAPON = re.compile(rf"{any_of('weapons')}s?\b")
_UNFINISHED = re.compile(any_of("unfinished"))
_NO_TRAIT, _FILLER = re.compile(rf"{any_of('no_trait')}(?: |$)"), re.compile(any_of("fillers"))
_PAGE_WORD = re.compile(rf"\b{any_of('page_words')}\b")
_OTHER_LEVEL = re.compile(rf"{any_of('other_levels')}\b")


@lru_cache(maxsize=1024)
def meaning(label: str, *, families: bool = True) -> str | None:
    """Mostly a trait-list keyword. `Gift 2` and `Skills (30 levels)` mean what their words do."""
    words = fold(_DECORATION.sub("", re.sub(r"[_-]", " ", label[:300]).replace("&", "and")))
    forms = (*_SPELLINGS.items(), *(_FAMILIES.items() if families else ()))
    return next((sense for sense, form in forms if re.fullmatch(f"(?:{form})s?", words)), None)


def only_labels(label: str) -> bool:
    """Whether it is no trait's name even with a level after it, as `History` and `Social Skills` are."""
    sense = meaning(label)
    return sense in ("name", "gift", "fault", "scale", "secret") or (sense in RATED and is_plural(label))


def is_plural(label: str) -> bool:
    """Whether it can only head a list. `Weapon`, `History` and `Social Skills` may each be an entry."""
    words = fold(_DECORATION.sub("", label[:300]))
    return bool(meaning(label, families=False)) and words.endswith(("s", "equipment", "gear", "inventory"))


def is_budget(text: str) -> bool:
    """Whether it has brackets that only keep count of what was bought: `(30 free levels, 17 taken)`."""
    return bool(_BUDGET.search(fold(text[:300])))


def is_column_heading(text: str) -> bool:
    return len(text) < 60 and bool(re.fullmatch(rf"(?:{_COLUMN}s?\W*(?:notes?\W*)?)+", fold(text)))


def is_count_heading(text: str) -> bool:
    return fold(text[:20]).rstrip(".") in ("qty", "quantity", "count", "amount", "number", "no", "#")


def heading_of_columns(text: str) -> str:
    """The section that a row such as `Skill, Level` or `Weapon, Damage` begins. Empty for any other text."""
    first, *rest = text.strip().split("\t")
    sense = meaning(first)
    numbers = [is_column_heading(each) or fold(each) in ("damage", "odf", "ddf") for each in rest]
    others = all(
        number or meaning(each) in (sense, *NOTES) for each, number in zip(rest, numbers, strict=True)
    )
    return first if sense in (*RATED, *ARMS) and numbers[:1] == [True] and others else ""


def kind_of(text: str) -> str | None:
    return found.lastgroup if (found := _KINDS.fullmatch(fold(text[:40]))) else None


def is_blank(value: str) -> bool:
    return bool(re.fullmatch(r"-{0,2}|—|n/a|na|none|\(none\)|null|nil", fold(value[:20])))


def is_blank_wound_track(text: str) -> bool:
    """True of a line that has only the printed track's ranges, names or empty boxes."""
    rest, parts = _TRACK_PART.subn("", fold(text[:300]))
    return parts >= 4 and not re.sub(r"wounds?|damage|track|levels?|[\s:,;|/.-]", "", rest)


def is_trait_group(text: str) -> bool:
    return bool(_GROUPS.fullmatch(fold(text[:40]).rstrip(":")))


def is_other_level(text: str) -> bool:
    """True of a word such as Average, which is a level but not on this ladder."""
    return bool(_OTHER_LEVEL.fullmatch(fold(text[:40]).rstrip(":")))


def has_other_level(text: str) -> bool:
    """Whether such a word begins or ends it."""
    return bool(_OTHER_LEVEL.match(fold(text[:40]))) or is_other_level(text.rpartition(" ")[2])


def is_unfinished(text: str) -> bool:
    """Whether it ends in a word that no name ends in, as `Friend of the` does."""
    return " " in text and bool(_UNFINISHED.fullmatch(text.rpartition(" ")[2].lower()))


def names_no_trait(name: str) -> bool:
    """True of `all others` and `Version`."""
    return bool(_NO_TRAIT.match(fold(name[:40])))


def is_filler(word: str) -> bool:
    return bool(_FILLER.fullmatch(fold(word))) or is_trait_group(word) or bool(kind_of(word))


def describes_the_page(title: str) -> bool:
    """True of `Sample Character` and `Monster Monday`."""
    return bool(_PAGE_WORD.search(fold(title)))


def is_weapon(name: str) -> bool:
    return bool(_WEAPON.search(fold(name)))


def is_common_trait(name: str) -> bool:
    return bool(_COMMON_TRAITS.fullmatch(fold(name[:40])))
