"""Reporting the best fold, or keeping its model."""

from math import ceil
from typing import Any

import numpy as np

from evalcore.experiments.pitfalls.picking import BestFold, best_fold
from pages.kit.controls import Settings
from pages.kit.export.code import data_code
from pages.kit.pictures.model_view import ModelView
from pages.kit.pictures.story import Bin
from pages.pitfalls.part import LEAK, LEFT, RIGHT, Code, Part, Teller, slider
from pages.pitfalls.views import final_view, tested_view


def tell(teller: Teller) -> None:
    result: BestFold = teller.result
    folds, view, winner = result.folds, ModelView(teller.data, teller.t), result.winner
    scores, mistakes = folds.scores("accuracy"), np.concatenate(folds.mistakes)
    train, test = folds.splits[winner]
    teller.begin()

    k = len(scores)
    caption, bins = teller.say("step.data"), _cards(teller, ["idle"] * k, scored=False)
    teller.step(caption, bins, view.panel("idle"), resume=True)
    worst, bins = int(scores.argmin()), _cards(teller, ["test"] * k)
    panel = tested_view(view, folds, teller.roles(folds.splits.test[worst]), worst)
    teller.step(
        teller.say("step.scores", low=teller.score(scores[worst])), bins, panel, wrong=mistakes
    )
    picked = _cards(teller, [LEAK if fold == winner else "idle/0.45" for fold in range(k)])
    panel = tested_view(view, folds, teller.roles(test, test), winner)
    caption = teller.say("step.wrong", winner=winner + 1, test=len(test))
    teller.step(caption, picked, panel, "wrong", wrong=mistakes)

    unused = Bin(
        "unused", RIGHT, test, title=teller.say("unused", size=len(test)), look="ghost", tones=LEAK
    )
    caption = teller.say("step.keep", train=len(train), kept=teller.score(result.kept))
    teller.step(caption, [teller.bin("train", LEFT, train), unused], panel)
    teller.step(teller.say("step.right"), bins, view.panel("test"), "right", wrong=mistakes)
    bins = [teller.bin("train", LEFT, np.arange(teller.n)), teller.fresh_bin(RIGHT)]
    teller.fresh_step(teller.say("step.truth"), bins, final_view(teller, view))


def _cards(teller: Teller, tones: list[str], scored: bool = True) -> list[Bin]:
    """One card per fold, with its score."""
    folds = teller.result.folds
    across = 1 if len(tones) <= 5 else 2 if len(tones) <= 10 else 3
    down, cards = ceil(len(tones) / across), []
    for fold, (test, score) in enumerate(
        zip(folds.splits.test, folds.scores("accuracy"), strict=True)
    ):
        row, column = divmod(fold, across)
        box = (column / (across - 0.06), row / down, 0.94 / (across - 0.06), 0.96 / down)
        title = teller.say("scored" if scored else "fold", fold=fold + 1, score=score)
        look: dict[str, Any] = {"tone": tones[fold].partition("/")[0], "tones": tones[fold]}
        cards.append(
            Bin(
                f"fold{fold}",
                box,
                test,
                title=title,
                look="card" if tones[fold] == LEAK else "area",
                **look,
            )
        )
    return cards


def code(s: Settings, result: BestFold) -> Code:
    return Code(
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


PART = Part(
    "best_fold",
    slider("k", 10, (2, 3, 5, 10, 15)),
    (slider("n", 60, (30, 60, 100, 200, 400)),),
    best_fold,
    lambda s: {"k": s.k, "n": s.n},
    tell,
    code,
)
