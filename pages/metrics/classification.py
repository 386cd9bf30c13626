"""The lesson for classification: its story, formulas and charts."""

from evalcore.scoring.metrics import cumulative_score
from pages.kit.controls import Settings
from pages.kit.method.formulas import OVER_TEST, symbol
from pages.kit.text import as_latex
from pages.metrics.classified import SCORES, Classified
from pages.metrics.lanes import sweep_threshold
from pages.metrics.matrix import READS, Filling, read_scores
from pages.metrics.tested import Content


def build(settings: Settings) -> Content:
    c = Classified(settings)
    story = c.open_story()
    Filling(c, story).tell()
    read_scores(c, story)
    sweep_threshold(c, story)
    facts = {metric: c.counts.score(metric) for metric in SCORES}
    facts |= {f"{metric}_at_half": c.ranking.confusion(0.5).score(metric) for metric in SCORES}
    charts = [c.trade_chart(), c.roc_chart(c.threshold, whole=True)]
    return Content(story.film(), _formulas(c), _reading(c), charts, facts)


def _over(top: object, bottom: object) -> str:
    return rf"\frac{{{top}}}{{{bottom}}}"


def _formulas(c: Classified) -> list[str]:
    counts, right = c.counts, (c.answers == c.actual).sum()
    identical = rf"{OVER_TEST} \mathrm{{identical}}(o(x), c(x))"
    lines = {"accuracy": f"{identical} = {_over(right, c.size)}"}
    for metric, (top, bottom, _) in READS.items():
        lines[metric] = f"{_over(top, bottom)} = {_over(*counts.fraction(metric))}"
    rows = [_over(*counts.fraction(row)) for row in ("recall", "specificity")]
    halves = r"\frac{{1}}{{2}}\Big({} + {}\Big)".format
    lines["balanced_accuracy"] = (
        f"{halves(_over('TP', 'TP + FN'), _over('TN', 'TN + FP'))} = {halves(*rows)}"
    )
    lines["auc"] = r"P\big(p(x_+) > p(x_-)\big) + \tfrac{1}{2} P\big(p(x_+) = p(x_-)\big)"
    scores = {metric: counts.score(metric) for metric in SCORES}
    scores["accuracy"] = cumulative_score("accuracy", c.data, c.actual, c.answers)[-1]
    scores["auc"] = c.ranking.auc
    return [
        rf"{symbol(metric)} = {line} = \text{{{as_latex(c.score(scores[metric]))}}}"
        for metric, line in lines.items()
    ]


def _reading(c: Classified) -> str:
    parts = [c.say("roc.reading", name=f"**{c.names[c.positive]}**")]
    if not c.is_binary:
        macro = {metric: c.score(c.result.estimate(metric)) for metric in READS}
        parts.append(c.say("roc.macro", classes=len(c.names), **macro))
    if c.fresh and c.fresh_counts:
        accuracy = c.score(c.fresh_counts.score("accuracy"))
        parts.append(c.say("roc.fresh", accuracy=accuracy, auc=c.score(c.fresh.auc)))
    return "\n\n".join(parts)
