"""The terminal app a game master keeps open while running Fudge.

The public interface is the `fudgetui` command, its command language and the campaign format.
Every Python module in this package and in `fudge_rules` is internal.
"""

__version__ = "0.3.0"
