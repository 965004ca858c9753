"""Playing a stretch of steps again with one of them corrected, as one entry."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from fudge_rules.core.characters import CharacterAdded, Roster
from fudge_rules.core.held_in_secret import HeldInSecret
from fudge_rules.core.sheets.secrecy import held_back
from fudge_rules.engine.commands import StoredCommand, restore_command, store_command
from fudge_rules.engine.dice import DiceSource
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed, Refusal
from fudge_rules.engine.schemas import from_plain, to_plain
from fudge_rules.engine.state import evolve
from fudge_rules.engine.text import mentions, shortened
from fudge_rules.engine.wording import Line
from fudgetui.language.reading import paraphrase
from fudgetui.recorded import Recorded, Retrial
from fudgetui.store.journal.entry import Mark, Step
from fudgetui.store.old_formats.stored_lines import read_by_old_rules, verb_of
from fudgetui.table.amending.carrying import carried, same_story, without_catching_up
from fudgetui.table.amending.inner_secrets import names_a_later_secret
from fudgetui.table.amending.renaming import Renaming
from fudgetui.table.amending.standing import Stretch
from fudgetui.table.call import Call
from fudgetui.table.ledger import commit, marks_of, results_of, step_of, without_dice
from fudgetui.table.playing import EntryInMaking
from fudgetui.table.reply import Reply

# So that a long round counts for more than a note in the progress that is shown.
_EVENTS_PER_UNIT_OF_WORK = 10


class _OlderRules(Exception):
    """The amendment changes a result that today's rules would not have given."""


