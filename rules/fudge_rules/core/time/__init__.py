"""The clock, and what is noted or due along it."""
