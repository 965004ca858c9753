"""The routes, and uvicorn in the app's own loop."""

import asyncio
import json
import logging
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractContextManager, nullcontext
from importlib.resources import files

import uvicorn
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route

from fudgetui.web.address import Address, for_phones, listen
from fudgetui.web.guards import Connection, Guard, read_body
from fudgetui.web.messages import Join, Rejected, read_message
from fudgetui.web.page import Pages
from fudgetui.web.room import Room

# Seconds between signs of life, by which a page knows that its stream still stands.
HEARTBEAT = 10.0
# Seconds in which the pages are told that the table has closed.
FAREWELL = 0.05
SEAT_COOKIE, COOKIE_SECONDS = "seat", 400 * 24 * 3600
_FILES = {"page.css": "text/css", "page.js": "text/javascript", "icon.svg": "image/svg+xml"}

# With no handler, Python would print uvicorn's warnings over the app's screen.
logging.getLogger("uvicorn").addHandler(logging.NullHandler())


class _Uvicorn(uvicorn.Server):
    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        """Signals stay the app's."""
        return nullcontext()


class Server:
    def __init__(self, room: Room, address: Address, on_fault: Callable[[Exception], object]) -> None:
        """It listens from now on, or raises a refusal that says what to do."""
        self._room = room
        self._pages = Pages(room)
        self._on_fault = on_fault
        self._socket: socket.socket = listen(address)
        self._stopped = False
        self._last_fault = ""
        self.address = address._replace(port=self._socket.getsockname()[1])
        self._reached_at = for_phones(self.address)
        routes = [
            Route("/{key}/", self._page),
            Route("/{key}/events", self._events),
            Route("/{key}/story", self._story),
            Route("/{key}/offers", self._offers),
            Route("/{key}/send", self._receive, methods=["POST"]),
            *(Route(f"/{{key}}/{name}", self._file) for name in _FILES),
        ]
        handlers = {Rejected: self._failed, ClientDisconnect: self._failed, Exception: self._failed}
        config = uvicorn.Config(
            Guard(Starlette(routes=routes, exception_handlers=handlers), lambda: room.seats.table_key),
            http=Connection,
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            workers=1,
        )
        self._uvicorn = _Uvicorn(config)
        self._uvicorn.servers = []
        self._task = asyncio.create_task(self._serve())

    @property
    def link(self) -> str:
        return f"http://{self._reached_at}/{self._room.seats.table_key}/"

    def stop(self) -> None:
        """The port is free when this returns. uvicorn's own way to stop would wait for the streams."""
        self._stopped = True
        self._task.cancel()
        self._room.wake()
        for server in self._uvicorn.servers:
            server.close()
        self._socket.close()
        if not (loop := self._task.get_loop()).is_closed():
            loop.call_later(FAREWELL, self._drop_connections)

    def _drop_connections(self) -> None:
        for connection in list(self._uvicorn.server_state.connections):
            connection.transport.abort()

    async def _serve(self) -> None:
        try:
            await self._uvicorn.serve([self._socket])
        except Exception as error:
            self._on_fault(error)

    async def _failed(self, request: Request, error: Exception) -> Response:
        if isinstance(error, Rejected):
            return PlainTextResponse(error.reason, error.status)
        # A page tries again every few seconds, and the GM need hear of a fault only once.
        if not isinstance(error, ClientDisconnect) and repr(error) != self._last_fault:
            self._last_fault = repr(error)
            self._on_fault(error)
        return PlainTextResponse("The GM’s app went wrong. Try again.", 500)

    # These are coroutines so that Starlette runs them in the app's loop, and never on a thread.

    async def _page(self, request: Request) -> Response:
        return HTMLResponse(self._pages.shell())

    async def _file(self, request: Request) -> Response:
        name = request.scope["path"].rpartition("/")[2]
        return Response(files(__package__).joinpath(name).read_bytes(), media_type=_FILES[name])

    async def _story(self, request: Request) -> Response:
        return HTMLResponse(self._pages.story(self._room.seated_as(_seat_key(request))))

    async def _offers(self, request: Request) -> Response:
        return HTMLResponse(self._pages.offers(self._room.seat_of(_seat_key(request))))

    async def _receive(self, request: Request) -> Response:
        message, response = read_message(await read_body(request)), Response(status_code=204)
        if self._stopped:
            raise Rejected("The table has closed.", 503)
        if isinstance(message, Join):
            key, path = self._room.join(_seat_key(request), message.name), f"/{self._room.seats.table_key}/"
            response.set_cookie(SEAT_COOKIE, key, COOKIE_SECONDS, path=path, httponly=True, samesite="strict")
        else:
            self._room.receive(self._room.seat_of(_seat_key(request)), message)
        return response

    async def _events(self, request: Request) -> Response:
        return StreamingResponse(self._stream(_seat_key(request)), media_type="text/event-stream")

    async def _stream(self, key: str) -> AsyncIterator[str]:
        """The whole view, and then each part that changes. Secret play changes none, so it sends nothing."""
        room, table_key, loop = self._room, self._room.seats.table_key, asyncio.get_running_loop()
        sent: dict[str, str] = {}
        beat_at = loop.time() + HEARTBEAT
        with room.connected(key) as news:
            while not self._stopped:
                news.clear()
                async with self._pages.turn():
                    parts = self._pages.parts(key) if not self._stopped else sent
                changed = {name: html for name, html in parts.items() if sent.get(name) != html}
                if changed or loop.time() >= beat_at:
                    sent, beat_at = parts, loop.time() + HEARTBEAT
                    yield f"data: {json.dumps(changed, ensure_ascii=False)}\n\n"
                beat = loop.call_at(beat_at, news.set)
                await news.wait()
                beat.cancel()
        if table_key != room.seats.table_key:
            yield "event: void\ndata:\n\n"


def _seat_key(request: Request) -> str:
    return request.cookies.get(SEAT_COOKIE, "")
