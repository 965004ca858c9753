"""The kitsune: a fox whose nine aspects show through its human form."""

from collections.abc import Iterator
from dataclasses import replace

from fudge_rules.core.characters import Character, Feature, FeatureSet, Roster, character, has_in_secret
from fudge_rules.core.checks import explain, roll
from fudge_rules.core.conditions import DEAD
from fudge_rules.core.durations import HOUR
from fudge_rules.core.effects import EffectBegan, EffectChanged, EffectEnded
from fudge_rules.core.levels import FAIR
from fudge_rules.core.naming import NAME
from fudge_rules.core.sheets.sheet_items import SHEET_ITEMS, SheetItem
from fudge_rules.core.timers import ALARMS, SETTLE, Alarm, Timer, TimerSet, set_timer
from fudge_rules.core.view import DETAILS, TAGS, Detail, Span
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, option
from fudge_rules.engine.kinds import Choice, Name, Named, Number, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.text import fold, plural
from fudge_rules.engine.wording import Audience
from fudge_rules.systems.shape_shifting.forms import FORM, form_effect, is_in_form, take_form
from fudge_rules.systems.shape_shifting.shifts import Shift, close_shift, say_of_shift, shift_of, totem_bonus
from fudge_rules.systems.shape_shifting.terms import FOX, HUMAN, KITSUNE, skill_of

rules = Rules("shifting")

ASPECT = "fox-aspect"
ASPECTS = (
    "ears",
    "tail",
    "eyes",
    "fangs",
    "claws",
    "orange fur",
    "paws for feet",
    "paws for hands",
    "muzzle",
)


def aspects_of(game: Game, who: Character) -> list[str]:
    return character(game, who.id).features_of(ASPECT)


def set_aspects(play: Play, who: Character, count: int) -> None:
    shown = aspects_of(play, who)
    for name in shown[count:]:
        play.emit(FeatureSet(who.id, Feature(ASPECT, name), held=False))
    unused = [name for name in ASPECTS if name not in map(fold, shown)]
    for name in unused[: max(count - len(shown), 0)]:
        play.emit(FeatureSet(who.id, Feature(ASPECT, name)))


def keeps_aspects(who: Character, shift: Shift) -> bool:
    return who.has(KITSUNE) and fold(shift.form) == HUMAN


def _is_unseen(game: Game, who: Character) -> bool:
    """Aspects are as secret as the gift, and as the form or the change that they show through."""
    wholes = shift_of(game, who), form_effect(game, who)
    return has_in_secret(game, who, KITSUNE) or any(whole and whole.secret for whole in wholes)


def show_aspect(play: Play, who: Character) -> None:
    with play.secretly(has_in_secret(play, who, KITSUNE)):
        _show_aspect(play, who)


def _show_aspect(play: Play, who: Character) -> None:
    """The ninth aspect turns the kitsune back into a fox."""
    count = len(aspects_of(play, who)) + 1
    play.stakes.append("a fox aspect")
    if count < len(ASPECTS):
        set_aspects(play, who, count)
        shown = aspects_of(play, who)[-1]
        known = len(character(play, who.id).as_known.features_of(ASPECT))
        told = (f"{who} shows a fox’s {shown} ({each} of {len(ASPECTS)} aspects)" for each in (count, known))
        play.say(next(told), "bad", players=next(told))
        return
    play.say(f"{who} shows the ninth aspect, and is a fox again", "bad")
    close_shift(play, who)
    take_form(play, who, FOX)


def _is_part_human(game: Game, who: Character) -> bool:
    shift = shift_of(game, who)
    return who.has(KITSUNE) and (is_in_form(game, who, HUMAN) or bool(shift and keeps_aspects(who, shift)))


@rules.hook(SETTLE)
def _aspects_go_with_the_human_form(play: Play) -> None:
    for who in play[Roster].characters if ASPECT in play[Roster].feature_sorts else ():
        if who.features_of(ASPECT) and not _is_part_human(play, who):
            set_aspects(play, who, 0)


def _await_the_hour(play: Play, who: Character, *, secret: bool) -> None:
    set_timer(play, Timer(HOURLY.name, due=play.now + HOUR, who=who.id, secret=secret))


def _hold_the_form(play: Play, timer: Timer) -> None:
    who = character(play, timer.who)
    if DEAD.on(play, who):
        return
    _await_the_hour(play, who, secret=timer.secret)
    if who.away or shift_of(play, who):
        return
    rolled = roll(play, who, skill_of(play, who), "resisting", against=FAIR, extra=[totem_bonus(who, FOX)])
    if rolled.success:
        # Only the latest is told, or a long wait would fill the log with them.
        play.say(f"{who} keeps the human form", "muted", topic=(HOURLY.name, who.id))
        explain(play, rolled, topic=(HOURLY.name, who.id, "sum"))
    else:
        play.say(f"{who}’s human form slips", "bad")
        explain(play, rolled)
        show_aspect(play, who)


