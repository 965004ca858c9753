"""What a secret command would take out of the players' view. They go on seeing it until they would notice.

Whatever a secret command adds is marked as secret, and the projection leaves it out. A wound that was
healed, or a foe who has left, has no record to mark, so the players' last sight of it is kept here.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce

from fudge_rules.core.characters import LEFT_AT, Character, CharacterChanged, Roster, is_gauge_stat
from fudge_rules.core.combat.fights import BEFORE_LEAVING
from fudge_rules.core.combat.wounds import Tracks, Wound, known_wounds
from fudge_rules.core.conditions import DEAD, PRISONER
from fudge_rules.core.durations import MINUTE, spoken
from fudge_rules.core.effects import Effect, Effects
from fudge_rules.core.hidden_names import Names
from fudge_rules.core.naming import named_by_args
from fudge_rules.core.projection import BELIEFS, PROJECTIONS, StayedKnown, StillKnown, Viewer
from fudge_rules.core.sheets.secrecy import NOTICES, SEALED
from fudge_rules.core.sides import side_on_sheet
from fudge_rules.core.story.places import ROAD, Whereabouts
from fudge_rules.core.time.notes import Session
from fudge_rules.core.timers import Timer, Timers, alarm_of
from fudge_rules.core.turn_order import Fight, Fighter, FighterLeft
from fudge_rules.core.view import TAGS, Span
from fudge_rules.engine.game import Game, HouseRules
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.state import Clock, Earlier, Event, State, find_record, stored_name, with_record
from fudge_rules.engine.text import listed
from fudge_rules.engine.wording import Audience
from fudge_rules.engine.words import typable

rules = Rules("table")

# After this long the players miss someone who has gone, or find that a fight or a contest is over.
NOTICED_AFTER = 10 * MINUTE
# The last sight of these slices is kept character by character, and that of any other as a whole.
_BY_CHARACTER = (Roster, Tracks, Effects, Timers)
# The same for everyone at the table, so there is nothing to keep.
_SHARED = (Clock, Session, HouseRules)

rules.slice("last-seen")(Earlier)


@record
class LastSight:
    # 0 stands for the timers that are nobody's, such as that of a journey.
    id: int
    at: int
    who: Character | None
    wounds: tuple[Wound, ...]
    effects: tuple[Effect, ...]
    timers: tuple[Timer, ...]
    # In the order of the fight, if they were in one.
    place: int | None = None
    # The id of the place where the players took them to be.
    seen_at: int = 0


@rules.slice("unnoticed")
@record
class Unnoticed:
    characters: tuple[LastSight, ...] = ()
    # The name of each slice whose last sight is in `Earlier`, and the time of that.
    slices: tuple[tuple[str, int], ...] = ()


def _last_sight(state: State, who: int) -> LastSight:
    place = state[Fight].place_of(who) if state[Fight].holds(who) else None
    if (old := find_record(state[Unnoticed].characters, who)) and old.who:
        # They are leaving, and their sheet may have changed openly since.
        seen = _with_character(state[Roster], old.who).by_id[who]
        # One who was sent somewhere in secret is not to be seen there.
        away = seen.away or (place is None and LEFT_AT.is_secret(state[Roster].by_id.get(who, seen)))
        return replace(old, at=state[Clock].now, who=replace(seen, away=away), place=place)
    effects = tuple(effect for effect in state[Effects].on(who) if not effect.secret)
    timers = tuple(timer for timer in state[Timers].pending if timer.who == who and not timer.secret)
    found = state[Roster].by_id.get(who)
    seen_at = LEFT_AT.of(found.as_known) if found and found.away else state[Whereabouts].known
    return LastSight(who, state[Clock].now, found, state[Tracks].of(who), effects, timers, place, seen_at)


def _slipped_away(fight: Fight, sight: LastSight) -> bool:
    return sight.place is not None and sight.id in fight.departed and not fight.holds(sight.id)


@rules.event("unnoticed")
@record
class WentUnnoticed(Event):
    """It comes before the secret change, and keeps these characters and slices as they then are."""

    who: tuple[int, ...] = ()
    slices: tuple[str, ...] = ()

    def evolve(self, state: State) -> State:
        old, now = state[Unnoticed], state[Clock].now
        sights = reduce(with_record, (_last_sight(state, who) for who in self.who), old.characters)
        kept = (value for kind, value in state.slices().items() if stored_name(kind) in self.slices)
        earlier = sorted((*state[Earlier].slices, *kept), key=lambda each: stored_name(type(each)))
        unnoticed = Unnoticed(sights, (*old.slices, *((name, now) for name in self.slices)))
        return state.put(unnoticed).put(Earlier(tuple(earlier)))


@rules.event("noticed")
@record
class Noticed(Event):
    who: tuple[int, ...] = ()
    slices: tuple[str, ...] = ()

    def evolve(self, state: State) -> State:
        old = state[Unnoticed]
        characters = tuple(each for each in old.characters if each.id not in self.who)
        earlier = tuple(each for each in state[Earlier].slices if stored_name(type(each)) not in self.slices)
        slices = tuple((name, at) for name, at in old.slices if name not in self.slices)
        return state.put(Unnoticed(characters, slices)).put(Earlier(earlier))


@rules.hook(BELIEFS)
def _as_last_seen(game: Game) -> Game:
    state, unnoticed = game.state, game[Unnoticed]
    for sight in unnoticed.characters:
        state = _with_last_sight(state, sight)
    for name, _ in unnoticed.slices:
        state = state.put(game[Earlier].state[game.book.slices[name]])
    # The last to leave goes back first, so that each has the place that they had.
    for who in reversed(state[Fight].departed) if unnoticed.characters else ():
        fight, left = state[Fight], find_record(unnoticed.characters, who)
        if left and _slipped_away(fight, left):
            order = (*fight.order[: left.place], Fighter(who, 0), *fight.order[left.place :])
            state = state.put(replace(fight, order=order))
    return Game(game.book, state)


def _with_character(roster: Roster, seen: Character) -> Roster:
    if who := roster.by_id.get(seen.id):
        stats = [stat for stat in who.stats if not is_gauge_stat(stat[0])]
        stats += (stat for stat in seen.stats if is_gauge_stat(stat[0]))
        seen = replace(who, kind=seen.kind, away=seen.away, stats=tuple(stats))
    elif any((each.who, each.name) == (seen.id, seen.known_as or seen.name) for each in roster.hidden_names):
        seen = replace(seen, hidden=True)
    characters = sorted(with_record(roster.characters, seen), key=lambda each: each.id)
    return replace(roster, characters=tuple(characters))


def _plays_dead(state: State, sight: LastSight) -> bool:
    alive = sight.id in state[Roster].by_id and not any(map(DEAD.matches, state[Effects].on(sight.id)))
    return alive and any(map(DEAD.matches, sight.effects))


def _lurks(state: State, who: int) -> bool:
    """Whether they came in secret, and the players still take them to be elsewhere."""
    sight, real = find_record(state[Unnoticed].characters, who), state[Roster].by_id.get(who)
    return bool(sight and sight.who and real and sight.who.away and real.kind != "pc" and not real.away)


def _seems_elsewhere(state: State, sight: LastSight, seen: Character) -> bool:
    """A body, or a foe who has slipped off, stays where it was last seen when the party moves on."""
    is_left = (sight.seen_at or state[Whereabouts].first) != state[Whereabouts].known
    if _plays_dead(state, sight):
        return is_left or (seen.away and sight.seen_at in (0, ROAD))
    real = state[Roster].by_id.get(sight.id)
    has_gone = real is None or real.away
    comes_along = side_on_sheet(seen.as_known) == "party" or any(map(PRISONER.matches, sight.effects))
    return seen.away or (is_left and has_gone and not comes_along)


def _with_last_sight(state: State, sight: LastSight) -> State:
    if sight.who and sight.who.kind == "npc":
        sight = replace(sight, who=replace(sight.who, away=_seems_elsewhere(state, sight, sight.who)))
    # What the players expected to run out still does.
    over = [timer for timer in sight.timers if timer.counts == "clock" and timer.due <= state[Clock].now]
    ended = {timer.effect for timer in over}
    effects = [each for each in state[Effects].active if each.bearer != sight.id]
    effects += (each for each in sight.effects if each.id not in ended)
    timers = [each for each in state[Timers].pending if each.who != sight.id]
    timers += (each for each in sight.timers if each not in over)
    return (
        state.put(_with_character(state[Roster], sight.who) if sight.who else state[Roster])
        .put(state[Tracks].setting(sight.id, sight.wounds))
        .put(Effects(tuple(sorted(effects, key=lambda each: each.id))))
        .put(Timers(tuple(sorted(timers, key=lambda each: each.id))))
    )


def _looks(game: Game, who: int) -> object:
    """As much of a character as shows in the players' panes, and is not on the sheet."""
    found = game[Roster].by_id.get(who)
    is_foe = found is not None and found.kind != "pc"
    timers = [
        timer
        for timer in game[Timers].pending
        if timer.who == who and timer.counts == "clock" and not (timer.secret or timer.effect)
        if (alarm := alarm_of(game, timer)).obvious
        or not (is_foe or (who and not alarm.describe(game, timer)))
    ]
    if found is None:
        return timers
    effects = [
        effect
        for effect in game[Effects].on(who)
        if not (effect.secret or (is_foe and effect.spell and effect.spell.mode != "casting"))
    ]
    spent = [stat for stat in found.as_known.stats if is_gauge_stat(stat[0])]
    return found.kind, found.away, [wound.box for wound in known_wounds(game, found)], effects, timers, spent


