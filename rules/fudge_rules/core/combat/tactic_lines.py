"""Tactics as they are typed and shown: `if very hurt, flee; weave Big Fireball vs strongest; attack`."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import cast

from fudge_rules.core.characters import Character, Roster, Tactic
from fudge_rules.core.combat import stand_ins
from fudge_rules.core.combat.actions import command_for
from fudge_rules.core.combat.attack_line import AttackLine, Foe
from fudge_rules.core.combat.choosing import CONDITIONS, ONCE
from fudge_rules.core.combat.fighting_skill import could_fight_with
from fudge_rules.core.combat.fights import leave
from fudge_rules.core.combat.orders import attack
from fudge_rules.core.combat.secret_orders import is_secret, made_secret
from fudge_rules.core.combat.stand_ins import ACTOR, FRIEND, OPPONENT, SELF, filled
from fudge_rules.core.combat.status import ATTACK, BEST, HOLD
from fudge_rules.core.combat.weapon_actions import actions_of
from fudge_rules.core.naming import NAME, Who, named_in, who_of
from fudge_rules.core.sides import OTHER_SIDE, on_side, side_of
from fudge_rules.engine.commands import StoredCommand, restore_command, store_command
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import VERBS, Command
from fudge_rules.engine.kinds import Choice, Kind, Offer, Reading, Scope, offers
from fudge_rules.engine.play import REAL_DICE
from fudge_rules.engine.refusals import Malformed, Refusal
from fudge_rules.engine.text import closest, fold, listed, shortened
from fudge_rules.engine.words import Phrase, quoted
from fudge_rules.engine.writing import write

MAX_STEPS = 12
DEFAULT = "default"
_OWN_WORDS = {
    "best": "The attack with the greatest expected wound, whatever it costs",
    "attack": "Fight with the weapon in hand",
    "hold": "Stand back",
    "flee": "Leave the fight",
    "surrender": "Become a prisoner",
}
# These would play the fighter again, or end what is being played.
_NO_STEPS = frozenset(("round", "turn", "next", "delay", "tactics", "plan", "fight"))
# A name for an actor whose own is not known yet, or is to be left out.
_NAMELESS = "Somebody_"
_STEP = re.compile(r'(?:["“][^"“”]*["”]|[^;])+')
_GONE = "(it names something that is gone)"
_SECRET = re.compile(r"^secret(?:ly)? ", re.IGNORECASE)
_CONDITION = re.compile(
    r"\s*(?:(?:if|when|and|in)\s+)?"
    rf"(?P<name>{'|'.join((*CONDITIONS, ONCE))}|round (?P<round>[0-9]{{1,4}}))\b\s*[,:]?",
    re.IGNORECASE,
)


def _with_stand_ins(game: Game, actor: Character) -> Game:
    """A game in which each stand-in is a character. The targets are spirits, which any verb takes."""
    roster = game[Roster]
    side = side_of(game, actor) if actor.id in roster.by_id else "foes"
    side = "foes" if side == "neutral" else side

    def stand_in(key: int, word: str) -> Character:
        if key == SELF:
            return on_side(replace(actor, id=SELF, name=word), side)
        return on_side(Character(key, word, "spirit"), side if key == FRIEND else OTHER_SIDE[side])

    others = (stand_in(key, word) for key, (word, _) in stand_ins.WORDS.items())
    everyone = (*others, *roster.characters, on_side(replace(actor, id=ACTOR), side))
    return Game(game.book, game.state.put(replace(roster, characters=everyone)))


def _actor_of(scope: Scope) -> Character:
    named = named_in(scope, "who")
    return named[0] if named else Character(ACTOR, _NAMELESS, "spirit")


def as_step(game: Game, actor: Character, command: Command) -> Tactic:
    """An action's command as a step, with a stand-in for the actor."""
    game = _with_stand_ins(game, actor)
    stand_in = game[Roster].by_id[ACTOR]

    def anonymous(value: object) -> object:
        if isinstance(value, Who):
            return who_of(*(stand_in if who.id == actor.id else who for who in value))
        return stand_in if isinstance(value, Character) and value.id == actor.id else value

    args = {name: anonymous(value) for name, value in command.args.items()}
    return Tactic(store_command(game, replace(command, args=args)))


