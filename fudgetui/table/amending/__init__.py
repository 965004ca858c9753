"""Correcting an earlier command, and changing only the later play that depends on it."""
