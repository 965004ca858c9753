"""The installed command in a real pseudo-terminal, read as a terminal would show it."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import termios
import time
from contextlib import suppress
from pathlib import Path

import pyte

ROOT = Path(__file__).parents[2]
PATIENCE = 30


class RealTerminal:
    def __init__(self, *arguments, size=(80, 24), stderr=None):
        self._master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        unset = ("COLUMNS", "LINES", "TEXTUAL_DISABLE_KITTY_KEY")
        environment = {name: value for name, value in os.environ.items() if name not in unset}
        environment |= {
            "TERM": "xterm-256color",
            "PYTHONPATH": os.pathsep.join((str(ROOT), str(ROOT / "rules"))),
        }
        self.process = subprocess.Popen(
            [sys.executable, "-m", "fudgetui", *map(str, arguments)],
            stdin=slave,
            stdout=slave,
            stderr=stderr or slave,
            env=environment,
            start_new_session=True,
        )
        os.close(slave)
        self.written = b""
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)

    def __enter__(self):
        self.sees("Party")
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()
        os.close(self._master)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self._screen.display) + "\n"

    def type(self, keys):
        os.write(self._master, keys if isinstance(keys, bytes) else keys.encode())

    def hang_up(self):
        """Close the terminal. It is not the app's controlling one, so no SIGHUP is sent."""
        with Path(os.devnull).open("rb") as nothing:
            os.dup2(nothing.fileno(), self._master)

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"It never came:\n{self.text}"
            self._read()

    def sees(self, text):
        self.until(lambda: text in self.text)

    def ends(self):
        """Its exit status."""
        self.until(lambda: self.process.poll() is not None)
        while self._read():
            pass
        return self.process.returncode

    def _read(self):
        data = b""
        with suppress(OSError):
            if select.select([self._master], [], [], 0.05)[0]:
                data = os.read(self._master, 1 << 16)
        self.written += data
        self._stream.feed(data)
        return data
