"""FUDGE Shamans, by Johann A. Hibschman."""
