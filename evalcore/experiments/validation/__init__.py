"""Choosing a hyperparameter without spending the test set, and how the choice flatters."""
