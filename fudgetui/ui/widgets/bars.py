"""The lines above and below the panes: header, coming events, notices and footer."""

from collections.abc import Sequence
from functools import lru_cache

from rich.text import Text

from fudge_rules.core.display.panes import Coming, View, gravest
from fudge_rules.engine.records import record
from fudge_rules.engine.wording import Line, Tone
from fudgetui.ui.ink import as_many_as_fit, clickable, cut, hanging, spread, styled
from fudgetui.ui.keys import label
from fudgetui.ui.widgets.canvas import Canvas


class Header(Canvas):
    view: View

    def __init__(self, campaign: str, badge: str) -> None:
        super().__init__("header")
        self.campaign = campaign
        # Who is connected, from the fullest wording to the barest.
        self.phones: Sequence[Text] = ()
        self._badge = Text.assemble(Text(f" {badge} ", "past"), style="reverse") if badge else Text()

    def draw(self, width: int, height: int) -> list[Text]:
        view = self.view
        name = Text.assemble(self._badge, " ", (self.campaign, "heading"))
        session = name + styled(f" · {view.session}", "muted")
        time = styled(view.clock, "strong")
        clock = (
            cut(styled(view.place, "strong"), width // 3) + styled(" · ", "muted") + time
            if view.place
            else time
        )
        moon = clock + styled(f" · {view.moon}", "muted")
        fight = styled(f"{view.fight} ", "heading") if view.fight else Text()
        fullest, *shorter = [each + "  " + fight for each in self.phones] or [fight]
        # From the fullest wording to the barest.
        for left, middle, right in (
            (session, moon, fullest),
            (name, moon, fullest),
            *((name, clock, each) for each in (fullest, *shorter)),
            *((self._badge, each, (fullest, *shorter)[-1]) for each in (clock, time)),
        ):
            spare = width - left.cell_len - middle.cell_len - right.cell_len
            if spare >= 4:
                centred = (width - middle.cell_len) // 2 - left.cell_len
                gap = min(max(centred, 2), spare - 2) if right else spare - 1
                return [Text.assemble(spread(left + " " * gap + middle, right, width), style="bar")]
        return [Text.assemble(spread(self._badge + " " + (fight or time), Text(), width), style="bar")]


class ComingLine(Canvas):
    def __init__(self) -> None:
        super().__init__("coming")
        self.coming: Sequence[Coming] = ()
        # How many more there are besides.
        self.more = 0

    def need(self, width: int) -> int:
        return int(bool(self.coming))

    def draw(self, width: int, height: int) -> list[Text]:
        events, more, room = Text(), Text(), width - 8
        for count in range(len(self.coming), 0, -1):
            events = styled(" · ", "muted").join(map(_deadline, gravest(self.coming, count)))
            left_out = len(self.coming) - count + self.more
            more = clickable(styled(f" · +{left_out} more" if left_out else "", "warn"), line="show clock")
            if events.cell_len + more.cell_len <= room:
                break
        return [Text.assemble((" Next  ", "muted"), cut(events, max(room - more.cell_len, 1)), more)]


def _deadline(event: Coming) -> Text:
    text = styled(event.text, "bad" if event.gravity else "plain")
    return Text.assemble((event.when, "warn"), event.when and " ", text)


class Notice(Canvas):
    """A refusal, an alert or a short reply, just above the command line."""

    def __init__(self) -> None:
        super().__init__("notice")
        self.said: Sequence[Line] = ()

    def say(self, text: str, tone: Tone = "plain") -> None:
        self.said = (Line(text, 0, tone),)

    def need(self, width: int) -> int:
        return len(self._wrapped(width))

    def draw(self, width: int, height: int) -> list[Text]:
        lines = self._wrapped(width)
        if len(lines) > height:
            lines[height - 1 :] = [cut(lines[height - 1], width - 2) + " …"]
        return lines

    def _wrapped(self, width: int) -> list[Text]:
        lines = []
        for line in self.said:
            sign = {"bad": "✗", "alert": "!", "warn": "!"}.get(line.tone, "·")
            lines += hanging(Text(f" {sign} ", line.tone), Text(line.text, line.tone), width - 1)
        return lines


@record
class Tip:
    key: str
    does: str
    # It is the obvious thing to do next.
    urged: bool = False
    # A second key, which does the same the other way.
    twin: str = ""
    # It keeps its place at the right, however many others there are.
    pinned: bool = False

    @property
    def text(self) -> Text:
        keys = " ".join(label(key) for key in (self.twin, self.key) if key)
        tip = Text.assemble((keys, "key"), " ", (self.does, "strong" if self.urged else "muted"))
        return clickable(tip, key=self.key)


class Footer(Canvas):
    def __init__(self) -> None:
        super().__init__("footer")
        # The most useful first.
        self.tips: Sequence[Tip] = ()

    def draw(self, width: int, height: int) -> list[Text]:
        return [_footer(tuple(self.tips), width)]


@lru_cache(maxsize=32)
def _footer(tips: tuple[Tip, ...], width: int) -> Text:
    gap = Text("   " if width >= 110 else "  ")
    pinned = [gap + tip.text for tip in tips if tip.pinned and width >= 40]
    right = Text.assemble(*pinned, " ")
    others = (tip.text for tip in tips if not (tip.pinned and pinned))
    left = as_many_as_fit(others, gap, width - right.cell_len - 1)
    return Text.assemble(spread(Text.assemble(" ", left), right, width), style="bar")
