"""Banishing, which is also the cure for a disease."""

from fudge_rules.core.characters import Character
from fudge_rules.core.checks import explain, report_roll, require_skill, roll
from fudge_rules.core.conditions import act
from fudge_rules.core.durations import DAY, SECONDS
from fudge_rules.core.rolls.rolls import BONUS, by_gm
from fudge_rules.core.time.clock import take_time
from fudge_rules.core.traits import Role
from fudge_rules.core.waits import declare_wait
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.systems.shamans.bonds import SHAMAN, SPIRIT, bond_of, check_dealing
from fudge_rules.systems.shamans.planes import check_unbound, leave_host, send_back
from fudge_rules.systems.shamans.terms import BANISH_SPIRIT

rules = Rules("shamans")

BANISH_WAIT = rules.house_rule(
    "banish-wait", SECONDS, DAY, "The wait between one shaman’s tries at banishing one spirit"
)
BANISH_AGAIN = declare_wait(
    rules, "banish-wait", lambda shaman, spirit: f"{shaman} may try to banish {spirit} again"
)


@rules.verb("banish", SHAMAN, SPIRIT, BONUS, examples=["banish Bob Wraith"])
def banish(play: Play, shaman: Character, spirit: Character, bonus: int = 0) -> None:
    """Drive a spirit back to its own world, with a win of Banish Spirit against its will. One try a day.

    Use it to exorcise a possessing spirit, and so to cure a disease.
    """
    check_dealing(play, shaman, spirit, "banish")
    act(play, shaman)
    skill = require_skill(play, shaman, BANISH_SPIRIT)
    if not bond_of(play, spirit).physical:
        play.forbid(f"{spirit} is in the spirit world already; if not, say “set {spirit}: plane physical”.")
    check_unbound(play, spirit)
    BANISH_AGAIN.check(play, shaman, spirit)
    attempt = roll(play, shaman, skill, "banishing", extra=by_gm(bonus), facing=[spirit])
    defence = roll(play, spirit, Role.WILL, "banishing")
    banished = attempt.result > defence.result
    take_time(play, 0)
    play.say(
        f"{shaman} {'banishes' if banished else 'fails to banish'} {spirit}", "good" if banished else "bad"
    )
    explain(play, attempt, defence)
    report_roll(play, attempt, banished, defence.result)
    if banished:
        leave_host(play, spirit)
        send_back(play, spirit)
    BANISH_AGAIN.start(play, play.now + play.rule(BANISH_WAIT), shaman, spirit)
