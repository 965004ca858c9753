"""The main screens: play, replay and the players’ view."""
