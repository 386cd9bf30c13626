"""What a part draws with: stories, charts and the model view."""
