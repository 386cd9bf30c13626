"""Markdown, LaTeX and Python as HTML."""

from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

BREAKS = {"&#x0003D;", "&#x0002B;", "&#x02248;", "&#x02265;"}  # = + ≈ ≥, as latex2mathml has them
BAR, COMMA, PLUS_MINUS = "&#x0007C;", "&#x0002C;", "&#x000B1;"

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable(["image", "autolink"])
_PYTHON, _SPANS = PythonLexer(), HtmlFormatter(nowrap=True)


def markdown(text: str) -> Markup:
    return Markup(_MARKDOWN.render(text))


def inline(text: str) -> Markup:
    return Markup(_MARKDOWN.renderInline(text))


def python(source: str) -> Markup:
    return Markup(highlight(source, _PYTHON, _SPANS))


def maths(latex: str) -> Markup:
    """MathML cannot wrap, so a line becomes several elements, cut before its outer = and +."""
    (line,) = convert_to_element(latex, display="block")
    for element in line.iter():
        _mend(element)
    pieces = [Element("math", displaystyle="true")]
    for element in line:
        if element.tag == "mo" and element.text in BREAKS:
            element.set("form", "infix")
            pieces.append(Element("math", displaystyle="true"))
        pieces[-1].append(element)
    written = "<wbr>".join(tostring(piece, encoding="unicode") for piece in pieces)
    return Markup(written.replace("&amp;#x", "&#x"))  # latex2mathml keeps signs as entities


def _mend(element: Element) -> None:
    """Where a browser would set it otherwise than TeX does."""
    is_decimal_comma = element.tag == "mrow" and [child.text for child in element] == [COMMA]
    if is_decimal_comma:
        element[0].tag = "mn"
    elif element.text == PLUS_MINUS:
        element.tag = "mo"
    elif element.text == BAR:
        element.attrib |= {"lspace": "0", "rspace": "0", "stretchy": "false"}
    elif element.tag == "mtext":
        element.text = (element.text or "").replace(r"\%", "%")
    elif element.get("mathvariant") == "normal":  # a letter of \mathrm, which needs no space
        element.tag = "mtext"
