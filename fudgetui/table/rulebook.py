"""The installed systems, found by their entry points, and the rulebook that they make with the core."""

from collections.abc import Sequence
from dataclasses import replace
from importlib.metadata import EntryPoint, entry_points

from fudge_rules.core.manifest import CORE
from fudge_rules.engine.grammar import VERBS
from fudge_rules.engine.manifest import HOUSE_RULES
from fudge_rules.engine.play import COMMON_OPTIONS
from fudge_rules.engine.rulebook import Name, Rulebook, System
from fudge_rules.engine.text import shortened

GROUP = "fudgetui.systems"
# Entry points have no order, and this one decides the order of modifiers, rows and help.
SHIPPED = ("shamans", "skill-magic", "four-by-five", "shape-shifting", "psi")


class Unusable(Exception):
    """Its text ends the sentence “The system is left out, because …”."""


def installed_rulebook() -> Rulebook:
    """Our own systems come first. Another that cannot be used is left out, and the rulebook says why."""
    left_out = []
    try:
        points = sorted(entry_points(group=GROUP), key=lambda point: (point.name, point.value))
    except Exception as error:
        points = []
        left_out.append(
            f"Only fudgetui’s own systems are in use, because an installed Python package has a list of "
            f"entry points that cannot be read ({_described(error)}). Reinstall that package."
        )
    ours = {
        each.name: each for each in points if each.name in SHIPPED and each.value.startswith("fudge_rules.")
    }
    systems = [CORE, *((ours.get(name) or _unregistered(name)).load() for name in SHIPPED)]
    for point in points:
        if point not in ours.values():
            package = point.dist.name if point.dist and point.dist.name else point.name
            try:
                systems.append(replace(_usable(point, systems), package=package))
            except Unusable as why:
                left_out.append(
                    f"The system “{point.name}” is left out, because {why}. "
                    f"Upgrade or uninstall the package {package}."
                )
    return Rulebook(systems, left_out)


def _unregistered(name: str) -> EntryPoint:
    """An editable install has only the entry points of the day that it was made."""
    folder = name.replace("-", "_")
    return EntryPoint(name, f"fudge_rules.systems.{folder}.manifest:{folder.upper()}", GROUP)


def _usable(point: EntryPoint, others: Sequence[System]) -> System:
    try:
        system = point.load()
        if not isinstance(system, System):
            raise Unusable(f"{point.value} is not a System")
        taken = _taken_by(others)
        for name in _names(system):
            if name in taken:
                raise Unusable(f"the name “{name[1]}” is taken by {taken[name]}")
            taken[name] = "another part of itself"
    except Unusable:
        raise
    except (Exception, SystemExit) as error:
        raise Unusable(f"it failed to load ({_described(error)})") from error
    return system


def _names(system: System) -> list[Name]:
    """A system's own name is that of the house rule that switches it off."""
    return [(HOUSE_RULES, system.name), *system.names()]


def _taken_by(systems: Sequence[System]) -> dict[Name, str]:
    from fudgetui.table.verbs.manifest import TABLE_VERBS

    words = [word for verb in TABLE_VERBS for word in (verb.name, *verb.aliases)]
    # A flag such as “secret” may start a line, as a verb does.
    words += (
        option.word for system in systems for option in system.added(COMMON_OPTIONS) if not option.value
    )
    taken: dict[Name, str] = {(VERBS, word): "fudgetui itself" for word in words}
    return taken | {name: system.title for system in systems for name in _names(system)}


def _described(error: BaseException) -> str:
    return f"{type(error).__name__}: {shortened(str(error), 120)}"


RULEBOOK = installed_rulebook()
