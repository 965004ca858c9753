"""The shorthands and sentences of the core’s verbs."""
