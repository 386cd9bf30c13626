"""The second act for classification: a threshold sweeps the examples and draws the ROC curve."""

from typing import Any

import numpy as np

from evalcore.arrays import Array
from pages.kit.pictures.story import Bin, Label, Line, Story
from pages.metrics.classified import RIGHT, WRONG, Classified, outcome_tones
from pages.metrics.tested import equation

SWEEP = np.arange(9, -1, -1) / 10
MARGIN, TOP, LANE_HEIGHT = 0.04, 0.05, 0.36
SEATS = (MARGIN, 0.2, 1 - 2 * MARGIN, 0.76)
SEATS_ASPECT = 5  # their width over their height, on a projector


def sweep_threshold(c: Classified, story: Story) -> None:
    lanes = Lanes(c)
    story.step(
        c.say("roc.line_up"),
        panels=[c.roc_chart(c.threshold)],
        pace=1.3,
        **lanes.stage(c.threshold),
    )
    for threshold in SWEEP:
        counts, first = c.ranking.confusion(threshold), threshold == SWEEP[0]
        (tp, positives), (fp, negatives) = map(counts.fraction, ("recall", "false_positive_rate"))
        values = {"tp": tp, "positives": positives, "fp": fp, "negatives": negatives}
        story.step(
            c.say("roc.first" if first else "roc.sweep", threshold=threshold, **values),
            panels=[c.roc_chart(threshold)],
            pace=1.3 if first else 0.55,
            **lanes.stage(threshold),
        )
    stage = lanes.stage(c.threshold)
    caption = c.say("roc.auc", auc=c.score(c.ranking.auc))
    story.step(caption, panels=[c.roc_chart(None, whole=True)], pace=1.5, **stage)
    scores = {metric: c.score(c.counts.score(metric)) for metric in ("precision", "recall")}
    story.step(c.say("roc.end", **scores), panels=[c.roc_chart(c.threshold, whole=True)], **stage)


class Lanes:
    """Positives above and negatives below, each at the model's probability."""

    def __init__(self, c: Classified) -> None:
        self.c, self.columns = c, int(np.clip(5 * np.sqrt(c.size), 22, 70))
        self.members = [np.flatnonzero(c.ranking.is_positive == side) for side in (True, False)]
        self.places = [self._swarm(c.ranking.confidence[seats]) for seats in self.members]

    def stage(self, threshold: float) -> dict[str, Any]:
        c, counts = self.c, self.c.ranking.confusion(threshold)
        is_right = (c.ranking.confidence >= threshold) == c.ranking.is_positive
        name, bottom = c.names[c.positive], TOP + 2 * LANE_HEIGHT
        bins, guides, x = [], self._axis(bottom), _across(threshold)
        lanes = (
            ("positives", ("fn", WRONG), ("tp", RIGHT)),
            ("negatives", ("tn", RIGHT), ("fp", WRONG)),
        )
        for i, (lane, *sides) in enumerate(lanes):
            seats = self.members[i]
            title = c.say(f"roc.{lane}", name=name, n=len(seats))
            bins += [
                Bin(lane, (0, TOP + i * LANE_HEIGHT, 1, LANE_HEIGHT - 0.01), title=title),
                Bin(
                    f"{lane}-seats",
                    SEATS,
                    c.test[seats],
                    within=lane,
                    look="none",
                    tones=outcome_tones(is_right[seats]),
                    at=self.places[i],
                    columns=self.columns,
                    sized="lanes",
                ),
                Bin(
                    f"{lane}-cut",
                    (x - 0.001, 0.2, 0.002, 0.8),
                    within=lane,
                    tone="ink",
                    look="card",
                ),
            ]
            ends: Any = (0.015, "left"), (0.985, "right")
            for (cell, tone), (edge, align) in zip(sides, ends, strict=True):
                text = f"{cell.upper()} · {getattr(counts, cell)}"
                guides.append(
                    Label(text, (edge, 0.11), within=lane, align=align, tone=tone, bold=True)
                )
        label = c.say("roc.threshold", threshold=threshold)
        guides.append(
            Label(label, (min(max(x, 0.13), 0.87), bottom + 0.068), align="center", bold=True)
        )
        recall, alarms = map(counts.fraction, ("recall", "false_positive_rate"))
        guides += equation("", "recall =", recall, " ", f"{c.say('roc.alarms')} =", alarms)
        return {"bins": bins, "guides": guides, "wrong": c.test[~is_right]}

    def _axis(self, y: float) -> list[Label | Line]:
        style: Any = {"align": "center", "tone": "muted", "scale": 0.9}
        title = self.c.say("roc.probability", name=self.c.names[self.c.positive])
        return [
            *(
                Label(self.c.t.percent(p, 0), (_across(p), y + 0.025), **style)
                for p in np.arange(5) / 4
            ),
            Label(title, (0.5, 0.022), **style),
        ]

    def _swarm(self, x: Array) -> Array:
        """Each mark takes the lowest row with room for it. Many rows overlap to fit."""
        rows, ends = np.zeros(len(x)), np.full(len(x), -1.0)
        for i in x.argsort(kind="stable"):
            rows[i] = row = np.argmax(x[i] - ends >= 0.9 / self.columns)
            ends[row] = x[i]
        size = SEATS_ASPECT / self.columns
        pitch = min(size, (1 - size) / max(rows.max(), 1))
        return np.column_stack([x, 1 - size / 2 - rows * pitch]).round(4)


def _across(probability: float) -> float:
    return MARGIN + (1 - 2 * MARGIN) * probability
