"""Exercises that mark themselves. The link holds the paper and the replies."""

from collections.abc import Sequence
from functools import partial

from pages.kit import budget
from pages.kit.blocks import Actions, Block, Button, Download, Fold, Prose, Share
from pages.kit.page import Page, Part, PartJob
from pages.kit.settings import Settings
from pages.quiz import paper
from pages.quiz.bank import draw_exercise
from pages.quiz.exercise import Exercise
from pages.quiz.sitting import Sitting, with_reply
from pages.quiz.worksheet import printable


def jobs(s: Settings) -> list[PartJob]:
    """Only the open exercise and those with a reply are drawn."""
    replies = dict(s.answers)
    return [
        PartJob(draw_exercise, name, s.seed, seconds=budget.EXERCISE_SECONDS)
        for q, name in enumerate(paper.names_on(s), 1)
        if q == s.q or name in replies
    ]


def build(s: Settings, drawn: Sequence[Exercise]) -> list[Block]:
    sitting = Sitting(s, drawn)
    blocks: list[Block] = [
        sitting.results() if s.q > s.count else sitting.question(),
        sitting.overview(),
        Prose(s.say("in_the_link"), "small"),
    ]
    if not any(control.name in dict(s.view.given) for control in paper.CONTROLS):
        blocks.insert(0, Actions([Button(s.say("resume"), s.link(), "resume")]))
    if not s.student and not s.view.restricted:
        blocks.append(_for_the_teacher(s))
    return blocks


def _for_the_teacher(s: Settings) -> Fold:
    sheets = [
        Download(
            s.say(f"teacher.{sheet}"),
            f"{s.seed}-{sheet}-{s.lang}.html",
            partial(printable, s, is_key=sheet == "key"),
        )
        for sheet in ("worksheet", "key")
    ]
    actions = Actions([Share(s.say("teacher.share")), *sheets])
    return Fold(s.say("teacher.title"), [Prose(s.say("teacher.how")), actions])


PAGE = Page(
    "quiz", [Part("paper", paper.CONTROLS, build, jobs, redirect=with_reply, saved=("answers",))]
)
