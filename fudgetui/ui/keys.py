"""Every key of the main screens, by a stable id, and the GM's own keymap laid over them."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Literal

from textual.keys import key_to_character

from fudge_rules.engine.records import record
from fudgetui.ui.editor import EDITS

Place = Literal["always", "table", "line", "panes", "looking", "acting", "log", "replay"]
Places = tuple[Place, ...]
# For help: each heading with its keys and what they do.
Sections = list[tuple[str, list[tuple[str, str]]]]

# What to do for each action's id.
Actions = Mapping[str, Callable[[], object]]

# The places whose keys are in force together. The first to have a key gets it.
TYPING: Places = ("line", "table", "always")
IN_ROWS: Places = ("acting", "looking", "panes", "table", "always")
IN_LOG: Places = ("log", *IN_ROWS)
REPLAYING: Places = ("replay", "looking", "panes", "always")
SEARCHING_REPLAY: Places = ("line", "always")
WATCHING: Places = ("panes", "always")

HEADINGS: dict[Place, str] = {
    "always": "Everywhere",
    "table": "Everywhere",
    "line": "On the command line",
    "panes": "In the panes",
    "looking": "In the panes",
    "acting": "In the panes",
    "log": "In the log",
    "replay": "In replay",
}


@record
class KeyAction:
    """A screen finds what to do for it by its id, in its `actions`."""

    id: str
    place: Place
    keys: str
    help: str


ACTIONS = (
    KeyAction("help", "always", "f1", "Help"),
    KeyAction("quit", "always", "ctrl+q", "Quit; everything is saved already"),
    KeyAction("page-up", "always", "pageup", "Scroll back a page"),
    KeyAction("page-down", "always", "pagedown", "Scroll on a page"),
    KeyAction("first-choice", "table", "f2", "Take the first waiting choice; in a fight, play the turn"),
    KeyAction(
        "second-choice",
        "table",
        "f3",
        "Take the second waiting choice; in a fight, choose an action and its target",
    ),
    KeyAction("build", "table", "f4", "Open the spell builder"),
    KeyAction("replay", "table", "f5", "Replay"),
    KeyAction("library", "table", "f6", "Browse the library"),
    KeyAction("story", "table", "ctrl+t", "Browse people, places and threads"),
    KeyAction("round", "table", "ctrl+r,f7", "Play the rest of the round"),
    KeyAction("accept", "table", "f8", "Play a player’s proposal, or let their phone in"),
    KeyAction("edit", "table", "ctrl+l", "Put a player’s proposal on the line, to change it"),
    KeyAction("decline", "table", "ctrl+n", "Decline a player’s proposal, or turn their phone away"),
    KeyAction("undo", "table", "ctrl+z", "Undo"),
    KeyAction("redo", "table", "ctrl+y", "Redo"),
    KeyAction("palette", "table", "ctrl+p", "Find a command by what it does"),
    KeyAction("find", "table", "ctrl+f", "Search the log"),
    KeyAction("campaigns", "table", "ctrl+o", "Open another campaign"),
    KeyAction("run", "line", "enter", "Run the line; on an empty line, take the next step"),
    KeyAction("complete", "line", "tab", "Take the completion, or put the first offer on the line"),
    KeyAction("earlier", "line", "up", "An earlier line, or up the completions"),
    KeyAction("later", "line", "down", "A later line, or down the completions"),
    KeyAction("leave-line", "line", "escape", "Clear the line; on an empty line, go to the panes"),
    KeyAction("party", "panes", "1", "The party"),
    KeyAction("spirits", "panes", "2", "The spirits"),
    KeyAction("spells", "panes", "3", "The spells"),
    KeyAction("log", "panes", "4", "The log"),
    KeyAction("next-pane", "panes", "tab", "The next pane"),
    KeyAction("previous-pane", "panes", "shift+tab", "The previous pane"),
    KeyAction("up", "panes", "up,k", "Up a row"),
    KeyAction("down", "panes", "down,j", "Down a row"),
    KeyAction("top", "panes", "home,g", "To the start"),
    KeyAction("bottom", "panes", "end,G", "To the end"),
    KeyAction("zoom", "panes", "z", "Fill the screen with the pane"),
    KeyAction("arithmetic", "panes", "A", "Show or fold the arithmetic of the whole log"),
    KeyAction("back", "panes", "escape", "Back out of a zoom, a search, the panes or replay"),
    KeyAction("open", "looking", "enter", "Open the sheet, or the entry’s arithmetic"),
    KeyAction("search", "looking", "/", "Search the log"),
    KeyAction("next-hit", "looking", "n", "The next hit, further back"),
    KeyAction("previous-hit", "looking", "N", "The previous hit"),
    KeyAction("only-hits", "looking", "F", "Show only the hits, or the whole log"),
    KeyAction("hide-undone", "looking", "H", "Hide or show undone entries"),
    KeyAction("type", "acting", ":", "Back to typing, for the selected character"),
    KeyAction("step", "acting", "space", "Take the next step"),
    KeyAction("pane-undo", "acting", "u", "Undo"),
    KeyAction("pane-redo", "acting", "U", "Redo"),
    KeyAction("pane-help", "acting", "?", "Help"),
    KeyAction("amend", "log", "a", "Amend the entry"),
    KeyAction("replay-entry", "log", "r", "Replay from the entry"),
    KeyAction("next-entry", "replay", "right,l", "On one entry"),
    KeyAction("previous-entry", "replay", "left,h", "Back one entry"),
    KeyAction("next-round", "replay", "r", "On to the next round"),
    KeyAction("previous-round", "replay", "R", "Back to the previous round"),
    KeyAction("next-mark", "replay", "m", "On to the next fight, contest, note or session"),
    KeyAction("previous-mark", "replay", "M", "Back to the previous one"),
    KeyAction("next-session", "replay", "s", "On to the next session"),
    KeyAction("previous-session", "replay", "S", "Back to the previous session"),
    KeyAction("next-hour", "replay", "t", "On an hour of game time"),
    KeyAction("previous-hour", "replay", "T", "Back an hour"),
    KeyAction("next-day", "replay", "d", "On a day of game time"),
    KeyAction("previous-day", "replay", "D", "Back a day"),
    KeyAction("play", "replay", "space", "Play or pause"),
    KeyAction("faster", "replay", "+,=", "Play faster"),
    KeyAction("slower", "replay", "-", "Play slower"),
    KeyAction("replay-story", "replay", "ctrl+t", "Browse people, places and threads as they stood"),
    KeyAction("rewind", "replay", "w", "Rewind the campaign to here; undo takes that back"),
    KeyAction("fork", "replay", "f", "Fork a new campaign from here"),
)
_BY_ID = {action.id: action for action in ACTIONS}

_NAMED = "f[1-9]|f1[0-9]|f2[0-4]|enter|tab|escape|space|backspace|delete|insert|home|end|pageup|pagedown"
_KEY = re.compile(rf"(ctrl\+)?(alt\+)?(shift\+)?({_NAMED}|up|down|left|right)|(ctrl|alt)\+[a-z0-9]")
# A terminal sends each of these as another key, such as Backspace, Tab or Enter.
_INDISTINCT = re.compile(r"ctrl\+[him0-9]|(?!shift\+tab|ctrl\+space).*\+(enter|tab|escape|space)")
_LABELS = {
    "escape": "Esc",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
}


# They leave a screen that has no line to type `quit` on, where an editor takes Ctrl+Q for itself.
WAYS_OUT = ("q", "ctrl+c")


def label(key: str) -> str:
    if len(key) == 1:
        return key
    if re.fullmatch(r"ctrl\+.", key):
        return "^" + key[-1].upper()
    return "+".join(_LABELS.get(part, part.capitalize()) for part in key.split("+"))


class Keymap:
    """A printable key goes by its character, and any other by Textual's name for it."""

    def __init__(self, wishes: Mapping[str, str], warn: Callable[[str], None]) -> None:
        """A wish that is bad, or clashes, is warned of and leaves its action as it was."""
        own: dict[str, list[str]] = {}
        for action_id, text in wishes.items():
            keys = [_spelled(key.strip()) for key in text.split(",")]
            if fault := _fault(action_id, keys):
                warn(f"“{action_id}” in [keys] is ignored: {fault}")
            else:
                own[action_id] = keys
        # Wishes are judged together, so that two keys can be swapped. Dropping one may uncover another.
        while True:
            self._keys = {action.id: own.get(action.id) or action.keys.split(",") for action in ACTIONS}
            clashing = next((wish for wish in reversed(own) if self._clash(wish)), None)
            if clashing is None:
                break
            warn(f"“{clashing}” in [keys] is ignored: {self._clash(clashing)}")
            del own[clashing]

    def keys(self, action_id: str) -> list[str]:
        return self._keys[action_id]

    def key(self, action_id: str) -> str:
        """The one that the screen names."""
        return next(iter(self._keys[action_id]), "")

    def action(self, key: str, places: Places) -> str | None:
        found = (a.id for place in places for a in ACTIONS if a.place == place and key in self._keys[a.id])
        return next(found, None)

    def sections(self, places: Iterable[Place]) -> Sections:
        sections: dict[str, list[tuple[str, str]]] = {}
        for action in (action for action in ACTIONS if action.place in places):
            keys = " ".join(map(label, self._keys[action.id]))
            sections.setdefault(HEADINGS[action.place], []).append((keys, action.help))
        return list(sections.items())

    def _clash(self, action_id: str) -> str | None:
        place = _BY_ID[action_id].place
        beside = {each for places in (TYPING, IN_LOG, REPLAYING) if place in places for each in places}
        for other in ACTIONS:
            if other.id != action_id and other.place in beside:
                for key in set(self._keys[action_id]) & set(self._keys[other.id]):
                    return f"{key} is the key for “{other.id}”. Give that another key too"
        return None


def _spelled(key: str) -> str:
    if len(key) == 1:
        return key
    return key.lower() if _KEY.fullmatch(key.lower()) else key_to_character(key) or key


def _fault(action_id: str, keys: list[str]) -> str | None:
    if action_id not in _BY_ID:
        return "no action has that id"
    for key in keys:
        if _INDISTINCT.fullmatch(key):
            return f"terminals cannot tell {key} from another key"
        if re.fullmatch(r"alt\+.", key):
            return f"many terminals send {key} as the letter alone. Choose a Ctrl key or an F key"
        if len(key) != 1 and not _KEY.fullmatch(key):
            return f"“{key}” is not a key. Write it like “f6”, “ctrl+g” or “x”"
        if _BY_ID[action_id].place in TYPING and (len(key) == 1 or key == "space" or key in EDITS):
            return f"{key} is needed for typing"
    return None
