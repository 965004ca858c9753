"""The code that the players scan, and who has joined so far."""

from collections.abc import Callable, Iterator
from itertools import zip_longest

import segno
from rich.cells import cell_len, set_cell_size
from rich.text import Text
from textual import events
from textual.app import ComposeResult

from fudge_rules.core.fudge_dice import PLAYER_DICE
from fudge_rules.engine.text import listed
from fudgetui.ui.dialogs.frame import Dialog, Hint
from fudgetui.ui.dialogs.reader import Reader
from fudgetui.ui.dialogs.typeset import BLANK, wrapped
from fudgetui.ui.editor import key_of
from fudgetui.ui.keys import TYPING, Keymap, label
from fudgetui.web.address import private_ips
from fudgetui.web.room import Room
from fudgetui.web.seats import Seat

# The width in cells of the largest code that fits 80×24, with its light border.
CODE_WIDTH = 37


def code_rows(link: str) -> list[Text]:
    """Two rows of the code to a line. The light squares are the ink, so it also scans with no colour."""
    code = segno.make_qr(link, error="l")
    border = min(max((CODE_WIDTH - len(code.matrix)) // 2, 2), 4)
    rows = [list(row) for row in code.matrix_iter(border=border)]
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows))
    return [
        Text(
            "".join("█▄▀ "[upper + 2 * lower] for upper, lower in zip(*pair, strict=True)),
            "#ffffff on #000000",
        )
        for pair in pairs
    ]


class CodeScreen(Dialog[None]):
    def __init__(self, link: str, room: Room, keymap: Keymap, seat: Callable[[Seat, bool], object]) -> None:
        """`seat` lets a phone in or turns it away."""
        super().__init__("Phones")
        self._link, self._room, self._keymap, self._seat = link, room, keymap, seat
        self._code = code_rows(link)
        self._other_ips = [ip for ip in private_ips() if f"//{ip}:" not in link]
        self._reader = Reader(self._lines)

    @property
    def _joining(self) -> Seat | None:
        return next((each for each in self._room.waiting if isinstance(each, Seat)), None)

    def body(self) -> ComposeResult:
        yield self._reader

    def caption(self, width: int) -> list[Text]:
        return wrapped(self.ink(self._link, "heading"), width)

    def hints(self) -> Iterator[Hint]:
        if joining := self._joining:
            yield label(self._keymap.key("accept")), f"let {joining.name} in"
            yield label(self._keymap.key("decline")), "turn away"

    def show_news(self) -> None:
        self._reader.redraw()
        self.tell()

    def action_choose(self) -> None:
        self.dismiss(None)

    def on_key(self, event: events.Key) -> None:
        action = self._keymap.action(key_of(event), TYPING)
        if action in ("accept", "decline") and (joining := self._joining):
            self._seat(joining, action == "accept")
            self.show_news()

    def _lines(self, width: int) -> list[Text]:
        side = self._code[0].cell_len
        beside = width - side - 3
        words = [row for text in self._words() for row in wrapped(text, beside if beside >= 20 else width)]
        if beside < 20:
            return [*self._code, *words]
        rows = zip_longest(self._code, words)
        return [Text.assemble(code or " " * side, "   ", text or "") for code, text in rows]

    def _words(self) -> Iterator[Text]:
        room = self._room
        if self._link.startswith(("http://127.", "http://[::1]")):
            yield self.ink("Only this machine can open this address.", "warn")
        else:
            yield Text(
                "Players join the network that this machine is on, scan the code and pick their character."
            )
        if self._other_ips:
            lines = listed([f"“phones {ip}”" for ip in self._other_ips[:2]], "or")
            yield self.ink(f"For another network, type {lines}.", "muted")
        yield BLANK
        asking = {each.who for each in room.waiting if isinstance(each, Seat)}
        widest = max(map(cell_len, room.party.values()), default=0)
        for who, name in room.party.items():
            if who in asking:
                state = self.ink(
                    "asks to replace its phone" if who in room.seats.taken else "asks to join", "warn"
                )
            elif who in room.present:
                state = self.ink("connected", "good")
            else:
                state = self.ink("not connected" if who in room.seats.taken else "no phone", "muted")
            yield Text.assemble(set_cell_size(name, widest + 2), state)
        yield BLANK
        yield self.ink("With no seat, the page is a view for a television.", "muted")
        if room.known.game("players").rule(PLAYER_DICE) != "ask":
            yield self.ink("“rule player-dice ask” lets them roll their own dice.", "muted")
        yield self.ink("It is not encrypted, so use a network that you trust.", "muted")
