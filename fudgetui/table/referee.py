"""Deciding stored commands again for a repair, as `amend` does."""

from random import Random

from fudge_rules.engine.codec import Codec
from fudge_rules.engine.game import Game
from fudge_rules.engine.play import decide
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.rulebook import Rulebook
from fudge_rules.engine.state import Event, State
from fudgetui.language.parser import Language
from fudgetui.recap.script import line_with_dice
from fudgetui.store.journal.entry import Step
from fudgetui.store.repair.survey import Redecided
from fudgetui.table.ledger import marks_of, stored_step
from fudgetui.table.rulebook import RULEBOOK
from fudgetui.table.sources import OldDice, TableDice


class TableReferee:
    def __init__(self, book: Rulebook = RULEBOOK) -> None:
        self.book = book
        self._codec = Codec(book)

    def decide_again(self, state: State, step: Step, events: list[Event]) -> Redecided:
        game = Game(self.book, state)
        throws = (throw for event in events for throw in event.throws())
        # Seeded, so that a roll which was not made at the time falls alike in the check and the repair.
        dice = OldDice(throws, TableDice(Random(f"{step.origin} {step.at} {step.line}")))
        play = decide(game, Language(game).parse(step.line), dice)
        new = stored_step(self._codec, play, step.origin)
        # Without the character that it named, a line can fit another whose name starts alike.
        if play.command.verb.plain or (new.line != step.line and set(new.who) != set(step.who)):
            raise NotAllowed(f"It would now be read as “{new.line}”.")
        if (new.at, new.session) == (step.at, step.session) and _as_before(step, new):
            # The old wording has what the players were told, even if the entry that hid someone is lost.
            new = step.model_copy(update={"events": new.events})
        else:
            new = new.model_copy(update={"secret": new.secret or step.secret, "changed": step.changed})
        return Redecided(new, marks_of(play), play.state)

    def with_dice(self, state: State, step: Step, events: list[Event]) -> str:
        return line_with_dice(step, events, Game(self.book, state))


def _as_before(old: Step, new: Step) -> bool:
    """Whether it came out as before. An older format may have put the same events in other words."""
    same_words = [line.text for line in new.wording] == [line.text for line in old.wording]
    return same_words or (bool(old.wording) and old.format < new.format and new.events == old.events)
