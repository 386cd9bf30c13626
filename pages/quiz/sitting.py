"""Sitting a paper: one question at a time, then the results. Every move is a change to the link."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import evalcore as ec
from pages.kit.blocks import Actions, Block, Button, Card, Heading, Prose, TextTable
from pages.kit.settings import Link, Settings
from pages.quiz import paper
from pages.quiz.bank import TOPIC_OF, draw_exercise
from pages.quiz.exercise import Exercise

SIGNS = {True: "\u00a0✓", False: "\u00a0✗", None: ""}


def with_reply(s: Settings) -> Link | None:
    """The link that holds the form's reply, if it can be read. The first reply stands."""
    if s.view.guess and s.q <= s.count:
        name = paper.names_on(s)[s.q - 1]
        question, replies = draw_exercise(name, s.seed).question(s.t), dict(s.answers)
        with suppress(ec.EvaluationError):
            if not question.accepts(replies.get(name, "")):
                replies[name] = question.read(s.view.guess)
            return paper.move(s, answers=paper.REPLIES.write(replies.items()))
    return None


class Sitting:
    """`drawn` are the open exercise and those with a reply."""

    def __init__(self, s: Settings, drawn: Sequence[Exercise]) -> None:
        self.s, self.names, self.replies = s, paper.names_on(s), dict(s.answers)
        self.drawn = {each.name: each for each in drawn}
        self.marks: dict[str, bool] = {}  # a reply that no student could have given has none
        for name, each in self.drawn.items():
            question, reply = each.question(s.t), self.replies.get(name, "")
            if question.accepts(reply):
                self.marks[name] = question.is_right(reply)
        self.not_right = [q for q, name in enumerate(self.names, 1) if not self.marks.get(name)]

    def question(self) -> Card:
        s, asked = self.s, self.drawn[self.names[self.s.q - 1]]
        # `try` tells an empty form from one that was never sent.
        ask = replace(asked.block(s.t), link=paper.move(s, **{"try": asked.name}))
        following = next((q for q in self.not_right if q > s.q), s.count + 1)
        onward = paper.move(s, q=following)
        blocks: list[Block] = [Heading(s.say("place", q=s.q, count=s.count))]
        if asked.name in self.marks:
            lesson = s.say("open_with_numbers" if set(asked.link) - {"part"} else "open")
            buttons = [
                Button(s.say("next" if following <= s.count else "finish"), onward, "primary"),
                Button(lesson, s.link_to(asked.page, **asked.link), new_tab=True),
            ]
            ask = replace(ask, reply=self.replies[asked.name], revealed=True, buttons=buttons)
            return Card([*blocks, ask])
        if s.view.guess or s.view.tried:
            try:
                ask.question.read(s.view.guess)
            except ec.EvaluationError as error:
                blocks.append(Prose(s.t.error(error), "warning"))
        skip = Button(s.say("skip"), onward, "quiet")
        ask = replace(ask, submit=s.say("check"), reply=s.view.guess, buttons=[skip])
        return Card([*blocks, ask])

    def results(self) -> Card:
        s, right, unanswered = self.s, sum(self.marks.values()), self.s.count - len(self.marks)
        blocks: list[Block] = [Heading(s.say("score", right=right, count=s.count))]
        if unanswered:
            blocks.append(Prose(s.say("unanswered", count=unanswered)))
        blocks.append(self._by_topic())
        if missed := {TOPIC_OF[name] for name, mark in self.marks.items() if not mark}:
            lessons = [
                Button(s.say(f"control.topic.{topic}"), s.link_to(topic), new_tab=True)
                for topic in sorted(missed, key=paper.TOPICS.index)
            ]
            blocks += [Heading(s.say("revisit"), level=3), Actions(lessons)]
        elif not unanswered:
            blocks.append(Prose(s.say("perfect"), "good"))
        return Card([*blocks, self._another_go()])

    def overview(self) -> Actions:
        """A button for each question, with its mark, and one for the results."""
        s = self.s
        labels = [*map(self._marked, range(1, s.count + 1)), s.say("results")]
        buttons = [
            Button(label, paper.move(s, q=q), "current" if q == s.q else "plain")
            for q, label in enumerate(labels, 1)
        ]
        return Actions(buttons, s.say("overview"))

    def _marked(self, q: int) -> str:
        return f"{q}{SIGNS[self.marks.get(self.names[q - 1])]}"

    def _by_topic(self) -> TextTable:
        s, rows = self.s, []
        for topic in paper.TOPICS:
            asked = {q: name for q, name in enumerate(self.names, 1) if TOPIC_OF[name] == topic}
            if asked:
                given = [self.marks[name] for name in asked.values() if name in self.marks]
                score = f"{sum(given)}/{len(asked)}" if given else "–"
                signs = " · ".join(map(self._marked, asked))
                rows.append([s.say(f"control.topic.{topic}"), score, signs])
        return TextTable(s.t.items("quiz.columns"), rows, align="left")

    def _another_go(self) -> Actions:
        s, buttons = self.s, []
        if self.not_right:
            kept = paper.REPLIES.write(pair for pair in s.answers if self.marks.get(pair[0], True))
            again = paper.move(s, q=self.not_right[0], answers=kept)
            buttons.append(Button(s.say("retry"), again, "primary"))
        if "seed" not in s.view.restricted:
            fresh = paper.move(s, seed=(s.seed + 1) % paper.SEEDS, q=1, answers="")
            buttons.append(Button(s.say("new"), fresh))
        return Actions(buttons)
