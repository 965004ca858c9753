"""Fights, wounds and healing, as a GM tells them."""

from fudge_rules.core.combat.attack_line import Foe
from fudge_rules.core.gear_words import MISSILES
from fudge_rules.core.naming import Who, groups
from fudge_rules.core.sentences.phrasebook import CORE_BOOK
from fudge_rules.core.sheets.gear import WEAPONS, usable_gear
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.game import Game
from fudge_rules.engine.sentences import Phrasebook
from fudge_rules.engine.text import fold

book = Phrasebook(base=CORE_BOOK)
say = book.say


def _in_the_fight(game: Game, who: Who | None, attackers: Who | None, foes: tuple[Foe, ...] | None) -> bool:
    named = (*(who or ()), *(attackers or ()), *(each for foe in foes or () for each in foe.who))
    return all(game[Fight].holds(each.id) for each in named)


# Starting and leaving


def _both_sides(game: Game, ours: Who | None, theirs: Who) -> Who:
    ours = ours or Who(tuple(who for who in groups(game)["party"] if not who.away), ("party",))
    return Who(tuple(dict.fromkeys((*ours, *theirs))), (*ours.parts, *theirs.parts))


def _are_one_side(game: Game, theirs: Who) -> bool:
    return all(who.kind == "npc" for who in theirs)


@book.objection("fight", offered=True)
def _leaves_out_the_party(game: Game, who: Who | None, theirs: Who | None) -> str:
    return "That leaves out the party." if who and not theirs and _are_one_side(game, who) else ""


say("fight end", "<fight> [is] end|over|done|finished", "end|stop|finish <fight>")
say("fight", "[start|begin] <fight> [:] [{ours:names}] <vs>|with {theirs:names}", who=_both_sides)
say("fight", "[start|begin] <fight> {theirs:names}", only=_are_one_side, who=_both_sides)
say("fight add", "add {who} to <fight>")
say("fight leave", "remove|take {who} from|out_of <fight>", "{who} [<is>] out_of_fight")
say("fight leave", "{who} run|leave", only=_in_the_fight, weak=True)

# Exchanges


def _missile_weapon(game: Game, attackers: Who | None) -> str | None:
    """The one thing that they have to shoot with."""
    gear = (each for who in attackers or () for each in usable_gear(game, who, *WEAPONS))
    names = {each.name for each in gear if each.sort == "gun" or fold(each.name).endswith(MISSILES)}
    return names.pop() if len(names) == 1 else None


def _is_a_blow(game: Game, attackers: Who, foes: tuple[Foe, ...] | None, enemies: Who | None) -> bool:
    return bool(foes or enemies) and _in_the_fight(game, enemies, attackers, foes)


def _themselves(game: Game, attackers: Who) -> Who:
    return attackers


# An arrow may mean `engage` too, so both are offered.
say("attack", "{attackers} <vs>|fight|->|> {foes}", only=_in_the_fight)
say("attack", "{attackers} {trait:fighting}", only=_is_a_blow)
say(
    "attack oneway",
    "shoot|loose",
    "{attackers} fire|loose|shoot [arrow|bolt] at {foes}",
    using=_missile_weapon,
)
say("attack oneway", "{attackers} throw {using:weapon} at {foes}")
say(
    "attack",
    "{attackers} all_out|all-out attack [on] {foes}",
    "{attackers} attack {foes} all_out|all-out",
    all_out=_themselves,
)
say(
    "engage",
    "{attackers} [go] all_out|all-out [attack]",
    "{attackers} attack all_out|all-out",
    only=_in_the_fight,
    all_out=_themselves,
)
say(
    "engage",
    "{attackers} [go] [all_out|all-out|full] defend|defense|defence|defensive|parry",
    only=_in_the_fight,
    weak=True,
    guard=_themselves,
)
say("engage", "{attackers} on|->|>|target|switch_to {foes}", only=_in_the_fight)
say("hold", "{who} wait|do_nothing|does_nothing|stay_back|hang_back|hold_back", only=_in_the_fight)
say("effect name=cover", "{who} <is>|get in_cover", "{who} take cover")
say("wield", "{who} draw|ready|switch|swap|change|unsheathe|pull_out|take_out [weapon] [to] {weapon}")


