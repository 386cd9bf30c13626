"""The stage: a lane for each way to estimate, in which each dataset drops its miss as a dot."""

from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from functools import cache

import numpy as np
from numpy.typing import ArrayLike
from scipy.ndimage import gaussian_filter1d

from evalcore.arrays import Array
from pages.compare import misses
from pages.compare.misses import BOTTOM, SIDES, TITLE, TONES, TOP, LaneName, MissPlot, Piles
from pages.kit.pictures.figures import Panel
from pages.kit.pictures.story import WHOLE, Bin, Box, Guide, Key, Label, Line, Story
from pages.kit.settings import Settings

MOST_DOTS = 1000  # on the whole stage, to keep 60 frames a second
MOST_IN_A_LANE = 100
FLOOR, TALLEST = 0.84, 0.76  # the dots' base and their highest pile, as shares of a lane's height
DIAMOND = 3
PAIR_TONES = ("train", "accent")  # of two plots side by side


class Show(IntEnum):
    """From BIAS on, each adds to the one before."""

    NEWEST = 0  # the last dataset's dots are large, and carry their values
    DOTS = 1
    BIAS = 2
    SPREAD = 3
    BEST = 4


class LaneStory:
    """A story with one plot, or with a plot for each of `pair`. `titles` name the lanes.

    The player sizes a growing story only once, so the marks, their sizes and the legend are those
    of all `total` datasets from the start. The first marks are the plots' sources; after them,
    each lane has its dots and one diamond.
    """

    def __init__(
        self,
        s: Settings,
        titles: Mapping[LaneName, str],
        reach: float,
        total: int,
        pair: Sequence[str] = (),
    ) -> None:
        self.s, self.titles, self.pair = s, titles, pair
        self.left, plots = 0.13 if pair else 0.25, len(pair) or 1
        pitch = (1.015 - self.left) / plots
        self.plots = [MissPlot(reach, self.left + i * pitch, pitch - 0.015) for i in range(plots)]
        self.drawn = min(total, MOST_IN_A_LANE, MOST_DOTS // (plots * len(titles)) // 10 * 10)
        self.columns = 2 * round(50 * self.plots[0].width) + 1
        marks = np.arange(plots * (1 + len(titles) * (self.drawn + 1)))
        self.marks = marks[plots:].reshape(plots, len(titles), -1)
        shapes, examples, origins = np.zeros_like(marks), marks.copy(), marks.copy()
        dots, diamonds = self.marks[..., :-1], self.marks[..., -1]
        shapes[diamonds], origins[dots] = DIAMOND, marks[:plots, None, None]
        examples[dots] = dots[0, 0]  # pointing at a dot rings its dataset in every lane
        dot = s.say("key.sample" if self.drawn < total else "key.dot", drawn=self.drawn)
        self.story = Story(
            s.say(f"part.{s.part}"),
            shapes,
            [Key(dot, 0), Key(s.say("key.moments"), DIAMOND, "ink")],
            examples=-1 - examples,  # apart from those of the model view
            origins=origins,
            series=str(s.link()),
        )
        self.frame = list(self._frame())
        self.piled = cache(self._pile)  # most steps show the same dots as the one before

    def step(
        self,
        caption: str,
        piles: Sequence[Piles | None],
        panel: Panel,
        show: Show = Show.DOTS,
        *,
        title: str = "",
        order: Sequence[LaneName] = (),
        pace: float = 1.5,
        stagger: float = 0.4,
        resume: bool = False,
    ) -> None:
        height, axis = (BOTTOM - TOP) / len(self.titles), misses.task_word(self.s, "axis")
        pieces = [*misses.headings(title, axis, (1 + self.left) / 2, title_room=0.52), *self.frame]
        for row, name in enumerate(order or self.titles):
            at, tone = (self.left - 0.014, TOP + (row + 0.5) * height), TONES.get(str(name), "ink")
            text, width = self.titles[name], self.left - 0.016
            pieces.append(Label(text, at, align="right", bold=True, tone=tone, width=width))
            for place, (plot, pile) in enumerate(zip(self.plots, piles, strict=True)):
                box = (plot.left, TOP + row * height, plot.width, height - 0.006)
                pieces += self._lane(place, name, box, pile, show)
        bins = [piece for piece in pieces if isinstance(piece, Bin)]
        guides = [piece for piece in pieces if not isinstance(piece, Bin)]
        self.story.step(
            caption, bins, [panel], guides=guides, pace=pace, stagger=stagger, resume=resume
        )

    def _frame(self) -> Iterator[Bin | Guide]:
        """Each plot's name and axis, and the truth that its dots fly out of."""
        for place, plot in enumerate(self.plots):
            middle = plot.left + plot.width / 2
            name = self.pair[place] if self.pair else self.s.say("truth")
            tone, at = PAIR_TONES[place] if self.pair else "ink", (middle, TITLE)
            yield Label(name, at, align="center", bold=True, tone=tone, width=plot.width)
            yield Bin(f"{place}", (plot.left, SIDES - 0.02, plot.width, 0.04), look="none")
            yield self._seat(f"{place}", "large", [place], [(0.5, 0.5)], "ink")
            yield from plot.guides(self.s)

    def _lane(
        self, place: int, name: LaneName, box: Box, piles: Piles | None, show: Show
    ) -> Iterator[Bin | Guide]:
        key, across, say = f"{place} {name}", self.plots[place].inside.across, self.s.say
        if show == Show.BEST and piles and name in piles.tied:
            yield Bin(key, box, tone="good", look="card")
            text = "★" if self.pair else say("tie" if piles.tied[1:] else "best")
            yield Label(text, (0.98, 0.4), within=key, align="right", tone="good", bold=True)
        else:
            yield Bin(key, box)
        if piles is None:
            return
        if name not in piles.misses:
            yield Label(say("skipped"), (0.02, 0.5), within=key, tone="muted", width=0.45)
            return
        marks, missed = self.marks[place, list(self.titles).index(name)], piles.misses[name]
        tone = PAIR_TONES[place] if self.pair else TONES[str(name)]
        at, outline = self.piled(piles, name)
        small = len(at) - 1 if show == Show.NEWEST else len(at)
        dot_tone = f"{tone}/0.55" if show >= Show.BIAS else tone
        yield self._seat(key, "small", marks[:small], at[:small], dot_tone)
        if len(missed) >= self.drawn:
            yield Line(outline.tolist(), within=key, tone=tone, width=1.75)
        if show == Show.NEWEST:
            x = round(float(across(missed[-1])), 3)
            text = misses.score_format(self.s).number(missed[-1], "+")
            yield self._seat(key, "large", [marks[small]], [(x, 0.5)], tone)
            if 0.5 <= x < 0.85 or x < 0.15:
                yield Label(text, (x + 0.03, 0.5), within=key, bold=True)
            else:
                yield Label(text, (x - 0.03, 0.5), within=key, align="right", bold=True)
        if show >= Show.BIAS:
            bias = piles.summary.at[name, "bias"]
            spread = piles.summary.at[name, "spread"] if show >= Show.SPREAD else 0
            low, middle, high = across([bias - spread, bias, bias + spread]).round(3)
            bar = (low, FLOOR + 0.07, high - low, 0.02)
            yield Bin(f"{key} bar", bar, within=key, look="card", tone="ink")
            yield self._seat(key, "large", marks[-1:], [(middle, FLOOR - 0.04)], "ink")

    def _seat(self, within: str, size: str, marks: ArrayLike, at: ArrayLike, tone: str) -> Bin:
        return Bin(
            f"{within} {size}",
            WHOLE,
            marks,
            within=within,
            look="none",
            tone=tone,
            at=np.asarray(at).round(3),
            columns=self.columns if size == "small" else round(self.columns / 2.7),
            sized=size,
        )

    def _pile(self, piles: Piles, name: LaneName) -> tuple[Array, Array]:
        """Seats for the first dots, and the outline of all of them at the same scale."""
        across = self.plots[0].inside.across(piles.misses[name])
        centres = np.linspace(0.015, 0.985, self.columns)
        column = np.abs(across[:, None] - centres).argmin(axis=1)
        drawn = column[: self.drawn]
        blur = max(0.4 * column.std(), 0.3)
        smooth = gaussian_filter1d(np.bincount(column, minlength=self.columns) * 1.0, blur)
        smooth *= len(drawn) / len(column)
        pitch = min(len(self.titles) / 75, TALLEST / smooth.max())
        level = np.tril(drawn[:, None] == drawn, -1).sum(axis=1)
        squeezed = np.minimum(pitch, TALLEST / np.bincount(drawn)[drawn])
        seats = np.column_stack([centres[drawn], FLOOR - squeezed * level])
        outline = np.column_stack([centres, FLOOR + 0.065 - pitch * smooth])
        held = np.flatnonzero(smooth > 0.02)
        return seats, outline[max(held[0] - 1, 0) : held[-1] + 2].round(3)
