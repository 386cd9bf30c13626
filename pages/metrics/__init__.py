"""Metrics: how a model's answers on the test set become a score."""

from collections.abc import Sequence
from dataclasses import replace

from pages.kit import budget, choices, sections
from pages.kit.blocks import Actions, Block, Button, Heading, Prose
from pages.kit.page import Page, Part, PartJob
from pages.kit.questions import Try
from pages.kit.settings import Settings
from pages.metrics import classification, regression
from pages.metrics.controls import CONTROLS, classifies
from pages.metrics.pieces import Explained

FITS = 6  # the one model is fitted again for each thing that is asked of it
TRIES = (
    Try("rare", {"data": "rare", "model": "baseline"}, answer=1),
    Try("lower", {"threshold": 10, "n": 300}, answer=1),
    Try("outlier", {"data": "curve", "outlier": 8}, answer=2),
)


def jobs(s: Settings) -> list[PartJob]:
    explain = classification.explain if classifies(s) else regression.explain
    data, slider = choices.dataset(s), "threshold" if classifies(s) else "outlier"
    seconds = budget.fitting(data, [choices.learner(s)], FITS) + budget.BOUNDARY_SECONDS
    seconds += budget.fresh_scoring(s.model, [s.n] if data.population else [])
    invitation = "" if slider in s.view.restricted else f" {s.say(f'drag.{slider}')}"
    return [PartJob(explain, s, invitation, seconds=seconds)]


def build(s: Settings, results: Sequence[Explained]) -> list[Block]:
    ((player, below, facts),), task = results, choices.task_of(s)
    other_data = s.link_to(s.page, data="curve" if classifies(s) else "moons")
    other_task = (
        [] if s.view.restricted else [Actions([Button(s.say(f"leave.{task}"), other_data)])]
    )
    advice: list[Block] = [Heading(s.say("which")), Prose(s.say(f"advice.{task}"))]
    player = replace(player, name=task)
    return [player, *other_task, *below, *sections.try_this(s, TRIES, facts), *advice]


PAGE = Page("metrics", [Part("metrics", CONTROLS, build, jobs, tries=TRIES)])
