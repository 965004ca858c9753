"""Bargains, intimidation, debts, taboos and penance."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from fudge_rules.core.characters import Character, Roster
from fudge_rules.core.conditions import act, check_free
from fudge_rules.core.hidden_names import HIDDEN_WORDS, unheard_words, words_in
from fudge_rules.core.levels import level_name
from fudge_rules.core.modifiers import current_level
from fudge_rules.core.traits import Role
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Maybe, flag, option
from fudge_rules.engine.kinds import AMOUNT, COUNT, TEXT, Choice, Number, Scope, Text
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Ambiguous, NotAllowed
from fudge_rules.engine.text import fold, listed, plural
from fudge_rules.systems.shamans.bonds import (
    SHAMAN,
    SPIRIT,
    Bond,
    Bonds,
    Taboo,
    bond_of,
    change_bond,
    check_dealing,
    known_bond,
)

rules = Rules("shamans")

INTIMIDATION = rules.house_rule(
    "intimidation", Number(highest=9), 2, "Levels of will by which a shaman must outdo a spirit to cow it"
)


def _strike(play: Play, shaman: Character, spirit: Character, services: int, owes: str = "") -> None:
    def agree(bond: Bond) -> Bond:
        bond = bond.knowing(shaman).owing(shaman.id, services)
        return replace(bond, debts=(*bond.debts, owes)) if owes else bond

    play.report(services=change_bond(play, spirit, agree).owed)


def _approach(play: Play, shaman: Character, spirit: Character) -> None:
    check_dealing(play, shaman, spirit, "deal with")
    act(play, shaman)
    check_free(play, spirit)


@rules.verb(
    "bargain",
    SHAMAN,
    SPIRIT,
    options=[
        option("services", AMOUNT, "The services that the spirit gives; one unless given"),
        option("owes", TEXT, "What it is owed in return"),
    ],
    examples=['bargain Bob Gale services=2 owes="a song at dawn"'],
)
def bargain(play: Play, shaman: Character, spirit: Character, services: int = 1, owes: str = "") -> None:
    """Record a bargain with a spirit: what it gives, and what it is owed."""
    _approach(play, shaman, spirit)
    gain = f" for {plural(services, 'service')}" if services else ""
    price = f", and owes {owes}" if owes else ""
    play.say(f"{shaman} bargains with {spirit}{gain}{price}", "magic")
    _strike(play, shaman, spirit, services, owes)


@rules.verb(
    "intimidate",
    SHAMAN,
    SPIRIT,
    options=[option("services", COUNT, "The services that the spirit gives; one unless given")],
    examples=["intimidate Bob Imp"],
)
def intimidate(play: Play, shaman: Character, spirit: Character, services: int = 1) -> None:
    """Cow a much weaker spirit into serving, with no contest and no roll."""
    _approach(play, shaman, spirit)
    needed = current_level(play, spirit, Role.WILL) + play.rule(INTIMIDATION)
    if current_level(play, shaman, Role.WILL) < needed:
        play.forbid(
            f"It takes a will of {level_name(play, needed)} to cow {spirit}; try “control” or “bargain”."
        )
    play.say(f"{shaman} cows {spirit} into {plural(services, 'service')}", "magic")
    _strike(play, shaman, spirit, services)


def _begun_by(text: str, among: Iterable[str]) -> list[str]:
    return [each for each in dict.fromkeys(among) if fold(each).startswith(fold(text))]


def _meant(text: str, among: Iterable[str]) -> str | None:
    """The item that equals the text, or the only one that starts with it."""
    begun = _begun_by(text, among)
    return next((each for each in begun if fold(each) == fold(text)), begun[0] if len(begun) == 1 else None)


@record
class _Debt(Text):
    def choices(self, scope: Scope) -> Iterable[Choice[str]]:
        return (Choice(debt, debt) for debt in bond_of(scope.game, scope.args["spirit"]).debts)


@record
class _TabooText(Text):
    def choices(self, scope: Scope) -> Iterable[Choice[str]]:
        return (Choice(taboo.text, taboo.text) for taboo in bond_of(scope.game, scope.args["spirit"]).taboos)


def _less(debts: tuple[str, ...], settled: tuple[str, ...]) -> tuple[str, ...]:
    """Remove one copy only, since the same thing may be owed twice."""
    return tuple((Counter(debts) - Counter(settled)).elements())


@rules.verb("paid", SPIRIT, Maybe(Arg("text", _Debt())), examples=["paid Gale"])
def paid(play: Play, spirit: Character, text: str = "") -> None:
    """A spirit has been paid all that it was owed, or the one debt named."""
    debts = bond_of(play, spirit).debts
    if not debts:
        raise NotAllowed(f"Nothing is owed to {spirit}. “bargain … owes=TEXT” records a debt.")
    one = _meant(text, debts) if text else None
    if text and one is None:
        raise NotAllowed(f"{spirit} is owed {listed(f'“{debt}”' for debt in debts)}. Name one of those.")
    settled = (one,) if one else debts
    known = set(settled) <= set(known_bond(play, spirit).debts)
    play.say(f"{spirit} is paid: {listed(settled)}", "good", players=None if known else f"{spirit} is paid")
    change_bond(play, spirit, lambda bond: replace(bond, debts=_less(bond.debts, settled)))


@rules.verb(
    "taboo",
    SPIRIT,
    Maybe(Arg("text", _TabooText(until="broken"))),
    options=[flag("broken", "The taboo has been broken")],
    examples=["taboo Gale no iron in the grove", "taboo Gale no iron broken"],
)
def taboo(play: Play, spirit: Character, text: str = "", broken: bool = False) -> None:
    """Record a taboo that a spirit decrees, or mark one broken. `unset SPIRIT: taboo TEXT` lifts it."""
    texts = _taboos(bond_of(play, spirit))
    known = _meant(text, texts)
    if not text and not (broken and known):
        raise NotAllowed("Say what the taboo is, or which one was broken.")
    if broken and not known and len(alike := _begun_by(text, texts)) > 1:
        raise Ambiguous(f"That could be {listed((f'“{each}”' for each in alike), 'or')}. Type more of it.")
    new = Taboo(known if known and (broken or fold(known) == fold(text)) else text, broken)
    # Breaking a secret taboo is a secret too.
    play.secret |= broken and new.text in texts and new.text not in _taboos(known_bond(play, spirit))
    play.say(
        f"{spirit}’s taboo is broken: {new.text}" if broken else f"{spirit} decrees a taboo: {new.text}",
        "bad" if broken else "magic",
    )
    set_taboo(play, spirit, new)


def _taboos(bond: Bond) -> list[str]:
    return [each.text for each in bond.taboos]


@rules.hook(HIDDEN_WORDS)
def _names_in_secret_pacts(game: Game) -> set[str]:
    """The proper names in a taboo or a debt that the players have not heard."""
    secret = [each for each in game[Bonds].spirits if each.known]
    texts = {text for each in secret for text in (*_taboos(each.bond), *each.bond.debts)}
    told = (each.known or each.bond for each in game[Bonds].spirits if secret)
    heard = " ".join(text for bond in told for text in (*_taboos(bond), *bond.debts))
    names = (word for text in texts for word in text.split()[1:] if not word.islower())
    return unheard_words(game[Roster], names).difference(words_in(heard))


def other_taboos(bond: Bond, text: str) -> tuple[Taboo, ...]:
    return tuple(each for each in bond.taboos if fold(each.text) != fold(text))


def set_taboo(play: Play, spirit: Character, new: Taboo) -> None:
    change_bond(play, spirit, lambda bond: replace(bond, taboos=(*other_taboos(bond, new.text), new)))


@rules.verb("penance", SPIRIT, Arg("text", TEXT), examples=["penance Gale fast for three days"])
def set_penance(play: Play, spirit: Character, text: str) -> None:
    """Record the penance that a spirit asks for a broken taboo."""
    bond, known = bond_of(play, spirit), known_bond(play, spirit)
    # With none broken, it may be for any of them.
    reasons = [each for each in bond.taboos if each.broken] or bond.taboos
    if reasons and set(reasons).isdisjoint(known.taboos) and not play.secret:
        play.secret = True
        play.say("Kept from the players: they do not know of the taboo, or that it was broken", "warn")
    play.say(f"{spirit} asks a penance: {text}", "bad")
    change_bond(play, spirit, lambda bond: replace(bond, penance=text))


@rules.verb("penance", SPIRIT, "done", examples=["penance Gale done"])
def penance_done(play: Play, spirit: Character) -> None:
    """The penance is done, and the spirit's broken taboos are whole again."""
    bond = bond_of(play, spirit)
    if not (bond.penance or any(each.broken for each in bond.taboos)):
        raise NotAllowed(
            f"{spirit} has asked no penance, and has no broken taboo. Say “penance {spirit} TEXT” first."
        )
    known = known_bond(play, spirit)
    play.secret |= not (known.penance or any(each.broken for each in known.taboos))
    play.say(f"The penance is done, and {spirit} is appeased", "good")
    change_bond(
        play, spirit, lambda b: replace(b, penance="", taboos=tuple(Taboo(each.text) for each in b.taboos))
    )
