"""What six connected phones cost the GM, and how soon each hears of a change."""

import json
import select
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from threading import Thread

from tools.bench.campaigns import build
from tools.bench.plans import Plan
from tools.bench.rows import Comparison
from tools.bench.screen import app
from tools.bench.terminal import PATIENCE, Terminal

PHONES = 6
ENTRIES = 100
F8 = "\x1b[19~"


def _seated(terminal: Terminal, port: int, key: str, name: str) -> socket.socket:
    """The stream of a phone that has been let in."""
    joining = HTTPConnection("127.0.0.1", port)
    body = json.dumps({"do": "join", "name": name})
    joining.request("POST", f"/{key}/send", body, {"content-type": "application/json"})
    cookie = joining.getresponse().headers["set-cookie"].partition(";")[0]
    joining.close()
    stream = socket.create_connection(("127.0.0.1", port))
    stream.sendall(f"GET /{key}/events HTTP/1.1\r\nhost: localhost\r\ncookie: {cookie}\r\n\r\n".encode())
    terminal.settle()
    terminal.time(F8, "●")
    return stream


def _wait_for_all(streams: list[socket.socket], sign: bytes, times: list[float]) -> None:
    """Adds the time at which the last of them had the whole change."""
    heard = dict.fromkeys(streams, b"")
    while heard and (ready := select.select(list(heard), [], [], PATIENCE)[0]):
        for stream in ready:
            heard[stream] += stream.recv(1 << 20)
            if b"\n\n" in heard[stream].partition(sign)[2]:
                del heard[stream]
    if not heard:
        times.append(time.perf_counter())


def _enter(terminal: Terminal, number: int, streams: list[socket.socket]) -> tuple[float, float]:
    """From Enter to the repaint, and to the last phone. A roll and a change to a row, by turns."""
    hero, mark = f"Hero {number % 20 + 1}", f"Mark{number}x"
    line = f"effect {hero} {mark}" if number % 2 else f"force roll {hero} Climbing: {mark}"
    terminal.time(line, mark)
    times: list[float] = []
    listener = Thread(target=_wait_for_all, args=(streams, mark.encode(), times))
    listener.start()
    began = time.perf_counter()
    repaint = terminal.time("\r", rf"{ENTRIES + number} \d\d:")
    listener.join()
    return repaint, times[0] - began


def six_phones(plan: Plan, scratch: Path) -> Iterator[Comparison]:
    folders = scratch / "with phones", scratch / "without phones"
    for folder in folders:
        build(folder, ENTRIES, None)
    with Terminal(app(folders[0])) as hosting, Terminal(app(folders[1])) as alone, ExitStack() as stack:
        found = hosting.shown_after("phones localhost:0\r", r"127\.0\.0\.1:(\d+)/(\S{22})/")
        hosting.time("\r", ".")
        names = (f"Hero {number}" for number in range(1, PHONES + 1))
        streams = [stack.enter_context(_seated(hosting, int(found[1]), found[2], name)) for name in names]
        samples = [
            (*_enter(hosting, n, streams), _enter(alone, n, [])[0]) for n in range(1, plan.presses + 1)
        ]
    repaint, sent, without = map(median, zip(*samples, strict=True))
    yield Comparison("Enter to repaint with six phones", repaint, "with none", without, 1.2)
    yield Comparison("A change sent to all six", sent, "Enter to repaint", repaint, 2)
