"""Money and loot: gaining it, spending it, and handing it on."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from fudge_rules.core.characters import Character, Gear, GearSet, Roster, character, players_text
from fudge_rules.core.conditions import act
from fudge_rules.core.levels import LEVEL
from fudge_rules.core.naming import NAME, WHO, Who, named_in, who_of
from fudge_rules.core.rolls.plain_dice import FORMULA, Formula, explain_formula, roll_formula
from fudge_rules.core.sheets.copies import with_untold_as_secret
from fudge_rules.core.sheets.gear import (
    COPIES,
    MAX_COUNT,
    USES,
    WEAPONS,
    GearGiven,
    change_stack,
    describe_gear,
    held_gear,
    known_count,
)
from fudge_rules.core.sheets.roster import names_with_verb
from fudge_rules.core.sheets.sheet_items import SHEET_ITEMS
from fudge_rules.engine.grammar import Arg, Each, Maybe, flag
from fudge_rules.engine.kinds import (
    EXACT,
    PREFIX,
    Choice,
    Kind,
    Name,
    Named,
    Number,
    Reading,
    Scope,
    new_name,
    pick_loosely,
)
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed, NotAllowed, Slip
from fudge_rules.engine.text import closest, fold, signed, singulars
from fudge_rules.engine.words import ARTICLES, PREPOSITIONS, SMALL_WORDS, Phrase, quoted, typable, word_set

rules = Rules("gear")

_COINS = {"gp": "gold", "sp": "silver", "cp": "copper"}
# As in "3d6x10 gold" and "50gp".
_GOES_ON_TO_ANOTHER = re.compile(r" (and|&|plus) (an?|the|some|[0-9]+) ")
_STARTS_WITH_AN_AMOUNT = re.compile(r"[0-9]*d[0-9%]|[0-9]+[a-z]+$")
_NEVER_LOOT = PREPOSITIONS - {"of"} | word_set(
    """each more xp ep exp experience fp fudge damage dmg hp wound wounds level levels rank ranks point points
    round rounds turn turns action actions fatigue initiative bonus penalty modifier"""
)


def _carried(scope: Scope) -> Iterator[Choice[Gear]]:
    return (Choice(gear.name, gear, gear.sort) for gear in scope.args["who"].gear)


def item_called(phrase: Phrase, holders: Iterable[Character]) -> str | None:
    """What they carry under this name: in the singular or the plural, by some of its words, or as a coin."""
    names = {fold(gear.name): gear.name for who in holders for gear in who.gear}
    if same := same_item(phrase.text, names):
        return same
    found = pick_loosely(phrase, (Choice(name, name) for name in names.values()))
    return found.value if found else None


def same_item(text: str, names: Mapping[str, str]) -> str | None:
    """The name that the text spells, in the singular or the plural or as a coin. The keys are folded."""
    typed = fold(text)
    metal = _COINS.get(typed) or re.sub(r" (piece|coin)s?$", "", typed)
    spellings = (
        typed,
        *singulars(typed),
        f"{typed}s",
        f"{typed}es",
        metal,
        f"{metal} pieces",
        f"{metal} coins",
    )
    return next((names[each] for each in spellings if each in names), None)


class _LootName(Kind[str]):
    """Out of quotes, it holds no word that says who gets it, and is nothing that a sheet counts elsewhere."""

    label = "ITEM"
    noun = "an item"
    small_words = ARTICLES

    def read(self, phrase: Phrase, scope: Scope) -> Reading[str] | None:
        names = {fold(choice.name): choice.name for choice in self.choices(scope)}
        if same := None if phrase.quoted else same_item(phrase.text, names):
            return Reading(same, EXACT if fold(same) == fold(phrase.text) else PREFIX)
        name = new_name(phrase, scope.reserved | _NEVER_LOOT)
        if name is None or phrase.quoted:
            return name
        words, typed = phrase.words, fold(phrase.text)
        level = len(words) > 1 and LEVEL.read(phrase[-1:], scope)
        if (
            {words[0], words[-1]} & SMALL_WORDS
            or (level and not level.cost)
            or COPIES.read(phrase[-1:], scope)
            or _STARTS_WITH_AN_AMOUNT.match(typed)
            or _GOES_ON_TO_ANOTHER.search(typed)
        ):
            return None
        if typed.count("(") != typed.count(")"):
            raise Malformed(
                f"“{phrase.text}” has half a pair of brackets. If a name holds a comma, put it in quotes.",
                span=phrase.span,
            )
        aside = f"If it is loot, put it in quotes: {quoted(phrase.text)}."
        for item in scope.game.offered(SHEET_ITEMS):
            if item.keyword in (typed, *singulars(typed)) and item.keyword != "note":
                form = f"set NAME: {item.keyword} {item.kind.label}"
                raise Slip(f"That goes on the sheet with “{form}”.", {}, span=phrase.span, aside=aside)
        if near := closest(typed, names.values(), 0.88):
            fixes = {near: phrase.replaced(typable(near))}
            raise Slip(f"Nobody has “{phrase.text}”.", fixes, span=phrase.span, aside=aside)
        return name

    def write(self, value: str, scope: Scope) -> str:
        return scope.spell(value)

    def choices(self, scope: Scope) -> list[Choice[str]]:
        everyone = scope.game[Roster].characters
        names = {fold(gear.name): gear.name for who in everyone for gear in who.gear if gear.sort == "item"}
        return [Choice(name, name) for name in names.values()]


class _HowMany(Number):
    """`a` is one, and 1,000 is one number. With a sign, a number is a bonus."""

    reach = "list"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[int] | None:
        if phrase.words in (["a"], ["an"]):
            return Reading(1)
        if re.fullmatch(r"[0-9]{1,3}(,[0-9]{3})+", phrase.typed):
            phrase = Phrase.of(phrase.typed.replace(",", ""))
        return None if phrase.text[:1] == "+" else super().read(phrase, scope)


class _HowManyPassed(_HowMany):
    """It costs something, so that in “give Orc 2 gold to Kara” the number is first of all part of a name."""

    def read(self, phrase: Phrase, scope: Scope) -> Reading[int] | None:
        found = super().read(phrase, scope)
        return found and replace(found, cost=found.cost + 1)


@record
class Loot:
    name: str
    amount: int = 1


def _names_carried(scope: Scope) -> list[Choice[str]]:
    names = {fold(gear.name): gear.name for who in named_in(scope, "who") for gear in who.gear}
    return [Choice(name, name) for name in names.values()]


LOOT = _LootName()
CARRIED = Named("ITEM", "something that they carry", _carried)
_AMOUNT = Arg("amount", _HowMany(highest=MAX_COUNT))
_EACH = flag("each", "That many for each of several, rather than among them")


def _hand_over(play: Play, who: Character, gear: Gear, taker: Character, count: int) -> None:
    theirs = held_gear(taker, gear.name)
    if theirs and (theirs.sort, theirs.bonus) != (gear.sort, gear.bonus):
        raise NotAllowed(
            f"{taker} has a different {theirs.name}. Take it off with “unset {taker}: {theirs.name}”."
        )
    # A bonus that was changed in secret goes along as a secret.
    real, known = (replace(each, count=count) for each in (gear, held_gear(who.as_known, gear.name) or gear))
    is_seen = "pc" in (who.kind, taker.kind)
    play.say(
        f"{who} gives {describe_gear(real)} to {taker}",
        players=f"{who} gives {describe_gear(known) if is_seen else gear.name} to {taker}",
        kind="loot" if (who.kind == "pc") != (taker.kind == "pc") else "headline",
    )
    change_stack(play, who, gear, -count)
    change_stack(play, taker, known, count)
    if known != real and not theirs:
        play.emit(GearSet(taker.id, real, secret=True))
    play.emit(GearGiven(who.id, taker.id, gear.name, count))


@rules.verb(
    "give",
    Arg("who", NAME),
    Arg("gear", CARRIED),
    Maybe(Arg("count", COPIES)),
    "to",
    Arg("takers", WHO),
    examples=["give Kara Rope to Mira", "give Kara gold x40 to party"],
)
def give(play: Play, who: Character, gear: Gear, takers: Who, count: int = 1) -> None:
    """Pass loot, a weapon or a magic item on. One of a stack, unless `xN` says more.

    Several get an even share. What is left over stays with the giver, as does the giver's own share.
    """
    others, share = [each for each in takers if each.id != who.id], count // len(takers)
    if not others:
        raise NotAllowed(f"{who} has it already. Name someone else.")
    if count > gear.count:
        raise NotAllowed(f"{who} has only {gear.count} of {gear.name}. Give that many or fewer.")
    if not share:
        raise NotAllowed(
            f"{count} will not go round {len(takers)}. Say how many, as in “{gear.name} x{len(takers)}”."
        )
    for taker in others:
        _hand_over(play, who, gear, taker, share)
    if left_over := count % len(takers):
        play.say(f"{left_over} left over {'stays' if left_over == 1 else 'stay'} with {who}", "detail")
    play.report(share=share, left=gear.count - share * len(others))


@rules.verb(
    "give",
    Arg("who", NAME),
    Arg("amount", _HowManyPassed(highest=MAX_COUNT)),
    Arg("gear", CARRIED),
    "to",
    Arg("takers", WHO),
    examples=["give Kara 10 gold to Mira"],
)
def pass_on(play: Play, who: Character, amount: int, gear: Gear, takers: Who) -> None:
    """Pass on that many, as `xN` does."""
    give(play, who, gear, takers, amount)


def _shares(amount: int, among: int, *, each: bool) -> list[int]:
    """The odd ones go to those named first."""
    return [amount if each else amount // among + (place < amount % among) for place in range(among)]


def _stack(play: Play, who: Character, name: str) -> Gear:
    """“2 torches” adds to the Torch that is carried, and anyone's spelling of it will do.

    It takes its bonus from the gear that it matches, so another's secret gear does not count.
    """
    spellings = (name, *singulars(fold(name)), f"{name}s", f"{name}es")
    owners = (who, *(with_untold_as_secret(play, each).as_known for each in play[Roster].characters))
    found = (gear for owner in owners for each in spellings if (gear := held_gear(owner, each)))
    return next(found, Gear("item", name))


def _gain(play: Play, who: Who, name: str, shares: list[int]) -> None:
    """The party's shares are one line. Each foe, and anyone hidden, has a line that can be kept back."""
    sharing = [(each, share) for each, share in zip(who, shares, strict=True) if share]
    party = [(each, share) for each, share in sharing if each.kind == "pc" and not each.hidden]
    counts = {}
    for group in filter(None, (party, *([pair] for pair in sharing if pair not in party))):
        players = players_text(group[0][0], "")
        play.say(_gain_in_words(group, name), players=players, kind="loot")
        for each, share in group:
            gear = _stack(play, character(play, each.id), name)
            counts[each.name] = now = change_stack(play, each, gear, share)
            change = f" ({signed(share)})" if group[1:] else ""
            known = f"{each} has {known_count(play, each, gear.name)} {gear.name}{change}"
            play.say(
                f"{each} has {now} {gear.name}{change}", "detail", players=known if group is party else ""
            )
    play.report(counts=counts)


