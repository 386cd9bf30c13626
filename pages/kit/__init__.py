"""What pages are written in: settings, parts, blocks, pictures, text and a budget."""
