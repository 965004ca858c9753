"""Debts of goods or of a favour."""

from collections.abc import Iterator
from dataclasses import replace

from fudge_rules.core.characters import Character, CharacterLeaving, character
from fudge_rules.core.held_in_secret import KEPT_BACK, HeldInSecret
from fudge_rules.core.naming import WHO, Who
from fudge_rules.core.prep.loot import LOOT, same_item
from fudge_rules.core.projection import Viewer, projected
from fudge_rules.core.sheets.gear import MAX_COUNT, GearGiven
from fudge_rules.core.sheets.roster import names_of
from fudge_rules.core.view import OWED
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Maybe
from fudge_rules.engine.kinds import GUESS, TEXT, Choice, Kind, Named, Number, Reading, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.state import Event, State, with_record, without_record
from fudge_rules.engine.text import fold
from fudge_rules.engine.wording import Audience
from fudge_rules.engine.words import ARTICLES, Phrase

rules = Rules("story")

MAX_DEBTS = 1000

# The ids of those who owe or are owed together. With none, it is the party, whoever is in it.
Parties = tuple[int, ...]


@record
class Debt:
    id: int
    debtors: Parties
    creditors: Parties
    what: str
    # A favour has no number, and counts as 1 while it is owed.
    favour: bool = False
    amount: int = 0
    # The amount as the players know it, without what was borrowed or paid in secret.
    known: int = 0


@rules.slice("debts")
@record
class Debts:
    all: tuple[Debt, ...] = ()
    last_id: int = 0

    @property
    def owing(self) -> list[Debt]:
        return [debt for debt in self.all if debt.amount]


@rules.event("debt-set")
@record
class DebtSet(Event):
    debt: Debt

    def evolve(self, state: State) -> State:
        debts, debt = state[Debts], self.debt
        left = (
            with_record(debts.all, debt) if debt.amount or debt.known else without_record(debts.all, debt.id)
        )
        return state.put(Debts(left, max(debts.last_id, debt.id)))


@projected(rules, Debts)
def _known(debts: Debts, viewer: Viewer) -> Debts:
    return Debts(
        tuple(
            replace(debt, amount=debt.known)
            for debt in debts.all
            if debt.known
            and all(map(viewer.sees, debt.debtors + debt.creditors))
            and viewer.may_read(debt.what)
        )
    )


def _parties(who: Who) -> Parties:
    return () if who.parts == ("party",) else tuple(sorted(each.id for each in who))


def _named(game: Game, parties: Parties) -> str:
    return names_of(character(game, who) for who in parties) or "the party"


def _includes(parties: Parties, who: Character) -> bool:
    return who.id in parties if parties else who.kind == "pc"


def _what(debt: Debt, amount: int) -> str:
    return debt.what if debt.favour else f"{amount} {debt.what}"


def _sentence(game: Game, debt: Debt, amount: int, adverb: str = "") -> str:
    debtors, owes = _named(game, debt.debtors), "owe" if debt.debtors[1:] else "owes"
    subject = debtors if debt.debtors else debtors.capitalize()
    return f"{subject} {adverb}{owes} {_named(game, debt.creditors)} {_what(debt, amount)}"


def describe_debt(game: Game, debt: Debt) -> str:
    return _sentence(game, debt, debt.amount) + " (secret)" * (debt.known != debt.amount)


@rules.hook(OWED)
def _owed(game: Game, audience: Audience) -> Iterator[str]:
    return (describe_debt(game, debt) for debt in reversed(game[Debts].owing))


def _change(play: Play, debt: Debt, by: int) -> None:
    """The players read only the amount that they know of."""
    secret = play.secret or any(character(play, who).hidden for who in debt.debtors + debt.creditors)
    amount, known = max(debt.amount + by, 0), debt.known if secret else max(debt.known + by, 0)
    if debt.favour:
        amount, known = min(amount, 1), min(known, 1)
    if amount > MAX_COUNT:
        raise NotAllowed(f"That would come to over {MAX_COUNT:,} of {debt.what}. Count it in a larger unit.")

    def words(was: int, now: int) -> str:
        if not now:
            return _sentence(play, debt, was, "no longer ")
        return _sentence(play, debt, now, "still " if now < was else "now " if was else "")

    players = words(debt.known, known) if known != debt.known else ""
    text = words(debt.amount, amount) if amount != debt.amount else players
    if text:
        with play.secretly(secret):
            play.say(text, players=players, kind="debt", number=debt.id)
    play.emit(DebtSet(replace(debt, amount=amount, known=known)))
    play.report(owed=amount)


def _is_for(debt: Debt, item: str) -> bool:
    first, _, rest = fold(debt.what).partition(" ")
    what = rest if debt.favour and first in ARTICLES else debt.what
    return bool(same_item(what, {fold(item): item}) or same_item(item, {fold(what): what}))


