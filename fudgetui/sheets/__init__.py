"""Character sheets in from the formats that GMs have, and out as TOML."""
