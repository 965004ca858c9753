"""`amend`: correcting an earlier command, as one undo step."""

from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from fudge_rules.core.combat.corrections import as_correction, changes_blows, plays_blows
from fudge_rules.core.hidden_names import Names, typed_texts
from fudge_rules.core.prep.scenes import prepared_scene, scene
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Command, Maybe
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.text import mentions, shortened
from fudgetui.language.parser import Language
from fudgetui.language.reading import Paraphrase, paraphrase
from fudgetui.store.journal.entry import Step
from fudgetui.store.old_formats.stored_lines import verb_of
from fudgetui.table.amending.inner_secrets import retells_the_unseen, with_inner_secrets
from fudgetui.table.amending.standing import MAX_STEPS_BACK, stretch_from, stretches
from fudgetui.table.call import Call
from fudgetui.table.ledger import without_dice
from fudgetui.table.reply import Reply
from fudgetui.table.verbs.arguments import ENTRY, LINE, within

if TYPE_CHECKING:
    from fudgetui.table.amending.retake import Retake

rules = Rules("log")


@rules.verb(
    "amend",
    Maybe(Arg("number", ENTRY)),
    Maybe(Arg("line", LINE)),
    examples=["amend 3 wound Orc Hurt", "amend"],
    plain=True,
)
def amend(call: Call, number: int | None = None, line: str = "") -> Reply:
    """Correct a mistake in the last entry, or an earlier one. Without a line, offers the old one.

    Only the later entries that depend on it change. They keep their dice, and follow a character through a
    change of name. If one of them would now be refused, nothing changes. A secret entry stays secret
    until you `reveal` it.
    """
    from fudgetui.table.amending.retake import Retake

    retake = Retake(call, stretch_from(call.history, number))
    old = retake.target.step
    if not line:
        was = retake.target.line
        offer = f"amend {old.origin} {was}"
        return Reply(lines=(call.line(offer),), offer=offer, facts={"line": was})
    language = Language(call.library.contents.beside(retake.game))
    command = _correction(call, retake, language, number, line)
    # In a round, dice that one fighter does not need are still another's.
    first = retake.run(command, any_roller=not plays_blows(command))
    now = language.write(without_dice(first.command))
    return retake.commit(f"Amended #{old.origin}: “{old.line}” is now “{now}”", first)


def amendment_in_words(call: Call, number: int | None = None, line: str = "") -> Paraphrase | None:
    """What the corrected entry would be, and who would see it."""
    if not line:
        return None
    from fudgetui.table.amending.retake import Retake

    retake = Retake(call, stretch_from(call.history, number))
    language = Language(call.library.contents.beside(retake.game))
    reading = paraphrase(retake.trial(_correction(call, retake, language, number, line)))
    return replace(reading, sentence=f"Amend #{retake.target.step.origin}: {reading.sentence}")


def _correction(call: Call, retake: "Retake", language: Language, number: int | None, line: str) -> Command:
    old, command = retake.target.step, _read(call, language, line)
    if _is_round(old):
        command = as_correction(language.game, retake.old_command(), command)
    elif number is None and changes_blows(command):
        _refuse_for_the_last_round(call, old, line)
    else:
        command = with_inner_secrets(language.game, old, _with_points_kept(language, retake, command))
    secret = (
        call.command.common.get("secret")
        or (retells_the_unseen(old, command) and not _is_round(old))
        or _names_the_hidden(call.game, retake, command)
    )
    return command.with_common(secret=True) if secret else command


def _names_the_hidden(present: Game, retake: "Retake", command: Command) -> bool:
    """Whether it brings in a name that is hidden today. The game of its own time may not have that name."""
    names, then = Names(present), Names(retake.game)
    texts = (text for text in typed_texts(tuple(command.args.values())) if not then.hidden_in(text))
    was = {each.words for each in names.mentions(retake.target.step.line, prose=True)}
    found = (each for text in texts for each in names.mentions(text, prose=True))
    return any(each.hidden and each.words not in was for each in found)


def _read(call: Call, language: Language, line: str) -> Command:
    text = call.expanded(line)
    forms = call.language.opening(text).forms
    if forms and all(form.plain for form in forms):
        raise NotAllowed(
            f"“{forms[0].name}” is not play, so it cannot stand in for an entry. Give another line."
        )
    with within(call.typed, text):
        command = language.parse(text)
    if command.verb.plain:
        raise NotAllowed("That line only looks, so it cannot stand in for an entry. Give another.")
    if command.verb.run is scene and prepared_scene(language.game, **command.args):
        raise NotAllowed("A prepared scene cannot stand in for an entry. Undo, and then play it.")
    return command


def _is_round(step: Step) -> bool:
    return verb_of(step) in ("round", "turn")


def _refuse_for_the_last_round(call: Call, last: Step, line: str) -> None:
    """Otherwise a blow corrected a line too late would replace that line with a whole new round."""
    steps = (stretch.target for stretch in islice(stretches(call.history), MAX_STEPS_BACK // 2))
    if found := next(filter(_is_round, steps), None):
        fix = f"amend {found.origin} {line}"
        raise NotAllowed(
            f"The last entry, “{shortened(last.line, 60)}”, is no round. Give the number: “{fix}”.", fix=fix
        )


def _with_points_kept(language: Language, retake: "Retake", new: Command) -> Command:
    """A Fudge Point stays spent, so it stays on the roll of one whom the corrected line still names."""
    if retake.target.today is None or "nudge" in new.common:
        return new
    was = retake.old_command()
    kept = tuple(
        nudge
        for nudge in was.common.get("nudge", ())
        if was.verb is new.verb
        and all(mentions(language.write(new), name) for name in (nudge.roller.name, nudge.trait) if name)
    )
    return new.with_common(nudge=kept) if kept else new
