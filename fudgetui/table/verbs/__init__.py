"""The verbs that are about the log, the campaign or the app, rather than the game."""
