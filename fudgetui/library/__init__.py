"""The GM’s own folders of creatures, scenes and random tables, which the app only reads."""
