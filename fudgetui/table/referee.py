"""Deciding stored commands again for a repair, as `amend` does."""

from dataclasses import replace

from fudge_rules.core.characters import Roster
from fudge_rules.engine.codec import Codec
from fudge_rules.engine.commands import restore_command
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.rulebook import Rulebook
from fudge_rules.engine.state import Event, State
from fudge_rules.engine.text import fold
from fudgetui.recap.script import line_with_dice
from fudgetui.recorded import Recorded, Retrial
from fudgetui.store.journal.entry import Step
from fudgetui.store.repair.survey import Redecided
from fudgetui.table.ledger import marks_of, stored_step
from fudgetui.table.rulebook import RULEBOOK


class TableReferee:
    def __init__(self, book: Rulebook = RULEBOOK) -> None:
        self.book = book
        self._codec = Codec(book)

    def decide_again(self, state: State, step: Step, events: list[Event]) -> Redecided:
        old = Recorded(step, events, Game(self.book, state), self._codec)
        # A roll that was not made at the time falls alike in the check and in the repair.
        play = Retrial(old).decide(old.before, _command_of(old))
        new = stored_step(self._codec, play, step.origin)
        # In entries from two copies of a campaign, one id can stand for two characters.
        if new.line != step.line and set(new.who) != set(step.who):
            raise NotAllowed(f"It would now be “{new.line}”.")
        if (new.at, new.session) == (step.at, step.session) and _as_before(step, new):
            # The old wording has what the players were told, even if the entry that hid someone is lost.
            new = replace(step, events=new.events)
        else:
            new = replace(new, secret=new.secret or step.secret, changed=step.changed)
        return Redecided(new, marks_of(play), play.state)

    def with_dice(self, state: State, step: Step, events: list[Event]) -> str:
        return line_with_dice(Recorded(step, events, Game(self.book, state), self._codec))


def _command_of(old: Recorded) -> Command:
    if old.step.command:
        return restore_command(old.before, old.step.command, _ids_here(old))
    command = old.today.play.command if old.today else next(old.commands(), None)
    if command is None:
        raise NotAllowed("Its line names someone or something that is not there.")
    return command


def _ids_here(old: Recorded) -> dict[int, int]:
    """A step from another copy of the campaign may know the same characters by other ids."""
    ids, here = sorted({who for line in old.step.wording for who in line.about}), old.before[Roster].by_name
    named = zip(ids, map(fold, old.step.who), strict=True) if len(ids) == len(old.step.who) else ()
    return {who: here[name].id for who, name in named if name in here}


def _as_before(old: Step, new: Step) -> bool:
    """Whether it came out as before. An older format may have put the same events in other words."""
    same_words = [line.text for line in new.wording] == [line.text for line in old.wording]
    return same_words or (bool(old.wording) and old.format < new.format and new.events == old.events)
