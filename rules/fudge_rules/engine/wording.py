"""What the log and the panes say, and to whom."""

from dataclasses import dataclass
from typing import Literal

Audience = Literal["gm", "players"]
MarkKind = Literal["session", "fight", "round", "contest", "note"]
Tone = Literal["plain", "good", "bad", "warn", "alert", "magic", "note", "heading", "muted", "detail"]


@dataclass(frozen=True, slots=True)
class Line:
    """A line of the log. Tone `detail` is the arithmetic under the line before; `alert` needs the GM."""

    text: str
    at: int
    tone: Tone = "plain"
    # The players' wording where it differs. Empty keeps the line from them.
    players: str | None = None

    def read_by(self, audience: Audience) -> str:
        return self.text if audience == "gm" or self.players is None else self.players
