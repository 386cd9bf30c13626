"""Blocks to HTML: for a page of a site, or as a document that stands alone."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from pages.hosts.web import assets, markup, svg, tones
from pages.kit.blocks import Block, Charts, Document, Formula, Player, Prose, walk
from pages.kit.pictures.story import to_json
from pages.kit.settings import Link
from pages.kit.text import Text

NOTHING = Markup()
PLAYER_WORDS = ("back", "forward", "play", "pause", "replay", "scrubber", "speed", "save")


@dataclass(frozen=True)
class Addresses:
    """Where a host keeps things. A document has none, and shows no buttons."""

    page: Callable[[Link], str]
    file: Callable[[str], str]  # of one of the part's downloads, by its name


@dataclass(frozen=True)
class Content:
    """A part's blocks as HTML. The notes and the player go on the screen that Present fills."""

    notes: Markup = NOTHING
    story: Markup = NOTHING  # for an attribute in single quotes
    rest: Markup = NOTHING
    story_name: str = ""


def _quoted(json: str) -> Markup:
    """For an attribute in single quotes, which spares JSON's many double ones."""
    return Markup(json.replace("&", "&amp;").replace("'", "&#39;").replace("<", "&lt;"))


def _json(value: object) -> Markup:
    return _quoted(to_json(value).decode())


@cache
def _player_words(t: Text) -> Markup:
    words = {name: t(f"player.{name}") for name in PLAYER_WORDS}
    return _json(words | {"separators": t("ui.separators")})


TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.filters |= {
    "markdown": markup.markdown,
    "inline": markup.inline,
    "python": markup.python,
    "maths": markup.maths,
    "colour": tones.colour,
    "json": _json,
    "player_words": _player_words,
    "kind": lambda block: type(block).__name__,
    "drawing": svg.drawing,
}


def fill(template: str, **values: object) -> Markup:
    return Markup(TEMPLATES.get_template(f"{template}.jinja").render(values))


def blocks_html(blocks: Sequence[Block], t: Text, addresses: Addresses | None = None) -> Markup:
    return fill("blocks.html", blocks=blocks, t=t, addresses=addresses)


def content_of(blocks: Sequence[Block], t: Text, addresses: Addresses | None = None) -> Content:
    notes = list(takewhile(_is_note, blocks))
    rest, story, name = blocks[len(notes) :], NOTHING, ""
    if rest and isinstance(rest[0], Player):
        story, name, rest = _quoted(rest[0].json), rest[0].name, rest[1:]
    return Content(blocks_html(notes, t), story, blocks_html(rest, t, addresses), name)


def _is_note(block: Block) -> bool:
    return isinstance(block, Prose) and block.look in ("note", "warning")


def document_html(document: Document) -> str:
    """It carries scripts only if it has a player or live charts, and a font only for formulas."""
    t, kinds = Text(document.lang), {type(block) for block in walk(document.blocks)}
    font = b64encode(assets.content("maths.woff")).decode() if Formula in kinds else ""
    scripts = ("plotly.js", "lab.js") if kinds & {Player, Charts} else ()
    return fill(
        "document.html",
        t=t,
        title=document.title,
        content=content_of(document.blocks, t),
        stylesheet=Markup(assets.stylesheet(font and f"data:font/woff;base64,{font}")),
        scripts=[Markup(assets.content(name).decode()) for name in scripts],
    )
