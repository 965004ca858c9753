"""Totems, their powers, and what calling on them costs."""
