"""The results of a comparison as blocks, for the page and the report alike."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

import evalcore as ec
from evalcore.experiments.own_data import Difference, LeakCheck
from pages.kit.blocks import Block, Card, Marked, Prose, TextTable
from pages.kit.pictures.figures import Chart
from pages.kit.scores import ScoreFormat
from pages.kit.text import Text
from pages.your_data import charts, words
from pages.your_data.fitting import Scoreboard
from pages.your_data.reading import TableSummary
from pages.your_data.session import Scored

NOTHING = "–"
Draw = Callable[[Sequence[Chart]], Block]  # live on the page, and still in the report


def headline(scored: Scored, table: TableSummary, t: Text) -> list[Block]:
    """Who wins, and all that the reader must know before believing it."""
    cautions = (Prose(text, "warning") for text in words.cautions(scored.board, table, t))
    leaks = _leaks(scored.leaks or {}, table, ScoreFormat(t, scored.board.metric))
    return [Prose(words.verdict(scored.board, t), "lead"), *cautions, *leaks]


def scores(board: Scoreboard, draw: Draw, t: Text) -> list[Block]:
    small_print = Prose(words.small_print(board, t), "small")
    return [draw(charts.score_charts(board, t)), _standings(board, t), small_print]


def per_split(board: Scoreboard, t: Text) -> TextTable:
    head = [t("your_data.result.split"), *(words.model(each, t) for each in board.standings)]
    values = np.column_stack([standing.scores for standing in board.standings.values()])
    score = ScoreFormat(t, board.metric)
    return TextTable(head, [[str(i), *map(score, row)] for i, row in enumerate(values, 1)])


def mistakes(board: Scoreboard, learner: ec.Learner, draw: Draw, t: Text) -> Block:
    """The residuals, or the confusion matrix with each cell shaded by its share of the row."""
    if board.task != "classification":
        return draw([charts.residual_chart(board, learner, t)])
    matrix = board.mistakes[learner]
    labels, counts = [words.cell(label, t) for label in matrix.index], matrix.to_numpy()
    shades = np.sqrt(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)) / 2

    def cell(i: int, j: int) -> Marked:
        count, tone = t.format_field(int(counts[i, j]), ""), "good" if i == j else "test"
        return Marked(count, tone, round(shades[i, j], 2), bold=i == j)

    rows: list[list[str | Marked]] = [
        [label, *(cell(i, j) for j in range(len(labels)))] for i, label in enumerate(labels)
    ]
    head = [t("your_data.result.corner"), *labels]
    return TextTable(head, rows, t("your_data.result.confusion"), align="center")


def hardest(board: Scoreboard, t: Text) -> Block:
    if board.hardest.empty:
        return Prose(t("your_data.result.no_mistakes"))
    classify, features, rows = board.task == "classification", board.hardest_features, []
    for example, values in zip(board.hardest.itertuples(), features.to_numpy(object), strict=True):
        if classify:
            predicted, wrong = words.cell(example.predicted, t), round(example.loss * example.tests)
            loss = t("your_data.result.times", wrong=wrong, tests=example.tests)
        else:
            predicted, loss = t.number(example.predicted), t.number(example.loss)
        actual, *cells = (words.cell(value, t) for value in (example.actual, *values))
        rows.append([str(example.row), actual, predicted, loss, *cells])
    names = ("actual", "predicted", "wrong" if classify else "error")
    head = [t("your_data.source.row"), *(t(f"your_data.result.{name}") for name in names)]
    caption = t(f"your_data.result.hardest_{board.task}")
    return TextTable([*head, *map(words.shortened, features)], rows, caption)


def _leaks(
    leaks: Mapping[ec.Learner, LeakCheck], table: TableSummary, score: ScoreFormat
) -> list[Block]:
    """Both scores of every model, if random folds flatter any of them."""
    t, flattered = score.t, [learner for learner, check in leaks.items() if check.matters]
    if not flattered:
        return []
    learner = max(flattered, key=lambda each: abs(leaks[each].random - leaks[each].honest))
    worst, method = leaks[learner], words.method(leaks[learner].job, t)
    values = {"random": score(worst.random), "honest": score(worst.honest), "method": method}
    said = [
        t("your_data.leak.gap", model=words.model(learner, t), metric=score.name, **values),
        t(f"your_data.leak.why.{worst.reason}"),
    ]
    if worst.adds_time:
        said.append(t("your_data.leak.adds_time"))
    if table.has_declined:
        said.append(t("your_data.leak.declined"))
    head = [t("your_data.result.model"), t("your_data.leak.random")]
    rows = [[words.model(one, t), score(c.random), score(c.honest)] for one, c in leaks.items()]
    both = TextTable([*head, t(f"your_data.control.method.{worst.job.method}")], rows)
    return [Card([Prose(" ".join(said)), both], "validation")]


def _standings(board: Scoreboard, t: Text) -> TextTable:
    score, lines = ScoreFormat(t, board.metric), board.standings.values()

    def interval(ends: ec.Interval | None) -> str:
        if ends is None:
            return NOTHING
        return t("your_data.result.range", low=score(ends.low), high=score(ends.high))

    def gap(difference: Difference | None) -> str:
        if difference is None:
            return NOTHING
        key = "your_data.result.real" if difference.beyond_noise else "your_data.result.noise"
        amount = score.amount(difference.mean, "+").replace(" ", "\u00a0")  # it must not wrap
        return t(key, gap=amount, p=words.p_value(difference, t))

    has_mean = ec.METRICS[board.metric].default_rule == "pooled" and board.splits > 1
    optional = {
        "mean": [score(s.mean) if has_mean else NOTHING for s in lines],
        "interval": [interval(s.interval) for s in lines],
        "against_baseline": [gap(s.against_baseline) for s in lines],
        "against_best": [gap(s.against_best) for s in lines],
    }
    columns = {
        t("your_data.result.model"): [words.model(learner, t) for learner in board.standings],
        t(f"controls.metric.{board.metric}"): [score(s.estimate) for s in lines],
    } | {t(f"your_data.result.{k}"): v for k, v in optional.items() if set(v) != {NOTHING}}
    best, *others = zip(*columns.values(), strict=True)
    return TextTable(list(columns), [[Marked(text, "train", 0.1) for text in best], *others])
