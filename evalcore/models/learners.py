"""The learners. Each is defined by the scikit-learn pipeline that `estimator` returns."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from numbers import Real
from typing import Any

from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVC, SVR
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from evalcore.data.dataset import TASKS, Dataset
from evalcore.errors import EvaluationError, require_choice, require_whole
from evalcore.models.preparing import preparation


def _baseline(data: Dataset) -> list:
    return [
        DummyClassifier(strategy="most_frequent") if data.is_classification else DummyRegressor()
    ]


def _knn(data: Dataset, k: int) -> list:
    return [
        StandardScaler(),
        (KNeighborsClassifier if data.is_classification else KNeighborsRegressor)(k),
    ]


def _naive_bayes(data: Dataset) -> list:
    # GaussianNB smooths all variances by a share of the largest, so one column in the billions
    # would drown the rest. The built-in data has none, and keeps the textbook estimator.
    return [GaussianNB()] if data.builtin else [StandardScaler(), GaussianNB()]


def logistic_penalty(C: float) -> dict[str, float]:
    """C as `LogisticRegression` takes it: from scikit-learn 1.10, as its inverse `alpha`."""
    return {"alpha": 1 / C} if hasattr(LogisticRegression(), "alpha") else {"C": float(C)}


def _logistic(data: Dataset, C: float) -> list:
    model = LogisticRegression(**logistic_penalty(C), solver="newton-cholesky", tol=1e-10)
    return [StandardScaler(), model]


def _linear(data: Dataset, degree: int, alpha: float) -> list:
    terms = [PolynomialFeatures(degree, include_bias=False)] if degree > 1 else []
    return [StandardScaler(), *terms, Ridge(alpha) if alpha else LinearRegression()]


def _tree(data: Dataset, max_depth: int | None) -> list:
    kind = DecisionTreeClassifier if data.is_classification else DecisionTreeRegressor
    return [kind(max_depth=max_depth, random_state=0)]


def _forest(data: Dataset) -> list:
    return [
        (RandomForestClassifier if data.is_classification else RandomForestRegressor)(
            random_state=0
        )
    ]


def _svm(data: Dataset) -> list:
    return [StandardScaler(), SVC() if data.is_classification else SVR()]


@dataclass(frozen=True)
class Definition:
    steps: Callable[..., list]
    defaults: dict[str, Any] = field(default_factory=dict)
    tasks: tuple[str, ...] = TASKS


LEARNERS = {
    "knn": Definition(_knn, {"k": 5}),
    "naive_bayes": Definition(_naive_bayes, tasks=("classification",)),
    "logistic": Definition(_logistic, {"C": 1}, ("classification",)),
    "linear": Definition(_linear, {"degree": 1, "alpha": 0}, ("regression",)),
    "tree": Definition(_tree, {"max_depth": 4}),
    "forest": Definition(_forest),
    "svm": Definition(_svm),
    "baseline": Definition(_baseline),
}


@dataclass(frozen=True)
class Learner:
    """A learning algorithm with its options. Build one with `learner`."""

    name: str
    settings: tuple[tuple[str, Any], ...]

    @property
    def options(self) -> dict[str, Any]:
        return dict(self.settings)

    def estimator(self, data: Dataset) -> Pipeline:
        """The unfitted pipeline for `data`. Imputing, encoding and scaling are inside it."""
        self.require_task(data)
        steps = LEARNERS[self.name].steps(data, **self.options)
        return make_pipeline(*preparation(data), *steps)

    def require_task(self, data: Dataset) -> None:
        if data.task not in LEARNERS[self.name].tasks:
            raise EvaluationError(
                "learner_for_other_task",
                "The learner {learner} cannot predict this kind of target. Choose from: {choices}.",
                learner=self.name,
                choices=", ".join(learners_for(data.task)),
            )


def learner(name: str, **options: Any) -> Learner:
    """A learner by name.

    Args:
        name: One of LEARNERS.
        **options: `k` neighbours for knn; the inverse penalty `C` for logistic; the polynomial's
            `degree` and the ridge penalty `alpha` for linear; `max_depth` (or None) for tree.

    >>> learner("knn", k=3).options
    {'k': 3}
    """
    require_choice("learner", name, LEARNERS)
    defaults = LEARNERS[name].defaults
    for option, value in options.items():
        require_choice(f"{name} option", option, defaults)
        _check_option(option, value)
    return Learner(name, tuple((defaults | options).items()))


def learners_for(task: str) -> tuple[str, ...]:
    """The names of the learners that suit `task`, "classification" or "regression"."""
    return tuple(name for name, definition in LEARNERS.items() if task in definition.tasks)


def _check_option(option: str, value: Any) -> None:
    if option in ("C", "alpha"):
        positive = isinstance(value, Real) and 0 < float(value) < inf
        if not positive and (option, value) != ("alpha", 0):
            raise EvaluationError(
                "not_positive",
                "{what} is {value}. Give a positive number.",
                what=option,
                value=repr(value),
            )
    elif (option, value) != ("max_depth", None):
        require_whole(option, value, 1)
