"""Arguments that name a character's traits."""

from collections.abc import Iterable

from fudge_rules.core.characters import Roster
from fudge_rules.core.levels import LEVEL, level_name
from fudge_rules.core.loose_names import (
    kindred_traits,
)
from fudge_rules.core.naming import named_in
from fudge_rules.core.traits import TERMS, aptitude, attribute_names, role_of
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import (
    LOOSE,
    PREFIX,
    Choice,
    Json,
    Kind,
    Reading,
    Scope,
    new_name,
    only_one,
    pick,
    pick_loosely,
)
from fudge_rules.engine.refusals import Slip
from fudge_rules.engine.text import closest, fold
from fudge_rules.engine.words import (
    IDLE_WORDS,
    SMALL_WORDS,
    Phrase,
    quoted,
    typable,
    word_set,
)


class TraitOf(Kind[str]):
    """A trait of those named in an earlier argument: on the sheet, a default, or a name in quotes."""

    noun = "a trait"
    small_words = word_set("with using a the his her its their for on in to")

    def __init__(self, *owners: str, label: str = "TRAIT") -> None:
        self.owners = owners
        self.label = label

    def _on_sheets(self, scope: Scope) -> dict[str, str]:
        """Each name, under its folded form."""
        found: dict[str, str] = {}
        for who in named_in(scope, *self.owners):
            powers = who.features_of("power") if who.kind == "spirit" else []
            for name in (*(trait.name for trait in who.traits), *powers):
                found.setdefault(fold(name), name)
        return found

    def _defaults(self, scope: Scope, begun: str = "") -> list[Choice[str]]:
        game, owners = scope.game, named_in(scope, *self.owners)
        return [
            Choice(name, aptitude(game, owners[0], name).name if len(owners) == 1 else name, "attribute")
            for name in attribute_names(game)
            if fold(name).startswith(begun)
        ]

    def read(self, phrase: Phrase, scope: Scope) -> Reading[str] | None:
        if known := self.read_known(phrase, scope):
            # In "Riding: Horse" beside "Riding: Pony", the colon starts no label.
            cut_at_a_colon = ":" in known.value[len(fold(phrase.text)) :] and phrase.after[:1] == ":"
            return None if known.cost == PREFIX and cut_at_a_colon else known
        guess = new_name(phrase, scope.reserved) if phrase.words[0] != "to" else None
        if guess and not phrase.quoted:
            _check_untrained(self, phrase, list(self._on_sheets(scope).values()), scope)
        return guess and Reading(_as_others_spell(guess.value, scope.game), guess.cost)

    def read_known(self, phrase: Phrase, scope: Scope) -> Reading[str] | None:
        """A trait on a sheet, an attribute, or a skill that a system knows."""
        wanted = fold(phrase.text)
        names = self._on_sheets(scope)
        if wanted in names:
            return Reading(names[wanted])
        on_sheets = [Choice(name, name) for folded, name in names.items() if folded[:1] == wanted[:1]]
        defaults = self._defaults(scope, wanted)
        skills = [
            Choice(term.name, term.name)
            for term in scope.game.offered(TERMS)
            if term.sort == "skill" and fold(term.name) == wanted
        ]
        for choice in (*defaults, *skills):
            if fold(choice.name) == wanted:
                # STA is itself cut short, so her Staff comes first.
                abbreviated = len(wanted) == 3 and choice.name.isupper()
                own = pick(phrase, on_sheets) if abbreviated and role_of(scope.game, wanted) else None
                return own or Reading(choice.value)
        if cut := pick(phrase, on_sheets) or pick(phrase, defaults):
            return cut
        if scope.hurried and len(phrase) > 1:
            alike = [choice for choice in on_sheets if len(choice.name.split()) == len(phrase)]
            if cut := pick_loosely(phrase, alike):
                return cut
        return None if phrase.quoted else _kindred(phrase, list(names.values()), scope)

    def write(self, value: str, scope: Scope) -> str:
        return scope.spell(value)

    def store(self, value: str, scope: Scope) -> Json:
        return value if fold(value) in self._on_sheets(scope) else {"default": value}

    def restore(self, stored: Json, scope: Scope) -> str:
        """A trait whose spelling on the sheet has been corrected is still the same trait."""
        if isinstance(stored, dict):
            return str(stored["default"])
        names = self._on_sheets(scope)
        return names.get(fold(stored)) or closest(stored, names.values(), 0.8) or str(stored)

    def say(self, value: str, scope: Scope) -> str:
        held = [aptitude(scope.game, who, value) for who in named_in(scope, *self.owners)]
        if len(held) != 1:
            return f"{value} (untrained)" if held and all(each.untrained for each in held) else value
        level = level_name(scope.game, held[0].level)
        return f"{held[0].name} ({'untrained, ' * held[0].untrained}{level})"

    def choices(self, scope: Scope) -> Iterable[Choice[str]]:
        on_sheets = self._on_sheets(scope)
        defaults = (c for c in self._defaults(scope) if c.name == c.value and fold(c.name) not in on_sheets)
        return [*(Choice(name, name) for name in on_sheets.values()), *defaults]


