"""The kitsune: a fox whose nine aspects show through its human form."""

from collections.abc import Iterator

from fudge_rules.core.characters import Character, Feature, FeatureSet, character
from fudge_rules.core.checks import explain, roll
from fudge_rules.core.conditions import DEAD
from fudge_rules.core.durations import HOUR
from fudge_rules.core.effects import EffectBegan, EffectEnded
from fudge_rules.core.levels import FAIR
from fudge_rules.core.naming import NAME
from fudge_rules.core.sheet_items import SHEET_ITEMS, SheetItem
from fudge_rules.core.timers import ALARMS, Alarm, Timer, set_timer
from fudge_rules.core.view import DETAILS, TAGS, Detail, Span
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, option
from fudge_rules.engine.kinds import Choice, Name, Named, Number
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.text import fold, plural
from fudge_rules.engine.wording import Audience
from fudge_rules.systems.shape_shifting.forms import (
    FORM,
    FOX,
    HUMAN,
    KITSUNE,
    form_effect,
    form_of,
    take_form,
)
from fudge_rules.systems.shape_shifting.shifts import close_shift, shift_of, skill_of, totem_bonus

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
    return [feature.name for feature in character(game, who.id).features if feature.sort == ASPECT]


def set_aspects(play: Play, who: Character, count: int) -> None:
    shown = aspects_of(play, who)
    for name in shown[count:]:
        play.emit(FeatureSet(who.id, Feature(ASPECT, name), held=False))
    unused = [name for name in ASPECTS if name not in map(fold, shown)]
    for name in unused[: max(count - len(shown), 0)]:
        play.emit(FeatureSet(who.id, Feature(ASPECT, name)))


def show_aspect(play: Play, who: Character) -> bool:
    """Gives whether that was the ninth, which leaves only the fox."""
    set_aspects(play, who, count := len(aspects_of(play, who)) + 1)
    play.stakes.append("a fox aspect")
    if count < len(ASPECTS):
        play.say(
            f"{who} shows a fox’s {aspects_of(play, who)[-1]} ({count} of {len(ASPECTS)} aspects)", "warn"
        )
        return False
    play.say(f"{who} shows the ninth aspect, and is a fox again", "bad")
    close_shift(play, who)
    take_form(play, who, FOX)
    set_aspects(play, who, 0)
    return True


def _hold_the_form(play: Play, timer: Timer) -> None:
    who = character(play, timer.who)
    if not who.has(KITSUNE) or DEAD.on(play, who):
        return
    set_timer(play, Timer(HOURLY.name, play.now + HOUR, who=who.id, secret=timer.secret))
    if who.away or shift_of(play, who):
        return
    rolled = roll(play, who, skill_of(play, who), "resisting", against=FAIR, extra=[totem_bonus(who, FOX)])
    if rolled.success:
        # Only the latest is told, or a long wait would fill the log with them.
        play.say(f"{who} keeps the human form", "muted", topic=(HOURLY.name, who.id))
        explain(play, rolled, topic=(HOURLY.name, who.id, "sum"))
    else:
        play.say(f"{who}’s human form slips", "warn")
        explain(play, rolled)
        show_aspect(play, who)


HOURLY: Alarm = rules.add(
    ALARMS,
    Alarm(
        "kitsune-hour", _hold_the_form, lambda game, timer: f"{character(game, timer.who)} must hold the form"
    ),
)


@rules.on(EffectBegan)
def _start_the_hours(play: Play, event: EffectBegan) -> None:
    who = character(play, event.effect.bearer)
    if event.effect.cause == FORM and who.has(KITSUNE) and fold(form_of(play, who)) == HUMAN:
        set_timer(play, Timer(HOURLY.name, play.now + HOUR, who=who.id, secret=event.effect.secret))


@rules.on(EffectEnded)
def _stop_the_hours(play: Play, event: EffectEnded) -> None:
    if event.effect.cause == FORM:
        HOURLY.cancel(play, event.effect.bearer)
        set_aspects(play, character(play, event.effect.bearer), 0)


@rules.verb(
    "aspect",
    Arg("who", NAME),
    Arg("name", Name("TEXT", lambda _: (Choice(name, name) for name in ASPECTS))),
    options=[
        option(
            "for",
            Named(
                "ASPECT",
                "an aspect that shows",
                lambda s: (Choice(n, n) for n in aspects_of(s.game, s.args["who"])),
            ),
            "The aspect to swap; otherwise the latest",
            "old",
        )
    ],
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
    play.say(f"{who} shows {name}" + f" rather than {old}" * (fold(name) != fold(old)))
    play.emit(FeatureSet(who.id, Feature(ASPECT, old), held=False))
    play.emit(FeatureSet(who.id, Feature(ASPECT, name)))


rules.add(
    SHEET_ITEMS,
    SheetItem(
        "aspects",
        Number(lowest=0, highest=len(ASPECTS) - 1),
        "How many fox aspects a kitsune shows",
        held=lambda game, who: filter(None, [len(aspects_of(game, who))]),
        put=set_aspects,
        clear=lambda play, who, _: set_aspects(play, who, 0),
        late=True,
    ),
)


@rules.hook(TAGS)
def _tags(game: Game, who: Character, audience: Audience) -> Iterator[Span]:
    if shown := aspects_of(game, who):
        whole = shift_of(game, who) or form_effect(game, who)
        if audience == "gm" or not (whole and whole.secret):
            yield Span(f"{plural(len(shown), 'aspect')}: {', '.join(shown)}", "warn")


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    shown = aspects_of(game, who)
    yield Detail("Fox aspects", ", ".join(shown), {"aspects": len(shown), "aspect_names": shown})
