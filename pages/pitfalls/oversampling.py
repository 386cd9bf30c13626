"""Oversampling before splitting."""

import inspect
from typing import Any

import numpy as np

from evalcore.arrays import Array
from evalcore.experiments.pitfalls.preparing import Oversampling, oversample, oversampling
from pages.kit.controls import Settings
from pages.kit.export.code import data_code
from pages.kit.pictures.model_view import ModelView
from pages.kit.pictures.story import Bin
from pages.pitfalls.part import LEAK, LEFT, RIGHT, Code, Part, Teller, slider
from pages.pitfalls.views import final_view, tested_view


class Copies:
    """The marks: every example, the copies made before splitting, and those made after."""

    def __init__(self, teller: Teller) -> None:
        result: Oversampling = teller.result
        oversampled, self.test = result.honest.splits[0]
        self.teller, self.train = teller, np.unique(oversampled)
        later = oversampled[len(self.train) :]
        self.examples = np.r_[result.rows, later]
        self.before = np.arange(len(result.rows))
        self.after = np.r_[self.train, len(result.rows) + np.arange(len(later))]
        self.is_rare = teller.data.target == 1
        self.numbers = np.where(self.is_rare, self.is_rare.cumsum().astype(object), None)

    def seated(self, marks: Array, tones: Any) -> dict[str, Any]:
        """Twins sit together, ahead of the common class. `tones` is one, or one per example."""
        examples = self.examples[marks]
        marks = marks[np.lexsort((examples, ~self.is_rare[examples]))]
        examples = self.examples[marks]
        tones = np.broadcast_to(tones, self.teller.n)[examples]
        return {"marks": marks, "texts": self.numbers[examples], "tones": tones}

    def split(self, train: Array, test: Array, twins: Any = ()) -> list[Bin]:
        leaked = np.isin(np.arange(self.teller.n), twins)
        return [
            self.teller.bin(role, box, **self.seated(marks, np.where(leaked, LEAK, role)))
            for role, box, marks in (("train", LEFT, train), ("test", RIGHT, test))
        ]


def tell(teller: Teller) -> None:
    result: Oversampling = teller.result
    copies, view = Copies(teller), ModelView(teller.data, teller.t)
    rare, made = int(copies.is_rare.sum()), len(result.rows) - teller.n
    teller.begin(copies.examples)
    teller.leaks = made > 0

    shades = np.where(copies.is_rare, "ink", "idle")
    for key, marks in (("data", np.arange(teller.n)), ("copy", copies.before)):
        caption = teller.say(f"step.{key}", rare=rare, made=made)
        bins = [teller.all_bin(**copies.seated(marks, shades))]
        teller.step(caption, bins, view.panel(shades), resume=key == "copy")

    train, test = result.row_splits[0]
    tested = result.rows[test]
    twins = np.intersect1d(result.rows[train], tested)
    counts = {"twins": int(np.isin(tested, twins).sum()), "rare": int(copies.is_rare[tested].sum())}
    bins, tones = copies.split(train, test, twins), teller.roles(tested, twins)
    teller.step(teller.say("step.leak", **counts), bins, view.panel(tones))
    missed = np.isin(tested, result.leaky.mistakes[0])
    found = int((copies.is_rare[tested] & ~missed).sum())
    caption, panel = (
        teller.say("step.wrong", found=found, **counts),
        tested_view(view, result.leaky, tones),
    )
    teller.step(caption, bins, panel, "wrong", wrong=test[missed])

    test, tones = copies.test, teller.roles(copies.test)
    teller.step(teller.say("step.repair"), copies.split(copies.train, test), view.panel(tones))
    caption, panel = teller.say("step.right"), tested_view(view, result.honest, tones)
    teller.step(
        caption, copies.split(copies.after, test), panel, "right", wrong=result.honest.mistakes[0]
    )
    bins = [
        teller.bin("train", LEFT, **copies.seated(copies.before, "train")),
        teller.fresh_bin(RIGHT),
    ]
    teller.fresh_step(teller.say("step.truth"), bins, final_view(teller, view))


def code(s: Settings, result: Oversampling) -> Code:
    body = inspect.getsource(oversample).partition("\n")[2]
    return Code(
        f"""def oversample(rows, y):
{body}
{data_code(s, result.data)}
model = make_pipeline(StandardScaler(), KNeighborsClassifier(3))
cv = StratifiedKFold(5, shuffle=True, random_state={s.seed})""",
        """rows = oversample(np.arange(len(y)), y)
said = cross_val_predict(model, X[rows], y[rows], cv=cv)
wrong = balanced_accuracy_score(y[rows], said)""",
        """splits = [(oversample(train, y), test)
          for train, test in cv.split(X, y)]
said = cross_val_predict(model, X, y, cv=splits)
right = balanced_accuracy_score(y, said)""",
    )


PART = Part(
    "oversampling",
    slider("share", 15, (10, 15, 20, 30, 40, 50), unit="%"),
    (slider("noise", 60, (15, 30, 45, 60, 100), "overlap", "%"),),
    oversampling,
    lambda s: {"share": s.share / 100, "noise": s.noise / 100},
    tell,
    code,
    metric="balanced_accuracy",
)
