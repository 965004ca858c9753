"""Fudge Shape-shifting, from the Fudge Fountain blog."""