def _line_by(actor: Character, text: str, scope: Scope, game: Game) -> Command:
    """In a trait list their traits are not known yet, so a line may need their name to be clear."""
    try:
        return cast(Command, scope.read_line(text, (actor.name,), game))
    except Refusal:
        if actor.name == _NAMELESS:
            with suppress(Refusal):
                return cast(
                    Command, scope.read_line(text.replace(" ", f" {quoted(actor.name)} ", 1), (), game)
                )
        raise


def _read_command(text: str, scope: Scope, game: Game) -> Command:
    actor, (first, _, rest) = game[Roster].by_id[ACTOR], text.partition(" ")
    if fold(text) == "flee":
        return command_for(game, leave, who=who_of(actor))
    if fold(first) in ("attack", "engage", "shoot", "surrender"):
        # Only between enemies is a line clear without `vs`.
        rest = f"vs {rest}" if fold(rest) in game[Roster].by_name else rest
        text = f"{'attack' if fold(first) == 'shoot' else first} {quoted(actor.name)} {rest}"
    command = _line_by(actor, text, scope, game)
    name = command.verb.name
    if (
        command.verb.plain
        or command.verb not in game.added(VERBS)
        or (name in _NO_STEPS and command.verb.run is not leave)
    ):
        raise Malformed(f"“{name}” is nothing that a fighter does. Give a line such as “attack weakest”.")
    if command.common.keys() & {*REAL_DICE, "got"}:
        raise Malformed("Its dice are rolled when it is played. Leave them out.")
    if name in ("attack", "engage", "hold") and command.common:
        raise Malformed(f"A round plays “{name}” plainly. Leave out “{next(iter(command.common))}”.")
    if name not in ("attack", "engage"):
        return command
    line = AttackLine.of(command.args)
    if [who.id for who in line.attackers] not in ([ACTOR], [SELF]) or line.both:
        raise Malformed("It is their own attack. Start with “attack”, as in “attack weakest”.")
    if line.trait and actor.name != _NAMELESS and not could_fight_with(game, actor, line.trait):
        raise Malformed(f"“{line.trait}” is no skill, weapon or power of theirs. Add it to the sheet first.")
    foes = line.foes or (Foe(who_of(game[Roster].by_id[OPPONENT])),)
    return command_for(game, attack, **replace(line, foes=foes).args)


def _read_step(text: str, scope: Scope, game: Game) -> Tactic:
    conditions, number = [], 0
    while found := _CONDITION.match(text):
        if found["round"]:
            if not (number := int(found["round"])):
                raise Malformed("The first round is round 1.")
        else:
            conditions.append(fold(found["name"]))
        text = text[found.end() :]
    text = text.strip().removeprefix("then ")
    if unknown := re.match(r"(?:if|when|unless|and)\b\s*([^,]*)", text, re.IGNORECASE):
        near = closest(unknown[1], CONDITIONS)
        known = f"Did you mean “{near}”?" if near else f"Give {listed([*CONDITIONS, 'round N'], 'or')}."
        raise Malformed(f"“{shortened(unknown[1] or text)}” is no condition. {known}")
    if not text:
        raise Malformed("It says when, but not what to do. Add that, as in “if hurt, flee”.")
    when = tuple(dict.fromkeys(conditions))
    text, secret = _SECRET.subn("", text)
    if plain := next((each for each in (BEST, ATTACK, HOLD) if each.does == fold(text)), None):
        if secret:
            raise Malformed(f"“{plain.does}” alone is played openly. Name a target, or drop “secret”.")
        return Tactic(plain.does, when, number)
    command = _read_command(text, scope, game)
    if command.verb.name == "hold":
        return Tactic("hold", when, number)
    stored = store_command(game, command)
    # This refuses `enemies` where only one target fits.
    filled(stored, ACTOR, {key: [key] for key in stand_ins.WORDS})
    step = Tactic(stored, when, number)
    return made_secret(step) if secret else step


def action_in_words(game: Game, actor: Character, tactic: Tactic, *, cautious: bool = False) -> str:
    """As it is typed, but for its conditions."""
    if not isinstance(tactic.does, StoredCommand):
        return tactic.does
    game = _with_stand_ins(game, replace(actor, name=_NAMELESS))
    try:
        command = restore_command(game, tactic.does)
    except Refusal:
        return f"{tactic.does.form.partition('.')[0]} {_GONE}"
    if command.verb.run is leave and [who.id for who in command.args["who"]] == [ACTOR]:
        return "secret flee" if is_secret(tactic) else "flee"
    line = write(game, command, cautious=cautious)
    name = f'"?{_NAMELESS}"?'
    # Only an actor who is named first can be left out.
    leads = re.match(f'(?:(?:secret|force) )*\\S+ "?{_NAMELESS}', line)
    return re.sub(name, "self", re.sub(f" {name}", "", line, count=1) if leads else line)


