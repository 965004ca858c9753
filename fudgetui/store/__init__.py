"""Campaigns on disk: the TinyDB journal, its disposable cache, and the lock."""
