"""The parts of the screen. Each draws its own lines."""
