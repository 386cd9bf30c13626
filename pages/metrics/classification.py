"""The lesson for classification: its story, formulas and charts."""

import numpy as np

import evalcore as ec
from evalcore.experiments.thresholds import Thresholded
from pages.kit import sections
from pages.kit.blocks import Charts
from pages.kit.method.formulas import OVER_TEST, symbol
from pages.kit.method.narrator import Narrator
from pages.kit.pictures.model_view import class_keys, class_shapes
from pages.kit.pictures.story import Key, Story
from pages.kit.settings import Settings
from pages.metrics.charts import RIGHT, SCORES, WRONG, ClassifierPictures
from pages.metrics.lanes import sweep_threshold
from pages.metrics.matrix import READS, Filling, read_scores
from pages.metrics.pieces import Explained, run_of


def explain(s: Settings, invitation: str) -> Explained:
    """`invitation` ends the last caption, if there is a slider to drag."""
    run = run_of(s)
    cut = Thresholded(run.result, s.threshold / 100, int(s.positive) - 1)
    if np.isnan(cut.ranking.auc):
        raise ec.EvaluationError(
            "one_sided_test_set",
            "All {size} test examples are positive, or all are negative, so there is nothing "
            "to compare. Use more examples or a larger test share.",
            size=len(cut.answers),
        )
    draw = ClassifierPictures(Narrator(s, run), cut)
    right, wrong = s.say("matrix.right"), s.say("matrix.wrong")
    keys = [*class_keys(run.data, s.t), Key(right, 0, RIGHT), Key(wrong, 0, WRONG, wrong=True)]
    examples = np.tile(np.arange(run.n), 2)  # marks i and n + i both stand for example i
    shapes = class_shapes(run.data)[examples]
    story = Story(s.say("title"), shapes, keys, examples=examples, shown=draw.test)
    Filling(draw, story).tell()
    read_scores(draw, story)
    sweep_threshold(draw, story, invitation)
    facts = {metric: cut.counts.score(metric) for metric in SCORES}
    facts |= {f"{metric}_at_half": cut.ranking.confusion(0.5).score(metric) for metric in SCORES}
    charts = Charts([draw.trade_chart(), draw.roc_chart(cut.threshold, whole=True)])
    return story.player(), [*sections.formula(s, _formulas(draw), _reading(draw)), charts], facts


def _over(top: object, bottom: object) -> str:
    return rf"\frac{{{top}}}{{{bottom}}}"


def _formulas(draw: ClassifierPictures) -> list[str]:
    cut, counts = draw.cut, draw.cut.counts
    right = (cut.answers == cut.result.actual).sum()
    identical = rf"{OVER_TEST} \mathrm{{identical}}(o(x), c(x))"
    lines = {"accuracy": f"{identical} = {_over(right, len(cut.answers))}"}
    for metric, (top, bottom, _) in READS.items():
        lines[metric] = f"{_over(top, bottom)} = {_over(*counts.fraction(metric))}"
    rows = [_over(*counts.fraction(row)) for row in ("recall", "specificity")]
    halves = r"\frac{{1}}{{2}}\Big({} + {}\Big)".format
    definition = halves(_over("TP", "TP + FN"), _over("TN", "TN + FP"))
    lines["balanced_accuracy"] = f"{definition} = {halves(*rows)}"
    lines["auc"] = r"P\big(p(x_+) > p(x_-)\big) + \tfrac{1}{2} P\big(p(x_+) = p(x_-)\big)"
    scores = {metric: counts.score(metric) for metric in SCORES}
    scores |= {"accuracy": cut.running_accuracy[-1], "auc": cut.ranking.auc}
    # As text, since a score may be the word "undefined".
    texts = {metric: draw.score(score).replace("%", r"\%") for metric, score in scores.items()}
    return [rf"{symbol(m)} = {line} = \text{{{texts[m]}}}" for m, line in lines.items()]


def _reading(draw: ClassifierPictures) -> str:
    cut, score = draw.cut, draw.score
    parts = [draw.say("roc.reading")]
    if not cut.is_binary:
        macro = {metric: score(cut.result.estimate(metric)) for metric in READS}
        parts.append(draw.say("roc.macro", classes=len(draw.names), **macro))
    if cut.fresh and cut.fresh_counts:
        accuracy = score(cut.fresh_counts.score("accuracy"))
        parts.append(draw.say("roc.fresh", accuracy=accuracy, auc=score(cut.fresh.auc)))
    return "\n\n".join(parts)
