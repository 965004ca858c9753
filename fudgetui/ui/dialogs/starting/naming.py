"""Asking what a new campaign is to be called."""

from pathlib import Path

from fudge_rules.engine.refusals import NotAllowed
from fudgetui.store.campaigns.catalog import locate, name_fault
from fudgetui.ui.dialogs.prompt import PromptScreen


class NameScreen(PromptScreen[Path]):
    """Gives a folder that is not there yet. The caller creates it."""

    def __init__(self, title: str, initial: str = "") -> None:
        super().__init__(title, "What is the campaign called?", free_folder, does="create", initial=initial)


def free_folder(name: str) -> Path:
    if fault := name_fault(name):
        raise NotAllowed(f"That cannot be a campaign’s name: {fault}.")
    folder = locate(name)
    if folder.exists():
        raise NotAllowed(f"There is a campaign called {folder.name} already. Choose another name.")
    return folder
