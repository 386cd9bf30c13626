"""What a teacher takes away: a link for the class, and a paper and its key to print."""

from dataclasses import replace
from functools import partial

from pages.kit.blocks import Actions, Block, Card, Document, Download, Fold, Heading, Prose, Share
from pages.kit.settings import Settings
from pages.quiz import paper
from pages.quiz.bank import draw_exercise


def for_the_teacher(s: Settings) -> Fold:
    sheets = []
    for sheet in ("worksheet", "key"):
        name = f"{s.seed}-{sheet}-{s.lang}.html"
        sheets.append(Download(s.say(f"teacher.{sheet}"), name, partial(_printable, s, sheet)))
    actions = Actions([Share(s.say("teacher.share")), *sheets])
    return Fold(s.say("teacher.title"), [Prose(s.say("teacher.how")), actions])


def _printable(s: Settings, sheet: str) -> Document:
    """The paper as a "worksheet", or its answer "key"."""
    topic = s.say(f"control.topic.{s.topic}")
    blocks: list[Block] = [Prose(s.say("print.about", topic=topic, count=s.count), "small")]
    if sheet == "worksheet":
        blocks.append(Prose(s.say("print.fields", dots="…" * 14)))
    for q, name in enumerate(paper.names_on(s), 1):
        asked, place = draw_exercise(name, s.seed), s.say("place", q=q, count=s.count)
        ask = asked.block(s.t)
        if sheet == "key":
            question, title = ask.question, s.say(f"control.topic.{asked.topic}")
            answer = question.answer if question.options else question.written(s.t, question.answer)
            heading, lesson = Heading(f"{place}: {answer}"), s.say("print.lesson", title=title)
            blocks.append(Card([heading, replace(ask, revealed=True), Prose(lesson, "small")]))
        else:
            blocks.append(Card([Heading(place), ask]))
    return Document(s.say(f"print.{sheet}", seed=str(s.seed)), s.lang, blocks)
