"""The bootstrap's story: one round draw by draw, then many rounds."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from evalcore.arrays import Array
from evalcore.experiments import chances
from pages.bootstrap import charts
from pages.kit.blocks import Player
from pages.kit.method.illustrator import Illustrator
from pages.kit.method.leak import finish
from pages.kit.method.narrator import Narrator
from pages.kit.method.run import MethodRun
from pages.kit.pictures.story import FAST, Bin, Key, Label, Story, milestones

STACKED_UP_TO = 25  # examples; more than this do not fit in one row
SLOW_DRAWS = 3


class Urn:
    """Lays out the stage. Example i is mark i; its j-th copy in the training set is mark
    j·n + i, and the matching tally on its stack is that plus `most`·n.
    """

    def __init__(self, words: Narrator, rounds: list[int]) -> None:
        self.words, self.n = words, words.run.n
        self.most = int(words.run.splits.take(rounds).counts().max())
        self.is_stacked = self.n <= STACKED_UP_TO
        self.copies = 1 + self.most * (2 if self.is_stacked else 1)

    def stage(self, split: int, draws: int, fallen: bool) -> dict[str, Any]:
        """A round after some draws. Once `fallen`, the undrawn sit in the test set."""
        words, n = self.words, self.n
        drawn, test = words.run.splits[split]
        counts = np.bincount(drawn[:draws], minlength=n)
        copies = drawn + n * _occurrence(drawn)
        gone = test if fallen else test[:0]
        train_top, test_top = (0.56, 0.79) if self.is_stacked else (0.36, 0.73)
        pool = Bin("pool", (0, 0, 1, train_top - 0.02), title=words.say("pool_bin"))
        train_bin = Bin(
            "train",
            (0, train_top, 1, test_top - train_top - 0.02),
            copies,
            title=words.say("train_bin", draws=draws),
            tone="train",
            texts=drawn + 1,
            away=copies[draws:],
        )
        title = words.say("test_bin", size=len(test)) if fallen else words.say("waiting_bin")
        box = (0, test_top, 1, 1 - test_top)
        test_bin = Bin("test", box, gone, title=title, tone="test", texts=gone + 1)
        inside, guides = self._pool(counts, gone)
        return {"bins": [pool, *inside, train_bin, test_bin], "guides": guides}

    def _pool(self, counts: Array, gone: Array) -> tuple[list[Bin], list[Label]]:
        n, everyone = self.n, np.arange(self.n)
        inside = partial(Bin, within="pool", look="none")
        originals = partial(
            inside, "originals", marks=everyone, away=gone, tones=np.where(counts, "idle", "test")
        )
        if not self.is_stacked:
            return [originals((0.01, 0.03, 0.98, 0.94), texts=counts)], []
        layers = np.arange(self.most, 0, -1)[:, None]
        tallies = np.where(counts >= layers, (layers + self.most) * n + everyone, -1).ravel()
        stacks = inside("stacks", (0.02, 0.02, 0.96, 0.64), tallies, tone="train", sized="stacks")
        rows = (
            originals((0.02, 0.66, 0.96, 0.18), texts=everyone + 1),
            replace(stacks, outline=False),
        )
        label = partial(Label, within="pool", align="center", bold=True)
        labels = [
            label(
                str(count), (0.02 + 0.96 * (i + 0.5) / n, 0.92), tone="train" if count else "test"
            )
            for i, count in enumerate(counts)
        ]
        return [replace(row, columns=n, align="bottom") for row in rows], labels


def _occurrence(drawn: Array) -> Array:
    """1 for an example's first draw, 2 for its second, and so on."""
    order = np.argsort(drawn, kind="stable")
    earlier = np.arange(len(drawn)) - np.searchsorted(drawn[order], drawn[order])
    return earlier[np.argsort(order)] + 1


def tell_story(run: MethodRun, words: Narrator, draw: Illustrator) -> Player:
    splits, n = run.splits, run.n
    rounds = milestones(len(splits), first=3, later=5)
    urn = Urn(words, rounds)
    keys = [("undrawn", "test"), ("copy", "train")]
    story = draw.story(*(Key(words.say(name), 0, tone) for name, tone in keys), copies=urn.copies)
    _draw_by_draw(story, draw, urn)
    for done, surface in draw.view.surfaces(run.result, rounds).items():
        values = {
            "round": splits.rounds[done],
            "size": len(splits.test[done]),
            "outcome": words.outcome(done),
        }
        story.step(
            words.say("step.round" if done else "step.tested", **values),
            panels=[draw.tested_view(done, surface), draw.progress_chart(done + 1)],
            wrong=run.result.mistakes[done],
            pace=1 if done < 2 else 0.5,
            **urn.stage(done, n, fallen=True),
        )
    last = urn.stage(rounds[-1], n, fallen=True)
    last["wrong"] = run.result.mistakes[rounds[-1]]
    caption = words.say(
        "step.share",
        rounds=splits.all_rounds,
        share=chances.running_out_of_bag_share(splits)[-1],
        expected=chances.undrawn_share(n, n),
    )
    shares = [charts.share_over_rounds(words), charts.share_over_n(words)]
    story.step(caption, panels=shares, pace=1.6, **last)
    end = f"{words.say('step.end', score=words.score(run.estimate))} {words.verdict()}"
    story.step(end, panels=[draw.final_view(), draw.progress_chart(len(splits))], **last)
    return finish(story, draw)


def _draw_by_draw(story: Story, draw: Illustrator, urn: Urn) -> None:
    words, n, (drawn, test) = draw.words, urn.n, draw.run.splits[0]
    later = milestones(n, STACKED_UP_TO if urn.is_stacked else 6)
    for draws in [0, *(i + 1 for i in later)]:
        counts = np.bincount(drawn[:draws], minlength=n)
        panels = [charts.undrawn_share(words, draws), charts.draw_counts(draw, counts)]
        example = drawn[draws - 1]
        key = "data" if not draws else "redraw" if counts[example] > 1 else "draw"
        values = {"draw": draws, "example": int(example) + 1, "undrawn": int(np.sum(counts == 0))}
        story.step(
            words.say(f"step.{key}", **values),
            panels=panels,
            pace=1 if draws <= SLOW_DRAWS else FAST,
            resume=draws == 1,
            stagger=0 if urn.is_stacked else 0.4,
            **urn.stage(0, draws, fallen=False),
        )
    shares = {"share": len(test) / n, "expected": chances.undrawn_share(n, n)}
    caption = words.say("step.fall", size=len(test), **shares)
    story.step(caption, panels=panels, pace=1.3, **urn.stage(0, n, fallen=True))