def _changed(play: Play, who: int) -> bool:
    return _looks(play.before, who) != _looks(play, who)


def _slices_that_show(play: Play) -> tuple[str, ...]:
    """Those in which the players would see what this command did."""
    kinds = [
        kind
        for kind, _ in play.added(PROJECTIONS)
        if play.before[kind] is not play[kind] and kind not in (*_BY_CHARACTER, *_SHARED)
    ]
    if not kinds:
        return ()
    was, now = Viewer(play.before, "players"), Viewer(play, "players")
    return tuple(stored_name(kind) for kind in kinds if was.known(kind) != now.known(kind))


def _say_who_is_seen_as_before(play: Play, ids: tuple[int, ...]) -> None:
    if names := [play[Roster].by_id[who].name for who in ids if who in play[Roster].by_id]:
        shows = f"“reveal {', '.join(map(typable, names))}” shows the change"
        play.say(f"The players see {listed(names)} as before. {shows}", "detail", players="")


def _keep_as_last_seen(play: Play) -> None:
    kept, now = play.before[Unnoticed], play[Roster].by_id
    # What passing time does to the others is no secret, because the players see the clock.
    timeless = play.now - play.before.now < MINUTE
    involved = play.before[Roster].characters if timeless else named_by_args(play.command.args)
    seen = [who.id for who in involved if not (who.hidden or now.get(who.id, who).hidden)]
    fresh = (who for who in (*seen, *[0] * timeless) if not find_record(kept.characters, who))
    changed = tuple(who for who in fresh if _changed(play, who))
    showing = _slices_that_show(play) if timeless or involved else ()
    slices = tuple(name for name in showing if name not in dict(kept.slices))
    gone = [who for who in play.before[Roster].by_id if who not in now and who not in changed]
    # A slice that is kept may refer to anyone who was there at the time, even one who is hidden.
    changed += tuple(who for who in gone if slices or kept.slices or find_record(kept.characters, who))
    if changed or slices:
        play.rewrite([WentUnnoticed(changed, slices), *play.events])
    _say_who_is_seen_as_before(play, changed)
    if unmissed := [play.before[Roster].by_id[who].name for who in changed if who in seen and who not in now]:
        play.say(f"The players go on seeing {listed(unmissed)} for {spoken(NOTICED_AFTER)}", "detail")


