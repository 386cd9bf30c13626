"""Datasets: real, simulated and your own."""
