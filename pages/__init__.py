"""One module per page. Each has `show()`, and `CONTROLS` for the settings in its link."""
