"""Random tables, out of whatever in a note looks like one."""
