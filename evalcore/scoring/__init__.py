"""From predictions to scores, estimates and intervals."""
