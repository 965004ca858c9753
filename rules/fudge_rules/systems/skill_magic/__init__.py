"""Alternate Section 7.1, FUDGE Magic, by Reimer Behrends."""
