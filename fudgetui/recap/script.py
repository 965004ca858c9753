"""The play as lines with all their dice, which `fudgetui run` plays again to the same state."""

from collections.abc import Iterator
from dataclasses import replace

from fudge_rules.core.characters import CharacterAdded, Roster
from fudge_rules.core.fudge_dice import REAL_ROLLS
from fudge_rules.core.hidden_names import typed_prose
from fudge_rules.core.sheets.copies import NOBODY, Original, overlaid, secret_changes
from fudge_rules.core.sheets.sheet_items import TRAITS
from fudge_rules.engine.codec import Codec
from fudge_rules.engine.dice import RealDice
from fudge_rules.engine.kinds import Scope
from fudge_rules.engine.text import fold
from fudge_rules.engine.words import quoted, typable
from fudge_rules.engine.writing import write
from fudgetui import __version__
from fudgetui.recap.selection import Selection
from fudgetui.recorded import Recorded


def write_script(selection: Selection) -> Iterator[str]:
    """It always starts at the beginning, because a later session makes no sense in an empty campaign."""
    extent = f", to the end of session {selection.session}" if selection.session else ""
    yield f"# {selection.campaign}{extent}, from fudgetui {__version__}.\n"
    yield "# To rebuild it: fudgetui run NEW-CAMPAIGN THIS-FILE\n"
    session, codec = 0, Codec(selection.present.book)
    for moment in selection.moments(from_the_start=True):
        if moment.step.session != session:
            yield "\n"
        session = moment.step.session
        old = Recorded(moment.step, moment.events, moment.before, codec)
        yield from (f"{line}\n" for line in _copy_with_secrets(old) or _keeping_secrets(old))


def _copy_with_secrets(old: Recorded) -> list[str]:
    """The script may be run without the library, and one line cannot give a sheet that is partly secret."""
    command = old.today and old.today.play.command
    like = command.args.get("like") if command else None
    if not (command and isinstance(like, Original) and like.known is not None):
        return []
    if fold(like.name) in old.before[Roster].by_name:
        return []
    items = command.args.get("items", ())
    known = overlaid(like.known, items)
    unknown, gone = secret_changes(known, overlaid(like.items, items))
    args = {name: value for name, value in command.args.items() if name not in ("like", "items")}
    args |= {"items": known} if known else {"like": NOBODY}
    lines = [write(old.before, replace(command, args=args), cautious=True) + _dice(old)]
    added = (typable(event.name) for event in old.events if isinstance(event, CharacterAdded))
    changes = [
        (verb, TRAITS.write(part, Scope(old.after)))
        for verb, part in (("unset", gone), ("set", unknown))
        if part
    ]
    return [*lines, *(f"secret {verb} {name}: {part}" for name in added for verb, part in changes)]


def _keeping_secrets(old: Recorded) -> list[str]:
    """Words stay secret after `amend` changes the name that held them back, but a script has no `amend`."""
    kept = [line.text for line in old.step.wording if line.secret]
    if not (kept and old.step.command and old.today) or old.today.play.command.common.get("secret"):
        return [line_with_dice(old)]
    play = old.today.play
    told = [line.text for line in play.wording if line.read_by("players") and line.text in kept]
    if not told:
        return [line_with_dice(old)]
    described = [text for text in typed_prose(play.command) if text in told]
    if old.step.secret or not described:
        return [f"secret {line_with_dice(old)}" if old.step.secret else line_with_dice(old)]
    args = {name: value for name, value in play.command.args.items() if value not in described}
    bare = write(old.before, replace(play.command, args=args), cautious=True)
    return [bare, *(f"secret note {quoted(text)}" for text in described)]


def _dice(old: Recorded) -> str:
    dice = tuple(RealDice.of(throw) for event in old.events for throw in event.throws())
    return f" dice={REAL_ROLLS.write(dice, Scope(old.before))}" if dice else ""


def line_with_dice(old: Recorded) -> str:
    return old.line + _dice(old)
