"""`tactics` and `plan`: telling a fighter what to do when `round` or `turn` plays them."""

from collections.abc import Iterator
from dataclasses import replace

from fudge_rules.core.characters import Character, Roster, Tactic, TacticsSet
from fudge_rules.core.combat import choosing, stand_ins
from fudge_rules.core.combat.deeds import Deed, command_of
from fudge_rules.core.combat.engagements import Engagements, Lineup, set_engagements
from fudge_rules.core.combat.fights import leave
from fudge_rules.core.combat.pairing import able_fighters
from fudge_rules.core.combat.secret_orders import made_secret
from fudge_rules.core.combat.stand_ins import ENEMIES, FRIEND, targets_in
from fudge_rules.core.combat.status import HOLD, STEPS_USED
from fudge_rules.core.combat.tactic_lines import QuotedSteps, Steps, in_words
from fudge_rules.core.combat.weapon_actions import aim_of, is_attack
from fudge_rules.core.conditions import check_able
from fudge_rules.core.hidden_names import Names, takes_prose
from fudge_rules.core.naming import NAME, WHO, Who
from fudge_rules.core.sheets.roster import names_of
from fudge_rules.core.sheets.secret_definitions import CoinedInSecret
from fudge_rules.core.sheets.sheet_items import SHEET_ITEMS, SheetItem
from fudge_rules.core.sides import opposed
from fudge_rules.core.turn_order import Fight, FighterPlanned, check_fight, forget_plan
from fudge_rules.core.view import DETAILS, TOPICS, Detail, Topic
from fudge_rules.engine.chance import PickedDice, middling
from fudge_rules.engine.commands import StoredCommand
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import VERBS, Arg
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.refusals import Malformed, NotAllowed, Refusal
from fudge_rules.engine.state import find_record
from fudge_rules.engine.text import fold

rules = Rules("fight")

STEPS = Steps()
_WAYS_OUT = ("fight.leave", "surrender")


def cause_of(refusal: str) -> str:
    return refusal.removesuffix(" Add “force” to overrule.")


def _refusal_now(game: Game, who: Character, tactic: Tactic) -> Refusal | None:
    """What the rules would say to a step now, with a likely character in place of each stand-in."""
    if not isinstance(tactic.does, StoredCommand):
        return None
    here = (each for each in game[Roster].characters if not each.away and each.kind != "spirit")
    enemy = next((each for each in here if opposed(game, who, each)), None)
    if enemy is None:
        enemy = Character(game[Roster].last_id + 1, "an enemy", "npc")
        game = Game(
            game.book, game.state.put(replace(game[Roster], characters=(*game[Roster].characters, enemy)))
        )
    enemies = [each.id for each in able_fighters(game) if opposed(game, who, each)] or [enemy.id]
    meant = {FRIEND: (who.id,), ENEMIES: tuple(enemies)}
    targets = tuple((word, meant.get(word, (enemy.id,))) for word in targets_in(tactic.does))
    try:
        command = command_of(game, Deed(who.id, tactic.does, targets))
        if not is_attack(tactic.does.form):
            if command.verb.run is not leave:
                command.verb.run(Play(game, command, PickedDice(middling)), **command.args)
        elif game[Fight].holds(who.id) and not targets:
            aim_of(game, command)
    except Refusal as refusal:
        return refusal
    return None


def _set_tactics(play: Play, who: Character, steps: tuple[Tactic, ...]) -> None:
    play.emit(TacticsSet(who.id, steps))
    STEPS_USED.set(play, who, 0)


def _is_plain(step: Tactic) -> bool:
    """A blow, flight or surrender tells nothing of what the GM wrote."""
    does = step.does
    return not isinstance(does, StoredCommand) or is_attack(does.form) or does.form in _WAYS_OUT


def _kept_back(steps: tuple[Tactic, ...]) -> tuple[Tactic, ...]:
    """For steps that were given along with a hidden name, which may be revealed before they are played."""
    return tuple(step if _is_plain(step) else made_secret(step) for step in steps)