def _owe(play: Play, debtors: Who, creditors: Who, what: str, amount: int) -> None:
    """An amount of 0 is a favour."""
    if {who.id for who in debtors} == {who.id for who in creditors}:
        raise NotAllowed("That is a debt to themselves. Name who is owed it after “to”.")
    debts = play[Debts]
    new = Debt(debts.last_id + 1, _parties(debtors), _parties(creditors), what, favour=not amount)
    alike = (
        debt
        for debt in debts.all
        if (debt.debtors, debt.creditors, debt.favour) == (new.debtors, new.creditors, new.favour)
        and (fold(debt.what) == fold(what) or _is_for(debt, what))
    )
    debt = next(alike, new)
    if debt is new and len(debts.all) >= MAX_DEBTS:
        raise NotAllowed(f"A campaign holds at most {MAX_DEBTS:,} debts. Settle some first.")
    if debt.favour and debt.amount and (debt.known or play.secret):
        raise NotAllowed(f"{describe_debt(play, debt)} already. For another, use other words.")
    if not (play.secret or debt.known or amount):
        play.secret = HeldInSecret(play).named_in_a_record(what, (who.id for who in (*debtors, *creditors)))
        if play.secret:
            play.say(KEPT_BACK, "warn")
    _change(play, debt, amount or 1)


_DEBTORS, _CREDITORS = Arg("who", WHO), Arg("creditors", WHO)


@rules.verb(
    "owe",
    _DEBTORS,
    Arg("amount", Number(highest=MAX_COUNT)),
    Arg("item", LOOT),
    "to",
    _CREDITORS,
    examples=["owe Kara 5 gold to Orc"],
)
def owe_goods(play: Play, who: Who, amount: int, item: str, creditors: Who) -> None:
    """Record a debt of money or goods. The debtor pays it down with `give`."""
    _owe(play, who, creditors, item, amount)


class _Favour(Kind[str]):
    """It gives way to a number and an item, which can be paid down."""

    label = "TEXT"
    noun = TEXT.noun
    reach = "list"
    small_words = frozenset()

    def read(self, phrase: Phrase, scope: Scope) -> Reading[str] | None:
        # Without its “to”, the start of a mistyped name would pass for the end of the favour.
        found = TEXT.read(phrase, scope) if phrase.after.split()[:1] in ([], ["to"]) else None
        if not found or phrase.quoted:
            return found
        counted = phrase.words[0].lstrip("+-")[:1].isdigit()
        return None if counted else Reading(found.value, 2 * GUESS)

    def write(self, value: str, scope: Scope) -> str:
        return TEXT.write(value, scope)


@rules.verb(
    "owe",
    _DEBTORS,
    Arg("favour", _Favour()),
    "to",
    _CREDITORS,
    examples=["owe party safe passage to Orc"],
)
def owe_favour(play: Play, who: Who, favour: str, creditors: Who) -> None:
    """Record a favour or a promise that is owed. `settle` clears it."""
    _owe(play, who, creditors, favour, 0)


def _owed_by(game: Game, who: Who) -> list[Debt]:
    return [debt for debt in game[Debts].all if any(_includes(debt.debtors, each) for each in who)]


def _things_owed(scope: Scope) -> Iterator[Choice[str]]:
    return (Choice(debt.what, fold(debt.what)) for debt in _owed_by(scope.game, scope.args["who"]))


@rules.verb(
    "settle",
    _DEBTORS,
    Maybe(Arg("what", Named("WHAT", "something that they owe", _things_owed))),
    "to",
    _CREDITORS,
    examples=["settle Kara to Orc"],
)
def settle(play: Play, who: Who, creditors: Who, what: str = "") -> None:
    """Clear all that they owe to someone, or only the thing named, with nothing changing hands.

    A debt that they share with others is cleared only if they have none of their own.
    """
    between = [
        debt
        for debt in _owed_by(play, who)
        if any(_includes(debt.creditors, each) for each in creditors)
        and what in ("", fold(debt.what))
        and (debt.amount or not play.secret)
    ]
    own = [debt for debt in between if debt.debtors == _parties(who)]
    if not between:
        pact = any(each.kind == "spirit" for each in (*who, *creditors))
        fix = "A spirit’s pact is kept with “service” and “paid”." if pact else "“show debts” lists them."
        raise NotAllowed(f"There is no such debt of {names_of(who)} to {names_of(creditors)}. {fix}")
    for debt in own or between:
        _change(play, debt, -max(debt.amount, debt.known))


@rules.on(GearGiven)
def _pay(play: Play, event: GearGiven) -> None:
    """The giver's own debts are paid before those that they share."""
    giver, taker, left = character(play, event.giver), character(play, event.taker), event.count
    for debt in sorted(play[Debts].all, key=lambda debt: debt.debtors != (giver.id,)):
        if _includes(debt.debtors, giver) and _includes(debt.creditors, taker) and _is_for(debt, event.name):
            if paid := min(left, max(debt.amount, debt.known)):
                _change(play, debt, -paid)
            left -= paid


@rules.on(CharacterLeaving)
def _lapse(play: Play, event: CharacterLeaving) -> None:
    """A shared debt stays with the others."""
    for debt in play[Debts].all:
        if (event.who,) in (debt.debtors, debt.creditors):
            _change(play, debt, -max(debt.amount, debt.known))
            if debt.id in {each.id for each in play[Debts].all}:
                play.emit(DebtSet(replace(debt, amount=0, known=0)))
        elif event.who in debt.debtors + debt.creditors:
            debtors, creditors = (
                tuple(who for who in side if who != event.who) for side in (debt.debtors, debt.creditors)
            )
            play.emit(DebtSet(replace(debt, debtors=debtors, creditors=creditors)))
