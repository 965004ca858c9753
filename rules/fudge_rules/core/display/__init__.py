"""The game as plain data and sentences, for the panes, `show` and `help`."""
