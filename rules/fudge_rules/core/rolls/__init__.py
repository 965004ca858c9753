"""The verbs that roll dice."""
