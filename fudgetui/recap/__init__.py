"""A campaign's play written out: as a story, as a row for each roll, or as a script."""
