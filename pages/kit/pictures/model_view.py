"""The model view: examples in feature space, with a model's boundary, curve or predictions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from contourpy import contour_generator
from numpy.typing import ArrayLike
from scipy.ndimage import gaussian_filter

import evalcore as ec
from evalcore.arrays import Array
from evalcore.data.plane import plane
from pages.kit.pictures.figures import Options, Tones
from pages.kit.pictures.story import Key, ModelPanel
from pages.kit.text import Text

SCALE = 1000  # static/model.js draws on a square of this side
GRID = (72, 44)
CURVE_POINTS = 200
MOST_KEYS = 9


@dataclass(frozen=True)
class Surface:
    """One model's boundary or curve. On a projection it has neither."""

    regions: Sequence[Options] = ()
    curve: Array | None = None


def class_names(data: ec.Dataset, t: Text) -> list[str]:
    """Built-in classes are translated. A user's keep their spelling, and never make text bold."""
    if data.builtin and data.is_classification:
        names = t.items(f"classes.{'simulated' if data.population else data.name}")
        return [names[label] for label in data.classes]
    return [str(label).replace("**", "*\u200b*") for label in data.classes]


def feature_names(data: ec.Dataset, t: Text) -> list[str]:
    """Those of the real datasets are translated. Any others keep their spelling."""
    is_real = data.builtin and not data.population
    return t.items(f"features.{data.name}") if is_real else list(data.X.columns)


def class_shapes(data: ec.Dataset) -> Array:
    return data.target if data.is_classification else np.zeros(len(data), int)


def class_keys(data: ec.Dataset, t: Text) -> list[Key]:
    keys = [Key(name, shape) for shape, name in enumerate(class_names(data, t))]
    return keys if len(keys) <= MOST_KEYS else [Key(t("player.many_classes", n=len(keys)))]


class ModelView:
    """Makes model panels for one dataset. `shown` are the examples to draw."""

    def __init__(self, data: ec.Dataset, t: Text, shown: ArrayLike | None = None) -> None:
        self.data, self.t, self.plane = data, t, plane(data)
        self.shown = np.arange(len(data)) if shown is None else np.asarray(shown)
        self._seat = np.full(len(data), -1)
        self._seat[self.shown] = np.arange(len(self.shown))
        low, high = self.plane.points.min(axis=0), self.plane.points.max(axis=0)
        margin = np.where(high > low, 0.08 * (high - low), 1)
        self._low, self._size = low - margin, high - low + 2 * margin
        self._points = {
            "at": self._scaled(self.plane.points[self.shown]),
            "shapes": class_shapes(data)[self.shown],
            "examples": self.shown,
        }
        self._axes = [
            name or t(f"player.component{i + 1}") for i, name in enumerate(self.plane.axes)
        ]
        if data.builtin and t.has(target := f"features.target.{data.name}"):
            self._axes[1] = t(target)

    def surfaces(self, result: ec.Evaluation, which: Iterable[int] = (0,)) -> dict[int, Surface]:
        """The boundary or curve of each chosen split's model; nothing on a projection."""
        which = list(which)
        if not self.plane.is_exact:
            return dict.fromkeys(which, Surface())
        models = ec.evaluate(result.learner, self.data, result.splits.take(which))
        if self.data.is_classification:
            steps = np.meshgrid(*(np.linspace(0, 1, count) for count in GRID))
            grid = self._low + np.column_stack([s.ravel() for s in steps]) * self._size
            answers = models.predict(grid).reshape(-1, *GRID[::-1])
            drawn = [Surface(self._regions(picture)) for picture in answers]
        else:
            x = self._low[0] + np.linspace(0, 1, CURVE_POINTS) * self._size[0]
            answers = models.predict(x[:, None])
            drawn = [Surface(curve=self._scaled(np.column_stack([x, row]))) for row in answers]
        return dict(zip(which, drawn, strict=True))

    def panel(
        self,
        tones: Tones,
        surface: Surface | None = None,
        tested: ArrayLike = (),
        predictions: ArrayLike = (),
        title: str = "",
    ) -> ModelPanel:
        """`tones` is one tone, or one per example. `tested` examples are drawn with their
        `predictions`. With no `surface` (from `surfaces`) the panel shows the data alone.
        """
        tested, predictions = np.asarray(tested, int), np.asarray(predictions)
        visible = self._seat[tested] >= 0
        tested, predictions = tested[visible], predictions[visible]
        seats, wrong, answers = self._seat[tested], np.zeros(len(tested), bool), {}
        if not self.data.is_classification:
            answers["heights"] = self._scaled(predictions[:, None])[:, 1]
        else:
            wrong = predictions != self.data.target[tested]
            answers = {} if self.plane.is_exact else {"shapes": predictions}
        kind = "data" if surface is None else "learned" if self.plane.is_exact else "predictions"
        return ModelPanel(
            title=title or self.t(f"player.view_{kind}"),
            axes=self._axes,
            points=self._points,
            tones=np.broadcast_to(tones, len(self.data))[self.shown],
            tested=seats,
            wrong=seats[wrong],
            answers=answers,
            regions=surface.regions if surface else (),
            curve=surface.curve if surface else None,
            legend=self._legend(surface, len(tested) > 0),
        )

    def tested_panel(
        self, result: ec.Evaluation, split: int, surface: Surface, tones: Tones, title: str = ""
    ) -> ModelPanel:
        """One split's model, with its test examples and mistakes."""
        answers = result.predictions[result.splits.tested_in == split]
        return self.panel(tones, surface, result.splits.test[split], answers, title)

    def _scaled(self, points: Array) -> Array:
        return (np.clip((points - self._low) / self._size, -3, 4) * SCALE).round().astype(int)

    def _shade(self, label: int) -> str:
        return f"idle/{0.3 * label / max(len(self.data.classes) - 1, 1):.2f}"

    def _regions(self, predicted: Array) -> list[Options]:
        """The first class keeps the background. Smoothing takes the grid's stairs off an edge."""
        regions = []
        for label in np.unique(predicted[predicted > 0]):
            inside = gaussian_filter((predicted == label).astype(float), 0.7, mode="nearest")
            contours = contour_generator(z=np.pad(np.pad(inside, 1, "edge"), 1))
            rings = [(np.asarray(ring) - 2) / (np.array(GRID) - 1) for ring in contours.lines(0.5)]
            rings = [(ring * SCALE).round().astype(int) for ring in rings]
            regions.append({"tone": self._shade(label), "rings": rings})
        return regions

    def _legend(self, surface: Surface | None, has_tests: bool) -> Sequence[Key]:
        t, keys = self.t, []
        if not self.plane.is_exact:
            keys.append(Key(t("player.projection", features=self.data.X.shape[1])))
        if not self.data.is_classification:
            keys += [Key(t("player.residual"))] * has_tests
        elif not self.plane.is_exact:
            keys += [Key(t("player.predicted_shape"), 0, "ink", hollow=True)] * has_tests
        elif surface:
            keys += [
                Key(t("player.predicts", name=name), 0, self._shade(label), shaded=True)
                for label, name in enumerate(class_names(self.data, t)[:4])
            ]
        return keys