class Retake:
    def __init__(self, call: Call, stretch: Stretch, *, revealing: bool = False) -> None:
        """Only `revealing` can make a secret step open."""
        self._call = call
        self._revealing = revealing
        self._history = history = call.history
        self._stretch = stretch
        earlier = stretch.steps[: stretch.place]
        events = (event for step in earlier for event in history.events(step))
        # The amended game, as far as it has been played.
        self.game = Game(history.book, evolve(history.game_at(stretch.base).state, events))
        self.target = self._recorded(stretch.target, self.game)
        self._steps = [replace(step, changed=False) for step in earlier]
        self._marks: list[Mark] = []
        self._remarks: list[str] = []

    def old_command(self) -> Command:
        if self.target.today is None:
            raise NotAllowed(
                f"Today’s rules cannot play {_named(self.target.step)}. Put it right with “set”."
            )
        return without_dice(self.target.today.play.command)

    def trial(self, corrected: Command) -> Play:
        """The corrected command alone, as `run` would play it. Nothing is kept."""
        play = self._retrial(self.target, None).decide(self.game, corrected)
        if self._tells_too_much(play):
            return self._retrial(self.target, None).decide(self.game, corrected.with_common(secret=True))
        return play

    def run(self, corrected: Command, *, any_roller: bool = False) -> Play:
        """Play the corrected command and all that follows it. Gives the command's play."""
        old, later = self.target, self._stretch.steps[self._stretch.place + 1 :]
        work = [1 + len(step.events) // _EVENTS_PER_UNIT_OF_WORK for step in (old.step, *later)]
        self._call.progress(0, sum(work))
        first, brought_more = self._correct(corrected, any_roller)
        for done, step in enumerate(later, 1):
            self._call.progress(sum(work[:done]), sum(work))
            old = self._recorded(step, old.after)
            # What the library gave with the old command is replaced by what it gives with the new.
            if not (brought_more and step.origin == self.target.step.origin):
                self._follow_or_refuse(old)
        return first

    def add(self, play: Play, origin: int | None = None) -> None:
        """A step that the old play did not have."""
        self._keep(step_of(self._history, play, origin), changed=True)
        self._marks += marks_of(play)

    def commit(self, headline: str, first: Play) -> Reply:
        call, now = self._call, self.game.now
        said = [Line(f"{headline} · {paraphrase(first).seen_by}", now, "warn", players="")]
        said += (Line(remark, now, "detail", players="") for remark in self._remarks)
        base, steps = self._stretch.base, self._steps
        entry = commit(
            call.history,
            "amend",
            call.typed,
            self.game,
            base=base,
            wording=said,
            steps=steps,
            marks=self._marks,
        )
        changed = (line for step in steps if step.changed for line in step.wording)
        return Reply(lines=(*said, *changed), entry=entry, facts=first.facts)

    def _tells_too_much(self, corrected: Play) -> bool:
        old = self.target.step
        return _opens(old, corrected) or names_a_later_secret(self._call.game, old, corrected)

    def _recorded(self, step: Step, before: Game) -> Recorded:
        return Recorded(step, self._history.events(step), before, self._history.codec)

    def _retrial(self, old: Recorded, dice: DiceSource | None, *, any_roller: bool = False) -> Retrial:
        """With no dice it is only a trial, to compare with the step in the game as it was."""
        return Retrial(
            old, dice, any_roller=any_roller, last_id=self._call.game[Roster].last_id if dice else 0
        )

    def _keep(self, step: Step, *, changed: bool = False) -> None:
        self._steps.append(replace(step, changed=changed))
        self.game = Game(self.game.book, evolve(self.game.state, self._history.events(step)))

    def _correct(self, command: Command, any_roller: bool) -> tuple[Play, bool]:
        """The command's play, and whether the library added steps after it."""
        old, origin, game = self.target, self.target.step.origin, self.game

        def attempt(command: Command, dice: DiceSource | None) -> tuple[Play, Retrial, list[Play]]:
            retrial = self._retrial(old, dice, any_roller=any_roller)
            # Only the correction may draw on the library. Stored commands stand without it.
            entry = EntryInMaking(game, self._call.library.contents, retrial.decide)
            return entry.add(command), retrial, entry.plays

        play, _, plays = attempt(command, None)
        step = self._carried(old, play, corrected=True) if len(plays) == 1 and not self._revealing else None
        if step is None:
            if self._tells_too_much(play) and not self._revealing:
                command = command.with_common(secret=True)
            play, retrial, plays = attempt(command, self._call.dice)
            self._tell_of_new_rolls(old, retrial)
        place = plays.index(play)
        for definition in plays[:place]:
            self.add(definition, origin)
        self._replace(old, step or self._decided_anew(old, play), play, changed=True)
        for each in plays[place + 1 :]:
            self.add(each, origin)
        return play, play is not plays[-1]

    def _follow_or_refuse(self, old: Recorded) -> None:
        start = f"Nothing was changed, because {_named(old.step)},"
        if (name := self._copied_secret(old)) and not self._call.command.common.get("force"):
            raise NotAllowed(
                f"{start} copied {name} onto a sheet that the players see. "
                "Amend that entry to leave it out, or put “force” first.",
                fix=f"force {self._call.typed}",
            )
        try:
            self._follow(old)
        except Refusal as refusal:
            fix = "Amend or undo that entry first."
            raise NotAllowed(f"{start} would then be refused: {refusal.reason} {fix}") from refusal
        except _OlderRules:
            can = "Put “force” first to decide it by today’s rules, or put" if old.today else "Put"
            raise NotAllowed(
                f"{start} was played under older rules, and this bears on it. {can} things right with “set”.",
                fix=f"force {self._call.typed}" if old.today else None,
            ) from None

    def _copied_secret(self, old: Recorded) -> str | None:
        """A copy is stored with its whole sheet, so it would go on showing what has been made secret."""
        if verb_of(old.step) != "pc":
            return None
        made_secret = HeldInSecret(self.game).everything - HeldInSecret(old.before).everything
        sheet = " ".join(line.text for line in old.step.wording if not line.secret)
        typed = self._history.journal[old.step.origin].typed
        return next((n for n in sorted(made_secret) if mentions(sheet, n) and not mentions(typed, n)), None)

    def _follow(self, old: Recorded) -> None:
        """Keep a later step as it was recorded, unless the amendment bears on it."""
        if self.game.state == old.before.state:
            return self._keep(old.step)
        if old.today is None:
            return self._keep(self._renamed_only(old))
        stored = store_command(old.before, without_dice(old.today.play.command))
        command = self._restored(old, stored)
        play = self._retrial(old, None).decide(self.game, command)
        if step := self._carried(old, play):
            return self._replace(old, step, play, changed=_numbers_anew(old.today.play, play))
        if not (old.today.faithful or self._call.command.common.get("force")):
            raise _OlderRules
        retrial = self._retrial(old, self._call.dice)
        play = retrial.decide(
            self.game, command.with_common(secret=True) if _opens(old.step, play) else command
        )
        self._tell_of_new_rolls(old, retrial)
        step = self._decided_anew(old, play)
        then = results_of(self._history.codec, old.today.play)
        same = old.today.faithful and same_story(then, step, _renaming(old, play))
        return self._replace(old, step, play, changed=not same)

    def _restored(self, old: Recorded, stored: StoredCommand) -> Command:
        # The app itself words a Fudge Point's payment, with the name of whoever rolled.
        if self._history.journal[old.step.origin].action != "amend":
            with suppress(Refusal):
                return restore_command(self.game, stored)
        # A command may also name something, such as an effect, that is called after a character.
        args = Renaming((old.before, self.game)).throughout(stored.args)
        return restore_command(self.game, replace(stored, args=args))

    def _carried(self, old: Recorded, play: Play, *, corrected: bool = False) -> Step | None:
        """The recorded step, in the amended game, if this play of it tells the same story."""
        if old.today is None or _opens(then := results_of(self._history.codec, old.today.play), play):
            return None
        renaming, now = _renaming(old, play), step_of(self._history, play, old.step.origin)
        step = carried(old.step, then, now, renaming) if same_story(then, now, renaming) else None
        if corrected or old.step.command or old.today.faithful:
            return step and replace(step, command=now.command, line=now.line)
        return step and replace(step, line=renaming(step.line))

    def _decided_anew(self, old: Recorded, play: Play) -> Step:
        step = step_of(self._history, play, old.step.origin)
        if old.today is None:
            return step
        return without_catching_up(old.step, results_of(self._history.codec, old.today.play), step)

    def _renamed_only(self, old: Recorded) -> Step:
        """For a step that today's rules cannot play. It stands only if nothing that it could read is new."""
        codec, renaming = self._history.codec, Renaming((old.before, self.game))
        was, now = (read_by_old_rules(codec.encode_state(game.state)) for game in (old.before, self.game))
        if was == now:
            return old.step
        if renaming.throughout(was) != now:
            raise _OlderRules
        return from_plain(Step, renaming.throughout(to_plain(Step, old.step)))

    def _replace(self, old: Recorded, step: Step, play: Play, *, changed: bool) -> None:
        renaming = _renaming(old, play)
        opened = self._revealing and old is self.target
        kept = step if opened else _with_secret_lines_kept(old.step, step, renaming)
        self._keep(_with_subjects_kept(old.step, kept), changed=changed)
        if changed:
            self._marks += marks_of(play)
            now = [line.text for line in step.wording]
            was = (line.text for line in old.step.wording if line.tone != "detail")
            # A line in which only a name is new is no change, unless that is all that changed.
            gone = [text for text in was if text not in now]
            gone = [text for text in gone if renaming(text) not in now] or gone
            self._remarks += (f"#{step.origin} was: {text}" for text in gone)

    def _tell_of_new_rolls(self, old: Recorded, retrial: Retrial) -> None:
        for throw in retrial.new_throws:
            what = f"{throw.who}, {throw.purpose}" if throw.who else throw.purpose
            self._remarks.append(f"#{old.step.origin} has a new roll: {what} {throw}")


def _named(step: Step) -> str:
    return f"#{step.origin}, “{shortened(step.line, 60)}”"


def _renaming(old: Recorded, play: Play) -> Renaming:
    return Renaming((old.before, play.before), (old.today.play if old.today else old.after, play))


def _holds_a_secret_note(lines: Sequence[Line]) -> bool:
    return any(line.secret and line.kind == "note" for line in lines)


def _opens(old: Step, new: Play) -> bool:
    """Whether the players would get what they did not, as when the name that held a note back is gone."""
    held_back = _holds_a_secret_note(old.wording) and not _holds_a_secret_note(new.wording)
    return not new.secret and (old.secret or held_back)


def _numbers_anew(old: Play, new: Play) -> bool:
    """Whether it brings in Orc 1 where it brought in Orc 4, since the first three are no longer orcs."""
    was, now = (
        [e.name for e in events if isinstance(e, CharacterAdded)] for events in (old.events, new.events)
    )
    return was != now


def _with_subjects_kept(old: Step, new: Step) -> Step:
    """The same words are about the same characters, so hiding one by a corrected name takes them back."""
    about = {(line.text, line.players): line.about for line in old.wording}
    lines = (
        replace(line, about=(*line.about, *lost))
        if (lost := [who for who in about.get((line.text, line.players), ()) if who not in line.about])
        else line
        for line in new.wording
    )
    return replace(new, wording=tuple(lines))


def _with_secret_lines_kept(old: Step, new: Step, renaming: Renaming) -> Step:
    secret = {text for line in old.wording if line.secret for text in (line.text, renaming(line.text))}
    lines = held_back(new.wording, (line.text in secret and not line.secret for line in new.wording))
    return replace(new, wording=tuple(lines)) if secret else new
