"""Tables and pictures as plain HTML and SVG, which suit the page and the printed worksheet alike.

A picture's text alternative gives the facts that it shows, and leaves the conclusion to the reader.
"""

from collections.abc import Iterable, Mapping
from html import escape
from pathlib import Path
from typing import Any

import numpy as np

from evalcore.arrays import Array
from evalcore.experiments.thresholds import Confusion
from pages.kit.text import Text

FOLDER = Path(__file__).parent
STYLES = (FOLDER / "quiz.css").read_text(encoding="utf-8")
WIDTH = 340  # about a phone's, so that text keeps its size there
CELL_FORMATS = {"accuracy": ".0%", "actual": "z.2f", "predicted": "z.2f"}


def table(columns: Mapping[str, Iterable[Any]], t: Text) -> str:
    """Columns of numbers, each headed by the words under `quiz.figure.<column>`."""
    cells = (
        [t.format_field(value, CELL_FORMATS.get(name, "")) for value in column]
        for name, column in columns.items()
    )
    return _table([t(f"quiz.figure.{name}") for name in columns], zip(*cells, strict=True))


def confusion_matrix(counts: Confusion, t: Text) -> str:
    positive, negative = t.items("quiz.figure.classes")
    rows = ((positive, counts.tp, counts.fn), (negative, counts.fp, counts.tn))
    return _table(["", *t.items("quiz.figure.calls")], rows)


def split_map(counts: Array, t: Text) -> str:
    """Splits × examples. Each cell says how often the example is in that training set."""
    left, top = 50, 34
    across, down = (WIDTH - left) / counts.shape[1], 23 if len(counts) < 8 else 17
    shapes = [_text(left + (WIDTH - left) / 2, 11, t("quiz.figure.example"))]
    shapes += [_text(left + (i + 0.5) * across, 28, i + 1) for i in range(counts.shape[1])]
    said = []
    for split, row in enumerate(counts):
        y = top + split * down
        shapes.append(_text(0, y + down / 2 + 3, t("quiz.figure.split", split=split + 1), "start"))
        shapes += [_cell(left + i * across, y, across, down, times) for i, times in enumerate(row)]
        train = np.repeat(np.arange(len(row)), row)
        lists = {"train": _numbered(train), "test": _numbered(np.flatnonzero(row == 0))}
        said.append(t("quiz.figure.split_said", split=split + 1, **lists))
    y = top + len(counts) * down + 10
    for x, times, role in ((0, 0, "test"), (112, 1, "train")):
        shapes += [
            _cell(x, y, 20, 17, times),
            _text(x + 24, y + 12, t(f"quiz.figure.{role}"), "start"),
        ]
    return _svg(shapes, y + 20, said)


def curves(steps: Iterable[int], scores: Mapping[str, Array], t: Text) -> str:
    """Accuracy on the training and the validation set, for each tree depth."""
    depths, low = list(steps), np.floor(10 * min(map(min, scores.values())) - 0.5) / 10
    xs = np.linspace(58, WIDTH - 20, len(depths))

    def y_of(score: Any) -> Any:
        return 170 - 128 * (score - low) / (1 - low)

    shapes = [_text(WIDTH / 2 + 20, 206, t("quiz.figure.depth"))]
    shapes += [_text(x, 188, depth) for x, depth in zip(xs, depths, strict=True)]
    for tick in np.arange(1, low - 0.01, -0.1):
        shapes.append(_line([(38, y_of(tick)), (WIDTH, y_of(tick))], "rule"))
        shapes.append(_text(33, y_of(tick) + 4, t.percent(tick, 0), "end"))
    said = []
    for i, (role, values) in enumerate(scores.items()):
        name, points = t(f"quiz.figure.on_{role}"), list(zip(xs, y_of(values), strict=True))
        shapes += [_line(points, role), *(_dot(x, y, role) for x, y in points)]
        shapes += [_line([(38, 8 + 16 * i), (62, 8 + 16 * i)], role), _dot(50, 8 + 16 * i, role)]
        shapes.append(_text(68, 12 + 16 * i, name, "start"))
        listed = "; ".join(t.percent(value) for value in values)
        said.append(t("quiz.figure.curve_said", name=name, last=depths[-1], scores=listed))
    return _svg(shapes, 212, said)


def lanes(misses: Mapping[str, tuple[int, int]], t: Text) -> str:
    """Each method's bias as a dot, with its spread on either side."""

    def x_of(points: float) -> float:
        return WIDTH / 2 + 15 * points

    bottom = 26 + 46 * len(misses)
    shapes = [_line([(x_of(0), 16), (x_of(0), bottom)], "truth")]
    shapes += [_line([(0, bottom), (WIDTH, bottom)], "rule")]
    shapes += [_text(x_of(v), bottom + 15, t.format_field(v, "")) for v in range(-10, 11, 5)]
    shapes += [_text(x_of(0), 11, t("quiz.figure.truth"))]
    shapes += [_text(x_of(0), bottom + 33, t("quiz.figure.miss"))]
    said = []
    for lane, (name, (bias, spread)) in enumerate(misses.items()):
        y, label = 52 + 46 * lane, t("quiz.figure.lane", name=name, bias=bias, spread=spread)
        shapes += [_line([(x_of(bias - spread), y), (x_of(bias + spread), y)], "spread")]
        shapes += [_dot(x_of(bias), y, "train"), _text(0, y - 12, label, "start")]
        said.append(f"{label}.")
    return _svg(shapes, bottom + 40, said)


def _table(heads: Iterable[str], rows: Iterable[Iterable[Any]]) -> str:
    lines = ["".join(f'<th scope="col">{escape(head)}</th>' for head in heads)]
    for head, *numbers in rows:
        cells = "".join(f"<td>{number}</td>" for number in numbers)
        lines.append(f'<th scope="row">{escape(head)}</th>{cells}')
    return f'<table class="quiz-table">{"".join(f"<tr>{line}</tr>" for line in lines)}</table>'


def _numbered(examples: Array) -> str:
    return ", ".join(map(str, examples + 1))


def _svg(shapes: Iterable[str], height: float, said: Iterable[str]) -> str:
    label = f'role="img" aria-label="{escape(" ".join(said))}"'
    return (
        f'<svg class="quiz-picture" viewBox="0 0 {WIDTH} {height}" {label}>{"".join(shapes)}</svg>'
    )


def _text(x: float, y: float, words: Any, anchor: str = "middle", look: str = "") -> str:
    place = f'x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"'
    return f'<text class="{look}" {place}>{escape(str(words))}</text>'


def _line(points: Iterable[tuple[float, float]], look: str) -> str:
    return f'<polyline class="{look}" points="{" ".join(f"{x:.1f},{y:.1f}" for x, y in points)}"/>'


def _dot(x: float, y: float, look: str) -> str:
    return f'<circle class="{look}" cx="{x:.1f}" cy="{y:.1f}" r="4"/>'


def _cell(x: float, y: float, width: float, height: float, times: int) -> str:
    role = "train" if times else "test"
    box = f'x="{x + 1:.1f}" y="{y}" width="{width - 2:.1f}" height="{height - 2}" rx="3"'
    mark = _text(x + width / 2, y + height / 2 + 3, times or "★", look=role)
    return f'<rect class="{role}" {box}/>{mark}'