@book.objection("attack", offered=True)
def _has_no_target(game: Game, foes: tuple[Foe, ...] | None, enemies: Who | None) -> str:
    """In a fight, the panel shows whom each fighter is up against."""
    return "" if foes or enemies or game[Fight].round else "That does not say against whom."


# Wounds

say(
    "wound",
    "{who} <suffer> {points} [<damage>|point|pt]",
    "{who} [get] {points} damage|dmg",
    "{who} lose {points} hp",
    "{who} {points:minus} hp",
    "{who} [<is>] hit for {points} [<damage>]",
    "[deal|do] {points} <damage> to|on {who}",
    "deal|give|wound|hit|damage {who} [for] {points} <damage>",
    "hit {who} for {points}",
    "{who} [get|become|fall|go|<suffer>] {severity} [wound]",
)
say(
    "wound",
    "{dealer:name} hit|wound {who} for {points} [<damage>]",
    "{dealer:name} deal|do {points} <damage> to {who}",
    offered=True,
)
# These say how things are, so saying them again deals no second wound.
say("wound once", "{who} <is>|is_knocked {severity}")
say("wound severity=Hurt", "hurt {who}")
say("wound severity=Scratch", "{who} [<become>] scratched")
say("wound once severity=Incapacitated", "{who} <become> down")
say(
    "wound once severity=Incapacitated",
    "{who} fall|drop",
    only=lambda game, who: all(each.kind == "npc" and game[Fight].holds(each.id) for each in who),
)
say("effect name=dead", "{who} die|died", "{who} [<is>] destroyed|slain|killed")
say("effect name=dead", "{killer:name} kill|slay|finish_off {who}", offered=True)
say("effect name=unconscious", "{who} [<become>] knocked_out|out_cold|pass_out|faint")
say(
    "effect name=unconscious",
    "{winner:name} knock_out|ko {who}",
    "{winner:name} knock {who} out",
    offered=True,
)
say("fatigue levels=+1", "{who} <become> tired|fatigued", "fatigue|tire {who}", "{who} tire")
say("fatigue", "{who} gain|get|take {levels:count} [level_of] fatigue", "{who} {levels:plus} fatigue")
say(
    "fatigue",
    "{who} recover {fewer:count} [level_of] fatigue",
    "{who} {fewer:minus} fatigue",
    levels=lambda game, fewer: -fewer,
)

# Healing


_LEVELS = "level|step|wound_level|wound"

say(
    "set",
    "<lift>|heal {who} [one|1] {items:box}",
    "<lift>|heal [one|1] {items:box} from|on {who}",
    "{who} heal [one|1] {items:box}",
)
say(
    "heal all",
    "heal|cure {who} <fully>",
    "full|fully heal {who}",
    "{who} [<is>] fully|completely heal|healed",
    "{who} <is> healed",
    "{who} heal <fully>",
    "clear|remove|heal {who} wound",
    "clear|remove|heal [all] wound on|from|for {who}",
)
say("heal all", "heal {who}", weak=True)
say(
    "heal", f"heal|cure {{who}} [by|for] {{levels}} {_LEVELS}", f"{{who}} heal|recover {{levels}} [{_LEVELS}]"
)
say("heal", f"{{healer:name}} heal|cure {{who}} [by|for] {{levels}} {_LEVELS}", offered=True)
say("heal by", "{healer} <treat> {who} [wound]")
say('heal by trait="First Aid"', "[roll] {healer} [use|roll|do|give|try] first_aid [on|to|for] {who}")
say(
    "heal by",
    "[roll] {healer} [use|roll|try] {trait:healing} [{bonus}] [on|to|for] {who}",
    "[roll] {healer} [roll|use] {trait} to <treat> {who}",
)