def _let_them_notice(play: Play) -> None:
    kept, roster = play[Unnoticed], play[Roster].by_id

    def is_noticed(sight: LastSight) -> bool:
        if _plays_dead(play.state, sight) or any(
            _lurks(game.state, sight.id) for game in (play.before, play)
        ):
            tracks = (game[Tracks].of(sight.id) for game in (play.before, play))
            return play[Fight].holds(sight.id) or len(set(tracks)) > 1
        gone = not sight.who or sight.id not in roster or roster[sight.id].away != sight.who.away
        slipped = _slipped_away(play[Fight], sight)
        if (gone or slipped) and play.now - sight.at >= NOTICED_AFTER:
            return True
        # An open round can hold a secret flight, and that is no open change.
        return not (slipped and play.before[Fight].holds(sight.id)) and _changed(play, sight.id)

    def has_moved_on(name: str, at: int) -> bool:
        kind = play.book.slices[name]
        return play.now - at >= NOTICED_AFTER or play.before[kind] != play[kind]

    who = () if play.secret else tuple(each.id for each in kept.characters if is_noticed(each))
    # No slice may be kept that could refer to someone whom the players no longer have.
    ghosts = {each.id for each in kept.characters}
    left = ((play.before[Roster].by_id.keys() - ghosts) | set(who)) - {0, *roster}
    slices = tuple(name for name, at in kept.slices if left or (not play.secret and has_moved_on(name, at)))
    if who or slices:
        play.emit(Noticed(who, slices))


