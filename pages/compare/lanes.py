"""The stage: a lane for each way to estimate, in which each dataset drops its miss as a dot."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np
import pandas as pd
from scipy.ndimage import gaussian_filter1d

from evalcore.arrays import Array
from evalcore.experiments.compare import summarise
from pages.compare.scale import BOTTOM, SIDES, TITLE, TOP, Plot, Units, headings
from pages.kit.controls import Settings
from pages.kit.pictures.figures import Json
from pages.kit.pictures.story import WHOLE, Bin, Box, Key, Label, Line, Story

MOST_DOTS = 1000  # on the whole stage, to keep 60 frames a second
MOST_IN_A_LANE = 100
FLOOR, TALLEST = 0.84, 0.76  # the dots' base and their highest pile, as shares of a lane's height
DIAMOND = 3
PAIR_TONES = ("train", "accent")  # of two plots side by side


Piece = Bin | Label | Line


class Show(IntEnum):
    """From BIAS on, each adds to the one before."""

    NEWEST = 0  # the last dataset's dots are large, and carry their values
    DOTS = 1
    BIAS = 2
    SPREAD = 3
    BEST = 4


@dataclass(frozen=True)
class Lane:
    title: str
    tone: str


class Piles:
    """The rows of an experiment, lane by lane. `of` is the column that names the lanes."""

    def __init__(self, rows: pd.DataFrame, of: str = "method") -> None:
        self.rows, self.of = rows, of
        self.misses = {name: miss.to_numpy() for name, miss in rows.groupby(of, sort=False).miss}
        self.count = rows.dataset.nunique()
        self.summary = summarise(rows, of).set_index(of) if self.count > 1 else pd.DataFrame()

    def first(self, count: int) -> "Piles":
        return self if count >= self.count else Piles(self.rows[self.rows.dataset < count], self.of)

    @property
    def reach(self) -> float:
        """An axis of this half-width holds nearly all misses like these, bar a few wild ones."""
        widest = (self.summary.bias.abs() + 2.6 * self.summary.spread).max()
        return max(min(widest, 6 * self.rows.miss.abs().quantile(0.8)), 0.01)

    @property
    def ranking(self) -> list:
        return self.summary.rms.sort_values(kind="stable").index.tolist()

    @property
    def tied(self) -> list:
        return [name for name in self.ranking if self.summary.tied_for_best[name]]


class Lanes:
    """A story with one plot, or with a plot for each of `names`.

    The player sizes a growing story only once, so the marks, their sizes and the legend are those
    of all `total` datasets from the start. The first marks are the plots' sources; after them,
    each lane has its dots and one diamond.
    """

    def __init__(
        self,
        s: Settings,
        lanes: Mapping[Any, Lane],
        reach: float,
        total: int,
        names: Sequence[str] = (),
    ) -> None:
        self.t, self.lanes, self.units, self.names = s.t, lanes, Units(s), names
        self.left, plots = 0.13 if names else 0.25, len(names) or 1
        pitch = (1.015 - self.left) / plots
        self.plots = [
            Plot(self.units, reach, self.left + i * pitch, pitch - 0.015) for i in range(plots)
        ]
        self.drawn = min(total, MOST_IN_A_LANE, MOST_DOTS // (plots * len(lanes)) // 10 * 10)
        self.columns = 2 * round(50 * self.plots[0].width) + 1
        marks = np.arange(plots * (1 + len(lanes) * (self.drawn + 1)))
        self.marks = marks[plots:].reshape(plots, len(lanes), -1)
        shapes, examples, origins = np.zeros_like(marks), marks.copy(), marks.copy()
        dots, diamonds = self.marks[..., :-1], self.marks[..., -1]
        shapes[diamonds], origins[dots] = DIAMOND, marks[:plots, None, None]
        examples[dots] = dots[0, 0]  # pointing at a dot rings its dataset in every lane
        key = "sample" if self.drawn < total else "dot"
        self.story = Story(
            s.t(f"compare.part.{s.part}"),
            shapes,
            [
                Key(s.t(f"compare.key.{key}", drawn=self.drawn), 0),
                Key(s.t("compare.key.moments"), DIAMOND, "ink"),
            ],
            examples=-1 - examples,  # apart from those of the model view
            origins=origins,
            series=str(s.link()),
        )

    def step(
        self,
        caption: str,
        title: str,
        piles: Sequence[Piles | None],
        panel: Json,
        show: Show = Show.DOTS,
        order: Sequence[Any] = (),
        **options: Any,
    ) -> None:
        order = order or list(self.lanes)
        height = (BOTTOM - TOP) / len(order)
        pieces = list(self._frame(title))
        for row, name in enumerate(order):
            lane, at = self.lanes[name], (self.left - 0.014, TOP + (row + 0.5) * height)
            style: dict[str, Any] = {"tone": lane.tone, "width": self.left - 0.016}
            pieces.append(Label(lane.title, at, align="right", bold=True, **style))
            for place, (plot, pile) in enumerate(zip(self.plots, piles, strict=True)):
                box = (plot.left, TOP + row * height, plot.width, height - 0.006)
                pieces += self._lane(place, name, box, pile, show)
        bins = [piece for piece in pieces if isinstance(piece, Bin)]
        guides = [piece for piece in pieces if not isinstance(piece, Bin)]
        self.story.step(caption, bins, [panel], guides=guides, **options)

    def _frame(self, title: str) -> Iterator[Piece]:
        """Titles, axes, and the truth that each plot's dots fly out of."""
        yield from headings(title, self.units.word("axis"), (1 + self.left) / 2, title_room=0.52)
        names = self.names or [self.t("compare.truth")]
        for place, (plot, name) in enumerate(zip(self.plots, names, strict=True)):
            tone = PAIR_TONES[place] if self.names else "ink"
            at = (plot.x(0), TITLE)
            yield Label(name, at, align="center", bold=True, tone=tone, width=plot.width)
            yield Bin(f"{place}", (plot.left, SIDES - 0.02, plot.width, 0.04), look="none")
            yield self._seat(f"{place}", "large", [place], [(0.5, 0.5)], "ink")
            yield from plot.guides()

    def _lane(
        self, place: int, name: Any, box: Box, piles: Piles | None, show: Show
    ) -> Iterator[Piece]:
        key, plot = f"{place} {name}", self.plots[place]
        if show == Show.BEST and piles and name in piles.tied:
            yield Bin(key, box, tone="good", look="card")
            text = "★" if self.names else self.t(f"compare.{'tie' if piles.tied[1:] else 'best'}")
            yield Label(text, (0.98, 0.4), within=key, align="right", tone="good", bold=True)
        else:
            yield Bin(key, box)
        if piles is None:
            return
        if name not in piles.misses:
            yield Label(
                self.t("compare.skipped"), (0.02, 0.5), within=key, tone="muted", width=0.45
            )
            return
        marks = self.marks[place, list(self.lanes).index(name)]
        tone = PAIR_TONES[place] if self.names else self.lanes[name].tone
        yield from self._dots(key, plot, marks, piles.misses[name], tone, show)
        if show >= Show.BIAS:
            bias, spread = piles.summary.bias[name], piles.summary.spread[name]
            low, middle, high = plot.across([bias - spread, bias, bias + spread]).round(3)
            ends = (low, high) if show >= Show.SPREAD else (middle, middle)
            bar = (ends[0], FLOOR + 0.07, ends[1] - ends[0], 0.02)
            yield Bin(f"{key} bar", bar, within=key, look="card", tone="ink")
            yield self._seat(key, "large", marks[-1:], [(middle, FLOOR - 0.04)], "ink")

    def _dots(
        self, key: str, plot: Plot, marks: Array, misses: Array, tone: str, show: Show
    ) -> Iterator[Piece]:
        at, outline = self._pile(plot.across(misses))
        small = len(at) - (show == Show.NEWEST)
        faded = f"{tone}/0.55" if show >= Show.BIAS else tone
        yield self._seat(key, "small", marks[:small], at[:small], faded)
        if len(misses) >= self.drawn:
            yield Line(outline, within=key, tone=tone, width=1.75)
        if show == Show.NEWEST:
            x = round(float(plot.across(misses[-1])), 3)
            yield self._seat(key, "large", [marks[small]], [(x, 0.5)], tone)
            side: Any = "left" if 0.5 <= x < 0.85 or x < 0.15 else "right"
            beside = (x + (0.03 if side == "left" else -0.03), 0.5)
            yield Label(
                self.units.number(misses[-1], "+"), beside, within=key, align=side, bold=True
            )

    def _seat(self, within: str, size: str, marks: Any, at: Any, tone: str) -> Bin:
        columns = self.columns if size == "small" else round(self.columns / 2.7)
        seats: dict[str, Any] = {"at": np.round(at, 3), "columns": columns, "sized": size}
        return Bin(f"{within} {size}", WHOLE, marks, within=within, look="none", tone=tone, **seats)

    def _pile(self, across: Array) -> tuple[Array, list]:
        """Seats for the first dots, and the outline of all of them at the same scale."""
        centres = np.linspace(0.015, 0.985, self.columns)
        column = np.abs(across[:, None] - centres).argmin(axis=1)
        drawn = column[: self.drawn]
        blur = max(0.4 * column.std(), 0.3)
        smooth = gaussian_filter1d(np.bincount(column, minlength=self.columns) * 1.0, blur)
        smooth *= len(drawn) / len(column)
        pitch = min(len(self.lanes) / 75, TALLEST / smooth.max())
        level = np.tril(drawn[:, None] == drawn, -1).sum(axis=1)
        squeezed = np.minimum(pitch, TALLEST / np.bincount(drawn)[drawn])
        seats = np.column_stack([centres[drawn], FLOOR - squeezed * level])
        outline = np.column_stack([centres, FLOOR + 0.065 - pitch * smooth])
        held = np.flatnonzero(smooth > 0.02)
        return seats, outline[max(held[0] - 1, 0) : held[-1] + 2].round(3).tolist()
