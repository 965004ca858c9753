"""Fudge and its supplements as pure functions: no I/O, wall clock or global random."""
