"""`effect` and `end`: any modifier or condition, by hand."""

from collections.abc import Iterator

from fudge_rules.core.characters import Character, character
from fudge_rules.core.conditions import CONDITIONS, conditions_of
from fudge_rules.core.durations import DURATION, Duration
from fudge_rules.core.effects import Bearing, Effect, Effects, begin_effect, end_effect, strength, time_left
from fudge_rules.core.naming import WHO, TraitOf, Who, named_in
from fudge_rules.core.roster import agreeing, all_pcs, names_of
from fudge_rules.core.spells import SPELL
from fudge_rules.core.view import DETAILS, ROW_KEYS, TAGS, Detail, Move, Row, Span
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Maybe, flag, option
from fudge_rules.engine.kinds import MODIFIER, Choice, Name, Named, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import Malformed, NotAllowed
from fudge_rules.engine.text import fold, signed
from fudge_rules.engine.wording import Audience, Tone
from fudge_rules.engine.words import typable

rules = Rules("effects")

_BEARINGS: dict[str, Bearing] = {"armor": "armor", "armour": "armor", "damage": "damage", "scale": "scale"}


def _conditions(scope: Scope) -> Iterator[Choice[str]]:
    return (Choice(c.name, c.name, c.help) for c in scope.game.offered(CONDITIONS) if not c.holds)


@rules.verb(
    "effect",
    Arg("who", WHO),
    Arg("name", Name(known=_conditions)),
    Maybe(Arg("amount", MODIFIER)),
    options=[
        option("trait", TraitOf("who"), "Only this trait; or armor, damage or scale"),
        flag("armor", "It changes the defensive factor"),
        flag("damage", "It changes the offensive factor"),
        option("for", DURATION, "How long it lasts; otherwise until it is ended", "lasts"),
        option("while", SPELL, "It ends with this spell", "spell"),
    ],
    examples=["effect party Blessed +1 for=10m", "effect Orc Lamed -2 trait=Dodge", "effect Orc unconscious"],
)
def effect(
    play: Play,
    who: Who,
    name: str,
    amount: int = 0,
    trait: str = "",
    armor: bool = False,
    damage: bool = False,
    lasts: Duration | None = None,
    spell: Effect | None = None,
) -> None:
    """Put a modifier or a condition on characters: a blessing, a curse, poison.

    With a number it counts on every roll, unless an option narrows it. Without one it is a condition: one of
    the rules' own, such as `unconscious`, `dying` or `dead`, or any word you like. The same effect put on
    again replaces the first. In a fight, N rounds are the bearer's next N turns.
    """
    bearing = _bearing(trait, armor=armor, damage=damage)
    if bearing != "rolls" and not amount:
        raise Malformed(f"Say by how much: “{name} +1” or “{name} -1”.")
    known = next((c for c in play.added(CONDITIONS) if c.name == fold(name)), None)
    if known and known.holds:
        raise NotAllowed(f"“{known.name}” follows from other things, so set those. {known.help}.")
    name, trait = known.name if known else name, trait * (bearing == "trait")
    condition = bool(known) or not amount
    model = Effect(name, 0, amount, bearing, trait)
    how_long = f" for {lasts}" * bool(lasts) + (f" while {spell.name} lasts" if spell else "")
    plainly = f"{agreeing(who, 'is', 'are')} {name}" if condition else f"{names_of(who)}: {name}"
    with play.secretly(bool(spell and spell.secret)):
        wording = f"{plainly} {strength(model)}".rstrip() + how_long
        play.say(wording, _tone(amount), players=all_pcs(who, plainly))
        for each in who:
            for old in play[Effects].on(each.id):
                if not (old.spell or old.cause) and (fold(old.name), old.on, old.trait) == (
                    fold(name),
                    bearing,
                    trait,
                ):
                    end_effect(play, old, quietly=True)
            parent = spell.id if spell else 0
            begin_effect(
                play, Effect(name, each.id, amount, bearing, trait, condition=condition, parent=parent), lasts
            )


def _bearing(trait: str, *, armor: bool, damage: bool) -> Bearing:
    if bool(trait) + armor + damage > 1:
        raise Malformed("An effect bears on one thing. Give only one of trait=, armor and damage.")
    return (
        _BEARINGS.get(fold(trait), "trait")
        if trait
        else "armor"
        if armor
        else "damage"
        if damage
        else "rolls"
    )


def _borne(scope: Scope) -> Iterator[Choice[str]]:
    for who in named_in(scope, "who"):
        yield from (Choice(e.name, fold(e.name), strength(e)) for e in scope.game[Effects].on(who.id))
        yield from (Choice(c.name, c.name, c.help) for c in conditions_of(scope.game, who) if c.holds)


@rules.verb(
    "end",
    Arg("who", WHO),
    Arg("name", Named("EFFECT", "an effect on them", _borne)),
    examples=["end Mira Blessed"],
)
def end(play: Play, who: Who, name: str) -> None:
    """End an effect, a condition or a spell, whatever the rules say."""
    ending = [effect for each in who for effect in play[Effects].on(each.id) if fold(effect.name) == name]
    if not ending:
        derived = next(condition for condition in play.added(CONDITIONS) if condition.name == name)
        raise NotAllowed(f"“{name}” follows from other things, so change those. {derived.help}.")
    for effect in ending:
        end_effect(play, effect)


def _tone(amount: int) -> Tone:
    return "good" if amount > 0 else "bad" if amount else "warn"


def _shown(game: Game, who: Character) -> list[Effect]:
    """Spells have a pane of their own, and the parts of one effect on one bearer show as that effect."""
    own = {effect.id for effect in game[Effects].on(who.id) if not effect.spell}
    return [effect for effect in game[Effects].on(who.id) if not effect.spell and effect.parent not in own]


@rules.hook(TAGS)
def _tags(game: Game, who: Character, audience: Audience) -> Iterator[Span]:
    for effect in sorted(_shown(game, who), key=lambda effect: not effect.condition):
        if audience == "gm" or not effect.secret:
            amount = signed(effect.amount) if effect.amount else ""
            yield Span(
                " ".join(filter(None, (effect.name, amount, time_left(game, effect)))), _tone(effect.amount)
            )


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    effects = _shown(game, who)
    derived = [condition.name for condition in conditions_of(game, who) if condition.holds]
    conditions = [*dict.fromkeys((*(effect.name for effect in effects if effect.condition), *derived))]
    described = [
        " ".join(
            filter(
                None,
                (e.name, strength(e), (left := time_left(game, e)) and f"({left})", "(secret)" * e.secret),
            )
        )
        for e in effects
    ]
    facts = {"conditions": conditions, "effects": [effect.name for effect in effects]}
    yield Detail("Effects", ", ".join((*described, *derived)), facts)


@rules.hook(ROW_KEYS)
def _keys(game: Game, row: Row) -> Iterator[Move]:
    if row.pane == "party":
        who = character(game, row.who)
        yield Move("Effect", f"effect {typable(who.name)} ", "e")
        if _shown(game, who):
            yield Move("End", f"end {typable(who.name)} ", "x")
