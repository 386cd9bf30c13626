"""A story as one HTML file that plays from disk."""

from html import escape

from pages.kit.player import assets
from pages.kit.player.story import Film, to_json
from pages.kit.text import Text

BUTTONS = ("back", "forward", "play", "pause", "replay", "scrubber", "speed", "share", "save")


def player_words(t: Text) -> dict[str, str]:
    words = {name: t(f"player.{name}") for name in (*BUTTONS, "present", "leave")}
    return words | {"separators": t("ui.separators")}


def offline_page(film: Film, t: Text, title: str) -> str:
    data = {"id": film.id, "story": film.json, "words": player_words(t)}
    inert_data = to_json(data).decode().replace("<", "\\u003c")
    return f"""<!doctype html>
<html lang="{t.lang}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<style>
:root {{ color-scheme: light dark; --lab-above: 84px; }}
body {{ margin: 16px; font-family: system-ui, sans-serif; background: light-dark(#fff, #10161d); }}
h1 {{ margin: 0 0 12px; font-size: 24px; }}
{assets.read("player.css")}
</style>
<main><h1>{escape(title)}</h1></main>
<script>{assets.source("plotly.js")}</script>
<script type="module">
{assets.source("player.js")}
loadPlotly();
new Player(document.querySelector("main")).update({inert_data});
</script>
</html>
"""
