"""What the spells and powers of every system share."""
