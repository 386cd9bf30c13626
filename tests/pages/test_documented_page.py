"""The whole page that docs/architecture.md shows is one."""

import re
import sys
import tomllib
from types import ModuleType

import pytest
from sklearn.model_selection import ShuffleSplit, cross_val_score

import evalcore as ec
from benchmarks.serving import ROOT
from pages import course
from pages.kit.text import catalogue
from tests.pages.parts import html_of
from tests.pages.test_contract import assert_keeps_the_contract


@pytest.fixture
def source(monkeypatch):
    doc = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    python, words = re.findall(r"```\w+\n(.*?)```", doc, re.S)
    monkeypatch.setitem(sys.modules, "pages.luck", module := ModuleType("pages.luck"))
    exec(python, vars(module))
    for key, text in tomllib.loads(words).items():
        monkeypatch.setitem(catalogue("en"), f"luck.{key}", text)
    monkeypatch.setattr(course, "PAGES", (*course.PAGES, "luck"))
    return python


def test_it_is_short_keeps_the_contract_and_shows_scikit_learns_numbers(source):
    assert len(source.splitlines()) <= 32
    assert_keeps_the_contract("luck", {"lang": "en", "data": "diabetes"})
    iris, cv = ec.load("iris"), ShuffleSplit(7, test_size=1 / 3, random_state=0)
    scores = cross_val_score(ec.learner("knn").estimator(iris), iris.X, iris.y, cv=cv)
    assert f"from <strong>{scores.min():.1%}</strong>" in html_of("luck", data="iris", repeats=7)
