"""The players' page. It is given only the game as the players know it, and never writes to a campaign."""
