"""Running spells of any system: naming them, listing them and dropping them."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import get_args

from fudge_rules.core.characters import Character, character, veiled
from fudge_rules.core.checks import Rolled, roll
from fudge_rules.core.durations import Duration
from fudge_rules.core.effects import Effect, Effects, SpellMode, begin_effect, end_effect, strength, time_left
from fudge_rules.core.levels import level_name
from fudge_rules.core.naming import NAME
from fudge_rules.core.rolls import by_gm
from fudge_rules.core.traits import Role
from fudge_rules.core.view import DETAILS, ROW_KEYS, ROWS, Detail, Move, Row, Span
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Maybe
from fudge_rules.engine.kinds import Choice, Named, Scope
from fudge_rules.engine.manifest import Hook, Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.text import fold, signed
from fudge_rules.engine.wording import Audience
from fudge_rules.engine.words import typable

rules = Rules("magic")

_PANE_ORDER = get_args(SpellMode)

AGAINST_MAGIC = "against-magic"

# Each may refuse to let a caster simply drop a spell.
DROP_CHECKS: Hook[Callable[[Play, Effect], None]] = Hook()


def spells(game: Game, caster: Character | None = None, *modes: str) -> list[Effect]:
    effects = game[Effects].on(caster.id) if caster else game[Effects].active
    return [effect for effect in effects if effect.spell and (not modes or effect.spell.mode in modes)]


def begin_spell(play: Play, spell: Effect, lasts: Duration | None = None) -> Effect:
    """Spells are told apart by name alone, so a second Dragon becomes Dragon 2."""
    taken = {fold(other.name) for other in spells(play)}
    names = (f"{spell.name} {n}" if n > 1 else spell.name for n in range(1, len(taken) + 2))
    return begin_effect(play, replace(spell, name=next(n for n in names if fold(n) not in taken)), lasts)


def spell_kind(noun: str, *modes: str, of: str = "") -> Named[Effect]:
    """Running spells; with `of`, only those of the character in that argument."""

    def among(scope: Scope) -> Iterator[Choice[Effect]]:
        for effect in spells(scope.game, scope.args.get(of), *modes):
            yield Choice(effect.name, effect, character(scope.game, effect.bearer).name)

    return Named("SPELL", noun, among)


def resist(play: Play, target: Character, trait: str | Role, bonus: int = 0) -> Rolled:
    """A target's roll against a spell of any system."""
    return roll(play, target, trait, "resistance", extra=by_gm(bonus), tags=[AGAINST_MAGIC])


SPELL = spell_kind("a running spell")


@rules.verb(
    "drop",
    Maybe(Arg("caster", NAME)),
    Arg("spell", spell_kind("a running spell of theirs", of="caster")),
    examples=["drop Mira Dragon"],
)
def drop(play: Play, spell: Effect, caster: Character | None = None) -> None:
    """Stop a spell of any system, or a casting in progress, at its caster's word."""
    for check in play.added(DROP_CHECKS):
        check(play, spell)
    caster = character(play, spell.bearer)
    with play.secretly(spell.secret):
        play.say(f"{caster} drops {spell.name}", "magic", players=veiled(caster))
    end_effect(play, spell, quietly=True)


def _what_it_does(game: Game, spell: Effect, audience: Audience) -> str:
    assert spell.spell
    borne = [
        f"{character(game, child.bearer)} {strength(child) or child.name}"
        for child in game[Effects].active
        if child.parent == spell.id
        and (audience == "gm" or not (child.secret or character(game, child.bearer).hidden))
    ]
    borne += filter(None, [strength(spell) * (spell.spell.mode != "maintained")])
    # A note is free text, and may name someone hidden.
    return ", ".join(filter(None, (spell.spell.note * (audience == "gm"), *borne)))


@rules.hook(ROWS)
def _rows(game: Game, audience: Audience) -> Iterator[Row]:
    for effect in sorted(spells(game), key=lambda e: _PANE_ORDER.index(e.spell.mode) if e.spell else 0):
        caster, spell = character(game, effect.bearer), effect.spell
        assert spell
        if not caster.seen_by(audience) or (audience == "players" and (effect.secret or caster.kind != "pc")):
            continue
        left = time_left(game, effect)
        state = {"maintained": signed(effect.amount), "timed": "", "running": ""}.get(spell.mode, spell.mode)
        cells = (
            Span(caster.name),
            Span(effect.name, "magic"),
            Span(f"{state} {left}".strip(), "bad" if spell.mode == "maintained" else "warn"),
        )
        skill = "" if fold(effect.name).startswith(fold(spell.skill)) else spell.skill
        tags = (
            Span(_what_it_does(game, effect, audience)),
            Span(skill, "muted"),
            Span("secret" * effect.secret, "muted"),
        )
        yield Row("spells", cells, tuple(tag for tag in tags if tag.text), caster.id, effect.id)


@rules.hook(ROW_KEYS)
def _keys(game: Game, row: Row) -> Iterator[Move]:
    who = character(game, row.who)
    if effect := game[Effects].get(row.effect):
        yield Move("Drop", f"drop {typable(who.name)} {typable(effect.name)}", "d")
    elif spells(game, who):
        yield Move("Drop", f"drop {typable(who.name)} ", "d")


@rules.hook(DETAILS)
def _details(game: Game, who: Character) -> Iterator[Detail]:
    running = [
        f"{effect.name} ({level_name(game, effect.spell.difficulty)}, {effect.spell.mode})"
        for effect in spells(game, who)
        if effect.spell
    ]
    yield Detail("Spells", ", ".join(running), {"spells": len(spells(game, who, "maintained"))})
