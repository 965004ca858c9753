"""Secrets in an open fight: orders that were given in secret, and what a fighter has only in secret."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace

from fudge_rules.core.characters import Character, Roster, Tactic, Untold
from fudge_rules.core.combat.actions import offered_actions
from fudge_rules.core.combat.engagements import Engagements
from fudge_rules.core.combat.fighting_skill import LAST_FOUGHT_WITH
from fudge_rules.core.combat.wounds import Tracks, WoundsSet
from fudge_rules.core.effects import Effects
from fudge_rules.core.held_in_secret import HeldInSecret
from fudge_rules.core.hidden_names import HELD_IN_SECRET, HOLDERS, typed_prose
from fudge_rules.core.secret_means import needs_a_secret
from fudge_rules.core.sheets.gear import WEAPONS, usable_gear
from fudge_rules.core.turn_order import Fight
from fudge_rules.engine.commands import StoredCommand
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.state import with_record
from fudge_rules.engine.text import mentions
from fudge_rules.engine.writing import write

rules = Rules("fight")


def is_secret(tactic: Tactic) -> bool:
    return isinstance(tactic.does, StoredCommand) and bool(tactic.does.args.get("secret"))


def made_secret(tactic: Tactic) -> Tactic:
    """`best`, `hold` and a bare `attack` name nothing, and so have nothing to keep."""
    if not isinstance(tactic.does, StoredCommand):
        return tactic
    return replace(tactic, does=replace(tactic.does, args={**tactic.does.args, "secret": True}))


def has_secret_orders(game: Game, who: Character) -> bool:
    """By a tactic, a plan or an engagement."""
    planned = (plan.tactic for plan in game[Fight].plans if plan.id == who.id)
    engaged = (
        each for engagement in game[Engagements].made for each in engagement.everyone if each.id == who.id
    )
    return any(map(is_secret, (*who.tactics, *planned))) or any(each.secret_orders for each in engaged)


def draws_on_a_secret(game: Game, who: Character, command: Command) -> bool:
    """Whether it names something that they have only in secret, or is an action that only a secret gives."""
    held = HeldInSecret(game)
    if (typed_prose(command) and held.named_in_a_later_line(command)) or needs_a_secret(game, command):
        return True
    if not who.known_sheet:
        return False
    line = write(game, command)
    if held.named_by_a_rule(line, [who.id]):
        return True
    roster = replace(game[Roster], characters=with_record(game[Roster].characters, who.as_known))
    known = {each.name for each in offered_actions(Game(game.book, game.state.put(roster)), who.as_known)}
    return any(each.name not in known and mentions(line, each.name) for each in offered_actions(game, who))


@contextmanager
def under_secret_orders(play: Play, *, secret: bool, drawn_in: Collection[int] = ()) -> Iterator[None]:
    """The players learn nothing of what is played inside, but for the wounds that they take.

    They also see the wounds that they deal, if they are among those `drawn_in` with no secret of their own.
    """
    before = play[Tracks]
    with play.secretly(secret):
        yield
    if play.secret or not secret:
        return
    players = {who.id for who in play[Roster].present("pc")}
    strikers = players.intersection(drawn_in)
    for who in play[Roster].characters:
        wounds, had = play[Tracks].of(who.id), len(before.of(who.id))
        seen = [w for w in wounds[had:] if w.secret and (who.id in players or w.source in strikers)]
        if seen:
            since = (replace(wound, secret=False) if wound in seen else wound for wound in wounds[had:])
            play.emit(WoundsSet(who.id, (*wounds[:had], *since)))
            play.say(f"{who} is wounded: {', '.join(wound.box.label for wound in seen)}", "bad")


@rules.hook(HOLDERS)
def _with_a_secret_skill(game: Game) -> Iterator[int]:
    return (
        each.id
        for made in game[Engagements].made
        for each in made.everyone
        if each.secret_orders and each.trait
    )


@rules.hook(HELD_IN_SECRET)
def _skills(game: Game, who: Character) -> Iterator[str]:
    if who.known_sheet and LAST_FOUGHT_WITH.of(who) and LAST_FOUGHT_WITH.is_secret(who):
        yield LAST_FOUGHT_WITH.of(who)
    engagements = game[Engagements]
    for engagement in filter(None, (engagements.melees.get(who.id), engagements.shots.get(who.id))):
        for each in (each for each in engagement.everyone if each.id == who.id and each.trait):
            # A standing order outlasts the secret skill that it names.
            is_lost = each.trait in game[Untold].of(who.id) and not who.trait(each.trait)
            if each.secret_orders or is_lost:
                yield each.trait


@rules.hook(HELD_IN_SECRET)
def _natural_weapons(game: Game, who: Character) -> set[str]:
    effects = game[Effects].on(who.id)
    if not (who.known_sheet or any(effect.secret for effect in effects)):
        return set()
    seen = Game(game.book, game.state.put(Effects(tuple(each for each in effects if not each.secret))))
    known = {each.name for each in usable_gear(seen, who.as_known, *WEAPONS)}
    return {each.name for each in usable_gear(game, who, *WEAPONS) if each not in who.gear} - known
