"""How a whole fight will go, worked out from the rules that play it."""
