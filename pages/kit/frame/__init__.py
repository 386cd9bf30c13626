"""The frame around every page: menu, language, sidebar, links and sharing."""
