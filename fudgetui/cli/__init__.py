"""The `fudgetui` command. Each subcommand imports what it needs when it runs, to keep every start quick."""

from fudgetui.cli import headless, screens, upkeep
from fudgetui.cli.group import main

__all__ = ["headless", "main", "screens", "upkeep"]
