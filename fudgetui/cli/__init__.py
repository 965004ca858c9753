"""The `fudgetui` command. Each subcommand imports what it needs when it runs, to keep every start quick."""

from fudgetui.cli import exchange, headless, screens, upkeep
from fudgetui.cli.group import main

__all__ = ["exchange", "headless", "main", "screens", "upkeep"]
