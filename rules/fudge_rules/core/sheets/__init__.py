"""Who is at the table, and what is on their sheets."""
