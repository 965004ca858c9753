"""The kinds of the log lines that format 1 stored without them.

The wording and events matched here are on disk and can never change, so nothing here uses today's rules.
"""

import re
from dataclasses import replace
from typing import Any

from fudge_rules.engine.wording import FIGHT, Line, LineKind
from fudgetui.store.old_formats.step import Step

# A line's tone, its whole text, its kind and its scene. The first that fits is taken.
_WORDINGS: tuple[tuple[str, str, LineKind, str], ...] = (
    ("detail", ".*", "detail", ""),
    ("note", ".*", "note", ""),
    ("heading", r"Session (\d+)(?::.*)?", "session", ""),
    ("heading", r"Round (\d+)", "round", ""),
    ("good", r".* (?:gains?|raises .* for) \d+ (?:EP|Fudge Point).*", "experience", ""),
    ("muted", ".*’s turn", "turn", ""),
    ("heading", "A fight begins", "start", FIGHT),
    ("heading", r"The fight ends after \d+ rounds?", "end", FIGHT),
)
# For each area whose commands play a contest: its scene, the wording that starts it, and that which ends it.
_CONTESTS = {
    "control": ("Contest", " struggles to control ", " masters | possesses | breaks free | with no winner"),
    "shifting": (
        "Change of shape",
        " (begins|cannot resist) the change ",
        " is aborted| (takes|is back in) (?!the ).* form$| (resists|fails to induce) the change ",
    ),
}


def lines_of(step: Step) -> tuple[Line, ...]:
    """The step's wording, with kinds whatever its format."""
    if step.format > 1:
        return step.wording
    rolls = _rolls(step)
    return tuple(_with_roll(_with_kind(line, step), rolls) for line in step.wording)


def _with_kind(line: Line, step: Step) -> Line:
    for tone, wording, kind, scene in _WORDINGS:
        if line.tone == tone and (found := re.fullmatch(wording, line.text)):
            who = _subjects(step, "turn-began")[-1:] if kind == "turn" else ()
            number = int(found[1]) if found.groups() else 0
            return replace(line, kind=kind, number=number, scene=scene, who=who)
    if step.area not in _CONTESTS:
        return line
    scene, start, end = _CONTESTS[step.area]
    kind = "start" if re.search(start, line.text) else "end" if re.search(end, line.text) else "headline"
    return replace(line, kind=kind, scene=scene, who=_subjects(step, "rolled"))


def _subjects(step: Step, name: str) -> tuple[int, ...]:
    return tuple(event["who"] for event in step.events if event["event"] == name)


def _rolls(step: Step) -> dict[int, dict[str, Any]]:
    """Each event that threw dice, by the place of its first throw."""
    rolls, place = {}, 0
    for event in step.events:
        if event["event"] in ("rolled", "dice-rolled"):
            rolls[place] = event
            place += len(event["thrown"]) if "thrown" in event else 1
    return rolls


def _with_roll(line: Line, rolls: dict[int, dict[str, Any]]) -> Line:
    """Takes the line's roll out of `rolls`. Of several that fit, it prefers one of the same time."""
    fitting = [place for place, event in rolls.items() if line.kind == "detail" and _shows(line.text, event)]
    if not fitting:
        return line
    place = min(fitting, key=lambda place: rolls[place]["at"] != line.at)
    del rolls[place]
    return replace(line, kind="arithmetic", number=place)


def _shows(text: str, event: dict[str, Any]) -> bool:
    if "thrown" in event:
        return all(_faces(throw) in text for throw in event["thrown"])
    trait, throw = event["trait"], event["throw"]
    return text.startswith((f"{trait} ", f"{throw['who']}: {trait} ")) and f" {_faces(throw)} = " in text


def _faces(throw: dict[str, Any]) -> str:
    faces, result = throw.get("faces", ()), throw["result"]
    if throw.get("sides"):
        return f"[{' '.join(map(str, faces or [result]))}]"
    return f"[{' '.join('0+−'[face] for face in faces) or f'{result:+}'.replace('-', '−')}]"
