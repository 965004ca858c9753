"""Telling the GM of a fault, so that play can go on."""

from textual.message import Message

from fudge_rules.engine.text import clean
from fudgetui.store.errors import StoreError
from fudgetui.table.crashes import record_crash


def explain(doing: str, error: Exception) -> str:
    """The store's errors are worded for the GM. Any other is a fault of our own, and is written down."""
    return clean(str(error)) if isinstance(error, StoreError) else record_crash(doing, error)


class Faulted(Message):
    """Work in the background went wrong."""

    def __init__(self, explanation: str) -> None:
        super().__init__()
        self.explanation = explanation