def _foretell(game: Game, timer: Timer) -> str | None:
    who = character(game, timer.who)
    return f"{who} must hold the form" if who.has(KITSUNE) else None


HOURLY: Alarm = rules.add(ALARMS, Alarm("kitsune-hour", ring=_hold_the_form, describe=_foretell))


def _restart_the_hours(play: Play, who: Character) -> None:
    """Only a human form that the kitsune took takes holding."""
    HOURLY.cancel(play, who.id)
    form = form_effect(play, who)
    if form and not form.parent and is_in_form(play, who, HUMAN):
        _await_the_hour(play, who, secret=form.secret or has_in_secret(play, who, KITSUNE))


@rules.on(FeatureSet)
def _when_the_gift_is_told(play: Play, event: FeatureSet) -> None:
    if event.held and not event.secret and fold(event.feature.name) == fold(KITSUNE):
        who = character(play, event.who)
        form = form_effect(play, who)
        if who.kind == "pc" and form and form.secret and is_in_form(play, who, HUMAN):
            play.emit(EffectChanged(replace(form, secret=False)))
        unseen = _is_unseen(play, who)
        for timer in HOURLY.pending(play, event.who):
            if timer.secret and not unseen:
                play.emit(TimerSet(replace(timer, secret=False)))


@rules.on(EffectBegan)
def _when_a_form_is_taken(play: Play, event: EffectBegan) -> None:
    if event.effect.cause == FORM:
        _restart_the_hours(play, character(play, event.effect.bearer))


@rules.on(EffectEnded)
def _when_a_form_or_death_ends(play: Play, event: EffectEnded) -> None:
    if event.effect.cause == FORM or event.effect.name == DEAD.name:
        _restart_the_hours(play, character(play, event.effect.bearer))


def _all_aspects(scope: Scope) -> Iterator[Choice[str]]:
    return (Choice(name, name) for name in ASPECTS)


def _shown_aspects(scope: Scope) -> Iterator[Choice[str]]:
    return (Choice(name, name) for name in aspects_of(scope.game, scope.args["who"]))


_SHOWN_ASPECT = Named("ASPECT", "an aspect that shows", _shown_aspects)


@rules.verb(
    "aspect",
    Arg("who", NAME),
    Arg("name", Name("TEXT", known=_all_aspects)),
    options=[option("for", _SHOWN_ASPECT, "The aspect to swap; otherwise the latest", name="old")],
    examples=["aspect Yuki tail"],
)
def name_aspect(play: Play, who: Character, name: str, old: str = "") -> None:
    """Name the fox aspect that a kitsune has just shown, or swap one for another."""
    shown = aspects_of(play, who)
    if not shown:
        raise NotAllowed(f"{who} shows no fox aspect. To add one, say “set {who}: aspects 1”.")
    old = old or shown[-1]
    if fold(name) in map(fold, shown) and fold(name) != fold(old):
        raise NotAllowed(f"{who} shows that aspect already. Name another.")
    play.secret |= _is_unseen(play, who)
    instead = "" if fold(name) == fold(old) else f" rather than {old}"
    say_of_shift(play, who, f"{who} shows {name}{instead}", "plain")
    play.emit(FeatureSet(who.id, Feature(ASPECT, old), held=False))
    play.emit(FeatureSet(who.id, Feature(ASPECT, name)))


def _aspects_held(game: Game, who: Character) -> list[int]:
    """Not those of a change under way, which an exported sheet cannot carry."""
    count = len(aspects_of(game, who))
    return [count] if count and is_in_form(game, who, HUMAN) else []


def _put_aspects(play: Play, who: Character, count: int) -> None:
    if count and not _is_part_human(play, who):
        raise NotAllowed(
            f"Only a kitsune in human form shows aspects. Put “gift {KITSUNE}, form {HUMAN}” before them."
        )
    set_aspects(play, who, count)


rules.add(
    SHEET_ITEMS,
    SheetItem(
        "aspects",
        Number(lowest=0, highest=len(ASPECTS) - 1),
        "How many fox aspects a kitsune shows",
        held=_aspects_held,
        put=_put_aspects,
        clear=lambda play, who, _: set_aspects(play, who, 0),
        late=True,
    ),
)


@rules.hook(TAGS)
def _tags(game: Game, who: Character, audience: Audience) -> Iterator[Span]:
    # The players see aspects only through a form, or a change, that they know of.
    if (shown := aspects_of(game, who)) and (
        audience == "gm" or shift_of(game, who) or form_effect(game, who)
    ):
        yield Span(f"{plural(len(shown), 'aspect')}: {', '.join(shown)}", "warn")


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    shown = aspects_of(game, who)
    yield Detail("Fox aspects", ", ".join(shown), {"aspects": len(shown), "aspect_names": shown})
