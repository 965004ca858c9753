"""The benchmark: `make bench`. It needs a POSIX pseudo-terminal, and is no part of the test run."""
