"""Secrets that an entry has without being secret itself, which a correction must keep."""

from collections import Counter
from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import replace
from typing import Any

from fudge_rules.core.held_in_secret import HeldInSecret
from fudge_rules.engine.commands import restore_command, store_command
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command
from fudge_rules.engine.play import Play
from fudge_rules.engine.wording import Line
from fudgetui.store.journal.entry import Step
from fudgetui.store.old_formats.stored_lines import verb_of


def _inner_lines(stored: object) -> Iterator[tuple[dict[str, Any], bool]]:
    """Each stored command at any depth, such as a step of tactics, and whether it is played in secret."""
    if isinstance(stored, dict):
        if stored.keys() == {"form", "args"}:
            yield stored, bool(stored["args"].get("secret"))
        elif stored.get("secret") and isinstance(stored.get("command"), dict):
            yield stored["command"], True
        yield from _inner_lines(list(stored.values()))
    elif isinstance(stored, list | tuple):
        for each in stored:
            yield from _inner_lines(each)


def _secret_forms(stored: object) -> Counter[str]:
    return Counter(line["form"] for line, secret in _inner_lines(stored) if secret)


def with_inner_secrets(game: Game, old: Step, new: Command) -> Command:
    """If the correction drops a `secret`, its inner lines are secret, but for those that were open."""
    typed = old.command.args if old.command else {}
    # The events also have the lines that were kept back for a hidden name.
    had = _secret_forms(typed) | Counter(set(_secret_forms(old.events)))
    if old.secret or not had:
        return new
    stored = store_command(game, new)
    args = deepcopy(stored.args)
    lost = had - _secret_forms(args)
    were_open = {line["form"] for line, _ in _inner_lines(typed)} - lost.keys()
    closing = [line for line, _ in _inner_lines(args) if line["form"] not in were_open]
    if not (lost and closing):
        return new
    for line in closing:
        line["args"]["secret"] = True
    return replace(new, args=restore_command(game, replace(stored, args=args)).args)


def names_a_later_secret(today: Game, old: Step, new: Play) -> bool:
    """Whether the correction adds words that name what a character has come to have in secret since."""
    held = HeldInSecret(today)

    def tells(wording: Iterable[Line]) -> bool:
        return any(held.named_by_the_gm(line.read_by("players"), line.about) for line in wording)

    return not new.secret and tells(new.wording) and not tells(old.wording)


def retells_the_unseen(old: Step, new: Command) -> bool:
    """Whether another verb takes the place of an entry that the players never saw, such as a reminder."""
    unseen = old.wording and not any(line.read_by("players") for line in old.wording)
    return bool(unseen) and not old.secret and verb_of(old) != new.verb.name
