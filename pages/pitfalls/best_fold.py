"""Reporting the best fold, or keeping its model."""

from dataclasses import replace
from math import ceil

import numpy as np

from evalcore.experiments.pitfalls.picking import BestFold, best_fold
from pages.kit.export.code import data_code
from pages.kit.pictures.story import Bin
from pages.kit.questions import Try
from pages.kit.settings import Settings
from pages.pitfalls.pitfall import Pitfall, Program, slider
from pages.pitfalls.teller import LEAK, LEFT, RIGHT, Shot, Teller


def tell(teller: Teller[BestFold]) -> None:
    result, view, k = teller.result, teller.view, teller.s.k
    folds, winner = result.folds, result.winner
    scores, mistakes = folds.scores("accuracy"), np.concatenate(folds.mistakes)
    train, test = folds.splits[winner]
    teller.begin()

    teller.step("data", Shot(_cards(teller, ["idle"] * k, "fold"), view.panel("idle")), resume=True)
    worst, scored = int(scores.argmin()), _cards(teller, ["test"] * k)
    panel = teller.tested_view(folds, teller.roles(folds.splits.test[worst]), worst)
    tied = len(result.lead.leaders)
    key = "scores_equal" if tied == k else "scores"
    teller.step(key, Shot(scored, panel, wrong=mistakes), low=teller.score(scores[worst]))
    picked = _cards(teller, [LEAK if fold == winner else "idle/0.45" for fold in range(k)])
    panel = teller.tested_view(folds, teller.roles(test, test), winner)
    key, shot = "wrong_tie" if tied > 1 else "wrong", Shot(picked, panel, wrong=mistakes)
    teller.step(key, shot, winner=winner + 1, test=len(test), tied=tied)

    title = teller.say("unused", size=len(test))
    unused = Bin("unused", RIGHT, test, title=title, look="ghost", tones=LEAK)
    shot = Shot([teller.bin("train", LEFT, train), unused], panel)
    teller.step("keep", shot, train=len(train), kept=teller.score(result.kept))
    teller.step("right", Shot(scored, view.panel("test"), wrong=mistakes))
    bins = [teller.bin("train", LEFT, np.arange(teller.n)), teller.fresh_bin(RIGHT)]
    teller.step("truth", teller.final_shot(bins))


def _cards(teller: Teller[BestFold], tones: list[str], key: str = "scored") -> list[Bin]:
    """One card per fold, with its score."""
    folds, across = teller.result.folds, ceil(len(tones) / 5)
    down, scores, cards = ceil(len(tones) / across), folds.scores("accuracy"), []
    for fold, tone in enumerate(tones):
        row, column = divmod(fold, across)
        box = (column / (across - 0.06), row / down, 0.94 / (across - 0.06), 0.96 / down)
        title, edge = teller.say(key, fold=fold + 1, score=scores[fold]), tone.partition("/")[0]
        card = Bin(f"fold{fold}", box, folds.splits.test[fold], title=title, tone=edge, tones=tone)
        cards.append(replace(card, look="card") if tone == LEAK else card)
    return cards


def program(s: Settings, result: BestFold) -> Program:
    return Program(
        f"""{data_code(s, result.data)}
model = make_pipeline(StandardScaler(), KNeighborsClassifier())
cv = StratifiedKFold({s.k}, shuffle=True, random_state={s.seed})
folds = cross_validate(model, X, y, cv=cv, return_estimator=True)
scores = folds["test_score"]""",
        """wrong = scores.max()
kept = folds["estimator"][scores.argmax()]""",
        """right = scores.mean()
final = model.fit(X, y)""",
    )


PITFALL = Pitfall(
    "best_fold",
    slider("k", 10, (2, 3, 5, 10, 15)),
    (slider("n", 60, (30, 60, 100, 200, 400)),),
    best_fold,
    tell,
    program,
    [Try("two_folds", {"k": 2}, answer=2)],
)
