"""The comparison as a notebook in plain scikit-learn, with the examples inside it."""

from textwrap import indent

import pandas as pd

import evalcore as ec
from evalcore.arrays import Array
from evalcore.experiments import own_data
from pages.kit.export import code, files, table_code
from pages.kit.export.scoring_code import estimate_code
from pages.kit.text import Text
from pages.your_data import words
from pages.your_data.fitting import Scoring

GROUPED = "cv = {splitter}\nsplits = list(cv.split(X, y, groups))"
FORWARD = """cv = {splitter}
splits = [
    (np.flatnonzero(times <= past[-1]), np.flatnonzero(np.isin(times, period)))
    for past, period in cv.split(np.unique(times))
]"""
GROUPS_APART = """
for turn, (past, period) in enumerate(splits):
    is_new = ~np.isin(groups[period], groups[past])
    test = period[is_new | (groups[period] % len(splits) == turn)]
    splits[turn] = past[~np.isin(groups[past], groups[test])], test
splits = [(train, test) for train, test in splits if len(train) and len(test)]"""
ESTIMATES = """estimates, scores = {}, {}
for name, model in models.items():
    estimates[name], scores[name] = evaluate(model)
scores = pd.DataFrame(scores)
results = pd.DataFrame({"estimate": estimates})"""
ONE_SPLIT = {
    "share": """size = len(splits[0][1])
for name, share in estimates.items():
    wilson = scipy.stats.binomtest(round(share * size), size).proportion_ci(method="wilson")
    results.loc[name, ["low", "high"]] = wilson.low, wilson.high""",
    "loss": """train, test = splits[0]
for name, model in models.items():
    losses = np.abs(y[test] - model.fit(X.iloc[train], y[train]).predict(X.iloc[test])) ** {power}
    student = scipy.stats.ttest_1samp(losses, 0).confidence_interval()
    results.loc[name, ["low", "high"]] = max(student.low, 0), student.high""",
}
CORRECTED = """test_to_train = sum(len(s[1]) for s in splits) / sum(len(s[0]) for s in splits)


def standard_error(values):  # Nadeau and Bengio (2003)
    return np.sqrt((1 / values.count() + test_to_train) * values.var())


margin = scipy.stats.t.ppf(0.975, scores.count() - 1) * standard_error(scores)
results["low"] = (scores.mean() - margin).clip({bounds})
results["high"] = (scores.mean() + margin).clip({bounds})
gaps = scores.sub(scores["baseline"], axis="index")
t = (gaps.mean() / standard_error(gaps)).fillna(0)
results["gap"], results["p"] = gaps.mean(), 2 * scipy.stats.t.sf(t.abs(), gaps.count() - 1)"""


def notebook(scoring: Scoring, metric: str, t: Text) -> str:
    comparison, job = scoring.comparison(), scoring.fits.plan.job
    data, structure = comparison.data, _structure(comparison.data, job)
    loading = table_code.embedded(data, **structure)
    for name in structure:
        loading += f'\n{name} = np.array(table["{name}"])  # {t(f"your_data.notebook.{name}")}'
    models = "".join(
        indent(f'"{learner.name}": {code.pipeline_code(learner.estimator(data))},\n', "    ")
        for learner in comparison.results
    )
    result = comparison.results[own_data.BASELINE]
    body = indent(estimate_code(result, metric, is_table=True, comparing=True), "    ")
    parts = {
        "code.data": loading,
        "your_data.notebook.models": f"models = {{\n{models}}}",
        "code.splits": _splits_code(comparison, job, structure),
        "code.score": f"def evaluate(model):\n{body}\n    return estimate, scores",
        "your_data.notebook.results": _results_code(comparison, metric),
    }
    cells = code.with_imports([code.Cell(t(key), text) for key, text in parts.items()])
    title = f"{t(f'controls.metric.{metric}')}: {words.method(job, t)}"
    return files.notebook(title, cells)


def _structure(data: ec.Dataset, job: own_data.Job) -> dict[str, Array]:
    arrays = {}
    if job.method == "forward_splits":
        arrays["times"] = pd.Series(data.times).factorize(sort=True)[0]
    if job.method == "grouped_kfold" or (arrays and own_data.has_groups(data)):
        arrays["groups"] = own_data.groups_of(data)
    return arrays


def _splits_code(
    comparison: own_data.Comparison, job: own_data.Job, structure: dict[str, Array]
) -> str:
    if not structure:
        return code.splits_code(comparison.splits, comparison.data, job.seed)
    template = FORWARD if "times" in structure else GROUPED
    if structure.keys() == {"times", "groups"}:
        template += GROUPS_APART
    return template.format(splitter=code.constructor(comparison.splits.splitter))


def _results_code(comparison: own_data.Comparison, metric: str) -> str:
    lines, bounds = [ESTIMATES], ec.METRICS[metric].bounds
    if any(standing.interval for standing in comparison.standings(metric).values()):
        if len(comparison.splits) > 1:
            lines.append(CORRECTED.format(bounds=str(bounds)[1:-1].replace("inf", "np.inf")))
        else:
            kind = "share" if comparison.data.is_classification else "loss"
            lines.append(ONE_SPLIT[kind].format(power=2 if metric == "mse" else 1))
    return "\n".join([*lines, "print(results.to_string())"])
