"""The one renderer: blocks to HTML, and the JavaScript and CSS that bring it to life."""