def _gain_in_words(group: list[tuple[Character, int]], name: str) -> str:
    who, total = (each for each, _ in group), sum(share for _, share in group)
    verbs = ("gains", "share") if total > 0 else ("parts with", "together part with")
    return f"{names_with_verb(who, *verbs)} {abs(total)} {name}"


@rules.verb(
    "give",
    Arg("who", WHO),
    _AMOUNT,
    Arg("name", LOOT),
    Maybe(",", Each("more", Loot, Maybe(_AMOUNT), Arg("name", LOOT))),
    options=[_EACH],
    examples=["give Kara 50 gold", "give party 2 rations each", "give Kara 9 silver, a key, 2 candles"],
)
def gain(
    play: Play, who: Who, amount: int, name: str, more: tuple[Loot, ...] = (), each: bool = False
) -> None:
    """Add money or loot. Several share it, and the odd ones go to those named first."""
    for loot in (Loot(name, amount), *more):
        _gain(play, who, loot.name, _shares(loot.amount, len(who), each=each))


@rules.verb(
    "give",
    Arg("who", WHO),
    Arg("formula", FORMULA),
    Arg("name", LOOT),
    options=[_EACH],
    examples=["give party 2d6 gold"],
)
def gain_by_dice(play: Play, who: Who, formula: Formula, name: str, each: bool = False) -> None:
    """Add as much as the dice say. They are rolled once."""
    rolled = roll_formula(play, formula)
    play.say(f"{rolled.formula} gives {max(rolled.total, 0)} {name}", "muted", players="")
    explain_formula(play, formula, rolled, players="")
    gain(play, who, max(rolled.total, 0), name, each=each)


