"""`schedule`: a line that is played when its time comes."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from fudge_rules.core.calendar import dated
from fudge_rules.core.characters import CharacterAdded, Roster, openly
from fudge_rules.core.durations import DURATION, SECONDS, Duration, spoken
from fudge_rules.core.held_in_secret import HeldInSecret
from fudge_rules.core.hidden_names import (
    HIDDEN_NAMES,
    HIDDEN_WORDS,
    Names,
    has_capital,
    proper_words,
    words_in,
)
from fudge_rules.core.prep.scenes import prepared_scene, scene
from fudge_rules.core.secret_means import needs_a_secret
from fudge_rules.core.story.subjects import Subjects
from fudge_rules.core.time.clock import take_given_time
from fudge_rules.core.timers import ALARMS, Alarm, Timer, set_timer
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.commands import StoredCommand, new_name_in, restore_command, store_command
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Command
from fudge_rules.engine.kinds import Choice, Json, Kind, Named, Reading, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import MAX_THROWS, Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import NotAllowed, Refusal
from fudge_rules.engine.state import Event, State, find_record, with_record, without_record
from fudge_rules.engine.words import Phrase
from fudge_rules.engine.writing import write

rules = Rules("time")


@record
class Scheduled:
    id: int
    command: StoredCommand
    # As it read when it was given, for when something that it names is gone.
    line: str
    secret: bool = False


@rules.slice("schedule")
@record
class Schedule:
    lines: tuple[Scheduled, ...] = ()
    last_id: int = 0


@rules.event("line-scheduled")
@record
class LineScheduled(Event):
    scheduled: Scheduled

    def evolve(self, state: State) -> State:
        return state.put(Schedule(with_record(state[Schedule].lines, self.scheduled), self.scheduled.id))


@rules.event("line-unscheduled")
@record
class LineUnscheduled(Event):
    scheduled: int

    def evolve(self, state: State) -> State:
        schedule = state[Schedule]
        return state.put(replace(schedule, lines=without_record(schedule.lines, self.scheduled)))


class _LineOfPlay(Kind[Command]):
    label = "LINE"
    noun = "a line of play"
    reach = "rest"
    small_words = frozenset()

    def read(self, phrase: Phrase, scope: Scope) -> Reading[Command]:
        try:
            command: Command = scope.read_line(phrase.typed)
        except Refusal as refusal:
            start = phrase.span[0]
            refusal.span = (start + refusal.span[0], start + refusal.span[1]) if refusal.span else phrase.span
            refusal.fix = refusal.fix and phrase.replaced(refusal.fix)
            raise
        if command.verb.plain:
            raise NotAllowed("That line is not play. To be reminded of it, use “remind”.", span=phrase.span)
        if command.verb.run is scene and prepared_scene(scope.game, **command.args):
            raise NotAllowed("A prepared scene cannot be scheduled. Use “remind”.", span=phrase.span)
        return Reading(command)

    def write(self, value: Command, scope: Scope) -> str:
        return write(scope.game, value, cautious=scope.cautious)

    def store(self, value: Command, scope: Scope) -> Json:
        stored = store_command(scope.game, value)
        return {"form": stored.form, "args": stored.args}

    def restore(self, stored: Json, scope: Scope) -> Command:
        return restore_command(scope.game, StoredCommand(**stored))


def _line(game: Game, scheduled: Scheduled) -> str:
    """With today's names."""
    with suppress(Refusal):
        return write(game, restore_command(game, scheduled.command))
    return scheduled.line


def _scheduled_by(game: Game, timer: Timer) -> Scheduled | None:
    return find_record(game[Schedule].lines, int(timer.topic))


def _play(play: Play, scheduled: Scheduled) -> Refusal | None:
    """The clock stops if the line brings someone in, starts a fight or draws on a table."""
    done, fighting = len(play.events), play[Fight].round
    try:
        command = restore_command(play, scheduled.command)
    except Refusal as refusal:
        return refusal
    tells = HeldInSecret(play).named_in_a_later_line(command) or needs_a_secret(play, command)
    # The timer is secret only to keep it off the players' list of what is coming.
    with openly(play), play.secretly(scheduled.secret or tells):
        if refused := play.attempt(command):
            return refused
    newcomers = any(isinstance(event, CharacterAdded) for event in play.events[done:])
    play.needs_gm |= newcomers or command.verb.name == "draw" or bool(play[Fight].round and not fighting)
    return None


def _ring(play: Play, timer: Timer) -> None:
    scheduled = _scheduled_by(play, timer)
    if scheduled is None:
        return
    # It counts as a roll, so that a line which repeats cannot keep a long advance going for ever.
    play.rolls += 1
    if play.rolls > MAX_THROWS:
        raise NotAllowed(f"That would play over {MAX_THROWS} scheduled lines. Do it in smaller steps.")
    if refusal := _play(play, scheduled):
        play.alert(f"“{_line(play, scheduled)}” was due, but is refused: {refusal.reason}")
    if timer.every:
        missed = (play.now - timer.due) // timer.every
        set_timer(play, replace(timer, due=timer.due + (missed + 1) * timer.every))
    else:
        play.emit(LineUnscheduled(scheduled.id))


