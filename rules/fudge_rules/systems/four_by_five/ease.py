"""The ease level of a design, and its cost in mana."""

from fudge_rules.core.levels import FAIR, TERRIBLE, level_name
from fudge_rules.engine.fields import carried_over, declare_verb
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import AMOUNT, one_of
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import listed
from fudge_rules.systems.four_by_five.designs import (
    Design,
    Given,
    GivenFactors,
    factors_in_words,
    redesigned,
)
from fudge_rules.systems.four_by_five.factors import HIGHEST, power_meaning

rules = Rules("four-by-five")

PIERCE_MANA = 2

EASE_RULE = rules.house_rule(
    "ease",
    one_of("greatest|add", "greatest", "add"),
    "greatest",
    "Whether ease takes the greater of Power and Duration, or adds them",
)
BASE_MANA = rules.house_rule("mana-base", AMOUNT, 1, "The mana that a Fair spell costs")
MANA_PER_LEVEL = rules.house_rule("mana-per-level", AMOUNT, 1, "The mana for each level of ease above Fair")


@record
class Ease:
    level: int
    # The factors that set it.
    set_by: tuple[str, ...]
    # Range or Area, where equalling the greater of Power and Duration costs a point more.
    equalled_by: tuple[str, ...]
    mana: int

    @property
    def surcharge(self) -> int:
        return 1 if self.equalled_by else 0


def _power_and_duration(design: Design) -> dict[str, int]:
    power = max(design.power, FAIR)
    if design.duration is None:
        return {"Power": power}
    if design.sustained:
        return {"Power and Duration": power + design.duration - TERRIBLE}
    return {"Power": power, "Duration": -design.duration if design.reversed else design.duration}


def ease_of(game: Game, design: Design) -> Ease:
    inner = _power_and_duration(design)
    greater = max(inner.values())
    if game.rule(EASE_RULE) == "add" and inner.get("Duration", FAIR) > FAIR:
        inner = {"Power and Duration": sum(inner.values())}
    outer = {extent.title(): level for extent, level in design.extents().items() if extent != "duration"}
    level = max((inner | outer).values())
    equalled_by = tuple(name for name, each in outer.items() if each == greater == max(outer.values()))
    mana = game.rule(BASE_MANA) + level * game.rule(MANA_PER_LEVEL)
    if equalled_by:
        mana += 1
    if design.pierce:
        mana += PIERCE_MANA
    set_by = tuple(name for name, each in (inner | outer).items() if each == level)
    return Ease(level, set_by=set_by, equalled_by=equalled_by, mana=mana)


def checked_ease(game: Game, design: Design) -> Ease:
    ease = ease_of(game, design)
    if ease.level > HIGHEST:
        raise Malformed(
            f"That comes to {level_name(game, ease.level)}, and no spell goes past "
            f"{level_name(game, HIGHEST)}. Lower its Power or Duration."
        )
    return ease


def cost_in_words(design: Design, ease: Ease) -> str:
    extras = []
    if ease.equalled_by:
        extras.append(f"+1 for equal {listed(ease.equalled_by)}")
    if design.pierce:
        extras.append(f"+{PIERCE_MANA} to pierce")
    return f"{ease.mana} mana ({', '.join(extras)})" if extras else f"{ease.mana} mana"


def report_ease(play: Play, ease: Ease) -> None:
    play.report(ease=ease.level, mana=ease.mana, surcharge=ease.surcharge)


@declare_verb(rules, "ease", GivenFactors, examples=["ease power=Great range=100m duration=2h"], plain=True)
def show_ease(play: Play, line: GivenFactors) -> None:
    """Work out a Four by Five spell's ease and mana, without casting it. `help factors` has the tables."""
    design = redesigned(play, Design(), carried_over(Given, line))
    ease = checked_ease(play, design)
    play.say(
        f"Ease {level_name(play, ease.level)}, set by {listed(ease.set_by)}: {cost_in_words(design, ease)}"
    )
    play.say(", ".join(factors_in_words(play, design)), "detail")
    play.say(f"At that Power: {power_meaning(design.power)}", "detail")
    report_ease(play, ease)
    play.report(power=design.power, **design.extents())
