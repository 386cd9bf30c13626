"""A paper and its answer key, to print."""

from dataclasses import replace

from pages.kit.blocks import Block, Card, Document, Heading, Prose
from pages.kit.settings import Settings
from pages.quiz import paper
from pages.quiz.bank import draw_exercise


def printable(s: Settings, *, is_key: bool) -> Document:
    topic = s.say(f"control.topic.{s.topic}")
    blocks: list[Block] = [Prose(s.say("print.about", topic=topic, count=s.count), "small")]
    if not is_key:
        blocks.append(Prose(s.say("print.fields", dots="…" * 14)))
    for q, name in enumerate(paper.names_on(s), 1):
        asked, place = draw_exercise(name, s.seed), s.say("place", q=q, count=s.count)
        ask = asked.block(s.t)
        if is_key:
            question, title = ask.question, s.say(f"control.topic.{asked.topic}")
            answer = question.answer if question.options else question.written(s.t, question.answer)
            lesson = Prose(s.say("print.lesson", title=title), "small")
            blocks.append(
                Card([Heading(f"{place}: {answer}"), replace(ask, revealed=True), lesson])
            )
        else:
            blocks.append(Card([Heading(place), ask]))
    title = s.say("print.key" if is_key else "print.worksheet", seed=str(s.seed))
    return Document(title, s.lang, blocks)
