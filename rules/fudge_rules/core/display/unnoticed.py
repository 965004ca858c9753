"""What a secret command takes away or ends. The players go on seeing it until they would notice.

Whatever a secret command adds is marked as secret, and the projection leaves it out. A wound that was
healed, or a foe who has left, has no record to mark, so the players' last sight of it is kept here.
"""

from collections.abc import Iterator
from dataclasses import replace

from fudge_rules.core.characters import Character, Roster
from fudge_rules.core.combat.engagements import Engagements
from fudge_rules.core.combat.wounds import Tracks, Wound, known_wounds
from fudge_rules.core.durations import MINUTE
from fudge_rules.core.effects import Effect, Effects
from fudge_rules.core.naming import named_by_args
from fudge_rules.core.projection import BELIEFS
from fudge_rules.core.sheets.secrecy import NOTICES, SEALED
from fudge_rules.core.timers import Timer, Timers
from fudge_rules.core.turn_order import Fight
from fudge_rules.core.view import TAGS, Span
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.state import Clock, Event, State, find_record, with_record
from fudge_rules.engine.text import listed
from fudge_rules.engine.wording import Audience
from fudge_rules.engine.words import typable

rules = Rules("table")

# The players miss someone who has gone, or find that a fight is over, after this long.
NOTICED_AFTER = 10 * MINUTE


@record
class LastSight:
    id: int
    at: int
    who: Character
    wounds: tuple[Wound, ...]
    effects: tuple[Effect, ...]
    timers: tuple[Timer, ...]


@record
class LastOfTheFight:
    at: int
    fight: Fight
    engagements: Engagements


@rules.slice("unnoticed")
@record
class Unnoticed:
    characters: tuple[LastSight, ...] = ()
    fight: LastOfTheFight | None = None


def _last_sight(state: State, who: int) -> LastSight:
    effects = tuple(effect for effect in state[Effects].on(who) if not effect.secret)
    timers = tuple(timer for timer in state[Timers].pending if timer.who == who and not timer.secret)
    return LastSight(who, state[Clock].now, state[Roster].by_id[who], state[Tracks].of(who), effects, timers)


@rules.event("unnoticed")
@record
class WentUnnoticed(Event):
    """It comes first in its step, and keeps these characters, and perhaps the fight, as they then are."""

    who: tuple[int, ...] = ()
    fight: bool = False

    def evolve(self, state: State) -> State:
        old = state[Unnoticed]
        fight = (
            LastOfTheFight(state[Clock].now, state[Fight], state[Engagements]) if self.fight else old.fight
        )
        return state.put(Unnoticed((*old.characters, *(_last_sight(state, who) for who in self.who)), fight))


@rules.event("noticed")
@record
class Noticed(Event):
    who: tuple[int, ...] = ()
    fight: bool = False

    def evolve(self, state: State) -> State:
        old = state[Unnoticed]
        characters = tuple(each for each in old.characters if each.id not in self.who)
        return state.put(Unnoticed(characters, None if self.fight else old.fight))


@rules.hook(BELIEFS)
def _as_last_seen(game: Game) -> Game:
    state, unnoticed = game.state, game[Unnoticed]
    for sight in unnoticed.characters:
        state = _with_last_sight(state, sight)
    if unnoticed.fight:
        state = state.put(unnoticed.fight.fight).put(unnoticed.fight.engagements)
    return Game(game.book, state)


def _with_last_sight(state: State, sight: LastSight) -> State:
    roster = state[Roster]
    who = roster.by_id.get(sight.id)
    seen = replace(who, kind=sight.who.kind, away=sight.who.away) if who else sight.who
    # What the players expected to run out still does.
    over = [timer for timer in sight.timers if timer.counts == "clock" and timer.due <= state[Clock].now]
    ended = {timer.effect for timer in over}
    effects = [each for each in state[Effects].active if each.bearer != sight.id]
    effects += (each for each in sight.effects if each.id not in ended)
    timers = [each for each in state[Timers].pending if each.who != sight.id]
    timers += (each for each in sight.timers if each not in over)
    characters = sorted(with_record(roster.characters, seen), key=lambda each: each.id)
    return (
        state.put(replace(roster, characters=tuple(characters)))
        .put(state[Tracks].setting(sight.id, sight.wounds))
        .put(Effects(tuple(sorted(effects, key=lambda each: each.id))))
        .put(Timers(tuple(sorted(timers, key=lambda each: each.id))))
    )


def _looks(game: Game, who: int) -> object:
    """As much of a character as shows in the players' panes, and is not on the sheet."""
    found = game[Roster].by_id.get(who)
    if found is None:
        return None
    effects = [
        effect
        for effect in game[Effects].on(who)
        if not effect.secret and (found.kind == "pc" or not effect.spell or effect.spell.mode == "casting")
    ]
    return found.kind, found.away, [wound.box for wound in known_wounds(game, found)], effects


def _changed(play: Play, who: int) -> bool:
    return _looks(play.before, who) != _looks(play, who)


def _fight_changed(play: Play) -> bool:
    return any(play.before[kind] != play[kind] for kind in (Fight, Engagements))


def _keep_as_last_seen(play: Play) -> None:
    kept, now = play[Unnoticed], play[Roster].by_id
    # What passing time does to the others is no secret, because the players see the clock.
    timeless = play.now - play.before.now < MINUTE
    involved = play.before[Roster].characters if timeless else named_by_args(play.command.args)
    changed = {
        who.id: who
        for who in involved
        if not (who.hidden or now.get(who.id, who).hidden or find_record(kept.characters, who.id))
        and _changed(play, who.id)
    }
    fight = not kept.fight and _fight_changed(play)
    if changed or fight:
        play.rewrite([WentUnnoticed(tuple(changed), fight), *play.events])
    if still_here := [who.name for who in changed.values() if who.id in now]:
        shows = f"“reveal {', '.join(map(typable, still_here))}” shows the change"
        play.say(f"The players see {listed(still_here)} as before. {shows}", "detail")


def _let_them_notice(play: Play) -> None:
    kept, roster = play[Unnoticed], play[Roster].by_id

    def is_missed(sight: LastSight) -> bool:
        gone = sight.id not in roster or roster[sight.id].away != sight.who.away
        return gone and play.now - sight.at >= NOTICED_AFTER

    who = tuple(each.id for each in kept.characters if is_missed(each) or _changed(play, each.id))
    fight = kept.fight is not None and (_fight_changed(play) or play.now - kept.fight.at >= NOTICED_AFTER)
    if who or fight:
        play.emit(Noticed(who, fight))


@rules.hook(SEALED)
def _keep_up_appearances(play: Play) -> None:
    if play.secret:
        _keep_as_last_seen(play)
    elif play.state.holds(Unnoticed):
        _let_them_notice(play)


@rules.hook(NOTICES)
def _notice(play: Play, who: Character) -> bool:
    if unnoticed := find_record(play[Unnoticed].characters, who.id):
        play.emit(Noticed((who.id,)))
    return bool(unnoticed)


@rules.hook(TAGS)
def _tags(game: Game, who: Character, audience: Audience) -> Iterator[Span]:
    if find_record(game[Unnoticed].characters, who.id):
        yield Span("seen as before", "muted")
