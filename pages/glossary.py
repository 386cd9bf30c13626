"""The course's terms in every language, side by side. Their words are in the catalogues."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from urllib.parse import parse_qsl

from pages.kit.blocks import Actions, Block, Button, Card, Columns, Prose
from pages.kit.controls import Typed
from pages.kit.page import Page, Part
from pages.kit.settings import Settings
from pages.kit.text import LANGUAGES, Text

_TAUGHT = {  # a page with its link settings: its terms
    "start": "training_set test_set example model truth",
    "holdout?neighbours=1": "training_score",
    "holdout": "decision_boundary holdout seed confidence_interval wilson",
    "holdout?model=knn": "knn",
    "holdout?model=naive_bayes": "naive_bayes",
    "holdout?model=logistic": "logistic",
    "holdout?data=curve&model=linear": "least_squares",
    "holdout?model=tree": "tree",
    "holdout?model=forest": "forest",
    "holdout?model=svm": "svm",
    "stratified": "stratified imbalanced",
    "stratified?data=curve": "quantile_bin",
    "repeated_holdout": "repeated_holdout",
    "kfold": "fit shuffle cross_validation kfold fold split_map",
    "kfold?metric=f1": "pooled",
    "leave_one_out": "leave_one_out",
    "bootstrap": "bootstrap replacement out_of_bag point_632 point_632_plus",
    "validation": "validation_set parameter hyperparameter candidate optimism",
    "validation?mode=nested": "nested",
    "metrics": (
        "classification metric accuracy error_rate confusion_matrix positive_class "
        "true_positive false_positive true_negative false_negative precision recall "
        "specificity false_positive_rate f1 threshold roc auc"
    ),
    "metrics?data=curve": "regression mae mse rmse r2",
    "metrics?data=iris": "macro",
    "metrics?data=curve&outlier=8": "outlier",
    "factors?part=balance": "baseline class_distribution balanced_accuracy",
    "factors?part=test": "split_ratio margin",
    "factors?part=training": "learning_curve",
    "factors?part=cost": "cost",
    "criteria": "learner",
    "criteria?part=robustness": "noise robustness imputation",
    "criteria?part=complexity": "overfitting underfitting complexity",
    "criteria?part=accuracy": "accuracy_criterion p_value nadeau_bengio",
    "criteria?part=efficiency": "efficiency",
    "criteria?part=scalability": "scalability",
    "criteria?part=interpretability": "interpretability permutation_importance",
    "compare": "estimate population bias variance standard_deviation typical_miss coverage",
    "pitfalls?part=best_fold": "refit",
    "pitfalls": "leakage",
    "pitfalls?part=selection": "feature_selection",
    "pitfalls?part=oversampling": "oversampling",
    "pitfalls?part=groups": "grouped",
    "pitfalls?part=time": "forward",
    "pitfalls?part=scaling": "standardising pipeline",
    "your_data": "feature target",
}
LESSONS = {term: lesson for lesson, terms in _TAUGHT.items() for term in terms.split()}


def words(term: str, part: str, lang: str) -> str:
    """`part` is `name`, `also` (other names, between semicolons) or `means`."""
    return Text(lang)(f"glossary.term.{term}.{part}")


def plain(text: str) -> str:
    """Lower-case words without diacritics. y counts as i, since tỷ and tỉ are both written."""
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(str.maketrans("đy", "di"))
    return " ".join(re.findall(r"\w+", "".join(c for c in letters if not unicodedata.combining(c))))


def search(query: str, lang: str) -> list[str]:
    """The terms that match in either language: best first, then by their name in `lang`."""
    wanted = plain(query)
    ranks = {term: _rank(term, wanted) for term in _alphabetical(lang)}
    return sorted((term for term, rank in ranks.items() if rank), key=lambda term: -ranks[term])


def _rank(term: str, wanted: str) -> int:
    """A whole name beats the start of a word in one, which beats a match in the definition."""
    names, meaning = _index(term)
    spaced = [f" {name}" for name in names]
    if wanted in names:
        return 4
    if any(f" {wanted}" in name for name in spaced):
        return 3
    if any(all(f" {word}" in name for word in wanted.split()) for name in spaced):
        return 2
    return 1 if f" {wanted}" in meaning else 0


@cache
def _index(term: str) -> tuple[set[str], str]:
    """Each name is there with and without its hyphens, so that "holdout" finds hold-out."""
    names = ";".join(words(term, part, lang) for lang in LANGUAGES for part in ("name", "also"))
    spellings = {plain(name) for name in f"{names};{names.replace('-', '')}".split(";")}
    return spellings - {""}, "".join(f" {plain(words(term, 'means', lang))}" for lang in LANGUAGES)


@cache
def _alphabetical(lang: str) -> list[str]:
    """đ is a letter of its own after d, and .632 comes last: "~" follows every letter."""

    def spelling(term: str) -> bytes:
        name = words(term, "name", lang).casefold().replace("đ", "d~").replace(".", "~")
        return unicodedata.normalize("NFD", name).encode("ascii", "ignore")

    return sorted(LESSONS, key=spelling)


def build(s: Settings, results: Sequence[object]) -> list[Block]:
    found = search(s.q, s.lang)
    entries = [_entry(term, s) for term in found]
    count = Prose(s.say("found", count=len(found)), "small")
    return [count, *entries] if found else [count, Prose(s.say("nothing"), "note")]


def _entry(term: str, s: Settings) -> Card:
    """The reader's language comes first. On a phone only the names stay side by side."""
    languages = sorted(LANGUAGES, key=lambda lang: lang != s.lang)
    names = [[Prose(_names(term, lang), lang=lang)] for lang in languages]
    meanings = [[Prose(words(term, "means", lang), lang=lang)] for lang in languages]
    page, _, query = LESSONS[term].partition("?")
    link = s.link_to(page, **dict(parse_qsl(query)))
    label = s.say("lesson", title=s.t(f"{page}.menu"))
    lesson = Actions([Button(label, link, "quiet", new_tab=True)])
    return Card([Columns(names, narrowest=7), Columns(meanings, narrowest=16), lesson])


def _names(term: str, lang: str) -> str:
    name, also = words(term, "name", lang), words(term, "also", lang)
    return f"**{name}** ({Text(lang)('glossary.also')} {also})" if also else f"**{name}**"


PAGE = Page("glossary", [Part("terms", [Typed("q", "", text="glossary.search")], build)])
