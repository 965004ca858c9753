"""Fights, wounds and getting over them."""
