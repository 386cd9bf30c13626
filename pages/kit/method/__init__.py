"""What the lessons on splitting methods share."""
