"""How a power is declared: its rule, its help, and the parts of a `psi` line that it can use."""

import inspect
from collections.abc import Callable
from typing import Any, Literal

from fudge_rules.core.effects import Outcome
from fudge_rules.core.traits import TERMS, Role, Term
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.records import record
from fudge_rules.engine.rulebook import Hook
from fudge_rules.systems.psi.uses import Use

LinePart = Literal["vs LEVEL", "vs WHO", "with=", "trait=", "damage", "touch"]
Work = Callable[[Use], None]


@record
class Power:
    name: str
    work: Work
    takes: tuple[LinePart, ...]
    # False for one that needs only PSI on the sheet.
    is_skill: bool = True
    does: tuple[Outcome, ...] = ()
    # What its targets roll against it, unless trait= names another.
    resisted_by: str | Role = Role.WILL
    # It is offered as an action, since it needs no more than a target.
    in_a_fight: bool = True

    @property
    def help(self) -> str:
        return " ".join((inspect.getdoc(self.work) or "").split()).removesuffix(".")

    @property
    def needs_targets(self) -> bool:
        return "vs WHO" in self.takes and "vs LEVEL" not in self.takes


POWERS: Hook[Power] = Hook()


def declare_power(rules: Rules, name: str, *takes: LinePart, **more: Any) -> Callable[[Work], Work]:
    """The function's docstring is the power's help. `more` gives other fields of `Power`."""

    def declare(work: Work) -> Work:
        power = rules.add(POWERS, Power(name, work, takes, **more))
        rules.add(TERMS, Term("skill" if power.is_skill else "power", name, power.help))
        return work

    return declare
