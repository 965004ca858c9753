"""`library` and `keep`: the GM's folders of prepared things."""

import os
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from fudge_rules.core.characters import Character, Roster
from fudge_rules.core.combat.tactic_lines import in_words, names_what_is_gone
from fudge_rules.core.naming import NAME
from fudge_rules.core.sheets.copies import alone_and_rested, with_untold_as_secret
from fudge_rules.engine.grammar import Arg, Maybe
from fudge_rules.engine.kinds import Name
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.refusals import NotAllowed
from fudge_rules.engine.text import clean, plural
from fudgetui.library.campaign import STARTER, folder_named, own_folder
from fudgetui.store import files
from fudgetui.store.errors import writing
from fudgetui.table.call import Call
from fudgetui.table.reply import Reply
from fudgetui.table.verbs.arguments import PATH

rules = Rules("files")

MAX_PROBLEMS_LISTED = 20


def _as_listed(path: Path) -> str:
    """From the home folder where it can be, so that it holds on another computer."""
    if str(path) == STARTER and not path.is_dir():
        return STARTER
    path = Path(os.path.normpath(path.absolute()))
    with suppress(ValueError, RuntimeError):
        return f"~/{path.relative_to(Path.home()).as_posix()}"
    return str(path)


def _report(call: Call, headline: str) -> Reply:
    if not call.in_app:
        call.library.refresh(call.game)
    elif not call.library.refresh_if_quick(call.game):
        return Reply(lines=(call.line(clean(f"{headline} Its files are being read.")),))
    contents = call.library.contents
    problems = list(map(str, contents.problems))
    lines = [call.line(clean(f"{headline} The library has {contents}."))]
    lines += (call.line(clean(problem), "warn") for problem in problems[:MAX_PROBLEMS_LISTED])
    if more := problems[MAX_PROBLEMS_LISTED:]:
        lines.append(call.line(f"“fudgetui library” lists {plural(len(more), 'more problem')}.", "warn"))
    facts = {
        "folders": list(map(str, call.library.folders())),
        **{name: [each.name for each in shelf] for name, shelf in contents.shelves.items()},
        "problems": problems,
    }
    return Reply(lines=tuple(lines), facts=facts)


@rules.verb("library", examples=["library"], plain=True)
def browse(call: Call) -> Reply:
    """Browse the library's creatures, scenes, spells and random tables, and any problems in its files."""
    if call.in_app:
        return Reply(request="library")
    return _report(call, f"It is read from {', '.join(map(str, call.library.folders())) or own_folder()}.")


@rules.verb(
    "library", Arg("path", PATH), examples=["library ~/Notes/Saltmere", "library starter"], plain=True
)
def add_folder(call: Call, path: Path) -> Reply:
    """Add a folder of your own notes to this campaign's library. `starter` adds the app's own."""
    name = _as_listed(path)
    if not os.path.isdir(folder_named(name)):  # noqa: PTH112 (it also answers no for a name that is too long)
        raise NotAllowed(clean(f"There is no folder {name}. Name the folder that your notes are in."))
    call.library.set_added([*(each for each in call.library.added() if each != name), name])
    return _report(call, f"Added {name}.")


@rules.verb("unlibrary", Arg("path", PATH), examples=["unlibrary starter"], plain=True)
def remove_folder(call: Call, path: Path) -> Reply:
    """Stop reading a folder for this campaign. Its files, and whatever was used from them, stay."""
    name, added = _as_listed(path), call.library.added()
    if name not in added:
        raise NotAllowed(
            clean(f"{name} was never added. This campaign has {', '.join(added) or 'no folders'}.")
        )
    call.library.set_added([each for each in added if each != name])
    return _report(call, f"{name} is no longer read.")


@rules.verb(
    "keep",
    Arg("who", NAME),
    Maybe("as", Arg("name", Name())),
    examples=["keep Orc", "keep Orc as Raider"],
    plain=True,
)
def keep(call: Call, who: Character, name: str = "") -> Reply:
    """Save a sheet to your own library, for every campaign, without its wounds or effects.

    Orc 2 is kept as Orc. It is a new file: none is ever written over. What is secret on it stays so.
    """
    # Not loaded at the start, which every millisecond delays.
    from fudgetui.sheets.characters import sheet_with_secrets, vocabulary
    from fudgetui.sheets.toml_writing import write_toml

    name = name or re.sub(r" [0-9]+$", "", who.name)
    path = own_folder() / "creatures" / (re.sub(r"[^\w' -]", "_", name) + " sheet.toml")
    known = next(
        (each.value for each in call.library.contents.creatures.starting(name) if each.value.is_called(name)),
        None,
    )
    if os.path.lexists(path) or known:
        where = known.file if known else path
        raise NotAllowed(clean(f"The library has {name} already, in {where}. Say “keep {who} as NAME”."))
    kept = replace(with_untold_as_secret(call.game, who), name=name)
    tied = [step for step in who.tactics if names_what_is_gone(alone_and_rested(call.game, kept), kept, step)]
    kept = replace(kept, tactics=tuple(step for step in who.tactics if step not in tied))
    alone = alone_and_rested(call.game, kept)
    text = write_toml(sheet_with_secrets(alone, alone[Roster].characters[0]), vocabulary(call.game))
    with writing(f"save {path}"):
        path.parent.mkdir(parents=True, exist_ok=True)
        files.write(path, text.encode())
    call.library.refresh(call.game)
    left_out = (
        call.line(
            f"The step “{in_words(call.game, who, step)}” is left out, as it holds only at this table", "warn"
        )
        for step in tied
    )
    return Reply(lines=(call.line(clean(f"Kept {name} in {path}")), *left_out), facts={"path": str(path)})
