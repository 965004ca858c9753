"""What every connection and request must pass before the table hears of it."""

import asyncio
from collections.abc import Callable
from ipaddress import ip_address
from time import monotonic
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

from fudgetui.web.messages import Rejected
from fudgetui.web.seats import same_key

MAX_BODY = 4096
MAX_CONNECTIONS = 96
MAX_CONNECTIONS_OF_A_PHONE = 24
# Each address may make a burst of requests, and then so many a second.
BURST, RATE = 80, 10
# Seconds in which a request must arrive whole.
PATIENCE = 10.0
# Seconds that a request over the rate waits before it is refused.
PENALTY = 1.0
# The bytes that may wait for a phone that is not reading.
MAX_UNSENT = 512 * 1024

HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}


class Connection(H11Protocol):
    """Drops a connection that is one too many, never finishes its request, or stops reading."""

    _deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        transport.set_write_buffer_limits(MAX_UNSENT)
        peers = [each.client[0] for each in self.connections if isinstance(each, Connection) and each.client]
        own = peers.count(self.client[0]) if self.client else 0
        if len(peers) > MAX_CONNECTIONS or own > MAX_CONNECTIONS_OF_A_PHONE:
            transport.abort()
        self._await_request()

    def on_response_complete(self) -> None:
        self._await_request()
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._deadline:
            self._deadline.cancel()
        super().connection_lost(exc)

    def pause_writing(self) -> None:
        self.transport.abort()

    def _await_request(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline = self.loop.call_later(PATIENCE, self._drop_unless_answering)

    def _drop_unless_answering(self) -> None:
        if not self.cycle or self.cycle.more_body or self.cycle.response_complete:
            self.transport.abort()


class Guard:
    """Checks the rate, the host, the table's key and the origin, and gives every reply safe headers."""

    def __init__(self, app: ASGIApp, table_key: Callable[[], str]) -> None:
        self._app = app
        self._table_key = table_key
        # For each address that has asked lately, when it will have its whole burst again.
        self._rested_at: dict[str, float] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        app = self._app
        try:
            await self._check(scope)
        except Rejected as rejected:
            app = PlainTextResponse(rejected.reason, rejected.status, {"connection": "close"})
        await app(scope, receive, send_safely)

    async def _check(self, scope: Scope) -> None:
        if not self._is_within_rate(scope["client"][0] if scope["client"] else ""):
            # The wait slows a flood, because each address has only a few connections.
            await asyncio.sleep(PENALTY)
            raise Rejected("That is too many requests. Wait a moment.", 429)
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        if not _is_an_address(host):
            raise Rejected("Open the table by its address in figures, as the GM’s screen shows it.", 400)
        if not same_key(scope["path"][1:].partition("/")[0], self._table_key()):
            raise Rejected("This link does not work, or no longer does. Scan the GM’s code again.", 403)
        if scope["method"] != "GET" and headers.get("origin", f"http://{host}") != f"http://{host}":
            raise Rejected("That came from another site’s page. Use the table’s own.", 403)

    def _is_within_rate(self, peer: str) -> bool:
        now = monotonic()
        self._rested_at = {each: then for each, then in self._rested_at.items() if then > now}
        rested_at = self._rested_at.get(peer, now) + 1 / RATE
        if within := rested_at - now <= BURST / RATE:
            self._rested_at[peer] = rested_at
        return within


def _is_an_address(host: str) -> bool:
    """Another site can point any name of its own at this machine, but not an address or localhost."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return "@" not in host and (name == "localhost" or bool(ip_address(name)))
    except ValueError:
        return False


async def read_body(request: Request) -> bytes:
    # No form on another site can send this type.
    if request.headers.get("content-type", "").partition(";")[0] != "application/json":
        raise Rejected("The table takes only JSON. Use its own page.", 415)
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > MAX_BODY:
            raise Rejected(f"That is over {MAX_BODY:,} bytes. Send less.", 413)
    return body
