"""What a student takes home: code, notebooks and tables."""
