"""Write the manual's pages that are made from the declarations: `make reference`."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import MISSING, fields, is_dataclass
from enum import IntEnum
from itertools import groupby
from pathlib import Path
from types import NoneType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from fudge_rules.core.house_rules import settings
from fudge_rules.core.sheets.sheet_items import SHEET_ITEMS
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Option, Verb
from fudge_rules.engine.play import COMMON_OPTIONS
from fudge_rules.engine.state import State
from fudgetui.language.help import GRAMMAR, area_title, by_area, shorthands_of
from fudgetui.language.parser import Language
from fudgetui.language.writing import option_usage, usage
from fudgetui.table.rulebook import RULEBOOK
from fudgetui.table.verbs.manifest import TABLE_VERBS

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
EVENTS = """\
Each event in a [journal entry](files.md#the-format) has its name under `event`. A field at its default is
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
    areas = by_area(Language(game, TABLE_VERBS).verbs)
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
    yield from ("## Shorthands", "")
    shorthands = (each for verbs in areas.values() for name in verbs for each in shorthands_of(name).items())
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
    made = {"commands.md": commands(game), "house-rules.md": house_rules(game), "events.md": events(game)}
    return {DOCS / name: "\n".join(lines).rstrip() + "\n" for name, lines in made.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8", newline="\n")