def _kindred(phrase: Phrase, on_sheets: list[str], scope: Scope) -> Reading[str] | None:
    """The trait that goes by other words. An exact trait name beats a synonym."""
    game = scope.game
    if any(who.trait(phrase.text) for who in game[Roster].characters):
        return None
    found = kindred_traits(phrase.words, on_sheets) or kindred_traits(
        phrase.words, attribute_names(game), whole=True
    )
    if found and any(fold(term.name) == fold(phrase.text) for term in game.offered(TERMS)):
        return None
    return only_one(phrase, [Choice(name, name) for name in found], LOOSE)


def _as_others_spell(name: str, game: Game) -> str:
    traits = (who.trait(name) for who in game[Roster].characters)
    return next((trait.name for trait in traits if trait), name)


def _check_untrained(kind: TraitOf, phrase: Phrase, on_sheets: list[str], scope: Scope) -> None:
    """Refuse to take for an untrained trait what is more likely a slip, or a trait with words left over."""
    typed, game = fold(phrase.text), scope.game
    untrained = f"To use it untrained, put it in quotes: {quoted(phrase.text)}."

    def slip(cause: str, fixes: dict[str, str], advice: str = "", at: Phrase = phrase) -> Slip:
        return Slip(cause, fixes, advice, span=at.span, aside=untrained)

    if any(fold(level.name) == phrase.words[-1] for level in LEVEL.spellings(game)):
        raise slip(
            f"“{phrase[-1:].text}” is a level, and none fits here.",
            {f"vs {phrase[-1:].text}": phrase[-1:].replaced(f"vs {phrase[-1:].text}")},
            at=phrase[-1:],
        )
    # The choices are fewer, but slow to list.
    may_hold_one = len(phrase) > 1 and _trait_among(phrase, [*on_sheets, *attribute_names(game)], game)
    if may_hold_one and (trait := _trait_among(phrase, [c.name for c in kind.choices(scope)], game)):
        its = fold(trait).split()
        extra = [n for n, word in enumerate(phrase.words) if not any(w.startswith(word) for w in its)]
        left = phrase[extra[0] : extra[-1] + 1] if extra else phrase[-1:]
        level = closest(left.text, (choice.name for choice in LEVEL.choices(scope)), 0.75)
        fixes = {level: phrase.replaced(f"{typable(trait)} vs {level}")} if level else {}
        raise slip(f"“{left.text}” is left over beside {trait}.", fixes, "Leave it out.", at=left)
    shuffled = (name for name in on_sheets if sorted(fold(name)) == sorted(typed))
    near = (
        closest(typed, on_sheets, 0.75) or next(shuffled, None) or closest(typed, attribute_names(game), 0.85)
    )
    if near:
        fixes = {near: phrase.replaced(scope.spell(near))}
        raise slip(f"“{phrase.text}” is not on the sheet.", fixes, f"It is close to {near}.")


def _trait_among(phrase: Phrase, known: list[str], game: Game) -> str | None:
    """A known trait whose words are all in the phrase, or which is cut short before a name or a level."""
    words = phrase.words
    # "Spirit Lore" begins like Spirit Walk, and is no more Lore than that.
    compound = any(fold(name).startswith(f"{words[0]} ") for name in known)
    for name in sorted(known, key=len, reverse=True):
        left = iter(words)
        if all(word in left for word in fold(name).split()) and (
            not compound or fold(name).startswith(words[0])
        ):
            return name
    # `climb cliff`. With capitals, "Ride Griffon" is the name of a skill.
    if not compound and phrase.text.islower() and (doing := kindred_traits(words[:1], known, whole=True)):
        return doing[0]
    cut = [name for name in known if len(words[0]) > 2 and fold(name).split()[0][:-1].startswith(words[0])]
    if len(cut) == 1 and words[1] not in SMALL_WORDS:
        someone = any(words[1] in fold(who.name).split() for who in game[Roster].characters)
        if (
            someone
            or words[1] in IDLE_WORDS
            or closest(words[-1], (level.name for level in LEVEL.spellings(game)), 0.8)
        ):
            return cut[0]
    return None
