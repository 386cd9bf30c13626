"""Users' own estimators, scorers and splitters, against scikit-learn."""

import threading
import tracemalloc

import numpy as np
import pytest
from scipy import sparse
from sklearn import model_selection as sk
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.metrics import f1_score, fbeta_score, make_scorer, roc_auc_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.tree import DecisionTreeClassifier

import evalcore as ec
from evalcore.models import split_models

MOONS = ec.load("moons", n=80, noise=0.6)
NAMED = ec.Dataset.from_arrays(MOONS.X, np.where(MOONS.y, "ill", "well"))
CURVE = ec.load("curve")


def random_tree():
    return DecisionTreeClassifier(splitter="random", max_features=1)


@pytest.mark.parametrize(
    ("data", "model", "scoring"),
    [
        (MOONS, "logistic", "roc_auc"),
        (MOONS, "svm", "average_precision"),
        (NAMED, "naive_bayes", "neg_log_loss"),
        (NAMED, "tree", make_scorer(fbeta_score, beta=2, pos_label="ill")),
        (ec.load("wine"), "knn", "f1_weighted"),
        (CURVE, "linear", "neg_root_mean_squared_error"),
        (CURVE, "knn", lambda model, X, y: np.median(y - model.predict(X))),
    ],
)
def test_scoring_names_and_scorers_give_scikit_learns_values(data, model, scoring):
    learner, splits = ec.learner(model), ec.kfold(data, 4)
    estimator = learner.estimator(data)
    theirs = sk.cross_val_score(estimator, data.X, data.y, cv=splits, scoring=scoring)
    for how in (learner, estimator):
        result = ec.evaluate(how, data, splits)
        assert result.scores(scoring) == pytest.approx(theirs)
        assert result.estimate(scoring) == pytest.approx(theirs.mean())
        assert np.mean(result.interval(scoring)) == pytest.approx(theirs.mean())


def test_a_scorer_has_a_truth():
    model, fresh = GaussianNB().fit(MOONS.X, MOONS.y), MOONS.population.fresh
    expected = roc_auc_score(fresh.y, model.predict_proba(fresh.X)[:, 1])
    assert ec.evaluate(GaussianNB(), MOONS, 3).truth("roc_auc") == pytest.approx(expected)


def test_a_split_that_a_scorer_fails_on_is_left_out_and_counted():
    def size_of_large_sets(model, X, y):
        if len(y) < 27:
            raise ValueError("Too small.")
        return len(y)

    result = ec.evaluate(GaussianNB(), MOONS, 3)  # 27, 27 and 26
    assert (result.estimate(size_of_large_sets), result.undefined(size_of_large_sets)) == (27, 1)


@pytest.mark.parametrize(
    ("scoring", "rule", "message"),
    [
        ("rocauc", None, "no metric called 'rocauc'"),
        ("neg_log_loss", None, "predict_proba"),
        ("roc_auc", "pooled", "does not apply"),
        (f1_score, None, "make_scorer"),
        (lambda model, X, y: np.nan, None, "gave no number"),
    ],
)
def test_a_scoring_that_cannot_work_says_why(scoring, rule, message):
    with pytest.raises(ValueError, match=message):
        ec.evaluate(ec.learner("svm"), MOONS, 3).estimate(scoring, rule)


@pytest.mark.parametrize(
    "cv",
    [
        sk.GroupKFold(4),
        sk.StratifiedGroupKFold(3),
        sk.LeaveOneGroupOut(),
        sk.GroupShuffleSplit(3, random_state=0),
    ],
)
def test_group_splitters_receive_the_groups(cv):
    groups = [f"patient {row % 9}" for row in range(len(MOONS))]
    data = ec.Dataset.from_arrays(MOONS.X, MOONS.y, groups=groups)
    theirs = sk.cross_val_score(GaussianNB(), MOONS.X, MOONS.y, cv=cv, groups=groups)
    assert ec.evaluate(GaussianNB(), data, cv).scores("accuracy") == pytest.approx(theirs)
    with pytest.raises(ec.EvaluationError, match="groups="):
        ec.evaluate(GaussianNB(), MOONS, cv)


@pytest.mark.parametrize("wrap", [np.asarray, sparse.csr_array, np.ndarray.tolist])
def test_splits_refuse_data_of_another_length_as_a_cv(wrap):
    cancer, splits = ec.load("breast_cancer"), ec.kfold(ec.load("iris"))
    with pytest.raises(ec.EvaluationError, match="of 150 examples, but the data has 569"):
        sk.cross_val_score(random_tree(), wrap(cancer.matrix), cancer.y, cv=splits)


def test_new_rows_may_be_sparse():
    result = ec.evaluate(ec.learner("knn"), MOONS, 3)
    assert (result.predict(sparse.csr_array(MOONS.matrix)) == result.predict(MOONS.X)).all()


def test_an_estimator_is_fitted_once_per_split():
    fits = []

    class Counting(GaussianNB):
        def fit(self, X, y):
            fits.append(len(X))
            return super().fit(X, y)

    result = ec.evaluate(Counting(), MOONS, ec.bootstrap(MOONS, repeats=60))
    for metric in ("accuracy", "auc", "neg_log_loss"):
        result.estimate(metric)
    result.predict(MOONS.X)
    result.on_training.estimate("accuracy")
    result.fresh_scores("accuracy")
    assert len(fits) == 60


@pytest.mark.parametrize("room", [split_models.MOST_KEPT_BYTES, 0])
def test_an_unseeded_estimators_answers_agree_whether_or_not_it_is_kept(room, monkeypatch):
    monkeypatch.setattr(split_models, "MOST_KEPT_BYTES", room)
    estimator = make_pipeline(FunctionTransformer(lambda X: X), random_tree())
    result = ec.evaluate(estimator, MOONS, ec.kfold(MOONS))
    assert (result.confidences.argmax(axis=1) == result.predictions).all()
    splits = result.splits
    assert (result.predict(MOONS.X)[splits.tested_in, splits.tested] == result.predictions).all()
    assert estimator[-1].random_state is None


class Heavy(ClassifierMixin, BaseEstimator):
    def __init__(self, picklable=True):
        self.picklable = picklable

    def fit(self, X, y):
        self.megabyte_ = np.zeros(125_000)
        self.lock_ = None if self.picklable else threading.Lock()
        return self

    def predict(self, X):
        return np.zeros(len(X), dtype=int)


@pytest.mark.parametrize("picklable", [True, False])
def test_kept_models_stay_within_their_memory(picklable, monkeypatch):
    monkeypatch.setattr(split_models, "MOST_KEPT_BYTES", 5_000_000)
    monkeypatch.setattr(split_models, "MOST_UNWEIGHED", 5)
    tracemalloc.start()
    result = ec.evaluate(Heavy(picklable), MOONS, ec.leave_one_out(MOONS))
    accuracy, peak = result.estimate("accuracy"), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert accuracy == 0.5
    assert peak < 15_000_000  # all 80 would take 80 MB
