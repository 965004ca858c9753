"""Write the manual's pages that are made from the declarations: `make reference`."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import MISSING, fields, is_dataclass
from enum import IntEnum
from inspect import cleandoc
from itertools import groupby
from pathlib import Path
from types import NoneType
from typing import Any, Literal, get_args, get_origin, get_type_hints

import click

from fudge_rules.core.house_rules import settings
from fudge_rules.core.levels import level_name
from fudge_rules.core.outcomes.working import OUTCOME_KINDS
from fudge_rules.core.sheets.sheet_items import SHEET_ITEMS
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Option, Verb
from fudge_rules.engine.play import COMMON_OPTIONS
from fudge_rules.engine.state import State
from fudge_rules.systems.four_by_five import spellbook
from fudge_rules.systems.four_by_five.ease import ease_of
from fudgetui.cli import main
from fudgetui.language.help import GRAMMAR, area_title, by_area, shorthands_of
from fudgetui.language.parser import Language
from fudgetui.language.writing import option_usage, usage
from fudgetui.table.rulebook import RULEBOOK
from fudgetui.table.verbs.manifest import TABLE_VERBS
from fudgetui.table.verbs.sentences import TABLE_BOOK
from fudgetui.ui import keys

DOCS = Path(__file__).parent.parent / "docs"
MADE = "<!-- Made by `make reference`. Edit the declarations, not this page. -->"
HOUSE_RULES = """\
Each default below is our own choice, where Fudge or a supplement leaves the matter open. `rule` lists them,
`rule NAME VALUE` changes one, `rule NAME default` puts it back, and `settings` opens a screen of them. A
change belongs to the campaign, is undone like any command, and never alters what already happened. A system
that is off leaves completion and help, but what it began runs its course.

