"""Running spells of any system: naming them, listing them and dropping them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from typing import get_args

from fudge_rules.core.characters import Character, character, players_text
from fudge_rules.core.checks import Rolled, roll
from fudge_rules.core.durations import Duration
from fudge_rules.core.effects import (
    Effect,
    EffectChanged,
    Effects,
    Spell,
    SpellMode,
    begin_effect,
    end_effect,
    strength,
    time_left,
)
from fudge_rules.core.levels import level_name
from fudge_rules.core.naming import NAME
from fudge_rules.core.outcomes.working import named_for_skill, what_it_does
from fudge_rules.core.rolls.rolls import by_gm
from fudge_rules.core.sheets.sheet_items import SheetItem, feature_item
from fudge_rules.core.trait_naming import TraitOf
from fudge_rules.core.traits import Role
from fudge_rules.core.view import DETAILS, ROW_KEYS, ROWS, Detail, Move, Row, Span
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Maybe
from fudge_rules.engine.kinds import Choice, Name, Named, Reading, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.rulebook import Hook
from fudge_rules.engine.text import fold, signed
from fudge_rules.engine.wording import Audience
from fudge_rules.engine.words import Phrase, typable

rules = Rules("magic")

_PANE_ORDER = get_args(SpellMode)

# The tags of a roll to resist a spell, and to resist any other power.
AGAINST_MAGIC = "against-magic"
AGAINST_POWERS = "against-powers"

# Each may refuse to let a caster simply drop a spell.
DROP_CHECKS: Hook[Callable[[Play, Effect], None]] = Hook()


def _spells_in(effects: Effects, caster: int, *modes: str) -> tuple[Effect, ...]:
    borne = effects.on(caster) if caster else effects.active
    return tuple([effect for effect in borne if effect.spell and (not modes or effect.spell.mode in modes)])


def spells(game: Game, caster: Character | None = None, *modes: str) -> list[Effect]:
    if caster:
        return list(game.about(caster.id, Effects, _spells_in, *modes))
    return list(game.among(Effects, _spells_in, 0, *modes))


def _names_in(effects: Effects) -> frozenset[tuple[str, int, bool]]:
    """Of each spell, its folded name, its caster and whether it is secret."""
    return frozenset((fold(each.name), each.bearer, each.secret) for each in effects.active if each.spell)


def _free_name(name: str, taken: Collection[str]) -> str:
    names = (f"{name} {n}" if n > 1 else name for n in range(1, len(taken) + 2))
    return next(each for each in names if fold(each) not in taken)


def begin_spell(play: Play, spell: Effect, lasts: Duration | None = None) -> Effect:
    """Spells are told apart by name alone, so a second Dragon becomes Dragon 2.

    A secret spell or a foe's gives up its number to one that the players see, or the gap would betray it.
    """

    def is_seen(caster: int, secret: bool) -> bool:
        who = character(play, caster)
        return who.kind == "pc" and not (secret or who.hidden)

    in_use = play.among(Effects, _names_in)
    taken = counted = {name for name, _, _ in in_use}
    if is_seen(spell.bearer, play.secret or spell.secret):
        counted = {name for name, caster, secret in in_use if is_seen(caster, secret)}
    name = _free_name(spell.name, counted)
    if fold(name) in taken:
        other = next(each for each in spells(play) if fold(each.name) == fold(name))
        moved = replace(other, name=_free_name(spell.name, taken))
        play.emit(EffectChanged(moved))
        whose = "secret" if other.secret or character(play, other.bearer).hidden else "other"
        play.say(f"So that no number gives it away, the {whose} {other.name} is now {moved.name}", "warn")
    return begin_effect(play, replace(spell, name=name), lasts)


def spell_kind(noun: str, among: Callable[[Scope], Iterable[Effect]]) -> Named[Effect]:
    def choices(scope: Scope) -> Iterator[Choice[Effect]]:
        for effect in among(scope):
            yield Choice(effect.name, effect, character(scope.game, effect.bearer).name)

    return Named("SPELL", noun, choices)


class TraitOrWord(TraitOf):
    """A trait, or a word such as "damage" that would otherwise be read as short for Damage Capacity."""

    def __init__(self, words: tuple[str, ...], *owners: str) -> None:
        super().__init__(*owners)
        self._words = words

    def read(self, phrase: Phrase, scope: Scope) -> Reading[str] | None:
        word = fold(phrase.text)
        return Reading(word) if word in self._words else super().read(phrase, scope)


def skill_mark(sort: str, help: str) -> SheetItem[str]:
    """The sheet item that marks a skill of the GM's own invention as supernatural."""
    return feature_item(sort, Name("SKILL", anything=True), help)


