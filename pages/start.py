"""The start page: what evaluation is for, the three sets, and a map of the course."""

from collections.abc import Sequence
from dataclasses import replace

import evalcore as ec
from pages.course import MENU
from pages.kit import budget
from pages.kit.blocks import Actions, Block, Button, Card, Columns, Heading, Player, Prose
from pages.kit.method.illustrator import Illustrator
from pages.kit.method.narrator import Narrator
from pages.kit.method.run import MethodRun
from pages.kit.page import Page, Part, PartJob
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Chart
from pages.kit.pictures.story import Bin, Key
from pages.kit.settings import Settings

DATA, MEMORISER = ec.load("blobs", 80, noise=0.5), ec.learner("knn", k=1)
SETS = ("train", "validation", "test")


def _story(s: Settings) -> Player:
    result = ec.evaluate(MEMORISER, DATA, ec.holdout(DATA, len(DATA) // 2, stratify=True))
    words = Narrator(s, MethodRun(result, "accuracy"))
    draw, seen, (train, test) = Illustrator(words), result.on_training, result.splits[0]
    story = draw.story(Key(s.say("old"), 0, "train"), Key(s.say("new"), 0, "test"))
    old = Bin("train", (0, 0, 0.49, 1), train, title=s.say("old_bin", n=len(train)), tone="train")
    new = Bin("test", (0.51, 0, 0.49, 1), test, title=s.say("new_bin", n=len(test)), tone="test")
    waiting = [old, replace(new, away=test)]
    surface = draw.view.surfaces(result)[0]
    unlearned, learned = (draw.learned_view(0, model, "train") for model in (None, surface))

    def chart(shown: int) -> Chart:
        scores = [seen.estimate("accuracy"), result.estimate("accuracy")][:shown]
        bars = figures.bars(range(shown), scores, ["train", "test"], list(map(words.score, scores)))
        x = figures.axis(names=[s.say("old"), s.say("new")])
        y = figures.axis(s.t("metric_axes.accuracy"), (0, 1.2), percent=True, dtick=0.5)
        return figures.chart(s.say("scores"), [bars], x, y)

    story.step(s.say("step.data", size=len(train)), waiting, [unlearned, chart(0)])
    story.step(s.say("step.memorise"), waiting, [learned, chart(0)])
    story.step(s.say("step.old", outcome=words.outcome(0, seen)), waiting, [learned, chart(1)])
    arrived = draw.view.panel(draw.roles(test), surface)
    story.step(s.say("step.arrive", size=len(test)), [old, new], [arrived, chart(1)])
    tested = [draw.tested_view(0, surface), chart(2)]
    for caption in s.say("step.new", outcome=words.outcome(0)), s.say("step.end"):
        story.step(caption, [old, new], tested, wrong=result.mistakes[0])
    return story.player()


def _signpost(s: Settings, page: str) -> Card:
    link = Button(s.t(f"{page}.menu"), s.link_to(page, **s.travelling()))
    return Card([Actions([link]), Prose(s.t(f"{page}.question"), "small")])


def jobs(s: Settings) -> list[PartJob]:
    return [PartJob(_story, s, seconds=budget.fitting(DATA, [MEMORISER], fits=3))]


def build(s: Settings, results: Sequence[Player]) -> list[Block]:
    blocks: list[Block] = [
        *results,
        Heading(s.say("sets.title")),
        Columns([[Card([Prose(s.say(f"sets.{name}"))], tone=name)] for name in SETS], 14),
        Prose(s.say("truth")),
        Heading(s.say("map")),
    ]
    for section, pages in list(MENU.items())[1:]:
        signposts = [[_signpost(s, page)] for page in pages]
        blocks += [Heading(s.t(f"menu.{section}"), level=3), Columns(signposts, 17)]
    return blocks


PAGE = Page("start", [Part("start", (), build, jobs)])