```fudge
rule round 3s
rule dice 3d6
rule psi off
```
"""
WORKED_SPELLS = """\
Every [Four by Five](four-by-five.md) wizard can cast these, as in `weave Ana Might on Bram`. The app plays
the [outcomes](../outcomes.md), and another `power=` moves their numbers along the Power table. A spell with
no outcome is left to the story: the app rolls it, takes the mana and counts its time.
"""
EVENTS = """\
Each event in a [journal entry](format.md) has its name under `event`. A field at its default is
left out, so the names, fields and defaults here are all part of the format. Characters and effects go by
number, levels count from Fair as 0, and times are game seconds since 00:00 on day 1.
"""


def _table(heads: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> Iterator[str]:
    for row in (heads, ("---",) * len(heads), *rows):
        yield "| " + " | ".join(cell.replace("|", "\\|").replace("<", "\\<") for cell in row) + " |"
    yield ""


def _options(options: tuple[Option, ...]) -> Iterator[str]:
    return _table(("Option", "Meaning"), [(f"`{option_usage(each)}`", each.help) for each in options])


def _form(verb: Verb, earlier: list[Verb]) -> Iterator[str]:
    yield from (f"`{usage(verb, options=False)}`", "")
    for paragraph in verb.help:
        yield from (paragraph, "")
    if verb.options and any(form.options == verb.options for form in earlier):
        yield from ("It takes the options above.", "")
    elif verb.options:
        yield from _options(verb.options)
    yield from (*(f"    {example}" for example in verb.examples), "")


def commands(game: Game) -> Iterator[str]:
    language = Language(game, TABLE_VERBS, [TABLE_BOOK])
    areas = by_area(language.verbs)
    yield from (
        "# Commands",
        "",
        MADE,
        "",
        "One language serves the app and scripts. `help WORD` shows the same in the app.",
        "",
    )
    links = [
        (area_title(area), ", ".join(f"[{name}](#{name})" for name in verbs)) for area, verbs in areas.items()
    ]
    yield from _table(("Area", "Verbs"), links)
    yield from ("## Grammar", "", *(f"- {rule}".replace("*", "\\*") for rule in GRAMMAR), "")
    yield from ("[How a line is read](typing.md) has the rules in full.", "")
    yield from ("Any play takes these. `force` and `secret` may also lead the line.", "")
    yield from _options(tuple(game.added(COMMON_OPTIONS)))
    yield from (
        "## Trait lists",
        "",
        "Items go between commas. A name and a level is a trait: `Willpower Great`,",
    )
    yield from (
        "`Willpower: Great` or `Willpower=+2`. An item that ends in a level’s name is always a trait.",
        "",
    )
    items = [(f"`{item.keyword} {item.kind.label}`", item.help) for item in game.added(SHEET_ITEMS)]
    yield from _table(("Item", "Meaning"), items)
    yield from ("## Outcome kinds", "", "What a spell, power or gift can be [said to do](outcomes.md).", "")
    kinds = [(f"`{kind.forms[0]}`", kind.help) for kind in game.offered(OUTCOME_KINDS)]
    yield from _table(("Outcome", "Meaning"), kinds)
    yield from ("## Shorthands", "")
    shorthands = (
        each for verbs in areas.values() for name in verbs for each in shorthands_of(language, name).items()
    )
    yield from _table(
        ("Typed", "Stands for"), [(", ".join(words), f"`{line}`") for line, words in shorthands]
    )
    for area, verbs in areas.items():
        yield from (f"## {area_title(area)} commands", "")
        for name, forms in verbs.items():
            yield from (f"### {name}", "")
            if aliases := [f"`{alias}`" for form in forms for alias in form.aliases]:
                yield from (f"Also typed as {', '.join(aliases)}.", "")
            for place, form in enumerate(forms):
                yield from _form(form, forms[:place])


def house_rules(game: Game) -> Iterator[str]:
    yield from ("# House rules", "", MADE, "", HOUSE_RULES)
    for system, rules in groupby(settings(game), lambda setting: setting.system):
        yield from (f"## {system[0].upper()}{system[1:]}", "")
        yield from _table(("Rule", "Default", "Meaning"), [(f"`{r.name}`", r.default, r.help) for r in rules])


def key_list() -> Iterator[str]:
    yield from ("# Every key", "", MADE, "")
    yield from ("To change a key, use its id in [the config file](keys.md#the-config-file).", "")
    for heading in dict.fromkeys(keys.HEADINGS.values()):
        actions = (action for action in keys.ACTIONS if keys.HEADINGS[action.place] == heading)
        rows = [(" ".join(f"`{key}`" for key in a.keys.split(",")), f"`{a.id}`", a.help) for a in actions]
        yield from (f"## {heading}", "", *_table(("Keys", "Id", "Does"), rows))


def subcommands() -> Iterator[str]:
    yield from ("# Subcommands", "", MADE, "")
    yield from ("[The command line](command-line.md) explains CAMPAIGN, scripts and the exit status.", "")
    for name, command in sorted(main.commands.items()):
        context = click.Context(command, info_name=f"fudgetui {name}")
        arguments = (piece for piece in command.collect_usage_pieces(context) if piece != "[OPTIONS]")
        yield from (f"## {name}", "", f"`{' '.join(('fudgetui', name, *arguments))}`", "")
        yield from (cleandoc(command.help or ""), "")
        options = [each for each in command.params if isinstance(each, click.Option) and not each.hidden]
        if rows := [(f"`{each.get_help_record(context)[0]}`", each.help) for each in options]:
            yield from _table(("Option", "Meaning"), rows)


def worked_spells(game: Game) -> Iterator[str]:
    yield from ("# The worked spells of Four by Five", "", MADE, "", WORKED_SPELLS)
    rows = []
    for page in sorted(spellbook.pages(game), key=lambda page: page.name):
        ease, outcomes = ease_of(game, page.design), spellbook.outcomes_in_words(game, page.design)
        cost = f"{level_name(game, ease.level)}, {ease.mana}"
        rows.append((page.name, page.design.skill, cost, page.about, outcomes))
    yield from _table(("Spell", "Skill", "Ease, mana", "In the story", "Outcomes"), rows)


def _type_name(hint: object, records: dict[str, type]) -> str:
    """Notes each record that it meets, for the page to describe too."""
    arguments = get_args(hint)
    if get_origin(hint) is Literal:
        return " or ".join(map(json.dumps, arguments))
    if get_origin(hint) is tuple:
        return f"[{', '.join('…' if each is ... else _type_name(each, records) for each in arguments)}]"
    if arguments:
        return " or ".join(_type_name(each, records) for each in arguments)
    assert isinstance(hint, type)
    if is_dataclass(hint):
        records[hint.__name__] = hint
        return hint.__name__
    return "null" if hint is NoneType else "int" if issubclass(hint, IntEnum) else hint.__name__


def _fields(kind: Any, records: dict[str, type]) -> str:
    described = []
    for field in fields(kind):
        default = "" if field.default is MISSING else f" = {json.dumps(field.default)}"
        described.append(f"`{field.name}` {_type_name(get_type_hints(kind)[field.name], records)}{default}")
    return "; ".join(described)


def events(game: Game) -> Iterator[str]:
    records: dict[str, type] = {}
    yield from ("# Stored events", "", MADE, "", EVENTS)
    yield from _table(
        ("Event", "Fields"), [(f"`{n}`", _fields(k, records)) for n, k in game.book.events.items()]
    )
    described: dict[str, str] = {}
    while name := next((name for name in records if name not in described), None):
        described[name] = _fields(records[name], records)
    yield from _table(("Record", "Fields"), sorted(described.items()))


def pages() -> dict[Path, str]:
    game = Game(RULEBOOK, State())
    made = {
        "commands.md": commands(game),
        "events.md": events(game),
        "house-rules.md": house_rules(game),
        "key-list.md": key_list(),
        "subcommands.md": subcommands(),
        "systems/worked-spells.md": worked_spells(game),
    }
    return {DOCS / name: "\n".join(lines).rstrip() + "\n" for name, lines in made.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8", newline="\n")
