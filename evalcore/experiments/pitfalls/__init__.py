"""Common mistakes. Each experiment gives the wrong way, the right way and the truth."""
