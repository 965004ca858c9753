"""Finding damage in a campaign, and mending it."""
