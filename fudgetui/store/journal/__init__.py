"""One campaign's entries, and the state after any of them."""
