"""Typed line to command and back; completion, help and the reference page."""
