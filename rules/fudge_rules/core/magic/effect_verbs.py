"""`effect` and `end`: any modifier or condition, by hand."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from fudge_rules.core.characters import Character, CharacterLeaving, character, remaining
from fudge_rules.core.combat.damage import STUN
from fudge_rules.core.conditions import CONDITIONS, STUNNED, conditions_of
from fudge_rules.core.durations import DURATION, Duration
from fudge_rules.core.effects import (
    EXPIRY,
    Bearing,
    Effect,
    Effects,
    begin_effect,
    end_effect,
    strength,
    time_left,
)
from fudge_rules.core.magic.spells import SPELL, TraitOrWord
from fudge_rules.core.naming import NAME, WHO, Who, named_in
from fudge_rules.core.outcomes.working import what_it_does
from fudge_rules.core.sheets.roster import in_sight, names_of, names_with_verb
from fudge_rules.core.time.clock import take_given_time
from fudge_rules.core.timers import Timer, Timers, set_timer
from fudge_rules.core.turn_order import check_fight
from fudge_rules.core.view import DETAILS, ROW_KEYS, TAGS, Detail, Move, Row, Span
from fudge_rules.engine.fields import declare_verb, named, optional, required, switch
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg
from fudge_rules.engine.kinds import MODIFIER, Choice, Name, Named, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed, NotAllowed
from fudge_rules.engine.text import fold, signed
from fudge_rules.engine.wording import Audience, Tone
from fudge_rules.engine.words import typable

rules = Rules("effects")

_FACTORS: dict[str, Bearing] = {"armor": "armor", "armour": "armor", "damage": "damage", "scale": "scale"}


def _conditions(scope: Scope) -> Iterator[Choice[str]]:
    return (Choice(c.name, c.name, c.help) for c in scope.game.offered(CONDITIONS) if not c.holds)


@record
class EffectLine:
    who: Who = required(WHO)
    name: str = required(Name(known=_conditions))
    amount: int = optional(MODIFIER, 0)
    trait: str = named(TraitOrWord(tuple(_FACTORS), "who"), "", "Only this trait; or armor, damage or scale")
    armor: bool = switch("It changes the defensive factor")
    damage: bool = switch("It changes the offensive factor")
    physical: bool = switch("It counts on physical rolls only")
    lasts: Duration | None = named(
        DURATION, None, "How long it lasts; otherwise until it is ended", word="for"
    )
    spell: Effect | None = named(SPELL, None, "It ends with this spell", word="while")
    until: Character | None = named(NAME, None, "It ends as this fighter’s next turn begins")


@declare_verb(
    rules,
    "effect",
    EffectLine,
    examples=["effect party Blessed +1 for=10m", "effect Orc Lamed -2 trait=Dodge", "effect Orc unconscious"],
)
def effect(play: Play, line: EffectLine) -> None:
    """Put a modifier or a condition on characters: a blessing, a curse, poison.

    With a number it counts on every roll, unless an option narrows it. Without one it is a condition: one of
    the rules' own, such as `unconscious`, `dying` or `dead`, or any word you like. The same effect put on
    again replaces the first. In a fight, N rounds are the bearer's next N turns.
    """
    who, spell = line.who, line.spell
    on = _bearing(who, line.trait, {"armor": line.armor, "damage": line.damage, "physical": line.physical})
    model = _model(play, line.name, line.amount, on, line.trait)
    if line.until and line.lasts:
        raise Malformed("An effect has one end. Give only one of for= and until=.")
    if line.until:
        check_fight(play, line.until)
    take_given_time(play, who)
    if spell and not play[Effects].get(spell.id):
        raise NotAllowed(f"{spell.name} would be over before that time is up. Give a shorter time=.")
    with play.secretly(bool(spell and spell.secret)):
        _announce(play, model, line)
        for each in remaining(play, who):
            new = _put_on(play, replace(model, bearer=each.id, parent=spell.id if spell else 0), line.lasts)
            if line.until:
                timer = Timer(
                    EXPIRY.name, 1, "turn-start", who=line.until.id, effect=new.id, secret=new.secret
                )
                set_timer(play, timer)


@rules.on(CharacterLeaving)
def _no_turn_to_wait_for(play: Play, event: CharacterLeaving) -> None:
    """Their timers go with them, so what waited for their turn would otherwise never end."""
    for timer in EXPIRY.pending(play.before, event.who):
        if (waiting := play[Effects].get(timer.effect)) and waiting.bearer != event.who:
            end_effect(play, waiting)


def _bearing(who: Who, trait: str, flags: dict[Bearing, bool]) -> Bearing:
    given = [bearing for bearing, flagged in flags.items() if flagged]
    if trait:
        on_a_sheet = any(each.trait(trait) for each in who)
        given.append("trait" if on_a_sheet else _FACTORS.get(fold(trait), "trait"))
    if len(given) > 1:
        raise Malformed("An effect bears on one thing. Give only one of trait=, armor, damage and physical.")
    return given[0] if given else "rolls"


def _model(game: Game, name: str, amount: int, on: Bearing, trait: str) -> Effect:
    """The effect that the line describes, with no bearer set."""
    if on != "rolls" and not amount:
        raise Malformed(f"Say by how much: “{name} +1” or “{name} -1”.")
    model = Effect(name, bearer=0, amount=amount, on=on, trait=trait if on == "trait" else "")
    known = next((condition for condition in game.added(CONDITIONS) if condition.name == fold(name)), None)
    if known is None:
        return replace(model, condition=not amount)
    if known.holds:
        raise NotAllowed(f"“{known.name}” follows from other things, so set those. {known.help}.")
    model = replace(model, name=known.name, condition=True)
    if known is STUNNED:
        return replace(model, group=STUN) if amount else replace(model, group=STUN, amount=-1, on="defence")
    return model


def _announce(play: Play, model: Effect, line: EffectLine) -> None:
    told = next((c.told_as for c in play.added(CONDITIONS) if c.name == model.name), "") or model.name

    def plainly(who: Iterable[Character]) -> str:
        return f"{names_with_verb(who, 'is', 'are') if model.condition else names_of(who) + ':'} {told}"

    seen, spell = in_sight(line.who), line.spell
    amount = f" {strength(model)}" if not model.condition else f" ({strength(model)})" if model.amount else ""
    until = f" until {line.until}’s next turn" if line.until else ""
    more = amount + (f" for {line.lasts}" if line.lasts else until)
    lasting = f" while {spell.name} lasts" if spell else ""
    wording, players = plainly(line.who) + more + lasting, plainly(seen)
    if all(each.kind == "pc" for each in seen):
        # A foe's spell is named for its skill.
        players += more + (lasting if spell and character(play, spell.bearer).kind == "pc" else "")
    play.say(wording, _tone(model.amount), players=players)


def _put_on(play: Play, new: Effect, lasts: Duration | None) -> Effect:
    """The new effect starts before the old one ends, so that health never dips in between."""
    replaced = [
        old
        for old in play[Effects].on(new.bearer)
        if not (old.spell or old.cause)
        and (fold(old.name), old.on, fold(old.trait)) == (fold(new.name), new.on, fold(new.trait))
    ]
    for old in replaced:
        if old.amount <= 0:
            end_effect(play, old, quietly=True)
    begun = begin_effect(play, new, lasts)
    for old in replaced:
        end_effect(play, old, quietly=True)
    return begun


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
    if not amount:
        return "warn"
    return "good" if amount > 0 else "bad"


def _shown(game: Game, who: Character) -> list[Effect]:
    """Spells have a pane of their own, and the parts of one effect on one bearer show as that effect."""
    own = {effect.id for effect in game[Effects].on(who.id) if not effect.spell}
    return [effect for effect in game[Effects].on(who.id) if not effect.spell and effect.parent not in own]


def _eases(game: Game, effect: Effect) -> bool:
    """Whether its timer changes its size, and so is not the time that it has left."""
    timer = game[Timers].first_by_effect.get(effect.id)
    return bool(effect.amount and timer and timer.alarm != EXPIRY.name)


def _tag(game: Game, effect: Effect) -> str:
    if _eases(game, effect):
        return f"{effect.name} {signed(effect.amount)}"
    left = time_left(game, effect)
    if effect.condition or not effect.amount:
        return f"{effect.name} {left}".rstrip()
    modifier = f"{effect.name} {signed(effect.amount)}"
    return f"{modifier} ({left})" if left else modifier


@rules.hook(TAGS)
def _tags(game: Game, who: Character, audience: Audience) -> Iterator[Span]:
    seen = _shown(game, who)
    # A condition with several causes shows once: as the one with no end in sight, or else the latest.
    conditions = {e.name: e for e in sorted(seen, key=lambda e: not time_left(game, e)) if e.condition}
    effects = (*conditions.values(), *(effect for effect in seen if not effect.condition))
    yield from dict.fromkeys(Span(_tag(game, e), _tone(e.amount)) for e in effects)


def _described(game: Game, effect: Effect) -> str:
    left = "easing" if _eases(game, effect) else time_left(game, effect)
    remarks = ", ".join(filter(None, (left, "secret" if effect.secret else "")))
    named = f"{effect.name} {what_it_does(game, effect)}".rstrip()
    return f"{named} ({remarks})" if remarks else named


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    effects = _shown(game, who)
    derived = [condition.name for condition in conditions_of(game, who) if condition.holds]
    conditions = [*dict.fromkeys((*(effect.name for effect in effects if effect.condition), *derived))]
    facts = {"conditions": conditions, "effects": [effect.name for effect in effects]}
    described = (_described(game, effect) for effect in effects)
    yield Detail("Effects", ", ".join(dict.fromkeys((*described, *derived))), facts)


@rules.hook(ROW_KEYS)
def _keys(game: Game, row: Row) -> Iterator[Move]:
    if row.pane == "party":
        who = character(game, row.who)
        yield Move("Effect", f"effect {typable(who.name)} ", "e")
        if _shown(game, who):
            yield Move("End", f"end {typable(who.name)} ", "x")
