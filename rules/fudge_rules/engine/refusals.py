"""The three ways a line is turned down. A refused command writes nothing."""


class Refusal(Exception):
    """Says the cause and the fix. `span` is the part of the line at fault, and `fix` a corrected line."""

    def __init__(self, reason: str, *, span: tuple[int, int] | None = None, fix: str | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.span = span
        self.fix = fix


class Malformed(Refusal):
    """The line cannot be read."""


class Ambiguous(Refusal):
    """The line can be read in more than one way."""


class NotAllowed(Refusal):
    """The line is clear, but cannot be done now."""
