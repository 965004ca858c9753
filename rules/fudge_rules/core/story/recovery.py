"""`rest WHO until healed`."""

from fudge_rules.core.characters import remaining
from fudge_rules.core.combat.healing import rest_to_heal
from fudge_rules.core.combat.wounds import Severity
from fudge_rules.core.conditions import living
from fudge_rules.core.durations import Duration
from fudge_rules.core.naming import WHO, Who
from fudge_rules.core.sheets.roster import names_with_verb
from fudge_rules.core.time.rest import rest
from fudge_rules.engine.grammar import Arg
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import NotAllowed

rules = Rules("time")


@rules.verb("rest", Arg("who", WHO), "until", "healed", examples=["rest party until healed"])
def rest_until_healed(play: Play, who: Who) -> None:
    """Rest for as long as the worst of their wounds takes. It stops as any rest does."""
    resting = living(play, who)

    def needed() -> int:
        return max((rest_to_heal(play, each) for each in remaining(play, resting)), default=0)

    if not needed():
        raise NotAllowed(f"{names_with_verb(resting, 'has', 'have')} no wounds. Give a duration instead.")
    # It takes longer than was reckoned if a spell of rapid healing runs out.
    for _ in Severity:
        if needed() and not (play.needs_gm or play.facts.get("stopped")):
            rest(play, who, Duration(needed()))