def _keep_known_texts(play: Play) -> None:
    """Hiding Lord Vex in the wings must not take the thread “find Lord Vex” off the players' page."""
    names = Names(play)
    if new := set(names.hidden) - set(Names(play.before).hidden):
        if any(who.was_seen for each in new if (who := play[Roster].by_id.get(each.who))):
            return
        viewer = Viewer(play.before, "players")
        viewer.state()
        texts = (text for text, prose in viewer.read.items() if names.hidden_in(text, prose=prose))
        if at_risk := tuple(text for text in texts if text not in play[StillKnown].texts):
            play.emit(StayedKnown(at_risk))


def _keep_waiting_unseen(play: Play) -> None:
    """The party may come to a place where someone was put in secret."""
    back = (each.who for each in play.events if isinstance(each, CharacterChanged) and each.away is False)
    waiting = [who for each in back if (who := play.before[Roster].by_id.get(each)) and not who.hidden]
    named = [who.id for who in named_by_args(play.command.args)] if waiting else []
    unseen = tuple(who.id for who in waiting if LEFT_AT.is_secret(who) and who.id not in named)
    if unseen:
        play.rewrite([WentUnnoticed(unseen), *play.events])
        _say_who_is_seen_as_before(play, unseen)


@rules.hook(SEALED)
def _keep_up_appearances(play: Play) -> None:
    if play.secret:
        _keep_known_texts(play)
        _keep_as_last_seen(play)
    else:
        _keep_waiting_unseen(play)
    if play.state.holds(Unnoticed):
        _let_them_notice(play)


@rules.hook(BEFORE_LEAVING)
def _keep_in_the_fight(play: Play, who: int) -> None:
    """The fight goes on without them, so to keep the last sight of the fight as a whole is not enough."""
    if play.secret and not play.unattended and not play[Roster].by_id[who].hidden:
        play.emit(WentUnnoticed((who,)))


@rules.on(FighterLeft)
def _see_them_leave(play: Play, event: FighterLeft) -> None:
    """What else the players have not noticed of them stays so."""
    if not (play.secret or play.unattended) and find_record(play[Unnoticed].characters, event.who):
        play.emit(WentUnnoticed((event.who,)))


@rules.hook(NOTICES)
def _notice(play: Play, who: Character) -> bool:
    if unnoticed := find_record(play[Unnoticed].characters, who.id):
        play.emit(Noticed((who.id,)))
    return bool(unnoticed)


@rules.hook(TAGS)
def _tags(game: Game, who: Character, audience: Audience) -> Iterator[Span]:
    if find_record(game[Unnoticed].characters, who.id):
        yield Span("seen as before", "muted")
