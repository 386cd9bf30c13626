"""Where pages are shown. Pages never import from here."""
