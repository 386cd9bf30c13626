"""Standardising before cross-validation: the leak that is usually small."""

import numpy as np

from evalcore.experiments.pitfalls.preparing import Scaling, scaling, standardised
from pages.kit.controls import Settings
from pages.kit.export.code import data_code
from pages.kit.pictures.model_view import ModelView
from pages.pitfalls.part import Code, Part, Teller, slider
from pages.pitfalls.strips import Strips
from pages.pitfalls.views import final_view, tested_view

REACH = 2.6  # standard deviations from the middle of the stage to its edge


def tell(teller: Teller) -> None:
    result: Scaling = teller.result
    everyone, (train, test) = np.arange(teller.n), result.honest.splits[0]
    by_all, by_train = (standardised(teller.data, rows)[:, 0] for rows in (everyone, train))
    strips, view = Strips(teller, REACH), ModelView(teller.data, teller.t)
    guides = strips.guides("train", "test")
    teller.begin()

    bins = [strips.frame(leaky=True), strips.everyone(by_all)]
    teller.step(teller.say("step.data"), bins, view.panel("idle"), guides=strips.guides("train"))
    bins, tones = strips.split(by_all, train, test, leaky=True), teller.roles(test, test)
    caption = teller.say("step.leak", test=len(test), centre=result.centre(everyone))
    teller.step(caption, bins, view.panel(tones), guides=guides, resume=True)
    panel = tested_view(ModelView(result.leaky.data, teller.t), result.leaky, tones)
    missed = result.leaky.mistakes[0]
    teller.step(teller.say("step.wrong"), bins, panel, "wrong", guides=guides, wrong=missed)

    bins, missed = strips.split(by_train, train, test, leaky=False), result.honest.mistakes[0]
    panel = tested_view(view, result.honest, teller.roles(test))
    caption = teller.say("step.repair", before=result.centre(everyone), after=result.centre(train))
    teller.step(caption, bins, panel, guides=guides, wrong=missed)
    caption = teller.say("step.right", changed=round(result.changed * teller.n))
    teller.step(caption, bins, panel, "right", guides=guides, wrong=missed)
    bins = strips.with_fresh(by_all, standardised(teller.data, everyone, teller.fresh)[:, 0])
    guides = strips.guides("train", "fresh")
    teller.fresh_step(teller.say("step.truth"), bins, final_view(teller, view), guides=guides)


def code(s: Settings, result: Scaling) -> Code:
    return Code(
        f"""{data_code(s, result.data)}
model = KNeighborsClassifier()
cv = StratifiedKFold(5, shuffle=True, random_state={s.seed})""",
        """scaled = StandardScaler().fit_transform(X)
wrong = cross_val_score(model, scaled, y, cv=cv).mean()""",
        """steps = make_pipeline(StandardScaler(), model)
right = cross_val_score(steps, X, y, cv=cv).mean()""",
    )


PART = Part(
    "scaling",
    slider("n", 60, (12, 20, 30, 60, 150)),
    (),
    scaling,
    lambda s: {"n": s.n},
    tell,
    code,
    guessed="inflation",
)
