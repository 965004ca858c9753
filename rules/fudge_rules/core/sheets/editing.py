"""`set`, `unset` and `rename`: changing a sheet by hand."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from fudge_rules.core.characters import (
    Character,
    CharacterChanged,
    FeatureSet,
    Sheet,
    SheetEvent,
    Trait,
    remaining,
)
from fudge_rules.core.effects import EffectChanged, Effects
from fudge_rules.core.naming import NAME, WHO, Who, named_in
from fudge_rules.core.projection import known_to
from fudge_rules.core.sheets.copies import item_key
from fudge_rules.core.sheets.roster import (
    NEW_NAME,
    check_name_free,
    in_sight,
    names_of,
    players_text_of,
)
from fudge_rules.core.sheets.sheet_items import (
    TRAITS,
    Listed,
    TraitList,
    clear_items,
    describe_items,
    describe_to_players,
    items_held,
    put_items,
)
from fudge_rules.core.sheets.telltale_names import check_hides_nobody, check_is_no_correction
from fudge_rules.core.traits import ATTRIBUTE, OWN_ROLES, Role, aptitude
from fudge_rules.engine.grammar import Arg
from fudge_rules.engine.kinds import (
    Choice,
    Json,
    Kind,
    Name,
    Named,
    Offer,
    Reading,
    Scope,
    chosen,
    offers,
    pick,
)
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed, NotAllowed
from fudge_rules.engine.text import fold, shortened
from fudge_rules.engine.words import Phrase

rules = Rules("table")


@rules.verb(
    "set", Arg("who", WHO), ":", Arg("items", TRAITS), examples=["set Mira: Climbing Great, scale -1"]
)
def set_items(play: Play, who: Who, items: TraitList) -> None:
    """Change a sheet, or set by hand anything that the app tracks."""
    seen, shown = in_sight(who), describe_to_players(play, items)
    known = f"{names_of(seen)}: {shown}" if shown and all(each.kind == "pc" for each in seen) else ""
    play.say(f"{names_of(who)}: {describe_items(play, items)}", players=known)
    for each in remaining(play, who):
        put_items(play, each, items)


class SheetContents(Kind[TraitList]):
    """Things on the sheet of the character just named."""

    label = "ITEMS"
    noun = "on that sheet"
    reach = "rest"

    def choices(self, scope: Scope) -> Iterator[Choice[Trait | Listed]]:
        for who in named_in(scope, "who"):
            yield from (Choice(trait.name, trait) for trait in who.traits)
            for held in items_held(scope.game, who):
                yield Choice(self._name(held), held)
                if held.item.name_of:
                    yield Choice(held.item.name_of(held.value), held)

    def store(self, value: TraitList, scope: Scope) -> Json:
        return list(map(self._name, value))

    def restore(self, stored: Json, scope: Scope) -> TraitList:
        return tuple(chosen(name, self.choices(scope), self.noun) for name in stored)

    def _name(self, held: Trait | Listed) -> str:
        if isinstance(held, Trait):
            return held.name
        return held.item.keyword + (f" {held.item.name_of(held.value)}" if held.item.name_of else "")

    def read(self, phrase: Phrase, scope: Scope) -> Reading[TraitList] | None:
        found = []
        # A trait comes before a mark on it, which has the same name.
        choices: dict[str, Choice[Trait | Listed]] = {}
        for choice in self.choices(scope):
            choices.setdefault(fold(choice.name), choice)
        for part in filter(None, phrase.split()):
            held = pick(part, choices.values())
            if held is None:
                names = dict.fromkeys(self._name(choice.value) for choice in self.choices(scope))
                sheet = ", ".join(names) or "nothing"
                raise Malformed(
                    f"“{shortened(part.text)}” is not on that sheet, which holds {shortened(sheet, 200)}.",
                    span=part.span,
                )
            found.append(held.value)
        return Reading(tuple(dict.fromkeys(found))) if found else None

    def write(self, value: TraitList, scope: Scope) -> str:
        return ", ".join(scope.spell(self._name(held)) for held in value)

    def complete(self, start: int, line: str, scope: Scope) -> Iterable[Offer]:
        return offers(self.choices(scope), start + Phrase.of(line[start:]).split()[-1].span[0], line)


def _known_of(play: Play, who: Character, items: TraitList) -> TraitList:
    """Each of the items as the players know it, leaving out any that they do not."""
    if who.kind != "pc" or who.hidden:
        return ()
    theirs: TraitList = (*who.as_known.traits, *items_held(known_to(play, "players"), who.as_known))
    by_key = {item_key(each): each for each in theirs}
    return tuple(by_key[key] for key in map(item_key, items) if key in by_key)


@rules.verb("unset", Arg("who", NAME), ":", Arg("items", SheetContents()), examples=["unset Mira: Climbing"])
def unset(play: Play, who: Character, items: TraitList) -> None:
    """Take traits or items off a sheet."""
    known = describe_to_players(play, _known_of(play, who, items))
    players = f"{who} no longer has {known}" if known else ""
    play.say(f"{who} no longer has {describe_items(play, items)}", players=players)
    clear_items(play, who, items)


@rules.verb(
    "rename",
    Arg("who", NAME),
    "to",
    Arg("name", NEW_NAME, "NEW"),
    examples=["rename Orc to Grash"],
    new_name="name",
)
def rename(play: Play, who: Character, name: str) -> None:
    """Give a character another name.

    After `secret rename` the players go on seeing the old name, until you rename the character openly.
    """
    check_name_free(play, name, who)
    if not who.hidden:
        check_hides_nobody(play, name, who.id)
        check_is_no_correction(play, name, who.name, who.known_as)
    known = who.known_as or who.name
    players = None if not who.known_as else "" if known == name else f"{known} is now called {name}"
    play.say(f"{who} is now called {name}", players=players)
    known_as = known if play.secret and fold(known) != fold(name) else ""
    play.emit(CharacterChanged(who.id, name=name, known_as=None if known_as == who.known_as else known_as))


def _traits(scope: Scope) -> Iterator[Choice[str]]:
    return (Choice(trait.name, fold(trait.name)) for who in named_in(scope, "who") for trait in who.traits)


@rules.event("trait-renamed")
@record
class TraitRenamed(SheetEvent):
    who: int
    old: str
    new: str
    secret: bool = False

    def changed(self, sheet: Sheet) -> Sheet:
        traits = tuple(replace(t, name=self.new) if t.name == self.old else t for t in sheet.traits)
        return replace(sheet, traits=traits)


@rules.verb(
    "rename",
    Arg("who", WHO),
    Arg("trait", Named("TRAIT", "a trait on their sheet", _traits)),
    "to",
    Arg("name", Name("NEW")),
    examples=["rename Mira Climbing to Scaling"],
)
def rename_trait(play: Play, who: Who, trait: str, name: str) -> None:
    """Give a trait another name. It keeps its level, its role and the effects on it."""
    for each in who:
        old, taken = each.trait(trait), each.trait(name)
        if old and taken and taken != old:
            raise NotAllowed(f"{each} has {taken.name} already. Choose another name, or “unset” that first.")
        if old:
            play.say(f"{each}’s {old.name} is now called {name}", players=players_text_of([each]))
            _rename_trait(play, each, old.name, name)


def _rename_trait(play: Play, who: Character, old: str, new: str) -> None:
    roles = [role for role in Role if aptitude(play, who, role).name == old]
    effects = [e for e in play[Effects].on(who.id) if e.trait and aptitude(play, who, e.trait).name == old]
    play.emit(TraitRenamed(who.id, old, new))
    for role in roles:
        OWN_ROLES[role].set(play, who, new)
    for effect in effects:
        play.emit(EffectChanged(replace(effect, trait=new)))
    for mark in who.features:
        if (mark.sort == ATTRIBUTE or mark.sort.endswith(" skill")) and fold(mark.name) == fold(old):
            play.emit(FeatureSet(who.id, mark, held=False))
            play.emit(FeatureSet(who.id, replace(mark, name=new)))
