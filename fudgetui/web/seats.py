"""The table's key and each seat's, kept in the state folder so that they outlast the app."""

import secrets
from collections.abc import Mapping
from pathlib import Path

from pydantic import BaseModel, Field

from fudge_rules.engine.refusals import NotAllowed
from fudgetui.store import files
from fudgetui.store.places import state_folder

KEY_BYTES = 16
KEY_PATTERN = r"^[A-Za-z0-9_-]{22}$"


def new_key() -> str:
    return secrets.token_urlsafe(KEY_BYTES)


def same_key(given: str, key: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), key.encode())


class Seat(BaseModel):
    key: str = Field(pattern=KEY_PATTERN)
    who: int
    name: str


class _Kept(BaseModel):
    key: str = Field(default_factory=new_key, pattern=KEY_PATTERN)
    address: str = Field(default="", pattern=r"^([0-9.]+:[0-9]+|\[[0-9a-f:]+\]:[0-9]+)?$")
    seats: list[Seat] = []


class Seats:
    def __init__(self, campaign_id: str) -> None:
        # The id is read from a file, so it is written in hex to keep it from being a path.
        self.path: Path = state_folder() / "phones" / f"{campaign_id.encode().hex()[:64]}.json"
        try:
            self._kept = _Kept.model_validate_json(self.path.read_bytes())
        except (OSError, ValueError):
            # The players only have to scan again.
            self._kept = _Kept()
        # The seats whose characters are at the table now, by id.
        self.taken: dict[int, Seat] = {}

    @property
    def table_key(self) -> str:
        return self._kept.key

    @property
    def address(self) -> str:
        """Where it last listened."""
        return self._kept.address

    def remember(self, address: str) -> None:
        self._keep(address=address)

    def follow(self, party: Mapping[int, str], *, in_one_step: bool = False) -> None:
        """`party` has each player character's name by id.

        An undo frees an id for the next character. So a new name is taken for the same character's only if
        it came in one step from the last party.
        """
        known = self.taken if in_one_step else {}
        self.taken = {
            seat.who: seat
            for seat in self._kept.seats
            if seat.who in party and (seat.who in known or seat.name == party[seat.who])
        }
        if renamed := [seat for seat in self.taken.values() if seat.name != party[seat.who]]:
            for seat in renamed:
                seat.name = party[seat.who]
            self._keep()

    def give(self, seat: Seat) -> None:
        """The phone that had this character loses it."""
        self._keep(seats=[*(each for each in self._kept.seats if each.who != seat.who), seat])

    def free(self, who: int) -> bool:
        """Says whether there was such a seat."""
        others = [seat for seat in self._kept.seats if seat.who != who]
        if found := others != self._kept.seats:
            self._keep(seats=others)
            self.taken.pop(who, None)
        return found

    def void(self) -> None:
        self._keep(key=new_key(), address="", seats=[])
        self.taken = {}

    def _keep(self, **changes: object) -> None:
        kept = self._kept.model_copy(update=changes)
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            files.write(self.path, kept.model_dump_json().encode())
        except OSError as error:
            raise NotAllowed(
                f"The seats cannot be saved in {self.path.parent}: {error.strerror}. "
                "Make room there, or allow writing to it, and try again."
            ) from error
        self._kept = kept
