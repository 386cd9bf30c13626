"""Ways to split a dataset. Each returns `Splits`."""
