"""The code that turns `model`, `X`, `y` and `splits` into `estimate`, as evalcore does."""

import numpy as np

import evalcore as ec

# metric: (scorer, how cross_val_score's result becomes the metric)
SCORERS = {
    "accuracy": ("accuracy", ""),
    "error": ("accuracy", "1 - "),
    "mae": ("neg_mean_absolute_error", "-"),
    "mse": ("neg_mean_squared_error", "-"),
}
POOLED = {
    "balanced_accuracy": "balanced_accuracy_score",
    "precision": "precision_score",
    "recall": "recall_score",
    "f1": "f1_score",
    "rmse": "root_mean_squared_error",
    "r2": "r2_score",
}
FIT = "fitted = model.fit(X[train], y[train])"
GUARDED_FIT = (
    "learner = model if len(set(y[train])) > 1 else DummyClassifier()\n"
    "    fitted = learner.fit(X[train], y[train])"
)
CONFIDENCE = """def confidence(fitted, X):
    if hasattr(fitted, "predict_proba"):
        known, unseen = fitted.predict_proba(X), 0.0
    else:
        known, unseen = fitted.decision_function(X), -1e300
        known = np.column_stack([-known, known]) if known.ndim == 1 else known
    table = np.full((len(X), len(classes)), unseen)
    table[:, np.searchsorted(classes, fitted.classes_)] = known
    return table

"""


def estimate_code(
    result: ec.Evaluation, metric: str, is_table: bool = False, comparing: bool = False
) -> str:
    """`cross_val_score` where it gives the page's number, and otherwise the loop behind it.

    `is_table` says that `X` is a DataFrame. With `comparing`, the code suits any model, and
    always leaves each split's score in `scores`.
    """
    data = result.data
    classes_seen = 2
    if data.is_classification:
        classes_seen = min(len(np.unique(data.target[t])) for t in result.splits.train)
    fit = FIT if classes_seen > 1 else GUARDED_FIT
    if metric in POOLED:
        code = _pooled(data, metric, fit, comparing)
    elif metric == "auc":
        code = _auc(result, fit, comparing or classes_seen < len(data.classes))
    else:
        scorer, sign = SCORERS[metric]
        code = f'scores = {sign}cross_val_score(model, X, y, cv=splits, scoring="{scorer}")'
        if fit == GUARDED_FIT:
            code = _loop("scores = []", fit, f"scores.append({sign}fitted.score(X[test], y[test]))")
        code += "\nestimate = np.mean(scores)"
    return code.replace("X[", "X.iloc[") if is_table else code


def _loop(start: str, *body: str) -> str:
    return "\n    ".join([f"{start}\nfor train, test in splits:", *body])


def _pooled(data: ec.Dataset, metric: str, fit: str, comparing: bool) -> str:
    options = ""
    if metric in ("precision", "recall", "f1"):
        options = ', average="macro", zero_division=0'
        if len(data.classes) == 2:
            options = f", pos_label=np.unique(y)[{data.positive}], zero_division=np.nan"
    collect = "actual.extend(y[test])", "predicted.extend(fitted.predict(X[test]))"
    loop = _loop("actual, predicted = [], []", fit, *collect)
    code = f"{loop}\nestimate = {POOLED[metric]}(actual, predicted{options})"
    if not comparing:
        return code
    defined = " if len(set(a)) > 1 else np.nan" if metric == "r2" else ""
    return (
        f"{code}\nends = np.cumsum([len(test) for _, test in splits])[:-1]\n"
        "pairs = zip(np.split(np.array(actual), ends), np.split(np.array(predicted), ends))\n"
        f"scores = [{POOLED[metric]}(a, p{options}){defined} for a, p in pairs]"
    )


def _auc(result: ec.Evaluation, fit: str, in_general: bool) -> str:
    start, is_binary = "classes = np.unique(y)\nscores = []", len(result.data.classes) == 2
    column = "[:, 1]" if is_binary else ""
    if in_general:
        start, confidence = CONFIDENCE + start, f"confidence(fitted, X[test]){column}"
    elif result.learner.name == "svm":
        confidence = "fitted.decision_function(X[test])"
    else:
        confidence = f"fitted.predict_proba(X[test]){column}"
    actual = "y[test]" if is_binary else "label_binarize(y[test], classes=classes)"
    score = f"scores.append(roc_auc_score({actual}, {confidence}))"
    loop = _loop(start, fit, "if len(set(y[test])) == len(classes):", f"    {score}")
    return f"{loop}\nestimate = np.mean(scores)"
