"""The numbered steps of the page, from top to bottom."""
