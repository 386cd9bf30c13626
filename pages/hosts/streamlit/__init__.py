"""The app: menu, routes, caches, workers, and the screens of /your-data."""
