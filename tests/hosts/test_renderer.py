"""Blocks as HTML: formulas, and text that stays text."""

import io
import re
from html import unescape

import pytest
from fontTools.ttLib import TTFont

from pages.course import PAGES
from pages.hosts.web import assets, markup, tones
from pages.hosts.web.render import document_html
from pages.kit.blocks import Code, Document, Fold, Formula, Heading, Marked, Prose, TextTable
from pages.kit.text import code_span
from tests.pages.parts import blocks_of, formulas_of

HOSTILE = "<b id=x>![a](http://example.test/i.png) [b](c) `'\"</script>"


def test_users_text_stays_text_in_every_block():
    table = TextTable([HOSTILE], [[HOSTILE, Marked(HOSTILE, "good")]], HOSTILE)
    blocks = [Prose(code_span(HOSTILE)), Heading(HOSTILE), Fold(HOSTILE, [table, Code(HOSTILE)])]
    html = document_html(Document(HOSTILE, "en", blocks))
    assert not re.search(r"<(b|img|a|/?script)\b", html)
    assert unescape(html).count("<b id=x>") >= 9


def test_a_formula_is_cut_at_its_outer_signs_only():
    pieces = markup.maths(r"a = \frac{b + c}{2} + 1{,}5\%").split("<wbr>")
    assert [unescape(re.sub("<.*?>", "", piece)) for piece in pieces] == ["a", "=b+c2", "+1,5%"]
    assert "<mo>&#x0002C;" not in pieces[2]  # an operator would put a space after the comma
    assert "&lt;" in markup.maths(r"\text{a<b}")


@pytest.mark.parametrize("page", PAGES[: PAGES.index("factors")])
def test_the_maths_font_has_every_sign_that_a_lesson_uses(page):
    known = TTFont(io.BytesIO(assets.content("maths.woff"))).getBestCmap()
    for link in ({}, {"data": "curve", "metric": "rmse", "lang": "vi"}):
        written = "".join(markup.maths(line) for line in formulas_of(blocks_of(page, **link)))
        assert {ord(sign) for sign in unescape(re.sub("<.*?>", "", written))} <= set(known)


def test_a_document_carries_only_what_it_needs():
    plain, maths = (document_html(Document("", "en", [b])) for b in (Prose("a"), Formula(["a"])))
    assert "<script" not in plain + maths
    assert "data:font" in maths and "data:font" not in plain


def luminance(colour):
    """As WCAG 2 defines it."""
    parts = [int(colour[i : i + 2], 16) / 255 for i in (1, 3, 5)]
    red, green, blue = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("scheme", [0, 1])
def test_text_tones_read_on_paper_and_panel(scheme):
    texts = ["ink", "muted", "train", "accent", *(t for t in tones.TONES if t.endswith("-text"))]
    for text in texts:
        for ground in ("paper", "panel"):
            dark, light = sorted(luminance(tones.TONES[name][scheme]) for name in (text, ground))
            assert (light + 0.05) / (dark + 0.05) >= 4.5, (text, ground)