def _with_own_words_kept(game: Game, steps: tuple[Tactic, ...]) -> tuple[Tactic, ...]:
    """A hidden creature's sheet makes no lasting secret of its blows and spells, but does of all else."""
    supplements = (system for system in game.book.systems if system.optional)
    verbs = {verb.id: verb for system in supplements for verb in system.added(VERBS)}

    def is_a_power(does: StoredCommand | str) -> bool:
        return (
            isinstance(does, StoredCommand)
            and does.form in verbs
            and not takes_prose(verbs[does.form], does.args)
        )

    return tuple(step if _is_plain(step) or is_a_power(step.does) else made_secret(step) for step in steps)


def _warn_if_kept_back(play: Play, typed: tuple[Tactic, ...], *given: tuple[Tactic, ...]) -> None:
    if not play.secret and any(each != typed for each in given):
        why = "It names something hidden, so all but blows and flight is played in secret"
        play.say(f"{why}. To open it, give it again after “reveal”", "warn")


def _as_given(play: Play, who: Character, steps: tuple[Tactic, ...]) -> tuple[Tactic, ...]:
    """As secret as the line that gives them. The library gives a creature's with `secret` set to False."""
    if play.secret:
        return tuple(map(made_secret, steps))
    if play.command.common.get("secret") is False:
        return _with_own_words_kept(play, steps) if who.hidden else steps
    names = Names(play)
    named = names.any_hidden and any(names.hidden_in(in_words(play, who, s), prose=False) for s in steps)
    return _kept_back(steps) if who.hidden or named else steps


def _names_another_secret(game: Game, who: Character, steps: tuple[Tactic, ...]) -> bool:
    """Their own name and their spells do not count, since a copy of a sheet brings those along."""
    names, own = Names(game), {fold(name) for name in (who.name, *game[CoinedInSecret].names)}
    texts = (in_words(game, who, step) for step in steps if names.any_hidden and not _is_plain(step))
    named = (each for text in texts for each in names.mentions(text, prose=False) if each.hidden)
    return any(fold(each.bearers[0].name) not in own for each in named)


def _put_on_sheet(play: Play, who: Character, steps: tuple[Tactic, ...]) -> None:
    is_new = who.id not in play.before[Roster].by_id
    if play.secret or (who.hidden and not is_new):
        steps = _as_given(play, who, steps)
    elif _names_another_secret(play, who, steps):
        steps = _kept_back(steps)
    elif who.hidden:
        steps = _with_own_words_kept(play, steps)
    _set_tactics(play, who, steps)


def _described(game: Game, who: Character) -> str:
    return "; ".join(in_words(game, who, step) for step in who.tactics)


def _default_of(who: Character) -> str:
    return "their weapon, or their last attack if it costs nothing" if who.kind == "pc" else "best"


@rules.verb(
    "tactics",
    Arg("who", WHO),
    ":",
    Arg("steps", STEPS),
    examples=[
        "tactics Orc: if very hurt, flee; attack weakest",
        "tactics Kara: best",
        "tactics Orc: default",
    ],
)
def set_tactics(play: Play, who: Who, steps: tuple[Tactic, ...]) -> None:
    """Say what fighters do when `round` or `turn` plays them: the first step that holds and is allowed.

    A step is any line of play with the actor left out, or `best`, `attack`, `hold`, `flee` or `surrender`.
    `default` forgets them. `help tactics steps` lists the conditions and the words for targets.
    """
    given = {each.id: _as_given(play, each, steps) for each in who}
    first = who.members[0]
    typed, steps = steps, given[first.id]
    told = "; ".join(in_words(play, first, step) for step in steps) or f"the default, {_default_of(first)}"
    play.say(f"Tactics of {names_of(who)}: {told}", players="")
    _warn_if_kept_back(play, typed, *given.values())
    # What they have done in this round is beside the point.
    rested = Game(play.book, play.state.put(replace(play[Fight], acted=(), occupied=())))
    for number, step in enumerate(steps, 1):
        refusal = _refusal_now(rested, first, step)
        if isinstance(refusal, Malformed):
            raise Malformed(f"“{in_words(play, first, step)}” cannot be a step. {refusal.reason}")
        if refusal:
            play.say(f"Just now step {number} would be passed over: {cause_of(refusal.reason)}", "warn")
    for each in who:
        _set_tactics(play, each, given[each.id])
        if steps and each.id in play[Engagements].ordered:
            play.say(f"{each} has a “hold” or an “engage”, which goes first while it lasts", "warn")
    play.report(tactics=[in_words(play, first, step) for step in steps])