def names_what_is_gone(game: Game, actor: Character, tactic: Tactic) -> bool:
    return action_in_words(game, actor, tactic).endswith(_GONE)


def in_words(game: Game, actor: Character, tactic: Tactic, *, cautious: bool = False) -> str:
    conditions = [each for each in tactic.conditions if each != ONCE]
    conditions += [f"round {tactic.round}"] * bool(tactic.round)
    when = [ONCE] * (ONCE in tactic.conditions) + [f"if {' and '.join(conditions)}"] * bool(conditions)
    return ", ".join((*when, action_in_words(game, actor, tactic, cautious=cautious)))


class Steps(Kind[tuple[Tactic, ...]]):
    """Of the character just named. No steps is the word `default`."""

    label = "STEPS"
    noun = "steps such as “if hurt, flee; attack weakest”"
    reach = "rest"
    small_words = frozenset()

    def read(self, phrase: Phrase, scope: Scope) -> Reading[tuple[Tactic, ...]] | None:
        if fold(phrase.text) == DEFAULT:
            return Reading(())
        if re.search(r": ?secret(ly)?$", phrase.before) or phrase.after == "secret":
            raise Malformed(
                "Put “secret” before a step that names what it does, or at the start of the line."
            )
        texts = [text for found in _STEP.findall(phrase.text) if (text := " ".join(found.split()))]
        if len(texts) > MAX_STEPS:
            raise Malformed(f"That is {len(texts)} steps. Give at most {MAX_STEPS}.", span=phrase.span)
        game, steps = _with_stand_ins(scope.game, _actor_of(scope)), []
        for text in texts:
            try:
                steps.append(_read_step(text, scope, game))
            except Refusal as refusal:
                reason = refusal.reason.replace(_NAMELESS, "the fighter")
                raise Malformed(f"“{shortened(text)}” cannot be a step. {reason}", span=phrase.span) from None
        return Reading(tuple(steps)) if steps else None

    def write(self, value: tuple[Tactic, ...], scope: Scope) -> str:
        steps = (in_words(scope.game, _actor_of(scope), step, cautious=scope.cautious) for step in value)
        return "; ".join(steps) or DEFAULT

    def choices(self, scope: Scope) -> Iterator[Choice[None]]:
        yield from (Choice(word, None, help) for word, help in _OWN_WORDS.items())
        for actor in named_in(scope, "who")[:1]:
            game = _with_stand_ins(scope.game, actor)
            target = game[Roster].by_id
            for action in actions_of(scope.game, actor):
                aimed = (
                    []
                    if action.aim == "nobody"
                    else [target[FRIEND if action.aim == "friend" else stand_ins.WEAKEST]]
                )
                with suppress(Refusal):
                    step = as_step(scope.game, actor, action.command(*aimed))
                    yield Choice(action_in_words(scope.game, actor, step), None, action.cost)

    def complete(self, start: int, line: str, scope: Scope) -> Iterable[Offer]:
        begins = max(start, line.rfind(";") + 1)
        while (found := _CONDITION.match(line, begins)) and found.end() < len(line):
            begins = found.end()
        begins += len(line[begins:]) - len(line[begins:].lstrip())
        conditions = (Choice(f"if {name},", None, help) for name, help in CONDITIONS.items())
        for choice in (*self.choices(scope), *conditions, Choice(f"{ONCE},", None, "Once in a fight")):
            if fold(choice.name).startswith(fold(line[begins:])):
                yield Offer(begins, choice.name, choice.help)
        if " " in line[begins:]:
            words = (Choice(word, None, help) for word, help in stand_ins.WORDS.values())
            yield from offers((*words, *NAME.choices(scope)), line.rfind(" ") + 1, line)


class QuotedSteps(Steps):
    """For a trait list, where a comma would end them."""

    label = '"STEPS"'

    def write(self, value: tuple[Tactic, ...], scope: Scope) -> str:
        return quoted(super().write(value, replace(scope, cautious=False)))
