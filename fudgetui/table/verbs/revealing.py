"""`reveal ENTRY`: telling the players what was secret."""

from fudge_rules.core.characters import Roster
from fudge_rules.core.combat.actions import command_for
from fudge_rules.core.hidden_names import Names
from fudge_rules.core.prep.character_notes import NotedOn, note_on
from fudge_rules.core.time.notes import Noted, note
from fudge_rules.engine.grammar import Arg
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.refusals import NotAllowed
from fudgetui.store.old_formats.stored_lines import verb_of
from fudgetui.table.amending.standing import stretch_from
from fudgetui.table.call import Call
from fudgetui.table.playing import play_command
from fudgetui.table.reply import Reply
from fudgetui.table.verbs.arguments import ENTRY

rules = Rules("notes")


@rules.verb("reveal", Arg("number", ENTRY), examples=["reveal 12"], plain=True)
def reveal_note(call: Call, number: int) -> Reply:
    """Tell the players a secret entry, by its number in the log.

    A note is written again, openly. Any other entry becomes open where it stands, with all that it did.
    """
    call.require_entry(number)
    history, roster = call.history, call.game[Roster]
    steps = [step for step in history.steps(len(history.journal)) if step.origin == number and step.secret]
    if not steps:
        raise NotAllowed(f"#{number} is not secret. Give a number that the log shows beside “secret ·”.")
    notes = [event for step in steps for event in history.events(step) if isinstance(event, Noted | NotedOn)]
    is_a_note = all(verb_of(step) == "note" for step in steps)
    if not (is_a_note and len(notes) == 1) or (isinstance(notes[0], NotedOn) and not notes[0].kept):
        return _play_openly(call, number)
    text = notes[0].text if isinstance(notes[0], Noted) else notes[0].note.text
    who = roster.by_id.get(notes[0].note.who) if isinstance(notes[0], NotedOn) else None
    if Names(call.game).hidden_in(f"{who or ''} | {text}"):
        raise NotAllowed(f"#{number} names someone who is hidden. Reveal them first.")
    openly = (
        command_for(call.game, note_on, who=who, text=text)
        if who
        else command_for(call.game, note, text=text)
    )
    return play_command(call, openly.with_common(secret=False))


def _play_openly(call: Call, number: int) -> Reply:
    from fudgetui.table.amending.retake import Retake

    retake = Retake(call, stretch_from(call.history, number), revealing=True)
    first = retake.run(retake.old_command().without_common("secret"))
    if first.secret:
        raise NotAllowed(f"#{number} is about something that was itself secret then. Tell it in a note.")
    return retake.commit(f"Revealed #{number}", first)
