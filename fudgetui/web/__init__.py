"""The players' page. It is given only the game as the players know it, and it writes nothing to a campaign."""
