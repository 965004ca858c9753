"""The players' page of one open campaign. It outlasts a screen that is made anew after a fault."""

from collections.abc import Callable

from fudge_rules.engine.refusals import Refusal
from fudgetui.table.known import Known
from fudgetui.table.table import Table
from fudgetui.web.address import choose, takes_force
from fudgetui.web.room import Room
from fudgetui.web.seats import Seats
from fudgetui.web.server import Server


class Hosting:
    def __init__(self, table: Table) -> None:
        self.room = Room(table.name, Seats(table.log.campaign_id), Known(table))
        self.server: Server | None = None
        self.on_fault: Callable[[Exception], object] = lambda error: None

    def start(self, wish: str, *, force: bool) -> Server:
        """With no wish it stays where it is, unless the machine has left that network."""
        old = self.server
        if old and not wish and takes_force(old.address.ip):
            return old
        address = choose(wish, self.room.seats.address, force=force)
        if old and old.address == address:
            return old
        if old and old.address.port == address.port:
            # Listening on every address clashes with listening on one.
            self.stop()
        server = Server(self.room, address, lambda error: self.on_fault(error))
        try:
            self.room.seats.remember(str(server.address))
        except Refusal:
            server.stop()
            raise
        self.stop()
        self.server = server
        return server

    def stop(self) -> None:
        if self.server:
            self.server.stop()
        self.server = None

    def close_for_good(self) -> None:
        self.stop()
        self.room.waiting = []
        self.room.seats.void()
