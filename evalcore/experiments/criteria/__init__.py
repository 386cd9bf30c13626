"""Measure classifiers on the six criteria."""
