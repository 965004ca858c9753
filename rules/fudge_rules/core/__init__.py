"""Core Fudge, and whatever two systems share."""
