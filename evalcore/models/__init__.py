"""Learners, and the fitting of one model per split."""