@rules.verb(
    "take",
    Arg("who", WHO),
    _AMOUNT,
    Arg("name", Name("ITEM", known=_names_carried, cut=True)),
    options=[_EACH],
    examples=["take Kara 2 gold", "take party 1 rations each"],
)
def take(play: Play, who: Who, amount: int, name: str, each: bool = False) -> None:
    """Take away money or loot. Several share the cost. Nobody goes below nothing."""
    _gain(play, who, name, [-share for share in _shares(amount, len(who), each=each)])


_GOODS = (
    Arg("who", NAME),
    Maybe(_AMOUNT),
    Arg("name", LOOT),
    "for",
    Arg("price", _HowMany(highest=MAX_COUNT)),
)


@rules.verb("buy", *_GOODS, Arg("coin", LOOT), examples=["buy Kara 2 candles for 5 gold"])
def buy(play: Play, who: Character, name: str, price: int, coin: str, amount: int = 1) -> None:
    """Pay for loot, in one step. The price is for all of it."""
    _gain(play, who_of(who), coin, [-price])
    _gain(play, who_of(who), name, [amount])


@rules.verb(
    "sell",
    *_GOODS[:2],
    Arg("gear", CARRIED),
    *_GOODS[3:],
    Arg("coin", LOOT),
    examples=["sell Kara Rope for 2 gold"],
)
def sell(play: Play, who: Character, gear: Gear, price: int, coin: str, amount: int = 1) -> None:
    """Part with something carried, and be paid. The price is for all of it."""
    _gain(play, who_of(who), gear.name, [-amount])
    _gain(play, who_of(who), coin, [price])


