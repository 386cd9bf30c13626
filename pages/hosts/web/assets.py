"""The renderer's files, as served to a browser and as packed into a document."""

import io
import re
from functools import cache
from hashlib import blake2s
from importlib.metadata import distribution
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

from pages.hosts.web import tones

STATIC = Path(__file__).with_name("static")
MODULES = (
    *("dom", "theme", "pen", "layout", "stage", "model", "chart", "panel", "gallery"),
    *("transport", "player", "screen", "copy", "controls", "links", "loader", "share", "lab"),
)
STYLESHEETS = ("blocks", "controls", "player")
# Latin, Greek, their mathematical italics, and the signs of a first course.
MATHS_CHARACTERS = (
    "20-7E,A0,AF,B1,B7,D7,300-307,391-3C9,2016,2026,2032,203E,210E,2190-2194,21D2,2208,220F,2211,"
    "2212,2217,221A,221E,2223,2229,222A,2248,2260,2264,2265,22C5,22EF,2308-230B,1D434-1D467,"
    "1D6FC-1D714"
)


def _installed(package: str, path: str) -> bytes:
    return Path(str(distribution(package).locate_file(f"{package}/{path}"))).read_bytes()


@cache
def _read(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


def _script() -> bytes:
    """All our modules end to end, less their imports."""
    joined = "\n".join(_read(f"{module}.js") for module in MODULES)
    return re.sub(r"^import [^;]*;$", "", joined, flags=re.MULTILINE).encode()


def _maths_font() -> bytes:
    """The part of STIX Two Math that formulas use. Without it some devices lose root signs."""
    font = TTFont(io.BytesIO(_installed("ziamath", "fonts/STIXTwoMath-Regular.ttf")))
    cutter = subset.Subsetter(subset.Options(layout_features=["ssty"], hinting=False))
    cutter.populate(unicodes=subset.parse_unicodes(MATHS_CHARACTERS))
    cutter.subset(font)
    font.flavor, font.recalcTimestamp, packed = "woff", False, io.BytesIO()
    font.save(packed)
    return packed.getvalue()


MAKERS = {
    "lab.js": _script,
    "plotly.js": lambda: _installed("plotly", "package_data/plotly.min.js"),
    "maths.woff": _maths_font,
}


@cache
def content(name: str) -> bytes:
    return MAKERS[name]()


@cache
def version(name: str) -> str:
    """It changes with the content, so browsers may keep a file whose address holds it."""
    return blake2s(content(name), digest_size=6).hexdigest()


def stylesheet(maths_font_url: str = "") -> str:
    font = f'@font-face{{font-family:"Lab Maths";src:url("{maths_font_url}")}}'
    sheets = [_read(f"{name}.css") for name in STYLESHEETS]
    return "\n".join([tones.variables(), font if maths_font_url else "", *sheets])
