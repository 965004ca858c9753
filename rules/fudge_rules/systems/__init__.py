"""The supplements, one folder each. No system imports another."""
