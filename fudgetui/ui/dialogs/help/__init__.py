"""The help screen and its pages."""
