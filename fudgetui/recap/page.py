"""The story as one HTML page, which runs no script and loads nothing."""

from collections.abc import Iterator
from html import escape
from importlib.resources import files

from fudge_rules.core.checks import CRITICAL
from fudge_rules.engine.dice import Throw
from fudge_rules.engine.text import MINUS, plural, signed
from fudgetui.recap.luck import NATURALS, Luck, dice_named
from fudgetui.recap.passages import Passage
from fudgetui.recap.rolls import Roll
from fudgetui.recap.scenes import Round, Scene, SceneEnd
from fudgetui.recap.selection import Selection
from fudgetui.recap.story import Chapter, Day, Fortunes, Standing, byline, clock, story, when

_HEAD = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<header><h1>{campaign}</h1><p>{byline}</p></header>
<main>
"""
_FUDGE_FACES = {1: '<i class="plus">+</i>', 0: '<i class="blank">0</i>', -1: f'<i class="minus">{MINUS}</i>'}
_CRITICALS = {CRITICAL: ("critical success", "critical successes"), -CRITICAL: ("critical failure",)}
# A luck chart, in its own units: the width of each result's column, and the height of the tallest bar.
_COLUMN, _HEIGHT = 20, 48


def write_page(selection: Selection) -> Iterator[str]:
    campaign = escape(selection.campaign)
    yield _HEAD.format(
        title=f"{campaign}, session {selection.session}" if selection.session else campaign,
        style=files(__package__).joinpath("page.css").read_text("utf-8"),
        campaign=campaign,
        byline=byline(selection),
    )
    shown = None
    for block in story(selection):
        if isinstance(block, Passage):
            yield _passage(block, timed=block.at != shown or bool(block.rolls))
            shown = None if block.tone == "note" else block.at
        else:
            yield _frame(block) + "\n"
            shown = None
    yield "</main>\n</body>\n</html>\n"


def _tag(name: str, style: str, text: str) -> str:
    """Nothing, if there is no text."""
    return f'<{name} class="{style}">{escape(text)}</{name}>' if text else ""


def _frame(block: Chapter | Day | Scene | SceneEnd | Round | Standing | Fortunes) -> str:
    match block:
        case Chapter(title):
            return _tag("h2", "chapter", title)
        case Day(number):
            return _tag("p", "day", f"Day {number}")
        case Scene(kind, label, title):
            return f'<section class="scene {kind}">\n<h3>{_tag("span", "label", label)} {escape(title)}</h3>'
        case SceneEnd():
            return "</section>"
        case Round(number):
            return _tag("h4", "round", f"Round {number}")
        case Standing():
            return _standing(block)
        case Fortunes(lucks):
            return _fortunes(lucks)


def _passage(passage: Passage, *, timed: bool) -> str:
    secret = ' <span class="tag">secret</span>' if passage.secret else ""
    line = f"<p>{escape(passage.text)}{secret}</p>" if passage.text or secret else ""
    details = "".join(
        f"<li>{_roll(detail, passage.at) if isinstance(detail, Roll) else escape(detail)}</li>"
        for detail in passage.details
    )
    time = _tag("span", "time", clock(passage.at)) if timed and passage.tone != "note" else ""
    listed = f"<ul>{details}</ul>" if details else ""
    return f'<div class="beat {passage.tone}">{time}{line}{listed}</div>\n'


def _roll(roll: Roll, beside: int) -> str:
    critical = {CRITICAL: " high", -CRITICAL: " low"}.get(roll.natural or 0, "")
    outcome = (
        *map(_dice, roll.throws),
        "=" if roll.throws else "",
        _tag("b", "result" + critical, roll.result.name),
        f"vs {escape(roll.against.name)}" if roll.against else "",
    )
    parts = (
        _tag("b", "who", roll.who),
        _tag("em", "for", ", ".join(filter(None, (roll.occasion, when(roll.at, beside))))),
        escape(roll.footing),
        f'<span class="outcome">{" ".join(filter(None, outcome))}</span>',
    )
    return " ".join(filter(None, parts))


def _dice(throw: Throw) -> str:
    if not throw.faces:
        faces = _tag("i", "called", str(throw.result) if throw.sides else signed(throw.result))
    else:
        faces = " ".join(f"<i>{face}</i>" if throw.sides else _FUDGE_FACES[face] for face in throw.faces)
    return f'<span class="dice">{faces}</span>'


def _standing(standing: Standing) -> str:
    cards = "".join(
        f'<div class="card"><h3>{heading}</h3><ul>{"".join(map(_item, items))}</ul></div>\n'
        for heading, items in standing.sections.items()
    )
    return _closing("Where things stand", standing.when, "standing", cards)


def _item(item: str) -> str:
    subject, colon, rest = item.partition(": ")
    return f"<li><b>{escape(subject)}</b>: {escape(rest)}</li>" if colon else f"<li>{escape(item)}</li>"


def _fortunes(lucks: list[Luck]) -> str:
    caption = f"Bars are the dice as they fell. The line is the curve of {dice_named(lucks)}."
    return _closing("Luck", caption, "luck", "".join(map(_luck, lucks)))


def _closing(title: str, caption: str, style: str, cards: str) -> str:
    heading = _tag("h2", "chapter", title) + _tag("p", "caption", caption)
    return f'<section class="closing">{heading}\n<div class="cards {style}">\n{cards}</div></section>'


def _luck(luck: Luck) -> str:
    counts = (
        plural(luck.fell[natural], *names) for natural, names in _CRITICALS.items() if luck.fell[natural]
    )
    criticals = "<br>".join(counts) or "no criticals"
    return (
        f'<div class="card{" party" if luck.in_party else ""}"><h3>{escape(luck.name)}</h3>'
        f"{_tag('p', 'verdict', luck.verdict)}{_chart(luck)}"
        f"<p>{plural(luck.rolls, 'roll')}, mean {luck.mean}<br>{criticals}</p></div>\n"
    )


def _chart(luck: Luck) -> str:
    scale = _HEIGHT / max(*luck.seen, *luck.expected)
    middles = [(place + 0.5) * _COLUMN for place in range(len(NATURALS))]
    labels = [signed(natural) if natural else "0" for natural in NATURALS]
    bars = "".join(
        f'<rect x="{x - 7:g}" y="{-count * scale:.1f}" width="14" height="{count * scale:.1f}" rx="1.5"/>'
        for x, count in zip(middles, luck.seen, strict=True)
        if count
    )
    curve = " ".join(f"{x:g},{-count * scale:.1f}" for x, count in zip(middles, luck.expected, strict=True))
    axis = "".join(f'<text x="{x:g}" y="12">{label}</text>' for x, label in zip(middles, labels, strict=True))
    spoken = ", ".join(f"{n} at {label}" for n, label in zip(luck.seen, labels, strict=True) if n)
    box = f"0 {-_HEIGHT - 2} {_COLUMN * len(NATURALS)} {_HEIGHT + 17}"
    drawing = f'{bars}<polyline points="{curve}"/>{axis}'
    return f'<svg viewBox="{box}" role="img" aria-label="{spoken}">{drawing}</svg>'