def resist(
    play: Play, target: Character, trait: str | Role, bonus: int, *, caster: Character, spell: str
) -> Rolled:
    """A target's roll against a spell of any system."""
    return roll(
        play,
        target,
        trait,
        "resistance",
        extra=by_gm(bonus),
        tags=[AGAINST_MAGIC],
        why=f"resisting {spell}",
        facing=[caster],
    )


SPELL = spell_kind("a running spell", lambda scope: spells(scope.game))
_THEIR_SPELL = spell_kind(
    "a running spell of theirs", lambda scope: spells(scope.game, scope.args.get("caster"))
)


@rules.verb(
    "drop",
    Maybe(Arg("caster", NAME)),
    Arg("spell", _THEIR_SPELL),
    examples=["drop Mira Dragon"],
)
def drop(play: Play, spell: Effect, caster: Character | None = None) -> None:
    """Stop a spell of any system, or a casting in progress, at its caster's word.

    This is how to stop a spell, cancel a psi link or give up a bonus that is waiting.
    """
    for check in play.added(DROP_CHECKS):
        check(play, spell)
    caster = character(play, spell.bearer)
    with play.secretly(spell.secret):
        play.say(f"{caster} drops {spell.name}", "magic", players=players_text(caster))
    end_effect(play, spell, quietly=True)


def _borne_by(game: Game, spell: Effect) -> Iterator[str]:
    """What it does to each target."""
    borne: dict[Character, list[str]] = defaultdict(list)
    for part in game[Effects].parts_of(spell.id):
        target = character(game, part.bearer)
        borne[target].append(what_it_does(game, part) or ("" if part.name == spell.name else part.name))
    for target, parts in borne.items():
        does = ", ".join(dict.fromkeys(filter(None, parts)))
        yield f"on {target}" if not does else does if target.id == spell.bearer else f"{target} {does}"


def _summary(game: Game, effect: Effect, spell: Spell) -> str:
    own_bonus = "" if spell.mode == "maintained" else strength(effect)
    return ", ".join(filter(None, (own_bonus, spell.note, *dict.fromkeys(_borne_by(game, effect)))))


def _row(game: Game, effect: Effect, spell: Spell) -> Row:
    state = {"maintained": signed(effect.amount), "timed": "", "running": ""}.get(spell.mode, spell.mode)
    cells = (
        Span(character(game, effect.bearer).name),
        Span(effect.name, "magic"),
        Span(f"{state} {time_left(game, effect)}".strip(), "bad" if spell.mode == "maintained" else "warn"),
    )
    tags = []
    if does := _summary(game, effect, spell):
        tags.append(Span(does))
    if not named_for_skill(effect):
        tags.append(Span(spell.skill, "muted"))
    if effect.secret:
        tags.append(Span("secret", "muted"))
    return Row("spells", cells, tuple(tags), who=effect.bearer, effect=effect.id)


@rules.hook(ROWS)
def _rows(game: Game, audience: Audience) -> Iterator[Row]:
    running = [(effect, effect.spell) for effect in game[Effects].active if effect.spell]
    for effect, spell in sorted(running, key=lambda pair: _PANE_ORDER.index(pair[1].mode)):
        caster = character(game, effect.bearer)
        if not caster.away and (audience == "gm" or caster.kind == "pc"):
            yield _row(game, effect, spell)


@rules.hook(ROW_KEYS)
def _keys(game: Game, row: Row) -> Iterator[Move]:
    who = character(game, row.who)
    if effect := game[Effects].get(row.effect):
        yield Move("Drop", f"drop {typable(who.name)} {typable(effect.name)}", "d")
    elif spells(game, who):
        yield Move("Drop", f"drop {typable(who.name)} ", "d")


def _described(game: Game, effect: Effect, spell: Spell) -> str:
    about = (
        level_name(game, spell.difficulty),
        f"{spell.mode} {time_left(game, effect)}".strip(),
        _summary(game, effect, spell),
        "secret" if effect.secret else "",
    )
    return f"{effect.name} ({', '.join(filter(None, about))})"


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    running = (_described(game, effect, effect.spell) for effect in spells(game, who) if effect.spell)
    yield Detail("Spells", "; ".join(running), {"spells": len(spells(game, who, "maintained"))})