@rules.verb(
    "use",
    Arg("who", NAME),
    Arg("gear", CARRIED),
    Maybe(Arg("count", COPIES)),
    examples=["use Kara Rope", "use Kara gold x3"],
)
def use(play: Play, who: Character, gear: Gear, count: int = 1) -> None:
    """Use up one of an item, or `xN`. An item with a spell bound to it fires the spell instead, and stays."""
    act(play, who)
    if any(used(play, who, gear) for used in play.added(USES)):
        if count > 1:
            raise NotAllowed(f"{gear.name} fires once for each use. Leave x{count} out.")
        return
    if gear.sort != "item":
        fix = f"To fight with it, say “wield {who} {gear.name}”"
        if gear.sort not in WEAPONS:
            fix = "It counts for as long as it is on the sheet"
        raise NotAllowed(f"{gear.name} is not used up. {fix}.")
    uses, left = (
        f"{who} uses {describe_gear(replace(gear, count=count))}",
        change_stack(play, who, gear, -count),
    )
    known = f"{uses} ({known_count(play, who, gear.name)} left)"
    play.say(f"{uses} ({left} left)", players=known if who.kind == "pc" else uses)
    play.report(left=left)


@rules.verb("show", "inventory", examples=["show inventory"], plain=True)
def show_inventory(play: Play) -> None:
    """List what the party carries, and who has it."""
    held: dict[str, list[tuple[Character, Gear]]] = {}
    for who in play[Roster].characters:
        for gear in who.gear if who.kind == "pc" else ():
            held.setdefault(fold(describe_gear(replace(gear, count=1))), []).append((who, gear))
    play.say("The party carries" if held else "The party carries nothing. Try “give NAME 50 gold”", "heading")
    totals = {}
    for _, holders in sorted(held.items()):
        name, total = describe_gear(replace(holders[0][1], count=1)), sum(gear.count for _, gear in holders)
        shares = (f"{who} {gear.count}" if holders[1:] else who.name for who, gear in holders)
        play.say(f"{name}{f' x{total}' if total > 1 else ''}: {', '.join(shares)}")
        totals[name] = total
    play.report(items=totals)
