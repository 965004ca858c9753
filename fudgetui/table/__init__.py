"""The one wiring point: run a line, commit it, publish the new state."""
