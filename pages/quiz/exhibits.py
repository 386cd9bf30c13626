"""The tables and pictures that questions are about.

A picture's description gives the facts that it shows, and leaves the conclusion to the reader.
"""

from collections.abc import Iterable, Mapping

import numpy as np

from evalcore.arrays import Array
from evalcore.experiments.thresholds import Confusion
from pages.kit.blocks import Marked, Picture, TextTable
from pages.kit.pictures import figures
from pages.kit.text import Text

WIDTH = 23  # ems: about a phone's, so that text keeps its size there
CELL_FORMATS = {"accuracy": ".0%", "actual": "z.2f", "predicted": "z.2f"}


def table(columns: Mapping[str, Iterable[float]], t: Text) -> TextTable:
    """Columns of numbers, each headed by the words under `quiz.figure.<column>`."""
    cells = (
        [t.format_field(value, CELL_FORMATS.get(name, "")) for value in column]
        for name, column in columns.items()
    )
    return TextTable([t(f"quiz.figure.{name}") for name in columns], list(zip(*cells, strict=True)))


def confusion_matrix(counts: Confusion, t: Text) -> TextTable:
    positive, negative = t.items("quiz.figure.classes")
    rows = [(positive, str(counts.tp), str(counts.fn)), (negative, str(counts.fp), str(counts.tn))]
    return TextTable(["", *t.items("quiz.figure.calls")], rows, align="center")


def split_map(counts: Array, t: Text) -> TextTable:
    """Splits × examples. Each cell says how often the example is in that training set."""

    def cell(times: int) -> Marked:
        return Marked(str(times), "train", 0.15, bold=False) if times else Marked("★", "test", 0.5)

    head = [t("quiz.figure.split"), *map(str, range(1, counts.shape[1] + 1))]
    rows: list[list[str | Marked]] = [[str(i), *map(cell, row)] for i, row in enumerate(counts, 1)]
    return TextTable(head, rows, t("quiz.figure.map"), align="center")


def curves(scores: Mapping[str, Array], t: Text) -> Picture:
    """Accuracy on the training and the validation set, for tree depths from 1."""
    traces, said, places = [], [], np.arange(len(scores["train"]))
    for role, values in scores.items():
        name, dash = t(f"quiz.figure.on_{role}"), "dash" if role == "train" else "solid"
        traces.append(figures.line(places, values, role, dash, name=name, showlegend=True))
        traces.append(figures.dots(places, values, role, 8))
        listed = "; ".join(map(t.percent, values))
        said.append(t("quiz.figure.curve_said", name=name, last=len(places), scores=listed))
    low = np.floor(10 * min(map(min, scores.values())) - 0.5) / 10
    x = figures.axis(t("quiz.figure.depth"), names=[str(place + 1) for place in places])
    y = figures.axis(t("quiz.figure.accuracy"), (low - 0.01, 1.01), percent=True)
    return Picture(figures.chart("", traces, x, y, height=14), " ".join(said), WIDTH)


def lanes(misses: Mapping[str, tuple[int, int]], t: Text) -> Picture:
    """Each method's bias as a dot, with its spread on either side."""
    top, said = len(misses) - 0.4, []
    traces = [
        figures.line([0, 0], [-0.4, top], "idle", "dash", 1),
        figures.dots([0], [top - 0.1], "idle", 0, text=[t("quiz.figure.truth")]),
    ]
    for lane, (name, (bias, spread)) in enumerate(reversed(list(misses.items()))):
        said.append(t("quiz.figure.lane", name=name, bias=bias, spread=spread))
        bar = figures.line([bias - spread, bias + spread], [lane, lane], "train/0.3", width=12)
        traces += [bar, figures.dots([bias], [lane], "train", 8, text=said[-1:])]
    x = figures.axis(t("quiz.figure.miss"), (-11, 11), showgrid=True)
    y = figures.axis(limits=(-0.4, top), names=[""])
    return Picture(figures.chart("", traces, x, y, height=15), ". ".join(reversed(said)), WIDTH)
