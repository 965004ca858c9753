"""Where each part of the screen goes. Panes share the height by what they have to show."""

from collections.abc import Sequence

from textual.geometry import Region, Size

from fudge_rules.engine.records import record
from fudgetui.ui.widgets.canvas import Canvas
from fudgetui.ui.widgets.fight import FightPanel
from fudgetui.ui.widgets.log import LogPane
from fudgetui.ui.widgets.rows import FRAMED, RowPane
from fudgetui.ui.widgets.surface import Places as Places

# The least that holds two columns of panes, and the width from which there is a third.
TWO_COLUMNS = Size(60, 9)
THREE_COLUMNS = 170
# What the log keeps of its column, however much the others there want.
_LEAST_LOG = 5


@record
class Parts:
    header: Canvas
    rows: Sequence[RowPane]
    log: LogPane
    fight: FightPanel
    panel: Canvas
    answer: Canvas
    sheet: Canvas
    # The lines under the panes, from the top down, and the same in order of how badly they are needed.
    below: Sequence[Canvas]
    by_need: Sequence[Canvas]
    # The pane to show where there is room for only one, and whether the GM has asked for that.
    foremost: Canvas
    zoomed: bool


def share(height: int, *wants: Sequence[int]) -> list[int]:
    """Meet each round of wants before the next. Within a round, the smallest are met in full first."""
    given = [0] * len(wants[0])
    for wanted in wants:
        short = sorted(
            (i for i, has in enumerate(given) if wanted[i] > has), key=lambda i: wanted[i] - given[i]
        )
        for served, i in enumerate(short):
            given[i] += min(wanted[i] - given[i], (height - sum(given)) // (len(short) - served))
    return given


def arrange(parts: Parts, size: Size) -> Places:
    width, left = size
    heights: dict[Canvas, int] = {}
    for part in parts.by_need:
        wanted = part.need(width) if size.height >= 16 else part.least(width)
        heights[part] = min(wanted, left if not heights else max(left - 2, 0), max(size.height // 3, 1))
        left -= heights[part]
    top = heights[parts.header]
    return {
        **_stack(Region(0, 0, width, top), [parts.header], [top]),
        **_body(parts, Region(0, top, width, left)),
        **_stack(Region(0, top + left, width, 0), parts.below, [heights[part] for part in parts.below]),
    }


def _body(parts: Parts, body: Region) -> Places:
    if not body.area:
        return {}
    if parts.zoomed:
        return {parts.foremost: body}
    if body.height < TWO_COLUMNS.height:
        return {parts.answer if parts.answer.need(body.width) else parts.foremost: body}
    panels = [parts.fight, parts.panel]
    if body.width < TWO_COLUMNS.width:
        return _column(body, parts.foremost, [*panels, parts.answer])
    if body.width >= THREE_COLUMNS and (parts.sheet.need(body.width) or parts.answer.need(body.width)):
        body, aside = body.split_vertical(-(body.width * 27 // 100))
        third = _column(aside, parts.sheet, [parts.answer])
        under_log = panels
    else:
        third, under_log = {}, [*panels, parts.answer]
    left, right = body.split_vertical(min(max(body.width * 45 // 100, min(39, body.width // 2)), 76))
    heights = _share_rows(parts.rows, left.size, fighting=parts.fight.plan is not None)
    return {**_stack(left, parts.rows, heights), **_column(right, parts.log, under_log), **third}


def _share_rows(panes: Sequence[RowPane], size: Size, *, fighting: bool) -> list[int]:
    """Each pane in use has at least its title. In a fight the fighters come before all else."""
    width, height = size
    least = [pane.least(width) for pane in panes]
    # With no line to spare, there is no call to lay out the rows that are out of sight.
    need = [pane.need(width) for pane in panes] if sum(least) < height else least
    foremost = [pane.active or pane is panes[0] for pane in panes]
    barest = [min(wanted, FRAMED if first else 1) for wanted, first in zip(least, foremost, strict=True)]
    favoured = [wanted * (first and fighting) for wanted, first in zip(least, foremost, strict=True)]
    # What an empty pane teaches comes after every word of the others.
    told = [wanted if pane.rows else 0 for pane, wanted in zip(panes, need, strict=True)]
    _, *others = share(height, barest, favoured, least, told, need)
    # Two lines hold no frame, and say no more than one.
    others = [1 if given < FRAMED and given else given for given in others]
    return [height - sum(others), *others]


def _column(column: Region, main: Canvas, under: Sequence[Canvas]) -> Places:
    """`main` takes what those under it leave."""
    room = column.height - min(_LEAST_LOG, column.height // 3)
    # A long list of exchanges leaves up to half of the column to the latest results.
    wanted = main.latest_need(column.width) if isinstance(main, LogPane) else column.height
    kept = min(wanted, column.height // 2)
    yielding = (part for part in under if isinstance(part, FightPanel) and not part.ordering)
    most: dict[Canvas, int] = dict.fromkeys(yielding, max(column.height - kept, FRAMED))
    heights = share(room, [min(part.need(column.width), most.get(part, room)) for part in under])
    return _stack(column, [main, *under], [column.height - sum(heights), *heights])


def _stack(column: Region, parts: Sequence[Canvas], heights: Sequence[int]) -> Places:
    places, y = {}, column.y
    for part, height in zip(parts, heights, strict=True):
        if height > 0:
            places[part] = Region(column.x, y, column.width, height)
            y += height
    return places
