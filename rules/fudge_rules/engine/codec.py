"""Events and state as plain JSON values, by their declared names and never by class path."""

from collections.abc import Mapping
from typing import Any

from fudge_rules.engine.rulebook import Rulebook
from fudge_rules.engine.schemas import from_plain, to_plain
from fudge_rules.engine.state import Earlier, Event, State

_NAME = "event"


class Codec:
    """Defaults are left out of a stored event, so they are part of the campaign format."""

    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._names: dict[type, str] = {
            kind: name for name, kind in (*book.events.items(), *book.slices.items())
        }

    def encode(self, event: Event) -> dict[str, Any]:
        return {_NAME: self._names[type(event)], **to_plain(type(event), event, brief=True)}

    def decode(self, document: Mapping[str, Any]) -> Event:
        """Raises ValueError for a document that is not a known event."""
        kind = self._book.events.get(document.get(_NAME, ""))
        if kind is None:
            raise ValueError(f"unknown event “{document.get(_NAME)}”")
        return from_plain(kind, document)

    def encode_state(self, state: State, *, brief: bool = False) -> dict[str, Any]:
        named = {
            self._names[kind]: self.encode_state(value.state, brief=brief)
            if isinstance(value, Earlier)
            else to_plain(kind, value, brief=brief)
            for kind, value in state.slices().items()
        }
        return dict(sorted(named.items()))

    def decode_state(self, document: Mapping[str, Any]) -> State:
        """Raises ValueError for a document that is not a state of this rulebook."""
        if unknown := document.keys() - self._book.slices.keys():
            raise ValueError(f"unknown slices {sorted(unknown)}")
        kinds = {name: self._book.slices[name] for name in document}
        return State({kind: self._decode_slice(kind, document[name]) for name, kind in kinds.items()})

    def _decode_slice(self, kind: type, document: Any) -> object:
        if kind is Earlier:
            return Earlier(tuple(self.decode_state(document).slices().values()))
        return from_plain(kind, document)
