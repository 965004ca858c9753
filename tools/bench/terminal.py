"""A program in a real pseudo-terminal, timed from outside by what it draws."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
import time
from collections.abc import Sequence
from typing import Self

COLUMNS, ROWS = 120, 36
QUIET = 0.15
PATIENCE = 60

_ESCAPES = re.compile(r"\x1b\[[0-9;?<>=]*[ -/]*[@-~]")


class Terminal:
    def __init__(self, command: Sequence[str]) -> None:
        self._master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", ROWS, COLUMNS, 0, 0))
        environment = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor"}
        began = time.perf_counter()
        self._process = subprocess.Popen(
            command, stdin=slave, stdout=slave, stderr=slave, env=environment, start_new_session=True
        )
        os.close(slave)
        self._await("Party")
        self.first_frame = time.perf_counter() - began
        self.settle()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        os.write(self._master, b"\x11")
        self.settle()
        try:
            self._process.wait(PATIENCE)
        finally:
            self._process.kill()
            os.close(self._master)

    def _read(self, wait: float) -> bytes:
        try:
            return os.read(self._master, 1 << 16) if select.select([self._master], [], [], wait)[0] else b""
        except OSError:
            return b""

    def _await(self, pattern: str) -> re.Match[str]:
        drawn = b""
        while not (found := re.search(pattern, _ESCAPES.sub("", drawn.decode(errors="ignore")))):
            more = self._read(PATIENCE)
            if not more:
                raise TimeoutError(f"never drew {pattern!r}: {drawn[-400:]!r}")
            drawn += more
        return found

    def shown_after(self, keys: str, pattern: str) -> re.Match[str]:
        os.write(self._master, keys.encode())
        found = self._await(pattern)
        self.settle()
        return found

    def settle(self) -> None:
        while self._read(QUIET):
            pass

    def time(self, key: str, pattern: str) -> float:
        """From the key until the screen shows the pattern."""
        began = time.perf_counter()
        os.write(self._master, key.encode())
        self._await(pattern)
        taken = time.perf_counter() - began
        self.settle()
        return taken

    def memory(self) -> float:
        """Resident megabytes."""
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self._process.pid)])) / 1024
