"""The files to hand in."""
