"""The second act for classification: a threshold sweeps the examples and draws the ROC curve."""

from dataclasses import replace
from functools import partial

import numpy as np

from evalcore.arrays import Array
from pages.kit.pictures.stage_axis import StageAxis
from pages.kit.pictures.story import Bin, Guide, Label, Scene, Story
from pages.metrics.charts import RIGHT, WRONG, ClassifierPictures, outcome_tones
from pages.metrics.pieces import equation

SWEEP = np.arange(9, -1, -1) / 10
MARGIN, TOP, LANE_HEIGHT = 0.04, 0.05, 0.36
AXIS = StageAxis(0, 1, MARGIN, 1 - MARGIN)
SEATS = (MARGIN, 0.2, 1 - 2 * MARGIN, 0.76)
SEATS_ASPECT = 5  # their width over their height, on a projector
LANES = {  # each lane's cells of the matrix, left and right of the threshold
    "positives": (("fn", WRONG), ("tp", RIGHT)),
    "negatives": (("tn", RIGHT), ("fp", WRONG)),
}


def sweep_threshold(draw: ClassifierPictures, story: Story, invitation: str) -> None:
    cut, lanes = draw.cut, ProbabilityLanes(draw)
    chosen = lanes.stage(cut.threshold)
    story.step(draw.say("roc.line_up"), panels=[draw.roc_chart(cut.threshold)], pace=1.3, **chosen)
    for threshold in SWEEP:
        counts, is_first = cut.ranking.confusion(threshold), threshold == SWEEP[0]
        (tp, positives), (fp, negatives) = map(counts.fraction, ("recall", "false_positive_rate"))
        values = {"tp": tp, "positives": positives, "fp": fp, "negatives": negatives}
        caption = draw.say("roc.first" if is_first else "roc.sweep", threshold=threshold, **values)
        pace = 1.3 if is_first else 0.55
        story.step(caption, panels=[draw.roc_chart(threshold)], pace=pace, **lanes.stage(threshold))
    caption = draw.say("roc.auc", auc=draw.score(cut.ranking.auc))
    story.step(caption, panels=[draw.roc_chart(None, whole=True)], pace=1.5, **chosen)
    scores = {metric: draw.score(cut.counts.score(metric)) for metric in ("precision", "recall")}
    chart = draw.roc_chart(cut.threshold, whole=True)
    story.step(draw.say("roc.end", **scores) + invitation, panels=[chart], **chosen)


class ProbabilityLanes:
    """Positives above and negatives below, each at the model's probability."""

    def __init__(self, draw: ClassifierPictures) -> None:
        self.draw, self.ranking = draw, draw.cut.ranking
        self.columns = int(np.clip(5 * np.sqrt(len(draw.test)), 22, 70))
        self.members = [np.flatnonzero(self.ranking.is_positive == side) for side in (True, False)]
        self.places = [self._swarm(self.ranking.confidence[seats]) for seats in self.members]

    def stage(self, threshold: float) -> Scene:
        say, test, counts = self.draw.say, self.draw.test, self.ranking.confusion(threshold)
        is_right = (self.ranking.confidence >= threshold) == self.ranking.is_positive
        bins, x, bottom = [], AXIS.x(threshold), TOP + 2 * LANE_HEIGHT
        percent = partial(self.draw.words.t.percent, decimals=0)
        ticks = AXIS.ticks(np.arange(5) / 4, bottom + 0.025, percent)
        guides: list[Guide] = [*ticks, AXIS.note(say("roc.probability"), 0.5, 0.022)]
        for i, (lane, ((left, left_tone), (right, right_tone))) in enumerate(LANES.items()):
            seats, box = self.members[i], (0, TOP + i * LANE_HEIGHT, 1, LANE_HEIGHT - 0.01)
            marks = Bin(f"{lane}-seats", SEATS, test[seats], within=lane, look="none")
            tones, bar = outcome_tones(is_right[seats]), (x - 0.001, 0.2, 0.002, 0.8)
            bins += [
                Bin(lane, box, title=say(f"roc.{lane}", n=len(seats))),
                replace(marks, tones=tones, at=self.places[i], columns=self.columns, sized="lanes"),
                Bin(f"{lane}-cut", bar, within=lane, tone="ink", look="card"),
            ]
            below, above = (f"{cell.upper()} · {getattr(counts, cell)}" for cell in (left, right))
            guides += [
                Label(below, (0.015, 0.11), within=lane, tone=left_tone, bold=True),
                Label(above, (0.985, 0.11), within=lane, align="right", tone=right_tone, bold=True),
            ]
        text, at = say("roc.threshold", threshold=threshold), min(max(x, 0.13), 0.87)
        guides.append(Label(text, (at, bottom + 0.068), align="center", bold=True))
        recall, alarms = map(counts.fraction, ("recall", "false_positive_rate"))
        guides += equation("", "recall =", recall, " ", f"{say('roc.alarms')} =", alarms)
        return Scene(bins=bins, guides=guides, wrong=test[~is_right])

    def _swarm(self, x: Array) -> Array:
        """Each mark takes the lowest row with room for it. Many rows overlap to fit."""
        rows, ends = np.zeros(len(x)), np.full(len(x), -1.0)
        for i in x.argsort(kind="stable"):
            rows[i] = row = np.argmax(x[i] - ends >= 0.9 / self.columns)
            ends[row] = x[i]
        size = SEATS_ASPECT / self.columns
        pitch = min(size, (1 - size) / max(rows.max(), 1))
        return np.column_stack([x, 1 - size / 2 - rows * pitch]).round(4)