@rules.verb("tactics", Arg("who", WHO), examples=["tactics Orc"], plain=True)
def show_tactics(play: Play, who: Who) -> None:
    """Show their tactics."""
    for each in who:
        play.say(f"{each}: {_described(play, each) or f'the default, {_default_of(each)}'}", players="")
    play.report(tactics=[in_words(play, who.members[0], step) for step in who.members[0].tactics])


@rules.verb(
    "plan",
    Arg("who", NAME),
    ":",
    Arg("steps", STEPS, "STEP"),
    examples=["plan Kara: attack Orc", "plan Mira: hold"],
)
def plan(play: Play, who: Character, steps: tuple[Tactic, ...]) -> None:
    """Say what a fighter does in this round only, and roll nothing: `round` or `turn` plays it.

    It is one step, as `tactics` takes, and goes before their tactics and orders. `default` forgets it.
    """
    check_fight(play, who)
    typed, steps = steps, _as_given(play, who, steps)
    if not steps:
        play.say(f"{who} has no plan for this round", players="")
        forget_plan(play, who.id)
        return
    if steps[1:] or steps[0].conditions or steps[0].round:
        raise Malformed("A plan is one step, with no condition. For more, use “tactics”.")
    check_able(play, who)
    if who.id in play[Fight].acted:
        raise NotAllowed(f"{who} has acted in this round. Plan it in the next, or use “tactics”.")
    if refusal := _refusal_now(play, who, steps[0]):
        raise (
            type(refusal)(cause_of(refusal.reason))
            if isinstance(refusal, NotAllowed)
            else Malformed(refusal.reason)
        )
    play.say(f"{who} will: {in_words(play, who, steps[0])}", "muted", players="")
    _warn_if_kept_back(play, typed, steps)
    play.emit(FighterPlanned(who.id, steps[0]))
    if who.id in play[Engagements].holding and steps[0] != HOLD:
        lineup = Lineup(play[Engagements])
        lineup.holding.remove(who.id)
        set_engagements(play, lineup.frozen())


rules.add(
    SHEET_ITEMS,
    SheetItem(
        "tactics",
        QuotedSteps(),
        "What they do in a fight, as the verb “tactics” takes it, in quotes",
        held=lambda game, who: [who.tactics] if who.tactics else [],
        put=_put_on_sheet,
        clear=lambda play, who, _: _set_tactics(play, who, ()),
        for_the_gm=True,
    ),
)


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    steps = [in_words(game, who, step) for step in who.tactics]
    yield Detail("Tactics", "; ".join(steps), {"tactics": steps})
    if planned := find_record(game[Fight].plans, who.id):
        yield Detail("This round", in_words(game, who, planned.tactic))


def _help(game: Game) -> Iterator[str]:
    yield "tactics Hag: if very hurt, flee; once, weave Big Fireball vs strongest; attack"
    yield "Conditions, after “if”:"
    yield from (f"  {name:<18}{help}" for name, help in choosing.CONDITIONS.items())
    yield f"  {'round N':<18}It is that round"
    yield f"  {'once':<18}It has not been played in this fight; it needs no “if”"
    yield "Targets, besides names:"
    yield from (f"  {word:<18}{help.capitalize()}" for word, help in stand_ins.WORDS.values())
    yield "A step that takes no action, such as “wield Bow”, is followed by the next."


rules.add(TOPICS, Topic("tactics steps", "The conditions and targets of tactics", _help))
