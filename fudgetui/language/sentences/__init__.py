"""Sentences that stand for a full line."""
