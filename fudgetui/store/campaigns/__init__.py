"""Whole campaigns: finding, copying, backing up and restoring them."""
