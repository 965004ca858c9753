"""What the log and the panes say, and to whom."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Player:
    """One player, by the id of their character."""

    who: int


Audience = Literal["gm", "players"] | Player
MarkKind = Literal["session", "fight", "round", "contest", "note", "scene"]
# How a line looks. An `alert` needs the GM, and a `detail` is indented.
Tone = Literal["plain", "good", "bad", "warn", "alert", "magic", "note", "heading", "muted", "detail"]
# What a line is. The log and the recap go by this, so a line can be reworded freely.
LineKind = Literal[
    "headline",  # Something that happened.
    "detail",  # More about the line above.
    "arithmetic",  # A detail that shows one roll. `number` is its place among the command's dice, from 0.
    "note",  # The GM's own words.
    "scene",  # The title of a scene of the GM's own.
    "about",  # A detail in the GM's own words, which describes whoever or whatever the line above names.
    "journey",  # The party sets out or arrives.
    "thread",  # A thread is opened or closed.
    "debt",  # Debt `number` is taken on, paid down or cleared.
    "loot",  # Something was gained, lost or handed over.
    "experience",  # It was awarded or spent.
    "session",  # Session `number` begins.
    "round",  # Round `number` begins.
    "turn",  # It is the turn of `who`.
    "start",  # A `scene` begins.
    "end",  # How a `scene` came out.
]
FIGHT = "Fight"


@dataclass(frozen=True, slots=True)
class Line:
    """A line of the log."""

    text: str
    at: int
    tone: Tone = "plain"
    # The players' wording where it differs. Empty keeps the line from them.
    players: str | None = None
    kind: LineKind = "headline"
    number: int = 0
    # The kind of scene that it is part of, as a heading: "Fight", "Contest".
    scene: str = ""
    # The ids of the characters whose scene or turn it is, or whom it counts.
    who: tuple[int, ...] = ()
    # It is kept from the players as a secret, and not merely as the GM's bookkeeping.
    secret: bool = False
    # The ids of the characters whom the players' wording names. Hiding one takes the line back.
    about: tuple[int, ...] = ()
    # The ids of the characters whose players read it, though it is kept from the others.
    to: tuple[int, ...] = ()

    @property
    def is_detail(self) -> bool:
        return self.kind in ("detail", "arithmetic", "about")

    def read_by(self, audience: Audience) -> str:
        if audience == "gm" or (isinstance(audience, Player) and audience.who in self.to):
            return self.text
        return self.text if self.players is None else self.players
