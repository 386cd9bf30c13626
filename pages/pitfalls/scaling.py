"""Standardising before cross-validation: the leak that is usually small."""

from dataclasses import replace

import numpy as np

from evalcore.experiments.pitfalls.preparing import Scaling, scaling, standardised
from pages.kit.export.code import data_code
from pages.kit.pictures.model_view import ModelView
from pages.kit.questions import Try
from pages.kit.settings import Settings
from pages.pitfalls.pitfall import Pitfall, Program, slider
from pages.pitfalls.strips import Strips
from pages.pitfalls.teller import Shot, Teller

REACH = 2.6  # standard deviations from the middle of the stage to its edge


def tell(teller: Teller[Scaling]) -> None:
    result, view, strips = teller.result, teller.view, Strips(teller, REACH)
    everyone, (train, test) = np.arange(teller.n), result.honest.splits[0]
    by_all, by_train = (standardised(result.data, rows)[:, 0] for rows in (everyone, train))
    guides, tones = strips.guides("train", "test"), teller.roles(test, test)
    teller.begin()

    bins = [strips.frame(leaky=True), strips.everyone(by_all)]
    teller.step("data", Shot(bins, view.panel("idle"), strips.guides("train")))
    shot = Shot(strips.split(by_all, train, test, leaky=True), view.panel(tones), guides)
    teller.step("leak", shot, resume=True, test=len(test), centre=result.centre(everyone))
    scaled = ModelView(result.leaky.data, teller.s.t)
    panel = scaled.tested_panel(result.leaky, 0, scaled.surfaces(result.leaky)[0], tones)
    teller.step("wrong", replace(shot, panel=panel, wrong=result.leaky.mistakes[0]))

    bins = strips.split(by_train, train, test, leaky=False)
    panel = teller.tested_view(result.honest, teller.roles(test))
    shot = Shot(bins, panel, guides, result.honest.mistakes[0])
    before, after = (round(result.centre(rows), 2) for rows in (everyone, train))
    teller.step("repair_no_move" if before == after else "repair", shot, before=before, after=after)
    teller.step("right", shot, changed=round(result.changed * teller.n))
    bins = strips.with_fresh(by_all, standardised(result.data, everyone, teller.fresh)[:, 0])
    teller.step("truth", teller.final_shot(bins, strips.guides("train", "fresh")))


def program(s: Settings, result: Scaling) -> Program:
    return Program(
        f"""{data_code(s, result.data)}
model = KNeighborsClassifier()
cv = StratifiedKFold(5, shuffle=True, random_state={s.seed})""",
        """scaled = StandardScaler().fit_transform(X)
wrong = cross_val_score(model, scaled, y, cv=cv).mean()""",
        """steps = make_pipeline(StandardScaler(), model)
right = cross_val_score(steps, X, y, cv=cv).mean()""",
    )


PITFALL = Pitfall(
    "scaling",
    slider("n", 60, (12, 20, 30, 60, 150)),
    (),
    scaling,
    tell,
    program,
    [Try("tiny", {"n": 12}, answer=0)],
    guessed="inflation",
)
