"""Character sheets in and out; recaps out."""
