"""Experiments that the lessons run. Each module is imported by its own name."""
