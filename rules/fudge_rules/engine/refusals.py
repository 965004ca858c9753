"""The ways a line is turned down. A refused command writes nothing."""

from collections.abc import Mapping
from typing import Self


class Refusal(Exception):
    """Says the cause and the fix. `span` is the part of the line at fault, and `fix` a corrected line.

    `code` names the kind of cause for programs and tests, and stays the same when the wording changes.
    """

    code = "refused"

    def __init__(
        self, reason: str, *, span: tuple[int, int] | None = None, fix: str | None = None, code: str = ""
    ) -> None:
        super().__init__(reason)
        self.reason = reason
        self.span = span
        self.fix = fix
        self.code = code or self.code

    def __copy__(self) -> Self:
        new = type(self).__new__(type(self), self.reason)
        new.__dict__.update(self.__dict__)
        return new


class Malformed(Refusal):
    """The line cannot be read."""

    code = "unreadable"


class Unfinished(Malformed):
    """The line is right as far as it goes."""

    code = "unfinished"


class Ambiguous(Refusal):
    """The line can be read in more than one way."""

    code = "ambiguous"


class NotAllowed(Refusal):
    """The line is clear, but cannot be done now."""

    code = "not-allowed"


class AgainstTheRules(NotAllowed):
    """A rule of the game forbids it, and `force` would overrule that."""

    code = "against-the-rules"


class Slip(Malformed):
    """A word that may be a slip for another. The parser suggests the first fix that would be accepted."""

    def __init__(
        self,
        cause: str,
        fixes: Mapping[str, str],
        advice: str = "",
        *,
        span: tuple[int, int],
        aside: str = "",
    ) -> None:
        """`fixes` has the corrected line for each thing that may have been meant.

        `advice` is given where none of them would do, and `aside` in any case.
        """
        super().__init__(" ".join(filter(None, (cause, advice, aside))), span=span)
        self.fix = next(iter(fixes.values()), None)
        self.cause = cause
        self.fixes = fixes
        self.aside = aside
