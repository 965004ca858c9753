"""`reveal ENTRY`: telling the players a note that was secret."""

from fudge_rules.core.characters import Roster
from fudge_rules.core.hidden_names import Names
from fudge_rules.core.prep.character_notes import NotedOn, note_on
from fudge_rules.core.time.notes import Noted, note
from fudge_rules.engine.grammar import Arg, Command
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.refusals import NotAllowed
from fudgetui.table.call import Call
from fudgetui.table.playing import play_command
from fudgetui.table.reply import Reply
from fudgetui.table.verbs.arguments import ENTRY

rules = Rules("notes")


@rules.verb("reveal", Arg("number", ENTRY), examples=["reveal 12"], plain=True)
def reveal_note(call: Call, number: int) -> Reply:
    """Tell the players a secret note, by its number in the log. It is written again, openly."""
    call.require_entry(number)
    history, roster = call.history, call.game[Roster]
    steps = (step for step in history.steps(len(history.journal)) if step.origin == number and step.secret)
    notes = [event for step in steps for event in history.events(step) if isinstance(event, Noted | NotedOn)]
    if len(notes) != 1 or (isinstance(notes[0], NotedOn) and not notes[0].kept):
        raise NotAllowed(f"#{number} is not a secret note. Give the number that the log shows beside one.")
    text = notes[0].text if isinstance(notes[0], Noted) else notes[0].note.text
    who = roster.by_id.get(notes[0].note.who) if isinstance(notes[0], NotedOn) else None
    if Names(call.game).hidden_in(f"{who or ''} | {text}"):
        raise NotAllowed(f"#{number} names someone who is hidden. Reveal them first.")
    verb = next(verb for verb in call.language.verbs if verb.run is (note_on if who else note))
    return play_command(call, Command(verb, {"text": text} | ({"who": who} if who else {})))
