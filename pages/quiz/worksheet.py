"""A paper and its answer key, each as one HTML file to print."""

import re

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup, escape

from pages.kit.controls import Settings
from pages.quiz import paper, pictures
from pages.quiz.question import Choice


def _bold(text: str) -> Markup:
    """The only Markdown that questions use."""
    return Markup(re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", str(escape(text))))


_TEMPLATES = Environment(
    loader=FileSystemLoader(pictures.FOLDER), autoescape=True, trim_blocks=True
)
_TEMPLATES.filters["bold"] = _bold
_TEMPLATES.tests["choice"] = lambda question: isinstance(question, Choice)


def printable(settings: Settings, is_key: bool) -> str:
    """The worksheet holds no answer, not even in its source."""
    return _TEMPLATES.get_template("worksheet.html.jinja").render(
        t=settings.t,
        settings=settings,
        questions=paper.questions_on(settings),
        is_key=is_key,
        styles=pictures.STYLES,
    )
