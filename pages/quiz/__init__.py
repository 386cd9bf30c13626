"""Exercises that mark themselves. The link holds the paper and the replies."""

from collections.abc import Sequence

from pages.kit import budget
from pages.kit.blocks import Actions, Block, Button, Prose
from pages.kit.page import Page, Part, PartJob
from pages.kit.settings import Settings
from pages.quiz import paper
from pages.quiz.bank import draw_exercise
from pages.quiz.exercise import Exercise
from pages.quiz.sitting import Sitting, with_reply
from pages.quiz.teacher import for_the_teacher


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
    card = sitting.results() if s.q > s.count else sitting.question()
    blocks: list[Block] = [card, sitting.overview(), Prose(s.say("in_the_link"), "small")]
    if not any(control.name in dict(s.view.given) for control in paper.CONTROLS):
        blocks.insert(0, Actions([Button(s.say("resume"), s.link(), "resume")]))
    if not s.student and not s.view.restricted:
        blocks.append(for_the_teacher(s))
    return blocks


PART = Part("paper", paper.CONTROLS, build, jobs, redirect=with_reply, saved=("answers",))
PAGE = Page("quiz", [PART])