def _describe(game: Game, timer: Timer) -> str | None:
    scheduled = _scheduled_by(game, timer)
    return _line(game, scheduled) if scheduled else None


def _secret_lines(game: Game) -> list[Scheduled]:
    return [each for each in game[Schedule].lines if each.secret or each.command.args.get("secret")]


def _new_words(game: Game, text: str) -> set[str]:
    """Those that are in no name at the table. A kind of creature tells nothing."""
    taken = " ".join((*game[Roster].by_name, *(subject.name for subject in game[Subjects].all)))
    return proper_words([text]).difference(words_in(taken))


@rules.hook(HIDDEN_NAMES)
def _names_to_come(game: Game) -> Iterator[str]:
    """A name that a secret line is to give is a secret already."""
    for each in _secret_lines(game):
        if name := new_name_in(game, each.command):
            yield from map(str.capitalize, sorted(_new_words(game, name)))


@rules.hook(HIDDEN_WORDS)
def _words_to_come(game: Game) -> set[str]:
    """The other proper names in a secret line, such as that of a ring which it is to give."""
    if not (lines := _secret_lines(game)):
        return set()
    words = _new_words(game, " ".join(word for each in lines for word in _capitalised_words(each.line)))
    # The name itself counts even if it is only a trade, such as Assassin.
    names = (words_in(new_name_in(game, each.command) or "") for each in lines)
    words |= {name[0] for name in names if len(name) == 1}
    seen = (who.as_known for who in game[Roster].characters if not who.hidden)
    known = (name for who in seen for name in (who.name, *who.sheet.names))
    return words.difference(words_in(" ".join(known)))


@lru_cache(maxsize=256)
def _capitalised_words(line: str) -> list[str]:
    return [word for word in words_in(line) if has_capital(word, line)]


SCHEDULED: Alarm = rules.add(ALARMS, Alarm("scheduled", _ring, _describe))


def _schedule(play: Play, command: Command, seconds: int, *, repeats: bool) -> None:
    stored, line = store_command(play, command), write(play, command)
    take_given_time(play)
    # Settled now, because the name may be revealed before the line is played.
    kept_back = command.verb.name != "reveal" and Names(play).hidden_in(line, prose=False)
    kept_back |= HeldInSecret(play).named_in_a_later_line(command)
    scheduled = Scheduled(play[Schedule].last_id + 1, stored, line, play.secret or kept_back)
    due = play.now + seconds
    play.emit(LineScheduled(scheduled))
    set_timer(play, Timer(SCHEDULED.name, due, topic=str(scheduled.id), secret=True, every=seconds * repeats))
    when = f"every {spoken(seconds)}, from {dated(due, play)}" if repeats else dated(due, play)
    play.say(f"Scheduled for {when}: {line}", players="")
    if kept_back and not (play.secret or command.common.get("secret")):
        play.say("It names something hidden, so it is played in secret, even after “reveal”", "warn")


_LINE = Arg("line", _LineOfPlay())


@rules.verb(
    "schedule", Arg("duration", DURATION), ":", _LINE, examples=["schedule 3 rounds: effect Orc dead"]
)
def schedule(play: Play, duration: Duration, line: Command) -> None:
    """Play a line after this long. The players see it only when it is played, and never if it is `secret`.

    The clock stops if the line is refused, brings someone in, starts a fight or draws on a table.
    """
    _schedule(play, line, duration.seconds, repeats=False)


@rules.verb(
    "schedule", "every", Arg("every", SECONDS), ":", _LINE, examples=["schedule every 1d: take Kara 1 gold"]
)
def schedule_every(play: Play, every: int, line: Command) -> None:
    """Play a line each time that this long has passed, until `unremind`."""
    _schedule(play, line, every, repeats=True)


class _ScheduledLine(Named[str]):
    reach = "rest"


def _pending(scope: Scope) -> Iterator[Choice[str]]:
    for timer in SCHEDULED.pending(scope.game):
        if line := _describe(scope.game, timer):
            yield Choice(line, line, dated(timer.due, scope.game))


@rules.verb(
    "unremind",
    Arg("line", _ScheduledLine("LINE", "the start of a scheduled line", _pending)),
    aliases=["unschedule"],
    examples=["unremind take Kara"],
)
def unschedule(play: Play, line: str) -> None:
    """Cancel a scheduled line, named by its first words."""
    play.say(f"No longer scheduled: {line}", players="")
    for timer in SCHEDULED.pending(play):
        if _describe(play, timer) == line:
            SCHEDULED.cancel(play, 0, timer.topic)
            play.emit(LineUnscheduled(int(timer.topic)))
